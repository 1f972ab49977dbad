#include "lesson/view.h"

#include "figure/panel/code_panel.h"
#include "lesson/choices.h"
#include "options/steps.h"

static bool find_lights(Arena *arena, const Page *page, const PageRuns *runs, SpotArray *lights,
                        Error *error) {
  for (int i = 0; i < page->exhibit.lights.count; i++) {
    PageValue light = {.quantity = page->exhibit.lights.items[i], .line = page->exhibit.words.line};
    QuantityValue reading;
    if (!page_read(arena, runs, &light, &reading, error)) return false;
    if (!reading.spots.count) {
      error_set(error, ERROR_INPUT, "--light takes written cells, such as s[3]@2 or s@2, not %s",
                light.quantity.name);
      return words_blame(error, light.line);
    }
    for (int j = 0; j < reading.spots.count; j++)
      ARRAY_PUSH(arena, *lights, reading.spots.items[j]);
  }
  return true;
}

static bool choose_frames(Arena *arena, const Page *page, const PageRuns *runs, PageView *view,
                          Error *error) {
  if (page->question.kind)
    return error_set(error, ERROR_INPUT,
                     "a question chooses its own steps, so this page takes no --steps");
  if (!steps_choose(arena, page->exhibit.steps, 0, page_last_frame(arena, runs), &view->frames,
                    error))
    return false;
  view->first_frame = view->frames.items[0];
  view->final_frame = ARRAY_LAST(view->frames);
  return true;
}

bool view_make(Arena *arena, const Page *page, const PageRuns *runs, PageView *view, Error *error) {
  const char **values = ARENA_ARRAY(arena, const char *, page->values.count);
  *view = (PageView){.values = values};
  for (int i = 0; i < page->values.count; i++) {
    QuantityValue reading;
    if (!page_read(arena, runs, &page->values.items[i], &reading, error)) return false;
    values[i] = reading.text;
  }
  if (!page->exhibit.kind->draw) view->first_frame = page_first_frame(arena, page, runs, error);
  QuestionKind kind = page->question.kind;
  if (page->exhibit.recording && runs->exhibit.run_count > 1 && kind && kind != QUESTION_CHOOSE &&
      !page->question.asked.is_side_run) {
    error_set(error, ERROR_INPUT, "this question needs a figure of one run");
    return words_blame(error, page->question.words.line);
  }
  if (view->first_frame < 0 || !find_lights(arena, page, runs, &view->lights, error) ||
      !quiz_pose(arena, page, runs, &view->quiz, error))
    return false;
  if (kind == QUESTION_CHOOSE)
    choices_pose(arena, page, runs, values, view->first_frame, &view->quiz);
  const Analysis *const *sides = runs->exhibit.runs;
  if (sides[0] && !page->exhibit.kind->draw &&
      !figure_options_check(sides, runs->exhibit.run_count, &page->exhibit.look, error))
    return words_blame(error, page->exhibit.words.line);
  const Quiz *quiz = &view->quiz;
  if (quiz->last_frame >= 0 && (!page->exhibit.step || view->first_frame > quiz->last_frame))
    view->first_frame = quiz->last_frame;
  if (quiz->anonymous && !page->exhibit.step) view->first_frame = quiz->answer_frame;
  bool plays = !page->exhibit.kind->draw && (view->first_frame == 0 || page->exhibit.plays);
  view->final_frame = plays ? page_last_frame(arena, runs) : view->first_frame;
  return !page->exhibit.steps || choose_frames(arena, page, runs, view, error) ||
         words_blame(error, page->exhibit.words.line);
}

static void add_spots(Arena *arena, MarkArray *marks, MarkKind kind, const SpotArray *spots) {
  for (int i = 0; i < spots->count; i++)
    ARRAY_PUSH(arena, *marks, (Mark){kind, spots->items[i].cell, spots->items[i].step});
}

MarkArray view_marks(Arena *arena, const PageView *view, const Answer *answer,
                     const Verdict *verdict) {
  if (verdict && verdict->marks.count) return verdict->marks;
  MarkArray marks = {0};
  add_spots(arena, &marks, MARK_LIT, &view->lights);
  if (verdict) return marks;
  add_spots(arena, &marks, MARK_ASKED, &view->quiz.unknown);
  add_spots(arena, &marks, MARK_LIT, &answer->picked);
  return marks;
}

const SourceFile *view_code(const LivePage *live, int step) {
  CodePanel panel = {.analysis = live->runs.exhibit.runs[0], .step = step};
  return &panel.analysis->trace->sources.items[code_panel_source(&panel)];
}

int view_code_lines(const LivePage *live, int step) {
  int lines = 0;
  for (const char *at = view_code(live, step)->text; *at; at++) lines += *at == '\n';
  return lines;
}

bool view_run_page(Arena *arena, const Page *page, Backend backend, Progress *progress,
                   LivePage *live, Error *error) {
  live->page = page;
  return page_run(arena, page, backend, progress, &live->runs, error) &&
         view_make(arena, page, &live->runs, &live->view, error);
}

const LivePage *view_run_lesson(Arena *arena, const Lesson *lesson, Backend backend,
                                Progress *progress, Error *error) {
  LivePage *pages = ARENA_ARRAY(arena, LivePage, lesson->pages.count);
  for (int i = 0; i < lesson->pages.count; i++) {
    if (view_run_page(arena, &lesson->pages.items[i], backend, progress, &pages[i], error))
      continue;
    lesson_blame(lesson, error);
    return NULL;
  }
  return pages;
}

bool view_check_lesson(const Lesson *lesson, Backend backend, Progress *progress, Error *error) {
  Arena *arena = arena_new();
  bool sound = view_run_lesson(arena, lesson, backend, progress, error) != NULL;
  arena_free(arena);
  return sound;
}
