// A formula as one line of text, which a slide program can edit.
#include <ctype.h>

#include "figure/maths/atom.h"

// Of the size of what they are attached to. A script's own scripts shrink less.
static const float SCRIPT_SCALE = 0.72F, INNER_SCRIPT_SCALE = 0.85F;
static const float POWER_RISE = 0.4F, INDEX_RISE = -0.22F;

typedef struct {
  Passage *passage;
  const char *space;
  bool is_plain;  // Scripts are spelled out with ^ and _.
} Typesetter;

TextStyle atom_script_style(TextStyle style, bool is_power) {
  float scale = style.rise != 0 ? INNER_SCRIPT_SCALE : SCRIPT_SCALE;
  style.rise = (style.rise + (is_power ? POWER_RISE : INDEX_RISE)) / scale;
  style.size *= scale;
  return style;
}

static bool is_operand(const Atom *atom) {
  return atom && (atom->kind == ATOM_PLAIN || atom->kind >= ATOM_CLOSING);
}

static bool is_named(const Atom *atom) {
  return atom->kind == ATOM_FUNCTION || atom->kind == ATOM_LARGE ||
         (atom->kind == ATOM_OPERATOR && isalpha((unsigned char)*atom->text));
}

bool atom_has_space_after(const Atom *previous, const Atom *atom, bool in_script) {
  const Atom *next = atom->next;
  if (!next || next->kind == ATOM_SPACE || atom->kind == ATOM_SPACE) return false;
  if (is_named(atom))
    return atom->kind != ATOM_FUNCTION || next->kind != ATOM_BRACKETS || *next->text != '(';
  if (is_named(next) && is_operand(atom)) return !text_equal(atom->text, "/");
  if (in_script) return false;
  if (atom->kind == ATOM_RELATION) return next->kind != ATOM_RELATION;
  if (atom->kind == ATOM_OPERATOR) return is_operand(previous);
  return atom->kind == ATOM_COMMA || next->kind == ATOM_RELATION || next->kind == ATOM_OPERATOR;
}

static void add_text(const Typesetter *setter, const char *text, Font font, TextStyle style) {
  style.font = font;
  passage_add(setter->passage, text, style, false);
}

// Whether it is read as one thing with no brackets: a single atom, or a number.
static bool is_whole(const Atom *list) {
  if (list && !list->next && list->kind == ATOM_BRACKETS && !*list->text)
    return is_whole(list->inner);
  if (list && !list->next) return list->kind != ATOM_FRACTION;
  while (list && (isdigit((unsigned char)*list->text) || *list->text == '.')) list = list->next;
  return !list;
}

// Whether a slash after it applies to all of it, as in 2n/P.
static bool is_product(const Atom *list) {
  while (list && (list->kind == ATOM_PLAIN || (list->kind == ATOM_BRACKETS && *list->text)))
    list = list->next;
  return !list;
}

static void add_list(const Typesetter *setter, const Atom *first, const Atom *end, TextStyle style);

static void add_part(const Typesetter *setter, const Atom *list, TextStyle style, bool bracketed) {
  if (bracketed) add_text(setter, "(", FONT_REGULAR, style);
  add_list(setter, list, NULL, style);
  if (bracketed) add_text(setter, ")", FONT_REGULAR, style);
}

static float width_from(const Passage *passage, int first_span) {
  float width = 0;
  for (int i = first_span; i < passage->spans.count; i++) {
    const PassageSpan *span = &passage->spans.items[i];
    const char *text = arena_strndup(passage->text.arena, passage->text.bytes + span->start,
                                     (size_t)(span->end - span->start));
    width += (i > first_span ? span->kern : 0) +
             passage->measure(text, span->style.font, span->style.size);
  }
  return width;
}

