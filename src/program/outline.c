#include "program/outline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "trace/event.h"

enum { DEEPEST_NAMESPACE = 16, LONGEST_CHAIN = 4, MOST_LAUNCHES_READ = 64 };

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_' || (unsigned char)character >= 0x80;
}

// Of the comment, literal, name or sign at `at`.
static size_t piece_length(const char *at) {
  if (text_starts_with(at, "//")) return strcspn(at, "\n");
  if (text_starts_with(at, "/*"))
    return strstr(at + 2, "*/") ? (size_t)(strstr(at + 2, "*/") + 2 - at) : strlen(at);
  size_t length = 1;
  if (*at == '"' || *at == '\'') {
    while (at[length] && at[length] != '\n' && at[length] != *at)
      length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] == *at);
  }
  if (*at == '\\') return at[1] == '\n' ? 2 : text_starts_with(at + 1, "\r\n") ? 3 : 1;
  while (is_name_character(*at) &&
         (is_name_character(at[length]) || (isdigit((unsigned char)*at) && at[length] == '\'')))
    length++;
  return length;
}

static void read_words(Outline *outline) {
  int line = 1;
  bool in_directive = false;
  for (const char *at = outline->text; *at;) {
    size_t length = piece_length(at);
    in_directive = *at == '#' || (in_directive && *at != '\n');
    if (!isspace((unsigned char)*at) && *at != '\\' && !(*at == '/' && length > 1))
      ARRAY_PUSH(outline->arena, outline->words,
                 (OutlineWord){arena_strndup(outline->arena, at, length), (int)(at - outline->text),
                               line, in_directive});
    for (; length; length--) line += *at++ == '\n';
  }
}

static const char *word_at(const Outline *outline, int at) {
  return at >= 0 && at < outline->words.count ? outline->words.items[at].text : "";
}

// Outside any directive. `choices` are separated by spaces.
static bool is_code(const Outline *outline, int at, const char *choices) {
  return *word_at(outline, at) && !outline->words.items[at].in_directive &&
         text_is_among(word_at(outline, at), choices);
}

static bool is_launch(const Outline *outline, int at) {
  return *word_at(outline, at) == '<' && *word_at(outline, at + 1) == '<' &&
         *word_at(outline, at + 2) == '<';
}

// The partner of the bracket at `open`, or the last word.
static int closer_of(const Outline *outline, int open) {
  const char *opener = word_at(outline, open);
  const char *closer = *opener == '(' ? ")" : *opener == '{' ? "}" : ">";
  int at = open;
  for (int depth = 0; at < outline->words.count - 1; at++) {
    depth += is_code(outline, at, opener) - is_code(outline, at, closer);
    if (depth == 0 || (*opener == '<' && is_code(outline, at, "{ ;"))) break;
  }
  return at;
}

static OutlineParameters read_parameters(const Outline *outline, int open) {
  OutlineParameters parameters = {0};
  OutlineParameter next = {.name = ""};
  for (int at = open + 1, close = closer_of(outline, open), depth = 0; at <= close; at++) {
    const char *word = word_at(outline, at);
    if (at == close || (depth == 0 && *word == ',')) {
      if (next.first_word && !is_code(outline, at - 1, "void"))
        ARRAY_PUSH(outline->arena, parameters, next);
      next = (OutlineParameter){.name = ""};
      continue;
    }
    depth += is_code(outline, at, "( [ <") - is_code(outline, at, ") ] >");
    next.has_default |= *word == '=';
    if (next.first_word && !depth && !next.has_default && is_name_character(*word))
      next.name = word;
    if (!next.first_word) next.first_word = word;
  }
  return parameters;
}

