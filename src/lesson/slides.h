// A whole lesson as slides: its title, each page's text beside its figure, each question and then
// its answer, and the cards. A page that opens on its input plays through its steps.
#pragma once

#include "lesson/view.h"

typedef struct LessonSlides LessonSlides;

// `pages` are from view_run_lesson. The result is read-only, so several threads
// may draw it at once.
LessonSlides *slides_new(Arena *arena, const Lesson *lesson, const LivePage *pages,
                         MeasureText measure, const SlideOptions *options);
int slides_count(const LessonSlides *slides);
// `fraction` is as for slide_scene.
Scene *slides_scene(Arena *arena, const LessonSlides *slides, int index, float fraction);
const char *slides_notes(Arena *arena, const LessonSlides *slides, int index);
// The words on a slide that were not on the one before.
const char *slides_new_text(Arena *arena, const LessonSlides *slides, int index);
// The page whose question this slide answers, or NULL.
const LivePage *slides_answered(const LessonSlides *slides, int index);
// What its figures gave up to stay legible, as slide_losses has it.
unsigned slides_losses(const LessonSlides *slides);
