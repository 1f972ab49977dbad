// The author's own multiple-choice question: a list whose items start with "[ ]" or "[x]", each
// with its feedback as a quotation inside it.
#pragma once

#include "lesson/markdown.h"
#include "lesson/quiz.h"

// The part of the question that a block after its fence belongs to. An item's box starts a choice,
// and is taken off `block`. NULL on failure. Both of these set the error's line.
Prose *choices_place(Arena *arena, Question *question, MarkdownBlock *block, Error *error);
bool choices_check(const Question *question, Error *error);

// `frame` is where the figure opens.
void choices_pose(Arena *arena, const Page *page, const PageRuns *runs, const char *const *values,
                  int frame, Quiz *quiz);
// As a numbered list; empty for any other kind of question.
Prose choices_listed(Arena *arena, const Question *question, bool with_feedback);
