// md4c reports no positions, but most of the text that it hands over points into the source, and
// lines are counted from that.
#include "lesson/markdown.h"

#include <md4c.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "lesson/address.h"
#include "lesson/dollars.h"
#include "options/words.h"

enum { DIALECT = MD_FLAG_NOHTML | MD_FLAG_TABLES };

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
  const char *link;
  bool in_table;
  int images;                                // How many are open.
  const DollarPair *formula, *formulas_end;  // The next one, or the one that is being passed.
  bool in_formula;
} MarkdownReader;

static bool in_source(const MarkdownReader *reader, const char *text) {
  return (uintptr_t)text >= (uintptr_t)reader->source && (uintptr_t)text < (uintptr_t)reader->end;
}

static void count_lines_to(MarkdownReader *reader, const char *text) {
  if (!in_source(reader, text)) return;
  for (; reader->counted < text; reader->counted++) reader->line += *reader->counted == '\n';
}

// The block or the cell that text goes to.
static MarkdownBlock *current(const MarkdownReader *reader) {
  MarkdownBlock *block = &ARRAY_LAST(reader->blocks);
  return block->cells.count ? &ARRAY_LAST(block->cells) : block;
}

static void end_span(MarkdownReader *reader) {
  if (!reader->pending.length && !reader->in_value) return;
  Font font = reader->code       ? FONT_MONO
              : reader->strong   ? FONT_BOLD
              : reader->emphasis ? FONT_ITALIC
                                 : FONT_REGULAR;
  MarkdownBlock *block = current(reader);
  ARRAY_PUSH(reader->arena, block->spans,
             (MarkdownSpan){.text = text_string(&reader->pending),
                            .font = font,
                            .is_value = reader->in_value,
                            .window_only = reader->window_only,
                            .line = reader->in_value ? reader->value_line : reader->line,
                            .link = reader->link});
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

// Whether it has a cell of dashes alone, as under a table's heading.
static bool has_table_rule(const char *text) {
  for (const char *bar = strchr(text, '|'); bar; bar = strchr(bar + 1, '|')) {
    size_t length = strspn(bar + 1, " :-");
    if (bar[1 + length] == '|' && memchr(bar + 1, '-', length)) return true;
  }
  return false;
}

static void note_unsupported(MarkdownBlock *block) {
  for (int i = 0; i < block->spans.count; i++)
    if (block->spans.items[i].font != FONT_MONO && has_table_rule(block->spans.items[i].text))
      block->unsupported = "a table that lacks a blank line above it or --- under each heading";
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

static int begin_cell(MarkdownReader *reader, MD_BLOCKTYPE type, const MD_BLOCK_TD_DETAIL *detail) {
  MarkdownBlock *table = &ARRAY_LAST(reader->blocks);
  Align align = detail->align == MD_ALIGN_RIGHT    ? ALIGN_RIGHT
                : detail->align == MD_ALIGN_CENTER ? ALIGN_CENTER
                                                   : ALIGN_LEFT;
  if (type == MD_BLOCK_TH) ARRAY_PUSH(reader->arena, table->columns, align);
  ARRAY_PUSH(reader->arena, table->cells, (MarkdownBlock){.line = reader->line});
  if (table->columns.count <= MARKDOWN_MOST_COLUMNS &&
      table->cells.count <= (MARKDOWN_MOST_ROWS + 1) * table->columns.count)
    return 0;
  error_set(reader->error, ERROR_INPUT, "a table may have %d columns and %d rows; split this one",
            MARKDOWN_MOST_COLUMNS, MARKDOWN_MOST_ROWS);
  return !words_blame(reader->error, table->line ? table->line : reader->line);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
  MarkdownReader *reader = data;
  Arena *arena = reader->arena;
  if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) return begin_cell(reader, type, detail);
  if (reader->in_table) return 0;
  if (end_block(reader)) return 1;
  reader->in_table = type == MD_BLOCK_TABLE;
  if (reader->in_table) begin_block(reader, MARKDOWN_TABLE);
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
  if (type == MD_BLOCK_TABLE) reader->in_table = false;
  if (reader->in_table) return end_text(reader);
  if (end_block(reader)) return 1;
  if (type == MD_BLOCK_QUOTE) reader->quotes--;
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) reader->lists.count--;
  if (type == MD_BLOCK_CODE) reader->code--;
  return 0;
}

