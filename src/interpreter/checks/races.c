#include "interpreter/checks/races.h"

#include <stdlib.h>
#include <string.h>

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/checks/claims.h"
#include "interpreter/checks/order.h"
#include "interpreter/checks/race_report.h"

enum { WORD_SHIFT = 2, MOST_PENDING = 4096 };

int races_how(const WarpStep *step, const Area *area) {
  const Instruction *instruction = step->instruction;
  int traits = instruction->traits | step->context->traits, with = instruction->with, how = 0;
  if (instruction->opcode != DO_LD) how |= HOW_WRITES;
  if (instruction->opcode == DO_ATOM || with & (WITH_RELAXED | WITH_ACQUIRE | WITH_RELEASE))
    how |= HOW_ATOMIC;
  if (instruction->mode == MODE_CAS) how |= HOW_SWAPS;
  if (with & WITH_BLOCK_SCOPE) how |= HOW_IN_BLOCK;
  if (with & WITH_VOLATILE) how |= HOW_VOLATILE;
  if (instruction->opcode == DO_ST && step_operand(step, 0)->data & step->lanes)
    how |= HOW_SCATTERS;
  if (instruction->opcode != DO_LD) return how;
  // A maximum over volatile shared cells also branches on them, but is no wait.
  if (with & WITH_VOLATILE && traits & (area_is_shared(area) ? POLLS : DECIDES)) how |= HOW_WAITS;
  if (traits & GUESSES) how |= HOW_GUESSES;
  if (traits & ONLY_DECIDES) how |= HOW_ONLY_DECIDES;
  return how;
}

// Cells are as wide as the narrowest access so far.
static void fit_shadow(Area *area, int size) {
  int shift = __builtin_ctz((unsigned)size);
  if (area->shadow && area->shadow_shift <= shift) return;
  size_t count = (size_t)(area->region.size >> shift) + 1;
  ShadowCell *cells = zeroed(count, sizeof *cells);
  for (size_t i = 0; area->shadow && i < count; i++) {
    const ShadowCell *old = &area->shadow[i >> (area->shadow_shift - shift)];
    if (old->write || old->reads[0]) cells[i] = *old;
  }
  free(area->shadow);
  area->shadow = cells;
  area->shadow_shift = shift;
}

// What a step needs to see at a glance that an earlier access is ordered before it.
typedef struct {
  const Order *order;
  Visit floor, barrier_time, met;
  int block;
  bool is_shared;
} Glance;

static Glance glance_at(const WarpStep *step, const Area *area) {
  const Order *order = step->worker->order;
  const Block *block = step->block;
  bool is_shared = area_is_shared(area);
  return (Glance){order,
                  is_shared ? block->barrier_time : order->floor,
                  block->barrier_time,
                  step->warp->met.all,
                  block->order_number,
                  is_shared};
}

static inline bool is_in_block(const Glance *glance, Visit visit) {
  return glance->is_shared || order_stamp_of(glance->order, visit)->block == glance->block;
}

static inline bool is_settled(const Glance *glance, Visit earlier, Visit own) {
  return earlier < glance->floor ||
         ((earlier < glance->barrier_time || !((earlier ^ own) & THREAD_MASK)) &&
          is_in_block(glance, earlier));
}

static inline bool is_outdated(const Glance *glance, Visit earlier, Visit own) {
  return is_settled(glance, earlier, own) ||
         (earlier < glance->met && ((earlier ^ own) & THREAD_MASK) < WARP_LANES &&
          is_in_block(glance, earlier));
}

// Whoever writes next must then differ from at least one of the two.
static inline void remember(const Glance *glance, Visit pair[2], Visit own) {
  if (is_outdated(glance, pair[0], own))
    pair[0] = own;
  else if (((own ^ pair[0]) & THREAD_MASK) >= ((pair[1] ^ pair[0]) & THREAD_MASK) ||
           is_outdated(glance, pair[1], own) || !is_in_block(glance, pair[0]))
    pair[1] = own;
}

static bool is_allowed(int a, int b) {
  if (!((a | b) & HOW_WRITES)) return true;
  if (a & HOW_ATOMIC) return b & HOW_VOLATILE || (a & HOW_SWAPS && b & HOW_GUESSES);
  return a & HOW_VOLATILE && b & HOW_WAITS;
}

