#include "interpreter/record/host_steps.h"

static uint32_t add(Assembly *assembly, const Activity *activity, const Launch *launch, Event event,
                    Value value) {
  event.sequence = (uint32_t)(assembly->trace->events.count - launch->first_event);
  event.level = assembly->level;
  event.line = (uint32_t)activity->line.line & EVENT_LAST_LINE;
  event.source = (uint32_t)activity->line.source & (EVENT_MOST_SOURCES - 1);
  event.bits = value.bits;
  event.type = value.type;
  return assembly_add(assembly, event);
}

static Event load_of(DrawnCell cell) {
  return (Event){.kind = EVENT_LOAD,
                 .a = drawn_state(cell)->store,
                 .buffer = drawn_place(cell).buffer,
                 .index = cell.index};
}

// Each copy to the host gets buffers of its own, since it may go anywhere there.
static void add_host_buffers(Assembly *assembly, Layout *layout) {
  Trace *trace = assembly->trace;
  layout->host_buffer = trace->buffers.count;
  for (int i = 0; i < layout->leaf_count; i++) {
    Buffer buffer = trace->buffers.items[layout->buffer + i];
    buffer.space = SPACE_HOST;
    buffer.role = ROLE_SCRATCH;
    buffer.initial = NULL;
    ARRAY_PUSH(assembly->arena, trace->buffers, buffer);
  }
}

static void add_change(Assembly *assembly, const Activity *activity, const Launch *launch,
                       Change change) {
  DrawnCell cell = change.cell, sources[MOST_FIELDS];
  Event store = {.kind = EVENT_STORE, .buffer = drawn_place(cell).buffer, .index = cell.index};
  if (launch->kind == LAUNCH_COPY_OUT) {
    store.a = add(assembly, activity, launch, load_of(cell), change.value);
    store.buffer = cell.layout->host_buffer + cell.leaf;
    add(assembly, activity, launch, store, change.value);
    return;
  }
  Layout *from = launch->kind == LAUNCH_COPY_ACROSS && activity->source
                     ? assembly->layouts[activity->source->place]
                     : NULL;
  if (from && layout_find(from, 0, drawn_offset(cell) + activity->shift, 1, sources) &&
      value_equal(drawn_state(sources[0])->value, change.value))
    store.a = add(assembly, activity, launch, load_of(sources[0]), change.value);
  store.b = drawn_state(cell)->store;
  *drawn_state(cell) = (CellState){.value = change.value,
                                   .store = add(assembly, activity, launch, store, change.value)};
}

int host_steps_add(Assembly *assembly, const Activity *activity, LaunchKind kind,
                   const ChangeArray *changes) {
  Trace *trace = assembly->trace;
  if (!changes->count) return -1;
  Launch launch = {.kernel = arena_strdup(assembly->arena, activity->name),
                   .source = activity->line.source,
                   .blocks = 1,
                   .threads = 1,
                   .first_event = trace->events.count,
                   .kind = kind,
                   .host_line = activity->line};
  if (kind == LAUNCH_COPY_OUT) add_host_buffers(assembly, changes->items[0].cell.layout);
  for (int i = 0; i < changes->count; i++)
    add_change(assembly, activity, &launch, changes->items[i]);
  launch.event_count = trace->events.count - launch.first_event;
  ARRAY_PUSH(assembly->arena, trace->launches, launch);
  return trace->launches.count - 1;
}

void host_steps_fill(Assembly *assembly, const ChangeArray *changes) {
  for (int i = 0; i < changes->count; i++) {
    Change change = changes->items[i];
    Buffer *buffer = &assembly->trace->buffers.items[drawn_place(change.cell).buffer];
    if (!buffer->initial) buffer->initial = ARENA_ARRAY(assembly->arena, Value, buffer->length);
    ((Value *)buffer->initial)[change.cell.index] = drawn_state(change.cell)->value = change.value;
  }
}
