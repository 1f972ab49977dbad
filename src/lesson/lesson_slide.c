// A page has its text in a column on the left, set as large as fits, and its figure in the rest.
#include "lesson/lesson_slide.h"

#include <math.h>

#include "base/text.h"
#include "figure/panel/code_panel.h"
#include "lesson/column.h"

// In units: see unit_of.
static const float MARGIN = 4.5F, TEXT_SIZE = 2.75F, COVER_TEXT_SIZE = 4, CODE_SIZE = 2.1F;
// Of the slide's width, and of its height.
static const float TEXT_SHARE = 0.34F, CODE_SHARE = 0.42F;
// Of a figure's title and caption, from their size on a whole slide.
static const float LEAST_TEXT_SCALE = 0.8F;

// A hundredth of the slide's height, or of two thirds of its width if that is less.
static float unit_of(const Scene *scene) {
  return fminf(scene->height, scene->width * 2 / 3) / 100;
}

SlideOptions lesson_slide_figure_options(const LessonSlideStyle *style, const LessonSlide *slide) {
  const Exhibit *exhibit = &slide->live->page->exhibit;
  SlideOptions options = style->options;
  options.title = NULL;
  options.parts &= ~(PART_CODE | exhibit->hidden);
  options.figure = exhibit->look;
  if (slide->kind != SLIDE_FIGURE) options.width *= 1 - TEXT_SHARE;
  // A slide's text goes by its shorter side, and would shrink with the figure's height.
  float shorter_side = fminf(options.width, options.height);
  if (slide->code) options.height *= 1 - CODE_SHARE;
  options.text_scale =
      fmaxf(1, LEAST_TEXT_SCALE * shorter_side / fminf(options.width, options.height));
  return options;
}

// Numbered as in the window, so that a hall can vote.
static void add_choices(Column *column, const Quiz *quiz) {
  for (int i = 0; i < quiz->choices.count; i++) {
    column_add_words(
        column, arena_printf(column->scene->arena, "%d. %s", i + 1, quiz->choices.items[i].text),
        FONT_MEDIUM, 1, column->theme->text);
    column->rest.y -= 0.3F * column->size;
  }
}

// Returns where the text ends.
static float draw_text(Column column, const LivePage *live, bool answered) {
  const Theme *theme = column.theme;
  const Question *question = &live->page->question;
  const Quiz *quiz = &live->view.quiz;
  column_add_words(&column, live->page->title, FONT_BOLD, 1.45F, theme->text);
  column_add_prose(&column, &live->page->text, live->view.values);
  if (!question->kind) return column.rest.y;
  column_add_words(&column, quiz->label, FONT_BOLD, 0.85F, theme->roles[COLOR_DOWN_SWEEP].text);
  column_add_prose(&column, &question->prompt, live->view.values);
  if (quiz->form == ANSWER_CHOICE)
    column_add_words(&column, quiz->clue, FONT_REGULAR, 1, theme->text);
  if (!answered) {
    add_choices(&column, quiz);
    return column.rest.y;
  }
  column_add_words(&column, quiz->summary, FONT_BOLD, 1, theme->roles[COLOR_RIGHT].text);
  column_add_prose(&column, &question->explanation, live->view.values);
  return column.rest.y;
}

// One size fits the question and its answer, so that nothing moves when that appears.
static void draw_fitted_text(Column column, const LivePage *live, bool answered) {
  for (int tries = 0, kept = column.scene->shapes.count; tries < 40; tries++) {
    float bottom = fmaxf(draw_text(column, live, false), draw_text(column, live, true));
    column.scene->shapes.count = kept;
    if (bottom <= rect_bottom(column.rest) + column.size) break;
    column.size *= 0.95F;
  }
  draw_text(column, live, answered);
}

static void draw_panel(Scene *scene, const Theme *theme, const LessonSlide *slide) {
  float unit = unit_of(scene);
  Rect panel = {0, 0, TEXT_SHARE * scene->width, scene->height};
  scene_rect(scene, panel, 0, theme->panel, NO_STROKE);
  Rect area = rect_inset(panel, 0.8F * MARGIN * unit, MARGIN * unit);
  draw_fitted_text((Column){scene, theme, area, TEXT_SIZE * unit}, slide->live,
                   slide->kind == SLIDE_ANSWER);
}

Scene *lesson_slide_text_scene(Arena *arena, MeasureText measure, const SlideOptions *options,
                               const Page *page, const char *const *values) {
  const Theme *theme = options->theme;
  Scene *scene = scene_new(arena, measure, options->width, options->height, theme->background);
  Page text = {.title = page->title, .text = page->text};
  Rect area = rect_inset((Rect){0, 0, scene->width, scene->height}, 0.1F * scene->width,
                         0.1F * scene->height);
  draw_fitted_text((Column){scene, theme, area, COVER_TEXT_SIZE * unit_of(scene)},
                   &(LivePage){&text, .view.values = values}, false);
  scene->title = scene->description = page->title;
  return scene;
}

