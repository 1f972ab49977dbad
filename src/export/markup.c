#include "export/markup.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/resource.h"
#include "base/utf8.h"
#include "figure/theme.h"

const char *markup_escaped(Arena *arena, const char *text) {
  static const char SPECIAL[] = "&<>\"\n";
  static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#10;"};
  Text escaped = {.arena = arena};
  for (const char *rest = utf8_repaired(arena, text); *rest;) {
    size_t plain = strcspn(rest, SPECIAL);
    text_append_bytes(&escaped, rest, plain);
    rest += plain;
    if (*rest) text_append(&escaped, ENTITIES[strchr(SPECIAL, *rest++) - SPECIAL]);
  }
  return text_string(&escaped);
}

const char *markup_color(Arena *arena, Color color) {
  return arena_printf(arena, "%02X%02X%02X", color.red, color.green, color.blue);
}

const char *markup_picture_name(Arena *arena, const PictureFile *picture) {
  return arena_printf(arena, "picture-%016" PRIx64 ".%s", picture->identity,
                      picture->is_jpeg ? "jpeg" : "png");
}

Color markup_ink_on(Color paper) {
  const Color black = {0, 0, 0, true}, white = {255, 255, 255, true};
  return color_contrast(paper, black) > color_contrast(paper, white) ? black : white;
}

const char *markup_template(Arena *arena, const char *path, const char *const *values) {
  Text filled = {.arena = arena};
  const char *rest = resource_find(arena_printf(arena, "assets/export/%s", path))->bytes;
  for (const char *start, *end; (start = strstr(rest, "@@")) && (end = strstr(start + 2, "@@"));) {
    text_append_bytes(&filled, rest, (size_t)(start - rest));
    const char *name = arena_strndup(arena, start + 2, (size_t)(end - start - 2));
    for (const char *const *pair = values; pair[0]; pair += 2)
      if (text_equal(pair[0], name)) text_append(&filled, pair[1]);
    rest = end + 2;
  }
  text_append(&filled, rest);
  return text_string(&filled);
}

int markup_line_pieces(const Scene *scene, int first) {
  int end = first + 1;
  while (end < scene->shapes.count && scene->shapes.items[end].join == JOIN_SAME_LINE) end++;
  return end - first;
}

Shape markup_whole_line(const Scene *scene, int first) {
  const Shape *pieces = &scene->shapes.items[first];
  Shape line = *pieces;
  for (int i = markup_line_pieces(scene, first) - 1; i > 0; i--) {
    float right = fmaxf(rect_right(line.bounds), rect_right(pieces[i].bounds));
    line.bounds.x = fminf(line.bounds.x, pieces[i].bounds.x);
    line.bounds.width = right - line.bounds.x;
    line.anchor.x = line.bounds.x + line.bounds.width * (float)line.text_style.align / ALIGN_RIGHT;
  }
  return line;
}
