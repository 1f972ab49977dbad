#include "app/stage/threads/panels.h"

#include "app/stage/threads/moves.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "figure/paragraph.h"
#include "figure/threads/thread_code.h"
#include "figure/threads/thread_memory.h"
#include "paint/fonts.h"

static const float NUMBER_SIZE = 16, LARGE_NUMBER_SIZE = 19, LEAST_NUMBER_SIZE = 12.5F,
                   SMALL_CODE_SIZE = 12;
enum {
  TALL_TABLE = 640,
  WIDE_STAGE = 1600,
  ROOMY_STAGE = 1200,
  CAPTION_SIZE = 16,
  MOST_LISTED_VALUES = 32,
  WHEEL_ROWS = 3,
  USUAL_ACCESS_ROWS = 3
};

typedef struct {
  ThreadPanel panel;
  ThreadTable table;
  ThreadMemory memory;
  ThreadCode code;
} Panels;

static float code_size(float stage_width) {
  return stage_width >= WIDE_STAGE    ? TEXT_BODY
         : stage_width >= ROOMY_STAGE ? LEAST_NUMBER_SIZE
                                      : SMALL_CODE_SIZE;
}

float panels_code_width(const Inspector *inspector, float stage_width) {
  return thread_code_width(&(ThreadPanel){.view = inspector->view}, fonts_measure,
                           code_size(stage_width));
}

static Rect cut_memory(Ui *ui, const ThreadPanel *panel, Rect *area) {
  float strip = thread_memory_strip_height(panel);
  int arrays = panel->view->history->log->arrays.count,
      used = thread_memory_count_used(panel->view);
  int strips = int_min(arrays, int_max((int)(area->height / 3 / strip),
                                       int_min(used, (int)(area->height / 2 / strip))));
  for (; strips > int_max(used, 1); strips--) {
    ThreadTable table = thread_table_lay_out(
        ui->arena, panel, fonts_measure,
        (Rect){area->x, area->y, area->width, area->height - CONTROL_GAP - strip * (float)strips},
        0, 0);
    if (table.row_count == table.rows.rows.count) break;
  }
  Rect memory = layout_bottom(area, strip * (float)strips);
  layout_bottom(area, CONTROL_GAP);
  return memory;
}

// The arrays follow the table but never go back up, so that they stay put while rows come and go.
static void raise_memory(Inspector *inspector, const ThreadTable *table, Rect *area, Rect *memory) {
  int missing = USUAL_ACCESS_ROWS;
  for (int i = 0; i < table->rows.rows.count; i++)
    missing -= table->rows.rows.items[i].kind == TABLE_ACCESS;
  float needed = table->height + table->row_height * (float)(int_max(missing, 0) * table->bands);
  inspector->table_height = fmaxf(inspector->table_height, needed + GROUP_GAP);
  area->height = fminf(area->height, inspector->table_height);
  memory->y = rect_bottom(*area) + CONTROL_GAP;
}

static bool shows_any_active(const ThreadTable *table) {
  const BlockView *view = table->panel->view;
  for (int i = 0; i < table->thread_count; i++)
    if (view->threads[table->first_thread + i].status == THREAD_ACTIVE) return true;
  return !view->counts[THREAD_ACTIVE];
}

static void lay_out_table(Ui *ui, Rect area, Inspector *inspector, Panels *panels) {
  ThreadTable *table = &panels->table;
  *table = thread_table_lay_out(ui->arena, &panels->panel, fonts_measure, area,
                                inspector->first_thread, inspector->first_row);
  int pinned = inspector->pinned_thread - 1, first = table->first_thread;
  bool follows_pinned =
      pinned >= 0 && (!inspector->cursor.by_warp || pinned / WARP_LANES == inspector->cursor.warp);
  if (inspector->has_moved && follows_pinned && !thread_table_shows(table, pinned))
    first = pinned / table->band_threads * table->band_threads;
  if (inspector->has_moved && !follows_pinned && !shows_any_active(table)) first = -1;
  Point notches;
  if (ui_wheel(ui, area, &notches)) {
    bool scrolls_rows = table->row_count < table->rows.rows.count && !ui->input.shift;
    if (scrolls_rows) inspector->first_row = table->first_row - (int)lroundf(notches.y);
    first = int_max(0, first + (int)lroundf(notches.x - (scrolls_rows ? 0 : notches.y)) *
                                   int_max(1, table->band_threads / 4));
  }
  if (first != table->first_thread || inspector->first_row != table->first_row)
    *table = thread_table_lay_out(ui->arena, &panels->panel, fonts_measure, area, first,
                                  inspector->first_row);
  inspector->first_thread = table->first_thread;
  inspector->first_row = table->first_row;
}

static void scroll_arrays(Ui *ui, Inspector *inspector, const ThreadMemory *memory) {
  Point notches;
  for (int i = 0; i < memory->strips.count; i++) {
    const MemoryStrip *strip = &memory->strips.items[i];
    if (!ui_wheel(ui, strip->area, &notches)) continue;
    inspector->scrolled_array = strip->array + 1;
    inspector->first_cell =
        strip->first + (int)lroundf(notches.x - notches.y) * int_max(1, strip->cells.count / 4);
  }
}

