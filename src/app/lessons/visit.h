// One page of a lesson while it is open: its runs, its stage, and the state of its question.
//
// A worker first runs the page as it is written. The stage then runs the figure for itself, and
// again whenever the student changes something; the text and the question follow where they can.
#pragma once

#include "app/stage/stage.h"
#include "lesson/view.h"

enum { VISIT_MOST_SIZES = 5 };

typedef enum {
  VISIT_HOME,      // The figure is the page's own.
  VISIT_FOLLOWED,  // It has other values, and the text's are taken from it.
  VISIT_AWAY,      // The text is about another run than the figure shows.
  VISIT_PRACTICE,  // "Another one" has left the page's text behind.
  VISIT_ASKED,     // The figure is the run of its own that the question asked about.
} VisitPlace;

// A zeroed one is closed.
typedef struct {
  const Lesson *lesson;
  const Page *page;
  Backend backend;
  // Each holds a LivePage: as written, as varied by "another one" or a new size, and on its way.
  Job *own, *varied, *loading;
  int round;
  Error fault;  // Why the last of them failed.

  Stage stage;
  TextEdit sizes[VISIT_MOST_SIZES];  // For a figure that is not on the stage.

  // For the run on show.
  Arena *arena;
  VisitPlace place;
  const char **values;
  const PageView *view;  // NULL if the page's question and highlights do not fit that run.
  Answer answer;
  TextEdit typed;
  Error complaint;         // Why the answer could not be checked.
  const Verdict *verdict;  // NULL while the question is open.
  bool awaits_stage;       // Its first run of this figure is still to come.
  bool opens_at_end;       // That run is shown where the page leaves it, as for paging back.
  bool revealed;           // The answer was shown, and not given.
} Visit;

void visit_open(Visit *visit, const Lesson *lesson, int page, Backend backend);
void visit_close(Visit *visit);
void visit_update(Visit *visit, Ui *ui);

// What the figure is made from; NULL until the page has run.
const LivePage *visit_live(const Visit *visit);
// NULL for a figure that draws itself, and until the page has run.
Stage *visit_stage(Visit *visit);
// Of a figure that draws itself.
Scene *visit_scene(Arena *arena, const Visit *visit, const SlideOptions *options);
// Whether there is a question that can be answered now.
bool visit_is_asking(const Visit *visit);
// Of the answer. Empty where it would not be true of the figure on show.
Prose visit_explanation(const Visit *visit);

void visit_return(Visit *visit);
void visit_ask_another(Visit *visit);
// Changes flags of a figure that is not on the stage: VISIT_MOST_SIZES, less those with no value.
void visit_resize(Visit *visit, const char *const *flags, const char *const *values);
void visit_pick(Visit *visit, Spot spot);
// Judges `answer` and `typed`, or sets `complaint`.
void visit_check(Visit *visit, double now);
void visit_reveal(Visit *visit, double now);
