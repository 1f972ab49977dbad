#include "cost/growth.h"

#include <math.h>

#include "base/integers.h"

enum { SIZE_RATIO = 4, SMALLEST_TELLING_N = 64 };

static double value_at(const CostQuery *query, int algorithm, int n) {
  CostPlace place = cost_query_marked(query);
  place.n = n;
  return cost_query_value(query, algorithm, place);
}

CostGrowth cost_growth(const CostQuery *query, int algorithm) {
  int largest = int_power_of_two_up(query->options.max_n + 1) / 2;
  // A table that fits one block is worked on in another way, which says nothing of large ones.
  int smallest = cost_algorithm_has_shape(query->options.algorithms[algorithm])
                     ? MAX_BLOCK_THREADS + 1
                     : SMALLEST_TELLING_N;
  for (int n = largest; n / SIZE_RATIO >= smallest; n /= 2) {
    double large = value_at(query, algorithm, n),
           small = value_at(query, algorithm, n / SIZE_RATIO);
    if (!(large > 0 && small > 0)) continue;
    // Lower-order terms shift the slope a little, which a long way out would be a large error.
    double slope = log(large / small) / log(SIZE_RATIO);
    return (CostGrowth){true, round(2 * slope) / 2, n, large};
  }
  return (CostGrowth){0};
}

double cost_growth_at(CostGrowth growth, double n) {
  return growth.value * pow(n / growth.n, growth.exponent);
}
