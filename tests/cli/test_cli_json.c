// What scripts read: the JSON of the real program.
#include <jansson.h>

#include "cli/shell.h"
#include "support/testing.h"

static json_t *printed;

static const char *output_of(const char *script) {
  ProcessResult result = test_shell_expecting(0, NULL, script);
  json_error_t error;
  json_decref(printed);
  printed = json_loads(text_string(&result.output), JSON_REJECT_DUPLICATES, &error);
  if (!printed) fail_msg("%s\nprinted bad JSON on line %d: %s", script, error.line, error.text);
  return text_string(&result.output);
}

static const char *run(const char *arguments) {
  return output_of(arena_printf(test_arena(), "upsweep run %s --json", arguments));
}

static json_t *member(const char *name) {
  return json_object_get(printed, name);
}

static json_t *of_step(int step, const char *name) {
  return json_object_get(json_array_get(member("steps"), (size_t)step), name);
}

static json_int_t counter(const char *name) {
  return json_integer_value(json_object_get(member("counters"), name));
}

static void assert_json(const json_t *value, const char *expected) {
  char text[512] = "";
  json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_COMPACT);
  assert_string_equal(text, expected);
}

// From Blelloch, "Prefix Sums and Their Applications", 1990.
static void holds_every_row_of_the_worked_example(void **state) {
  (void)state;
  static const struct {
    const char *phase, *cells;
  } rows[] = {
      {"input", "[3,1,7,0,4,1,6,3]"},        {"up-sweep", "[3,4,7,7,4,5,6,9]"},
      {"up-sweep", "[3,4,7,11,4,5,6,14]"},   {"up-sweep", "[3,4,7,11,4,5,6,25]"},
      {"clear", "[3,4,7,11,4,5,6,0]"},       {"down-sweep", "[3,4,7,0,4,5,6,11]"},
      {"down-sweep", "[3,0,7,4,4,11,6,16]"}, {"down-sweep", "[0,3,4,11,11,15,16,22]"},
  };
  run("blelloch --input '3 1 7 0 4 1 6 3'");
  assert_int_equal(json_array_size(member("steps")), 8);
  for (int step = 0; step < 8; step++) {
    assert_contains(json_string_value(of_step(step, "phase")), rows[step].phase);
    assert_json(json_object_get(of_step(step, "buffers"), "s"), rows[step].cells);
    assert_true(json_string_length(of_step(step, "caption")) > 0);
    assert_true(json_array_size(of_step(step, "lines")) > 0);
  }
  assert_json(member("format"), "1");
  assert_json(member("algorithm"), "\"blelloch\"");
  assert_json(member("output"), rows[7].cells);
  assert_json(member("correct"), "true");
  assert_json(member("findings"), "[]");
  assert_int_equal(counter("work"), 14);
  assert_int_equal(counter("span"), 6);

  assert_json(of_step(0, "arrows"), "[]");
  assert_int_equal(json_array_size(of_step(1, "arrows")), 8);
  assert_json(
      json_array_get(of_step(1, "arrows"), 0),
      "{\"from\":[\"s\",0],\"to\":[\"s\",1],\"block\":0,\"thread\":0,\"kind\":\"operand\"}");

  run("hillis-steele --input '3 1 7 0 4 1 6 3'");
  assert_int_equal(counter("work"), 17);
  assert_int_equal(counter("span"), 3);
}

static void counters_match_the_textbook_at_every_power_of_two(void **state) {
  (void)state;
  for (int levels = 1; levels <= 10; levels++) {
    int n = 1 << levels;
    const struct {
      const char *name;
      int work, span, barriers;
    } rows[] = {{"reduce-serial", n - 1, n - 1, 0},
                {"scan-serial", n - 1, n - 1, 0},
                {"reduce-interleaved", n - 1, levels, levels + 1},
                {"hillis-steele", n * levels - n + 1, levels, levels + 1},
                {"blelloch", 2 * (n - 1), 2 * levels, 2 * levels + 2}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
      run(arena_printf(test_arena(), "%s -n %d --processors 1", rows[i].name, n));
      assert_int_equal(counter("work"), rows[i].work);
      assert_int_equal(counter("span"), rows[i].span);
      assert_int_equal(counter("barriers"), rows[i].barriers);
      assert_int_equal(counter("steps_on_p"), rows[i].work);
    }
  }
}

static void floats_are_shortest_and_gaps_are_null(void **state) {
  (void)state;
  assert_contains(run("scan-serial --input '0.1 0.2 3e38 3e38'"),
                  "\"output\": [0.1, 0.3, 3e38, \"inf\"]");
  run("scatter --input '5 6' --with '3 0'");
  assert_json(member("output"), "[6,null,null,5]");
}

static void a_wrong_answer_is_not_an_error(void **state) {
  (void)state;
  run("reduce-interleaved --input '8 4 2 1' --op sub");
  assert_json(member("correct"), "false");
  assert_json(member("output"), "[3]");
  assert_json(member("expected"), "[1]");
  assert_json(json_object_get(json_array_get(member("findings"), 0), "kind"), "\"wrong-result\"");
}

static void counts_only_leaves_out_the_data(void **state) {
  (void)state;
  run("blelloch -n=64 --counts-only --backend=cpu");
  assert_null(member("input"));
  assert_null(member("output"));
  assert_null(member("steps"));
  assert_json(member("device"), "\"CPU emulation\"");
  assert_int_equal(counter("work"), 126);
}

static void reads_a_column_from_standard_input(void **state) {
  (void)state;
  output_of(
      "printf 'a;b\\r\\n1;2\\r\\n3;4\\r\\n' | upsweep run scan-serial --file - --column b --json");
  assert_json(member("output"), "[2,6]");
}

static void every_listed_algorithm_runs_its_example(void **state) {
  (void)state;
  output_of("upsweep list --json");
  assert_true(json_is_array(member("lessons")));
  json_t *algorithms = json_incref(member("algorithms"));
  assert_true(json_array_size(algorithms) >= 7);
  for (size_t i = 0; i < json_array_size(algorithms); i++) {
    const char *name, *family;
    int limit;
    assert_int_equal(json_unpack(json_array_get(algorithms, i), "{ss ss si}", "name", &name,
                                 "family", &family, "max_n", &limit),
                     0);
    run(name);
    assert_string_equal(json_string_value(member("algorithm")), name);
    assert_json(member("correct"), "true");
    test_shell_expecting(0, NULL, arena_printf(test_arena(), "upsweep run %s --captions", name));
  }
  json_decref(algorithms);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(holds_every_row_of_the_worked_example),
      cmocka_unit_test(counters_match_the_textbook_at_every_power_of_two),
      cmocka_unit_test(floats_are_shortest_and_gaps_are_null),
      cmocka_unit_test(a_wrong_answer_is_not_an_error),
      cmocka_unit_test(counts_only_leaves_out_the_data),
      cmocka_unit_test(reads_a_column_from_standard_input),
      cmocka_unit_test(every_listed_algorithm_runs_its_example),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
