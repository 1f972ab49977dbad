#include <string.h>

#include "base/random.h"
#include "catalog/catalog.h"
#include "figure/slide/slide.h"
#include "paint/fonts.h"
#include "support/testing.h"
#include "trace/codec.h"
#include "trace/saved_run.h"

#define FIXTURE UPSWEEP_SOURCE_DIR "/tests/trace/fixtures/blelloch-v1.upsweep"

static Trace *trace_of(Arena *arena, RunOptions options) {
  RunResult result;
  Error error;
  options.backend = BACKEND_CPU;
  if (!catalog_run(arena, &options, NULL, &result, &error)) fail_msg("%s", error.message);
  return result.trace;
}

static FileContents sample_bytes(void) {
  Arena *arena = test_arena();
  return saved_run_encode(arena, trace_of(arena, (RunOptions){.algorithm = "blelloch", .n = 4}));
}

static const char *refusal_of(const char *bytes, size_t size) {
  Trace *trace;
  Error error = {0};
  assert_false(
      saved_run_decode(test_arena(), (FileContents){bytes, size}, "a.upsweep", &trace, &error));
  assert_int_equal(error.kind, ERROR_INPUT);
  assert_contains(error.message, "a.upsweep");
  return arena_strdup(test_arena(), error.message);
}

static void assert_same_analysis(const Analysis *a, const Analysis *b) {
  assert_memory_equal(&a->counters, &b->counters, sizeof a->counters);
  assert_int_equal(a->correct, b->correct);
  assert_int_equal(a->findings.count, b->findings.count);
  assert_int_equal(a->writes.count, b->writes.count);
  assert_int_equal(a->steps.count, b->steps.count);
  for (int i = 0; i < a->steps.count; i++)
    assert_string_equal(a->steps.items[i].caption, b->steps.items[i].caption);
}

static void assert_round_trip(RunOptions options) {
  Arena *arena = arena_new();
  Trace *trace = trace_of(arena, options), *opened = NULL;
  FileContents saved = saved_run_encode(arena, trace);
  Error error;
  if (!saved_run_decode(arena, saved, options.algorithm, &opened, &error))
    fail_msg("%s", error.message);
  FileContents again = saved_run_encode(arena, opened);
  assert_int_equal(again.size, saved.size);
  assert_memory_equal(again.bytes, saved.bytes, saved.size);
  assert_memory_equal(opened->events.items, trace->events.items,
                      sizeof(Event) * trace->events.count);
  assert_same_analysis(analysis_of(arena, trace), analysis_of(arena, opened));
  arena_free(arena);
}

static void every_algorithm_reads_back(void **state) {
  (void)state;
  for (int i = 0; i < catalog_count(); i++) {
    assert_round_trip((RunOptions){.algorithm = catalog_at(i)->name});
    assert_round_trip((RunOptions){.algorithm = catalog_at(i)->name, .counts_only = true});
  }
  assert_round_trip(
      (RunOptions){.algorithm = "blelloch", .n = 33, .type = VALUE_F32, .op = OP_MUL});
  assert_round_trip((RunOptions){.algorithm = "hillis-steele", .n = 65, .drop_barrier = 2});
  assert_round_trip((RunOptions){.algorithm = "reduce-serial", .n = 1, .processors = 3});
}

static void a_file_opens_as_recorded(void **state) {
  (void)state;
  Arena *arena = test_arena();
  const char *path = arena_printf(arena, "%s/new/run", test_folder());
  Trace *trace = trace_of(arena, (RunOptions){.algorithm = "gather"});
  trace->backend = BACKEND_CUDA;
  trace->device = "Test GPU\033[2J";
  Error error;
  assert_true(saved_run_write(trace, path, &error));
  assert_true(saved_run_is_at(path));
  assert_false(saved_run_is_at(UPSWEEP_SOURCE_DIR "/CMakeLists.txt"));
  assert_true(saved_run_read(arena, path, &trace, &error));
  assert_string_equal(trace_device_label(arena, trace), "Recorded on Test GPU\uFFFD[2J");
  trace->program = &(ProgramRecord){0};
  trace->recorded = false;
  assert_contains(trace_device_label(arena, trace), "CPU emulation, compared with Test GPU");
}

static void version_1_still_opens(void **state) {
  (void)state;
  Trace *trace;
  Error error;
  if (!saved_run_read(test_arena(), FIXTURE, &trace, &error)) fail_msg("%s", error.message);
  const int scan[] = {0, 3, 4, 11, 11, 15, 16, 22};
  assert_int_equal(trace->output.count, COUNT_OF(scan));
  for (int i = 0; i < COUNT_OF(scan); i++) assert_int_equal(trace->output.values[i].i, scan[i]);
  assert_contains(trace->sources.items[0].text, "__syncthreads()");
  const Analysis *analysis = analysis_of(test_arena(), trace);
  assert_int_equal(analysis->steps.count, 8);
  assert_int_equal(analysis->counters.work, 14);
  assert_int_equal(analysis->counters.span, 6);
}

