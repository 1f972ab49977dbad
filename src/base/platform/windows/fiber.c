#include "base/platform/fiber.h"

#include <stdlib.h>

#include "base/platform/windows/system.h"

enum { FIRST_STACK_BYTES = 16 << 10, MOST_STACK_BYTES = 256 << 10 };

struct Fiber {
  void *own, *caller;
  void (*entry)(void);
};

static void WINAPI start(void *fiber) {
  ((Fiber *)fiber)->entry();
}

Fiber *fiber_new(void (*entry)(void)) {
  Fiber *fiber = malloc(sizeof *fiber);
  if (!fiber) return NULL;
  *fiber = (Fiber){.entry = entry};
  fiber->own = CreateFiberEx(FIRST_STACK_BYTES, MOST_STACK_BYTES, 0, start, fiber);
  if (fiber->own) return fiber;
  free(fiber);
  return NULL;
}

void fiber_free(Fiber *fiber) {
  DeleteFiber(fiber->own);
  free(fiber);
}

void fiber_resume(Fiber *fiber) {
  fiber->caller = IsThreadAFiber() ? GetCurrentFiber() : ConvertThreadToFiber(NULL);
  SwitchToFiber(fiber->own);
}

void fiber_suspend(Fiber *fiber) {
  SwitchToFiber(fiber->caller);
}
