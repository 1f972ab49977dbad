// The instructions and maths functions that are compared with a GPU. Each form is a kernel,
// form_N(const u64 *operands, u64 *results), in which every thread has its own operands.
#pragma once

#include "base/array.h"
#include "operands.h"

enum { MOST_FORM_OPERANDS = 6, MOST_FORM_RESULTS = 4, FORM_BLOCK = 64, FORM_THREADS = 1024 };
// A thread's results are followed by 16 bytes that it may use as it likes.
enum { RESULT_WORDS = MOST_FORM_RESULTS + 2 };

// How far the GPU's first result may be from the interpreter's. Zeroes ask for the same bits.
typedef struct {
  int64_t ulps;
  double absolute;
} Tolerance;

// `{a|b}` stands for each choice in turn, and `$1` for the first such choice again. `<KIND` is an
// operand and `>KIND` a result. PTX may use %t, %q, and the addresses %far and %near, which are
// the thread's own in global and shared memory.
typedef struct {
  const char *text;
  Tolerance tolerance;
} Pattern;

extern const Pattern INSTRUCTION_PATTERNS[], MATHS_PATTERNS[];  // Ended by one without text.

typedef struct {
  const char *name;  // The pattern with its choices made.
  const Pattern *pattern;
  const Kind *operands[MOST_FORM_OPERANDS], *results[MOST_FORM_RESULTS];
  int operand_count, result_count;
} Form;

static inline bool form_is_approximate(const Form *form) {
  return form->pattern->tolerance.ulps || form->pattern->tolerance.absolute > 0;
}

typedef struct {
  ARRAY(Form) forms;
  const char *code;  // PTX for instructions, CUDA for maths.
} Suite;

// A kernel for each form, and then random kernels that chain them in branches and loops.
Suite suite_of_instructions(Arena *arena);
Suite suite_of_maths(Arena *arena);

// PTX that turns the operands of RANDOM_KERNEL into its result. It draws on the first `count`
// forms.
const char *random_kernel_body(Arena *arena, const Form *forms, int count, uint64_t seed);
extern const Pattern RANDOM_KERNEL;
// `text` with each operand and result replaced by what `name` gives for it.
const char *form_filled(Arena *arena, const char *text,
                        const char *(*name)(void *context, const Kind *kind, bool is_result),
                        void *context);

// MOST_FORM_OPERANDS words a thread. They depend only on the form's name and the seed.
void form_make_operands(const Form *form, uint64_t seed, uint64_t *operands);