static void cut_damaged_and_newer_files_are_refused(void **state) {
  (void)state;
  FileContents saved = sample_bytes();
  assert_contains(refusal_of("", 0), "is empty");
  assert_contains(refusal_of("3 1 7 0", 7), "is not a saved run");
  for (size_t size = 1; size < saved.size; size++)
    assert_contains(refusal_of(saved.bytes, size), "is cut short");
  assert_contains(refusal_of(saved.bytes, saved.size + 1), "is damaged");

  char *bytes = arena_copy(test_arena(), saved.bytes, saved.size);
  for (size_t i = 16; i < saved.size; i++) {
    bytes[i] ^= 4;
    assert_contains(refusal_of(bytes, saved.size), "checksum");
    bytes[i] ^= 4;
  }
  bytes[8] = 4;
  assert_contains(refusal_of(bytes, saved.size), "newer upsweep, in format 4");
}

static void an_invalid_trace_is_refused_by_its_place(void **state) {
  (void)state;
  Trace *trace = trace_of(test_arena(), (RunOptions){.algorithm = "blelloch"});
  trace->events.items[5].a = 5;
  FileContents saved = saved_run_encode(test_arena(), trace);
  assert_contains(refusal_of(saved.bytes, saved.size), "event 5 is invalid");
  trace->run.processors = INT64_MAX;
  saved = saved_run_encode(test_arena(), trace);
  assert_contains(refusal_of(saved.bytes, saved.size), "description of the run is invalid");
}

typedef struct {
  int old_field, new_field;
} Pair;

static void code_old(Codec *codec, void *record) {
  CODEC_NUMBER(codec, ((Pair *)record)->old_field);
}

static void code_new(Codec *codec, void *record) {
  code_old(codec, record);
  CODEC_NUMBER(codec, ((Pair *)record)->new_field);
}

static Pair passed_between(CodecFields write, CodecFields read) {
  Codec codec = {.arena = test_arena(), .written = {.arena = test_arena()}};
  codec_record(&codec, &(Pair){-300, 7}, write);
  codec_number(&codec, INT64_MIN);
  codec.reading = true;
  codec.next = (const unsigned char *)codec.written.bytes;
  codec.end = codec.next + codec.written.length;
  Pair pair = {0, -1};
  codec_record(&codec, &pair, read);
  assert_true(codec_number(&codec, 0) == INT64_MIN);
  assert_int_equal(pair.old_field, -300);
  return pair;
}

static void fields_can_be_added(void **state) {
  (void)state;
  assert_int_equal(passed_between(code_new, code_old).new_field, -1);
  assert_int_equal(passed_between(code_old, code_new).new_field, 0);
}

static void draw_every_step(Arena *arena, const Trace *trace, Random *random) {
  const Analysis *analysis = analysis_of(arena, trace);
  if (!analysis->steps.count) return;
  SlideOptions options = {
      .width = 1920, .height = 1080, .theme = theme_find(NULL, &(Error){0}), .parts = PART_ALL};
  options.figure.view = (FigureView)random_below(random, VIEW_COUNT);
  options.figure.labels = (CellLabels)random_below(random, LABELS_COUNT);
  options.figure.critical_path = random_below(random, 2);
  const Slide *slide = slide_new(arena, fonts_measure, analysis, NULL, &options);
  for (int i = 0; i < slide_frame_count(slide); i++)
    assert_true(slide_scene(arena, slide, i, 0.5F)->shapes.count > 0);
}

// Damage behind a right checksum: whatever the reader accepts must be safe for the layers above.
static void accepted_damage_can_be_drawn(void **state) {
  (void)state;
  enum { TRIALS = 1500 };
  Random random = {1};
  Arena *arena = arena_new();
  int accepted = 0;
  for (int trial = 0; trial < TRIALS; trial++, arena_clear(arena)) {
    static FileContents saved;
    if (trial % 25 == 0) {
      RunOptions options = {.algorithm = catalog_at(trial / 25 % catalog_count())->name};
      Trace *sound = trace_of(arena, options);
      for (int i = 0; i < sound->sources.count; i++) sound->sources.items[i].text = "\n";
      saved = saved_run_encode(test_arena(), sound);
    }
    char *bytes = arena_copy(arena, saved.bytes, saved.size);
    for (int changes = 1 + random_below(&random, 3); changes > 0; changes--)
      bytes[random_below(&random, (int)saved.size)] ^= (char)(1 << random_below(&random, 7));
    saved_run_seal(bytes, saved.size);
    Trace *trace;
    if (!saved_run_decode(arena, (FileContents){bytes, saved.size}, "run", &trace, &(Error){0}))
      continue;
    accepted++;
    draw_every_step(arena, trace, &random);
  }
  arena_free(arena);
  assert_in_range(accepted, 1, TRIALS - 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_algorithm_reads_back),
      cmocka_unit_test(a_file_opens_as_recorded),
      cmocka_unit_test(version_1_still_opens),
      cmocka_unit_test(cut_damaged_and_newer_files_are_refused),
      cmocka_unit_test(an_invalid_trace_is_refused_by_its_place),
      cmocka_unit_test(fields_can_be_added),
      cmocka_unit_test(accepted_damage_can_be_drawn),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
