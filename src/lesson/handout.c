// A question is measured by drawing it, with its answer and without, and takes the room of the
// longer. It is never split between sheets.
#include "lesson/handout.h"

#include <math.h>

#include "base/integers.h"
#include "base/text.h"
#include "figure/panel/code_panel.h"
#include "lesson/choices.h"
#include "lesson/column.h"

// At this width on A4, a figure's sizes from the window are legible.
static const float WIDTH = 840, HEIGHT = 1190, MARGIN = 38, TEXT_SIZE = 16, CODE_SIZE = 12;
static const float TOP = 64, BOTTOM = 1160, GAP = 26;
static const float LEAST_FIGURE = 220, MOST_FIGURE = 600, FIGURE_NUMBERS = 17;
enum { MOST_CODE_LINES = 22 };

typedef struct {
  const LivePage *live;
  int sheet;
  float top, scale, figure_height;  // The last is 0 when the question is not about its figure.
} Exercise;

struct Handout {
  MeasureText measure;
  SlideOptions options;
  ARRAY(Exercise) exercises;
};

static Rect take(Column *column, float height) {
  Rect row = {column->rest.x, column->rest.y, column->rest.width, height};
  column->rest.y += height + 0.6F * column->size;
  return row;
}

// The least that shows every row with numbers of a good size.
static float fit_figure(Arena *arena, MeasureText measure, const LivePage *live) {
  if (!live->view.quiz.analysis) return 0;
  const FigureOptions *look = &live->page->exhibit.look;
  Rect area = {0, 0, WIDTH - 2 * MARGIN, MOST_FIGURE};
  const Analysis *run = live->view.quiz.analysis;
  float wanted =
      fminf(FIGURE_NUMBERS, figure_text_size(figure_of_run(arena, run, measure, area, look)));
  enum { TRIES = 7 };
  for (int i = 0; i < TRIES && wanted > 0; i++) {
    area.height = LEAST_FIGURE + (MOST_FIGURE - LEAST_FIGURE) * (float)i / TRIES;
    const Figure *figure = figure_of_run(arena, run, measure, area, look);
    if (figure_text_size(figure) >= wanted && figure_pan_limit(figure).y <= 0) return area.height;
  }
  return MOST_FIGURE;
}

// A long kernel is left out, unless it is a sample, which is what its page is about.
static void add_code(Column *column, const Handout *handout, const LivePage *live) {
  const Exhibit *exhibit = &live->page->exhibit;
  const Quiz *quiz = &live->view.quiz;
  CodePanel panel = {.analysis = quiz_disguise(column->scene->arena, quiz, quiz->analysis),
                     .step = live->view.first_frame,
                     .text_size = CODE_SIZE,
                     .hides_annotations = exhibit->look.hides_annotations ||
                                          handout->options.figure.hides_annotations};
  int lines = view_code_lines(live, panel.step);
  if (!(handout->options.parts & ~(exhibit->hidden | quiz->hidden) & PART_CODE) ||
      (lines > VIEW_SHORT_CODE_LINES && !exhibit->recording))
    return;
  panel.area = take(column, 1.6F * CODE_SIZE * (float)(int_min(lines, MOST_CODE_LINES) + 2));
  code_panel_draw(column->scene, column->theme, &panel);
}

static void add_figure(Column *column, const Handout *handout, const Exercise *exercise,
                       bool answered) {
  Arena *arena = column->scene->arena;
  const LivePage *live = exercise->live;
  const Quiz *quiz = &live->view.quiz;
  const Analysis *run = answered ? quiz->analysis : quiz_disguise(arena, quiz, quiz->analysis);
  Verdict verdict = quiz_right_verdict(arena, quiz);
  MarkArray marks = view_marks(arena, &live->view, &(Answer){0}, answered ? &verdict : NULL);
  FigureOptions look = live->page->exhibit.look;
  look.step = answered ? quiz->answer_frame : live->view.first_frame;
  look.marks = marks.items;
  look.mark_count = marks.count;
  look.no_scroll_bars = true;
  const Figure *figure =
      figure_of_run(arena, run, handout->measure, take(column, exercise->figure_height), &look);
  look.pan = figure_pan_to_step(figure, &look);
  figure_draw(column->scene, column->theme, figure, &look);
  add_code(column, handout, live);
}

static void add_tick_boxes(Column *column, const Quiz *quiz, const char *const *values) {
  float size = column->size;
  for (int i = 0; i < quiz->choices.count; i++) {
    const QuizChoice *choice = &quiz->choices.items[i];
    Rect row = column->rest;
    scene_rect(column->scene, (Rect){row.x, row.y + 0.24F * size, size, size}, 2, NO_COLOR,
               stroke_solid(column->theme->text, 1));
    row.x += 1.7F * size, row.width -= 1.7F * size;
    ProseBlock words = {.spans = {&(ProseSpan){.text = choice->text}, 1, 1}};
    Prose prose = choice->prose ? prose_for_slides(column->scene->arena, choice->prose)
                                : (Prose){&words, 1, 1};
    column->rest.y += prose_draw(column->scene, column->theme, row, &prose,
                                 (ProseStyle){values, size, column->theme->text}) +
                      0.15F * size;
  }
}

