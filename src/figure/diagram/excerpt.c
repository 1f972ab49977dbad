#include "figure/diagram/excerpt.h"

#include "base/integers.h"
#include "figure/fault_sites.h"

enum { MOST_FINDINGS = 3, FIRST_COLUMNS = 4, MOST_RUNS = 5 };

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  Placements *placements;
  const Placement **of_buffers;  // NULL for one that is not drawn.
  bool *kept;
  int count, most;
} Chooser;

static bool is_kept(const Chooser *chooser, int column) {
  return column >= 0 && column < chooser->placements->columns && chooser->kept[column];
}

static void keep(Chooser *chooser, int first, int last) {
  for (int column = int_max(first, 0);
       column <= int_min(last, chooser->placements->columns - 1) && chooser->count < chooser->most;
       column++) {
    chooser->count += !chooser->kept[column];
    chooser->kept[column] = true;
  }
}

// Each gap takes room and attention.
static void keep_if_few_gaps(Chooser *chooser, int first, int last) {
  int runs = 0;
  for (int column = 0; column < chooser->placements->columns; column++)
    runs += chooser->kept[column] && !is_kept(chooser, column - 1);
  if (runs < MOST_RUNS && chooser->count + last - first < chooser->most) keep(chooser, first, last);
}

// -1 for a cell that needs no column kept for it.
static int column_of(const Chooser *chooser, Cell cell) {
  const Placement *placement = cell.buffer < 0 ? NULL : chooser->of_buffers[cell.buffer];
  return placement && placement->count > chooser->most
             ? (int)placement_column(placement, cell.index)
             : -1;
}

static void keep_faults(Chooser *chooser, int reach) {
  const FindingArray *findings = &chooser->analysis->findings;
  for (int i = 0; i < findings->count && i < MOST_FINDINGS; i++) {
    FaultSites sites = fault_sites_of(chooser->arena, chooser->analysis, &findings->items[i]);
    for (int s = 0; s < sites.count; s++) {
      int column = column_of(chooser, sites.items[s].cell);
      if (column >= 0) keep(chooser, column - reach, column + reach);
    }
  }
}

// What a part computes matters more than what it only carries along.
static void keep_work_of(Chooser *chooser, const WriteBatch *part) {
  const Write *writes = &chooser->analysis->writes.items[part->first_write];
  bool computes = false;
  for (int i = 0; i < part->write_count; i++) computes |= writes[i].kind == WRITE_COMPUTED;
  int first = -1;
  for (int i = 0; i < part->write_count; i++) {
    if (computes && writes[i].kind != WRITE_COMPUTED) continue;
    int column = column_of(chooser, writes[i].cell);
    if (column < 0 || chooser->kept[column]) return;
    if (first < 0) first = column;
  }
  keep_if_few_gaps(chooser, first - 1, first + 1);
}

// Where the first block's memory ends and the second's begins.
static void keep_seam(Chooser *chooser) {
  const Trace *trace = chooser->analysis->trace;
  for (int b = 0; b < trace->buffers.count; b++) {
    const Buffer *buffer = &trace->buffers.items[b];
    int column = buffer->block_length ? column_of(chooser, (Cell){b, buffer->block_length}) : -1;
    if (column < 0) continue;
    keep_if_few_gaps(chooser, column - 1, column + 1);
    return;
  }
}

static void keep_end(Chooser *chooser) {
  const Trace *trace = chooser->analysis->trace;
  int last = -1;
  for (int b = 0; b < trace->buffers.count; b++) {
    const Buffer *buffer = &trace->buffers.items[b];
    int column = column_of(chooser, (Cell){b, buffer->length - 1});
    if (column >= 0 && (buffer->role == ROLE_OUTPUT || (buffer->role == ROLE_INPUT && last < 0)))
      last = column;
  }
  if (last >= 0) keep_if_few_gaps(chooser, last, last);
}

static void choose(Chooser *chooser) {
  keep(chooser, 0, 0);
  keep_faults(chooser, 0);
  keep_faults(chooser, 1);
  keep(chooser, 0, FIRST_COLUMNS - 1);
  if (!chooser->analysis->findings.count) keep_seam(chooser);
  for (int i = chooser->placements->parts.count - 1; i >= 0; i--)
    keep_work_of(chooser, &chooser->placements->parts.items[i]);
  keep_end(chooser);
  keep_faults(chooser, 2);
  keep(chooser, 0, chooser->most - 1);
}

static Placement *cut(Arena *arena, const Placement *whole, const float *new_columns, int most) {
  Placement *part = placement_new(arena, most);
  for (int i = 0; i < whole->count; i++) {
    float column = new_columns[(int)whole->columns[i]];
    if (!placement_is_gap(column)) placement_add(part, whole->indices[i], column);
  }
  part->whole = whole;
  part->new_columns = new_columns;
  return part;
}

void excerpt_cut(Arena *arena, const Analysis *analysis, int most, Placements *placements) {
  int buffers = analysis->trace->buffers.count, findings = analysis->findings.count;
  Chooser chooser = {.arena = arena,
                     .analysis = analysis,
                     .placements = placements,
                     .of_buffers = ARENA_ARRAY(arena, const Placement *, buffers),
                     .kept = ARENA_ARRAY(arena, bool, placements->columns),
                     .most = most};
  WriteBatch *parts = placements->parts.items;
  for (int i = 0; i < placements->parts.count; i++)
    chooser.of_buffers[parts[i].buffer] = parts[i].placement;
  for (int i = 0; i < findings; i++)
    if (placements->of_findings[i])
      chooser.of_buffers[analysis->findings.items[i].cell.buffer] = placements->of_findings[i];
  choose(&chooser);

  float *new_columns = ARENA_ARRAY(arena, float, placements->columns);
  placements->whole_columns = ARENA_ARRAY(arena, int, most);
  for (int column = 0, next = 0; column < placements->columns; column++) {
    new_columns[column] = (float)next - (chooser.kept[column] ? 0 : 0.5F);
    if (chooser.kept[column]) placements->whole_columns[next++] = column;
  }
  placements->columns = chooser.count;
  placements->input_columns = int_min(placements->input_columns, chooser.count);

  Placement **cuts = ARENA_ARRAY(arena, Placement *, buffers);
  for (int b = 0; b < buffers; b++)
    if (chooser.of_buffers[b] && chooser.of_buffers[b]->count > most)
      cuts[b] = cut(arena, chooser.of_buffers[b], new_columns, most);
  for (int i = 0; i < placements->parts.count; i++)
    if (cuts[parts[i].buffer]) parts[i].placement = cuts[parts[i].buffer];
  for (int i = 0; i < findings; i++)
    if (placements->of_findings[i] && cuts[analysis->findings.items[i].cell.buffer])
      placements->of_findings[i] = cuts[analysis->findings.items[i].cell.buffer];
}
