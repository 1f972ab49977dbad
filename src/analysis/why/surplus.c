// Where a value came in that should not have, or came in again.
#include <stdlib.h>

#include "analysis/describe.h"
#include "analysis/why/inquiry.h"
#include "base/integers.h"
#include "base/text.h"

// "s[3]" if the operand was read from there, or else its value.
static const char *operand_words(const Inquiry *inquiry, int id) {
  const Event *event = &inquiry->wrong.events[id];
  if (event->kind == EVENT_LOAD) return inquiry_cell(inquiry, id);
  return arena_printf(inquiry->arena, "the value %s", inquiry_value(inquiry, id));
}

// The loads have the indices, and may be on earlier lines.
static bool add_operand_lines(Inquiry *inquiry, const Event *operation) {
  const ValueFlow *flow = &inquiry->wrong;
  if (flow->events[operation->b].kind == EVENT_LOAD)
    inquiry_add_line(inquiry, flow_line(flow, (int)operation->b));
  if (flow->events[operation->a].kind == EVENT_LOAD)
    inquiry_add_line(inquiry, flow_line(flow, (int)operation->a));
  return true;
}

// Flags and warp functions order accesses too, so only the search for races can say.
static bool has_race(const Trace *trace) {
  for (int i = 0; trace->program && i < trace->program->faults.count; i++)
    if (trace->program->faults.items[i].kind == FINDING_RACE) return true;
  return false;
}

// If the value came by a load that saw a store which nothing put before it, a sentence that says
// so.
static const char *race_words(const Inquiry *inquiry, int root) {
  const ValueFlow *flow = &inquiry->wrong;
  const bool *is_ancestor = flow_ancestors(flow, root, false);
  for (int id = 1; id <= root; id++) {
    int store = (int)flow->events[id].a;
    if (is_ancestor[id] && flow->events[id].kind == EVENT_LOAD &&
        !(flow->events[store].flags & EVENT_ATOMIC) && flow_are_concurrent(flow, id, store) &&
        has_race(flow->trace))
      return arena_printf(inquiry->arena,
                          " That began on %s, where %s read %s after %s had changed it, with no "
                          "barrier between them.",
                          inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
                          inquiry_cell(inquiry, id), inquiry_thread(inquiry, store));
  }
  return "";
}

// One line of the host's made both launches, and the same thread did the same thing in each.
static bool is_launched_again(const ValueFlow *flow, int first, int second) {
  const Launch *a = flow_launch(flow, first), *b = flow_launch(flow, second);
  return a != b && a->host_line.line && lines_equal(a->host_line, b->host_line) &&
         flow->events[first].thread == flow->events[second].thread &&
         code_lines_is_launch(flow, b->host_line);
}

static bool blame_relaunch(Inquiry *inquiry, const Term *term, int id) {
  const ValueFlow *flow = &inquiry->wrong;
  SourceLine launch = flow_launch(flow, id)->host_line;
  inquiry_blame(
      inquiry, CAUSE_COUNTED_TWICE, id,
      "Each launch on %s takes %s into %s again, on %s. That happens %s, and should happen %s.",
      describe_line(inquiry->arena, flow->trace, launch), terms_value_words(flow, id),
      inquiry->goal, inquiry_line(inquiry, id),
      text_count(inquiry->arena, abs(term->times[0]), "time"),
      abs(term->times[1]) == 1 ? "once" : text_count(inquiry->arena, abs(term->times[1]), "time"));
  inquiry->cause.lines[0] = launch;
  inquiry_add_steering(inquiry);
  inquiry_add_line(inquiry, flow_line(flow, id));
  return true;
}

