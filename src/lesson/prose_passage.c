#include "lesson/prose_passage.h"

#include <string.h>

// Of a line's width: code, numbers or a formula that take less are not broken.
static const float UNBROKEN_SHARE = 0.62F;

const char *prose_span_text(const ProseSpan *span, const char *const *values) {
  return span->text ? span->text : values && values[span->value] ? values[span->value] : "…";
}

static TextStyle look_of(const Theme *theme, const ProseSpan *span, ProseStyle style) {
  // In a row of numbers, the fixed-width font's wide spaces keep them apart.
  Font font = span->text                                         ? span->font
              : strchr(prose_span_text(span, style.values), ' ') ? FONT_MONO
                                                                 : FONT_MEDIUM;
  TextStyle look = text_style(
      font, font == FONT_MONO ? PROSE_MONO_SCALE * style.size : style.size,
      span->text && !span->link ? style.color : theme->roles[COLOR_ACCENT].text, ALIGN_LEFT);
  look.link = span->link;
  return look;
}

// What is not code, a formula or a value, and so decides the block's direction.
static const char *words_of(Arena *arena, const ProseBlock *block) {
  Text words = {.arena = arena};
  for (int i = 0; i < block->spans.count; i++) {
    const ProseSpan *span = &block->spans.items[i];
    if (span->text && !span->formula && span->font != FONT_MONO) text_append(&words, span->text);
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

static void add_formula(Passage *passage, const Maths *formula, TextStyle look, float widest,
                        bool is_mixed) {
  const char *outer_mark = passage->direction == RIGHT_TO_LEFT ? RIGHT_TO_LEFT_MARK : "";
  const char *inner_mark = is_mixed ? LEFT_TO_RIGHT_MARK : "";
  look.font = FONT_REGULAR;
  passage_add(passage, outer_mark, look, false);
  passage_add(passage, inner_mark, look, false);
  maths_add(passage, formula, look, UNBROKEN_SHARE * widest);
  passage_add(passage, inner_mark, look, false);
  passage_add(passage, outer_mark, look, false);
}

Passage prose_passage(Scene *scene, const Theme *theme, const ProseBlock *block, ProseStyle style,
                      float widest) {
  Passage passage = passage_new(scene->arena, scene->measure);
  const char *words = words_of(scene->arena, block);
  bool is_mixed = direction_has_right_to_left(words);
  passage.direction =
      is_mixed && direction_of(words) == RIGHT_TO_LEFT ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
  for (int i = 0; i < block->spans.count; i++) {
    const ProseSpan *span = &block->spans.items[i];
    TextStyle look = look_of(theme, span, style);
    if (span->formula) {
      add_formula(&passage, span->formula, look, widest, is_mixed);
      continue;
    }
    const char *text = prose_span_text(span, style.values);
    // A short piece of code, or a short row of numbers, stays on one line.
    bool unbroken = look.font != FONT_REGULAR && look.font != FONT_ITALIC &&
                    scene->measure(text, look.font, look.size) < UNBROKEN_SHARE * widest;
    // Among Arabic or Hebrew, a row of numbers must keep the order that it has in the figure.
    if (is_mixed && (!span->text || look.font == FONT_MONO) && text[strspn(text, "0123456789")])
      text = fenced(scene->arena, text, passage.direction);
    passage_add(&passage, text, look, unbroken);
  }
  return passage;
}
