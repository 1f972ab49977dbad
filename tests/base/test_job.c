#include "base/platform/clock.h"
#include "base/platform/job.h"
#include "support/testing.h"

static atomic_bool is_let_go, saw_cancel;
static atomic_int number_read;

static bool make_number(Arena *arena, void *number, Progress *progress, Error *error) {
  (void)arena, (void)progress, (void)error;
  *(int *)number = 42;
  return true;
}

// Takes no notice of being cancelled until it is let go.
static bool read_late(Arena *arena, void *number, Progress *progress, Error *error) {
  (void)arena, (void)error;
  while (!is_let_go) clock_sleep(0.001);
  saw_cancel = progress_cancelled(progress);
  number_read = *(int *)number;
  return true;
}

static bool run_until_cancelled(Arena *arena, void *data, Progress *progress, Error *error) {
  (void)arena, (void)data, (void)error;
  while (!progress_cancelled(progress)) clock_sleep(0.001);
  return true;
}

static void freeing_does_not_wait_and_keeps_what_a_job_still_reads(void **state) {
  (void)state;
  Arena *arena = arena_new();
  Job *maker = job_start(arena, make_number, ARENA_NEW(arena, int));
  assert_true(job_wait(maker, 60));
  job_free(job_start(arena_new(), read_late, job_data(maker)));
  job_free(maker);
  assert_int_equal(job_running_count(), 1);
  is_let_go = true;
  job_stop_all();
  assert_true(saw_cancel);
  assert_int_equal(number_read, 42);
}

static void an_expectation_ends_with_its_job_or_its_time(void **state) {
  (void)state;
  Job *job = job_start(arena_new(), run_until_cancelled, NULL);
  job_expect(job, 0);
  assert_false(job_is_expected());
  job_expect(job, 600);
  assert_true(job_is_expected());
  job_stop_all();
  assert_false(job_is_expected());
  // The frame that was painted before it ended is out of date all the same.
  assert_true(job_take_expectation());
  assert_false(job_take_expectation());
  job_free(job);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(freeing_does_not_wait_and_keeps_what_a_job_still_reads),
      cmocka_unit_test(an_expectation_ends_with_its_job_or_its_time)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
