// Each thread makes one piece of the output. A binary
// search finds its co-rank: how many of the outputs
// before its piece come from a. The rest come from b.
#include "traced.cuh"

// in holds a, of m values, and then b, of n.
__global__ void co_ranks(const T *in, Index *co_rank,
                         int m, int n, int items) {
  name_phase("search");
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t > (m + n - 1) / items) return;
  const T *a = in, *b = in + m;
  int k = t * items;
  int low = max(0, k - n), high = min(k, m);

  while (low < high) {
    int i = (low + high) / 2;
    if (a[i] <= b[k - i - 1])
      low = i + 1;
    else
      high = i;
  }
  co_rank[k] = low;
}

__global__ void merge_pieces(const T *in,
                             const Index *co_rank,
                             T *out, int m, int n,
                             int items) {
  name_phase("merge");
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t > (m + n - 1) / items) return;
  const T *a = in, *b = in + m;
  int k = t * items, end = min(k + items, m + n);
  int i = int(co_rank[k]), j = k - i;

  for (; k < end; k++)
    if (j == n || (i < m && bool(a[i] <= b[j])))
      out[k] = a[i++];
    else
      out[k] = b[j++];
}
