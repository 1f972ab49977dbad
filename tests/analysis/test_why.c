// Bugs are planted in right kernels, and the cause must be found on the line that was changed.
#include "analysis/why/why.h"
#include "base/file.h"
#include "base/text.h"
#include "catalog/smaller.h"
#include "interpreter/machine.h"
#include "running/running.h"
#include "trace/saved_run.h"
#include "trace/source.h"

enum { MOST_KERNELS = 3, LONGEST = 24 };

typedef struct {
  const char *name;
  int n, outputs;
  int shapes[MOST_KERNELS][2];  // Blocks and threads.
  bool starts_as_zeros;
} Program;

static const Program PROGRAMS[] = {
    {"tree", 21, 1, {{3, 8}, {1, 1}}, false}, {"strided", 20, 1, {{2, 4}}, true},
    {"largest", 13, 1, {{1, 16}}, false},     {"hillis", 8, 8, {{1, 8}}, false},
    {"blelloch", 8, 8, {{1, 4}}, false},      {"tiles", 12, 12, {{3, 4}, {1, 1}, {3, 4}}, false},
    {"product", 16, 16, {{4, 4}}, false},     {"stencil", 8, 8, {{2, 4}, {2, 4}}, false},
    {"reverse", 8, 8, {{1, 8}}, false},       {"pack", 8, 8, {{1, 8}}, true},
    {"histogram", 16, 2, {{2, 8}}, true}};

typedef enum {
  CHIEF,       // Beside any reference, the changed line is the chief one.
  NAMED,       // It is among the cause's lines: a condition, or one end of a copy.
  NEEDS_TWIN,  // Only a reference that is nearly the same code shows that it is the chief one.
} Finds;

typedef struct {
  const char *program, *right, *wrong;
  Finds finds;
} Bug;

