// One page of a lesson while it is open: its runs, its stage, and the state of its question.
//
// A worker first runs the page as it is written. The stage then runs the figure for itself, and
// again whenever the student changes something; the text and the question follow where they can.
#pragma once

#include "app/stage/stage.h"
#include "lesson/hints.h"
#include "lesson/view.h"

enum { PAGE_MOST_SIZES = 5 };

typedef enum {
  PAGE_HOME,      // The figure is the page's own.
  PAGE_FOLLOWED,  // It has other values, and the text's are taken from it.
  PAGE_AWAY,      // The text is about another run than the figure shows.
  PAGE_PRACTICE,  // "Another one" has left the page's text behind.
  PAGE_ASKED,     // The figure is the run of its own that the question asked about.
} PagePlace;

// A zeroed one is closed.
typedef struct {
  const Lesson *lesson;
  const Page *page;
  Backend backend;
  // Each holds a LivePage: as written, as varied by "another one" or a new size, and on its way.
  Job *own, *varied, *loading;
  int round;
  bool answered;    // Now or on an earlier visit, so the question no longer holds the figure back.
  bool asks_again;  // The student has asked for it to be put again, even so.
  Error fault;      // Why the last of them failed.

  // How a link has the figure first shown. Each is used once.
  const RunOptions *linked_options;  // In place of the page's; may be NULL.
  int linked_step;                   // Plus one, and 0 for the page's own.

  Stage stage;
  TextEdit sizes[PAGE_MOST_SIZES];  // For a figure that is not on the stage.

  // For the run on show.
  Arena *arena;
  PagePlace place;
  const char **values;
  const PageView *view;  // NULL if the page's question and highlights do not fit that run.
  Answer answer;
  TextEdit typed;
  Error complaint;         // Why the answer could not be checked.
  const Answer *missed;    // The first try, if it was wrong; else NULL.
  HintGiven hint;          // For that.
  const Verdict *verdict;  // NULL while the question is open.
  bool awaits_stage;       // Its first run of this figure is still to come.
  bool opens_at_end;       // That run is shown where the page leaves it, as for paging back.
  bool revealed;           // The answer was shown, and not given.
  bool recalled;           // It is shown because it has been answered before.
} PageState;

void page_state_open(PageState *state, const Lesson *lesson, int page, Backend backend);
void page_state_close(PageState *state);
void page_state_update(PageState *state, Ui *ui);

// What the figure is made from; NULL until the page has run.
const LivePage *page_state_live(const PageState *state);
// NULL for a figure that draws itself, and until the page has run.
Stage *page_state_stage(PageState *state);
// Of a figure that draws itself.
Scene *page_state_scene(Arena *arena, const PageState *state, const SlideOptions *options);
// Whether there is a question that can be answered now.
bool page_state_is_asking(const PageState *state);
// Of the answer. Empty where it would not be true of the figure on show.
Prose page_state_explanation(const PageState *state);

// Adds the flags of `upsweep lesson` that bring back the figure's input, options and step.
void page_state_append_flags(Text *command, const PageState *state);

void page_state_return(PageState *state);
void page_state_ask_another(PageState *state);
// Changes flags of a figure that is not on the stage: PAGE_MOST_SIZES, less those with no value.
void page_state_resize(PageState *state, const char *const *flags, const char *const *values);
void page_state_pick(PageState *state, Spot spot);
// Judges `answer` and `typed`, or sets `complaint`. A first wrong answer gets a hint, and no
// verdict.
void page_state_check(PageState *state, double now);
void page_state_reveal(PageState *state, double now);
// Whether the verdict is a right answer, and not just the last choice that was left.
bool page_state_has_earned(const PageState *state);
// An audience has not seen the answer, whatever the presenter has.
void page_state_forget_answer(PageState *state);
