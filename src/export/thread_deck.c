#include "export/thread_deck.h"

#include "figure/threads/thread_slide.h"
#include "paint/fonts.h"

typedef struct {
  ThreadPasses passes;
  SlideOptions look;
} ThreadSlides;

static Frame draw_frame(const Deck *deck, Arena *arena, int index, float fraction) {
  (void)fraction;
  const ThreadSlides *slides = deck->data;
  Scene *scene = thread_slide_of_pass(arena, fonts_measure, &slides->passes,
                                      slides->passes.first_pass + index, &slides->look);
  return (Frame){scene, scene->description};
}

bool deck_of_threads(Arena *arena, const Analysis *const *runs, int run_count,
                     const ExportOptions *options, const SlideOptions *look, Deck *deck,
                     Error *error) {
  if (run_count > 1)
    return error_of_option(error, "line",
                           "--line shows the threads of one run, not of a comparison");
  if (options->worksheet)
    return error_of_option(error, "worksheet", "the table of threads cannot be a worksheet");
  ThreadSlides *slides = ARENA_NEW(arena, ThreadSlides);
  slides->look = *look;
  if (!thread_passes_find(arena, runs[0]->trace, &look->figure, NULL, &slides->passes, error))
    return false;
  *deck = (Deck){.title = look->title ? look->title : runs[0]->trace->run.title,
                 .count = slides->passes.pass_count,
                 .first_step = slides->passes.first_pass,
                 .still = true,
                 .frame = draw_frame,
                 .data = slides};
  return true;
}
