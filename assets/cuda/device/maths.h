// The maths library. Its functions have no bodies: the interpreter runs each as one operation.
#pragma once

#include "instruction.h"

#define UPSWEEP_MATHS_1(name)     \
  __device__ double name(double); \
  __device__ float name##f(float);
#define UPSWEEP_MATHS_2(name)             \
  __device__ double name(double, double); \
  __device__ float name##f(float, float);
#define UPSWEEP_MATHS_TO(T, name) \
  __device__ T name(double);      \
  __device__ T name##f(float);
#define UPSWEEP_MATHS_SCALED(name)     \
  __device__ double name(double, int); \
  __device__ float name##f(float, int);

// clang-format off
extern "C" {
UPSWEEP_MATHS_1(sqrt) UPSWEEP_MATHS_1(cbrt) UPSWEEP_MATHS_1(fabs)
UPSWEEP_MATHS_1(exp) UPSWEEP_MATHS_1(exp2) UPSWEEP_MATHS_1(expm1)
UPSWEEP_MATHS_1(log) UPSWEEP_MATHS_1(log2) UPSWEEP_MATHS_1(log10) UPSWEEP_MATHS_1(log1p)
UPSWEEP_MATHS_1(sin) UPSWEEP_MATHS_1(cos) UPSWEEP_MATHS_1(tan)
UPSWEEP_MATHS_1(asin) UPSWEEP_MATHS_1(acos) UPSWEEP_MATHS_1(atan)
UPSWEEP_MATHS_1(sinh) UPSWEEP_MATHS_1(cosh) UPSWEEP_MATHS_1(tanh)
UPSWEEP_MATHS_1(asinh) UPSWEEP_MATHS_1(acosh) UPSWEEP_MATHS_1(atanh)
UPSWEEP_MATHS_1(erf) UPSWEEP_MATHS_1(erfc) UPSWEEP_MATHS_1(tgamma) UPSWEEP_MATHS_1(lgamma)
UPSWEEP_MATHS_1(floor) UPSWEEP_MATHS_1(ceil) UPSWEEP_MATHS_1(trunc) UPSWEEP_MATHS_1(round)
UPSWEEP_MATHS_1(rint) UPSWEEP_MATHS_1(nearbyint) UPSWEEP_MATHS_1(logb)
UPSWEEP_MATHS_1(rsqrt) UPSWEEP_MATHS_1(rcbrt) UPSWEEP_MATHS_1(exp10)
UPSWEEP_MATHS_1(sinpi) UPSWEEP_MATHS_1(cospi) UPSWEEP_MATHS_1(normcdf) UPSWEEP_MATHS_1(normcdfinv)
UPSWEEP_MATHS_1(erfinv) UPSWEEP_MATHS_1(erfcinv) UPSWEEP_MATHS_1(erfcx)
UPSWEEP_MATHS_1(j0) UPSWEEP_MATHS_1(j1) UPSWEEP_MATHS_1(y0) UPSWEEP_MATHS_1(y1)
UPSWEEP_MATHS_2(pow) UPSWEEP_MATHS_2(atan2) UPSWEEP_MATHS_2(hypot) UPSWEEP_MATHS_2(rhypot)
UPSWEEP_MATHS_2(fmin) UPSWEEP_MATHS_2(fmax) UPSWEEP_MATHS_2(fdim) UPSWEEP_MATHS_2(copysign)
UPSWEEP_MATHS_2(fmod) UPSWEEP_MATHS_2(remainder) UPSWEEP_MATHS_2(nextafter)
UPSWEEP_MATHS_TO(int, ilogb) UPSWEEP_MATHS_TO(long, lrint) UPSWEEP_MATHS_TO(long, lround)
UPSWEEP_MATHS_TO(long long, llrint) UPSWEEP_MATHS_TO(long long, llround)
UPSWEEP_MATHS_SCALED(ldexp) UPSWEEP_MATHS_SCALED(scalbn)
    // clang-format on
    __device__ double fma(double, double, double);
__device__ float fmaf(float, float, float);

__device__ float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float);
__device__ float __sinf(float), __cosf(float), __tanf(float), __tanhf(float);
__device__ float __powf(float, float), __fdividef(float, float);
}

// For CUDA's additions, which <cmath> does not overload.
#define UPSWEEP_FLOAT_OVERLOAD(name)            \
  UPSWEEP_DEVICE float name(float x) {          \
    return name##f(x);                          \
  }                                             \
  template <class T, class = decltype(T() % 1)> \
  UPSWEEP_DEVICE double name(T x) {             \
    return name((double)x);                     \
  }
// clang-format off
UPSWEEP_FLOAT_OVERLOAD(rsqrt) UPSWEEP_FLOAT_OVERLOAD(rcbrt) UPSWEEP_FLOAT_OVERLOAD(exp10)
UPSWEEP_FLOAT_OVERLOAD(sinpi) UPSWEEP_FLOAT_OVERLOAD(cospi) UPSWEEP_FLOAT_OVERLOAD(erfinv)
UPSWEEP_FLOAT_OVERLOAD(erfcinv) UPSWEEP_FLOAT_OVERLOAD(erfcx) UPSWEEP_FLOAT_OVERLOAD(normcdf)
UPSWEEP_FLOAT_OVERLOAD(normcdfinv)
    // clang-format on

    // CUDA gives these two to host code as well.
    __host__ UPSWEEP_INLINE double rsqrt(double x) {
  return 1 / __builtin_sqrt(x);
}

__host__ UPSWEEP_INLINE float rsqrtf(float x) {
  return (float)rsqrt((double)x);
}

