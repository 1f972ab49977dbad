// A cost plot as a page.
#include "figure/plot/cost_figure.h"
#include "figure/plot/cost_words.h"

static void draw(Scene *scene, const Theme *theme, PlotFrame frame, const void *study) {
  cost_figure_draw(scene, theme,
                   &(CostFigure){.study = study, .area = frame.area, .text_size = frame.text_size});
}

PlotPage cost_figure_page(Arena *arena, const CostStudy *study) {
  return (PlotPage){.title = cost_words_title(arena, study),
                    .subtitle = cost_words_subtitle(arena, study),
                    .caption = cost_words_caption(arena, study),
                    .source = cost_words_source(arena, study),
                    .description = cost_words_description(arena, study),
                    .draw = draw,
                    .data = arena_copy(arena, study, sizeof *study)};
}

Scene *cost_figure_slide(Arena *arena, MeasureText measure, const CostStudy *study,
                         const SlideOptions *options) {
  PlotPage page = cost_figure_page(arena, study);
  return plot_page_slide(arena, measure, &page, options);
}
