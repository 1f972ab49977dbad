#include "analysis/why/terms.h"

#include <stdlib.h>

#include "analysis/describe.h"
#include "base/integers.h"
#include "base/text.h"

enum { MANY_TIMES = 1 << 24, DEEPEST_SPELLED = 2, LONGEST_SUMMARY = 105 };

static bool joins(const Event *event, Op op) {
  return event_is_work(event) && (op == OP_ADD || op == OP_MUL) &&
         (event->op == op || (op == OP_ADD && event->op == OP_SUB));
}

bool terms_joins(const Terms *terms, int id) {
  return joins(&terms->flows[0]->events[id], terms->op);
}

// An input counts even if it happens to be 0.
static bool is_identity(const ValueFlow *flow, int id, Op op) {
  const Event *event = &flow->events[id];
  if (flow_is_input(flow, id) && flow->trace->buffers.items[event->buffer].role == ROLE_INPUT)
    return false;
  return (op == OP_ADD || op == OP_MUL) && event->type &&
         value_number(value_of_event(event)) == (op == OP_MUL);
}

static void add_times(int *count, int times) {
  *count = int_clamp(*count + times, -MANY_TIMES, MANY_TIMES);
}

// Returns a flag for each event that it passed.
static bool *gather(Terms *terms, int side, int root) {
  const ValueFlow *flow = terms->flows[side];
  bool *is_inside = ARENA_ARRAY(flow->arena, bool, flow->count);
  int *times = ARENA_ARRAY(flow->arena, int, flow->count);
  is_inside[root] = true;
  times[root] = 1;
  for (int id = root; id > 0; id--) {
    if (!is_inside[id]) continue;
    const Event *event = &flow->events[id];
    int first = joins(event, terms->op) ? (int)event->a : flow_source(flow, id);
    is_inside[first] = true;
    add_times(&times[first], times[id]);
    if (joins(event, terms->op)) {
      is_inside[event->b] = true;
      add_times(&times[event->b], event->op == OP_SUB ? -times[id] : times[id]);
    } else if (!first && !is_identity(flow, id, terms->op)) {
      Term term = {.meaning = flow->meanings[id]};
      term.events[side] = id;
      term.times[side] = times[id];
      ARRAY_PUSH(flow->arena, terms->all, term);
    }
  }
  is_inside[0] = false;
  return is_inside;
}

static int by_meaning(const void *first, const void *second) {
  const Term *a = first, *b = second;
  return (a->meaning > b->meaning) - (a->meaning < b->meaning);
}

static TermUse use_of(const Term *term) {
  int has = term->times[0], wanted = term->times[1];
  if (has == wanted) return TERM_RIGHT;
  if (!wanted || (has && (has < 0) != (wanted < 0))) return TERM_FOREIGN;
  return abs(has) < abs(wanted) ? TERM_MISSING : TERM_REPEATED;
}

Terms terms_of(const ValueFlow *const flows[2], const int roots[2], Op op) {
  Terms terms = {.flows = {flows[0], flows[1]}, .op = op};
  terms.is_inside = gather(&terms, 0, roots[0]);
  gather(&terms, 1, roots[1]);
  Term *all = terms.all.items;
  if (!all) return terms;
  qsort(all, (size_t)terms.all.count, sizeof *all, by_meaning);
  int kept = 0;
  for (int i = 0; i < terms.all.count; i++) {
    if (!kept || all[kept - 1].meaning != all[i].meaning) {
      all[kept++] = all[i];
      continue;
    }
    for (int side = 0; side < 2; side++) {
      add_times(&all[kept - 1].times[side], all[i].times[side]);
      all[kept - 1].events[side] = int_max(all[kept - 1].events[side], all[i].events[side]);
    }
  }
  terms.all.count = kept;
  for (int i = 0; i < kept; i++) all[i].use = use_of(&all[i]);
  return terms;
}

static const Term *find(const Terms *terms, uint64_t meaning) {
  if (!terms->all.count) return NULL;
  return bsearch(&(Term){.meaning = meaning}, terms->all.items, (size_t)terms->all.count,
                 sizeof(Term), by_meaning);
}

// Which run to take its name from: the wrong one, if it is there.
static int side_of(const Term *term) {
  return !term->events[0];
}

// An input's index; other terms come after those, as they were made.
static int64_t place_of(const Terms *terms, const Term *term) {
  const ValueFlow *flow = terms->flows[side_of(term)];
  int id = term->events[side_of(term)];
  if (!flow_is_input(flow, id)) return (INT64_C(1) << 40) + id;
  return buffer_true_index(&flow->trace->buffers.items[flow->events[id].buffer],
                           flow->events[id].index);
}

const Term *terms_first(const Terms *terms, TermUse use) {
  const Term *first = NULL;
  for (int i = 0; i < terms->all.count; i++) {
    const Term *term = &terms->all.items[i];
    if (term->use == use && (!first || place_of(terms, term) < place_of(terms, first)))
      first = term;
  }
  return first;
}

int terms_count(const Terms *terms, TermUse use) {
  int count = 0;
  for (int i = 0; i < terms->all.count; i++) count += terms->all.items[i].use == use;
  return count;
}

int *terms_held(const Terms *terms, TermUse use, const Term *only) {
  const ValueFlow *flow = terms->flows[0];
  int *held = ARENA_ARRAY(flow->arena, int, flow->count);
  for (int id = 1; id < flow->count; id++) {
    const Event *event = &flow->events[id];
    if (joins(event, terms->op)) {
      held[id] = int_min(held[event->a] + held[event->b], MANY_TIMES);
    } else if (flow_source(flow, id)) {
      held[id] = held[flow_source(flow, id)];
    } else if (!is_identity(flow, id, terms->op) &&
               (event_is_access(event) || event->kind == EVENT_OP ||
                event->kind == EVENT_CONSTANT)) {
      const Term *term = find(terms, flow->meanings[id]);
      held[id] =
          only ? term == only : use == TERM_RIGHT || (term ? term->use : TERM_FOREIGN) == use;
    }
  }
  return held;
}

