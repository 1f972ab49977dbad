// The state of the Lessons screen, and the moves between its list, pages and cards.
#pragma once

#include "app/lessons/visit.h"
#include "app/lessons/watch.h"
#include "lesson/review.h"

typedef enum { ROOM_LIST, ROOM_PAGE, ROOM_CARDS } Room;
typedef enum { PANEL_IF_IT_FITS, PANEL_SHOWN, PANEL_HIDDEN } PanelWish;
// What a presentation shows of a page. The figure, when there is no presentation.
typedef enum { HALL_FIGURE, HALL_TEXT, HALL_EXPLANATION, HALL_END } HallSlide;

// What Classroom.deck holds.
typedef struct {
  const Lesson *lesson;
  Backend backend;
  const LivePage *pages;
} LessonRun;

typedef struct {
  Arena *arena;
  Course course;
  Study *study;
  Backend backend;
  Room room;
  int text_steps;  // Above or below the usual size.
  float scroll;

  const Lesson *lesson;  // The open one; NULL in the list and in a mixed review.
  Visit visit;
  int page;
  HallSlide hall_slide;
  PanelWish panel;            // For the code and counters.
  const char *wanted_sample;  // The student has just asked to check it.

  Watch watch;
  Job *version;  // Holds the user's lesson, once it has been reloaded.
  Job *deck;     // Runs the whole lesson, for exporting.

  Arena *cards_arena;
  Review review;

  int chosen;        // In the list.
  bool awaits_file;  // The watched file is to be opened as soon as it is good.
  bool deck_offered, card_turned;
} Classroom;

void classroom_show_list(Classroom *classroom);
// `page` is -1 for where the student left off.
void classroom_open_lesson(Classroom *classroom, const Lesson *lesson, int page);
// Past the last page come the cards.
void classroom_turn_to(Classroom *classroom, int page);
void classroom_start_review(Classroom *classroom);
void classroom_grade_card(Classroom *classroom, bool known);
// Checks the open question's answer, and records a right one.
void classroom_check(Classroom *classroom, double now);
// Takes up a new version of the user's file.
void classroom_update(Classroom *classroom, Ui *ui);
// Seen or, if it has a question, answered rightly.
bool classroom_page_is_done(const Classroom *classroom, const Lesson *lesson, const Page *page);
// The size of lessons' text in this window.
float classroom_text_size(const Classroom *classroom, const Ui *ui);

// Each room's interface, and the parts of a page's.
void list_build(Ui *ui, Rect area, Classroom *classroom);
void cards_build(Ui *ui, Rect area, Classroom *classroom);
void reader_build(Ui *ui, Rect area, Classroom *classroom);
void plot_view_build(Ui *ui, Rect area, Visit *visit);
// From the top of `area`. Returns the height used.
float question_card_build(Ui *ui, Rect area, Classroom *classroom);

extern const Action SHOW_LESSONS;
