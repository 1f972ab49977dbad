// Turn the table inside out: sort (value, row) pairs by
// value, and each run becomes a stretch of neighbours.
// Flag where each begins, and a segmented scan counts
// its rows. Nothing here depends on the values' range.
#include "traced.cuh"

// How many of a sorted stretch go before `v`.
__device__ int rank_in(const T *value, int first,
                       int end, const T &v,
                       bool ties_go_first) {
  int from = first;
  while (from < end) {
    int middle = (from + end) / 2;
    if (ties_go_first ? value[middle] <= v
                      : value[middle] < v)
      from = middle + 1;
    else
      end = middle;
  }
  return from - first;
}

// The rows are sorted already, so a merge sort need
// only join them: groups of 1, 2, 4... rows. Each pair
// finds its own place, and equal values keep their
// rows in order. `width` threads share a row's pairs.
__global__ void merge_pairs(const T *value,
                            const Index *row,
                            const Index *starts,
                            T *new_value,
                            Index *new_row, int rows,
                            int width, int group) {
  name_phase("merge", "groups of", group);
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int r = t / width;
  if (r >= rows) return;
  int first = int(starts[r]);
  int end = int(starts[r + 1]);

  int top = r - r % (2 * group);
  int left = int(starts[top]);
  int right = int(starts[min(top + group, rows)]);
  int stop = int(starts[min(top + 2 * group, rows)]);

  for (int i = first + t % width; i < end; i += width) {
    T v = value[i];
    int own = i < right ? i - left : i - right;
    int others =
        i < right
            ? rank_in(value, right, stop, v, false)
            : rank_in(value, left, right, v, true);
    new_row[left + own + others] = row[i];
    new_value[left + own + others] = v;
  }
}

// A run begins at a new value, or after a missing row.
// Each pair adds a row to its run, unless it repeats.
__global__ void flag_heads(const T *value,
                           const Index *row,
                           Index *heads, T *adds,
                           int n) {
  name_phase("flag heads");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  int before = max(i - 1, 0);
  T is_new = i > 0 ? value[i] != value[before] : T(1);
  Index gap = row[i] - row[before];
  Index head = Index(is_new) | (gap > 1);
  heads[i] = head;
  if (adds) adds[i] = head || gap;
}

// The segmented scan takes one block. For more pairs,
// a plain max-scan spreads each head's position over
// its run, and the rows there give the length.
__global__ void place_heads(const Index *heads,
                            Index *head_at, int n) {
  name_phase("place heads");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) head_at[i] = heads[i] * i;
}

__global__ void rows_since_head(const Index *row,
                                const Index *head_at,
                                T *length, int n) {
  name_phase("measure");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  int head = int(head_at[i]);
  length[i] = row[i] - row[head] + 1;
}
