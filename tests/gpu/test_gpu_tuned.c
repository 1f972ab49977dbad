// The tuned kernels at awkward sizes and alignments, against plain loops.
#include "running/backends.h"

#ifndef UPSWEEP_HAS_CUDA

int main(void) {
  backends_have_gpu();
  return EXIT_SKIPPED;
}

#else

#include <string.h>

#include "base/random.h"
#include "tuned/tuned.h"

enum { LARGEST = 3000017, MARGIN = 8, UNTOUCHED = 0x55 };

// Around a vector, a warp's row, and the three kernels' tiles.
static const int SIZES[] = {1,    2,          3,     5,       127,     128,   129,  2047,
                            8191, 8192,       8193,  10751,   10752,   10753, 9215, 9216,
                            9217, 24576 * 86, 99991, 1 << 20, LARGEST, 17};

typedef int (*Reference)(const unsigned *in, unsigned *out, int n);
typedef cudaError_t (*Tuned)(const int *in, int *out, int n, TunedScratch *scratch);

static TunedScratch scratch;
static int *kept;

static int serial_reduce(const unsigned *in, unsigned *out, int n) {
  out[0] = 0;
  for (int i = 0; i < n; i++) out[0] += in[i];
  return 1;
}

static int serial_scan(const unsigned *in, unsigned *out, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] + (i ? out[i - 1] : 0);
  return n;
}

static int serial_pack(const unsigned *in, unsigned *out, int n) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (in[i] % 2) out[count++] = in[i];
  return count;
}

static cudaError_t pack(const int *in, int *out, int n, TunedScratch *with) {
  return tuned_pack_odd(in, out, kept, n, with);
}

// The input ends where its allocation does, so that memcheck sees any read past it.
static void check(Tuned tuned, Reference reference, const unsigned *data, int n, int in_offset,
                  int out_offset) {
  Arena *arena = arena_new();
  size_t out_size = (size_t)(n + MARGIN) * sizeof(int);
  unsigned *expected = memset(arena_alloc(arena, out_size), UNTOUCHED, out_size);
  unsigned *actual = arena_alloc(arena, out_size);
  int count = reference(data, expected + out_offset, n), *in, *out;
  assert_int_equal(cudaMalloc((void **)&in, (size_t)(n + in_offset) * sizeof(int)), 0);
  assert_int_equal(cudaMalloc((void **)&out, out_size), 0);
  assert_int_equal(cudaMemcpy(in + in_offset, data, (size_t)n * sizeof(int), cudaMemcpyDefault), 0);
  assert_int_equal(cudaMemset(out, UNTOUCHED, out_size), 0);

  assert_int_equal(tuned(in + in_offset, out + out_offset, n, &scratch), 0);
  assert_int_equal(cudaMemcpy(actual, out, out_size, cudaMemcpyDefault), 0);
  if (memcmp(actual, expected, out_size) != 0)
    fail_msg("n = %d, offsets %d and %d", n, in_offset, out_offset);
  int actual_count = count;
  if (tuned == pack)
    assert_int_equal(cudaMemcpy(&actual_count, kept, sizeof(int), cudaMemcpyDefault), 0);
  assert_int_equal(actual_count, count);
  assert_int_equal(cudaFree(in), 0);
  assert_int_equal(cudaFree(out), 0);
  arena_free(arena);
}

static void check_all(Tuned tuned, Reference reference, unsigned set_bits, unsigned kept_bits) {
  static const int offsets[][2] = {{0, 0}, {1, 0}, {0, 3}, {2, 2}};
  static unsigned data[LARGEST];
  Random random = {7};
  for (int i = 0; i < LARGEST; i++)
    data[i] = ((unsigned)random_next(&random) | set_bits) & kept_bits;
  for (int s = 0; s < COUNT_OF(SIZES); s++)
    for (int o = 0; o < COUNT_OF(offsets); o++)
      check(tuned, reference, data, SIZES[s], offsets[o][0], offsets[o][1]);
}

static void reduces(void **state) {
  (void)state;
  check_all(tuned_reduce, serial_reduce, 0, ~0U);
}

static void scans_across_the_wrap_of_its_launch_count(void **state) {
  (void)state;
  scratch.launches = (1U << 31) - 78;
  check_all(tuned_scan, serial_scan, 0, ~0U);
  assert_in_range(scratch.launches, 1, 78);
}

static void packs_half_all_and_none(void **state) {
  (void)state;
  check_all(pack, serial_pack, 0, ~0U);
  check_all(pack, serial_pack, 1, ~0U);
  check_all(pack, serial_pack, 0, ~1U);
}

static int allocate(void **state) {
  (void)state;
  scratch = (TunedScratch){.size = tuned_scratch_size(LARGEST), .multiprocessors = 1};
  return cudaMalloc(&scratch.memory, scratch.size) || cudaMemset(scratch.memory, 0, scratch.size) ||
         cudaMalloc((void **)&kept, sizeof *kept);
}

int main(void) {
  if (!backends_have_gpu()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reduces),
      cmocka_unit_test(scans_across_the_wrap_of_its_launch_count),
      cmocka_unit_test(packs_half_all_and_none),
  };
  return cmocka_run_group_tests(tests, allocate, NULL);
}

#endif
