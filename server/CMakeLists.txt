# The server's modules and program.
perigee_module(game PUBLIC common_world)
