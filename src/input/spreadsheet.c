#include "input/spreadsheet.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "input/layout.h"

static bool holds_data(const LayoutColumn *column) {
  return !column->is_label && (column->numeric || column->others);
}

static Span name_of(const TableLayout *layout, int column) {
  return layout->header.begin ? cells_at(layout->header, layout->delimiter, column) : (Span){0};
}

static const char *describe_column(Arena *arena, const TableLayout *layout, int column) {
  Span name = name_of(layout, column);
  if (!span_length(name)) return arena_printf(arena, "%d", column + 1);
  return arena_printf(arena, "%d (%s)", column + 1, document_quote(arena, name));
}

// "2 ("height") or 3 ("weight")"
static const char *describe_choices(Arena *arena, const TableLayout *layout) {
  enum { MOST_NAMED = 8 };
  const char *choices[MOST_NAMED + 1];
  int count = 0;
  for (int i = 0; i < layout->columns.count && count <= MOST_NAMED; i++) {
    if (!holds_data(&layout->columns.items[i])) continue;
    choices[count] = count == MOST_NAMED ? "another" : describe_column(arena, layout, i);
    count++;
  }
  return text_alternatives(arena, choices, count);
}

static bool find_column(NumbersReader *reading, const TableLayout *layout, int *found) {
  const char *wanted = reading->format.column;
  int matches = 0;
  if (layout->header.begin) {
    CellCursor names = cells_of(layout->header, layout->delimiter);
    Span name;
    for (int i = 0; cells_next(&names, &name); i++)
      if (span_is(name, wanted) && !matches++) *found = i;
  }
  if (matches == 1) return true;

  char *end;
  long number = strtol(wanted, &end, 10);
  if (!*end && number >= 1 && number <= layout->columns.count) {
    *found = (int)number - 1;
    return true;
  }
  return error_of_option(reading->error, "column", "there is %s column \"%s\"; --column takes %s",
                         matches ? "more than one" : "no", wanted,
                         describe_choices(reading->arena, layout));
}

// A heading may be years, and a total may have any name, so these lines are kept and pointed out.
static void doubt_first_line(NumbersReader *reading, const TableLayout *layout) {
  Span rest = layout->data, first = rest;
  cells_next_line(&rest, &first);
  LineShape shape = cells_shape(first, layout->delimiter);
  if (reading->format.chosen.first_line || reading->notices[NOTICE_HEADING] || layout->lines < 2 ||
      shape.numeric + shape.words + shape.others < 2)
    return;
  reading_notice(reading, NOTICE_HEADING, first,
                 "was read as data (if it is a heading, give --header)");
}

static void doubt_last_line(NumbersReader *reading, Span last) {
  int count = reading->values.count;
  if (reading->format.chosen.last_line || count < 3) return;
  double sum = 0, size = 0;
  for (int i = 0; i < count - 1; i++) {
    sum += value_number(reading->values.items[i]);
    size += fabs(value_number(reading->values.items[i]));
  }
  Value total = ARRAY_LAST(reading->values);
  if (size > 0 && fabs(sum - value_number(total)) <= (total.type == VALUE_F32) * size * FLT_EPSILON)
    reading_notice(reading, NOTICE_TOTAL, last,
                   "equals the sum of the others, and was kept (if it is a total, give --footer)");
}

static bool read_column(NumbersReader *reading, const TableLayout *layout, int column) {
  Span last = {0};
  for (Span rest = layout->data, line; cells_next_line(&rest, &line);) {
    if (layout_skips(layout, line)) continue;
    Span cell = cells_at(line, layout->delimiter, column);
    last = span_length(cell) ? line : (Span){0};
    if (!last.begin)
      reading_notice(reading, NOTICE_EMPTY, line, "has no number in that column and was left out");
    else if (!reading_add_cell(reading, cell, layout->delimiter))
      return false;
  }
  doubt_first_line(reading, layout);
  if (last.begin && (layout->columns.count > 1 || layout->header.begin))
    doubt_last_line(reading, last);
  return true;
}

// "3, 1, 7," is a list as C writes it, but "3,1,7," has a fourth cell. A bar closes a Markdown row.
static void notice_empty_end(NumbersReader *reading, const TableLayout *layout, Span line) {
  CellCursor cursor = cells_of(line, layout->delimiter);
  Span cell = line, next;
  while (cells_next(&cursor, &next)) cell = next;
  bool is_list =
      layout->delimiter == ',' && !layout->header.begin && span_has(span_trimmed(line), ' ');
  if (!span_length(cell) && !is_list && layout->delimiter != '|')
    reading_notice(reading, NOTICE_EMPTY, line, "ends with an empty cell, which was left out");
}

static bool read_cells(NumbersReader *reading, const TableLayout *layout, Span line) {
  CellCursor cursor = cells_of(line, layout->delimiter);
  bool after_number = false, after_gap = false;
  Span cell;
  for (int i = 0; cells_next(&cursor, &cell); i++) {
    if (!span_length(cell)) {
      after_gap = after_number;
    } else if (i < layout->columns.count && layout->columns.items[i].is_label) {
      reading_notice(reading, NOTICE_LAYOUT, cell, "was read as a label");
    } else {
      if (after_gap) reading_notice(reading, NOTICE_EMPTY, cell, "follows an empty cell");
      int before = reading->values.count;
      if (!reading_add_cell(reading, cell, layout->delimiter)) return false;
      if (reading->format.table && layout->delimiter == ';' && reading->values.count > before + 1)
        return reading_refuse(reading, cell, "is several numbers in one cell; \"/\" ends a row");
      after_number = true;
      after_gap = false;
    }
  }
  return true;
}

