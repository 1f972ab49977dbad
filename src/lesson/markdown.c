// md4c reports no positions, but most of the text that it hands over points into the source, and
// lines are counted from that.
#include "lesson/markdown.h"

#include <md4c.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "options/words.h"

typedef struct {
  Arena *arena;
  Error *error;
  const char *source, *end;
  const char *counted;  // Up to here, the source has `line` lines.
  int line;

  MarkdownBlocks blocks;
  bool block_open;
  IntArray lists;  // The next item's number in each open list; -1 for bullets.
  const char *marker;
  int quotes, strong, emphasis, code;
  Text pending;  // The span that is being gathered.
  bool in_value, window_only;
  int value_line;
} MarkdownReader;

static bool in_source(const MarkdownReader *reader, const char *text) {
  return (uintptr_t)text >= (uintptr_t)reader->source && (uintptr_t)text < (uintptr_t)reader->end;
}

static void count_lines_to(MarkdownReader *reader, const char *text) {
  if (!in_source(reader, text)) return;
  for (; reader->counted < text; reader->counted++) reader->line += *reader->counted == '\n';
}

static void end_span(MarkdownReader *reader) {
  if (!reader->pending.length && !reader->in_value) return;
  Font font = reader->code       ? FONT_MONO
              : reader->strong   ? FONT_BOLD
              : reader->emphasis ? FONT_ITALIC
                                 : FONT_REGULAR;
  MarkdownBlock *block = &ARRAY_LAST(reader->blocks);
  ARRAY_PUSH(
      reader->arena, block->spans,
      (MarkdownSpan){text_string(&reader->pending), font, reader->in_value, reader->window_only,
                     reader->in_value ? reader->value_line : reader->line});
  reader->pending = (Text){.arena = reader->arena};
  reader->in_value = false;
}

// These return 1 to stop md4c.
static int end_text(MarkdownReader *reader) {
  if (reader->in_value) {
    error_set(reader->error, ERROR_INPUT, "this { has no }; write \\{ for a plain brace");
    return !words_blame(reader->error, reader->value_line);
  }
  end_span(reader);
  return 0;
}

static MarkdownBlock *begin_block(MarkdownReader *reader, MarkdownKind kind) {
  ARRAY_PUSH(reader->arena, reader->blocks,
             (MarkdownBlock){.kind = kind,
                             .level = reader->lists.count,
                             .marker = reader->marker,
                             .quoted = reader->quotes > 0});
  reader->marker = NULL;
  reader->block_open = true;
  return &ARRAY_LAST(reader->blocks);
}

// A paragraph begins with its text, since md4c reports none in a tight list.
static MarkdownBlock *open_block(MarkdownReader *reader) {
  return reader->block_open ? &ARRAY_LAST(reader->blocks) : begin_block(reader, MARKDOWN_PARAGRAPH);
}

static void note_unsupported(MarkdownBlock *block) {
  for (int i = 0; i < block->spans.count; i++) {
    const MarkdownSpan *span = &block->spans.items[i];
    const char *dollar = strchr(span->text, '$'), *command = dollar ? strchr(dollar, '\\') : NULL;
    if (span->font == FONT_MONO) continue;
    if (command && strchr(command, '$')) block->unsupported = "TeX maths";
    if (strstr(span->text, "|--") || strstr(span->text, "| --")) block->unsupported = "a table";
  }
}

static int end_block(MarkdownReader *reader) {
  if (!reader->block_open) return 0;
  reader->block_open = false;
  if (!ARRAY_LAST(reader->blocks).line) ARRAY_LAST(reader->blocks).line = reader->line;
  if (end_text(reader)) return 1;
  note_unsupported(&ARRAY_LAST(reader->blocks));
  return 0;
}

static void begin_code(MarkdownReader *reader, const MD_BLOCK_CODE_DETAIL *detail) {
  MarkdownBlock *block = begin_block(reader, MARKDOWN_CODE);
  const MD_ATTRIBUTE *info = &detail->info;
  block->language = info->size ? arena_strndup(reader->arena, info->text, info->size) : "";
  count_lines_to(reader, info->text);
  if (info->size) block->line = reader->line + 1;
  reader->code++;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
  MarkdownReader *reader = data;
  Arena *arena = reader->arena;
  if (end_block(reader)) return 1;
  if (type == MD_BLOCK_QUOTE) reader->quotes++;
  if (type == MD_BLOCK_UL) ARRAY_PUSH(arena, reader->lists, -1);
  if (type == MD_BLOCK_OL)
    ARRAY_PUSH(arena, reader->lists, (int)((MD_BLOCK_OL_DETAIL *)detail)->start);
  if (type == MD_BLOCK_LI && reader->lists.count) {
    int *number = &ARRAY_LAST(reader->lists);
    reader->marker = *number < 0 ? "•" : arena_printf(arena, "%d.", (*number)++);
  }
  if (type == MD_BLOCK_H)
    begin_block(reader, MARKDOWN_HEADING)->level = (int)((MD_BLOCK_H_DETAIL *)detail)->level;
  if (type == MD_BLOCK_CODE) begin_code(reader, detail);
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data) {
  (void)detail;
  MarkdownReader *reader = data;
  if (end_block(reader)) return 1;
  if (type == MD_BLOCK_QUOTE) reader->quotes--;
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) reader->lists.count--;
  if (type == MD_BLOCK_CODE) reader->code--;
  return 0;
}

