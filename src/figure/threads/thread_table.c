// Where the table's parts go. table_drawing.c draws them.
#include "figure/threads/thread_table.h"

#include "base/integers.h"

// In sizes of text.
static const float ROW_HEIGHT = 1.7F, TIGHT_ROW_HEIGHT = 1.4F, CELL_PADDING = 0.36F,
                   WIDEST_COLUMN = 9;
static const float LABEL_GAP = 0.9F, BAND_GAP = 0.7F, MAP_PITCH = 0.75F, KEY_HEIGHT = 1.9F,
                   FIXED_HEIGHT = 1.5F;
static const float MOST_LABEL_SHARE = 0.28F;
enum { MOST_MAP_WARPS = 4 };

static int widest_entry(const ThreadTable *table) {
  int columns = 2;
  for (int i = 0; i < table->rows.rows.count; i++)
    columns = int_max(columns, table->rows.rows.items[i].columns);
  return columns;
}

// Any array may come to be written, and the labels should not change width from step to step.
static float label_width(const ThreadTable *table, Arena *arena, MeasureText measure) {
  const ThreadLog *log = table->panel->view->history->log;
  float width = measure("thread", FONT_MEDIUM, table->panel->label_size);
  for (int i = 0; i < log->arrays.count && !table->panel->is_still; i++)
    width = fmaxf(width, measure(arena_printf(arena, "writes %s[ ]", log->arrays.items[i].name),
                                 FONT_MEDIUM, table->panel->label_size));
  for (int i = 0; i < table->rows.rows.count; i++) {
    const TableRow *row = &table->rows.rows.items[i];
    if (row->kind == TABLE_VARIABLE)
      width = fmaxf(width, measure(row->label, FONT_MONO, table->panel->size));
    if (row->kind == TABLE_ACCESS)
      width = fmaxf(width, measure(table_row_label(arena, table->panel->view, row, 0), FONT_MEDIUM,
                                   table->panel->label_size));
  }
  return ceilf(width + LABEL_GAP * table->panel->size);
}

// A band is the block, or else a warp or an even share of one. The numbers are then as large as
// fits.
static void choose_columns(ThreadTable *table, Arena *arena, MeasureText measure, float width) {
  const ThreadPanel *panel = table->panel;
  const BlockHistory *history = panel->view->history;
  float em = measure("0", FONT_MONO, 1), needed = em * (float)widest_entry(table) + CELL_PADDING;
  // As many of the widest digit as the last thread has.
  char *last = arena_strdup(
      arena, thread_words_index(arena, history->log->launch.block, history->threads - 1));
  for (char *digit = last; *digit; digit++) *digit = *digit == ',' ? ',' : '0';
  float heading = measure(last, FONT_BOLD, 1) + CELL_PADDING;
  int fitting = int_max(1, (int)(width / (fmaxf(needed, heading) * panel->least_size)));
  int step = fitting >= WARP_LANES       ? WARP_LANES
             : fitting >= WARP_LANES / 2 ? WARP_LANES / 2
             : fitting >= 4              ? 4
                                         : 1;
  table->band_threads = fitting >= history->threads ? history->threads : fitting / step * step;
  table->column_width =
      fminf(width / (float)table->band_threads, fmaxf(WIDEST_COLUMN, needed) * panel->size);
  table->size =
      float_clamp(floorf(2 * table->column_width / (fmaxf(needed, heading) + CELL_PADDING)) / 2,
                  panel->least_size, panel->size);
  table->characters =
      int_max(2, (int)((table->column_width / table->size - CELL_PADDING) / em + 0.01F));
}

static float band_height(const ThreadTable *table) {
  return (float)(TABLE_HEADING_ROWS + table->row_count) * table->row_height +
         BAND_GAP * table->size;
}

static void choose_bands(ThreadTable *table, float height) {
  int threads = table->panel->view->history->threads, rows = table->rows.rows.count;
  int wanted = int_divide_up(threads, table->band_threads);
  float gap = BAND_GAP * table->size, tight = ceilf(TIGHT_ROW_HEIGHT * table->size);
  int fitting = (int)((height + gap) / ((float)(TABLE_HEADING_ROWS + rows) * tight + gap));
  // A number of bands that changed with each line's rows would be hard to follow.
  table->bands = int_clamp(fitting, 1,
                           table->panel->is_still
                               ? wanted
                               : int_min(wanted, int_divide_up(WARP_LANES, table->band_threads)));
  table->row_height = float_clamp(
      floorf(((height + gap) / (float)table->bands - gap) / (float)(TABLE_HEADING_ROWS + rows)),
      tight, roundf(ROW_HEIGHT * table->size));
  table->row_count =
      int_clamp((int)(height / table->row_height) - TABLE_HEADING_ROWS, int_min(rows, 1), rows);
  table->thread_count = int_min(threads, table->bands * table->band_threads);
}

static void place_map(ThreadTable *table, Rect *rest) {
  int warps = table->panel->view->history->warps;
  float width = rest->width - table->label_width, pitch = MAP_PITCH * table->panel->size;
  table->map_warps =
      int_clamp(warps, 1, warps > 2 * MOST_MAP_WARPS ? MOST_MAP_WARPS : MOST_MAP_WARPS / 2);
  table->map_pitch = fminf(pitch, width / (float)(table->map_warps * (WARP_LANES + 1) - 1));
  table->map = (Rect){rest->x + table->label_width, rest->y, width,
                      ceilf(table->map_pitch * (float)int_divide_up(warps, table->map_warps))};
  rest->y += table->map.height + pitch;
  rest->height -= table->map.height + pitch;
}

