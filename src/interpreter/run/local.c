#include "interpreter/run/local.h"

#include <stdlib.h>
#include <string.h>

#include "interpreter/checks/bounds.h"
#include "interpreter/checks/unset.h"

static void *widened(void *old, size_t old_size, size_t size) {
  char *memory = zeroed(WARP_LANES, size);
  for (size_t lane = 0; old && lane < WARP_LANES; lane++)
    memcpy(memory + lane * size, (char *)old + lane * old_size, old_size);
  free(old);
  return memory;
}

void local_reserve(Warp *warp, int size) {
  if (size <= warp->stack_size) return;
  size_t old = (size_t)warp->stack_size;
  warp->stack_size = size + warp->stack_size;
  size_t now = (size_t)warp->stack_size, origin = sizeof *warp->stack_origins;
  warp->stack = widened(warp->stack, old, now);
  warp->stack_states = widened(warp->stack_states, old, now);
  warp->stack_origins = widened(warp->stack_origins, old * origin, now * origin);
}

void local_free(Warp *warp) {
  free(warp->stack);
  free(warp->stack_states);
  free(warp->stack_origins);
}

int local_find(const WarpStep *step, uint64_t address, int size, const PlacedLocal **placed) {
  const Worker *worker = step->worker;
  int64_t offset = address_offset(address);
  *placed = address_tag(address) == TAG_LOCAL && address_number(address) < worker->locals.count
                ? &worker->locals.items[address_number(address)]
                : NULL;
  if (!*placed || offset < 0 || offset + size > (*placed)->local->size) return -1;
  int place = (*placed)->frame_base + (*placed)->local->offset + (int)offset;
  return place + size <= step->warp->stack_size ? place : -1;
}

// Only the source's own variables can be garbage. The rest is the compiler's, or padding.
static uint32_t garbage_at(const WarpStep *step, uint32_t lane, int place) {
  const Context *owner = step->context;
  while (owner->frame_base > place) owner = owner->caller;
  const Code *code = owner->code;
  for (int i = 0; code->is_own && i < code->locals.count; i++) {
    const Local *local = &code->locals.items[i];
    int offset = place - owner->frame_base - local->offset;
    if (!local->name || !*local->name || offset < 0 || offset >= local->size ||
        !type_leaf_at(NULL, local->type, offset).number)
      continue;
    return unset_make(
        step, lane,
        (Garbage){
            .kind = GARBAGE_LOCAL, .name = local->name, .type = local->type, .offset = offset});
  }
  return 0;
}

Held local_read(const WarpStep *step, uint32_t lane, int place, int size) {
  const Warp *warp = step->warp;
  size_t at = local_index(warp, lane, place);
  Held held = {0};
  memcpy(&held.bits, warp->stack + at, (size_t)size);
  int state = warp->stack_states[at], last = warp->stack_states[at + (size_t)size - 1];
  if (state != BYTE_DATA && last != state && last != BYTE_UNSET && last != BYTE_GARBAGE) {
    state = last;
    at += (size_t)size - 1;
  }
  held.is_data = state != BYTE_PLAIN;
  if (state == BYTE_DATA) held.event = warp->stack_origins[at];
  if (state == BYTE_GARBAGE) held.garbage = warp->stack_origins[at];
  if (state == BYTE_UNSET) held.is_data = (held.garbage = garbage_at(step, lane, place)) != 0;
  return held;
}

static inline void write_bytes(Warp *warp, uint32_t lane, int place, int size, Held held) {
  size_t at = local_index(warp, lane, place);
  uint32_t *origins = warp->stack_origins + at, origin = held.garbage ? held.garbage : held.event;
  unsigned char *states = warp->stack_states + at;
  memcpy(warp->stack + at, &held.bits, (size_t)size);
  memset(states, held.garbage ? BYTE_GARBAGE : held.is_data ? BYTE_DATA : BYTE_PLAIN, (size_t)size);
  for (int i = 0; i < size; i++) origins[i] = origin;
}

void local_write(Warp *warp, uint32_t lane, int place, int size, Held held) {
  write_bytes(warp, lane, place, size, held);
}

