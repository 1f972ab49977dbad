#include "interpreter/run/compute.h"

#include "base/platform/clock.h"
#include "interpreter/checks/unset.h"
#include "interpreter/faults.h"
#include "interpreter/record/recorder.h"
#include "interpreter/words.h"

// Of the H100 that the emulated device is described as.
enum { PROCESSORS = 132, WARPS_A_PROCESSOR = 64 };

static void check_divisor(const WarpStep *step) {
  const Register *divisor = step_operand(step, 1);
  const Run *run = step->worker->run;
  FOR_LANES (lane, step->lanes & ~divisor->unset) {
    if (ptx_extended(step->instruction->type, divisor->values[lane]) || run->is_library) continue;
    Actor actor = step_actor(step, lane);
    Found *found = report_open(step, FINDING_DIVISION_BY_ZERO, false, actor);
    if (found)
      report_close(step, found,
                   "%s divides an integer by zero on %s. A GPU does not stop for that: it goes on "
                   "with a result that means nothing.",
                   words_opening(run, actor), words_line(run->machine, actor.line));
    return;
  }
}

static uint64_t convert_address(const Instruction *instruction, uint64_t address) {
  if (instruction->opcode == DO_TO_GENERIC) return address_from_shared(address);
  if (instruction->opcode == DO_FROM_GENERIC) return address_to_shared(address);
  AddressTag tag = address_tag(address);
  if (instruction->space == IN_SHARED) return tag == TAG_SHARED;
  if (instruction->space == IN_LOCAL) return tag == TAG_LOCAL;
  return instruction->space == IN_GLOBAL && tag <= TAG_GLOBAL;
}

static void calculate_lanes(const WarpStep *step, uint64_t results[][WARP_LANES]) {
  const Instruction *instruction = step->instruction;
  const uint64_t *rows[MOST_OPERANDS] = {0};
  for (int i = 0; i < (instruction->quick ? 3 : instruction->operand_count); i++)
    rows[i] = step_operand(step, i)->values;
  if (instruction->quick) {
    quick_run(instruction->quick, results[0], rows[0], rows[1], rows[2]);
    return;
  }
  if (quick_divide(instruction, results[0], rows[0], rows[1])) return;
  bool converts_address =
      instruction->opcode >= DO_TO_GENERIC && instruction->opcode <= DO_ISSPACEP;
  FOR_LANES (lane, step->lanes) {
    Calculation calculation = {.carry = step->warp->carry >> lane & 1};
    for (int i = 0; i < instruction->operand_count; i++) calculation.in[i] = rows[i][lane];
    if (converts_address)
      calculation.out[0] = convert_address(instruction, calculation.in[0]);
    else
      calculate(instruction, &calculation);
    for (int i = 0; i < instruction->result_count; i++) results[i][lane] = calculation.out[i];
    step->warp->carry =
        with_lanes(step->warp->carry, 1U << lane, calculation.carry ? ALL_LANES : 0);
  }
}

static uint32_t garbage_of_result(const WarpStep *step, uint32_t lane) {
  const Instruction *instruction = step->instruction;
  uint32_t garbage[MOST_OPERANDS] = {0}, any = 0;
  bool are_all = true;
  for (int i = instruction->operand_count - 1; i >= 0; i--) {
    garbage[i] = register_get(step_operand(step, i), lane).garbage;
    any = garbage[i] ? garbage[i] : any;
    are_all &= garbage[i] || instruction->operands[i] < 0;
  }
  if (instruction->opcode == DO_SELP && !garbage[2])
    return garbage[!((step_operand(step, 2)->values[lane] ^ instruction->negated >> 2) & 1)];
  // The other half may be padding.
  if (instruction->opcode == DO_PACK || instruction->traits & PACKS) return are_all ? any : 0;
  // A test that is false, joined by && to one on garbage, is false; and likewise for ||.
  bool is_or = instruction->opcode == DO_OR;
  if (instruction->type == PTX_PRED && (is_or || instruction->opcode == DO_AND) && !are_all &&
      (step_operand(step, garbage[0] != 0)->values[lane] & 1) == is_or)
    return 0;
  bool only_moves = instruction->opcode < DO_ADD || instruction->opcode == DO_PRMT ||
                    (instruction->type == PTX_U64 && instruction->opcode == DO_SHR);
  return only_moves ? any : unset_computed(step, lane, any);
}

