// "Another one": the same question about new numbers.
#pragma once

#include "lesson/page.h"

// `runs` are the page's own, whose inputs the new ones resemble. Each `round` from 1 gives a new
// page, which points into `page` and not into `runs`. Where the text would not be true of the new
// figure, the page has none, nor an explanation, and a title of its own.
bool another_page(Arena *arena, const Page *page, const PageRuns *runs, int round, Page *another,
                  Error *error);
// False with --ask-once, for a question about a recorded run, whose numbers cannot be changed, and
// about a count of the figure's own run, which new values would leave as it was.
bool another_exists(const Page *page);
