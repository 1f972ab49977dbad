// The decks of one run and of a comparison: both are a Slide, drawn frame by frame.
#include "export/deck.h"

#include "base/utf8.h"
#include "export/thread_deck.h"
#include "figure/threads/thread_slide.h"
#include "options/steps.h"
#include "paint/fonts.h"

// The caption and counters would give a worksheet's answers away.
enum { WORKSHEET_PARTS = PART_TITLE | PART_KEY };

typedef struct {
  const Slide *slide, *blank_slide;
  int worksheet_frame;  // The only frame that gets a page, or -1 for all of them.
} Slides;

// No flag says where the pointer was, and the command line must reproduce an export.
void export_options_size(const ExportOptions *options, int *width, int *height) {
  *width = options->width ? options->width : options->aspect == ASPECT_4_3 ? 1440 : 1920;
  *height = options->width ? options->height : 1080;
}

static FigureOptions without_interaction(FigureOptions figure) {
  figure.zoom = figure.minimum_text = figure.maximum_text = 0;
  figure.pan = (Point){0};
  figure.hovered = figure.selected = figure.focused = (Spot){0};
  figure.mark_count = 0;
  return figure;
}

bool deck_slide_options(Arena *arena, const ExportOptions *options, SlideOptions *slide,
                        Error *error) {
  const char *theme = options->theme ? options->theme : options->worksheet ? "print" : "light";
  unsigned usual_parts = options->worksheet ? WORKSHEET_PARTS : PART_ALL;
  int width, height;
  export_options_size(options, &width, &height);
  *slide = (SlideOptions){.width = width,
                          .height = height,
                          .theme = theme_load(arena, theme, error),
                          .parts = options->has_parts ? options->parts : usual_parts,
                          .figure = without_interaction(options->figure),
                          .title = options->title ? utf8_repaired(arena, options->title) : NULL,
                          .hall = options->hall,
                          .keeps_parts = options->has_parts,
                          .small_text = options->small_text || options->worksheet};
  return slide->theme != NULL;
}

static int count_pieces(const Deck *deck, int index) {
  return slide_piece_count(((const Slides *)deck->data)->slide, index);
}

static Frame draw_piece(const Deck *deck, Arena *arena, int index, int piece, float fraction) {
  const Slide *slide = ((const Slides *)deck->data)->slide;
  return (Frame){slide_piece_scene(arena, slide, index, piece, fraction),
                 slide_caption(arena, slide, index)};
}

static Frame draw_frame(const Deck *deck, Arena *arena, int index, float fraction) {
  return draw_piece(deck, arena, index, 0, fraction);
}

static Frame draw_blank_frame(const Deck *deck, Arena *arena, int index) {
  const Slides *slides = deck->data;
  if (slides->worksheet_frame >= 0 && index != slides->worksheet_frame) return (Frame){0};
  return (Frame){.scene = slide_scene(arena, slides->blank_slide, index, 1)};
}

// A worksheet must show every cell. It takes the shape of the sheet, which is turned upright if
// that gives larger numbers. Returns the slide with its cells blank, or NULL if they do not fit.
static const Slide *fit_worksheet(Arena *arena, const Analysis *const *runs, int count,
                                  bool keeps_shape, SlideOptions *options) {
  static const Point SHEETS[] = {{1680, 1080}, {1080, 1530}};
  static const float UPRIGHT_GAIN = 1.1F;
  const Slide *best = NULL;
  SlideOptions blank = *options;
  blank.hall = options->hall = false;
  blank.small_text = options->small_text = true;
  blank.figure.blank_computed = true;
  for (int i = 0; i < (keeps_shape ? 1 : COUNT_OF(SHEETS)); i++) {
    if (!keeps_shape) blank.width = SHEETS[i].x, blank.height = SHEETS[i].y;
    const Slide *slide = slide_of_runs(arena, fonts_measure, runs, count, &blank);
    if (slide_scrolls(slide) ||
        slide_text_size(slide) <= (best ? UPRIGHT_GAIN * slide_text_size(best) : 0))
      continue;
    best = slide;
    options->width = blank.width;
    options->height = blank.height;
  }
  return best;
}

// A view that keeps its past needs only its last frame.
static int worksheet_frame_of(Arena *arena, const ExportOptions *options, int count) {
  if (options->figure.view == VIEW_STEP) return -1;
  IntArray steps;
  return steps_choose(arena, options->steps, 0, count - 1, &steps, &(Error){0}) ? ARRAY_LAST(steps)
                                                                                : count - 1;
}

// A run too large for numbers of any size has lost nothing by this.
static const char *notice_of(Arena *arena, const Slide *slide, const Analysis *const *runs,
                             int count, SlideOptions look) {
  if (look.small_text) return NULL;
  unsigned losses = slide_losses(slide);
  look.small_text = true;
  if (losses & SLIDE_LACKS_NUMBERS) {
    Arena *scratch = arena_new();
    losses &= ~slide_losses(slide_of_runs(scratch, fonts_measure, runs, count, &look));
    arena_free(scratch);
  }
  return slide_losses_notice(arena, losses, "slides");
}

bool deck_of_runs(Arena *arena, const Analysis *const *runs, int run_count,
                  const ExportOptions *options, Deck *deck, Error *error) {
  for (int side = 0; side < run_count; side++)
    if (!runs[side]->steps.count)
      return error_set(error, ERROR_INPUT,
                       "this run was only counted, so it has no steps to draw: run it again "
                       "without --counts-only");
  SlideOptions look;
  if (!deck_slide_options(arena, options, &look, error)) return false;
  if (thread_slide_is_wanted(&options->figure))
    return deck_of_threads(arena, runs, run_count, options, &look, deck, error);
  if (!figure_options_check(runs, run_count, &options->figure, error)) return false;
  Slides *slides = ARENA_NEW(arena, Slides);
  if (options->worksheet) {
    bool keeps_shape = options->width || options->aspect != ASPECT_DEFAULT;
    slides->blank_slide = fit_worksheet(arena, runs, run_count, keeps_shape, &look);
    if (!slides->blank_slide)
      return error_set(
          error, ERROR_INPUT,
          "this run has too many cells for a worksheet: use a shorter input, or another --view");
  }
  look.continues = true;
  slides->slide = slide_of_runs(arena, fonts_measure, runs, run_count, &look);
  int count = slide_frame_count(slides->slide);
  slides->worksheet_frame = worksheet_frame_of(arena, options, count);

  *deck = (Deck){.title = slide_title(arena, slides->slide),
                 .count = count,
                 .passing = slide_passing_frames(arena, slides->slide),
                 .takes_captions = !options->worksheet && (look.parts & PART_CAPTION),
                 .frame = draw_frame,
                 .piece_count = count_pieces,
                 .piece = draw_piece,
                 .blank_frame = options->worksheet ? draw_blank_frame : NULL,
                 .notice = notice_of(arena, slides->slide, runs, run_count, look),
                 .task = "Fill in the blank cells.",
                 .data = slides};
  return true;
}

bool deck_of_run(Arena *arena, const Analysis *analysis, const ExportOptions *options, Deck *deck,
                 Error *error) {
  return deck_of_runs(arena, &analysis, 1, options, deck, error);
}
