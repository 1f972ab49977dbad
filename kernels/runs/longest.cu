// Every design ends with a list of runs, each a length,
// a value and a last row. This is a max reduction of
// the lengths that remembers where the winner came
// from. A tie goes to the smaller value, and then to
// the run that is earlier in the list.
//
// If `value` is null, run i has the value low + i.
#include "traced.cuh"

// Which of the runs i < j wins, given their lengths.
__device__ int winner(const T *value, int i, int j,
                      const T &of_i, const T &of_j) {
  if (value && of_j == of_i)
    return value[j] < value[i] ? j : i;
  return of_j > of_i ? j : i;
}

// A block takes two runs a thread. It leaves the best
// length in s[0], and returns that run's position.
__device__ int longest(const T *length, const T *value,
                       int n, T *s) {
  __shared__ int at[1024];
  int t = threadIdx.x, size = blockDim.x;
  int i = 2 * (blockIdx.x * size + t);

  name_phase("max", 1);
  if (i < n) {
    int j = min(i + 1, n - 1);
    at[t] = winner(value, i, j, length[i], length[j]);
    s[t] = max(length[i], length[j]);
  }
  __syncthreads();

  for (int d = 1; d < size; d *= 2) {
    name_phase("max", 2 * d);
    int u = t + d;
    if (t % (2 * d) == 0 && u < size && i + 2 * d < n) {
      at[t] = winner(value, at[t], at[u], s[t], s[u]);
      s[t] = max(s[t], s[u]);
    }
    __syncthreads();
  }
  return at[0];
}

// Shortens a long list to one run from each block.
__global__ void longest_of_tiles(
    const T *length, const T *value, const Index *last,
    T *new_length, T *new_value, Index *new_last, int n,
    int low) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int i = longest(length, value, n, s);
  if (threadIdx.x > 0) return;

  int tile = blockIdx.x;
  new_length[tile] = s[0];
  new_value[tile] = value ? value[i] : T(low + i);
  new_last[tile] = last[i];
}

// The answer is a length, a value and a first row.
__global__ void longest_of_all(const T *length,
                               const T *value,
                               const Index *last,
                               T *out, int n, int low) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int i = longest(length, value, n, s);
  if (threadIdx.x > 0) return;

  name_phase("answer");
  Index first = last[i] - s[0] + 1;
  out[0] = s[0];
  out[1] = value ? value[i] : T(low + i);
  out[2] = first;
}

// For a table whose rows are all empty.
__global__ void no_run(T *out) {
  name_phase("answer");
  out[0] = 0;
}
