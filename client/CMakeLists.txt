# The client's modules and programs.
