// Scans across the lanes of a group.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {
#define UPSWEEP_OPERATOR(name, result)            \
  template <class T>                              \
  struct name {                                   \
    UPSWEEP_DEVICE T operator()(T a, T b) const { \
      return result;                              \
    }                                             \
  };
UPSWEEP_OPERATOR(plus, a + b)
UPSWEEP_OPERATOR(less, b < a ? b : a)
UPSWEEP_OPERATOR(greater, a < b ? b : a)
UPSWEEP_OPERATOR(bit_and, (a & b))
UPSWEEP_OPERATOR(bit_or, a | b)
UPSWEEP_OPERATOR(bit_xor, a ^ b)

template <class Group, class T, class Operator = plus<T>>
UPSWEEP_DEVICE T inclusive_scan(const Group &group, T value, Operator combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(value, earlier);
  }
  return value;
}

template <class Group, class T, class Operator = plus<T>>
UPSWEEP_DEVICE T exclusive_scan(const Group &group, T value, Operator combine = {}) {
  T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() ? earlier : T{};
}
}  // namespace cooperative_groups
