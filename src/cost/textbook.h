// The textbook's curves, from the formulas that the catalog holds as text. They are only ever an
// overlay: no measurement, ranking or counter comes from here.
#pragma once

#include "cost/selection.h"

// NULL where the textbook gives none. For steps on P it is Brent's bound, work / P + span, unless
// the algorithm is serial or written for P threads, when it is the span.
const char *textbook_formula(Arena *arena, const Algorithm *algorithm, CostMetric metric);
// Reads text such as "n log n − n + 1": numbers, n, P, log (base 2), + − × / and brackets, with a
// product implied between neighbours. NAN for anything else.
double textbook_evaluate(const char *formula, double n, double processors);
// Readers put their n into a formula, so it is shown only in a form that gives the count, or that
// says that it does not. Beside 14, "2(n − 1)" would mislead for five inputs padded to eight.
// "" if there is no such form.
const char *textbook_label(Arena *arena, const Trace *trace, const char *formula, int64_t count);