static bool read_line(NumbersReader *reading, const TableLayout *layout, Span line) {
  bool is_loose = layout->delimiter == ',' || layout->delimiter == DELIMITER_BLANKS;
  notice_empty_end(reading, layout, line);
  if (!is_loose || reading->format.chosen.decimal == DECIMAL_COMMA || layout->has_labels ||
      span_has(line, '"') || span_has(line, '\''))
    return read_cells(reading, layout, line);
  bool is_csv = (layout->lines > 1 || layout->header.begin) && !span_has(line, ' ');
  return reading_add_words(reading, line,
                           is_csv && (reading->format.table || layout->header.begin));
}

static bool read_table(NumbersReader *reading, const TableLayout *layout) {
  for (Span rest = layout->data, line; cells_next_line(&rest, &line);) {
    if (layout_skips(layout, line)) {
      if (span_has(line, '#')) continue;
      if (!reading->notices[NOTICE_EMPTY])
        reading->notices[NOTICE_EMPTY] =
            arena_printf(reading->arena, "line %d was read as an empty row",
                         document_line_of(reading->text, line.begin));
    } else {
      if (!read_line(reading, layout, line)) return false;
      // "1 2 /" has ended its own row.
      if (span_trimmed(line).end[-1] == '/' && span_length(rest)) continue;
    }
    reading_end_row(reading);
  }
  if (layout->has_labels) doubt_first_line(reading, layout);
  return true;
}

// Or else it is one list that was wrapped over several lines.
static bool looks_like_columns(const TableLayout *layout) {
  if (layout->header.begin || layout->has_labels) return true;
  if (layout->ragged || layout->delimiter == DELIMITER_BLANKS) return false;
  Span rest = layout->data, line = rest;
  cells_next_line(&rest, &line);
  if (layout->delimiter != ',') return true;
  for (const char *at = line.begin; at + 1 < line.end; at++)
    if (at[0] == ',' && at[1] == ' ') return false;
  return span_trimmed(line).end[-1] != ',';
}

static bool ask_for_column(NumbersReader *reading, const TableLayout *layout, int count) {
  bool may_be_one = layout->delimiter == ',' && count == 2 && !layout->header.begin;
  return error_of_option(
      reading->error, "column", "there are %d columns of numbers; pick one with --column: %s%s",
      count, describe_choices(reading->arena, layout),
      may_be_one ? ". If the commas are decimal ones, give --decimal comma" : "");
}

static bool read_list(NumbersReader *reading, const TableLayout *layout) {
  int count = 0, column = 0;
  for (int i = 0; i < layout->columns.count; i++)
    if (holds_data(&layout->columns.items[i]) && !count++) column = i;

  if (layout->lines > 1 && count == 1) {
    if (layout->has_labels)
      reading->notices[NOTICE_LAYOUT] =
          arena_printf(reading->arena, "only column %s was read",
                       describe_column(reading->arena, layout, column));
    return read_column(reading, layout, column);
  }
  if (layout->lines > 1 && looks_like_columns(layout))
    return ask_for_column(reading, layout, count);
  if (layout->lines > 1)
    reading->notices[NOTICE_LAYOUT] =
        arena_printf(reading->arena, "the %d lines were read as one list (--column picks a column)",
                     layout->lines);
  for (Span rest = layout->data, line; cells_next_line(&rest, &line);)
    if (!layout_skips(layout, line) && !read_line(reading, layout, line)) return false;
  return true;
}

// "--column 2024" shows that "Name,2023,2024" is a heading.
static bool first_line_names_column(const NumbersReader *reading, const TableLayout *layout) {
  const char *wanted = reading->format.column;
  if (!wanted || reading->format.chosen.first_line || reading->notices[NOTICE_HEADING])
    return false;
  char *end;
  long number = strtol(wanted, &end, 10);
  Span rest = layout->data, line = rest, name;
  if ((!*end && number <= layout->columns.count) || !cells_next_line(&rest, &line)) return false;
  for (CellCursor names = cells_of(line, layout->delimiter); cells_next(&names, &name);)
    if (span_is(name, wanted)) return true;
  return false;
}

bool spreadsheet_read(NumbersReader *reading) {
  TableLayout layout = layout_of(reading);
  if (first_line_names_column(reading, &layout)) {
    reading->format.chosen.first_line = LINE_IS_NOT_DATA;
    layout = layout_of(reading);
    reading_notice(reading, NOTICE_HEADING, layout.header.begin ? layout.header : reading->text,
                   "was read as a heading");
  }
  if (!layout.lines) return true;
  if (reading->format.table && reading->format.column)
    return error_of_option(reading->error, "column", "--column does not apply to a table");
  if (reading->format.table) return read_table(reading, &layout);
  if (!reading->format.column) return read_list(reading, &layout);
  int column = 0;
  return find_column(reading, &layout, &column) && read_column(reading, &layout, column);
}
