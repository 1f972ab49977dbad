#include "figure/comparison.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "figure/run_words.h"

static int last_step(const Analysis *analysis) {
  return int_max(analysis->steps.count - 1, 0);
}

// When each step of a run is over.
static const int64_t *end_times(Arena *arena, const Analysis *analysis, int64_t processors) {
  if (processors && analysis->steps.count) return analysis_steps_on_p(arena, analysis, processors);
  int64_t *times = ARENA_ARRAY(arena, int64_t, last_step(analysis) + 1);
  for (int step = 0; step <= last_step(analysis); step++) times[step] = step;
  return times;
}

Comparison *comparison_new(Arena *arena, const Analysis *const *runs, int count) {
  Comparison *comparison = ARENA_NEW(arena, Comparison);
  *comparison = (Comparison){.count = count, .processors = runs[0]->trace->run.processors};
  const int64_t *times[MAX_SIDES];
  for (int side = 0; side < count; side++) {
    comparison->sides[side] = runs[side];
    times[side] = end_times(arena, runs[side], comparison->processors);
  }
  ComparisonFrame frame = {.time = 0};
  for (;;) {
    ARRAY_PUSH(arena, comparison->frames, frame);
    int64_t next[MAX_SIDES];
    frame.time = INT64_MAX;
    for (int side = 0; side < count; side++) {
      next[side] = frame.steps[side] < last_step(runs[side]) ? times[side][frame.steps[side] + 1]
                                                             : INT64_MAX;
      if (next[side] < frame.time) frame.time = next[side];
    }
    if (frame.time == INT64_MAX) return comparison;
    for (int side = 0; side < count; side++) {
      frame.advanced[side] = next[side] == frame.time;
      frame.steps[side] += frame.advanced[side];
    }
  }
}

static const ComparisonFrame *frame_at(const Comparison *comparison, int frame) {
  return &comparison->frames.items[int_clamp(frame, 0, comparison->frames.count - 1)];
}

static bool is_done(const Comparison *comparison, int frame, int side) {
  return frame_at(comparison, frame)->steps[side] == last_step(comparison->sides[side]);
}

static int64_t work_so_far(const Comparison *comparison, int frame, int side) {
  const Analysis *analysis = comparison->sides[side];
  if (!analysis->steps.count || is_done(comparison, frame, side)) return analysis->counters.work;
  return analysis->steps.items[frame_at(comparison, frame)->steps[side]].so_far.work;
}

static const char *title_of(const Comparison *comparison, int side) {
  return comparison->sides[side]->trace->run.title;
}

const char *comparison_title(Arena *arena, const Comparison *comparison) {
  const char *titles[MAX_SIDES];
  for (int side = 0; side < comparison->count; side++) titles[side] = title_of(comparison, side);
  return text_series(arena, titles, comparison->count);
}

// "17 additions"
static const char *operations(Arena *arena, const Comparison *comparison, int frame, int side) {
  const RunDescription *run = &comparison->sides[side]->trace->run;
  int64_t work = work_so_far(comparison, frame, side);
  // A dot product multiplies as well, and "7 last operations" would be misread.
  const Analysis *analysis = comparison->sides[side];
  bool has_one_op = run->uses_op && run->op != OP_LAST &&
                    (!analysis->writes.count || ARRAY_LAST(analysis->writes).folded);
  return arena_printf(arena, "%s %s%s", text_grouped(arena, work),
                      has_one_op ? op_noun(run->op) : "operation", text_plural(work));
}

static const char *processors_text(Arena *arena, const Comparison *comparison) {
  return arena_printf(arena, "%s processor%s", text_grouped(arena, comparison->processors),
                      text_plural(comparison->processors));
}

// A program makes its own input, which only may be the other side's.
static bool share_input(const Trace *left, const Trace *right) {
  if (!left->program && !right->program) return true;
  if ((left->program && !left->program->is_drawn_whole) ||
      (right->program && !right->program->is_drawn_whole))
    return false;
  for (int i = 0; i < left->input.count && i < right->input.count; i++)
    if (!value_equal(left->input.values[i], right->input.values[i])) return false;
  return left->input.count > 0 && left->input.count == right->input.count;
}

static const char *opening_caption(Arena *arena, const Comparison *comparison) {
  bool is_shared = true;
  for (int side = 1; side < comparison->count; side++)
    is_shared &= share_input(comparison->sides[0]->trace, comparison->sides[side]->trace);
  const char *names = arena_printf(arena, "%s %s", comparison_title(arena, comparison),
                                   is_shared               ? "start from the same input"
                                   : comparison->count > 2 ? "do not all have the same input"
                                                           : "each have their own input");
  if (!comparison->processors) return arena_printf(arena, "%s.", names);
  return arena_printf(arena, "%s, each on %s. Time is a model's, not a measurement.", names,
                      processors_text(arena, comparison));
}

