// A radix sort of a byte a pass. One launch counts the
// digits of all four passes. Each pass then reads and
// writes every key once: a block sorts its tile in
// shared memory, and looks back for where each digit's
// keys go.
#include "count_bytes.cuh"
#include "tuned.h"

constexpr int THREADS = 384;
constexpr int LARGE_KEYS = 22;
constexpr int SMALL_KEYS = 22;
constexpr int BLOCKS = 3;
constexpr int WINDOW = 4;
constexpr int ROWCHECK = 1;
constexpr int WARPS = THREADS / 32, PASSES = 4;
constexpr int SMALL_INPUT = 1 << 21;

// A status is one of these flags above a count.
constexpr unsigned HAS_COUNT = 1u << 30,
                   HAS_PREFIX = 1u << 31,
                   COUNT = HAS_COUNT - 1;

struct Pass {
  const unsigned *in;
  unsigned *out;
  int n, shift;
  const unsigned *totals;
  unsigned *tickets;
  // BINS for each tile. A pass clears the next one's.
  volatile unsigned *statuses;
  unsigned *next_statuses;
};

static __device__ int digit_of(unsigned key,
                               int shift) {
  return __byte_perm(key, 0, 0x4440 + shift / 8);
}

// An exclusive scan over the first BINS threads, which
// alone call it.
static __device__ unsigned sum_before(unsigned own,
                                      unsigned *warps) {
  unsigned through = warp_scan(own);
  int warp = threadIdx.x / 32;
  if (lane_id() == 31) warps[warp] = through;
  asm volatile("bar.sync 1, %0;" ::"n"(BINS)
               : "memory");
  return through - own +
         warp_sum(lane_id() < warp ? warps[lane_id()]
                                   : 0);
}

// The lanes that hold the same digit as this one.
static __device__ unsigned peers_of(int digit) {
  unsigned peers = ALL_LANES;
#pragma unroll
  for (int bit = 1; bit < BINS; bit *= 2) {
    bool is_set = digit & bit;
    unsigned votes = __ballot_sync(ALL_LANES, is_set);
    peers &= is_set ? votes : ~votes;
  }
  return peers;
}

// Lanes with one digit get their places in lane order,
// which keeps what the earlier passes did.
static __device__ unsigned place_in_order(
    unsigned *places, int digit) {
  unsigned peers = peers_of(digit), first = 0;
  int last = 31 - __clz(peers);
  int ahead = __popc(peers << (31 - lane_id())) - 1;
  if (lane_id() == last)
    first = atomicAdd(&places[digit], ahead + 1);
  return __shfl_sync(ALL_LANES, first, last) + ahead;
}

// One thread for each digit, WINDOW tiles at a time.
static __device__ unsigned look_back(
    volatile unsigned *statuses, int tile) {
  unsigned before = 0;
  for (;;) {
    unsigned seen[WINDOW];
#pragma unroll
    for (int k = 0; k < WINDOW; k++)
      seen[k] = statuses[max(tile - 1 - k, 0) * BINS];
#pragma unroll
    for (int k = 0; k < WINDOW; k++) {
      if (!seen[k]) break;
      before += seen[k] & COUNT;
      if (seen[k] & HAS_PREFIX) return before;
      tile--;
    }
  }
}

