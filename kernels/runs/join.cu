// See the input as a relation of (value, row) pairs,
// and join it with itself one row on. A pair with no
// partner above opens a run, and one with none below
// closes it. Nothing here depends on the values' range.
#include "traced.cuh"

// The first position in row r whose value is at least
// v, or else the row's last. -1 if the row is empty.
__device__ int search(const T *value,
                      const Index *starts, int r,
                      const T &v) {
  int from = int(starts[r]);
  int to = int(starts[r + 1]) - 1;
  if (to < from) return -1;

  while (from < to) {
    int middle = (from + to) / 2;
    if (value[middle] < v)
      from = middle + 1;
    else
      to = middle;
  }
  return from;
}

__device__ T lacks(const T *value, const Index *starts,
                   int r, int rows, const T &v) {
  if (r < 0 || r >= rows) return 1;
  int j = search(value, starts, r, v);
  if (j < 0) return 1;
  return value[j] != v;
}

// The pairs are in the input's order, row after row.
__global__ void find_opens(const T *value,
                           const Index *row,
                           const Index *starts,
                           Index *opens, int n,
                           int rows) {
  name_phase("join above");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int r = int(row[i]);
  T v = value[i];

  // Of equal pairs, only the first opens a run.
  if (i > int(starts[r]) && value[i - 1] == v)
    opens[i] = 0;
  else
    opens[i] = lacks(value, starts, r - 1, rows, v);
}

__global__ void find_closes(const T *value,
                            const Index *row,
                            const Index *starts,
                            Index *closes, int n,
                            int rows) {
  name_phase("join below");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int r = int(row[i]);
  T v = value[i];

  closes[i] = lacks(value, starts, r + 1, rows, v);
}

// Each pair that opens a run goes down to the one that
// closes it, so the span grows with the longest run.
__global__ void measure_runs(const T *value,
                             const Index *row,
                             const Index *starts,
                             const Index *opens,
                             const Index *closes,
                             T *length, Index *last,
                             int n) {
  name_phase("measure");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int first = int(row[i]), r = first;

  if (opens[i])
    for (int j = i; !closes[j];)
      j = search(value, starts, ++r, value[i]);

  last[i] = r;
  length[i] = opens[i] * (r - first + 1);
}
