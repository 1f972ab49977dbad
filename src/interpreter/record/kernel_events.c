#include "interpreter/record/kernel_events.h"

#include <stdlib.h>

#include "base/text.h"
#include "interpreter/record/variables.h"

typedef struct {
  Assembly *assembly;
  const Activity *activity;
  Episode *episode;
  Launch *launch;
  DrawnVariables variables;
  uint32_t *sequences;
} Translation;

static Event *event_at(const Translation *translation, uint32_t id) {
  return &translation->assembly->trace->events.items[id];
}

// An event of the same thread, place and time as `raw`.
static Event beside(const Translation *translation, const Event *raw, EventKind kind) {
  uint32_t threads = (uint32_t)translation->launch->threads;
  uint32_t levels = (uint32_t)translation->assembly->trace->work_at_level.count;
  uint32_t block = (uint32_t)translation->episode->ranks[raw->thread / threads];
  return (Event){.kind = kind,
                 .thread = block * threads + raw->thread % threads,
                 .interval = raw->interval,
                 .level = raw->level < levels ? raw->level : levels,
                 .line = raw->line,
                 .source = raw->source};
}

static uint32_t add(Translation *translation, Event event, Value value) {
  event.sequence = translation->sequences[event.thread]++;
  event.bits = value.bits;
  event.type = value.type;
  return assembly_add(translation->assembly, event);
}

// What stands for a raw event where `user` takes it. A variable that is drawn is read from its
// cell, by the thread that holds it.
static uint32_t operand(Translation *translation, uint32_t id, const Event *user) {
  const RawEvent *events = translation->assembly->machine->events.items;
  int first = translation->activity->first_event;
  for (; (int)id >= first && events[id].event.kind == RAW_ASSIGN; id = events[id].event.a) {
    int number = translation->variables.of_event[(int)id - first];
    if (!number) continue;
    Event load = beside(translation, user, EVENT_LOAD);
    const Event *store = event_at(translation, load.a = translation->assembly->ids[id]);
    if (translation->variables.all.items[number - 1].latest[store->thread] != load.a) continue;
    load.thread = store->thread;
    load.buffer = store->buffer;
    load.index = store->index;
    return add(translation, load, value_of_event(store));
  }
  return (int)id >= first ? translation->assembly->ids[id] : 0;
}

// PTX adds signed and unsigned numbers alike, and stores any four bytes alike.
static void give_type(Event *event, ValueType type) {
  if (value_type_size(event->type) == value_type_size(type)) event->type = type;
}

static uint32_t add_assignment(Translation *translation, const RawEvent *raw, int number) {
  Trace *trace = translation->assembly->trace;
  DrawnVariable *variable = &translation->variables.all.items[number - 1];
  Event store = beside(translation, &raw->event, EVENT_STORE);
  store.a = operand(translation, raw->event.a, &raw->event);
  Value value = value_of_event(event_at(translation, store.a));
  if (!variable->buffer) {
    const Launch *launch = translation->launch;
    variable->buffer = trace->buffers.count + 1;
    ARRAY_PUSH(translation->assembly->arena, trace->buffers,
               (Buffer){.name = arena_strdup(translation->assembly->arena, variable->name),
                        .space = SPACE_REGISTER,
                        .length = launch->blocks * launch->threads,
                        .block_length = launch->threads,
                        .launch = translation->episode->launch,
                        .type = value.type});
  }
  store.buffer = variable->buffer - 1;
  store.index = (int32_t)store.thread;
  store.b = variable->latest[store.thread];
  return variable->latest[store.thread] = add(translation, store, value);
}

static uint32_t add_stray(Translation *translation, const RawEvent *raw, Layout *layout,
                          Event event) {
  int64_t element = layout_element_at(layout, raw->offset);
  event.buffer = layout->buffer;
  for (int i = 0; i < layout->leaf_count; i++)
    if (layout->leaves[i].offset <= raw->offset - element * layout->stride)
      event.buffer = layout->buffer + i;
  event.index = element < INT32_MIN   ? INT32_MIN
                : element > INT32_MAX ? INT32_MAX
                                      : (int32_t)element;
  Event typed = raw->event;
  give_type(&typed, layout->leaves[event.buffer - layout->buffer].number);
  return add(translation, event, value_of_event(&typed));
}

// Of the cells that were loaded with `first`, the first but `skipped` that holds these bits;
// or else `first`.
static uint32_t field_with(const Translation *translation, uint32_t first, uint32_t skipped,
                           uint64_t bits) {
  uint32_t count = (uint32_t)translation->assembly->trace->events.count;
  for (uint32_t id = first; first && id < count && id < first + MOST_FIELDS; id++) {
    const Event *load = event_at(translation, id);
    if (load->kind != EVENT_LOAD || load->thread != event_at(translation, first)->thread) break;
    if (id >= first + skipped && value_of_bits(load->type, bits).bits == load->bits) return id;
  }
  return first;
}

