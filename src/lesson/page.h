// Bringing a page to life: its runs, and what its text, highlights and question make of them.
// Everything here that fails sets the error's line.
#pragma once

#include "lesson/lesson.h"

typedef struct {
  ExhibitResult exhibit;
  const Analysis **side_runs;
} PageRuns;

// On any thread. The window's stage runs a figure itself, and so asks only for the side runs.
bool page_run(Arena *arena, const Page *page, Backend backend, Progress *progress, PageRuns *runs,
              Error *error);
bool page_run_sides(Arena *arena, const Page *page, Backend backend, Progress *progress,
                    PageRuns *runs, Error *error);

// NULL on failure.
const Analysis *page_run_of(const PageRuns *runs, const PageValue *value, Error *error);
bool page_read(Arena *arena, const PageRuns *runs, const PageValue *value, Reading *reading,
               Error *error);

// The last frame of a figure that is stepped through, and the frame at which it opens (or -1).
int page_last_frame(Arena *arena, const PageRuns *runs);
int page_first_frame(Arena *arena, const Page *page, const PageRuns *runs, Error *error);
