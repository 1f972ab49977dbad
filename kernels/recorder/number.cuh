// T, the number that records what is done to it.
//
// An operator cannot have a default argument, so it cannot ask for its caller's line. It takes an
// Operand, whose constructor can. An Operand only points at its value: the operator loads it, so
// that loads are recorded in one order whichever way a compiler evaluates arguments. An event left
// without a line gets that of its thread's next event.
#pragma once

#include <type_traits>

#include "events.cuh"

namespace RECORDER_NAMESPACE {

// The conditions are kept inside classes. One written in a template's own parameter list moves
// nvcc's __builtin_LINE() to that list, for every conversion that considers the template.
template <class Number>
struct Plain : std::enable_if<std::is_arithmetic<Number>::value, int> {};
template <class Number>
using IfPlain = typename Plain<Number>::type;

template <class Number>
struct Subscript : std::enable_if<std::is_same<Number, ptrdiff_t>::value, int> {};

template <class Number>
RECORDER_INLINE Word plain_word(Number number) {
  if (std::is_floating_point<Number>::value) return float_word(float(number));
  return int_word(int32_t(number));
}

struct Operand;

struct T {
  Word word;

  T() = default;  // Trivial, or it could not live in shared memory.
  RECORDER_INLINE explicit T(Word made) : word(made) {}
  RECORDER_INLINE T(const T &other, int line = __builtin_LINE()) : word(load(&other.word, line)) {}
  template <class Number, IfPlain<Number> = 0>
  RECORDER_INLINE T(Number number) : word(plain_word(number)) {}

  RECORDER_INLINE T &operator=(Operand value) &;
  // Keeps the compiler from declaring a copy assignment that would win over the one above.
  T &operator=(const T &) && = delete;

  // Implicit to ptrdiff_t alone: enough for a[b[i]], and leaves `c ? a[i] : 0` unambiguous.
  template <class Offset, typename Subscript<Offset>::type = 0>
  RECORDER_INLINE operator Offset() const {
    return as_int(consume(&word, EVENT_ADDRESS));
  }
  RECORDER_INLINE explicit operator int() const {
    return as_int(consume(&word, EVENT_ADDRESS));
  }
  RECORDER_INLINE explicit operator bool() const {
    return as_float(consume(&word, EVENT_TEST)) != 0;
  }
};

static_assert(sizeof(T) == 8, "an atomic is one 64-bit compare-and-swap");
static_assert(alignof(T) == 8, "an atomic is one 64-bit compare-and-swap");

// An int in the plain build. Here each value has its own type, so floats can move by integers.
using Index = T;

struct Operand {
  const Word *cell;  // Null for a plain number.
  Word plain;
  int line;

  RECORDER_INLINE Operand(const T &value, int at = __builtin_LINE())
      : cell(&value.word), plain{0, 0}, line(at) {}
  template <class Number, IfPlain<Number> = 0>
  RECORDER_INLINE Operand(Number number, int at = __builtin_LINE())
      : cell(nullptr), plain(plain_word(number)), line(at) {}

  RECORDER_INLINE Word read() const {
    return cell ? load(cell, line) : plain;
  }
};

RECORDER_INLINE T &T::operator=(Operand value) & {
  store(&word, value.read(), value.line);
  return *this;
}

}  // namespace RECORDER_NAMESPACE
