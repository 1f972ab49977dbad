// Make a table of which row has which value. A run is
// then an unbroken stretch of 1s in one column.
#include "traced.cuh"

// Column v stands for the value low + v. The two steps
// say how the table lies in memory.
struct Table {
  T *cells;
  int row_step, column_step;
};

// `width` threads share each row of the input.
__device__ void scatter(const T *in,
                        const Index *starts,
                        Table table, int t, int width,
                        int low) {
  name_phase("scatter");
  int row = t / width;
  int first = int(starts[row]);
  int end = int(starts[row + 1]);
  T *has = table.cells + row * table.row_step;

  for (int i = first + t % width; i < end; i += width) {
    // A repeat would write the same cell again.
    if (i > first && in[i] == in[i - 1]) continue;
    int v = int(in[i]) - low;
    has[v * table.column_step] = 1;
  }
}

// Each 1 becomes the length of the run that ends there.
__device__ void count_down(Table table, int rows, int v,
                           T *length, Index *last) {
  T *cell = table.cells + v * table.column_step;
  T best = *cell;
  int best_row = 0;

  for (int row = 1; row < rows; row++) {
    name_phase("count", "row", row);
    T above = *cell;
    cell += table.row_step;
    *cell = (above + 1) * *cell;
    if (*cell > best) {
      best = *cell;
      best_row = row;
    }
  }

  name_phase("best of column");
  last[v] = best_row;
  length[v] = best;
}

// A small table never leaves one block's shared memory.
__global__ void table_in_block(
    const T *in, const Index *starts, T *length,
    Index *last, int rows, int width, int low,
    int values, int row_step, int column_step) {
  __shared__ T has[4096];
  name_shared(has, rows * values);
  Table table = {has, row_step, column_step};
  int t = threadIdx.x, size = blockDim.x;

  for (int i = t; i < rows * values; i += size)
    has[i] = 0;
  __syncthreads();

  if (t < rows * width)
    scatter(in, starts, table, t, width, low);
  __syncthreads();

  if (t < values)
    count_down(table, rows, t, length, last);
}

// A large one takes two launches. The host clears it.
__global__ void table_scatter(
    const T *in, const Index *starts, T *has, int rows,
    int width, int low, int row_step, int column_step) {
  Table table = {has, row_step, column_step};
  int t = blockIdx.x * blockDim.x + threadIdx.x;

  if (t < rows * width)
    scatter(in, starts, table, t, width, low);
}

__global__ void table_count(T *has, T *length,
                            Index *last, int rows,
                            int values, int row_step,
                            int column_step) {
  Table table = {has, row_step, column_step};
  int v = blockIdx.x * blockDim.x + threadIdx.x;

  if (v < values)
    count_down(table, rows, v, length, last);
}
