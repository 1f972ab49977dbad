#include "lesson/slide_figure.h"

#include "base/text.h"
#include "figure/legibility.h"

// What a plot or a table is worth if some of its text is too small, and for each that is cut short.
static const float WORTH_ILLEGIBLE = 0.3F, WORTH_CUT_SHORT = 0.75F;

const Analysis *slide_figure_disguised(Arena *arena, const LivePage *live) {
  return quiz_disguise(arena, &live->view.quiz, live->runs.exhibit.runs[0]);
}

const Slide *slide_figure_new(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide,
                              const Verdict *verdict) {
  const LivePage *live = slide->live;
  const Quiz *quiz = &live->view.quiz;
  SlideOptions options = lesson_slide_figure_options(style, slide);
  if (verdict && quiz->side_run) {
    options.figure = (FigureOptions){0};
    return slide_new(arena, style->measure, quiz->side_run, NULL, &options);
  }
  if (live->page->exhibit.kind->draw) return NULL;
  MarkArray marks = view_marks(arena, &live->view, &(Answer){0}, verdict);
  // Also in the answer, so that nothing moves when that appears.
  options.parts &= ~quiz->hidden;
  options.figure.marks = marks.items;
  options.figure.mark_count = marks.count;
  if (verdict) options.figure.selected = verdict->selected;
  // The text speaks of the rows, unless the page only plays a comparison.
  options.keeps_view |= live->runs.exhibit.run_count == 1 && !options.hall;
  // A question needs all its cells at once.
  options.continues = !live->page->question.kind;
  const Analysis *runs[MAX_SIDES];
  for (int i = 0; i < live->runs.exhibit.run_count; i++)
    runs[i] = i || verdict ? live->runs.exhibit.runs[i] : slide_figure_disguised(arena, live);
  return slide_of_runs(arena, style->measure, runs, live->runs.exhibit.run_count, &options);
}

static float worth_of_scene(const Scene *scene, float least) {
  float worth = 1, smallest = least;
  for (const Shape *shape = scene->shapes.items; shape < scene->shapes.items + scene->shapes.count;
       shape++) {
    if (shape->kind != SHAPE_TEXT || shape->text_style.rise != 0) continue;
    smallest = fminf(smallest, shape->text_style.size);
    if (text_ends_with(shape->text, "…")) worth *= WORTH_CUT_SHORT;
  }
  return smallest < least ? worth * WORTH_ILLEGIBLE * smallest / least : worth;
}

float slide_figure_worth(const LessonSlideStyle *style, const LessonSlide *slide) {
  static const float ROUNDING = 0.999F;
  Arena *scratch = arena_new();
  const Slide *figure = slide_figure_new(scratch, style, slide, NULL);
  float least =
      style->options.small_text ? 0 : ROUNDING * SLIDE_LEAST_LABEL * slide_unit(&style->options);
  float worth = figure ? slide_worth(figure)
                       : worth_of_scene(lesson_slide_exhibit(scratch, style, slide), least);
  arena_free(scratch);
  return worth;
}
