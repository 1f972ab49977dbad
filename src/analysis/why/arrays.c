// Mistakes between launches: an array is filled wrongly, a launch passes a cell by, or the wrong
// array is copied back.
#include "analysis/describe.h"
#include "analysis/why/inquiry.h"
#include "base/text.h"

// Of searches that each go through all the events.
enum { MOST_TRIED = 64 };

static const Buffer *buffer_at(const ValueFlow *flow, int id) {
  return &flow->trace->buffers.items[flow->events[id].buffer];
}

static int64_t index_at(const ValueFlow *flow, int id) {
  return buffer_true_index(buffer_at(flow, id), flow->events[id].index);
}

// The line of the host's first copy into the array, or of its last out of it; or line 0.
static SourceLine line_of_copy(const Trace *trace, HostEventKind kind, const Buffer *buffer) {
  SourceLine line = {0};
  for (int i = 0; trace->program && i < trace->program->host_events.count; i++) {
    const HostEvent *copy = &trace->program->host_events.items[i];
    if (copy->kind == kind && copy->line.line && (!line.line || kind == HOST_COPY_OUT) &&
        text_equal(copy->name, buffer->array ? buffer->array : buffer->name))
      line = copy->line;
  }
  return line;
}

bool arrays_find_other_input(Inquiry *inquiry, const Terms *terms) {
  const ValueFlow *flow = &inquiry->wrong, *right = &inquiry->right;
  const Term *foreign = terms_first(terms, TERM_FOREIGN),
             *missing = terms_first(terms, TERM_MISSING);
  if (!foreign || !missing) return false;
  int id = foreign->events[0], wanted = missing->events[1];
  if (!flow_is_input(flow, id) || !flow_is_input(right, wanted) ||
      index_at(flow, id) != index_at(right, wanted))
    return false;
  // Where the two runs' names differ, the arrays are fellows if the wanted input is in no other.
  if (!text_equal(buffer_at(flow, id)->name, buffer_at(right, wanted)->name) &&
      flow_find_input(flow, missing->meaning).buffer >= 0)
    return false;
  inquiry_blame(inquiry, CAUSE_WRONG_VALUE, id,
                "Before the kernel reads it, %s is already %s, where the reference has %s.",
                terms_value_words(flow, id), inquiry_value(inquiry, id),
                describe_number(inquiry->arena, value_of_event(&right->events[wanted]), false));
  if (flow->events[id].kind == EVENT_STORE) return true;
  inquiry->cause.event = 0;
  SourceLine copy = line_of_copy(flow->trace, HOST_COPY_IN, buffer_at(flow, id));
  if (copy.line) inquiry->cause.lines[0] = copy;
  return true;
}

// Whether the right value comes by a kernel's store over the input with this meaning.
static bool should_be_replaced(const ValueFlow *right, const bool *is_ancestor, uint64_t input) {
  Cell cell = flow_find_input(right, input);
  for (int id = 1; cell.buffer >= 0 && id < right->trace->events.count; id++)
    if (is_ancestor[id] && event_writes_cell(&right->events[id]) &&
        cells_equal(flow_cell(right, id), cell) && right->meanings[id] != input &&
        flow_is_in_kernel(right, id))
      return true;
  return false;
}

static bool is_ever_replaced(const ValueFlow *flow, Cell cell) {
  for (int id = 1; id < flow->trace->events.count; id++)
    if (event_writes_cell(&flow->events[id]) && cells_equal(flow_cell(flow, id), cell) &&
        flow_is_in_kernel(flow, id))
      return true;
  return false;
}

bool arrays_find_passed_by(Inquiry *inquiry, const int roots[2]) {
  const ValueFlow *flow = &inquiry->wrong;
  const bool *is_ancestor = flow_ancestors(flow, roots[0], false),
             *is_wanted = flow_ancestors(&inquiry->right, roots[1], false);
  for (int id = flow->trace->events.count - 1, tried = 0; id > 0 && tried < MOST_TRIED; id--) {
    int store = (int)flow->events[id].a;
    if (!is_ancestor[id] || flow->events[id].kind != EVENT_LOAD ||
        !flow_is_input(flow, store ? store : id) || !flow_is_in_kernel(flow, id))
      continue;
    tried++;
    Cell cell = flow_cell(flow, id);
    int nearest =
        inquiry_nearest_access(inquiry, EVENT_STORE, cell, flow_launch(flow, id)->first_event);
    if (!nearest || is_ever_replaced(flow, cell) ||
        !should_be_replaced(&inquiry->right, is_wanted, flow->meanings[id]))
      continue;
    inquiry_blame(inquiry, CAUSE_NEVER_WRITTEN, nearest,
                  "No thread changes %s before it is read on %s. The nearest is %s, which %s "
                  "writes on %s.",
                  inquiry_cell(inquiry, id), inquiry_line(inquiry, id),
                  inquiry_cell(inquiry, nearest), inquiry_thread(inquiry, nearest),
                  inquiry_line(inquiry, nearest));
    inquiry->cause.cell = cell;
    inquiry->cause.event = 0;
    return inquiry_blame_reach(inquiry, nearest);
  }
  return false;
}

bool arrays_find_other_answer(Inquiry *inquiry) {
  const ValueFlow *flow = &inquiry->wrong, *right = &inquiry->right;
  int root = flow->count - 1, right_root = right->count - 1;
  if (flow->events[root].kind != EVENT_LOAD || right->events[right_root].kind != EVENT_LOAD)
    return false;
  SourceLine copy = line_of_copy(flow->trace, HOST_COPY_OUT, buffer_at(flow, root));
  const uint64_t *wanted = flow_final_meanings(right, right->events[right_root].buffer);
  int length = buffer_at(right, right_root)->length;
  for (int id = flow->trace->events.count - 1, tried = 0;
       copy.line && id > (int)flow->events[root].a && tried < MOST_TRIED; id--) {
    const Event *store = &flow->events[id];
    if (store->kind != EVENT_STORE || flow->meanings[id] != right->meanings[right_root] ||
        store->buffer == flow->events[root].buffer || buffer_at(flow, id)->space != SPACE_GLOBAL ||
        buffer_at(flow, id)->length != length || !flow_is_in_kernel(flow, id))
      continue;
    tried++;
    if (memcmp(flow_final_meanings(flow, store->buffer), wanted, sizeof *wanted * (size_t)length) !=
        0)
      continue;
    inquiry_blame(inquiry, CAUSE_LOST, id,
                  "The right answer is left in “%s”, on %s. But the copy on %s takes “%s”.",
                  buffer_at(flow, id)->name, inquiry_line(inquiry, id),
                  describe_line(inquiry->arena, flow->trace, copy), buffer_at(flow, root)->name);
    inquiry->cause.lines[0] = copy;
    inquiry_add_line(inquiry, flow_line(flow, id));
    return true;
  }
  return false;
}
