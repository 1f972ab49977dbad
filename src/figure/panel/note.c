#include "figure/panel/note.h"

#include <math.h>

#include "base/integers.h"
#include "figure/fault_sites.h"
#include "figure/paragraph.h"

enum { MOST_NUMBERS_IN_A_ROW = 6 };
// In units of the text's size.
static const float MARGIN = 0.35F, ROW_MARGIN = 0.2F, NUMBER_PITCH = 1.8F, NUMBER_SIZE = 1.3F,
                   TEXT_GAP = 0.3F;

static float text_width(float row_width, float size) {
  return row_width - (NUMBER_PITCH + 2 * TEXT_GAP) * size;
}

static int numbers_in_a_row(const Analysis *analysis) {
  return int_min(analysis->findings.count, MOST_NUMBERS_IN_A_ROW);
}

static float row_height(MeasureText measure, const Finding *finding, float width, float size) {
  Arena *scratch = arena_new();
  float height = paragraph_height(measure, paragraph_with_minus_signs(scratch, finding->message),
                                  FONT_REGULAR, size, text_width(width, size));
  arena_free(scratch);
  return height + 2 * ROW_MARGIN * size;
}

static float list_height(MeasureText measure, const Analysis *analysis, float width,
                         float text_size) {
  float margins = 2 * MARGIN * text_size, height = 0;
  for (int i = 0; i < analysis->findings.count; i++)
    height += row_height(measure, &analysis->findings.items[i], width - margins, text_size);
  return analysis->findings.count ? height + margins : 0;
}

float note_height(MeasureText measure, const Analysis *analysis, float width, float text_size,
                  float most) {
  float height = list_height(measure, analysis, width, text_size), margins = 2 * MARGIN * text_size;
  if (height <= most) return height;
  width -= margins + (float)(numbers_in_a_row(analysis) - 1) * NUMBER_PITCH * text_size;
  height = 0;
  for (int i = 0; i < analysis->findings.count; i++)
    height = fmaxf(height, row_height(measure, &analysis->findings.items[i], width, text_size));
  return fminf(height + margins, most);
}

static bool lists_all(MeasureText measure, const Note *note) {
  return list_height(measure, note->analysis, note->area.width, note->text_size) <=
         note->area.height + 0.5F;
}

static int focus_of(const Note *note) {
  return fault_sites_focus(note->analysis, note->figure->finding, note->figure->step) - 1;
}

static Rect inside(const Note *note) {
  return rect_inset(note->area, MARGIN * note->text_size, MARGIN * note->text_size);
}

Rect note_finding_rect(MeasureText measure, const Note *note, int index) {
  Rect row = inside(note);
  float size = note->text_size;
  if (!lists_all(measure, note)) {
    int place = index - int_max(0, focus_of(note) + 1 - numbers_in_a_row(note->analysis));
    if (place < 0 || place >= numbers_in_a_row(note->analysis)) return (Rect){0};
    return (Rect){row.x + (float)place * NUMBER_PITCH * size, row.y, NUMBER_PITCH * size,
                  row.height};
  }
  row.height = 0;
  for (int i = 0; i <= index; i++) {
    row.y += row.height;
    row.height = row_height(measure, &note->analysis->findings.items[i], row.width, size);
  }
  return row;
}

void note_draw_number(Scene *scene, const Theme *theme, Point center, float size, int number,
                      bool filled) {
  const Shades *fault = &theme->roles[COLOR_FAULT];
  scene_ellipse(scene, (Rect){center.x - size / 2, center.y - size / 2, size, size},
                filled ? fault->strong : theme->surface,
                stroke_solid(filled ? theme->background : fault->strong, 1));
  size *= number < 10 ? NOTE_NUMBER_SHARE : 0.56F;
  scene_text(scene, (Point){center.x, text_baseline(center.y, size)},
             arena_printf(scene->arena, "%d", number),
             text_style(FONT_BOLD, size, filled ? fault->on_strong : fault->text, ALIGN_CENTER));
}

static void draw_words(Scene *scene, const Theme *theme, const Note *note, Rect row, int index) {
  float size = note->text_size;
  Rect words = {row.x + (NUMBER_PITCH + TEXT_GAP) * size, row.y, text_width(row.width, size),
                row.height};
  paragraph_draw_down_to(
      scene, words,
      paragraph_with_minus_signs(scene->arena, note->analysis->findings.items[index].message),
      text_style(FONT_REGULAR, size, theme->text, ALIGN_LEFT), note->figure->least_label);
}

void note_draw(Scene *scene, const Theme *theme, const Note *note) {
  int count = note->analysis->findings.count;
  if (!count) return;
  const Shades *fault = &theme->roles[COLOR_FAULT];
  float size = note->text_size;
  bool is_list = lists_all(scene->measure, note);
  int focus = is_list ? focus_of(note) : int_max(focus_of(note), 0);
  scene_rect(scene, note->area, 0.5F * size, fault->wash, stroke_solid(fault->line, 1));
  for (int i = 0; i < count; i++) {
    Rect row = note_finding_rect(scene->measure, note, i);
    if (row.width == 0) continue;
    if (is_list && i == focus && count > 1)
      scene_rect(scene, row, 0.3F * size, fault->tint, NO_STROKE);
    float line = paragraph_line_height(size) + 2 * ROW_MARGIN * size;
    Point center = {row.x + NUMBER_PITCH * size / 2,
                    row.y + (is_list ? fminf(line, row.height) : row.height) / 2};
    note_draw_number(scene, theme, center, NUMBER_SIZE * size, i + 1, is_list || i == focus);
    if (is_list) draw_words(scene, theme, note, row, i);
  }
  if (is_list) return;
  Rect rest = inside(note);
  float taken = (float)(numbers_in_a_row(note->analysis) - 1) * NUMBER_PITCH * size;
  draw_words(scene, theme, note, (Rect){rest.x + taken, rest.y, rest.width - taken, rest.height},
             focus);
}
