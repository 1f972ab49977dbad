// Markdown as a flat list of blocks that know their lines. md4c does the parsing.
#pragma once

#include "base/error.h"
#include "figure/maths/maths.h"

enum { MARKDOWN_MOST_COLUMNS = 12, MARKDOWN_MOST_ROWS = 200 };

typedef struct {
  const char *text;  // For a value, what stood between its braces; for a formula, its plain form.
  Font font;
  bool is_value;
  bool window_only;  // It is the text of a link to "only:window".
  int line;
  const char *link;  // A web or mail address in ASCII, or NULL.
  const Maths *formula;
} MarkdownSpan;

typedef enum {
  MARKDOWN_PARAGRAPH,
  MARKDOWN_HEADING,
  MARKDOWN_CODE,
  MARKDOWN_FORMULA,  // Between double dollar signs. It is the one span.
  MARKDOWN_PICTURE,  // Its spans say what it shows.
  MARKDOWN_TABLE,
} MarkdownKind;

typedef struct MarkdownBlock {
  MarkdownKind kind;
  int line;              // For code, that of its first line.
  int level;             // A heading's level, or how deep in lists anything else is.
  const char *language;  // Of code; may be "".
  const char *marker;    // Of a list's item, or NULL.
  bool quoted;
  const char *unsupported;  // "a formula with \foo", or the like, that it seems to hold; else NULL.
  ARRAY(MarkdownSpan) spans;
  const char *file;                   // Of a picture.
  ARRAY(struct MarkdownBlock) cells;  // Of a table, row by row from its heading.
  ARRAY(Align) columns;
} MarkdownBlock;

typedef ARRAY(MarkdownBlock) MarkdownBlocks;

// Takes a byte order mark and any kind of line ending, but only UTF-8. On failure, sets the error's
// line.
bool markdown_read(Arena *arena, const char *text, size_t size, MarkdownBlocks *blocks,
                   Error *error);
// The Markdown inside a fenced block, with the lines that it has in the file.
bool markdown_read_fenced(Arena *arena, const MarkdownBlock *fenced, MarkdownBlocks *blocks,
                          Error *error);
const char *markdown_plain(Arena *arena, const MarkdownBlock *block);
