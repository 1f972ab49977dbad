// Everything that counts as work: op(), and C's operators applied to data.
#pragma once

#include "names.cuh"

namespace RECORDER_NAMESPACE {

RECORDER_INLINE T combine(Op op, Operand a, Operand b, int line) {
  a.line = b.line = line;
  Word left = a.read();
  Word right = b.read();
  return T(operate(op, left, right, line));
}

RECORDER_INLINE T op(Operand a, Operand b) {
  return combine(Op(recorder().op), a, b, a.line);
}

RECORDER_INLINE T identity(int line = __builtin_LINE()) {
  const Recorder &r = recorder();
  Word word = identity_word(Op(r.op), ValueType(r.type));
  return T(r.with_events ? complete(new_event(EVENT_IDENTITY, line), word) : word);
}

RECORDER_CALL Word operate_exp(Word x, int line) {
  Word word = type_of(x) == VALUE_NONE ? Word{0, 0} : float_word(exponential(as_float(x)));
  count_work(current_level() + 1, false, line);
  if (!recorder().with_events) return word;
  word = record_op(OP_CALL, x, {0, 0}, {word, false}, line);
  event_at(note_of(word)).buffer = int16_t(label_of("expf"));
  return word;
}

RECORDER_INLINE T expf(const T &x, int line = __builtin_LINE()) {
  return T(operate_exp(load(&x.word, line), line));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of functions.

// The overloads for plain numbers must match exactly, or the built-in operator, reached through
// ptrdiff_t, would be as good.
#define RECORDER_BINARY(name, code)               \
  RECORDER_INLINE T name(const T &a, Operand b) { \
    return combine(code, a, b, b.line);           \
  }                                               \
  template <class Number, IfPlain<Number> = 0>    \
  RECORDER_INLINE T name(const T &a, Number b) {  \
    return combine(code, a, b, 0);                \
  }                                               \
  template <class Number, IfPlain<Number> = 0>    \
  RECORDER_INLINE T name(Number a, const T &b) {  \
    return combine(code, a, b, 0);                \
  }

#define RECORDER_ARITHMETIC(name, assigning_name, code)       \
  RECORDER_BINARY(name, code)                                 \
  RECORDER_INLINE T &assigning_name(T &a, Operand b) {        \
    store(&a.word, combine(code, a, b, b.line).word, b.line); \
    return a;                                                 \
  }

// NOLINTEND(bugprone-macro-parentheses)

RECORDER_ARITHMETIC(operator+, operator+=, OP_ADD)
RECORDER_ARITHMETIC(operator-, operator-=, OP_SUB)
RECORDER_ARITHMETIC(operator*, operator*=, OP_MUL)
RECORDER_ARITHMETIC(operator/, operator/=, OP_DIV)
RECORDER_ARITHMETIC(operator%, operator%=, OP_MOD)
RECORDER_ARITHMETIC(operator&, operator&=, OP_AND)
RECORDER_ARITHMETIC(operator|, operator|=, OP_OR)
RECORDER_ARITHMETIC(operator^, operator^=, OP_XOR)
RECORDER_ARITHMETIC(operator<<, operator<<=, OP_SHIFT_LEFT)
RECORDER_ARITHMETIC(operator>>, operator>>=, OP_SHIFT_RIGHT)
RECORDER_BINARY(operator<, OP_LESS)
RECORDER_BINARY(operator<=, OP_LESS_EQUAL)
RECORDER_BINARY(operator>, OP_GREATER)
RECORDER_BINARY(operator>=, OP_GREATER_EQUAL)
RECORDER_BINARY(operator==, OP_EQUAL)
RECORDER_BINARY(operator!=, OP_NOT_EQUAL)
RECORDER_BINARY(max, OP_MAX)
RECORDER_BINARY(min, OP_MIN)

// On plain numbers they are index arithmetic, which is free.
template <class A, class B, IfPlain<A> = 0, IfPlain<B> = 0>
RECORDER_INLINE std::common_type_t<A, B> max(A a, B b) {
  using Both = std::common_type_t<A, B>;
  return Both(a) < Both(b) ? Both(b) : Both(a);
}

template <class A, class B, IfPlain<A> = 0, IfPlain<B> = 0>
RECORDER_INLINE std::common_type_t<A, B> min(A a, B b) {
  using Both = std::common_type_t<A, B>;
  return Both(b) < Both(a) ? Both(b) : Both(a);
}

}  // namespace RECORDER_NAMESPACE
