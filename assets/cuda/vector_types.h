// float4, dim3 and their kin, with make_float4 and the like.
#pragma once

#include "host_defines.h"

#define UPSWEEP_VECTOR(name, alignment, ...) \
  typedef struct __align__(alignment) name { \
    __VA_ARGS__;                             \
  }                                          \
  name;

#define UPSWEEP_VECTOR_4(name, T, alignment)                 \
  UPSWEEP_VECTOR(name, alignment, T x, y, z, w)              \
  static UPSWEEP_BOTH name make_##name(T x, T y, T z, T w) { \
    name vector = {x, y, z, w};                              \
    return vector;                                           \
  }

#define UPSWEEP_VECTORS(stem, T)                                   \
  UPSWEEP_VECTOR(stem##1, sizeof(T), T x)                          \
  UPSWEEP_VECTOR(stem##2, 2 * sizeof(T), T x, y)                   \
  UPSWEEP_VECTOR(stem##3, sizeof(T), T x, y, z)                    \
  UPSWEEP_VECTOR_4(stem##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16) \
  static UPSWEEP_BOTH stem##1 make_##stem##1(T x) {                \
    stem##1 vector = {x};                                          \
    return vector;                                                 \
  }                                                                \
  static UPSWEEP_BOTH stem##2 make_##stem##2(T x, T y) {           \
    stem##2 vector = {x, y};                                       \
    return vector;                                                 \
  }                                                                \
  static UPSWEEP_BOTH stem##3 make_##stem##3(T x, T y, T z) {      \
    stem##3 vector = {x, y, z};                                    \
    return vector;                                                 \
  }

UPSWEEP_VECTORS(char, signed char)
UPSWEEP_VECTORS(uchar, unsigned char)
UPSWEEP_VECTORS(short, short)
UPSWEEP_VECTORS(ushort, unsigned short)
UPSWEEP_VECTORS(int, int)
UPSWEEP_VECTORS(uint, unsigned)
UPSWEEP_VECTORS(long, long)
UPSWEEP_VECTORS(ulong, unsigned long)
UPSWEEP_VECTORS(longlong, long long)
UPSWEEP_VECTORS(ulonglong, unsigned long long)
UPSWEEP_VECTORS(float, float)
UPSWEEP_VECTORS(double, double)
UPSWEEP_VECTOR_4(double4_16a, double, 16)
UPSWEEP_VECTOR_4(double4_32a, double, 32)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  UPSWEEP_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  UPSWEEP_BOTH constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  UPSWEEP_BOTH constexpr operator uint3() const {
    return uint3{x, y, z};
  }
#endif
} dim3;
