// A page with the table of threads and its code, for lessons and exports.
#pragma once

#include "analysis/threads/block_view.h"
#include "base/progress.h"
#include "figure/slide/slide.h"

// A line of one block of a run.
typedef struct {
  const Trace *run;
  const BlockHistory *history;
  SourceLine line;
  int first_pass, pass_count;  // The one that was chosen, or all of them.
} ThreadPasses;

// Whether the options ask for the table in place of the figure.
bool thread_slide_is_wanted(const FigureOptions *look);
// Fails if `look` names what the run does not have, or a pass that no thread gets to. Safe on any
// thread.
bool thread_passes_find(Arena *arena, const Trace *run, const FigureOptions *look,
                        Progress *progress, ThreadPasses *passes, Error *error);
// A scene's description is its caption. The user's own captions are numbered by pass.
Scene *thread_slide_of_pass(Arena *arena, MeasureText measure, const ThreadPasses *passes, int pass,
                            const SlideOptions *options);
// `caption` may be NULL for the usual one.
Scene *thread_slide_of_view(Arena *arena, MeasureText measure, const Trace *run,
                            const BlockView *view, const char *caption,
                            const SlideOptions *options);
