// A meaning is the value that the run's own sums and products give when each input is replaced by a
// random number. Two different formulas almost never agree on those.
#include "analysis/why/flow.h"

#include <math.h>

#include "analysis/faults.h"
#include "base/hash.h"
#include "base/integers.h"

enum { MOST_EXACT_CONSTANT = 1 << 24 };

const Launch *flow_launch(const ValueFlow *flow, int id) {
  return faults_launch_of(flow->trace, id);
}

bool flow_is_in_kernel(const ValueFlow *flow, int id) {
  return flow_is_real(flow, id) && flow_launch(flow, id)->kind == LAUNCH_KERNEL;
}

SourceLine flow_line(const ValueFlow *flow, int id) {
  if (!flow_is_real(flow, id)) return (SourceLine){0};
  const Event *event = &flow->events[id];
  return (SourceLine){flow->trace->program ? (int)event->source : flow_launch(flow, id)->source,
                      event->line};
}

bool flow_selects(const ValueFlow *flow, int id) {
  const Event *event = &flow->events[id];
  if (!event_is_work(event) || !event->b) return false;
  if (event->op != OP_CALL)
    return event->op == OP_MAX || event->op == OP_MIN || event->op == OP_LAST;
  const char *name = flow->trace->labels.items[event->buffer];
  return strstr(name, "max") || strstr(name, "min");
}

bool flow_compares(const ValueFlow *flow, int id) {
  const Event *event = &flow->events[id];
  return event_is_work(event) && event->op >= OP_LESS && event->op <= OP_NOT_EQUAL;
}

int flow_source(const ValueFlow *flow, int id) {
  const Event *event = &flow->events[id];
  if (event_is_access(event)) return (int)event->a;
  if (event->kind != EVENT_OP) return 0;
  if (!event_is_work(event)) return event->op == OP_CALL ? 0 : (int)event->a;
  if (!flow_selects(flow, id)) return 0;
  return (int)(value_equal(value_of_event(event), value_of_event(&flow->events[event->a]))
                   ? event->a
                   : event->b);
}

int flow_origin(const ValueFlow *flow, int id) {
  while (flow_source(flow, id)) id = flow_source(flow, id);
  return id;
}

// What the host only cleared is no input.
bool flow_is_input(const ValueFlow *flow, int id) {
  const Event *event = &flow->events[id];
  if (!event_is_access(event) || event->a || !event->type || event->flags & EVENT_OUT_OF_BOUNDS)
    return false;
  if (event->kind == EVENT_STORE) return flow_launch(flow, id)->kind != LAUNCH_FILL;
  BufferRole role = flow->trace->buffers.items[event->buffer].role;
  return role == ROLE_INPUT || role == ROLE_WITH;
}

bool flow_is_constant(const ValueFlow *flow, int id) {
  return !flow_source(flow, id) && flow->events[id].kind != EVENT_OP && !flow_is_input(flow, id);
}

bool flow_is_count(const ValueFlow *flow, int id) {
  return flow->meanings[id] + MOST_EXACT_CONSTANT <= 2 * (uint64_t)MOST_EXACT_CONSTANT;
}

static uint64_t scrambled(uint64_t salt, Value value) {
  double number = value_number(value) + 0.0;  // Which makes one zero of two.
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return hash_word(hash_word(hash_word(HASH_START, salt), bits), bits >> 32) | 1;
}

uint64_t flow_input_meaning(const Buffer *buffer, int index, Value value) {
  return scrambled((uint64_t)buffer_true_index(buffer, index) + 1, value);
}

Cell flow_find_input(const ValueFlow *flow, uint64_t meaning) {
  for (int b = 0; b < flow->trace->buffers.count; b++) {
    const Buffer *buffer = &flow->trace->buffers.items[b];
    for (int i = 0; buffer->initial && i < buffer->length; i++)
      if (flow_input_meaning(buffer, i, buffer->initial[i]) == meaning) return (Cell){b, i};
  }
  for (int id = 1; id < flow->count; id++)
    if (flow->meanings[id] == meaning && flow_is_input(flow, id)) return flow_cell(flow, id);
  return NO_CELL;
}

// Small whole numbers stand for themselves, so that x + 0 is x, and x + x is 2x.
static uint64_t constant_meaning(Value value) {
  double number = value_number(value);
  bool is_exact = value.type && fabs(number) <= MOST_EXACT_CONSTANT && number == floor(number);
  return is_exact ? (uint64_t)(int64_t)number : scrambled(0, value);
}

static uint64_t meaning_of(const ValueFlow *flow, int id) {
  const Event *event = &flow->events[id];
  if (flow_source(flow, id)) return flow->meanings[flow_source(flow, id)];
  if (flow_is_input(flow, id))
    return flow_input_meaning(&flow->trace->buffers.items[event->buffer], event->index,
                              value_of_event(event));
  if (event->kind != EVENT_OP) return constant_meaning(value_of_event(event));
  uint64_t a = flow->meanings[event->a], b = flow->meanings[event->b];
  if (event->op == OP_ADD) return a + b;
  if (event->op == OP_SUB) return a - b;
  if (event->op == OP_MUL) return a * b;
  uint64_t name =
      event->op == OP_CALL ? hash_text(0, flow->trace->labels.items[event->buffer]) : event->op;
  return hash_word(hash_word(hash_word(HASH_START, name), a), b) | 1;
}

