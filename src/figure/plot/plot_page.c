// Like a run's slide, it is laid out with a shorter side of 900 and scaled.
#include "figure/plot/plot_page.h"

#include <math.h>

#include "figure/paragraph.h"
#include "figure/slide/slide_layout.h"

static const float SMALL_PLOT_TEXT = 21, PLOT_TEXT = 23.4F, HALL_PLOT_TEXT = 26;

void plot_draw(Scene *scene, const Theme *theme, FigureSource source, Rect area, float text_size) {
  FigureOptions options = {.minimum_text = text_size};
  figure_draw(scene, theme, figure_new(scene->arena, source, scene->measure, area, &options),
              &options);
}

Scene *plot_page_slide(Arena *arena, MeasureText measure, const PlotPage *page,
                       const SlideOptions *options) {
  const Theme *theme = options->theme;
  Scene *scene = scene_new(arena, measure, options->width, options->height, theme->background);
  scene->title = options->title ? options->title : page->title;
  scene->description = page->description;
  float scale = slide_unit(options);
  float text_scale = options->text_scale > 0 ? options->text_scale : 1;
  float label = SLIDE_LEAST_LABEL * text_scale * (options->small_text ? SLIDE_SMALL_SHARE : 1);
  float least = options->small_text ? 0 : label;
  Rect rest = rect_inset((Rect){0, 0, options->width / scale, options->height / scale},
                         SLIDE_MARGIN, 0.6F * SLIDE_MARGIN);

  if (options->parts & PART_TITLE) {
    float size = SLIDE_TITLE_SIZE * text_scale;
    slide_draw_heading(scene, theme, (Rect){rest.x, rest.y, rest.width, 1.5F * size}, scene->title,
                       page->subtitle, size);
    rest.y += 2 * size;
    rest.height -= 2 * size;
  }
  scene_text(scene, (Point){rest.x, rect_bottom(rest)},
             paragraph_shorten(arena, measure, page->source, FONT_MEDIUM, label, rest.width),
             text_style(FONT_MEDIUM, label, theme->text_muted, ALIGN_LEFT));
  rest.height -= 1.8F * label;
  if (options->parts & PART_CAPTION) {
    float size = SLIDE_CAPTION_SIZE * text_scale;
    float height = fmaxf(2 * paragraph_line_height(size),
                         paragraph_height(measure, page->caption, FONT_MEDIUM, label, rest.width));
    rest.height -= height;
    paragraph_draw_down_to(scene, (Rect){rest.x, rect_bottom(rest), rest.width, height},
                           paragraph_with_minus_signs(arena, page->caption),
                           text_style(FONT_MEDIUM, size, theme->text, ALIGN_CENTER), least);
    rest.height -= 0.6F * size;
  }
  float text_size = (options->hall         ? HALL_PLOT_TEXT
                     : options->small_text ? SMALL_PLOT_TEXT
                                           : PLOT_TEXT) *
                    text_scale;
  plot_draw(scene, theme, page->figure, rest, text_size);
  scene_transform(scene, 0, scale, (Point){0, 0});
  return scene;
}
