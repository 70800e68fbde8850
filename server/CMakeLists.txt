# The server's modules and program.