static const Bug BUGS[] = {
    {"tree", "i < n ? in[i] : 0", "i < n - 1 ? in[i] : 0", CHIEF},
    {"tree", "i < n ? in[i] : 0", "i < n ? in[i] : 1", CHIEF},
    {"tree", "i < n ? in[i] : 0", "i < n ? in[t] : 0", CHIEF},
    {"tree", "s[t] = i < n ? in[i] : 0", "if (i < n) s[t] = in[i]", NAMED},
    {"tree", "s[t] += s[t + d]", "s[t] = s[t + d]", CHIEF},
    {"tree", "s[t] += s[t + d]", "s[t] += s[t + 1]", CHIEF},
    {"tree", "s[t] += s[t + d]", "s[t] -= s[t + d]", CHIEF},
    {"tree", "s[t] += s[t + d]", "s[t] *= s[t + d]", CHIEF},
    {"tree", "d > 0", "d > 1", NAMED},
    {"tree", "d = 4", "d = 2", NAMED},
    {"tree", "t < d", "t < d - 1", NAMED},
    {"tree", "= s[0]", "= s[1]", CHIEF},
    {"tree", "(n + 7) / 8", "n / 8", NAMED},
    {"tree", "sum += tmp[b]", "sum = tmp[b]", CHIEF},
    {"tree", "sum += tmp[b]", "sum += tmp[0]", CHIEF},
    {"strided", "i += gridDim.x * 4", "i += 4", NAMED},
    {"tree", "int sum = 0", "int sum = 1", CHIEF},
    {"strided", "i < n", "i < n - 1", NAMED},
    {"strided", "in[i] * w[i]", "in[i] * w[0]", CHIEF},
    {"strided", "in[i] * w[i]", "in[i] + w[i]", CHIEF},
    {"strided", "d > 0", "d > 1", NAMED},
    {"strided", "atomicAdd(out, sum)", "*out = sum", CHIEF},
    {"strided", "if (threadIdx.x == 0) atomicAdd", "atomicAdd", NAMED},
    {"largest", "-1000", "0", CHIEF},
    {"largest", "s[t + d] > s[t]", "s[t + d] < s[t]", NAMED},
    {"largest", "d = 8", "d = 4", NAMED},
    {"largest", "t < n ?", "t < n - 2 ?", CHIEF},
    {"hillis", "d < n", "d < n / 2", NAMED},
    {"hillis", "d *= 2", "d++", NAMED},
    {"hillis", "t >= d", "t > d", CHIEF},
    {"hillis", "s[t - d] : 0", "s[t - 1] : 0", NAMED},
    {"hillis", "s[t - d] : 0", "s[t - d] : s[t]", NAMED},
    {"hillis", "s[t] += left", "if (t >= d) s[t] = left", CHIEF},
    {"hillis", "out[t] = s[t]", "out[t] = t ? s[t - 1] : 0", CHIEF},
    {"hillis", "out[t] = s[t]", "out[t] = s[t] + in[t]", CHIEF},
    {"hillis", "out[t] = s[t]", "if (t) out[t] = s[t]", CHIEF},
    {"blelloch", "= in[2 * t + 1]", "= in[2 * t]", CHIEF},
    {"blelloch", "s[r] += s[r - d]", "s[r] += s[r - 1]", CHIEF},
    {"blelloch", "s[r] += s[r - d]", "s[r] = s[r - d]", CHIEF},
    {"blelloch", "s[n - 1] = 0", "s[n - 1] = 1", CHIEF},
    {"blelloch", "s[r] += left", "s[r] = left", CHIEF},
    {"blelloch", "s[r - d] = s[r];", "s[r - d] += s[r];", CHIEF},
    {"tiles", "= s[3]", "= s[2]", CHIEF},
    {"tiles", "tmp[b] += tmp[b - 1]", "tmp[b] = tmp[b - 1]", CHIEF},
    {"tiles", "b = 1", "b = 2", NAMED},
    {"tiles", "blockIdx.x > 0", "blockIdx.x > 1", NAMED},
    {"tiles", "tmp[blockIdx.x - 1]", "tmp[blockIdx.x]", CHIEF},
    {"tiles", "out[i] += tmp", "out[i] = tmp", CHIEF},
    {"tiles", "s[t] = in[i]", "s[t] = in[t]", CHIEF},
    {"product", "in[row * 4 + k0 + x]", "in[row * 4 + x]", CHIEF},
    {"product", "w[(k0 + y) * 4 + col]", "w[col * 4 + k0 + y]", NEEDS_TWIN},
    {"product", "b[k][x]", "b[x][k]", CHIEF},
    {"product", "sum += a", "sum = a", CHIEF},
    {"product", "k0 < 4", "k0 < 2", NAMED},
    {"product", "out[row * 4 + col]", "out[col * 4 + row]", CHIEF},
    {"stencil", "in[i - 1] : 0", "in[i] : 0", CHIEF},
    {"stencil", "in[i + 1] : 0", "0 : 0", NEEDS_TWIN},
    {"stencil", "s[t] + s[t + 1] + s[t + 2]", "s[t] + s[t + 1] + s[t + 1]", CHIEF},
    {"stencil", "sum / 3", "sum / 2", CHIEF},
    {"stencil", "if (i < n) out", "if (i < n - 1) out", CHIEF},
    {"reverse", "t < n", "t < n - 1", CHIEF},
    {"reverse", "s[n - 1 - t]", "s[(n - t) % n]", NEEDS_TWIN},
    {"reverse", "s[t] = in[t]", "s[t] = in[t / 2]", CHIEF},
    {"pack", "s[t] += left", "s[t] += left + (t == 1 && d == 1)", NEEDS_TWIN},
    {"pack", "out[s[t] - 1]", "out[s[t]]", CHIEF},
    {"histogram", "own[t] = 0", "own[t] = 1", CHIEF},
    {"histogram", "atomicAdd(&own", "if (t) atomicAdd(&own", CHIEF},
    {"histogram", "atomicAdd(&own[in[blockIdx.x * 8 + t] % 2], 1)",
     "own[in[blockIdx.x * 8 + t] % 2]++", CHIEF},
    {"histogram", "atomicAdd(&out[t], own[t])", "out[t] = own[t]", CHIEF},
};

// All the programs in one file: the right ones, and then one for each bug.
static struct {
  Compiled compiled;
  Machine *machine;
  const char *sound;
  int lines[COUNT_OF(BUGS)];
} planted;

static int line_at(const char *text, const char *at) {
  int line = 1;
  for (; text < at; text++) line += *text == '\n';
  return line;
}

static int plant_bugs(void **state) {
  (void)state;
  Arena *arena = test_arena();
  const char *path = UPSWEEP_SOURCE_DIR "/tests/analysis/fixtures/sound.cu";
  FileContents sound;
  Error error;
  assert_true(file_read(arena, path, 1 << 20, &sound, &error));
  Text text = {.arena = arena};
  text_append(&text, planted.sound = sound.bytes);
  for (int i = 0; i < COUNT_OF(BUGS); i++) {
    const char *start =
        strchr(strstr(sound.bytes, arena_printf(arena, "namespace %s {", BUGS[i].program)), '\n');
    const char *end = strstr(start, "\n}\n}\n"), *at = strstr(start, BUGS[i].right);
    assert_true(at && at < end);
    text_printf(&text, "namespace bug%d_ {%.*s", i, (int)(at - start), start);
    planted.lines[i] = line_at(text.bytes, text.bytes + text.length);
    at += strlen(BUGS[i].right);
    text_printf(&text, "%s%.*s\n}\n}\n", BUGS[i].wrong, (int)(end - at), at);
  }
  CompileOptions options = {.paths = {&path, 1, 1}, .text = text.bytes, .device_only = true};
  if (!compile_files(arena, &options, NULL, &planted.compiled, &error) ||
      !(planted.machine =
            machine_new(&planted.compiled, (MachineOptions){0}, &(SourceLine){0}, &error)))
    fail_msg("%s", error.message);
  return 0;
}

