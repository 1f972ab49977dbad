// The source, with the lines that threads are at lit, and how many are at each.
#pragma once

#include "figure/panel/code_wrap.h"
#include "figure/threads/thread_panel.h"

typedef struct {
  const ThreadPanel *panel;
  Rect area;
  int source;
  SourceLines lines;
  CodeRows rows;
  float size, column_width, row_height;
  int count_columns, margin_columns;  // The counts of threads, and those with the lines' numbers.
  int first_row, visible_rows;
} ThreadCode;

typedef struct {
  int line;          // From 1; 0 for none.
  const char *name;  // "r", "p.x" or "threadIdx.x"; NULL if it is not on one.
  Rect box;          // Of that name, or of the line.
} CodeSpot;

// The width at which the kernels' lines do not wrap.
float thread_code_width(const ThreadPanel *panel, MeasureText measure, float size);
// Of the file that the active threads are in. It begins at its first row.
ThreadCode thread_code_lay_out(Arena *arena, const ThreadPanel *panel, MeasureText measure,
                               Rect area, float size);
// Keeps `first_row`, where that has the active line in sight; -1 has nothing.
void thread_code_follow(ThreadCode *code, int first_row);
void thread_code_scroll_to(ThreadCode *code, int first_row);
// `ringed_line` may be 0.
void thread_code_draw(Scene *scene, const Theme *theme, const ThreadCode *code, int ringed_line);
CodeSpot thread_code_spot_at(Arena *arena, const ThreadCode *code, Point point);
