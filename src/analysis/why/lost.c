// Where a term was lost. It is followed forwards, as far as it got.
#include <string.h>

#include "analysis/describe.h"
#include "analysis/why/inquiry.h"

// Of searches that each go through all the events.
enum { MOST_TRIED = 64 };

typedef struct {
  Inquiry *inquiry;
  const ValueFlow *flow;
  const Terms *terms;
  const int *missing, *all;  // For each event, how many such terms its value has.
} Loss;

static bool is_made(const ValueFlow *flow, uint64_t meaning, int end) {
  for (int id = 1; id < end; id++)
    if (flow->meanings[id] == meaning && flow->events[id].kind != EVENT_STORE &&
        flow_is_in_kernel(flow, id))
      return true;
  return false;
}

// The first input in a term of the right run that no thread reads before `end`, or NO_CELL.
static Cell find_unread(const Inquiry *inquiry, int term, int end) {
  const bool *is_ancestor = flow_ancestors(&inquiry->right, term, false);

  for (int id = 1, tried = 0; id <= term && tried < MOST_TRIED; id++) {
    if (!is_ancestor[id] || !flow_is_input(&inquiry->right, id)) continue;
    if (!is_made(&inquiry->wrong, inquiry->right.meanings[id], end))
      return flow_find_input(&inquiry->wrong, inquiry->right.meanings[id]);
    tried++;
  }
  return NO_CELL;
}

// A value that a kernel takes from an earlier launch could gain nothing once that had ended.
static int end_of_making(const ValueFlow *flow, const Terms *terms) {
  int root = flow->count - 1;
  while (root && !terms->is_inside[root]) root--;
  int store = flow->events[root].kind == EVENT_LOAD ? (int)flow->events[root].a : 0;
  if (!flow_is_in_kernel(flow, root) || !flow_is_in_kernel(flow, store) ||
      flow_launch(flow, store) == flow_launch(flow, root))
    return flow->trace->events.count;
  return flow_launch(flow, store)->first_event + flow_launch(flow, store)->event_count;
}

bool lost_find_unread(Inquiry *inquiry, const Terms *terms) {
  const Term *term = terms_first(terms, TERM_MISSING);
  int end = end_of_making(&inquiry->wrong, terms);
  Cell cell = term ? find_unread(inquiry, term->events[1], end) : NO_CELL;
  if (cell.buffer < 0) return false;
  const char *name = describe_cell(inquiry->arena, inquiry->wrong.trace, cell);
  if (end < inquiry->wrong.trace->events.count)
    name = arena_printf(inquiry->arena, "%s in time", name);
  int nearest = inquiry_nearest_access(inquiry, EVENT_LOAD, cell, end);
  SourceLine idle = code_lines_idle(&inquiry->wrong, flow_line(&inquiry->wrong, nearest),
                                    cell.buffer, EVENT_LOAD);
  if (idle.line || !nearest) {
    inquiry_blame(inquiry, CAUSE_LOST, 0, "No thread reads %s.", name);
    inquiry->cause.cell = cell;
    inquiry_blame_idle(inquiry, idle);
    inquiry_add_line(inquiry, flow_line(&inquiry->wrong, nearest));
    return true;
  }
  inquiry_blame(inquiry, CAUSE_LOST, nearest,
                "No thread reads %s. The nearest is %s, which %s reads on %s.", name,
                inquiry_cell(inquiry, nearest), inquiry_thread(inquiry, nearest),
                inquiry_line(inquiry, nearest));
  inquiry->cause.cell = cell;
  inquiry->cause.event = 0;
  return inquiry_blame_reach(inquiry, nearest);
}

static bool is_all_missing(const Loss *loss, int id) {
  return loss->missing[id] && loss->missing[id] == loss->all[id];
}

static const char *held_words(const Loss *loss, int id) {
  return terms_words(loss->terms, TERM_MISSING, id);
}