static Event reading_of(const Trace *trace, Cell cell, Value value) {
  const Buffer *buffer = &trace->buffers.items[cell.buffer];
  Value first = buffer->initial ? buffer->initial[cell.index] : (Value){0};
  uint32_t last = 0, last_equal = 0;
  for (int id = 1; id < trace->events.count; id++) {
    const Event *event = &trace->events.items[id];
    if (!event_writes_cell(event) || event->buffer != cell.buffer || event->index != cell.index)
      continue;
    last = (uint32_t)id;
    if (value.type && value_equal(value_of_event(event), value)) last_equal = last;
  }
  if (last_equal) last = last_equal;
  Value held = last ? value_of_event(&trace->events.items[last]) : first;
  return (Event){.kind = EVENT_LOAD,
                 .a = last,
                 .buffer = cell.buffer,
                 .index = cell.index,
                 .bits = held.bits,
                 .type = held.type};
}

// Only max and min need their value, which says what they chose.
static Event folded(const ValueFlow *flow, int a, int b) {
  Op op = flow->trace->run.op;
  double x = value_number(value_of_event(&flow->events[a])),
         y = value_number(value_of_event(&flow->events[b]));
  const Event *chosen = &flow->events[(op == OP_MAX   ? y > x
                                       : op == OP_MIN ? y < x
                                                      : y != 0)
                                          ? b
                                          : a];
  return (Event){.kind = EVENT_OP,
                 .op = op,
                 .a = (uint32_t)a,
                 .b = (uint32_t)b,
                 .bits = chosen->bits,
                 .type = chosen->type};
}

ValueFlow flow_of(Arena *arena, Answer answer) {
  const Trace *trace = answer.trace;
  int parts = int_max(answer.parts, 1), room = trace->events.count + 2 * parts;
  ValueFlow flow = {.arena = arena,
                    .trace = trace,
                    .events = ARENA_ARRAY(arena, Event, room),
                    .count = trace->events.count,
                    .meanings = ARENA_ARRAY(arena, uint64_t, room)};
  memcpy(flow.events, trace->events.items, sizeof(Event) * (size_t)flow.count);
  for (int part = 0; part < parts; part++) {
    Cell cell = {answer.cell.buffer, answer.cell.index + part * answer.stride};
    flow.events[flow.count++] = reading_of(trace, cell, parts == 1 ? answer.value : (Value){0});
    if (!part) continue;
    flow.events[flow.count] = folded(&flow, flow.count - 2, flow.count - 1);
    flow.count++;
  }
  for (int id = 1; id < flow.count; id++) flow.meanings[id] = meaning_of(&flow, id);
  return flow;
}

static void mark_operands(const Event *event, bool *marked) {
  marked[event->a] = true;
  if (event->kind == EVENT_OP) marked[event->b] = true;
}

bool *flow_ancestors(const ValueFlow *flow, int root, bool with_control) {
  const Trace *trace = flow->trace;
  bool *marked = ARENA_ARRAY(flow->arena, bool, flow->count);
  marked[root] = true;
  for (int id = root; id >= trace->events.count; id--)
    if (marked[id]) mark_operands(&flow->events[id], marked);
  for (int i = trace->launches.count - 1; i >= 0; i--) {
    const Launch *launch = &trace->launches.items[i];
    // For each thread, the interval of its earliest marked access so far, plus one.
    uint32_t *needed_in = ARENA_ARRAY(flow->arena, uint32_t, launch->blocks * launch->threads);
    for (int id = launch->first_event + launch->event_count - 1; id >= launch->first_event; id--) {
      const Event *event = &flow->events[id];
      if (with_control && (event->kind == EVENT_ADDRESS || event->kind == EVENT_TEST))
        marked[id] = needed_in[event->thread] == event->interval + 1;
      if (!marked[id]) continue;
      if (event_is_access(event)) needed_in[event->thread] = event->interval + 1;
      mark_operands(event, marked);
    }
  }
  marked[0] = false;
  return marked;
}

bool flow_are_concurrent(const ValueFlow *flow, int first, int second) {
  if (!flow_is_in_kernel(flow, first) || !flow_is_real(flow, second)) return false;
  const Launch *launch = flow_launch(flow, first);
  const Event *a = &flow->events[first], *b = &flow->events[second];
  if (launch != flow_launch(flow, second) || a->thread == b->thread ||
      a->flags & b->flags & EVENT_ATOMIC ||
      flow->trace->buffers.items[a->buffer].space == SPACE_REGISTER)
    return false;
  uint32_t threads = (uint32_t)launch->threads;
  return a->thread / threads != b->thread / threads || a->interval == b->interval;
}

uint64_t *flow_final_meanings(const ValueFlow *flow, int buffer) {
  uint64_t *meanings =
      ARENA_ARRAY(flow->arena, uint64_t, flow->trace->buffers.items[buffer].length);
  for (int id = 1; id < flow->trace->events.count; id++)
    if (event_writes_cell(&flow->events[id]) && flow->events[id].buffer == buffer)
      meanings[flow->events[id].index] = flow->meanings[id];
  return meanings;
}

int *flow_replacements(const ValueFlow *flow) {
  int *replacements = ARENA_ARRAY(flow->arena, int, flow->count);
  for (int id = 1; id < flow->count; id++)
    if (event_writes_cell(&flow->events[id]) && flow->events[id].b)
      replacements[flow->events[id].b] = id;
  return replacements;
}

int flow_next_store(const ValueFlow *flow, const int *replacements, int load) {
  if (flow->events[load].a) return replacements[flow->events[load].a];
  for (int id = 1; id < flow->count; id++)
    if (event_writes_cell(&flow->events[id]) &&
        cells_equal(flow_cell(flow, id), flow_cell(flow, load)))
      return id;
  return 0;
}
