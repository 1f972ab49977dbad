#include "export/cost_deck.h"

#include "figure/cost_figure.h"
#include "figure/cost_words.h"
#include "paint/fonts.h"

typedef struct {
  CostStudy study;
  SlideOptions slide;
} CostPage;

static Frame draw_frame(const Deck *deck, Arena *arena, int index, float fraction) {
  (void)index;
  (void)fraction;
  const CostPage *page = deck->data;
  return (Frame){cost_figure_slide(arena, fonts_measure, &page->study, &page->slide),
                 cost_words_caption(arena, &page->study)};
}

bool deck_of_cost(Arena *arena, const CostStudy *study, const ExportOptions *options, Deck *deck,
                  Error *error) {
  CostPage *page = ARENA_NEW(arena, CostPage);
  page->study = *study;
  if (!deck_slide_options(arena, options, &page->slide, error)) return false;
  *deck = (Deck){.title = page->slide.title ? page->slide.title : cost_words_title(arena, study),
                 .count = 1,
                 .still = true,
                 .frame = draw_frame,
                 .data = page};
  return true;
}
