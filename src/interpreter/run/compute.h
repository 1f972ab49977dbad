// Instructions whose result depends only on the lane's own registers.
#pragma once

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/levels.h"

void compute(const WarpStep *step);
// A special register, the active mask or the address of a local variable.
void compute_special(const WarpStep *step);

// Counts the work, and returns the lanes that did any. Arithmetic on floats is never an address's.
static inline uint32_t compute_work(const WarpStep *step, uint32_t data) {
  const Instruction *instruction = step->instruction;
  if (!(instruction->traits & IS_WORK)) return 0;
  uint32_t lanes = ptx_is_float(instruction->type) ? step->lanes : step->lanes & data;
  if (lanes)
    levels_add_work(step->worker, step->warp, lanes, instruction->opcode == DO_MAD ? 2 : 1);
  return lanes;
}
