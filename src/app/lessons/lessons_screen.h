// The state of the Lessons screen, and the moves between its list, pages and cards.
#pragma once

#include "app/lessons/page_state.h"
#include "app/lessons/terms.h"
#include "app/lessons/watch.h"
#include "lesson/review.h"

typedef enum { LESSONS_LIST, LESSONS_PAGE, LESSONS_CARDS } LessonsView;
typedef enum { PANEL_IF_IT_FITS, PANEL_SHOWN, PANEL_HIDDEN } PanelWish;
// What a presentation shows of a page. The figure, when there is no presentation.
typedef enum {
  PRESENTED_FIGURE,
  PRESENTED_TEXT,
  PRESENTED_EXPLANATION,
  PRESENTED_END
} PresentedPart;

// What LessonsScreen.deck holds.
typedef struct {
  const Lesson *lesson;
  Backend backend;
  const LivePage *pages;
} LessonRun;

typedef struct {
  Arena *arena;
  Course course;
  Glossary glossary;
  Study *study;
  Backend backend;
  const char *upsweep;  // As ProgramOptions has it.
  LessonsView view;
  int text_steps;  // Above or below the usual size.
  float scroll;

  const Lesson *lesson;  // The open one; NULL in the list and in a mixed review.
  PageState page_state;
  int page;
  PresentedPart presented;
  PanelWish panel;              // For the code and counters.
  const char *wanted_sample;    // The student has just asked to check it.
  const char *wanted_exercise;  // Or to write it.
  Terms terms;                  // Of the page's text, in this pass.

  bool notes_shown;
  bool glossary_open;    // Over whichever view.
  bool glossary_is_new;  // It has yet to take the keyboard.
  TextEdit search;
  float glossary_scroll;

  Watch watch;
  Job *version;  // Holds the user's lesson, once it has been reloaded.
  Job *deck;     // Runs the whole lesson, for exporting.

  Arena *cards_arena;
  Review review;

  int chosen;        // In the list.
  bool awaits_file;  // The watched file is to be opened as soon as it is good.
  bool deck_offered, card_turned;
} LessonsScreen;

void lessons_show_list(LessonsScreen *screen);
// `page` is -1 for where the student left off.
void lessons_open_lesson(LessonsScreen *screen, const Lesson *lesson, int page);
// Past the last page come the cards.
void lessons_turn_to(LessonsScreen *screen, int page);
void lessons_start_review(LessonsScreen *screen);
void lessons_grade_card(LessonsScreen *screen, bool known);
// Checks the open question's answer, and records a right one.
void lessons_check(LessonsScreen *screen, double now);
void lessons_reveal(LessonsScreen *screen, double now);
// Takes up a new version of the user's file.
void lessons_update(LessonsScreen *screen, Ui *ui);
// Seen or, if it has a question, answered rightly; and its exercise passed.
bool lessons_page_is_done(const LessonsScreen *screen, const Lesson *lesson, const Page *page);
// `exercise` is as the lesson names it.
bool lessons_has_passed(const char *exercise);
// The size of lessons' text in this window.
float lessons_text_size(const LessonsScreen *screen, const Ui *ui);

// Each view's interface, and the parts of a page's.
void list_build(Ui *ui, Rect area, LessonsScreen *screen);
void cards_build(Ui *ui, Rect area, LessonsScreen *screen);
void reader_build(Ui *ui, Rect area, LessonsScreen *screen);
void plot_view_build(Ui *ui, Rect area, PageState *state);
void glossary_view_open(LessonsScreen *screen);
void glossary_view_build(Ui *ui, Rect area, LessonsScreen *screen);
// From the top of `area`. These return the height used.
float question_card_build(Ui *ui, Rect area, LessonsScreen *screen);
float exercise_card_build(Ui *ui, Rect area, LessonsScreen *screen);

extern const Action SHOW_LESSONS, SHOW_GLOSSARY;
