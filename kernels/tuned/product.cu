// The tiled product, with a patch of results for each
// thread. A thread loads a short column of A and a
// short row of B into registers, and adds their every
// product to its patch: 64 multiply-adds for four loads
// from shared memory. The next slice is fetched while
// this one is multiplied.
#include "tuned.h"
#include "warp.cuh"

// A block's tile of results, and a slice's depth.
constexpr int HEIGHT = 128, WIDTH = 128, DEPTH = 8;
// A thread's patch, in squares of 4 x 4.
constexpr int DOWN = 2, ACROSS = 2;
constexpr int LANES_ACROSS = 8;
constexpr int LANES_DOWN = 32 / LANES_ACROSS;
constexpr int WARP_HEIGHT = LANES_DOWN * DOWN * 4;
constexpr int WARP_WIDTH = LANES_ACROSS * ACROSS * 4;
constexpr int THREADS =
    HEIGHT * WIDTH / (DOWN * ACROSS * 16);

struct Matrix {
  const float *cells;
  int rows, columns;
};

// A is turned on its side, so that a column is read in
// one load, and padded against bank conflicts.
struct __align__(16) Slice {
  float a[DEPTH][HEIGHT + 4];
  float b[DEPTH][WIDTH];
};

// A thread's share of a slice: four cells of each.
struct Fetched {
  float4 a, b;
};

struct __align__(16) Operands {
  float a[DOWN * 4], b[ACROSS * 4];
};

static __device__ float4 &four(float &first) {
  return (float4 &)first;
}

// Zeros stand past a ragged edge.
template <bool WHOLE>
static __device__ float4 load_four(Matrix m, int row,
                                   int column) {
  const float *p = m.cells + row * m.columns + column;
  if (WHOLE) return __ldg((const float4 *)p);
  int left = row < m.rows ? m.columns - column : 0;
  return make_float4(
      left > 0 ? p[0] : 0, left > 1 ? p[1] : 0,
      left > 2 ? p[2] : 0, left > 3 ? p[3] : 0);
}

template <bool WHOLE>
static __device__ Fetched fetch(Matrix a, Matrix b,
                                int k) {
  unsigned t = threadIdx.x;
  return {load_four<WHOLE>(
              a, blockIdx.y * HEIGHT + t / (DEPTH / 4),
              k + t % (DEPTH / 4) * 4),
          load_four<WHOLE>(b, k + t / (WIDTH / 4),
                           blockIdx.x * WIDTH +
                               t % (WIDTH / 4) * 4)};
}

static __device__ void keep(Slice &s, Fetched f) {
  unsigned t = threadIdx.x;
  int row = t / (DEPTH / 4), k = t % (DEPTH / 4) * 4;
  s.a[k][row] = f.a.x;
  s.a[k + 1][row] = f.a.y;
  s.a[k + 2][row] = f.a.z;
  s.a[k + 3][row] = f.a.w;
  four(s.b[t / (WIDTH / 4)][t % (WIDTH / 4) * 4]) = f.b;
}

static __device__ void read(Operands &o, Slice &s,
                            int k, int y, int x) {
#pragma unroll
  for (int i = 0; i < DOWN; i++)
    four(o.a[i * 4]) =
        four(s.a[k][y + i * LANES_DOWN * 4]);
#pragma unroll
  for (int j = 0; j < ACROSS; j++)
    four(o.b[j * 4]) =
        four(s.b[k][x + j * LANES_ACROSS * 4]);
}

typedef float Patch[DOWN * 4][ACROSS * 4];

// Back and forth, so that each multiply-add shares an
// operand with the last and reads fewer registers.
static __device__ void multiply(Patch sums,
                                const Operands &o) {
#pragma unroll
  for (int i = 0; i < DOWN * 4; i++)
#pragma unroll
    for (int n = 0; n < ACROSS * 4; n++) {
      int j = i % 2 ? ACROSS * 4 - 1 - n : n;
      sums[i][j] += o.a[i] * o.b[j];
    }
}

// Cell by cell: stores of four would tie the sums to
// registers in which they multiply more slowly.
template <bool WHOLE>
static __device__ void store(Patch sums, float *c,
                             int rows, int columns,
                             int y, int x) {
#pragma unroll
  for (int i = 0; i < DOWN * 4; i++) {
    int row = y + i / 4 * LANES_DOWN * 4 + i % 4;
#pragma unroll
    for (int j = 0; j < ACROSS * 4; j++) {
      int column = x + j / 4 * LANES_ACROSS * 4 + j % 4;
      if (WHOLE || (row < rows && column < columns))
        c[row * columns + column] = sums[i][j];
    }
  }
}

template <bool WHOLE>
static __global__ __launch_bounds__(
    THREADS, 2) void product(Matrix a, Matrix b,
                             float *c) {
  __shared__ Slice slices[2];
  constexpr int WARPS_ACROSS = WIDTH / WARP_WIDTH;
  int warp = threadIdx.x / 32, lane = lane_id();
  int y =
      warp / WARPS_ACROSS * WARP_HEIGHT +
      (lane / (2 * LANES_ACROSS) * 2 + lane % 2) * 4;
  int x = warp % WARPS_ACROSS * WARP_WIDTH +
          lane / 2 % LANES_ACROSS * 4;

  Patch sums = {};
  Operands operands[2];
  int now = 0;
  keep(slices[now], fetch<WHOLE>(a, b, 0));
  __syncthreads();
  read(operands[0], slices[now], 0, y, x);

  for (int k = DEPTH; k < a.columns + DEPTH;
       k += DEPTH) {
    // The last round fetches a slice that is not used.
    Fetched fetched =
        fetch<WHOLE>(a, b, k < a.columns ? k : 0);
#pragma unroll
    for (int d = 1; d <= DEPTH; d++) {
      if (d == DEPTH) {
        keep(slices[now ^= 1], fetched);
        __syncthreads();
      }
      read(operands[d % 2], slices[now], d % DEPTH, y,
           x);
      multiply(sums, operands[(d - 1) % 2]);
    }
  }
  store<WHOLE>(sums, c, a.rows, b.columns,
               blockIdx.y * HEIGHT + y,
               blockIdx.x * WIDTH + x);
}

cudaError_t tuned_product(const float *a,
                          const float *b, float *c,
                          int rows, int inner,
                          int columns) {
  bool is_whole = rows % HEIGHT == 0 &&
                  columns % WIDTH == 0 &&
                  inner % DEPTH == 0 && is_aligned(a) &&
                  is_aligned(b);
  auto kernel =
      is_whole ? product<true> : product<false>;
  dim3 grid((columns - 1) / WIDTH + 1,
            (rows - 1) / HEIGHT + 1);
  kernel<<<grid, THREADS>>>({a, rows, inner},
                            {b, inner, columns}, c);
  return cudaGetLastError();
}

cudaError_t tuned_product_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, product<true>, THREADS, 0);
}
