// Known cases of bank conflicts, coalescing and divergence.
#include "base/text.h"
#include "running/running.h"

static const Analysis *run(const char *algorithm, const char *flags) {
  return running_analyse(test_arena(), algorithm, flags);
}

static void the_up_sweep_peaks_at_32_way_conflicts(void **state) {
  (void)state;
  const Analysis *analysis = run("blelloch", "n=1024");
  static const int ways[] = {1, 2, 4, 8, 16, 32, 16, 8, 4, 2, 1};
  for (int step = 0; step < COUNT_OF(ways); step++)
    assert_int_equal(analysis->steps.items[step].memory.bank_ways, ways[step]);
  assert_int_equal(analysis->memory.bank_ways, 32);
  const Step *worst = &analysis->steps.items[5];
  for (int i = 0; i < worst->write_count; i++)
    assert_int_equal(analysis->writes.items[worst->first_write + i].memory.bank_ways, 32);
}

static void padding_removes_them(void **state) {
  (void)state;
  const Analysis *analysis = run("blelloch-padded", "n=1024");
  assert_true(analysis->memory.shared_requests > 0);
  assert_int_equal(analysis->memory.conflicted_requests, 0);
  assert_int_equal(analysis->memory.bank_ways, 1);
}

static void one_cell_read_by_all_is_no_conflict(void **state) {
  (void)state;
  assert_int_equal(run("sklansky", "n=64")->steps.items[6].memory.bank_ways, 1);
}

static void neighbours_share_sectors(void **state) {
  (void)state;
  MemoryCounters map = run("map", "n=1024")->memory;
  assert_int_equal(map.sectors, 4 * map.global_requests);

  Text flags = {.arena = test_arena()};
  text_append(&flags, "n=256; with=");
  for (int i = 0; i < 32; i++) text_printf(&flags, " %d", i * 13 % 32 * 8);
  const Analysis *gather = run("gather", text_string(&flags));
  assert_int_equal(gather->memory.global_requests, 3);
  assert_int_equal(gather->memory.sectors, 4 + 32 + 4);
  assert_int_equal(ARRAY_LAST(gather->writes).memory.sectors, 32);
}

static void interleaved_threads_diverge(void **state) {
  (void)state;
  const Analysis *interleaved = run("reduce-interleaved", "n=1024; block=1024");
  assert_int_equal(interleaved->steps.items[1].memory.divergent_warps, 32);
  assert_true(interleaved->writes.items[interleaved->steps.items[1].first_write].memory.divergent);

  const Analysis *sequential = run("reduce-sequential", "n=1024; block=1024");
  assert_int_equal(sequential->steps.items[1].memory.warps, 16);
  assert_int_equal(sequential->steps.items[1].memory.divergent_warps, 0);
  assert_int_equal(sequential->memory.divergent_warps, 5);
}

static void shuffles_diverge_less_than_the_tree(void **state) {
  (void)state;
  // Only the first warp does, when fewer than 32 of its lanes fetch the warps' sums.
  assert_int_equal(run("reduce-shuffle", "n=256")->memory.divergent_warps, 1);
  assert_int_equal(run("reduce-shuffle", "n=32")->memory.divergent_warps, 0);
  assert_int_equal(run("reduce-sequential", "n=256")->memory.divergent_warps, 5);
}

static void toy_sizes_change_the_counts_and_not_the_run(void **state) {
  (void)state;
  const Analysis *toy = run("blelloch", "n=16; warp=4; banks=4");
  static const int ways[] = {1, 2, 4, 2, 1};
  for (int step = 0; step < COUNT_OF(ways); step++)
    assert_int_equal(toy->steps.items[step].memory.bank_ways, ways[step]);
  assert_int_equal(run("blelloch", "n=16; warp=4")->memory.bank_ways, 1);
  assert_int_equal(run("reduce-interleaved", "n=16; warp=4")->steps.items[1].memory.divergent_warps,
                   4);
  assert_int_equal(run("reduce-sequential", "n=16; warp=4")->steps.items[1].memory.divergent_warps,
                   0);
  assert_int_equal(run("blelloch-padded", "n=16; warp=4; banks=4")->memory.bank_ways, 1);
  assert_true(run("blelloch-padded", "n=1024; banks=2")->correct);
  const Analysis *shuffles = run("scan-warp", "n=64; warp=4");
  assert_true(shuffles->correct);
  assert_int_equal(shuffles->findings.count, 0);
}

static void the_transposes_example_shows_sectors_and_banks(void **state) {
  (void)state;
  assert_int_equal(run("transpose", "")->memory.sectors, 16 * (1 + 4));
  assert_int_equal(run("transpose-tiled", "")->memory.sectors, 16 * (1 + 1));
  assert_int_equal(run("transpose-tiled", "")->memory.bank_ways, 4);
  assert_int_equal(run("transpose-padded", "")->memory.bank_ways, 1);
  assert_null(trace_toy_label(test_arena(), run("transpose", "n=64")->trace));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_up_sweep_peaks_at_32_way_conflicts),
      cmocka_unit_test(padding_removes_them),
      cmocka_unit_test(one_cell_read_by_all_is_no_conflict),
      cmocka_unit_test(neighbours_share_sectors),
      cmocka_unit_test(interleaved_threads_diverge),
      cmocka_unit_test(shuffles_diverge_less_than_the_tree),
      cmocka_unit_test(toy_sizes_change_the_counts_and_not_the_run),
      cmocka_unit_test(the_transposes_example_shows_sectors_and_banks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