static void add_function(Outline *outline, const char *scope, int first, int parameters, int last) {
  const OutlineWord *name = &outline->words.items[parameters - 1];
  if (!is_name_character(*name->text) || is_code(outline, parameters - 2, ": ~")) return;
  OutlineFunction function = {
      .name = name->text,
      .qualified_name = arena_printf(outline->arena, "%s%s", scope, name->text),
      .line = name->line,
      .first = first,
      .last = last,
      .parameters = read_parameters(outline, parameters)};
  if (is_code(outline, first, "template") && is_code(outline, first + 1, "<"))
    function.template_parameters = read_parameters(outline, first + 1);
  for (int at = first; at < last; at++) {
    function.is_kernel |= at < parameters && is_code(outline, at, "__global__");
    function.is_device |= at < parameters && is_code(outline, at, "__global__ __device__");
    function.launches |= is_launch(outline, at);
  }
  ARRAY_PUSH(outline->arena, outline->functions, function);
}

static void read_functions(Outline *outline) {
  const char *scopes[DEEPEST_NAMESPACE] = {""};
  for (int at = 0, first = -1, parameters = 0, depth = 0; at < outline->words.count; at++) {
    if (outline->words.items[at].in_directive) continue;
    if (first < 0) first = at;
    if (is_code(outline, at, "(")) {
      if (!is_code(outline, at - 1, "__attribute__ decltype noexcept throw __align__ alignas"))
        parameters = at;
      at = closer_of(outline, at);
      continue;
    }
    if (!is_code(outline, at, "{ } ;")) continue;
    bool is_scope = is_code(outline, first, "namespace") || *word_at(outline, at - 1) == '"';
    if (is_code(outline, at, "{") && is_scope && depth + 1 < DEEPEST_NAMESPACE) {
      bool is_named = is_code(outline, at - 2, "namespace");
      scopes[depth + 1] =
          arena_printf(outline->arena, "%s%s%s", scopes[depth],
                       is_named ? word_at(outline, at - 1) : "", is_named ? "::" : "");
      depth++;
    } else if (is_code(outline, at, "{")) {
      at = closer_of(outline, at);
      if (parameters > first) add_function(outline, scopes[depth], first, parameters, at);
    } else if (is_code(outline, at, "}") && depth) {
      depth--;
    }
    first = -1;
  }
}

Outline outline_read(Arena *arena, const char *text) {
  Outline outline = {.arena = arena, .text = text};
  read_words(&outline);
  read_functions(&outline);
  return outline;
}

const OutlineFunction *outline_find(const Outline *outline, const char *name) {
  name = arena_strndup(outline->arena, name, strcspn(name, "< "));
  for (int i = outline->functions.count - 1; i >= 0; i--) {
    const OutlineFunction *function = &outline->functions.items[i];
    if (text_equal(name, function->name) || text_equal(name, function->qualified_name))
      return function;
  }
  return NULL;
}

bool outline_mentions(const Outline *outline, const OutlineFunction *function, const char *word) {
  int end = function ? function->last : outline->words.count;
  for (int at = function ? function->first : 0; at < end; at++)
    if (text_equal(word_at(outline, at), word)) return true;
  return false;
}

// Of a number, or of a name that gets one just once: `#define B 256`, `b = B` or `dim3 b(256)`.
static long constant_at(const Outline *outline, int at, int depth) {
  const char *word = word_at(outline, at);
  const OutlineWord *words = outline->words.items;
  bool stands_alone = at + 1 < outline->words.count &&
                      (text_is_among(words[at + 1].text, ", ; ) >") ||
                       (words[at].in_directive && words[at + 1].line > words[at].line));
  if (!stands_alone || !is_name_character(*word) || depth > LONGEST_CHAIN) return 0;
  if (isdigit((unsigned char)*word)) return strtol(word, NULL, 0);
  int given = 0;
  for (int use = 0; use < outline->words.count; use++) {
    if (!text_equal(word_at(outline, use), word)) continue;
    const char *next = word_at(outline, use + 1);
    bool is_macro = text_equal(word_at(outline, use - 1), "define");
    bool is_set = is_macro || *next == '(' || (*next == '=' && *word_at(outline, use + 2) != '=');
    bool is_changed = (text_is_among(next, "+ - * /") && *word_at(outline, use + 2) == '=') ||
                      (*next == '.' && *word_at(outline, use + 3) == '=');
    if (is_changed || (is_set && given)) return 0;
    if (is_set) given = use + (is_macro && *next != '(' ? 1 : 2);
  }
  // The other sides of a dim3 must be 1.
  for (int side = given + 1; *word_at(outline, given - 1) == '(' && *word_at(outline, side) == ',';
       side += 2)
    if (!text_equal(word_at(outline, side + 1), "1")) return 0;
  return given ? constant_at(outline, given, depth + 1) : 0;
}

