// ucontext works everywhere, but makes a system call at each switch, and a large run switches tens
// of millions of times. On x86-64 a switch only has to swap the registers that a call preserves.
#include "base/platform/fiber.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/platform/pages.h"
#include "base/platform/thread.h"

#if defined(__x86_64__) && defined(__ELF__)

typedef struct {
  void *stack_pointer;
} FiberContext;

void fiber_swap_context(FiberContext *save, const FiberContext *load);
__asm__(
    ".pushsection .text\n"
    ".globl fiber_swap_context\n"
    ".hidden fiber_swap_context\n"
    ".type fiber_swap_context, @function\n"
    "fiber_swap_context:\n"
    "  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
    "  mov %rsp, (%rdi)\n"
    "  mov (%rsi), %rsp\n"
    "  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
    "  ret\n"
    ".popsection\n");

// Six registers, the address to return to, and a word that aligns the stack as a call would.
static void make_context(FiberContext *context, char *stack, size_t size, void (*entry)(void)) {
  uintptr_t *frame = (uintptr_t *)(stack + size) - 8;
  memset(frame, 0, 8 * sizeof *frame);
  frame[6] = (uintptr_t)entry;
  context->stack_pointer = frame;
}

#else

#include <ucontext.h>

typedef ucontext_t FiberContext;

static void fiber_swap_context(FiberContext *save, const FiberContext *load) {
  swapcontext(save, load);
}

static void make_context(FiberContext *context, char *stack, size_t size, void (*entry)(void)) {
  getcontext(context);
  context->uc_stack.ss_sp = stack;
  context->uc_stack.ss_size = size;
  makecontext(context, entry, 0);
}

#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define ANNOUNCE_SWITCH __sanitizer_start_switch_fiber
#define CONFIRM_SWITCH __sanitizer_finish_switch_fiber
#define FORGET_STACK ASAN_UNPOISON_MEMORY_REGION
#else
#define ANNOUNCE_SWITCH(fake_stack, bottom, size) (void)(fake_stack)
#define CONFIRM_SWITCH(fake_stack, bottom, size) (void)(fake_stack)
#define FORGET_STACK(bottom, size) (void)(size)
#endif

enum { MAPPING_SIZE = 128 * 1024, CACHE_LINE = 64, STAGGERS = 32 };
enum { STACKS_A_BATCH = 64, MOST_SPARE_STACKS = 1024 };

// It lives at the top of its own stack.
struct Fiber {
  FiberContext own, caller;
  void (*entry)(void);
  char *stack;
  size_t stack_size;
  const void *caller_stack;
  size_t caller_stack_size;
};

static _Thread_local Fiber *resumed;

static void start(void) {
  CONFIRM_SWITCH(NULL, &resumed->caller_stack, &resumed->caller_stack_size);
  resumed->entry();
}

// One block's worth is kept between runs: mapping them takes a good part of a small run's time.
static struct {
  Mutex lock;
  char *stacks[MOST_SPARE_STACKS];
  int count;
} spare = {.lock = MUTEX_INITIALIZER};

// Stacks are mapped many at once, for the same reason.
static char *take_stack(void) {
  mutex_lock(&spare.lock);
  char *batch = spare.count ? NULL : pages_reserve((size_t)STACKS_A_BATCH * MAPPING_SIZE);
  for (int i = 0; batch && i < STACKS_A_BATCH; i++)
    spare.stacks[spare.count++] = batch + (size_t)i * MAPPING_SIZE;
  char *stack = spare.count ? spare.stacks[--spare.count] : NULL;
  mutex_unlock(&spare.lock);
  return stack;
}

static void release_stack(char *stack) {
  mutex_lock(&spare.lock);
  bool has_room = spare.count < MOST_SPARE_STACKS;
  if (has_room) spare.stacks[spare.count++] = stack;
  mutex_unlock(&spare.lock);
  if (!has_room) pages_release(stack, MAPPING_SIZE);
}

Fiber *fiber_new(void (*entry)(void)) {
  char *stack = take_stack();
  if (!stack) return NULL;
  // Stacks that all began at the same offset would compete for the same few cache sets.
  size_t stagger = (uintptr_t)stack / MAPPING_SIZE % STAGGERS * CACHE_LINE;
  size_t size = (MAPPING_SIZE - sizeof(Fiber)) / CACHE_LINE * CACHE_LINE - stagger;
  Fiber *fiber = (Fiber *)(stack + size);
  *fiber = (Fiber){.entry = entry, .stack = stack, .stack_size = size};
  make_context(&fiber->own, stack, size, start);
  return fiber;
}

void fiber_free(Fiber *fiber) {
  char *stack = fiber->stack;
  FORGET_STACK(stack, MAPPING_SIZE);
  release_stack(stack);
}

void fiber_resume(Fiber *fiber) {
  void *fake_stack = NULL;
  resumed = fiber;
  ANNOUNCE_SWITCH(&fake_stack, fiber->stack, fiber->stack_size);
  fiber_swap_context(&fiber->caller, &fiber->own);
  CONFIRM_SWITCH(fake_stack, NULL, NULL);
}

void fiber_suspend(Fiber *fiber) {
  void *fake_stack = NULL;
  ANNOUNCE_SWITCH(&fake_stack, fiber->caller_stack, fiber->caller_stack_size);
  fiber_swap_context(&fiber->own, &fiber->caller);
  CONFIRM_SWITCH(fake_stack, &fiber->caller_stack, &fiber->caller_stack_size);
}
