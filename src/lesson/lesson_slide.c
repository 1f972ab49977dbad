#include "lesson/lesson_slide.h"

#include <math.h>

#include "base/text.h"
#include "figure/legibility.h"
#include "lesson/prose_passage.h"

// In the units of a page whose shorter side is 900.
static const float MARGIN = 36, BAND_MARGIN = 20, TEXT_SIZE = 28, LONE_TEXT_SIZE = 36,
                   SMALL_TEXT_SIZE = 16, CODE_MARGIN = 16;
// Of the slide's width, and of its height.
static const float TEXT_SHARE = 0.34F, LONE_MARGIN_SHARE = 0.08F, BAND_SHARE = 0.36F,
                   CODE_SHARE = 0.4F;

Rect lesson_slide_text_area(const SlideOptions *options, TextPlace place) {
  float unit = slide_unit(options), width = options->width, height = options->height;
  if (place == TEXT_BESIDE)
    return rect_inset((Rect){0, 0, TEXT_SHARE * width, height}, MARGIN * unit, MARGIN * unit);
  if (place == TEXT_ABOVE)
    return rect_inset((Rect){0, 0, width, BAND_SHARE * height}, MARGIN * unit, BAND_MARGIN * unit);
  return rect_inset((Rect){0, 0, width, height}, LONE_MARGIN_SHARE * width,
                    LONE_MARGIN_SHARE * height);
}

// Code among the words is a little smaller than they are.
float lesson_slide_least_text(const SlideOptions *options) {
  return slide_unit(options) *
         (options->small_text ? SMALL_TEXT_SIZE : SLIDE_LEAST_NUMBER / PROSE_MONO_SCALE);
}

float lesson_slide_text_size(const SlideOptions *options, TextPlace place) {
  if (place == TEXT_ABOVE) return lesson_slide_least_text(options);
  return slide_unit(options) * (place == TEXT_ALONE ? LONE_TEXT_SIZE : TEXT_SIZE);
}

// The tinted ground of its text; empty where that has none.
static Rect panel_of(const SlideOptions *options, const LessonSlide *slide) {
  if (slide->place == TEXT_BESIDE)
    return (Rect){0, 0, TEXT_SHARE * options->width, options->height};
  if (slide->place != TEXT_ABOVE) return (Rect){0};
  return (Rect){0, 0, options->width,
                rect_bottom(slide->text.area) + BAND_MARGIN * slide_unit(options)};
}

// For its figure and its code.
static Rect rest_of(const SlideOptions *options, const LessonSlide *slide) {
  Rect panel = panel_of(options, slide);
  Point corner = slide->place == TEXT_BESIDE ? (Point){panel.width, 0} : (Point){0, panel.height};
  return (Rect){corner.x, corner.y, options->width - corner.x, options->height - corner.y};
}

SlideOptions lesson_slide_figure_options(const LessonSlideStyle *style, const LessonSlide *slide) {
  const Exhibit *exhibit = &slide->live->page->exhibit;
  SlideOptions options = style->options;
  Rect rest = rest_of(&options, slide);
  options.unit = slide_unit(&options);
  options.title = NULL;
  options.parts &= ~(PART_CODE | exhibit->hidden);
  options.figure = exhibit->look;
  options.figure.hides_annotations |= style->options.figure.hides_annotations;
  options.width = rest.width;
  options.height = rest.height * (slide->code ? 1 - CODE_SHARE : 1);
  return options;
}

CodePanel lesson_slide_code(const LessonSlideStyle *style, const LessonSlide *slide) {
  const FigureOptions *look = &slide->live->page->exhibit.look;
  float unit = slide_unit(&style->options);
  Rect area = rest_of(&style->options, slide);
  if (!slide->has_only_code) area.y += (1 - CODE_SHARE) * area.height, area.height *= CODE_SHARE;
  return (CodePanel){
      .analysis = slide->code,
      .area = rect_inset(area, CODE_MARGIN * unit, CODE_MARGIN * unit),
      .step = slide->frame,
      .text_size = SLIDE_LEAST_NUMBER * unit,
      .keeps_size = !style->options.small_text,
      .hides_annotations = look->hides_annotations || style->options.figure.hides_annotations,
      .hides_blank_lines = slide->has_dense_code,
      .scroll = slide->code_scroll,
      .finding = look->finding};
}

static void draw_code(Scene *scene, const LessonSlideStyle *style, const LessonSlide *slide) {
  const Theme *theme = style->options.theme;
  CodePanel panel = lesson_slide_code(style, slide);
  if (!slide->has_only_code) {
    float unit = slide_unit(&style->options);
    Rect around = rect_inset(panel.area, -CODE_MARGIN * unit, -CODE_MARGIN * unit);
    scene_line(scene, (Point){around.x, around.y}, (Point){scene->width, around.y},
               stroke_solid(theme->border, unit));
    // With no line to light, a kernel's end says more than its opening comment.
    if (!slide->code->steps.items[slide->frame].lines.count) panel.scroll = INT16_MAX;
  }
  code_panel_draw(scene, theme, &panel);
}

