// A sum or a product as the terms that went into it, beside those that should have.
#pragma once

#include "analysis/why/flow.h"

typedef enum { TERM_RIGHT, TERM_MISSING, TERM_REPEATED, TERM_FOREIGN } TermUse;

typedef struct {
  uint64_t meaning;
  int events[2], times[2];  // In the wrong value and in the right one. A subtraction takes one off.
  TermUse use;
} Term;

typedef struct {
  const ValueFlow *flows[2];
  Op op;
  ARRAY(Term) all;  // By meaning. Those that equal the operator's identity are left out.
  bool *is_inside;  // For each event of the wrong run: it is a term, or joins or carries some.
} Terms;

// Of the wrong value and the right one. With any operator but + and ×, each is its own one term.
Terms terms_of(const ValueFlow *const flows[2], const int roots[2], Op op);
// The first in the order of the inputs, or NULL.
const Term *terms_first(const Terms *terms, TermUse use);
int terms_count(const Terms *terms, TermUse use);
// Whether an event of the wrong run applies the operator.
bool terms_joins(const Terms *terms, int id);
// For each event of the wrong run, how many terms its value has of `only` or, if that is NULL, of
// those with this use. TERM_RIGHT counts any term at all, and TERM_FOREIGN all that are not wanted.
int *terms_held(const Terms *terms, TermUse use, const Term *only);

// "input 2", "in[4]", "a[1] × b[2]" or "0".
const char *terms_value_words(const ValueFlow *flow, int id);
// "inputs 4 to 7" or "in[2] and 5 others", for those with this use in the value of event `id` of
// the wrong run or, with 0, for all of them. NULL for none.
const char *terms_words(const Terms *terms, TermUse use, int id);
// " It leaves out input 2, and takes in input 1 more than once."; or "".
const char *terms_summary(const Terms *terms);
