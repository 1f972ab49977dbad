#include "figure/passage.h"

#include <linebreak.h>
#include <string.h>

#include "base/integers.h"
#include "base/platform/thread.h"
#include "base/utf8.h"

enum { LONGEST_LINE = 2047 };  // In bytes.
static const float SLACK = 0.01F;

typedef enum { BETWEEN_WORDS, IN_FORMULA, IN_WORD, BREAK_KINDS } BreakKind;

void passage_add(Passage *passage, const char *text, TextStyle style, bool unbroken) {
  int start = passage->text.length;
  text_append(&passage->text, text);
  if (!*text) return;
  ARRAY_PUSH(passage->text.arena, passage->spans,
             (PassageSpan){start, passage->text.length, style, unbroken, passage->kern});
  passage->kern = 0;
}

static float measure_part(MeasureText measure, const char *text, int length, Font font,
                          float size) {
  char part[LONGEST_LINE + 1];
  length = int_min(length, LONGEST_LINE);
  memcpy(part, text, (size_t)length);
  part[length] = '\0';
  return measure(part, font, size);
}

// Whole starts are measured, since a letter's width may depend on its neighbours.
int passage_fitting_length(MeasureText measure, const char *text, Font font, float size,
                           float width) {
  int ends[LONGEST_LINE + 1] = {0}, low = 0, high = 0;
  for (int end = 0; text[end] && text[end] != '\n';) {
    end += utf8_grapheme_length(text + end);
    if (end > LONGEST_LINE) break;
    ends[++high] = end;
  }
  while (low < high) {
    int middle = (low + high + 1) / 2;
    if (measure_part(measure, text, ends[middle], font, size) <= width + SLACK)
      low = middle;
    else
      high = middle - 1;
  }
  return ends[low];
}

// The span that holds the byte at `position`.
static const PassageSpan *span_at(const Passage *passage, int position) {
  const PassageSpan *span = passage->spans.items;
  while (span->end <= position) span++;
  return span;
}

static float width_between(const Passage *passage, int start, int end) {
  float width = 0;
  while (start < end) {
    const PassageSpan *span = span_at(passage, start);
    width += measure_part(passage->measure, passage->text.bytes + start,
                          int_min(end, span->end) - start, span->style.font, span->style.size);
    if (start == span->start) width += span->kern;
    start = span->end;
  }
  return width;
}

static bool is_in_formula(const char *text, int position) {
  static const char *const SIGNS[] = {" + ", " − ", " × ", " / ", " = ", " ≤ ", " · ", " log "};
  for (int i = 0; i < COUNT_OF(SIGNS); i++) {
    int length = (int)strlen(SIGNS[i]);
    bool is_prefix = i == COUNT_OF(SIGNS) - 1;
    if ((!is_prefix && text_starts_with(text + position - 1, SIGNS[i])) ||
        (position >= length && text_starts_with(text + position - length, SIGNS[i])))
      return true;
  }
  return false;
}

// Unicode also lets a line end after a hyphen or a slash, which would split --step and n/2.
static BreakKind kind_of_break(const Passage *passage, int position) {
  const char *text = passage->text.bytes;
  const PassageSpan *span = span_at(passage, position);
  if (span->unbroken && position > span->start) return IN_WORD;
  if (text[position - 1] == ' ') return is_in_formula(text, position) ? IN_FORMULA : BETWEEN_WORDS;
  bool is_spaceless_script = utf8_columns(text + utf8_start(text, position - 1), 1) != 1 ||
                             utf8_columns(text + position, 1) == 2;
  return is_spaceless_script ? BETWEEN_WORDS : IN_WORD;
}

static int without_spaces(const char *text, int start, int end) {
  while (end > start && text[end - 1] == ' ') end--;
  return end;
}

// For a line with no place to break. It gets at least one character.
static int cut_word(const Passage *passage, int start, float width) {
  const char *text = passage->text.bytes;
  int end = start;
  for (const PassageSpan *span = span_at(passage, start);; span++) {
    int fitting =
        passage_fitting_length(passage->measure, text + end, span->style.font, span->style.size,
                               width - width_between(passage, start, end));
    end = int_min(end + fitting, span->end);
    if (end < span->end || !text[end] || end - start > LONGEST_LINE) break;
  }
  return end > start ? end : start + utf8_grapheme_length(text + start);
}

static const char *breaks_of(Passage *passage) {
  static Once once = ONCE_INITIALIZER;
  if (passage->breaks) return passage->breaks;
  thread_once(&once, init_linebreak);
  size_t length = (size_t)passage->text.length;
  passage->breaks = arena_alloc(passage->text.arena, length);
  set_linebreaks_utf8((const utf8_t *)passage->text.bytes, length, NULL, passage->breaks);
  return passage->breaks;
}

