// Progress: kept, merged between windows, and never lost to a bad file or folder.
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/text.h"
#include "lesson/review.h"
#include "support/testing.h"

static const Lesson LESSON = {.name = "reduction"};

static int use_new_folder(void **state) {
  (void)state;
  return setenv("XDG_STATE_HOME", test_folder(), 1);
}

static const char *state_file(const char *name) {
  FileContents contents = {"", 0};
  file_read(test_arena(), storage_path(test_arena(), STORAGE_STATE, name), 1 << 20, &contents,
            &(Error){0});
  return contents.bytes;
}

static void write_progress(const char *text) {
  assert_true(file_write(storage_path(test_arena(), STORAGE_STATE, "progress.json"), text,
                         strlen(text), &(Error){0}));
}

static void save(Study *study, StudyKind kind, const char *item, int value) {
  study_set(study, &LESSON, kind, item, value);
  study_save(study);
}

static void two_windows_lose_nothing(void **state) {
  (void)state;
  Study *one = study_open(test_arena()), *other = study_open(test_arena());
  save(one, STUDY_RIGHT, "A", 1);
  save(one, STUDY_PLACE, "", 5);
  save(other, STUDY_RIGHT, "B", 1);
  save(other, STUDY_PLACE, "", 2);
  save(one, STUDY_FINISHED, "", 1);
  Study *later = study_open(test_arena());
  assert_true(study_get(later, &LESSON, STUDY_RIGHT, "A") &&
              study_get(later, &LESSON, STUDY_RIGHT, "B"));
  assert_int_equal(study_get(later, &LESSON, STUDY_PLACE, ""), 2);
  assert_true(!one->notice && !other->notice && !later->notice);
  assert_contains(state_file("progress.json"), "\"format\": 1");
}

static void progress_is_carried_as_a_file(void **state) {
  const char *copy = arena_printf(test_arena(), "%s/upsweep-progress.json", test_folder());
  Error error = {0};
  Study *here = study_open(test_arena());
  save(here, STUDY_RIGHT, "A", 1);
  assert_true(study_copy_to(here, copy, &error));

  use_new_folder(state);
  Study *there = study_open(test_arena());
  save(there, STUDY_RIGHT, "B", 1);
  assert_true(study_copy_to(there, copy, &error));
  use_new_folder(state);
  assert_true(study_take_from(study_open(test_arena()), copy, &error));
  Study *later = study_open(test_arena());
  assert_true(study_get(later, &LESSON, STUDY_RIGHT, "A") &&
              study_get(later, &LESSON, STUDY_RIGHT, "B"));

  static const char MARKED[] = "\xEF\xBB\xBF{\"format\": 1,\r\n\"records\": []}";
  assert_true(study_take(later, "marked", MARKED, strlen(MARKED), &error));
  static const char *const REFUSED[][2] = {
      {"{\"format\": 1,\n\"rec", "is damaged at line 2"},
      {"{\"format\": 2}", "is from a newer upsweep"},
      {"{\"format\": 1, \"records\": [{\"lesson\": \"reduction\", \"kind\": \"right\", "
       "\"item\": \"C\", \"value\": 1, \"time\": 1}, 7]}",
       "is not upsweep's progress"}};
  for (int i = 0; i < COUNT_OF(REFUSED); i++) {
    assert_true(file_write(copy, REFUSED[i][0], strlen(REFUSED[i][0]), &error));
    assert_false(study_copy_to(later, copy, &error));
    assert_contains(error.message, REFUSED[i][1]);
    assert_int_equal(path_stamp(copy).size, strlen(REFUSED[i][0]));
    assert_int_equal(later->records.count, 2);
  }
}

static void save_many(const char *prefix, int count) {
  Study *study = study_open(test_arena());
  for (int i = 0; i < count; i++)
    save(study, STUDY_SEEN, arena_printf(test_arena(), "%s%d", prefix, i), 1);
}

static void two_programs_saving_at_once_lose_nothing(void **state) {
  (void)state;
  enum { EACH = 12 };
  pid_t child = fork();
  save_many(child ? "parent" : "child", EACH);
  if (!child) _exit(0);
  assert_int_equal(waitpid(child, NULL, 0), child);
  assert_int_equal(study_open(test_arena())->records.count, 2 * EACH);
}

static void a_damaged_file_is_set_aside(void **state) {
  (void)state;
  write_progress("{\"format\": 1, \"rec");
  Study *study = study_open(test_arena());
  assert_contains(study->notice, "progress.json.damaged");
  write_progress("[]");
  save(study, STUDY_FINISHED, "", 1);
  assert_string_equal(state_file("progress.json.damaged"), "{\"format\": 1, \"rec");
  assert_string_equal(state_file("progress.json.damaged-2"), "[]");
  assert_true(study_get(study_open(test_arena()), &LESSON, STUDY_FINISHED, ""));
}

