// A page starts no program. Since no Process comes to be, nothing that takes one is called.
#include "base/platform/process.h"

#include <stdlib.h>

long process_own_id(void) {
  return 1;
}

bool process_exists(long id) {
  return id == process_own_id();
}

const char *process_find(Arena *arena, const char *name) {
  (void)arena, (void)name;
  return NULL;
}

Process *process_start(Arena *arena, ProcessOptions options, Error *error) {
  (void)arena, (void)options;
  error_set(error, ERROR_MACHINE,
            "a browser cannot start a program, so this needs the desktop app");
  return NULL;
}

bool process_run(Arena *arena, ProcessOptions options, ProcessResult *result, Error *error) {
  (void)result;
  return process_start(arena, options, error);
}

int64_t process_machine_memory(void) {
  return (int64_t)2 << 30;  // MAXIMUM_MEMORY, in ports/web/program.cmake.
}

#pragma clang diagnostic ignored "-Wunused-parameter"
// clang-format off
#define UNREACHED { abort(); }
const char *process_signal_name(int signal) UNREACHED
bool process_feed(Process *process, const void *bytes, size_t size) UNREACHED
bool process_finish(Process *process, ProcessResult *result, Error *error) UNREACHED
void process_stop(Process *process) UNREACHED
const ProcessResult *process_watch(Process *process) UNREACHED
size_t process_offer(Process *process, const void *bytes, size_t size) UNREACHED
void process_end_input(Process *process) UNREACHED
void process_interrupt(Process *process) UNREACHED
ProcessUsage process_usage(const Process *process) UNREACHED
