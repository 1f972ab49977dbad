// PTX text as tokens.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

typedef enum {
  PTX_TOKEN_END,
  PTX_TOKEN_WORD,       // `ld.param.u32`, `%tid.x` or a symbol.
  PTX_TOKEN_DIRECTIVE,  // `.reg`
  PTX_TOKEN_INTEGER,
  PTX_TOKEN_FLOAT,   // `number` holds the bits of a float.
  PTX_TOKEN_DOUBLE,  // Or of a double.
  PTX_TOKEN_STRING,  // Without its quotes.
  PTX_TOKEN_SIGN,
} PtxTokenKind;

typedef struct {
  PtxTokenKind kind;
  const char *text;
  int length;
  uint64_t number;
} PtxToken;

typedef struct {
  PtxToken token;  // The next one.
  const char *rest;
} PtxLexer;

// `text` ends with a zero.
PtxLexer ptx_lexer_at(const char *text);
PtxToken ptx_take(PtxLexer *lexer);
bool ptx_token_is(PtxToken token, const char *text);
// Takes the next token if it is this one.
bool ptx_accept(PtxLexer *lexer, const char *text);
bool ptx_expect(PtxLexer *lexer, const char *text, Error *error);
// A whole number with any signs before it; 0 if there is none.
int64_t ptx_take_integer(PtxLexer *lexer);
// Up to and including the next `sign`.
void ptx_skip_past(PtxLexer *lexer, const char *sign);
// From an opening brace to after its partner, quickly. False if it has none.
bool ptx_skip_braces(PtxLexer *lexer);
// Fails, and quotes the text from the next token on.
bool ptx_unreadable(const PtxLexer *lexer, Error *error);
