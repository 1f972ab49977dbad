// No table: each value has a thread, which goes down
// the rows. A block owns a range of values. Rows are
// sorted, so its part of each is one stretch, which a
// warp finds and stages for the whole block.
#include "traced.cuh"

// The first position whose value is at least `wanted`.
__device__ int search(const T *in, int from, int end,
                      int wanted) {
  while (from < end) {
    int middle = (from + end) / 2;
    if (in[middle] < wanted)
      from = middle + 1;
    else
      end = middle;
  }
  return from;
}

// Every lane makes the same search, which takes a warp
// no longer than one. Then they share out the stretch.
__device__ void stage(const T *in, const Index *starts,
                      int row, int low, int high,
                      Index *seen) {
  int first = int(starts[row]);
  int end = int(starts[row + 1]);
  int lanes = min(32, int(blockDim.x));
  int i = search(in, first, end, low) + threadIdx.x;

  for (; i < end && in[i] <= high; i += lanes) {
    if (i > first && in[i] == in[i - 1]) continue;
    seen[int(in[i]) - low] = row;
  }
}

// A thread has `items` values, a block's size apart.
__global__ void per_value(const T *in,
                          const Index *starts,
                          T *length, Index *last,
                          int rows, int lowest,
                          int values, int items) {
  int t = threadIdx.x, size = blockDim.x;
  int base = blockIdx.x * size * items;
  int count = min(size * items, values - base);
  int low = lowest + base, high = low + (count - 1);

  // The latest row with each value, and its run there.
  __shared__ Index seen[2048];
  __shared__ T run[2048];
  name_shared(seen, size * items);
  name_shared(run, size * items);
  T best[8];
  int best_row[8];

  for (int k = 0, v = t; v < count; k++, v += size) {
    seen[v] = -1;
    best[k] = 0;
    best_row[k] = 0;
  }
  __syncthreads();

  for (int row = 0; row < rows; row++) {
    name_phase("stage", "row", row);
    if (t < 32) stage(in, starts, row, low, high, seen);
    __syncthreads();

    name_phase("count", "row", row);
    for (int k = 0, v = t; v < count; k++, v += size) {
      T before = row > 0 ? run[v] : T(0);
      T has = seen[v] == row;
      run[v] = (before + 1) * has;
      if (run[v] > best[k]) {
        best[k] = run[v];
        best_row[k] = row;
      }
    }
    __syncthreads();
  }

  name_phase("best of value");
  for (int k = 0, v = t; v < count; k++, v += size) {
    last[base + v] = best_row[k];
    length[base + v] = best[k];
  }
}
