// Groups each warp's events into requests, and prices them.
//
// The trace has no instruction addresses, so between two points where the lanes meet, the k-th
// event of each lane with the same line, kind and array is taken to be one instruction.
#include "analysis/stages.h"
#include "analysis/thread_events.h"
#include "base/integers.h"

typedef struct {
  int first_event;  // The rest follow through Pricer.next_in_request.
  int following;    // The next request of its site, from 1.
} Request;

typedef struct {
  const Event *sample;
  int lane;
  int first, latest;  // Its first request and the one that `lane` joined last, from 1.
} Site;

typedef struct {
  AnalysisBuild *build;
  const Event *events;
  const Launch *launch;
  int lanes, banks;
  int *next_in_request;
  bool *uses_shuffle;  // For each event: it is no further past a shuffle than one operation.
  WriteMemory *costs;  // For each event, of its request.
  ARRAY(Request) requests;
  ARRAY(Site) sites;
  int warp;                        // Counted through the whole run, from 1.
  int *counted_warp, *split_warp;  // For each step, the last warp counted in it.
} Pricer;

static int lane_of(const Pricer *pricer, uint32_t grid_thread) {
  return (int)grid_thread % pricer->launch->threads % pricer->lanes;
}

static Site *site_of(Pricer *pricer, const Event *event) {
  for (int i = 0; i < pricer->sites.count; i++) {
    const Event *sample = pricer->sites.items[i].sample;
    if (sample->line == event->line && sample->kind == event->kind &&
        sample->buffer == event->buffer)
      return &pricer->sites.items[i];
  }
  ARRAY_PUSH(pricer->build->scratch, pricer->sites, (Site){.sample = event, .lane = -1});
  return &ARRAY_LAST(pricer->sites);
}

static void join_request(Pricer *pricer, int lane, int id) {
  Site *site = site_of(pricer, &pricer->events[id]);
  int previous = site->lane == lane ? site->latest : 0;
  int number = previous ? pricer->requests.items[previous - 1].following : site->first;
  if (!number) {
    ARRAY_PUSH(pricer->build->scratch, pricer->requests, (Request){0});
    number = pricer->requests.count;
    *(previous ? &pricer->requests.items[previous - 1].following : &site->first) = number;
  }
  site->lane = lane;
  site->latest = number;
  Request *request = &pricer->requests.items[number - 1];
  pricer->next_in_request[id] = request->first_event;
  request->first_event = id;
}

static bool is_instruction(const Event *event) {
  if (event->flags & EVENT_OUT_OF_BOUNDS) return false;
  // An atomic is one request, for which its store stands.
  if (event->kind == EVENT_LOAD) return !(event->flags & EVENT_ATOMIC);
  return event->kind == EVENT_STORE || event_is_work(event);
}

// Takes each lane up to where the lanes next meet. Returns false when all have ended.
static bool gather_requests(Pricer *pricer, WarpCursor *warp) {
  uint32_t interval = UINT32_MAX;
  for (int lane = 0; lane < warp->lanes; lane++)
    if (warp->next[lane] < warp->end[lane] && pricer->events[*warp->next[lane]].interval < interval)
      interval = pricer->events[*warp->next[lane]].interval;
  pricer->requests.count = pricer->sites.count = 0;
  bool any = false;
  for (int lane = 0; lane < warp->lanes; lane++) {
    while (warp->next[lane] < warp->end[lane] &&
           pricer->events[*warp->next[lane]].interval == interval) {
      int id = *warp->next[lane]++;
      any = true;
      if (pricer->events[id].kind == EVENT_WARP) break;
      if (is_instruction(&pricer->events[id])) join_request(pricer, lane, id);
    }
  }
  return any;
}

// The word of four bytes at which an access starts, in its block's array or its global one.
static int word_of(const Pricer *pricer, const Event *event) {
  const Buffer *buffer = &pricer->build->trace->buffers.items[event->buffer];
  uint64_t stride = buffer->stride ? (uint64_t)buffer->stride : PLAIN_CELL_BYTES;
  uint64_t byte = (uint64_t)buffer_true_index(buffer, event->index) * stride + buffer->offset;
  return (int)(byte / PLAIN_CELL_BYTES & INT32_MAX);
}

// The different groups of `width` words that some lanes of a request touch. Returns how many.
static int distinct_groups(const Pricer *pricer, int first, uint32_t lanes, int width,
                           int groups[WARP_LANES]) {
  int count = 0, lowest = 0;
  for (int id = first; id; id = pricer->next_in_request[id]) {
    const Event *event = &pricer->events[id];
    if (lanes != UINT32_MAX && !(lanes >> lane_of(pricer, event->thread) & 1)) continue;
    int group = word_of(pricer, event) / width, seen = count;
    // Lanes are listed from the last, so most requests descend and need no search.
    if (count && group >= lowest)
      for (seen = 0; seen < count && groups[count - 1 - seen] != group;) seen++;
    if (seen < count) continue;
    lowest = count ? int_min(lowest, group) : group;
    groups[count++] = group;
  }
  return count;
}