static int first_active(const BlockView *view) {
  int first = 0, threads = view->history->threads;
  while (first < threads && view->threads[first].status != THREAD_ACTIVE) first++;
  return first < threads ? first : 0;
}

static ThreadTable lay_out(Arena *arena, const ThreadPanel *panel, MeasureText measure, Rect area,
                           bool is_tight) {
  float fixed_left =
      measure(TABLE_FIXED_LABEL, FONT_MEDIUM, panel->label_size) + LABEL_GAP * panel->size;
  int fixed_columns = (int)((area.width - fixed_left) / measure("0", FONT_MONO, panel->least_size));
  ThreadTable table = {.panel = panel,
                       .rows = table_rows_of(arena, panel, fixed_columns, is_tight)};
  table.label_width = fminf(label_width(&table, arena, measure), MOST_LABEL_SHARE * area.width);
  choose_columns(&table, arena, measure, area.width - table.label_width);
  Rect rest = area;
  table.key = (Rect){rest.x, rest.y, rest.width, roundf(KEY_HEIGHT * panel->label_size)};
  table.fixed = (Rect){rest.x + fixed_left, rect_bottom(table.key), rest.width - fixed_left,
                       roundf(FIXED_HEIGHT * panel->least_size) * (float)table.rows.fixed_lines};
  rest.y = rect_bottom(table.fixed) + roundf(BAND_GAP * panel->size);
  rest.height = rect_bottom(area) - rest.y;
  choose_bands(&table, rest.height);
  if (panel->is_still) table_rows_trim(arena, panel->view, &table.rows, table.row_count);
  table.row_count = int_min(table.row_count, table.rows.rows.count);
  if (!panel->is_still && (table.thread_count < panel->view->history->threads || table.bands > 1)) {
    place_map(&table, &rest);
    choose_bands(&table, rest.height);
  }
  table.grid =
      (Rect){rest.x, rest.y, table.label_width + table.column_width * (float)table.band_threads,
             band_height(&table) * (float)table.bands - BAND_GAP * table.size};
  table.height = rect_bottom(table.grid) - area.y;
  return table;
}

ThreadTable thread_table_lay_out(Arena *arena, const ThreadPanel *panel, MeasureText measure,
                                 Rect area, int first_thread, int first_row) {
  ThreadTable table = lay_out(arena, panel, measure, area, panel->is_still);
  if (table.row_count < table.rows.rows.count) table = lay_out(arena, panel, measure, area, true);
  if (first_thread < 0)
    first_thread = first_active(panel->view) / table.band_threads * table.band_threads;
  table.first_thread =
      int_clamp(first_thread, 0, panel->view->history->threads - table.thread_count);
  table.first_row = int_clamp(first_row, 0, table.rows.rows.count - table.row_count);
  return table;
}

Rect thread_table_column(const ThreadTable *table, int thread) {
  int band = (thread - table->first_thread) / table->band_threads,
      column = (thread - table->first_thread) % table->band_threads;
  float left = table->grid.x + table->label_width + table->column_width * (float)column;
  return (Rect){roundf(left), roundf(table->grid.y + band_height(table) * (float)band),
                roundf(left + table->column_width) - roundf(left),
                table->row_height * (float)(TABLE_HEADING_ROWS + table->row_count)};
}

Rect thread_table_mark(const ThreadTable *table, int thread) {
  int warp = thread / WARP_LANES, row = warp / table->map_warps;
  int column = warp % table->map_warps * (WARP_LANES + 1) + thread % WARP_LANES;
  float pitch = table->map_pitch;
  return (Rect){table->map.x + pitch * (float)column, table->map.y + pitch * (float)row, pitch,
                pitch};
}

static ThreadPointing point_in_column(const ThreadTable *table, int thread, Point point) {
  Rect column = thread_table_column(table, thread);
  ThreadPointing pointed = NOTHING_POINTED;
  if (rect_contains(column, point)) pointed.thread = thread;
  int shown = (int)floorf((point.y - column.y) / table->row_height) - TABLE_HEADING_ROWS;
  bool is_on_label = point.x >= table->grid.x && point.x < table->grid.x + table->label_width;
  const TableRow *row = is_on_label && shown >= 0 && shown < table->row_count
                            ? &table->rows.rows.items[table->first_row + shown]
                            : NULL;
  if (row && row->variable) pointed.name = row->variable->name;
  return pointed;
}

ThreadPointing thread_table_point(const ThreadTable *table, Point point) {
  ThreadPointing pointed = NOTHING_POINTED;
  for (int thread = 0;
       thread < table->panel->view->history->threads && pointed.thread < 0 && !pointed.name;
       thread++) {
    if (thread_table_shows(table, thread)) pointed = point_in_column(table, thread, point);
    if (table->map.height > 0 && rect_contains(thread_table_mark(table, thread), point))
      pointed.thread = thread;
  }
  return pointed;
}
