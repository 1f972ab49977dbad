#include "lesson/column.h"

#include "figure/paragraph.h"

void column_add_words(Column *column, const char *text, Font font, float scale, Color color) {
  if (!text) return;
  TextStyle style = text_style(font, scale * column->size, color, ALIGN_LEFT);
  column->rest.y += paragraph_draw(column->scene, column->rest, text, style) + 0.55F * column->size;
}

void column_add_prose(Column *column, const Prose *prose, const char *const *values) {
  Prose kept = prose_for_slides(column->scene->arena, prose);
  if (!kept.count) return;
  ProseStyle style = {values, column->size, column->theme->text};
  column->rest.y +=
      prose_draw(column->scene, column->theme, column->rest, &kept, style) + 0.8F * column->size;
}
