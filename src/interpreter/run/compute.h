// Instructions whose result depends only on the lane's own registers.
#pragma once

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/levels.h"

void compute_in_full(const WarpStep *step);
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

static inline void compute(const WarpStep *step) {
  const Instruction *instruction = step->instruction;
  if (!instruction->quick || step->block->is_recorded) {
    compute_in_full(step);
    return;
  }
  const Register *a = step_operand(step, 0), *b = step_operand(step, 1), *c = step_operand(step, 2);
  uint32_t lanes = step->lanes, data = a->data | b->data | c->data;
  if ((a->unset | b->unset | c->unset) & lanes) {
    compute_in_full(step);
    return;
  }
  Register *out = step_result(step, 0);
  QuickLoop *loop = QUICK_LOOPS[instruction->quick];
  if ((lanes | step->warp->gone) == ALL_LANES && out != a && out != b && out != c) {
    loop(out->values, a->values, b->values, c->values);
  } else {
    _Alignas(32) uint64_t results[WARP_LANES];
    loop(results, a->values, b->values, c->values);
    quick_blend(out->values, results, lanes);
  }
  out->data = with_lanes(out->data, lanes, data | compute_work(step, data));
  out->unset &= ~lanes;
}