static void compare(const WarpStep *step, const LaneAccess *access, uint32_t lane, Visit own,
                    Visit earlier) {
  const Order *order = step->worker->order;
  if (earlier < order->floor) return;
  const Stamp *mine = order_stamp_of(order, own), *theirs = order_stamp_of(order, earlier);
  bool are_atomic = mine->how & theirs->how & HOW_ATOMIC;
  if (are_atomic && (mine->block == theirs->block || !((mine->how | theirs->how) & HOW_IN_BLOCK)))
    return;
  if (is_allowed(mine->how, theirs->how) || is_allowed(theirs->how, mine->how)) return;
  // An earlier block's shared memory is not this one's.
  if (area_is_shared(access->area) && mine->block != theirs->block) return;
  Ordering ordering = order_compare(step, lane, earlier);
  // The Programming Guide's own example reads volatile cells after its ticket, with no fence.
  bool bypasses_cache = mine->how & (HOW_VOLATILE | HOW_ATOMIC | HOW_WRITES);
  if (ordering == ORDERED || (ordering == ORDERED_BUT_FOR_FENCE && bypasses_cache)) return;
  if (step->worker->run->claims)
    run_doubt(step->worker->run);
  else
    race_report(step, access->area, access->offsets[lane] + access->shift, own, earlier, ordering);
}

static void compare_atomics(const WarpStep *step, const LaneAccess *access, uint32_t lane,
                            Visit own) {
  int64_t offset = access->offsets[lane] + access->shift;
  // Atomics are remembered by four bytes, so a narrower access may be beside them.
  if (access->size < 4) return;
  const SyncCell *cell = &access->area->sync[offset / 4];
  for (int i = 0; i < 2; i++) compare(step, access, lane, own, cell->atomics[i]);
}

// False if the cells are to be looked at, as they are unless claims stand in for them.
static bool is_claimed(const WarpStep *step, LaneAccess access, uint32_t lanes) {
  if (!step->worker->run->claims || area_is_shared(access.area)) return false;
  access.lanes = lanes;
  claims_take(step, &access);
  return true;
}

// Before any other use of a shared array's cells.
static void settle_pending(const WarpStep *step, Area *area) {
  PendingReads *pending = &area->pending;
  Glance glance = glance_at(step, area);
  for (int i = 0; i < pending->count && pending->since == glance.barrier_time; i++) {
    const PendingRead *read = &pending->items[i];
    glance.met = read->met;
    FOR_LANES (lane, read->lanes)
      remember(&glance, area->shadow[read->words[lane]].reads, read->first | lane);
  }
  pending->count = 0;
}

static void prepare_cells(const WarpStep *step, const LaneAccess *access) {
  if (access->area->pending.count) settle_pending(step, access->area);
  fit_shadow(access->area, access->size);
}

// False if a write since the last barrier could race with it.
WIDE_LOOPS static bool put_off(const WarpStep *step, const LaneAccess *access, Visit first) {
  Area *area = access->area;
  PendingReads *pending = &area->pending;
  Visit since = step->block->barrier_time;
  if (!area_is_shared(area) || pending->last_write >= since || !area->shadow ||
      area->shadow_shift != WORD_SHIFT || access->size != 1 << WORD_SHIFT || area->sync ||
      area->region.size >> WORD_SHIFT > UINT16_MAX)
    return false;
  if (pending->since != since) pending->count = 0;
  pending->since = since;
  if (pending->count == pending->capacity) {
    if (pending->count == MOST_PENDING) return false;
    pending->capacity = pending->capacity ? 2 * pending->capacity : WARP_LANES;
    PendingRead *items = zeroed((size_t)pending->capacity, sizeof *items);
    if (pending->count) memcpy(items, pending->items, sizeof *items * (size_t)pending->count);
    free(pending->items);
    pending->items = items;
  }
  PendingRead *read = &pending->items[pending->count++];
  read->first = first;
  read->met = step->warp->met.all;
  read->lanes = access->lanes;
  for (int i = 0; i < WARP_LANES; i++)
    read->words[i] = (uint16_t)((uint64_t)(access->offsets[i] + access->shift) >> WORD_SHIFT);
  return true;
}

