#include "analysis/threads/thread_words.h"
#include "base/file.h"
#include "base/integers.h"
#include "catalog/watched.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/json.h"
#include "cli/programs.h"
#include "cli/running.h"
#include "cli/terminal.h"
#include "trace/source.h"

// The threads that get to the line, and the variables that they have there.
typedef struct {
  const BlockHistory *history;
  const BlockView *view;  // NULL if no thread does.
  SourceLine line;
  int pass;
  IntArray threads, rows;
} Inspection;

static const Trace *watch_program(Invocation *invocation, ThreadWatch watch, Error *error) {
  RunRequest request;
  if (!programs_request(invocation, &request, error)) return NULL;
  ProgramOptions options = request_program(&request, 0);
  options.reads_input = options.needs_no_steps = true;
  options.backend = BACKEND_CPU;
  options.watch = watch;
  Trace *trace = NULL;
  Progress *progress = foreground_begin(file_base_name(options.paths.items[0]));
  bool ran = program_run(invocation->arena, &options, progress, &trace, error);
  foreground_end();
  if (progress_cancelled(progress)) ran = error_cancelled(error);
  if (!ran) return NULL;
  const Fault *fault = program_first_fault(trace->program);
  if (!trace->threads) {
    error_set(error, ERROR_INPUT, "the record of the run was lost. %s",
              fault ? fault->message : "");
    return NULL;
  }
  if (fault) terminal_message("the program has a fault. %s", fault->message);
  return trace;
}

static const Trace *watch_algorithm(Invocation *invocation, ThreadWatch watch, Error *error) {
  RunOptions options;
  if (!running_options(invocation, invocation->words.operands.items[0], &options, error))
    return NULL;
  const Trace *trace =
      catalog_watch(invocation->arena, &options, watch, foreground_begin(options.algorithm), error);
  foreground_end();
  return trace;
}

// Those of the function that the line is in. Its callers' are out of scope.
static bool is_in_scope(const Inspection *inspection, const VariableRow *row, int thread) {
  const BlockView *view = inspection->view;
  return row->values[thread].state &&
         row->depth == thread_log_site(view->history->log, view->threads[thread].stop)->depth;
}

static void choose_threads_and_rows(Arena *arena, Inspection *inspection, const char *names) {
  const BlockView *view = inspection->view;
  for (int thread = 0; thread < view->history->threads; thread++)
    if (view->threads[thread].status == THREAD_ACTIVE)
      ARRAY_PUSH(arena, inspection->threads, thread);
  IntArray rows = block_view_choose_rows(arena, view, names);
  for (int r = 0; r < rows.count; r++) {
    bool is_used = false;
    for (int i = 0; i < inspection->threads.count; i++)
      is_used |=
          is_in_scope(inspection, &view->rows.items[rows.items[r]], inspection->threads.items[i]);
    if (is_used) ARRAY_PUSH(arena, inspection->rows, rows.items[r]);
  }
}

static json_t *json_of_index(Dim3 size, int64_t number) {
  Dim3 index = dim3_at(size, number);
  return json_pack("[III]", (json_int_t)index.x, (json_int_t)index.y, (json_int_t)index.z);
}

static json_t *json_of_thread(const Inspection *inspection, int thread) {
  const ThreadLog *log = inspection->history->log;
  json_t *variables = json_object();
  for (int i = 0; i < inspection->rows.count; i++) {
    const VariableRow *row = &inspection->view->rows.items[inspection->rows.items[i]];
    const char *pointer = thread_value_pointer(log, row->values[thread]);
    if (is_in_scope(inspection, row, thread))
      json_object_set_new(variables, row->name,
                          pointer ? json_of_text(pointer)
                                  : json_of_value(thread_value_number(log, row->values[thread])));
  }
  return json_pack("{s:o,s:o}", "thread", json_of_index(log->launch.block, thread), "variables",
                   variables);
}

static void print_json(const Inspection *inspection) {
  const ThreadLog *log = inspection->history->log;
  JsonWriter writer = {.stream = stdout};
  for (int i = 0; i < log->variables.count; i++)
    writer.has_doubles |= log->variables.items[i].type == VALUE_F64;
  json_writer_member(&writer, "line", json_integer(inspection->line.line));
  json_writer_member(
      &writer, "file",
      json_of_text(inspection->history->trace->sources.items[inspection->line.source].path));
  json_writer_member(&writer, "pass", json_integer(inspection->pass));
  json_writer_member(&writer, "launch", json_integer(log->launch_number));
  json_writer_member(&writer, "kernel", json_of_text(log->launch.kernel));
  json_writer_member(&writer, "block", json_of_index(log->launch.grid, log->block));
  json_writer_begin_array(&writer, "threads");
  for (int i = 0; inspection->view && i < inspection->threads.count; i++)
    json_writer_item(&writer, json_of_thread(inspection, inspection->threads.items[i]));
  json_writer_end_array(&writer);
  json_writer_end(&writer);
}

