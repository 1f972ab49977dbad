// Bringing a page to life: its runs, and what its text, highlights and question make of them.
// Everything here that fails sets the error's line.
#pragma once

#include "lesson/lesson.h"

typedef struct {
  ExhibitResult exhibit;
  const Analysis **side_runs;
} PageRuns;

// On any thread.
bool page_run(Arena *arena, const Page *page, Backend backend, Progress *progress, PageRuns *runs,
              Error *error);

bool page_read(Arena *arena, const PageRuns *runs, const PageValue *value, QuantityValue *reading,
               Error *error);

// For showing Quiz.side_run.
RunOptions page_asked_options(const Page *page, Backend backend);

// Where a figure that is stepped through opens; -1 on failure.
int page_first_frame(Arena *arena, const Page *page, const PageRuns *runs, Error *error);
int page_last_frame(Arena *arena, const PageRuns *runs);
