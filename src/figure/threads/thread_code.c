#include "figure/threads/thread_code.h"

#include <ctype.h>
#include <stdio.h>

#include "base/integers.h"
#include "base/utf8.h"
#include "figure/panel/code_row.h"

static const float LINE_SPACING = 1.44F, SMALL_SHARE = 0.88F;
enum { KERNEL_COLUMNS = 56, FEWEST_COLUMNS = 12, CONTEXT_ROWS = 2 };

static int digits_of(int number) {
  return snprintf(NULL, 0, "%d", number);
}

// At the end it is the line that the first thread ended on.
static SourceLine active_line(const BlockView *view) {
  int stop = view->stop >= 0 ? view->stop : view->threads[0].stop;
  return stop < 0 ? (SourceLine){view->history->log->launch.source, 0}
                  : thread_log_site(view->history->log, stop)->line;
}

float thread_code_width(const ThreadPanel *panel, MeasureText measure, float size) {
  enum { USUAL_MARGIN = 5 };
  return ceilf(measure("0", FONT_MONO, size) * (float)(digits_of(panel->view->history->threads) +
                                                       USUAL_MARGIN + KERNEL_COLUMNS + 1) +
               1);
}

// A slide has few lines to spare for those that only name things for the other figures.
static bool is_only_annotation(const SyntaxLine *line) {
  return line->annotation && strchr(line->text, ';') == line->text + line->length - 1 &&
         text_starts_with(line->text + strspn(line->text, " "), "name_");
}

ThreadCode thread_code_lay_out(Arena *arena, const ThreadPanel *panel, MeasureText measure,
                               Rect area, float size) {
  const BlockHistory *history = panel->view->history;
  ThreadCode code = {.panel = panel,
                     .area = area,
                     .source = active_line(panel->view).source,
                     .size = size,
                     .column_width = measure("0", FONT_MONO, size),
                     .row_height = roundf(LINE_SPACING * size),
                     .count_columns = digits_of(history->threads) + 1};
  code.lines = syntax_read(arena, history->trace->sources.items[code.source].text);
  code.margin_columns = code.count_columns + digits_of(code.lines.count) + 2;
  code.visible_rows = int_max(1, (int)(area.height / code.row_height + 0.01F));
  int columns =
      int_max(FEWEST_COLUMNS, (int)(area.width / code.column_width) - code.margin_columns - 1);
  for (int i = 0; i < code.lines.count; i++)
    if (!panel->is_still || !is_only_annotation(&code.lines.items[i]))
      code_wrap_line(arena, &code.lines, i, columns, &code.rows);
  return code;
}

void thread_code_scroll_to(ThreadCode *code, int first_row) {
  code->first_row = int_clamp(first_row, 0, int_max(0, code->rows.count - code->visible_rows));
}

void thread_code_follow(ThreadCode *code, int first_row) {
  int line = active_line(code->panel->view).line - 1, row = 0;
  while (row < code->rows.count && code->rows.items[row].line < line) row++;
  bool is_in_sight =
      first_row >= 0 && row > first_row && row + CONTEXT_ROWS < first_row + code->visible_rows;
  thread_code_scroll_to(code, is_in_sight ? first_row : row - code->visible_rows * 2 / 5);
  while (!is_in_sight && code->first_row < int_min(row, code->rows.count) &&
         code->rows.items[code->first_row].start)
    code->first_row++;
}

static Rect row_box(const ThreadCode *code, int row) {
  return (Rect){code->area.x, code->area.y + code->row_height * (float)(row - code->first_row),
                code->area.width, code->row_height};
}

// Of the bytes from `start` to `end` of a row.
static Rect span_box(const ThreadCode *code, int number, int start, int end) {
  const CodeRow *row = &code->rows.items[number];
  const char *text = code->lines.items[row->line].text;
  Rect box = row_box(code, number);
  box.x += code->column_width * (float)(code->margin_columns + row->indent +
                                        utf8_columns(text + row->start, start - row->start));
  box.width = code->column_width * (float)utf8_columns(text + start, end - start);
  return box;
}

