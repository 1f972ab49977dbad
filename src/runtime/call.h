// What every call of the runtime shares: the state, the one lock, the caller's line, and failing.
#pragma once

#include "base/text.h"
#include "cuda/driver_types.h"
#include "runtime/guard.h"
#include "runtime/runtime.h"

typedef struct {
  RuntimeOptions options;
  Machine *machine;
  RuntimeWatch *watch;
  Arena *lasting;  // For what the library registers.
  Arena *arena;    // Until runtime_reset.
  Arena *scratch;  // Until the call returns.
  const char *call;
  // A kernel's fault spoils the device for good, but the host learns of it only when it next waits.
  cudaError_t unseen_fault, spoiled;
} Runtime;

extern Runtime runtime;

// A row of the table that a user's library is linked against. The functions are static, since a
// build with CUDA holds NVIDIA's under the same names.
typedef struct {
  const char *name;
  void (*function)(void);
} RuntimeCall;

#define CALL_AS(name, function) \
  { name, (void (*)(void))(function) }
#define CALL(function) CALL_AS(#function, function)

// Each is ended by a row without a name.
extern const RuntimeCall BLAS_CALLS[], COPY_CALLS[], DEVICE_CALLS[], ERROR_CALLS[], HEAP_CALLS[],
    LAUNCH_CALLS[], MEMORY_CALLS[], MODULE_CALLS[], POINTER_CALLS[], STREAM_CALLS[];

// Holds the lock until the function returns, with the pages that the device is using open.
#define BEGIN_CALL_AS(name) \
  __attribute__((cleanup(guard_leave), unused)) bool is_outermost = guard_enter(name)
#define BEGIN_CALL BEGIN_CALL_AS(__func__)
// For a call that needs the device, and so fails once that is spoiled.
#define BEGIN_DEVICE_CALL \
  BEGIN_CALL;             \
  if (runtime.spoiled) return call_result(runtime.spoiled)
#define RETURN_IF_ERROR(expression)     \
  do {                                  \
    cudaError_t failure = (expression); \
    if (failure) return failure;        \
  } while (0)

// The lock alone, for what touches no device memory. False if this thread holds it already.
bool call_lock(const char *name);
bool call_try_lock(const char *name);
void call_unlock(void);
bool call_is_under_way(void);  // On this thread.

bool call_is_in_host_code(void);  // Whether the user's code is among this thread's callers.
SourceLine call_line(void);       // In the user's files.
void call_set_line(SourceLine line);
SourceLine call_line_at(uint64_t instruction);  // Line 0 outside the user's code.
const char *line_text(SourceLine line);         // "line 12"
const char *line_source(SourceLine line);       // What is written there; "" if nothing is.

// Adds a line to the next finding.
void call_mention(SourceLine line);
// A finding at the call's line.
void call_report(FindingKind kind, bool is_warning, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// An api-error. The words follow "cudaMemcpy on line 14". Returns `code`, as the last error too.
cudaError_t call_fail(cudaError_t code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Fails if the place for a result is a null pointer.
cudaError_t call_need(const void *result);
cudaError_t call_need_flags(unsigned flags, unsigned known);
cudaError_t call_result(cudaError_t code);  // Keeps it for cudaGetLastError.
void call_forget_error(void);
const char *error_name(cudaError_t code);

// The host has waited for the device: it gets what kernels printed, and learns of their faults.
cudaError_t call_catch_up(void);
void call_count_printing(void);

// Ends the run: for what may be right but that we cannot do. The words follow the call's name.
_Noreturn void call_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void call_stop(const Error *refusal, int status);
// Stops the run if that has been asked for from outside.
void call_heed_watch(void);

enum { STATUS_KILLED = 137 };

const char *bytes_text(uint64_t count);  // "1,000 bytes"
