// What must hold for every algorithm, on the CPU back end.
#include "running/cases.h"

static void check_steps(const Analysis *analysis) {
  const Step *last = &ARRAY_LAST(analysis->steps);
  // The steps count events; the totals were counted by the recorder as it ran.
  assert_int_equal(last->so_far.work, analysis->counters.work);
  assert_int_equal(last->so_far.span, analysis->counters.span);
  assert_int_equal(last->so_far.barriers, analysis->counters.barriers);
  assert_int_equal(last->so_far.launches, analysis->counters.launches);
  assert_int_equal(last->so_far.steps_on_p, analysis->counters.steps_on_p);

  for (int i = 0; i < analysis->writes.count; i++) {
    const Write *write = &analysis->writes.items[i];
    for (int s = write->first_source; s < write->first_source + write->source_count; s++) {
      int source = analysis->sources.items[s].write;
      assert_in_range(source, 0, i);
      assert_true(analysis->writes.items[source].row < write->row);
    }
  }
}

static void check_drawn_output(const Analysis *analysis) {
  const Trace *trace = analysis->trace;
  int buffer = 0;
  while (trace->buffers.items[buffer].role != ROLE_OUTPUT) buffer++;
  for (int i = 0; i < trace->output.count; i++)
    assert_true(
        value_equal(analysis_value_at(analysis, (Cell){buffer, i}, analysis->steps.count - 1),
                    trace->output.values[i]));
}

static void check_counting_alone(Arena *arena, const Case *run, const Analysis *drawn) {
  const Analysis *counted = running_analyse(arena, run->algorithm->name,
                                            arena_printf(arena, "%s; counts-only", run->flags));
  assert_int_equal(counted->trace->events.count, 0);
  assert_int_equal(counted->correct, drawn->correct);
  assert_int_equal(counted->counters.barriers, drawn->counters.barriers);
  assert_int_equal(counted->counters.span, drawn->counters.span);
  for (int level = 0; level < drawn->counters.span; level++)
    assert_int_equal(counted->trace->work_at_level.items[level],
                     drawn->trace->work_at_level.items[level]);
}

static void check_findings(const Case *run, const Analysis *analysis) {
  for (int i = 0; i < analysis->findings.count; i++) {
    const Finding *finding = &analysis->findings.items[i];
    bool expected = finding->kind == FINDING_OVERFLOW ||
                    (finding->kind == FINDING_WRONG_RESULT && !run->must_be_correct);
    if (!expected) fail_msg("%s %.300s: %s", run->algorithm->name, run->flags, finding->message);
  }
  assert_true(analysis->correct || !run->must_be_correct);
}

static void holds_for(void **state) {
  Arena *arena = arena_new();
  CaseArray cases = cases_for(test_arena(), *state);
  for (int i = 0; i < cases.count; i++) {
    const Case *run = &cases.items[i];
    const Analysis *analysis = running_analyse(arena, run->algorithm->name, run->flags);
    check_findings(run, analysis);
    check_steps(analysis);
    check_drawn_output(analysis);
    if (i % 5 == 0) check_counting_alone(arena, run, analysis);
    arena_clear(arena);
  }
  arena_free(arena);
}

int main(void) {
  return cases_test_each_algorithm("properties", holds_for);
}
