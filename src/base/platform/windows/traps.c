// A crash is an exception, and is handled on the thread that it strikes. Nothing can interrupt a
// thread, so a second one suspends the first and calls the handler in its place.
#include "base/platform/traps.h"

#include <signal.h>

#include "base/address.h"
#include "base/platform/windows/system.h"

// Statuses are those that the same faults give on Linux.
enum {
  STATUS_OF_INSTRUCTION = 132,
  STATUS_OF_ABORT = 134,
  STATUS_OF_DIVISION = 136,
  STATUS_OF_ADDRESS = 139
};
enum { HANDLER_STACK_BYTES = 1 << 20, LOOK_MILLISECONDS = 20, MOST_TRIES = 100 };

static void (*handle_trap)(const Trap *);
static HANDLE first_thread;
static void *spare_stack;  // A fiber, on which the first thread goes on if its own stack is full.
static const CONTEXT *overflowed;
static _Atomic double tick_seconds;
static _Thread_local const CONTEXT *struck;  // Where a walk starts, while a handler runs.

static void handle(Trap trap, const CONTEXT *context) {
  const CONTEXT *outer = struck;
  struck = context;
  handle_trap(&trap);
  struck = outer;
}

static void WINAPI on_overflow(void *unused) {
  (void)unused;
  handle((Trap){.kind = TRAP_STACK, STATUS_OF_ADDRESS}, overflowed);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
  const EXCEPTION_RECORD *record = exception->ExceptionRecord;
  const CONTEXT *at = exception->ContextRecord;
  if (record->ExceptionCode == EXCEPTION_STACK_OVERFLOW && IsThreadAFiber()) {
    overflowed = at;
    SwitchToFiber(spare_stack);
  }
  Trap trap = {TRAP_ADDRESS, STATUS_OF_ADDRESS,
               .registers = {at->Rax, at->Rcx, at->Rdx, at->R8, at->R9, at->Rdi, at->Rsi, at->Rbx}};
  switch (record->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
      trap.is_write = record->ExceptionInformation[0] == EXCEPTION_WRITE_FAULT;
      trap.address = record->ExceptionInformation[1];
      trap.knows_address = trap.address != UINT64_MAX;
      break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW: trap = (Trap){.kind = TRAP_DIVISION, STATUS_OF_DIVISION}; break;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
    case EXCEPTION_BREAKPOINT:
      trap = (Trap){.kind = TRAP_INSTRUCTION, STATUS_OF_INSTRUCTION};
      break;
    default: return EXCEPTION_CONTINUE_SEARCH;
  }
  handle(trap, at);
  return EXCEPTION_CONTINUE_EXECUTION;
}

static void on_abort(int number) {
  (void)number;
  handle((Trap){.kind = TRAP_ABORT, STATUS_OF_ABORT}, NULL);
}

// There it may hold the lock of the heap or of a stream, which the handler needs.
static bool is_in_system(uint64_t instruction) {
  static const char *const LIBRARIES[] = {"ntdll", "kernel32", "kernelbase", "ucrtbase"};
  static HMODULE modules[ARRAYSIZE(LIBRARIES)];
  MEMORY_BASIC_INFORMATION memory = {0};
  VirtualQuery(pointer_at(instruction), &memory, sizeof memory);
  bool is_in = false;
  for (size_t i = 0; i < ARRAYSIZE(LIBRARIES); i++) {
    if (!modules[i]) modules[i] = GetModuleHandleA(LIBRARIES[i]);
    is_in |= memory.AllocationBase == modules[i];
  }
  return is_in;
}

// One that never leaves the system is waiting there, and holds no lock.
static void interrupt(TrapKind kind) {
  for (int tries = 1;; tries++) {
    CONTEXT context = {.ContextFlags = CONTEXT_FULL};
    SuspendThread(first_thread);
    GetThreadContext(first_thread, &context);
    bool is_fit = tries == MOST_TRIES || !is_in_system(context.Rip);
    if (is_fit) handle((Trap){.kind = kind}, &context);
    ResumeThread(first_thread);
    if (is_fit) return;
    Sleep(tries % 2);
  }
}

static DWORD WINAPI watch(void *interruption) {
  for (double ticked = 0;;) {
    if (WaitForSingleObject(interruption, LOOK_MILLISECONDS) == WAIT_OBJECT_0)
      interrupt(TRAP_INTERRUPT);
    if (tick_seconds <= 0 || system_processor_seconds(GetCurrentProcess()) < ticked + tick_seconds)
      continue;
    ticked += tick_seconds;
    interrupt(TRAP_TICK);
  }
}

void traps_catch(void (*handler)(const Trap *)) {
  handle_trap = handler;
  ConvertThreadToFiber(NULL);
  spare_stack = CreateFiber(HANDLER_STACK_BYTES, on_overflow, NULL);
  AddVectoredExceptionHandler(1, on_exception);
  signal(SIGABRT, on_abort);
  is_in_system(0);  // Finds the libraries while no thread is suspended.
  first_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
  CreateThread(NULL, 0, watch, system_interruption(GetCurrentProcessId()), 0, NULL);
}

void traps_tick(double seconds) {
  tick_seconds = seconds;
}

static bool is_readable(uint64_t address) {
  MEMORY_BASIC_INFORMATION memory;
  return VirtualQuery(pointer_at(address), &memory, sizeof memory) && memory.State == MEM_COMMIT &&
         memory.Protect == PAGE_READWRITE;
}

// A function with no entry calls nothing, and so has its return address on top of the stack.
static bool leave_frame(CONTEXT *context) {
  DWORD64 base, frame, stack = context->Rsp;
  void *unused;
  RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(context->Rip, &base, NULL);
  // A function with a frame register is unwound from that, and an overrun may have spoiled it.
  bool has_frame = function && ((const BYTE *)pointer_at(base + function->UnwindData))[3];
  if (!is_readable(has_frame ? context->Rbp : stack)) return false;
  if (function) {
    RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, context->Rip, function, context, &unused, &frame,
                     NULL);
  } else {
    context->Rip = *(const DWORD64 *)pointer_at(stack);
    context->Rsp += sizeof(DWORD64);
  }
  return context->Rip && context->Rsp > stack;
}

void stack_walk(bool (*visit)(StackFrame frame, void *data), void *data) {
  CONTEXT context;
  if (struck)
    context = *struck;
  else
    RtlCaptureContext(&context);
  // Every frame but the first is at the place that its call returns to.
  for (int back = 0;
       visit((StackFrame){context.Rip - back, context.Rsp}, data) && leave_frame(&context);)
    back = 1;
}
