#include "interpreter/run/access.h"

#include "interpreter/checks/bounds.h"
#include "interpreter/checks/claims.h"
#include "interpreter/checks/order.h"
#include "interpreter/checks/unset.h"
#include "interpreter/record/recorder.h"
#include "interpreter/run/atomics.h"
#include "interpreter/run/local.h"
#include "interpreter/run/memory.h"
#include "interpreter/watch/watch.h"

enum { STRONG = WITH_VOLATILE | WITH_RELAXED | WITH_ACQUIRE | WITH_RELEASE };

// These two are always inlined, so that each size gets a loop of its own. This returns the lanes
// whose bytes are not all set.
__attribute__((always_inline)) static inline uint32_t gather(const LaneAccess *access, int size,
                                                             uint64_t *values) {
  const unsigned char *bytes = access->area->region.bytes + access->shift;
  const Area area = {.states = access->area->states ? access->area->states + access->shift : NULL};
  const int64_t *offsets = access->offsets;
  uint32_t unset = 0;
  FOR_LANES (lane, access->lanes) {
    int64_t offset = offsets[lane];
    uint64_t bits = 0;
    memcpy(&bits, bytes + offset, (size_t)size);
    values[lane] = bits;
    if (!area_is_set(&area, offset, size)) unset |= 1U << lane;
  }
  return unset;
}

__attribute__((always_inline)) static inline void scatter(const LaneAccess *access, int size,
                                                          const uint64_t *values) {
  unsigned char *bytes = access->area->region.bytes, *states = access->area->states;
  FOR_LANES (lane, access->lanes) {
    int64_t offset = access->offsets[lane] + access->shift;
    memcpy(bytes + offset, &values[lane], (size_t)size);
    if (states) memset(states + offset, BYTE_DATA, (size_t)size);
  }
}

static bool is_flag(const WarpStep *step, const LaneAccess *access) {
  return step->instruction->with & STRONG && access->size >= 4;
}

static void read_flags(const WarpStep *step, const LaneAccess *access, const Register *out) {
  bool waits = races_how(step, access->area) & (HOW_WAITS | HOW_ATOMIC);
  FOR_LANES (lane, access->lanes) {
    int64_t offset = access->offsets[lane] + access->shift;
    memory_note_poll(step, (uint64_t)offset, out->values[lane]);
    if (waits && access->area->sync && is_flag(step, access))
      atomics_acquire(step, lane, area_sync_cell(access->area, offset));
  }
}

static void load(const WarpStep *step, const LaneAccess *access, int position) {
  PtxType type = step->instruction->type;
  Register *out = step_result(step, position);
  uint32_t lanes = access->lanes, data = lanes;
  uint32_t unset = access->size == 4   ? gather(access, 4, out->values)
                   : access->size == 8 ? gather(access, 8, out->values)
                                       : gather(access, access->size, out->values);
  if (ptx_is_signed(type) && access->size < 8)
    FOR_LANES (lane, lanes) out->values[lane] = ptx_extended(type, out->values[lane]);
  // A pointer is not data, or all indexing from it would be work.
  if (access->size == 8 && !ptx_is_float(type) &&
      out->values[first_lane(lanes)] >> 60 == TAG_GLOBAL &&
      memory_find(step, out->values[first_lane(lanes)]))
    data = 0;
  FOR_LANES (lane, unset) {
    out->garbage[lane] =
        unset_read(step, lane, access->area, access->offsets[lane] + access->shift, access->size);
    if (!out->garbage[lane]) unset &= ~(1U << lane);
  }
  out->data = with_lanes(out->data, lanes, data);
  out->unset = with_lanes(out->unset, lanes, unset);
  if (step->block->is_checked) races_read(step, access, races_how(step, access->area));
  if (step->instruction->with & STRONG) read_flags(step, access, out);
  FOR_LANES (lane, step->block->is_recorded ? lanes : 0) {
    bool acquires = races_how(step, access->area) & (HOW_WAITS | HOW_ATOMIC);
    out->events[lane] =
        record_access(step, lane, EVENT_LOAD, access->area, access->offsets[lane] + access->shift,
                      register_get(out, lane), acquires ? EVENT_ACQUIRE : 0);
  }
}

