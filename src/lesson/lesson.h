// A lesson as read from its Markdown: pages that bind text to a figure, and review cards. Reading
// runs nothing; page.h does that. docs/lessons.md has the format.
#pragma once

#include "lesson/exhibit.h"
#include "lesson/prose.h"

// A quantity, and the run that it is read from.
typedef struct {
  Quantity quantity;
  const char *text;  // In place of the quantity, for what needs no run: a timing, or this:
  bool is_thread;    // The thread that the question names.
  int run;           // Among the figure's, or in Page.side_runs.
  bool is_side_run;
  bool in_question;
  int line;
} PageValue;

// A run that the page takes numbers from and does not show.
typedef struct {
  RunOptions options;
  int line;
} SideRun;

typedef enum {
  QUESTION_NONE,
  QUESTION_PREDICT,
  QUESTION_READS,
  QUESTION_PATTERN,
  QUESTION_BEST,
  QUESTION_KIND_COUNT
} QuestionKind;

typedef struct {
  QuestionKind kind;
  Words words;
  PageValue asked;  // What to predict.
  Prose prompt, explanation;
} Question;

typedef struct {
  const char *title;
  int line;
  Exhibit exhibit;
  Prose text;
  Question question;
  ARRAY(PageValue) values;
  ARRAY(SideRun) side_runs;
} Page;

typedef struct {
  const char *front;
  Prose back;
} Card;

typedef struct {
  const char *name;  // "blelloch"; for a user's lesson, its file's full path.
  const char *path;  // For messages and for reloading.
  int number;        // In the course, from 1; 0 for a user's lesson.
  const char *title;
  Prose summary;
  ARRAY(Page) pages;
  ARRAY(Card) cards;
  ARRAY(const char *) notices;  // Of Markdown that will not look as meant, with file and line.
} Lesson;

// An error's message starts with "PATH:LINE: ". NULL on failure.
Lesson *lesson_parse(Arena *arena, const char *path, const char *text, size_t size, Error *error);
// Puts the lesson's file and the error's line before its message, and returns false.
bool lesson_blame(const Lesson *lesson, Error *error);
int lesson_question_count(const Lesson *lesson);
