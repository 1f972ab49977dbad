#include "lesson/slides.h"

#include <math.h>

#include "base/text.h"
#include "figure/paragraph.h"

// Sizes are in hundredths of the slide's height, or of 9/16 of its width if that is less.
static const float MARGIN = 4.5F, TEXT_SIZE = 2.75F, TEXT_SHARE = 0.34F, FIGURE_TEXT_SCALE = 0.8F;
enum { MOST_PLAYED_STEPS = 40 };

typedef enum {
  SHEET_TITLE,
  SHEET_PAGE,
  SHEET_QUESTION,
  SHEET_ANSWER,
  SHEET_CARD,
  SHEET_BACK
} SheetKind;

typedef struct {
  SheetKind kind;
  const Card *card;
  const Page *page;
  const PageRuns *runs;
  const PageView *view;
  const Slide *figure;  // NULL when the exhibit draws itself.
  int frame;
  bool follows;  // Its values travel from the sheet before.
} Sheet;

struct LessonSlides {
  const Lesson *lesson;
  MeasureText measure;
  SlideOptions options;
  float unit;
  ARRAY(Sheet) sheets;
};

static SlideOptions figure_options(const LessonSlides *slides, const Page *page, unsigned hidden) {
  SlideOptions options = slides->options;
  options.width *= 1 - TEXT_SHARE;
  options.title = NULL;
  // Beside the text there is no room for code.
  options.parts &= ~(PART_CODE | hidden | page->exhibit.hidden);
  options.text_scale = FIGURE_TEXT_SCALE;
  options.figure = page->exhibit.look;
  return options;
}

static const Slide *make_figure(Arena *arena, const LessonSlides *slides, const Sheet *sheet,
                                MarkArray marks, Spot selected) {
  if (sheet->page->exhibit.kind->draw) return NULL;
  const Quiz *quiz = &sheet->view->quiz;
  const Analysis *const *runs = sheet->runs->exhibit.runs;
  bool open = sheet->kind == SHEET_QUESTION;
  SlideOptions options = figure_options(slides, sheet->page, quiz->hidden);
  options.figure.marks = marks.items;
  options.figure.mark_count = marks.count;
  options.figure.selected = selected;
  return slide_new(arena, slides->measure, open ? quiz_disguise(arena, quiz, runs[0]) : runs[0],
                   runs[1], &options);
}

static bool add_question(Arena *arena, LessonSlides *slides, Sheet sheet, Error *error) {
  const Quiz *quiz = &sheet.view->quiz;
  Answer answer = quiz_right_answer(arena, quiz);
  Verdict verdict;
  if (!quiz_check(arena, quiz, &answer, &verdict, error))
    return words_blame(error, sheet.page->line);
  sheet.kind = SHEET_QUESTION;
  sheet.figure = make_figure(arena, slides, &sheet,
                             view_marks(arena, sheet.view, &(Answer){0}, NULL), (Spot){0});
  ARRAY_PUSH(arena, slides->sheets, sheet);
  sheet.kind = SHEET_ANSWER;
  sheet.follows = quiz->answer_frame == sheet.frame + 1;
  if (quiz->answer_frame >= 0) sheet.frame = quiz->answer_frame;
  sheet.figure = make_figure(arena, slides, &sheet,
                             view_marks(arena, sheet.view, &answer, &verdict), verdict.selected);
  ARRAY_PUSH(arena, slides->sheets, sheet);
  return true;
}

static bool add_page(Arena *arena, LessonSlides *slides, const LivePage *live, Error *error) {
  const Page *page = live->page;
  const PageView *view = &live->view;
  Sheet sheet = {SHEET_PAGE, .page = page, .runs = &live->runs, .view = view,
                 .frame = view->first_frame};
  if (page->question.kind) return add_question(arena, slides, sheet, error);
  sheet.figure =
      make_figure(arena, slides, &sheet, view_marks(arena, view, &(Answer){0}, NULL), (Spot){0});
  ARRAY_PUSH(arena, slides->sheets, sheet);
  int last = sheet.figure && sheet.frame == 0 ? slide_frame_count(sheet.figure) - 1 : 0;
  sheet.follows = last <= MOST_PLAYED_STEPS;
  for (sheet.frame = sheet.follows ? 1 : last; sheet.frame <= last; sheet.frame++)
    ARRAY_PUSH(arena, slides->sheets, sheet);
  return true;
}