static void store_lane(const WarpStep *step, const LaneAccess *access, uint32_t lane, Held held,
                       Visit visit) {
  Area *area = access->area;
  int64_t offset = access->offsets[lane] + access->shift;
  uint32_t garbage = held.garbage;
  if (garbage && !area_is_shared(area) && unset_report_store(step, lane, garbage, area, offset))
    garbage = 0;
  if (visit) races_write(step, access, lane, visit, held.bits);
  if (step->block->is_recorded) {
    held.event = record_origin(step, lane, held, step->instruction->type);
    record_access(step, lane, EVENT_STORE, area, offset, held, 0);
  }
  if (is_flag(step, access) && (step->worker->run->linked->uses_fences ||
                                step->instruction->with & WITH_RELEASE || area->sync))
    atomics_release(step, lane, area_sync_cell(area, offset), false);
  if (step->worker->keeps_undo) memory_keep_old(step->worker, area, offset, access->size);
  if (access->size == 4)
    memcpy(area->region.bytes + offset, &held.bits, 4);
  else
    memcpy(area->region.bytes + offset, &held.bits, (size_t)access->size);
  memory_mark(area, offset, access->size, garbage);
}

static void store(const WarpStep *step, const LaneAccess *access, int position) {
  const Register *from = step_operand(step, position + 1);
  const Block *block = step->block;
  bool is_strong = step->instruction->with & STRONG;
  step->worker->tally.changes += is_strong;
  if (block->is_checked || block->is_recorded || is_strong || from->unset & access->lanes) {
    Visit visit = block->is_checked ? order_stamp(step, races_how(step, access->area)) : 0;
    FOR_LANES (lane, access->lanes) store_lane(step, access, lane, register_get(from, lane), visit);
  } else if (access->size == 4) {
    scatter(access, 4, from->values);
  } else {
    scatter(access, access->size, from->values);
  }
}

void access_run(const WarpStep *step) {
  const Instruction *instruction = step->instruction;
  Opcode opcode = instruction->opcode;
  int count = opcode == DO_LD   ? instruction->result_count
              : opcode == DO_ST ? instruction->operand_count - 1
                                : 1;
  int size = count * PTX_TYPE_BYTES[instruction->type];
  _Alignas(32) uint64_t addresses[WARP_LANES];
  _Alignas(32) int64_t offsets[WARP_LANES];
  memory_addresses(step, addresses);
  if (instruction->space != IN_FRAME) {
    unset_check(step, step_operand(step, 0), "is used as an index");
    if (step->block->is_recorded) record_use(step, step_operand(step, 0), EVENT_ADDRESS);
  }
  for (uint32_t lanes = step->lanes; lanes && !step->worker->run->stopped;) {
    uint32_t first = first_lane(lanes);
    LaneAccess access;
    if (opcode != DO_ATOM &&
        (instruction->space == IN_FRAME || address_tag(addresses[first]) == TAG_LOCAL)) {
      lanes &= ~local_access(step, lanes, addresses);
      continue;
    }
    if (!memory_take_lanes(step, addresses, size, &lanes, offsets, &access)) {
      const Area *area = step->block->watch ? memory_find(step, addresses[first]) : NULL;
      if (area) watch_stray(step, first, area, bounds_offset(area, addresses[first]));
      continue;
    }
    if (step->block->watch) watch_access(step, &access, size);
    memory_touch(step, &access, size,
                 opcode == DO_LD   ? TOUCH_READ
                 : opcode == DO_ST ? TOUCH_WRITE
                                   : TOUCH_ATOMIC);
    for (int i = 0; i < count; i++, access.shift += access.size) {
      if (opcode == DO_LD) load(step, &access, i);
      if (opcode == DO_ST && claims_allow_write(step, access.area)) store(step, &access, i);
      if (opcode == DO_ATOM) atomics_run(step, &access);
    }
    if (step->block->watch) watch_access_done(step);
  }
  for (int i = 0; step->block->is_recorded && i < instruction->result_count; i++)
    record_assignment(step, instruction->results[i]);
}
