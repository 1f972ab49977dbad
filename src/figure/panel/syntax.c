#include "figure/panel/syntax.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

static const char KEYWORDS[] =
    " T auto bool break case char const constexpr continue default do double else extern false "
    "float for if inline int long return short signed sizeof static struct switch template true "
    "typedef typename unsigned using void volatile while __global__ __device__ __host__ __shared__ "
    "__restrict__ __forceinline__ ";
static const char BUILTINS[] = " threadIdx blockIdx blockDim gridDim warpSize ";
static const char ANNOTATIONS[] = " name_shared name_tile name_register name_phase ";

static bool is_listed(const char *list, const char *word, int length) {
  for (const char *at = list; (at = strchr(at, ' '));)
    if (strncmp(++at, word, (size_t)length) == 0 && at[length] == ' ') return true;
  return false;
}

static int word_length(const char *text) {
  int length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  return length;
}

static TokenKind read_word(SyntaxLine *line, const char *word, int length) {
  if (isdigit((unsigned char)*word)) return TOKEN_NUMBER;
  if (is_listed(KEYWORDS, word, length) || (word > line->text && word[-1] == '#'))
    return TOKEN_KEYWORD;
  if (is_listed(ANNOTATIONS, word, length)) line->annotation = true;
  bool is_builtin = text_starts_with(word, "__") || text_starts_with(word, "atomic") ||
                    is_listed(BUILTINS, word, length);
  return is_builtin ? TOKEN_BUILTIN : TOKEN_PLAIN;
}

// Returns the token's length.
static int read_token(bool *in_comment, SyntaxLine *line, const char *at, TokenKind *kind) {
  *kind = TOKEN_COMMENT;
  if (*in_comment || text_starts_with(at, "/*")) {
    const char *end = strstr(*in_comment ? at : at + 2, "*/");
    *in_comment = !end;
    return end ? (int)(end + 2 - at) : (int)strlen(at);
  }
  if (text_starts_with(at, "//")) return (int)strlen(at);
  if (*at == '"') {
    const char *end = strchr(at + 1, '"');
    *kind = TOKEN_NUMBER;
    return end ? (int)(end + 1 - at) : (int)strlen(at);
  }
  int length = word_length(at);
  *kind = length ? read_word(line, at, length) : TOKEN_PLAIN;
  return length ? length : 1;
}

static SyntaxLine read_line(Arena *arena, bool *in_comment, const char *start, size_t length) {
  Text text = {.arena = arena};
  while (length && isspace((unsigned char)start[length - 1])) length--;
  for (size_t i = 0; i < length; i++)
    if (start[i] == '\t')
      text_append(&text, "  ");
    else
      text_append_bytes(&text, start + i, 1);
  SyntaxLine line = {.text = text_string(&text),
                     .kinds = arena_alloc(arena, (size_t)text.length + 1),
                     .length = text.length};
  for (int at = 0; at < line.length;) {
    TokenKind kind;
    int token_length = read_token(in_comment, &line, line.text + at, &kind);
    memset(line.kinds + at, (int)kind, (size_t)token_length);
    at += token_length;
  }
  return line;
}

SourceLines syntax_read(Arena *arena, const char *source) {
  SourceLines lines = {0};
  bool in_comment = false;
  source = utf8_past_mark(source);
  while (*source) {
    size_t length = strcspn(source, "\n");
    ARRAY_PUSH(arena, lines, read_line(arena, &in_comment, source, length));
    source += length + (source[length] != '\0');
  }
  return lines;
}
