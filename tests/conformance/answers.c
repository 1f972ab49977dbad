#include "answers.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "compile/compiler.h"
#include "support/testing.h"

// Which of two NaNs a double's result copies is up to the GPU's assembler.
static uint64_t with_one_nan(const Kind *kind, uint64_t bits) {
  return kind->fraction_bits == 52 && isnan(kind_value(kind, bits)) ? INT64_MAX : bits;
}

static void digest_add(Random *digest, uint64_t word) {
  digest->state = random_next(digest) ^ word;
}

const char *answer_line(Arena *arena, const Form *form, const Results *results) {
  Text line = {.arena = arena};
  for (int thread = 0; thread < KEPT_THREADS && form_is_approximate(form); thread++)
    text_printf(&line, "%s%" PRIx64, thread ? " " : "", results->words[thread][0]);
  if (line.length) return line.bytes;
  Random digest = {0};
  for (int thread = 0; thread < FORM_THREADS; thread++)
    for (int i = 0; i < form->result_count; i++)
      digest_add(&digest, with_one_nan(form->results[i], results->words[thread][i]));
  return arena_printf(arena, "%08" PRIx32, (uint32_t)random_next(&digest));
}

const char *answers_heading(Arena *arena, const Suite *suite) {
  Random digest = {0};
  for (const char *at = suite->code; *at; at++) digest_add(&digest, (unsigned char)*at);
  return arena_printf(arena, "%d kernels, %08" PRIx32, suite->forms.count,
                      (uint32_t)random_next(&digest));
}

bool answer_agrees(const Form *form, int result, uint64_t ours, uint64_t theirs) {
  const Kind *kind = form->results[result];
  if (with_one_nan(kind, ours) == with_one_nan(kind, theirs)) return true;
  if (!form_is_approximate(form)) return false;
  Tolerance tolerance = form->pattern->tolerance;
  double x = kind_value(kind, ours), y = kind_value(kind, theirs);
  if (isnan(x) || isnan(y)) return isnan(x) && isnan(y);
  return fabs(x - y) <= tolerance.absolute ||
         (ours > theirs ? ours - theirs : theirs - ours) <= (uint64_t)tolerance.ulps;
}

bool compile_maths(Arena *arena, const Suite *suite, CompilerKind compiler, Compiled *compiled) {
  Error error = {0};
  if (!compiler_find(arena, compiler, &(Compiler){0}, &error)) return false;
  CompileOptions options = {.text = suite->code, .compiler = compiler, .device_only = true};
  ARRAY_PUSH(arena, options.paths, "maths.cu");
  if (!compile_files(arena, &options, NULL, compiled, &error)) fail_msg("%s", error.message);
  return true;
}
