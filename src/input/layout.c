#include "input/layout.h"

#include <string.h>
#include <strings.h>

#include "input/literal.h"

static bool is_comment(Span line) {
  line = span_trimmed(line);
  return span_length(line) > 1 && line.begin[0] == '#' && is_blank(line.begin[1]);
}

bool layout_skips(const TableLayout *layout, Span line) {
  CellCursor cursor = cells_of(line, layout->delimiter);
  for (Span cell; cells_next(&cursor, &cell);)
    if (span_length(cell)) return is_comment(line);
  return true;
}

static bool next_filled_line(const TableLayout *layout, Span *rest, Span *line) {
  while (cells_next_line(rest, line))
    if (!layout_skips(layout, *line)) return true;
  return false;
}

static bool has_name_above_number(const TableLayout *layout, Span line, Span below) {
  CellCursor upper = cells_of(line, layout->delimiter), lower = cells_of(below, layout->delimiter);
  for (Span name, number; cells_next(&upper, &name) && cells_next(&lower, &number);)
    if (cells_kind(name) == CELL_WORDS && cells_kind(number) == CELL_NUMERIC) return true;
  return false;
}

// Under "name,cm", "Al," and "Al,about 170" are data with a fault, not further headings.
static bool follows_header(const TableLayout *layout, Span line, int columns) {
  if (columns < 2 || !layout->header.begin ||
      cells_shape(layout->header, layout->delimiter).cells != columns)
    return false;
  return span_has_any(line, is_digit) || cells_shape(line, layout->delimiter).cells < columns;
}

// "Heights, 2024" is a heading, but "Alice,170" above "Bob,180" is not, and nor is "3 1 x 0".
static bool is_heading(const TableLayout *layout, Span line, Span below) {
  LineShape shape = cells_shape(line, layout->delimiter);
  // pandas and R give the column of row numbers no name.
  bool starts_empty = !span_length(cells_at(line, layout->delimiter, 0));
  if (!layout->header.begin && starts_empty && span_length(cells_at(below, layout->delimiter, 0)) &&
      shape.cells == cells_shape(below, layout->delimiter).cells)
    return true;
  if (!shape.words || shape.words < shape.numeric) return false;
  LineShape shape_below = cells_shape(below, layout->delimiter);
  if (!shape_below.numeric && !shape_below.others) return true;
  if (follows_header(layout, line, shape_below.cells)) return false;
  return !shape.numeric || shape_below.cells != shape.cells ||
         has_name_above_number(layout, line, below);
}

static void skip_headings(NumbersReader *reading, TableLayout *layout) {
  Span rest = layout->data, line, below, first = {0};
  LineChoice choice = reading->format.chosen.first_line;
  if (!next_filled_line(layout, &rest, &line)) return;
  layout->data.begin = line.begin;
  if (choice == LINE_IS_DATA) return;
  if (choice == LINE_IS_NOT_DATA) {
    layout->header = line;
    layout->data.begin = rest.begin;
    if (!next_filled_line(layout, &rest, &line)) return;
  }
  int count = 0;
  for (; next_filled_line(layout, &rest, &below) && is_heading(layout, line, below); line = below) {
    if (!count++) first = span_trimmed(line);
    layout->header = line;
  }
  layout->data.begin = line.begin;
  if (count == 1)
    reading_notice(reading, NOTICE_HEADING, first,
                   cells_shape(first, layout->delimiter).numeric
                       ? "was read as a heading (if it is data, give --no-header)"
                       : "was read as a heading");
  if (count > 1)
    reading_notice(reading, NOTICE_HEADING, first,
                   arena_printf(reading->arena, "and the lines down to %d were read as headings",
                                document_line_of(reading->text, layout->header.begin)));
}

static bool is_total(const TableLayout *layout, Span line) {
  static const char *const names[] = {"total", "totals", "grand total", "sum", "mean", "average"};
  Span label = cells_at(line, layout->delimiter, 0);
  if (span_length(label) && label.end[-1] == ':') label.end--;
  for (int i = 0; i < COUNT_OF(names); i++)
    if (span_is(label, names[i])) return true;
  return false;
}

static void trim_end(NumbersReader *reading, TableLayout *layout) {
  Span rest = layout->data, line, total = {0};
  LineChoice choice = reading->format.chosen.last_line;
  const char *before_last = layout->data.begin;
  layout->data.end = layout->data.begin;
  for (bool first = true; next_filled_line(layout, &rest, &line); first = false) {
    if (first || choice || !is_total(layout, line)) {
      before_last = layout->data.end;
      layout->data.end = line.end;
      total.begin = NULL;
    } else if (!total.begin) {
      total = line;
    }
  }
  if (choice == LINE_IS_NOT_DATA) layout->data.end = before_last;
  if (total.begin)
    reading_notice(reading, NOTICE_TOTAL, total,
                   "was left out, as a summary (to keep it, give --no-footer)");
}

