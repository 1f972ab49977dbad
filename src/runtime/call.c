#include "runtime/call.h"

#include <stdlib.h>
#include <string.h>

#include "base/platform/library.h"
#include "base/platform/thread.h"
#include "base/platform/traps.h"
#include "runtime/closed_pages.h"

// CUDA's own buffer for printf is about this large.
enum { MOST_HELD_PRINT = 8 << 20 };

Runtime runtime;

static Mutex lock = MUTEX_INITIALIZER;
static _Thread_local bool holds_lock;
// The call's own, then those that it mentions.
static SourceLine lines[FAULT_MOST_LINES];
static int mentioned;
static bool knows_line;
static Text held_print, held_complaints;
static Mutex complaints_lock = MUTEX_INITIALIZER;

static void begin(const char *name) {
  runtime.call = name;
  knows_line = false;
  mentioned = 0;
}

bool call_lock(const char *name) {
  if (holds_lock) return false;
  mutex_lock(&lock);
  holds_lock = true;
  begin(name);
  return true;
}

bool call_try_lock(const char *name) {
  if (!mutex_try_lock(&lock)) return false;
  holds_lock = true;
  begin(name);
  return true;
}

void call_unlock(void) {
  call_heed_watch();
  arena_clear(runtime.scratch);
  holds_lock = false;
  mutex_unlock(&lock);
}

bool call_is_under_way(void) {
  return holds_lock;
}

SourceLine call_line_at(uint64_t instruction) {
  static LibrarySpan span;
  const Compiled *compiled = runtime.options.compiled;
  if (!span.end && compiled->library) span = library_span(compiled->library);
  if (instruction < span.start || instruction >= span.end) return (SourceLine){0};
  int low = 0, high = compiled->host_lines.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (compiled->host_lines.items[middle].offset <= instruction - span.start)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? compiled->host_lines.items[low - 1].line : (SourceLine){0};
}

static bool is_not_the_users(StackFrame frame, void *line) {
  *(SourceLine *)line = call_line_at(frame.instruction);
  return ((SourceLine *)line)->line == 0;
}

bool call_is_in_host_code(void) {
  SourceLine line = {0};
  stack_walk(is_not_the_users, &line);
  return line.line;
}

SourceLine call_line(void) {
  if (!knows_line) {
    call_set_line((SourceLine){0});
    stack_walk(is_not_the_users, &lines[0]);
  }
  return lines[0];
}

void call_set_line(SourceLine line) {
  lines[0] = line;
  knows_line = true;
}

const char *line_text(SourceLine line) {
  return line.line ? machine_line_text(runtime.machine, line) : "a line outside your files";
}

const char *line_source(SourceLine line) {
  if (!line.line) return "";
  const char *text = runtime.options.compiled->sources.items[line.source].file.text;
  for (int number = 1; *text && number < line.line; number++) {
    text += strcspn(text, "\n");
    text += *text != '\0';
  }
  return arena_strndup(runtime.scratch, text, strcspn(text, "\n"));
}

void call_mention(SourceLine line) {
  call_line();
  for (int i = 0; i <= mentioned; i++)
    if (lines[i].source == line.source && lines[i].line == line.line) return;
  if (line.line && mentioned + 1 < FAULT_MOST_LINES) lines[++mentioned] = line;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `text` is declared here.
#define FORMATTED(text, format)                                         \
  va_list arguments;                                                    \
  va_start(arguments, format);                                          \
  const char *text = arena_vprintf(runtime.scratch, format, arguments); \
  va_end(arguments)
// NOLINTEND(bugprone-macro-parentheses)

void call_report(FindingKind kind, bool is_warning, const char *format, ...) {
  FORMATTED(message, format);
  bool has_own = call_line().line || !mentioned;
  machine_add_fault(runtime.machine, kind, is_warning, message, lines + !has_own,
                    mentioned + has_own);
  mentioned = 0;
}

cudaError_t call_fail(cudaError_t code, const char *format, ...) {
  FORMATTED(words, format);
  call_report(FINDING_API_ERROR, false, "%s on %s %s. CUDA refuses it with %s, so it does nothing.",
              runtime.call, line_text(call_line()), words, error_name(code));
  return call_result(code);
}

cudaError_t call_need(const void *result) {
  return result ? cudaSuccess
                : call_fail(cudaErrorInvalidValue,
                            "is given a null pointer where it needs the address of a variable");
}

cudaError_t call_need_flags(unsigned flags, unsigned known) {
  if (!(flags & ~known)) return cudaSuccess;
  return call_fail(cudaErrorInvalidValue, "is given the flags 0x%x, which it does not have", flags);
}

static void hold(Text *held, const char *text, size_t size) {
  if (!held->arena) held->arena = arena_new();
  text_append_bytes(held, text, size);
}

static void release(Text *held, FILE *stream) {
  if (!held->arena) return;
  fwrite(text_string(held), 1, (size_t)held->length, stream);
  arena_free(held->arena);
  *held = (Text){0};
  call_count_printing();
}

void runtime_print(const char *text, size_t size) {
  hold(&held_print, text, size);
  if (held_print.length > MOST_HELD_PRINT) release(&held_print, stdout);
}

// Blocks that run on several cores can fail at once.
void runtime_complain(const char *line) {
  mutex_lock(&complaints_lock);
  hold(&held_complaints, line, strlen(line));
  mutex_unlock(&complaints_lock);
}

cudaError_t call_catch_up(void) {
  release(&held_complaints, stderr);
  release(&held_print, stdout);
  if (!runtime.spoiled) runtime.spoiled = runtime.unseen_fault;
  return call_result(runtime.spoiled);
}

void call_count_printing(void) {
  static long counted;
  long printed = ftell(stdout);
  if (printed <= counted) return;
  machine_add_print(runtime.machine, printed - counted);
  counted = printed;
}

void call_refuse(const char *format, ...) {
  FORMATTED(words, format);
  Error error;
  error_set(&error, ERROR_INPUT, "%s on %s %s", runtime.call, line_text(call_line()), words);
  if (call_line().source == 0) error.line = call_line().line;
  call_stop(&error, ERROR_INPUT);
}

void call_stop(const Error *refusal, int status) {
  runtime.watch->line = call_line();
  runtime.watch->is_stopping = true;
  closed_pages_open();
  fflush(stdout);
  runtime.options.stop(refusal, status);
  abort();
}

void call_heed_watch(void) {
  if (progress_cancelled(&runtime.watch->progress) && !runtime.watch->is_stopping)
    call_stop(NULL, STATUS_KILLED);
}

const char *bytes_text(uint64_t count) {
  if (count > INT64_MAX)
    return arena_printf(runtime.scratch, "a negative number of bytes (%s)",
                        text_grouped(runtime.scratch, (int64_t)count));
  return arena_printf(runtime.scratch, "%s byte%s", text_grouped(runtime.scratch, (int64_t)count),
                      text_plural((int64_t)count));
}
