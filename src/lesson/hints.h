// What a wrong answer is told before the second try: the author's hints, and the mistakes that a
// run itself can name.
#pragma once

#include "lesson/quiz.h"

typedef struct {
  const char *mistake;  // In a sentence; may be NULL.
  Prose advice;         // The author's, with the page's values; may be empty.
} HintGiven;

// Never gives both empty, and never gives the answer. `values` has the text of each of the page's.
// Without `with_authors`, only the run speaks, as for a figure that the page's text has left.
HintGiven hint_for(Arena *arena, const Page *page, const char *const *values, const Quiz *quiz,
                   const Answer *answer, bool with_authors);
