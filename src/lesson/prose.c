#include "lesson/prose.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "figure/direction.h"
#include "figure/passage.h"

static const float LEADING = 1.48F, MONO_SCALE = 0.92F, SMALLEST_LISTING = 0.72F;

static const char *span_text(const ProseSpan *span, const char *const *values) {
  return span->text ? span->text : values && values[span->value] ? values[span->value] : "…";
}

static TextStyle look_of(const Theme *theme, const ProseSpan *span, ProseStyle style) {
  // In a row of numbers, the fixed-width font's wide spaces keep them apart.
  Font font = span->text                                   ? span->font
              : strchr(span_text(span, style.values), ' ') ? FONT_MONO
                                                           : FONT_MEDIUM;
  return text_style(font, font == FONT_MONO ? MONO_SCALE * style.size : style.size,
                    span->text ? style.color : theme->roles[COLOR_ACCENT].text, ALIGN_LEFT);
}

// What is neither code nor a value, and so decides the block's direction.
static const char *words_of(Arena *arena, const ProseBlock *block) {
  Text words = {.arena = arena};
  for (int i = 0; i < block->spans.count; i++) {
    const ProseSpan *span = &block->spans.items[i];
    if (span->text && span->font != FONT_MONO) text_append(&words, span->text);
  }
  return text_string(&words);
}

// Marks keep `text` reading from left to right, on each line that it may be broken over.
static const char *fenced(Arena *arena, const char *text, Direction around) {
  const char *outer_mark = around == RIGHT_TO_LEFT ? RIGHT_TO_LEFT_MARK : "";
  Text result = {.arena = arena};
  text_printf(&result, "%s" LEFT_TO_RIGHT_MARK, outer_mark);
  for (; *text; text++) text_printf(&result, *text == ' ' ? "%c" LEFT_TO_RIGHT_MARK : "%c", *text);
  text_printf(&result, LEFT_TO_RIGHT_MARK "%s", outer_mark);
  return text_string(&result);
}

static Passage passage_of(Scene *scene, const Theme *theme, const ProseBlock *block,
                          ProseStyle style, float widest) {
  Passage passage = passage_new(scene->arena, scene->measure);
  const char *words = words_of(scene->arena, block);
  bool is_mixed = direction_has_right_to_left(words);
  passage.direction =
      is_mixed && direction_of(words) == RIGHT_TO_LEFT ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
  for (int i = 0; i < block->spans.count; i++) {
    const ProseSpan *span = &block->spans.items[i];
    TextStyle look = look_of(theme, span, style);
    const char *text = span_text(span, style.values);
    // A short piece of code, or a short row of numbers, stays on one line.
    bool unbroken = look.font != FONT_REGULAR && look.font != FONT_ITALIC &&
                    scene->measure(text, look.font, look.size) < 0.62F * widest;
    // Among Arabic or Hebrew, a row of numbers must keep the order that it has in the figure.
    if (is_mixed && (!span->text || look.font == FONT_MONO) && text[strspn(text, "0123456789")])
      text = fenced(scene->arena, text, passage.direction);
    passage_add(&passage, text, look, unbroken);
  }
  return passage;
}

// Code keeps its lines for as long as smaller type allows.
static float listing_size(const Scene *scene, const char *text, float size, float width) {
  float widest = 0;
  for (size_t length; *text; text += length + (text[length] == '\n')) {
    length = strcspn(text, "\n");
    widest = fmaxf(widest, scene->measure(arena_strndup(scene->arena, text, length), FONT_MONO,
                                          MONO_SCALE * size));
  }
  return widest <= width ? size : size * fmaxf(SMALLEST_LISTING, 0.98F * width / widest);
}

static float draw_block(Scene *scene, const Theme *theme, Rect area, const ProseBlock *block,
                        ProseStyle style) {
  float margin = 1.35F * style.size * (float)block->depth, y = area.y;
  float indent = margin + (block->listing ? 0.9F * style.size : 0);
  float width = fmaxf(area.width - indent, 4 * style.size);
  TextStyle marker = text_style(FONT_MEDIUM, style.size, theme->text_muted, ALIGN_LEFT);
  if (block->listing && block->spans.count)
    style.size = listing_size(scene, block->spans.items[0].text, style.size, width);
  float line_height = roundf(LEADING * style.size);
  Passage passage = passage_of(scene, theme, block, style, width);
  bool mirrored = passage.direction == RIGHT_TO_LEFT;
  if (block->marker) {
    float inset = margin - 1.3F * marker.size;
    marker.align = mirrored ? ALIGN_RIGHT : ALIGN_LEFT;
    scene_text(
        scene,
        (Point){mirrored ? rect_right(area) - inset : area.x + inset,
                text_baseline(y + roundf(LEADING * marker.size) / 2, marker.size)},
        arena_printf(scene->arena, "%s%s", mirrored ? RIGHT_TO_LEFT_MARK : "", block->marker),
        marker);
  }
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

static ProseBlock block_for_slides(Arena *arena, const ProseBlock *block) {
  ProseBlock kept = {.marker = block->marker, .depth = block->depth, .listing = block->listing};
  bool after_space = !block->listing;
  for (int i = 0; i < block->spans.count; i++) {
    ProseSpan span = block->spans.items[i];
    if (span.text && after_space) span.text += strspn(span.text, " ");
    if (span.window_only || (span.text && !*span.text)) continue;
    after_space = span.text && text_ends_with(span.text, " ");
    ARRAY_PUSH(arena, kept.spans, span);
  }
  return kept;
}

Prose prose_for_slides(Arena *arena, const Prose *prose) {
  Prose kept = {0};
  for (int i = 0; i < prose->count; i++) {
    ProseBlock block = block_for_slides(arena, &prose->items[i]);
    if (block.spans.count) ARRAY_PUSH(arena, kept, block);
  }
  return kept;
}

const char *prose_plain(Arena *arena, const Prose *prose, const char *const *values) {
  Text text = {.arena = arena};
  for (int i = 0; i < prose->count; i++) {
    const ProseBlock *block = &prose->items[i];
    if (i > 0) text_append(&text, "\n");
    if (block->marker) text_printf(&text, "%s ", block->marker);
    for (int j = 0; j < block->spans.count; j++)
      text_append(&text, span_text(&block->spans.items[j], values));
  }
  return text_string(&text);
}
