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

// How many of the file's records a lesson still answers to.
static int records_in_use(const Study *study, const Lesson *lesson) {
  int count = study_count_pages(study, lesson, STUDY_SEEN) + (study_last_visit(study, lesson) > 0) +
              study_get(study, lesson, STUDY_FINISHED, "");
  for (int i = 0; i < lesson->pages.count; i++) {
    const Page *page = &lesson->pages.items[i];
    count += page->question.kind && study_get(study, lesson, STUDY_RIGHT, page->title);
  }
  for (int i = 0; i < lesson->cards.count; i++)
    count += study_get(study, lesson, STUDY_CARD, lesson->cards.items[i].front) > 0;
  return count;
}

// Every record must be in use, and saving must change nothing.
static Study *open_whole(const char *fixture, int records) {
  FileContents old;
  Course course;
  const char *path =
      arena_printf(test_arena(), "%s/tests/lesson/fixtures/%s", UPSWEEP_SOURCE_DIR, fixture);
  assert_true(file_read(test_arena(), path, 1 << 20, &old, &(Error){0}));
  assert_true(course_read(test_arena(), &course, &(Error){0}));
  write_progress(old.bytes);
  Study *study = study_open(test_arena());
  assert_null(study->notice);
  int used = 0;
  for (int i = 0; i < course.count; i++) used += records_in_use(study, course.items[i]);
  assert_int_equal(study->records.count, records);
  assert_int_equal(used, records);
  study_save(study);
  assert_string_equal(state_file("progress.json"), old.bytes);
  return study;
}

static const Lesson *built_in(const char *name) {
  return course_open(test_arena(), name, &(Error){0});
}

static const char *place_in(const Study *study, const char *name) {
  const Lesson *lesson = built_in(name);
  return lesson->pages.items[study_place(study, lesson)].title;
}

static const char *right_in(const Study *study, const char *name) {
  const Lesson *lesson = built_in(name);
  Text titles = {.arena = test_arena()};
  for (int i = 0; i < lesson->pages.count; i++)
    if (study_get(study, lesson, STUDY_RIGHT, lesson->pages.items[i].title))
      text_printf(&titles, "%s;", lesson->pages.items[i].title);
  return text_string(&titles);
}

// The first release wrote this file, on going through every page, question and card, and leaving
// each lesson on what was then its last page. Pages have been added since, and a few reworded.
static void progress_from_the_first_release_opens_whole(void **state) {
  (void)state;
  const Study *study = open_whole("progress-v1.json", 280);
  assert_string_equal(place_in(study, "map-gather-scatter"), "Other people's words");
  assert_string_equal(place_in(study, "blelloch"), "Awkward lengths");
  assert_string_equal(place_in(study, "longest-run"), "Sparse values");
  assert_int_equal(study_last_visit(study, built_in("first-program")), 0);
}

// The program of fifteen lessons wrote this one, for a student who answered some questions, paged
// back, and stopped in the middle of three lessons.
static void answers_and_places_stay_with_their_pages(void **state) {
  (void)state;
  const Study *study = open_whole("progress-v1-midway.json", 30);
  assert_string_equal(right_in(study, "map-gather-scatter"), "Lining up by height;");
  assert_string_equal(right_in(study, "blelloch"), "The up-sweep;");
  assert_string_equal(right_in(study, "longest-run"), "By eye first;Many short rows;");
  assert_string_equal(place_in(study, "map-gather-scatter"), "Other people's words");
  assert_string_equal(place_in(study, "blelloch"), "Down to the leaves");
  assert_string_equal(place_in(study, "longest-run"), "A few long rows");
  assert_int_equal(study_place(study, built_in("pack-and-sort")), 0);
}

static void a_place_whose_page_is_gone_keeps_its_number(void **state) {
  (void)state;
  const Lesson *lesson = built_in("reduction");
  Study *study = study_open(test_arena());
  save(study, STUDY_SEEN, "A chain", SEEN_PAGE);
  save(study, STUDY_SEEN, "A title of the past", SEEN_PAGE);
  save(study, STUDY_PLACE, "", 3);
  assert_int_equal(study_place(study, lesson), 3);
  save(study, STUDY_PLACE, "", 99);
  assert_int_equal(study_place(study, lesson), lesson->pages.count - 1);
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
      cmocka_unit_test_setup(answers_and_places_stay_with_their_pages, use_new_folder),
      cmocka_unit_test_setup(a_place_whose_page_is_gone_keeps_its_number, use_new_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
