#include "app/stage/columns.h"

#include "input/layout.h"

// Any later one can still be typed.
enum { MOST_LISTED = 256 };

SheetColumns columns_of(Arena *arena, NumbersSource source) {
  SheetColumns columns = {0};
  NumbersReader reading = {.arena = arena_new(), .error = &(Error){0}};
  TableLayout layout = {0};
  if (source.text &&
      document_decode(reading.arena, source.text, source.size, &reading.text, reading.error))
    layout = layout_of(&reading);
  for (int i = 0; i < layout.columns.count && columns.count < MOST_LISTED; i++) {
    const LayoutColumn *column = &layout.columns.items[i];
    if (column->is_label || !column->numeric) continue;
    Span name = layout.header.begin ? cells_at(layout.header, layout.delimiter, i) : (Span){0};
    ARRAY_PUSH(arena, columns,
               (SheetColumn){i + 1, span_length(name) ? document_quote(arena, name) : NULL});
  }
  arena_free(reading.arena);
  return columns;
}
