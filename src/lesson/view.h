// What a page shows for one set of runs: its values, its opening frame, highlights and question.
#pragma once

#include "lesson/quiz.h"

typedef struct {
  const char *const *values;  // The text of each of Page.values.
  int first_frame;
  int final_frame;  // Where slides and a clicker leave the page. Later steps belong to later pages.
  IntArray frames;  // Those that --steps chose; empty without it.
  SpotArray lights;
  Quiz quiz;  // If the page has a question.
} PageView;

// Fails, with the error's line set, if the page speaks of something that the runs do not have.
bool view_make(Arena *arena, const Page *page, const PageRuns *runs, PageView *view, Error *error);
// What the figure marks: the highlights and the question. `verdict` is NULL while that is open.
MarkArray view_marks(Arena *arena, const PageView *view, const Answer *answer,
                     const Verdict *verdict);

typedef struct {
  const Page *page;
  PageRuns runs;
  PageView view;
} LivePage;

// The source file of a step of the page's one run, and its length. A short one fits by its figure.
enum { VIEW_SHORT_CODE_LINES = 16 };
const SourceFile *view_code(const LivePage *live, int step);
int view_code_lines(const LivePage *live, int step);

// These run kernels, on any thread. The first sets the error's line.
bool view_run_page(Arena *arena, const Page *page, Backend backend, Progress *progress,
                   LivePage *live, Error *error);
// One for each page. NULL on failure, with the file and line in the message.
const LivePage *view_run_lesson(Arena *arena, const Lesson *lesson, Backend backend,
                                Progress *progress, Error *error);
// The same, only to find the mistakes that a run shows.
bool view_check_lesson(const Lesson *lesson, Backend backend, Progress *progress, Error *error);
