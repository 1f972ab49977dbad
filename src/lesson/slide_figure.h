// The figure of a lesson's slide, and where it leaves room for the text.
#pragma once

#include "lesson/lesson_slide.h"

// The page's first run, as it is shown while a question is open.
const Analysis *slide_figure_disguised(Arena *arena, const LivePage *live);
// NULL for an exhibit that draws itself. `verdict` is NULL while a question is open, and on a page
// with none.
const Slide *slide_figure_new(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide,
                              const Verdict *verdict);
// As slide_worth, for any exhibit, with the text and the code where `slide` has them.
float slide_figure_worth(const LessonSlideStyle *style, const LessonSlide *slide);
