// What is exported: a sequence of frames, each a scene. Every format plays a deck, so whatever
// supplies one (a run, a comparison, a lesson, a plot) can be written in all of them.
#pragma once

#include "analysis/analysis.h"
#include "export/format.h"
#include "figure/scene.h"
#include "figure/slide/slide.h"

typedef struct {
  Scene *scene;       // All of a deck's scenes have one size, in the export's proportions.
  const char *notes;  // The caption: for speaker notes and under the web page. May be NULL.
} Frame;

typedef struct Deck Deck;
struct Deck {
  const char *title;
  int count;
  int first_step;       // Frame i is step first_step + i, in --steps and in file names.
  const bool *passing;  // For each frame, whether --skip-folded leaves it out. May be NULL.
  bool takes_captions;  // Its frames show those of --caption.
  bool still;           // Its frames ignore `fraction`, so a video cuts from one to the next.
  // Frame `index` when `fraction` of the animation that leads to it has played; 1 is at rest.
  // Called from several threads at once, each with its own arena.
  Frame (*frame)(const Deck *deck, Arena *arena, int index, float fraction);
  // A frame that is too wide for one slide has several pieces, and `frame` gives the first. Both
  // are NULL if every frame is one.
  int (*piece_count)(const Deck *deck, int index);
  Frame (*piece)(const Deck *deck, Arena *arena, int index, int piece, float fraction);
  // A frame at rest with the computed cells blank. NULL unless the deck is a worksheet; a frame
  // with no scene gets no page.
  Frame (*blank_frame)(const Deck *deck, Arena *arena, int index);
  // How much longer a video rests on a frame, for its text to be read. May be NULL.
  double (*reading_seconds)(const Deck *deck, Arena *arena, int index);
  const char *task;    // What its worksheet tells the student to do; NULL if it can have none.
  const char *notice;  // As slide_losses_notice.
  const void *data;    // For those functions.
};

// The size, theme, parts and figure options that an export asks for, for whoever makes a deck.
bool deck_slide_options(Arena *arena, const ExportOptions *options, SlideOptions *slide,
                        Error *error);

// These keep pointers to the analyses and hold every step: export_deck applies --steps. They fail
// on a theme that cannot be read and on a run that was only counted.
bool deck_of_run(Arena *arena, const Analysis *analysis, const ExportOptions *options, Deck *deck,
                 Error *error);
bool deck_of_runs(Arena *arena, const Analysis *const *runs, int count,
                  const ExportOptions *options, Deck *deck, Error *error);
// In pixels, with the default filled in.
void export_options_size(const ExportOptions *options, int *width, int *height);
