// A cell that should have been written, and values that were never set.
#include "analysis/describe.h"
#include "analysis/why/inquiry.h"

// A kernel's store of the right value into another cell of the array, or 0.
static int find_stray(const Inquiry *inquiry, Cell cell, int right) {
  const ValueFlow *flow = &inquiry->wrong;
  if (!right || flow_is_constant(&inquiry->right, flow_origin(&inquiry->right, right))) return 0;
  uint64_t wanted = inquiry->right.meanings[right];
  int stray = 0;
  for (int id = 1; id < flow->trace->events.count; id++)
    if (flow->events[id].kind == EVENT_STORE && flow->events[id].buffer == cell.buffer &&
        flow->meanings[id] == wanted)
      stray = id;
  // The right run may have that value in both cells.
  for (int id = 1; stray && id < inquiry->right.trace->events.count; id++) {
    const Event *event = &inquiry->right.events[id];
    if (event->kind == EVENT_STORE && event->buffer == inquiry->right.events[right].buffer &&
        event->index == flow->events[stray].index && inquiry->right.meanings[id] == wanted)
      return 0;
  }
  return stray;
}

static bool blame_writer(Inquiry *inquiry, int load, int right) {
  Cell cell = flow_cell(&inquiry->wrong, load);
  const char *name = inquiry_cell(inquiry, load);
  int stray = find_stray(inquiry, cell, right);
  if (stray)
    return inquiry_blame(inquiry, CAUSE_WRONG_PLACE, stray,
                         "No thread writes %s. On %s, %s writes its value, %s, to %s.", name,
                         inquiry_line(inquiry, stray), inquiry_thread(inquiry, stray),
                         inquiry_value(inquiry, stray), inquiry_cell(inquiry, stray));
  int nearest = inquiry_nearest_access(inquiry, EVENT_STORE, cell, load);
  if (!nearest) return false;
  inquiry_blame(inquiry, CAUSE_NEVER_WRITTEN, nearest,
                "No thread writes %s. The nearest is %s, which %s writes on %s.", name,
                inquiry_cell(inquiry, nearest), inquiry_thread(inquiry, nearest),
                inquiry_line(inquiry, nearest));
  inquiry->cause.cell = cell;
  inquiry->cause.event = 0;
  return inquiry_blame_reach(inquiry, nearest);
}

static bool blame_nobody(Inquiry *inquiry, int load) {
  const ValueFlow *flow = &inquiry->wrong;
  int buffer = flow->events[load].buffer;
  inquiry_blame(inquiry, CAUSE_NEVER_WRITTEN, load, "No thread writes %s, or any other cell of %s.",
                inquiry_cell(inquiry, load), flow->trace->buffers.items[buffer].name);
  inquiry_blame_idle(inquiry, code_lines_idle(flow, (SourceLine){0}, buffer, EVENT_STORE));
  return true;
}

static bool blame_unwritten_load(Inquiry *inquiry, int load, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  if (!flow_is_real(flow, load))
    return blame_writer(inquiry, load, load == roots[0] ? roots[1] : 0) ||
           blame_nobody(inquiry, load);
  int later = flow_next_store(flow, NULL, load);
  if (flow_are_concurrent(flow, load, later)) {
    inquiry_blame(
        inquiry, CAUSE_OUT_OF_ORDER, load, "On %s, %s reads %s before %s has written it, on %s.",
        inquiry_line(inquiry, load), inquiry_thread(inquiry, load), inquiry_cell(inquiry, load),
        inquiry_thread(inquiry, later), inquiry_line(inquiry, later));
    inquiry_add_line(inquiry, flow_line(flow, later));
    return true;
  }
  // A line that only passes the cell on is not at fault, unless the right value is beside it.
  bool is_copied = flow_origin(flow, roots[0]) == load,
       is_beside = find_stray(inquiry, flow_cell(flow, load), roots[1]);
  if (is_copied && !later && !is_beside && blame_writer(inquiry, load, 0)) return true;
  int nearest = inquiry_nearest_access(inquiry, EVENT_STORE, flow_cell(flow, load), load);
  inquiry_blame(
      inquiry, CAUSE_NEVER_WRITTEN, load, "On %s, %s reads %s, which nothing has written.%s",
      inquiry_line(inquiry, load), inquiry_thread(inquiry, load), inquiry_cell(inquiry, load),
      nearest ? arena_printf(inquiry->arena, " The nearest that is written is %s, on %s.",
                             inquiry_cell(inquiry, nearest), inquiry_line(inquiry, nearest))
              : "");
  inquiry_add_line(inquiry, flow_line(flow, nearest));
  return (!nearest &&
          inquiry_blame_idle(inquiry, code_lines_idle(flow, (SourceLine){0},
                                                      flow->events[load].buffer, EVENT_STORE))) ||
         inquiry_add_steering(inquiry);
}

static bool follows_idle_lane(const ValueFlow *flow, int id) {
  for (int earlier = flow_launch(flow, id)->first_event; earlier < id; earlier++)
    if (flow->events[earlier].thread == flow->events[id].thread &&
        flow->events[earlier].flags & EVENT_INACTIVE_LANE)
      return true;
  return false;
}

bool unwritten_find(Inquiry *inquiry, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  const bool *is_ancestor = flow_ancestors(flow, roots[0], false);
  for (int id = 1; id <= roots[0]; id++) {
    const Event *event = &flow->events[id];
    if (!is_ancestor[id]) continue;
    const char *line = event->type && !event->flags ? NULL : inquiry_line(inquiry, id);
    if (event->kind == EVENT_LOAD && event->flags & EVENT_OUT_OF_BOUNDS)
      return inquiry_blame(inquiry, CAUSE_WRONG_PLACE, id,
                           "On %s, %s reads %s, which is outside its array.", line,
                           inquiry_thread(inquiry, id), inquiry_cell(inquiry, id)) &&
             inquiry_add_steering(inquiry);
    if (event->kind == EVENT_WARP)
      return inquiry_blame(inquiry, CAUSE_WRONG_PLACE, id,
                           "On %s, %s takes a value from lane %d, which takes no part.",
                           inquiry_line(inquiry, id), inquiry_thread(inquiry, id), event->index);
    if (event->type || event->a) continue;
    if (event->kind == EVENT_LOAD) return blame_unwritten_load(inquiry, id, roots);
    if (event->kind == EVENT_CONSTANT)
      return inquiry_blame(
          inquiry, CAUSE_NEVER_WRITTEN, id, "On %s, %s uses %s.", line, inquiry_thread(inquiry, id),
          follows_idle_lane(flow, id) ? "what a shuffle took from a lane that takes no part"
                                      : "a variable that was never set");
  }
  // The host's own value may have been left there.
  const Event *root = &flow->events[roots[0]];
  bool is_untouched =
      root->kind == EVENT_LOAD &&
      (!root->a || (!flow->events[root->a].a && !flow_is_in_kernel(flow, (int)root->a)));
  bool was_input = flow_is_input(flow, flow_origin(flow, roots[0])) &&
                   flow->trace->buffers.items[root->buffer].role == ROLE_INPUT;
  return is_untouched && (blame_writer(inquiry, roots[0], roots[1]) ||
                          (!was_input && blame_nobody(inquiry, roots[0])));
}
