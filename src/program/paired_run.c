#include "program/paired_run.h"

#include <string.h>

#include "base/platform/process.h"
#include "options/option.h"
#include "program/reference.h"
#include "trace/saved_run.h"
#include "trace/source.h"

// Of a flood of output, only this much is kept.
enum { KEPT_OF_FLOOD = 64 << 10 };

static void add_fault(Arena *arena, Trace *trace, FindingKind kind, SourceLine line,
                      const char *message) {
  if (line.line < 0 || line.source < 0 || line.source >= trace->sources.count)
    line = (SourceLine){0};
  ARRAY_PUSH(
      arena, trace->program->faults,
      (Fault){.kind = kind, .message = message, .lines = {line}, .launch = -1, .cell = NO_CELL});
}

// For a program that did not run, or whose record is lost.
static Trace *empty_trace(Arena *arena, const Compiled *compiled) {
  Trace *trace = ARENA_NEW(arena, Trace);
  *trace = (Trace){.backend = BACKEND_CPU,
                   .device = "CPU emulation",
                   .counts_only = true,
                   .program = ARENA_NEW(arena, ProgramRecord)};
  *trace->program = (ProgramRecord){
      .compiler = compiled->compiler ? compiled->compiler : "", .output = "", .errors = ""};
  for (int i = 0; i < compiled->sources.count; i++)
    ARRAY_PUSH(arena, trace->sources, compiled->sources.items[i].file);
  ARRAY_PUSH(arena, trace->events, (Event){0});
  ARRAY_PUSH(
      arena, trace->launches,
      (Launch){
          .kernel = "main", .blocks = 1, .threads = 1, .first_event = 1, .kind = LAUNCH_UNDRAWN});
  return trace;
}

static void describe(Arena *arena, const ProgramOptions *options, Trace *trace) {
  RunDescription *run = &trace->run;
  run->algorithm = arena_strdup(arena, options->paths.items[0]);
  run->title = file_base_name(run->algorithm);
  run->result = "";
  run->flags = options_flags(arena, OPTIONS(options));
  run->processors = options->processors;
  run->toy = options->toy;
}

static void add_diagnostics(Arena *arena, const Compiled *compiled, DiagnosticKind kind,
                            Trace *trace) {
  for (int i = 0; i < compiled->diagnostics.count; i++) {
    const Diagnostic *diagnostic = &compiled->diagnostics.items[i];
    if (diagnostic->kind != kind) continue;
    if (kind == DIAGNOSTIC_ERROR) {
      add_fault(arena, trace, FINDING_COMPILE_ERROR, diagnostic->line, diagnostic->message);
      continue;
    }
    add_fault(arena, trace, FINDING_UNINITIALIZED_READ, diagnostic->line,
              arena_printf(arena, "The compiler warns: %s.", diagnostic->message));
    ARRAY_LAST(trace->program->faults).is_warning = true;
  }
}

static const char *place_text(Arena *arena, const Trace *trace, SourceLine line) {
  if (line.line <= 0 || line.source < 0 || line.source >= trace->sources.count) return "";
  if (line.source == 0) return arena_printf(arena, " on line %d", line.line);
  return arena_printf(arena, " on line %d of %s", line.line,
                      trace->sources.items[line.source].path);
}

static void add_limit_fault(Arena *arena, const WatchedRun *run, Trace *trace) {
  SourceLine line = run->channel.watch.line;
  const char *place = place_text(arena, trace, line), *message;
  if (run->limit == LIMIT_MEMORY)
    message =
        arena_printf(arena,
                     "The program took more than %s MiB of memory, and was stopped%s. Look for an "
                     "allocation in a loop. --memory-limit MIB allows more.",
                     text_grouped(arena, run->allowed >> 20), place);
  else if (run->limit == LIMIT_OUTPUT)
    message = arena_printf(
        arena,
        "The program printed more than %s MiB, and was stopped%s. Look for a loop that never ends.",
        text_grouped(arena, run->allowed >> 20), place);
  else
    message = arena_printf(
        arena,
        "The %s had run for %s, and was stopped%s. Look for a loop that never ends. If it "
        "only needs more time, give it that with --time-limit SECONDS.",
        run->limit == LIMIT_TIME ? "program" : "host code",
        text_count(arena, run->allowed, "second"), place);
  add_fault(arena, trace, run->limit == LIMIT_MEMORY ? FINDING_CRASH : FINDING_TIMEOUT, line,
            message);
}

static void account_for_lost_trace(Arena *arena, const WatchedRun *run, Trace *trace) {
  const RuntimeWatch *watch = &run->channel.watch;
  ARRAY_PUSH(
      arena, trace->program->notes,
      "The record of the run was lost with the program, so its kernels' findings are not known.");
  if (*watch->message)
    add_fault(arena, trace, watch->kind == FINDING_DIVISION_BY_ZERO ? watch->kind : FINDING_CRASH,
              watch->line,
              arena_strndup(arena, watch->message, strnlen(watch->message, sizeof watch->message)));
  else if (!run->limit)
    add_fault(
        arena, trace, FINDING_CRASH, (SourceLine){0},
        run->was_killed
            ? arena_printf(arena,
                           "The program was ended by signal %d (%s), at no line that can be named.",
                           run->status - 128, process_signal_name(run->status - 128))
            : "The program ended in a way that upsweep could not follow. Look for host code "
              "that writes outside its arrays.");
}

