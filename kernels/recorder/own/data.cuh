// Data<N>: a user's int, unsigned or float, recording what is done to it.
//
// Unlike T it keeps C's static types, so that conversions and unsigned comparisons behave as the
// user's program would. Its events take the line that the rewritten source last noted.
#pragma once

#include <type_traits>

#include "../events.cuh"

#ifdef __CUDACC__
#define OWN_ANYWHERE __host__ __device__ inline
#else
#define OWN_ANYWHERE inline
#endif

namespace own {

namespace traced = ::RECORDER_NAMESPACE;

template <class N>
struct Data;

// Number<X>::Type is the plain type behind X, and exists only for numbers and Data.
template <class X, bool = ::std::is_arithmetic<X>::value, bool = ::std::is_enum<X>::value>
struct Number {};
template <class X>
struct Number<X, true, false> {
  using Type = X;
  using IfPlain = int;
};
template <class X>
struct Number<X, false, true> : Number<int> {};
template <class N>
struct Number<Data<N>, false, false> {
  using Type = N;
};

template <class X>
using Plain = typename Number<X>::Type;
template <class X>
using IfPlain = typename Number<X>::IfPlain;
template <class A, class B>
using Common = decltype(Plain<A>() + Plain<B>());

template <class N>
constexpr bool IS_FLOAT = ::std::is_floating_point<N>::value;
template <class N>
constexpr bool IS_UNSIGNED = ::std::is_same<N, unsigned>::value;
template <class X>
constexpr bool IS_DATA = !::std::is_arithmetic<X>::value && !::std::is_enum<X>::value;
template <class A, class B>
using IfData = ::std::enable_if_t<IS_DATA<A> || IS_DATA<B>, Common<A, B>>;

RECORDER_INLINE int line() {
  return int(traced::thread_notes().line);
}

// A cell has 32 bits, so a wider integer is held within them.
template <class N>
OWN_ANYWHERE Word word_of(N number) {
  Word word = {0, uint32_t(IS_FLOAT<N> ? VALUE_F32 : VALUE_I32) << TAG_TYPE_SHIFT};
  if constexpr (IS_FLOAT<N>) {
    float narrow = float(number);
    __builtin_memcpy(&word.bits, &narrow, sizeof narrow);
  } else if constexpr (sizeof(N) > 4) {
    long long wide = (long long)number;
    word.bits = uint32_t(wide > INT32_MAX ? INT32_MAX : wide < INT32_MIN ? INT32_MIN : wide);
  } else {
    word.bits = uint32_t(number);
  }
  return word;
}

template <class N>
OWN_ANYWHERE N number_of(Word word) {
  if constexpr (IS_FLOAT<N>) {
    float number;
    __builtin_memcpy(&number, &word.bits, sizeof number);
    return number;
  } else {
    return N(int32_t(word.bits));
  }
}

// A new value with the history of `word`, unless that has no value at all.
RECORDER_INLINE Word changed(Word word, Word value) {
  return traced::type_of(word) == VALUE_NONE ? word
                                             : traced::with_note(value, traced::note_of(word));
}

// Loads `value` if it is Data, and converts it to N.
template <class N, class X>
RECORDER_INLINE Word read_as(const X &value) {
  if constexpr (IS_DATA<X>) {
    Word word = traced::load(&value.word, line());
    return changed(word, word_of(N(number_of<Plain<X>>(word))));
  } else {
    return word_of(N(value));
  }
}

RECORDER_CALL Word consumed(const Word *cell, EventKind use) {
  return traced::consume(cell, use, line());
}

template <class N>
struct Data {
  Word word;

  RECORDER_INLINE Data() : word{0, 0} {}
  RECORDER_INLINE explicit Data(Word made) : word(made) {}
  RECORDER_INLINE Data(const Data &other) : word(read_as<N>(other)) {}
  template <class X, class = Plain<X>>
  RECORDER_INLINE Data(const X &value) : word(read_as<N>(value)) {}

  RECORDER_INLINE Data &operator=(const Data &other) {
    return operator=<Data>(other);
  }
  template <class X, class = Plain<X>>
  RECORDER_INLINE Data &operator=(const X &value) {
    traced::store(&word, read_as<N>(value), line());
    return *this;
  }

