"""How kernels are declared, compiled, cached and interpreted. Knows no game."""
