#include "figure/paragraph.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

enum { LONGEST_LINE = 1023 };
static const float SMALLEST_SHARE = 0.7F;

static size_t character_end(const char *text, size_t start) {
  const char *end = text + start;
  utf8_next(&end);
  return (size_t)(end - text);
}

// How many bytes of whole characters fit, up to a newline. Advances add, as text is not kerned.
static size_t fitting_length(MeasureText measure, const char *text, Font font, float size,
                             float width) {
  size_t length = 0;
  while (text[length] && text[length] != '\n' && length < LONGEST_LINE) {
    size_t end = character_end(text, length);
    char character[5] = {0};
    memcpy(character, text + length, end - length);
    width -= measure(character, font, size);
    if (width < -0.01F) break;
    length = end;
  }
  return length;
}

static bool is_beside_operator(const char *text, size_t space) {
  static const char *const OPERATORS[] = {" + ", " − ", " × ", " / ", " = ", " ≤ "};
  for (int i = 0; i < COUNT_OF(OPERATORS); i++) {
    size_t before = strlen(OPERATORS[i]) - 1;
    if (text_starts_with(text + space, OPERATORS[i]) ||
        (space >= before && text_starts_with(text + space - before, OPERATORS[i])))
      return true;
  }
  return false;
}

// The last space up to `length`, outside a formula unless that would leave half a line empty.
static size_t last_break(const char *text, size_t length) {
  size_t in_formula = 0;
  for (size_t at = length; at > 0 && (!in_formula || 2 * at > length); at--) {
    if (text[at] != ' ') continue;
    if (!is_beside_operator(text, at)) return at;
    if (!in_formula) in_formula = at;
  }
  return in_formula;
}

TextLines paragraph_wrap(Arena *arena, MeasureText measure, const char *text, Font font, float size,
                         float width) {
  TextLines lines = {0};
  while (*text) {
    size_t length = fitting_length(measure, text, font, size, width);
    if (text[length] && text[length] != '\n') {
      size_t space = last_break(text, length);
      length = space ? space : length ? length : character_end(text, 0);
    }
    ARRAY_PUSH(arena, lines, arena_strndup(arena, text, length));
    text += length + strspn(text + length, " ");
    if (*text == '\n') text++;
  }
  return lines;
}

float paragraph_height(MeasureText measure, const char *text, Font font, float size, float width) {
  Arena *scratch = arena_new();
  int count = paragraph_wrap(scratch, measure, text, font, size, width).count;
  arena_free(scratch);
  return (float)count * paragraph_line_height(size);
}

static float draw_lines(Scene *scene, Rect area, TextLines lines, TextStyle style) {
  float x = style.align == ALIGN_LEFT     ? area.x
            : style.align == ALIGN_CENTER ? rect_center(area).x
                                          : rect_right(area);
  float height = paragraph_line_height(style.size);
  for (int i = 0; i < lines.count; i++) {
    float middle = area.y + ((float)i + 0.5F) * height;
    scene_text(scene, (Point){x, text_baseline(middle, style.size)}, lines.items[i], style);
  }
  return (float)lines.count * height;
}

static TextLines wrap_styled(Scene *scene, const char *text, TextStyle style, float width) {
  return paragraph_wrap(scene->arena, scene->measure, text, style.font, style.size, width);
}

float paragraph_draw(Scene *scene, Rect area, const char *text, TextStyle style) {
  return draw_lines(scene, area, wrap_styled(scene, text, style, area.width), style);
}

static int lines_in(Rect area, float size) {
  return (int)fmaxf(1, (area.height + 0.01F) / paragraph_line_height(size));
}

// Centred lines of about one length look better than a full line over a last word.
static TextLines balanced(Scene *scene, const char *text, TextStyle style, float width, int count) {
  float even = scene->measure(text, style.font, style.size) / (float)count;
  for (int slack = 1; even + (float)slack * style.size < width; slack += 2) {
    TextLines lines = wrap_styled(scene, text, style, even + (float)slack * style.size);
    if (lines.count <= count) return lines;
  }
  return wrap_styled(scene, text, style, width);
}

void paragraph_draw_fitted(Scene *scene, Rect area, const char *text, TextStyle style) {
  float smallest = style.size * SMALLEST_SHARE;
  TextLines lines = wrap_styled(scene, text, style, area.width);
  while (lines.count > lines_in(area, style.size) && style.size > smallest) {
    style.size *= 0.95F;
    lines = wrap_styled(scene, text, style, area.width);
  }
  if (lines.items && lines.count > lines_in(area, style.size)) {
    lines.count = lines_in(area, style.size);
    const char *cut = arena_printf(scene->arena, "%s …", ARRAY_LAST(lines));
    ARRAY_LAST(lines) =
        paragraph_shorten(scene->arena, scene->measure, cut, style.font, style.size, area.width);
  } else if (lines.count > 1 && style.align == ALIGN_CENTER) {
    lines = balanced(scene, text, style, area.width, lines.count);
  }
  area.y += (area.height - (float)lines.count * paragraph_line_height(style.size)) / 2;
  draw_lines(scene, area, lines, style);
}

const char *paragraph_shorten(Arena *arena, MeasureText measure, const char *text, Font font,
                              float size, float width) {
  if (measure(text, font, size) <= width + 0.01F) return text;
  size_t length = fitting_length(measure, text, font, size, width - measure("…", font, size));
  while (length > 0 && text[length - 1] == ' ') length--;
  return length ? arena_printf(arena, "%.*s…", (int)length, text) : "";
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