Scene *lesson_slide_exhibit(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide) {
  const Page *page = slide->live->page;
  SlideOptions options = lesson_slide_figure_options(style, slide);
  bool concealed = slide->kind != SLIDE_ANSWER && page->question.kind == QUESTION_BEST;
  return page->exhibit.kind->draw(arena, style->measure, &options, &page->exhibit,
                                  &slide->live->runs.exhibit, concealed);
}

static void draw_figure(Scene *scene, const LessonSlideStyle *style, const LessonSlide *slide,
                        float fraction) {
  const Scene *figure = slide->figure
                            ? slide_piece_scene(scene->arena, slide->figure, slide->frame,
                                                slide->piece, slide->follows ? fraction : 1)
                            : lesson_slide_exhibit(scene->arena, style, slide);
  int first_shape = scene->shapes.count;
  for (int i = 0; i < figure->shapes.count; i++)
    ARRAY_PUSH(scene->arena, scene->shapes, figure->shapes.items[i]);
  Rect rest = rest_of(&style->options, slide);
  scene_transform(scene, first_shape, 1, (Point){rest.x, rest.y});
  scene->description = figure->description;
}

Scene *lesson_slide_scene(Arena *arena, const LessonSlideStyle *style, const LessonSlide *slide,
                          float fraction) {
  const SlideOptions *options = &style->options;
  const Theme *theme = options->theme;
  Scene *scene =
      scene_new(arena, style->measure, options->width, options->height, theme->background);
  scene->title =
      slide->text.title && slide->place != TEXT_NONE ? slide->text.title : slide->live->page->title;
  scene->description = slide->has_only_code ? "The kernel's code." : scene->title;
  Rect panel = panel_of(options, slide);
  if (panel.width > 0) scene_rect(scene, panel, 0, theme->panel, NO_STROKE);
  if (slide->place != TEXT_NONE) sheet_draw(scene, theme, &slide->text);
  if (slide->place == TEXT_ALONE) return scene;
  if (!slide->has_only_code) draw_figure(scene, style, slide, fraction);
  if (slide->code) draw_code(scene, style, slide);
  return scene;
}

Scene *lesson_slide_text_scene(Arena *arena, MeasureText measure, const SlideOptions *options,
                               const Page *page, const char *const *values) {
  static const float TITLE_SCALE = 1.45F, LEAST_SHARE = 0.15F;
  const Theme *theme = options->theme;
  Scene *scene = scene_new(arena, measure, options->width, options->height, theme->background);
  Sheet sheet = {.title = page->title,
                 .title_scale = TITLE_SCALE,
                 .values = values,
                 .area = lesson_slide_text_area(options, TEXT_ALONE),
                 .size = lesson_slide_text_size(options, TEXT_ALONE)};
  sheet_add_prose(arena, &sheet, &page->text, theme->text);
  sheet_fit(measure, theme, &sheet, LEAST_SHARE * sheet.size);
  sheet_draw(scene, theme, &sheet);
  scene->title = scene->description = page->title;
  return scene;
}

static const char *plain(Arena *arena, const Prose *whole, const LivePage *live) {
  Prose prose = prose_for_slides(arena, whole);
  return prose_plain(arena, &prose, live->view.values);
}

// What a slide of a page shows or asks.
static const char *gist_of(Arena *arena, const LessonSlide *slide) {
  const LivePage *live = slide->live;
  if (slide->kind == SLIDE_QUESTION) return plain(arena, &live->page->question.prompt, live);
  if (slide->kind == SLIDE_ANSWER) return live->view.quiz.summary;
  if (slide->figure && slide->place != TEXT_ALONE)
    return slide_caption(arena, slide->figure, slide->frame);
  return slide->place == TEXT_NONE ? plain(arena, &live->page->text, live)
                                   : sheet_plain(arena, &slide->text);
}

const char *lesson_slide_notes(Arena *arena, const LessonSlide *slide) {
  if (slide->kind == SLIDE_CARD) return slide->card->front;
  if (!slide->live) return sheet_plain(arena, &slide->text);
  const char *own = plain(arena, &slide->live->page->notes, slide->live);
  // The slide's own text would only bury the author's notes.
  if (*own && !slide->figure && slide->kind != SLIDE_ANSWER) return own;
  return arena_printf(arena, "%s%s%s", own, *own ? "\n\n" : "", gist_of(arena, slide));
}
