// How fast a measured cost grows, and where that would lead. An extrapolation, to be shown as one.
#pragma once

#include "cost/query.h"

typedef struct {
  bool known;       // Two sizes far enough apart have run.
  double exponent;  // The cost goes as n to this power, to the nearest half.
  double n, value;  // Of the larger.
} CostGrowth;

// From the largest size that has run, and a quarter of it: square tables of both are alike.
CostGrowth cost_growth(const CostQuery *query, int algorithm);
double cost_growth_at(CostGrowth growth, double n);
