#include "analysis/why/inquiry.h"

#include <stdlib.h>

#include "analysis/describe.h"
#include "base/text.h"

bool inquiry_blame(Inquiry *inquiry, CauseKind kind, int event, const char *format, ...) {
  const ValueFlow *flow = &inquiry->wrong;
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vprintf(inquiry->arena, format, arguments);
  va_end(arguments);
  bool has_cell = event && event_is_access(&flow->events[event]) &&
                  !(flow->events[event].flags & EVENT_OUT_OF_BOUNDS);
  inquiry->conditions = "";
  inquiry->cause = (Cause){.kind = kind,
                           .message = message,
                           .lines[0] = flow_line(flow, event),
                           .event = flow_is_real(flow, event) ? event : 0,
                           .cell = has_cell ? flow_cell(flow, event) : NO_CELL};
  return true;
}

void inquiry_add_line(Inquiry *inquiry, SourceLine line) {
  SourceLine *lines = inquiry->cause.lines;
  int at = 0;
  while (at < CAUSE_MOST_LINES && lines[at].line && !lines_equal(lines[at], line)) at++;
  if (at < CAUSE_MOST_LINES && line.line) lines[at] = line;
}

static int by_number(const void *first, const void *second) {
  return *(const int *)first - *(const int *)second;
}

bool inquiry_add_steering(Inquiry *inquiry) {
  SourceLine *lines = inquiry->cause.lines, conditions[CAUSE_MOST_LINES];
  int first = 0, count = code_lines_conditions(&inquiry->wrong, lines[0], conditions),
      numbers[CAUSE_MOST_LINES];
  while (first < CAUSE_MOST_LINES && lines[first].line) first++;
  for (int i = 0; i < count; i++) inquiry_add_line(inquiry, conditions[i]);
  inquiry_add_line(inquiry, code_lines_of_index(&inquiry->wrong, lines[0]));
  for (count = 0; first + count < CAUSE_MOST_LINES && lines[first + count].line; count++)
    numbers[count] = lines[first + count].line;
  qsort(numbers, (size_t)count, sizeof *numbers, by_number);
  const char *words[CAUSE_MOST_LINES];
  for (int i = 0; i < count; i++) words[i] = arena_printf(inquiry->arena, "%d", numbers[i]);
  if (count)
    inquiry->conditions = arena_printf(
        inquiry->arena, " Look also at line%s %s, which steer%s it.", text_plural(count),
        text_series(inquiry->arena, words, count), count == 1 ? "s" : "");
  return true;
}

bool inquiry_blame_idle(Inquiry *inquiry, SourceLine idle) {
  if (!idle.line) return false;
  inquiry->cause.lines[0] = idle;
  inquiry->cause.message =
      arena_printf(inquiry->arena, "%s The access on %s never runs.", inquiry->cause.message,
                   describe_line(inquiry->arena, inquiry->wrong.trace, idle));
  return inquiry_add_steering(inquiry);
}

static int64_t threads_of(const Launch *launch) {
  return dim3_count(launch->grid) * launch->threads;
}

// The right run launches the kernel more widely or more often, or is no run of kernels at all.
static bool could_be_larger(const Inquiry *inquiry, const Launch *launch) {
  const Trace *traces[] = {inquiry->wrong.trace, inquiry->right.trace};
  int64_t threads[2] = {0};
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < traces[side]->launches.count; i++)
      if (text_equal(traces[side]->launches.items[i].kernel, launch->kernel))
        threads[side] += threads_of(&traces[side]->launches.items[i]);
  return !threads[1] || threads[1] > threads[0];
}

// More threads would reach further into an array, but never nearer to its start.
static bool is_before_all(const Inquiry *inquiry, int sample) {
  const ValueFlow *flow = &inquiry->wrong;
  const Launch *launch = flow_launch(flow, sample);
  Cell missed = inquiry->cause.cell;
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    const Event *event = &flow->events[id];
    if (event->kind == flow->events[sample].kind && event->buffer == missed.buffer &&
        event->index <= missed.index)
      return false;
  }
  return flow->events[sample].buffer == missed.buffer;
}

bool inquiry_blame_reach(Inquiry *inquiry, int sample) {
  const ValueFlow *flow = &inquiry->wrong;
  const Launch *launch = flow_launch(flow, sample);
  const Event *like = &flow->events[sample];
  bool *took_part = ARENA_ARRAY(inquiry->arena, bool, launch->blocks * launch->threads);
  bool *was_reached =
      ARENA_ARRAY(inquiry->arena, bool, flow->trace->buffers.items[like->buffer].length);
  int count = 0, cells = 0;
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    const Event *event = &flow->events[id];
    if (event->kind != like->kind || event->buffer != like->buffer ||
        (event->flags & EVENT_OUT_OF_BOUNDS))
      continue;
    count += !took_part[event->thread];
    cells += !was_reached[event->index];
    took_part[event->thread] = was_reached[event->index] = true;
  }
  if (count < threads_of(launch) || cells < count || is_before_all(inquiry, sample) ||
      flow->trace->buffers.items[like->buffer].space != SPACE_GLOBAL || !launch->host_line.line ||
      !code_lines_is_launch(flow, launch->host_line) || !could_be_larger(inquiry, launch))
    return inquiry_add_steering(inquiry);
  SourceLine access = inquiry->cause.lines[0];
  inquiry->cause.lines[0] = launch->host_line;
  inquiry_add_line(inquiry, access);
  inquiry->cause.message = arena_printf(
      inquiry->arena, "%s The launch on %s has only %s, and each has a cell of its own already.",
      inquiry->cause.message, describe_line(inquiry->arena, flow->trace, launch->host_line),
      text_count(inquiry->arena, count, "thread"));
  return true;
}

const char *inquiry_thread(const Inquiry *inquiry, int id) {
  if (!flow_is_real(&inquiry->wrong, id)) return "the host";
  return describe_thread(inquiry->arena, flow_launch(&inquiry->wrong, id),
                         (int)inquiry->wrong.events[id].thread);
}

// A block's own array is named without the block, which comes with the thread.
const char *inquiry_cell(const Inquiry *inquiry, int id) {
  const Event *event = &inquiry->wrong.events[id];
  const Buffer *buffer = &inquiry->wrong.trace->buffers.items[event->buffer];
  if (event->flags & EVENT_OUT_OF_BOUNDS)
    return describe_element(inquiry->arena, buffer, event->index);
  if (buffer->space == SPACE_SHARED && !buffer->rows)
    return describe_element(inquiry->arena, buffer, buffer_true_index(buffer, event->index));
  return describe_cell(inquiry->arena, inquiry->wrong.trace, flow_cell(&inquiry->wrong, id));
}

const char *inquiry_line(const Inquiry *inquiry, int id) {
  return describe_line(inquiry->arena, inquiry->wrong.trace, flow_line(&inquiry->wrong, id));
}

const char *inquiry_value(const Inquiry *inquiry, int id) {
  return describe_number(inquiry->arena, value_of_event(&inquiry->wrong.events[id]), false);
}

int inquiry_nearest_access(const Inquiry *inquiry, EventKind kind, Cell cell, int end) {
  const ValueFlow *flow = &inquiry->wrong;
  int nearest = 0;
  for (int id = 1; id < end; id++) {
    const Event *event = &flow->events[id];
    if (event->kind != kind || event->buffer != cell.buffer) continue;
    int64_t distance = llabs((int64_t)event->index - cell.index);
    if ((!nearest || distance < llabs((int64_t)flow->events[nearest].index - cell.index)) &&
        flow_is_in_kernel(flow, id))
      nearest = id;
  }
  return nearest;
}
