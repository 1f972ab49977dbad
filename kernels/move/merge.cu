// Each thread makes one piece of the output. A binary
// search finds its co-rank: how many of the outputs
// before its piece come from a. The rest come from b.
#include "traced.cuh"

// a has m values and b has n. In a tie, a goes first.
__global__ void merge_by_co_rank(const T *a, const T *b,
                                 T *out, int m, int n,
                                 int items) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int first = min(t * items, m + n);
  int end = min(first + items, m + n);

  name_phase("search");
  int low = max(0, first - n), high = min(first, m);
  while (low < high) {
    int i = (low + high) / 2;
    if (a[i] <= b[first - i - 1])
      low = i + 1;
    else
      high = i;
  }
  Index co_rank = low;
  name_register(co_rank);

  int i = low, j = first - low;
  for (int k = first; k < end; k++) {
    name_phase("merge", "item", k - first);
    if (j == n || (i < m && bool(a[i] <= b[j])))
      out[k] = a[i++];
    else
      out[k] = b[j++];
  }
}
