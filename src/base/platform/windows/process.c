// Pipes without names cannot be waited on, so one loop looks at each in turn. A job object holds
// the child and whatever it starts, and ends them when it is closed, or when this program ends.
#include "base/platform/process.h"

#include <stdlib.h>
#include <string.h>

#include "base/platform/clock.h"
#include "base/platform/filesystem.h"
#include "base/platform/thread.h"
#include "base/platform/windows/system.h"

#include <psapi.h>

enum { STREAM_COUNT = 3, PIPE_BYTES = 1 << 20, PIECE = 64 << 10, DEFAULT_MOST_BYTES = 512 << 20 };
enum { PAUSE_MILLISECONDS = 2, LONGEST_PATH = 4096, SIGNAL_KILL = 9, SIGNAL_CRASH = 11 };

struct Process {
  ProcessOptions options;
  HANDLE handle, job, interruption;
  HANDLE streams[STREAM_COUNT];  // Our ends of its stdin, stdout and stderr; NULL once closed.
  double started;
  bool stopped, was_killed;
  ProcessResult result;
};

static void (*exit_hook)(int status, void *unused);

static void call_exit_hook(void) {
  exit_hook(0, NULL);
}

// The C library does not tell the status.
void process_on_exit(void (*hook)(int status, void *unused)) {
  exit_hook = hook;
  atexit(call_exit_hook);
}

const char *process_signal_name(int signal) {
  return signal == SIGNAL_KILL ? "Killed" : "Crashed";
}

long process_own_id(void) {
  return (long)GetCurrentProcessId();
}

bool process_exists(long id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
  if (!process) return GetLastError() == ERROR_ACCESS_DENIED;
  bool runs = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return runs;
}

const char *process_find(Arena *arena, const char *name) {
  char path[LONGEST_PATH];
  DWORD length = text_equal(name, PROCESS_THIS_PROGRAM)
                     ? GetModuleFileNameA(NULL, path, sizeof path)
                     : SearchPathA(getenv("PATH"), name, ".exe", sizeof path, path, NULL);
  return length && length < sizeof path && path_kind(path) != PATH_FOLDER ? system_path(arena, path)
                                                                          : NULL;
}

// As the C library of Windows takes it apart again: backslashes count only before a quote.
static char *command_line_of(Arena *arena, const char *const *arguments) {
  Text line = {.arena = arena};
  for (; *arguments; arguments++) {
    text_append(&line, line.length ? " \"" : "\"");
    for (const char *at = *arguments; *at; at++) {
      char after_backslashes = at[strspn(at, "\\")];
      if (*at == '"' || (*at == '\\' && (after_backslashes == '"' || !after_backslashes)))
        text_append(&line, "\\");
      text_append_bytes(&line, at, 1);
    }
    text_append(&line, "\"");
  }
  return line.bytes;
}

static void close_stream(HANDLE *stream) {
  if (*stream) CloseHandle(*stream);
  *stream = NULL;
}

