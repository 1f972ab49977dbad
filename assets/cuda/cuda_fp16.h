// Half precision. A kernel uses PTX's instructions, and the host goes by way of double.
#pragma once

#include <math.h>

#include "cuda_runtime.h"

struct __align__(2) __half_raw {
  unsigned short x;
};

#ifdef __CUDA_ARCH__
#define UPSWEEP_HALF(result, instruction, host_value, ...) \
  asm(instruction : "=h"(result.__x) : __VA_ARGS__)
#else
#define UPSWEEP_HALF(result, instruction, host_value, ...) \
  result.__x = __upsweep_half_bits(host_value)

inline __host__ __device__ unsigned short __upsweep_half_bits(double x) {
  if (x != x) return 0x7FFF;
  unsigned sign = __builtin_signbit(x) ? 0x8000 : 0;
  if (fabs(x) >= 65520) return sign | 0x7C00;
  int exponent = fabs(x) < 0x1p-14 ? -14 : ilogb(x);
  // The leading bit, and any carry from rounding, add to the exponent.
  return sign | (((exponent + 14) << 10) + (unsigned)rint(ldexp(fabs(x), 10 - exponent)));
}
#endif

struct __align__(2) __half {
  unsigned short __x;

  __half() = default;
  UPSWEEP_BOTH __half(__half_raw raw) : __x(raw.x) {}
  UPSWEEP_BOTH __half(float x) {
    UPSWEEP_HALF((*this), "cvt.rn.f16.f32 %0, %1;", x, "f"(x));
  }
  UPSWEEP_BOTH __half(double x) {
    UPSWEEP_HALF((*this), "cvt.rn.f16.f64 %0, %1;", x, "d"(x));
  }
  template <class T, class = decltype(T() % 1), char = sizeof(char[__is_class(T) ? -1 : 1])>
  UPSWEEP_BOTH __half(T x) : __half((float)x) {}

  UPSWEEP_BOTH operator __half_raw() const {
    return {__x};
  }
  UPSWEEP_BOTH operator float() const {
#ifdef __CUDA_ARCH__
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(__x));
    return x;
#else
    int exponent = __x >> 10 & 31, fraction = __x & 1023;
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                 : exponent     ? ldexpf(fraction + 1024, exponent - 25)
                                : ldexpf(fraction, -24);
    return __x >> 15 ? -size : size;
#endif
  }
};

struct __align__(4) __half2 {
  __half x, y;

  __half2() = default;
  UPSWEEP_BOTH __half2(__half x, __half y) : x(x), y(y) {}
};

typedef __half half;
typedef __half2 half2;

#define UPSWEEP_ALIAS(To, name, From, ...) \
  UPSWEEP_BOTH To name(From a) {           \
    return __VA_ARGS__;                    \
  }
UPSWEEP_ALIAS(half, __float2half, float, a)
UPSWEEP_ALIAS(half, __double2half, double, a)
UPSWEEP_ALIAS(float, __half2float, half, a)
UPSWEEP_ALIAS(unsigned short, __half_as_ushort, half, a.__x)
UPSWEEP_ALIAS(short, __half_as_short, half, a.__x)
UPSWEEP_ALIAS(half, __ushort_as_half, unsigned short, __half_raw{a})
UPSWEEP_ALIAS(half, __short_as_half, short, __ushort_as_half(a))
UPSWEEP_ALIAS(half, __low2half, half2, a.x)
UPSWEEP_ALIAS(half, __high2half, half2, a.y)
UPSWEEP_ALIAS(float, __low2float, half2, a.x)
UPSWEEP_ALIAS(float, __high2float, half2, a.y)
UPSWEEP_ALIAS(half2, __half2half2, half, {a, a})
UPSWEEP_ALIAS(half2, __low2half2, half2, {a.x, a.x})
UPSWEEP_ALIAS(half2, __high2half2, half2, {a.y, a.y})
UPSWEEP_ALIAS(half2, __lowhigh2highlow, half2, {a.y, a.x})
UPSWEEP_ALIAS(half2, __float2half2_rn, float, __half2half2(a))
UPSWEEP_ALIAS(half2, __float22half2_rn, float2, {a.x, a.y})
UPSWEEP_ALIAS(float2, __half22float2, half2, {a.x, a.y})
UPSWEEP_ALIAS(half, __float2half_rn, float, a)
UPSWEEP_ALIAS(half, __int2half_rn, int, a)
UPSWEEP_ALIAS(half, __uint2half_rn, unsigned, a)
UPSWEEP_ALIAS(int, __half2int_rz, half, (int)(float)a)
UPSWEEP_ALIAS(bool, __hisnan, half, (a.__x & 0x7FFF) > 0x7C00)
UPSWEEP_ALIAS(int, __hisinf, half, (a.__x == 0x7C00) - (a.__x == 0xFC00))