static const char *entity_text(const char *entity) {
  static const char *const NAMES[] = {"&amp;",  "&lt;",  "&gt;", "&quot;",
                                      "&nbsp;", "&lrm;", "&rlm;"};
  static const char *const CHARACTERS[] = {
      "&", "<", ">", "\"", "\u00a0", LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK};
  int known = text_find_name(entity, NAMES, COUNT_OF(NAMES));
  return known < 0 ? entity : CHARACTERS[known];
}

static int change_style(MarkdownReader *reader, MD_SPANTYPE type, int change) {
  if (end_text(reader)) return 1;
  if (type == MD_SPAN_STRONG) reader->strong += change;
  if (type == MD_SPAN_EM) reader->emphasis += change;
  if (type == MD_SPAN_CODE) reader->code += change;
  if (type == MD_SPAN_IMG) reader->images += change;
  if (type == MD_SPAN_A) reader->window_only = false, reader->link = NULL;
  return 0;
}

// Whether a picture or a formula here can be a block of its own, which ends the paragraph.
static bool may_stand_alone(const MarkdownReader *reader) {
  return !reader->block_open || ARRAY_LAST(reader->blocks).kind == MARKDOWN_PARAGRAPH;
}

static const char *attribute_text(Arena *arena, MD_ATTRIBUTE attribute) {
  Text text = {.arena = arena};
  for (int i = 0; attribute.size && attribute.substr_offsets[i] < attribute.size; i++) {
    const char *part = arena_strndup(arena, attribute.text + attribute.substr_offsets[i],
                                     attribute.substr_offsets[i + 1] - attribute.substr_offsets[i]);
    text_append(&text, attribute.substr_types[i] == MD_TEXT_ENTITY ? entity_text(part) : part);
  }
  return text_string(&text);
}

static int begin_picture(MarkdownReader *reader, const MD_SPAN_IMG_DETAIL *detail) {
  if (!may_stand_alone(reader)) {
    open_block(reader)->unsupported = "a picture in a table or a heading";
    return 0;
  }
  if (end_block(reader)) return 1;
  count_lines_to(reader, detail->src.text);
  begin_block(reader, MARKDOWN_PICTURE)->file =
      address_decoded(reader->arena, attribute_text(reader->arena, detail->src));
  return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data) {
  MarkdownReader *reader = data;
  if (change_style(reader, type, 1)) return 1;
  if (type == MD_SPAN_IMG && reader->images == 1) return begin_picture(reader, detail);
  if (type != MD_SPAN_A) return 0;
  const char *target = attribute_text(reader->arena, ((const MD_SPAN_A_DETAIL *)detail)->href);
  reader->window_only = text_equal(target, "only:window");
  reader->link = address_of_link(reader->arena, target);
  return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
  (void)detail;
  MarkdownReader *reader = data;
  if (change_style(reader, type, -1)) return 1;
  bool ends_picture =
      reader->block_open && !reader->images && ARRAY_LAST(reader->blocks).kind == MARKDOWN_PICTURE;
  return ends_picture && end_block(reader);
}

static int add_formula(MarkdownReader *reader, const DollarPair *pair) {
  bool stands_alone = pair->is_double && pair->formula && may_stand_alone(reader);
  if (stands_alone ? end_block(reader) : end_text(reader)) return 1;
  MarkdownBlock *block = stands_alone ? begin_block(reader, MARKDOWN_FORMULA) : open_block(reader);
  if (!block->line) block->line = reader->line;
  if (pair->problem) block->unsupported = pair->problem;
  text_append(&reader->pending, pair->text);
  end_span(reader);
  ARRAY_LAST(current(reader)->spans).formula = pair->formula;
  return stands_alone && end_block(reader);
}

// Spaces begin no paragraph, and a picture's description has no values.
static void add_character(MarkdownReader *reader, const char *at, bool escaped) {
  if (!reader->block_open && (*at == ' ' || *at == '\n')) return;
  MarkdownBlock *block = open_block(reader);
  if (!block->line) block->line = reader->line;
  bool opens = *at == '{' && !escaped && !reader->in_value && !reader->images;
  if (opens || (*at == '}' && reader->in_value))
    end_span(reader);
  else
    text_append_bytes(&reader->pending, at, 1);
  if (opens) reader->in_value = true, reader->value_line = reader->line;
}