static bool is_in_word(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

// The word that starts at `start`, with the names before it whose field it is. NULL if none starts
// there.
static const char *name_at(Arena *arena, const SyntaxLine *line, int start, int *end) {
  const char *text = line->text;
  for (*end = start; is_in_word(text[*end]);) ++*end;
  if (*end == start || (start && is_in_word(text[start - 1])) ||
      isdigit((unsigned char)text[start]) || line->kinds[start] == TOKEN_COMMENT)
    return NULL;
  while (start > 0 && (text[start - 1] == '.' || is_in_word(text[start - 1]))) start--;
  return arena_strndup(arena, text + start, (size_t)(*end - start));
}

CodeSpot thread_code_spot_at(Arena *arena, const ThreadCode *code, Point point) {
  int number = code->first_row + (int)((point.y - code->area.y) / code->row_height);
  if (!rect_contains(code->area, point) ||
      number >= int_min(code->rows.count, code->first_row + code->visible_rows))
    return (CodeSpot){0};
  const CodeRow *row = &code->rows.items[number];
  for (int start = row->start, end; start < row->end; start++) {
    const char *name = name_at(arena, &code->lines.items[row->line], start, &end);
    Rect box = name ? span_box(code, number, start, end) : (Rect){0};
    if (name && rect_contains(rect_inset(box, -code->column_width / 2, 0), point))
      return (CodeSpot){row->line + 1, name, box};
  }
  return (CodeSpot){row->line + 1, NULL, row_box(code, number)};
}

static void light_names(Scene *scene, const Theme *theme, const ThreadCode *code, int number) {
  const CodeRow *row = &code->rows.items[number];
  for (int start = row->start, end; start < row->end; start++) {
    const char *name = name_at(scene->arena, &code->lines.items[row->line], start, &end);
    if (name && text_equal(name, code->panel->pointed.name))
      scene_rect(scene, rect_inset(span_box(code, number, start, end), -2, 1), 3,
                 theme->roles[COLOR_HIGHLIGHT].tint,
                 stroke_solid(theme->roles[COLOR_HIGHLIGHT].line, 1));
  }
}

static void draw_tokens(Scene *scene, const Theme *theme, const ThreadCode *code, int number) {
  const CodeRow *row = &code->rows.items[number];
  const SyntaxLine *line = &code->lines.items[row->line];
  int first = row->start + (int)strspn(line->text + row->start, " ");
  Rect box = span_box(code, number, int_min(first, row->end), row->end);
  bool is_dropped =
      !code->source && code->panel->view->history->trace->run.dropped_line == row->line + 1;
  code_row_draw(scene, theme, line, *row,
                (Point){span_box(code, number, row->start, row->start).x,
                        text_baseline(rect_center(box).y, code->size)},
                code->size, line->annotation || is_dropped);
  if (is_dropped)
    scene_line(scene, (Point){box.x, rect_center(box).y},
               (Point){rect_right(box), rect_center(box).y},
               stroke_solid(theme->roles[COLOR_FAULT].strong, 1.5F));
}

// How many threads are at the line, of the first status that any there has.
static int count_at(const ThreadCode *code, int line, ThreadStatus *status) {
  const BlockView *view = code->panel->view;
  int counts[THREAD_STATUS_COUNT] = {0};
  for (int thread = 0; thread < view->history->threads; thread++) {
    ThreadPosition position = view->threads[thread];
    SourceLine own = position.stop < 0 ? (SourceLine){0}
                                       : thread_log_site(view->history->log, position.stop)->line;
    counts[position.status] += own.line == line && own.source == code->source;
  }
  *status = counts[THREAD_ACTIVE]       ? THREAD_ACTIVE
            : counts[THREAD_AT_BARRIER] ? THREAD_AT_BARRIER
                                        : THREAD_WAITING;
  return counts[*status];
}

static void draw_row(Scene *scene, const Theme *theme, const ThreadCode *code, int number) {
  const CodeRow *row = &code->rows.items[number];
  const ThreadPanel *panel = code->panel;
  Rect box = row_box(code, number);
  ThreadStatus status;
  int count = count_at(code, row->line + 1, &status);
  const Shades *shades = status == THREAD_ACTIVE && thread_words_finding(panel->view)
                             ? &theme->roles[COLOR_FAULT]
                             : thread_status_shades(theme, status);
  if (count)
    scene_rect(scene, rect_inset(box, 0, -0.25F), 0,
               status == THREAD_ACTIVE ? shades->tint : shades->wash, NO_STROKE);
  if (panel->pointed.name) light_names(scene, theme, code, number);
  draw_tokens(scene, theme, code, number);
  if (row->start) return;
  float small = panel->is_still ? code->size : SMALL_SHARE * code->size,
        baseline = text_baseline(rect_center(box).y, small);
  scene_text(scene,
             (Point){box.x + ((float)code->margin_columns - 1.1F) * code->column_width, baseline},
             arena_printf(scene->arena, "%d", row->line + 1),
             text_style(FONT_MONO, small, theme->text_muted, ALIGN_RIGHT));
  if (!count) return;
  Rect pill = {box.x + 2, box.y + 1.5F, ((float)code->count_columns + 0.2F) * code->column_width,
               box.height - 3};
  bool is_filled = status != THREAD_WAITING;
  scene_rect(scene, pill, pill.height / 2, is_filled ? shades->strong : theme->surface,
             stroke_solid(shades->strong, 1));
  scene_text(
      scene, (Point){rect_center(pill).x, baseline}, arena_printf(scene->arena, "%d", count),
      text_style(FONT_BOLD, small, is_filled ? shades->on_strong : shades->text, ALIGN_CENTER));
}

void thread_code_draw(Scene *scene, const Theme *theme, const ThreadCode *code, int ringed_line) {
  for (int i = code->first_row; i < code->rows.count && i < code->first_row + code->visible_rows;
       i++) {
    draw_row(scene, theme, code, i);
    if (code->rows.items[i].line + 1 == ringed_line)
      scene_rect(scene, rect_inset(row_box(code, i), 0.5F, 0.5F), 3, NO_COLOR,
                 stroke_solid(theme->border_strong, 1));
  }
}
