// Finds the cells that belong together: each block's, over the strips of one launch, and each
// row's in a table that is too tall to stack.
#include <math.h>

#include "figure/diagram/sheet.h"

static const Buffer *buffer_of(const Sheet *sheet, Layer layer) {
  return &sheet->analysis->trace->buffers.items[layer.buffer];
}

// The launch of several blocks whose own memory a strip shows, or -1.
static int blocked_launch(const Sheet *sheet, int strip_index) {
  const Strip *strip = &sheet->strips.items[strip_index];
  for (int layer = 0; layer < strip->layer_count; layer++) {
    const Buffer *buffer = buffer_of(sheet, strip->layers[layer]);
    if (buffer->block_length &&
        launch_has_several_blocks(&sheet->analysis->trace->launches.items[buffer->launch]))
      return buffer->launch;
  }
  return -1;
}

static void widen(Group *group, float column) {
  group->first_column = fminf(group->first_column, column);
  group->last_column = fmaxf(group->last_column, column);
}

static void widen_blocks(const Sheet *sheet, const Strip *strip, int launch, Group *blocks) {
  for (int i = 0; i < strip->layer_count; i++) {
    const Buffer *buffer = buffer_of(sheet, strip->layers[i]);
    const Placement *placement = strip->layers[i].placement;
    for (int at = 0; buffer->launch == launch && buffer->block_length && at < placement->count;
         at++)
      widen(&blocks[placement->indices[at] / buffer->block_length], placement->columns[at]);
  }
}

// Keeps the groups that have cells, and none at all if they would overlap or are single cells.
static void add_groups(Arena *arena, Sheet *sheet, const Group *groups, int count) {
  int before = sheet->groups.count;
  bool has_several_cells = false;
  for (int i = 0; i < count; i++)
    has_several_cells |= groups[i].last_column > groups[i].first_column;
  if (!has_several_cells) return;
  for (int i = 0; i < count; i++) {
    if (groups[i].last_column < 0) continue;
    if (sheet->groups.count > before &&
        groups[i].first_column <= ARRAY_LAST(sheet->groups).last_column) {
      sheet->groups.count = before;
      return;
    }
    ARRAY_PUSH(arena, sheet->groups, groups[i]);
  }
}

static Group *empty_groups(Arena *arena, int count, int first, int last, int launch) {
  Group *groups = ARENA_ARRAY(arena, Group, count);
  for (int i = 0; i < count; i++)
    groups[i] = (Group){first, last, INFINITY, -1, i, launch >= 0, launch};
  return groups;
}

static void group_table_rows(Arena *arena, Sheet *sheet, int strip_index) {
  const Strip *strip = &sheet->strips.items[strip_index];
  const Buffer *buffer = buffer_of(sheet, strip->layers[0]);
  if (buffer->rows < 2 || strip->table_row >= 0 || !buffer->row_starts) return;
  if (sheet->view == VIEW_ROWS && strip->kind == STRIP_REPEATED) return;
  Group *rows = empty_groups(arena, buffer->rows, strip_index, strip_index, -1);
  for (int row = 0; row < buffer->rows; row++) {
    int first = buffer->row_starts[row], last = buffer->row_starts[row + 1] - 1;
    if (last < first) continue;
    widen(&rows[row], placement_column(strip->layers[0].placement, first));
    widen(&rows[row], placement_column(strip->layers[0].placement, last));
  }
  add_groups(arena, sheet, rows, buffer->rows);
}

static bool continues_launch(const Sheet *sheet, int strip, int launch) {
  if (strip == sheet->strips.count || blocked_launch(sheet, strip) != launch) return false;
  return sheet->view != VIEW_STEP ||
         sheet->strips.items[strip].step == sheet->strips.items[strip - 1].step;
}

void groups_find(Arena *arena, Sheet *sheet) {
  for (int first = sheet->first_strip[0], end; first < sheet->strips.count; first = end) {
    int launch = blocked_launch(sheet, first);
    end = first + 1;
    if (launch < 0) {
      group_table_rows(arena, sheet, first);
      continue;
    }
    while (continues_launch(sheet, end, launch)) end++;
    int count = sheet->analysis->trace->launches.items[launch].blocks;
    Group *blocks = empty_groups(arena, count, first, end - 1, launch);
    for (int s = first; s < end; s++) widen_blocks(sheet, &sheet->strips.items[s], launch, blocks);
    add_groups(arena, sheet, blocks, count);
  }
}