// Two that do the same work with the same span may still differ in how they meet the hardware.
static const char *tie_caption(Arena *arena, const Comparison *comparison, int frame) {
  const Analysis *left = comparison->sides[0], *right = comparison->sides[1];
  const struct {
    const char *noun;
    int64_t left, right;
  } costs[] = {{"Global accesses", left->counters.global_reads + left->counters.global_writes,
                right->counters.global_reads + right->counters.global_writes},
               {"Divergent warps", left->memory.divergent_warps, right->memory.divergent_warps},
               {"Requests in bank conflict", left->memory.conflicted_requests,
                right->memory.conflicted_requests}};
  const char *both = arena_printf(arena, "Both took %s with a span of %s.",
                                  operations(arena, comparison, frame, 0),
                                  text_grouped(arena, left->counters.span));
  for (int i = 0; i < COUNT_OF(costs); i++)
    if (costs[i].left != costs[i].right)
      return arena_printf(arena, "%s %s: %s in %s, %s in %s.", both, costs[i].noun,
                          text_grouped(arena, costs[i].left), title_of(comparison, 0),
                          text_grouped(arena, costs[i].right), title_of(comparison, 1));
  return both;
}

static const char *closing_caption(Arena *arena, const Comparison *comparison, int frame) {
  const Counters *left = &comparison->sides[0]->counters, *right = &comparison->sides[1]->counters;
  if (!comparison->processors && left->work == right->work && left->span == right->span)
    return tie_caption(arena, comparison, frame);
  if (!comparison->processors)
    return arena_printf(arena, "%s took %s with a span of %s; %s took %s with a span of %s.",
                        title_of(comparison, 0), operations(arena, comparison, frame, 0),
                        text_grouped(arena, left->span), title_of(comparison, 1),
                        text_grouped(arena, right->work), text_grouped(arena, right->span));
  int64_t times[2];
  for (int side = 0; side < 2; side++)
    times[side] = counters_steps_on_p(comparison->sides[side]->trace, comparison->processors);
  int winner = times[1] < times[0];
  if (times[0] == times[1])
    return arena_printf(arena, "On %s the model gives a tie: both finish at time %s.",
                        processors_text(arena, comparison), text_grouped(arena, times[0]));
  return arena_printf(arena, "On %s %s wins in this model: it finishes at time %s, and %s at %s.",
                      processors_text(arena, comparison), title_of(comparison, winner),
                      text_grouped(arena, times[winner]), title_of(comparison, !winner),
                      text_grouped(arena, times[!winner]));
}

// On P processors, "steps" are the model's, and the counters show those.
static const char *steps_text(Arena *arena, const Comparison *comparison, int count) {
  static const char *const NOUNS[2][2] = {{"step", "steps"}, {"pass", "passes"}};
  return arena_printf(arena, "%s %s", text_grouped(arena, count),
                      NOUNS[comparison->processors > 0][count != 1]);
}

static const char *what_is_left(Arena *arena, const Comparison *comparison, int frame, int side) {
  const Analysis *analysis = comparison->sides[side];
  int step = frame_at(comparison, frame)->steps[side];
  const Step *now = &analysis->steps.items[step];
  if (now->work > 0 && 2 * now->so_far.work == analysis->counters.work) return "is half way";
  return arena_printf(arena, "has %s to go",
                      steps_text(arena, comparison, last_step(analysis) - step));
}

// Work is known only at the end of a step, and one side may be in the middle of one.
static const char *timed_caption(Arena *arena, const Comparison *comparison, int frame) {
  const ComparisonFrame *at = frame_at(comparison, frame);
  return arena_printf(arena, "On %s, by time %s, %s has finished %s of its %s and %s %s of its %s.",
                      processors_text(arena, comparison), text_grouped(arena, at->time),
                      title_of(comparison, 0), text_grouped(arena, at->steps[0]),
                      steps_text(arena, comparison, last_step(comparison->sides[0])),
                      title_of(comparison, 1), text_grouped(arena, at->steps[1]),
                      text_grouped(arena, last_step(comparison->sides[1])));
}

