#include "interpreter/levels.h"

#include "interpreter/arithmetic/arithmetic.h"

static void add_stretch(Worker *worker, uint32_t from, uint32_t length, int lanes) {
  WorkerCounts *tally = &worker->tally;
  uint32_t base = worker->run->base_level, to = from + length;
  if (to > tally->level) tally->level = to;
  tally->work += (int64_t)lanes * length;
  if (from >= MOST_LEVELS) return;
  int last = (int)((to < MOST_LEVELS ? to : MOST_LEVELS) - base);
  while (tally->level_steps.count <= last) ARRAY_PUSH(worker->arena, tally->level_steps, 0);
  tally->level_steps.items[from - base] += lanes;
  tally->level_steps.items[last] -= lanes;
}

void levels_settle(Worker *worker, Warp *warp) {
  if (!warp->work) return;
  uint32_t level = 0;
  int alike = 0;
  FOR_LANES (lane, warp->working) {
    if (alike && warp->levels[lane] != level) {
      add_stretch(worker, level, warp->work, alike);
      alike = 0;
    }
    level = warp->levels[lane];
    alike++;
    warp->levels[lane] += warp->work;
  }
  if (alike) add_stretch(worker, level, warp->work, alike);
  warp->work = 0;
}

WIDE_LOOPS uint32_t levels_highest(Worker *worker, Warp *warp, uint32_t lanes) {
  levels_settle(worker, warp);
  uint32_t highest = 0;
  for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
    uint32_t level = warp->levels[lane] & -(lanes >> lane & 1);
    highest = level > highest ? level : highest;
  }
  return highest;
}

WIDE_LOOPS void levels_raise(Warp *warp, uint32_t lanes, uint32_t level) {
  for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
    uint32_t least = level & -(lanes >> lane & 1);
    warp->levels[lane] = warp->levels[lane] > least ? warp->levels[lane] : least;
  }
}

void levels_collect(Machine *machine, const WorkerCounts *tally, uint32_t base_level) {
  ProgramRecord *record = &machine->record;
  record->work += tally->work;
  record->global_reads += tally->global_reads;
  record->global_writes += tally->global_writes;
  if (tally->level > record->span) record->span = tally->level;
  int64_t work = 0;
  for (int i = 0; i + 1 < tally->level_steps.count; i++) {
    int at = (int)base_level + i;
    while (machine->work_at_level.count <= at)
      ARRAY_PUSH(machine->arena, machine->work_at_level, 0);
    work += tally->level_steps.items[i];
    int64_t total = machine->work_at_level.items[at] + work;
    machine->work_at_level.items[at] = total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
  }
}
