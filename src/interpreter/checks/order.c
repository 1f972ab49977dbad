#include "interpreter/checks/order.h"

#include <string.h>

#include "interpreter/faults.h"

enum { MOST_STAMPS = (1 << (32 - THREAD_BITS)) - 1, MOST_RELEASES = 1 << 22, QUICK_SEARCH = 64 };

static void start_afresh(Order *order) {
  order->stamps.count = order->releases.count = order->blocks.count = 0;
  ARRAY_PUSH(order->arena, order->stamps, (Stamp){0});
  ARRAY_PUSH(order->arena, order->releases, (Release){0});
  ARRAY_PUSH(order->arena, order->blocks, (CheckedBlock){0});
  memset(order->recent, 0, sizeof order->recent);
  order->marked = 0;
  order->generation++;
  order_raise_floor(order);
}

Order *order_new(Arena *arena) {
  Order *order = ARENA_NEW(arena, Order);
  order->arena = arena;
  start_afresh(order);
  return order;
}

static Visit tick(Order *order) {
  return order->fresh = (Visit)order->stamps.count << THREAD_BITS;
}

void order_raise_floor(Order *order) {
  order->floor = tick(order);
}

static void forget_all(Machine *machine) {
  for (int i = 0; i < machine->areas.all.count; i++) area_free_checks(machine->areas.all.items[i]);
  start_afresh(machine->order);
}

void order_forget_blocks(Order *order) {
  if (order->stamps.count > MOST_STAMPS / 64) start_afresh(order);
}

void order_begin_launch(Machine *machine) {
  Order *order = machine->order;
  if (order->stamps.count > MOST_STAMPS / 4 || order->releases.count > MOST_RELEASES / 4)
    forget_all(machine);
  order_raise_floor(order);
}

static void forget_meetings(Meetings *meetings) {
  if (meetings->has_pairs) memset(meetings, 0, sizeof *meetings);
  meetings->all = 0;
}

// Gives the step's block a place in the order, if it has none yet or the order has started afresh.
static Order *order_for(const WarpStep *step) {
  const Run *run = step->worker->run;
  Order *order = step->worker->order;
  Block *block = step->block;
  if (block->order_number && block->order_generation == order->generation) return order;
  for (int i = 0; block->order_generation != order->generation && i < run->linked->shared.count;
       i++)
    area_free_checks(&block->shared[i]);
  for (int i = 0; i < run->warps; i++) {
    Warp *warp = &block->warps[i];
    if (block->has_knowledge) memset(warp->knowledge, 0, sizeof warp->knowledge);
    forget_meetings(&warp->met);
    forget_meetings(&warp->synced);
  }
  block->has_knowledge = false;
  block->order_generation = order->generation;
  block->order_number = order->blocks.count;
  block->barrier_time = tick(order);
  ARRAY_PUSH(order->arena, order->blocks, (CheckedBlock){.number = block->number});
  return order;
}

Visit order_stamp(const WarpStep *step, int how) {
  Machine *machine = step_machine(step);
  bool is_full = step->worker->order->stamps.count == MOST_STAMPS ||
                 step->worker->order->releases.count >= MOST_RELEASES;
  if (is_full && step->worker->run->claims) {
    run_doubt(step->worker->run);
    start_afresh(step->worker->order);
  } else if (is_full) {
    forget_all(machine);
    faults_note(machine,
                "A launch was too long to remember whole, so a race between two accesses that are "
                "millions of steps apart could be missed.");
  }
  Order *order = order_for(step);
  Stamp stamp = {step->block->order_number, how, step_line(step)};
  Visit *recent = &order->recent[(unsigned)(stamp.line.line * 5 + how) % COUNT_OF(order->recent)];
  if (*recent < order->fresh || memcmp(order_stamp_of(order, *recent), &stamp, sizeof stamp) != 0) {
    *recent = (Visit)order->stamps.count << THREAD_BITS;
    ARRAY_PUSH(order->arena, order->stamps, stamp);
  }
  return *recent | (Visit)step->warp->first_thread;
}

Visit order_restamp(const WarpStep *step, Visit visit, int more) {
  const Order *order = step->worker->order;
  if (order->stamps.count == MOST_STAMPS || order->releases.count >= MOST_RELEASES) return visit;
  return order_stamp(step, order_stamp_of(order, visit)->how | more);
}

