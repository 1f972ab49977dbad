#include "app/lessons/classroom.h"

#include <time.h>

#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"

const Action SHOW_LESSONS = {"The list of lessons", "L", "Lessons"};

static void enter(Classroom *classroom, Room room) {
  job_free(classroom->deck);
  classroom->deck = NULL;
  visit_close(&classroom->visit);
  arena_free(classroom->cards_arena);
  classroom->cards_arena = room == ROOM_CARDS ? arena_new() : NULL;
  classroom->review = (Review){0};
  classroom->room = room;
  classroom->scroll = 0;
  classroom->card_turned = false;
}

void classroom_show_list(Classroom *classroom) {
  enter(classroom, ROOM_LIST);
  const Lesson *lesson = classroom->lesson;
  if (lesson && lesson->number) classroom->chosen = lesson->number - 1;
  classroom->lesson = NULL;
  classroom->awaits_file = false;
  watch_stop(&classroom->watch);
  study_refresh(classroom->study);
}

static void finish_if_done(Classroom *classroom) {
  if (classroom->lesson && classroom->review.known == classroom->review.cards.count) {
    study_set(classroom->study, classroom->lesson, STUDY_FINISHED, "", 1);
    study_set(classroom->study, classroom->lesson, STUDY_PLACE, "", 0);
  }
  study_save(classroom->study);
}

void classroom_turn_to(Classroom *classroom, int page) {
  const Lesson *lesson = classroom->lesson;
  if (page < 0) return;
  enter(classroom, page < lesson->pages.count ? ROOM_PAGE : ROOM_CARDS);
  if (classroom->room == ROOM_CARDS) {
    classroom->review = review_of_lesson(classroom->cards_arena, lesson);
    finish_if_done(classroom);
    return;
  }
  classroom->page = page;
  study_set(classroom->study, lesson, STUDY_PLACE, "", page);
  study_set(classroom->study, lesson, STUDY_SEEN, lesson->pages.items[page].title, 1);
  study_save(classroom->study);
  visit_open(&classroom->visit, lesson, page, classroom->backend);
}

void classroom_open_lesson(Classroom *classroom, const Lesson *lesson, int page) {
  if (lesson->number) watch_stop(&classroom->watch);
  classroom->awaits_file = false;
  classroom->lesson = lesson;
  if (page < 0) page = study_get(classroom->study, lesson, STUDY_PLACE, "");
  classroom_turn_to(classroom, int_min(page, lesson->pages.count - 1));
}

void classroom_start_review(Classroom *classroom) {
  classroom_show_list(classroom);
  enter(classroom, ROOM_CARDS);
  Random random = {(uint64_t)time(NULL)};
  classroom->review =
      review_mixed(classroom->cards_arena, &classroom->course, classroom->study, &random);
}

void classroom_grade_card(Classroom *classroom, bool known) {
  review_grade(&classroom->review, classroom->study, known);
  classroom->card_turned = false;
  finish_if_done(classroom);
}

void classroom_check(Classroom *classroom, double now) {
  Visit *visit = &classroom->visit;
  visit_check(visit, now);
  if (!visit->verdict || !visit->verdict->right) return;
  study_set(classroom->study, classroom->lesson, STUDY_RIGHT, visit->page->title, 1);
  study_save(classroom->study);
}

// The page that has the open one's title, or else its number.
static int same_page_in(const Classroom *classroom, const Lesson *lesson) {
  if (classroom->awaits_file) return -1;
  const char *title = classroom->lesson->pages.items[classroom->page].title;
  for (int i = 0; i < lesson->pages.count; i++)
    if (text_equal(lesson->pages.items[i].title, title)) return i;
  return classroom->page;
}

void classroom_update(Classroom *classroom, Ui *ui) {
  Job *version = watch_update(&classroom->watch, ui);
  if (version) {
    const Lesson *lesson = watch_lesson(version);
    float scroll = classroom->awaits_file ? 0 : classroom->scroll;
    classroom_open_lesson(classroom, lesson, same_page_in(classroom, lesson));
    classroom->scroll = scroll;
    job_free(classroom->version);
    classroom->version = version;
  }
  visit_update(&classroom->visit, ui);
  if (classroom->study->notice) ui_notify_fault(ui, classroom->study->notice);
  classroom->study->notice = NULL;
}

bool classroom_page_is_done(const Classroom *classroom, const Lesson *lesson, const Page *page) {
  return study_get(classroom->study, lesson, page->question.kind ? STUDY_RIGHT : STUDY_SEEN,
                   page->title);
}

float classroom_text_size(const Classroom *classroom, const Ui *ui) {
  float usual = fmaxf(15, fminf(19, 10 + fminf(ui->bounds.width / 213, ui->bounds.height / 120)));
  return roundf(usual * powf(1.1F, (float)classroom->text_steps));
}
