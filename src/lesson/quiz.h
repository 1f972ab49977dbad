// A page's question, put to a particular run. The answer is read from that run's trace.
#pragma once

#include "lesson/page.h"

typedef enum { ANSWER_NUMBERS, ANSWER_CHOICE, ANSWER_CELLS } AnswerForm;
typedef ARRAY(Mark) MarkArray;

typedef struct {
  const char *text;
  bool right;
  const char *hint;               // Why it is wrong, without telling which is right; may be NULL.
  const Prose *prose, *feedback;  // Of the author's own choices; else NULL.
} QuizChoice;

typedef struct {
  const char *label;  // "Predict", "Name the pattern", ...
  const char *clue;   // From the trace, to follow the prompt; may be NULL.
  AnswerForm form;
  const Analysis *analysis;  // What is asked about; NULL if that is not on show.

  // The answer.
  const Analysis *side_run;  // Asked about and not on show: it is drawn once answered. May be NULL.
  ARRAY(double) numbers;
  ARRAY(QuizChoice) choices;
  SpotArray cells;      // Those to pick, or those that hold the numbers.
  SpotArray unknown;    // Shown as question marks until it is answered.
  const char *summary;  // The answer in a sentence or two.
  Spot witness;         // A write that shows it.

  const Analysis *source;  // The run that a prediction is read from, on show or not.

  // While it is open, the figure stops at `last_frame` (-1 for no limit) and hides these.
  int last_frame;
  unsigned hidden;   // Of PART_CODE and PART_COUNTERS.
  bool anonymous;    // Nothing may name the algorithm or its phases.
  bool hides_races;  // Nor may any step show that writes collide.
  int answer_frame;  // Where the figure goes afterwards; -1 to stay.
} Quiz;

typedef struct {
  const char *typed;
  int choice;
  SpotArray picked;
} Answer;

typedef struct {
  bool right;
  const char *message;
  MarkArray marks;
  Spot selected;  // Its sources are lit.
} Verdict;

// Fails, with the error's line set, if the run does not have what is asked about.
bool quiz_pose(Arena *arena, const Page *page, const PageRuns *runs, Quiz *quiz, Error *error);
// Fails if the answer is not one yet: no number, too few numbers or no cell.
bool quiz_check(Arena *arena, const Quiz *quiz, const Answer *answer, Verdict *verdict,
                Error *error);
// Whether `answer` is the numbers in `text`, as a page's value has them.
bool quiz_answer_is(Arena *arena, const Quiz *quiz, const Answer *answer, const char *text);
// Of an answer that could be checked: one for each of the quiz's.
const double *quiz_typed_numbers(Arena *arena, const Quiz *quiz, const Answer *answer);
// Whether the two are one cell, in any row that shows it.
bool quiz_same_place(const Analysis *analysis, Spot a, Spot b);
Answer quiz_right_answer(Arena *arena, const Quiz *quiz);
Verdict quiz_right_verdict(Arena *arena, const Quiz *quiz);
// Picks a cell, or unpicks it.
void quiz_toggle(Arena *arena, const Quiz *quiz, Answer *answer, Spot spot);

// A run as the figure shows it while the question is open, with nothing that tells the answer.
const Analysis *quiz_disguise(Arena *arena, const Quiz *quiz, const Analysis *analysis);
