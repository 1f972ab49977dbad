#include "export/markup.h"

#include <math.h>
#include <string.h>

#include "base/integers.h"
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

// The spaces between two texts on one line, in the font of `owner`, which is one of them. -1 if the
// second does not continue the first so.
static int spaces_between(const Scene *scene, const Shape *left, const Shape *owner) {
  const Shape *right = left + 1;
  const TextStyle *style = &left->text_style, *next = &right->text_style;
  if (left->kind != SHAPE_TEXT || right->kind != SHAPE_TEXT || style->upward || next->upward ||
      style->align != ALIGN_LEFT || next->align != ALIGN_LEFT || left->anchor.y != right->anchor.y)
    return -1;
  float gap = right->bounds.x - rect_right(left->bounds);
  float spaces = gap / scene->measure(" ", owner->text_style.font, owner->text_style.size);
  float whole = roundf(spaces), most = style->font == FONT_MONO && next->font == FONT_MONO ? 80 : 1;
  return whole >= 0 && whole <= most && fabsf(spaces - whole) < 0.05F ? (int)whole : -1;
}

static bool is_continued(const Scene *scene, const Shape *piece) {
  return piece + 1 < scene->shapes.items + scene->shapes.count &&
         (spaces_between(scene, piece, piece) >= 0 || spaces_between(scene, piece, piece + 1) >= 0);
}

int markup_line_pieces(const Scene *scene, int first) {
  int count = 1;
  while (is_continued(scene, &scene->shapes.items[first + count - 1])) count++;
  return count;
}

const char *markup_piece_text(Arena *arena, const Scene *scene, int first, int index) {
  const Shape *piece = &scene->shapes.items[first + index];
  int before = index ? int_max(0, spaces_between(scene, piece - 1, piece)) : 0;
  bool owns_gap = is_continued(scene, piece) && spaces_between(scene, piece, piece + 1) < 0;
  return arena_printf(arena, "%*s%s%*s", before, "", markup_escaped(arena, piece->text),
                      owns_gap ? spaces_between(scene, piece, piece) : 0, "");
}