static void draw_code(Scene *scene, const Theme *theme, const LessonSlide *slide) {
  bool alone = slide->kind == SLIDE_KERNEL;
  float unit = unit_of(scene), left = TEXT_SHARE * scene->width;
  float top = alone ? 2 * unit : (1 - CODE_SHARE) * scene->height;
  Rect area = {left, top, scene->width - left, scene->height - top};
  if (!alone)
    scene_line(scene, (Point){left, top}, (Point){scene->width, top},
               stroke_solid(theme->border, 0.15F * unit));
  // With no line to light, a kernel's end says more than its opening comment.
  bool lit = slide->code->steps.items[slide->frame].lines.count > 0;
  code_panel_draw(scene, theme,
                  &(CodePanel){.analysis = slide->code,
                               .area = rect_inset(area, 2.6F * unit, 1.6F * unit),
                               .step = slide->frame,
                               .text_size = CODE_SIZE * unit,
                               .scroll = lit ? 0 : INT16_MAX,
                               .finding = slide->live->page->exhibit.look.finding});
}

static Scene *figure_of(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide,
                        float fraction) {
  if (slide->figure)
    return slide_scene(arena, slide->figure, slide->frame, slide->follows ? fraction : 1);
  const Page *page = slide->live->page;
  SlideOptions options = lesson_slide_figure_options(style, slide);
  bool concealed = slide->kind == SLIDE_QUESTION && page->question.kind == QUESTION_BEST;
  return page->exhibit.kind->draw(arena, style->measure, &options, &page->exhibit,
                                  &slide->live->runs.exhibit, concealed);
}

static void draw_figure(Scene *scene, const LessonSlideStyle *style, const LessonSlide *slide,
                        float fraction) {
  const Scene *figure = figure_of(scene->arena, style, slide, fraction);
  int first_shape = scene->shapes.count;
  for (int i = 0; i < figure->shapes.count; i++)
    ARRAY_PUSH(scene->arena, scene->shapes, figure->shapes.items[i]);
  scene_transform(scene, first_shape, 1, (Point){scene->width - figure->width, 0});
  scene->description = figure->description;
}

static void draw_page(Scene *scene, const LessonSlideStyle *style, const LessonSlide *slide,
                      float fraction) {
  scene->title = slide->live->page->title;
  scene->description = "The kernel's code.";
  if (slide->kind != SLIDE_FIGURE) draw_panel(scene, style->options.theme, slide);
  if (slide->kind != SLIDE_KERNEL) draw_figure(scene, style, slide, fraction);
  if (slide->code) draw_code(scene, style->options.theme, slide);
}

static void draw_cover(Scene *scene, const LessonSlideStyle *style, const LessonSlide *slide) {
  const Theme *theme = style->options.theme;
  const Lesson *lesson = style->lesson;
  const Card *card = slide->card;
  Rect area = {0.12F * scene->width, 0.3F * scene->height, 0.76F * scene->width, 0};
  Column column = {scene, theme, area, COVER_TEXT_SIZE * unit_of(scene)};
  const char *title = style->options.title ? style->options.title : lesson->title;
  const char *number =
      lesson->built_in ? arena_printf(scene->arena, "Lesson %d", lesson->number) : NULL;
  scene->title = card ? card->front : title;
  scene->description = scene->title;
  column_add_words(&column, card ? "Review" : number, FONT_BOLD, 0.8F,
                   theme->roles[COLOR_ACCENT].text);
  column_add_words(&column, scene->title, FONT_BOLD, card ? 1.4F : 2.2F, theme->text);
  if (slide->kind != SLIDE_CARD)
    column_add_prose(&column, card ? &card->back : &lesson->summary, NULL);
}

Scene *lesson_slide_scene(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide,
                          float fraction) {
  const SlideOptions *options = &style->options;
  const LivePage *live = slide->live;
  if (slide->kind == SLIDE_PAGE && live->page->exhibit.kind == &EXHIBIT_NONE)
    return lesson_slide_text_scene(arena, style->measure, options, live->page, live->view.values);
  Scene *scene =
      scene_new(arena, style->measure, options->width, options->height, options->theme->background);
  if (live)
    draw_page(scene, style, slide, fraction);
  else
    draw_cover(scene, style, slide);
  return scene;
}

static const char *plain(Arena *arena, const Prose *whole, const LivePage *live) {
  Prose prose = prose_for_slides(arena, whole);
  return prose_plain(arena, &prose, live ? live->view.values : NULL);
}

const char *lesson_slide_notes(Arena *arena, const LessonSlideStyle *style,
                               const LessonSlide *slide) {
  const LivePage *live = slide->live;
  if (slide->kind == SLIDE_CARD) return slide->card->front;
  if (!live) return plain(arena, slide->card ? &slide->card->back : &style->lesson->summary, NULL);
  if (slide->kind == SLIDE_QUESTION) return plain(arena, &live->page->question.prompt, live);
  if (slide->kind == SLIDE_ANSWER) return live->view.quiz.summary;
  return slide->figure ? slide_caption(arena, slide->figure, slide->frame)
                       : plain(arena, &live->page->text, live);
}
