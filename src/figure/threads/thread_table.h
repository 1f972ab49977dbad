// The table: a column for each thread, and a row for each variable and each cell that the line
// uses. Above it are the variables that all threads share and, if some threads are out of sight, a
// map of the block.
#pragma once

#include "figure/threads/table_rows.h"

typedef struct {
  const ThreadPanel *panel;
  TableRows rows;
  float size, row_height, label_width, column_width;
  int characters;  // That fit in a column.
  // The threads go on in further bands, one under another, where there is room.
  int first_thread, thread_count, band_threads, bands;
  int first_row, row_count;
  Rect key, map, fixed, grid;
  int map_warps;  // In each of its rows.
  float map_pitch;
  float height;  // Of all that it uses.
} ThreadTable;

// `first_thread` and `first_row` are kept in range. With a `first_thread` of -1 it finds the active
// ones.
ThreadTable thread_table_lay_out(Arena *arena, const ThreadPanel *panel, MeasureText measure,
                                 Rect area, int first_thread, int first_row);
void thread_table_draw(Scene *scene, const Theme *theme, const ThreadTable *table);

Rect thread_table_column(const ThreadTable *table, int thread);  // Of one that is in sight.
Rect thread_table_mark(const ThreadTable *table, int thread);    // In the map.
// The thread, or the variable whose name is, under a point.
ThreadPointing thread_table_point(const ThreadTable *table, Point point);

static inline bool thread_table_shows(const ThreadTable *table, int thread) {
  return thread >= table->first_thread && thread < table->first_thread + table->thread_count;
}

#define TABLE_FIXED_LABEL "in every thread"
enum { TABLE_HEADING_ROWS = 2 };  // Each thread's index, and its status.
