#include "cost/textbook.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"

const char *textbook_formula(Arena *arena, const Algorithm *algorithm, CostMetric metric) {
  const char *work = algorithm->work_formula, *span = algorithm->span_formula;
  if (metric == COST_WORK) return work;
  if (metric == COST_SPAN) return span;
  if (metric != COST_STEPS || !work || !span) return NULL;
  if ((algorithm->takes & TAKES_THREADS) || text_equal(work, span)) return span;
  bool is_one_factor = !strchr(work, ' ') || text_ends_with(work, ")");
  return arena_printf(arena, is_one_factor ? "%s/P + %s" : "(%s)/P + %s", work, span);
}

typedef struct {
  const char *next;
  double n, processors;
} FormulaReader;

static bool take(FormulaReader *reader, const char *word) {
  reader->next += strspn(reader->next, " ");
  if (!text_starts_with(reader->next, word)) return false;
  reader->next += strlen(word);
  return true;
}

static double read_sum(FormulaReader *reader);

static double read_factor(FormulaReader *reader) {
  if (take(reader, "log")) return log2(read_factor(reader));
  if (take(reader, "n")) return reader->n;
  if (take(reader, "P")) return reader->processors;
  if (take(reader, "(")) {
    double inside = read_sum(reader);
    return take(reader, ")") ? inside : NAN;
  }
  double number = isdigit((unsigned char)*reader->next) ? 0 : NAN;
  while (isdigit((unsigned char)*reader->next)) number = 10 * number + (*reader->next++ - '0');
  return number;
}

static double read_product(FormulaReader *reader) {
  double product = read_factor(reader);
  while (!isnan(product)) {
    if (take(reader, "/"))
      product /= read_factor(reader);
    else if (take(reader, "×") || *reader->next == '(' || isalnum((unsigned char)*reader->next))
      product *= read_factor(reader);
    else
      break;
  }
  return product;
}

static double read_sum(FormulaReader *reader) {
  double sum = read_product(reader);
  for (;;) {
    if (take(reader, "+"))
      sum += read_product(reader);
    else if (take(reader, "−") || take(reader, "-"))
      sum -= read_product(reader);
    else
      return sum;
  }
}

double textbook_evaluate(const char *formula, double n, double processors) {
  FormulaReader reader = {formula, n, processors};
  double value = read_sum(&reader);
  return *reader.next ? NAN : value;
}

static const char *with_log(Arena *arena, const char *formula, const char *replacement) {
  const char *log = strstr(formula, "log n");
  if (!log) return formula;
  return arena_printf(arena, "%.*s%s%s", (int)(log - formula), formula, replacement,
                      log + strlen("log n"));
}

const char *textbook_label(Arena *arena, const Trace *trace, const char *formula, int64_t count) {
  const Launch *first = trace->launches.items;
  double n = trace->run.n, threads = first ? (double)first->blocks * first->threads : NAN;
  if (fabs(textbook_evaluate(formula, n, threads) - (double)count) < 1e-6) return formula;
  const char *levels = arena_printf(arena, "(%d)", int_log2_up(trace->run.n));
  if (fabs(textbook_evaluate(with_log(arena, formula, levels), n, threads) - (double)count) < 1e-6)
    return with_log(arena, formula, "⌈log n⌉");
  return strchr(formula, 'P') ? arena_printf(arena, "≈ %s", formula) : "";
}
