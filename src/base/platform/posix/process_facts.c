#include "base/platform/posix/process_facts.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "base/platform/filesystem.h"

void process_on_exit(void (*hook)(int status, void *unused)) {
  on_exit(hook, NULL);
}

const char *process_own_path(Arena *arena) {
  (void)arena;
  return PROCESS_THIS_PROGRAM;
}

ProcessUsage process_usage_of(pid_t id) {
  ProcessUsage usage = {0};
  char text[128];
  snprintf(text, sizeof text, "/proc/%ld/statm", (long)id);
  FILE *sizes = stream_open(text);
  // The second number is the count of pages in memory.
  const char *resident = sizes && fgets(text, sizeof text, sizes) ? strchr(text, ' ') : NULL;
  if (resident) usage.resident_bytes = strtoll(resident, NULL, 10) * sysconf(_SC_PAGESIZE);
  if (sizes) fclose(sizes);
  clockid_t clock;
  struct timespec used;
  if (clock_getcpuclockid(id, &clock) == 0 && clock_gettime(clock, &used) == 0)
    usage.processor_seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
  return usage;
}

bool process_make_stream(int ends[2], bool is_socket) {
  return (is_socket ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                    : pipe2(ends, O_CLOEXEC)) == 0;
}
