// record_answers FOLDER: writes instructions.txt and maths.txt. It needs a GPU and nvcc. After a
// change to the forms, build this target and give it tests/conformance/fixtures.
#include "answers.h"
#include "base/file.h"
#include "base/text.h"
#include "gpu.h"
#include "support/testing.h"

static void record(const Suite *suite, const char *ptx, const char *folder, const char *name) {
  static uint64_t operands[FORM_THREADS * MOST_FORM_OPERANDS];
  static Results results;
  Arena *arena = test_arena();
  Text text = {.arena = arena};
  text_printf(&text, "%s: %s\n", answers_heading(arena, suite), gpu_open());
  gpu_load(ptx);
  for (int i = 0; i < suite->forms.count; i++) {
    form_make_operands(&suite->forms.items[i], KEPT_SEED, operands);
    gpu_run(i, operands, results.words[0]);
    text_printf(&text, "%s\n", answer_line(arena, &suite->forms.items[i], &results));
  }
  Error error;
  if (!file_write(arena_printf(arena, "%s/%s", folder, name), text.bytes, (size_t)text.length,
                  &error))
    fail_msg("%s", error.message);
}

int main(int count, char **arguments) {
  Suite instructions = suite_of_instructions(test_arena()), maths = suite_of_maths(test_arena());
  Compiled compiled;
  if (count != 2 || !gpu_open() || !compile_maths(test_arena(), &maths, COMPILER_NVCC, &compiled)) {
    fputs("usage: record_answers FOLDER, on a machine with a GPU and nvcc\n", stderr);
    return 2;
  }
  record(&instructions, instructions.code, arguments[1], "instructions.txt");
  record(&maths, compiled.ptx.items[0], arguments[1], "maths.txt");
  return 0;
}
