// Each fixture was saved in version 1, by a program that also printed the JSON beside it.
#include <jansson.h>
#include <stdlib.h>

#include "cli/run_json.h"
#include "support/testing.h"
#include "trace/saved_run.h"

static json_t *json_of_run(const Trace *trace) {
  char *bytes = NULL;
  size_t size = 0;
  JsonWriter writer = {.stream = open_memstream(&bytes, &size)};
  run_json_write(&writer, analysis_of(test_arena(), trace));
  json_writer_end(&writer);
  fclose(writer.stream);
  json_t *run = json_loads(bytes, 0, NULL);
  free(bytes);
  return run;
}

// `check` added its own member, and its own sentences to the findings.
static void drop_what_check_added(json_t *old, json_t *now) {
  if (json_object_del(old, "check") != 0) return;
  for (int side = 0; side < 2; side++) {
    json_t *findings = json_object_get(side ? old : now, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
      json_array_set_new(findings, i,
                         json_copy(json_object_get(json_array_get(findings, i), "kind")));
  }
}

// That program counted lanes that drop a shuffle's result as a divergent warp.
static void drop_divergence(json_t *run) {
  json_t *steps = json_object_get(run, "steps");
  json_object_del(json_object_get(run, "memory"), "divergent_warps");
  for (size_t i = 0; i < json_array_size(steps); i++)
    json_object_del(json_object_get(json_array_get(steps, i), "memory"), "divergent_warps");
}

static void assert_opens_whole(const char *name) {
  Arena *arena = test_arena();
  const char *stem = arena_printf(arena, "%s/tests/trace/fixtures/%s-v1", UPSWEEP_SOURCE_DIR, name);
  Trace *trace = NULL;
  Error error;
  if (!saved_run_read(arena, arena_printf(arena, "%s.upsweep", stem), &trace, &error) ||
      !saved_run_decode(arena, saved_run_encode(arena, trace), name, &trace, &error))
    fail_msg("%s", error.message);
  json_t *old = json_load_file(arena_printf(arena, "%s.json", stem), 0, NULL);
  json_t *now = json_of_run(trace), *value;
  assert_true(json_object_size(old) > 10);
  drop_what_check_added(old, now);
  for (int side = 0; side < 2 && strcmp(name, "shuffle") == 0; side++)
    drop_divergence(side ? old : now);
  const char *key;
  json_object_foreach(old, key, value) {
    if (!json_equal(value, json_object_get(now, key))) fail_msg("%s: \"%s\" differs", name, key);
  }
  json_decref(old);
  json_decref(now);
}

static void version_1_opens_whole_and_saves_again(void **state) {
  (void)state;
  static const char *const NAMES[] = {"checked",  "collision", "conclusion", "dropped", "floats",
                                      "launches", "shuffle",   "stopped",    "table"};
  for (int i = 0; i < COUNT_OF(NAMES); i++) assert_opens_whole(NAMES[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(version_1_opens_whole_and_saves_again)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