// A kernel that is checked against a serial loop has only one input, whatever it calls it.
static bool has_plain_inputs(const Trace *trace) {
  return trace->run.uses_op && !trace->with.count;
}

// Two arrays may hold equal inputs, so a name that both runs have is kept.
static bool has_namesake(const ValueFlow *flow, int id) {
  const char *name = flow->trace->buffers.items[flow->events[id].buffer].name;
  for (int i = 0; i < flow->namer->trace->buffers.count; i++)
    if (text_equal(flow->namer->trace->buffers.items[i].name, name)) return true;
  return false;
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
static const char *spelled(const ValueFlow *flow, int id, int depth) {
  id = flow_origin(flow, id);
  const Event *event = &flow->events[id];
  Arena *arena = flow->arena;
  if (flow_is_input(flow, id)) {
    Cell cell = flow_cell(flow, id);
    if (flow->namer && !has_namesake(flow, id)) {
      Cell same = flow_find_input(flow->namer, flow->meanings[id]);
      if (same.buffer >= 0) {
        cell = same;
        flow = flow->namer;
      }
    }
    const Buffer *buffer = &flow->trace->buffers.items[cell.buffer];
    int64_t index = buffer_true_index(buffer, cell.index);
    return has_plain_inputs(flow->trace) && buffer->role == ROLE_INPUT
               ? arena_printf(arena, "input %lld", (long long)index)
               : describe_element(arena, buffer, index);
  }
  if (!event_is_work(event) || depth == DEEPEST_SPELLED)
    return describe_number(arena, value_of_event(event), false);
  const char *a = spelled(flow, (int)event->a, depth + 1),
             *b = event->b ? spelled(flow, (int)event->b, depth + 1) : NULL;
  if (event->op != OP_CALL && op_symbol(event->op) && b)
    return arena_printf(arena, depth ? "(%s %s %s)" : "%s %s %s", a, op_symbol(event->op), b);
  return arena_printf(
      arena, "%s(%s%s%s)",
      event->op == OP_CALL ? flow->trace->labels.items[event->buffer] : OP_NAMES[event->op], a,
      b ? ", " : "", b ? b : "");
}

const char *terms_value_words(const ValueFlow *flow, int id) {
  return spelled(flow, id, 0);
}

static const char *term_words(const Terms *terms, const Term *term) {
  const ValueFlow *flow = terms->flows[side_of(term)];
  int id = term->events[side_of(term)], surplus = abs(term->times[0] - term->times[1]);
  const char *words = spelled(flow, id, 0);
  if (!flow_is_constant(flow, id)) return words;
  return surplus > 1 ? arena_printf(flow->arena, "the number %s, %d times", words, surplus)
                     : arena_printf(flow->arena, "the number %s", words);
}

static const char *listed(const Terms *terms, TermUse use, const Terms *within) {
  Arena *arena = terms->flows[0]->arena;
  const Term *first = NULL, *last = NULL;
  int count = 0;
  for (int i = 0; i < terms->all.count; i++) {
    const Term *term = &terms->all.items[i];
    if (term->use != use || (within && !find(within, term->meaning))) continue;
    if (!count++ || place_of(terms, term) < place_of(terms, first)) first = term;
    if (!last || place_of(terms, term) >= place_of(terms, last)) last = term;
  }
  if (count < 2) return count ? term_words(terms, first) : NULL;
  const char *from = term_words(terms, first), *to = term_words(terms, last);
  bool is_range = count > 2 && place_of(terms, last) - place_of(terms, first) == count - 1 &&
                  flow_is_input(terms->flows[side_of(last)], last->events[side_of(last)]);
  if (count > 2 && !is_range) return arena_printf(arena, "%s and %d others", from, count - 1);
  if (text_starts_with(from, "input ") && text_starts_with(to, "input ") &&
      !strchr(to + strlen("input "), ' ')) {
    from = arena_printf(arena, "inputs%s", from + strlen("input"));
    to += strlen("input ");
  }
  return arena_printf(arena, "%s %s %s", from, is_range ? "to" : "and", to);
}

const char *terms_words(const Terms *terms, TermUse use, int id) {
  if (!id) return listed(terms, use, NULL);
  Terms within = terms_of((const ValueFlow *const[]){terms->flows[0], terms->flows[0]},
                          (const int[]){id, 0}, terms->op);
  return listed(terms, use, &within);
}

const char *terms_summary(const Terms *terms) {
  static const char *const PHRASES[][2] = {[TERM_MISSING] = {"leaves out", ""},
                                           [TERM_REPEATED] = {"takes in", " more than once"},
                                           [TERM_FOREIGN] = {"wrongly includes", ""}};
  Text text = {.arena = terms->flows[0]->arena};
  for (TermUse use = TERM_MISSING; use <= TERM_FOREIGN; use++) {
    const char *words = listed(terms, use, NULL);
    if (!words) continue;
    const Term *first = terms_first(terms, use);
    bool is_count = flow_is_constant(terms->flows[side_of(first)], first->events[side_of(first)]);
    text_printf(&text, "%s %s %s%s", text.length ? ", and" : " It", PHRASES[use][0], words,
                is_count && use == TERM_REPEATED ? " too often" : PHRASES[use][1]);
  }
  if (text.length > LONGEST_SUMMARY) return "";
  if (text.length) text_append(&text, ".");
  return text_string(&text);
}
