#include "figure/note.h"

#include "base/text.h"
#include "figure/paragraph.h"

enum { MOST_FINDINGS = 3 };
// In units of the text's size.
static const float TEXT_INSET = 2.9F, RIGHT_MARGIN = 0.9F, VERTICAL_MARGIN = 0.55F, BADGE = 1.3F;

static const char *note_text(Arena *arena, const Analysis *analysis) {
  Text text = {.arena = arena};
  int count = analysis->findings.count;
  for (int i = 0; i < count && i < MOST_FINDINGS; i++)
    text_printf(&text, "%s%s", i ? "\n" : "", analysis->findings.items[i].message);
  if (count > MOST_FINDINGS) text_printf(&text, " (And %d more.)", count - MOST_FINDINGS);
  return paragraph_with_minus_signs(arena, text_string(&text));
}

float note_height(MeasureText measure, const Analysis *analysis, float width, float text_size) {
  if (!analysis->findings.count) return 0;
  Arena *scratch = arena_new();
  float height = paragraph_height(measure, note_text(scratch, analysis), FONT_REGULAR, text_size,
                                  width - (TEXT_INSET + RIGHT_MARGIN) * text_size);
  arena_free(scratch);
  return height + 2 * VERTICAL_MARGIN * text_size;
}

void note_draw(Scene *scene, const Theme *theme, Rect area, const Analysis *analysis,
               float text_size) {
  if (!analysis->findings.count) return;
  const Shades *fault = &theme->roles[COLOR_FAULT];
  scene_rect(scene, area, 0.5F * text_size, fault->wash, stroke_solid(fault->line, 1));
  float size = BADGE * text_size;
  Point center = {area.x + TEXT_INSET * text_size / 2, rect_center(area).y};
  scene_ellipse(scene, (Rect){center.x - size / 2, center.y - size / 2, size, size}, fault->strong,
                NO_STROKE);
  scene_text(scene, (Point){center.x, text_baseline(center.y, text_size)}, "!",
             text_style(FONT_BOLD, text_size, fault->on_strong, ALIGN_CENTER));
  Rect words = rect_inset(area, 0, VERTICAL_MARGIN * text_size);
  words.x += TEXT_INSET * text_size;
  words.width -= (TEXT_INSET + RIGHT_MARGIN) * text_size;
  paragraph_draw_fitted(scene, words, note_text(scene->arena, analysis),
                        text_style(FONT_REGULAR, text_size, theme->text, ALIGN_LEFT));
}