static uint8_t bank_ways(const Pricer *pricer, int first, uint32_t lanes, int words) {
  int groups[WARP_LANES];
  uint8_t wanted[SHARED_BANKS] = {0}, ways = 0;
  for (int i = distinct_groups(pricer, first, lanes, words, groups) - 1; i >= 0; i--)
    if (++wanted[groups[i] % int_max(pricer->banks / words, 1)] > ways) ways++;
  return ways;
}

static int lanes_in(const Pricer *pricer, int first) {
  int count = 0;
  for (int id = first; id; id = pricer->next_in_request[id]) count++;
  return count;
}

// Every lane has just done a shuffle's work. That only some fold its result into a register, or
// that one hands the warp's result on, is not counted against the warp.
static bool ends_a_shuffle(const Pricer *pricer, int first) {
  const Event *sample = &pricer->events[first];
  for (int id = first; id; id = pricer->next_in_request[id])
    if (!pricer->uses_shuffle[id]) return false;
  return sample->kind == EVENT_OP ||
         pricer->build->trace->buffers.items[sample->buffer].space == SPACE_REGISTER ||
         (sample->kind == EVENT_STORE && lanes_in(pricer, first) == 1);
}

static WriteMemory cost_of(const Pricer *pricer, int first, int lanes) {
  const Event *sample = &pricer->events[first];
  WriteMemory cost = {.divergent =
                          lanes_in(pricer, first) < lanes && !ends_a_shuffle(pricer, first)};
  if (sample->kind == EVENT_OP) return cost;

  int groups[WARP_LANES];
  MemorySpace space = pricer->build->trace->buffers.items[sample->buffer].space;
  if (space == SPACE_GLOBAL)
    cost.sectors = (uint8_t)distinct_groups(pricer, first, UINT32_MAX, MEMORY_SECTOR_CELLS, groups);
  if (space != SPACE_SHARED) return cost;
  // Numbers of eight bytes take two banks each, and are served half a warp at a time.
  uint32_t half = (1U << pricer->lanes / 2) - 1;
  cost.bank_ways =
      value_type_size((ValueType)sample->type) == 8
          ? (uint8_t)int_max(bank_ways(pricer, first, half, 2), bank_ways(pricer, first, ~half, 2))
          : bank_ways(pricer, first, UINT32_MAX, 1);
  return cost;
}

static void count_request(MemoryCounters *counters, WriteMemory cost, bool new_warp,
                          bool newly_split) {
  counters->shared_requests += cost.bank_ways > 0;
  counters->conflicted_requests += cost.bank_ways > 1;
  counters->bank_ways = int_max(counters->bank_ways, cost.bank_ways);
  counters->global_requests += cost.sectors > 0;
  counters->sectors += cost.sectors;
  counters->warps += new_warp;
  counters->divergent_warps += newly_split;
}

static void keep_if_worst(const Pricer *pricer, WarpRequest **worst, int first, int cost) {
  if (cost <= (*worst ? (*worst)->cost : 0)) return;
  if (!*worst) *worst = ARENA_NEW(pricer->build->arena, WarpRequest);
  **worst = (WarpRequest){.event = first, .cost = cost};
  for (int lane = 0; lane < WARP_LANES; lane++) (*worst)->indices[lane] = -1;
  for (int id = first; id; id = pricer->next_in_request[id]) {
    const Event *event = &pricer->events[id];
    (*worst)->indices[lane_of(pricer, event->thread)] = word_of(pricer, event);
  }
}

static void price_request(Pricer *pricer, int first, int lanes) {
  Analysis *analysis = pricer->build->analysis;
  WriteMemory cost = cost_of(pricer, first, lanes);
  int step = 0;
  for (int id = first; id; id = pricer->next_in_request[id]) {
    pricer->costs[id] = cost;
    analysis->event_requests[id] = (EventRequest){first, cost};
    step = int_max(step, analysis->event_steps[id]);
  }
  bool new_warp = pricer->counted_warp[step] != pricer->warp;
  bool newly_split = cost.divergent && pricer->split_warp[step] != pricer->warp;
  pricer->counted_warp[step] = pricer->warp;
  if (newly_split) pricer->split_warp[step] = pricer->warp;
  count_request(&analysis->steps.items[step].memory, cost, new_warp, newly_split);
  count_request(&analysis->memory, cost, new_warp, newly_split);
  MemoryExamples *examples = &analysis->steps.items[step].memory_examples;
  examples->drops_shuffled |= !cost.divergent && lanes_in(pricer, first) < lanes;
  keep_if_worst(pricer, &examples->worst_shared, first, cost.bank_ways);
  keep_if_worst(pricer, &examples->worst_global, first, cost.sectors);
  const Event *sample = &pricer->events[first];
  if (newly_split)
    ARRAY_PUSH(pricer->build->arena, examples->divergent_warps,
               (int)sample->thread - lane_of(pricer, sample->thread));
}