// The term is read or computed afresh more often than it is wanted.
bool surplus_find_remade(Inquiry *inquiry, const Terms *terms) {
  const ValueFlow *flow = &inquiry->wrong;
  const Term *term = terms_first(terms, TERM_REPEATED);
  for (int id = 1, first = 0, times = 0; term && id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    bool reads = event->kind == EVENT_LOAD &&
                 (flow_is_input(flow, id) || (flow_is_input(flow, (int)event->a) &&
                                              flow->events[event->a].kind == EVENT_STORE));
    bool computes = event_is_work(event) && !flow_source(flow, id) && !terms_joins(terms, id);
    if (!terms->is_inside[id] || flow->meanings[id] != term->meaning || !(reads || computes))
      continue;
    if (!first) first = id;
    if (++times <= term->times[1]) continue;
    if (is_launched_again(flow, first, id)) return blame_relaunch(inquiry, term, id);
    const char *thread = inquiry_thread(inquiry, id), *earlier = inquiry_thread(inquiry, first);
    inquiry_blame(inquiry, CAUSE_COUNTED_TWICE, id,
                  "On %s, %s %s %s, as %s has done already, on %s. Both go into %s.",
                  inquiry_line(inquiry, id), thread, reads ? "reads" : "computes",
                  reads ? inquiry_cell(inquiry, id) : terms_value_words(flow, id),
                  text_equal(thread, earlier) ? "it" : earlier, inquiry_line(inquiry, first),
                  inquiry->goal);
    inquiry_add_line(inquiry, flow_line(flow, first));
    return inquiry_add_steering(inquiry);
  }
  return false;
}

// Whether the store's cell is a counter: a plain number is added to it next.
static bool is_added_to(const Inquiry *inquiry, const Terms *terms, int store) {
  const ValueFlow *flow = &inquiry->wrong;
  for (int id = store + 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (terms_joins(terms, id) && flow->events[event->a].kind == EVENT_LOAD &&
        (int)flow->events[event->a].a == store)
      return flow->events[event->b].kind == EVENT_CONSTANT;
  }
  return false;
}

bool surplus_find_repeated(Inquiry *inquiry, const Terms *terms) {
  const ValueFlow *flow = &inquiry->wrong;
  const Term *term = terms_first(terms, TERM_REPEATED);
  if (!term) return false;

  // A count that is too high may not have begun at 0.
  for (int id = 1; flow_is_constant(flow, term->events[0]) && id < flow->trace->events.count;
       id++) {
    const Event *store = &flow->events[id];
    if (terms->is_inside[id] && store->kind == EVENT_STORE && !store->b &&
        flow->events[store->a].kind == EVENT_CONSTANT && flow->meanings[id] == term->meaning &&
        is_added_to(inquiry, terms, id))
      return surplus_blame_constant(inquiry, (int)store->a);
  }
  const int *held = terms_held(terms, TERM_REPEATED, term);
  for (int id = 1; id < flow->count; id++) {
    const Event *event = &flow->events[id];
    if (!terms->is_inside[id] || !terms_joins(terms, id) || held[id] <= term->times[1]) continue;
    int a = (int)event->a, b = (int)event->b;
    // The host only finds that two parts overlap. The later part is taken to be at fault.
    int at = flow_is_real(flow, id) ? id : (int)flow->events[b].a;
    const char *race = race_words(inquiry, id);
    if (flow_is_constant(flow, term->events[0]))
      inquiry_blame(inquiry, CAUSE_COUNTED_TWICE, at,
                    "On %s, %s takes in one more %s than %s should have in all.%s",
                    inquiry_line(inquiry, at), inquiry_thread(inquiry, at),
                    inquiry_value(inquiry, term->events[0]), inquiry->goal, race);
    else
      inquiry_blame(inquiry, CAUSE_COUNTED_TWICE, at,
                    "On %s, %s combines %s and %s, which both hold %s already.%s",
                    inquiry_line(inquiry, at), inquiry_thread(inquiry, id),
                    operand_words(inquiry, a), operand_words(inquiry, b),
                    terms_value_words(flow, term->events[0]), race);
    return add_operand_lines(inquiry, event) && (*race || inquiry_add_steering(inquiry));
  }
  return false;
}

