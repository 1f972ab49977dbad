#include "running/running.h"

#include <string.h>

#include "base/text.h"

RunOptions running_options(Arena *arena, const char *algorithm, const char *flags) {
  RunOptions options = {.algorithm = algorithm, .backend = BACKEND_CPU};
  char *rest = NULL;
  for (char *name = strtok_r(arena_strdup(arena, flags), ";", &rest); name;
       name = strtok_r(NULL, ";", &rest)) {
    char *value = strchr(name, '=');
    if (value) *value++ = '\0';
    Error error;
    if (!options_set(arena, OPTIONS(&options), name + strspn(name, " "), value, &error))
      fail_msg("%s", error.message);
  }
  return options;
}

const Analysis *running_analyse(Arena *arena, const char *algorithm, const char *flags) {
  RunOptions options = running_options(arena, algorithm, flags);
  RunResult result = {0};
  Error error;
  if (!catalog_run(arena, &options, NULL, &result, &error))
    fail_msg("%s %.200s: %s", algorithm, flags, error.message);
  return analysis_of(arena, result.trace);
}

const char *running_refusal(const char *algorithm, const char *flags) {
  RunOptions options = running_options(test_arena(), algorithm, flags);
  RunResult result;
  Error error;
  if (catalog_run(test_arena(), &options, NULL, &result, &error))
    fail_msg("%s %s was not refused", algorithm, flags);
  assert_int_equal(error.kind, ERROR_INPUT);
  return arena_strdup(test_arena(), error.message);
}

const char *running_text(const Numbers *numbers) {
  Text text = {.arena = test_arena()};
  for (int i = 0; i < numbers->count; i++)
    text_printf(&text, "%s%s", i ? " " : "", value_text(numbers->values[i]).text);
  return text_string(&text);
}

const char *running_row(const Analysis *analysis, const char *name, int step) {
  const Trace *trace = analysis->trace;
  int buffer = -1;
  for (int i = 0; i < analysis->rows.count && analysis->rows.items[i].step <= step; i++)
    if (text_equal(trace->buffers.items[analysis->rows.items[i].buffer].name, name))
      buffer = analysis->rows.items[i].buffer;
  if (buffer < 0) return "(not written)";
  Numbers row = {.count = trace->buffers.items[buffer].length};
  row.values = ARENA_ARRAY(test_arena(), Value, row.count);
  for (int i = 0; i < row.count; i++)
    row.values[i] = analysis_value_at(analysis, (Cell){buffer, i}, step);
  return running_text(&row);
}
