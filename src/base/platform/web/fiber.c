// WebAssembly cannot switch stacks. Binaryen's Asyncify pass, which ports/web/pack.py runs, gives
// each function a way to put its locals aside and return, and later to take them up again. It is
// driven from here, inside the module: going through JavaScript takes ten times as long.
#include <emscripten/stack.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/platform/web/fibers.h"

typedef struct {
  char *next, *end;
} SavedLocals;

#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(#name))) void name
ASYNCIFY(start_unwind)(SavedLocals *);
ASYNCIFY(stop_unwind)(void);
ASYNCIFY(start_rewind)(SavedLocals *);
ASYNCIFY(stop_rewind)(void);
void _emscripten_stack_restore(uintptr_t pointer);

// The stack holds only the variables whose addresses are taken.
enum { KERNEL_STACK_BYTES = 32 << 10, STACK_BYTES_TO_A_SAVED_BYTE = 4 };

struct Fiber {
  SavedLocals saved;
  void (*entry)(void);
  uintptr_t stack_pointer;
  bool is_suspended;
  _Alignas(16) char memory[];  // The saved locals, and then the stack.
};

static Fiber *current;

Fiber *fiber_new_sized(void (*entry)(void), size_t stack_bytes) {
  size_t saved_bytes = stack_bytes / STACK_BYTES_TO_A_SAVED_BYTE;
  Fiber *fiber = aligned_alloc(_Alignof(Fiber), sizeof *fiber + saved_bytes + stack_bytes);
  if (!fiber) return NULL;
  char *stack = fiber->memory + saved_bytes;
  *fiber = (Fiber){{fiber->memory, stack}, entry, (uintptr_t)(stack + stack_bytes), false};
  return fiber;
}

Fiber *fiber_new(void (*entry)(void)) {
  return fiber_new_sized(entry, KERNEL_STACK_BYTES);
}

void fiber_free(Fiber *fiber) {
  free(fiber);
}

Fiber *fiber_current(void) {
  return current;
}

// Asyncify leaves this function and the next as they are, so unwinding ends here.
__attribute__((noinline)) void fiber_resume(Fiber *fiber) {
  Fiber *caller = current;
  uintptr_t caller_stack = emscripten_stack_get_current();
  current = fiber;
  _emscripten_stack_restore(fiber->stack_pointer);
  if (fiber->is_suspended) start_rewind(&fiber->saved);
  fiber->entry();
  stop_unwind();
  _emscripten_stack_restore(caller_stack);
  current = caller;
}

// Rewinding calls it a second time, and need not pass the same argument.
__attribute__((noinline)) void fiber_suspend(Fiber *fiber) {
  fiber = current;
  fiber->is_suspended = !fiber->is_suspended;
  if (!fiber->is_suspended) {
    stop_rewind();
    return;
  }
  fiber->stack_pointer = emscripten_stack_get_current();
  start_unwind(&fiber->saved);
}
