#include "interpreter/run/launch.h"

#include "base/integers.h"
#include "interpreter/checks/unset.h"
#include "interpreter/faults.h"
#include "interpreter/levels.h"
#include "interpreter/record/timeline.h"
#include "interpreter/run/arguments.h"
#include "interpreter/run/drawing.h"
#include "interpreter/run/grid.h"
#include "interpreter/watch/watch.h"

static void add_footprint(Machine *machine, const Footprint *part) {
  LaunchOutcome *outcome = &machine->outcome;
  int at = 0;
  while (at < outcome->footprints.count && outcome->footprints.items[at].region != part->region)
    at++;
  if (at == outcome->footprints.count)
    ARRAY_PUSH(machine->launch_arena, outcome->footprints, *part);
  Footprint *whole = &outcome->footprints.items[at];
  if (part->first < whole->first) whole->first = part->first;
  if (part->end > whole->end) whole->end = part->end;
  if (!whole->read_line.line) whole->read_line = part->read_line;
  if (!whole->write_line.line) whole->write_line = part->write_line;
  whole->touches |= part->touches;
}

static void collect(Run *run, WorkerArray workers) {
  Machine *machine = run->machine;
  LaunchReport *report = machine->outcome.report;
  uint32_t barriers = 0;
  for (int w = 0; w < workers.count; w++) {
    Worker *worker = workers.items[w];
    if (!run->is_library) levels_collect(machine, &worker->tally, run->base_level);
    if (worker->tally.barriers > barriers) barriers = worker->tally.barriers;
    report->blocks_checked += worker->tally.checked;
    for (int i = 0; i < worker->footprints.count; i++)
      add_footprint(machine, &worker->footprints.items[i]);
    arena_free(worker->arena);
  }
  for (int i = 0; i < machine->outcome.footprints.count; i++) {
    const Footprint *footprint = &machine->outcome.footprints.items[i];
    Area *area = machine->areas.all.items[footprint->region->number];
    if (footprint->touches == TOUCH_READ) continue;
    area->written_line = run->launch->line;
    area->written_bytes = footprint->end;
    area->written_threads = run->blocks * run->threads;
  }
  if (run->is_library) {
    faults_note(machine,
                "A call of CUB or Thrust is one step. Its insides are not counted in the work and "
                "the span.");
    return;
  }
  machine->record.barriers += barriers;
  machine->record.blocks += run->blocks;
  machine->record.blocks_checked += report->blocks_checked;
}

static LaunchReport *add_report(const Run *run) {
  Machine *machine = run->machine;
  const MachineLaunch *launch = run->launch;
  machine->unlisted_report = (LaunchReport){.kernel = machine_launch_name(launch),
                                            .line = launch->line,
                                            .grid = launch->grid,
                                            .block = launch->block,
                                            .shared_bytes = launch->shared_bytes,
                                            .is_library = run->is_library};
  machine->record.launch_count++;
  if (machine->record.launches.count == MACHINE_MOST_REPORTS) return &machine->unlisted_report;
  ARRAY_PUSH(machine->arena, machine->record.launches, machine->unlisted_report);
  return &ARRAY_LAST(machine->record.launches);
}

void launch_run(Machine *machine, LinkedKernel *linked, const MachineLaunch *launch) {
  const Kernel *kernel = launch->kernel;
  int threads = (int)dim3_count(launch->block);
  Run run = {.machine = machine,
             .launch = launch,
             .linked = linked,
             .is_library = !kernel->line.line,
             .threads = threads,
             .warps = int_divide_up(threads, WARP_LANES),
             .blocks = dim3_count(launch->grid),
             .base_level = (uint32_t)machine->record.span};
  LaunchOutcome *outcome = &machine->outcome;
  arena_clear(machine->launch_arena);
  *outcome = (LaunchOutcome){.report = add_report(&run), .error = linked->error};
  watch_begin_launch(&run);
  if (linked->error.kind) {
    outcome->stopped = STOPPED_REFUSED;
    return;
  }
  bool is_first = !linked->launches;
  linker_fill_constants(&machine->linker, linked, &machine->areas);
  arguments_bind(&run);
  drawing_begin_launch(&run);
  collect(&run, grid_run(&run));
  if (is_first) unset_take_warnings(&run);
  int activity = drawing_end_launch(&run, outcome);
  watch_end_launch(&run);
  arguments_unbind(&run);
  timeline_host_event(
      machine, NULL,
      (HostEvent){HOST_LAUNCH, launch->line, machine_launch_name(launch), 0, activity});
  outcome->stopped = (StopCause)run.stopped;
  machine->record.has_stopped_launch |= outcome->stopped != STOPPED_NOT;
  outcome->is_unsafe = run.is_unsafe;
  outcome->is_exact = !run.has_fault && !kernel->uses_atomics && !linked->is_approximate &&
                      !kernel->depends_on_machine;
}
