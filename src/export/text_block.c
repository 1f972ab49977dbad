// Lines belong together if they follow each other in the scene, start at one x, and have one size
// and a paragraph's spacing. Lines of code stay apart.
#include "export/text_block.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "export/markup.h"

static const float CLOSEST = 1.3F, FARTHEST = 1.53F;  // Baselines, in sizes of the type.

// 0 for what cannot be a paragraph's line.
static float size_of_line(const Scene *scene, int first) {
  if (first >= scene->shapes.count) return 0;
  const Shape *piece = &scene->shapes.items[first];
  if (piece->kind != SHAPE_TEXT || piece->text_style.align != ALIGN_LEFT ||
      piece->text_style.upward)
    return 0;
  for (int left = markup_line_pieces(scene, first); left > 0; left--, piece++)
    if (piece->text_style.font != FONT_MONO) return piece->text_style.size;
  return 0;
}

static float width_of_line(const Scene *scene, int first) {
  const Shape *piece = &scene->shapes.items[first];
  return rect_right(piece[markup_line_pieces(scene, first) - 1].bounds) - piece->bounds.x;
}

TextBlock text_block_at(const Scene *scene, int first) {
  const Shape *shapes = scene->shapes.items;
  TextBlock block = {.first = first, .size = size_of_line(scene, first)};
  for (int line = first, next;; line = next) {
    next = line + markup_line_pieces(scene, line);
    block.shape_count = next - first;
    block.line_count++;
    block.width = fmaxf(block.width, width_of_line(scene, line));
    if (block.size == 0 || size_of_line(scene, next) != block.size) return block;
    float pitch = shapes[next].anchor.y - shapes[line].anchor.y;
    if (shapes[next].anchor.x != shapes[first].anchor.x || pitch < CLOSEST * block.size ||
        pitch > FARTHEST * block.size)
      return block;
    block.pitch = pitch;
  }
}

const char *text_block_words(Arena *arena, const Scene *scene, TextBlock block) {
  Text words = {.arena = arena};
  for (int i = 0; i < block.shape_count; i++)
    text_printf(&words, "%s%s", i ? " " : "", scene->shapes.items[block.first + i].text);
  return text_string(&words);
}
