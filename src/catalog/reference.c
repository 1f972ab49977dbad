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

static Value fold_products(Op op, const Value *a, const Value *b, int b_stride, int count) {
  Value sum = reference_combine(OP_MUL, a[0], b[0]);
  for (int k = 1; k < count; k++)
    sum = reference_combine(op, sum, reference_combine(OP_MUL, a[k], b[k * b_stride]));
  return sum;
}

Numbers reference_dot(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, 1);
  out.values[0] =
      fold_products(plan->options.op, plan->input.values, plan->with.values, 1, plan->n);
  return out;
}

Numbers reference_matmul(const Plan *plan) {
  int rows = plan->input.rows, inner = plan->with.rows, columns = plan->with.count / inner;
  Numbers out = numbers_new(plan->arena, rows * columns);
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      out.values[row * columns + column] = fold_products(
          OP_ADD, &plan->input.values[row * inner], &plan->with.values[column], columns, inner);
  return out;
}

Numbers reference_map(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++)
    out.values[i] = reference_combine(OP_MUL, plan->input.values[i], plan->input.values[i]);
  return out;
}

Numbers reference_stencil(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  const Value *in = plan->input.values;
  for (int i = 0; i < plan->n; i++) {
    Value sum = reference_combine(OP_ADD, in[int_max(i - 1, 0)], in[int_min(i + 1, plan->n - 1)]);
    out.values[i] = sum.type == VALUE_F32 ? value_f32(sum.f / 2) : value_i32(sum.i / 2);
  }
  return out;
}

Numbers reference_gather(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->with.count);
  for (int i = 0; i < out.count; i++) out.values[i] = plan->input.values[plan->with.values[i].i];
  return out;
}

Numbers reference_scatter(const Plan *plan) {
  int length = 0;
  for (int i = 0; i < plan->n; i++) length = int_max(length, plan->with.values[i].i + 1);
  Numbers out = numbers_new(plan->arena, length);
  for (int i = 0; i < plan->n; i++) out.values[plan->with.values[i].i] = plan->input.values[i];
  return out;
}

Numbers reference_scatter_add(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++) {
    out.values[i] = reference_identity(OP_ADD, plan->type);
    for (int from = int_max(i - 1, 0); from <= int_min(i + 1, plan->n - 1); from++)
      out.values[i] = reference_combine(OP_ADD, out.values[i], plan->input.values[from]);
  }
  return out;
}

Numbers reference_histogram(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->options.bins);
  for (int bin = 0; bin < out.count; bin++) out.values[bin] = value_i32(0);
  for (int i = 0; i < plan->n; i++) out.values[(int)value_number(plan->input.values[i])].i++;
  return out;
}

static bool is_kept(const Plan *plan, int index) {
  double number = value_number(plan->input.values[index]);
  switch (plan->options.keep) {
    case KEEP_ODD: return fmod(number, 2) != 0;
    case KEEP_EVEN: return fmod(number, 2) == 0;
    case KEEP_NONZERO: return number != 0;
    case KEEP_ABOVE:
      // C compares a float with an int as two floats.
      return number > (plan->type == VALUE_F32 ? (double)(float)plan->options.keep_above
                                               : (double)plan->options.keep_above);
    default: return plan->with.values[index].i;
  }
}

Numbers reference_pack(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  out.count = 0;
  for (int i = 0; i < plan->n; i++)
    if (is_kept(plan, i)) out.values[out.count++] = plan->input.values[i];
  return out;
}

static int compare_values(const void *left, const void *right) {
  double a = value_number(*(const Value *)left), b = value_number(*(const Value *)right);
  return (a > b) - (a < b);
}

Numbers reference_sort(const Plan *plan) {
  Numbers out = numbers_new(plan->arena, plan->n);
  for (int i = 0; i < plan->n; i++) out.values[i] = plan->input.values[i];
  qsort(out.values, (size_t)out.count, sizeof(Value), compare_values);
  return out;
}
