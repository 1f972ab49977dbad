// Cuts a trace into steps.
//
// Each event of a launch gets a moment: its barrier interval, and a depth within it that rises
// only where an operation uses the result of another, or a thread waits for a flag. Each moment
// with a store is a step, except that a plain copy in joins step 0 and a plain copy out joins the
// step before it. In a user's program those two must also keep every cell's index, and whatever the
// host or a library does is one step. In blocks of two dimensions, moving a tile is always a step.
#include "analysis/stages.h"
#include "base/integers.h"

// Of a program's longer queue of atomics, only the first turns have a step each.
enum { MOST_ATOMIC_TURNS = 16, FIRST_ATOMIC_TURNS = 4 };

typedef uint64_t Moment;  // Interval + 1 in the high half, depth in the low.

typedef struct {
  Moment moment;
  bool has_work, to_global, to_local, from_global;
  bool has_plain_store;
  bool rearranges;  // Some store is not a copy of the cell with the same index.
  int step;
} StepCandidate;

typedef struct {
  Moment now;
  Moment after_exchange;  // No operation is earlier: its warp had got that far.
  int phase, address;
  int next_store;
  uint32_t seen_by_chance;  // The store that it last read in a race.
} ThreadProgress;

typedef struct {
  uint32_t interval, level, level_at_barrier;
} BlockProgress;

typedef struct {
  AnalysisBuild *build;
  const Launch *launch;
  int launch_index;
  const Event *events;
  Arena *arena;
  ThreadProgress *threads;
  bool has_race;
  Moment *moments;   // Of each event of the run.
  Moment *computed;  // When its value was computed in this launch; 0 if it was not.
  ARRAY(StepCandidate) slots;
} Cutter;

static Moment later(Moment a, Moment b) {
  return a > b ? a : b;
}

static Moment start_of(uint32_t interval) {
  return (Moment)(interval + 1) << 32;
}

static uint32_t interval_of(Moment moment) {
  return (uint32_t)(moment >> 32) - 1;
}

// Where warps race, one that happens to run later is not drawn as if it had waited for the other.
static bool is_by_chance(const Cutter *cutter, const Event *load) {
  const Event *store = &cutter->events[load->a];
  uint32_t threads = (uint32_t)cutter->launch->threads;
  return cutter->has_race && load->kind == EVENT_LOAD &&
         (int)load->a >= cutter->launch->first_event && store->interval == load->interval &&
         !((load->flags | store->flags) & (EVENT_ATOMIC | EVENT_ACQUIRE | EVENT_RELEASE)) &&
         (load->thread / threads != store->thread / threads ||
          load->thread % threads / WARP_LANES != store->thread % threads / WARP_LANES);
}

// A result that is cleared at once, as the root is between two sweeps, would never be seen.
static bool clears_result(const Cutter *cutter, const Event *store, Moment moment) {
  return cutter->build->trace->program && store->kind == EVENT_STORE &&
         (int)store->b >= cutter->launch->first_event && cutter->computed[store->b] == moment &&
         cutter->events[store->a].kind == EVENT_CONSTANT;
}

static Moment after_operand(const Cutter *cutter, const Event *event, uint32_t operand) {
  if ((int)operand < cutter->launch->first_event) return 0;
  if (event->flags & EVENT_ACQUIRE) return cutter->moments[operand] + 1;
  bool uses_result = event_is_work(event) && cutter->computed[operand];
  return later(cutter->moments[operand], uses_result ? cutter->computed[operand] + 1 : 0);
}

static void follow_block(BlockProgress *block, const Event *event) {
  if (event->interval != block->interval) block->level_at_barrier = block->level;
  block->interval = event->interval;
  if (event->level > block->level) block->level = event->level;
}

static void follow_thread(AnalysisBuild *build, ThreadProgress *thread, int id) {
  EventKind kind = build->trace->events.items[id].kind;
  if (kind == EVENT_PHASE) thread->phase = id;
  if (kind != EVENT_STORE && kind != EVENT_ADDRESS) return;
  build->phase_of[id] = thread->phase;
  build->earlier_address[id] = thread->address;
  thread->address = kind == EVENT_ADDRESS ? id : 0;
}