static int free_machine(void **state) {
  (void)state;
  machine_free(planted.machine);
  return 0;
}

static Region *make_array(const char *name, BufferRole role, int length, const int *numbers) {
  Region *region =
      machine_allocate(planted.machine, length * (int64_t)sizeof(int), NULL, name, (SourceLine){0});
  machine_describe(planted.machine, region, VALUE_I32, role);
  if (numbers)
    machine_transfer(planted.machine, &(Transfer){.kind = LAUNCH_COPY_IN,
                                                  .call = "cudaMemcpy",
                                                  .to.region = region,
                                                  .from.host = (void *)numbers,
                                                  .size = region->size});
  return region;
}

static Trace *run(Arena *arena, const Program *program, const char *scope) {
  static const char *const KERNELS[MOST_KERNELS] = {"first", "second", "third"};
  static const int IN[LONGEST] = {31, 12, 75, 40, 47, 18, 63, 39, 26, 54, 81,
                                  22, 7,  93, 58, 66, 15, 44, 70, 29, 88};
  static const int W[LONGEST] = {2, 3, 5, 7,  11, 13, 17, 19, 23, 4,
                                 6, 8, 9, 10, 14, 16, 20, 21, 24, 25},
                   ZEROS[LONGEST];
  Machine *machine = planted.machine;
  machine_reset(machine, (MachineOptions){.checks_all = true});
  Region *in = make_array("in", ROLE_INPUT, program->n, IN),
         *w = make_array("w", ROLE_WITH, program->n, W);
  Region *tmp = make_array("tmp", ROLE_SCRATCH, program->n, NULL);
  Region *out =
      make_array("out", ROLE_OUTPUT, program->outputs, program->starts_as_zeros ? ZEROS : NULL);
  int n = program->n;
  void *arguments[] = {&in->address, &w->address, &tmp->address, &out->address, &n};
  for (int k = 0; k < MOST_KERNELS && program->shapes[k][0]; k++) {
    const char *symbol = arena_printf(arena, "_ZN%zu%s%zu%sEPKiS1_PiS2_i", strlen(scope), scope,
                                      strlen(KERNELS[k]), KERNELS[k]);
    const Kernel *kernel = machine_find_kernel(machine, 0, symbol);
    assert_non_null(kernel);
    machine_launch(machine, &(MachineLaunch){.kernel = kernel,
                                             .grid = {(uint32_t)program->shapes[k][0], 1, 1},
                                             .block = {(uint32_t)program->shapes[k][1], 1, 1},
                                             .arguments = arguments,
                                             .line = kernel->line});
  }
  return machine_trace(machine, arena);
}

static Answer answer_at(const Trace *trace, int index) {
  int buffer = 0;
  while (trace->buffers.items[buffer].role != ROLE_OUTPUT) buffer++;
  return (Answer){.trace = trace, .cell = {buffer, index}};
}

static bool names_line(const Cause *cause, int line, int among) {
  for (int i = 0; i < among; i++)
    if (cause->lines[i].line == line) return true;
  return false;
}

// Without a twin, the reference's source is hidden, as if it were written in another way.
static bool is_found(int number, bool has_twin) {
  const Bug *bug = &BUGS[number];
  const Program *program = PROGRAMS;
  while (!text_equal(program->name, bug->program)) program++;
  Arena *arena = arena_new();
  Trace *right = run(arena, program, program->name),
        *wrong = run(arena, program, arena_printf(arena, "bug%d_", number));
  right->sources.items[0].text = has_twin ? planted.sound : "";
  wrong->expected = right->output;
  int index = trace_first_difference(wrong);
  // The interpreter reads 0 in a cell that was never written, which may pass for right.
  if (index < 0 && wrong->program->faults.count) index = 0;
  Fault fault = {.kind = FINDING_WRONG_RESULT, .message = "", .launch = -1, .cell = NO_CELL};
  if (index >= 0) why_wrong(arena, answer_at(wrong, index), answer_at(right, index), &fault);
  bool is_right =
      fault.cause.kind && ((bug->finds == NEEDS_TWIN && !has_twin) ||
                           names_line(&fault.cause, planted.lines[number],
                                      bug->finds == NAMED && !has_twin ? CAUSE_MOST_LINES : 1));
  if (!is_right)
    print_error("%s, %s, on line %d: line %d.%s %s\n", bug->program, bug->wrong,
                planted.lines[number], fault.cause.lines[0].line, fault.message,
                index < 0 ? "The answer is right." : fault.cause.message);
  arena_free(arena);
  return is_right;
}

