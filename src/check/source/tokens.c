#include "check/source/tokens.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"

enum { MARGIN = 8, DEEPEST_BRACKETS = 256, LAST_LINE = 1 << 30 };

typedef struct {
  Arena *arena;
  const char *at;
  int line;   // In the user's file.
  int depth;  // Of #includes.
  TokenArray tokens;
} Reader;

bool tokens_refuse(Error *error, int line, const char *format, ...) {
  char message[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  error_set(error, ERROR_INPUT, "line %d: %s", line, message);
  error->line = line;
  return false;
}

bool token_is(const Token *token, const char *text) {
  return token->text[0] == text[0] && text_equal(token->text, text);
}

bool token_is_one_of(const Token *token, const char *choices) {
  return text_is_among(token->text, choices);
}

int tokens_skip(const Token *tokens, int position) {
  return (tokens[position].partner > position ? tokens[position].partner : position) + 1;
}

static bool ends_search(const Token *tokens, int position) {
  const Token *token = &tokens[position];
  return token->kind == TOKEN_END || (token->partner && token->partner < position);
}

int tokens_find(const Token *tokens, int position, const char *choices) {
  while (!ends_search(tokens, position) && !token_is_one_of(&tokens[position], choices))
    position = tokens_skip(tokens, position);
  return position;
}

int tokens_skip_angles(const Token *tokens, int position) {
  if (!token_is(&tokens[position], "<")) return position;
  int depth = 0;
  for (int at = position; !ends_search(tokens, at); at = tokens_skip(tokens, at)) {
    if (token_is_one_of(&tokens[at], "; { && || ?")) break;
    depth += token_is(&tokens[at], "<");
    if (token_is_one_of(&tokens[at], "> >> >>>")) depth -= (int)strlen(tokens[at].text);
    if (depth <= 0) return at + 1;
  }
  return position;
}

// The preprocessor's `# 12 "file" 1`, where 1 enters a header and 2 comes back from one.
static void read_directive(Reader *reader) {
  const char *end = reader->at + strcspn(reader->at, "\n"), *flags = end;
  char *after_number;
  long number = strtol(reader->at + 1, &after_number, 10);
  if (after_number != reader->at + 1) {
    while (flags > after_number && flags[-1] != '"') flags--;
    reader->depth += text_starts_with(flags, " 1") - text_starts_with(flags, " 2");
    if (reader->depth == 0)
      reader->line = (int)(number < 0 || number > LAST_LINE ? LAST_LINE : number) - 1;
  }
  reader->at = end;
}

static bool is_word_character(char character) {
  return isalnum((unsigned char)character) || character == '_' || character == '$' ||
         (unsigned char)character >= 0x80;
}

static size_t quoted_length(const char *at) {
  size_t length = 1;
  while (at[length] && at[length] != '\n' && at[length] != *at)
    length += at[length] == '\\' && at[length + 1] ? 2 : 1;
  return length + (at[length] == *at);
}

static size_t number_length(const char *at) {
  size_t length = 1;
  while (is_word_character(at[length]) || at[length] == '.' || at[length] == '\'' ||
         ((at[length] == '+' || at[length] == '-') && strchr("eEpP", at[length - 1])))
    length++;
  return length;
}

static size_t symbol_length(const char *at) {
  static const char *const symbols[] = {
      "<<<", ">>>", "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
      "++",  "--",  "+=",  "-=",  "*=",  "/=", "%=", "&=", "|=", "^=", "->", "::"};
  for (int i = 0; i < COUNT_OF(symbols); i++)
    if (*at == *symbols[i] && text_starts_with(at, symbols[i])) return strlen(symbols[i]);
  return 1;
}

static void read_token(Reader *reader) {
  const char *at = reader->at;
  Token token = {.kind = TOKEN_LITERAL, .line = reader->line};
  size_t length = 0;
  if (*at == '"' || *at == '\'') {
    length = quoted_length(at);
  } else if (isdigit((unsigned char)at[*at == '.'])) {
    length = number_length(at);
  } else if (is_word_character(*at)) {
    token.kind = TOKEN_WORD;
    while (is_word_character(at[length])) length++;
  } else {
    token.kind = TOKEN_SYMBOL;
    length = symbol_length(at);
  }
  token.text = arena_strndup(reader->arena, at, length);
  reader->at += length;

  // Some editors space a launch out as << <blocks, threads>> >.
  Token *last = &ARRAY_LAST(reader->tokens);
  if (token_is(last, "<<") && token_is(&token, "<"))
    last->text = "<<<";
  else if (token_is(last, ">>") && token_is(&token, ">"))
    last->text = ">>>";
  else
    ARRAY_PUSH(reader->arena, reader->tokens, token);
}

static const char *closer_of(const Token *token) {
  return token_is(token, "(")     ? ")"
         : token_is(token, "[")   ? "]"
         : token_is(token, "{")   ? "}"
         : token_is(token, "<<<") ? ">>>"
                                  : NULL;
}

static bool match_brackets(Arena *arena, TokenArray *array, Error *error) {
  Token *tokens = array->items;
  IntArray open = {0};
  for (int i = 1; i < array->count; i++) {
    Token *opener = open.count ? &tokens[ARRAY_LAST(open)] : NULL;
    if (closer_of(&tokens[i])) {
      if (open.count == DEEPEST_BRACKETS)
        return tokens_refuse(error, tokens[i].line, "brackets are nested too deeply here");
      ARRAY_PUSH(arena, open, i);
    } else if (opener && token_is(&tokens[i], closer_of(opener))) {
      opener->partner = i;
      tokens[i].partner = open.items[--open.count];
    } else if (token_is_one_of(&tokens[i], ") ] }") || (opener && tokens[i].kind == TOKEN_END)) {
      if (!opener || (token_is(opener, "{") && tokens[i].kind != TOKEN_END))
        return tokens_refuse(error, tokens[i].line, "this \"%s\" closes nothing", tokens[i].text);
      return tokens_refuse(error, opener->line, "this \"%s\" is never closed", opener->text);
    }
  }
  return true;
}

static TokenArray with_margins(Arena *arena, TokenArray tokens) {
  Token *padded = ARENA_ARRAY(arena, Token, tokens.count + 2 * MARGIN);
  for (int i = 0; i < tokens.count + 2 * MARGIN; i++)
    padded[i] = tokens.items[int_clamp(i - MARGIN, 0, tokens.count - 1)];
  return (TokenArray){padded + MARGIN, tokens.count, tokens.count};
}

bool tokens_read(Arena *arena, const char *text, TokenArray *tokens, Error *error) {
  Reader reader = {.arena = arena, .at = text, .line = 1};
  ARRAY_PUSH(arena, reader.tokens, (Token){.text = ""});
  while (*reader.at) {
    if (*reader.at == '#' && (reader.at == text || reader.at[-1] == '\n')) {
      read_directive(&reader);
    } else if (isspace((unsigned char)*reader.at)) {
      reader.line += *reader.at++ == '\n' && reader.depth == 0;
    } else {
      read_token(&reader);
    }
  }
  ARRAY_PUSH(arena, reader.tokens, (Token){.text = "", .line = reader.line});
  *tokens = with_margins(arena, reader.tokens);
  return match_brackets(arena, tokens, error);
}