WrittenBlock outline_written_block(const Outline *outline, const char *kernel) {
  WrittenBlock found = {0};
  for (int at = 0, launches = 0; at < outline->words.count && launches < MOST_LAUNCHES_READ; at++) {
    if (!is_code(outline, at, kernel) || !is_code(outline, at + 1, "<")) continue;
    launches++;
    int open = is_launch(outline, at + 1) ? at + 1 : closer_of(outline, at + 1) + 1, comma = open;
    // One block's size is usually that of the example's input, and says nothing of other inputs.
    if (!is_launch(outline, open) || constant_at(outline, open + 3, 0) == 1) continue;
    while (*word_at(outline, comma) && !is_code(outline, comma, ", ;"))
      comma = (is_code(outline, comma, "(") ? closer_of(outline, comma) : comma) + 1;
    long threads = constant_at(outline, comma + 1, 0);
    if (threads < 1 || threads > MAX_BLOCK_THREADS || (found.threads && threads != found.threads))
      return (WrittenBlock){.is_unclear = true};
    if (!found.threads) found = (WrittenBlock){(int)threads, outline->words.items[at].line, false};
  }
  return found;
}

static void blank(char *text, const OutlineWord *word) {
  for (size_t i = 0; word->text[i]; i++)
    if (word->text[i] != '\n') text[(size_t)word->offset + i] = ' ';
}

const char *outline_blank_include(const Outline *outline, char *text, int line) {
  int at = 0;
  while (at < outline->words.count && outline->words.items[at].line != line) at++;
  if (*word_at(outline, at) != '#' || !text_equal(word_at(outline, at + 1), "include") ||
      !*word_at(outline, at + 2) || text[outline->words.items[at].offset] != '#')
    return NULL;
  const char *name = outline->text + outline->words.items[at + 2].offset + 1;
  for (; at < outline->words.count && outline->words.items[at].line == line; at++)
    blank(text, &outline->words.items[at]);
  return arena_strndup(outline->arena, name, strcspn(name, ">\"\n"));
}

static void mark_needed(const Outline *outline, int first, int last, bool *is_needed) {
  for (int i = 0; i < outline->functions.count; i++) {
    const OutlineFunction *function = &outline->functions.items[i];
    for (int at = first; at <= last && !is_needed[i]; at++) {
      if (!text_equal(word_at(outline, at), function->name)) continue;
      is_needed[i] = true;
      mark_needed(outline, function->first, function->last, is_needed);
    }
  }
}

bool outline_blank_others(const Outline *outline, char *text, const OutlineFunction *kept,
                          int line) {
  const OutlineWord *words = outline->words.items;
  bool *is_needed = ARENA_ARRAY(outline->arena, bool, outline->functions.count), had_line = false;
  mark_needed(outline, kept->first, kept->last, is_needed);
  // Macros and members, which lie between the functions, may call them too.
  for (int i = 0, first = 0; i <= outline->functions.count; i++) {
    int end =
        i < outline->functions.count ? outline->functions.items[i].first : outline->words.count;
    for (int at = first, depth = 0; at < end; at++) {
      depth += is_code(outline, at, "{") - is_code(outline, at, "}");
      if (depth > 0 || words[at].in_directive) mark_needed(outline, at, at, is_needed);
    }
    if (i < outline->functions.count) first = outline->functions.items[i].last + 1;
  }
  for (int i = 0; i < outline->functions.count; i++) {
    const OutlineFunction *function = &outline->functions.items[i];
    if (is_needed[i] || text[words[function->first].offset] == ' ') continue;
    had_line |= words[function->first].line <= line && line <= words[function->last].line;
    for (int at = function->first; at <= function->last; at++)
      if (!words[at].in_directive) blank(text, &words[at]);
  }
  return had_line;
}