static int add_words(MarkdownReader *reader, const char *text, size_t size) {
  bool is_source = in_source(reader, text);
  // An escaped character comes alone, and follows its backslash in the source.
  bool escaped = size == 1 && is_source && text > reader->source && text[-1] == '\\';
  for (const char *at = text; at < text + size; at++) {
    int offset = is_source ? (int)(at - reader->source) : -1;
    while (reader->formula != reader->formulas_end && reader->formula->end <= offset)
      reader->formula++;
    const DollarPair *pair = reader->formula;
    if (pair == reader->formulas_end || offset < pair->start) {
      add_character(reader, at, escaped);
      continue;
    }
    if (offset == pair->start && add_formula(reader, pair)) return 1;
    reader->in_formula = offset + 1 < pair->end;
  }
  return 0;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data) {
  MarkdownReader *reader = data;
  count_lines_to(reader, text);
  if (type == MD_TEXT_NORMAL) return add_words(reader, text, size);
  if (type == MD_TEXT_SOFTBR || type == MD_TEXT_BR) {
    if (!reader->in_formula) add_character(reader, type == MD_TEXT_BR ? "\n" : " ", false);
    return 0;
  }
  MarkdownBlock *block = open_block(reader);
  if (!block->line) block->line = reader->line;
  const char *part = arena_strndup(reader->arena, text, size);
  text_append(&reader->pending, type == MD_TEXT_ENTITY ? entity_text(part) : part);
  return 0;
}

static const char *normalized(Arena *arena, const char *text, size_t size) {
  const char *end = text + size;
  Text copy = {.arena = arena};
  for (; text < end; text++) {
    if (*text == '\r' && text + 1 < end && text[1] == '\n') continue;
    text_append_bytes(&copy, *text == '\r' ? "\n" : text, 1);
  }
  return text_string(&copy);
}

// The first line with a zero byte, or one that is no part of a character; 0 if there is none.
static int first_stray_line(const char *text, size_t size) {
  int line = 1;
  for (const char *at = text; at < text + size;) {
    const char *start = at;
    uint32_t character = utf8_next(&at);
    if (!character || (character == UTF8_REPLACEMENT && at == start + 1)) return line;
    line += character == '\n' || (character == '\r' && *at != '\n');
  }
  return 0;
}

// Where # is typed with Option, the space after it often is too, and is then a no-break one.
static void mend_headings(char *source) {
  for (char *at = source; (at = strstr(at, "#\u00A0")); at++) {
    const char *start = at;
    while (start > source && start[-1] == '#') start--;
    if (start == source || start[-1] == '\n') memset(at + 1, ' ', strlen("\u00A0"));
  }
}

static bool read_from_line(Arena *arena, const char *text, size_t size, int line,
                           MarkdownBlocks *blocks, Error *error) {
  int stray_line = first_stray_line(arena_strndup(arena, text, size), size);
  if (stray_line) {
    error_set(error, ERROR_INPUT, "this is not UTF-8 text; save it as UTF-8");
    return words_blame(error, stray_line);
  }
  char *source = utf8_repaired(arena, utf8_past_mark(normalized(arena, text, size)));
  mend_headings(source);
  DollarPairs formulas = dollars_take(arena, source, DIALECT);
  MarkdownReader reader = {.arena = arena,
                           .error = error,
                           .source = source,
                           .end = source + strlen(source),
                           .counted = source,
                           .line = line,
                           .pending = {.arena = arena},
                           .formula = formulas.items,
                           .formulas_end = formulas.count ? formulas.items + formulas.count : NULL};
  MD_PARSER parser = {.flags = DIALECT,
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

bool markdown_read(Arena *arena, const char *text, size_t size, MarkdownBlocks *blocks,
                   Error *error) {
  return read_from_line(arena, text, size, 1, blocks, error);
}

bool markdown_read_fenced(Arena *arena, const MarkdownBlock *fenced, MarkdownBlocks *blocks,
                          Error *error) {
  const char *source = markdown_plain(arena, fenced);
  return read_from_line(arena, source, strlen(source), fenced->line, blocks, error);
}

const char *markdown_plain(Arena *arena, const MarkdownBlock *block) {
  Text text = {.arena = arena};
  for (int i = 0; i < block->spans.count; i++) {
    const MarkdownSpan *span = &block->spans.items[i];
    text_printf(&text, span->is_value ? "{%s}" : "%s", span->text);
  }
  return text_string(&text);
}
