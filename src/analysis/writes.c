// Turns each step's stores into rows of writes, and follows each write back to the cells it read.
//
// A read of a cell that the figure does not show (one written again in the same step, or written
// in the same row) is followed further back, so that every arrow starts in a row above. A program's
// registers have no cells, so a value that waits in one starts at the cell that it was last put in.
#include <stdlib.h>

#include "analysis/stages.h"
#include "base/integers.h"

// Of events, over all writes: a long chain that many writes share is followed only so far.
enum { SEARCH_BUDGET = 1 << 22, SHORTEST_SEARCH = 64 };

typedef struct {
  int event;
  ArrowKind kind;
} Lead;

typedef struct {
  int row, index, event;
} SortedStore;

typedef struct {
  AnalysisBuild *build;
  Analysis *analysis;
  const Trace *trace;
  int *write_of_store;       // From 1; 0 for a store that is not shown.
  int *first_initial_write;  // For each buffer; -1 if the host left it unwritten.
  int *row_of_buffer;        // The latest row of each buffer.
  int *event_visitor;        // The last write, from 1, whose search met each event.
  int *write_of_value;  // In a program: the last write, from 1, that stored each event's value.
  int longest_search;
  ARRAY(int) write_visitor;  // The last write, from 1, that had each write as a source.
  ARRAY(Lead) leads;
  ARRAY(SortedStore) stores;
} Writer;

static void add_write(Writer *writer, Write write) {
  Analysis *analysis = writer->analysis;
  write.first_source = analysis->sources.count;
  Row *row = &analysis->rows.items[write.row];
  if (row->write_count++ == 0) row->first_write = analysis->writes.count;
  ARRAY_PUSH(writer->build->arena, analysis->writes, write);
  ARRAY_PUSH(writer->build->scratch, writer->write_visitor, 0);
}

static int add_row(Writer *writer, int step, int buffer) {
  ARRAY_PUSH(writer->build->arena, writer->analysis->rows, (Row){step, buffer, 0, 0, -1});
  return writer->analysis->rows.count - 1;
}

static void add_initial_writes(Writer *writer) {
  for (int id = 0; id < writer->trace->buffers.count; id++) {
    const Buffer *buffer = &writer->trace->buffers.items[id];
    bool shown = buffer->initial && buffer->length > 0 && buffer->role != ROLE_HIDDEN;
    writer->first_initial_write[id] = shown ? writer->analysis->writes.count : -1;
    writer->row_of_buffer[id] = -1;
    if (!shown) continue;
    int row = add_row(writer, 0, id);
    for (int i = 0; i < buffer->length; i++) {
      bool is_input = buffer->role == ROLE_INPUT;
      int64_t index = buffer_true_index(buffer, i);
      int input = index < INT32_MAX / 2 ? (int)index : i;
      add_write(writer,
                (Write){.cell = {id, i},
                        .value = buffer->initial[i],
                        .kind = WRITE_INPUT,
                        .row = row,
                        .coverage = is_input ? (Coverage){input, input, 1} : (Coverage){0},
                        .folded = writer->trace->program ? is_input : buffer->role != ROLE_WITH});
    }
  }
}

static void light_line(Writer *writer, int index, SourceLine at) {
  Step *step = &writer->analysis->steps.items[index];
  IntArray *lines = &step->lines;
  if (at.line == 0 || at.source != step->source) return;
  int place = lines->count;
  while (place > 0 && lines->items[place - 1] > at.line) place--;
  if (place > 0 && lines->items[place - 1] == at.line) return;
  ARRAY_PUSH(writer->build->arena, *lines, 0);
  for (int i = lines->count - 1; i > place; i--) lines->items[i] = lines->items[i - 1];
  lines->items[place] = at.line;
}

static void light_event(Writer *writer, int step, const Event *event) {
  light_line(writer, step, (SourceLine){event->source, event->line});
}

// Step 0 stands for all that the host put on the device before its first launch.
static void light_first_copies(Writer *writer) {
  const ProgramRecord *program = writer->trace->program;
  for (int i = 0; program && i < program->host_events.count; i++) {
    const HostEvent *event = &program->host_events.items[i];
    if (event->kind == HOST_LAUNCH) return;
    if (event->kind == HOST_COPY_IN || event->kind == HOST_FILL) light_line(writer, 0, event->line);
  }
}

static Coverage joined(Coverage a, Coverage b) {
  if (a.count == 0 || b.count == 0) return a.count ? a : b;
  Coverage both = {int_min(a.first, b.first), int_max(a.last, b.last), a.count + b.count};
  both.count = int_min(both.count, both.last - both.first + 1);
  return both;
}

