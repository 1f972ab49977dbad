// The table, a few rows at a time. The host sends one
// piece of the input, has it scattered, launches this
// and frees the piece. All that outlives a piece is,
// for each value, its best run and its unfinished one.
#include "traced.cuh"

// `done` rows came before this piece.
__global__ void count_piece(T *has, T *carry, T *length,
                            Index *last, int rows,
                            int values, int done) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= values) return;

  T run = done ? carry[v] : T(0);
  T best = done ? length[v] : T(-1);
  int best_row = -1;

  for (int row = 0; row < rows; row++) {
    name_phase("count", "row", done + row);
    T *cell = &has[row * values + v];
    *cell = (run + 1) * *cell;
    run = *cell;
    if (run > best) {
      best = run;
      best_row = done + row;
    }
  }

  name_phase("carry");
  carry[v] = run;
  if (best_row >= 0) {
    last[v] = best_row;
    length[v] = best;
  }
}
