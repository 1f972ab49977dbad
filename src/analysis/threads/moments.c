#include "analysis/threads/moments.h"

#include "base/integers.h"

// The stops that last used a cell, each plus one. The two readers are of different warps.
typedef struct {
  int writer, readers[2];
} CellUsers;

static void await(const BlockHistory *history, int stop, int other) {
  const ThreadStop *stops = history->log->stops.items;
  if (other >= 0 && other < stop && stops[other].warp != stops[stop].warp)
    history->awaited[stop] = int_max(history->awaited[stop], other);
}

static void await_memory(Arena *scratch, const BlockHistory *history) {
  const ThreadLog *log = history->log;
  CellUsers *cells = ARENA_ARRAY(scratch, CellUsers, log->cells.count + 1);
  for (int i = 0; i < log->accesses.count; i++) {
    const ThreadAccess *access = &log->accesses.items[i];
    CellUsers *users = &cells[access->cell];
    await(history, access->stop, users->writer - 1);
    if (access->use & CELL_WRITTEN) {
      for (int r = 0; r < 2; r++) await(history, access->stop, users->readers[r] - 1);
      *users = (CellUsers){.writer = access->stop + 1};
      continue;
    }
    if (users->readers[0] &&
        log->stops.items[users->readers[0] - 1].warp != log->stops.items[access->stop].warp)
      users->readers[1] = users->readers[0];
    users->readers[0] = access->stop + 1;
  }
}

static void find_awaited(Arena *scratch, const BlockHistory *history) {
  const ThreadLog *log = history->log;
  for (int i = 0, before_barrier = -1; i < log->stops.count; i++) {
    if (i && log->stops.items[i].interval != log->stops.items[i - 1].interval)
      before_barrier = i - 1;
    history->awaited[i] = before_barrier;
  }
  await_memory(scratch, history);
  int latest[MAX_BLOCK_THREADS / WARP_LANES] = {0};
  for (int i = 0; i < log->stops.count; i++) {
    int *warp = &latest[log->stops.items[i].warp];
    *warp = int_max(*warp, history->awaited[i] + 1);
    history->awaited[i] = *warp - 1;
  }
}

// Of two sites, as the interpreter orders the lanes of a warp. A caller's site comes first in the
// log.
static bool is_behind(const ThreadSite *sites, int first, int second) {
  int first_inside = 0, second_inside = 0;
  while (sites[first].caller != sites[second].caller) {
    if (sites[first].caller > sites[second].caller) {
      first = sites[first].caller;
      first_inside = 1;
    } else {
      second = sites[second].caller;
      second_inside = 1;
    }
  }
  int lead = 2 * sites[first].order + first_inside - (2 * sites[second].order + second_inside);
  return lead ? lead < 0 : sites[first].depth < sites[second].depth;
}

typedef struct {
  BlockHistory *history;
  int next[MAX_BLOCK_THREADS / WARP_LANES];  // In `stops.members`.
  int first_unplaced;
} Merge;

// -1 if the warp has none that can run now.
static int ready_stop(const Merge *merge, int warp) {
  const BlockHistory *history = merge->history;
  if (merge->next[warp] == history->stops.starts[warp + 1]) return -1;
  int stop = history->stops.members[merge->next[warp]];
  return history->awaited[stop] < merge->first_unplaced ? stop : -1;
}

static int hindmost_site(const Merge *merge) {
  const ThreadLog *log = merge->history->log;
  int site = log->stops.items[merge->first_unplaced].site;
  for (int warp = 0; warp < merge->history->warps; warp++) {
    int stop = ready_stop(merge, warp);
    if (stop >= 0 && is_behind(log->sites.items, log->stops.items[stop].site, site))
      site = log->stops.items[stop].site;
  }
  return site;
}

// Taking one warp may free another, as when they take turns at an atomic.
static void add_moment(Merge *merge) {
  BlockHistory *history = merge->history;
  const ThreadLog *log = history->log;
  int site = hindmost_site(merge), interval = log->stops.items[merge->first_unplaced].interval;
  for (uint32_t taken = 0, before = 1; taken != before;) {
    before = taken;
    for (int warp = 0; warp < history->warps; warp++) {
      int stop = taken >> warp & 1 ? -1 : ready_stop(merge, warp);
      if (stop < 0 || log->stops.items[stop].site != site ||
          log->stops.items[stop].interval != interval)
        continue;
      taken |= 1U << warp;
      merge->next[warp]++;
      history->moments[stop] = history->moment_count;
      while (merge->first_unplaced < log->stops.count &&
             history->moments[merge->first_unplaced] >= 0)
        merge->first_unplaced++;
    }
  }
  history->moment_count++;
}

void moments_find(Arena *arena, BlockHistory *history) {
  int count = history->log->stops.count;
  history->moments = ARENA_ARRAY(arena, int, count + 1);
  history->awaited = ARENA_ARRAY(arena, int, count + 1);
  Arena *scratch = arena_new();
  find_awaited(scratch, history);
  arena_free(scratch);
  for (int i = 0; i < count; i++) history->moments[i] = -1;
  Merge merge = {.history = history};
  for (int warp = 0; warp < history->warps; warp++) merge.next[warp] = history->stops.starts[warp];
  while (merge.first_unplaced < count) add_moment(&merge);
}