static void add_source(Writer *writer, Write *write, Source source) {
  Analysis *analysis = writer->analysis;
  if (source.write >= 0) {
    int *visitor = &writer->write_visitor.items[source.write];
    bool repeated = *visitor == analysis->writes.count;
    *visitor = analysis->writes.count;
    // An input that is used twice is no longer a fold of the inputs.
    if (repeated && source.kind != ARROW_ADDRESS) write->folded = false;
    if (repeated) return;
  }
  ARRAY_PUSH(writer->build->arena, analysis->sources, source);
  write->source_count++;
  if (source.kind == ARROW_ADDRESS) return;

  const Write *read = source.write >= 0 ? &analysis->writes.items[source.write] : &(Write){0};
  if (write->kind == WRITE_CONSTANT) write->kind = WRITE_COPY;
  write->coverage = joined(write->coverage, read->coverage);
  write->identity &= read->identity;
  write->folded &= read->folded;
}

static void push_lead(Writer *writer, uint32_t event, ArrowKind kind) {
  if (event) ARRAY_PUSH(writer->build->scratch, writer->leads, (Lead){(int)event, kind});
}

static void follow_load(Writer *writer, Write *write, const Event *load, ArrowKind kind) {
  if (load->flags & EVENT_OUT_OF_BOUNDS) {
    write->identity = write->folded = false;
    return;
  }
  if (kind == ARROW_ADDRESS && writer->trace->buffers.items[load->buffer].role == ROLE_HIDDEN)
    return;
  Source source = {{load->buffer, load->index}, -1, kind, false};
  if (load->a) {
    source.write = writer->write_of_store[load->a] - 1;
    if (source.write < 0 || writer->analysis->writes.items[source.write].row >= write->row) {
      push_lead(writer, load->a, kind);
      return;
    }
  } else if (writer->first_initial_write[load->buffer] >= 0) {
    source.write = writer->first_initial_write[load->buffer] + load->index;
  }
  add_source(writer, write, source);
}

static bool follow_kept_value(Writer *writer, Write *write, Lead lead) {
  int kept = writer->write_of_value ? writer->write_of_value[lead.event] - 1 : -1;
  if (kept < 0) return false;
  const Write *earlier = &writer->analysis->writes.items[kept];
  if (earlier->step == write->step) return false;
  add_source(writer, write, (Source){earlier->cell, kept, lead.kind, true});
  return true;
}

// Once the step is whole, so that none of its writes hides an earlier one from the rest.
static void note_kept_values(Writer *writer, const Step *step) {
  const Event *events = writer->trace->events.items;
  for (int w = step->first_write; w < step->first_write + step->write_count; w++) {
    const Write *write = &writer->analysis->writes.items[w];
    uint32_t value = events[write->event].a;
    if (value && !write->lost &&
        (events[value].kind == EVENT_OP || events[value].kind == EVENT_LOAD))
      writer->write_of_value[value] = w + 1;
  }
}

static void follow(Writer *writer, Write *write, Lead lead) {
  const Event *event = &writer->trace->events.items[lead.event];
  bool is_address = lead.kind == ARROW_ADDRESS;
  if (follow_kept_value(writer, write, lead)) return;
  if (writer->analysis->event_steps[lead.event] == write->step)
    light_event(writer, write->step, event);

  // The stack gives back the last lead first: the left operand, and addresses after values.
  if (event->kind == EVENT_LOAD) {
    follow_load(writer, write, event, lead.kind);
  } else if (event->kind == EVENT_OP && !event_is_work(event) && event->op != OP_CALL) {
    push_lead(writer, event->a, lead.kind);
  } else if (event->kind == EVENT_OP) {
    if (!is_address) write->kind = WRITE_COMPUTED;
    if (!is_address && event->op != writer->trace->run.op) write->folded = false;
    push_lead(writer, event->b, is_address ? ARROW_ADDRESS : ARROW_OPERAND);
    push_lead(writer, event->a, is_address ? ARROW_ADDRESS : ARROW_OPERAND);
  } else if (event->kind == EVENT_STORE || event->kind == EVENT_ADDRESS) {
    push_lead(writer, (uint32_t)writer->build->earlier_address[lead.event], ARROW_ADDRESS);
    push_lead(writer, event->a, lead.kind);
  } else if (event->kind == EVENT_CONSTANT && !is_address) {
    write->identity = write->folded = false;
  }
}

