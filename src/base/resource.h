// The files of kernels/, lessons/ and assets/, compiled into the program.
#pragma once

#include <stddef.h>

typedef struct {
  const char *path;   // As in the repository: "kernels/scan/blelloch.cu".
  const char *bytes;  // Followed by a zero byte.
  size_t size;
} Resource;

// Sorted by path, and ended by one whose path is NULL.
extern const Resource RESOURCES[];

const Resource *resource_find(const char *path);  // NULL when there is none.