bool surplus_blame_constant(Inquiry *inquiry, int id) {
  const ValueFlow *flow = &inquiry->wrong;
  const RunDescription *run = &flow->trace->run;
  if (!flow_is_in_kernel(flow, id) || event_is_access(&flow->events[id]))
    return inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                         "%s holds %s before any thread writes it, and that goes into %s.",
                         inquiry_cell(inquiry, id), inquiry_value(inquiry, id), inquiry->goal);
  SourceLine given = code_lines_of_constant(flow, id);
  inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id, "On %s, %s brings in the number %s, which %s.",
                describe_line(inquiry->arena, flow->trace, given), inquiry_thread(inquiry, id),
                inquiry_value(inquiry, id),
                run->uses_op
                    ? arena_printf(inquiry->arena, "is not the identity of %s", OP_NAMES[run->op])
                    : arena_printf(inquiry->arena, "does not belong in %s", inquiry->goal));
  inquiry->cause.lines[0] = given;
  inquiry_add_line(inquiry, flow_line(flow, id));
  return true;
}

static bool is_in_right_run(const Inquiry *inquiry, uint64_t meaning) {
  for (int id = 1; id < inquiry->right.count; id++)
    if (inquiry->right.meanings[id] == meaning) return true;
  return false;
}

// "s[3], which holds in[0] and in[1]", or only "in[0]".
static const char *foreign_words(const Inquiry *inquiry, const Terms *terms, int id) {
  const char *operand = operand_words(inquiry, id), *held = terms_words(terms, TERM_FOREIGN, id);
  return !held || text_equal(operand, held)
             ? operand
             : arena_printf(inquiry->arena, "%s, which holds %s", operand, held);
}

// Whether the operation adds to a cell that still has an earlier kernel's total.
static bool adds_to_old_total(const ValueFlow *flow, int operation, int load) {
  int old = (int)flow->events[load].a;
  if (flow->events[load].kind != EVENT_LOAD || !flow_is_in_kernel(flow, old) ||
      flow_launch(flow, old) == flow_launch(flow, load))
    return false;
  return (int)flow->events[flow_replacements(flow)[old]].a == operation;
}

static bool find_old_total(Inquiry *inquiry, const Terms *terms, const int *foreign,
                           const int *all) {
  const ValueFlow *flow = &inquiry->wrong;
  if (terms_first(terms, TERM_MISSING)) return false;
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (!terms->is_inside[id] || !terms_joins(terms, id) || foreign[id] == all[id] || !foreign[id])
      continue;
    int load = (int)(foreign[event->b] ? event->b : event->a);
    if (foreign[load] < all[load] || !adds_to_old_total(flow, id, load)) return false;
    inquiry_blame(
        inquiry, CAUSE_WRONG_VALUE, load,
        "On %s, %s builds on %s. An earlier launch left that there, and nothing has cleared it.",
        inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
        foreign_words(inquiry, terms, load));
    inquiry_add_line(inquiry, flow_launch(flow, load)->host_line);
    return true;
  }
  return false;
}

