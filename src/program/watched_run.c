#include "program/watched_run.h"

#include <errno.h>
#include <string.h>

#include "base/platform/clock.h"
#include "base/platform/console.h"
#include "base/platform/pages.h"
#include "base/platform/process.h"

enum {
  DEFAULT_SECONDS = 300,
  DEFAULT_HOST_SECONDS = 30,
  DEFAULT_LAUNCHES = 1000000,
  MOST_OUTPUT = 64 << 20,
  MOST_KEPT_INPUT = 256 << 20,
  MOST_TRACE = 1 << 30,
  OWN_MEMORY = 1 << 30,  // For the trace, and for upsweep itself.
  // A child that is ending gets this long to write its trace, and less if it has come to a halt.
  ENDING_SECONDS = 15,
  HALTED_SECONDS = 2,
  PIECE = 64 << 10,
};

typedef struct {
  const ProgramOptions *options;
  WatchedRun *run;
  Process *process;
  Channel *channel;
  FILE *files[CHANNEL_FILES];
  KeptInput *input;
  int fed, echoed_errors;
  bool is_interactive;
  int64_t most_memory;
  double looked_at, processor_seconds;
  double seconds, host_seconds, ending_seconds, halted_seconds;
} Watcher;

static void read_more(FILE *file, Text *text, int most) {
  char piece[PIECE];
  fseek(file, 0, SEEK_CUR);  // Forgets that the end was reached.
  for (size_t size; text->length <= most && (size = fread(piece, 1, sizeof piece, file));)
    text_append_bytes(text, piece, size);
}

static void echo(const Text *text, int from, FILE *stream) {
  if (from == text->length) return;
  fwrite(text->bytes + from, 1, (size_t)(text->length - from), stream);
  fflush(stream);
}

static void collect_output(Watcher *watcher, const ProcessResult *result) {
  WatchedRun *run = watcher->run;
  int known = run->output.length;
  read_more(watcher->files[CHANNEL_OUTPUT], &run->output, MOST_OUTPUT);
  run->errors = result->errors;
  if (!watcher->options->echoes ||
      (known == run->output.length && watcher->echoed_errors == run->errors.length))
    return;
  if (watcher->options->before_echo) watcher->options->before_echo();
  double start = clock_seconds();
  echo(&run->output, known, stdout);
  echo(&run->errors, watcher->echoed_errors, stderr);
  watcher->echoed_errors = run->errors.length;
  // A pager's wait is not the program's time.
  watcher->looked_at += clock_seconds() - start;
}

static void feed(Watcher *watcher) {
  KeptInput *input = watcher->input;
  if (!input) return;
  for (size_t sent = 1; sent;) {
    if (watcher->fed == input->text.length && !input->is_whole) {
      char piece[PIECE];
      int size = console_read_ready(piece, sizeof piece);
      if (size > 0) text_append_bytes(&input->text, piece, (size_t)size);
      input->is_whole = size < 0 || input->text.length > MOST_KEPT_INPUT;
    }
    size_t left = (size_t)(input->text.length - watcher->fed);
    sent = left ? process_offer(watcher->process, input->text.bytes + watcher->fed, left) : 0;
    watcher->fed += (int)sent;
  }
  if (input->is_whole && watcher->fed == input->text.length) process_end_input(watcher->process);
}

static void heed_limit(Watcher *watcher, Limit limit, double used, int64_t allowed) {
  if (watcher->run->limit || used <= (double)allowed) return;
  watcher->run->limit = limit;
  watcher->run->allowed = allowed;
}

static void enforce_limits(Watcher *watcher) {
  WatchedRun *run = watcher->run;
  RuntimeWatch *watch = &watcher->channel->watch;
  ProcessUsage usage = process_usage(watcher->process);
  double now = clock_seconds(), passed = now - watcher->looked_at;
  bool is_idle = usage.processor_seconds == watcher->processor_seconds;
  watcher->looked_at = now;
  watcher->processor_seconds = usage.processor_seconds;
  if (run->limit || watch->is_stopping) {
    watcher->ending_seconds += passed;
    watcher->halted_seconds = is_idle ? watcher->halted_seconds + passed : 0;
    if (watcher->ending_seconds > ENDING_SECONDS || watcher->halted_seconds > HALTED_SECONDS ||
        usage.resident_bytes > watcher->most_memory + OWN_MEMORY)
      process_stop(watcher->process);
  } else {
    // It may be waiting for a person to type.
    if (is_idle && watcher->is_interactive) passed = 0;
    watcher->seconds += passed;
    if (!watch->is_computing) watcher->host_seconds += passed;
    int given = watcher->options->time_limit;
    heed_limit(watcher, LIMIT_TIME, watcher->seconds, given ? given : DEFAULT_SECONDS);
    if (!given) heed_limit(watcher, LIMIT_HOST_TIME, watcher->host_seconds, DEFAULT_HOST_SECONDS);
    heed_limit(watcher, LIMIT_MEMORY, (double)usage.resident_bytes, watcher->most_memory);
    heed_limit(watcher, LIMIT_OUTPUT, run->output.length + run->errors.length, MOST_OUTPUT);
  }
  if (!run->limit || watch->is_stopping) return;
  progress_cancel(&watch->progress);
  process_interrupt(watcher->process);
}