static bool find_overwriting(const Loss *loss) {
  Inquiry *inquiry = loss->inquiry;
  const ValueFlow *flow = loss->flow;
  bool *was_read = ARENA_ARRAY(inquiry->arena, bool, flow->count);
  for (int id = 1; id < flow->count; id++)
    if (flow->events[id].kind == EVENT_LOAD) was_read[flow->events[id].a] = true;
  for (int last = 1; last < flow->count; last++) {
    if (!loss->terms->is_inside[last] || !event_writes_cell(&flow->events[last])) continue;
    // The cell may have been overwritten more than once since.
    int id = last, old = (int)flow->events[id].b;
    for (; old && !loss->missing[old] && !loss->terms->is_inside[old];
         old = (int)flow->events[id].b)
      id = old;
    if (!loss->missing[old] || loss->terms->is_inside[old] || !flow_is_in_kernel(flow, id))
      continue;
    bool is_race = flow_are_concurrent(flow, id, old);
    if (was_read[old] && !is_race && !is_all_missing(loss, old)) continue;
    inquiry_blame(
        inquiry, CAUSE_LOST, id, "On %s, %s overwrites %s, which held %s%s.",
        inquiry_line(inquiry, id), inquiry_thread(inquiry, id), inquiry_cell(inquiry, id),
        is_all_missing(loss, old) && !is_race ? held_words(loss, old) : inquiry_value(inquiry, old),
        is_race ? arena_printf(inquiry->arena, ". That was the update of %s, which it had not seen",
                               inquiry_thread(inquiry, old))
        : was_read[old] ? ". The new value lacks that"
                        : " and had not been read");
    inquiry_add_line(inquiry, flow_line(flow, old));
    return true;
  }
  return false;
}

static bool find_early_read(const Loss *loss) {
  Inquiry *inquiry = loss->inquiry;
  const ValueFlow *flow = loss->flow;
  const int *replacements = flow_replacements(flow);
  for (int id = 1; id < flow->trace->events.count; id++) {
    if (!loss->terms->is_inside[id] || flow->events[id].kind != EVENT_LOAD ||
        flow_is_input(flow, id))
      continue;
    int later = flow_next_store(flow, replacements, id);
    if (loss->missing[later] <= loss->missing[id] || !flow_are_concurrent(flow, id, later))
      continue;
    inquiry_blame(inquiry, CAUSE_OUT_OF_ORDER, id,
                  "On %s, %s reads %s too early. Only afterwards does %s bring %s there, on %s.",
                  inquiry_line(inquiry, id), inquiry_thread(inquiry, id), inquiry_cell(inquiry, id),
                  inquiry_thread(inquiry, later), held_words(loss, later),
                  inquiry_line(inquiry, later));
    inquiry_add_line(inquiry, flow_line(flow, later));
    return true;
  }
  return false;
}

// A cell is copied out of an array, where another has all that it has, and what is missing too.
static bool find_poorer_copy(const Loss *loss) {
  Inquiry *inquiry = loss->inquiry;
  const ValueFlow *flow = loss->flow;
  const int *replacements = flow_replacements(flow),
            *unwanted = terms_held(loss->terms, TERM_FOREIGN, NULL);
  for (int id = flow->trace->events.count - 1, tried = 0; id > 0 && tried < MOST_TRIED; id--) {
    int load = (int)flow->events[id].a;
    if (!loss->terms->is_inside[id] || flow->events[id].kind != EVENT_STORE ||
        flow->events[load].kind != EVENT_LOAD || !flow->events[load].a || !loss->all[load] ||
        !flow_is_in_kernel(flow, id) || flow->events[load].buffer == flow->events[id].buffer)
      continue;
    tried++;
    Cell read = flow_cell(flow, load);
    int period = buffer_period(&flow->trace->buffers.items[read.buffer]);
    for (int other = load - 1; other > 0; other--) {
      const Event *event = &flow->events[other];
      if (!event_writes_cell(event) || event->buffer != read.buffer ||
          event->index / period != read.index / period ||
          (replacements[other] && replacements[other] < load) || !loss->missing[other] ||
          unwanted[other] || loss->all[other] - loss->missing[other] != loss->all[load])
        continue;
      return inquiry_blame(inquiry, CAUSE_WRONG_PLACE, load,
                           "On %s, %s copies %s, which lacks %s. The whole of it is in %s.",
                           inquiry_line(inquiry, load), inquiry_thread(inquiry, load),
                           inquiry_cell(inquiry, load), held_words(loss, other),
                           inquiry_cell(inquiry, other));
    }
  }
  return false;
}

// The cells of the answer's array that are answers too. A program may copy back only some.
static bool *find_answers(const ValueFlow *flow) {
  const Event *answer = &flow->events[flow->trace->events.count];
  int length = flow->trace->buffers.items[answer->buffer].length;
  bool *is_copied = ARENA_ARRAY(flow->arena, bool, length);
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (event->kind == EVENT_LOAD && event->buffer == answer->buffer &&
        !flow_is_in_kernel(flow, id))
      is_copied[event->index] = true;
  }
  if (!is_copied[answer->index]) memset(is_copied, true, (size_t)length);
  return is_copied;
}