static void find_sources(Writer *writer, Write *write) {
  int visitor = writer->analysis->writes.count;
  write->kind = WRITE_CONSTANT;
  write->identity = write->folded = write->value.type != VALUE_NONE;
  const Event *events = writer->trace->events.items;
  if (writer->trace->program)
    write->identity &= events[events[write->event].a].kind == EVENT_IDENTITY;
  push_lead(writer, (uint32_t)write->event, ARROW_COPY);
  for (int searched = 0; writer->leads.count; searched++) {
    Lead lead = writer->leads.items[--writer->leads.count];
    if (writer->event_visitor[lead.event] == visitor) continue;
    // Past the limit, only the reads that have been reached already are taken.
    if (searched > writer->longest_search && events[lead.event].kind == EVENT_OP) {
      write->has_more_sources = true;
      continue;
    }
    writer->event_visitor[lead.event] = visitor;
    follow(writer, write, lead);
  }
}

static int compare_stores(const void *left, const void *right) {
  const SortedStore *a = left, *b = right;
  if (a->row != b->row) return a->row - b->row;
  return a->index != b->index ? a->index - b->index : a->event - b->event;
}

static int row_in_step(Writer *writer, int step, int buffer) {
  int *row = &writer->row_of_buffer[buffer];
  if (*row < 0 || writer->analysis->rows.items[*row].step != step)
    *row = add_row(writer, step, buffer);
  return *row;
}

// The copy from shared to global memory that ends a run.
static bool copies_result(const Writer *writer, const Event *store, int step) {
  const Event *load = &writer->trace->events.items[store->a];
  return writer->trace->buffers.items[store->buffer].space == SPACE_GLOBAL &&
         load->kind == EVENT_LOAD &&
         writer->trace->buffers.items[load->buffer].space == SPACE_SHARED &&
         !(store->flags & EVENT_ATOMIC) && step + 1 == writer->analysis->steps.count;
}

static void sort_stores(Writer *writer, int step) {
  const AnalysisBuild *build = writer->build;
  bool sorted = true;
  writer->stores.count = 0;
  // A row goes above the output or the row that it is copied to, whichever thread came first.
  for (int i = build->by_step.starts[step]; i < build->by_step.starts[step + 1]; i++) {
    const Event *event = &writer->trace->events.items[build->by_step.members[i]];
    if (event_writes_cell(event) && !build->is_last_copy[build->by_step.members[i]] &&
        !copies_result(writer, event, step))
      row_in_step(writer, step, event->buffer);
  }
  for (int i = build->by_step.starts[step]; i < build->by_step.starts[step + 1]; i++) {
    const Event *event = &writer->trace->events.items[build->by_step.members[i]];
    if (event->kind == EVENT_WARP) light_event(writer, step, event);
    if (!event_writes_cell(event)) continue;
    SortedStore store = {row_in_step(writer, step, event->buffer), event->index,
                         build->by_step.members[i]};
    if (writer->stores.count && compare_stores(&ARRAY_LAST(writer->stores), &store) > 0)
      sorted = false;
    ARRAY_PUSH(build->scratch, writer->stores, store);
  }
  if (!sorted)
    qsort(writer->stores.items, (size_t)writer->stores.count, sizeof(SortedStore), compare_stores);
}

// Of two neighbours in the sorted list.
static bool same_cell(const Writer *writer, int first) {
  if (first < 0 || first + 1 >= writer->stores.count) return false;
  const SortedStore *pair = &writer->stores.items[first];
  return pair[0].row == pair[1].row && pair[0].index == pair[1].index;
}

static bool collide(const Writer *writer, int first) {
  if (!same_cell(writer, first)) return false;
  const Event *earlier = &writer->trace->events.items[writer->stores.items[first].event];
  const Event *later = &writer->trace->events.items[writer->stores.items[first + 1].event];
  return earlier->thread != later->thread && !(earlier->flags & later->flags & EVENT_ATOMIC);
}

static void add_step_writes(Writer *writer, int step) {
  Analysis *analysis = writer->analysis;
  sort_stores(writer, step);
  for (int i = 0; i < writer->stores.count; i++) {
    bool lost = collide(writer, i);
    if (same_cell(writer, i) && !lost) continue;
    const SortedStore *store = &writer->stores.items[i];
    const Event *event = &writer->trace->events.items[store->event];
    int threads = writer->trace->launches.items[analysis->steps.items[step].launch].threads;
    add_write(writer, (Write){.cell = {event->buffer, event->index},
                              .value = value_of_event(event),
                              .step = step,
                              .row = store->row,
                              .event = store->event,
                              .block = (int)event->thread / threads,
                              .thread = (int)event->thread % threads,
                              .line = event->line,
                              .level = (int)event->level,
                              .atomic = event->flags & EVENT_ATOMIC,
                              .collided = lost || collide(writer, i - 1),
                              .lost = lost});
    writer->write_of_store[store->event] = analysis->writes.count;
    find_sources(writer, &ARRAY_LAST(analysis->writes));
  }
}

