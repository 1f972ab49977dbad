#include "interpreter/run/hurry.h"

#include "interpreter/arithmetic/quick_forms.h"
#include "interpreter/run/compute.h"
#include "interpreter/run/plain_access.h"

#define INLINED __attribute__((always_inline)) static inline

// `active` is all ones in each of the step's lanes, or NULL if no other lane's registers matter.
INLINED bool run_arithmetic(const WarpStep *step, const uint64_t *active) {
  const Instruction *instruction = step->instruction;
  const Register *a = step_operand(step, 0), *b = step_operand(step, 1), *c = step_operand(step, 2);
  uint32_t lanes = step->lanes, data = a->data | b->data | c->data;
  if ((a->unset | b->unset | c->unset) & lanes) return false;
  Register *out = step_result(step, 0);
  _Alignas(64) uint64_t results[WARP_LANES];
  quick_apply(instruction->quick, active ? results : out->values, a->values, b->values, c->values);
  if (active)
    for (int i = 0; i < WARP_LANES; i++)
      out->values[i] ^= (out->values[i] ^ results[i]) & active[i];
  out->data = with_lanes(out->data, lanes, data | compute_work(step, data));
  out->unset &= ~lanes;
  return true;
}

// Returns where the lanes all go, or -1.
INLINED int follow_branch(const WarpStep *step, int pc, const uint64_t *active) {
  const Instruction *branch = step->instruction;
  if (branch->has_guard) {
    const Register *guard = &step->registers[branch->guard];
    uint64_t first = guard->values[first_lane(step->lanes)], differing = 0;
    for (int i = 0; i < WARP_LANES; i++) differing |= (guard->values[i] ^ first) & active[i];
    if (differing & 1 || guard->unset & step->lanes) return -1;
    if ((first & 1) == branch->guard_is_negated) return pc + 1;
  }
  if (branch->traits & RETURNS) return -1;
  if (branch->target > pc) return branch->target;
  Warp *warp = step->warp;
  int64_t most = step_machine(step)->options.most_laps;
  if (warp->polled || (warp->laps + 1) % LAPS_A_TURN == 0 || (most && warp->laps >= most))
    return -1;
  warp->laps++;
  return branch->target;
}

WIDE_LOOPS void hurry_run(WarpStep *shared_step, Strand *strand, int limit) {
  // A copy that nothing else can point to stays in registers.
  WarpStep step = *shared_step;
  const Instruction *instructions = step.context->code->instructions.items;
  step.lanes = shared_step->lanes = strand->lanes;
  _Alignas(64) uint64_t active[WARP_LANES];
  for (uint64_t i = 0; i < WARP_LANES; i++) active[i] = -((uint64_t)step.lanes >> i & 1);
  bool is_whole = (step.lanes | step.warp->gone) == ALL_LANES;
  // That schedule gives way at accesses.
  bool may_access = step_machine(&step)->options.schedule != SCHEDULE_RANDOM;
  int pc = strand->pc;
  while (pc < limit) {
    const Instruction *instruction = step.instruction = &instructions[pc];
    int next = pc + 1;
    if (instruction->quick && !instruction->has_guard) {
      if (!run_arithmetic(&step, is_whole ? NULL : active)) break;
    } else if (instruction->opcode == DO_BRA) {
      if ((next = follow_branch(&step, pc, active)) < 0) break;
    } else {
      shared_step->instruction = instruction;
      bool is_access = instruction->opcode == DO_LD || instruction->opcode == DO_ST;
      if (instruction->has_guard) break;
      if (instruction->opcode == DO_SPECIAL)
        compute_special(shared_step);
      else if (!is_access || !may_access || !plain_access_run(shared_step, active))
        break;
    }
    pc = next;
  }
  strand->pc = pc;
}
