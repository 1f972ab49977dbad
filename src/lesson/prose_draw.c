// Sets prose's blocks one under another.
#include <string.h>

#include "figure/picture.h"
#include "lesson/prose_passage.h"
#include "lesson/prose_table.h"

static const float LEADING = 1.48F, SMALLEST_LISTING = 0.72F, FORMULA_SCALE = 1.1F;
// In sizes of the text: a picture's usual limit, and that of one of its pixels.
static const float TALLEST_PICTURE = 18, LARGEST_PIXEL = 0.1F;

// Code keeps its lines for as long as smaller type allows.
static float listing_size(const Scene *scene, const char *text, float size, float width) {
  float widest = 0;
  for (size_t length; *text; text += length + (text[length] == '\n')) {
    length = strcspn(text, "\n");
    widest = fmaxf(widest, scene->measure(arena_strndup(scene->arena, text, length), FONT_MONO,
                                          PROSE_MONO_SCALE * size));
  }
  return widest <= width ? size : size * fmaxf(SMALLEST_LISTING, 0.98F * width / widest);
}

static void draw_marker(Scene *scene, const Theme *theme, Rect area, const char *text, float size,
                        bool mirrored) {
  TextStyle style =
      text_style(FONT_MEDIUM, size, theme->text_muted, mirrored ? ALIGN_RIGHT : ALIGN_LEFT);
  scene_text(scene,
             (Point){mirrored ? rect_right(area) + 1.3F * size : area.x - 1.3F * size,
                     text_baseline(area.y + roundf(LEADING * size) / 2, size)},
             arena_printf(scene->arena, "%s%s", mirrored ? RIGHT_TO_LEFT_MARK : "", text), style);
}

static float draw_picture(Scene *scene, Rect area, const ProseBlock *block, ProseStyle style) {
  float tallest = block->tallest > 0 ? block->tallest : TALLEST_PICTURE * style.size;
  area.height =
      fminf(tallest, LARGEST_PIXEL * style.size * (float)block->picture->sizes.items->height);
  Rect place = picture_fit(block->picture, area);
  place.y = area.y;
  Prose words = {&(ProseBlock){.spans = block->spans}, 1, 1};
  scene_picture(scene, place, block->picture, prose_plain(scene->arena, &words, NULL));
  return place.height;
}

// 0 for a block of words, and for a formula that must be broken into lines as they are.
static float draw_apart(Scene *scene, const Theme *theme, Rect area, const ProseBlock *block,
                        ProseStyle style) {
  if (block->picture) return draw_picture(scene, area, block, style);
  if (block->table) return prose_table_draw(scene, theme, area, block->table, style);
  if (!block->is_formula) return 0;
  const Maths *formula = block->spans.items->formula;
  TextStyle look = text_style(FONT_REGULAR, FORMULA_SCALE * style.size, style.color, ALIGN_LEFT);
  float height = maths_draw(scene, formula, area, look);
  look.size = style.size;
  return height > 0 ? height : maths_draw(scene, formula, area, look);
}

static float draw_block(Scene *scene, const Theme *theme, Rect area, const ProseBlock *block,
                        ProseStyle style) {
  float margin = 1.35F * style.size * (float)block->depth, y = area.y;
  float indent = margin + (block->listing ? 0.9F * style.size : 0);
  float width = fmaxf(area.width - indent, 4 * style.size), size = style.size;
  if (block->listing && block->spans.count && !block->keeps_size)
    style.size = listing_size(scene, block->spans.items[0].text, style.size, width);
  float line_height = roundf(LEADING * style.size);
  Passage passage = prose_passage(scene, theme, block, style, width);
  bool mirrored = passage.direction == RIGHT_TO_LEFT;
  if (block->marker)
    draw_marker(scene, theme, rect_inset(area, margin, 0), block->marker, size, mirrored);
  float height = draw_apart(scene, theme, (Rect){area.x + margin, y, width, 0}, block, style);
  if (height > 0) return roundf(height);
  float hang = 0;
  for (PassageLine line = {0}; passage_next_line(&passage, &line, width - hang); y += line_height) {
    if (block->listing) line.join = JOIN_NONE;
    passage_draw_line(scene, &passage, line, area.x + (mirrored ? 0 : indent) + hang, width - hang,
                      text_baseline(y + line_height / 2, style.size));
    // The rest of a line of code hangs in, so that it is not read as a line of its own.
    hang = block->listing && passage.text.bytes[line.next - 1] != '\n' ? 2 * style.size : 0;
  }
  if (block->listing)
    scene_rect(scene, (Rect){area.x + margin, area.y, 3, y - area.y}, 1.5F, theme->border_strong,
               NO_STROKE);
  return y - area.y;
}

float prose_draw(Scene *scene, const Theme *theme, Rect area, const Prose *prose,
                 ProseStyle style) {
  float top = area.y;
  for (int i = 0; i < prose->count; i++) {
    bool in_list = i > 0 && prose->items[i].depth && prose->items[i - 1].depth;
    if (i > 0) area.y += roundf((in_list ? 0.25F : 0.65F) * style.size);
    area.y += draw_block(scene, theme, area, &prose->items[i], style);
  }
  return area.y - top;
}