// Functions with several results or many operands are made of the others. `f` ends their names.
#define UPSWEEP_COMPOUND_MATHS(T, f)                                   \
  UPSWEEP_DEVICE void sincos##f(T x, T *sine, T *cosine) {             \
    *sine = sin##f(x);                                                 \
    *cosine = cos##f(x);                                               \
  }                                                                    \
  UPSWEEP_DEVICE void sincospi##f(T x, T *sine, T *cosine) {           \
    *sine = sinpi##f(x);                                               \
    *cosine = cospi##f(x);                                             \
  }                                                                    \
  UPSWEEP_DEVICE T modf##f(T x, T *whole) {                            \
    T truncated = trunc##f(x);                                         \
    *whole = truncated;                                                \
    return copysign##f(__builtin_isinf(x) ? 0 : x - truncated, x);     \
  }                                                                    \
  UPSWEEP_DEVICE T frexp##f(T x, int *exponent) {                      \
    int power = x != 0 && __builtin_isfinite(x) ? ilogb##f(x) + 1 : 0; \
    *exponent = power;                                                 \
    return ldexp##f(x, -power);                                        \
  }                                                                    \
  UPSWEEP_DEVICE T norm3d##f(T a, T b, T c) {                          \
    return hypot##f(hypot##f(a, b), c);                                \
  }                                                                    \
  UPSWEEP_DEVICE T norm4d##f(T a, T b, T c, T d) {                     \
    return hypot##f(hypot##f(a, b), hypot##f(c, d));                   \
  }                                                                    \
  UPSWEEP_DEVICE T rnorm3d##f(T a, T b, T c) {                         \
    return 1 / norm3d##f(a, b, c);                                     \
  }                                                                    \
  UPSWEEP_DEVICE T rnorm4d##f(T a, T b, T c, T d) {                    \
    return 1 / norm4d##f(a, b, c, d);                                  \
  }                                                                    \
  UPSWEEP_DEVICE T fdivide##f(T a, T b) {                              \
    return a / b;                                                      \
  }                                                                    \
  UPSWEEP_DEVICE T nan##f(const char *) {                              \
    return __builtin_nan##f("");                                       \
  }                                                                    \
  UPSWEEP_DEVICE int __isnan##f(T x) {                                 \
    return __builtin_isnan(x);                                         \
  }                                                                    \
  UPSWEEP_DEVICE int __isinf##f(T x) {                                 \
    return __builtin_isinf(x);                                         \
  }
UPSWEEP_COMPOUND_MATHS(double, )
UPSWEEP_COMPOUND_MATHS(float, f)

UPSWEEP_DEVICE void sincos(float x, float *sine, float *cosine) {
  sincosf(x, sine, cosine);
}

UPSWEEP_DEVICE void __sincosf(float x, float *sine, float *cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

UPSWEEP_UNARY(abs, "abs.s32", s32, s32)
UPSWEEP_UNARY(llabs, "abs.s64", s64, s64)

UPSWEEP_DEVICE long labs(long x) {
  return llabs(x);
}

// The rest of <cmath> is constexpr, which clang lets a kernel call.
namespace std {
UPSWEEP_DEVICE long abs(long x) {
  return llabs(x);
}

UPSWEEP_DEVICE long long abs(long long x) {
  return llabs(x);
}

UPSWEEP_DEVICE float modf(float x, float *whole) {
  return modff(x, whole);
}

UPSWEEP_DEVICE float frexp(float x, int *exponent) {
  return frexpf(x, exponent);
}
}  // namespace std

// min and max take the same pairs of types as nvcc's, in host code too.
#ifdef __CUDA_ARCH__
#define UPSWEEP_EXTREME(name, comparison, A, B, T, kind)     \
  UPSWEEP_BOTH T name(A a, B b) {                            \
    T result;                                                \
    asm(#name "." #kind " %0, %1, %2;"                       \
        : "=" UPSWEEP_IN_##kind(result)                      \
        : UPSWEEP_IN_##kind((T)a), UPSWEEP_IN_##kind((T)b)); \
    return result;                                           \
  }
#else
#define UPSWEEP_EXTREME(name, comparison, A, B, T, kind) \
  UPSWEEP_BOTH T name(A a, B b) {                        \
    return (T)a comparison(T) b || b != b ? (T)a : (T)b; \
  }
#endif

#define UPSWEEP_EXTREMES(A, B, T, kind) \
  UPSWEEP_EXTREME(min, <, A, B, T, kind) UPSWEEP_EXTREME(max, >, A, B, T, kind)
// Of two types, the second wins.
#define UPSWEEP_MIXED_EXTREMES(A, a_kind, B, b_kind) \
  UPSWEEP_EXTREMES(A, A, A, a_kind)                  \
  UPSWEEP_EXTREMES(B, B, B, b_kind)                  \
  UPSWEEP_EXTREMES(A, B, B, b_kind) UPSWEEP_EXTREMES(B, A, B, b_kind)
UPSWEEP_MIXED_EXTREMES(int, s32, unsigned, u32)
UPSWEEP_MIXED_EXTREMES(long, s64, unsigned long, u64)
UPSWEEP_MIXED_EXTREMES(long long, s64, unsigned long long, u64)
UPSWEEP_MIXED_EXTREMES(float, f32, double, f64)

UPSWEEP_BINARY(umin, "min.u32", u32, u32)
UPSWEEP_BINARY(umax, "max.u32", u32, u32)
UPSWEEP_BINARY(llmin, "min.s64", s64, s64)
UPSWEEP_BINARY(llmax, "max.s64", s64, s64)
UPSWEEP_BINARY(ullmin, "min.u64", u64, u64)
UPSWEEP_BINARY(ullmax, "max.u64", u64, u64)
