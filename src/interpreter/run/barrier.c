#include "interpreter/run/barrier.h"

#include "base/text.h"
#include "interpreter/checks/order.h"
#include "interpreter/checks/unset.h"
#include "interpreter/faults.h"
#include "interpreter/levels.h"
#include "interpreter/record/recorder.h"
#include "interpreter/run/calls.h"
#include "interpreter/words.h"

// Where the block's threads are.
typedef struct {
  WarpStep first, other;  // The second has no lanes unless some wait at another barrier.
  int arrived, at_first, returned, ended, votes;
  int first_ended;
  uint32_t level;
} Arrivals;

static void count_strand(Arrivals *arrivals, const WarpStep *step) {
  const Instruction *instruction = step->instruction;
  arrivals->arrived += count_lanes(step->lanes);
  if (step->context == arrivals->first.context && instruction == arrivals->first.instruction)
    arrivals->at_first += count_lanes(step->lanes);
  else if (!arrivals->other.lanes)
    arrivals->other = *step;
  if (!instruction->result_count || instruction->opcode != DO_BAR) return;
  const Register *votes = step_operand(step, 1);
  unset_check(step, votes, "is counted by a barrier");
  if (step->block->is_recorded) record_use(step, votes, EVENT_TEST);
  FOR_LANES (lane, step->lanes)
    arrivals->votes += (int)((votes->values[lane] ^ instruction->negated >> 1) & 1);
}

// Of two barriers the earlier is to blame, since the other threads went round it.
static WarpStep earliest_step(Worker *worker, Block *block) {
  WarpStep step = {0};
  const Strand *earliest = NULL;
  for (Warp *warp = block->warps; warp < block->warps + worker->run->warps; warp++)
    for (const Strand *strand = warp->strands; strand < warp->strands + warp->strand_count;
         strand++)
      if (!earliest || calls_is_behind(strand, earliest))
        step = step_at(worker, block, warp, earliest = strand);
  return step;
}

static Arrivals count_arrivals(Worker *worker, Block *block) {
  Arrivals arrivals = {.first = earliest_step(worker, block)};
  for (int w = 0; w < worker->run->warps; w++) {
    Warp *warp = &block->warps[w];
    int absent = warp->first_thread + WARP_LANES - worker->run->threads;
    uint32_t ended = warp->gone & ~warp->returned & (absent > 0 ? ALL_LANES >> absent : ALL_LANES);
    if (ended && !arrivals.ended)
      arrivals.first_ended = warp->first_thread + (int)first_lane(ended);
    arrivals.ended += count_lanes(ended);
    arrivals.returned += count_lanes(warp->gone & warp->returned);
    uint32_t level = levels_highest(worker, warp, ~warp->gone);
    if (level > arrivals.level) arrivals.level = level;
    for (int i = 0; i < warp->strand_count; i++) {
      WarpStep step = step_at(worker, block, warp, &warp->strands[i]);
      count_strand(&arrivals, &step);
    }
  }
  return arrivals;
}

// "line 7, as called from line 14", as far out as is needed to tell it from the other's.
static const char *path_text(Found *found, const WarpStep *step, const WarpStep *other) {
  Machine *machine = step_machine(step);
  SourceLine line = step_line(step);
  const char *text = words_line(machine, line);
  found_add_line(found, line);
  for (const Context *context = step->context; context->caller; context = context->caller) {
    bool is_shared = false;
    for (const Context *theirs = other->context; theirs; theirs = theirs->caller)
      is_shared |= theirs == context;
    if (is_shared) break;
    if (lines_equal(context->line, line) || !context->line.line) continue;
    line = context->line;
    found_add_line(found, line);
    text = arena_printf(machine->arena, "%s, called from %s", text, words_line(machine, line));
  }
  return text;
}

static void report_divergence(const Arrivals *arrivals) {
  const WarpStep *step = &arrivals->first, *other = &arrivals->other;
  Run *run = step->worker->run;
  Arena *arena = run->machine->arena;
  Actor actor = step_actor(step, first_lane(step->lanes));
  run->is_unsafe = true;
  Found *found = report_open(step, FINDING_BARRIER_DIVERGENCE, false, actor);
  if (!found) return;
  const char *where = path_text(found, step, other), *rest;
  if (other->lanes) {
    found->actors[1] = step_actor(other, first_lane(other->lanes));
    rest = arena_printf(arena, "%s waits at the one on %s", words_thread(run, found->actors[1]),
                        path_text(found, other, step));
  } else {
    rest = arena_printf(
        arena, "%s goes round it",
        words_thread(run, (Actor){.block = actor.block, .thread = arrivals->first_ended}));
  }
  report_close(step, found,
               "In %s, only %s of the block's %s threads %s the barrier on %s: %s. All must "
               "reach the same one, or a GPU may hang or go on too soon.",
               run->launch->kernel->name, text_grouped(arena, arrivals->at_first),
               text_grouped(arena, run->threads - arrivals->returned),
               arrivals->at_first == 1 ? "reaches" : "reach", where, rest);
}

static void let_go(const WarpStep *step, Strand *strand, const Arrivals *arrivals) {
  const Instruction *instruction = step->instruction;
  int result = instruction->mode == MODE_POPC  ? arrivals->votes
               : instruction->mode == MODE_AND ? arrivals->votes == arrivals->arrived
                                               : arrivals->votes > 0;
  FOR_LANES (lane, instruction->result_count ? step->lanes : 0)
    register_set(step_result(step, 0), lane, (uint64_t)result);
  levels_raise(step->warp, step->lanes, arrivals->level);
  strand->pc++;
  strand->state = STRAND_READY;
}

bool barrier_pass(Worker *worker, Block *block) {
  Arrivals arrivals = count_arrivals(worker, block);
  if (!arrivals.first.worker || !arrivals.arrived) return false;
  const WarpStep *step = &arrivals.first;
  if ((arrivals.other.lanes || arrivals.ended) && !worker->run->is_library)
    report_divergence(&arrivals);
  block->barrier_line = step_line(step).line;
  if (block->is_recorded)
    record_barrier(
        step, (Barrier){.block = block->drawn,
                        .ordinal = (int)block->interval,
                        .line = block->barrier_line,
                        .arrived = arrivals.arrived,
                        .other_line = arrivals.other.lanes ? step_line(&arrivals.other).line : 0,
                        .returned = arrivals.returned});
  if (block->is_checked) order_barrier(step);
  block->waits_for_grid = step->instruction->opcode == DO_GRID_SYNC;
  block->has_cooperated = true;
  if (++block->interval > worker->tally.barriers) worker->tally.barriers = block->interval;
  for (int w = 0; w < worker->run->warps; w++) {
    Warp *warp = &block->warps[w];
    // A return that led to this barrier was from an inner function.
    warp->returned &= warp->gone;
    for (int i = 0; i < warp->strand_count; i++) {
      WarpStep waiting = step_at(worker, block, warp, &warp->strands[i]);
      let_go(&waiting, &warp->strands[i], &arrivals);
    }
  }
  return true;
}
