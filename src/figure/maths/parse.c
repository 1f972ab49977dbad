#include <ctype.h>
#include <string.h>

#include "base/utf8.h"
#include "figure/maths/atom.h"

enum { DEEPEST = 16 };

typedef struct {
  Arena *arena;
  const char *at;
  const char *problem;
  int depth;
  Font letters;
} TexReader;

// Brackets grow with what they hold, so the commands for that are not needed.
static const char IGNORED[] =
    "\\big \\Big \\bigg \\Bigg \\bigl \\bigr \\Bigl \\Bigr \\biggl \\biggr \\displaystyle "
    "\\textstyle \\limits \\nolimits \\!";

static void refuse(TexReader *reader, const char *what) {
  if (!reader->problem) reader->problem = arena_printf(reader->arena, "a formula with %s", what);
  reader->at = "";
}

// A command or a character; "" at the end.
static const char *take_token(TexReader *reader) {
  for (;;) {
    reader->at += strspn(reader->at, " \t\n");
    const char *start = reader->at;
    bool is_command = *start == '\\';
    reader->at += is_command;
    if (is_command && isalpha((unsigned char)*reader->at))
      while (isalpha((unsigned char)*reader->at)) reader->at++;
    else
      reader->at += utf8_grapheme_length(reader->at);
    const char *token = arena_strndup(reader->arena, start, (size_t)(reader->at - start));
    if (is_command && isspace((unsigned char)token[1])) return "~";
    if (!is_command || !text_is_among(token, IGNORED)) return token;
  }
}

static const char *next_token(const TexReader *reader) {
  TexReader ahead = *reader;
  return take_token(&ahead);
}

static Atom *read_list(TexReader *reader, bool in_brackets);
static Atom *read_atom(TexReader *reader);

static Atom *read_braces(TexReader *reader) {
  Atom *list = read_list(reader, false);
  if (!text_equal(take_token(reader), "}")) refuse(reader, "a { that is never closed");
  return list;
}

static const Atom *read_argument(TexReader *reader, const char *command) {
  const char *token = next_token(reader);
  if (!*token || strchr("}^_", *token)) {
    refuse(reader, arena_printf(reader->arena, "nothing after %s", command));
    return NULL;
  }
  if (*token != '{') return read_atom(reader);
  take_token(reader);
  return read_braces(reader);
}

static const char *read_words(TexReader *reader, const char *command) {
  Text words = {.arena = reader->arena};
  if (!text_equal(take_token(reader), "{"))
    refuse(reader, arena_printf(reader->arena, "no { after %s", command));
  for (; *reader->at && *reader->at != '}'; reader->at++) {
    if (*reader->at == '\\' && reader->at[1] && !isalpha((unsigned char)reader->at[1]))
      reader->at++;
    text_append_bytes(&words, *reader->at == '\n' ? " " : reader->at, 1);
  }
  if (!*take_token(reader)) refuse(reader, "a { that is never closed");
  return text_string(&words);
}

// After \left or \right, where a full stop is no bracket.
static const char *read_bracket(TexReader *reader) {
  const char *token = take_token(reader), *sign = atom_of_symbol(reader->arena, token).text;
  if (!sign && !text_equal(token, ".")) refuse(reader, "no bracket after \\left or \\right");
  return sign ? sign : "";
}

static bool closes(const TexReader *reader, const char *token) {
  return text_equal(token, "\\right") ||
         (*token != '}' && atom_of_symbol(reader->arena, token).kind == ATOM_CLOSING);
}

// Any bracket closes any other, as in [0, n).
static void read_bracketed(TexReader *reader, Atom *atom) {
  atom->inner = read_list(reader, true);
  const char *token = next_token(reader);
  if (text_equal(token, "\\right")) take_token(reader);
  atom->closing = closes(reader, token) ? read_bracket(reader) : "";
}

static bool read_styled(TexReader *reader, const char *command, Atom *atom) {
  static const char *const COMMANDS[] = {"\\mathrm", "\\mathsf", "\\mathbf", "\\mathbb",
                                         "\\mathit", "\\mathtt", "\\mathcal"};
  static const Font FONTS[] = {FONT_REGULAR, FONT_REGULAR, FONT_BOLD,  FONT_BOLD,
                               FONT_ITALIC,  FONT_MONO,    FONT_ITALIC};
  int found = text_find_name(command, COMMANDS, COUNT_OF(COMMANDS));
  if (found < 0) return false;
  Font outer = reader->letters;
  reader->letters = FONTS[found];
  *atom = (Atom){ATOM_BRACKETS, .text = "", .closing = "", .inner = read_argument(reader, command)};
  reader->letters = outer;
  return true;
}