// Leaves in each store's cost the worst since its thread's last store.
static void charge_stores(Pricer *pricer, ThreadEvents events, int thread) {
  WriteMemory worst = {0};
  for (int i = events.starts[thread]; i < events.starts[thread + 1]; i++) {
    WriteMemory *cost = &pricer->costs[events.members[i]];
    worst = (WriteMemory){(uint8_t)int_max(worst.bank_ways, cost->bank_ways),
                          (uint8_t)int_max(worst.sectors, cost->sectors),
                          worst.divergent || cost->divergent};
    if (pricer->events[events.members[i]].kind != EVENT_STORE) continue;
    *cost = worst;
    worst = (WriteMemory){0};
  }
}

// One in which the whole of a real warp takes part, and this lane reads another.
static bool is_full_shuffle(const Launch *launch, const Event *event) {
  int lane = thread_events_lane_of(launch, event->thread);
  int lanes = int_min(WARP_LANES, launch->threads - ((int)event->thread % launch->threads - lane));
  uint64_t everyone = ((uint64_t)1 << lanes) - 1;
  return event->index != lane && (event->bits & everyone) == everyone;
}

static void mark_uses_of_shuffles(Pricer *pricer, ThreadEvents events, int thread) {
  const Event *shuffle = NULL;
  for (int i = events.starts[thread], operations = 0; i < events.starts[thread + 1]; i++) {
    const Event *event = &pricer->events[events.members[i]];
    if (event->kind == EVENT_WARP) {
      shuffle = is_full_shuffle(pricer->launch, event) ? event : NULL;
      operations = 0;
    }
    operations += event_is_work(event);
    pricer->uses_shuffle[events.members[i]] =
        shuffle && shuffle->interval == event->interval && operations <= 1;
  }
}

static void price_launch(Pricer *pricer, const Launch *launch, Arena *arena) {
  ThreadEvents events = thread_events_of(arena, pricer->build->trace, launch);
  pricer->launch = launch;
  for (int thread = 0; thread < launch->blocks * launch->threads; thread++)
    mark_uses_of_shuffles(pricer, events, thread);
  for (int index = 0; index < thread_events_warp_count(launch, pricer->lanes); index++) {
    WarpCursor warp = thread_events_of_warp(events, launch, pricer->lanes, index);
    pricer->warp++;
    while (gather_requests(pricer, &warp))
      for (int i = 0; i < pricer->requests.count; i++)
        price_request(pricer, pricer->requests.items[i].first_event, warp.lanes);
  }
  for (int thread = 0; thread < launch->blocks * launch->threads; thread++)
    charge_stores(pricer, events, thread);
}

void stage_memory(AnalysisBuild *build) {
  const Trace *trace = build->trace;
  Analysis *analysis = build->analysis;
  Pricer pricer = {.build = build,
                   .events = trace->events.items,
                   .lanes = trace_warp_lanes(trace),
                   .banks = trace_banks(trace),
                   .uses_shuffle = ARENA_ARRAY(build->scratch, bool, trace->events.count),
                   .next_in_request = ARENA_ARRAY(build->scratch, int, trace->events.count),
                   .costs = ARENA_ARRAY(build->scratch, WriteMemory, trace->events.count),
                   .counted_warp = ARENA_ARRAY(build->scratch, int, analysis->steps.count),
                   .split_warp = ARENA_ARRAY(build->scratch, int, analysis->steps.count)};
  analysis->event_requests = ARENA_ARRAY(build->arena, EventRequest, trace->events.count);
  Arena *launch_arena = arena_new();
  for (int i = 0; i < trace->launches.count; i++) {
    if (trace->launches.items[i].kind == LAUNCH_KERNEL)
      price_launch(&pricer, &trace->launches.items[i], launch_arena);
    arena_clear(launch_arena);
  }
  arena_free(launch_arena);
  for (int i = 0; i < analysis->writes.count; i++)
    analysis->writes.items[i].memory = pricer.costs[analysis->writes.items[i].event];
}