template <int KEYS, bool WHOLE>
static __device__ void sort_tile(
    Pass pass, int tile, unsigned *sorted,
    unsigned (*places)[BINS], unsigned *moves,
    unsigned *sums) {
  constexpr int TILE = THREADS * KEYS;
  int t = threadIdx.x, warp = t / 32;
  int length = pass.n - tile * TILE;
  const unsigned *in = pass.in + tile * TILE;

  // Past the end stands the largest key, which stays
  // last.
  unsigned keys[KEYS];
#pragma unroll
  for (int k = 0; k < KEYS; k++) {
    int i = (warp * KEYS + k) * 32 + lane_id();
    keys[k] = WHOLE || i < length ? in[i] : ~0u;
  }
#pragma unroll
  for (int k = 0; k < KEYS; k++)
    // Not digit_of: the compiler would keep each digit
    // for later, and run out of registers.
    atomicAdd(
        &places[warp][keys[k] >> pass.shift & 255], 1);
  __syncthreads();

  // Counts become each warp's first place for a digit.
  unsigned count = 0, start = 0, before = 0;
  volatile unsigned *statuses = pass.statuses + t;
  if (t < BINS) {
    unsigned counts[WARPS];
#pragma unroll
    for (int w = 0; w < WARPS; w++)
      count += counts[w] = places[w][t];
    if (tile == 0)
      before = sum_before(pass.totals[t], sums + 8);
    statuses[tile * BINS] =
        (tile ? HAS_COUNT : HAS_PREFIX) |
        before + count;
    pass.next_statuses[tile * BINS + t] = 0;
    unsigned place = start = sum_before(count, sums);
#pragma unroll
    for (int w = 0; w < WARPS; w++) {
      places[w][t] = place;
      place += counts[w];
    }
  }
  __syncthreads();

  // Keys that the earlier passes could not tell apart
  // may take their places in any order, which is far
  // quicker. In a large input, neighbours mostly are.
  unsigned done = (1u << pass.shift) - 1;
  unsigned ends =
      __shfl_sync(ALL_LANES, keys[0], 0) ^
      __shfl_sync(ALL_LANES, keys[KEYS - 1], 31);
  if (WHOLE && !(ends & done)) {
#pragma unroll
    for (int k = 0; k < KEYS; k++) {
      int digit = digit_of(keys[k], pass.shift);
      sorted[atomicAdd(&places[warp][digit], 1)] =
          keys[k];
    }
  } else {
#pragma unroll
    for (int k = 0; k < KEYS; k++) {
      int digit = digit_of(keys[k], pass.shift);
      sorted[place_in_order(places[warp], digit)] =
          keys[k];
      if (ROWCHECK) __syncwarp();
    }
  }

  if (t < BINS) {
    if (tile > 0) {
      before = look_back(statuses, tile);
      statuses[tile * BINS] =
          HAS_PREFIX | before + count;
    }
    moves[t] = before - start;
  }
  __syncthreads();

#pragma unroll
  for (int k = 0; k < KEYS; k++) {
    int i = k * THREADS + t;
    unsigned key = sorted[i];
    if (WHOLE || i < length)
      pass.out[moves[digit_of(key, pass.shift)] + i] =
          key;
  }
}

template <int KEYS>
static __global__ __launch_bounds__(
    THREADS, BLOCKS) void sort_pass(Pass pass) {
  extern __shared__ unsigned sorted[];
  __shared__ unsigned places[WARPS][BINS], moves[BINS];
  __shared__ unsigned sums[2 * BINS / 32];
  __shared__ int tile;
  if (threadIdx.x == 0)
    tile = atomicInc(pass.tickets, gridDim.x - 1);
  for (int bin = lane_id(); bin < BINS; bin += 32)
    places[threadIdx.x / 32][bin] = 0;
  __syncthreads();
  if ((tile + 1) * THREADS * KEYS <= pass.n)
    sort_tile<KEYS, true>(pass, tile, sorted, places,
                          moves, sums);
  else
    sort_tile<KEYS, false>(pass, tile, sorted, places,
                           moves, sums);
}

// The scratch memory: the ticket's line, the totals,
// two sets of statuses, and a second array of keys.
constexpr int TOTALS = 32;
constexpr int STATUSES = TOTALS + PASSES * BINS;

static int tiles_of(int n, int keys) {
  return (n - 1) / (THREADS * keys) + 1;
}

template <int KEYS>
static void launch(const unsigned *in, unsigned *out,
                   int n, unsigned *memory,
                   int multiprocessors) {
  constexpr int BYTES = THREADS * KEYS * 4;
  int tiles = tiles_of(n, KEYS), set = tiles * BINS;
  unsigned *statuses = memory + STATUSES;
  unsigned *spare = statuses + 2 * set;
  cudaMemsetAsync(memory, 0, (STATUSES + set) * 4);
  launch_count<PASSES>(in, n * 4u, memory + TOTALS,
                       multiprocessors);
  cudaFuncSetAttribute(
      sort_pass<KEYS>,
      cudaFuncAttributeMaxDynamicSharedMemorySize,
      BYTES);
  for (int p = 0; p < PASSES; p++) {
    unsigned *to = p % 2 ? out : spare;
    sort_pass<KEYS><<<tiles, THREADS, BYTES>>>(
        {in, to, n, 8 * p, memory + TOTALS + p * BINS,
         memory, statuses + p % 2 * set,
         statuses + (p + 1) % 2 * set});
    in = to;
  }
}

size_t tuned_sort_size(int n) {
  size_t set =
      size_t(tiles_of(n, min(SMALL_KEYS, LARGE_KEYS))) *
      BINS;
  return (STATUSES + 2 * set + n) * sizeof(unsigned);
}

cudaError_t tuned_sort(const unsigned *in,
                       unsigned *out, int n,
                       void *memory,
                       int multiprocessors) {
  if (n > SMALL_INPUT)
    launch<LARGE_KEYS>(in, out, n, (unsigned *)memory,
                       multiprocessors);
  else
    launch<SMALL_KEYS>(in, out, n, (unsigned *)memory,
                       multiprocessors);
  return cudaGetLastError();
}

cudaError_t tuned_sort_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, sort_pass<LARGE_KEYS>, THREADS,
      THREADS * LARGE_KEYS * 4);
}
