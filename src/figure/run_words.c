#include "figure/run_words.h"

#include <string.h>

#include "base/text.h"

const char *run_words_join(Arena *arena, const char *first, const char *second) {
  return arena_printf(arena, "%s%s%s", first, *first && *second ? " · " : "", second);
}

const char *run_words_result(const RunDescription *run) {
  return text_search(run->title, run->result) ? "" : run->result;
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

static const char *program_size(Arena *arena, const Trace *trace) {
  const ProgramRecord *program = trace->program;
  int64_t drawn = 0;
  for (int i = 0; i < trace->launches.count; i++)
    if (trace->launches.items[i].kind == LAUNCH_KERNEL) drawn += trace->launches.items[i].blocks;
  const char *launches =
      arena_printf(arena, "%s launch%s", text_grouped(arena, program->launch_count),
                   program->launch_count == 1 ? "" : "es");
  const char *blocks = arena_printf(arena, "%s block%s", text_grouped(arena, program->blocks),
                                    text_plural(program->blocks));
  if (drawn < program->blocks)
    blocks = arena_printf(arena, "%s of %s drawn", text_grouped(arena, drawn), blocks);
  else if (!program->is_drawn_whole)
    blocks = arena_printf(arena, "%s, drawn in part", blocks);
  return run_words_join(arena, launches, program->blocks ? blocks : "");
}

const char *run_words_size(Arena *arena, const Trace *trace) {
  if (trace_is_whole_program(trace)) return program_size(arena, trace);
  if (!has_two_tables(trace))
    return arena_printf(arena, "n = %s", text_grouped(arena, trace->run.n));
  Numbers first = trace->input, second = trace->with;
  return arena_printf(arena, "%d × %d and %d × %d", first.rows, first.count / first.rows,
                      second.rows, second.count / second.rows);
}
