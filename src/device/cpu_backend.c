// The CPU as a device. Its memory is mapped, so that room for events costs nothing until used.
#include <errno.h>
#include <string.h>

#include "base/platform/pages.h"
#include "device/cpu_scheduler.h"

static void *cpu_open(Error *error) {
  CpuScheduler *scheduler = cpu_scheduler_new();
  if (!scheduler) error_set(error, ERROR_MACHINE, "no memory for the CPU back end");
  return scheduler;
}

static void cpu_close(void *state) {
  cpu_scheduler_free(state);
}

static void *checked(void *memory, size_t size, Error *error) {
  if (!memory)
    error_set(error, ERROR_MACHINE, "cannot allocate %zu MiB: %s", size >> 20, strerror(errno));
  return memory;
}

static void *cpu_allocate(size_t size, Error *error) {
  return checked(pages_reserve(size), size, error);
}

static void *cpu_allocate_unset(size_t size, Error *error) {
  return checked(pages_reserve_unset(size), size, error);
}

static bool cpu_clear(void *memory, size_t size, Error *error) {
  (void)error;
  memset(memory, 0, size);
  return true;
}

static bool cpu_copy(void *to, const void *from, size_t size, Error *error) {
  (void)error;
  memcpy(to, from, size);
  return true;
}

static bool cpu_launch(void *state, LaunchRequest *request, Error *error) {
  return cpu_scheduler_run(state, request, error);
}

const DeviceBackend *cpu_backend(void) {
  static const DeviceBackend backend = {cpu_open,      cpu_close,  cpu_allocate,
                                        pages_release, cpu_clear,  cpu_copy,
                                        cpu_copy,      cpu_launch, cpu_allocate_unset};
  return &backend;
}
