#include "device/collect.h"

#include <stdlib.h>

#include "base/text.h"
#include "device/event_order.h"

// The recorder's label slots, and the trace's buffers and labels that they have become.
typedef struct {
  Collector *collector;
  const Launch *launch;
  const Label *labels;
  int buffer_of_slot[MAX_LABELS], label_of_slot[MAX_LABELS];  // From 1; 0 until first met.
} Naming;

Collector collector_begin(Arena *arena, Trace *trace) {
  Collector collector = {.arena = arena, .trace = trace};
  if (!trace->counts_only) ARRAY_PUSH(arena, trace->events, (Event){0});
  ARRAY_PUSH(arena, collector.position_of_id, 0);
  return collector;
}

static int label_of(Naming *naming, int slot) {
  if (naming->label_of_slot[slot]) return naming->label_of_slot[slot] - 1;
  Arena *arena = naming->collector->arena;
  Trace *trace = naming->collector->trace;
  const char *text = naming->labels[slot].text;
  int label = 0;
  while (label < trace->labels.count && !text_equal(trace->labels.items[label], text)) label++;
  if (label == trace->labels.count) ARRAY_PUSH(arena, trace->labels, arena_strdup(arena, text));
  naming->label_of_slot[slot] = label + 1;
  return label;
}

static int buffer_of(Naming *naming, int recorded_buffer) {
  int slot = -1 - recorded_buffer;
  if (naming->buffer_of_slot[slot]) return naming->buffer_of_slot[slot] - 1;
  Arena *arena = naming->collector->arena;
  Trace *trace = naming->collector->trace;
  const Label *label = &naming->labels[slot];
  int block_length = label->length ? label->length : naming->launch->threads;
  ARRAY_PUSH(arena, trace->buffers,
             (Buffer){.name = arena_strdup(arena, label->text),
                      .space = label->length ? SPACE_SHARED : SPACE_REGISTER,
                      .length = block_length * naming->launch->blocks,
                      .block_length = block_length,
                      .launch = trace->launches.count,
                      .shape = {label->columns}});
  naming->buffer_of_slot[slot] = trace->buffers.count;
  return trace->buffers.count - 1;
}

static void resolve_names(Naming *naming, Event *event) {
  if (event->kind == EVENT_PHASE) {
    event->buffer = label_of(naming, event->buffer);
    if (event->index >= 0) event->index = label_of(naming, event->index);
  } else if (event->kind == EVENT_OP && event->op == OP_CALL) {
    event->buffer = label_of(naming, event->buffer);
  } else if (event->buffer < 0) {
    event->buffer = buffer_of(naming, event->buffer);
    int block = (int)event->thread / naming->launch->threads;
    // An index that is out of bounds stays as the kernel wrote it.
    if (!(event->flags & EVENT_OUT_OF_BOUNDS))
      event->index += block * naming->collector->trace->buffers.items[event->buffer].block_length;
  }
}

static void add_events(Naming *naming, Arena *scratch, const LaunchRecord *record) {
  Collector *collector = naming->collector;
  Trace *trace = collector->trace;
  int first = trace->events.count, count = (int)record->tally->events;
  const int *order = event_order(scratch, record->events, count, (uint32_t)first, naming->launch);

  ARRAY_RESERVE(collector->arena, trace->events, first + count);
  ARRAY_RESERVE(collector->arena, collector->position_of_id, first + count);
  uint32_t *position_of_id = collector->position_of_id.items;
  for (int i = 0; i < count; i++) {
    const EventRecord *made = &record->events[order[i]];
    Event event = {.bits = made->bits,
                   .a = position_of_id[made->a],
                   .b = position_of_id[made->b],
                   .index = made->index,
                   .thread = made->thread,
                   .sequence = made->sequence,
                   .interval = made->interval,
                   .level = made->level,
                   .buffer = made->buffer,
                   .line = made->line,
                   .source = (uint32_t)naming->launch->source,
                   .kind = made->kind,
                   .op = made->op,
                   .type = made->type,
                   .flags = made->flags};
    resolve_names(naming, &event);
    position_of_id[first + order[i]] = (uint32_t)(first + i);
    trace->events.items[first + i] = event;
  }
  trace->events.count = collector->position_of_id.count = first + count;
}

static int compare_barriers(const void *left, const void *right) {
  const BarrierRecord *a = left, *b = right;
  if (a->ordinal != b->ordinal) return a->ordinal < b->ordinal ? -1 : 1;
  return (a->block > b->block) - (a->block < b->block);
}

static void add_barrier(Naming *naming, const BarrierRecord *record, const Word *words) {
  Arena *arena = naming->collector->arena;
  Trace *trace = naming->collector->trace;
  ARRAY_PUSH(arena, trace->barriers,
             (Barrier){.block = (int)record->block,
                       .ordinal = (int)record->ordinal,
                       .line = (int)record->line,
                       .arrived = (int)record->arrived,
                       .other_line = (int)record->other_line,
                       .first_snapshot = trace->snapshots.count,
                       .snapshot_count = (int)record->array_count});
  for (uint32_t array = 0; array < record->array_count; array++) {
    int buffer = buffer_of(naming, record->arrays[array]);
    int length = trace->buffers.items[buffer].block_length;
    Value *values = ARENA_ARRAY(arena, Value, length);
    for (int i = 0; i < length; i++) values[i] = value_of_word(*words++);
    ARRAY_PUSH(arena, trace->snapshots,
               (Snapshot){buffer, (int)record->block * length, length, values});
  }
}

// A block that takes a ticket works on the data of that number, whatever its own. If each block
// took a different one, they go by those numbers, so that each is drawn above its data.
static void number_blocks_by_ticket(Arena *scratch, const Launch *launch,
                                    const LaunchRecord *record) {
  uint32_t blocks = (uint32_t)launch->blocks, threads = (uint32_t)launch->threads;
  uint32_t *tickets = ARENA_ARRAY(scratch, uint32_t, blocks);
  bool *taken = ARENA_ARRAY(scratch, bool, blocks);
  for (uint32_t i = 0; i < record->tally->barriers; i++)
    if (record->barriers[i].ordinal == 0)
      tickets[record->barriers[i].block] = record->barriers[i].ticket;
  for (uint32_t block = 0; block < blocks; block++) {
    if (tickets[block] == 0 || tickets[block] > blocks || taken[tickets[block] - 1]) return;
    taken[--tickets[block]] = true;
  }
  for (uint32_t i = 0; i < record->tally->barriers; i++)
    record->barriers[i].block = tickets[record->barriers[i].block];
  for (uint32_t i = 0; i < record->tally->events; i++) {
    uint32_t *thread = &record->events[i].thread;
    *thread = tickets[*thread / threads] * threads + *thread % threads;
  }
}

void collector_add_launch(Collector *collector, Arena *scratch, Launch *launch,
                          const LaunchRecord *record) {
  Naming naming = {.collector = collector, .launch = launch, .labels = record->tally->labels};
  launch->first_event = collector->trace->events.count;
  launch->event_count = (int)record->tally->events;
  number_blocks_by_ticket(scratch, launch, record);
  add_events(&naming, scratch, record);

  launch->first_barrier = collector->trace->barriers.count;
  launch->barrier_count = (int)record->tally->barriers;
  qsort(record->barriers, record->tally->barriers, sizeof(BarrierRecord), compare_barriers);
  for (int i = 0; i < launch->barrier_count; i++)
    add_barrier(&naming, &record->barriers[i], record->snapshots + record->barriers[i].first_word);
}
