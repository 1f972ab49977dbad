#include "ptx/lexer.h"

#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool starts_word(char c) {
  return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c == '%' || c & 0x80;
}

static const char *after_comment(const char *at) {
  if (at[1] == '/') return at + strcspn(at, "\n");
  const char *end = strstr(at + 2, "*/");
  return end ? end + 2 : at + strlen(at);
}

static bool starts_comment(const char *at) {
  return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

static const char *after_blanks(const char *at) {
  for (;;) {
    while (*at > 0 && *at <= ' ') at++;
    if (!starts_comment(at)) return at;
    at = after_comment(at);
  }
}

static const char *after_word(const char *at, bool takes_dots) {
  for (;; at++) {
    if (at[0] == ':' && at[1] == ':')
      at++;
    else if (!starts_word(*at) && !is_digit(*at) && !(takes_dots && *at == '.'))
      return at;
  }
}

static const char *after_number(const char *at, PtxToken *token) {
  char *end;
  char form = (char)(at[0] == '0' ? at[1] | 32 : 0);
  if (form == 'f' || form == 'd' || form == 'b') {
    token->kind = form == 'f'   ? PTX_TOKEN_FLOAT
                  : form == 'd' ? PTX_TOKEN_DOUBLE
                                : PTX_TOKEN_INTEGER;
    token->number = strtoull(at + 2, &end, form == 'b' ? 2 : 16);
    return end;
  }
  token->kind = PTX_TOKEN_INTEGER;
  token->number = strtoull(at, &end, 0);
  if (*end == '.' || *end == 'e') {
    double number = strtod(at, &end);
    token->kind = PTX_TOKEN_DOUBLE;
    memcpy(&token->number, &number, sizeof number);
  }
  return *end == 'U' ? end + 1 : end;
}

static const char *closing_quote(const char *at) {
  while (*at && *at != '"') at += at[0] == '\\' && at[1] ? 2 : 1;
  return at;
}

PtxLexer ptx_lexer_at(const char *text) {
  const char *at = after_blanks(text), *end = at;
  PtxToken token = {.text = at};
  if (*at == '"') {
    end = closing_quote(at + 1);
    token = (PtxToken){PTX_TOKEN_STRING, at + 1, (int)(end - at - 1), 0};
    return (PtxLexer){token, *end ? end + 1 : end};
  }
  if (is_digit(*at)) {
    end = after_number(at, &token);
  } else if (starts_word(*at)) {
    token.kind = PTX_TOKEN_WORD;
    end = after_word(at, true);
  } else if (*at == '.') {
    token.kind = PTX_TOKEN_DIRECTIVE;
    end = after_word(at + 1, false);
  } else if (*at) {
    token.kind = PTX_TOKEN_SIGN;
    end = at + 1;
  }
  token.length = (int)(end - at);
  return (PtxLexer){token, end};
}

PtxToken ptx_take(PtxLexer *lexer) {
  PtxToken token = lexer->token;
  *lexer = ptx_lexer_at(lexer->rest);
  return token;
}

bool ptx_token_is(PtxToken token, const char *text) {
  return token.kind != PTX_TOKEN_STRING && token.text[0] == text[0] &&
         strncmp(token.text, text, (size_t)token.length) == 0 && !text[token.length];
}

bool ptx_accept(PtxLexer *lexer, const char *text) {
  if (!ptx_token_is(lexer->token, text)) return false;
  ptx_take(lexer);
  return true;
}

bool ptx_expect(PtxLexer *lexer, const char *text, Error *error) {
  return ptx_accept(lexer, text) || ptx_unreadable(lexer, error);
}

int64_t ptx_take_integer(PtxLexer *lexer) {
  bool is_negative = false;
  for (;;) {
    if (ptx_accept(lexer, "-"))
      is_negative = !is_negative;
    else if (!ptx_accept(lexer, "+"))
      break;
  }
  uint64_t number = lexer->token.kind == PTX_TOKEN_INTEGER ? ptx_take(lexer).number : 0;
  return (int64_t)(is_negative ? -number : number);
}

void ptx_skip_past(PtxLexer *lexer, const char *sign) {
  while (lexer->token.kind != PTX_TOKEN_END && !ptx_token_is(ptx_take(lexer), sign)) continue;
}

bool ptx_skip_braces(PtxLexer *lexer) {
  int depth = 0;
  const char *at = lexer->token.text;
  do {
    at += strcspn(at, "{}/\"");
    if (starts_comment(at)) {
      at = after_comment(at);
      continue;
    }
    if (*at == '"') at = closing_quote(at + 1);
    if (!*at) return false;
    depth += (*at == '{') - (*at == '}');
    at++;
  } while (depth > 0);
  *lexer = ptx_lexer_at(at);
  return true;
}

bool ptx_unreadable(const PtxLexer *lexer, Error *error) {
  const char *text = lexer->token.text;
  int length = (int)strcspn(text, "\r\n");
  if (lexer->token.kind == PTX_TOKEN_END)
    return error_set(error, ERROR_MACHINE, "the compiler's PTX ends too soon");
  return error_set(error, ERROR_MACHINE, "upsweep cannot read the compiler's PTX at \"%.*s\"",
                   length < 60 ? length : 60, text);
}
