# Linux as it is, but with static libraries, so that the program needs only what manylinux allows.