static uint32_t add_access(Translation *translation, const RawEvent *raw) {
  Layout *layout = assembly_layout(translation->assembly, translation->episode, raw->event.buffer);
  Event event = beside(translation, &raw->event, raw->event.kind);
  event.flags = raw->event.flags;
  event.a = operand(translation, raw->event.a, &raw->event);
  if (event.flags & EVENT_OUT_OF_BOUNDS) return add_stray(translation, raw, layout, event);
  DrawnCell cells[MOST_FIELDS];
  int block = raw->event.buffer < 0 ? (int)event.thread / translation->launch->threads : 0;
  int count = layout_find(layout, block, raw->offset, raw->size, cells);
  uint32_t first = 0;
  for (int i = 0; i < count; i++) {
    CellState *state = drawn_state(cells[i]);
    Value value = drawn_spliced(cells[i], state->value, raw->offset, raw->size, raw->event.bits);
    // Dynamic shared memory may hold floats beside its integers.
    if (value_type_is_float(raw->event.type) && raw->size == value_type_size(value.type))
      value.type = raw->event.type;
    if (!raw->event.type) value = (Value){0};
    event.buffer = drawn_place(cells[i]).buffer;
    event.index = cells[i].index;
    *(event.kind == EVENT_LOAD ? &event.a : &event.b) = state->store;
    if (i && event.kind != EVENT_LOAD) event.a = field_with(translation, event.a, 1, value.bits);
    uint32_t id = add(translation, event, value);
    if (!first) first = id;
    if (event.kind == EVENT_LOAD) continue;
    if (event_at(translation, event.a)->kind == EVENT_CONSTANT)
      give_type(event_at(translation, event.a), value.type);
    *state = (CellState){.value = value, .store = id};
  }
  return first;
}

static int label_for(Assembly *assembly, const char *name) {
  Trace *trace = assembly->trace;
  for (int i = 0; i < trace->labels.count; i++)
    if (text_equal(trace->labels.items[i], name)) return i;
  ARRAY_PUSH(assembly->arena, trace->labels, arena_strdup(assembly->arena, name));
  return trace->labels.count - 1;
}

static bool is_whole_number(const Event *event) {
  return event->type && !value_type_is_float(event->type);
}

static bool wraps(const Event *event, const Event *a, const Event *b) {
  int64_t x = (int32_t)a->bits, y = (int32_t)b->bits;
  // A product with a constant is most often a hash, which is meant to wrap.
  bool is_plain = event->op == OP_ADD || event->op == OP_SUB ||
                  (event->op == OP_MUL && a->kind != EVENT_CONSTANT && b->kind != EVENT_CONSTANT);
  if (!is_plain || event->type != VALUE_I32 || a->type != VALUE_I32 || b->type != VALUE_I32)
    return false;
  int64_t exact = event->op == OP_ADD ? x + y : event->op == OP_SUB ? x - y : x * y;
  return exact != (int32_t)event->bits && (uint32_t)exact == (uint32_t)event->bits;
}

static uint32_t add_operation(Translation *translation, const RawEvent *raw) {
  Event event = beside(translation, &raw->event, EVENT_OP);
  event.op = raw->event.op;
  event.flags = raw->event.flags | (event.level ? 0 : EVENT_DERIVED);
  event.bits = raw->event.bits;
  event.type = raw->event.type;
  event.a = operand(translation, raw->event.a, &raw->event);
  event.b = operand(translation, raw->event.b, &raw->event);
  if (event.op == OP_CALL) event.buffer = label_for(translation->assembly, raw->name);
  Event *a = event_at(translation, event.a), *b = event_at(translation, event.b);
  Event *data = a->kind == EVENT_CONSTANT ? b : a, *other = data == a ? b : a;
  if (is_whole_number(data) && event.op != OP_CALL && event.b) {
    if (other->kind == EVENT_CONSTANT && is_whole_number(other)) give_type(other, data->type);
    if (is_whole_number(&event) && event.op < OP_LESS) give_type(&event, data->type);
  }
  if (wraps(&event, a, b)) event.flags |= EVENT_WRAPPED;
  return add(translation, event, value_of_event(&event));
}