static const char *verdict(Arena *arena, const Comparison *comparison) {
  bool left = comparison->sides[0]->correct, right = comparison->sides[1]->correct;
  for (int side = 0; side < 2; side++)
    if (trace_is_whole_program(comparison->sides[side]->trace))
      return left && right   ? ""
             : left == right ? " Both go wrong."
                             : arena_printf(arena, " %s goes wrong.", title_of(comparison, left));
  if (left == right) return left ? "" : " Neither gives the serial answer.";
  return arena_printf(arena, " Only %s gives the serial answer.", title_of(comparison, right));
}

// What sets two kernels on matrices apart, where it is not their work. NULL for other runs.
static const char *memory_caption(Arena *arena, const Comparison *comparison, int frame) {
  const Analysis *left = comparison->sides[0], *right = comparison->sides[1];
  if (comparison->processors || !analysis_makes_matrix(left) || !analysis_makes_matrix(right))
    return NULL;
  bool is_over = is_done(comparison, frame, 0) && is_done(comparison, frame, 1), is_whole = true;
  int64_t reads[2];
  for (int side = 0; side < 2; side++) {
    const Analysis *own = comparison->sides[side];
    is_whole &= !own->trace->program || own->trace->program->is_drawn_whole;
    reads[side] =
        is_over ? own->counters.global_reads
                : own->steps.items[frame_at(comparison, frame)->steps[side]].so_far.global_reads;
  }
  const char *names[] = {title_of(comparison, 0), title_of(comparison, 1)};
  if (!is_over)
    return is_whole
               ? arena_printf(arena, "So far %s has made %s reads of global memory, and %s %s.",
                              names[0], text_grouped(arena, reads[0]), names[1],
                              text_grouped(arena, reads[1]))
               : NULL;
  int less = reads[1] < reads[0];
  if (reads[less] > 0 && reads[0] != reads[1])
    return arena_printf(arena, "%s made %s reads of global memory: %.3g times the %s of %s.",
                        names[!less], text_grouped(arena, reads[!less]),
                        (double)reads[!less] / (double)reads[less],
                        text_grouped(arena, reads[less]), names[less]);
  if (!is_whole) return NULL;
  if (left->memory.sectors != right->memory.sectors)
    return arena_printf(arena, "Both read as many cells, but %s moved %s sectors and %s %s.",
                        names[0], text_grouped(arena, left->memory.sectors), names[1],
                        text_grouped(arena, right->memory.sectors));
  if (left->memory.conflicted_requests == right->memory.conflicted_requests) return NULL;
  return arena_printf(
      arena, "Both moved as many sectors, but %s had %s requests in bank conflict and %s %s.",
      names[0], text_grouped(arena, left->memory.conflicted_requests), names[1],
      text_grouped(arena, right->memory.conflicted_requests));
}

// "A 17, B 11 and C 14"
static const char *listed(Arena *arena, const Comparison *comparison, const int64_t *numbers) {
  const char *entries[MAX_SIDES];
  for (int side = 0; side < comparison->count; side++)
    entries[side] = arena_printf(arena, "%s %s", title_of(comparison, side),
                                 text_grouped(arena, numbers[side]));
  return text_series(arena, entries, comparison->count);
}

// "A and B (14)", or "all (14)".
static const char *leaders(Arena *arena, const Comparison *comparison, const int64_t *numbers) {
  const char *titles[MAX_SIDES];
  int64_t least = INT64_MAX;
  int count = 0;
  for (int side = 0; side < comparison->count; side++) {
    if (numbers[side] < least) least = numbers[side], count = 0;
    if (numbers[side] == least) titles[count++] = title_of(comparison, side);
  }
  return arena_printf(arena, "%s (%s)",
                      count == comparison->count ? "a tie" : text_series(arena, titles, count),
                      text_grouped(arena, least));
}

static const char *faults_of_several(Arena *arena, const Comparison *comparison) {
  const char *titles[MAX_SIDES];
  int count = 0;
  for (int side = 0; side < comparison->count; side++)
    if (!comparison->sides[side]->correct) titles[count++] = title_of(comparison, side);
  return count ? arena_printf(arena, " %s %s wrong.", text_series(arena, titles, count),
                              count > 1 ? "go" : "goes")
               : "";
}

