// The value has the right formula, so a number was spoilt on the way.
#include <math.h>
#include <stdlib.h>

#include "analysis/describe.h"
#include "analysis/why/inquiry.h"

// Sums that are made in another order differ by less than this share.
static const double ROUNDING = 1e-4;

typedef struct {
  uint64_t meaning;
  int event;
} Result;

static int by_meaning(const void *first, const void *second) {
  const Result *a = first, *b = second;
  return (a->meaning > b->meaning) - (a->meaning < b->meaning);
}

static bool find_wrapping_or_conversion(Inquiry *inquiry, int root) {
  const ValueFlow *flow = &inquiry->wrong;
  const bool *is_ancestor = flow_ancestors(flow, root, false);
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (!is_ancestor[id] || event->kind != EVENT_OP) continue;
    if (event->flags & EVENT_WRAPPED)
      return inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                           "On %s, a result of %s does not fit in 32 bits, and wraps around to %s.",
                           inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
                           inquiry_value(inquiry, id));
    bool converts =
        !event_is_work(event) && flow_source(flow, id) && !value_type_is_float(event->type);
    if (converts && value_number(value_of_event(event)) !=
                        value_number(value_of_event(&flow->events[event->a])))
      return inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id, "On %s, %s converts %s to %s.",
                           inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
                           inquiry_value(inquiry, (int)event->a), inquiry_value(inquiry, id));
  }
  return false;
}

static bool blame_result(Inquiry *inquiry, int id, Value wanted) {
  const ValueFlow *flow = &inquiry->wrong;
  const Event *event = &flow->events[id];
  const char *right = describe_number(inquiry->arena, wanted, false);
  if (event->op == OP_DIV && !value_type_is_float(event->type) && value_type_is_float(wanted.type))
    return inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                         "On %s, %s divides %s by %s. Both are integers, so it gets %s and not %s.",
                         inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
                         inquiry_value(inquiry, (int)event->a),
                         inquiry_value(inquiry, (int)event->b), inquiry_value(inquiry, id), right);
  inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                "On %s, %s gets %s, where the same formula gives the reference %s. Look at the "
                "types of its operands, and of the variables that hold them.",
                inquiry_line(inquiry, id), inquiry_thread(inquiry, id), inquiry_value(inquiry, id),
                right);
  inquiry_add_line(inquiry, flow_line(flow, (int)event->a));
  inquiry_add_line(inquiry, flow_line(flow, (int)event->b));
  return true;
}

// The first operation that both runs make, with different results.
static bool find_other_result(Inquiry *inquiry, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong, *right = &inquiry->right;
  const bool *is_ancestor = flow_ancestors(right, roots[1], false);
  ARRAY(Result) results = {0};
  for (int id = 1; id < right->count; id++)
    if (is_ancestor[id] && event_is_work(&right->events[id]))
      ARRAY_PUSH(inquiry->arena, results, (Result){right->meanings[id], id});
  if (!results.count) return false;
  qsort(results.items, (size_t)results.count, sizeof(Result), by_meaning);
  is_ancestor = flow_ancestors(flow, roots[0], false);
  for (int id = 1; id < flow->trace->events.count; id++) {
    if (!is_ancestor[id] || !event_is_work(&flow->events[id])) continue;
    const Result *same = bsearch(&(Result){.meaning = flow->meanings[id]}, results.items,
                                 (size_t)results.count, sizeof(Result), by_meaning);
    if (!same) continue;
    Value wanted = value_of_event(&right->events[same->event]);
    double x = value_number(value_of_event(&flow->events[id])), y = value_number(wanted);
    if (fabs(x - y) > ROUNDING * fmin(fabs(x), fabs(y))) return blame_result(inquiry, id, wanted);
  }
  return false;
}

bool spoilt_find(Inquiry *inquiry, const int roots[2]) {
  return find_wrapping_or_conversion(inquiry, roots[0]) || find_other_result(inquiry, roots);
}
