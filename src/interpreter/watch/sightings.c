#include "interpreter/watch/sightings.h"

#include "interpreter/faults.h"
#include "interpreter/watch/watching.h"

void sightings_add(const WarpStep *step, FindingKind kind, Actor actor) {
  const BlockWatch *block = step->block->watch;
  MachineWatch *watch = block->watch;
  if (actor.block != step->block->number || block->log->is_cut) return;
  for (int i = 0; i < watch->sightings.count; i++) {
    const Sighting *known = &watch->sightings.items[i];
    if (known->kind == kind && known->block == actor.block && lines_equal(known->line, actor.line))
      return;
  }
  int stop = block->warps[actor.thread / WARP_LANES].last_stops[actor.thread % WARP_LANES] - 1;
  ARRAY_PUSH(watch->arena, watch->sightings,
             (Sighting){kind, actor.line, actor.block, actor.thread, stop});
}
