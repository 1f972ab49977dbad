#include "catalog/inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "input/numbers.h"

enum { DEFAULT_SEED = 1, USUAL_SIDE = 4 };

Numbers inputs_generate(Plan *plan, int count, int limit, ValueType type) {
  Numbers numbers = numbers_new(plan->arena, count);
  for (int i = 0; i < count; i++) {
    int number = random_below(&plan->random, limit);
    numbers.values[i] = type == VALUE_F32 ? value_f32((float)number) : value_i32(number);
  }
  return numbers;
}

// What to try instead: "--counts-only goes up to 1,048,576".
static const char *way_past_limit(const Plan *plan, int64_t n) {
  Arena *arena = plan->arena;
  const Algorithm *algorithm = plan->algorithm;
  const Algorithm *larger = plan->larger;
  Backend backend = plan->trace->backend;
  if (larger && n <= catalog_limit(larger, plan->options.counts_only, backend))
    return arena_printf(arena, "%s takes that size", larger->name);

  const Algorithm *widest =
      larger && n > catalog_limit(algorithm, true, backend) ? larger : algorithm;
  const char *with_name = widest == algorithm ? "" : arena_printf(arena, "%s with ", widest->name);
  int here = catalog_limit(widest, true, backend),
      on_gpu = catalog_limit(widest, true, BACKEND_CUDA);
  if (widest == algorithm && here == algorithm->max_n) return "try a smaller input";
  return arena_printf(
      arena, "%s--counts-only goes up to %s%s", with_name, text_grouped(arena, here),
      on_gpu > here
          ? arena_printf(arena, " on the CPU and %s on a GPU", text_grouped(arena, on_gpu))
          : "");
}

static bool within_limit(const Plan *plan, int64_t n, Error *error) {
  int limit = catalog_limit(plan->algorithm, plan->options.counts_only, plan->trace->backend);
  return n <= limit ||
         error_set(error, ERROR_INPUT, "%s takes at most %d numbers, not %lld; %s",
                   plan->algorithm->name, limit, (long long)n, way_past_limit(plan, n));
}

static bool blame(Error *error, bool is_with) {
  return error_in_option(error, is_with ? "with" : "input", is_with ? "--with" : "--input");
}

static bool read_source(Plan *plan, NumbersSource source, bool is_with, NumbersFormat format,
                        Numbers *numbers, Error *error) {
  const char *notice = NULL;
  format.table = plan->algorithm->takes & TAKES_TABLE;
  if (numbers_read(plan->arena, source.text, source.size, format, numbers, &notice, error)) {
    plan_notice(plan, notice);
    return true;
  }
  if (!source.path) return blame(error, is_with);
  return error_in_option(error, is_with ? "with-file" : "file",
                         text_equal(source.path, "-") ? "standard input" : source.path);
}

NumbersSource inputs_typed(const char *text) {
  return (NumbersSource){text, text ? strlen(text) : 0, NULL};
}

static int compare_integers(const void *left, const void *right) {
  const Value *a = left, *b = right;
  return (a->i > b->i) - (a->i < b->i);
}

// The numbers are shared out evenly among the rows, and each row is then sorted.
static Numbers sorted_rows(Plan *plan, int count, int rows) {
  int range = plan->options.range ? plan->options.range : 2 * int_divide_up(count, rows);
  Numbers table = inputs_generate(plan, count, range, plan->options.type);
  table.rows = rows;
  table.row_starts = ARENA_ARRAY(plan->arena, int, rows + 1);
  for (int row = 0; row < rows; row++) {
    int first = table.row_starts[row], length = count / rows + (row < count % rows);
    table.row_starts[row + 1] = first + length;
    qsort(table.values + first, (size_t)length, sizeof(Value), compare_integers);
  }
  return table;
}

// -n alone makes a square table; beside --rows or --cols it decides the other.
static bool generate_table(Plan *plan, Error *error) {
  int n = plan->options.n, rows = plan->options.rows, cols = plan->options.cols;
  int64_t count = n ? n : (int64_t)(rows ? rows : USUAL_SIDE) * (cols ? cols : USUAL_SIDE);
  if (n && rows && cols && (int64_t)rows * cols != n)
    return error_set(error, ERROR_INPUT,
                     "-n %d is not --rows %d × --cols %d; give two of the three", n, rows, cols);
  if (!within_limit(plan, count, error)) return false;
  if (!rows && !n) rows = USUAL_SIDE;
  if (!rows) rows = cols ? int_divide_up(n, cols) : (int)lround(sqrt(n));
  plan->input = sorted_rows(plan, (int)count, rows);
  plan->generated = true;
  return true;
}