static uint32_t translate(Translation *translation, int position) {
  const RawEvent *raw =
      &translation->assembly->machine->events.items[translation->activity->first_event + position];
  int variable = translation->variables.of_event[position];
  if (raw->event.kind == RAW_ASSIGN)
    return variable ? add_assignment(translation, raw, variable) : 0;
  if (raw->event.kind == RAW_FETCH) return operand(translation, raw->event.a, &raw->event);
  if (raw->event.kind == RAW_FIELD)
    return field_with(translation, operand(translation, raw->event.a, &raw->event), 0,
                      raw->event.bits);
  if (raw->event.kind == EVENT_OP) return add_operation(translation, raw);
  if (event_is_access(&raw->event)) return add_access(translation, raw);
  Event event = beside(translation, &raw->event, raw->event.kind);
  event.index = raw->event.index;
  event.flags = raw->event.flags;
  event.a = operand(translation, raw->event.a, &raw->event);
  return add(translation, event,
             value_of_event(event.a ? event_at(translation, event.a) : &raw->event));
}

static void rank_blocks(Translation *translation) {
  Arena *arena = translation->assembly->arena;
  const int64_t *drawn = translation->activity->drawn.items;
  int count = translation->launch->blocks;
  int *ranks = translation->episode->ranks = ARENA_ARRAY(arena, int, count);
  int64_t *numbers = ARENA_ARRAY(arena, int64_t, count);
  for (int i = 0; i < count; i++) {
    for (int other = 0; other < count; other++) ranks[i] += drawn[other] < drawn[i];
    numbers[ranks[i]] = drawn[i];
  }
  if (count < dim3_count(translation->activity->grid)) translation->launch->block_numbers = numbers;
}

static void lay_out_shared(Translation *translation) {
  Assembly *assembly = translation->assembly;
  const Activity *activity = translation->activity;
  Layout **shared = ARENA_ARRAY(assembly->arena, Layout *, activity->shared_count + 1);
  const RawEvent *events = assembly->machine->events.items + activity->first_event;
  for (const RawEvent *raw = events; raw < events + activity->event_count; raw++) {
    int at = ~raw->event.buffer;
    if (!event_is_access(&raw->event) || at < 0) continue;
    if (!shared[at]) shared[at] = layout_new(assembly->arena, &activity->shared[at]);
    layout_keep(assembly->arena, shared[at], raw->offset, raw->size);
  }
  for (int i = 0; i < activity->shared_count; i++)
    if (shared[i])
      layout_finish(assembly->arena, shared[i], assembly->trace, translation->episode->launch,
                    translation->launch->blocks);
  translation->episode->shared = shared;
}

static int compare_barriers(const void *first, const void *second) {
  const Barrier *a = first, *b = second;
  return a->ordinal != b->ordinal ? a->ordinal - b->ordinal : a->block - b->block;
}

static void add_barriers(Translation *translation) {
  Trace *trace = translation->assembly->trace;
  Launch *launch = translation->launch;
  launch->first_barrier = trace->barriers.count;
  launch->barrier_count = translation->activity->barriers.count;
  for (int i = 0; i < launch->barrier_count; i++) {
    Barrier barrier = translation->activity->barriers.items[i];
    barrier.block = translation->episode->ranks[barrier.block];
    if (barrier.ordinal >= launch->most_barriers) launch->most_barriers = barrier.ordinal + 1;
    ARRAY_PUSH(translation->assembly->arena, trace->barriers, barrier);
  }
  if (launch->barrier_count)
    qsort(trace->barriers.items + launch->first_barrier, (size_t)launch->barrier_count,
          sizeof(Barrier), compare_barriers);
}

void kernel_events_add(Assembly *assembly, int at) {
  const Activity *activity = &assembly->machine->timeline.items[at];
  Trace *trace = assembly->trace;
  Arena *scratch = arena_new();
  Launch launch = {.kernel = arena_strdup(assembly->arena, activity->name),
                   .source = activity->kernel->line.source,
                   .blocks = activity->drawn.count,
                   .threads = (int)dim3_count(activity->block),
                   .first_event = trace->events.count,
                   .host_line = activity->line,
                   .grid = activity->grid,
                   .block = activity->block};
  Translation translation = {assembly,
                             activity,
                             &assembly->episodes[at],
                             &launch,
                             variables_choose(scratch, assembly->machine, activity),
                             ARENA_ARRAY(scratch, uint32_t, launch.blocks * launch.threads)};
  translation.episode->launch = trace->launches.count;
  rank_blocks(&translation);
  lay_out_shared(&translation);
  for (int i = 0; i < activity->event_count; i++)
    assembly->ids[activity->first_event + i] = translate(&translation, i);
  add_barriers(&translation);
  launch.event_count = trace->events.count - launch.first_event;
  for (int i = launch.first_event; i < trace->events.count; i++)
    if (trace->events.items[i].level > assembly->level)
      assembly->level = trace->events.items[i].level;
  ARRAY_PUSH(assembly->arena, trace->launches, launch);
  arena_free(scratch);
}
