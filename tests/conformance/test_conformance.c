// The interpreter against a GPU: its kept answers, and the GPU itself where there is one.
#include <inttypes.h>
#include <stdlib.h>

#include "answers.h"
#include "base/file.h"
#include "base/text.h"
#include "gpu.h"
#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/machine.h"
#include "support/testing.h"

enum { LIVE_SEEDS = 3 };

static uint64_t operands[FORM_THREADS][MOST_FORM_OPERANDS];
static Results ours, theirs;
static Suite instructions, maths;

static Machine *machine_for(const Compiled *compiled) {
  Error error;
  Machine *machine = machine_new(compiled, (MachineOptions){0}, &(SourceLine){0}, &error);
  if (!machine) fail_msg("%s", error.message);
  return machine;
}

static Region *copied_in(Machine *machine, void *bytes, int64_t size) {
  Region *region = machine_allocate(machine, size, NULL, NULL, (SourceLine){0});
  machine_transfer(machine, &(Transfer){.kind = LAUNCH_COPY_IN,
                                        .call = "cudaMemcpy",
                                        .to = {.region = region},
                                        .from = {.host = bytes},
                                        .size = size});
  return region;
}

static void interpret(Machine *machine, const Suite *suite, int number, uint64_t seed) {
  form_make_operands(&suite->forms.items[number], seed, operands[0]);
  memset(&ours, 0, sizeof ours);
  machine_reset(machine, (MachineOptions){.most_events = -1});
  Region *in = copied_in(machine, operands, sizeof operands),
         *out = copied_in(machine, &ours, sizeof ours);
  void *arguments[] = {&in->address, &out->address};
  MachineLaunch launch = {
      .kernel = machine_find_kernel(machine, 0, arena_printf(test_arena(), "form_%d", number)),
      .grid = {FORM_THREADS / FORM_BLOCK, 1, 1},
      .block = {FORM_BLOCK, 1, 1},
      .arguments = arguments};
  assert_non_null(launch.kernel);
  const LaunchOutcome *outcome = machine_launch(machine, &launch);
  if (outcome->stopped)
    fail_msg("%s stopped (%d) %s", suite->forms.items[number].name, outcome->stopped,
             outcome->error.message);
  memcpy(&ours, out->bytes, sizeof ours);
}

static bool threads_agree(const Form *form, int threads) {
  for (int thread = 0; thread < threads; thread++)
    for (int i = 0; i < form->result_count; i++) {
      if (answer_agrees(form, i, ours.words[thread][i], theirs.words[thread][i])) continue;
      print_error("%s: result %d is %" PRIx64 ", and on the GPU %" PRIx64 ", for", form->name, i,
                  ours.words[thread][i], theirs.words[thread][i]);
      for (int o = 0; o < form->operand_count; o++) print_error(" %" PRIx64, operands[thread][o]);
      print_error("\n");
      return false;
    }
  return true;
}

static bool agrees_with_line(const Form *form, const char *line) {
  if (!form_is_approximate(form)) {
    bool is_same = text_starts_with(line, answer_line(test_arena(), form, &ours));
    if (!is_same) print_error("%s: the results are not the GPU's\n", form->name);
    return is_same;
  }
  char *end;
  for (int thread = 0; thread < KEPT_THREADS; thread++, line = end)
    theirs.words[thread][0] = strtoull(line, &end, 16);
  return threads_agree(form, KEPT_THREADS);
}

static void compare_with_kept(const Suite *suite, const Compiled *compiled, const char *name) {
  Arena *arena = test_arena();
  FileContents kept;
  Error error;
  const char *given = getenv("UPSWEEP_SOURCE_DIR");
  const char *path = arena_printf(arena, "%s/tests/conformance/fixtures/%s",
                                  given ? given : UPSWEEP_SOURCE_DIR, name);
  if (!file_read(arena, path, 1 << 20, &kept, &error)) fail_msg("%s", error.message);
  if (!text_starts_with(kept.bytes, answers_heading(arena, suite)))
    fail_msg("%s is for other forms; see record_answers.c", name);
  Machine *machine = machine_for(compiled);
  const char *line = kept.bytes;
  int wrong = 0;
  for (int i = 0; i < suite->forms.count; i++) {
    line += strcspn(line, "\n");
    assert_int_equal(*line++, '\n');
    interpret(machine, suite, i, KEPT_SEED);
    wrong += !agrees_with_line(&suite->forms.items[i], line);
  }
  machine_free(machine);
  assert_int_equal(wrong, 0);
}

static void compare_with_gpu(const Suite *suite, const Compiled *compiled) {
  Machine *machine = machine_for(compiled);
  gpu_load(compiled->ptx.items[0]);
  int wrong = 0;
  for (int i = 0; i < suite->forms.count; i++)
    for (uint64_t seed = KEPT_SEED; seed < KEPT_SEED + LIVE_SEEDS; seed++) {
      interpret(machine, suite, i, seed);
      gpu_run(i, operands[0], theirs.words[0]);
      wrong += !threads_agree(&suite->forms.items[i], FORM_THREADS);
    }
  machine_free(machine);
  assert_int_equal(wrong, 0);
}

static Compiled compiled_instructions(void) {
  Compiled compiled = {0};
  ARRAY_PUSH(test_arena(), compiled.ptx, instructions.code);
  return compiled;
}

static void instructions_give_the_kept_answers(void **state) {
  (void)state;
  Compiled compiled = compiled_instructions();
  compare_with_kept(&instructions, &compiled, "instructions.txt");
}

static void maths_give_the_kept_answers(void **state) {
  Compiled compiled;
  if (!compile_maths(test_arena(), &maths, *(CompilerKind *)*state, &compiled)) skip();
  compare_with_kept(&maths, &compiled, "maths.txt");
}

// The kept operands lack these; the results are an H200's.
static void a_signalling_nan_is_like_any_other(void **state) {
  (void)state;
  Instruction call = {0};
  maths_find("hypot", &call);
  assert_int_equal(maths_call(&call, (uint64_t[]){0x7FF0000000000000, 0x7FF0000000000001}),
                   0x7FF0000000000000);
  maths_find("pow", &call);
  assert_int_equal(maths_call(&call, (uint64_t[]){0xFFF416BA6D2248A9, 0x8000000000000000}),
                   bits_of_f64(1));
}

static void instructions_agree_with_this_gpu(void **state) {
  (void)state;
  if (!gpu_open()) skip();
  Compiled compiled = compiled_instructions();
  compare_with_gpu(&instructions, &compiled);
}

static void maths_agree_with_this_gpu(void **state) {
  (void)state;
  Compiled compiled;
  if (!gpu_open() || !compile_maths(test_arena(), &maths, COMPILER_NVCC, &compiled)) skip();
  compare_with_gpu(&maths, &compiled);
}

int main(void) {
  setenv("XDG_CACHE_HOME", test_folder(), 1);
  instructions = suite_of_instructions(test_arena());
  maths = suite_of_maths(test_arena());
  CompilerKind nvcc = COMPILER_NVCC, clang = COMPILER_CLANG;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(instructions_give_the_kept_answers),
      cmocka_unit_test_prestate(maths_give_the_kept_answers, &nvcc),
      cmocka_unit_test_prestate(maths_give_the_kept_answers, &clang),
      cmocka_unit_test(a_signalling_nan_is_like_any_other),
      cmocka_unit_test(instructions_agree_with_this_gpu),
      cmocka_unit_test(maths_agree_with_this_gpu),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
