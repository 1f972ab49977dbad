#include "base/integers.h"
#include "figure/paragraph.h"
#include "figure/threads/thread_table.h"

// In sizes of text.
static const float MARK_SIZE = 0.72F, MARK_GAP = 0.4F, LABEL_GAP = 0.6F, KEY_GAP = 1.3F;

static const char *const STATUS_NAMES[THREAD_STATUS_COUNT] = {"active", "waiting", "at a barrier",
                                                              "gone", "not known"};

static float put_text(Scene *scene, Rect box, const char *text, TextStyle style) {
  float x = style.align == ALIGN_LEFT    ? box.x
            : style.align == ALIGN_RIGHT ? rect_right(box)
                                         : rect_center(box).x;
  return *text ? scene_text(scene, (Point){x, text_baseline(rect_center(box).y, style.size)}, text,
                            style)
               : 0;
}

static TextStyle label_style(const Theme *theme, const ThreadTable *table, Align align) {
  return text_style(FONT_MEDIUM, table->panel->label_size, theme->text_muted, align);
}

static bool is_pointed(const ThreadTable *table, const VariableRow *row) {
  return row && table->panel->pointed.name && variable_row_is(row, table->panel->pointed.name);
}

// How many threads there are of each status, and which of them and of the rows are in sight.
static void draw_key(Scene *scene, const Theme *theme, const ThreadTable *table) {
  Arena *arena = scene->arena;
  const BlockView *view = table->panel->view;
  TextStyle style = label_style(theme, table, ALIGN_LEFT);
  Rect rest = table->key;
  for (ThreadStatus status = 0; status < THREAD_STATUS_COUNT; status++) {
    if (!view->counts[status]) continue;
    thread_status_draw(scene, theme,
                       (Point){rest.x + MARK_SIZE * style.size / 2, rect_center(rest).y},
                       MARK_SIZE * style.size, status);
    rest.x += (MARK_SIZE + MARK_GAP) * style.size;
    rest.x +=
        KEY_GAP * style.size +
        put_text(scene, rest,
                 arena_printf(arena, "%d %s", view->counts[status], STATUS_NAMES[status]), style);
  }
  Text sight = {.arena = arena};
  int hidden = table->rows.rows.count - table->row_count + table->rows.dropped;
  if (table->thread_count < view->history->threads)
    text_printf(&sight, "%d of %d threads", table->thread_count, view->history->threads);
  if (hidden)
    text_printf(&sight, "%s%d more row%s", sight.length ? ", " : "", hidden, text_plural(hidden));
  style.align = ALIGN_RIGHT;
  put_text(scene, table->key,
           paragraph_shorten(arena, scene->measure, text_string(&sight), style.font, style.size,
                             rect_right(table->key) - rest.x),
           style);
}

static void draw_fixed(Scene *scene, const Theme *theme, const ThreadTable *table) {
  if (!table->rows.fixed.count) return;
  TextStyle style = text_style(FONT_MONO, table->panel->least_size, theme->text, ALIGN_LEFT);
  float space = scene->measure(" ", style.font, style.size),
        height = table->fixed.height / (float)table->rows.fixed_lines;
  put_text(scene, (Rect){table->key.x, table->fixed.y, 0, height}, TABLE_FIXED_LABEL,
           label_style(theme, table, ALIGN_LEFT));
  for (int i = 0; i < table->rows.fixed.count; i++) {
    const FixedVariable *fixed = &table->rows.fixed.items[i];
    Rect box = {table->fixed.x + space * (float)fixed->column,
                table->fixed.y + height * (float)fixed->line,
                scene->measure(fixed->text, style.font, style.size), height};
    if (is_pointed(table, fixed->variable))
      scene_rect(scene, rect_inset(box, -space / 2, 0), 3, theme->roles[COLOR_HIGHLIGHT].tint,
                 NO_STROKE);
    put_text(scene, box, fixed->text, style);
  }
}

// A long pointer that all threads share is written once, across their columns.
static bool spans(const ThreadTable *table, const TableRow *row) {
  return row->shared_text && (int)strlen(row->shared_text) > table->characters;
}

static void draw_spanning(Scene *scene, const Theme *theme, const ThreadTable *table,
                          const TableRow *row, Rect box) {
  box =
      (Rect){box.x + table->label_width + 1, box.y, box.width - table->label_width - 1, box.height};
  scene_rect(scene, box, 0,
             is_pointed(table, row->variable) ? theme->roles[COLOR_HIGHLIGHT].tint : theme->panel,
             NO_STROKE);
  put_text(scene, box,
           paragraph_shorten(scene->arena, scene->measure, row->shared_text, FONT_MONO, table->size,
                             box.width),
           text_style(FONT_MONO, table->size, theme->text, ALIGN_CENTER));
}

