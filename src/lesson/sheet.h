// One slide of a lesson: slides.c decides which there are, and sheet.c draws one.
#pragma once

#include "lesson/view.h"

typedef enum {
  SHEET_TITLE,
  SHEET_PAGE,
  SHEET_QUESTION,
  SHEET_ANSWER,
  SHEET_KERNEL,  // A page with its code in the figure's place.
  SHEET_FIGURE,  // A page's figure alone.
  SHEET_CARD,
  SHEET_BACK
} SheetKind;

typedef struct {
  SheetKind kind;
  const Card *card;
  const LivePage *live;
  const Slide *figure;   // NULL when the exhibit draws itself, or is not drawn.
  const Analysis *code;  // The run whose source is shown; may be NULL.
  int frame;
  bool follows;  // Its values travel from the sheet before.
} Sheet;

// What all the sheets of a lesson share.
typedef struct {
  const Lesson *lesson;
  MeasureText measure;
  SlideOptions options;
} SheetStyle;

// The size, parts and look of a sheet's figure.
SlideOptions sheet_figure_options(const SheetStyle *style, const Sheet *sheet);
// `fraction` is as for slide_scene.
Scene *sheet_scene(Arena *arena, const SheetStyle *style, const Sheet *sheet, float fraction);
const char *sheet_notes(Arena *arena, const SheetStyle *style, const Sheet *sheet);
// A page's title and text alone, as large as fits.
Scene *sheet_text_scene(Arena *arena, MeasureText measure, const SlideOptions *options,
                        const Page *page, const char *const *values);
