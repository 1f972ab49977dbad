// Reductions across the lanes of a group. Every lane gets the result.
#pragma once

#include "scan.h"

namespace cooperative_groups {
template <class T, class Operator>
UPSWEEP_DEVICE T reduce(const coalesced_group &group, T value, Operator combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <unsigned Size, class Parent, class T, class Operator>
UPSWEEP_DEVICE T reduce(const thread_block_tile<Size, Parent> &tile, T value, Operator combine) {
  for (unsigned distance = Size / 2; distance; distance /= 2)
    value = combine(value, tile.shfl_xor(value, distance));
  return value;
}
}  // namespace cooperative_groups
