#include "interpreter/run/memory.h"

#include "base/platform/pages.h"
#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/checks/bounds.h"
#include "interpreter/record/recorder.h"

enum { MOST_UNDO = 1 << 20 };

Area *memory_find(const WarpStep *step, uint64_t address) {
  const Run *run = step->worker->run;
  if (address_tag(address) != TAG_SHARED) return areas_find(&run->machine->areas, address);
  for (int i = 0; i < run->linked->shared.count; i++)
    if (run->linked->shared.items[i].number == address_number(address))
      return &step->block->shared[i];
  return NULL;
}

WIDE_LOOPS void memory_addresses(const WarpStep *step, uint64_t *addresses) {
  const uint64_t *restrict bases = step_operand(step, 0)->values;
  uint64_t *restrict out = addresses, offset = (uint64_t)step->instruction->offset;
  if (step->instruction->space == IN_SHARED)
    for (int i = 0; i < WARP_LANES; i++) out[i] = address_from_shared(bases[i] + offset);
  else
    for (int i = 0; i < WARP_LANES; i++) out[i] = bases[i] + offset;
}

// The lanes whose address is aligned and at most `last` bytes past `start`.
WIDE_LOOPS static uint32_t find_offsets(const uint64_t *restrict addresses, uint64_t start,
                                        uint64_t last, uint64_t size, int64_t *restrict offsets) {
  uint64_t faulty = 0;
  for (uint64_t i = 0; i < WARP_LANES; i++) {
    uint64_t offset = addresses[i] - start;
    offsets[i] = (int64_t)offset;
    faulty |= (offset | (last - offset) | -(addresses[i] & (size - 1))) >> 63 << i;
  }
  return ~(uint32_t)faulty;
}

static void refuse(const WarpStep *step, uint32_t lane, Area *area, uint64_t address, int size) {
  const Instruction *instruction = step->instruction;
  bounds_report(step, lane, area, address, size);
  Held held = {.is_data = true};
  if (area && step->block->is_recorded) {
    bool loads = instruction->opcode == DO_LD;
    if (!loads) {
      held = register_get(step_operand(step, 1), lane);
      held.event = record_origin(step, lane, held, instruction->type);
    }
    held.event = record_access(step, lane, loads ? EVENT_LOAD : EVENT_STORE, area,
                               bounds_offset(area, address), held, EVENT_OUT_OF_BOUNDS);
  }
  for (int i = 0; i < instruction->result_count; i++)
    register_put(step_result(step, i), lane,
                 (Held){.is_data = true, .event = instruction->opcode == DO_LD ? held.event : 0});
}

WIDE_LOOPS static uint32_t find_outside(const uint64_t *restrict addresses,
                                        const uint64_t *restrict rows, uint64_t last) {
  uint64_t outside = 0;
  for (uint64_t i = 0; i < WARP_LANES; i++)
    outside |= ((addresses[i] - rows[i]) | (last - (addresses[i] - rows[i]))) >> 63 << i;
  return (uint32_t)outside;
}

static void check_rows(const WarpStep *step, const Area *area, const uint64_t *addresses,
                       uint32_t lanes) {
  const uint64_t *rows = step->registers[step->instruction->target - 1].values;
  lanes &= find_outside(addresses, rows, (uint64_t)area->region.element->size - 1);
  if (!lanes) return;
  uint32_t lane = first_lane(lanes);
  bounds_report_row(step, lane, area, (int64_t)(rows[lane] - area->region.address),
                    (int64_t)(addresses[lane] - rows[lane]));
}

bool memory_take_lanes(const WarpStep *step, const uint64_t *addresses, int size, uint32_t *lanes,
                       int64_t *offsets, LaneAccess *access) {
  uint32_t first = first_lane(*lanes), taken = 0;
  Area *area = memory_find(step, addresses[first]);
  if (area && !area->first_type) area->first_type = ptx_value_type(step->instruction->type);
  if (area && area->region.bytes && area->region.size >= size)
    taken = *lanes & find_offsets(addresses, area->region.address,
                                  (uint64_t)(area->region.size - size), (uint64_t)size, offsets);
  if (!(taken >> first & 1)) {
    refuse(step, first, area, addresses[first], size);
    *lanes &= ~(1U << first);
    return false;
  }
  if (step->instruction->target && area_is_shared(area) && area->region.element->kind == TYPE_ARRAY)
    check_rows(step, area, addresses, taken);
  *lanes &= ~taken;
  *access = (LaneAccess){area, taken, PTX_TYPE_BYTES[step->instruction->type], offsets, 0};
  return true;
}

