// One poll loop feeds the child and drains both its outputs, so neither side can block the other.
// Its standard input is a socket, since only a socket can be written without risking SIGPIPE.
#include "base/platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform/clock.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/platform/posix/process_facts.h"

enum { STREAM_COUNT = 3, POLL_MILLISECONDS = 20, DEFAULT_MOST_BYTES = 512 << 20 };

struct Process {
  ProcessOptions options;
  pid_t id;
  int streams[STREAM_COUNT];  // Our ends of its stdin, stdout and stderr; -1 once closed.
  double started;
  bool stopped;
  ProcessResult result;
};

const char *process_signal_name(int signal) {
  return strsignal(signal);
}

long process_own_id(void) {
  return getpid();
}

bool process_exists(long id) {
  return kill((pid_t)id, 0) == 0 || errno != ESRCH;
}

static bool is_program(const char *path) {
  return path_kind(path) == PATH_FILE && access(path, X_OK) == 0;
}

const char *process_find(Arena *arena, const char *name) {
  if (text_equal(name, PROCESS_THIS_PROGRAM)) return process_own_path(arena);
  if (strchr(name, '/')) return is_program(name) ? name : NULL;
  const char *folders = getenv("PATH");
  if (!folders) folders = "/usr/local/bin:/usr/bin:/bin";
  while (*folders) {
    int length = (int)strcspn(folders, ":");
    const char *path = arena_printf(arena, "%.*s/%s", length, folders, name);
    if (length && is_program(path)) return path;
    folders += length + (folders[length] == ':');
  }
  return NULL;
}

static void close_stream(int *stream) {
  if (*stream >= 0) close(*stream);
  *stream = -1;
}

// Returns 0 or an errno.
static int spawn(Process *process, const char *path, const int child_streams[STREAM_COUNT]) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = process->options.shares_input; i < STREAM_COUNT; i++)
    posix_spawn_file_actions_adddup2(&actions, child_streams[i], i);
  if (process->options.folder)
    posix_spawn_file_actions_addchdir_np(&actions, process->options.folder);

  posix_spawnattr_t attributes;
  sigset_t no_signals;
  sigemptyset(&no_signals);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  // In our session but another group, reading the terminal would stop it.
  int apart = process->options.shares_input ? POSIX_SPAWN_SETSID : POSIX_SPAWN_SETPGROUP;
  posix_spawnattr_setflags(&attributes, apart | POSIX_SPAWN_SETSIGMASK);

  int cause = posix_spawn(&process->id, path, &actions, &attributes,
                          (char *const *)process->options.arguments, environment_all());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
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

  int cause = 0, child_streams[STREAM_COUNT];
  for (int i = 0; i < STREAM_COUNT; i++) {
    int ends[2] = {-1, -1};
    if (!process_make_stream(ends, i == STDIN_FILENO)) cause = errno;
    process->streams[i] = ends[0];
    child_streams[i] = ends[1];
  }
  if (!cause) cause = spawn(process, path, child_streams);
  for (int i = 0; i < STREAM_COUNT; i++) {
    close_stream(&child_streams[i]);
    if (cause) close_stream(&process->streams[i]);
  }
  if (cause) error_set(error, ERROR_MACHINE, "cannot start %s: %s", name, strerror(cause));
  return cause ? NULL : process;
}

void process_stop(Process *process) {
  if (!process->stopped) kill(-process->id, SIGKILL);
  process->stopped = true;
}

static void enforce_limits(Process *process) {
  const ProcessOptions *options = &process->options;
  ProcessResult *result = &process->result;
  if (process->stopped) return;
  result->timed_out = options->seconds > 0 && clock_seconds() - process->started > options->seconds;
  result->overflowed = result->output.length + result->errors.length > options->most_bytes;
  if (result->timed_out || result->overflowed || progress_cancelled(options->progress))
    process_stop(process);
}

static void drain(int *stream, Text *text) {
  char piece[64 * 1024];
  ssize_t size = read(*stream, piece, sizeof piece);
  if (size > 0)
    text_append_bytes(text, piece, (size_t)size);
  else if (size == 0 || errno != EINTR)
    close_stream(stream);
}

// Waits until the child can take input or has output, for at most `milliseconds`. Returns whether
// there was output.
static bool attend(Process *process, int milliseconds, bool has_input) {
  int *streams = process->streams;
  struct pollfd waits[STREAM_COUNT] = {
      {has_input ? streams[0] : -1, POLLOUT, 0}, {streams[1], POLLIN, 0}, {streams[2], POLLIN, 0}};
  poll(waits, STREAM_COUNT, milliseconds);
  if (waits[1].revents) drain(&streams[1], &process->result.output);
  if (waits[2].revents) drain(&streams[2], &process->result.errors);
  enforce_limits(process);
  return waits[1].revents || waits[2].revents;
}

bool process_feed(Process *process, const void *bytes, size_t size) {
  for (const char *next = bytes; size;) {
    attend(process, POLL_MILLISECONDS, true);
    if (process->stopped) return false;
    ssize_t sent = send(process->streams[0], next, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) return false;
    if (sent < 0) continue;
    next += sent;
    size -= (size_t)sent;
  }
  return true;
}

// Leaves the child unreaped, so that its group's number cannot be reused before it is stopped.
static bool has_ended(const Process *process) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

const ProcessResult *process_watch(Process *process) {
  if (process->stopped || has_ended(process)) return NULL;
  attend(process, process->streams[1] < 0 && process->streams[2] < 0 ? 1 : POLL_MILLISECONDS,
         false);
  return &process->result;
}

size_t process_offer(Process *process, const void *bytes, size_t size) {
  ssize_t sent = send(process->streams[0], bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT);
  return sent > 0 ? (size_t)sent : 0;
}

void process_end_input(Process *process) {
  close_stream(&process->streams[0]);
}

void process_interrupt(Process *process) {
  if (!process->stopped) kill(process->id, SIGXCPU);
}

ProcessUsage process_usage(const Process *process) {
  return process_usage_of(process->id);
}

int64_t process_machine_memory(void) {
  return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

bool process_finish(Process *process, ProcessResult *result, Error *error) {
  int *streams = process->streams;
  process_end_input(process);
  while (process_watch(process)) continue;
  while (!process->stopped && attend(process, 0, false)) continue;
  process_stop(process);
  close_stream(&streams[1]);
  close_stream(&streams[2]);

  int status = 0;
  pid_t ended;
  do ended = waitpid(process->id, &status, 0);
  while (ended < 0 && errno == EINTR);
  if (ended > 0 && WIFEXITED(status)) process->result.exit_status = WEXITSTATUS(status);
  if (ended > 0 && WIFSIGNALED(status)) process->result.signal = WTERMSIG(status);
  *result = process->result;
  return !progress_cancelled(process->options.progress) || error_cancelled(error);
}

bool process_run(Arena *arena, ProcessOptions options, ProcessResult *result, Error *error) {
  Process *process = process_start(arena, options, error);
  return process && process_finish(process, result, error);
}