// Unicode has raised and lowered digits. Returns whether the script is all digits, and was added.
static bool add_small_digits(const Typesetter *setter, const Atom *script, bool is_power,
                             TextStyle style) {
  static const char *const DIGITS[2][10] = {{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"},
                                            {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"}};
  for (const Atom *atom = script; atom; atom = atom->next)
    if (!isdigit((unsigned char)*atom->text) || atom->text[1] || atom->index || atom->power)
      return false;
  for (const Atom *atom = script; atom; atom = atom->next)
    add_text(setter, DIGITS[is_power][*atom->text - '0'], FONT_REGULAR, style);
  return true;
}

static void add_scripts(const Typesetter *setter, const Atom *atom, TextStyle style) {
  Passage *passage = setter->passage;
  const Atom *const scripts[] = {atom->index, atom->power};
  bool are_stacked = atom->index && atom->power && !setter->is_plain;
  float widths[2] = {0};
  for (int is_power = 0; is_power < 2; is_power++) {
    const Atom *script = scripts[is_power];
    int first_span = passage->spans.count;
    if (!script || (setter->is_plain && add_small_digits(setter, script, is_power, style)))
      continue;
    if (setter->is_plain) add_text(setter, is_power ? "^" : "_", FONT_REGULAR, style);
    if (is_power) passage->kern -= widths[0];
    add_part(setter, script, atom_script_style(style, is_power),
             setter->is_plain && !is_whole(script));
    if (are_stacked) widths[is_power] = width_from(passage, first_span);
  }
  passage->kern += fmaxf(0, widths[0] - widths[1]);
}

static void add_atom(const Typesetter *setter, const Atom *previous, const Atom *atom,
                     TextStyle style) {
  // With a slash, a half of x would read as 1/2x.
  bool is_enclosed = atom->kind == ATOM_FRACTION &&
                     (is_operand(previous) || (previous && previous->kind == ATOM_FUNCTION) ||
                      is_operand(atom->next) || (atom->next && is_named(atom->next)) ||
                      atom->power || atom->index);
  add_text(setter, is_enclosed ? "(" : atom->text, atom->font, style);
  if (atom->kind == ATOM_FRACTION) {
    add_part(setter, atom->inner, style, !is_product(atom->inner));
    add_text(setter, "/", FONT_REGULAR, style);
    add_part(setter, atom->divisor, style, !is_whole(atom->divisor));
  } else if (atom->inner) {
    add_part(setter, atom->inner, style,
             atom->kind == ATOM_ROOT && (!is_whole(atom->inner) || is_operand(atom->next)));
  }
  if (atom->closing) add_text(setter, is_enclosed ? ")" : atom->closing, FONT_REGULAR, style);
  add_scripts(setter, atom, style);
}

static void add_list(const Typesetter *setter, const Atom *first, const Atom *end,
                     TextStyle style) {
  for (const Atom *previous = NULL, *atom = first; atom != end;
       previous = atom, atom = atom->next) {
    add_atom(setter, previous, atom, style);
    if (atom->next != end && atom_has_space_after(previous, atom, style.rise != 0))
      add_text(setter, setter->space, FONT_REGULAR, style);
  }
}

void atom_add_list(Passage *passage, const Atom *first, const Atom *end, TextStyle style) {
  add_list(&(Typesetter){.passage = passage, .space = "\u00A0"}, first, end, style);
}

void maths_add(Passage *passage, const Maths *formula, TextStyle style, float unbroken) {
  Passage trial = passage_new(passage->text.arena, passage->measure);
  atom_add_list(&trial, formula, NULL, style);
  if (width_from(&trial, 0) <= unbroken)
    atom_add_list(passage, formula, NULL, style);
  else
    add_list(&(Typesetter){.passage = passage, .space = " "}, formula, NULL, style);
}

const char *maths_plain(Arena *arena, const Maths *formula) {
  Passage passage = passage_new(arena, NULL);
  add_list(&(Typesetter){&passage, " ", true}, formula, NULL, (TextStyle){.size = 1});
  return text_string(&passage.text);
}
