// A graph fitted to an area.
//
// From left to right: phase brackets, strip labels, cells. From top to bottom: column indices,
// strips, the threads. Cells pan sideways under a clip; strips scroll whole, as a spreadsheet's
// rows do, below any input strips that stay pinned.
#pragma once

#include "figure/diagram/graph.h"
#include "figure/diagram/measures.h"
#include "figure/figure.h"
#include "figure/legibility.h"

enum { MOST_WIDE_COLUMNS = 24 };  // More are narrow in any window.

typedef struct {
  const char *label;  // "stride 2"; may be "".
  const char *names;  // "in → s"
  const char *brief;  // What goes before the names where two lines do not fit; may be NULL.
  const Fold *fold;   // The one that a click on its label opens or closes, or NULL.
  bool is_output;
  bool is_timed;    // `names` gives the time of its step.
  bool has_footer;  // With the labels of groups that end on it.
  bool bracketed;   // Its phase is named beside it.
  float top;        // From the top of the first strip, or of its page in the step view.
  float gap;        // The room above it in which wires bend.
} StripLayout;

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  const Graph *graph;
  // An excerpt stands in for the whole until it is zoomed. It is NULL where all columns fit.
  const Graph *whole, *excerpt;
  float excerpt_pitch, excerpt_text;
  MeasureText measure;
  Rect area;
  FigureOptions options;  // That it was laid out for.
  float zoom;

  StripLayout *strips;
  float *column_starts;  // In pitches, for each column and one more.
  Rect grid;             // Where strips may be.
  float left;            // Of everything, since a small figure is centred.
  float label_right, label_width;
  float right_margin;  // For what stands right of the cells.
  float header_height, footer_height, threads_height;
  float tag_room;       // Under the last strip, for a finding's words.
  bool has_top_groups;  // Their labels and local indices are in the header.
  float shared_pitch;   // With a diagram above or below; 0 for none.
  float pitch, cell_width, cell_height;
  float text_size, label_size, line_scale;
  float index_line;   // The room that a cell of an excerpt has for its own index, over its value.
  float widest_text;  // Of any cell, at size 1.
  bool crawls;        // A long run that writes a cell or two at a time, and is followed closely.
  float content_height;
  int pinned_end;             // Strips before this one do not scroll.
  int last_top;               // The strip that is on top when scrolled to the end.
  const bool *critical_path;  // For each write, as it is drawn.
} Diagram;

// One past the last strip that fits when `first` is the first that scrolls.
int layout_end_of_sight(const Diagram *diagram, int first);
// The pan that has strip `first` on top, and the most that pan can be.
float layout_scroll_of(const Diagram *diagram, int first);
Point layout_pan_limit(const Diagram *diagram);
// The width that text may take in a cell.
float layout_text_room(const Diagram *diagram, float cell_width);
// The size of text that is a share of a label's, where it may be that small.
float layout_small_text(const Diagram *diagram, float share);
// Of a value that stands for cells which are too small for numbers.
float layout_callout_text(const Diagram *diagram);
// The room left of the strips' labels: for the brackets, and then inside the current step's band.
float layout_bracket_room(const Diagram *diagram);
float layout_label_padding(const Diagram *diagram);
float layout_content_width(const Diagram *diagram);
// The width of the columns that are meant to be in sight at once, in pitches.
float layout_pitches_in_sight(const Diagram *diagram);
// How far a band, a frame or a barrier's line stands from the cells of a strip.
float layout_strip_margin(const Diagram *diagram);
// The middle of a line of the header, counted upward from the cells.
float layout_header_line(const Diagram *diagram, int line);
// Whether a group's label and local indices are in the header.
bool layout_is_top_group(const Diagram *diagram, const CellGroup *group);
// Whether the header gives the local indices of a strip's cells.
bool layout_header_covers(const Diagram *diagram, int strip);
// Whether a strip's cells have other indices than the header gives their columns.
bool layout_header_misleads(const Diagram *diagram, int strip);
// The room for the mark that says that strips have scrolled away.
float layout_break_height(const Diagram *diagram);
