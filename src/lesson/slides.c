// A short kernel's code goes under a figure that can spare the room. Otherwise it gets a slide of
// its own, once in a lesson and wherever a page offers it as a sample: before a question, which may
// need it, or else after the page.
#include "lesson/slides.h"

#include <math.h>

#include "base/integers.h"
#include "base/text.h"
#include "lesson/lesson_slide.h"

enum { MOST_PLAYED_STEPS = 40 };
// Of the size of a figure's numbers: how much must be kept for code to go under it, how much gained
// for it to take a slide alone, and the share of the height at which it need not.
static const float LEAST_TEXT_KEPT = 0.75F, LEAST_GAIN = 1.15F, LARGE_ENOUGH = 0.024F;

struct LessonSlides {
  LessonSlideStyle style;
  ARRAY(LessonSlide) slides;
  ARRAY(const char *) kernels;  // Those whose code has been shown.
};

static const Analysis *disguised(Arena *arena, const LivePage *live) {
  return quiz_disguise(arena, &live->view.quiz, live->runs.exhibit.runs[0]);
}

// `verdict` is NULL while a question is open, and on a page with none.
static const Slide *make_figure(Arena *arena, const LessonSlides *slides, const LessonSlide *slide,
                                const Verdict *verdict) {
  const LivePage *live = slide->live;
  if (live->page->exhibit.kind->draw) return NULL;
  const Quiz *quiz = &live->view.quiz;
  const Analysis *const *runs = live->runs.exhibit.runs;
  MarkArray marks = view_marks(arena, &live->view, &(Answer){0}, verdict);
  SlideOptions options = lesson_slide_figure_options(&slides->style, slide);
  // Also in the answer, so that nothing moves when that appears.
  options.parts &= ~quiz->hidden;
  options.figure.marks = marks.items;
  options.figure.mark_count = marks.count;
  if (verdict) options.figure.selected = verdict->selected;
  const Analysis *shown[MAX_SIDES] = {verdict ? runs[0] : disguised(arena, live), runs[1], runs[2],
                                      runs[3]};
  return slide_of_runs(arena, slides->style.measure, shown, live->runs.exhibit.run_count, &options);
}

static bool has_code(const LessonSlides *slides, const LivePage *live) {
  unsigned hidden = live->page->exhibit.hidden | live->view.quiz.hidden;
  return !live->page->exhibit.kind->draw && live->runs.exhibit.run_count == 1 &&
         (slides->style.options.parts & ~hidden & PART_CODE);
}

// Whether the kernel of the slide's step is met here for the first time.
static bool meet_kernel(Arena *arena, LessonSlides *slides, const LessonSlide *slide) {
  const char *kernel =
      arena_printf(arena, "%s without %d", view_code(slide->live, slide->frame)->path,
                   slide->live->runs.exhibit.runs[0]->trace->run.dropped_line);
  if (text_find_name(kernel, slides->kernels.items, slides->kernels.count) >= 0) return false;
  ARRAY_PUSH(arena, slides->kernels, kernel);
  return true;
}

static void add_kernel(Arena *arena, LessonSlides *slides, LessonSlide slide) {
  const LivePage *live = slide.live;
  if (!has_code(slides, live)) return;
  // A question's code is that of the step that it asks about.
  slide.frame = int_max(slide.frame, live->view.quiz.answer_frame);
  bool wanted = meet_kernel(arena, slides, &slide) || live->page->exhibit.sample;
  if (wanted && !slide.code)
    ARRAY_PUSH(arena, slides->slides,
               (LessonSlide){SLIDE_KERNEL, .live = live, .code = disguised(arena, live),
                             .frame = slide.frame});
}

static LessonSlide first_sheet(Arena *arena, const LessonSlides *slides, const LivePage *live) {
  LessonSlide usual = {live->page->question.kind ? SLIDE_QUESTION : SLIDE_PAGE, .live = live,
                       .frame = live->view.first_frame};
  usual.figure = make_figure(arena, slides, &usual, NULL);
  if (!has_code(slides, live) || view_code_lines(live, usual.frame) > VIEW_SHORT_CODE_LINES)
    return usual;
  LessonSlide with_code = usual;
  with_code.code = disguised(arena, live);
  with_code.figure = make_figure(arena, slides, &with_code, NULL);
  bool fits = !slide_scrolls(with_code.figure) &&
              slide_text_size(with_code.figure) > LEAST_TEXT_KEPT * slide_text_size(usual.figure);
  return fits ? with_code : usual;
}

