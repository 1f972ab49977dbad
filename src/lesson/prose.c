#include "lesson/prose.h"

#include <string.h>

#include "base/integers.h"
#include "lesson/prose_passage.h"

static const char *past_lines(const char *text, int count) {
  for (; count > 0 && *text; count--) {
    text += strcspn(text, "\n");
    text += *text == '\n';
  }
  return text;
}

static int pieces_of(const ProseBlock *block) {
  int count = block->table ? block->table->end_row - block->table->first_row : 0;
  if (block->listing && block->spans.count)
    for (const char *at = block->spans.items->text; *at; at = past_lines(at, 1)) count++;
  return int_max(1, count);
}

int prose_pieces(const Prose *prose) {
  int count = 0;
  for (int i = 0; i < prose->count; i++) count += pieces_of(&prose->items[i]);
  return count;
}

static ProseBlock part_of(Arena *arena, ProseBlock block, int first, int end) {
  if (end - first == pieces_of(&block)) return block;
  if (first > 0) block.marker = NULL;
  if (block.table) {
    ProseTable *table = arena_copy(arena, block.table, sizeof *table);
    table->end_row = table->first_row + end;
    table->first_row += first;
    block.table = table;
    return block;
  }
  ProseSpan *span = arena_copy(arena, block.spans.items, sizeof *span);
  const char *start = past_lines(span->text, first);
  span->text = arena_strndup(arena, start, (size_t)(past_lines(start, end - first) - start));
  block.spans.items = span;
  block.spans.count = block.spans.capacity = 1;
  return block;
}

Prose prose_slice(Arena *arena, const Prose *prose, int first, int count) {
  Prose slice = {0};
  for (int i = 0; i < prose->count && first + count > 0; i++) {
    int pieces = pieces_of(&prose->items[i]);
    int start = int_max(0, first), end = int_min(pieces, first + count);
    if (start < end) ARRAY_PUSH(arena, slice, part_of(arena, prose->items[i], start, end));
    first -= pieces;
  }
  return slice;
}

static ProseBlock block_for_slides(Arena *arena, const ProseBlock *block);

static const ProseTable *table_for_slides(Arena *arena, const ProseTable *table) {
  ProseTable *kept = arena_copy(arena, table, sizeof *table);
  ProseBlock *cells = ARENA_ARRAY(arena, ProseBlock, table->rows * table->columns);
  for (int i = 0; i < table->rows * table->columns; i++)
    cells[i] = block_for_slides(arena, &table->cells[i]);
  kept->cells = cells;
  return kept;
}

static ProseBlock block_for_slides(Arena *arena, const ProseBlock *block) {
  ProseBlock kept = *block;
  memset(&kept.spans, 0, sizeof kept.spans);
  if (block->table) kept.table = table_for_slides(arena, block->table);
  bool after_space = !block->listing;
  for (int i = 0; i < block->spans.count; i++) {
    ProseSpan span = block->spans.items[i];
    if (span.text && after_space) span.text += strspn(span.text, " ");
    if (span.window_only || (span.text && !*span.text)) continue;
    after_space = span.text && text_ends_with(span.text, " ");
    ARRAY_PUSH(arena, kept.spans, span);
  }
  return kept;
}

Prose prose_for_slides(Arena *arena, const Prose *prose) {
  Prose kept = {0};
  for (int i = 0; i < prose->count; i++) {
    ProseBlock block = block_for_slides(arena, &prose->items[i]);
    if (block.spans.count || block.table || block.picture) ARRAY_PUSH(arena, kept, block);
  }
  return kept;
}

static void append_spans(Text *text, const ProseBlock *block, const char *const *values) {
  for (int i = 0; i < block->spans.count; i++)
    text_append(text, prose_span_text(&block->spans.items[i], values));
}

static void append_table(Text *text, const ProseTable *table, const char *const *values) {
  for (int row = 0; row < table->end_row; row = row ? row + 1 : table->first_row)
    for (int column = 0; column < table->columns; column++) {
      text_append(text, column ? " | " : row ? "\n" : "");
      append_spans(text, &table->cells[row * table->columns + column], values);
    }
}

const char *prose_plain(Arena *arena, const Prose *prose, const char *const *values) {
  Text text = {.arena = arena};
  for (int i = 0; i < prose->count; i++) {
    const ProseBlock *block = &prose->items[i];
    if (i > 0) text_append(&text, "\n");
    if (block->marker) text_printf(&text, "%s ", block->marker);
    if (block->table) append_table(&text, block->table, values);
    append_spans(&text, block, values);
  }
  return text_string(&text);
}
