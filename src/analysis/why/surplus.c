// Where a value came in that should not have, or came in again.
#include "analysis/describe.h"
#include "analysis/why/inquiry.h"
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

bool surplus_find_foreign(Inquiry *inquiry, const Terms *terms) {
  const ValueFlow *flow = &inquiry->wrong;
  const Term *term = terms_first(terms, TERM_FOREIGN);
  if (!term) return false;
  int made = term->events[0];
  if (flow_is_constant(flow, made) && term->times[0] > 0)
    return surplus_blame_constant(inquiry, made);
  if (flow_is_in_kernel(flow, made) && !is_in_right_run(inquiry, term->meaning))
    return inquiry_blame(
        inquiry, CAUSE_WRONG_VALUE, made, "On %s, %s %s %s, which does not belong in %s.",
        inquiry_line(inquiry, made), inquiry_thread(inquiry, made),
        flow_is_input(flow, made) ? "reads" : "computes",
        flow_is_input(flow, made) ? inquiry_cell(inquiry, made) : terms_value_words(flow, made),
        inquiry->goal);
  const int *foreign = terms_held(terms, TERM_FOREIGN, NULL),
            *all = terms_held(terms, TERM_RIGHT, NULL);
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (!terms->is_inside[id] || !terms_joins(terms, id) || !foreign[id]) continue;
    if (event->op == OP_SUB && term->times[0] < 0 && foreign[event->b])
      return inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                           "On %s, %s subtracts %s, which holds %s.", inquiry_line(inquiry, id),
                           inquiry_thread(inquiry, id), operand_words(inquiry, (int)event->b),
                           terms_words(terms, TERM_FOREIGN, (int)event->b));
    if (foreign[id] == all[id] || term->times[0] < 0) continue;
    int from = (int)(foreign[event->b] ? event->b : event->a);
    inquiry_blame(inquiry, CAUSE_WRONG_PLACE, id,
                  "On %s, %s takes in %s, which holds %s. That does not belong in %s.%s",
                  inquiry_line(inquiry, id), inquiry_thread(inquiry, id),
                  operand_words(inquiry, from), terms_words(terms, TERM_FOREIGN, from),
                  inquiry->goal, race_words(inquiry, from));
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

bool surplus_find_wrong_copy(Inquiry *inquiry, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  int origin = flow_origin(flow, roots[0]), store = 0, last = 0, last_store = 0;
  for (int id = roots[0]; id; id = flow_source(flow, id)) {
    const Event *event = &flow->events[id];
    if (!event_is_access(event) || !flow_is_in_kernel(flow, id) ||
        flow->trace->buffers.items[event->buffer].space == SPACE_REGISTER)
      continue;
    if (event->kind == EVENT_STORE) {
      store = id;
      continue;
    }
    Cell beside = find_beside(flow, id, inquiry->right.meanings[roots[1]]);
    if (beside.buffer >= 0) {
      blame_load(inquiry, id, store, beside);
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
  }
  if (flow_is_constant(flow, origin)) return surplus_blame_constant(inquiry, origin);
  return last && blame_load(inquiry, last, last_store, NO_CELL);
}
