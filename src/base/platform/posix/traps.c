#include "base/platform/traps.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unwind.h>

#include "base/address.h"
#include "base/array.h"
#include "base/platform/pages.h"

#ifndef SI_KERNEL
#define SI_KERNEL 0
#endif

enum { HANDLER_STACK_BYTES = 8 << 20, BELOW_STACK_BYTES = 4096 };

static void (*handle_trap)(const Trap *);
static _Thread_local uint64_t stack_top;
static _Thread_local sigjmp_buf *walk_escape;

static void read_registers(Trap *trap, ucontext_t *context) {
#if defined(__APPLE__) && defined(__aarch64__)
  uint64_t stack = context->uc_mcontext->__ss.__sp;
#elif defined(__x86_64__)
  greg_t *registers = context->uc_mcontext.gregs;
  // Unoptimized code holds an address in RAX, and a library function gets it in RDI or RSI.
  static const int order[] = {REG_RAX, REG_RDI, REG_RSI, REG_RDX, REG_RCX, REG_RBX, REG_R8, REG_R9};
  for (int i = 0; i < COUNT_OF(order); i++) trap->registers[i] = (uint64_t)registers[order[i]];
  trap->is_write = registers[REG_ERR] & 2;
  uint64_t stack = (uint64_t)registers[REG_RSP];
  if (trap->knows_address && trap->address == (uint64_t)registers[REG_RIP]) {
    // A call through a bad pointer: a walk must start from the caller.
    registers[REG_RIP] = *(greg_t *)pointer_at(stack) - 1;
    registers[REG_RSP] += sizeof(greg_t);
    return;
  }
#elif defined(__aarch64__)
  uint64_t stack = context->uc_mcontext.sp;
#else
#error "Say where this processor keeps its stack pointer."
#endif
  if (trap->knows_address && trap->address + BELOW_STACK_BYTES >= stack &&
      trap->address < stack_top)
    trap->kind = TRAP_STACK;
}

static void on_signal(int number, siginfo_t *cause, void *context) {
  bool is_address = number == SIGSEGV || number == SIGBUS;
  if (is_address && walk_escape) siglongjmp(*walk_escape, 1);
  int earlier_errno = errno;
  Trap trap = {.kind = is_address          ? TRAP_ADDRESS
                       : number == SIGFPE  ? TRAP_DIVISION
                       : number == SIGABRT ? TRAP_ABORT
                       : number == SIGXCPU ? TRAP_INTERRUPT
                       : number == SIGPROF ? TRAP_TICK
                                           : TRAP_INSTRUCTION,
               .status = 128 + number,
               .knows_address = cause->si_code > 0 && cause->si_code != SI_KERNEL,
               .address = address_of(cause->si_addr)};
  if (is_address) read_registers(&trap, context);
  handle_trap(&trap);
  errno = earlier_errno;
}

void traps_catch(void (*handler)(const Trap *)) {
  static const int signals[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,
                                SIGTRAP, SIGABRT, SIGXCPU, SIGPROF};
  handle_trap = handler;
  stack_top = address_of(__builtin_frame_address(0));
  sigaltstack(
      &(stack_t){.ss_sp = pages_reserve(HANDLER_STACK_BYTES), .ss_size = HANDLER_STACK_BYTES},
      NULL);
  struct sigaction action = {.sa_sigaction = on_signal,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
  sigemptyset(&action.sa_mask);
  sigaddset(&action.sa_mask, SIGXCPU);
  sigaddset(&action.sa_mask, SIGPROF);
  for (int i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &action, NULL);
}

void traps_tick(double seconds) {
  struct timeval interval = {.tv_usec = (suseconds_t)(seconds * 1e6)};
  setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL);
}

typedef struct {
  bool (*visit)(StackFrame, void *);
  void *data;
} StackWalk;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data) {
  const StackWalk *walk = data;
  int is_exact = 0;  // Otherwise it is where a call returns to.
  uint64_t instruction = _Unwind_GetIPInfo(context, &is_exact);
  StackFrame frame = {instruction - !is_exact, _Unwind_GetCFA(context)};
  return walk->visit(frame, walk->data) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void stack_walk(bool (*visit)(StackFrame frame, void *data), void *data) {
  sigjmp_buf escape;
  if (sigsetjmp(escape, 0) == 0) {
    walk_escape = &escape;
    _Unwind_Backtrace(visit_frame, &(StackWalk){visit, data});
  }
  walk_escape = NULL;
}
