// The common part of cooperative groups: blocks, grids, tiles of a warp and coalesced groups.
#pragma once

#include <type_traits>

#include "cuda_runtime.h"

// The interpreter has this.
extern "C" __device__ void __upsweep_grid_sync(void);

namespace cooperative_groups {
namespace details {
UPSWEEP_DEVICE unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

UPSWEEP_DEVICE unsigned block_size() {
  return blockDim.x * blockDim.y * blockDim.z;
}

UPSWEEP_DEVICE unsigned lane() {
  return __nvvm_read_ptx_sreg_laneid();
}

// A type that the warp's own functions take goes whole, and any other a word at a time.
template <class T, class Move>
UPSWEEP_DEVICE T move_words(T value, Move move) {
  if constexpr (std::is_arithmetic<T>::value) {
    return (T)move(value);
  } else {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (unsigned &word : words) word = move(word);
    __builtin_memcpy(&value, words, sizeof value);
    return value;
  }
}
}  // namespace details

#define UPSWEEP_SHUFFLED(value, call) \
  details::move_words(                \
      value, [=](auto word) __attribute__((always_inline, nodebug)) { return call; })

// Any group, for a function that serves several kinds.
class thread_group {
 public:
  enum class Kind { lanes, block, grid };

  UPSWEEP_DEVICE thread_group(Kind kind, unsigned mask) : kind(kind), mask(mask) {}
  UPSWEEP_DEVICE void sync() const {
    if (kind == Kind::lanes)
      __syncwarp(mask);
    else if (kind == Kind::block)
      __syncthreads();
    else
      __upsweep_grid_sync();
  }
  UPSWEEP_DEVICE unsigned long long num_threads() const;
  UPSWEEP_DEVICE unsigned long long thread_rank() const;
  UPSWEEP_DEVICE unsigned long long size() const {
    return num_threads();
  }

  Kind kind;
  unsigned mask;  // Of its lanes.
};

class thread_block : public thread_group {
 public:
  UPSWEEP_DEVICE thread_block() : thread_group(Kind::block, 0) {}
  static UPSWEEP_DEVICE void sync() {
    __syncthreads();
  }
  static UPSWEEP_DEVICE unsigned num_threads() {
    return details::block_size();
  }
  static UPSWEEP_DEVICE unsigned size() {
    return details::block_size();
  }
  static UPSWEEP_DEVICE unsigned thread_rank() {
    return details::rank_in_block();
  }
  static UPSWEEP_DEVICE dim3 group_index() {
    return dim3(blockIdx.x, blockIdx.y, blockIdx.z);
  }
  static UPSWEEP_DEVICE dim3 thread_index() {
    return dim3(threadIdx.x, threadIdx.y, threadIdx.z);
  }
  static UPSWEEP_DEVICE dim3 dim_threads() {
    return dim3(blockDim.x, blockDim.y, blockDim.z);
  }
  static UPSWEEP_DEVICE dim3 group_dim() {
    return dim_threads();
  }
};

class grid_group : public thread_group {
 public:
  UPSWEEP_DEVICE grid_group() : thread_group(Kind::grid, 0) {}
  static UPSWEEP_DEVICE void sync() {
    __upsweep_grid_sync();
  }
  static UPSWEEP_DEVICE unsigned long long num_blocks() {
    return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
  }
  static UPSWEEP_DEVICE unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static UPSWEEP_DEVICE unsigned long long num_threads() {
    return num_blocks() * details::block_size();
  }
  static UPSWEEP_DEVICE unsigned long long size() {
    return num_threads();
  }
  static UPSWEEP_DEVICE unsigned long long thread_rank() {
    return block_rank() * details::block_size() + details::rank_in_block();
  }
  static UPSWEEP_DEVICE dim3 block_index() {
    return thread_block::group_index();
  }
  static UPSWEEP_DEVICE dim3 dim_blocks() {
    return dim3(gridDim.x, gridDim.y, gridDim.z);
  }
  static UPSWEEP_DEVICE dim3 group_dim() {
    return dim_blocks();
  }
};

// Any lanes of one warp, ranked in order.
class coalesced_group : public thread_group {
 public:
  UPSWEEP_DEVICE explicit coalesced_group(unsigned mask, unsigned place = 0, unsigned places = 1)
      : thread_group(Kind::lanes, mask), place(place), places(places) {}
  UPSWEEP_DEVICE void sync() const {
    __syncwarp(mask);
  }
  UPSWEEP_DEVICE unsigned num_threads() const {
    return __popc(mask);
  }
  UPSWEEP_DEVICE unsigned size() const {
    return __popc(mask);
  }
  UPSWEEP_DEVICE unsigned thread_rank() const {
    return __popc(mask & ((1u << details::lane()) - 1));
  }
  UPSWEEP_DEVICE unsigned meta_group_rank() const {
    return place;
  }
  UPSWEEP_DEVICE unsigned meta_group_size() const {
    return places;
  }