// The event whose value has the most that is missing and nothing else. A store is best, and of
// those the last that is not another answer.
static int find_carrier(const Loss *loss) {
  const ValueFlow *flow = loss->flow;
  int answers = flow->events[flow->trace->events.count].buffer, best = 0, best_rank = 0;
  const bool *is_answer = find_answers(flow);
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (!is_all_missing(loss, id) || loss->terms->is_inside[id] ||
        loss->missing[id] < loss->missing[best] || !flow_is_in_kernel(flow, id))
      continue;
    int rank = !event_writes_cell(event) ? 0
               : event->buffer == answers && !(event->flags & EVENT_OUT_OF_BOUNDS) &&
                       is_answer[event->index]
                   ? 1
                   : 2;
    if (loss->missing[id] == loss->missing[best] && rank < best_rank) continue;
    best = id;
    best_rank = rank;
  }
  return best;
}

// For each event, whether its value is combined with another, on its way to another cell.
static bool *find_operands(const Loss *loss) {
  const ValueFlow *flow = loss->flow;
  bool *is_operand = ARENA_ARRAY(flow->arena, bool, flow->count);
  int *stores = ARENA_ARRAY(flow->arena, int, flow->count);
  for (int id = flow->trace->events.count - 1; id > 0; id--) {
    const Event *event = &flow->events[id];
    if (event->kind == EVENT_STORE) stores[event->a] = id;
    if (event->kind == EVENT_LOAD && stores[id] &&
        cells_equal(flow_cell(flow, id), flow_cell(flow, stores[id])))
      is_operand[id] = false;
    if (event->kind != EVENT_OP) continue;
    stores[event->a] = stores[event->b] = stores[id];
    is_operand[event->a] = is_operand[event->b] = is_operand[id] || terms_joins(loss->terms, id) ||
                                                  flow_selects(flow, id) || flow_compares(flow, id);
  }
  is_operand[0] = false;
  return is_operand;
}

// The load of the carrier's array that is most like one that should have taken it. Best is an
// operand; then one on a line that passed the carrier by; then one on the carrier's own line.
static int find_reader(const Loss *loss, int carrier, bool *combines) {
  const ValueFlow *flow = loss->flow;
  const bool *is_operand = find_operands(loss);
  bool *takes_it = ARENA_ARRAY(flow->arena, bool, EVENT_LAST_LINE + 1);
  for (int id = carrier; id < flow->trace->events.count; id++)
    if (flow->events[id].kind == EVENT_LOAD && (int)flow->events[id].a == carrier)
      takes_it[flow->events[id].line] = true;
  int best = 0, best_rank = -1;
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *load = &flow->events[id];
    if (load->kind != EVENT_LOAD || load->buffer != flow->events[carrier].buffer ||
        !flow_is_in_kernel(flow, id))
      continue;
    int rank = is_operand[id] << 4 | !takes_it[load->line] << 3 |
               (load->line == flow->events[carrier].line) << 2 | (id > carrier) << 1 |
               loss->terms->is_inside[id];
    if (rank < best_rank || (rank == best_rank && id > carrier)) continue;
    best = id;
    best_rank = rank;
  }
  *combines = is_operand[best];
  return best;
}

// A launch in a loop has left partial results, and the loop ended before it had joined them.
static bool blame_last_launch(Inquiry *inquiry, int carrier) {
  const ValueFlow *flow = &inquiry->wrong;
  SourceLine launch = flow_launch(flow, carrier)->host_line, around[CAUSE_MOST_LINES];
  if (flow->trace->buffers.items[flow->events[carrier].buffer].space != SPACE_GLOBAL ||
      !code_lines_is_launch(flow, launch) || !code_lines_conditions(flow, launch, around))
    return false;
  inquiry->cause.message =
      arena_printf(inquiry->arena, "%s No launch after the one on %s reads it.",
                   inquiry->cause.message, describe_line(inquiry->arena, flow->trace, launch));
  inquiry->cause.lines[0] = launch;
  return inquiry_add_steering(inquiry);
}

static bool blame_stranding(const Loss *loss, int carrier) {
  Inquiry *inquiry = loss->inquiry;
  const ValueFlow *flow = loss->flow;
  int buffer = flow->events[carrier].buffer;
  const char *name = flow->trace->buffers.items[buffer].name;
  bool combines;
  int reader = find_reader(loss, carrier, &combines);
  inquiry_blame(inquiry, CAUSE_LOST, carrier,
                "After %s, %s holds %s, but no step takes that on towards %s.",
                inquiry_line(inquiry, carrier),
                describe_cell(inquiry->arena, flow->trace, flow_cell(flow, carrier)),
                held_words(loss, carrier), inquiry->goal);
  SourceLine from = flow_line(flow, carrier);
  if (!combines && (inquiry_blame_idle(inquiry, code_lines_idle(flow, from, buffer, EVENT_LOAD)) ||
                    inquiry_blame_idle(inquiry, code_lines_idle(flow, from, buffer, EVENT_STORE))))
    return true;
  if (!reader && blame_last_launch(inquiry, carrier)) return true;
  const char *more = reader ? arena_printf(inquiry->arena, "Other cells of %s are taken on %s.",
                                           name, inquiry_line(inquiry, reader))
                            : arena_printf(inquiry->arena, "Nothing reads %s.", name);
  inquiry->cause.message = arena_printf(inquiry->arena, "%s %s", inquiry->cause.message, more);
  if (!reader) return inquiry_add_steering(inquiry);
  inquiry->cause.lines[0] = flow_line(flow, reader);
  return inquiry_blame_reach(inquiry, reader);
}