static void lay_out_code(Ui *ui, Rect area, Inspector *inspector, Panels *panels) {
  ThreadCode *code = &panels->code;
  *code = thread_code_lay_out(ui->arena, &panels->panel, fonts_measure, area,
                              code_size(ui->bounds.width));
  Point notches;
  (inspector->has_moved ? thread_code_follow : thread_code_scroll_to)(code, inspector->code_row);
  if (ui_wheel(ui, area, &notches))
    thread_code_scroll_to(code, code->first_row - (int)lroundf(WHEEL_ROWS * notches.y));
  inspector->code_row = code->first_row;
}

// One of threadIdx, blockIdx, blockDim and gridDim, or NULL.
static const char *built_in_value(Arena *arena, const ThreadLog *log, const char *name,
                                  int thread) {
  static const char *const NAMES[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
  const Dim3 values[] = {dim3_at(log->launch.block, thread), dim3_at(log->launch.grid, log->block),
                         log->launch.block, log->launch.grid};
  size_t length = strcspn(name, ".");
  int which = text_find_name(arena_strndup(arena, name, length), NAMES, COUNT_OF(NAMES));
  if (which < 0) return NULL;
  Dim3 value = values[which];
  if (!name[length]) return arena_printf(arena, "(%u,%u,%u)", value.x, value.y, value.z);
  return arena_printf(arena, "%u",
                      name[length + 1] == 'x'   ? value.x
                      : name[length + 1] == 'y' ? value.y
                                                : value.z);
}

// NULL if the name is no variable's.
static const char *value_of_name(Arena *arena, const BlockView *view, const char *name,
                                 int thread) {
  const char *built_in = built_in_value(arena, view->history->log, name, thread);
  if (built_in) return built_in;
  Text text = {.arena = arena};
  int count = 0;
  const VariableRow *first = NULL;
  for (const VariableRow *row = view->rows.items; row < view->rows.items + view->rows.count;
       row++) {
    if (!variable_row_is(row, name) || (first && first->depth != row->depth)) continue;
    if (!first) first = row;
    if (row->values[thread].state)
      text_printf(&text, "%s%s", count++ ? ", " : "",
                  thread_words_value(arena, view->history->log, row->values[thread]));
  }
  return !first      ? NULL
         : !count    ? "–"
         : count > 1 ? arena_printf(arena, "{%s}", text_string(&text))
                     : text_string(&text);
}

// Returns whether it is a variable.
static bool call_out_variable(Ui *ui, const ThreadTable *table, CodeSpot spot) {
  Arena *arena = ui->arena;
  const BlockView *view = table->panel->view;
  const char *value = value_of_name(arena, view, spot.name, 0);
  if (!value) return false;
  int alike = 1, threads = view->history->threads, first = table->first_thread,
      count = int_min(table->thread_count, MOST_LISTED_VALUES);
  while (alike < threads && text_equal(value, value_of_name(arena, view, spot.name, alike)))
    alike++;
  if (alike == threads) {
    bool is_absent = text_equal(value, "–");
    ui_callout(ui, spot.box,
               is_absent ? spot.name : arena_printf(arena, "%s = %s", spot.name, value),
               is_absent                ? "No thread has it here."
               : text_equal(value, "?") ? "No thread has set it yet."
                                        : "in every thread");
    return true;
  }
  Text values = {.arena = arena};
  for (int i = 0; i < count; i++)
    text_printf(&values, "%s%s", i ? ", " : "", value_of_name(arena, view, spot.name, first + i));
  Dim3 block = view->history->log->launch.block;
  ui_callout(ui, spot.box, arena_printf(arena, "%s = %s", spot.name, text_string(&values)),
             arena_printf(arena, "in threads %s to %s", thread_words_index(arena, block, first),
                          thread_words_index(arena, block, first + count - 1)));
  return true;
}

static void read_thread_keys(Ui *ui, Inspector *inspector) {
  static const Action NEXT = {"Light the next thread", ".", "Threads"};
  static const Action PREVIOUS = {"Light the previous thread", ",", "Threads"};
  static const Action RELEASE = {"Stop lighting a thread", "Escape", NULL};
  int move = ui_action(ui, &NEXT) - ui_action(ui, &PREVIOUS);
  if (move)
    inspector->pinned_thread = int_clamp(
        inspector->pinned_thread ? inspector->pinned_thread + move : inspector->first_thread + 1, 1,
        inspector->history->threads);
  inspector->has_moved |= move != 0;
  if (inspector->pinned_thread && ui_action(ui, &RELEASE)) inspector->pinned_thread = 0;
}

static const char *cell_caption(Arena *arena, const BlockView *view, int cell) {
  const ThreadLog *log = view->history->log;
  const char *name = thread_words_cell(arena, log, cell);
  if (log->cells.items[cell].is_outside)
    return arena_printf(arena, "%s is outside its array.", name);
  return arena_printf(arena,
                      "%s %s%s. Click it to run to its next write, or with Shift back to its last.",
                      name, view->cells[cell].type ? "is " : "has no value yet",
                      view->cells[cell].type ? value_text(view->cells[cell]).text : "");
}

static void draw(Ui *ui, const PanelAreas *areas, const Panels *panels, int ringed_line,
                 bool is_on_thread) {
  const ThreadPointing *pointed = &panels->panel.pointed;
  const BlockView *view = panels->panel.view;
  const ThreadFinding *finding = thread_words_finding(view);
  Scene *scene = ui_figure(ui);
  thread_table_draw(scene, ui->theme, &panels->table);
  thread_memory_draw(scene, ui->theme, &panels->memory);
  if (areas->code.width > 0) thread_code_draw(scene, ui->theme, &panels->code, ringed_line);
  bool tells_finding = finding && pointed->cell < 0 && !is_on_thread;
  const char *caption = tells_finding        ? finding->message
                        : pointed->cell >= 0 ? cell_caption(ui->arena, view, pointed->cell)
                        : pointed->thread >= 0
                            ? thread_words_thread(ui->arena, view, pointed->thread)
                            : thread_words_caption(ui->arena, view);
  Theme theme = *ui->theme;
  if (tells_finding) theme.text = theme.roles[COLOR_FAULT].text;
  paragraph_draw_caption(scene, &theme, areas->caption, caption, CAPTION_SIZE);
}

// Returns the line that a click would run to, or 0.
static int point_at_code(Ui *ui, Touch touch, Panels *panels) {
  CodeSpot spot =
      touch.hovered ? thread_code_spot_at(ui->arena, &panels->code, ui->mouse) : (CodeSpot){0};
  const ThreadLog *log = panels->panel.view->history->log;
  bool is_variable = spot.name && call_out_variable(ui, &panels->table, spot), is_array = false,
       is_run = false;
  for (int i = 0; spot.name && i < log->arrays.count; i++)
    is_array |= text_equal(log->arrays.items[i].name, spot.name);
  if (is_variable || is_array) panels->panel.pointed.name = spot.name;
  for (int i = 0; spot.line && i < log->sites.count; i++)
    is_run |= log->sites.items[i].line.line == spot.line &&
              log->sites.items[i].line.source == panels->code.source;
  if (!is_run) return 0;
  ui->pointer = POINTER_HAND;
  touch.bounds = (Rect){ui->mouse.x, spot.box.y, 0, spot.box.height};
  if (!is_variable) ui_tip(ui, touch, "Click to run to this line, or with Shift back to it", NULL);
  return spot.line;
}

void panels_build(Ui *ui, const PanelAreas *areas, Inspector *inspector) {
  read_thread_keys(ui, inspector);
  bool is_tall = areas->table.height >= TALL_TABLE;
  Panels panels = {.panel = {.view = inspector->view,
                             .names = inspector->names,
                             .pointed = NOTHING_POINTED,
                             .size = is_tall ? LARGE_NUMBER_SIZE : NUMBER_SIZE,
                             .least_size = is_tall ? TEXT_BODY : LEAST_NUMBER_SIZE,
                             .label_size = is_tall ? TEXT_BODY : TEXT_SMALL,
                             .scrolled_array = inspector->scrolled_array,
                             .first_cell = inspector->first_cell}};
  ThreadPointing *pointed = &panels.panel.pointed;
  Rect table = areas->table, memory = cut_memory(ui, &panels.panel, &table);
  lay_out_table(ui, table, inspector, &panels);
  raise_memory(inspector, &panels.table, &table, &memory);
  if (areas->code.width > 0) lay_out_code(ui, areas->code, inspector, &panels);
  inspector->has_moved = false;

  Touch on_table = ui_touch(ui, "table of threads", table, 0),
        on_memory = ui_touch(ui, "arrays", memory, 0);
  Touch on_code = ui_touch(ui, "threads' code", areas->code, 0);
  if (on_table.hovered) *pointed = thread_table_point(&panels.table, ui->mouse);
  int thread = pointed->thread, line = point_at_code(ui, on_code, &panels);
  if (thread < 0) pointed->thread = inspector->pinned_thread - 1;
  panels.memory = thread_memory_lay_out(ui->arena, &panels.table, fonts_measure, memory);
  scroll_arrays(ui, inspector, &panels.memory);
  if (on_memory.hovered) pointed->cell = thread_memory_cell_at(&panels.memory, ui->mouse);
  if (thread >= 0 || pointed->cell >= 0) ui->pointer = POINTER_HAND;
  if (ui->painting) draw(ui, areas, &panels, line, thread >= 0);

  Heading heading = ui->input.shift ? GO_BACK : GO_FORWARD;
  if (on_table.clicked) {
    inspector->pinned_thread = inspector->pinned_thread == thread + 1 ? 0 : thread + 1;
    inspector->has_moved = inspector->pinned_thread;
  }
  if (on_memory.clicked && pointed->cell >= 0)
    moves_run_to(ui, inspector, (Goal){.kind = GOAL_WRITE, .cell = pointed->cell}, heading);
  if (on_code.clicked && line)
    moves_run_to(ui, inspector, (Goal){.kind = GOAL_LINE, .line = {panels.code.source, line}},
                 heading);
}
