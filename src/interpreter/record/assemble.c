#include "interpreter/record/assemble.h"

#include "interpreter/record/changes.h"
#include "interpreter/record/fault_places.h"
#include "interpreter/record/host_steps.h"
#include "interpreter/record/kernel_events.h"

// Of an array that only a library wrote.
enum { MOST_LIBRARY_BYTES = 4096 };

static Layout *layout_for(Assembly *assembly, const Area *area) {
  Layout **layout = &assembly->layouts[area->place];
  if (!*layout) *layout = layout_new(assembly->arena, area);
  return *layout;
}

// An array is drawn if a drawn block uses it, or would have if its record went on; if it was
// described; or if a library's result is in it and it is short.
static void lay_out_arrays(Assembly *assembly) {
  const Machine *machine = assembly->machine;
  for (int i = 1; i < machine->events.count; i++) {
    const RawEvent *raw = &machine->events.items[i];
    if (event_is_access(&raw->event) && raw->event.buffer >= 0)
      layout_keep(assembly->arena,
                  layout_for(assembly, machine->areas.all.items[raw->event.buffer]), raw->offset,
                  raw->size);
  }
  for (int i = 0; i < machine->timeline.count; i++) {
    const Activity *activity = &machine->timeline.items[i];
    for (int e = 0; e < activity->excerpts.count; e++) {
      const Area *area = activity->excerpts.items[e].area;
      if ((activity->is_cut && !assembly->layouts[area->place]) ||
          (activity->kind == LAUNCH_LIBRARY && area->region.size <= MOST_LIBRARY_BYTES &&
           area->is_copied_out))
        layout_keep(assembly->arena, layout_for(assembly, area), 0, 1);
    }
  }
  for (int i = 0; i < machine->areas.all.count; i++) {
    const Area *area = machine->areas.all.items[i];
    if (area->is_described && machine->options.most_events >= 0) layout_for(assembly, area);
    if (assembly->layouts[i])
      layout_finish(assembly->arena, assembly->layouts[i], assembly->trace, -1, 1);
  }
}

static void add_activity(Assembly *assembly, int at) {
  const Activity *activity = &assembly->machine->timeline.items[at];
  Episode *episode = &assembly->episodes[at];
  LaunchKind kind = activity->kind;
  bool is_first = !assembly->trace->launches.count;
  bool is_whole = activity->drawn.count == dim3_count(activity->grid) && !activity->is_cut;
  episode->launch = -1;
  if (is_first)
    host_steps_fill(assembly, &episode->before);
  else
    host_steps_add(assembly, activity, is_whole ? LAUNCH_HOST_WRITE : LAUNCH_UNDRAWN,
                   &episode->before);
  if (kind == LAUNCH_KERNEL) {
    if (activity->drawn.count) kernel_events_add(assembly, at);
    host_steps_add(assembly, activity, LAUNCH_UNDRAWN, &episode->own);
  } else if (is_first && kind != LAUNCH_LIBRARY && kind != LAUNCH_COPY_OUT) {
    host_steps_fill(assembly, &episode->own);
  } else {
    episode->launch = host_steps_add(assembly, activity, kind, &episode->own);
  }
}

static Numbers final_values(const Assembly *assembly, int number) {
  const Trace *trace = assembly->trace;
  const Buffer *buffer = &trace->buffers.items[number];
  Numbers numbers = numbers_new(assembly->arena, buffer->length);
  for (int i = 0; buffer->initial && i < buffer->length; i++)
    numbers.values[i] = buffer->initial[i];
  for (const Event *event = trace->events.items; event < trace->events.items + trace->events.count;
       event++)
    if (event_writes_cell(event) && event->buffer == number)
      numbers.values[event->index] = value_of_event(event);
  return numbers;
}

// Unless they were described, the inputs are what the host filled, and the output its last copy.
static void give_roles(Assembly *assembly) {
  const Machine *machine = assembly->machine;
  Buffer *buffers = assembly->trace->buffers.items;
  int count = assembly->trace->buffers.count, inputs = 0, output = -1;
  for (int i = 0; i < count; i++)
    if (buffers[i].role) return;
  for (int i = 0; i < machine->areas.all.count; i++) {
    const Layout *layout = assembly->layouts[i];
    if (!layout) continue;
    if (layout->host_buffer > output && layout->host_buffer) output = layout->host_buffer;
    if (!buffers[layout->buffer].initial || layout->area->was_set) continue;
    BufferRole role = !inputs && !layout->area->region.symbol ? ROLE_INPUT : ROLE_WITH;
    inputs += role == ROLE_INPUT;
    for (int leaf = 0; leaf < layout->leaf_count; leaf++)
      buffers[layout->buffer + leaf].role = leaf ? ROLE_WITH : role;
  }
  if (output >= 0) buffers[output].role = ROLE_OUTPUT;
}

