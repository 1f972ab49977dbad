#include "interpreter/run/drawing.h"

#include "interpreter/record/timeline.h"

enum {
  EVENTS_A_LAUNCH = 200000,
  EVENTS_A_RUN = 400000,
  MOST_LAUNCHES = 64,
  MOST_BLOCKS = 64,
  MOST_THREADS = 4096,
  MOST_REDRAWN = 4,  // Launches past those limits that are drawn for their faults.
};

static Activity *activity_of(const Run *run) {
  return &run->machine->timeline.items[run->activity];
}

static int events_a_launch(const Machine *machine) {
  return machine->options.most_events ? machine->options.most_events : EVENTS_A_LAUNCH;
}

// The host may have written to managed memory since the last launch.
static void keep_mapped(const Run *run) {
  Machine *machine = run->machine;
  int activity = -1;
  for (int i = 0; i < machine->areas.mapped.count; i++) {
    const Area *area = machine->areas.mapped.items[i];
    if (!area->alias && !area->region.symbol) continue;
    if (activity < 0)
      activity = timeline_add(machine, LAUNCH_HOST_WRITE, "the host", run->launch->line);
    timeline_keep(machine, activity, area, 0, area->region.size);
  }
}

static void open_activity(Run *run) {
  Machine *machine = run->machine;
  const MachineLaunch *launch = run->launch;
  run->activity = timeline_add(machine, LAUNCH_KERNEL, launch->kernel->name, launch->line);
  run->event_limit = machine->events.count + events_a_launch(machine);
  machine->drawn_launches++;
  Activity *activity = activity_of(run);
  activity->kernel = launch->kernel;
  activity->grid = launch->grid;
  activity->block = launch->block;
  activity->shared_count = run->linked->shared.count;
  activity->shared =
      arena_copy(machine->arena, run->shared, sizeof(Area) * (size_t)(activity->shared_count + 1));
}

void drawing_begin_launch(Run *run) {
  const Machine *machine = run->machine;
  int most = machine->options.most_events ? machine->options.most_events : EVENTS_A_RUN;
  run->activity = -1;
  if (run->is_library || machine->events.count >= most || machine->drawn_launches >= MOST_LAUNCHES)
    return;
  keep_mapped(run);
  open_activity(run);
}

static void record_block(Run *run, Block *block) {
  Activity *activity = activity_of(run);
  block->is_recorded = true;
  block->drawn = activity->drawn.count;
  ARRAY_PUSH(run->machine->arena, activity->drawn, block->number);
}

void drawing_begin_block(Run *run, Block *block, bool first_has_ended) {
  block->is_recorded = false;
  if (run->activity < 0 || run->is_drawing_done) return;
  const Activity *activity = activity_of(run);
  int64_t used = run->machine->events.count - activity->first_event;
  if (activity->drawn.count == 1)
    run->is_drawing_done = run->blocks > MOST_BLOCKS || run->blocks * run->threads > MOST_THREADS ||
                           (first_has_ended && used * run->blocks > events_a_launch(run->machine));
  if (!run->is_drawing_done && !activity->is_cut) record_block(run, block);
}

bool drawing_begin_again(Run *run, Block *block) {
  Machine *machine = run->machine;
  if (run->is_library || machine->options.most_events < 0) return false;
  if (run->activity < 0) {
    if (machine->redrawn_launches++ >= MOST_REDRAWN) return false;
    open_activity(run);
  }
  Activity *activity = activity_of(run);
  bool needs_first = false;
  for (int i = 0; i < machine->found.count; i++) {
    Found *found = &machine->found.items[i];
    if (found->launch != machine->record.launch_count) continue;
    found->activity = run->activity;
    for (int a = 0; a < 2 && activity->drawn.count; a++)
      needs_first |=
          found->actors[a].line.line && found->actors[a].block == activity->drawn.items[0];
  }
  if (!needs_first) {
    machine->events.count = activity->first_event;
    activity->drawn.count = activity->barriers.count = 0;
    activity->is_cut = false;
  }
  run->event_limit = machine->events.count + events_a_launch(machine);
  run->is_drawing_done = true;
  record_block(run, block);
  return true;
}

int drawing_end_launch(Run *run, const LaunchOutcome *outcome) {
  Machine *machine = run->machine;
  int at = run->activity;
  if (at < 0) {
    at = timeline_add(machine, run->is_library ? LAUNCH_LIBRARY : LAUNCH_UNDRAWN,
                      machine_launch_name(run->launch), run->launch->line);
  } else {
    Activity *activity = activity_of(run);
    activity->event_count = machine->events.count - activity->first_event;
    outcome->report->blocks_drawn = activity->drawn.count;
    timeline_note_drawn(machine, at);
    if (activity->drawn.count == run->blocks && !activity->is_cut) return at;
  }
  machine->record.is_drawn_whole &= run->is_library;
  for (int i = 0; i < outcome->footprints.count; i++) {
    const Footprint *footprint = &outcome->footprints.items[i];
    if (footprint->touches != TOUCH_READ)
      timeline_keep(machine, at, machine->areas.all.items[footprint->region->number],
                    footprint->first, footprint->end);
  }
  return at;
}
