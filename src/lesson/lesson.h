// A lesson as read from its Markdown: pages that bind text to a figure, and review cards. Reading
// runs nothing; page.h does that. docs/writing-lessons.md has the format.
#pragma once

#include "lesson/exhibit.h"
#include "lesson/prose.h"
#include "options/program.h"

// A quantity, and the run that it is read from.
typedef struct {
  Quantity quantity;
  const char *text;  // In place of the quantity, for what needs no run: a timing, or this:
  bool is_thread;    // The thread that the question names.
  int run;           // Among the figure's, or in Page.side_runs.
  const char *saved_algorithm;  // In place of `run`, for one of a saved comparison.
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
  QUESTION_CHOOSE,
  QUESTION_KIND_COUNT
} QuestionKind;

// For a wrong answer. With neither `value` nor `choice`, it suits any.
typedef struct {
  int value;           // In Page.values: the answer that it is for. -1 for none.
  const char *choice;  // Or a part of that choice's text; may be NULL.
  Prose text;
} QuestionHint;

// One of the answers that the author offers.
typedef struct {
  Prose text, feedback;
  bool right;
} QuestionChoice;

typedef struct {
  QuestionKind kind;
  Words words;
  PageValue asked;  // What to predict.
  Prose prompt, explanation;
  ARRAY(QuestionHint) hints;
  ARRAY(QuestionChoice) choices;
} Question;

typedef struct {
  const char *title;
  int line;
  Exhibit exhibit;
  Prose text;
  Prose notes;  // For the speaker.
  Question question;
  const char *exercise;  // Offered with a button: a built-in one's name, or a file. May be NULL.
  int exercise_line;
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
  bool built_in;
  int number;  // Of a built-in one, from 0.
  const char *title;
  Prose summary;
  ARRAY(Page) pages;
  ARRAY(Card) cards;
  NameArray notices;  // Of what will not look as meant, with file and line.
  FileContents source;
  Attachments attachments;
} Lesson;

// An error's message starts with "PATH:LINE: ". NULL on failure.
Lesson *lesson_parse(Arena *arena, const char *path, const char *text, size_t size, Error *error);
// The same, with its pictures and saved runs from `attachments` and not from beside `path`.
Lesson *lesson_parse_with(Arena *arena, const char *path, FileContents source,
                          Attachments attachments, Error *error);
// Puts the lesson's file and the error's line before its message, and returns false.
bool lesson_blame(const Lesson *lesson, Error *error);
// Runs those of its own programs that are new or changed, as own_program_run does, with a sentence
// in `reports` for each. That runs the author's code, so do it only when asked. The lesson must
// then be read again.
bool lesson_compile(Arena *arena, const Lesson *lesson, const ProgramOptions *how,
                    Progress *progress, NameArray *reports, Error *error);
// How many of its pages that would change.
int lesson_pages_to_compile(const Lesson *lesson);
int lesson_question_count(const Lesson *lesson);
// That of the last page that has one, or NULL.
const char *lesson_exercise(const Lesson *lesson);