static void find_moments(Cutter *cutter) {
  const Launch *launch = cutter->launch;
  BlockProgress *blocks = ARENA_ARRAY(cutter->arena, BlockProgress, launch->blocks);
  const Event *first = &cutter->events[launch->first_event];
  uint32_t base_level = first->level - event_is_work(first);
  for (int i = 0; i < launch->blocks; i++) blocks[i] = (BlockProgress){0, base_level, base_level};

  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    const Event *event = &cutter->events[id];
    ThreadProgress *thread = &cutter->threads[event->thread];
    BlockProgress *block = &blocks[(int)event->thread / launch->threads];
    follow_block(block, event);
    follow_thread(cutter->build, thread, id);

    Moment moment = later(thread->now, start_of(event->interval));
    bool follows = !is_by_chance(cutter, event);
    if (follows) moment = later(moment, after_operand(cutter, event, event->a));
    moment = later(moment, after_operand(cutter, event, event->b));
    moment += clears_result(cutter, event, moment);
    // An update of that very cell did come after it, and lost nothing.
    if (event->kind == EVENT_STORE && event->b && event->b == thread->seen_by_chance)
      moment = later(moment, cutter->moments[event->b] + 1);
    if (!follows) thread->seen_by_chance = event->a;
    if (event_is_work(event)) moment = later(moment, thread->after_exchange);
    if (event->kind == EVENT_WARP && event->level > block->level_at_barrier)
      thread->after_exchange = start_of(event->interval) + (event->level - block->level_at_barrier);
    thread->now = cutter->moments[id] = moment;

    if (event_is_work(event))
      cutter->computed[id] = moment;
    else if (follows && (int)event->a >= launch->first_event)
      cutter->computed[id] = cutter->computed[event->a];
  }
}

static bool is_plain_copy(const Cutter *cutter, const Event *store) {
  const Event *value = &cutter->events[store->a];
  return store->a && value->kind == EVENT_LOAD &&
         !(store->flags & (EVENT_ATOMIC | EVENT_RELEASE)) &&
         cutter->build->trace->buffers.items[value->buffer].space == SPACE_REGISTER;
}

// In a program, the threads that end an interval with the same line's store take that step
// together, though some had less to work out, as at a stencil's edge. `stores` are such stores,
// last first.
static void align_last_stores(Cutter *cutter, IntArray stores) {
  const Event *events = cutter->events;
  IntArray latest = {0};  // Of each line and interval.
  int *group = ARENA_ARRAY(cutter->arena, int, stores.count + 1);
  for (int i = 0; i < stores.count; i++) {
    const Event *store = &events[stores.items[i]];
    int at = latest.count - 1;
    while (at >= 0 && (events[latest.items[at]].line != store->line ||
                       events[latest.items[at]].interval != store->interval))
      at--;
    if (at < 0) {
      at = latest.count;
      ARRAY_PUSH(cutter->arena, latest, stores.items[i]);
    }
    if (cutter->moments[stores.items[i]] > cutter->moments[latest.items[at]])
      latest.items[at] = stores.items[i];
    group[i] = at;
  }
  for (int i = 0; i < stores.count; i++)
    cutter->moments[stores.items[i]] = cutter->moments[latest.items[group[i]]];
}

static bool can_be_aligned(const Cutter *cutter, const Event *store) {
  const Trace *trace = cutter->build->trace;
  return trace_is_whole_program(trace) && !store->flags &&
         ((int)store->b < cutter->launch->first_event ||
          cutter->events[store->b].interval != store->interval) &&
         trace->buffers.items[store->buffer].space != SPACE_REGISTER;
}

// A thread that is done early and only stores its register waits for the others of its interval,
// so that one line of the kernel is not spread over several steps.
static void postpone_last_copies(Cutter *cutter) {
  const Launch *launch = cutter->launch;
  int first = launch->first_event, end = first + launch->event_count;
  Moment *last_moments = ARENA_ARRAY(cutter->arena, Moment, launch->most_barriers + 1);
  uint32_t *busy_until = ARENA_ARRAY(cutter->arena, uint32_t, launch->blocks * launch->threads);
  bool *awaited = ARENA_ARRAY(cutter->arena, bool, launch->event_count);
  for (int id = first; id < end; id++) {
    const Event *event = &cutter->events[id];
    if ((int)event->interval > launch->most_barriers) return;
    last_moments[event->interval] = later(last_moments[event->interval], cutter->moments[id]);
    uint32_t seen = event->kind == EVENT_LOAD    ? event->a
                    : event->kind == EVENT_STORE ? event->b
                                                 : 0;
    if ((int)seen >= first && cutter->events[seen].interval == event->interval)
      awaited[(int)seen - first] = true;
  }
  IntArray last_stores = {0};
  for (int id = end - 1; id >= first; id--) {
    const Event *event = &cutter->events[id];
    if (event->kind != EVENT_STORE) continue;
    bool can_wait = busy_until[event->thread] != event->interval + 1 && !awaited[id - first];
    if (can_wait && is_plain_copy(cutter, event)) {
      cutter->moments[id] = last_moments[event->interval];
      cutter->build->is_last_copy[id] = true;
    } else if (can_wait && can_be_aligned(cutter, event)) {
      ARRAY_PUSH(cutter->arena, last_stores, id);
    }
    busy_until[event->thread] = event->interval + 1;
  }
  align_last_stores(cutter, last_stores);
}

