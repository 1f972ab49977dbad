#include "base/platform/posix/process_facts.h"

#include <fcntl.h>
#include <libproc.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <mach/mach_time.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/platform/filesystem.h"

static void (*exit_hook)(int status, void *unused);

static void call_exit_hook(void) {
  exit_hook(0, NULL);
}

// The C library does not tell the status.
void process_on_exit(void (*hook)(int status, void *unused)) {
  exit_hook = hook;
  atexit(call_exit_hook);
}

const char *process_own_path(Arena *arena) {
  char path[PATH_MAX];
  return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path_absolute(arena, path)
                                                                   : NULL;
}

ProcessUsage process_usage_of(pid_t id) {
  struct proc_taskinfo task = {0};
  mach_timebase_info_data_t tick;
  proc_pidinfo(id, PROC_PIDTASKINFO, 0, &task, sizeof task);
  mach_timebase_info(&tick);
  double ticks = (double)(task.pti_total_user + task.pti_total_system);
  return (ProcessUsage){(int64_t)task.pti_resident_size, ticks * tick.numer / tick.denom * 1e-9};
}

bool process_make_stream(int ends[2], bool is_socket) {
  if ((is_socket ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) return false;
  for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
  if (is_socket) setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
  return true;
}
