// Stepping through the catalog's blocks.
#include "analysis/threads/thread_words.h"
#include "base/random.h"
#include "catalog/catalog.h"
#include "catalog/watched.h"
#include "support/testing.h"

static const BlockHistory *history_of(Arena *arena, RunOptions options, ThreadChoice choice) {
  Error error;
  options.backend = BACKEND_CPU;
  const Trace *trace =
      catalog_watch(arena, &options, (ThreadWatch){WATCH_BLOCK, choice}, NULL, &error);
  const ThreadLog *log = trace ? block_history_find_log(arena, trace, &choice, &error) : NULL;
  if (!log) fail_msg("%s: %s", options.algorithm, error.message);
  return block_history_of(arena, trace, log);
}

static const BlockHistory *blelloch(int n) {
  return history_of(test_arena(), (RunOptions){.algorithm = "blelloch", .n = n}, (ThreadChoice){0});
}

static const char *value_of(const BlockView *view, const char *name, int thread) {
  IntArray rows = block_view_choose_rows(test_arena(), view, name);
  assert_int_equal(rows.count, 1);
  return thread_words_value(test_arena(), view->history->log,
                            view->rows.items[rows.items[0]].values[thread]);
}

static const char *caption_at(const BlockHistory *history, const ThreadCursor *cursor) {
  return thread_words_caption(test_arena(), block_view_at(test_arena(), history, cursor));
}

static int cell_named(const ThreadLog *log, const char *name) {
  int cell = 0;
  while (!text_equal(thread_words_cell(test_arena(), log, cell), name))
    assert_true(++cell < log->cells.count);
  return cell;
}

static const Goal UP_SWEEP = {.kind = GOAL_LINE, .line = {0, 20}}, BARRIER = {.kind = GOAL_BARRIER};

static void each_thread_has_the_textbook_s_indices(void **state) {
  (void)state;
  const BlockHistory *history = blelloch(128);
  assert_int_equal(cursor_most_passes(history, UP_SWEEP.line), 7);
  for (int pass = 1, d = 1; pass <= 7; pass++, d *= 2) {
    const BlockView *view = block_view_at_pass(test_arena(), history, UP_SWEEP.line, pass);
    for (int t = 0; t < 64; t++) {
      int r = 2 * d * (t + 1) - 1;
      assert_string_equal(value_of(view, "d", t), arena_printf(test_arena(), "%d", d));
      assert_string_equal(value_of(view, "r", t), arena_printf(test_arena(), "%d", r));
      assert_string_equal(value_of(view, "left", t), "");
      assert_int_equal(view->accesses[t].count, r < 128 ? 3 : 0);
    }
  }
  assert_null(block_view_at_pass(test_arena(), history, UP_SWEEP.line, 8));
}

static void a_branch_splits_the_warp_and_it_joins_again(void **state) {
  (void)state;
  const BlockHistory *history = blelloch(0);
  ThreadCursor cursor = {0};
  for (int pass = 0; pass < 2; pass++)
    assert_true(cursor_run(history, &cursor, UP_SWEEP, GO_FORWARD));
  assert_string_equal(caption_at(history, &cursor),
                      "All 4 threads are about to run line 20 (pass 2).");
  assert_true(cursor_step(history, &cursor, STRIDE_INTO, GO_FORWARD));
  assert_string_equal(caption_at(history, &cursor),
                      "Threads 0 and 1 go on with line 20 (pass 2). A branch has split the warp. "
                      "Threads 2 and 3 wait at line 21.");
  assert_string_equal(
      thread_words_thread(test_arena(), block_view_at(test_arena(), history, &cursor), 1),
      "Thread 1 is at line 20. There it reads s[5] = 5 and s[7] = 9, and writes s[7] = 14.");
  assert_true(cursor_step(history, &cursor, STRIDE_INTO, GO_FORWARD));
  assert_string_equal(caption_at(history, &cursor),
                      "All 4 threads are about to run line 21 (pass 2).");
  cursor_go_to_moment(history, &cursor, history->moment_count);
  assert_string_equal(caption_at(history, &cursor), "All 4 threads have ended.");
  assert_false(cursor_step(history, &cursor, STRIDE_INTO, GO_FORWARD));
}

static void it_runs_to_each_write_of_a_cell_and_back(void **state) {
  (void)state;
  const BlockHistory *history = blelloch(0);
  Goal root = {.kind = GOAL_WRITE, .cell = cell_named(history->log, "s[7]")};
  ThreadCursor cursor = {0};
  Text seen = {.arena = test_arena()};
  for (Heading heading = GO_FORWARD; heading >= GO_BACK; heading -= 2)
    while (cursor_run(history, &cursor, root, heading))
      text_printf(&seen, "%s ",
                  value_text(block_view_at(test_arena(), history, &cursor)->cells[root.cell]).text);
  assert_string_equal(text_string(&seen), "null 3 9 14 25 0 11 16 11 0 25 14 9 3 null ");
}

static void one_warp_runs_ahead_as_far_as_a_barrier(void **state) {
  (void)state;
  const BlockHistory *history = blelloch(256);
  ThreadCursor cursor = {.by_warp = true, .warp = 2};
  assert_true(cursor_run(history, &cursor, BARRIER, GO_FORWARD));
  assert_true(cursor_step(history, &cursor, STRIDE_INTO, GO_FORWARD));
  const BlockView *view = block_view_at(test_arena(), history, &cursor);
  assert_int_equal(view->counts[THREAD_AT_BARRIER], WARP_LANES);
  assert_int_equal(view->counts[THREAD_WAITING], 3 * WARP_LANES);
  assert_int_equal(cursor.done[0] + cursor.done[1] + cursor.done[3], 0);
  assert_true(cursor_step(history, &cursor, STRIDE_INTO, GO_FORWARD));
  assert_contains(caption_at(history, &cursor), "Threads 64–95 are about to run line 17.");
  assert_true(cursor_run(history, &cursor, UP_SWEEP, GO_FORWARD));
  assert_string_equal(value_of(block_view_at(test_arena(), history, &cursor), "r", 64), "129");
}

