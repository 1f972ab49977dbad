// Which blocks are watched, and the record that their logs make.
#include "interpreter/watch/watch.h"

#include "interpreter/faults.h"
#include "interpreter/watch/watching.h"

// Stops, changes and accesses together, each of 16 to 32 bytes.
enum {
  CHOSEN_ENTRIES = 1 << 20,
  OTHER_ENTRIES = 1 << 16,
  // Of all the others. After the first figure, only each launch's first block and one with a fault.
  ENTRIES_FOR_ANY = 1 << 16,
  ENTRIES_IN_ALL = 1 << 18,
};

static ThreadLaunch launch_of(Arena *arena, const Run *run) {
  const MachineLaunch *launch = run->launch;
  return (ThreadLaunch){arena_strdup(arena, machine_launch_name(launch)),
                        run->is_library ? -1 : launch->kernel->line.source, launch->grid,
                        launch->block};
}

void watch_begin_launch(const Run *run) {
  Machine *machine = run->machine;
  if (!machine->options.watch.kind) return;
  if (!machine->watch) {
    Arena *arena = arena_new();
    machine->watch = arena_copy(arena, &(MachineWatch){.arena = arena}, sizeof(MachineWatch));
  }
  MachineWatch *watch = machine->watch;
  watch->sightings.count = 0;
  if (watch->record.launch_count++ < THREAD_MOST_LAUNCHES)
    ARRAY_PUSH(watch->arena, watch->record.launches, launch_of(watch->arena, run));
}

// Its place in `logs`, or -1.
static int log_of(const MachineWatch *watch, int64_t block) {
  for (int i = watch->logs.count - 1;
       i >= 0 && watch->logs.items[i]->launch_number == watch->record.launch_count; i--)
    if (watch->logs.items[i]->block == block) return i;
  return -1;
}

static SourceLine chosen_line(const Run *run) {
  const ThreadChoice *choice = &run->machine->options.watch.choice;
  const Compiled *compiled = run->machine->linker.compiled;
  int source = *choice->file ? compiled->sources.count - 1 : run->launch->kernel->line.source;
  while (*choice->file && source >= 0 &&
         !thread_choice_names(choice, compiled->sources.items[source].file.path))
    source--;
  return (SourceLine){source, choice->line};
}

static bool is_chosen(const Run *run, const Block *block) {
  const ThreadChoice *choice = &run->machine->options.watch.choice;
  return run->machine->watch->record.launch_count == (choice->launch ? choice->launch : 1) &&
         block->number == thread_choice_block(choice, run->launch->grid);
}

// Blocks that are drawn all run on the first worker, before any other starts.
static bool has_room_for(const Worker *worker, const Block *block) {
  const Machine *machine = worker->run->machine;
  if (machine->options.watch.kind != WATCH_DRAWN || !block->is_recorded) return false;
  return worker->is_replaying ||
         machine->watch->entries < (block->drawn ? ENTRIES_FOR_ANY : ENTRIES_IN_ALL);
}

void watch_begin_block(const Worker *worker, Block *block) {
  const Run *run = worker->run;
  MachineWatch *watch = run->machine->watch;
  if (!watch || run->is_library || (!is_chosen(run, block) && !has_room_for(worker, block)) ||
      log_of(watch, block->number) >= 0)
    return;
  const ThreadWatch *wanted = &run->machine->options.watch;
  Arena *scratch = arena_new();
  BlockWatch *own = block->watch = ARENA_NEW(scratch, BlockWatch);
  *own = (BlockWatch){.watch = watch,
                      .scratch = scratch,
                      .log = ARENA_NEW(watch->arena, ThreadLog),
                      .places = ARENA_NEW(watch->arena, IntArray),
                      .is_chosen = is_chosen(run, block),
                      .only_line = wanted->kind == WATCH_PASS ? chosen_line(run) : (SourceLine){0},
                      .only_pass = wanted->choice.pass ? wanted->choice.pass : 1,
                      .warps = ARENA_ARRAY(scratch, WarpWatch, run->warps)};
  // The first block is the chosen one in every run, and most runs are never looked into.
  own->most_entries = own->is_chosen && (wanted->kind != WATCH_DRAWN || wanted->choice.launch ||
                                         wanted->choice.line)
                          ? CHOSEN_ENTRIES
                          : OTHER_ENTRIES;
  *own->log = (ThreadLog){.launch_number = (int)watch->record.launch_count,
                          .launch = launch_of(watch->arena, run),
                          .block = block->number};
  ARRAY_PUSH(watch->arena, watch->logs, own->log);
  ARRAY_PUSH(watch->arena, watch->places, own->places);
}

