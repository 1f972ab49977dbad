#include "analysis/why/why.h"

#include "analysis/describe.h"
#include "analysis/why/inquiry.h"
#include "base/text.h"

enum { DEEPEST_DESCENT = 24 };

const char *const CAUSE_NAMES[CAUSE_KIND_COUNT] = {
    NULL, "lost", "counted-twice", "never-written", "wrong-value", "wrong-place", "out-of-order"};
const char *const CAUSE_LABELS[CAUSE_KIND_COUNT] = {NULL,
                                                    "lost here",
                                                    "counted twice",
                                                    "never written",
                                                    "first wrong value",
                                                    "from the wrong cell",
                                                    "out of order"};

static bool is_fold(const Event *event) {
  return event_is_work(event) &&
         (event->op == OP_ADD || event->op == OP_SUB || event->op == OP_MUL);
}

// The operator by which to take both values apart; OP_COUNT for none.
static Op fold_of(const Inquiry *inquiry, const int roots[2]) {
  const Event *wrong = &inquiry->wrong.events[flow_origin(&inquiry->wrong, roots[0])];
  const Event *right = &inquiry->right.events[flow_origin(&inquiry->right, roots[1])];
  const Event *top = is_fold(right) ? right : wrong;
  // A sum may have only one term.
  if (is_fold(wrong) && wrong->op == OP_ADD && right->op != OP_ADD) top = wrong;
  return !is_fold(top) ? OP_COUNT : top->op == OP_MUL ? OP_MUL : OP_ADD;
}

static Terms terms_at(const Inquiry *inquiry, const int roots[2]) {
  return terms_of((const ValueFlow *const[]){&inquiry->wrong, &inquiry->right}, roots,
                  fold_of(inquiry, roots));
}

static bool are_same_operation(const Inquiry *inquiry, const Event *wrong, const Event *right) {
  return wrong->kind == EVENT_OP && right->kind == EVENT_OP && wrong->op == right->op &&
         (wrong->op != OP_CALL || text_equal(inquiry->wrong.trace->labels.items[wrong->buffer],
                                             inquiry->right.trace->labels.items[right->buffer]));
}

static int shared_operands(const Inquiry *inquiry, const Event *wrong, const Event *right) {
  const uint64_t *ours = inquiry->wrong.meanings, *theirs = inquiry->right.meanings;
  return (ours[wrong->a] == theirs[right->a] || ours[wrong->a] == theirs[right->b]) +
         (ours[wrong->b] == theirs[right->a] || ours[wrong->b] == theirs[right->b]);
}

// A term that is there in the place of one that is missing, and is made in the same way.
static bool find_pair(const Inquiry *inquiry, const Terms *terms, int pair[2]) {
  const Term *foreign = terms_first(terms, TERM_FOREIGN);
  int most = -1;
  for (int i = 0; foreign && i < terms->all.count; i++) {
    const Term *missing = &terms->all.items[i];
    const Event *wrong = &inquiry->wrong.events[foreign->events[0]],
                *right = &inquiry->right.events[missing->events[1]];
    if (missing->use != TERM_MISSING || !are_same_operation(inquiry, wrong, right) ||
        shared_operands(inquiry, wrong, right) <= most)
      continue;
    most = shared_operands(inquiry, wrong, right);
    pair[0] = foreign->events[0];
    pair[1] = missing->events[1];
  }
  return most >= 0;
}

// A term's own event is where its value was made. This is the operand as which it joined the
// others.
static int as_joined(const ValueFlow *flow, const Terms *terms, int term) {
  for (int id = term + 1; id < flow->count; id++) {
    const Event *event = &flow->events[id];
    if (!terms->is_inside[id] || !terms_joins(terms, id)) continue;
    if (flow_origin(flow, (int)event->a) == term) return (int)event->a;
    if (flow_origin(flow, (int)event->b) == term) return (int)event->b;
  }
  return 0;
}

// The first operation in a foreign term that takes missing ones, with another operator than theirs.
static bool find_wrong_operator(Inquiry *inquiry, const Terms *terms) {
  const ValueFlow *flow = &inquiry->wrong;
  const Term *foreign = terms_first(terms, TERM_FOREIGN);
  if (!foreign || terms->op == OP_COUNT) return false;
  const bool *is_ancestor = flow_ancestors(flow, foreign->events[0], false);
  const int *missing = terms_held(terms, TERM_MISSING, NULL);
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (is_ancestor[id] && event_is_work(event) && !terms_joins(terms, id) && !missing[id] &&
        (missing[event->a] || missing[event->b]))
      return inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                           "On %s, %s computes %s, which does not belong in %s.",
                           inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
                           terms_value_words(flow, id), inquiry->goal);
  }
  return false;
}