// A load of the store whose value goes nowhere, or else the store.
static int follow_to_dead_end(const ValueFlow *flow, int store) {
  int load = 0;
  for (int id = store + 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (event->kind == EVENT_LOAD && (int)event->a == store) load = id;
    if (load && ((int)event->a == load || (event->kind == EVENT_OP && (int)event->b == load)))
      return store;
  }
  return load && flow_is_in_kernel(flow, load) ? load : store;
}

// The term never left its thread.
static bool blame_dropping(const Loss *loss, int carrier) {
  Inquiry *inquiry = loss->inquiry;
  const ValueFlow *flow = loss->flow;
  const char *held = held_words(loss, carrier);
  for (int id = carrier + 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (event_is_work(event) && ((int)event->a == carrier || (int)event->b == carrier))
      return inquiry_blame(inquiry, CAUSE_LOST, id, "On %s, %s uses %s, but that never reaches %s.",
                           inquiry_line(inquiry, id), inquiry_thread(inquiry, id), held,
                           inquiry->goal);
  }
  inquiry_blame(inquiry, CAUSE_LOST, carrier, "On %s, %s has %s, but never passes that on.",
                inquiry_line(inquiry, carrier), inquiry_thread(inquiry, carrier), held);
  return inquiry_add_steering(inquiry);
}

// No thread makes the term, so the line that makes its fellows does not run often enough.
static bool blame_unmade(const Loss *loss) {
  Inquiry *inquiry = loss->inquiry;
  const ValueFlow *flow = loss->flow;
  const Term *missing = terms_first(loss->terms, TERM_MISSING);
  int last = 0, fellow = 0;
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (!event_is_work(event)) continue;
    if (loss->terms->is_inside[id]) last = id;
    if (flow->events[event->b].kind == EVENT_CONSTANT &&
        flow->meanings[event->b] == missing->meaning)
      fellow = id;
  }
  const char *words = terms_words(loss->terms, TERM_MISSING, 0);
  if (fellow)
    inquiry_blame(inquiry, CAUSE_LOST, fellow,
                  "%s lacks %s. Threads bring that in on %s, but too few do so for this cell.",
                  inquiry->goal, words, inquiry_line(inquiry, fellow));
  else if (last)
    inquiry_blame(inquiry, CAUSE_LOST, last,
                  "No thread brings in %s. The last step towards %s is that of %s, on %s.", words,
                  inquiry->goal, inquiry_thread(inquiry, last), inquiry_line(inquiry, last));
  return (fellow || last) && inquiry_add_steering(inquiry);
}

static Loss loss_of(Inquiry *inquiry, const Terms *terms) {
  return (Loss){inquiry, &inquiry->wrong, terms, terms_held(terms, TERM_MISSING, NULL),
                terms_held(terms, TERM_RIGHT, NULL)};
}

bool lost_find_overwritten(Inquiry *inquiry, const Terms *terms) {
  Loss loss = loss_of(inquiry, terms);
  return find_overwriting(&loss);
}

bool lost_find(Inquiry *inquiry, const Terms *terms) {
  const Term *first = terms_first(terms, TERM_MISSING);
  if (!first) return false;
  Loss loss = loss_of(inquiry, terms);
  if (find_overwriting(&loss) || find_early_read(&loss)) return true;
  bool is_count = flow_is_constant(&inquiry->right, first->events[1]);
  // One 1 is like another, so it cannot be followed.
  if (!is_count && find_poorer_copy(&loss)) return true;
  int carrier = is_count ? 0 : find_carrier(&loss);
  if (!carrier) return blame_unmade(&loss);
  if (event_writes_cell(&loss.flow->events[carrier]))
    carrier = follow_to_dead_end(loss.flow, carrier);
  return event_writes_cell(&loss.flow->events[carrier]) ? blame_stranding(&loss, carrier)
                                                        : blame_dropping(&loss, carrier);
}
