// A thread a value and a block a range of values, but
// when values are sparse most rows have nothing for a
// given block. A first kernel notes, a bit a row, which
// ones do. The second visits only those.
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

// One warp asks 32 rows, a lane each, about one range.
// Its votes are one word of the summary.
__global__ void summarize(const T *in,
                          const Index *starts,
                          Index *summary, int rows,
                          int lowest, int values,
                          int range) {
  name_phase("summarize");
  int words = (rows + 31) / 32;
  int row = blockIdx.x % words * 32 + threadIdx.x;
  int base = blockIdx.x / words * range;
  int count = min(range, values - base);
  int low = lowest + base, high = low + (count - 1);

  int i = 0, end = 0;
  if (row < rows) {
    end = int(starts[row + 1]);
    i = search(in, int(starts[row]), end, low);
  }
  T vote = i < end ? in[i] <= high : T(0);
  name_register(vote);

  unsigned lanes = 0xffffffff >> (32 - blockDim.x);
  unsigned bits = __ballot_sync(lanes, bool(vote));
  if (threadIdx.x == 0) summary[blockIdx.x] = bits;
}

// One warp marks the block's values that `row` has.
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

__global__ void visit_rows(const T *in,
                           const Index *starts,
                           const Index *summary,
                           T *length, Index *last,
                           int rows, int lowest,
                           int values) {
  int t = threadIdx.x, size = blockDim.x;
  int base = blockIdx.x * size;
  int count = min(size, values - base);
  int low = lowest + base, high = low + (count - 1);
  int words = (rows + 31) / 32;
  summary += blockIdx.x * words;

  // The latest row with each value, and its run there.
  __shared__ Index seen[1024];
  __shared__ T run[1024];
  name_shared(seen, size);
  name_shared(run, size);
  T best = 0;
  int best_row = 0;

  name_phase("clear");
  if (t < count) seen[t] = -1;
  __syncthreads();

  int previous = -2;
  for (int word = 0; word < words; word++) {
    unsigned bits = int(summary[word]);
    for (; bits; bits &= bits - 1) {
      int row = 32 * word + __ffs(bits) - 1;
      name_phase("stage");
      if (t < 32)
        stage(in, starts, row, low, high, seen);
      __syncthreads();

      name_phase("count");
      if (t < count) {
        // A skipped row has ended every run.
        T before = row == previous + 1 ? run[t] : T(0);
        T has = seen[t] == row;
        run[t] = (before + 1) * has;
        if (run[t] > best) {
          best = run[t];
          best_row = row;
        }
      }
      previous = row;
      __syncthreads();
    }
  }

  name_phase("best of value");
  if (t < count) {
    last[base + t] = best_row;
    length[base + t] = best;
  }
}
