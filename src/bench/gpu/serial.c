#include "bench/gpu/serial.h"

#include <string.h>

static int reduce(const unsigned *in, unsigned *out, const Work *work) {
  unsigned sum = 0;
  for (int i = 0, n = work->n; i < n; i++) sum += in[i];
  out[0] = sum;
  return 1;
}

static int scan(const unsigned *in, unsigned *out, const Work *work) {
  unsigned sum = 0;
  int n = work->n, lag = work->exclusive;
  out[0] = 0;
  for (int i = lag; i < n; i++) out[i] = sum += in[i - lag];
  return n;
}

// With no branch, which random data would mispredict half the time.
static int pack(const unsigned *in, unsigned *out, const Work *work) {
  int kept = 0;
  for (int i = 0, n = work->n; i < n; i++) {
    out[kept] = in[i];
    kept += (int)(in[i] & 1);
  }
  return kept;
}

static int transpose(const unsigned *in, unsigned *out, const Work *work) {
  int rows = work->rows, columns = work->columns;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      out[column * rows + row] = in[row * columns + column];
  return work->n;
}

static int histogram(const unsigned char *in, unsigned *out, const Work *work) {
  memset(out, 0, HISTOGRAM_BINS * sizeof *out);
  for (int i = 0, n = work->n; i < n; i++) out[in[i]]++;
  return HISTOGRAM_BINS;
}

// A radix sort too, a byte a pass.
static int sort(const unsigned *in, unsigned *out, const Work *work) {
  enum { DIGITS = 256 };
  int n = work->n;
  for (int pass = 0; pass < 4; pass++) {
    unsigned *to = pass % 2 ? out : work->memory;
    int places[DIGITS + 1] = {0}, shift = 8 * pass;
    for (int i = 0; i < n; i++) places[(in[i] >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++) places[digit] += places[digit - 1];
    for (int i = 0; i < n; i++) to[places[(in[i] >> shift) % DIGITS]++] = in[i];
    in = to;
  }
  return n;
}

static int product(const float *a, float *c, const Work *work) {
  const float *b = work->with;
  int side = work->columns;
  memset(c, 0, (size_t)work->n * sizeof *c);
  for (int row = 0; row < work->rows; row++)
    for (int k = 0; k < side; k++)
      for (int column = 0; column < side; column++)
        c[row * side + column] += a[row * side + k] * b[k * side + column];
  return work->n;
}

int serial_run(const Work *work) {
  switch (work->family) {
    case BENCH_REDUCE: return reduce(work->in, work->out, work);
    case BENCH_SCAN: return scan(work->in, work->out, work);
    case BENCH_PACK: return pack(work->in, work->out, work);
    case BENCH_TRANSPOSE: return transpose(work->in, work->out, work);
    case BENCH_HISTOGRAM: return histogram(work->in, work->out, work);
    case BENCH_SORT: return sort(work->in, work->out, work);
    case BENCH_PRODUCT: return product(work->in, work->out, work);
    default: memcpy(work->out, work->in, (size_t)work->n * sizeof(int)); return work->n;
  }
}
