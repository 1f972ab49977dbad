// The table of all calls, and the runtime's life from the library's loading to the program's end.
#include "runtime/runtime.h"

#include <stdlib.h>

#include "base/platform/library.h"
#include "base/platform/process.h"
#include "runtime/blas.h"
#include "runtime/closed_pages.h"
#include "runtime/copy.h"
#include "runtime/crash.h"
#include "runtime/device.h"
#include "runtime/gpu/comparison.h"
#include "runtime/guard.h"
#include "runtime/heap.h"
#include "runtime/launch.h"
#include "runtime/modules.h"
#include "runtime/streams.h"

static long own_process;

// It skips the program's atexit functions, and would skip ours too.
static void exit_at_once(int status) {
  if (process_own_id() != own_process) _Exit(status);
  call_lock("_exit");
  call_stop(NULL, status & 0xff);
}

// It comes after the program's own atexit functions and destructors. The lock is kept, so that no
// other thread gets in again.
static void on_programs_exit(int status, void *data) {
  (void)data;
  if (process_own_id() != own_process || runtime.watch->is_stopping) return;
  guard_enter("exit");
  if (!runtime.options.exiting) call_stop(NULL, status & 0xff);
  runtime.watch->is_stopping = true;
  runtime.options.exiting();
}

static const RuntimeCall EXIT_CALLS[] = {
    CALL_AS("_exit", exit_at_once), CALL_AS("_Exit", exit_at_once), {0}};

static const RuntimeCall *const CALLS[] = {MODULE_CALLS, LAUNCH_CALLS, MEMORY_CALLS, POINTER_CALLS,
                                           COPY_CALLS,   STREAM_CALLS, DEVICE_CALLS, ERROR_CALLS,
                                           BLAS_CALLS,   HEAP_CALLS,   EXIT_CALLS};

static const RuntimeCall *call_at(int index) {
  for (int i = 0; i < COUNT_OF(CALLS); i++)
    for (const RuntimeCall *call = CALLS[i]; call->name; call++)
      if (index-- == 0) return call;
  return NULL;
}

NameArray runtime_call_names(Arena *arena) {
  NameArray names = {0};
  for (const RuntimeCall *call; (call = call_at(names.count));)
    ARRAY_PUSH(arena, names, call->name);
  return names;
}

LIBRARY_EXPORT LibraryFunction upsweep_runtime_entry(int index);
LibraryFunction upsweep_runtime_entry(int index) {
  return call_at(index)->function;
}

bool runtime_open(const RuntimeOptions *options, Error *error) {
  static RuntimeWatch unwatched;
  runtime = (Runtime){.options = *options,
                      .machine = options->machine,
                      .watch = options->watch ? options->watch : &unwatched,
                      .lasting = arena_new(),
                      .arena = arena_new(),
                      .scratch = arena_new()};
  own_process = process_own_id();
  device_reset();
  crash_catch();
  process_on_exit(on_programs_exit);
  return !options->compiled->library || library_load(options->compiled->library, error);
}

void (*runtime_function(const char *name))(void) {
  const char *library = runtime.options.compiled->library;
  return library ? library_function(library, name, &(Error){0}) : NULL;
}

void runtime_reset(void) {
  call_lock(__func__);
  closed_pages_open();
  order_reset();
  memory_reset();
  streams_reset();
  blas_reset();
  launch_reset();
  device_reset();
  comparison_reset();
  crash_restart_clock();
  arena_clear(runtime.arena);
  modules_reset();
  runtime.unseen_fault = runtime.spoiled = cudaSuccess;
  call_forget_error();
  call_unlock();
}

const char *runtime_finish(void) {
  BEGIN_CALL;
  call_count_printing();
  order_wait_for_all();
  heap_report_overruns();
  copy_report_short_ones();
  memory_hand_back_managed();
  return comparison_finish();
}
