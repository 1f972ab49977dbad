// Measured counters against the textbook's formulas.
#include "running/running.h"

static Counters measure(const char *algorithm, const char *flags) {
  Arena *arena = arena_new();
  const Analysis *analysis = running_analyse(arena, algorithm, flags);
  assert_true(analysis->correct);
  Counters counters = analysis->counters;
  arena_free(arena);
  return counters;
}

// A negative `barriers` is not checked.
static void expect(const char *algorithm, int n, int work, int span, int barriers) {
  Counters measured = measure(algorithm, arena_printf(test_arena(), "n=%d", n));
  if (measured.work != work || measured.span != span ||
      (barriers >= 0 && measured.barriers != barriers))
    fail_msg("%s, n = %d: work %d, span %d, barriers %d; expected %d, %d, %d", algorithm, n,
             (int)measured.work, (int)measured.span, (int)measured.barriers, work, span, barriers);
}

static void powers_of_two_match_the_textbook(void **state) {
  (void)state;
  for (int log = 1, n = 2; n <= 1024; log++, n *= 2) {
    expect("reduce-serial", n, n - 1, n - 1, 0);
    expect("scan-serial", n, n - 1, n - 1, 0);
    expect("reduce-interleaved", n, n - 1, log, log + 1);
    expect("reduce-strided", n, n - 1, log, log + 1);
    expect("reduce-sequential", n, n - 1, log, log + 1);
    expect("reduce-first-add", n, n - 1, log, log);
    expect("reduce-shuffle", n, n - 1, log, n > 32);
    expect("reduce-tiled", n, n - 1, log, -1);
    expect("reduce-atomic", n, n, n, 0);
    expect("hillis-steele", n, n * log - n + 1, log, log + 1);
    expect("hillis-steele-global", n, n * log - n + 1, log, 0);
    expect("blelloch", n, 2 * (n - 1), 2 * log, 2 * log + 2);
    expect("blelloch-padded", n, 2 * (n - 1), 2 * log, 2 * log + 2);
    expect("blelloch-global", n, 2 * (n - 1), 2 * log, 0);
    expect("brent-kung", n, 2 * n - 2 - log, 2 * log - 1, -1);
    expect("sklansky", n, n * log / 2, log, -1);
    expect("dot", n, 2 * n - 1, log + 1, log + 1);
    expect("softmax", n, 5 * n - 2, 2 * log + 3, 2 * log + 2);
    expect("bitonic-sort", n, n * log * (log + 1) / 2, log * (log + 1), -1);
    expect("map", n, n, 1, 0);
    expect("gather", n, 0, 0, 0);
  }
}

static void blelloch_counts_the_work_on_its_padding(void **state) {
  (void)state;
  expect("blelloch", 5, 14, 6, 8);
}

static void the_other_kind_of_scan_costs_a_launch_and_no_work(void **state) {
  (void)state;
  Counters inclusive = measure("blelloch", "n=8; inclusive");
  Counters exclusive = measure("hillis-steele", "n=8; exclusive");
  assert_int_equal(inclusive.work, 14);
  assert_int_equal(exclusive.work, 17);
  assert_int_equal(inclusive.launches, 2);
  assert_int_equal(exclusive.launches, 2);
}

static const char *best_scan(int n, int processors) {
  const char *const names[] = {"scan-serial", "hillis-steele-global", "blelloch-global"};
  const char *flags = arena_printf(test_arena(), "n=%d; processors=%d; counts-only", n, processors);
  const char *best = NULL;
  int64_t least = INT64_MAX;
  for (int i = 0; i < COUNT_OF(names); i++) {
    int64_t steps = measure(names[i], flags).steps_on_p;
    if (steps < least) best = names[i];
    if (steps < least) least = steps;
  }
  return best;
}

static void processors_pick_the_scan(void **state) {
  (void)state;
  assert_string_equal(best_scan(512, 512), "hillis-steele-global");
  assert_string_equal(best_scan(1 << 20, 512), "blelloch-global");
  assert_string_equal(best_scan(1 << 17, 1), "scan-serial");
}