// The first event that chose between the value and other data, or 0.
static int find_choice(const ValueFlow *flow, int root) {
  for (int id = 1; id < root && id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    bool is_test = flow_compares(flow, id) && flow_is_constant(flow, (int)event->b);
    if ((flow_selects(flow, id) || flow_compares(flow, id)) && !is_test &&
        flow->meanings[event->a] != flow->meanings[event->b] &&
        (flow->meanings[event->a] == flow->meanings[root] ||
         flow->meanings[event->b] == flow->meanings[root]))
      return id;
  }
  return 0;
}

// A value was picked from several, as the largest is, and it was the wrong one.
static bool find_wrong_choice(Inquiry *inquiry, const Terms *terms, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  const RunDescription *run = &flow->trace->run;
  int origin = flow_origin(flow, roots[0]), choice = find_choice(flow, roots[0]);
  if (!choice && !(run->uses_op && run->op >= OP_MAX && run->op <= OP_LAST)) return false;
  double got = value_number(value_of_event(&flow->events[origin])),
         wanted = value_number(value_of_event(&inquiry->right.events[roots[1]]));
  bool should_lose = run->uses_op && (run->op == OP_MAX   ? got < wanted
                                      : run->op == OP_MIN ? got > wanted
                                                          : got == 0);
  if (!flow_is_constant(flow, origin) || should_lose)
    return lost_find_unread(inquiry, terms) || lost_find(inquiry, terms);
  surplus_blame_constant(inquiry, origin);
  if (!choice || lines_equal(flow_line(flow, choice), inquiry->cause.lines[0])) return true;
  inquiry_add_line(inquiry, flow_line(flow, choice));
  inquiry->cause.message = arena_printf(inquiry->arena, "%s It is chosen on %s.",
                                        inquiry->cause.message, inquiry_line(inquiry, choice));
  return true;
}

static bool blame_operation(Inquiry *inquiry, int wrong, int right) {
  return flow_is_in_kernel(&inquiry->wrong, wrong) &&
         inquiry_blame(inquiry, CAUSE_WRONG_VALUE, wrong,
                       "On %s, %s computes %s, where %s needs %s.", inquiry_line(inquiry, wrong),
                       inquiry_thread(inquiry, wrong), terms_value_words(&inquiry->wrong, wrong),
                       inquiry->goal, terms_value_words(&inquiry->right, right));
}

// The operands of a missing term were joined like terms themselves: a + b for a × b.
static bool find_flattened(Inquiry *inquiry, const Terms *terms) {
  const Term *missing = terms_first(terms, TERM_MISSING);
  const Event *right = missing ? &inquiry->right.events[missing->events[1]] : NULL;
  for (int id = 1; right && event_is_work(right) && id < inquiry->wrong.count; id++)
    if (terms->is_inside[id] && terms_joins(terms, id) &&
        shared_operands(inquiry, &inquiry->wrong.events[id], right) == 2)
      return blame_operation(inquiry, id, missing->events[1]);
  return false;
}

// Each of these two either finds the cause, or moves `roots` to a part of each value, or gives up.
typedef enum { FOUND, GOES_DEEPER, NOT_FOUND } Descent;

static Descent found_if(bool is_found) {
  return is_found ? FOUND : NOT_FOUND;
}

static Descent compare_single(Inquiry *inquiry, const Terms *terms, int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  int origin = flow_origin(flow, roots[0]), right_origin = flow_origin(&inquiry->right, roots[1]);
  const Event *wrong = &flow->events[origin], *right = &inquiry->right.events[right_origin];
  if (find_wrong_choice(inquiry, terms, roots)) return FOUND;
  if (are_same_operation(inquiry, wrong, right)) {
    bool first_differs = flow->meanings[wrong->a] != inquiry->right.meanings[right->a];
    if (shared_operands(inquiry, wrong, right) == 2 && wrong->b)
      return found_if(blame_operation(inquiry, origin, right_origin));
    roots[0] = (int)(first_differs ? wrong->a : wrong->b);
    roots[1] = (int)(first_differs ? right->a : right->b);
    return roots[0] && roots[1] ? GOES_DEEPER : NOT_FOUND;
  }
  if (wrong->kind == EVENT_OP) return found_if(blame_operation(inquiry, origin, right_origin));
  if (lost_find_overwritten(inquiry, terms)) return FOUND;

  return found_if(surplus_find_wrong_copy(inquiry, roots));
}

