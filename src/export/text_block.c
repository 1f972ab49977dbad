#include "export/text_block.h"

#include <math.h>

#include "export/markup.h"

TextBlock text_block_at(const Scene *scene, int first) {
  const Shape *shapes = scene->shapes.items;
  TextBlock block = {.first = first};
  for (int line = first, next;; line = next) {
    next = line + markup_line_pieces(scene, line);
    block.shape_count = next - first;
    block.line_count++;
    block.width = fmaxf(block.width, markup_whole_line(scene, line).bounds.width);
    if (next == scene->shapes.count || shapes[next].join == JOIN_NONE ||
        shapes[next].text_style.align == ALIGN_CENTER)
      return block;
    block.pitch = shapes[next].anchor.y - shapes[line].anchor.y;
  }
}

const char *text_block_words(Arena *arena, const Scene *scene, TextBlock block) {
  Text words = {.arena = arena};
  const Shape *pieces = &scene->shapes.items[block.first];
  for (int i = 0; i < block.shape_count; i++)
    text_printf(&words, "%s%s", i && pieces[i].join == JOIN_NEXT_WORD ? " " : "", pieces[i].text);
  return text_string(&words);
}
