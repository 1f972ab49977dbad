#include "figure/threads/thread_panel.h"

#include "base/utf8.h"
#include "figure/cell_text.h"

const Shades *thread_status_shades(const Theme *theme, ThreadStatus status) {
  static const ColorRole ROLES[THREAD_STATUS_COUNT] = {COLOR_WORK, COLOR_PLAIN, COLOR_BLOCK,
                                                       COLOR_PADDING, COLOR_PADDING};
  return &theme->roles[ROLES[status]];
}

const Shades *thread_use_shades(const Theme *theme, int use) {
  return &theme->roles[use & CELL_WRITTEN ? COLOR_DOWN_SWEEP : COLOR_UP_SWEEP];
}

void thread_status_draw(Scene *scene, const Theme *theme, Point center, float size,
                        ThreadStatus status) {
  const Shades *shades = thread_status_shades(theme, status);
  Rect box = {center.x - size / 2, center.y - size / 2, size, size};
  Stroke stroke = stroke_solid(shades->strong, fmaxf(1, size / 8));
  if (status == THREAD_ACTIVE) scene_ellipse(scene, box, shades->strong, NO_STROKE);
  if (status == THREAD_WAITING)
    scene_ellipse(scene, rect_inset(box, stroke.width / 2, stroke.width / 2), NO_COLOR, stroke);
  if (status == THREAD_AT_BARRIER)
    scene_rect(scene, rect_inset(box, 0, 0.3F * size), 0, shades->strong, NO_STROKE);
  if (status == THREAD_UNKNOWN)
    scene_ellipse(scene, rect_inset(box, 0.35F * size, 0.35F * size), shades->strong, NO_STROKE);
  if (status != THREAD_GONE) return;
  box = rect_inset(box, 0.15F * size, 0.15F * size);
  scene_line(scene, (Point){box.x, box.y}, (Point){rect_right(box), rect_bottom(box)}, stroke);
  scene_line(scene, (Point){rect_right(box), box.y}, (Point){box.x, rect_bottom(box)}, stroke);
}

const char *thread_number_text(Arena *arena, Value value, int columns) {
  for (int form = 0;; form++) {
    const char *text = cell_text_of_value(arena, value, form);
    if (form == CELL_TEXT_FORMS || utf8_count(text, (int)strlen(text)) <= columns) return text;
  }
}