static Descent compare_folds(Inquiry *inquiry, const Terms *terms, int roots[2]) {
  const Term *foreign = terms_first(terms, TERM_FOREIGN),
             *missing = terms_first(terms, TERM_MISSING);
  int pair[2];
  if (find_pair(inquiry, terms, pair)) {
    memcpy(roots, pair, sizeof pair);
    return GOES_DEEPER;
  }
  if (find_wrong_operator(inquiry, terms) || find_flattened(inquiry, terms)) return FOUND;
  if (foreign && missing && terms_count(terms, TERM_FOREIGN) == terms_count(terms, TERM_MISSING) &&
      flow_is_input(&inquiry->wrong, foreign->events[0]) &&
      flow_is_input(&inquiry->right, missing->events[1]) && foreign->times[0] > 0) {
    pair[0] = as_joined(&inquiry->wrong, terms, foreign->events[0]);
    pair[1] = missing->events[1];
    if (pair[0] && surplus_find_wrong_copy(inquiry, pair)) return FOUND;
  }
  if (surplus_find_remade(inquiry, terms) || lost_find_unread(inquiry, terms) ||
      surplus_find_repeated(inquiry, terms) || surplus_find_foreign(inquiry, terms))
    return FOUND;
  return found_if((!foreign && lost_find(inquiry, terms)) ||
                  surplus_find_wrong_copy(inquiry, roots));
}

static bool descend(Inquiry *inquiry, const int from[2]) {
  int roots[2] = {from[0], from[1]};
  Descent descent = GOES_DEEPER;
  for (int depth = 0; descent == GOES_DEEPER && depth < DEEPEST_DESCENT; depth++) {
    if (inquiry->wrong.meanings[roots[0]] == inquiry->right.meanings[roots[1]])
      return spoilt_find(inquiry, roots);
    Terms terms = terms_at(inquiry, roots);
    if (arrays_find_other_input(inquiry, &terms)) return true;
    descent = (terms.op == OP_COUNT ? compare_single : compare_folds)(inquiry, &terms, roots);
  }
  return descent == FOUND;
}

// The meanings that the cells of the answer's array end with, or 0.
static uint64_t *final_meanings(const ValueFlow *flow, int *count) {
  int buffer = flow->events[flow->count - 1].buffer;
  *count = flow->trace->buffers.items[buffer].length;
  return flow_final_meanings(flow, buffer);
}

// The sums are all right, but each is in its neighbour's cell, as when a scan is of the other kind.
static bool is_shifted(const Inquiry *inquiry) {
  const Event *answer = &inquiry->wrong.events[inquiry->wrong.count - 1];
  if (answer->kind != EVENT_LOAD || answer->index > 0) return false;
  int count, right_count;
  const uint64_t *wrong = final_meanings(&inquiry->wrong, &count),
                 *right = final_meanings(&inquiry->right, &right_count);
  if (right_count < count) count = right_count;
  int behind = 0, ahead = 0;
  for (int i = 1; i < count; i++) {
    behind += wrong[i] == right[i - 1];
    ahead += wrong[i - 1] == right[i];
  }
  return count > 1 && (behind == count - 1 || ahead == count - 1);
}

// Whether the store only works on what an earlier kernel had put at the same index.
static bool keeps_place(const ValueFlow *flow, int store) {
  const bool *is_ancestor = flow_ancestors(flow, store, false);
  int first = flow_launch(flow, store)->first_event;
  bool has_earlier = false;
  for (int id = first; id < store; id++) {
    const Event *load = &flow->events[id];
    if (!is_ancestor[id] || load->kind != EVENT_LOAD) continue;
    if (load->index != flow->events[store].index) return false;
    has_earlier |= (int)load->a < first && flow_is_in_kernel(flow, (int)load->a);
  }
  return has_earlier;
}

// The value was computed rightly for another cell, and this cell's went elsewhere too.
static bool find_exchange(Inquiry *inquiry) {
  const ValueFlow *flow = &inquiry->wrong;
  int root = flow->count - 1, store = (int)flow->events[root].a, count, right_count;
  int made = flow_origin(flow, root);
  if (flow->events[root].kind != EVENT_LOAD || !flow_is_in_kernel(flow, store) ||
      !event_is_work(&flow->events[made]) || flow_launch(flow, made) != flow_launch(flow, store) ||
      flow->events[made].thread != flow->events[store].thread || keeps_place(flow, store))
    return false;
  const uint64_t *wrong = final_meanings(flow, &count),
                 *right = final_meanings(&inquiry->right, &right_count);
  int to = 0, from = 0;
  while (to < right_count && right[to] != flow->meanings[root]) to++;
  while (from < count && wrong[from] != inquiry->right.meanings[inquiry->right.count - 1]) from++;
  return to < right_count && to < count && from < count && to != flow->events[root].index &&
         inquiry_blame(
             inquiry, CAUSE_WRONG_PLACE, store,
             "On %s, %s writes %s to %s. That is the right value for %s.",
             inquiry_line(inquiry, store), inquiry_thread(inquiry, store),
             inquiry_value(inquiry, store), inquiry_cell(inquiry, store),
             describe_cell(inquiry->arena, flow->trace, (Cell){flow->events[root].buffer, to}));
}