static void take_input_and_output(Assembly *assembly) {
  Trace *trace = assembly->trace;
  trace->run.type = VALUE_I32;
  for (int i = trace->buffers.count - 1; i >= 0; i--) {
    const Buffer *buffer = &trace->buffers.items[i];
    if (buffer->role == ROLE_OUTPUT) trace->output = final_values(assembly, i);
    if (!buffer->initial || (buffer->role != ROLE_INPUT && buffer->role != ROLE_WITH)) continue;
    Numbers numbers = {.values = (Value *)buffer->initial, .count = buffer->length};
    *(buffer->role == ROLE_INPUT ? &trace->input : &trace->with) = numbers;
    if (buffer->role == ROLE_INPUT) trace->run.type = buffer->type;
  }
  trace->run.n = trace->input.count;
}

static ProgramRecord *copy_record(const Assembly *assembly) {
  const Machine *machine = assembly->machine;
  Arena *arena = assembly->arena;
  ProgramRecord *record = arena_copy(arena, &machine->record, sizeof *record);
  record->compiler = record->output = record->errors = "";
  record->launches.items = NULL;
  record->notes.items = NULL;
  record->launches.count = record->launches.capacity = record->notes.count =
      record->notes.capacity = 0;
  for (int i = 0; i < machine->record.launches.count; i++) {
    LaunchReport report = machine->record.launches.items[i];
    report.kernel = arena_strdup(arena, report.kernel);
    ARRAY_PUSH(arena, record->launches, report);
  }
  for (int i = 0; i < machine->record.notes.count; i++)
    ARRAY_PUSH(arena, record->notes, arena_strdup(arena, machine->record.notes.items[i]));
  for (int i = 0; i < machine->host_steps.count; i++) {
    HostStep step = machine->host_steps.items[i];
    step.event.name = arena_strdup(arena, step.area ? step.area->region.name : step.event.name);
    if (step.event.launch >= 0) step.event.launch = assembly->episodes[step.event.launch].launch;
    ARRAY_PUSH(arena, record->host_events, step.event);
  }
  for (int i = 0; i < machine->timeline.count; i++) {
    const Activity *activity = &machine->timeline.items[i];
    if (!activity->is_cut || machine->options.most_events) continue;
    ARRAY_PUSH(arena, record->notes,
               arena_printf(arena, "%s does more than can be drawn, so only its start is.",
                            activity->name));
    break;
  }
  return record;
}

static Trace *new_trace(const Machine *machine, Arena *arena) {
  const Compiled *compiled = machine->linker.compiled;
  Trace *trace = ARENA_NEW(arena, Trace);
  *trace = (Trace){.run = {.algorithm = "",
                           .title = "",
                           .result = "",
                           .flags = "",
                           .dropped_line = machine->options.dropped_line,
                           .schedule = machine->options.schedule,
                           .schedule_seed = machine->options.schedule_seed},
                   .backend = BACKEND_CPU,
                   .device = "CPU emulation",
                   .peak_bytes = machine->peak_bytes};
  for (int i = 0; i < compiled->sources.count; i++)
    ARRAY_PUSH(arena, trace->sources, compiled->sources.items[i].file);
  for (int i = 0; i < machine->work_at_level.count; i++)
    ARRAY_PUSH(arena, trace->work_at_level, machine->work_at_level.items[i]);
  ARRAY_RESERVE(arena, trace->events, machine->events.count);
  ARRAY_PUSH(arena, trace->events, (Event){0});
  return trace;
}

Trace *assemble_trace(Machine *machine, Arena *arena) {
  Trace *trace = new_trace(machine, arena);
  Assembly assembly = {.machine = machine,
                       .arena = arena,
                       .trace = trace,
                       .layouts = ARENA_ARRAY(arena, Layout *, machine->areas.all.count + 1),
                       .episodes = ARENA_ARRAY(arena, Episode, machine->timeline.count + 1),
                       .ids = ARENA_ARRAY(arena, uint32_t, machine->events.count)};
  lay_out_arrays(&assembly);
  changes_find(&assembly);
  for (int i = 0; i < machine->timeline.count; i++) add_activity(&assembly, i);
  if (!trace->launches.count)
    ARRAY_PUSH(
        arena, trace->launches,
        (Launch){
            .kernel = "", .blocks = 1, .threads = 1, .first_event = 1, .kind = LAUNCH_UNDRAWN});
  give_roles(&assembly);
  take_input_and_output(&assembly);
  trace->program = copy_record(&assembly);
  fault_places_add(&assembly);
  return trace;
}