static int line_end(Passage *passage, int start, float width) {
  const char *text = passage->text.bytes, *breaks = breaks_of(passage);
  int last[BREAK_KINDS] = {0}, end = start;
  for (float x = 0; text[end] && text[end] != '\n';) {
    int word = end++;
    while (text[end] && text[end] != '\n' && breaks[end - 1] > LINEBREAK_ALLOWBREAK &&
           end - start <= LONGEST_LINE)
      end++;
    int inked = without_spaces(text, word, end);
    x += width_between(passage, word, inked);
    if (x > width + SLACK || end - start > LONGEST_LINE) {
      // A formula is broken sooner than half a line is left empty.
      if (last[IN_FORMULA] - start > 2 * int_max(0, last[BETWEEN_WORDS] - start))
        return last[IN_FORMULA];
      if (last[BETWEEN_WORDS]) return last[BETWEEN_WORDS];
      return last[IN_WORD] ? last[IN_WORD] : cut_word(passage, start, width);
    }
    x += width_between(passage, inked, end);
    if (text[end] && inked > start) last[kind_of_break(passage, end)] = end;
  }
  return end;
}

bool passage_next_line(Passage *passage, PassageLine *line, float width) {
  const char *text = passage->text.bytes;
  int start = line->next;
  if (start >= passage->text.length) return false;
  if (start == 0 || text[start - 1] == '\n') {
    line->join = JOIN_NONE;
    line->right_to_left =
        (passage->direction ? passage->direction : direction_of(text + start)) == RIGHT_TO_LEFT;
  } else {
    line->join = line->end < start ? JOIN_NEXT_WORD : JOIN_NEXT_LINE;
  }
  int end = line_end(passage, start, width);
  line->start = start;
  line->end = without_spaces(text, start, end);
  line->next = end + (int)strspn(text + end, " ");
  line->next += text[line->next] == '\n';
  return true;
}

void passage_widths(Passage *passage, float *least, float *most) {
  *least = *most = 0;
  for (PassageLine line = {0}; passage_next_line(passage, &line, INFINITY);) {
    const char *text = passage->text.bytes;
    *most = fmaxf(*most, width_between(passage, line.start, line.end));
    for (int word = line.start, end = word + 1; word < line.end; end++) {
      if (end < line.end && (passage->breaks[end - 1] > LINEBREAK_ALLOWBREAK ||
                             kind_of_break(passage, end) == IN_WORD))
        continue;
      *least = fmaxf(*least, width_between(passage, word, without_spaces(text, word, end)));
      word = end;
    }
  }
}

static bool look_alike(TextStyle a, TextStyle b) {
  return a.font == b.font && a.size == b.size && a.rise == b.rise && a.link == b.link &&
         !memcmp(&a.color, &b.color, sizeof a.color);
}

// A piece is of one style and one direction. A line of one style is left whole, for whatever draws
// it to put in order.
static int add_pieces(Scene *scene, const Passage *passage, PassageLine line, signed char *levels,
                      float *kerns) {
  const char *text = arena_strndup(scene->arena, passage->text.bytes + line.start,
                                   (size_t)(line.end - line.start));
  bool is_whole = span_at(passage, line.start)->end >= line.end;
  const signed char *of_bytes =
      is_whole ? NULL : direction_levels(scene->arena, text, line.right_to_left);
  int count = 0;
  for (int start = 0, end; text[start]; start = end, count++) {
    const PassageSpan *span = span_at(passage, line.start + start);
    levels[count] = (signed char)(is_whole ? line.right_to_left : of_bytes[start]);
    kerns[count] = count && span->start == line.start + start ? span->kern : 0;
    for (end = start + 1; text[end] && (is_whole || of_bytes[end] == levels[count]); end++) {
      if (line.start + end < span->end) continue;
      if (span[1].kern != 0 || !look_alike(span[1].style, span->style)) break;
      span++;
    }
    TextStyle style = span->style;
    if (line.right_to_left) style.align = ALIGN_RIGHT - style.align;
    scene_text(scene, (Point){0}, arena_strndup(scene->arena, text + start, (size_t)(end - start)),
               style);
    Shape *piece = &ARRAY_LAST(scene->shapes);
    piece->join = count ? JOIN_SAME_LINE : line.join;
    piece->right_to_left = levels[count] % 2;
    piece->in_right_to_left_line = line.right_to_left;
  }
  return count;
}

void passage_draw_line(Scene *scene, const Passage *passage, PassageLine line, float left,
                       float width, float baseline) {
  if (line.end == line.start) return;
  signed char *levels = arena_alloc(scene->arena, (size_t)(line.end - line.start));
  float *kerns = ARENA_ARRAY(scene->arena, float, line.end - line.start);
  int count = add_pieces(scene, passage, line, levels, kerns);
  Shape *pieces = scene->shapes.items + scene->shapes.count - count;
  for (int i = 0; i < count; i++) width -= kerns[i] + pieces[i].bounds.width;
  float x = left + width * (float)pieces->text_style.align / ALIGN_RIGHT;
  const int *order = direction_order(scene->arena, levels, count);
  for (int i = 0; i < count; i++) {
    Shape *piece = &pieces[order[i]];
    x += kerns[order[i]];
    piece->anchor = (Point){x - piece->bounds.x, baseline};
    piece->bounds.x = x;
    piece->bounds.y += baseline;
    x += piece->bounds.width;
  }
}