// Whether it was made from its own cell, or sent there by the data.
static bool updates_or_scatters(const Analysis *analysis, const Write *write) {
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    const Source *source = &analysis->sources.items[i];
    if (source->kind == ARROW_ADDRESS ||
        (source->from.buffer == write->cell.buffer && source->from.index == write->cell.index))
      return true;
  }
  return false;
}

// Threads that only repeat one another leave the cell as any one of them would.
static void excuse_repeats(Analysis *analysis, const Row *row) {
  Write *first = &analysis->writes.items[row->first_write], *end = first + row->write_count;
  for (Write *next = first; first < end; first = next) {
    if (!next++->lost) continue;
    while (next[-1].lost) next++;
    bool repeats = first->value.type != VALUE_NONE;
    for (const Write *write = first; repeats && write < next; write++)
      repeats = value_equal(write->value, first->value) && !updates_or_scatters(analysis, write);
    for (Write *write = first; repeats && write < next; write++) write->collided = false;
  }
}

// Identities after the last copied cell of a row only fill it up.
static void mark_padding(Analysis *analysis, const Row *row) {
  if (analysis->trace->buffers.items[row->buffer].role == ROLE_OUTPUT) return;
  Write *writes = &analysis->writes.items[row->first_write];
  int end = row->write_count;
  while (end > 0 && writes[end - 1].kind == WRITE_CONSTANT && writes[end - 1].identity) end--;
  for (int i = end; end > 0 && i < row->write_count; i++) writes[i].padding = true;
}

static int echoed_buffer(const Writer *writer, const Row *row) {
  const Analysis *analysis = writer->analysis;
  int echoed = -1;
  for (int i = row->first_write; i < row->first_write + row->write_count; i++) {
    const Write *write = &analysis->writes.items[i];
    if (write->padding) continue;
    if (write->kind != WRITE_COPY || write->source_count != 1) return -1;
    Cell from = analysis->sources.items[write->first_source].from;
    if (from.index != write->cell.index || (echoed >= 0 && from.buffer != echoed)) return -1;
    echoed = from.buffer;
  }
  for (const Row *above = &analysis->rows.items[analysis->steps.items[row->step].first_row];
       above < row; above++)
    if (above->buffer == echoed) return echoed;
  return -1;
}

static int longest_search(const Trace *trace) {
  if (!trace->program) return INT32_MAX;
  int stores = 1;
  for (int id = 1; id < trace->events.count; id++)
    stores += trace->events.items[id].kind == EVENT_STORE;
  return SHORTEST_SEARCH + SEARCH_BUDGET / stores;
}

void stage_writes(AnalysisBuild *build) {
  const Trace *trace = build->trace;
  Analysis *analysis = build->analysis;
  Writer writer = {.build = build,
                   .analysis = analysis,
                   .trace = trace,
                   .write_of_store = ARENA_ARRAY(build->scratch, int, trace->events.count),
                   .first_initial_write = ARENA_ARRAY(build->scratch, int, trace->buffers.count),
                   .row_of_buffer = ARENA_ARRAY(build->scratch, int, trace->buffers.count),
                   .event_visitor = ARENA_ARRAY(build->scratch, int, trace->events.count),
                   .longest_search = longest_search(trace)};
  if (trace->program) writer.write_of_value = ARENA_ARRAY(build->scratch, int, trace->events.count);
  light_first_copies(&writer);
  for (int index = 0; index < analysis->steps.count; index++) {
    Step *step = &analysis->steps.items[index];
    step->first_row = analysis->rows.count;
    step->first_write = analysis->writes.count;
    if (index == 0) add_initial_writes(&writer);
    add_step_writes(&writer, index);
    step->row_count = analysis->rows.count - step->first_row;
    step->write_count = analysis->writes.count - step->first_write;
    if (trace->program) note_kept_values(&writer, step);
    if (index > 0 && (analysis_is_host_step(analysis, index) || !step->lines.count))
      light_line(&writer, index, trace->launches.items[step->launch].host_line);
    for (int i = step->first_row; i < analysis->rows.count; i++) {
      excuse_repeats(analysis, &analysis->rows.items[i]);
      mark_padding(analysis, &analysis->rows.items[i]);
      analysis->rows.items[i].echo_of = echoed_buffer(&writer, &analysis->rows.items[i]);
    }
  }
}
