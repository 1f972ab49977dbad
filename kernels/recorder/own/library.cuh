// The little of the C and C++ libraries that kernels and launchers use. The real headers would
// take longer to compile than a whole check may.
#pragma once

#include <float.h>

#include "data.cuh"

#ifdef __CUDACC__
#define OWN_BUILTIN(name) ::name
// One function for plain numbers, on the host too, and for Data, which lives on the device.
#define OWN_FOR_BOTH _Pragma("nv_exec_check_disable")
#else
#define OWN_BUILTIN(name) __builtin_##name
#define OWN_FOR_BOTH
#endif

namespace own {

using ::int32_t;
using ::int64_t;
using ::size_t;
using ::uint32_t;
using ::uint64_t;
using uint = unsigned;

#define OWN_CHOICE(name, code, symbol)                        \
  template <class A, class B, class N = IfData<A, B>>         \
  RECORDER_INLINE Data<N> name(const A &a, const B &b) {      \
    return Data<N>(combine<N>(code, a, b));                   \
  }                                                           \
  template <class A, class B, IfPlain<A> = 0, IfPlain<B> = 0> \
  OWN_ANYWHERE constexpr Common<A, B> name(A a, B b) {        \
    return Common<A, B>(a) symbol Common<A, B>(b) ? b : a;    \
  }

OWN_CHOICE(max, OP_MAX, <)
OWN_CHOICE(fmax, OP_MAX, <)
OWN_CHOICE(fmaxf, OP_MAX, <)
OWN_CHOICE(min, OP_MIN, >)
OWN_CHOICE(fmin, OP_MIN, >)
OWN_CHOICE(fminf, OP_MIN, >)

// A function of one number `x`. On Data the result keeps the history of its argument.
#define OWN_FUNCTION(name, result)                                 \
  template <class N, IfPlain<N> = 0>                               \
  OWN_ANYWHERE auto name(N x) {                                    \
    return result;                                                 \
  }                                                                \
  template <class N>                                               \
  RECORDER_INLINE auto name(const Data<N> &x) {                    \
    Word word = read_as<N>(x);                                     \
    auto number = ::own::name(number_of<N>(word));                 \
    return Data<decltype(number)>(changed(word, word_of(number))); \
  }

#define OWN_MATH(name)                             \
  OWN_FUNCTION(name, OWN_BUILTIN(name)(double(x))) \
  OWN_FUNCTION(name##f, OWN_BUILTIN(name##f)(float(x)))

OWN_ANYWHERE int leading_zeros(unsigned bits) {
  int count = 32;
  for (; bits; bits >>= 1) count--;
  return count;
}

OWN_ANYWHERE int set_bit_count(unsigned bits) {
  return bits ? 1 + set_bit_count(bits & (bits - 1)) : 0;
}

OWN_MATH(ceil)
OWN_MATH(floor)
OWN_MATH(round)
OWN_MATH(fabs)
OWN_MATH(sqrt)
OWN_MATH(exp)
OWN_MATH(exp2)
OWN_MATH(log)
OWN_MATH(log2)
OWN_MATH(sin)
OWN_MATH(cos)
OWN_MATH(tanh)
OWN_FUNCTION(rsqrtf, 1 / OWN_BUILTIN(sqrtf)(float(x)))
OWN_FUNCTION(abs, x < 0 ? -x : x)
// NOLINTBEGIN(bugprone-reserved-identifier): CUDA's own names.
OWN_FUNCTION(__expf, OWN_BUILTIN(expf)(float(x)))
OWN_FUNCTION(__logf, OWN_BUILTIN(logf)(float(x)))
OWN_FUNCTION(__popc, set_bit_count(unsigned(x)))
OWN_FUNCTION(__clz, leading_zeros(unsigned(x)))
OWN_FUNCTION(__ffs, 32 - leading_zeros(unsigned(x) & (0U - unsigned(x))))
OWN_FUNCTION(__float_as_int, number_of<int>(word_of(float(x))))
OWN_FUNCTION(__int_as_float, number_of<float>(word_of(int(x))))
// NOLINTEND(bugprone-reserved-identifier)

#define OWN_POWER(name, N)                                                             \
  template <class A, class B, IfPlain<A> = 0, IfPlain<B> = 0>                          \
  OWN_ANYWHERE N name(A base, B exponent) {                                            \
    return OWN_BUILTIN(name)(N(base), N(exponent));                                    \
  }                                                                                    \
  template <class A, class B, IfPlain<B> = 0>                                          \
  RECORDER_INLINE Data<N> name(const Data<A> &base, B exponent) {                      \
    Word word = read_as<N>(base);                                                      \
    return Data<N>(changed(word, word_of(::own::name(number_of<N>(word), exponent)))); \
  }

OWN_POWER(pow, double)
OWN_POWER(powf, float)

OWN_FOR_BOTH
template <class X>
OWN_ANYWHERE void swap(X &a, X &b) {
  X kept = a;
  a = b;
  b = kept;
}

template <class N>
struct numeric_limits {
  static OWN_ANYWHERE constexpr N max() {
    if constexpr (IS_FLOAT<N>)
      return N(FLT_MAX);
    else
      return N(~0ULL >> (64 - 8 * sizeof(N) + ::std::is_signed<N>::value));
  }
  static OWN_ANYWHERE constexpr N lowest() {
    return IS_FLOAT<N> ? N(-max()) : ::std::is_signed<N>::value ? N(-max() - 1) : N(0);
  }
  static OWN_ANYWHERE constexpr N min() {
    return IS_FLOAT<N> ? N(FLT_MIN) : lowest();
  }
  static OWN_ANYWHERE constexpr N infinity() {
    return IS_FLOAT<N> ? N(__builtin_huge_valf()) : N(0);
  }
};

// What a file prints is dropped: it would be repeated for every input.
struct Silence {
  template <class X>
  const Silence &operator<<(const X &) const {
    return *this;
  }
};

#undef stdout
#undef stderr
constexpr Silence cout, cerr, endl, stdout, stderr;

#define OWN_IGNORED(Result, name)                  \
  template <class... Arguments>                    \
  OWN_ANYWHERE Result name(const Arguments &...) { \
    return Result();                               \
  }

OWN_IGNORED(int, printf)
OWN_IGNORED(int, fprintf)
OWN_IGNORED(int, puts)
OWN_IGNORED(int, fflush)

inline void *malloc(size_t size) {
  return __builtin_calloc(1, size);
}
inline void *calloc(size_t count, size_t size) {
  return __builtin_calloc(count, size);
}
inline void free(void *memory) {
  __builtin_free(memory);
}

}  // namespace own
