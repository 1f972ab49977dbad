#include "catalog/reference.h"

#include <math.h>
#include <stdlib.h>

#include "base/integers.h"

Value reference_identity(Op op, ValueType type) {
  bool is_float = type == VALUE_F32;
  if (op == OP_MAX) return is_float ? value_f32(-INFINITY) : value_i32(INT32_MIN);
  if (op == OP_MIN) return is_float ? value_f32(INFINITY) : value_i32(INT32_MAX);
  return is_float ? value_f32(op == OP_MUL) : value_i32(op == OP_MUL);
}

Value reference_combine(Op op, Value a, Value b) {
  bool is_float = a.type == VALUE_F32;
  switch (op) {
    case OP_ADD: return is_float ? value_f32(a.f + b.f) : value_i32((int32_t)(a.bits + b.bits));
    case OP_SUB: return is_float ? value_f32(a.f - b.f) : value_i32((int32_t)(a.bits - b.bits));
    case OP_MUL: return is_float ? value_f32(a.f * b.f) : value_i32((int32_t)(a.bits * b.bits));
    case OP_MAX: return value_number(b) > value_number(a) ? b : a;
    case OP_MIN: return value_number(b) < value_number(a) ? b : a;
    default: return value_number(b) != 0 ? b : a;
  }
}

Numbers reference_reduce(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, 1);
  out.values[0] = plan->input.values[0];
  for (int i = 1; i < plan->n; i++)
    out.values[0] = reference_combine(plan->options.op, out.values[0], plan->input.values[i]);
  return out;
}

Numbers reference_scan(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  Value identity = reference_identity(plan->options.op, plan->type), sum = identity;
  for (int i = 0; i < plan->n; i++) {
    bool is_head = i == 0 || (plan->with.count && plan->with.values[i].i);
    Value before = is_head ? identity : sum, value = plan->input.values[i];
    sum = is_head ? value : reference_combine(plan->options.op, sum, value);
    out.values[i] = plan->scan == SCAN_EXCLUSIVE ? before : sum;
  }
  return out;
}

Value reference_products(Op op, const Value *a, const Value *b, int b_stride, int count) {
  Value sum = reference_combine(OP_MUL, a[0], b[0]);
  for (int k = 1; k < count; k++)
    sum = reference_combine(op, sum, reference_combine(OP_MUL, a[k], b[k * b_stride]));
  return sum;
}

Numbers reference_matmul(const Plan *plan) {
  int rows = plan->input.rows, inner = plan->with.rows, columns = plan->with.count / inner;
  Numbers out = numbers_new(plan->arena, rows * columns);
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      out.values[row * columns + column] = reference_products(
          OP_ADD, &plan->input.values[row * inner], &plan->with.values[column], columns, inner);
  return out;
}

static int compare_values(const void *left, const void *right) {
  double a = value_number(*(const Value *)left), b = value_number(*(const Value *)right);
  return (a > b) - (a < b);
}

Numbers reference_sorted(Arena *arena, const Numbers *numbers) {
  Numbers out = numbers_new(arena, numbers->count);
  for (int i = 0; i < out.count; i++) out.values[i] = numbers->values[i];
  qsort(out.values, (size_t)out.count, sizeof(Value), compare_values);
  return out;
}

Numbers reference_sort(const Plan *plan) {
  return reference_sorted(plan->arena, &plan->input);
}