UPSWEEP_BOTH half2 __halves2half2(half low, half high) {
  return {low, high};
}
UPSWEEP_BOTH half2 make_half2(half low, half high) {
  return {low, high};
}
UPSWEEP_BOTH half2 __floats2half2_rn(float low, float high) {
  return {low, high};
}

#define UPSWEEP_HALF_UNARY(name, opcode, host_value)                 \
  UPSWEEP_BOTH half name(half a) {                                   \
    half result;                                                     \
    UPSWEEP_HALF(result, opcode " %0, %1;", host_value, "h"(a.__x)); \
    return result;                                                   \
  }                                                                  \
  UPSWEEP_ALIAS(half2, name##2, half2, {name(a.x), name(a.y)})
UPSWEEP_HALF_UNARY(__hneg, "neg.f16", -(float)a)
UPSWEEP_HALF_UNARY(__habs, "abs.f16", fabsf(a))

#define UPSWEEP_PAIRWISE(name, of_one)           \
  UPSWEEP_BOTH half2 name(half2 a, half2 b) {    \
    return {of_one(a.x, b.x), of_one(a.y, b.y)}; \
  }
#define UPSWEEP_HALF_BINARY(name, opcode, host_value)                                \
  UPSWEEP_BOTH half name(half a, half b) {                                           \
    half result;                                                                     \
    UPSWEEP_HALF(result, opcode " %0, %1, %2;", host_value, "h"(a.__x), "h"(b.__x)); \
    return result;                                                                   \
  }                                                                                  \
  UPSWEEP_PAIRWISE(name##2, name)
UPSWEEP_HALF_BINARY(__hadd, "add.rn.f16", (double)(float)a + (float)b)
UPSWEEP_HALF_BINARY(__hsub, "sub.rn.f16", (double)(float)a - (float)b)
UPSWEEP_HALF_BINARY(__hmul, "mul.rn.f16", (float)a *(float)b)
UPSWEEP_HALF_BINARY(__hmin, "min.f16", fminf(a, b))
UPSWEEP_HALF_BINARY(__hmax, "max.f16", fmaxf(a, b))

UPSWEEP_BOTH half __hdiv(half a, half b) {
  return (float)a / (float)b;
}
UPSWEEP_PAIRWISE(__h2div, __hdiv)

#define UPSWEEP_HALF_OPERATOR(T, symbol, name)    \
  UPSWEEP_BOTH T operator symbol(T a, T b) {      \
    return name(a, b);                            \
  }                                               \
  UPSWEEP_BOTH T &operator symbol##=(T &a, T b) { \
    return a = name(a, b);                        \
  }
UPSWEEP_HALF_OPERATOR(half, +, __hadd)
UPSWEEP_HALF_OPERATOR(half, -, __hsub)
UPSWEEP_HALF_OPERATOR(half, *, __hmul)
UPSWEEP_HALF_OPERATOR(half, /, __hdiv)
UPSWEEP_HALF_OPERATOR(half2, +, __hadd2)
UPSWEEP_HALF_OPERATOR(half2, -, __hsub2)
UPSWEEP_HALF_OPERATOR(half2, *, __hmul2)
UPSWEEP_HALF_OPERATOR(half2, /, __h2div)
UPSWEEP_ALIAS(half, operator-, half, __hneg(a))
UPSWEEP_ALIAS(half2, operator-, half2, __hneg2(a))

#define UPSWEEP_HALF_COMPARISON(name, symbol, is_ordered) \
  UPSWEEP_BOTH bool operator symbol(half a, half b) {     \
    return (float)a symbol(float) b;                      \
  }                                                       \
  UPSWEEP_BOTH bool name(half a, half b) {                \
    return is_ordered && a symbol b;                      \
  }
UPSWEEP_HALF_COMPARISON(__heq, ==, true)
UPSWEEP_HALF_COMPARISON(__hne, !=, !__hisnan(a) && !__hisnan(b))
UPSWEEP_HALF_COMPARISON(__hlt, <, true)
UPSWEEP_HALF_COMPARISON(__hle, <=, true)
UPSWEEP_HALF_COMPARISON(__hgt, >, true)
UPSWEEP_HALF_COMPARISON(__hge, >=, true)

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)

