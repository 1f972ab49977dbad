// A race is two accesses to a cell, one a store and not both atomic, with no order between them.
//
// Each load names the store that it saw and each store the one that it replaced, so a cell's stores
// form a chain. If every access is ordered with its neighbours in the chain, all are. Atomics need
// not be ordered with each other, so a run of them counts as one wide link.
#include "analysis/describe.h"
#include "analysis/faults.h"
#include "analysis/ordering.h"
#include "analysis/thread_events.h"
#include "base/text.h"

enum { LONGEST_ATOMIC_RUN = 4096 };  // That a plain access is compared with.

// Races share a cause if they share a line, or an array and the barrier that they follow.
typedef struct {
  int source, line;
  const char *array;  // NULL for a line that accesses; else `line` is that of the barrier.
  const char *kernel;
} CauseMark;

typedef struct {
  FaultSearch *search;
  const Trace *trace;
  const Event *events;
  const Launch *launch;
  EventOrdering *ordering;
  int diverged_at;
  int *first_store;    // For each cell.
  int *next_store;     // For each store.
  int *last_plain;     // For each store: the latest up to it in the chain that is not atomic, or 0.
  int *barrier_lines;  // For each interval of the launch, of the barrier before it.
  ARRAY(CauseMark) marks;
} Racer;

static bool is_atomic(const Event *event) {
  return event->flags & (EVENT_ATOMIC | EVENT_ACQUIRE | EVENT_RELEASE);
}

static bool can_race(const Racer *racer, const Event *event) {
  return event_is_access(event) && !(event->flags & EVENT_OUT_OF_BOUNDS) &&
         racer->trace->buffers.items[event->buffer].space != SPACE_REGISTER;
}

// Where the store is kept that follows the one which `access` saw or replaced.
static int *successor_of(const Racer *racer, const Event *access) {
  uint32_t earlier = access->kind == EVENT_LOAD ? access->a : access->b;
  const int *first_cells = racer->search->build->analysis->buffer_first_cell;
  return earlier ? &racer->next_store[earlier]
                 : &racer->first_store[first_cells[access->buffer] + access->index];
}

static bool mark_is_new(Racer *racer, CauseMark mark) {
  for (int i = racer->marks.count - 1; i >= 0; i--) {
    const CauseMark *seen = &racer->marks.items[i];
    if (seen->source != mark.source || seen->line != mark.line || !seen->array != !mark.array)
      continue;
    if (!mark.array ||
        (text_equal(seen->array, mark.array) && text_equal(seen->kernel, mark.kernel)))
      return false;
  }
  ARRAY_PUSH(racer->search->build->scratch, racer->marks, mark);
  return true;
}

static bool cause_is_new(Racer *racer, const Event *first, const Event *second) {
  int source = racer->launch->source;
  bool is_new = mark_is_new(racer, (CauseMark){.source = source, .line = first->line});
  if (second->line != first->line)
    is_new &= mark_is_new(racer, (CauseMark){.source = source, .line = second->line});
  is_new &= mark_is_new(
      racer, (CauseMark){source, racer->barrier_lines[first->interval],
                         racer->trace->buffers.items[first->buffer].name, racer->launch->kernel});
  return is_new;
}

// Whether the thread that made `load` goes on to store into the same cell, as in x += 1.
static bool is_update(const Racer *racer, int load) {
  const Event *read = &racer->events[load];
  for (int id = load + 1; id < racer->launch->first_event + racer->launch->event_count; id++) {
    const Event *event = &racer->events[id];
    if (event->thread == read->thread && event->kind == EVENT_STORE)
      return event->buffer == read->buffer && event->index == read->index;
  }
  return false;
}

// The nodes of a tree are updated too, but want a barrier and not an atomic.
static bool accumulates(const Racer *racer, int store) {
  const Buffer *buffer = &racer->trace->buffers.items[racer->events[store].buffer];
  return racer->search->build->earlier_address[store] || buffer->block_length == 1 ||
         (buffer->role == ROLE_OUTPUT && !racer->trace->run.dropped_line);
}

static const char *why_unordered(const Racer *racer, int first_id, int second_id) {
  const Launch *launch = racer->launch;
  const Event *first = &racer->events[first_id], *second = &racer->events[second_id];
  if (first->kind == EVENT_LOAD && first->line == second->line && accumulates(racer, second_id) &&
      is_update(racer, first_id))
    return "so one of their updates can be lost; an atomic would keep both";
  if ((int)first->thread / launch->threads != (int)second->thread / launch->threads)
    return "and nothing orders two blocks of one launch";
  if (launch->threads > WARP_LANES && first->thread % (uint32_t)launch->threads < WARP_LANES &&
      thread_events_warp_of(launch, first->thread) == thread_events_warp_of(launch, second->thread))
    return "with no barrier between them; even lanes of one warp need not move in step";
  return "with no barrier between them";
}

// `first` is the load, if there is one.
static void tell(Racer *racer, int first, int second) {
  FaultSearch *search = racer->search;
  Arena *arena = search->build->scratch;
  Finding finding = faults_finding_at(search, FINDING_RACE, first);
  int other_line = racer->events[second].line;
  finding.other_line = other_line == finding.line ? 0 : other_line;
  finding.other_event = second;
  finding.message = arena_printf(
      search->build->arena, "In step %d, %s %s %s on line %d while %s writes it on %s, %s.",
      finding.step, faults_thread_of(search, first),
      racer->events[first].kind == EVENT_LOAD ? "reads" : "writes",
      describe_cell(arena, racer->trace, finding.cell), finding.line,
      faults_thread_of(search, second),
      finding.other_line ? arena_printf(arena, "line %d", other_line) : "the same line",
      why_unordered(racer, first, second));
  ARRAY_PUSH(search->build->arena, search->build->analysis->findings, finding);
}

