// The columns of numbers in a pasted or opened sheet, for the list that picks one.
#pragma once

#include "base/array.h"
#include "catalog/catalog.h"

typedef struct {
  int number;           // From 1, counting columns of labels too.
  const char *heading;  // In quotes; NULL if it has none.
} SheetColumn;

typedef ARRAY(SheetColumn) SheetColumns;

// It reads the whole text, so it belongs on a worker.
SheetColumns columns_of(Arena *arena, NumbersSource source);