// Row and column -1 are the headings.
static const char *entry_at(Arena *arena, const Inspection *inspection, int row, int column) {
  const ThreadLog *log = inspection->history->log;
  const VariableRow *variable =
      column < 0 ? NULL : &inspection->view->rows.items[inspection->rows.items[column]];
  if (row < 0) return variable ? variable->name : "thread";
  int thread = inspection->threads.items[row];
  if (!variable) return thread_words_index(arena, log->launch.block, thread);
  return is_in_scope(inspection, variable, thread)
             ? thread_words_value(arena, log, variable->values[thread])
             : "";
}

static void print_table(Arena *arena, const Inspection *inspection) {
  const BlockHistory *history = inspection->history;
  terminal_print(STYLE_STRONG, "%s: before %s, pass %d", thread_words_block(arena, history),
                 thread_words_line(arena, history, inspection->line), inspection->pass);
  terminal_print(STYLE_FAINT, "  (CPU emulation)\n");
  terminal_print(
      STYLE_PLAIN, "  %s\n\n",
      source_line_text(arena, history->trace->sources.items[inspection->line.source].text,
                       inspection->line.line));
  int *widths = ARENA_ARRAY(arena, int, inspection->rows.count + 1) + 1;
  for (int row = -1; row < inspection->threads.count; row++)
    for (int column = -1; column < inspection->rows.count; column++)
      widths[column] =
          int_max(widths[column], terminal_width_of(entry_at(arena, inspection, row, column)));
  for (int row = -1; row < inspection->threads.count; row++) {
    for (int column = -1; column < inspection->rows.count; column++) {
      const char *entry = entry_at(arena, inspection, row, column);
      terminal_print(row < 0 || column < 0 ? STYLE_STRONG : STYLE_PLAIN, "%*s%s",
                     2 + widths[column] - terminal_width_of(entry), "", entry);
    }
    terminal_print(STYLE_PLAIN, "\n");
  }
  int absent = history->threads - inspection->threads.count;
  if (absent)
    terminal_print(STYLE_FAINT, "\n%d of the block's %d threads %s not get there.\n", absent,
                   history->threads, absent == 1 ? "does" : "do");
}

static void tell_absence(Arena *arena, const Inspection *inspection) {
  const BlockHistory *history = inspection->history;
  const char *hint = history->trace->threads->launch_count > 1 ? "; --launch N picks another launch"
                     : dim3_count(history->log->launch.grid) > 1
                         ? "; --in-block B picks another block"
                         : "";
  terminal_message("%s%s", thread_words_absence(arena, history, inspection->line, inspection->pass),
                   hint);
}

static bool inspect(Invocation *invocation, Error *error) {
  Arena *arena = invocation->arena;
  FigureOptions look = {0};
  if (!words_apply(arena, &invocation->words, OPTIONS(&look), error)) return false;
  if (!look.threads.line)
    return error_set(error, ERROR_INPUT,
                     "\"upsweep inspect\" needs a line of the kernel, as in --line 20");
  const Trace *trace = (programs_named(invocation) ? watch_program : watch_algorithm)(
      invocation, (ThreadWatch){WATCH_PASS, look.threads}, error);
  const ThreadLog *log = trace ? block_history_find_log(arena, trace, &look.threads, error) : NULL;
  Inspection inspection = {.pass = int_max(look.threads.pass, 1)};
  if (!log || !block_history_find_line(arena, trace, log, &look.threads, &inspection.line, error))
    return false;
  inspection.history = block_history_of(arena, trace, log);
  if (log->is_cut)
    return error_set(error, ERROR_INPUT, "%s has more variables than the %d that can be kept",
                     log->launch.kernel, THREAD_MOST_VARIABLES);
  // The log has no pass but the chosen one.
  inspection.view = block_view_at_pass(arena, inspection.history, inspection.line, 1);
  if (inspection.view && !block_view_check_names(arena, inspection.history, look.variables, error))
    return false;
  if (inspection.view) choose_threads_and_rows(arena, &inspection, look.variables);
  if (!inspection.view) tell_absence(arena, &inspection);
  if (arguments_flag(invocation, "json"))
    print_json(&inspection);
  else if (inspection.view)
    print_table(arena, &inspection);
  return true;
}

const Command COMMAND_INSPECT = {
    .name = "inspect",
    .operands = "ALGO|FILE.cu",
    .least_operands = 1,
    .most_operands = 1,
    .joins_sources = true,
    .summary = "Print each thread's variables, just before it runs a line",
    .example = "blelloch --line 20 --pass 2",
    .places = IN_INSPECT,
    .run = inspect,
};