bool surplus_find_foreign(Inquiry *inquiry, const Terms *terms) {
  const ValueFlow *flow = &inquiry->wrong;
  const Term *term = terms_first(terms, TERM_FOREIGN);
  if (!term) return false;
  int made = term->events[0];
  if (flow_is_constant(flow, made) && term->times[0] > 0)
    return surplus_blame_constant(inquiry, made);
  const int *foreign = terms_held(terms, TERM_FOREIGN, NULL),
            *all = terms_held(terms, TERM_RIGHT, NULL);
  if (find_old_total(inquiry, terms, foreign, all)) return true;
  if (flow_is_in_kernel(flow, made) && !is_in_right_run(inquiry, term->meaning))
    return inquiry_blame(
        inquiry, CAUSE_WRONG_VALUE, made, "On %s, %s %s %s, which does not belong in %s.",
        inquiry_line(inquiry, made), inquiry_thread(inquiry, made),
        flow_is_input(flow, made) ? "reads" : "computes",
        flow_is_input(flow, made) ? inquiry_cell(inquiry, made) : terms_value_words(flow, made),
        inquiry->goal);
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (!terms->is_inside[id] || !terms_joins(terms, id) || !foreign[id]) continue;
    if (event->op == OP_SUB && term->times[0] < 0 && foreign[event->b])
      return inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                           "On %s, %s subtracts %s. That should not be taken from %s.",
                           inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
                           foreign_words(inquiry, terms, (int)event->b), inquiry->goal);
    if (foreign[id] == all[id] || term->times[0] < 0) continue;
    int from = (int)(foreign[event->b] ? event->b : event->a);
    inquiry_blame(inquiry, CAUSE_WRONG_PLACE, id,
                  "On %s, %s takes in %s. That does not belong in %s.%s", inquiry_line(inquiry, id),
                  inquiry_thread(inquiry, id), foreign_words(inquiry, terms, from), inquiry->goal,
                  race_words(inquiry, from));
    return add_operand_lines(inquiry, event);
  }
  // Nothing in the value is wanted.
  int top = flow->trace->events.count - 1;
  while (top && !(terms->is_inside[top] && terms_joins(terms, top) && all[flow->events[top].a] &&
                  all[flow->events[top].b]))
    top--;
  if (!top) return false;
  inquiry_blame(inquiry, CAUSE_WRONG_VALUE, top,
                "On %s, %s combines %s and %s. They hold %s, which do not belong in %s.",
                inquiry_line(inquiry, top), inquiry_thread(inquiry, top),
                operand_words(inquiry, (int)flow->events[top].a),
                operand_words(inquiry, (int)flow->events[top].b),
                terms_words(terms, TERM_FOREIGN, top), inquiry->goal);
  return add_operand_lines(inquiry, &flow->events[top]);
}

// The cell of the load's array, in its block, that had the wanted value by then; or NO_CELL.
static Cell find_beside(const ValueFlow *flow, int load, uint64_t wanted) {
  Cell read = flow_cell(flow, load);
  const Buffer *buffer = &flow->trace->buffers.items[read.buffer];
  int period = buffer_period(buffer), first = read.index / period * period;
  for (int id = load - 1; id > 0; id--) {
    const Event *event = &flow->events[id];
    if (event_writes_cell(event) && event->buffer == read.buffer &&
        event->index / period * period == first && flow->meanings[id] == wanted)
      return flow_cell(flow, id);
  }
  for (int i = 0; buffer->initial && i < buffer->length; i++)
    if (flow_input_meaning(buffer, i, buffer->initial[i]) == wanted) return (Cell){read.buffer, i};
  return NO_CELL;
}

// An index that is data was made somewhere else, and may be what is wrong.
static void add_index_origin(Inquiry *inquiry, int access) {
  const ValueFlow *flow = &inquiry->wrong;
  int id = access - 1, first = flow_launch(flow, access)->first_event;
  while (id >= first && flow->events[id].thread != flow->events[access].thread) id--;
  if (id < first || flow->events[id].kind != EVENT_ADDRESS) return;
  int made = flow_origin(flow, (int)flow->events[id].a);
  if (!flow_is_in_kernel(flow, made) || lines_equal(flow_line(flow, made), inquiry->cause.lines[0]))
    return;
  inquiry_add_line(inquiry, flow_line(flow, made));
  inquiry->cause.message = arena_printf(inquiry->arena, "%s Its index comes from %s.",
                                        inquiry->cause.message, inquiry_line(inquiry, made));
}

static bool blame_load(Inquiry *inquiry, int load, int store, Cell beside) {
  const ValueFlow *flow = &inquiry->wrong;
  const char *wanted = beside.buffer < 0 ? ""
                       : cells_equal(beside, flow_cell(flow, load))
                           ? " The value wanted had been there earlier."
                           : arena_printf(inquiry->arena, " It needs the value of %s.",
                                          describe_cell(inquiry->arena, flow->trace, beside));
  inquiry_blame(
      inquiry, CAUSE_WRONG_PLACE, load, "On %s, %s reads %s, which holds %s%s.%s%s",
      inquiry_line(inquiry, load), inquiry_thread(inquiry, load), inquiry_cell(inquiry, load),
      inquiry_value(inquiry, load),
      store ? arena_printf(inquiry->arena, ", and writes that to %s", inquiry_cell(inquiry, store))
            : "",
      wanted, race_words(inquiry, load));
  inquiry_add_line(inquiry, flow_line(flow, store));
  add_index_origin(inquiry, load);
  if (store) add_index_origin(inquiry, store);
  return inquiry_add_steering(inquiry);
}