void local_copy(Warp *warp, uint32_t lane, int to, int from, int size) {
  size_t at = local_index(warp, lane, to), source = local_index(warp, lane, from);
  memmove(warp->stack + at, warp->stack + source, (size_t)size);
  memmove(warp->stack_states + at, warp->stack_states + source, (size_t)size);
  memmove(warp->stack_origins + at, warp->stack_origins + source,
          (size_t)size * sizeof *warp->stack_origins);
}

void local_fill(Warp *warp, uint32_t lane, int place, int size, const void *bytes) {
  size_t at = local_index(warp, lane, place);
  if (bytes) memcpy(warp->stack + at, bytes, (size_t)size);
  memset(warp->stack_states + at, bytes ? BYTE_PLAIN : BYTE_UNSET, (size_t)size);
}

static int place_of(const WarpStep *step, uint32_t lane, uint64_t address, int size) {
  const Instruction *instruction = step->instruction;
  const PlacedLocal *placed = NULL;
  if (instruction->space != IN_FRAME) {
    int place = local_find(step, address, size, &placed);
    if (place >= 0 && place % size == 0) return place;
  } else if (instruction->offset >= 0 &&
             instruction->offset + size <= step->context->code->frame_size) {
    return step->context->frame_base + (int)instruction->offset;
  }
  bounds_report_local(step, lane, placed ? placed->local : NULL, address_offset(address), size);
  return -1;
}

// These two are always inlined, so that each size gets a loop of its own.
__attribute__((always_inline)) static inline void load_lanes(const WarpStep *step, uint32_t lanes,
                                                             int place, int size, Register *out) {
  const Warp *warp = step->warp;
  uint32_t data = 0, others = 0;
  FOR_LANES (lane, lanes) {
    size_t at = local_index(warp, lane, place);
    uint64_t bits = 0;
    memcpy(&bits, warp->stack + at, (size_t)size);
    out->values[lane] = bits;
    int state = warp->stack_states[at];
    if (state == BYTE_DATA) {
      data |= 1U << lane;
      out->events[lane] = warp->stack_origins[at];
    } else if (state != BYTE_PLAIN || warp->stack_states[at + (size_t)size - 1] != BYTE_PLAIN) {
      others |= 1U << lane;
    }
  }
  out->data = with_lanes(out->data, lanes, data);
  out->unset &= ~lanes;
  FOR_LANES (lane, others) register_put(out, lane, local_read(step, lane, place, size));
  if (size < 8 && ptx_is_signed(step->instruction->type))
    FOR_LANES (lane, lanes)
      out->values[lane] = ptx_extended(step->instruction->type, out->values[lane]);
}

__attribute__((always_inline)) static inline void move_lanes(const WarpStep *step, uint32_t lanes,
                                                             int place, int size, int position) {
  if (step->instruction->opcode == DO_LD) {
    load_lanes(step, lanes, place, size, step_result(step, position));
    return;
  }
  const Register *from = step_operand(step, position + 1);
  FOR_LANES (lane, lanes) write_bytes(step->warp, lane, place, size, register_get(from, lane));
}

uint32_t local_access(const WarpStep *step, uint32_t lanes, const uint64_t *addresses) {
  const Instruction *instruction = step->instruction;
  uint32_t first = first_lane(lanes), others = 0;
  for (uint32_t i = 0; instruction->space != IN_FRAME && i < WARP_LANES; i++)
    others |= (uint32_t)(addresses[i] != addresses[first]) << i;
  lanes &= ~others;
  bool loads = instruction->opcode == DO_LD;
  int size = PTX_TYPE_BYTES[instruction->type];
  int count = loads ? instruction->result_count : instruction->operand_count - 1;
  int place = place_of(step, first, addresses[first], size * count);
  for (int i = 0; i < count; i++) {
    if (place < 0)
      FOR_LANES (lane, loads ? lanes : 0) register_put(step_result(step, i), lane, (Held){0});
    else if (size == 4)
      move_lanes(step, lanes, place + i * 4, 4, i);
    else if (size == 8)
      move_lanes(step, lanes, place + i * 8, 8, i);
    else
      move_lanes(step, lanes, place + i * size, size, i);
  }
  return lanes;
}
