#include "figure/diagram/placement.h"

#include <assert.h>
#include <math.h>

#include "base/integers.h"

enum { MOST_STACKED_ROWS = 8, MOST_STACKED_CELLS = 48, MOST_COLUMNS_TO_MEET = 16 };
static const float UNKNOWN = -1;

typedef struct {
  bool *used;  // For each cell: something writes it.
  int used_count;
  int widest_list;    // The used cells of the widest buffer that it reads and that is no table.
  bool addressed;     // Data chooses which of its cells is written.
  bool follows_data;  // It is not in index order.
  Placement *fixed[MOST_STACKED_ROWS];
  Placement *latest;
  WriteBatch
      unanchored;  // The part that placed it with no source to go by; else it has no placement.
} BufferPlan;

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  BufferPlan *buffers;
  float *write_columns;
  float *block_columns;  // Of each block's latest write.
  Placements result;
} Placer;

Placement *placement_new(Arena *arena, int capacity) {
  Placement *placement = ARENA_NEW(arena, Placement);
  placement->indices = ARENA_ARRAY(arena, int, capacity);
  placement->columns = ARENA_ARRAY(arena, float, capacity);
  return placement;
}

void placement_add(Placement *placement, int index, float column) {
  assert(!placement->count || index > placement->indices[placement->count - 1]);
  placement->indices[placement->count] = index;
  placement->columns[placement->count++] = column;
}

float placement_column(const Placement *placement, int index) {
  if (placement->whole) {
    float column = placement_column(placement->whole, index);
    return column == UNKNOWN ? UNKNOWN : placement->new_columns[(int)column];
  }
  int low = 0, high = placement->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (placement->indices[middle] == index) return placement->columns[middle];
    if (placement->indices[middle] < index)
      low = middle + 1;
    else
      high = middle;
  }
  return UNKNOWN;
}

