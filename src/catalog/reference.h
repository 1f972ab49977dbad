// Serial answers, by plain loops on the host. They share no code with the kernels.
#pragma once

#include "catalog/plan.h"

Value reference_identity(Op op, ValueType type);
// For the six choices of --op. Integers wrap.
Value reference_combine(Op op, Value a, Value b);

Numbers reference_reduce(const Plan *plan);
// Of the plan's kind, and segmented if it has a second array.
Numbers reference_scan(const Plan *plan);
// Folds the products of `count` neighbours in `a` with every `b_stride`-th value of `b`.
Value reference_products(Op op, const Value *a, const Value *b, int b_stride, int count);
Numbers reference_matmul(const Plan *plan);
Numbers reference_sorted(Arena *arena, const Numbers *numbers);  // An ascending copy.
Numbers reference_sort(const Plan *plan);
