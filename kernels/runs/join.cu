// See the input as a relation of (value, row) pairs,
// and join it with itself one row on. A pair with no
// partner above opens a run, and one with none below
// closes it. Nothing here depends on the values' range.
#include "traced.cuh"

// The first position in a row whose value is at least
// `value`, or else the row's last. -1 in an empty row.
__device__ int search(const T *in, const Index *starts,
                      int row, const T &value) {
  int from = int(starts[row]);
  int to = int(starts[row + 1]) - 1;
  if (to < from) return -1;

  while (from < to) {
    int middle = (from + to) / 2;
    if (in[middle] < value)
      from = middle + 1;
    else
      to = middle;
  }
  return from;
}

__device__ T lacks(const T *in, const Index *starts,
                   int row, int rows, const T &value) {
  if (row < 0 || row >= rows) return 1;
  int i = search(in, starts, row, value);
  if (i < 0) return 1;
  return in[i] != value;
}

// `width` threads share each row of the input.
__global__ void join_rows(const T *in,
                          const Index *starts,
                          Index *opens, Index *closes,
                          int rows, int width) {
  name_phase("join");
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int row = t / width;
  if (row >= rows) return;
  int first = int(starts[row]);
  int end = int(starts[row + 1]);

  for (int i = first + t % width; i < end; i += width) {
    T value = in[i];
    // Of equal values, only the first opens a run.
    if (i > first && in[i - 1] == value)
      opens[i] = 0;
    else
      opens[i] =
          lacks(in, starts, row - 1, rows, value);
    closes[i] = lacks(in, starts, row + 1, rows, value);
  }
}

// Each pair that opens a run goes down to the one that
// closes it, so the span grows with the longest run.
__global__ void measure_runs(const T *in,
                             const Index *starts,
                             const Index *opens,
                             const Index *closes,
                             T *length, Index *last,
                             int rows, int width) {
  name_phase("measure");
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int row = t / width;
  if (row >= rows) return;
  int first = int(starts[row]);
  int end = int(starts[row + 1]);

  for (int i = first + t % width; i < end; i += width) {
    int below = row;
    if (opens[i])
      for (int j = i; !closes[j];)
        j = search(in, starts, ++below, in[i]);
    length[i] = opens[i] * (below - row + 1);
    last[i] = below;
  }
}