static void count_cells(Arena *arena, TableLayout *layout, Span line) {
  CellCursor cursor = cells_of(line, layout->delimiter);
  int width = 0, earlier_width = layout->columns.count;
  Span cell;
  for (int i = 0; cells_next(&cursor, &cell); i++) {
    CellKind kind = cells_kind(cell);
    if (kind == CELL_EMPTY) continue;
    width = i + 1;
    while (layout->columns.count < width) ARRAY_PUSH(arena, layout->columns, (LayoutColumn){0});
    layout->columns.items[i].numeric += kind == CELL_NUMERIC;
    layout->columns.items[i].others += kind != CELL_NUMERIC;
  }
  layout->ragged |= layout->lines++ && width != earlier_width;
}

static void count_columns(Arena *arena, TableLayout *layout) {
  layout->lines = layout->columns.count = 0;
  layout->ragged = false;
  for (Span rest = layout->data, line; next_filled_line(layout, &rest, &line);)
    count_cells(arena, layout, line);
}

// One column of "1,5", "2" and "3,25" looks like two that are ragged or lack a heading. So does
// one of "1 234", with a no-break space.
static bool is_one_column(const NumbersReader *reading, const TableLayout *layout) {
  bool is_spaced = layout->delimiter == DELIMITER_BLANKS && span_has(layout->data, NO_BREAK_SPACE);
  if (reading->format.table || (layout->delimiter != ',' && !is_spaced) || layout->lines < 2)
    return false;
  int names = layout->header.begin ? cells_shape(layout->header, ',').cells : 0;
  if (!is_spaced && (names > 1 || (!names && !layout->ragged))) return false;
  Literal literal;
  for (Span rest = layout->data, line; next_filled_line(layout, &rest, &line);)
    if (!literal_read_local(span_trimmed(line), false, &literal)) return false;
  return true;
}

// "heights,3,1,7" or "heights: 3 1 7"; without the colon, "x 1 7" is more likely a slip.
static bool line_has_label(const TableLayout *layout) {
  Span first = cells_at(layout->data, layout->delimiter, 0);
  if (layout->columns.count < 2 || cells_kind(first) != CELL_WORDS) return false;
  if (layout->delimiter == DELIMITER_BLANKS) return first.end[-1] == ':';
  for (const char *at = first.begin + 1; at < first.end; at++)
    if (is_digit(*at) && is_blank(at[-1])) return false;  // "heights: 3, 1, 7" would lose its 3.
  return true;
}

static void find_labels(TableLayout *layout) {
  LayoutColumn *columns = layout->columns.items;
  int count = layout->columns.count, data_columns = 0;
  for (int i = 0; i < count; i++) {
    if (layout->lines == 1)
      columns[i].is_label = i == 0 && line_has_label(layout);
    else
      columns[i].is_label = 2 * columns[i].others > layout->lines;
  }
  // pandas and R number the rows in a first column that has no name.
  if (layout->header.begin && count > 1 && columns[0].numeric == layout->lines)
    columns[0].is_label = !span_length(cells_at(layout->header, layout->delimiter, 0));

  for (int i = 0; i < count; i++) data_columns += !columns[i].is_label && columns[i].numeric;
  for (int i = 0; i < count; i++) {
    columns[i].is_label &= data_columns > 0;
    layout->has_labels |= columns[i].is_label;
  }
}

// Excel's "sep=;" on a line of its own.
static bool take_stated_delimiter(TableLayout *layout) {
  const char *at = layout->data.begin;
  if (strncasecmp(at, "sep=", 4) != 0 || !at[4] || !strchr(";,|\t", at[4]) || at[5] != '\n')
    return false;
  layout->delimiter = at[4];
  layout->data.begin += 6;
  return true;
}

TableLayout layout_of(NumbersReader *reading) {
  TableLayout layout = {.data = reading->text};
  if (!take_stated_delimiter(&layout)) layout.delimiter = cells_delimiter(reading->text);
  if (reading->format.chosen.decimal == DECIMAL_COMMA && layout.delimiter == ',' &&
      !span_has(layout.data, '"'))
    layout.delimiter = DELIMITER_BLANKS;
  skip_headings(reading, &layout);
  trim_end(reading, &layout);
  count_columns(reading->arena, &layout);
  if (layout.columns.count == 1 && layout.delimiter == DELIMITER_BLANKS)
    layout.delimiter = DELIMITER_NONE;
  if (is_one_column(reading, &layout)) {
    layout.delimiter = DELIMITER_NONE;
    count_columns(reading->arena, &layout);
  }
  // With too few cells it is a title.
  if (layout.header.begin &&
      cells_shape(layout.header, layout.delimiter).cells < layout.columns.count)
    layout.header = (Span){0};
  find_labels(&layout);
  return layout;
}