// Children are started one at a time, so that none inherits the pipes of another.
static bool spawn(Arena *arena, Process *process, const char *path) {
  static Mutex lock = MUTEX_INITIALIZER;
  HANDLE *ours = process->streams, theirs[STREAM_COUNT] = {0}, self = GetCurrentProcess();
  bool shares_input = process->options.shares_input;
  mutex_lock(&lock);
  bool started = CreatePipe(&theirs[0], &ours[0], NULL, PIPE_BYTES) &&
                 CreatePipe(&ours[1], &theirs[1], NULL, PIPE_BYTES) &&
                 CreatePipe(&ours[2], &theirs[2], NULL, PIPE_BYTES) &&
                 SetNamedPipeHandleState(ours[0], &(DWORD){PIPE_NOWAIT}, NULL, NULL);
  HANDLE input;
  if (shares_input && DuplicateHandle(self, GetStdHandle(STD_INPUT_HANDLE), self, &input, 0, TRUE,
                                      DUPLICATE_SAME_ACCESS)) {
    close_stream(&theirs[0]);
    theirs[0] = input;
  }
  for (int i = 0; i < STREAM_COUNT; i++)
    SetHandleInformation(theirs[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOA start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = theirs[0],
                        .hStdOutput = theirs[1], .hStdError = theirs[2]};
  DWORD flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | (shares_input ? 0 : CREATE_NO_WINDOW);
  PROCESS_INFORMATION child;
  started = (started &&
             CreateProcessA(path, command_line_of(arena, process->options.arguments), NULL, NULL,
                            TRUE, flags, NULL, process->options.folder, &start, &child)) ||
            system_failed();
  for (int i = 0; i < STREAM_COUNT; i++) close_stream(&theirs[i]);
  mutex_unlock(&lock);
  if (!started) return false;

  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  process->handle = child.hProcess;
  process->interruption = system_interruption(child.dwProcessId);
  process->job = CreateJobObjectA(NULL, NULL);
  SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(process->job, child.hProcess);
  ResumeThread(child.hThread);
  CloseHandle(child.hThread);
  return true;
}

Process *process_start(Arena *arena, ProcessOptions options, Error *error) {
  const char *name = options.arguments[0], *path = process_find(arena, name);
  if (!path) {
    error_set(error, ERROR_MACHINE, "cannot find the program %s", name);
    return NULL;
  }
  if (!options.most_bytes) options.most_bytes = DEFAULT_MOST_BYTES;
  Process *process = ARENA_NEW(arena, Process);
  *process = (Process){
      .options = options,
      .started = clock_seconds(),
      .result = {.output = {.arena = arena}, .errors = {.arena = arena}, .exit_status = -1}};
  if (spawn(arena, process, path)) return process;
  error_set(error, ERROR_MACHINE, "cannot start %s: %s", name, strerror(errno));
  for (int i = 0; i < STREAM_COUNT; i++) close_stream(&process->streams[i]);
  return NULL;
}

static bool has_ended(const Process *process) {
  return WaitForSingleObject(process->handle, 0) != WAIT_TIMEOUT;
}

void process_stop(Process *process) {
  if (process->stopped) return;
  process->stopped = true;
  process->was_killed = !has_ended(process);
  TerminateJobObject(process->job, 1);
}

static bool drain(HANDLE stream, Text *text) {
  char piece[PIECE];
  DWORD size = 0;
  if (!PeekNamedPipe(stream, NULL, 0, NULL, &size, NULL) || !size ||
      !ReadFile(stream, piece, sizeof piece, &size, NULL))
    return false;
  text_append_bytes(text, piece, size);
  return true;
}

// Returns whether there was output. If there was none, it pauses for `milliseconds`.
static bool attend(Process *process, DWORD milliseconds) {
  const ProcessOptions *options = &process->options;
  ProcessResult *result = &process->result;
  bool had_output = drain(process->streams[1], &result->output);
  had_output |= drain(process->streams[2], &result->errors);
  if (!had_output) WaitForSingleObject(process->handle, milliseconds);
  if (process->stopped) return had_output;
  result->timed_out = options->seconds > 0 && clock_seconds() - process->started > options->seconds;
  result->overflowed = result->output.length + result->errors.length > options->most_bytes;
  if (result->timed_out || result->overflowed || progress_cancelled(options->progress))
    process_stop(process);
  return had_output;
}

// A write that does not wait takes all of a piece or none. -1 once the child has stopped reading.
static int offer(Process *process, const void *bytes, size_t size) {
  DWORD sent = 0;
  return WriteFile(process->streams[0], bytes, size < PIECE ? (DWORD)size : PIECE, &sent, NULL)
             ? (int)sent
             : -1;
}

bool process_feed(Process *process, const void *bytes, size_t size) {
  for (const char *next = bytes; size;) {
    int sent = process->stopped ? -1 : offer(process, next, size);
    if (sent < 0) return false;
    attend(process, sent ? 0 : PAUSE_MILLISECONDS);
    next += sent;
    size -= (size_t)sent;
  }
  return true;
}

const ProcessResult *process_watch(Process *process) {
  if (process->stopped || has_ended(process)) return NULL;
  attend(process, PAUSE_MILLISECONDS);
  return &process->result;
}

size_t process_offer(Process *process, const void *bytes, size_t size) {
  int sent = offer(process, bytes, size);
  return sent > 0 ? (size_t)sent : 0;
}

void process_end_input(Process *process) {
  close_stream(&process->streams[0]);
}

void process_interrupt(Process *process) {
  SetEvent(process->interruption);
}

ProcessUsage process_usage(const Process *process) {
  PROCESS_MEMORY_COUNTERS memory = {0};
  GetProcessMemoryInfo(process->handle, &memory, sizeof memory);
  return (ProcessUsage){(int64_t)memory.WorkingSetSize, system_processor_seconds(process->handle)};
}

int64_t process_machine_memory(void) {
  MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return (int64_t)memory.ullTotalPhys;
}

bool process_finish(Process *process, ProcessResult *result, Error *error) {
  process_end_input(process);
  while (process_watch(process)) continue;
  while (!process->stopped && attend(process, 0)) continue;
  process_stop(process);
  WaitForSingleObject(process->handle, INFINITE);

  DWORD status = 0;
  GetExitCodeProcess(process->handle, &status);
  // The codes of exceptions begin with 0xC0.
  if (process->was_killed || status >> 24 == 0xC0)
    process->result.signal = process->was_killed ? SIGNAL_KILL : SIGNAL_CRASH;
  else
    process->result.exit_status = (int)(status & 0xff);
  HANDLE *handles[] = {&process->streams[1], &process->streams[2], &process->interruption,
                       &process->job, &process->handle};
  for (size_t i = 0; i < ARRAYSIZE(handles); i++) close_stream(handles[i]);
  *result = process->result;
  return !progress_cancelled(process->options.progress) || error_cancelled(error);
}

bool process_run(Arena *arena, ProcessOptions options, ProcessResult *result, Error *error) {
  Process *process = process_start(arena, options, error);
  return process && process_finish(process, result, error);
}