void compute(const WarpStep *step) {
  const Instruction *instruction = step->instruction;
  uint32_t lanes = step->lanes, data = 0, unset = 0;
  for (int i = 0; i < instruction->operand_count; i++) {
    data |= step_operand(step, i)->data & lanes;
    unset |= step_operand(step, i)->unset & lanes;
  }
  if ((instruction->opcode == DO_DIV || instruction->opcode == DO_REM) &&
      !ptx_is_float(instruction->type))
    check_divisor(step);
  _Alignas(32) uint64_t results[MOST_RESULTS][WARP_LANES];
  calculate_lanes(step, results);
  uint32_t working = compute_work(step, data), events[WARP_LANES], garbage[WARP_LANES];
  uint32_t recorded = step->block->is_recorded ? data | working : 0;
  FOR_LANES (lane, recorded)
    events[lane] = record_result(step, lane, results[0][lane], working >> lane & 1);
  FOR_LANES (lane, unset) {
    garbage[lane] = garbage_of_result(step, lane);
    if (!garbage[lane]) unset &= ~(1U << lane);
  }
  for (int i = 0; i < instruction->result_count; i++) {
    Register *out = step_result(step, i);
    quick_blend(out->values, results[i], lanes);
    out->data = with_lanes(out->data, lanes, data | working);
    out->unset = with_lanes(out->unset, lanes, unset);
    FOR_LANES (lane, recorded) out->events[lane] = events[lane];
    FOR_LANES (lane, unset) out->garbage[lane] = garbage[lane];
    if (recorded) record_assignment(step, instruction->results[i]);
  }
}

static uint32_t axis(Dim3 size, int which) {
  return which == 0 ? size.x : which == 1 ? size.y : size.z;
}

static uint64_t special_of_warp(const WarpStep *step, Special special) {
  const Run *run = step->worker->run;
  const MachineLaunch *launch = run->launch;
  if (special < SPECIAL_CTAID) return axis(launch->block, special % 3);
  if (special < SPECIAL_NCTAID) return axis(step->block->index, special % 3);
  if (special < SPECIAL_LANEID) return axis(launch->grid, special % 3);
  switch (special) {
    case SPECIAL_WARPID: return (uint64_t)step->warp->first_thread / WARP_LANES;
    case SPECIAL_NWARPID: return WARPS_A_PROCESSOR;
    case SPECIAL_DYNAMIC_SMEM_SIZE: return (uint64_t)launch->shared_bytes;
    case SPECIAL_TOTAL_SMEM_SIZE:
      return (uint64_t)(launch->shared_bytes + launch->kernel->shared_bytes);
    // Cooperative groups ask only whether these hold an address.
    case SPECIAL_ENVREG1:
    case SPECIAL_ENVREG2: return launch->is_cooperative;
    case SPECIAL_ENVREG3:
    case SPECIAL_ENVREG4:
    case SPECIAL_ENVREG5: return launch->environment[special - SPECIAL_ENVREG3];
    case SPECIAL_SMID: return (uint64_t)step->block->number % PROCESSORS;
    case SPECIAL_NSMID: return PROCESSORS;
    case SPECIAL_GRIDID: return (uint64_t)run->machine->record.launch_count;
    default: return (uint64_t)(clock_seconds() * 1e9);
  }
}

static uint64_t special_of_lane(Special special, uint32_t lane) {
  uint32_t own = 1U << lane, lower = own - 1;
  switch (special) {
    case SPECIAL_LANEMASK_EQ: return own;
    case SPECIAL_LANEMASK_LE: return lower | own;
    case SPECIAL_LANEMASK_LT: return lower;
    case SPECIAL_LANEMASK_GE: return ~lower;
    case SPECIAL_LANEMASK_GT: return ~(lower | own);
    default: return lane;
  }
}

void compute_special(const WarpStep *step) {
  const Instruction *instruction = step->instruction;
  Special special = (Special)instruction->target;
  _Alignas(32) uint64_t values[WARP_LANES];
  const uint64_t *row = values;
  bool is_special = instruction->opcode == DO_SPECIAL;
  if (is_special && special < SPECIAL_NTID) {
    row = step->warp->thread_index[special];
  } else if (is_special && (special == SPECIAL_LANEID ||
                            (special >= SPECIAL_LANEMASK_EQ && special <= SPECIAL_LANEMASK_GT))) {
    for (uint32_t lane = 0; lane < WARP_LANES; lane++)
      values[lane] = special_of_lane(special, lane);
  } else {
    uint64_t value = step->lanes;
    if (is_special) value = special_of_warp(step, special);
    if (instruction->opcode == DO_LOCAL_ADDRESS)
      value = address_make(TAG_LOCAL, step->context->first_local + instruction->target) +
              (uint64_t)instruction->offset;
    for (int lane = 0; lane < WARP_LANES; lane++) values[lane] = value;
  }
  Register *out = step_result(step, 0);
  quick_blend(out->values, row, step->lanes);
  out->data &= ~step->lanes;
  out->unset &= ~step->lanes;
}