// The first slot at or after `moment`; the count of slots if there is none.
static int slot_at(const Cutter *cutter, Moment moment) {
  int low = 0, high = cutter->slots.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (cutter->slots.items[middle].moment < moment)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void find_slots(Cutter *cutter) {
  const Launch *launch = cutter->launch;
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    if (!event_writes_cell(&cutter->events[id])) continue;
    int position = slot_at(cutter, cutter->moments[id]);
    if (position < cutter->slots.count &&
        cutter->slots.items[position].moment == cutter->moments[id])
      continue;
    ARRAY_PUSH(cutter->arena, cutter->slots, (StepCandidate){0});
    for (int i = cutter->slots.count - 1; i > position; i--)
      cutter->slots.items[i] = cutter->slots.items[i - 1];
    cutter->slots.items[position] = (StepCandidate){.moment = cutter->moments[id]};
  }
}

static bool keeps_index(const Event *events, const Event *store) {
  const Event *value = &events[store->a];
  return store->a && value->kind == EVENT_LOAD && value->index == store->index &&
         !((store->flags | value->flags) & EVENT_OUT_OF_BOUNDS);
}

// An event goes with the store that its thread makes next in the interval, which it serves.
// Leaves each event's slot in `event_steps`.
static void fill_slots(Cutter *cutter) {
  const Launch *launch = cutter->launch;
  int *slots_of = cutter->build->analysis->event_steps;
  for (int id = launch->first_event + launch->event_count - 1; id >= launch->first_event; id--) {
    const Event *event = &cutter->events[id];
    int *next_store = &cutter->threads[event->thread].next_store;
    if (event_writes_cell(event)) *next_store = id;
    bool serves = *next_store && cutter->events[*next_store].interval == event->interval;
    int position = slot_at(cutter, cutter->moments[serves ? *next_store : id]);
    slots_of[id] = int_min(position, cutter->slots.count - 1);

    StepCandidate *slot = &cutter->slots.items[slots_of[id]];
    slot->has_work |= event_is_work(event);
    if (!event_is_access(event)) continue;
    bool is_global = cutter->build->trace->buffers.items[event->buffer].space == SPACE_GLOBAL;
    slot->has_plain_store |= event->kind == EVENT_STORE && !(event->flags & EVENT_ATOMIC);
    slot->rearranges |= event->kind == EVENT_STORE && !keeps_index(cutter->events, event);
    if (event->kind == EVENT_LOAD)
      slot->from_global |= is_global;
    else
      *(is_global ? &slot->to_global : &slot->to_local) = true;
  }
}

// How many slots from `first` on hold only atomics, with no barrier between them.
static int count_atomic_turns(const Cutter *cutter, int first) {
  const StepCandidate *slots = cutter->slots.items;
  int end = first;
  while (end < cutter->slots.count && !slots[end].has_plain_store &&
         interval_of(slots[end].moment) == interval_of(slots[first].moment))
    end++;
  return end - first;
}

static void number_slots(Cutter *cutter) {
  AnalysisBuild *build = cutter->build;
  for (int i = 0, turns = 0, first_turn = 0; i < cutter->slots.count; i++) {
    StepCandidate *slot = &cutter->slots.items[i];
    uint32_t interval = interval_of(slot->moment);
    if (i >= first_turn + turns && trace_is_whole_program(build->trace)) {
      first_turn = i;
      turns = count_atomic_turns(cutter, i);
    }
    bool joins_queue = turns > MOST_ATOMIC_TURNS && i > first_turn + FIRST_ATOMIC_TURNS;
    bool copies_in = cutter->launch_index == 0 && i == 0 && !slot->to_global;
    bool copies_out = i > 0 && i == cutter->slots.count - 1 && !slot->to_local &&
                      !slot->from_global && build->extents.count > 1;
    bool stands_alone = slot->has_work || cutter->launch->block.y > 1 ||
                        (build->trace->program && slot->rearranges);
    if (!joins_queue && (stands_alone || !(copies_in || copies_out)))
      ARRAY_PUSH(build->scratch, build->extents, (StepExtent){cutter->launch_index, interval, 0});
    ARRAY_LAST(build->extents).last_interval = interval;
    slot->step = build->extents.count - 1;
  }
}

