# The machine's own compilers.