static void summing_locally_first_beats_rounds_of_trees(void **state) {
  (void)state;
  assert_int_equal(measure("reduce-cascade", "n=1024; threads=32").span, 31 + 5);
  assert_int_equal(measure("reduce-rounds", "n=1024; threads=32").span, 32 * 5 + 31);
}

static void fusing_saves_a_launch_and_the_products_round_trip(void **state) {
  (void)state;
  Counters fused = measure("dot", "n=64"), unfused = measure("dot-unfused", "n=64");
  assert_int_equal(unfused.launches - fused.launches, 1);
  assert_int_equal(unfused.global_reads - fused.global_reads, 64);
  assert_int_equal(unfused.global_writes - fused.global_writes, 64);
  assert_int_equal(unfused.peak_bytes - fused.peak_bytes, 64 * 4);
}

static void tiles_of_w_read_w_times_less(void **state) {
  (void)state;
  Counters naive = measure("matmul", "n=256");
  assert_int_equal(naive.global_reads, 2 * 16 * 16 * 16);
  for (int side = 1; side <= 16; side *= 2) {
    Counters tiled = measure("matmul-tiled", arena_printf(test_arena(), "n=256; tile=%d", side));
    assert_int_equal(tiled.global_reads * side, naive.global_reads);
    assert_int_equal(tiled.work, 2 * 16 * 16 * 16);
    assert_int_equal(tiled.barriers, 2 * 16 / side);
  }
}

static void a_block_reads_its_halo_and_the_filter_once(void **state) {
  (void)state;
  // Each of the four tiles of 4 × 4 finds 5 × 5 of its halo's 6 × 6 cells inside the input.
  assert_int_equal(measure("convolution-tiled", "n=64; tile=4").global_reads, 4 * (25 + 9));
  assert_int_equal(measure("convolution", "n=64").global_reads, 22 * 22 + 64 * 9);
}

static void a_tile_mends_the_sectors_and_padding_the_banks(void **state) {
  (void)state;
  MemoryCounters naive = running_analyse(test_arena(), "transpose", "n=1024")->memory;
  MemoryCounters tiled = running_analyse(test_arena(), "transpose-tiled", "n=1024")->memory;
  MemoryCounters padded = running_analyse(test_arena(), "transpose-padded", "n=1024")->memory;
  assert_int_equal(naive.sectors, 32 * (4 + 32));
  assert_int_equal(tiled.sectors, 32 * (4 + 4));
  assert_int_equal(padded.sectors, tiled.sectors);
  assert_int_equal(tiled.bank_ways, 32);
  assert_int_equal(padded.bank_ways, 1);
}

static void a_network_too_large_for_a_block_has_a_launch_a_layer(void **state) {
  (void)state;
  Counters counters = measure("bitonic-sort", "n=2049; counts-only");
  assert_int_equal(counters.launches, 1 + 12 * 13 / 2);
}

static void private_bins_shorten_the_queue(void **state) {
  (void)state;
  assert_int_equal(measure("histogram", "n=1024; bins=1").span, 1024);
  assert_int_equal(measure("histogram-private", "n=1024; bins=1; block=32").span, 32 + 32);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(powers_of_two_match_the_textbook),
      cmocka_unit_test(blelloch_counts_the_work_on_its_padding),
      cmocka_unit_test(the_other_kind_of_scan_costs_a_launch_and_no_work),
      cmocka_unit_test(processors_pick_the_scan),
      cmocka_unit_test(summing_locally_first_beats_rounds_of_trees),
      cmocka_unit_test(fusing_saves_a_launch_and_the_products_round_trip),
      cmocka_unit_test(tiles_of_w_read_w_times_less),
      cmocka_unit_test(a_block_reads_its_halo_and_the_filter_once),
      cmocka_unit_test(a_tile_mends_the_sectors_and_padding_the_banks),
      cmocka_unit_test(a_network_too_large_for_a_block_has_a_launch_a_layer),
      cmocka_unit_test(private_bins_shorten_the_queue),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