// Whichever of two stores lands, the cell holds the same, and would on any input.
static bool store_the_same(const Racer *racer, const Event *first, const Event *second) {
  const Event *a = &racer->events[first->a], *b = &racer->events[second->a];
  if (first->bits != second->bits || a->kind != b->kind) return false;
  if (a->kind == EVENT_LOAD) return a->buffer == b->buffer && a->index == b->index && a->a == b->a;
  return first->a == second->a || a->kind == EVENT_CONSTANT || a->kind == EVENT_IDENTITY;
}

// These are told as a scatter collision.
static bool scatter_together(const Racer *racer, int first, int second) {
  const AnalysisBuild *build = racer->search->build;
  return build->earlier_address[first] && build->earlier_address[second] &&
         build->analysis->event_steps[first] == build->analysis->event_steps[second];
}

// Returns whether they race.
static bool compare(Racer *racer, int earlier, int later) {
  const Event *first = &racer->events[earlier], *second = &racer->events[later];
  if (earlier < racer->launch->first_event || first->thread == second->thread ||
      ordering_is_before(racer->ordering, earlier, later) ||
      ordering_is_before(racer->ordering, later, earlier))
    return false;
  if (first->kind == second->kind &&
      (store_the_same(racer, first, second) || scatter_together(racer, earlier, later)))
    return false;

  racer->search->raced[earlier] = racer->search->raced[later] = true;
  if (second->kind == EVENT_LOAD) {
    int load = later;
    later = earlier;
    earlier = load;
  }
  if ((int)first->interval < racer->diverged_at &&
      cause_is_new(racer, &racer->events[earlier], &racer->events[later]))
    tell(racer, earlier, later);
  return true;
}

static void compare_with_earlier(Racer *racer, int id) {
  const Event *event = &racer->events[id];
  int store = (int)(event->kind == EVENT_LOAD ? event->a : event->b);
  if (is_atomic(event)) store = racer->last_plain[store];
  for (int i = 0; i < LONGEST_ATOMIC_RUN && store >= racer->launch->first_event; i++) {
    if (compare(racer, store, id) || !is_atomic(&racer->events[store])) return;
    store = (int)racer->events[store].b;
  }
}

static void compare_with_later(Racer *racer, int id) {
  const Event *event = &racer->events[id];
  int store = *successor_of(racer, event);
  if (event->kind == EVENT_STORE) {
    // On a GPU two racing stores can both replace the same one, and the chain then forks.
    if (store != id && !(is_atomic(event) && is_atomic(&racer->events[store])))
      compare(racer, store, id);
    return;
  }
  // An atomic's load is covered by its store.
  if (event->flags & EVENT_ATOMIC) return;
  for (int i = 0; i < LONGEST_ATOMIC_RUN && store; i++, store = racer->next_store[store]) {
    bool store_is_atomic = is_atomic(&racer->events[store]);
    if (store_is_atomic && is_atomic(event)) continue;
    if (compare(racer, id, store) || !store_is_atomic) return;
  }
}

static void search_launch(Racer *racer, Arena *arena) {
  const Launch *launch = racer->launch;
  int end = launch->first_event + launch->event_count;
  racer->ordering = ordering_of(arena, racer->trace, launch);
  racer->barrier_lines = ARENA_ARRAY(arena, int, launch->most_barriers + 2);
  for (int i = launch->first_barrier; i < launch->first_barrier + launch->barrier_count; i++) {
    const Barrier *barrier = &racer->trace->barriers.items[i];
    racer->barrier_lines[barrier->ordinal + 1] = barrier->line;
  }
  for (int id = launch->first_event; id < end; id++) {
    const Event *event = &racer->events[id];
    if (event->kind != EVENT_STORE || !can_race(racer, event)) continue;
    *successor_of(racer, event) = id;
    racer->last_plain[id] = is_atomic(event) ? racer->last_plain[event->b] : id;
  }
  for (int id = launch->first_event; id < end; id++) {
    if (!can_race(racer, &racer->events[id])) continue;
    compare_with_earlier(racer, id);
    compare_with_later(racer, id);
  }
}

void faults_find_races(FaultSearch *search) {
  const Trace *trace = search->build->trace;
  Arena *scratch = search->build->scratch, *launch_arena = arena_new();
  int cells = 0;
  for (int i = 0; i < trace->buffers.count; i++) cells += trace->buffers.items[i].length;
  Racer racer = {.search = search,
                 .trace = trace,
                 .events = trace->events.items,
                 .first_store = ARENA_ARRAY(scratch, int, cells),
                 .next_store = ARENA_ARRAY(scratch, int, trace->events.count),
                 .last_plain = ARENA_ARRAY(scratch, int, trace->events.count)};
  for (int index = 0; index < trace->launches.count; index++) {
    racer.launch = &trace->launches.items[index];
    racer.diverged_at = search->diverged_at[index];
    search_launch(&racer, launch_arena);
    arena_clear(launch_arena);
  }
  arena_free(launch_arena);
}
