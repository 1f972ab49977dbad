// The signs that figures of runs share, and that a key explains.
#pragma once

#include "analysis/analysis.h"
#include "figure/theme.h"

typedef enum {
  SIGN_OPERAND,  // The first three are in the order of ArrowKind,
  SIGN_COPY,
  SIGN_ADDRESS,
  SIGN_GLOBAL,  // and these in the order of MemorySpace.
  SIGN_SHARED,
  SIGN_REGISTER,
  SIGN_HOST,
  SIGN_PADDING,
  SIGN_COLLISION,
  SIGN_BARRIER,
  SIGN_LAUNCH,
  SIGN_MARKED,
  SIGN_BUS,
  SIGN_FOLD,
  SIGN_BIT,
  SIGN_INDEX,
  SIGN_SKIP,
  SIGN_IDLE,
  SIGN_INFINITY,
  SIGN_GARBAGE,
  SIGN_HEAT,
  SIGN_LIT,
  SIGN_THREAD,
  SIGN_BLOCK,
  SIGN_READS,
  SIGN_REQUEST,
  SIGN_COUNT
} Sign;

// Those that one figure uses.
typedef struct {
  const Analysis *analysis;
  unsigned used;    // Bit i is Sign i.
  bool is_bundled;  // One arrow stands for several.
} Signs;

// All that a figure of this run could use.
unsigned signs_of_analysis(const Analysis *analysis);

float sign_cell_radius(MemorySpace space, Rect cell);
// Each memory has its own shape of cell.
void sign_draw_cell(Scene *scene, MemorySpace space, Rect cell, Color fill, Stroke outline);
void sign_draw_hatch(Scene *scene, Rect cell, Stroke stroke);
// A tick or a cross in a disc, so that a verdict does not rest on colour.
void sign_draw_verdict(Scene *scene, const Theme *theme, Point center, float radius, bool right);
// The colour of a cell that was read this share of the most times.
Color sign_reads_color(const Theme *theme, float share);
LineStyle sign_arrow_style(ArrowKind kind);
void sign_draw_arrowhead(Scene *scene, Point tip, Point direction, float length, Color color);
