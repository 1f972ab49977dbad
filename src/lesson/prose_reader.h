// From Markdown's blocks to prose.
#pragma once

#include "lesson/attachments.h"
#include "lesson/markdown.h"
#include "lesson/prose.h"

typedef struct {
  Arena *arena;
  // Gives a value its place among its page's, or -1 on failure. With none, braces are plain text.
  int (*add_value)(void *owner, const MarkdownSpan *span);
  void *owner;
  Attachments *attachments;  // With none, a picture is shown as its description.
  // Of what will not look as meant, each starting with `path` and a line. May be NULL.
  NameArray *notices;
  const char *path;
} ProseReader;

// Adds the block to `prose`. It fails only if `add_value` does.
bool prose_read(const ProseReader *reader, const MarkdownBlock *block, Prose *prose);
