// One slide of a lesson: slides.c decides which there are, and lesson_slide.c draws one.
#pragma once

#include "lesson/view.h"

typedef enum {
  SLIDE_TITLE,
  SLIDE_PAGE,
  SLIDE_QUESTION,
  SLIDE_ANSWER,
  SLIDE_KERNEL,  // A page with its code in the figure's place.
  SLIDE_FIGURE,  // A page's figure alone.
  SLIDE_CARD,
  SLIDE_BACK
} LessonSlideKind;

typedef struct {
  LessonSlideKind kind;
  const Card *card;
  const LivePage *live;
  const Slide *figure;   // NULL when the exhibit draws itself, or is not drawn.
  const Analysis *code;  // The run whose source is shown; may be NULL.
  int frame;
  bool follows;  // Its values travel from the slide before.
} LessonSlide;

// What all the slides of a lesson share.
typedef struct {
  const Lesson *lesson;
  MeasureText measure;
  SlideOptions options;
} LessonSlideStyle;

// The size, parts and look of a slide's figure.
SlideOptions lesson_slide_figure_options(const LessonSlideStyle *style, const LessonSlide *slide);
// `fraction` is as for slide_scene.
Scene *lesson_slide_scene(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide,
                          float fraction);
const char *lesson_slide_notes(Arena *arena, const LessonSlideStyle *style,
                               const LessonSlide *slide);
// A page's title and text alone, as large as fits.
Scene *lesson_slide_text_scene(Arena *arena, MeasureText measure, const SlideOptions *options,
                               const Page *page, const char *const *values);
