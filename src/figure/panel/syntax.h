// Just enough of CUDA's syntax to colour it.
#pragma once

#include <stdbool.h>

#include "base/array.h"

typedef enum { TOKEN_PLAIN, TOKEN_KEYWORD, TOKEN_BUILTIN, TOKEN_NUMBER, TOKEN_COMMENT } TokenKind;

typedef struct {
  const char *text;      // With tabs as spaces, and no line ending.
  unsigned char *kinds;  // A TokenKind for each byte.
  int length;
  bool annotation;  // It only names something for the figure.
} SyntaxLine;

typedef ARRAY(SyntaxLine) SourceLines;

SourceLines syntax_read(Arena *arena, const char *source);
