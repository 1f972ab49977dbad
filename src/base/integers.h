#pragma once

#include <stdbool.h>

static inline int int_min(int a, int b) {
  return a < b ? a : b;
}

static inline int int_max(int a, int b) {
  return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high) {
  return int_max(low, int_min(value, high));
}

static inline int int_divide_up(int dividend, int divisor) {
  return (dividend + divisor - 1) / divisor;
}

// The smallest L with 2^L >= n.
static inline int int_log2_up(int n) {
  int exponent = 0;
  while ((1LL << exponent) < n) exponent++;
  return exponent;
}

static inline int int_power_of_two_up(int n) {
  return 1 << int_log2_up(n);
}

static inline bool int_is_power_of_two(int n) {
  return n > 0 && (n & (n - 1)) == 0;
}