// From the first store before `from` that the twin never makes, if there is one.
static bool inquire_at_parting(Inquiry *inquiry, int from) {
  int roots[2] = {from, 0};
  twins_find_parting(inquiry, roots);
  if (roots[0] == from || roots[0] == (int)inquiry->wrong.events[from].a) return false;
  inquiry->goal = inquiry_cell(inquiry, roots[0]);
  return unwritten_find(inquiry, roots) || descend(inquiry, roots) ||
         inquiry_blame(inquiry, CAUSE_WRONG_VALUE, roots[0],
                       "On %s, %s writes %s to %s, where the reference has %s. All that it was "
                       "made from is as in the reference.",
                       inquiry_line(inquiry, roots[0]), inquiry_thread(inquiry, roots[0]),
                       inquiry_value(inquiry, roots[0]), inquiry->goal,
                       describe_number(inquiry->arena,
                                       value_of_event(&inquiry->right.events[roots[1]]), false));
}

// A count that a thread keeps in a variable is no data, so nothing is known of how it was made.
static bool is_unrecorded_count(const Inquiry *inquiry, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  int origin = flow_origin(flow, roots[0]);
  return flow_is_constant(flow, origin) && inquiry->right.meanings[roots[1]] != 0 &&
         !flow->trace->run.uses_op;
}

static bool inquire(Inquiry *inquiry, bool has_twin, const char **summary) {
  const int roots[2] = {inquiry->wrong.count - 1, inquiry->right.count - 1};
  if (unwritten_find(inquiry, roots)) {
    // A store that went astray may have been given a wrong index.
    int stray = inquiry->cause.event;
    if (has_twin && inquiry->wrong.events[stray].kind == EVENT_STORE)
      inquire_at_parting(inquiry, stray);
    return true;
  }
  bool are_counts =
      flow_is_count(&inquiry->wrong, roots[0]) && flow_is_count(&inquiry->right, roots[1]);
  if (are_counts && !has_twin && is_unrecorded_count(inquiry, roots)) return false;
  if (!are_counts && (arrays_find_other_answer(inquiry) || find_exchange(inquiry))) return true;
  Terms terms = terms_at(inquiry, roots);
  if (arrays_find_other_input(inquiry, &terms) || arrays_find_passed_by(inquiry, roots))
    return true;
  if (terms.op != OP_COUNT) *summary = terms_summary(&terms);
  return (has_twin && inquire_at_parting(inquiry, roots[0])) ||
         (is_shifted(inquiry) &&
          (lost_find_overwritten(inquiry, &terms) || surplus_find_wrong_copy(inquiry, roots))) ||
         descend(inquiry, roots);
}

static void take_lines(Fault *fault) {
  SourceLine lines[FAULT_MOST_LINES] = {0};
  int count = 0;
  for (int i = 0; i < CAUSE_MOST_LINES + FAULT_MOST_LINES && count < FAULT_MOST_LINES; i++) {
    SourceLine line =
        i < CAUSE_MOST_LINES ? fault->cause.lines[i] : fault->lines[i - CAUSE_MOST_LINES];
    int at = 0;
    while (at < count && !lines_equal(lines[at], line)) at++;
    if (line.line && at == count) lines[count++] = line;
  }
  memcpy(fault->lines, lines, sizeof lines);
}

void why_wrong(Arena *arena, Answer wrong, Answer right, Fault *fault) {
  Arena *scratch = arena_new();
  Inquiry inquiry = {
      .arena = scratch,
      .wrong = flow_of(scratch, wrong),
      .right = flow_of(scratch, right),
      .goal = wrong.parts > 1 ? "the result" : describe_cell(scratch, wrong.trace, wrong.cell)};
  inquiry.right.namer = &inquiry.wrong;
  const char *summary = "";
  bool has_twin = twins_are_alike(&inquiry);
  if (inquire(&inquiry, has_twin, &summary)) {
    if (has_twin) twins_prefer_changed_line(&inquiry);
    fault->cause = inquiry.cause;
    fault->cause.message = arena_printf(arena, "%s%s", inquiry.cause.message, inquiry.conditions);
    take_lines(fault);
  }
  fault->message = arena_printf(arena, "%s%s", fault->message, summary);
  arena_free(scratch);
}