static uint32_t join(Order *order, uint32_t a, uint32_t b) {
  uint32_t later = a > b ? a : b, earlier = a > b ? b : a;
  const uint32_t *parents = order->releases.items[later].parents;
  if (!earlier || a == b || parents[0] == earlier || parents[1] == earlier) return later;
  // The lanes of a warp tend to join the same two.
  parents = ARRAY_LAST(order->releases).parents;
  if (parents[0] != later || parents[1] != earlier)
    ARRAY_PUSH(order->arena, order->releases, (Release){.parents = {later, earlier}});
  return (uint32_t)order->releases.count - 1;
}

static bool release_covers(const Release *release, int block, Visit visit) {
  uint32_t lane = (visit & THREAD_MASK) - (uint32_t)release->first_thread;
  if (release->block != block) return false;
  return visit < release->barrier_time ||
         (lane < WARP_LANES &&
          visit < (release->lanes >> lane & 1 ? release->time : release->warp_time));
}

// Marks up to `most` of the releases that lead to `from`, and stops at one that covers the visit.
static bool search(Order *order, uint32_t from, int most, Visit visit) {
  int block = visit ? order_stamp_of(order, visit)->block : -1;
  order->mark++;
  order->pending.count = 0;
  ARRAY_PUSH(order->arena, order->pending, from);
  for (int next = 0; next < order->pending.count && next < most; next++) {
    const Release *release = &order->releases.items[order->pending.items[next]];
    if (release_covers(release, block, visit)) return true;
    for (int i = 0; i < 2; i++) {
      Release *parent = &order->releases.items[release->parents[i]];
      if (!release->parents[i] || parent->mark == order->mark) continue;
      parent->mark = order->mark;
      ARRAY_PUSH(order->arena, order->pending, release->parents[i]);
    }
  }
  return false;
}

// A lock's last holder is found near by. The last block of many asks about all of them, so for it
// everything is marked once.
static bool covers(Order *order, uint32_t from, Visit visit) {
  if (!from) return false;
  if (order->marked != from) {
    order->marked = 0;
    if (search(order, from, QUICK_SEARCH, visit)) return true;
    search(order, from, INT32_MAX, 0);
    order->releases.items[from].mark = order->mark;
    order->marked = from;
  }
  int block = order_stamp_of(order, visit)->block;
  for (uint32_t at = order->blocks.items[block].last_release; at;) {
    const Release *release = &order->releases.items[at];
    if (release->time <= visit) break;
    if (release->mark == order->mark && release_covers(release, block, visit)) return true;
    at = release->earlier_in_block;
  }
  return false;
}

Ordering order_compare(const WarpStep *step, uint32_t lane, Visit earlier) {
  Order *order = step->worker->order;
  const Warp *warp = step->warp;
  if (earlier < order->floor) return ORDERED;
  const Stamp *stamp = order_stamp_of(order, earlier);
  if (stamp->block == step->block->order_number) {
    uint32_t other = (earlier & THREAD_MASK) - (uint32_t)warp->first_thread;
    const Meetings *meetings = stamp->how & HOW_WRITES ? &warp->synced : &warp->met;
    if (other == lane || earlier < step->block->barrier_time) return ORDERED;
    if (other < WARP_LANES && (earlier < meetings->all || earlier < meetings->pairs[lane][other]))
      return ORDERED;
  }
  if (!step->block->has_knowledge) return UNORDERED;
  const Knowledge *knows = &warp->knowledge[lane];
  if (covers(order, knows->acquired, earlier)) return ORDERED;
  return covers(order, knows->seen[SCOPE_DEVICE], earlier) ||
                 covers(order, knows->seen[SCOPE_BLOCK], earlier)
             ? ORDERED_BUT_FOR_FENCE
             : UNORDERED;
}

FenceAfter order_fence_after(const Order *order, Visit visit) {
  int block = order_stamp_of(order, visit)->block;
  FenceAfter best = FENCE_NONE;
  for (uint32_t at = order->blocks.items[block].last_release; at;) {
    const Release *release = &order->releases.items[at];
    if (release->time <= visit) break;
    FenceAfter fence = !release_covers(release, block, visit) ? FENCE_OF_ANOTHER_THREAD
                       : release->scope == SCOPE_BLOCK        ? FENCE_FOR_BLOCK
                                                              : FENCE_FOR_DEVICE;
    if (fence > best) best = fence;
    at = release->earlier_in_block;
  }
  return best;
}

static void pool(Order *order, Knowledge *all, const Warp *warp, uint32_t lanes) {
  const Knowledge *last = NULL;
  FOR_LANES (lane, lanes) {
    const Knowledge *own = &warp->knowledge[lane];
    if (last && memcmp(last, own, sizeof *own) == 0) continue;
    last = own;
    all->acquired = join(order, all->acquired, own->acquired);
    for (int scope = 0; scope < 2; scope++) {
      all->seen[scope] = join(order, all->seen[scope], own->seen[scope]);
      all->offered[scope] = join(order, all->offered[scope], own->offered[scope]);
    }
  }
}

