// One slide of a lesson: slides.c decides which there are, and lesson_slide.c draws one.
#pragma once

#include "figure/panel/code_panel.h"
#include "lesson/slide_text.h"
#include "lesson/view.h"

typedef enum {
  SLIDE_TITLE,
  SLIDE_PAGE,
  SLIDE_QUESTION,
  SLIDE_ANSWER,
  SLIDE_KERNEL,  // A page again, for its code.
  SLIDE_CARD,
  SLIDE_BACK
} LessonSlideKind;

typedef enum {
  TEXT_BESIDE,  // In a column left of the figure.
  TEXT_ABOVE,   // In a band over a figure that needs the whole width.
  TEXT_ALONE,
  TEXT_NONE,
} TextPlace;

typedef struct {
  LessonSlideKind kind;
  TextPlace place;
  Sheet text;
  bool repeats_text;  // It is that of the slide before.
  const Card *card;
  const LivePage *live;
  const Slide *figure;   // NULL when the exhibit draws itself, or is not drawn.
  const Analysis *code;  // The run whose source is shown; may be NULL.
  int code_scroll;
  bool has_only_code;   // In the figure's place.
  bool has_dense_code;  // Without its blank lines.
  int frame, piece;
  bool follows;  // Its values travel from the slide before.
} LessonSlide;

// What all the slides of a lesson share.
typedef struct {
  const Lesson *lesson;
  MeasureText measure;
  SlideOptions options;
} LessonSlideStyle;

// Where text goes, and the sizes that it may have there. A band's height is the most that it takes.
Rect lesson_slide_text_area(const SlideOptions *options, TextPlace place);
float lesson_slide_text_size(const SlideOptions *options, TextPlace place);
float lesson_slide_least_text(const SlideOptions *options);
// The size, parts and look of a slide's figure.
SlideOptions lesson_slide_figure_options(const LessonSlideStyle *style, const LessonSlide *slide);
CodePanel lesson_slide_code(const LessonSlideStyle *style, const LessonSlide *slide);
// Of an exhibit that draws itself.
Scene *lesson_slide_exhibit(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide);
// `fraction` is as for slide_scene.
Scene *lesson_slide_scene(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide,
                          float fraction);
const char *lesson_slide_notes(Arena *arena, const LessonSlide *slide);
// A page's title and text alone, as large as fits.
Scene *lesson_slide_text_scene(Arena *arena, MeasureText measure, const SlideOptions *options,
                               const Page *page, const char *const *values);
