// The tuned kernels at awkward sizes and alignments, against plain loops.
#include "running/backends.h"

#ifndef UPSWEEP_HAS_CUDA

int main(void) {
  backends_have_gpu();
  return EXIT_SKIPPED;
}

#else

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "rungs/rungs.h"

enum { LARGEST = 3000017, BINS = 256, MARGIN = BINS + 8, UNTOUCHED = 0x55 };

// Around a vector, a warp's row, and the three kernels' tiles.
static const int SIZES[] = {1,    2,          3,     5,       127,     128,   129,  2047,
                            8191, 8192,       8193,  10751,   10752,   10753, 9215, 9216,
                            9217, 24576 * 86, 99991, 1 << 20, LARGEST, 17};

typedef int (*Reference)(const unsigned *in, unsigned *out, int n);
typedef cudaError_t (*Tuned)(const int *in, int *out, int n, TunedScratch *scratch);

static TunedScratch scratch;
static int *kept;
static void *sort_memory;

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

static int compare_keys(const void *left, const void *right) {
  unsigned a = *(const unsigned *)left, b = *(const unsigned *)right;
  return (a > b) - (a < b);
}

static int serial_sort(const unsigned *in, unsigned *out, int n) {
  qsort(memcpy(out, in, (size_t)n * sizeof *in), (size_t)n, sizeof *in, compare_keys);
  return n;
}

static cudaError_t sort(const int *in, int *out, int n, TunedScratch *with) {
  return tuned_sort((const unsigned *)in, (unsigned *)out, n, sort_memory, with->multiprocessors);
}

static cudaError_t by_bit(const int *in, int *out, int n, TunedScratch *with) {
  return sort_by_bit((const unsigned *)in, (unsigned *)out, n, sort_memory, with);
}

static cudaError_t by_digit(const int *in, int *out, int n, TunedScratch *with) {
  return sort_by_digit((const unsigned *)in, (unsigned *)out, n, sort_memory, with);
}

// Of all the bytes but the first, so that neither end is aligned.
static int serial_histogram(const unsigned *in, unsigned *out, int n) {
  memset(out, 0, BINS * sizeof *out);
  for (int i = 1; i < 4 * n; i++) out[((const unsigned char *)in)[i]]++;
  return BINS;
}

static cudaError_t histogram(const int *in, int *out, int n, TunedScratch *with) {
  return tuned_histogram((const unsigned char *)in + 1, (unsigned *)out, 4 * n - 1,
                         with->multiprocessors);
}

// The input is a table of rows × inner, followed for a product by one of inner × columns.
static int rows, inner, columns;

static int serial_transpose(const unsigned *in, unsigned *out, int n) {
  for (int i = 0; i < rows * inner; i++) out[i % inner * rows + i / inner] = in[i];
  return n;
}

static cudaError_t transpose(const int *in, int *out, int n, TunedScratch *with) {
  (void)n, (void)with;
  return tuned_transpose((const float *)in, (float *)out, rows, inner);
}

static int serial_product(const unsigned *in, unsigned *out, int n) {
  const float *a = (const float *)in, *b = a + (size_t)rows * inner;
  for (int i = 0; i < rows * columns; i++) {
    float sum = 0;
    for (int k = 0; k < inner; k++)
      sum += a[i / columns * inner + k] * b[k * columns + i % columns];
    memcpy(&out[i], &sum, sizeof sum);
  }
  return n;
}

static cudaError_t product(const int *in, int *out, int n, TunedScratch *with) {
  (void)n, (void)with;
  const float *a = (const float *)in;
  return tuned_product(a, a + (size_t)rows * inner, (float *)out, rows, inner, columns);
}

// The input ends where its allocation does, so that memcheck sees any read past it.
static void check(Tuned tuned, Reference reference, const unsigned *data, int n, int in_offset,
                  int out_offset) {
  Arena *arena = arena_new();
  size_t out_size = (size_t)(n + rows * columns + MARGIN) * sizeof(int);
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

static const int OFFSETS[][2] = {{0, 0}, {1, 0}, {0, 3}, {2, 2}};

static void check_all(Tuned tuned, Reference reference, unsigned set_bits, unsigned kept_bits) {
  static unsigned data[LARGEST];
  Random random = {7};
  for (int i = 0; i < LARGEST; i++)
    data[i] = ((unsigned)random_next(&random) | set_bits) & kept_bits;
  for (int s = 0; s < COUNT_OF(SIZES); s++)
    for (int o = 0;
         o < COUNT_OF(OFFSETS) && (o == 0 || reference != serial_sort || SIZES[s] < 1 << 20); o++)
      check(tuned, reference, data, SIZES[s], OFFSETS[o][0], OFFSETS[o][1]);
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

// Keys that agree in their lower bytes take a quicker path.
static void sorts_random_few_and_largest_keys(void **state) {
  (void)state;
  check_all(sort, serial_sort, 0, ~0U);
  check_all(sort, serial_sort, 0, 0xFF030101U);
  check_all(sort, serial_sort, ~0U, ~0U);
  check_all(by_bit, serial_sort, 0, ~0U);
  check_all(by_digit, serial_sort, 0, ~0U);
}

static void counts_uniform_and_equal_bytes(void **state) {
  (void)state;
  check_all(histogram, serial_histogram, 0, ~0U);
  check_all(histogram, serial_histogram, ~0U, ~0U);
}

static void transposes_and_multiplies_any_shape(void **state) {
  (void)state;
  static const int shapes[][3] = {{1, 1, 1},      {1, 300, 1},    {300, 1, 7},   {65, 63, 257},
                                  {129, 17, 255}, {256, 16, 256}, {256, 80, 512}};
  static float cells[1 << 16];
  Random random = {7};
  for (int i = 0; i < COUNT_OF(cells); i++) cells[i] = (float)(random_next(&random) % 100);
  const void *data = cells;
  for (int s = 0; s < COUNT_OF(shapes); s++)
    for (int o = 0; o < COUNT_OF(OFFSETS); o++) {
      rows = shapes[s][0], inner = shapes[s][1], columns = shapes[s][2];
      check(transpose, serial_transpose, data, rows * inner, OFFSETS[o][0], OFFSETS[o][1]);
      check(product, serial_product, data, (rows + columns) * inner, OFFSETS[o][0], OFFSETS[o][1]);
    }
}

static int allocate(void **state) {
  (void)state;
  scratch = (TunedScratch){.size = tuned_scratch_size(LARGEST), .multiprocessors = 1};
  return cudaMalloc(&scratch.memory, scratch.size) || cudaMemset(scratch.memory, 0, scratch.size) ||
         cudaMalloc(&sort_memory, 3 * sizeof(int) * LARGEST) ||
         cudaMalloc((void **)&kept, sizeof *kept);
}

int main(void) {
  if (!backends_have_gpu()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reduces),
      cmocka_unit_test(scans_across_the_wrap_of_its_launch_count),
      cmocka_unit_test(packs_half_all_and_none),
      cmocka_unit_test(sorts_random_few_and_largest_keys),
      cmocka_unit_test(counts_uniform_and_equal_bytes),
      cmocka_unit_test(transposes_and_multiplies_any_shape),
  };
  return cmocka_run_group_tests(tests, allocate, NULL);
}

#endif