// The figure alone, if its numbers are small beside the text and that helps. Otherwise `slide`.
static LessonSlide enlarged(Arena *arena, const LessonSlides *slides, LessonSlide slide) {
  if (!slide.figure || slide.code) return slide;
  float size = slide_text_size(slide.figure);
  if (size >= LARGE_ENOUGH * slides->style.options.height) return slide;
  LessonSlide alone = {SLIDE_FIGURE, .live = slide.live, .frame = slide.frame};
  alone.figure = make_figure(arena, slides, &alone, NULL);
  float wanted = fmaxf(LEAST_GAIN * size, LARGE_ENOUGH / 2 * slides->style.options.height);
  return slide_text_size(alone.figure) > wanted ? alone : slide;
}

static void show_side_run(Arena *arena, const LessonSlides *slides, LessonSlide *answer) {
  const Analysis *run = answer->live->view.quiz.side_run;
  answer->code = NULL;
  answer->frame = run->steps.count - 1;
  SlideOptions options = lesson_slide_figure_options(&slides->style, answer);
  options.figure = (FigureOptions){0};
  answer->figure = slide_new(arena, slides->style.measure, run, NULL, &options);
}

static void add_question(Arena *arena, LessonSlides *slides, LessonSlide slide) {
  const Quiz *quiz = &slide.live->view.quiz;
  Verdict verdict = quiz_right_verdict(arena, quiz);
  add_kernel(arena, slides, slide);
  ARRAY_PUSH(arena, slides->slides, slide);
  slide.kind = SLIDE_ANSWER;
  slide.follows = quiz->answer_frame == slide.frame + 1;
  if (quiz->answer_frame >= 0) slide.frame = quiz->answer_frame;
  if (slide.code) slide.code = slide.live->runs.exhibit.runs[0];
  if (quiz->side_run)
    show_side_run(arena, slides, &slide);
  else
    slide.figure = make_figure(arena, slides, &slide, &verdict);
  ARRAY_PUSH(arena, slides->slides, slide);
}

static void add_steps(Arena *arena, LessonSlides *slides, LessonSlide slide) {
  ARRAY_PUSH(arena, slides->slides, slide);
  slide = enlarged(arena, slides, slide);
  int last = slide.live->view.final_frame;
  if (slide.kind == SLIDE_FIGURE) ARRAY_PUSH(arena, slides->slides, slide);
  slide.follows = last - slide.frame <= MOST_PLAYED_STEPS;
  while (slide.frame < last) {
    slide.frame = slide.follows ? slide.frame + 1 : last;
    ARRAY_PUSH(arena, slides->slides, slide);
  }
  // The input's step has few lines to light, or none.
  slide.frame = int_min(int_max(1, slide.live->view.first_frame), last);
  add_kernel(arena, slides, slide);
}

LessonSlides *slides_new(Arena *arena, const Lesson *lesson, const LivePage *pages,
                         MeasureText measure, const SlideOptions *options) {
  LessonSlides *slides = ARENA_NEW(arena, LessonSlides);
  slides->style = (LessonSlideStyle){lesson, measure, *options};
  ARRAY_PUSH(arena, slides->slides, (LessonSlide){.kind = SLIDE_TITLE});
  for (int i = 0; i < lesson->pages.count; i++) {
    LessonSlide slide = first_sheet(arena, slides, &pages[i]);
    (slide.kind == SLIDE_PAGE ? add_steps : add_question)(arena, slides, slide);
  }
  for (int i = 0; i < 2 * lesson->cards.count; i++)
    ARRAY_PUSH(arena, slides->slides,
               (LessonSlide){i % 2 ? SLIDE_BACK : SLIDE_CARD, .card = &lesson->cards.items[i / 2]});
  return slides;
}

int slides_count(const LessonSlides *slides) {
  return slides->slides.count;
}

Scene *slides_scene(Arena *arena, const LessonSlides *slides, int index, float fraction) {
  return lesson_slide_scene(arena, &slides->style, &slides->slides.items[index], fraction);
}

const char *slides_notes(Arena *arena, const LessonSlides *slides, int index) {
  return lesson_slide_notes(arena, &slides->style, &slides->slides.items[index]);
}

const char *slides_new_text(Arena *arena, const LessonSlides *slides, int index) {
  const LessonSlide *slide = &slides->slides.items[index];
  const LivePage *live = slide->live;
  if (!live) return slides_notes(arena, slides, index);
  const Question *question = &live->page->question;
  const char *const *values = live->view.values;
  if (slide->kind == SLIDE_ANSWER)
    return arena_printf(arena, "%s %s", live->view.quiz.summary,
                        prose_plain(arena, &question->explanation, values));
  if (slide[-1].live == live) return "";
  return arena_printf(arena, "%s %s", prose_plain(arena, &live->page->text, values),
                      prose_plain(arena, &question->prompt, values));
}

const LivePage *slides_answered(const LessonSlides *slides, int index) {
  const LessonSlide *slide = &slides->slides.items[index];
  return slide->kind == SLIDE_ANSWER ? slide->live : NULL;
}
