#include "lesson/dollars.h"

#include <ctype.h>
#include <md4c.h>
#include <stdint.h>
#include <string.h>

enum { BARRIER = -1 };

typedef struct {
  Arena *arena;
  const char *source;
  size_t size;
  IntArray signs;  // Where each dollar sign is, with a BARRIER where no formula can go on.
} SignSearch;

static int add_barrier(MD_BLOCKTYPE type, void *detail, void *data) {
  (void)type, (void)detail;
  SignSearch *search = data;
  if (search->signs.count && ARRAY_LAST(search->signs) != BARRIER)
    ARRAY_PUSH(search->arena, search->signs, BARRIER);
  return 0;
}

static int pass_span(MD_SPANTYPE type, void *detail, void *data) {
  return type == MD_SPAN_CODE && add_barrier(MD_BLOCK_CODE, detail, data);
}

static int add_signs(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data) {
  SignSearch *search = data;
  uintptr_t offset = (uintptr_t)text - (uintptr_t)search->source;
  if (type != MD_TEXT_NORMAL || offset >= search->size) return 0;
  if (size == 1 && offset > 0 && text[-1] == '\\') return 0;
  for (MD_SIZE i = 0; i < size; i++)
    if (text[i] == '$') ARRAY_PUSH(search->arena, search->signs, (int)(offset + i));
  return 0;
}

// As in "$5 each, or 20$".
static bool is_price_and_words(const char *start, const char *end) {
  bool has_word = false;
  for (const char *at = start; at < end; at++) {
    if (*at == '\\') return false;
    has_word |= isspace((unsigned char)*at) && isalpha((unsigned char)at[1]) &&
                isalpha((unsigned char)at[2]);
  }
  return has_word && isdigit((unsigned char)*start);
}

// A price, a shell's variable and "${work}" open or close nothing, but "$n$th" is a formula.
static bool is_pair(const char *source, int open, int close) {
  unsigned char before = open ? source[open - 1] : ' ', first = source[open + 1];
  unsigned char last = source[close - 1], after = source[close + 1];
  if (close == open + 1 || isalnum(before) || isspace(first) || first == '{' || isspace(last))
    return false;
  if (is_price_and_words(source + open + 1, source + close)) return false;
  return islower(after) ? isalnum(last) || last == '}' : !isalnum(after) && after != '{';
}

// The spaces and > that begin a line belong to its list or quotation.
static int margin_at(const char *text) {
  return *text == '\n' ? (int)strspn(text, "\n \t>") : 0;
}

// False for what is no formula, and has no command to suggest that it was meant as one.
static bool read_pair(Arena *arena, char *source, DollarPair *pair) {
  int signs = pair->is_double ? 2 : 1, start = pair->start + signs, end = pair->end - signs;
  Text tex = {.arena = arena};
  for (int at = start; at < end; at += margin_at(source + at) ? margin_at(source + at) : 1)
    text_append_bytes(&tex, source[at] == '\n' ? " " : source + at, 1);
  const char *written = text_string(&tex);
  pair->formula = maths_parse(arena, written, &pair->problem);
  if (!pair->formula && !strpbrk(written, "\\^_")) return false;
  pair->text = pair->formula ? maths_plain(arena, pair->formula) : "";
  if (!*pair->text) pair->text = arena_printf(arena, pair->is_double ? "$$%s$$" : "$%s$", written);
  for (int at = start; at < end; at += margin_at(source + at) ? margin_at(source + at) : 1)
    if (source[at] != '\n') source[at] = 'x';
  return true;
}

static bool is_doubled(const IntArray *signs, int index) {
  return index + 1 < signs->count && signs->items[index] != BARRIER &&
         signs->items[index + 1] == signs->items[index] + 1;
}

DollarPairs dollars_take(Arena *arena, char *source, unsigned dialect) {
  SignSearch search = {.arena = arena, .source = source, .size = strlen(source)};
  MD_PARSER parser = {.flags = dialect,
                      .enter_block = add_barrier,
                      .leave_block = add_barrier,
                      .enter_span = pass_span,
                      .leave_span = pass_span,
                      .text = add_signs};
  if (strchr(source, '$')) md_parse(source, (MD_SIZE)search.size, &parser, &search);
  DollarPairs pairs = {0};
  const int *signs = search.signs.items;
  for (int i = 0; i + 1 < search.signs.count; i++) {
    if (signs[i] == BARRIER || signs[i + 1] == BARRIER) continue;
    bool is_double = is_doubled(&search.signs, i) && is_doubled(&search.signs, i + 2) &&
                     !isdigit((unsigned char)source[signs[i + 3] + 1]) &&
                     source[signs[i + 3] + 1] != '$';
    if (!is_double && !is_pair(source, signs[i], signs[i + 1])) continue;
    int last = i + (is_double ? 3 : 1);
    DollarPair pair = {.start = signs[i], .end = signs[last] + 1, .is_double = is_double};
    if (!read_pair(arena, source, &pair)) continue;
    ARRAY_PUSH(arena, pairs, pair);
    i = last;
  }
  return pairs;
}
