#include "runtime/crash.h"

#include <stdlib.h>

#include "base/platform/library.h"
#include "base/platform/traps.h"
#include "runtime/guard.h"
#include "runtime/heap.h"
#include "runtime/memory.h"

enum { NULL_PAGE_BYTES = 4096 };
static const double TICK_SECONDS = 0.05;

static atomic_int host_ticks;

#define DAMAGED_HEAP                                                                               \
  "the C library found the heap damaged. Look for memory that is freed twice, was not allocated, " \
  "or is written past its end"

// Why abort() was called, by a function on the way to it.
static const struct {
  const char *functions, *cause;
} ABORT_CAUSES[] = {
    {"__assert_fail _assert _wassert", "an assert failed"},
    {"__cxa_throw __cxa_rethrow", "nothing caught the exception that it threw"},
    {"_ZSt9terminatev", "std::terminate was called, as it is for a thread that is not joined"},
    {"__stack_chk_fail", "it had written past the end of a local array"},
    {"malloc __libc_malloc free cfree __libc_free calloc __libc_calloc realloc __libc_realloc",
     DAMAGED_HEAP},
};

static bool seek_abort_cause(StackFrame frame, void *cause) {
  const char *function = library_function_name(frame.instruction);
  for (int i = 0; *function && i < COUNT_OF(ABORT_CAUSES); i++)
    if (text_is_among(function, ABORT_CAUSES[i].functions))
      *(const char **)cause = ABORT_CAUSES[i].cause;
  return call_line_at(frame.instruction).line == 0;
}

// Without a region for the address itself, the processor has not told it.
static Place place_struck(const Trap *trap) {
  Place place = {0};
  if (trap->knows_address) place.region = memory_mapped_near(trap->address, &place.offset);
  for (int i = 0; !place.region && i < (trap->knows_address ? 1 : TRAP_REGISTERS); i++) {
    uint64_t address = trap->knows_address ? trap->address : trap->registers[i];
    place.region = machine_region_at(runtime.machine, address, &place.offset);
    if (place.region && place.region->kind == REGION_MAPPED) place.region = NULL;
  }
  return place;
}

// Nothing is allocated for these, since the heap may be what went wrong.
static void leave_last_words(const Trap *trap, const char *call) {
  RuntimeWatch *watch = runtime.watch;
  const char *cause =
      "it used an address that is not its own. Look for an index far out of range, "
      "or a pointer that was never set";
  if (trap->kind == TRAP_STACK)
    cause =
        "its stack overflowed. Look for a recursion that never ends, or a local array of "
        "several megabytes, which needs malloc or new";
  else if (trap->kind == TRAP_DIVISION)
    cause = "it divided an integer by zero";
  else if (trap->kind == TRAP_INSTRUCTION)
    cause = "it reached a trap, such as the end of a function that must return a value";
  else if (trap->kind == TRAP_ABORT) {
    cause = "abort() was called";
    stack_walk(seek_abort_cause, &cause);
  } else if (call && text_is_among(call, "malloc calloc realloc free new[] delete delete[]"))
    cause = DAMAGED_HEAP;
  else if (trap->knows_address && trap->address < NULL_PAGE_BYTES)
    cause = "it followed a null pointer";

  SourceLine line = watch->line = call_line();
  char place[256] = "";
  if (line.line)
    snprintf(place, sizeof place, " on line %d%s%s", line.line, line.source ? " of " : "",
             line.source ? runtime.options.compiled->sources.items[line.source].file.path : "");
  watch->kind = trap->kind == TRAP_DIVISION ? FINDING_DIVISION_BY_ZERO : FINDING_CRASH;
  snprintf(watch->message, sizeof watch->message, "The host code crashed%s%s%s: %s.", place,
           call ? ", in " : "", call ? call : "", cause);
}

static void report_use_of(Place place, const Trap *trap) {
  const Region *region = place.region;
  const char *line = line_text(call_line());
  if (region->kind != REGION_MAPPED)
    call_report(FINDING_CRASH, false,
                "The host code follows a device pointer on %s, and crashes: %s is in the device's "
                "memory, which only kernels can use. Copy it with cudaMemcpy, or allocate it with "
                "cudaMallocManaged.",
                line, memory_text(region));
  else if (region->bytes)
    call_report(FINDING_OUT_OF_BOUNDS, false,
                "The host code %s byte %s of %s on %s, but that has only %s.",
                trap->is_write ? "writes" : "reads", text_grouped(runtime.scratch, place.offset),
                memory_text(region), line, bytes_text((uint64_t)region->size));
  else {
    call_mention(region->freed);
    call_report(FINDING_OUT_OF_BOUNDS, false, "The host code uses %s on %s, after %s freed it.",
                memory_text(region), line, line_text(region->freed));
  }
}

// The machine's state cannot be trusted after this, so the run ends without a trace.
static _Noreturn void fail_in_machine(const Trap *trap) {
  Error error;
  error_set(&error, ERROR_MACHINE,
            "upsweep crashed while it ran a kernel (signal %d). Host code that writes outside its "
            "own arrays can cause this; if yours does not, the fault is upsweep's",
            trap->status - 128);
  runtime.watch->is_stopping = true;
  runtime.options.stop(&error, trap->status);
  __builtin_trap();
}

static void count_tick(void) {
  if (runtime.watch->is_computing || runtime.watch->is_stopping) return;
  double most = runtime.options.host_seconds;
  if (++host_ticks * TICK_SECONDS < most || call_is_under_way() || !call_try_lock("A tick")) return;
  call_report(FINDING_TIMEOUT, false,
              "The host code had run for %g seconds, and was stopped on %s. Look for a loop that "
              "never ends.",
              most, line_text(call_line()));
  call_stop(NULL, STATUS_KILLED);
}

static void on_trap(const Trap *trap) {
  // Whoever holds the lock heeds the watch before letting go.
  if (trap->kind == TRAP_INTERRUPT) {
    if (!call_is_under_way() && call_try_lock("An interruption")) call_unlock();
    return;
  }
  if (trap->kind == TRAP_TICK) {
    count_tick();
    return;
  }
  bool is_in_call = call_is_under_way();
  if (is_in_call && runtime.watch->is_stopping) _Exit(trap->status);
  bool is_machines = runtime.watch->is_computing && (is_in_call || !call_is_in_host_code());
  if (is_machines && trap->kind != TRAP_STACK) fail_in_machine(trap);

  call_lock("A crash");
  bool is_access = trap->kind == TRAP_ADDRESS || trap->kind == TRAP_STACK;
  if (is_access && !is_in_call && guard_catch(trap)) {
    call_unlock();
    return;
  }
  leave_last_words(trap, is_in_call ? runtime.call : NULL);
  runtime.watch->is_stopping = true;
  fflush(stdout);
  heap_report_overruns();
  Place place = trap->kind == TRAP_ADDRESS && !is_in_call ? place_struck(trap) : (Place){0};
  if (place.region)
    report_use_of(place, trap);
  else
    call_report(runtime.watch->kind, false, "%s", runtime.watch->message);
  call_stop(NULL, trap->status);
}

void crash_catch(void) {
  traps_catch(on_trap);
  if (runtime.options.host_seconds > 0) traps_tick(TICK_SECONDS);
}

void crash_restart_clock(void) {
  host_ticks = 0;
}
