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

void local_write(Warp *warp, uint32_t lane, int place, int size, Held held) {
  size_t at = local_index(warp, lane, place);
  unsigned char state = held.garbage ? BYTE_GARBAGE : held.is_data ? BYTE_DATA : BYTE_PLAIN;
  for (size_t i = 0; i < (size_t)size; i++) {
    warp->stack[at + i] = (unsigned char)(held.bits >> 8 * i);
    warp->stack_states[at + i] = state;
    warp->stack_origins[at + i] = held.garbage ? held.garbage : held.event;
  }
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

void local_access(const WarpStep *step, uint32_t lane, uint64_t address) {
  const Instruction *instruction = step->instruction;
  bool loads = instruction->opcode == DO_LD;
  int size = PTX_TYPE_BYTES[instruction->type];
  int count = loads ? instruction->result_count : instruction->operand_count - 1;
  int place = place_of(step, lane, address, size * count);
  for (int i = 0; i < count; i++) {
    if (loads) {
      Held held = place < 0 ? (Held){0} : local_read(step, lane, place + i * size, size);
      held.bits = ptx_extended(instruction->type, held.bits);
      register_put(step_result(step, i), lane, held);
    } else if (place >= 0) {
      local_write(step->warp, lane, place + i * size, size,
                  register_get(step_operand(step, i + 1), lane));
    }
  }
}
