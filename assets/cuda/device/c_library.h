// The little of the C library that a kernel may call.
#pragma once

#include <stddef.h>

#include "../host_defines.h"

extern "C" {
// clang turns printf into vprintf.
__device__ int printf(const char *format, ...);
__device__ void *malloc(size_t size) __attribute__((nothrow, malloc));
__device__ void free(void *memory) __attribute__((nothrow));
__device__ void __assertfail(const char *condition, const char *file, unsigned line,
                             const char *function, size_t character_size);
}

// What the C library's assert calls.
UPSWEEP_DEVICE void __assert_fail(const char *condition, const char *file, unsigned line,
                                  const char *function) {
  __assertfail(condition, file, line, function, 1);
}

UPSWEEP_DEVICE void *memcpy(void *to, const void *from, size_t size) {
  return __builtin_memcpy(to, from, size);
}

UPSWEEP_DEVICE void *memset(void *memory, int byte, size_t size) {
  return __builtin_memset(memory, byte, size);
}

UPSWEEP_DEVICE long long clock64() {
  long long cycles;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles));
  return cycles;
}

UPSWEEP_DEVICE long clock() {
  return clock64();
}