// The host keeps its own copy of most arrays, and the machine notes which bytes are set.
static int64_t most_memory(int64_t device_bytes) {
  int64_t wanted = device_bytes * 2 + OWN_MEMORY, available = process_machine_memory() / 4 * 3;
  return wanted < available ? wanted : available;
}

static bool open_files(Arena *arena, const char *folder, Watcher *watcher, Error *error) {
  bool is_open = true;
  for (int i = 0; i < CHANNEL_FILES && is_open; i++) {
    watcher->files[i] = stream_create(arena_printf(arena, "%s/%s", folder, CHANNEL_NAMES[i]));
    is_open = watcher->files[i];
  }
  if (is_open) watcher->channel = pages_share(watcher->files[CHANNEL_SHARED], sizeof(Channel));
  if (watcher->channel) return true;
  error_set(error, ERROR_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
  return false;
}

static bool start(Arena *arena, const char *folder, const Compiled *compiled, Watcher *watcher,
                  const Progress *progress, Error *error) {
  const ProgramOptions *options = watcher->options;
  const char *first[] = {options->upsweep ? options->upsweep : PROCESS_THIS_PROGRAM,
                         PROGRAM_CHILD_WORD, folder, compiled->folder, options->paths.items[0]};
  NameArray arguments = {0};
  for (int i = 0; i < COUNT_OF(first); i++) ARRAY_PUSH(arena, arguments, first[i]);
  for (int i = 0; i < options->arguments.count; i++)
    ARRAY_PUSH(arena, arguments, options->arguments.items[i]);
  ARRAY_PUSH(arena, arguments, NULL);
  bool shares_input = options->reads_input && !watcher->input;
  watcher->process = process_start(
      arena,
      (ProcessOptions){
          .arguments = arguments.items, .progress = progress, .shares_input = shares_input},
      error);
  if (watcher->process && !watcher->input) process_end_input(watcher->process);
  return watcher->process;
}

static bool watch_to_end(Arena *arena, Watcher *watcher, Progress *progress, Error *error) {
  WatchedRun *run = watcher->run;
  watcher->looked_at = clock_seconds();
  feed(watcher);
  for (const ProcessResult *so_far; (so_far = process_watch(watcher->process));) {
    collect_output(watcher, so_far);
    feed(watcher);
    enforce_limits(watcher);
    int thousandths = watcher->channel->watch.progress.thousandths;
    if (thousandths >= 0 && thousandths <= 1000) progress_report(progress, thousandths / 1000.0);
  }
  ProcessResult result;
  if (!process_finish(watcher->process, &result, error)) return false;
  collect_output(watcher, &result);
  heed_limit(watcher, LIMIT_OUTPUT, run->output.length + run->errors.length, MOST_OUTPUT);
  memcpy(&run->channel, watcher->channel, sizeof run->channel);
  run->was_killed = result.signal;
  run->status = result.signal ? 128 + result.signal : result.exit_status;
  // It ended by itself just as its time ran out.
  if (!run->was_killed && !run->channel.is_stopped && run->limit != LIMIT_OUTPUT)
    run->limit = LIMIT_NONE;
  Text trace = {.arena = arena};
  read_more(watcher->files[CHANNEL_TRACE], &trace, MOST_TRACE);
  run->trace = (FileContents){text_string(&trace), (size_t)trace.length};
  return true;
}

bool watched_run(Arena *arena, const ProgramOptions *options, const Compiled *compiled,
                 ChildRequest request, KeptInput *input, Progress *progress, WatchedRun *run,
                 Error *error) {
  *run = (WatchedRun){.output = {.arena = arena}};
  request.is_echoed = options->echoes;
  request.memory_limit =
      (int64_t)(options->memory_limit ? options->memory_limit : RUNTIME_DEFAULT_MEBIBYTES) << 20;
  request.most_launches = options->time_limit ? 0 : DEFAULT_LAUNCHES;
  // A block that spins is then stopped first, and the finding has the line of its loop.
  request.block_seconds = options->time_limit * 0.75;
  Watcher watcher = {.options = options,
                     .run = run,
                     .input = input,
                     .is_interactive = options->reads_input && console_is_terminal(stdin),
                     .most_memory = most_memory(request.memory_limit)};
  const char *folder = folder_make_temporary(arena, "upsweep-run", error);
  if (!folder) return false;
  bool has_run = open_files(arena, folder, &watcher, error);
  if (has_run) watcher.channel->request = request;
  has_run = has_run && start(arena, folder, compiled, &watcher, progress, error) &&
            watch_to_end(arena, &watcher, progress, error);

  if (has_run && request.keeps_results) run->results = watcher.files[CHANNEL_RESULTS];
  for (int i = 0; i < CHANNEL_FILES; i++)
    if (watcher.files[i] && watcher.files[i] != run->results) fclose(watcher.files[i]);
  if (watcher.channel) pages_release(watcher.channel, sizeof(Channel));
  folder_remove(folder);
  return has_run;
}