LessonSlides *slides_new(Arena *arena, const Lesson *lesson, const LivePage *pages,
                         MeasureText measure, const SlideOptions *options, Error *error) {
  LessonSlides *slides = ARENA_NEW(arena, LessonSlides);
  *slides = (LessonSlides){lesson, measure, *options,
                           .unit = fminf(options->height, options->width * 9 / 16) / 100};
  ARRAY_PUSH(arena, slides->sheets, (Sheet){.kind = SHEET_TITLE});
  for (int i = 0; i < lesson->pages.count; i++) {
    if (add_page(arena, slides, &pages[i], error)) continue;
    lesson_blame(lesson, error);
    return NULL;
  }
  for (int i = 0; i < 2 * lesson->cards.count; i++)
    ARRAY_PUSH(arena, slides->sheets,
               (Sheet){i % 2 ? SHEET_BACK : SHEET_CARD, .card = &lesson->cards.items[i / 2]});
  return slides;
}

int slides_count(const LessonSlides *slides) {
  return slides->sheets.count;
}

bool slides_is_answer(const LessonSlides *slides, int index) {
  return slides->sheets.items[index].kind == SHEET_ANSWER;
}

// Texts set one under another.
typedef struct {
  Scene *scene;
  const Theme *theme;
  Rect rest;
  float size;
} Column;

static void add_words(Column *column, const char *text, Font font, float scale, Color color) {
  if (!text) return;
  TextStyle style = text_style(font, scale * column->size, color, ALIGN_LEFT);
  column->rest.y += paragraph_draw(column->scene, column->rest, text, style) + 0.55F * column->size;
}

static void add_prose(Column *column, const Prose *prose, const char *const *values) {
  if (!prose->count) return;
  ProseStyle style = {values, column->size, column->theme->text};
  column->rest.y +=
      prose_draw(column->scene, column->theme, column->rest, prose, style) + 0.8F * column->size;
}

static const char *list_choices(Arena *arena, const Quiz *quiz) {
  Text text = {.arena = arena};
  for (int i = 0; i < quiz->choices.count; i++)
    text_printf(&text, "%s%s", i ? "  ·  " : "", quiz->choices.items[i].text);
  return text.bytes;
}

// Returns where the text ends.
static float draw_text(Column column, const Sheet *sheet, bool answered) {
  const Theme *theme = column.theme;
  const Question *question = &sheet->page->question;
  const Quiz *quiz = &sheet->view->quiz;
  add_words(&column, sheet->page->title, FONT_BOLD, 1.45F, theme->text);
  add_prose(&column, &sheet->page->text, sheet->view->values);
  if (!question->kind) return column.rest.y;
  add_words(&column, quiz->label, FONT_BOLD, 0.85F, theme->roles[COLOR_DOWN_SWEEP].text);
  add_prose(&column, &question->prompt, sheet->view->values);
  if (quiz->form == ANSWER_CHOICE) add_words(&column, quiz->clue, FONT_REGULAR, 1, theme->text);
  if (!answered) {
    add_words(&column, list_choices(column.scene->arena, quiz), FONT_MEDIUM, 1, theme->text_muted);
    return column.rest.y;
  }
  add_words(&column, quiz->summary, FONT_BOLD, 1, theme->roles[COLOR_RIGHT].text);
  add_prose(&column, &question->explanation, sheet->view->values);
  return column.rest.y;
}

