// The tiled product, with a patch of results for each
// thread. A thread loads a short column of A and a
// short row of B into registers, and adds their every
// product to its patch: 128 multiply-adds for six loads
// from shared memory. The next slice is fetched while
// this one is multiplied.
#include "tuned.h"
#include "warp.cuh"

// A block's tile of results, and a slice's depth.
constexpr int HEIGHT = 128;
constexpr int WIDTH = 256;
constexpr int DEPTH = 8;
// A thread's patch, in squares of 4 x 4.
constexpr int DOWN = 2;
constexpr int ACROSS = 4;
constexpr int BLOCKS = 1;
constexpr int ORDER = 0;
constexpr int LANES_ACROSS = 4;
constexpr int LANES_DOWN = 32 / LANES_ACROSS;
constexpr int WARP_HEIGHT = LANES_DOWN * DOWN * 4;
constexpr int WARP_WIDTH = LANES_ACROSS * ACROSS * 4;
constexpr int THREADS =
    HEIGHT * WIDTH / (DOWN * ACROSS * 16);
constexpr int A_LOADS = HEIGHT * DEPTH / 4 / THREADS;
constexpr int B_LOADS = WIDTH * DEPTH / 4 / THREADS;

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

struct Fetched {
  float4 a[A_LOADS], b[B_LOADS];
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
static __device__ void fetch(Fetched &f, Matrix a,
                             Matrix b, int k) {
#pragma unroll
  for (int i = 0; i < A_LOADS; i++) {
    unsigned t = threadIdx.x;
    f.a[i] = load_four<WHOLE>(
        a,
        blockIdx.y * HEIGHT + t / (DEPTH / 4) +
            i * (THREADS * 4 / DEPTH),
        k + t % (DEPTH / 4) * 4);
  }
#pragma unroll
  for (int i = 0; i < B_LOADS; i++) {
    unsigned t = threadIdx.x;
    f.b[i] = load_four<WHOLE>(
        b,
        k + t / (WIDTH / 4) + i * (THREADS * 4 / WIDTH),
        blockIdx.x * WIDTH + t % (WIDTH / 4) * 4);
  }
}

static __device__ void keep(Slice &s,
                            const Fetched &f) {
  unsigned t = threadIdx.x;
#pragma unroll
  for (int i = 0; i < A_LOADS; i++) {
    int row =
            t / (DEPTH / 4) + i * (THREADS * 4 / DEPTH),
        k = t % (DEPTH / 4) * 4;
    s.a[k][row] = f.a[i].x;
    s.a[k + 1][row] = f.a[i].y;
    s.a[k + 2][row] = f.a[i].z;
    s.a[k + 3][row] = f.a[i].w;
  }
#pragma unroll
  for (int i = 0; i < B_LOADS; i++)
    four(
        s.b[t / (WIDTH / 4) + i * (THREADS * 4 / WIDTH)]
           [t % (WIDTH / 4) * 4]) = f.b[i];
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

static __device__ void multiply(Patch sums,
                                const Operands &o) {
  if (ORDER & 2) {
#pragma unroll
    for (int j = 0; j < ACROSS * 4; j++)
#pragma unroll
      for (int n = 0; n < DOWN * 4; n++) {
        int i = ORDER & j & 1 ? DOWN * 4 - 1 - n : n;
        sums[i][j] += o.a[i] * o.b[j];
      }
  } else {
#pragma unroll
    for (int i = 0; i < DOWN * 4; i++)
#pragma unroll
      for (int n = 0; n < ACROSS * 4; n++) {
        int j = ORDER & i & 1 ? ACROSS * 4 - 1 - n : n;
        sums[i][j] += o.a[i] * o.b[j];
      }
  }
}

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
      float *p = c + row * columns + column;
      if (WHOLE && (ORDER & 4)) {
        if (j % 4 == 0)
          four(*p) = make_float4(
              sums[i][j], sums[i][j + 1],
              sums[i][j + 2], sums[i][j + 3]);
      } else if (WHOLE ||
                 row < rows && column < columns)
        *p = sums[i][j];
    }
  }
}

template <bool WHOLE>
static __global__ __launch_bounds__(
    THREADS, BLOCKS) void product(Matrix a, Matrix b,
                                  float *c) {
  extern __shared__ Slice slices[];
  constexpr int WARPS_ACROSS = WIDTH / WARP_WIDTH;
  int warp = threadIdx.x / 32, lane = lane_id();
  int y =
      warp / WARPS_ACROSS * WARP_HEIGHT +
      (lane / (2 * LANES_ACROSS) * 2 + lane % 2) * 4;
  int x = warp % WARPS_ACROSS * WARP_WIDTH +
          lane / 2 % LANES_ACROSS * 4;

  Patch sums = {};
  Fetched fetched;
  Operands operands[2];
  int now = 0;
  fetch<WHOLE>(fetched, a, b, 0);
  keep(slices[now], fetched);
  __syncthreads();
  read(operands[0], slices[now], 0, y, x);

  for (int k = DEPTH; k < a.columns + DEPTH;
       k += DEPTH) {
    fetch<WHOLE>(fetched, a, b, k < a.columns ? k : 0);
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
  bool is_whole =
      rows % HEIGHT == 0 && columns % WIDTH == 0 &&
      inner % DEPTH == 0 &&
      (uintptr_t(a) | uintptr_t(b) | uintptr_t(c)) %
              16 ==
          0;
  auto kernel =
      is_whole ? product<true> : product<false>;
  dim3 grid((columns - 1) / WIDTH + 1,
            (rows - 1) / HEIGHT + 1);
  cudaFuncSetAttribute(
      kernel,
      cudaFuncAttributeMaxDynamicSharedMemorySize,
      2 * sizeof(Slice));
  kernel<<<grid, THREADS, 2 * sizeof(Slice)>>>(
      {a, rows, inner}, {b, inner, columns}, c);
  return cudaGetLastError();
}

cudaError_t tuned_product_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, product<true>, THREADS,
      2 * sizeof(Slice));
}