// Three or four are a table to be read out, and in the end only the best are named.
static const char *caption_of_several(Arena *arena, const Comparison *comparison, int frame) {
  int64_t work[MAX_SIDES] = {0}, time[MAX_SIDES] = {0}, reads[MAX_SIDES] = {0};
  bool is_over = true, are_matrices = true;
  for (int side = 0; side < comparison->count; side++) {
    const Analysis *run = comparison->sides[side];
    work[side] = work_so_far(comparison, frame, side);
    time[side] = comparison->processors ? counters_steps_on_p(run->trace, comparison->processors)
                                        : run->counters.span;
    reads[side] = run->counters.global_reads;
    is_over &= is_done(comparison, frame, side);
    are_matrices &= analysis_makes_matrix(run);
  }
  if (!is_over && frame <= 0) return opening_caption(arena, comparison);
  if (!is_over)
    return arena_printf(arena, "Work by %s %s: %s.", comparison->processors ? "time" : "step",
                        text_grouped(arena, frame_at(comparison, frame)->time),
                        listed(arena, comparison, work));
  const char *faults = faults_of_several(arena, comparison);
  if (comparison->processors)
    return arena_printf(arena, "On %s the model's finishing times are: %s.%s",
                        processors_text(arena, comparison), listed(arena, comparison, time),
                        faults);
  return arena_printf(arena, "Least work: %s. %s: %s.%s", leaders(arena, comparison, work),
                      are_matrices ? "Fewest global reads" : "Shortest span",
                      leaders(arena, comparison, are_matrices ? reads : time), faults);
}

const char *comparison_caption(Arena *arena, const Comparison *comparison, int frame) {
  if (comparison->count > 2) return caption_of_several(arena, comparison, frame);
  bool done[] = {is_done(comparison, frame, 0), is_done(comparison, frame, 1)};
  const char *memory = memory_caption(arena, comparison, frame);
  if (done[0] && done[1])
    return arena_printf(arena, "%s%s", memory ? memory : closing_caption(arena, comparison, frame),
                        verdict(arena, comparison));
  if (frame <= 0) return opening_caption(arena, comparison);
  if (memory) return memory;
  int first = done[1], second = !first;
  const char *spent = text_grouped(arena, work_so_far(comparison, frame, second));
  if (done[first])
    return arena_printf(arena, "%s is done after %s. %s has spent %s and %s.",
                        title_of(comparison, first), operations(arena, comparison, frame, first),
                        title_of(comparison, second), spent,
                        what_is_left(arena, comparison, frame, second));
  int64_t time = frame_at(comparison, frame)->time;
  if (comparison->processors) return timed_caption(arena, comparison, frame);
  if (work_so_far(comparison, frame, 0) == work_so_far(comparison, frame, 1))
    return arena_printf(arena, "After %s step%s, each has spent %s.", text_grouped(arena, time),
                        text_plural(time), operations(arena, comparison, frame, 0));
  return arena_printf(arena, "After %s step%s, %s has spent %s and %s %s.",
                      text_grouped(arena, time), text_plural(time), title_of(comparison, 0),
                      operations(arena, comparison, frame, 0), title_of(comparison, 1), spent);
}

const char *comparison_progress(Arena *arena, const Comparison *comparison, int frame, int side) {
  int step = frame_at(comparison, frame)->steps[side], finish = 0;
  const Analysis *analysis = comparison->sides[side];
  if (!is_done(comparison, frame, side)) {
    const char *phase = analysis->steps.items[step].phase;
    return step == 0 || strstr(analysis->trace->run.result, phase) ? "" : phase;
  }
  while (!is_done(comparison, finish, side)) finish++;
  return arena_printf(arena, "finished at %s %s", comparison->processors ? "time" : "step",
                      text_grouped(arena, frame_at(comparison, finish)->time));
}

const char *comparison_subtitle(Arena *arena, const Comparison *comparison, int frame, int side) {
  return run_words_join(arena, run_words_result(&comparison->sides[side]->trace->run),
                        comparison_progress(arena, comparison, frame, side));
}

const char *comparison_phase(const Comparison *comparison, int frame) {
  const ComparisonFrame *at = frame_at(comparison, frame);
  // Of those that moved, the longest run.
  int side = -1;
  for (int other = 0; other < comparison->count; other++)
    if (side < 0 || at->advanced[other] > at->advanced[side] ||
        (at->advanced[other] == at->advanced[side] &&
         last_step(comparison->sides[other]) >= last_step(comparison->sides[side])))
      side = other;
  const Analysis *analysis = comparison->sides[side];
  return analysis->steps.count ? analysis->steps.items[at->steps[side]].phase : "";
}

const char *comparison_position(Arena *arena, const Comparison *comparison, int frame) {
  return arena_printf(arena, "%s %s of %s", comparison->processors ? "time" : "step",
                      text_grouped(arena, frame_at(comparison, frame)->time),
                      text_grouped(arena, ARRAY_LAST(comparison->frames).time));
}
