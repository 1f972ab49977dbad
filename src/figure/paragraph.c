#include "figure/paragraph.h"

#include <math.h>
#include <string.h>

#include "figure/passage.h"

static const float SMALLEST_SHARE = 0.7F;

typedef struct {
  Passage passage;
  ARRAY(PassageLine) lines;
} Wrapped;

static Wrapped wrap(Arena *arena, MeasureText measure, const char *text, TextStyle style,
                    float width) {
  Wrapped wrapped = {.passage = passage_new(arena, measure)};
  passage_add(&wrapped.passage, text, style, false);
  for (PassageLine line = {0}; passage_next_line(&wrapped.passage, &line, width);)
    ARRAY_PUSH(arena, wrapped.lines, line);
  return wrapped;
}

static const char *text_of(Arena *arena, const char *text, PassageLine line) {
  return arena_strndup(arena, text + line.start, (size_t)(line.end - line.start));
}

TextLines paragraph_wrap(Arena *arena, MeasureText measure, const char *text, Font font, float size,
                         float width) {
  Wrapped wrapped = wrap(arena, measure, text, (TextStyle){.font = font, .size = size}, width);
  TextLines lines = {0};
  for (int i = 0; i < wrapped.lines.count; i++)
    ARRAY_PUSH(arena, lines, text_of(arena, text, wrapped.lines.items[i]));
  return lines;
}

float paragraph_height(MeasureText measure, const char *text, Font font, float size, float width) {
  Arena *scratch = arena_new();
  int count = paragraph_wrap(scratch, measure, text, font, size, width).count;
  arena_free(scratch);
  return (float)count * paragraph_line_height(size);
}

static float draw_lines(Scene *scene, Rect area, Wrapped wrapped, float size) {
  float height = paragraph_line_height(size);
  for (int i = 0; wrapped.lines.items && i < wrapped.lines.count; i++)
    passage_draw_line(scene, &wrapped.passage, wrapped.lines.items[i], area.x, area.width,
                      text_baseline(area.y + ((float)i + 0.5F) * height, size));
  return (float)wrapped.lines.count * height;
}

static Wrapped wrap_for(Scene *scene, const char *text, TextStyle style, float width) {
  return wrap(scene->arena, scene->measure, text, style, width);
}

float paragraph_draw(Scene *scene, Rect area, const char *text, TextStyle style) {
  return draw_lines(scene, area, wrap_for(scene, text, style, area.width), style.size);
}

static int lines_in(Rect area, float size) {
  return (int)fmaxf(1, (area.height + 0.01F) / paragraph_line_height(size));
}

// Centred lines of about one length look better than a full line over a last word.
static Wrapped balanced(Scene *scene, const char *text, TextStyle style, float width, int count) {
  float even = scene->measure(text, style.font, style.size) / (float)count;
  for (int slack = 1; even + (float)slack * style.size < width; slack += 2) {
    Wrapped wrapped = wrap_for(scene, text, style, even + (float)slack * style.size);
    if (wrapped.lines.count <= count) return wrapped;
  }
  return wrap_for(scene, text, style, width);
}

// Keeps `count` lines, and ends the last with an ellipsis.
static void cut_short(Scene *scene, Wrapped *wrapped, TextStyle style, float width, int count) {
  Arena *arena = scene->arena;
  const char *text = wrapped->passage.text.bytes;
  PassageLine *last = &wrapped->lines.items[count - 1];
  const char *ending = arena_printf(arena, "%s …", text_of(arena, text, *last));
  ending = paragraph_shorten(arena, scene->measure, ending, style.font, style.size, width);
  last->start = wrapped->passage.text.length;
  passage_add(&wrapped->passage, ending, style, false);
  last->end = wrapped->passage.text.length;
  wrapped->lines.count = count;
}

void paragraph_draw_fitted(Scene *scene, Rect area, const char *text, TextStyle style) {
  paragraph_draw_down_to(scene, area, text, style, 0);
}

void paragraph_draw_down_to(Scene *scene, Rect area, const char *text, TextStyle style,
                            float least) {
  float smallest = fmaxf(least, style.size * SMALLEST_SHARE);
  Wrapped wrapped = wrap_for(scene, text, style, area.width);
  while (wrapped.lines.count > lines_in(area, style.size) && style.size > smallest) {
    style.size = fmaxf(least, 0.95F * style.size);
    wrapped = wrap_for(scene, text, style, area.width);
  }
  if (wrapped.lines.items && wrapped.lines.count > lines_in(area, style.size))
    cut_short(scene, &wrapped, style, area.width, lines_in(area, style.size));
  else if (wrapped.lines.count > 1 && style.align == ALIGN_CENTER)
    wrapped = balanced(scene, text, style, area.width, wrapped.lines.count);
  area.y += (area.height - (float)wrapped.lines.count * paragraph_line_height(style.size)) / 2;
  draw_lines(scene, area, wrapped, style.size);
}

const char *paragraph_shorten(Arena *arena, MeasureText measure, const char *text, Font font,
                              float size, float width) {
  if (measure(text, font, size) <= width + 0.01F) return text;
  int length = passage_fitting_length(measure, text, font, size, width - measure("…", font, size));
  while (length > 0 && text[length - 1] == ' ') length--;
  return length ? arena_printf(arena, "%.*s…", length, text) : "";
}

const char *paragraph_with_minus_signs(Arena *arena, const char *text) {
  Text result = {.arena = arena};
  const char *copied = text;
  for (const char *at = text; (at = strchr(at, '-')); at++) {
    if (at == text || !strchr(" (", at[-1]) || at[1] < '0' || at[1] > '9') continue;
    text_printf(&result, "%.*s−", (int)(at - copied), copied);
    copied = at + 1;
  }
  text_append(&result, copied);
  return text_string(&result);
}

void paragraph_draw_caption(Scene *scene, const Theme *theme, Rect area, const char *text,
                            float size) {
  paragraph_draw_fitted(scene, area, paragraph_with_minus_signs(scene->arena, text),
                        text_style(FONT_MEDIUM, size, theme->text, ALIGN_CENTER));
}
