// The note under a run that went wrong: its findings, numbered as they are on the diagram. In an
// area too low for them all, it has all the numbers and the sentence of the one in focus.
#pragma once

#include "analysis/analysis.h"
#include "figure/theme.h"
#include "options/figure.h"

typedef struct {
  const Analysis *analysis;
  const FigureOptions *figure;  // For its step and finding.
  Rect area;
  float text_size;  // The window's is 14.
} Note;

// For the whole list or, if that is over `most`, for one at a time. 0 when there is nothing to say.
float note_height(MeasureText measure, const Analysis *analysis, float width, float text_size,
                  float most);
void note_draw(Scene *scene, const Theme *theme, const Note *note);
// The part that stands for a finding, from 0. Its width is 0 if there is no room for one.
Rect note_finding_rect(MeasureText measure, const Note *note, int index);
static const float NOTE_NUMBER_SHARE = 0.7F;  // Of its disc.
// A finding's number, from 1, in a disc `size` across.
void note_draw_number(Scene *scene, const Theme *theme, Point center, float size, int number,
                      bool filled);