int placement_seek(const Placement *placement, float column) {
  int low = 0, high = placement->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (placement->columns[middle] < column)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int placement_at(const Placement *placement, float column) {
  int at = placement_seek(placement, column);
  return at < placement->count && placement->columns[at] == column ? at : -1;
}

// A large input or output lies on one line, over the threads that take one cell of it each.
static bool is_stacked(const Buffer *buffer) {
  if (buffer->role != ROLE_SCRATCH && buffer->length > MOST_STACKED_CELLS) return false;
  return buffer->rows > 1 && buffer->rows <= MOST_STACKED_ROWS && buffer->row_starts;
}

int placement_table_row(const Buffer *buffer, int index) {
  if (!is_stacked(buffer)) return -1;
  int row = 0;
  while (row + 1 < buffer->rows && buffer->row_starts[row + 1] <= index) row++;
  return row;
}

static void survey_writes(Placer *placer) {
  const Analysis *analysis = placer->analysis;
  for (int w = 0; w < analysis->writes.count; w++) {
    const Write *write = &analysis->writes.items[w];
    BufferPlan *plan = &placer->buffers[write->cell.buffer];
    plan->used_count += !plan->used[write->cell.index];
    plan->used[write->cell.index] = true;
    for (int s = 0; s < write->source_count; s++)
      plan->addressed |= analysis->sources.items[write->first_source + s].kind == ARROW_ADDRESS;
  }
  // A cell that was read and never written needs a place too, to be pointed at.
  for (int i = 0; i < analysis->findings.count; i++) {
    Cell cell = analysis->findings.items[i].cell;
    const Finding *finding = &analysis->findings.items[i];
    if ((finding->kind == FINDING_UNINITIALIZED_READ || finding->fault) && cell.buffer >= 0)
      placer->buffers[cell.buffer].used[cell.index] = true;
  }
}

// A shared array or a register shows only as much of each block as some block uses.
static Placement *in_index_order(Placer *placer, const Buffer *buffer, const BufferPlan *plan) {
  int period = buffer->block_length ? buffer->block_length : int_max(buffer->length, 1);
  int shown = buffer->block_length ? 0 : period, end = buffer->block_length ? 0 : buffer->length;
  for (int i = 0; i < buffer->length; i++) {
    if (!plan->used[i]) continue;
    shown = int_max(shown, i % period + 1);
    end = int_max(end, i + 1);
  }
  Placement *placement = placement_new(placer->arena, end);
  for (int i = 0; i < end; i++)
    if (i % period < shown) placement_add(placement, i, (float)placement->count);
  return placement;
}

static Placement *fixed_placement(Placer *placer, int buffer_index, int table_row) {
  const Buffer *buffer = &placer->analysis->trace->buffers.items[buffer_index];
  BufferPlan *plan = &placer->buffers[buffer_index];
  Placement **cached = &plan->fixed[int_max(table_row, 0)];
  if (*cached) return *cached;
  if (table_row < 0) {
    *cached = in_index_order(placer, buffer, plan);
  } else {
    int first = buffer->row_starts[table_row], count = buffer->row_starts[table_row + 1] - first;
    *cached = placement_new(placer->arena, count);
    for (int i = 0; i < count; i++) placement_add(*cached, first + i, (float)i);
  }
  placer->result.columns = int_max(placer->result.columns, (*cached)->count);
  return *cached;
}

static void survey_sources(Placer *placer) {
  const Analysis *analysis = placer->analysis;
  for (int w = 0; w < analysis->writes.count; w++) {
    const Write *write = &analysis->writes.items[w];
    BufferPlan *plan = &placer->buffers[write->cell.buffer];
    for (int s = 0; s < write->source_count; s++) {
      int source = analysis->sources.items[write->first_source + s].from.buffer;
      if (!analysis->trace->buffers.items[source].rows)
        plan->widest_list = int_max(plan->widest_list, placer->buffers[source].used_count);
    }
  }
}

static void choose_orders(Placer *placer, bool in_order) {
  const Trace *trace = placer->analysis->trace;
  for (int b = 0; b < trace->buffers.count; b++) {
    const Buffer *buffer = &trace->buffers.items[b];
    if (buffer->role != ROLE_INPUT && buffer->role != ROLE_WITH) continue;
    if (!is_stacked(buffer)) fixed_placement(placer, b, -1);
    for (int row = 0; is_stacked(buffer) && row < buffer->rows; row++)
      fixed_placement(placer, b, row);
  }
  placer->result.input_columns = placer->result.columns;
  for (int b = 0; b < trace->buffers.count; b++) {
    const Buffer *buffer = &trace->buffers.items[b];
    BufferPlan *plan = &placer->buffers[b];
    bool is_scratch = buffer->role == ROLE_SCRATCH && !buffer->rows && !plan->addressed;
    bool is_total = buffer->role == ROLE_OUTPUT && buffer->length == 1;
    // The lists made from a table are wider than its rows.
    int full_width =
        int_max(placer->result.input_columns, trace->input.rows ? plan->widest_list : 0);
    // A program that leaves part of an array unwritten shows the holes.
    if (trace->program && buffer->space == SPACE_GLOBAL && buffer->length >= full_width)
      is_scratch = false;
    plan->follows_data = !in_order && ((is_scratch && plan->used_count < full_width) || is_total);
  }
}

static bool is_one_a_block(const Placer *placer, const Write *write) {
  const Analysis *analysis = placer->analysis;
  if (write->kind == WRITE_INPUT) return false;
  int blocks = analysis->trace->launches.items[analysis->steps.items[write->step].launch].blocks;
  return blocks > 1 && write->block < placer->result.input_columns &&
         placer->buffers[write->cell.buffer].used_count <= blocks;
}

// Where a write would like to stand: under its sources in buffers that are no narrower, or else
// under its block. A running total keeps up with the last value that it took in.
static float wanted_column(const Placer *placer, const Write *write, float before) {
  const Analysis *analysis = placer->analysis;
  const BufferPlan *own = &placer->buffers[write->cell.buffer];
  bool accumulates = own->used_count == 1 ||
                     analysis->trace->buffers.items[write->cell.buffer].space == SPACE_REGISTER;
  // Where all the threads are in sight, the point is that they meet in one place.
  if (write->atomic && own->used_count == 1 && placer->result.columns <= MOST_COLUMNS_TO_MEET)
    return 0;
  float low = INFINITY, high = UNKNOWN, count = 0;
  for (int s = 0; s < write->source_count; s++) {
    const Source *source = &analysis->sources.items[write->first_source + s];
    if (source->write < 0 || source->kind == ARROW_ADDRESS) continue;
    const BufferPlan *other = &placer->buffers[source->from.buffer];
    float column = placer->write_columns[source->write];
    if (other == own && !accumulates && before != UNKNOWN) return before;
    if (other == own || other->used_count < own->used_count || other->unanchored.placement)
      continue;
    if (other->used_count == own->used_count && source->from.index == write->cell.index &&
        own->used_count > 1)
      return column;
    low = fminf(low, column);
    high = fmaxf(high, column);
    count++;
  }
  if (count > 0)
    return (accumulates && high - low < count) || is_one_a_block(placer, write) ? high : low;
  return before == UNKNOWN && is_one_a_block(placer, write) ? placer->block_columns[write->block]
                                                            : before;
}

// Fills in unknown columns, then pushes cells apart and back inside the figure.
static void settle(Placement *placement, int columns) {
  float *at = placement->columns;
  int known = 0;
  while (known < placement->count && at[known] == UNKNOWN) known++;
  for (int i = known - 1; known < placement->count && i >= 0; i--) at[i] = at[i + 1] - 1;
  for (int i = 0; i < placement->count; i++) {
    if (at[i] == UNKNOWN && i >= 2) at[i] = 2 * at[i - 1] - at[i - 2];
    at[i] = fmaxf(at[i], i ? at[i - 1] + 1 : 0);
  }
  for (int i = placement->count - 1; i >= 0; i--)
    at[i] = fminf(at[i], i == placement->count - 1 ? (float)columns - 1 : at[i + 1] - 1);
}

static void note_columns(Placer *placer, const WriteBatch *part) {
  for (int w = part->first_write; w < part->first_write + part->write_count; w++) {
    const Write *write = &placer->analysis->writes.items[w];
    placer->write_columns[w] = placement_column(part->placement, write->cell.index);
    if (write->kind != WRITE_INPUT && write->block < placer->result.input_columns)
      placer->block_columns[write->block] = placer->write_columns[w];
  }
}

// Cells that start as constants stand where their first real values will.
static void anchor_earlier_part(Placer *placer, BufferPlan *plan, const Placement *anchored) {
  const WriteBatch *earlier = &plan->unanchored;
  Placement *placement = earlier->placement;
  for (int i = 0; i < placement->count; i++)
    placement->columns[i] = placement_column(anchored, placement->indices[i]);
  note_columns(placer, earlier);
  plan->unanchored.placement = NULL;
}

static Placement *following_placement(Placer *placer, const WriteBatch *part) {
  BufferPlan *plan = &placer->buffers[part->buffer];
  const Placement *old = plan->latest ? plan->latest : &(Placement){0};
  const Write *write = &placer->analysis->writes.items[part->first_write];
  const Write *end = write + part->write_count;
  Placement *placement = placement_new(placer->arena, old->count + part->write_count);
  bool anchored = false;
  for (int i = 0; i < old->count || write < end;) {
    bool is_old = i < old->count && (write == end || old->indices[i] <= write->cell.index);
    int index = is_old ? old->indices[i] : write->cell.index;
    float column = is_old && !plan->unanchored.placement ? old->columns[i] : UNKNOWN;
    for (; write < end && write->cell.index == index; write++)
      column = wanted_column(placer, write, column);
    anchored |= column != UNKNOWN;
    placement_add(placement, index, column);
    i += is_old;
  }
  // With no source to go by, an array as long as the input keeps its cells at their indices.
  const Buffer *buffer = &placer->analysis->trace->buffers.items[part->buffer];
  if (!anchored && buffer->space == SPACE_GLOBAL && buffer->length == placer->result.input_columns)
    for (int i = 0; i < placement->count; i++) placement->columns[i] = (float)placement->indices[i];
  settle(placement, placer->result.columns);
  if (!anchored) {
    plan->unanchored = *part;
    plan->unanchored.placement = placement;
  }
  if (anchored && plan->unanchored.placement) anchor_earlier_part(placer, plan, placement);
  return plan->latest = placement;
}

static void place_row(Placer *placer, const Row *row) {
  const Buffer *buffer = &placer->analysis->trace->buffers.items[row->buffer];
  const Write *writes = placer->analysis->writes.items;
  if (buffer->role == ROLE_HIDDEN) return;
  for (int w = row->first_write, end = w + row->write_count; w < end;) {
    WriteBatch part = {.step = row->step,
                       .buffer = row->buffer,
                       .table_row = placement_table_row(buffer, writes[w].cell.index),
                       .first_write = w,
                       .echo = row->echo_of >= 0};
    while (w < end && placement_table_row(buffer, writes[w].cell.index) == part.table_row) w++;
    part.write_count = w - part.first_write;
    part.placement = placer->buffers[row->buffer].follows_data
                         ? following_placement(placer, &part)
                         : fixed_placement(placer, row->buffer, part.table_row);
    note_columns(placer, &part);
    ARRAY_PUSH(placer->arena, placer->result.parts, part);
  }
}

// The cell of a program's fault needs its column even if it is never written.
static void place_faulty_buffers(Placer *placer) {
  const FindingArray *findings = &placer->analysis->findings;
  placer->result.of_findings = ARENA_ARRAY(placer->arena, Placement *, findings->count);
  for (int i = 0; i < findings->count; i++) {
    int buffer = findings->items[i].cell.buffer;
    if (!findings->items[i].fault || buffer < 0 ||
        is_stacked(&placer->analysis->trace->buffers.items[buffer]))
      continue;
    placer->buffers[buffer].follows_data = false;
    placer->result.of_findings[i] = fixed_placement(placer, buffer, -1);
  }
}

Placements placements_of(Arena *arena, const Analysis *analysis, bool in_order) {
  const Trace *trace = analysis->trace;
  Placer placer = {
      .arena = arena,
      .analysis = analysis,
      .buffers = ARENA_ARRAY(arena, BufferPlan, trace->buffers.count),
      .write_columns = ARENA_ARRAY(arena, float, analysis->writes.count),
      .result = {.first_part = ARENA_ARRAY(arena, int, analysis->steps.count + 1), .columns = 1}};
  for (int b = 0; b < trace->buffers.count; b++)
    placer.buffers[b].used = ARENA_ARRAY(arena, bool, trace->buffers.items[b].length);
  survey_writes(&placer);
  survey_sources(&placer);
  choose_orders(&placer, in_order);
  place_faulty_buffers(&placer);
  placer.block_columns = ARENA_ARRAY(arena, float, placer.result.input_columns);
  for (int s = 0; s < analysis->steps.count; s++) {
    const Step *step = &analysis->steps.items[s];
    for (int r = 0; r < step->row_count; r++)
      place_row(&placer, &analysis->rows.items[step->first_row + r]);
    placer.result.first_part[s + 1] = placer.result.parts.count;
  }
  return placer.result;
}