// A zero byte would end the text early.
static const char *kept_text(Arena *arena, const Text *text, bool is_flood) {
  size_t size = is_flood && text->length > KEPT_OF_FLOOD ? KEPT_OF_FLOOD : (size_t)text->length;
  char *kept = arena_strndup(arena, text_string(text), size);
  for (size_t i = 0; i < size; i++)
    if (!kept[i]) kept[i] = '?';
  return kept;
}

static bool read_run(Arena *arena, const Compiled *compiled, WatchedRun *run, Trace **trace,
                     Error *error) {
  Channel *channel = &run->channel;
  bool is_refused = channel->refusal.kind == ERROR_INPUT || channel->refusal.kind == ERROR_MACHINE;
  if (is_refused) *error = error_received(&channel->refusal);
  if (is_refused && error->kind != ERROR_INPUT) return false;

  bool has_trace = !is_refused && run->trace.size &&
                   saved_run_decode(arena, run->trace, "the run", trace, error);
  // A whole record that is not valid is our own fault, and must not pass for the program's.
  if (!has_trace && run->trace.size && !run->was_killed && !*channel->watch.message) {
    *trace = NULL;
    error->kind = ERROR_MACHINE;
    return error_prefix(error, "upsweep cannot read its own record");
  }
  if (!has_trace) *trace = empty_trace(arena, compiled);
  (*trace)->recorded = false;
  ProgramRecord *record = (*trace)->program;
  record->output = kept_text(arena, &run->output, run->limit == LIMIT_OUTPUT);
  record->errors = kept_text(arena, &run->errors, run->limit == LIMIT_OUTPUT);
  record->status = channel->is_stopped ? channel->status & 0xff : run->status;
  if (is_refused) {
    if (channel->compile_error.line)
      add_fault(arena, *trace, FINDING_COMPILE_ERROR, channel->compile_error,
                arena_strdup(arena, error->message));
    return false;
  }
  if (!has_trace) account_for_lost_trace(arena, run, *trace);
  if (run->limit) add_limit_fault(arena, run, *trace);
  add_diagnostics(arena, compiled, DIAGNOSTIC_UNSET, *trace);
  return true;
}

static bool compile_and_run(Arena *arena, const ProgramOptions *options, KeptInput *input,
                            Progress *progress, WatchedRun *run, Trace **trace, Error *error) {
  ChildRequest request = {
      .checks_all = options->checks_all,
      .uses_gpu = options->backend != BACKEND_CPU && runtime_find_gpu(error),
      .needs_no_steps = options->needs_no_steps && !options->reference && !options->seeks_smallest,
      .keeps_results = options->reference,
      .schedule = options->schedule,
      .schedule_seed = options->schedule_seed,
      .watch = options->watch};
  if (options->backend == BACKEND_CUDA && !request.uses_gpu) return false;
  // The GPU would run the barrier that the interpreter skips.
  if (options->drop_barrier) request.uses_gpu = false;
  CompileOptions compiling = {.paths = options->paths,
                              .text = options->text,
                              .include_folders = options->include_folders,
                              .definitions = options->definitions,
                              .compiler = options->compiler,
                              .runtime_calls = runtime_call_names(arena),
                              .for_gpu = request.uses_gpu};
  Compiled compiled = {0};
  bool has_run = compile_files(arena, &compiling, progress, &compiled, error);
  if (!has_run && error->kind == ERROR_INPUT && compiled.sources.count) {
    *trace = empty_trace(arena, &compiled);
    (*trace)->program->status = ERROR_INPUT;
    add_diagnostics(arena, &compiled, DIAGNOSTIC_ERROR, *trace);
  }
  has_run = has_run &&
            source_find_dropped(&compiled.sources.items[0].file, options->drop_barrier,
                                &request.dropped_line, error) &&
            watched_run(arena, options, &compiled, request, input, progress, run, error) &&
            read_run(arena, &compiled, run, trace, error);
  if (*trace) describe(arena, options, *trace);
  return has_run;
}

static bool run_reference(Arena *arena, const ProgramOptions *options, Progress *progress,
                          const WatchedRun *run, PairedRun *pair, Error *error) {
  ProgramOptions good = *options;
  good.paths = (NameArray){.items = &good.reference, .count = 1};
  good.text = pair->reference_text;
  good.backend = BACKEND_CPU;
  good.drop_barrier = 0;
  good.watch.kind = WATCH_NOTHING;
  good.checks_all = good.echoes = false;
  WatchedRun good_run = {0};
  bool has_run =
      compile_and_run(arena, &good, pair->input, progress, &good_run, &pair->reference, error);
  if (has_run) reference_compare(arena, pair->trace, run, pair->reference, &good_run);
  if (good_run.results) fclose(good_run.results);
  if (has_run || error->kind == ERROR_CANCELLED) return has_run;
  error->line = error->column = error->length = 0;
  return error_prefix(error, "--reference");
}

bool paired_run(Arena *arena, const ProgramOptions *options, Progress *progress, PairedRun *pair,
                Error *error) {
  if (options->reference && !file_require_plain(options->reference, error))
    return error_prefix(error, "--reference");
  WatchedRun run = {0};
  bool has_run = compile_and_run(arena, options, pair->input, progress, &run, &pair->trace, error);
  if (has_run && options->reference && !run.limit) {
    has_run = run_reference(arena, options, progress, &run, pair, error);
    if (!has_run) pair->trace = NULL;
  }
  if (run.results) fclose(run.results);
  return has_run;
}
