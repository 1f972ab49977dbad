// Text is cut into words, which may span styles, and the words are set line by line. Neighbours in
// one style become one shape, so that exported text stays editable.
#include "lesson/prose.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "figure/paragraph.h"

static const float LEADING = 1.48F, MONO_SCALE = 0.92F, SMALLEST_LISTING = 0.72F;

// Part of a word, in one style, with the spaces after it.
typedef struct {
  const char *text;
  TextStyle style;
  float width;  // Without those spaces.
  bool ends_word, ends_line;
} Piece;

typedef ARRAY(Piece) Pieces;

static const char *span_text(const ProseSpan *span, const char *const *values) {
  return span->text ? span->text : values && values[span->value] ? values[span->value] : "…";
}

static void cut_span(Scene *scene, Pieces *pieces, const char *text, TextStyle style,
                     float widest) {
  // A short piece of code, or a short row of numbers, stays on one line.
  bool whole = style.font != FONT_REGULAR && style.font != FONT_ITALIC && !strchr(text, '\n') &&
               scene->measure(text, style.font, style.size) < 0.62F * widest;
  while (*text) {
    size_t length = whole ? strlen(text) : strcspn(text, " \n"),
           spaces = strspn(text + length, " ");
    const char *word = arena_strndup(scene->arena, text, length);
    float width = scene->measure(word, style.font, style.size);
    if (width > widest) {
      word = paragraph_wrap(scene->arena, scene->measure, word, style.font, style.size, widest)
                 .items[0];
      if (*word && strlen(word) < length) length = strlen(word), spaces = 0;
      width = widest;
    }
    bool ends_line = text[length + spaces] == '\n';
    ARRAY_PUSH(scene->arena, *pieces,
               (Piece){arena_strndup(scene->arena, text, length + spaces), style, width,
                       spaces || ends_line || width >= widest, ends_line});
    text += length + spaces + ends_line;
  }
}

static Pieces cut_block(Scene *scene, const Theme *theme, const ProseBlock *block, ProseStyle style,
                        float widest) {
  Pieces pieces = {0};
  for (int i = 0; i < block->spans.count; i++) {
    const ProseSpan *span = &block->spans.items[i];
    float size = span->font == FONT_MONO ? MONO_SCALE * style.size : style.size;
    TextStyle look = text_style(span->font, size, style.color, ALIGN_LEFT);
    const char *text = span_text(span, style.values);
    if (!span->text) {
      // In a row of numbers, the fixed-width font's wide spaces keep them apart.
      bool is_row = strchr(text, ' ') != NULL;
      look = text_style(is_row ? FONT_MONO : FONT_MEDIUM,
                        is_row ? MONO_SCALE * style.size : style.size,
                        theme->roles[COLOR_ACCENT].text, ALIGN_LEFT);
    }
    cut_span(scene, &pieces, text, look, widest);
  }
  return pieces;
}

static float piece_advance(const Scene *scene, const Piece *piece) {
  return scene->measure(piece->text, piece->style.font, piece->style.size);
}

// A formula is not broken beside a sign, nor after "log".
static bool may_break_after(const Pieces *pieces, int index) {
  static const char *const SIGNS[] = {"= ", "+ ", "− ", "× ", "· ", "log "};
  enum { BOTH_SIDES = COUNT_OF(SIGNS) - 1 };
  const Piece *piece = &pieces->items[index];
  return piece->ends_word && text_find_name(piece->text, SIGNS, COUNT_OF(SIGNS)) < 0 &&
         (index + 1 == pieces->count || text_find_name(piece[1].text, SIGNS, BOTH_SIDES) < 0);
}

// One past the last piece of the line that starts at `first`.
static int line_end(const Scene *scene, const Pieces *pieces, int first, float widest) {
  float x = 0;
  int last_break = first;
  for (int i = first; i < pieces->count; i++) {
    const Piece *piece = &pieces->items[i];
    if (x + piece->width > widest && i > first) return last_break > first ? last_break : i;
    if (piece->ends_line) return i + 1;
    if (may_break_after(pieces, i)) last_break = i + 1;
    x += piece_advance(scene, piece);
  }
  return pieces->count;
}

static void draw_line(Scene *scene, Point at, const Piece *piece, const Piece *end) {
  while (piece < end) {
    TextStyle style = piece->style;
    Text run = {.arena = scene->arena};
    for (; piece < end && piece->style.font == style.font &&
           color_equal(piece->style.color, style.color);
         piece++)
      text_append(&run, piece->text);
    // Some formats drop the spaces at a text's ends.
    const char *text = text_string(&run);
    size_t start = strspn(text, " "), stop = strlen(text);
    while (stop > start && text[stop - 1] == ' ') stop--;
    float indent = scene->measure(arena_strndup(scene->arena, text, start), style.font, style.size);
    if (stop > start)
      scene_text(scene, (Point){at.x + indent, at.y},
                 arena_strndup(scene->arena, text + start, stop - start), style);
    at.x += scene->measure(text, style.font, style.size);
  }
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
  if (block->marker)
    scene_text(scene,
               (Point){area.x + margin - 1.3F * style.size,
                       text_baseline(y + roundf(LEADING * style.size) / 2, style.size)},
               block->marker, text_style(FONT_MEDIUM, style.size, theme->text_muted, ALIGN_LEFT));
  if (block->listing && block->spans.count)
    style.size = listing_size(scene, block->spans.items[0].text, style.size, width);
  float line_height = roundf(LEADING * style.size);
  Pieces pieces = cut_block(scene, theme, block, style, width);
  for (int first = 0, end = 0; first < pieces.count; first = end) {
    // The rest of a line of code hangs in, so that it is not read as a line of its own.
    float hang = block->listing && first && !pieces.items[first - 1].ends_line ? 2 * style.size : 0;
    hang = fminf(hang, fmaxf(0, width - pieces.items[first].width));
    end = line_end(scene, &pieces, first, width - hang);
    draw_line(scene,
              (Point){area.x + indent + hang, text_baseline(y + line_height / 2, style.size)},
              pieces.items + first, pieces.items + end);
    y += line_height;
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