  template <class T>
  UPSWEEP_DEVICE T shfl(T value, unsigned rank) const {
    unsigned lanes = mask, lane = lane_of(rank % size());
    return UPSWEEP_SHUFFLED(value, __shfl_sync(lanes, word, lane));
  }
  template <class T>
  UPSWEEP_DEVICE T shfl_up(T value, unsigned distance) const {
    return shfl(value, thread_rank() - (thread_rank() >= distance ? distance : 0));
  }
  template <class T>
  UPSWEEP_DEVICE T shfl_down(T value, unsigned distance) const {
    return shfl(value, thread_rank() + (thread_rank() + distance < size() ? distance : 0));
  }
  UPSWEEP_DEVICE int any(int condition) const {
    return __any_sync(mask, condition);
  }
  UPSWEEP_DEVICE int all(int condition) const {
    return __all_sync(mask, condition);
  }
  UPSWEEP_DEVICE unsigned ballot(int condition) const {
    return by_rank(__ballot_sync(mask, condition));
  }
  template <class T>
  UPSWEEP_DEVICE unsigned match_any(T value) const {
    return by_rank(__match_any_sync(mask, value));
  }
  template <class T>
  UPSWEEP_DEVICE unsigned match_all(T value, int &all_match) const {
    return by_rank(__match_all_sync(mask, value, &all_match));
  }

  UPSWEEP_DEVICE unsigned lane_of(unsigned rank) const {
    unsigned rest = mask;
    while (rank--) rest &= rest - 1;
    return __ffs(rest) - 1;
  }

 private:
  UPSWEEP_DEVICE unsigned by_rank(unsigned lanes) const {
    unsigned ranks = 0, rank = 0;
    for (unsigned rest = mask; rest; rest &= rest - 1)
      ranks |= (unsigned)((lanes & rest & -rest) != 0) << rank++;
    return ranks;
  }

  unsigned place, places;
};

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public coalesced_group {
  static_assert(Size <= 32, "under clang, upsweep has no tiles of more than 32 threads");
  static_assert(Size && !(Size & (Size - 1)), "a tile's size must be a power of two");

 public:
  UPSWEEP_DEVICE thread_block_tile(unsigned place, unsigned places)
      : coalesced_group(0xFFFFFFFFu >> (32 - Size) << first_lane(), place, places) {}
  static UPSWEEP_DEVICE constexpr unsigned num_threads() {
    return Size;
  }
  static UPSWEEP_DEVICE constexpr unsigned size() {
    return Size;
  }
  static UPSWEEP_DEVICE unsigned thread_rank() {
    return details::lane() & (Size - 1);
  }

#define UPSWEEP_TILE_SHUFFLE(name)                                            \
  template <class T>                                                          \
  UPSWEEP_DEVICE T name(T value, unsigned lane) const {                       \
    unsigned lanes = mask;                                                    \
    return UPSWEEP_SHUFFLED(value, __##name##_sync(lanes, word, lane, Size)); \
  }
  UPSWEEP_TILE_SHUFFLE(shfl)
  UPSWEEP_TILE_SHUFFLE(shfl_up)
  UPSWEEP_TILE_SHUFFLE(shfl_down)
  UPSWEEP_TILE_SHUFFLE(shfl_xor)

  UPSWEEP_DEVICE unsigned ballot(int condition) const {
    return __ballot_sync(mask, condition) >> first_lane();
  }

 private:
  static UPSWEEP_DEVICE unsigned first_lane() {
    return details::lane() & ~(Size - 1);
  }
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  UPSWEEP_DEVICE thread_block_tile(unsigned place, unsigned places)
      : thread_block_tile<Size, void>(place, places) {}
};

UPSWEEP_DEVICE unsigned long long thread_group::num_threads() const {
  if (kind == Kind::lanes) return __popc(mask);
  return kind == Kind::block ? thread_block::size() : grid_group::size();
}

UPSWEEP_DEVICE unsigned long long thread_group::thread_rank() const {
  if (kind == Kind::lanes) return coalesced_group(mask).thread_rank();
  return kind == Kind::block ? thread_block::thread_rank() : grid_group::thread_rank();
}

UPSWEEP_DEVICE thread_block this_thread_block() {
  return thread_block();
}
UPSWEEP_DEVICE grid_group this_grid() {
  return grid_group();
}
UPSWEEP_DEVICE thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(0, 1);
}
UPSWEEP_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}

template <unsigned Size, class Parent>
UPSWEEP_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<Size, Parent>(parent.thread_rank() / Size,
                                         (parent.size() + Size - 1) / Size);
}

UPSWEEP_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
  if (!size || size > 32 || size & (size - 1)) __trap();
  unsigned rank = parent.thread_rank(), count = parent.size(), first = rank & ~(size - 1);
  unsigned last = (first + size < count ? first + size : count) - 1;
  bool is_lanes = parent.kind == thread_group::Kind::lanes;
  coalesced_group warp(is_lanes ? parent.mask : 0xFFFFFFFF);
  unsigned span =
      0xFFFFFFFFu << warp.lane_of(first % 32) & 0xFFFFFFFFu >> (31 - warp.lane_of(last % 32));
  return coalesced_group(warp.mask & span, rank / size, (count + size - 1) / size);
}

template <class Label>
UPSWEEP_DEVICE coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
  return coalesced_group(__match_any_sync(parent.mask, label));
}

UPSWEEP_DEVICE coalesced_group binary_partition(const coalesced_group &parent, bool condition) {
  return labeled_partition(parent, (int)condition);
}

template <class Group>
UPSWEEP_DEVICE void sync(const Group &group) {
  group.sync();
}

template <class Group>
UPSWEEP_DEVICE auto thread_rank(const Group &group) {
  return group.thread_rank();
}

template <class Group>
UPSWEEP_DEVICE auto group_size(const Group &group) {
  return group.size();
}
}  // namespace cooperative_groups
