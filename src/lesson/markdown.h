// Markdown as a flat list of blocks that know their lines. md4c does the parsing.
#pragma once

#include "base/error.h"
#include "figure/scene.h"

typedef struct {
  const char *text;  // For a value, what stood between its braces.
  Font font;
  bool is_value;
  bool window_only;  // It is the text of a link to "only:window".
  int line;
} MarkdownSpan;

typedef enum { MARKDOWN_PARAGRAPH, MARKDOWN_HEADING, MARKDOWN_CODE } MarkdownKind;

typedef struct {
  MarkdownKind kind;
  int line;              // For code, that of its first line.
  int level;             // A heading's level, or how deep in lists anything else is.
  const char *language;  // Of code; may be "".
  const char *marker;    // Of a list's item, or NULL.
  bool quoted;
  const char *unsupported;  // "an image", or the like, that it seems to hold; else NULL.
  ARRAY(MarkdownSpan) spans;
} MarkdownBlock;

typedef ARRAY(MarkdownBlock) MarkdownBlocks;

// Takes a byte order mark and any kind of line ending. On failure, sets the error's line.
bool markdown_read(Arena *arena, const char *text, size_t size, MarkdownBlocks *blocks,
                   Error *error);
const char *markdown_plain(Arena *arena, const MarkdownBlock *block);
