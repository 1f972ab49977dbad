// A whole lesson as slides: its title, each page's text beside its figure, each question and then
// its answer, and the cards. A page that opens on its input plays through its steps.
#pragma once

#include "lesson/view.h"

typedef struct LessonSlides LessonSlides;

// `pages` are from view_run_lesson. NULL on failure. The result is read-only, so several threads
// may draw it at once.
LessonSlides *slides_new(Arena *arena, const Lesson *lesson, const LivePage *pages,
                         MeasureText measure, const SlideOptions *options, Error *error);
int slides_count(const LessonSlides *slides);
// `fraction` is as for slide_scene.
Scene *slides_scene(Arena *arena, const LessonSlides *slides, int index, float fraction);
const char *slides_notes(Arena *arena, const LessonSlides *slides, int index);
// A page's title and text alone, as large as fits.
Scene *slides_text_scene(Arena *arena, MeasureText measure, const SlideOptions *options,
                         const Page *page, const char *const *values);
// What a worksheet has in this slide's place: an answer's question, the code for a question, or -1.
int slides_on_worksheet(const LessonSlides *slides, int index);