#ifdef __CUDA__
UPSWEEP_TERNARY(__upsweep_half_fma, "fma.rn.f16", u16)
UPSWEEP_ATOMIC_AT(__upsweep_half_add, "atom.add.noftz.f16", u16)

UPSWEEP_DEVICE half __hfma(half a, half b, half c) {
  return __half_raw{__upsweep_half_fma(a.__x, b.__x, c.__x)};
}

UPSWEEP_DEVICE half2 __hfma2(half2 a, half2 b, half2 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

UPSWEEP_DEVICE half atomicAdd(half *address, half value) {
  return __half_raw{__upsweep_half_add(&address->__x, value.__x)};
}

// CUDA too makes it atomic for each half alone.
UPSWEEP_DEVICE half2 atomicAdd(half2 *address, half2 value) {
  return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}

#define UPSWEEP_HALF_ROUNDED(ending, mode)                          \
  UPSWEEP_DEVICE int __half2int##ending(half a) {                   \
    return __float2int##ending(a);                                  \
  }                                                                 \
  UPSWEEP_DEVICE half __float2half##ending(float a) {               \
    half result;                                                    \
    asm("cvt" mode ".f16.f32 %0, %1;" : "=h"(result.__x) : "f"(a)); \
    return result;                                                  \
  }
UPSWEEP_HALF_ROUNDED(_ru, ".rp")
UPSWEEP_HALF_ROUNDED(_rd, ".rm")
UPSWEEP_UNARY(__upsweep_half_toward_zero, "cvt.rz.f16.f32", u16, f32)
UPSWEEP_DEVICE half __float2half_rz(float a) {
  return __half_raw{__upsweep_half_toward_zero(a)};
}
UPSWEEP_DEVICE int __half2int_rn(half a) {
  return __float2int_rn(a);
}

#define UPSWEEP_HALF_MATHS(name, of_float) \
  UPSWEEP_DEVICE half h##name(half a) {    \
    return of_float((float)a);             \
  }                                        \
  UPSWEEP_DEVICE half2 h2##name(half2 a) { \
    return {h##name(a.x), h##name(a.y)};   \
  }
// clang-format off
UPSWEEP_HALF_MATHS(sqrt, sqrtf) UPSWEEP_HALF_MATHS(rsqrt, rsqrtf) UPSWEEP_HALF_MATHS(rcp, __frcp_rn)
UPSWEEP_HALF_MATHS(exp, expf) UPSWEEP_HALF_MATHS(exp2, exp2f) UPSWEEP_HALF_MATHS(exp10, exp10f)
UPSWEEP_HALF_MATHS(log, logf) UPSWEEP_HALF_MATHS(log2, log2f) UPSWEEP_HALF_MATHS(log10, log10f)
UPSWEEP_HALF_MATHS(sin, sinf) UPSWEEP_HALF_MATHS(cos, cosf) UPSWEEP_HALF_MATHS(tanh, tanhf)
UPSWEEP_HALF_MATHS(floor, floorf) UPSWEEP_HALF_MATHS(ceil, ceilf)
UPSWEEP_HALF_MATHS(trunc, truncf) UPSWEEP_HALF_MATHS(rint, rintf)
// clang-format on

#define UPSWEEP_HALF_SHUFFLE(name, Lane)                                             \
  UPSWEEP_DEVICE half name(unsigned mask, half value, Lane lane, int width = 32) {   \
    return __ushort_as_half(name(mask, (unsigned)value.__x, lane, width));           \
  }                                                                                  \
  UPSWEEP_DEVICE half2 name(unsigned mask, half2 value, Lane lane, int width = 32) { \
    return {name(mask, value.x, lane, width), name(mask, value.y, lane, width)};     \
  }
                            UPSWEEP_HALF_SHUFFLE(__shfl_sync, int)
                                UPSWEEP_HALF_SHUFFLE(__shfl_up_sync, unsigned)
                                    UPSWEEP_HALF_SHUFFLE(__shfl_down_sync, unsigned)
                                        UPSWEEP_HALF_SHUFFLE(__shfl_xor_sync, int)
#endif