static void a_newer_file_is_left_alone(void **state) {
  (void)state;
  write_progress("{\"format\": 2}");
  Study *study = study_open(test_arena());
  assert_contains(study->notice, "newer");
  save(study, STUDY_FINISHED, "", 1);
  assert_string_equal(state_file("progress.json"), "{\"format\": 2}");
}

// A file where the folder should be stops even root.
static void an_unwritable_home_only_loses_the_saving(void **state) {
  (void)state;
  const char *home = arena_printf(test_arena(), "%s/home", test_folder());
  assert_true(file_write(home, "", 0, &(Error){0}));
  setenv("XDG_STATE_HOME", home, 1);
  Study *study = study_open(test_arena());
  save(study, STUDY_FINISHED, "", 1);
  assert_contains(study->notice, "Progress is not being saved");
  study->notice = NULL;
  save(study, STUDY_PLACE, "", 3);
  assert_null(study->notice);
  assert_int_equal(study_get(study, &LESSON, STUDY_PLACE, ""), 3);
}

static void review_mixes_finished_lessons_and_repeats_a_miss(void **state) {
  (void)state;
  Course course;
  assert_true(course_read(test_arena(), &course, &(Error){0}));
  Study *study = study_open(test_arena());
  Random random = {1};
  assert_int_equal(review_mixed(test_arena(), &course, study, &random).cards.count, 0);
  study_set(study, course.items[1], STUDY_FINISHED, "", 1);
  study_set(study, course.items[8], STUDY_FINISHED, "", 1);
  Review review = review_mixed(test_arena(), &course, study, &random);
  assert_int_equal(review.cards.count, course.items[1]->cards.count + course.items[8]->cards.count);
  const Card *missed = review.cards.items[0].card;
  review_grade(&review, study, false);
  while (review.known < review.cards.count - 1) review_grade(&review, study, true);
  assert_ptr_equal(review.cards.items[review.known].card, missed);
  assert_ptr_equal(review_mixed(test_arena(), &course, study, &random).cards.items[0].card, missed);
}

static bool lesson_has(const Lesson *lesson, StudyKind kind, const char *item) {
  for (int i = 0; kind == STUDY_CARD && i < lesson->cards.count; i++)
    if (text_equal(lesson->cards.items[i].front, item)) return true;
  for (const Page *page = lesson->pages.items;
       kind != STUDY_CARD && page < lesson->pages.items + lesson->pages.count; page++)
    if (text_equal(page->title, item)) return kind == STUDY_SEEN || page->question.kind;
  return !*item;
}

// The first release wrote this file, on going through every page, question and card, and leaving
// each lesson on its last page. Titles and cards' fronts are their names in it, and the place is a
// page's number: so none may be reworded, and no page moved.
static void progress_from_the_first_release_opens_whole(void **state) {
  (void)state;
  FileContents released;
  Course course;
  assert_true(file_read(test_arena(), UPSWEEP_SOURCE_DIR "/tests/lesson/fixtures/progress-v1.json",
                        1 << 20, &released, &(Error){0}));
  assert_true(course_read(test_arena(), &course, &(Error){0}));
  write_progress(released.bytes);
  Study *study = study_open(test_arena());
  assert_null(study->notice);
  int found = 0;
  for (int i = 0; i < course.count; i++) {
    const Lesson *lesson = course.items[i];
    const char *last_seen = NULL;
    for (const StudyRecord *record = study->records.items;
         record < study->records.items + study->records.count; record++) {
      if (!text_equal(record->lesson, lesson->name)) continue;
      if (!lesson_has(lesson, record->kind, record->item))
        fail_msg("%s has lost \"%s\"", lesson->name, record->item);
      if (record->kind == STUDY_SEEN) last_seen = record->item;
      found++;
    }
    int place = study_get(study, lesson, STUDY_PLACE, "");
    if (last_seen) assert_string_equal(lesson->pages.items[place].title, last_seen);
  }
  assert_int_equal(found, 280);
  study_save(study);
  assert_string_equal(state_file("progress.json"), released.bytes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(two_windows_lose_nothing, use_new_folder),
      cmocka_unit_test_setup(two_programs_saving_at_once_lose_nothing, use_new_folder),
      cmocka_unit_test_setup(progress_is_carried_as_a_file, use_new_folder),
      cmocka_unit_test_setup(a_damaged_file_is_set_aside, use_new_folder),
      cmocka_unit_test_setup(a_newer_file_is_left_alone, use_new_folder),
      cmocka_unit_test_setup(an_unwritable_home_only_loses_the_saving, use_new_folder),
      cmocka_unit_test_setup(review_mixes_finished_lessons_and_repeats_a_miss, use_new_folder),
      cmocka_unit_test_setup(progress_from_the_first_release_opens_whole, use_new_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
