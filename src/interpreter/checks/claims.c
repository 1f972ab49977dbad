#include "interpreter/checks/claims.h"

#include <stdlib.h>

#include "interpreter/checks/order.h"

static const double SECONDS_A_BYTE = 4e-9;

// An array that the launch writes.
typedef struct {
  Area *area;
  unsigned char *old_bytes, *old_states;
  _Atomic uint32_t *owners;  // For each of its shadow cells, one more than a thread's number; or 0.
} ClaimedArray;

struct Claims {
  ARRAY(ClaimedArray) arrays;
};

static unsigned char *copy_of(const unsigned char *bytes, int64_t size) {
  unsigned char *copy = bytes ? malloc((size_t)size) : NULL;
  return copy ? memcpy(copy, bytes, (size_t)size) : NULL;
}

static void release(Claims *claims) {
  for (int i = 0; i < claims->arrays.count; i++) {
    free(claims->arrays.items[i].old_bytes);
    free(claims->arrays.items[i].old_states);
    free((void *)claims->arrays.items[i].owners);
  }
}

Claims *claims_begin(Run *run, const Footprint *used, int count, double seconds) {
  Machine *machine = run->machine;
  Claims *claims = ARENA_NEW(machine->launch_arena, Claims);
  bool is_possible = run->blocks * run->threads < UINT32_MAX;
  for (int i = 0; i < count && is_possible; i++) {
    if (used[i].touches == TOUCH_READ) continue;
    Area *area = machine->areas.all.items[used[i].region->number];
    int64_t size = area->region.size;
    seconds -= (double)size * SECONDS_A_BYTE;
    if (!(is_possible = seconds > 0 && area->shadow)) break;
    ClaimedArray array = {area, copy_of(area->region.bytes, size), copy_of(area->states, size),
                          calloc((size_t)(size >> area->shadow_shift) + 1, sizeof *array.owners)};
    ARRAY_PUSH(machine->launch_arena, claims->arrays, array);
    is_possible = array.old_bytes && array.owners && (array.old_states || !area->states);
  }
  if (is_possible) return claims;
  release(claims);
  return NULL;
}

// `floor` parts the visits of the launch's first blocks, which were checked in order, from older
// ones.
static bool claim(const ClaimedArray *array, int64_t cell, uint32_t owner, Visit floor) {
  if (atomic_load_explicit(&array->owners[cell], memory_order_relaxed) == owner) return true;
  const ShadowCell *visits = &array->area->shadow[cell];
  return visits->write < floor && visits->reads[0] < floor && visits->reads[1] < floor &&
         atomic_exchange_explicit(&array->owners[cell], owner, memory_order_relaxed) == 0;
}

void claims_take(const WarpStep *step, const LaneAccess *access) {
  Run *run = step->worker->run;
  const ClaimedArray *array = NULL;
  for (int i = 0; i < run->claims->arrays.count; i++)
    if (run->claims->arrays.items[i].area == access->area) array = &run->claims->arrays.items[i];
  if (!array) return;
  int shift = access->area->shadow_shift, cells = access->size >> shift;
  bool is_proven = cells > 0;
  uint32_t first = (uint32_t)(step->block->number * run->threads + step->warp->first_thread) + 1;
  FOR_LANES (lane, access->lanes)
    for (int i = 0; i < cells; i++)
      is_proven &= claim(array, ((access->offsets[lane] + access->shift) >> shift) + i,
                         first + lane, run->machine->order->floor);
  if (!is_proven) run_doubt(run);
}

bool claims_end(Run *run) {
  Claims *claims = run->claims;
  for (int i = 0; run->is_doubted && i < claims->arrays.count; i++) {
    const ClaimedArray *array = &claims->arrays.items[i];
    size_t size = (size_t)array->area->region.size;
    memcpy(array->area->region.bytes, array->old_bytes, size);
    if (array->old_states) memcpy(array->area->states, array->old_states, size);
  }
  release(claims);
  run->claims = NULL;
  return !run->is_doubted;
}

bool claims_allow_write(const WarpStep *step, const Area *area) {
  Run *run = step->worker->run;
  if (!run->claims || area_is_shared(area)) return true;
  for (int i = 0; i < run->claims->arrays.count; i++)
    if (run->claims->arrays.items[i].area == area) return true;
  run_doubt(run);
  return false;
}
