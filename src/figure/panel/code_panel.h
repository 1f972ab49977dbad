// The kernel's real source, with the lines of the current step lit and in sight.
#pragma once

#include "analysis/analysis.h"
#include "figure/theme.h"

typedef struct {
  const Analysis *analysis;
  Rect area;
  int step;
  float
      text_size;  // The largest wanted, which shrinks a little before lines wrap; 0 in the window.
  int scroll;     // Lines past the place that shows the step. See code_panel_scroll.
  int finding;    // In focus, from 1; 0 for whichever the step has reached.
  int hovered_line;  // From 1; 0 for none. Outlined: under the pointer, or a hovered cell's.
  bool keeps_size;   // Lines wrap, and `text_size` never shrinks. For a slide.
  bool hides_annotations, hides_blank_lines;
} CodePanel;

void code_panel_draw(Scene *scene, const Theme *theme, const CodePanel *panel);
// The width at which no line of code wraps, in any file of the run, if the panel keeps its size.
float code_panel_width(const CodePanel *panel, MeasureText measure);
// The same panel's height with every line of its step's file in sight.
float code_panel_height(const CodePanel *panel, MeasureText measure);
// The source line under a point, from 1, or 0.
int code_panel_line_at(const CodePanel *panel, MeasureText measure, Point point);
// The `scroll` after moving by `lines`, kept within the file.
int code_panel_scroll(const CodePanel *panel, MeasureText measure, int lines);
// The file that the panel shows, in Trace.sources.
int code_panel_source(const CodePanel *panel);
// Which __syncthreads() of that file is on `line`, from 1, as --drop-barrier counts; 0 for none.
int code_panel_barrier_on(const CodePanel *panel, int line);
