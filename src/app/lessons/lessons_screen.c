#include "app/lessons/lessons_screen.h"

#include "app/exercises/passed.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/platform/clock.h"
#include "base/text.h"

const Action SHOW_LESSONS = {"The list of lessons", "L", "Lessons"};

static void enter(LessonsScreen *screen, LessonsView view) {
  job_free(screen->deck);
  screen->deck = NULL;
  page_state_close(&screen->page_state);
  arena_free(screen->cards_arena);
  screen->cards_arena = view == LESSONS_CARDS ? arena_new() : NULL;
  screen->review = (Review){0};
  screen->view = view;
  screen->scroll = 0;
  screen->card_turned = false;
}

void lessons_show_list(LessonsScreen *screen) {
  enter(screen, LESSONS_LIST);
  const Lesson *lesson = screen->lesson;
  if (lesson && lesson->built_in) screen->chosen = course_index(&screen->course, lesson);
  screen->scroll = INFINITY;  // To wherever the chosen lesson is in sight.
  screen->lesson = NULL;
  screen->awaits_file = false;
  watch_stop(&screen->watch);
  study_refresh(screen->study);
}

static void finish_if_done(LessonsScreen *screen) {
  if (screen->lesson && screen->review.known == screen->review.cards.count) {
    study_set(screen->study, screen->lesson, STUDY_FINISHED, "", 1);
    study_set(screen->study, screen->lesson, STUDY_PLACE, "", 0);
  }
  study_save(screen->study);
}

void lessons_turn_to(LessonsScreen *screen, int page) {
  const Lesson *lesson = screen->lesson;
  if (page < 0) return;
  enter(screen, page < lesson->pages.count ? LESSONS_PAGE : LESSONS_CARDS);
  if (screen->view == LESSONS_CARDS) {
    screen->review = review_of_lesson(screen->cards_arena, lesson);
    finish_if_done(screen);
    return;
  }
  screen->page = page;
  const char *title = lesson->pages.items[page].title;
  bool answered = study_get(screen->study, lesson, STUDY_SEEN, title) == SEEN_ANSWER ||
                  study_get(screen->study, lesson, STUDY_RIGHT, title);
  study_set(screen->study, lesson, STUDY_PLACE, "", page);
  study_set(screen->study, lesson, STUDY_SEEN, title, answered ? SEEN_ANSWER : SEEN_PAGE);
  study_save(screen->study);
  page_state_open(&screen->page_state, lesson, page, screen->backend);
  screen->page_state.answered = answered;
}

void lessons_open_lesson(LessonsScreen *screen, const Lesson *lesson, int page) {
  if (lesson->built_in) watch_stop(&screen->watch);
  screen->awaits_file = screen->glossary_open = false;
  screen->lesson = lesson;
  if (page < 0) page = study_place(screen->study, lesson);
  lessons_turn_to(screen, int_min(page, lesson->pages.count - 1));
}

void lessons_start_review(LessonsScreen *screen) {
  lessons_show_list(screen);
  enter(screen, LESSONS_CARDS);
  Random random = {(uint64_t)clock_milliseconds_since_1970()};
  screen->review = review_mixed(screen->cards_arena, &screen->course, screen->study, &random);
}

void lessons_grade_card(LessonsScreen *screen, bool known) {
  review_grade(&screen->review, screen->study, known);
  screen->card_turned = false;
  finish_if_done(screen);
}

static void record_verdict(LessonsScreen *screen) {
  const PageState *state = &screen->page_state;
  if (!state->verdict) return;
  study_set(screen->study, screen->lesson, STUDY_SEEN, state->page->title, SEEN_ANSWER);
  if (page_state_has_earned(state))
    study_set(screen->study, screen->lesson, STUDY_RIGHT, state->page->title, 1);
  study_save(screen->study);
}

void lessons_check(LessonsScreen *screen, double now) {
  page_state_check(&screen->page_state, now);
  record_verdict(screen);
}

void lessons_reveal(LessonsScreen *screen, double now) {
  page_state_reveal(&screen->page_state, now);
  record_verdict(screen);
}

// The page that has the open one's title, or else its number.
static int same_page_in(const LessonsScreen *screen, const Lesson *lesson) {
  if (screen->awaits_file) return -1;
  const char *title = screen->lesson->pages.items[screen->page].title;
  for (int i = 0; i < lesson->pages.count; i++)
    if (text_equal(lesson->pages.items[i].title, title)) return i;
  return screen->page;
}

void lessons_update(LessonsScreen *screen, Ui *ui) {
  Job *version = watch_update(&screen->watch, ui);
  if (version) {
    const Lesson *lesson = watch_lesson(version);
    float scroll = screen->awaits_file ? 0 : screen->scroll;
    lessons_open_lesson(screen, lesson, same_page_in(screen, lesson));
    screen->scroll = scroll;
    job_free(screen->version);
    screen->version = version;
  }
  page_state_update(&screen->page_state, ui);
  if (screen->study->notice) ui_notify_fault(ui, screen->study->notice);
  screen->study->notice = NULL;
}

bool lessons_has_passed(const char *exercise) {
  if (!course_names_file(exercise)) return passed_has(exercise);
  Arena *scratch = arena_new();
  bool passed = passed_has(passed_own_name(scratch, course_exercise(scratch, exercise).name));
  arena_free(scratch);
  return passed;
}

bool lessons_page_is_done(const LessonsScreen *screen, const Lesson *lesson, const Page *page) {
  if (page->exercise && !lessons_has_passed(page->exercise)) return false;
  return study_get(screen->study, lesson, page->question.kind ? STUDY_RIGHT : STUDY_SEEN,
                   page->title);
}

float lessons_text_size(const LessonsScreen *screen, const Ui *ui) {
  float usual = fmaxf(15, fminf(19, 10 + fminf(ui->bounds.width / 213, ui->bounds.height / 120)));
  return roundf(usual * powf(1.1F, (float)screen->text_steps));
}