  // Implicit to ptrdiff_t alone: enough for p + i, and leaves `c ? a[i] : 0` unambiguous.
  template <class X, ::std::enable_if_t<::std::is_same<X, ptrdiff_t>::value, int> = 0>
  RECORDER_INLINE operator X() const {
    return X(number_of<N>(consumed(&word, EVENT_ADDRESS)));
  }
  template <class X, IfPlain<X> = 0,
            ::std::enable_if_t<
                !::std::is_same<X, ptrdiff_t>::value && !::std::is_same<X, bool>::value, int> = 0>
  RECORDER_INLINE explicit operator X() const {
    return X(number_of<N>(consumed(&word, EVENT_ADDRESS)));
  }
  RECORDER_INLINE explicit operator bool() const {
    return number_of<N>(consumed(&word, EVENT_TEST)) != 0;
  }
};

// Between two plain numbers it is index arithmetic, which is free.
RECORDER_CALL Word operate(Op op, Word a, Word b, bool is_unsigned) {
  traced::Outcome outcome =
      is_unsigned ? traced::apply_unsigned(op, a, b) : traced::apply(op, a, b);
  bool has_value = traced::type_of(outcome.word) != VALUE_NONE;
  if (has_value && !traced::note_of(a) && !traced::note_of(b)) return outcome.word;
  traced::count_work(traced::current_level() + 1, outcome.wrapped, line());
  return traced::record_op(op, a, b, outcome, line());
}

template <class N, class A, class B>
RECORDER_INLINE Word combine(Op op, const A &a, const B &b) {
  Word left = read_as<N>(a);
  return operate(op, left, read_as<N>(b), IS_UNSIGNED<N>);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define OWN_ARITHMETIC(symbol, code)                                    \
  template <class A, class B, class N = IfData<A, B>>                   \
  RECORDER_INLINE Data<N> operator symbol(const A &a, const B &b) {     \
    return Data<N>(combine<N>(code, a, b));                             \
  }                                                                     \
  template <class N, class B, class = Plain<B>>                         \
  RECORDER_INLINE Data<N> &operator symbol##=(Data<N> &a, const B &b) { \
    return a = a symbol b;                                              \
  }

#define OWN_COMPARISON(symbol, code)                                   \
  template <class A, class B, class N = IfData<A, B>>                  \
  RECORDER_INLINE Data<bool> operator symbol(const A &a, const B &b) { \
    return Data<bool>(combine<N>(code, a, b));                         \
  }

#define OWN_STEP(symbol, amount)                             \
  template <class N>                                         \
  RECORDER_INLINE Data<N> &operator symbol(Data<N> &a) {     \
    return a += amount;                                      \
  }                                                          \
  template <class N>                                         \
  RECORDER_INLINE Data<N> operator symbol(Data<N> &a, int) { \
    Data<N> old = a;                                         \
    a = old + amount;                                        \
    return old;                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

OWN_ARITHMETIC(+, OP_ADD)
OWN_ARITHMETIC(-, OP_SUB)
OWN_ARITHMETIC(*, OP_MUL)
OWN_ARITHMETIC(/, OP_DIV)
OWN_ARITHMETIC(%, OP_MOD)
OWN_ARITHMETIC(&, OP_AND)
OWN_ARITHMETIC(|, OP_OR)
OWN_ARITHMETIC(^, OP_XOR)
OWN_ARITHMETIC(<<, OP_SHIFT_LEFT)
OWN_ARITHMETIC(>>, OP_SHIFT_RIGHT)
OWN_COMPARISON(<, OP_LESS)
OWN_COMPARISON(<=, OP_LESS_EQUAL)
OWN_COMPARISON(>, OP_GREATER)
OWN_COMPARISON(>=, OP_GREATER_EQUAL)
OWN_COMPARISON(==, OP_EQUAL)
OWN_COMPARISON(!=, OP_NOT_EQUAL)
OWN_STEP(++, 1)
OWN_STEP(--, -1)

template <class N>
RECORDER_INLINE auto operator-(const Data<N> &a) {
  return 0 - a;
}

template <class N>
RECORDER_INLINE auto operator~(const Data<N> &a) {
  return a ^ -1;
}

template <class N>
struct Two {
  Data<N> x, y;
};

template <class N>
struct Four {
  Data<N> x, y, z, w;
};

using int2 = Two<int>;
using uint2 = Two<unsigned>;
using float2 = Two<float>;
using int4 = Four<int>;
using uint4 = Four<unsigned>;
using float4 = Four<float>;

}  // namespace own
