// Crashes and interruptions of this program, and the chain of calls that it is in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  TRAP_ADDRESS,
  TRAP_STACK,  // The stack of the thread that called traps_catch is full.
  TRAP_DIVISION,
  TRAP_INSTRUCTION,
  TRAP_ABORT,
  TRAP_INTERRUPT,  // From process_interrupt.
  TRAP_TICK,
} TrapKind;

enum { TRAP_REGISTERS = 16 };

typedef struct {
  TrapKind kind;
  int status;  // What a shell would report had it ended the program.
  // For TRAP_ADDRESS. The processor does not tell an address that no program could have, but one of
  // the registers then holds it.
  bool knows_address, is_write;
  uint64_t address, registers[TRAP_REGISTERS];
} Trap;

// `handler` runs on the thread that was struck. If it returns, the instruction is tried again.
void traps_catch(void (*handler)(const Trap *));
// From now on a TRAP_TICK comes each time that this much of the processor's time is used. Below 1.
void traps_tick(double seconds);

typedef struct {
  uint64_t instruction;  // An address within the one that is under way.
  uint64_t stack;        // The lowest address of its variables.
} StackFrame;

// Visits this thread's frames, the innermost first, until `visit` returns false. In a trap's
// handler it goes on into the code that was struck, and it ends where the stack is damaged.
void stack_walk(bool (*visit)(StackFrame frame, void *data), void *data);
