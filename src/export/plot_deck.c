#include "export/plot_deck.h"

#include "paint/fonts.h"

typedef struct {
  PlotPage page;
  SlideOptions options;
} PlotSlide;

static Frame draw_frame(const Deck *deck, Arena *arena, int index, float fraction) {
  (void)index;
  (void)fraction;
  const PlotSlide *slide = deck->data;
  return (Frame){plot_page_slide(arena, fonts_measure, &slide->page, &slide->options),
                 slide->page.caption};
}

bool deck_of_plot(Arena *arena, PlotPage page, const ExportOptions *options, Deck *deck,
                  Error *error) {
  PlotSlide *slide = ARENA_NEW(arena, PlotSlide);
  slide->page = page;
  if (!deck_slide_options(arena, options, &slide->options, error)) return false;
  *deck = (Deck){.title = slide->options.title ? slide->options.title : page.title,
                 .count = 1,
                 .still = true,
                 .frame = draw_frame,
                 .data = slide};
  return true;
}
