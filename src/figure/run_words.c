#include "figure/run_words.h"

#include <string.h>

#include "base/text.h"

const char *run_words_join(Arena *arena, const char *first, const char *second) {
  return arena_printf(arena, "%s%s%s", first, *first && *second ? " · " : "", second);
}

const char *run_words_result(const RunDescription *run) {
  return strcasestr(run->title, run->result) ? "" : run->result;
}

static bool has_two_tables(const Trace *trace) {
  return trace->input.rows && trace->with.rows;
}

const char *run_words_task(Arena *arena, const Trace *trace) {
  const RunDescription *run = &trace->run;
  const char *task =
      run_words_join(arena, run_words_result(run), run->uses_op ? OP_NAMES[run->op] : "");
  return run->setting && !has_two_tables(trace) ? run_words_join(arena, task, run->setting) : task;
}

const char *run_words_size(Arena *arena, const Trace *trace) {
  if (!has_two_tables(trace))
    return arena_printf(arena, "n = %s", text_grouped(arena, trace->run.n));
  Numbers first = trace->input, second = trace->with;
  return arena_printf(arena, "%d × %d and %d × %d", first.rows, first.count / first.rows,
                      second.rows, second.count / second.rows);
}