static bool has_fault(const Cutter *cutter, bool only_races) {
  const ProgramRecord *program = cutter->build->trace->program;
  for (int i = 0; program && i < program->faults.count; i++) {
    const Fault *fault = &program->faults.items[i];
    if (fault->launch == cutter->launch_index && (!only_races || fault->kind == FINDING_RACE))
      return true;
  }
  return false;
}

static bool make_one_step(Cutter *cutter) {
  const Launch *launch = cutter->launch;
  AnalysisBuild *build = cutter->build;
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++)
    build->analysis->event_steps[id] = build->extents.count;
  ARRAY_PUSH(build->scratch, build->extents, (StepExtent){cutter->launch_index, 0, 0});
  return true;
}

// Returns false for a launch that stores nothing, whose events join the next step. One with a
// fault has a step all the same, for the fault to be drawn in.
static bool cut_launch(Cutter *cutter) {
  const Launch *launch = cutter->launch;
  if (launch->event_count == 0) return has_fault(cutter, false) && make_one_step(cutter);
  if (launch->kind != LAUNCH_KERNEL) return make_one_step(cutter);
  cutter->threads = ARENA_ARRAY(cutter->arena, ThreadProgress, launch->blocks * launch->threads);
  cutter->has_race = has_fault(cutter, true);
  find_moments(cutter);
  postpone_last_copies(cutter);
  find_slots(cutter);
  if (cutter->slots.count == 0) return has_fault(cutter, false) && make_one_step(cutter);
  fill_slots(cutter);
  number_slots(cutter);
  int *steps = cutter->build->analysis->event_steps;
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++)
    steps[id] = cutter->slots.items[steps[id]].step;
  return true;
}

static void group_by_step(AnalysisBuild *build) {
  int event_count = build->trace->events.count, step_count = build->extents.count;
  int *steps = build->analysis->event_steps;
  for (int id = 1; id < event_count; id++) steps[id] = int_min(steps[id], step_count - 1);
  build->by_step = grouping_of(build->scratch, steps + 1, 1, event_count, step_count);
}

// Where the step's first operation is or, without one, its first store.
static int source_of(const AnalysisBuild *build, int step) {
  const Launch *launch = &build->trace->launches.items[build->extents.items[step].launch];
  if (!build->trace->program) return launch->source;
  if (launch->kind != LAUNCH_KERNEL) return launch->host_line.line ? launch->host_line.source : 0;
  const Event *chosen = NULL;
  for (int i = build->by_step.starts[step]; i < build->by_step.starts[step + 1]; i++) {
    const Event *event = &build->trace->events.items[build->by_step.members[i]];
    if (event_is_work(event) && event->line) return event->source;
    if (event->kind == EVENT_STORE && event->line && !chosen) chosen = event;
  }
  return chosen ? chosen->source : step ? launch->source : 0;
}

void stage_steps(AnalysisBuild *build) {
  const Trace *trace = build->trace;
  Analysis *analysis = build->analysis;
  analysis->event_steps = ARENA_ARRAY(build->arena, int, trace->events.count);
  build->phase_of = ARENA_ARRAY(build->scratch, int, trace->events.count);
  build->is_last_copy = ARENA_ARRAY(build->scratch, bool, trace->events.count);
  build->earlier_address = ARENA_ARRAY(build->scratch, int, trace->events.count);
  ARRAY_PUSH(build->scratch, build->extents, (StepExtent){0});

  Arena *arena = arena_new(), *launch_arena = arena_new();
  Moment *moments = ARENA_ARRAY(arena, Moment, trace->events.count);
  Moment *computed = ARENA_ARRAY(arena, Moment, trace->events.count);
  for (int i = 0; i < trace->launches.count; i++) {
    const Launch *launch = &trace->launches.items[i];
    Cutter cutter = {.build = build,
                     .launch = launch,
                     .launch_index = i,
                     .events = trace->events.items,
                     .arena = launch_arena,
                     .moments = moments,
                     .computed = computed};
    if (!cut_launch(&cutter))
      for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++)
        analysis->event_steps[id] = build->extents.count;
    arena_clear(launch_arena);
  }
  arena_free(launch_arena);
  arena_free(arena);

  group_by_step(build);
  for (int step = 0; step < build->extents.count; step++)
    ARRAY_PUSH(
        build->arena, analysis->steps,
        (Step){.launch = build->extents.items[step].launch, .source = source_of(build, step)});
}
