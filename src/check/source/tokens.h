// A preprocessed file as tokens. Rewriting only hangs text on tokens, so each keeps its line.
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_LITERAL, TOKEN_SYMBOL } TokenKind;

typedef struct {
  TokenKind kind;
  const char *text;
  int line;      // In the user's file; that of the #include for a token from a header.
  int partner;   // The position of the matching bracket, or of >>> for <<<; 0 for none.
  int variable;  // In Program.variables, from 1; 0 if it names none.
  bool kept;     // It is part of something that the checked function needs.
  const char *before, *instead, *after;  // What is written out, where it is not NULL.
} Token;

// Begins and ends with a TOKEN_END, and has a few more beyond each end, so that looking a little
// way ahead or behind needs no check. It cannot grow.
typedef ARRAY(Token) TokenArray;

// Fails if the brackets do not match.
bool tokens_read(Arena *arena, const char *text, TokenArray *tokens, Error *error);
bool token_is(const Token *token, const char *text);
// `choices` are separated by spaces.
bool token_is_one_of(const Token *token, const char *choices);
// The position after the token at `position`, or after its partner if it opens a bracket.
int tokens_skip(const Token *tokens, int position);
// The first of `choices` from `position` on, outside inner brackets; else where the bracket closes.
int tokens_find(const Token *tokens, int position, const char *choices);
// After the template arguments that start at `position`; `position` itself if none do.
int tokens_skip_angles(const Token *tokens, int position);
// An input error about a line of the user's file.
bool tokens_refuse(Error *error, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