void races_read(const WarpStep *step, const LaneAccess *access, int how) {
  Area *area = access->area;
  if (is_claimed(step, *access, access->lanes)) return;
  Visit first = order_stamp(step, how);
  if (put_off(step, access, first)) return;
  prepare_cells(step, access);
  const Glance glance = glance_at(step, area);
  int shift = area->shadow_shift, count = access->size >> shift;
  ShadowCell *cells = area->shadow + (access->shift >> shift);
  for (int part = 0; part < count; part++, cells++) {
    FOR_LANES (lane, access->lanes) {
      ShadowCell *cell = &cells[access->offsets[lane] >> shift];
      Visit own = first | lane;
      if (!is_settled(&glance, cell->write, own)) compare(step, access, lane, own, cell->write);
      remember(&glance, cell->reads, own);
    }
  }
  if (area->sync)
    FOR_LANES (lane, access->lanes) compare_atomics(step, access, lane, first | lane);
}

static void compare_plain(const WarpStep *step, const LaneAccess *access, uint32_t lane, Visit own,
                          const uint64_t *bits) {
  Area *area = access->area;
  const Glance glance = glance_at(step, area);
  int64_t offset = access->offsets[lane] + access->shift;
  ShadowCell *cell = &area->shadow[offset >> area->shadow_shift];
  for (int count = access->size >> area->shadow_shift; count > 0; count--, cell++) {
    for (int i = 0; i < 2; i++)
      if (!is_settled(&glance, cell->reads[i], own))
        compare(step, access, lane, own, cell->reads[i]);
    // Threads that all store the same value do not race.
    if (!is_settled(&glance, cell->write, own) &&
        (!bits || memcmp(area->region.bytes + offset, bits, (size_t)access->size) != 0))
      compare(step, access, lane, own, cell->write);
    if (bits) cell->write = own;
  }
}

// The cell must have had this value since before any thread that may still be reading it.
static bool changes_nothing(const WarpStep *step, const LaneAccess *access, uint32_t lane,
                            uint64_t bits) {
  const Area *area = access->area;
  int64_t offset = access->offsets[lane] + access->shift;
  if (area_is_shared(area) ||
      memcmp(area->region.bytes + offset, &bits, (size_t)access->size) != 0 ||
      !area_is_set(area, offset, access->size))
    return false;
  const Glance glance = glance_at(step, area);
  Visit last = area->shadow[offset >> area->shadow_shift].write;
  return last < glance.floor || order_stamp_of(glance.order, last)->how & HOW_CHANGES_NOTHING;
}

void races_write(const WarpStep *step, const LaneAccess *access, uint32_t lane, Visit visit,
                 uint64_t bits) {
  if (is_claimed(step, *access, 1U << lane)) return;
  prepare_cells(step, access);
  access->area->pending.last_write = visit;
  if (changes_nothing(step, access, lane, bits))
    visit = order_restamp(step, visit, HOW_CHANGES_NOTHING);
  compare_plain(step, access, lane, visit | lane, &bits);
  if (access->area->sync) compare_atomics(step, access, lane, visit | lane);
}

uint32_t races_write_plainly(const WarpStep *step, const LaneAccess *access, uint32_t lanes,
                             Visit visit, const uint64_t *values) {
  Area *area = access->area;
  if (is_claimed(step, *access, lanes)) return lanes;
  prepare_cells(step, access);
  if (area->shadow_shift != WORD_SHIFT) return 0;
  area->pending.last_write = visit;
  const Glance glance = glance_at(step, area);
  FOR_LANES (lane, lanes) {
    int64_t offset = access->offsets[lane];
    ShadowCell *cell = &area->shadow[offset >> WORD_SHIFT];
    Visit own = visit | lane;
    bool may_change_nothing =
        !glance.is_shared && !memcmp(area->region.bytes + offset, &values[lane], 1 << WORD_SHIFT) &&
        area_is_set(area, offset, 1 << WORD_SHIFT);
    if (may_change_nothing || !is_settled(&glance, cell->write, own) ||
        !is_settled(&glance, cell->reads[0], own) || !is_settled(&glance, cell->reads[1], own))
      return lanes & ((1U << lane) - 1);
    cell->write = own;
  }
  return lanes;
}

void races_atomic(const WarpStep *step, const LaneAccess *access, uint32_t lane, Visit visit) {
  Area *area = access->area;
  SyncCell *cell = area_sync_cell(area, access->offsets[lane] + access->shift);
  if (area->shadow) {
    prepare_cells(step, access);
    compare_plain(step, access, lane, visit | lane, NULL);
  }
  compare_atomics(step, access, lane, visit | lane);
  Glance glance = glance_at(step, area);
  glance.met = step->warp->synced.all;
  remember(&glance, cell->atomics, visit | lane);
}
