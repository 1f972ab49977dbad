// What a GPU gave, in a form that is small enough to keep: a line for each form, with a digest of
// all its results, or the first few themselves if it is approximate.
#pragma once

#include "compile/compile.h"
#include "forms.h"

enum { KEPT_SEED = 1, KEPT_THREADS = 32 };

typedef struct {
  uint64_t words[FORM_THREADS][RESULT_WORDS];
} Results;

const char *answer_line(Arena *arena, const Form *form, const Results *results);
// The first line of a suite's answers. It changes when the suite does.
const char *answers_heading(Arena *arena, const Suite *suite);
// Whether the interpreter's `ours` will do for a result for which the GPU gave `theirs`.
bool answer_agrees(const Form *form, int result, uint64_t ours, uint64_t theirs);
// Fails the test if the compiler is there and refuses it. False if it is not there.
bool compile_maths(Arena *arena, const Suite *suite, CompilerKind compiler, Compiled *compiled);
