// The arrays that a block uses, as they are before the line runs, with the cells that it reads and
// writes lit. Of a long array it shows those cells and their neighbours.
#pragma once

#include "figure/threads/thread_table.h"

typedef struct {
  int array;
  IntArray cells;  // By address.
  Rect area;       // Of the cells, with their indices under them.
  float cell_width, size;
  int first, total;  // Among the cells that the block uses: the first that is shown, and all.
  int characters;
} MemoryStrip;

typedef struct {
  const ThreadTable *table;
  ARRAY(MemoryStrip) strips;
  // For each cell, how the threads in sight use it on this line, or else how the pointed one does;
  // and how that one uses it later.
  uint8_t *uses, *later_uses;
  Rect area;
} ThreadMemory;

float thread_memory_strip_height(const ThreadPanel *panel);
// The arrays that the line uses.
int thread_memory_count_used(const BlockView *view);
// As many arrays as fit in `area`, those that the line uses before the others.
ThreadMemory thread_memory_lay_out(Arena *arena, const ThreadTable *table, MeasureText measure,
                                   Rect area);
void thread_memory_draw(Scene *scene, const Theme *theme, const ThreadMemory *memory);
// The cell under a point, or -1.
int thread_memory_cell_at(const ThreadMemory *memory, Point point);
