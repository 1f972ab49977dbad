#include "figure/fault_sites.h"

#include "analysis/describe.h"
#include "analysis/faults.h"
#include "analysis/why/why.h"
#include "base/integers.h"

int fault_sites_step(const Analysis *analysis, const Finding *finding) {
  bool stopped = FINDING_TRAITS[finding->kind].effects & FINDING_STOPS_RUN;
  return finding->step < 0 && stopped ? analysis->steps.count - 1 : finding->step;
}

int fault_sites_focus(const Analysis *analysis, int chosen, int step) {
  if (chosen > 0 && chosen <= analysis->findings.count) return chosen;
  int earlier = 0;
  for (int i = 0; i < analysis->findings.count; i++) {
    const Finding *finding = &analysis->findings.items[i];
    int own = fault_sites_step(analysis, finding);
    // A wrong answer is only the effect: its cause is the thing to show.
    if (own == step && !(earlier && finding->kind == FINDING_WRONG_RESULT)) return i + 1;
    if ((own >= 0 || finding->fault) && own < step && !earlier) earlier = i + 1;
  }
  return earlier;
}

// The write that an event is, or else the next that its thread made. -1 for none.
static int write_after(const Analysis *analysis, int event) {
  const Launch *launch = faults_launch_of(analysis->trace, event);
  const Event *events = analysis->trace->events.items;
  const Write *writes = analysis->writes.items;
  int next = -1;
  for (int w = 0; w < analysis->writes.count; w++) {
    int own = writes[w].event;
    if (own >= event && own < launch->first_event + launch->event_count &&
        events[own].thread == events[event].thread && (next < 0 || own < writes[next].event))
      next = w;
  }
  return next;
}

static const char *thread_of(Arena *arena, const Trace *trace, int event) {
  return describe_thread(arena, faults_launch_of(trace, event),
                         (int)trace->events.items[event].thread);
}

static const char *accessed_cell(Arena *arena, const Trace *trace, const Event *event) {
  const Buffer *buffer = &trace->buffers.items[event->buffer];
  bool is_outside = event->flags & EVENT_OUT_OF_BOUNDS;
  return describe_element(arena, buffer,
                          is_outside ? event->index : buffer_true_index(buffer, event->index));
}

static const char *access_words(Arena *arena, const Trace *trace, int id) {
  const Event *event = &trace->events.items[id];
  return arena_printf(arena, "%s %s %s", thread_of(arena, trace, id),
                      event->kind == EVENT_LOAD ? "reads" : "writes",
                      accessed_cell(arena, trace, event));
}

// An access shows where its thread next writes; failing that, at `cell`.
static FaultSite site_of_event(const Analysis *analysis, int event, Cell cell, const char *words) {
  int write = write_after(analysis, event);
  bool was_replaced = analysis->trace->events.items[event].kind == EVENT_STORE && write >= 0 &&
                      analysis->writes.items[write].event != event;
  if (write < 0 || was_replaced)
    return (FaultSite){SITE_CELL, cell, analysis->event_steps[event], -1, words};
  const Write *made = &analysis->writes.items[write];
  return (FaultSite){SITE_CELL, made->cell, made->step, write, words};
}

static bool takes_from(const Analysis *analysis, const Write *write, const Event *load) {
  if (load->flags & EVENT_OUT_OF_BOUNDS) return true;
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    Cell from = analysis->sources.items[i].from;
    if (from.buffer == load->buffer && from.index == load->index) return true;
  }
  return false;
}

// A program may keep what it reads in a register for long. Such a read shows on the cell itself.
static FaultSite site_of_access(Arena *arena, const Analysis *analysis, int event, Cell cell) {
  const Event *access = &analysis->trace->events.items[event];
  FaultSite site =
      site_of_event(analysis, event, cell, access_words(arena, analysis->trace, event));
  if (!analysis->trace->program || access->kind != EVENT_LOAD) return site;
  int step = analysis->event_steps[event];
  if (site.write >= 0 && site.step == step &&
      takes_from(analysis, &analysis->writes.items[site.write], access))
    return site;
  return (FaultSite){SITE_CELL, cell,
                     access->a ? analysis->event_steps[access->a] : int_max(step - 1, 0), -1,
                     site.words};
}

// The cell that was read, and the write that the value went into.
static FaultSites sites_of_read(Arena *arena, const Analysis *analysis, const Finding *finding,
                                SiteKind kind, const char *words) {
  FaultSite cell = {kind, finding->cell, finding->step, -1, words};
  if (kind == SITE_CELL && finding->step > 0) cell.step--;
  FaultSite use = site_of_access(arena, analysis, finding->event, finding->cell);
  if (use.write >= 0 || !analysis->trace->program) return (FaultSites){{cell, use}, 2, true};
  cell.words = arena_printf(arena, "%s: %s", use.words, words);
  return (FaultSites){{cell}, 1, false};
}