static void bugs_are_found_beside_their_twins(void **state) {
  (void)state;
  int missed = 0;
  for (int i = 0; i < COUNT_OF(BUGS); i++) missed += !is_found(i, true);
  assert_int_equal(missed, 0);
}

static void bugs_are_found_beside_any_reference(void **state) {
  (void)state;
  int missed = 0;
  for (int i = 0; i < COUNT_OF(BUGS); i++) missed += !is_found(i, false);
  assert_int_equal(missed, 0);
}

static void a_cause_is_saved_with_its_run(void **state) {
  (void)state;
  Arena *arena = test_arena();
  Trace *right = run(arena, PROGRAMS, "tree"), *wrong = run(arena, PROGRAMS, "bug0_"), *opened;
  Fault fault = {.kind = FINDING_WRONG_RESULT, .message = "Wrong.", .launch = -1, .cell = NO_CELL};
  why_wrong(arena, answer_at(wrong, 0), answer_at(right, 0), &fault);
  assert_string_equal(fault.message, "Wrong. It leaves out in[20].");
  assert_int_equal(fault.lines[0].line, planted.lines[0]);
  ARRAY_PUSH(arena, wrong->program->faults, fault);
  assert_true(
      saved_run_decode(arena, saved_run_encode(arena, wrong), "the run", &opened, &(Error){0}));
  const Analysis *analysis = analysis_of(arena, opened);
  assert_string_equal(analysis->cause->message, fault.cause.message);
  assert_int_equal(ARRAY_LAST(analysis->explained->findings).line, planted.lines[0]);
}

// Whichever barrier is dropped, a wrong answer is put down to an access that it was there to order.
static void each_dropped_barrier_is_explained(void **state) {
  (void)state;
  int explained = 0, missed = 0;
  for (int i = 0; i < catalog_count(); i++) {
    Arena *arena = arena_new();
    const char *name = catalog_at(i)->name;
    const char *text = running_analyse(arena, name, "")->trace->sources.items[0].text;
    IntArray barriers = source_barrier_lines(arena, text);
    for (int k = 0; k < barriers.count; k++) {
      const Analysis *analysis =
          running_analyse(arena, name, arena_printf(arena, "drop-barrier=%d", k + 1));
      if (analysis->correct || !findings_have(&analysis->findings, FINDING_RACE)) continue;
      if (!analysis->cause) print_error("%s has no cause without barrier %d\n", name, k + 1);
      explained +=
          analysis->cause && names_line(analysis->cause, barriers.items[k], CAUSE_MOST_LINES);
      missed += !analysis->cause;
    }
    arena_free(arena);
  }
  assert_int_equal(missed, 0);
  assert_true(explained > 30);
}

static void a_late_read_is_blamed_and_not_the_last_copy(void **state) {
  (void)state;
  const Analysis *analysis =
      running_analyse(test_arena(), "hillis-steele", "n=8; drop-barrier=2; schedule=forward");
  const char *text = analysis->trace->sources.items[0].text;
  assert_contains(source_line_text(test_arena(), text, analysis->cause->lines[0].line), "t - d");
}

static void a_large_failure_has_a_small_one(void **state) {
  (void)state;
  const char *flags = "n=200; block=64; drop-barrier=2";
  RunOptions options = running_options(test_arena(), "reduce-sequential", flags);
  SmallerCase smaller =
      smaller_find(&options, running_analyse(test_arena(), options.algorithm, flags)->trace, NULL);
  assert_string_equal(smaller_flags(test_arena(), smaller), "-n 4 --block 4");
  assert_int_equal(
      smaller_find(&options, running_analyse(test_arena(), options.algorithm, "n=200")->trace, NULL)
          .n,
      0);
}

int main(void) {
  const struct CMUnitTest of_catalog[] = {
      cmocka_unit_test(each_dropped_barrier_is_explained),
      cmocka_unit_test(a_late_read_is_blamed_and_not_the_last_copy),
      cmocka_unit_test(a_large_failure_has_a_small_one)};
  const struct CMUnitTest of_programs[] = {cmocka_unit_test(bugs_are_found_beside_their_twins),
                                           cmocka_unit_test(bugs_are_found_beside_any_reference),
                                           cmocka_unit_test(a_cause_is_saved_with_its_run)};
  int failed = cmocka_run_group_tests(of_catalog, NULL, NULL);
  if (!test_has_cuda_compiler()) return failed ? failed : EXIT_SKIPPED;
  return failed + cmocka_run_group_tests(of_programs, plant_bugs, free_machine);
}