static bool read_first(Plan *plan, NumbersSource source, Error *error) {
  const RunOptions *options = &plan->options;
  if (source.text)
    return read_source(plan, source, false,
                       (NumbersFormat){options->type, false, options->column, options->reading},
                       &plan->input, error) &&
           within_limit(plan, plan->input.count, error);
  if (plan->algorithm->takes & TAKES_SHAPE) return generate_table(plan, error);
  if (!within_limit(plan, options->n, error)) return false;
  plan->input = inputs_generate(plan, options->n, INPUTS_DIGITS, options->type);
  plan->generated = true;
  return true;
}

bool inputs_read(Plan *plan, Error *error) {
  const RunOptions *options = &plan->options;
  const Algorithm *algorithm = plan->algorithm;
  plan->random.state = options->has_seed ? options->seed : DEFAULT_SEED;
  NumbersSource first = options->input.text || run_options_generate(options)
                            ? options->input
                            : inputs_typed(algorithm->example);
  if (!read_first(plan, first, error)) return false;
  plan->n = plan->input.count;
  if (plan->n == 0 && !(algorithm->takes & TAKES_TABLE))
    return error_set(error, ERROR_INPUT, "the input has no numbers");
  plan->type = plan->n ? plan->input.values[0].type : VALUE_I32;

  plan->is_example = first.text && text_equal(first.text, algorithm->example);
  NumbersSource second = options->with.text
                             ? options->with
                             : inputs_typed(plan->is_example ? algorithm->example_with : NULL);
  if (!second.text) return true;
  NumbersFormat format = {.chosen = second.path ? options->reading : (ReadingChoices){0}};
  if (!read_source(plan, second, true, format, &plan->with, error)) return false;
  if (plan->with.count == 0) return error_of_option(error, "with", "--with has no numbers");
  return within_limit(plan, plan->with.count, error) || blame(error, true);
}

void inputs_supply_with(Plan *plan, Numbers numbers) {
  plan->with = numbers;
  if (!plan->generated)
    plan_notice(plan, arena_printf(plan->arena, "--with was not given, so the %s were generated",
                                   plan->algorithm->with_meaning));
}

static void make_floats(Numbers *numbers) {
  for (int i = 0; i < numbers->count; i++)
    numbers->values[i] = value_f32((float)value_number(numbers->values[i]));
}

void inputs_make_floats(Plan *plan) {
  plan->type = VALUE_F32;
  make_floats(&plan->input);
  make_floats(&plan->with);
}

bool inputs_match_types(Plan *plan, Error *error) {
  if (plan->with.values[0].type == plan->type) return true;
  if (plan->options.type == VALUE_I32)
    return error_set(error, ERROR_INPUT, "--with has fractions, which --type i32 cannot hold");
  inputs_make_floats(plan);
  return true;
}

bool inputs_with_matches_length(const Plan *plan, Error *error) {
  return plan->with.count == plan->n ||
         error_set(error, ERROR_INPUT,
                   "the input has %d number%s and --with has %d; %s needs as many %s as inputs",
                   plan->n, text_plural(plan->n), plan->with.count, plan->algorithm->name,
                   plan->algorithm->with_meaning);
}

static bool all_within(const Numbers *numbers, bool is_with, int low, int high, const char *why,
                       Error *error) {
  for (int i = 0; i < numbers->count; i++) {
    double number = value_number(numbers->values[i]);
    if (number >= low && number <= high && number == floor(number)) continue;
    error_set(error, ERROR_INPUT, "%s at position %d is %s", value_text(numbers->values[i]).text, i,
              why);
    return is_with ? blame(error, true) : error_in_option(error, "input", "input");
  }
  return true;
}

bool inputs_with_below(Plan *plan, int limit, const char *why, Error *error) {
  if (!all_within(&plan->with, true, 0, limit - 1, why, error)) return false;
  for (int i = 0; i < plan->with.count; i++)
    plan->with.values[i] = value_i32((int32_t)value_number(plan->with.values[i]));
  return true;
}

bool inputs_whole(const Plan *plan, int low, int high, const char *why, Error *error) {
  return all_within(&plan->input, false, low, high, why, error);
}
