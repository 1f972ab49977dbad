// What upsweep uses of POSIX and GNU that the C library of Windows lacks. Every file gets this.
#pragma once

#include <stddef.h>

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
void *memrchr(const void *bytes, int byte, size_t size);
double lgamma_r(double x, int *sign);
char *stpcpy(char *to, const char *from);
char *strcasestr(const char *text, const char *part);