// Fitted with the answer in place, so that nothing moves when that appears.
static void draw_fitted_text(Scene *scene, const LessonSlides *slides, const Sheet *sheet) {
  const Theme *theme = slides->options.theme;
  Rect panel = {0, 0, TEXT_SHARE * scene->width, scene->height};
  scene_rect(scene, panel, 0, theme->panel, NO_STROKE);
  Rect area = rect_inset(panel, 0.8F * MARGIN * slides->unit, MARGIN * slides->unit);
  Column column = {scene, theme, area, TEXT_SIZE * slides->unit};
  for (int tries = 0, kept = scene->shapes.count; tries < 40; tries++) {
    float bottom = draw_text(column, sheet, true);
    scene->shapes.count = kept;
    if (bottom <= rect_bottom(area) + column.size) break;
    column.size *= 0.95F;
  }
  draw_text(column, sheet, sheet->kind == SHEET_ANSWER);
}

static void draw_page(Scene *scene, const LessonSlides *slides, const Sheet *sheet,
                      float fraction) {
  Arena *arena = scene->arena;
  const Exhibit *exhibit = &sheet->page->exhibit;
  SlideOptions options = figure_options(slides, sheet->page, 0);
  bool concealed = sheet->kind == SHEET_QUESTION && sheet->page->question.kind == QUESTION_BEST;
  const Scene *figure =
      sheet->figure ? slide_scene(arena, sheet->figure, sheet->frame, sheet->follows ? fraction : 1)
                    : exhibit->kind->draw(arena, slides->measure, &options, exhibit,
                                          &sheet->runs->exhibit, concealed);
  draw_fitted_text(scene, slides, sheet);
  int first_shape = scene->shapes.count;
  for (int i = 0; i < figure->shapes.count; i++)
    ARRAY_PUSH(arena, scene->shapes, figure->shapes.items[i]);
  scene_transform(scene, first_shape, 1, (Point){TEXT_SHARE * scene->width, 0});
  scene->title = sheet->page->title;
  scene->description = figure->description;
}

static void draw_cover(Scene *scene, const LessonSlides *slides, const Sheet *sheet) {
  const Theme *theme = slides->options.theme;
  const Lesson *lesson = slides->lesson;
  const Card *card = sheet->card;
  Rect area = {0.12F * scene->width, 0.3F * scene->height, 0.76F * scene->width, 0};
  Column column = {scene, theme, area, 4 * slides->unit};
  const char *title = slides->options.title ? slides->options.title : lesson->title;
  const char *number =
      lesson->number ? arena_printf(scene->arena, "Lesson %d", lesson->number) : NULL;
  scene->title = card ? card->front : title;
  scene->description = scene->title;
  add_words(&column, card ? "Review" : number, FONT_BOLD, 0.8F, theme->roles[COLOR_ACCENT].text);
  add_words(&column, scene->title, FONT_BOLD, card ? 1.4F : 2.2F, theme->text);
  if (sheet->kind != SHEET_CARD) add_prose(&column, card ? &card->back : &lesson->summary, NULL);
}

Scene *slides_scene(Arena *arena, const LessonSlides *slides, int index, float fraction) {
  const SlideOptions *options = &slides->options;
  const Sheet *sheet = &slides->sheets.items[index];
  Scene *scene = scene_new(arena, slides->measure, options->width, options->height,
                           options->theme->background);
  if (sheet->page)
    draw_page(scene, slides, sheet, fraction);
  else
    draw_cover(scene, slides, sheet);
  return scene;
}

const char *slides_notes(Arena *arena, const LessonSlides *slides, int index) {
  const Sheet *sheet = &slides->sheets.items[index];
  if (sheet->kind == SHEET_CARD) return sheet->card->front;
  if (!sheet->page)
    return prose_plain(arena, sheet->card ? &sheet->card->back : &slides->lesson->summary, NULL);
  const char *const *values = sheet->view->values;
  if (sheet->kind == SHEET_QUESTION)
    return prose_plain(arena, &sheet->page->question.prompt, values);
  if (sheet->kind == SHEET_ANSWER) return sheet->view->quiz.summary;
  return sheet->figure ? slide_caption(arena, sheet->figure, sheet->frame)
                       : prose_plain(arena, &sheet->page->text, values);
}