static FaultSites sites_out_of_bounds(Arena *arena, const Analysis *analysis,
                                      const Finding *finding) {
  const Event *event = &analysis->trace->events.items[finding->event];
  const Buffer *buffer = &analysis->trace->buffers.items[event->buffer];
  // An index that is inside its array is wrong because the array has been freed.
  bool is_inside = finding->fault &&
                   event->index < (buffer->indices ? buffer->whole_length : buffer_period(buffer));
  SiteKind kind = event->index < 0 ? SITE_BEFORE_START : is_inside ? SITE_CELL : SITE_PAST_END;
  if (event->kind == EVENT_LOAD)
    return sites_of_read(arena, analysis, finding, kind,
                         kind == SITE_CELL ? "not allocated" : "no such cell");
  const char *words = access_words(arena, analysis->trace, finding->event);
  return (FaultSites){{{kind, finding->cell, finding->step, -1, words}}, 1, false};
}

static FaultSites site_of_action(const Analysis *analysis, const Finding *finding,
                                 const char *words) {
  return (FaultSites){{site_of_event(analysis, finding->event, finding->cell, words)}, 1, false};
}

// Two writes of one cell in one step share their words.
static FaultSites sites_of_pair(Arena *arena, const Analysis *analysis, const Finding *finding) {
  const Trace *trace = analysis->trace;
  const Event *event = &trace->events.items[finding->event];
  FaultSite first = site_of_access(arena, analysis, finding->other_event, finding->cell);
  FaultSite second = site_of_access(arena, analysis, finding->event, finding->cell);
  if (event->kind != EVENT_LOAD && trace->events.items[finding->other_event].kind != EVENT_LOAD &&
      first.step == second.step) {
    first.words =
        arena_printf(arena, "%s and %s write %s", thread_of(arena, trace, finding->other_event),
                     thread_of(arena, trace, finding->event), accessed_cell(arena, trace, event));
    second.words = "";
  }
  bool got_it = event->kind == EVENT_LOAD && event->a == (uint32_t)finding->other_event;
  return (FaultSites){{first, second}, 2, got_it};
}

static FaultSites sites_of_event(Arena *arena, const Analysis *analysis, const Finding *finding) {
  const Event *event = &analysis->trace->events.items[finding->event];
  const char *thread = thread_of(arena, analysis->trace, finding->event);
  if (finding->other_event) return sites_of_pair(arena, analysis, finding);
  if (finding->kind == FINDING_OUT_OF_BOUNDS && event_is_access(event) &&
      event->flags & EVENT_OUT_OF_BOUNDS)
    return sites_out_of_bounds(arena, analysis, finding);
  if (finding->kind == FINDING_UNINITIALIZED_READ && event->kind == EVENT_LOAD)
    return sites_of_read(arena, analysis, finding, SITE_CELL, "not written");
  if (finding->kind == FINDING_OVERFLOW) return site_of_action(analysis, finding, "wrapped around");
  const char *words = finding->kind == FINDING_INACTIVE_LANE
                          ? arena_printf(arena, "reads lane %d, which takes no part", event->index)
                          : FINDING_TRAITS[finding->kind].thread_words;
  return site_of_action(analysis, finding,
                        words ? arena_printf(arena, "%s %s", thread, words) : "");
}

static FaultSites sites_of_cause(const Analysis *analysis, const Finding *finding) {
  const char *words = CAUSE_LABELS[finding->fault->cause.kind];
  if (finding->event) return site_of_action(analysis, finding, words);
  return (FaultSites){
      {{finding->cell.buffer < 0 ? SITE_LINE : SITE_CELL, finding->cell, finding->step, -1, words}},
      1,
      false};
}

FaultSites fault_sites_of(Arena *arena, const Analysis *analysis, const Finding *finding) {
  int step = fault_sites_step(analysis, finding);
  if (step < 0) return (FaultSites){0};
  if (finding->is_cause) return sites_of_cause(analysis, finding);
  const char *words = FINDING_TRAITS[finding->kind].line_words;
  if (words) return (FaultSites){{{SITE_LINE, NO_CELL, step, -1, words}}, 1, false};
  if (finding->event) return sites_of_event(arena, analysis, finding);
  if (finding->fault && finding->cell.buffer < 0) {
    words = arena_printf(
        arena,
        finding->kind == FINDING_API_ERROR ? "CUDA refuses the call on %s" : "the fault on %s",
        describe_line(arena, analysis->trace, finding->fault->lines[0]));
    return (FaultSites){{{SITE_LINE, NO_CELL, step, -1, words}}, 1, false};
  }
  return (FaultSites){{{SITE_CELL, finding->cell, step, -1, ""}}, 1, false};
}