void watch_end_block(Block *block) {
  BlockWatch *own = block->watch;
  if (!own) return;
  const ThreadLog *log = own->log;
  if (!own->is_chosen)
    own->watch->entries += log->stops.count + log->changes.count + log->accesses.count;
  arena_free(own->scratch);
  block->watch = NULL;
}

// A race is seen only at its second access, and may be seen in a run of the block that was not
// kept.
static int racing_stop(const MachineWatch *watch, int number, const Found *found, Actor actor) {
  const ThreadLog *log = watch->logs.items[number];
  int best = -1;
  for (int i = 0; i < log->accesses.count; i++) {
    const ThreadAccess *access = &log->accesses.items[i];
    const ThreadStop *stop = &log->stops.items[access->stop];
    const ThreadCell *cell = &log->cells.items[access->cell];
    if (stop->warp * WARP_LANES + access->lane != actor.thread ||
        watch->places.items[number]->items[cell->array] != found->place ||
        found->offset < cell->offset ||
        found->offset >= cell->offset + value_type_size(cell->type) ||
        !lines_equal(thread_log_site(log, access->stop)->line, actor.line) ||
        !(access->use & CELL_WRITTEN) == actor.writes)
      continue;
    if (stop->interval == (int)found->interval) return access->stop;
    if (best < 0) best = access->stop;
  }
  return best;
}

static void add_finding(MachineWatch *watch, const Found *found, int which) {
  Actor actor = found->actors[which];
  ThreadFinding finding = {found->fault.kind,
                           arena_strdup(watch->arena, found->fault.message),
                           (int)watch->record.launch_count,
                           actor.block,
                           actor.thread,
                           -1};
  int log = log_of(watch, actor.block);
  if (log >= 0 && found->has_cell && found->actors[1].line.line)
    finding.stop = racing_stop(watch, log, found, actor);
  for (int i = 0; i < watch->sightings.count && finding.stop < 0 && !which; i++) {
    const Sighting *seen = &watch->sightings.items[i];
    if (seen->kind != finding.kind || seen->block != actor.block ||
        !lines_equal(seen->line, actor.line))
      continue;
    finding.thread = seen->thread;
    finding.stop = seen->stop;
  }
  if (!which || finding.stop >= 0) ARRAY_PUSH(watch->arena, watch->record.findings, finding);
}

void watch_end_launch(const Run *run) {
  const Machine *machine = run->machine;
  for (int i = 0; machine->watch && !run->is_library && i < machine->found.count; i++) {
    const Found *found = &machine->found.items[i];
    if (found->launch != machine->record.launch_count || found->fault.is_warning ||
        faults_is_effect(machine, found))
      continue;
    for (int which = 0; which < 2 && found->actors[which].line.line; which++)
      add_finding(machine->watch, found, which);
  }
}

const ThreadRecord *watch_record(const Machine *machine, Arena *arena) {
  if (!machine->options.watch.kind) return NULL;
  const MachineWatch *watch = machine->watch;
  ThreadRecord record = watch ? watch->record : (ThreadRecord){0};
  for (int i = 0; watch && i < watch->logs.count; i++)
    ARRAY_PUSH(watch->arena, record.logs, *watch->logs.items[i]);
  return thread_record_copy(arena, &record);
}

void watch_free(Machine *machine) {
  if (machine->watch) arena_free(machine->watch->arena);
  machine->watch = NULL;
}