// A thread that updates its own cell takes whatever an earlier kernel has put there.
static bool reads_own_cell(const ValueFlow *flow, int load) {
  int old = (int)flow->events[load].a;
  if (!flow_is_in_kernel(flow, old) || flow_launch(flow, old) == flow_launch(flow, load))
    return false;
  int next = flow_replacements(flow)[old];
  return flow_is_real(flow, next) && flow_launch(flow, next) == flow_launch(flow, load) &&
         flow->events[next].thread == flow->events[load].thread &&
         flow_ancestors(flow, next, false)[load];
}

// A value that is right for another cell may have been read rightly, and then written astray.
static void add_doubt(Inquiry *inquiry, int load, int last_store) {
  const ValueFlow *flow = &inquiry->wrong, *right = &inquiry->right;
  SourceLine line = flow_line(flow, last_store);
  if (!last_store || lines_equal(line, flow_line(flow, load)) ||
      flow->events[last_store].buffer != flow->events[flow->count - 1].buffer)
    return;
  int buffer = right->events[right->count - 1].buffer, to = 0;
  int length = int_min(right->trace->buffers.items[buffer].length,
                       flow->trace->buffers.items[flow->events[last_store].buffer].length);
  const uint64_t *wanted = flow_final_meanings(right, buffer);
  while (to < length && wanted[to] != flow->meanings[load]) to++;
  if (to == length) return;
  inquiry->conditions = arena_printf(
      inquiry->arena, "%s Or else %s writes to the wrong cell, since that value belongs in %s.",
      inquiry->conditions, inquiry_line(inquiry, last_store),
      describe_cell(inquiry->arena, flow->trace, (Cell){flow->events[last_store].buffer, to}));
  inquiry_add_line(inquiry, line);
  inquiry_add_line(inquiry, code_lines_of_index(flow, line));
}

bool surplus_find_wrong_copy(Inquiry *inquiry, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  int origin = flow_origin(flow, roots[0]), store = 0, final_store = 0, last = 0, last_store = 0;
  Cell last_beside = NO_CELL;
  for (int id = roots[0]; id; id = flow_source(flow, id)) {
    const Event *event = &flow->events[id];
    if (!event_is_access(event) || !flow_is_in_kernel(flow, id) ||
        flow->trace->buffers.items[event->buffer].space == SPACE_REGISTER)
      continue;
    if (event->kind == EVENT_STORE) {
      store = id;
      if (!final_store) final_store = id;
      continue;
    }
    Cell beside = find_beside(flow, id, inquiry->right.meanings[roots[1]]);
    if (beside.buffer >= 0 && !reads_own_cell(flow, id)) {
      blame_load(inquiry, id, store, beside);
      add_doubt(inquiry, id, final_store);
      // A line that should have moved the value first may not have run at all.
      SourceLine idle = event->a ? code_lines_idle(flow, flow_line(flow, (int)event->a),
                                                   event->buffer, EVENT_STORE)
                                 : (SourceLine){0};
      if (!idle.line || idle.line >= (int)event->line) return true;
      memset(inquiry->cause.lines, 0, sizeof inquiry->cause.lines);
      inquiry->conditions = "";
      return inquiry_blame_idle(inquiry, idle);
    }
    if (last) continue;
    last = id;
    last_store = store;
    last_beside = beside;
  }
  if (flow_is_constant(flow, origin) && last_beside.buffer < 0)
    return surplus_blame_constant(inquiry, origin);
  return last && blame_load(inquiry, last, last_store, last_beside);
}
