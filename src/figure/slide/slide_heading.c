// A title in bold, with a quieter subtitle after it.
#include <string.h>

#include "figure/paragraph.h"
#include "figure/slide/slide.h"

static const float SUBTITLE_SHARE = 0.66F, LEAST_TITLE_SHARE = 0.7F, SUBTITLE_GAP = 0.55F;
static const char SEPARATOR[] = " · ";

// Whole phrases go, from the last, before any is cut.
static const char *fitted_subtitle(Scene *scene, const char *subtitle, float size, float room) {
  char *kept = arena_strdup(scene->arena, subtitle);
  while (scene->measure(kept, FONT_MEDIUM, size) > room) {
    char *last = NULL;
    for (char *at = kept; (at = strstr(at, SEPARATOR)); at++) last = at;
    if (!last) return "";
    *last = '\0';
  }
  return kept;
}

void slide_draw_heading(Scene *scene, const Theme *theme, Rect area, const char *title,
                        const char *subtitle, float size) {
  float small = SUBTITLE_SHARE * size;
  size = float_clamp(area.width / fmaxf(scene->measure(title, FONT_BOLD, 1), 1),
                     LEAST_TITLE_SHARE * size, size);
  Point at = {area.x, text_baseline(rect_center(area).y, size)};
  title = paragraph_shorten(scene->arena, scene->measure, title, FONT_BOLD, size, area.width);
  at.x += SUBTITLE_GAP * size +
          scene_text(scene, at, title, text_style(FONT_BOLD, size, theme->text, ALIGN_LEFT));
  scene_text(scene, at, fitted_subtitle(scene, subtitle, small, rect_right(area) - at.x),
             text_style(FONT_MEDIUM, small, theme->text_muted, ALIGN_LEFT));
}

float slide_heading_width(MeasureText measure, const char *title, const char *subtitle,
                          float size) {
  return measure(title, FONT_BOLD, size) + SUBTITLE_GAP * size +
         measure(subtitle, FONT_MEDIUM, SUBTITLE_SHARE * size);
}