static int change_style(MarkdownReader *reader, MD_SPANTYPE type, int change) {
  if (end_text(reader)) return 1;
  if (type == MD_SPAN_STRONG) reader->strong += change;
  if (type == MD_SPAN_EM) reader->emphasis += change;
  if (type == MD_SPAN_CODE) reader->code += change;
  if (type == MD_SPAN_A) reader->window_only = false;
  return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data) {
  MarkdownReader *reader = data;
  if (change_style(reader, type, 1)) return 1;
  if (type == MD_SPAN_IMG) open_block(reader)->unsupported = "an image";
  if (type != MD_SPAN_A) return 0;
  MD_ATTRIBUTE target = ((const MD_SPAN_A_DETAIL *)detail)->href;
  reader->window_only =
      target.size &&
      text_equal(arena_strndup(reader->arena, target.text, target.size), "only:window");
  return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
  (void)detail;
  return change_style(data, type, -1);
}

static void add_entity(MarkdownReader *reader, const char *text, size_t size) {
  static const char *const NAMES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&nbsp;"};
  static const char *const CHARACTERS[] = {"&", "<", ">", "\"", "\u00a0"};
  const char *entity = arena_strndup(reader->arena, text, size);
  int known = text_find_name(entity, NAMES, COUNT_OF(NAMES));
  text_append(&reader->pending, known < 0 ? entity : CHARACTERS[known]);
}

static void add_words(MarkdownReader *reader, const char *text, size_t size) {
  // An escaped character comes alone, and follows its backslash in the source.
  bool escaped = size == 1 && in_source(reader, text) && text > reader->source && text[-1] == '\\';
  for (const char *at = text; at < text + size; at++) {
    bool opens = *at == '{' && !escaped && !reader->in_value;
    if (opens || (*at == '}' && reader->in_value))
      end_span(reader);
    else
      text_append_bytes(&reader->pending, at, 1);
    if (opens) reader->in_value = true, reader->value_line = reader->line;
  }
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data) {
  MarkdownReader *reader = data;
  open_block(reader);
  count_lines_to(reader, text);
  if (!ARRAY_LAST(reader->blocks).line) ARRAY_LAST(reader->blocks).line = reader->line;
  if (type == MD_TEXT_SOFTBR)
    text_append(&reader->pending, " ");
  else if (type == MD_TEXT_ENTITY)
    add_entity(reader, text, size);
  else if (type == MD_TEXT_NORMAL)
    add_words(reader, text, size);
  else
    text_append_bytes(&reader->pending, text, size);
  return 0;
}

static const char *normalized(Arena *arena, const char *text, size_t size) {
  const char *end = text + size;
  Text copy = {.arena = arena};
  for (; text < end; text++) {
    if (*text == '\r' && text + 1 < end && text[1] == '\n') continue;
    text_append_bytes(&copy, *text == '\r' ? "\n" : text, 1);
  }
  return utf8_repaired(arena, utf8_past_mark(text_string(&copy)));
}

bool markdown_read(Arena *arena, const char *text, size_t size, MarkdownBlocks *blocks,
                   Error *error) {
  if (memchr(text, 0, size)) {
    error_set(error, ERROR_INPUT, "this is not UTF-8 text; save it as UTF-8");
    return words_blame(error, 1);
  }
  const char *source = normalized(arena, text, size);
  MarkdownReader reader = {.arena = arena,
                           .error = error,
                           .source = source,
                           .end = source + strlen(source),
                           .counted = source,
                           .line = 1,
                           .pending = {.arena = arena}};
  MD_PARSER parser = {.flags = MD_FLAG_NOHTML,
                      .enter_block = enter_block,
                      .leave_block = leave_block,
                      .enter_span = enter_span,
                      .leave_span = leave_span,
                      .text = add_text};
  error->kind = ERROR_NONE;
  if (md_parse(source, (MD_SIZE)strlen(source), &parser, &reader) != 0 && !error->kind)
    return error_set(error, ERROR_MACHINE, "there is not enough memory to read this Markdown");
  *blocks = reader.blocks;
  return !error->kind;
}

const char *markdown_plain(Arena *arena, const MarkdownBlock *block) {
  Text text = {.arena = arena};
  for (int i = 0; i < block->spans.count; i++) {
    const MarkdownSpan *span = &block->spans.items[i];
    text_printf(&text, span->is_value ? "{%s}" : "%s", span->text);
  }
  return text_string(&text);
}
