#include "interpreter/run/plain_access.h"

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/checks/claims.h"
#include "interpreter/checks/order.h"
#include "interpreter/run/memory.h"

#define INLINED __attribute__((always_inline)) static inline

#define TOP_BIT (UINT64_C(1) << 63)

enum { WORD = 4, WORD_IS_SET = 0x01010101 * BYTE_DATA };

// A lane that is not active gets the first lane's offset, so that loops need not skip it.
INLINED Area *find_offsets(const WarpStep *step, const uint64_t *restrict active,
                           int64_t *restrict offsets) {
  const Instruction *instruction = step->instruction;
  const uint64_t *bases = step_operand(step, 0)->values;
  uint64_t first = bases[first_lane(step->lanes)], address = first + (uint64_t)instruction->offset;
  if (instruction->space == IN_SHARED) address = address_from_shared(address);
  Area *area = address_tag(address) == TAG_LOCAL ? NULL : memory_find(step, address);
  if (!area || !area->region.bytes || area->region.size < WORD || !area->first_type || area->sync ||
      area->region.address % WORD)
    return NULL;
  uint64_t shift = address - first - area->region.address,
           last = (uint64_t)area->region.size - WORD, faulty = 0;
  for (int i = 0; i < WARP_LANES; i++) {
    uint64_t offset = (first ^ ((first ^ bases[i]) & active[i])) + shift;
    offsets[i] = (int64_t)offset;
    faulty |= offset | ((last - offset) & TOP_BIT);
  }
  if (instruction->target && area_is_shared(area) && area->region.element->kind == TYPE_ARRAY) {
    const uint64_t *rows = step->registers[instruction->target - 1].values;
    uint64_t last_in_row = (uint64_t)area->region.element->size - 1;
    for (int i = 0; i < WARP_LANES; i++) {
      uint64_t column = area->region.address + (uint64_t)offsets[i] - rows[i];
      faulty |= (column | (last_in_row - column)) & active[i] & TOP_BIT;
    }
  }
  return faulty & (TOP_BIT | (WORD - 1)) ? NULL : area;
}

// A shared array is looked at once between barriers, to spare looking at each cell that is read.
static bool is_all_set(const WarpStep *step, Area *area) {
  if (!area_is_shared(area) || area->looked_at == step->block->interval + 1 || area->is_all_set)
    return area->is_all_set;
  area->looked_at = step->block->interval + 1;
  return area->is_all_set = area->states[0] == BYTE_DATA &&
                            !memcmp(area->states, area->states + 1, (size_t)area->region.size - 1);
}

INLINED bool load(const WarpStep *step, const LaneAccess *access, const uint64_t *restrict active) {
  Area *area = access->area;
  const unsigned char *bytes = area->region.bytes, *states = area->states;
  const int64_t *offsets = access->offsets;
  uint32_t unset = 0, word;
  if (states && !is_all_set(step, area))
    for (int i = 0; i < WARP_LANES; i++) {
      memcpy(&word, states + offsets[i], WORD);
      unset |= word ^ WORD_IS_SET;
    }
  if (unset) return false;
  Register *out = step_result(step, 0);
  _Alignas(64) uint64_t some[WARP_LANES];
  bool is_whole = (step->lanes | step->warp->gone) == ALL_LANES,
       is_signed = step->instruction->type == PTX_S32;
  uint64_t *values = is_whole ? out->values : some;
#pragma GCC unroll 32
  for (int i = 0; i < WARP_LANES; i++) {
    memcpy(&word, bytes + offsets[i], WORD);
    values[i] = word;
  }
  if (is_signed)
    for (int i = 0; i < WARP_LANES; i++) values[i] = (values[i] ^ 0x80000000) - 0x80000000;
  if (!is_whole)
    for (int i = 0; i < WARP_LANES; i++) out->values[i] ^= (out->values[i] ^ some[i]) & active[i];
  out->data |= step->lanes;
  out->unset &= ~step->lanes;
  if (step->block->is_checked) races_read(step, access, races_how(step, area));
  return true;
}

// A lane may race with the one before it, so each is checked and then written.
INLINED bool store(const WarpStep *step, const LaneAccess *access) {
  const Register *from = step_operand(step, 1);
  Area *area = access->area;
  if (from->unset & step->lanes || !claims_allow_write(step, area)) return false;
  bool is_checked = step->block->is_checked,
       keeps_old = step->worker->keeps_undo && !area_is_shared(area);
  Visit visit = is_checked ? order_stamp(step, races_how(step, area)) : 0;
  for (uint32_t rest = step->lanes; rest;) {
    uint32_t lanes =
        is_checked ? races_write_plainly(step, access, rest, visit, from->values) : rest;
    if (!lanes) {
      lanes = rest & -rest;
      races_write(step, access, first_lane(rest), visit, from->values[first_lane(rest)]);
    }
    FOR_LANES (lane, lanes) {
      if (keeps_old) memory_keep_old(step->worker, area, access->offsets[lane], WORD);
      memcpy(area->region.bytes + access->offsets[lane], &from->values[lane], WORD);
      if (area->states) memset(area->states + access->offsets[lane], BYTE_DATA, WORD);
    }
    rest &= ~lanes;
  }
  return true;
}

WIDE_LOOPS bool plain_access_run(const WarpStep *step, const uint64_t *active) {
  const Instruction *instruction = step->instruction;
  bool loads = instruction->opcode == DO_LD;
  if (PTX_TYPE_BYTES[instruction->type] != WORD || instruction->with ||
      instruction->space == IN_FRAME ||
      (loads ? instruction->result_count : instruction->operand_count - 1) != 1 ||
      step_operand(step, 0)->unset & step->lanes || step->worker->run->stopped)
    return false;
  _Alignas(64) int64_t offsets[WARP_LANES];
  LaneAccess access = {find_offsets(step, active, offsets), step->lanes, WORD, offsets, 0};
  if (!access.area || !(loads ? load(step, &access, active) : store(step, &access))) return false;
  if (!area_is_shared(access.area))
    memory_touch(step, &access, WORD, loads ? TOUCH_READ : TOUCH_WRITE);
  return true;
}
