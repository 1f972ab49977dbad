#include "base/platform/windows/system.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

bool system_failed(void) {
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE: errno = ENOENT; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: errno = EBUSY; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_COMMITMENT_LIMIT: errno = ENOMEM; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    case ERROR_INVALID_NAME: errno = EINVAL; break;
    default: errno = EIO;
  }
  return false;
}

char *system_path(Arena *arena, const char *path) {
  char *copy = arena_strdup(arena, path);
  for (char *at = copy; (at = strchr(at, '\\'));) *at = '/';
  return copy;
}

HANDLE system_interruption(DWORD process) {
  char name[48];
  snprintf(name, sizeof name, "upsweep-interruption-%lu", process);
  return CreateEventA(NULL, FALSE, FALSE, name);
}

double system_processor_seconds(HANDLE process) {
  union {
    FILETIME parts;
    uint64_t ticks;
  } times[4] = {0};
  GetProcessTimes(process, &times[0].parts, &times[1].parts, &times[2].parts, &times[3].parts);
  return (double)(times[2].ticks + times[3].ticks) * 1e-7;
}
