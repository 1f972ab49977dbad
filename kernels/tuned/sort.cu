// A radix sort of a byte a pass. One launch counts the
// digits of all four passes. Each pass then reads and
// writes every key once: a block sorts its tile in
// shared memory, and looks back for where each digit's
// keys go.
#include "count_bytes.cuh"
#include "tuned.h"

constexpr int THREADS = 384, KEYS = 22;
constexpr int TILE = THREADS * KEYS;
constexpr int WARPS = THREADS / 32, PASSES = 4;
constexpr int WINDOW = 4;
// On a multiprocessor. Turing's hold 1,024 threads.
#if __CUDA_ARCH__ == 750
#define BLOCKS 2
#else
#define BLOCKS 3
#endif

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
  return __byte_perm(key, 0, PICK_BYTE + shift / 8);
}

// An exclusive scan over the block.
static __device__ unsigned sum_before(unsigned own,
                                      unsigned *warps) {
  unsigned through = warp_scan(own);
  int warp = threadIdx.x / 32;
  if (lane_id() == 31) warps[warp] = through;
  __syncthreads();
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

struct Block {
  unsigned sorted[TILE];
  // Each warp's count of each digit, and then where in
  // `sorted` its next key with that digit goes.
  unsigned places[WARPS][BINS];
  // How far each digit's keys move on the way out.
  unsigned moves[BINS];
  unsigned sums[2][WARPS];
  int tile;
};

struct Digit {
  unsigned count, start;  // In this tile.
  unsigned before;        // In the output.
};

// Each of the first BINS threads takes a digit. The
// first tile starts it after all the smaller keys.
static __device__ Digit share_out(Pass pass,
                                  Block &block) {
  int t = threadIdx.x, tile = block.tile;
  Digit digit = {};
  unsigned counts[WARPS];
  if (t < BINS)
#pragma unroll
    for (int w = 0; w < WARPS; w++)
      digit.count += counts[w] = block.places[w][t];
  if (tile == 0)
    digit.before = sum_before(
        t < BINS ? pass.totals[t] : 0, block.sums[0]);
  if (t < BINS) {
    pass.statuses[tile * BINS + t] =
        (tile ? HAS_COUNT : HAS_PREFIX) |
        (digit.before + digit.count);
    pass.next_statuses[tile * BINS + t] = 0;
  }

  unsigned place = digit.start =
      sum_before(digit.count, block.sums[1]);
  if (t < BINS)
#pragma unroll
    for (int w = 0; w < WARPS; w++) {
      block.places[w][t] = place;
      place += counts[w];
    }
  return digit;
}

// Keys that the earlier passes could not tell apart may
// take their places in any order, which is far quicker.
// In a large input, a warp's keys are mostly such.
template <bool WHOLE>
static __device__ void place_keys(const unsigned *keys,
                                  int shift,
                                  Block &block) {
  unsigned *places = block.places[threadIdx.x / 32];
  unsigned ends =
      __shfl_sync(ALL_LANES, keys[0], 0) ^
      __shfl_sync(ALL_LANES, keys[KEYS - 1], 31);
  if (WHOLE && ends % (1u << shift) == 0) {
#pragma unroll
    for (int k = 0; k < KEYS; k++) {
      int digit = digit_of(keys[k], shift);
      block.sorted[atomicAdd(&places[digit], 1)] =
          keys[k];
    }
    return;
  }
#pragma unroll
  for (int k = 0; k < KEYS; k++) {
    int digit = digit_of(keys[k], shift);
    block.sorted[place_in_order(places, digit)] =
        keys[k];
    __syncwarp();
  }
}

template <bool WHOLE>
static __device__ void sort_tile(Pass pass,
                                 Block &block) {
  int t = threadIdx.x, warp = t / 32, tile = block.tile;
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
  // Not digit_of: the compiler would keep each digit
  // for later, and run out of registers.
#pragma unroll
  for (int k = 0; k < KEYS; k++)
    atomicAdd(
        &block.places[warp][keys[k] >> pass.shift &
                            (BINS - 1)],
        1);
  __syncthreads();

  Digit digit = share_out(pass, block);
  __syncthreads();
  place_keys<WHOLE>(keys, pass.shift, block);

  // By now the tiles before have mostly published.
  if (t < BINS && tile > 0) {
    digit.before = look_back(pass.statuses + t, tile);
    pass.statuses[tile * BINS + t] =
        HAS_PREFIX | (digit.before + digit.count);
  }
  if (t < BINS)
    block.moves[t] = digit.before - digit.start;
  __syncthreads();

#pragma unroll
  for (int k = 0; k < KEYS; k++) {
    int i = k * THREADS + t;
    unsigned key = block.sorted[i];
    if (WHOLE || i < length)
      pass.out[block.moves[digit_of(key, pass.shift)] +
               i] = key;
  }
}

static __global__ __launch_bounds__(
    THREADS, BLOCKS) void sort_pass(Pass pass) {
  __shared__ Block block;
  if (threadIdx.x == 0)
    block.tile = atomicInc(pass.tickets, gridDim.x - 1);
  for (int bin = lane_id(); bin < BINS; bin += 32)
    block.places[threadIdx.x / 32][bin] = 0;
  __syncthreads();
  if ((block.tile + 1) * TILE <= pass.n)
    sort_tile<true>(pass, block);
  else
    sort_tile<false>(pass, block);
}

// The scratch memory: the ticket's line, the totals,
// two sets of statuses, and a second array of keys.
constexpr int TOTALS = 32;
constexpr int STATUSES = TOTALS + PASSES * BINS;

size_t tuned_sort_size(int n) {
  size_t set = ((n - 1) / TILE + 1) * BINS;
  return (STATUSES + 2 * set + n) * sizeof(unsigned);
}

cudaError_t tuned_sort(const unsigned *in,
                       unsigned *out, int n,
                       void *memory,
                       int multiprocessors) {
  int tiles = (n - 1) / TILE + 1, set = tiles * BINS;
  unsigned *tickets = (unsigned *)memory;
  unsigned *totals = tickets + TOTALS;
  unsigned *statuses = tickets + STATUSES;
  unsigned *spare = statuses + 2 * set;
  cudaMemsetAsync(memory, 0, (STATUSES + set) * 4);
  launch_count<PASSES>(in, n * 4u, totals,
                       multiprocessors);
  for (int p = 0; p < PASSES; p++) {
    unsigned *to = p % 2 ? out : spare;
    sort_pass<<<tiles, THREADS>>>(
        {in, to, n, 8 * p, totals + p * BINS, tickets,
         statuses + p % 2 * set,
         statuses + (p + 1) % 2 * set});
    in = to;
  }
  return cudaGetLastError();
}

cudaError_t tuned_sort_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, sort_pass, THREADS, 0);
}
