#include "lesson/prose_reader.h"

static void add_notice(const ProseReader *reader, int line, const char *text) {
  if (reader->notices)
    ARRAY_PUSH(reader->arena, *reader->notices,
               arena_printf(reader->arena, "%s:%d: %s", reader->path, line, text));
}

static bool read_spans(const ProseReader *reader, const MarkdownBlock *block, bool is_heading,
                       ProseBlock *read) {
  for (int i = 0; i < block->spans.count; i++) {
    const MarkdownSpan *span = &block->spans.items[i];
    ProseSpan copy = {.text = span->text,
                      .font = is_heading ? FONT_BOLD : span->font,
                      .window_only = span->window_only,
                      .link = span->link,
                      .formula = span->formula};
    if (span->is_value && reader->add_value) {
      copy.text = NULL;
      copy.value = reader->add_value(reader->owner, span);
      if (copy.value < 0) return false;
    } else if (span->is_value) {
      copy.text = arena_printf(reader->arena, "{%s}", span->text);
    }
    ARRAY_PUSH(reader->arena, read->spans, copy);
  }
  return true;
}

static bool read_table(const ProseReader *reader, const MarkdownBlock *block, ProseBlock *read) {
  int columns = block->columns.count, rows = block->cells.count / columns;
  ProseBlock *cells = ARENA_ARRAY(reader->arena, ProseBlock, block->cells.count);
  for (int i = 0; i < block->cells.count; i++)
    if (!read_spans(reader, &block->cells.items[i], i < columns, &cells[i])) return false;
  ProseTable table = {columns, rows, block->columns.items, cells, .first_row = 1, .end_row = rows};
  read->table = arena_copy(reader->arena, &table, sizeof table);
  return true;
}

// The rest of the lesson is still worth showing without it.
static void read_picture(const ProseReader *reader, const MarkdownBlock *block, ProseBlock *read) {
  Error error = {0};
  if (!reader->attachments) return;
  read->picture = attachments_picture(reader->attachments, block->file, &error);
  if (read->picture) return;
  add_notice(reader, block->line,
             arena_printf(reader->arena, "a picture is left out: %s", error.message));
  if (!read->spans.count) ARRAY_PUSH(reader->arena, read->spans, (ProseSpan){.text = block->file});
}

bool prose_read(const ProseReader *reader, const MarkdownBlock *block, Prose *prose) {
  bool is_heading = block->kind == MARKDOWN_HEADING;
  ProseBlock read = {.marker = block->marker,
                     .depth = is_heading ? 0 : block->level,
                     .listing = block->kind == MARKDOWN_CODE,
                     .is_formula = block->kind == MARKDOWN_FORMULA};
  if (block->unsupported)
    add_notice(reader, block->line,
               arena_printf(reader->arena, "a lesson cannot show %s, so this appears as plain text",
                            block->unsupported));
  if (!read_spans(reader, block, is_heading, &read) ||
      (block->columns.count && !read_table(reader, block, &read)))
    return false;
  if (block->kind == MARKDOWN_PICTURE) read_picture(reader, block, &read);
  ARRAY_PUSH(reader->arena, *prose, read);
  return true;
}