static void draw_map(Scene *scene, const Theme *theme, const ThreadTable *table) {
  const BlockView *view = table->panel->view;
  int threads = view->history->threads;
  Rect label = {table->grid.x, table->map.y, table->label_width - LABEL_GAP * table->size,
                table->map.height};
  put_text(scene, label, "block", label_style(theme, table, ALIGN_RIGHT));
  for (int thread = 0; thread < threads; thread++) {
    ThreadStatus status = view->threads[thread].status;
    const Shades *shades = thread_status_shades(theme, status);
    Rect mark = thread_table_mark(table, thread);
    Color color = status == THREAD_WAITING ? color_mix(shades->strong, theme->background, 0.55F)
                  : status >= THREAD_GONE  ? theme->border
                                           : shades->strong;
    if (thread == table->panel->pointed.thread) color = theme->roles[COLOR_HIGHLIGHT].strong;
    float gap = table->map_pitch / 8;
    scene_rect(scene, rect_inset(mark, gap, status == THREAD_AT_BARRIER ? 2.4F * gap : gap), 0,
               color, NO_STROKE);
  }
  for (int first = table->first_thread, end = first + table->thread_count, last;
       first < end && table->thread_count < threads; first = last + 1) {
    last = int_min(end, (first / WARP_LANES + 1) * WARP_LANES) - 1;
    Rect box = thread_table_mark(table, first);
    box.width = rect_right(thread_table_mark(table, last)) - box.x;
    scene_rect(scene, rect_inset(box, -0.5F, -0.5F), 2, NO_COLOR, stroke_solid(theme->text, 1.25F));
  }
}

static const char *status_text(Arena *arena, const BlockView *view, int thread, bool is_brief) {
  ThreadPosition position = view->threads[thread];
  if (position.status != THREAD_WAITING)
    return position.status == THREAD_AT_BARRIER ? "barrier" : STATUS_NAMES[position.status];
  return arena_printf(arena, is_brief ? "at %d" : "waits at %d",
                      thread_log_site(view->history->log, position.stop)->line.line);
}

// The words go beside the mark where a column has room for any of them.
static void draw_status(Scene *scene, const Theme *theme, const ThreadTable *table, int thread,
                        Rect box) {
  const BlockView *view = table->panel->view;
  ThreadStatus status = view->threads[thread].status;
  TextStyle style = label_style(theme, table, ALIGN_LEFT);
  style.color = thread_status_shades(theme, status)->text;
  float mark = MARK_SIZE * style.size, gap = MARK_GAP * style.size,
        room = table->column_width - mark - 2.5F * gap;
  const char *text = status_text(scene->arena, view, thread, false);
  if (scene->measure(text, style.font, style.size) > room)
    text = status_text(scene->arena, view, thread, true);
  float width = scene->measure(text, style.font, style.size);
  if (fmaxf(width, scene->measure("active", style.font, style.size)) > room)
    text = "", width = -gap;
  box.x = rect_center(box).x - (mark + gap + width) / 2;
  thread_status_draw(scene, theme, (Point){box.x + mark / 2, rect_center(box).y}, mark, status);
  box.x += mark + gap;
  put_text(scene, box, text, style);
}

static Color entry_color(const Theme *theme, const BlockView *view, const TableRow *row,
                         int thread) {
  bool is_followed;
  const ThreadAccess *access =
      row->kind == TABLE_ACCESS ? table_row_access(view, row, thread, &is_followed) : NULL;
  if (access)
    return view->history->log->cells.items[access->cell].is_outside
               ? theme->roles[COLOR_FAULT].text
               : thread_use_shades(theme, row->use)->text;
  return view->threads[thread].status == THREAD_ACTIVE ? theme->text : theme->text_muted;
}

static bool uses_pointed_cell(const ThreadPanel *panel, int thread) {
  AccessList accesses = panel->view->accesses[thread];
  for (int i = 0; i < accesses.count; i++)
    if (accesses.items[i]->cell == panel->pointed.cell) return true;
  return false;
}