static void read_command(TexReader *reader, const char *command, Atom *atom) {
  if (text_is_among(command, "\\frac \\dfrac \\tfrac")) {
    atom->kind = ATOM_FRACTION;
    atom->inner = read_argument(reader, command);
    atom->divisor = read_argument(reader, command);
  } else if (text_equal(command, "\\sqrt")) {
    if (text_equal(next_token(reader), "[")) refuse(reader, "a root that is not a square root");
    *atom = (Atom){ATOM_ROOT, .text = "√", .inner = read_argument(reader, command)};
  } else if (text_is_among(command, "\\text \\textrm \\mbox \\texttt \\operatorname")) {
    atom->kind = text_equal(command, "\\operatorname") ? ATOM_FUNCTION : ATOM_PLAIN;
    atom->font = text_equal(command, "\\texttt") ? FONT_MONO : FONT_REGULAR;
    atom->text = read_words(reader, command);
  } else if (text_is_among(command, "\\left \\right")) {
    atom->kind = text_equal(command, "\\left") ? ATOM_BRACKETS : ATOM_CLOSING;
    atom->text = read_bracket(reader);
    if (atom->kind == ATOM_BRACKETS) read_bracketed(reader, atom);
  } else if (!read_styled(reader, command, atom)) {
    refuse(reader, command);
  }
}

// Without its index and power.
static Atom *read_atom(TexReader *reader) {
  Atom *atom = ARENA_NEW(reader->arena, Atom);
  if (++reader->depth > DEEPEST) refuse(reader, "parts nested so deeply");
  const char *token = take_token(reader);
  Atom symbol = *token ? atom_of_symbol(reader->arena, token) : (Atom){0};
  *atom = (Atom){.text = "", .closing = ""};
  if (*token == '{') {
    atom->kind = ATOM_BRACKETS;
    atom->inner = read_braces(reader);
  } else if (symbol.text) {
    *atom = symbol;
    if (atom->kind == ATOM_BRACKETS) read_bracketed(reader, atom);
  } else if (*token == '\\') {
    read_command(reader, token, atom);
  } else {
    atom->text = token;
    atom->font = isalpha((unsigned char)*token) ? reader->letters : FONT_REGULAR;
  }
  reader->depth--;
  return atom;
}

static void read_scripts(TexReader *reader, Atom *atom) {
  for (const char *sign; *(sign = next_token(reader)) == '^' || *sign == '_';) {
    const Atom **script = *take_token(reader) == '^' ? &atom->power : &atom->index;
    if (*script) refuse(reader, arena_printf(reader->arena, "a second %s and no braces", sign));
    if (++reader->depth > DEEPEST) refuse(reader, "parts nested so deeply");
    *script = read_argument(reader, sign);
    reader->depth--;
  }
}

static Atom *read_list(TexReader *reader, bool in_brackets) {
  Atom *first = NULL, *last = NULL;
  for (const char *token; *(token = next_token(reader)) && *token != '}';) {
    if (in_brackets && closes(reader, token)) break;
    Atom *atom = strchr("^_", *token) ? arena_copy(reader->arena, &(Atom){.text = ""}, sizeof *atom)
                                      : read_atom(reader);
    // Between a digit and three more, a comma groups them.
    if (atom->kind == ATOM_COMMA && last && isdigit((unsigned char)*last->text) &&
        strspn(reader->at, "0123456789") == 3)
      atom->kind = ATOM_PLAIN;
    read_scripts(reader, atom);
    if (last) last->next = atom;
    if (!first) first = atom;
    last = atom;
  }
  return first;
}

const Maths *maths_parse(Arena *arena, const char *tex, const char **problem) {
  TexReader reader = {.arena = arena, .at = tex, .letters = FONT_ITALIC};
  if (strlen(tex) > MATHS_MOST_BYTES) refuse(&reader, "more than 1,000 characters");
  const Atom *list = read_list(&reader, false);
  if (*next_token(&reader)) refuse(&reader, "a } that closes nothing");
  if (!list) refuse(&reader, "nothing in it");
  *problem = reader.problem;
  return reader.problem ? NULL : list;
}