// A stop's first read of a cell gives what the cell is shown to hold, unless the stop wrote it.
static void assert_reads_match(Arena *arena, const BlockHistory *history,
                               const ThreadCursor *cursor) {
  const ThreadLog *log = history->log;
  const BlockView *view = block_view_at(arena, history, cursor);
  int stop = cursor_next_stop(history, cursor, cursor->warp);
  if (!cursor_is_due(history, cursor, cursor->warp)) return;
  for (int i = history->accesses.starts[stop]; i < history->accesses.starts[stop + 1]; i++) {
    const ThreadAccess *access = &log->accesses.items[history->accesses.members[i]];
    if (access->use != CELL_READ) return;
    if (access->is_set) assert_int_equal(view->cells[access->cell].bits, access->bits);
  }
}

static void walk_at_random(Arena *arena, const BlockHistory *history) {
  enum { MOVES = 60, LONGEST_MOVE = 6 };
  Random random = {1};
  ThreadCursor cursor = {0};
  for (int move = 0; move < MOVES; move++) {
    cursor.by_warp = random_below(&random, 3);
    cursor.warp = random_below(&random, history->warps);
    Heading heading = random_below(&random, 3) ? GO_FORWARD : GO_BACK;
    for (int i = random_below(&random, LONGEST_MOVE); i >= 0; i--)
      cursor_step(history, &cursor, STRIDE_INTO, heading);
    cursor.by_warp = true;
    assert_reads_match(arena, history, &cursor);
  }
}

// Without its barrier the scan has a race, so the warps cannot be shown as going together.
static void any_order_of_steps_shows_what_was_really_read(void **state) {
  (void)state;
  static const RunOptions RUNS[] = {
      {.algorithm = "blelloch", .n = 256},
      {.algorithm = "hillis-steele", .n = 100},
      {.algorithm = "histogram-private", .n = 128, .block = 128},
      {.algorithm = "hillis-steele", .n = 70, .drop_barrier = 2, .schedule = SCHEDULE_REVERSE}};
  for (int i = 0; i < COUNT_OF(RUNS); i++) {
    Arena *arena = arena_new();
    const BlockHistory *history = history_of(arena, RUNS[i], (ThreadChoice){0});
    assert_true(history->warps > 2);
    walk_at_random(arena, history);
    arena_free(arena);
  }
}

static void every_algorithm_goes_to_its_end_and_back(void **state) {
  (void)state;
  for (int i = 0; i < catalog_count(); i++) {
    Arena *arena = arena_new();
    const BlockHistory *history =
        history_of(arena, (RunOptions){.algorithm = catalog_at(i)->name}, (ThreadChoice){0});
    assert_true(thread_record_is_valid(history->trace->threads, history->trace->sources.count));
    ThreadCursor cursor = {0};
    int steps = 0;
    while (cursor_step(history, &cursor, STRIDE_INTO, GO_FORWARD))
      assert_int_equal(cursor_moment(history, &cursor), ++steps);
    assert_int_equal(block_view_at(arena, history, &cursor)->counts[THREAD_GONE], history->threads);
    while (cursor_step(history, &cursor, STRIDE_INTO, GO_BACK))
      assert_int_equal(cursor_moment(history, &cursor), --steps);
    assert_int_equal(steps, 0);
    arena_free(arena);
  }
}

static void a_run_is_repeated_without_reading_the_files_that_it_names(void **state) {
  (void)state;
  Arena *arena = test_arena();
  RunOptions options = {.algorithm = "blelloch",
                        .input = {"2.5 1 4 8", 9, "/no/such/file"},
                        .op = OP_MAX,
                        .backend = BACKEND_CPU};
  RunResult run;
  Error error;
  assert_true(catalog_run(arena, &options, NULL, &run, &error));
  const Trace *again =
      catalog_watched(arena, run.trace, (ThreadWatch){.kind = WATCH_BLOCK}, NULL, &error);
  if (!again) {
    fail_msg("%s", error.message);
    return;
  }
  const BlockView *view = block_view_at_pass(
      arena, block_history_of(arena, again, again->threads->logs.items), (SourceLine){0, 36}, 1);
  assert_string_equal(value_of(view, "left", 0), "2.5");

  run.trace->sources.items[0].text = "// An older kernel.\n";
  assert_null(catalog_watched(arena, run.trace, (ThreadWatch){.kind = WATCH_BLOCK}, NULL, &error));
  assert_contains(error.message, "has changed");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_thread_has_the_textbook_s_indices),
      cmocka_unit_test(a_branch_splits_the_warp_and_it_joins_again),
      cmocka_unit_test(it_runs_to_each_write_of_a_cell_and_back),
      cmocka_unit_test(one_warp_runs_ahead_as_far_as_a_barrier),
      cmocka_unit_test(any_order_of_steps_shows_what_was_really_read),
      cmocka_unit_test(every_algorithm_goes_to_its_end_and_back),
      cmocka_unit_test(a_run_is_repeated_without_reading_the_files_that_it_names),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