static void add_answer_space(Column *column, const Quiz *quiz, const char *const *values) {
  if (quiz->form == ANSWER_CHOICE) {
    add_tick_boxes(column, quiz, values);
  } else if (quiz->form == ANSWER_CELLS) {
    column_add_words(column, "Circle them in the figure.", FONT_ITALIC, 1, column->theme->text);
  } else {
    Rect row = take(column, 1.7F * column->size);
    scene_line(column->scene, (Point){row.x, rect_bottom(row)},
               (Point){row.x + row.width / 2, rect_bottom(row)},
               stroke_solid(column->theme->text, 0.8F));
  }
}

// Drawn from the top of the scene, and then moved to its place. Returns its height.
static float draw_exercise(Scene *scene, const Handout *handout, const Exercise *exercise,
                           int number, bool answered) {
  Arena *arena = scene->arena;
  const Theme *theme = handout->options.theme;
  const Page *page = exercise->live->page;
  const PageView *view = &exercise->live->view;
  Column column = {scene, theme, {MARGIN, 0, WIDTH - 2 * MARGIN, 0}, TEXT_SIZE};
  int first_shape = scene->shapes.count;
  column_add_words(&column, arena_printf(arena, "%d. %s", number, page->title), FONT_BOLD, 1.15F,
                   theme->text);
  column_add_prose(&column, &page->text, view->values);
  if (exercise->figure_height > 0) add_figure(&column, handout, exercise, answered);
  const PictureFile *picture = page->exhibit.picture;
  if (picture)
    scene_picture(scene, picture_fit(picture, take(&column, LEAST_FIGURE)), picture,
                  ARRAY_LAST(page->exhibit.words.operands));
  column_add_prose(&column, &page->question.prompt, view->values);
  if (view->quiz.form == ANSWER_CHOICE)
    column_add_words(&column, view->quiz.clue, FONT_REGULAR, 1, theme->text);
  if (answered) {
    column_add_words(&column, view->quiz.summary, FONT_BOLD, 1, theme->text);
    Prose choices = choices_listed(arena, &page->question, true);
    column_add_prose(&column, &choices, view->values);
    column_add_prose(&column, &page->question.explanation, view->values);
  } else {
    add_answer_space(&column, &view->quiz, view->values);
  }
  scene_transform(scene, first_shape, exercise->scale, (Point){0, exercise->top});
  return column.rest.y;
}

Handout *handout_new(Arena *arena, LivePages questions, MeasureText measure,
                     const SlideOptions *options) {
  Handout *handout = ARENA_NEW(arena, Handout);
  *handout = (Handout){.measure = measure, .options = *options};
  Arena *scratch = arena_new();
  float top = TOP;
  for (int i = 0, sheet = 0; i < questions.count; i++, arena_clear(scratch)) {
    Exercise exercise = {questions.items[i], .scale = 1,
                         .figure_height = fit_figure(scratch, measure, questions.items[i])};
    Scene *scene = scene_new(scratch, measure, WIDTH, HEIGHT, NO_COLOR);
    float height = fmaxf(draw_exercise(scene, handout, &exercise, i + 1, false),
                         draw_exercise(scene, handout, &exercise, i + 1, true));
    if (i > 0 && top + height > BOTTOM) sheet++, top = TOP;
    exercise.sheet = sheet;
    exercise.top = top;
    exercise.scale = fminf(1, (BOTTOM - TOP) / height);
    top += height + GAP;
    ARRAY_PUSH(arena, handout->exercises, exercise);
  }
  arena_free(scratch);
  return handout;
}

int handout_count(const Handout *handout) {
  return handout->exercises.count ? ARRAY_LAST(handout->exercises).sheet + 1 : 0;
}

Scene *handout_scene(Arena *arena, const Handout *handout, int index, bool answered) {
  const Theme *theme = handout->options.theme;
  Scene *scene = scene_new(arena, handout->measure, WIDTH, HEIGHT, theme->background);
  scene->title = scene->description = handout->options.title;
  slide_draw_heading(scene, theme, (Rect){MARGIN, 8, WIDTH - 2 * MARGIN, 36}, scene->title,
                     arena_printf(arena, "page %d of %d", index + 1, handout_count(handout)), 24);
  const char *device = NULL;
  for (int i = 0; i < handout->exercises.count; i++) {
    const Exercise *exercise = &handout->exercises.items[i];
    if (exercise->sheet != index) continue;
    draw_exercise(scene, handout, exercise, i + 1, answered);
    const ExhibitResult *result = &exercise->live->runs.exhibit;
    if (result->run_count) device = trace_device_label(arena, result->runs[0]->trace);
  }
  if (device)
    scene_text(scene, (Point){MARGIN, HEIGHT - 8}, device,
               text_style(FONT_MEDIUM, 11, theme->text_muted, ALIGN_LEFT));
  return scene;
}