static unsigned char *marks_for(Run *run, const Area *area) {
  Machine *machine = run->machine;
  mutex_lock(&machine->mutex);
  while (run->marks.count <= area->place) ARRAY_PUSH(machine->launch_arena, run->marks, NULL);
  unsigned char **marks = &run->marks.items[area->place];
  if (!*marks) *marks = pages_reserve((size_t)area->region.size);
  unsigned char *found = *marks;
  mutex_unlock(&machine->mutex);
  return found;
}

static Footprint *footprint_of(Worker *worker, Area *area) {
  for (int i = worker->footprints.count - 1; i >= 0; i--)
    if (worker->footprints.items[i].region == &area->region) return &worker->footprints.items[i];
  Footprint footprint = {.region = &area->region, .first = area->region.size};
  if (worker->run->launch->wants_marks) footprint.marks = marks_for(worker->run, area);
  ARRAY_PUSH(worker->arena, worker->footprints, footprint);
  return &ARRAY_LAST(worker->footprints);
}

void memory_touch(const WarpStep *step, const LaneAccess *access, int size, int touches) {
  if (area_is_shared(access->area) || access->area->is_from_heap) return;
  Footprint *footprint = footprint_of(step->worker, access->area);
  int64_t first = footprint->first, last = footprint->end - size;
  FOR_LANES (lane, access->lanes) {
    int64_t offset = access->offsets[lane];
    first = offset < first ? offset : first;
    last = offset > last ? offset : last;
  }
  footprint->first = first;
  footprint->end = last + size;
  footprint->touches |= touches;
  FOR_LANES (lane, footprint->marks ? access->lanes : 0)
    for (int i = 0; i < size; i++) footprint->marks[access->offsets[lane] + i] |= touches;
  int cells = count_lanes(access->lanes) * (size / access->size);
  if (touches != TOUCH_WRITE) {
    step->worker->tally.global_reads += cells;
    if (!footprint->read_line.line) footprint->read_line = step_line(step);
  }
  if (touches != TOUCH_READ) {
    step->worker->tally.global_writes += cells;
    if (!footprint->write_line.line) footprint->write_line = step_line(step);
  }
}

void memory_keep_old(Worker *worker, Area *area, int64_t offset, int size) {
  if (area_is_shared(area)) return;
  if (worker->undo.count == MOST_UNDO) worker->keeps_undo = false;
  if (!worker->keeps_undo) return;
  Overwritten old = {.area = area, .offset = offset, .size = size};
  memcpy(&old.bits, area->region.bytes + offset, (size_t)size);
  if (area->states) memcpy(&old.states, area->states + offset, (size_t)size);
  ARRAY_PUSH(worker->arena, worker->undo, old);
}

void memory_undo(Worker *worker) {
  while (worker->undo.count) {
    const Overwritten *old = &worker->undo.items[--worker->undo.count];
    memcpy(old->area->region.bytes + old->offset, &old->bits, (size_t)old->size);
    if (old->area->states) memcpy(old->area->states + old->offset, &old->states, (size_t)old->size);
  }
}

void memory_mark(Area *area, int64_t offset, int size, uint32_t garbage) {
  if (!area->states) return;
  if (garbage && area_is_shared(area)) area->is_all_set = false;
  int state = !garbage ? BYTE_DATA : area->origins ? BYTE_GARBAGE : BYTE_UNSET;
  memset(area->states + offset, state, (size_t)size);
  for (int i = 0; state == BYTE_GARBAGE && i < size; i++) area->origins[offset + i] = garbage;
}
