// What an instruction computes. A register holds 64 bits, of which a reader takes those that its
// type has; the rest may be anything.
#pragma once

#include <string.h>

#include "ptx/instruction.h"
#include "trace/event.h"

// Compiles a function three times, and picks AVX-512 or AVX2 where the processor has it.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WIDE_LOOPS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDE_LOOPS
#endif

// One lane's operands and results.
typedef struct {
  uint64_t in[MOST_OPERANDS], out[MOST_RESULTS];
  bool carry;
} Calculation;

// For any instruction up to DO_LAST_ARITHMETIC but those that convert addresses.
void calculate(const Instruction *instruction, Calculation *lane);
uint64_t calculate_integer(const Instruction *instruction, Calculation *lane);
uint64_t calculate_float(const Instruction *instruction, const uint64_t *in);
uint64_t convert(const Instruction *instruction, const uint64_t *in);

// Of a type that is not a pair. With `flushes`, a subnormal number is taken as zero.
double float_number(PtxType type, uint64_t bits, bool flushes);
uint64_t float_bits(PtxType type, double number, Rounding rounding);
// Applies .ftz, .sat, .relu and .satfinite to a result.
uint64_t float_finished(PtxType type, uint64_t bits, int with);
// Rounds, and then does that.
uint64_t float_result(PtxType type, double number, Rounding rounding, int with);
// The type of each half of a pair; for another type, itself.
PtxType half_of(PtxType type);

// A function of CUDA's maths library that runs as one operation. `type` is its result's, and its
// operands' too, unless `second_type` gives the last one's.
int maths_find(const char *name, Instruction *instruction);  // -1 if there is none.
uint64_t maths_call(const Instruction *instruction, const uint64_t *in);

// The instruction's form in quick_forms.h, or 0. `is_by_power` says that its second operand is a
// constant power of two.
int quick_find(const Instruction *instruction, bool is_by_power);
void quick_run(int form, uint64_t *out, const uint64_t *a, const uint64_t *b, const uint64_t *c);
// For div and rem of 32 bits, which have no quick loop since their divisors are checked. False for
// any other instruction.
bool quick_divide(const Instruction *instruction, uint64_t *restrict out, const uint64_t *a,
                  const uint64_t *b);
// The lanes in which a predicate is true.
uint32_t quick_mask(const uint64_t *predicate);
void quick_blend(uint64_t *restrict to, const uint64_t *restrict from, uint32_t lanes);

static inline float f32_of(uint64_t bits) {
  uint32_t low = (uint32_t)bits;
  float number;
  memcpy(&number, &low, sizeof number);
  return number;
}

static inline double f64_of(uint64_t bits) {
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

// A GPU gives one NaN for every float operation.
static inline uint64_t bits_of_f32(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FFFFFFF : bits;
}

static inline uint64_t bits_of_f64(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}
