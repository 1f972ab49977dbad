// Like a run's slide, it is laid out with a shorter side of 900 and scaled.
#include "figure/plot/plot_page.h"

#include <math.h>

#include "figure/paragraph.h"
#include "figure/slide/slide_layout.h"

static const float PLOT_TEXT = 21, HALL_PLOT_TEXT = 26;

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
  float scale = fminf(options->width, options->height) / SLIDE_SHORTER_SIDE;
  float text_scale = options->text_scale > 0 ? options->text_scale : 1;
  float part = SLIDE_PART_SCALE * text_scale;
  Rect rest = rect_inset((Rect){0, 0, options->width / scale, options->height / scale},
                         SLIDE_MARGIN, 0.6F * SLIDE_MARGIN);

  if (options->parts & PART_TITLE) {
    float size = SLIDE_TITLE_SIZE * part;
    slide_draw_heading(scene, theme, (Rect){rest.x, rest.y, rest.width, 1.5F * size}, scene->title,
                       page->subtitle, size);
    rest.y += 2 * size;
    rest.height -= 2 * size;
  }
  scene_text(scene, (Point){rest.x, rect_bottom(rest)}, page->source,
             text_style(FONT_MEDIUM, SLIDE_FOOTER_SIZE * part, theme->text_muted, ALIGN_LEFT));
  rest.height -= 1.8F * SLIDE_FOOTER_SIZE * part;
  if (options->parts & PART_CAPTION) {
    float size = SLIDE_CAPTION_SIZE * part, height = 2 * paragraph_line_height(size);
    rest.height -= height;
    paragraph_draw_caption(scene, theme, (Rect){rest.x, rect_bottom(rest), rest.width, height},
                           page->caption, size);
    rest.height -= 0.6F * size;
  }
  float text_size = (options->hall ? HALL_PLOT_TEXT : PLOT_TEXT) * text_scale;
  plot_draw(scene, theme, page->figure, rest, text_size);
  scene_transform(scene, 0, scale, (Point){0, 0});
  return scene;
}