static void draw_column(Scene *scene, const Theme *theme, const ThreadTable *table, int thread) {
  const ThreadPanel *panel = table->panel;
  const BlockView *view = panel->view;
  bool is_active = view->threads[thread].status == THREAD_ACTIVE;
  Rect box = thread_table_column(table, thread);
  if (is_active)
    scene_rect(scene, box, 0, thread_status_shades(theme, THREAD_ACTIVE)->wash, NO_STROKE);
  box.height = table->row_height;
  put_text(scene, box, thread_words_index(scene->arena, view->history->log->launch.block, thread),
           text_style(is_active ? FONT_BOLD : FONT_MEDIUM, table->size,
                      is_active ? theme->text : theme->text_muted, ALIGN_CENTER));
  box.y += box.height;
  draw_status(scene, theme, table, thread, box);
  for (int i = 0; i < table->row_count; i++) {
    const TableRow *row = &table->rows.rows.items[table->first_row + i];
    const char *text = table_row_text(scene->arena, view, row, thread, table->characters);
    box.y += box.height;
    if (spans(table, row)) continue;
    if (is_pointed(table, row->variable))
      scene_rect(scene, box, 0, theme->roles[COLOR_HIGHLIGHT].tint, NO_STROKE);
    else if (is_active && row->variable && *text && row->variable->values[thread].is_new &&
             !panel->is_still)
      scene_rect(scene, box, 0, thread_status_shades(theme, THREAD_ACTIVE)->tint, NO_STROKE);
    put_text(
        scene, box, text,
        text_style(FONT_MONO, table->size, entry_color(theme, view, row, thread), ALIGN_CENTER));
  }
}

static void draw_label(Scene *scene, const Theme *theme, const ThreadTable *table,
                       const TableRow *row, Rect box) {
  TextStyle style = label_style(theme, table, ALIGN_RIGHT);
  if (is_pointed(table, row->variable))
    scene_rect(scene, (Rect){box.x, box.y, table->label_width, box.height}, 0,
               theme->roles[COLOR_HIGHLIGHT].tint, NO_STROKE);
  if (row->kind == TABLE_FUNCTION) {
    scene_rect(scene, box, 0, theme->panel, NO_STROKE);
    box = rect_inset(box, LABEL_GAP * table->size, 0);
    style.align = ALIGN_LEFT;
  } else {
    box.width = table->label_width - LABEL_GAP * table->size;
  }
  if (row->variable)
    style = text_style(FONT_MONO, table->size,
                       row->variable->is_present ? theme->text : theme->text_muted, ALIGN_RIGHT);
  if (row->kind == TABLE_ACCESS) style.color = thread_use_shades(theme, row->use)->text;
  put_text(
      scene, box,
      paragraph_shorten(scene->arena, scene->measure,
                        table_row_label(scene->arena, table->panel->view, row, table->characters),
                        style.font, style.size, box.width),
      style);
}

static void draw_band(Scene *scene, const Theme *theme, const ThreadTable *table, int first,
                      int end) {
  Rect whole = thread_table_column(table, first);
  whole.width = rect_right(thread_table_column(table, end - 1)) - table->grid.x;
  whole.x = table->grid.x;
  for (int thread = first; thread < end; thread++) draw_column(scene, theme, table, thread);
  put_text(
      scene,
      (Rect){whole.x, whole.y, table->label_width - LABEL_GAP * table->size, table->row_height},
      "thread", label_style(theme, table, ALIGN_RIGHT));
  for (int thread = first; thread < end; thread++) {
    Rect column = thread_table_column(table, thread);
    bool begins_warp = thread > first && thread % WARP_LANES == 0;
    scene_rect(scene, (Rect){column.x, column.y, begins_warp ? 2 : 1, column.height}, 0,
               begins_warp ? theme->text_muted : theme->border, NO_STROKE);
  }
  for (int i = 0; i <= table->row_count; i++) {
    const TableRow *row =
        i < table->row_count ? &table->rows.rows.items[table->first_row + i] : NULL;
    Rect box = {whole.x, whole.y + table->row_height * (float)(TABLE_HEADING_ROWS + i), whole.width,
                table->row_height};
    if (row) draw_label(scene, theme, table, row, box);
    if (row && spans(table, row)) draw_spanning(scene, theme, table, row, box);
    bool is_strong = !i || (row && row->kind == TABLE_ACCESS && row[-1].kind != TABLE_ACCESS);
    scene_rect(scene, (Rect){box.x, box.y, box.width, 1}, 0,
               is_strong ? theme->border_strong : theme->border, NO_STROKE);
  }
}

void thread_table_draw(Scene *scene, const Theme *theme, const ThreadTable *table) {
  const ThreadPanel *panel = table->panel;
  draw_key(scene, theme, table);
  draw_fixed(scene, theme, table);
  if (table->map.height > 0) draw_map(scene, theme, table);
  int end = table->first_thread + table->thread_count;
  for (int first = table->first_thread; first < end; first += table->band_threads)
    draw_band(scene, theme, table, first, int_min(end, first + table->band_threads));
  const ThreadFinding *finding = thread_words_finding(panel->view);
  for (int thread = table->first_thread; thread < end; thread++) {
    bool is_lit = thread == panel->pointed.thread || uses_pointed_cell(panel, thread);
    if (is_lit || (finding && finding->thread == thread))
      scene_rect(scene, thread_table_column(table, thread), 3, NO_COLOR,
                 stroke_solid(theme->roles[is_lit ? COLOR_HIGHLIGHT : COLOR_FAULT].strong, 2));
  }
}