void order_barrier(const WarpStep *step) {
  Order *order = order_for(step);
  Block *block = step->block;
  block->barrier_time = tick(order);
  int warps = block->has_knowledge ? step->worker->run->warps : 0;
  Knowledge all = {0};
  for (int i = 0; i < warps; i++) pool(order, &all, &block->warps[i], ALL_LANES);
  for (int i = 0; i < warps; i++)
    FOR_LANES (lane, ALL_LANES) block->warps[i].knowledge[lane] = all;
}

static void meet(Meetings *meetings, uint32_t lanes, uint32_t gone, Visit now) {
  if ((lanes | gone) == ALL_LANES) {
    meetings->all = now;
    return;
  }
  Visit known[WARP_LANES] = {0};
  FOR_LANES (lane, lanes) {
    for (int other = 0; other < WARP_LANES; other++)
      if (meetings->pairs[lane][other] > known[other]) known[other] = meetings->pairs[lane][other];
    known[lane] = now;
  }
  FOR_LANES (lane, lanes) memcpy(meetings->pairs[lane], known, sizeof known);
  meetings->has_pairs = true;
}

void order_exchange(const WarpStep *step, uint32_t lanes, bool is_syncwarp) {
  Order *order = order_for(step);
  Warp *warp = step->warp;
  meet(&warp->met, lanes, warp->gone, tick(order));
  if (is_syncwarp) meet(&warp->synced, lanes, warp->gone, order->fresh);
  if (!step->block->has_knowledge) return;
  Knowledge all = {0};
  pool(order, &all, warp, lanes);
  FOR_LANES (lane, lanes) warp->knowledge[lane] = all;
}

static int scope_of(const Instruction *instruction) {
  return instruction->with & WITH_BLOCK_SCOPE ? SCOPE_BLOCK : SCOPE_DEVICE;
}

void order_fence(const WarpStep *step, uint32_t lanes) {
  Order *order = order_for(step);
  Warp *warp = step->warp;
  int widest = scope_of(step->instruction);
  Knowledge all = {0};
  pool(order, &all, warp, lanes);
  for (int scope = 0; scope <= widest; scope++)
    all.acquired = join(order, all.acquired, all.seen[scope]);
  CheckedBlock *block = &order->blocks.items[step->block->order_number];
  Release release = {.parents = {all.acquired},
                     .earlier_in_block = block->last_release,
                     .block = step->block->order_number,
                     .first_thread = warp->first_thread,
                     .lanes = lanes,
                     .scope = widest,
                     .time = tick(order),
                     .warp_time = warp->synced.all,
                     .barrier_time = step->block->barrier_time};
  block->last_release = (uint32_t)order->releases.count;
  ARRAY_PUSH(order->arena, order->releases, release);
  step->block->has_knowledge = true;
  FOR_LANES (lane, lanes) {
    Knowledge *own = &warp->knowledge[lane];
    own->acquired = all.acquired;
    for (int scope = 0; scope <= widest; scope++) {
      own->seen[scope] = 0;
      own->offered[scope] = block->last_release;
    }
  }
}

void order_read_flag(const WarpStep *step, uint32_t lane, const SyncCell *cell) {
  Order *order = step->worker->order;
  Knowledge *own = &step->warp->knowledge[lane];
  uint32_t offered[2] = {cell->block == (uint32_t)step->block->order_number ? cell->to_block : 0,
                         cell->to_device};
  for (int scope = 0; scope <= scope_of(step->instruction); scope++) {
    uint32_t *into = step->instruction->with & WITH_ACQUIRE ? &own->acquired : &own->seen[scope];
    *into = join(order, *into, offered[scope]);
    step->block->has_knowledge |= offered[scope] != 0;
  }
}

void order_write_flag(const WarpStep *step, uint32_t lane, SyncCell *cell, bool is_update) {
  Order *order = step->worker->order;
  if (step->instruction->with & WITH_RELEASE) order_fence(step, 1U << lane);
  const Knowledge *own = &step->warp->knowledge[lane];
  uint32_t block = (uint32_t)step->block->order_number;
  if (!is_update) cell->to_device = 0;
  if (!is_update || cell->block != block) cell->to_block = 0;
  cell->block = block;
  cell->to_block = join(order, cell->to_block, own->offered[SCOPE_BLOCK]);
  if (scope_of(step->instruction) == SCOPE_DEVICE)
    cell->to_device = join(order, cell->to_device, own->offered[SCOPE_DEVICE]);
}
