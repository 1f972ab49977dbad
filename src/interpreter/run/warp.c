#include "interpreter/run/warp.h"

#include "interpreter/checks/order.h"
#include "interpreter/checks/unset.h"
#include "interpreter/record/recorder.h"
#include "interpreter/run/access.h"
#include "interpreter/run/builtins.h"
#include "interpreter/run/calls.h"
#include "interpreter/run/compute.h"
#include "interpreter/run/exchange.h"
#include "interpreter/run/hurry.h"
#include "interpreter/watch/watch.h"

// What the warp does after an instruction.
typedef enum { GO_ON, CHOOSE_AGAIN, GIVE_WAY } Next;

static void add_strand(Warp *warp, Strand strand) {
  if (strand.lanes) warp->strands[warp->strand_count++] = strand;
}

// Leaves `lanes` in the strand, and makes the rest a strand of their own at `pc`.
static void split(Warp *warp, Strand *strand, uint32_t lanes, int pc) {
  add_strand(warp, (Strand){strand->context, pc, strand->lanes & ~lanes, STRAND_READY});
  strand->lanes = lanes;
}

static void merge_strands(Warp *warp) {
  for (int i = warp->strand_count - 1; i >= 0; i--) {
    Strand *strand = &warp->strands[i];
    for (int other = 0; other < i && strand->lanes; other++) {
      Strand *same = &warp->strands[other];
      if (!same->lanes || same->pc != strand->pc || same->context != strand->context ||
          same->state != strand->state)
        continue;
      same->lanes |= strand->lanes;
      strand->lanes = 0;
    }
    if (!strand->lanes) *strand = warp->strands[--warp->strand_count];
  }
}

static uint32_t lanes_in(const Warp *warp, StrandState state) {
  uint32_t lanes = 0;
  for (int i = 0; i < warp->strand_count; i++)
    if (warp->strands[i].state == state) lanes |= warp->strands[i].lanes;
  return lanes;
}

// A schedule that was asked for runs one lane at a time.
static Strand *choose_lane(Worker *worker, Warp *warp, Schedule schedule) {
  uint32_t ready = lanes_in(warp, STRAND_READY);
  if (!ready) return NULL;
  int count = count_lanes(ready);
  int skipped = schedule == SCHEDULE_FORWARD   ? 0
                : schedule == SCHEDULE_REVERSE ? count - 1
                                               : random_below(&worker->random, count);
  while (skipped--) ready &= ready - 1;
  Strand *strand = warp->strands;
  while (!(strand->lanes >> first_lane(ready) & 1)) strand++;
  split(warp, strand, 1U << first_lane(ready), strand->pc);
  return strand;
}

// `limit` is where it would catch up with another.
static Strand *choose_strand(Warp *warp, int *limit) {
  Strand *chosen = NULL;
  for (int i = 0; i < warp->strand_count; i++) {
    Strand *strand = &warp->strands[i];
    if (strand->state == STRAND_READY && (!chosen || calls_is_behind(strand, chosen)))
      chosen = strand;
  }
  for (int i = 0; chosen && i < warp->strand_count; i++) {
    const Strand *other = &warp->strands[i];
    const Context *context = other->context;
    int pc = other->pc;
    for (; context->depth > chosen->context->depth; context = context->caller)
      pc = context->call_pc + 1;
    if (other->state == STRAND_READY && context == chosen->context && pc > chosen->pc &&
        pc < *limit)
      *limit = pc;
  }
  return chosen;
}

static uint32_t guarded_lanes(const WarpStep *step) {
  const Instruction *instruction = step->instruction;
  const Register *guard = &step->registers[instruction->guard];
  if (instruction->traits & IS_OWN) unset_check(step, guard, "decides a branch");
  if (step->block->is_recorded) record_use(step, guard, EVENT_TEST);
  uint32_t lanes = quick_mask(guard->values);
  return step->lanes & (instruction->guard_is_negated ? ~lanes : lanes);
}

static Next end_lap(Warp *warp, Strand *strand, int64_t most) {
  warp->laps++;
  bool spins = warp->polled && warp->polled == warp->last_polled;
  if (warp->polled) warp->last_polled = warp->polled;
  warp->polled = 0;
  if (spins || warp->laps % LAPS_BEFORE_PARKING == 0) strand->state = STRAND_PARKED;
  if (warp->laps % LAPS_A_TURN == 0 || (most && warp->laps > most)) return GIVE_WAY;
  return spins ? CHOOSE_AGAIN : GO_ON;
}

static Next branch(const WarpStep *step, Strand *strand, int target) {
  bool goes_back = target <= strand->pc;
  if (step->instruction->traits & RETURNS) step->warp->returned |= strand->lanes;
  strand->pc = target;
  return goes_back ? end_lap(step->warp, strand, step_machine(step)->options.most_laps) : GO_ON;
}

static Next branch_by_table(const WarpStep *step, Strand *strand) {
  const IntArray *targets = step->instruction->targets;
  const uint64_t *indices = step_operand(step, 0)->values;
  uint32_t index = (uint32_t)indices[first_lane(step->lanes)], lanes = 0;
  unset_check(step, step_operand(step, 0), "decides a branch");
  FOR_LANES (lane, step->lanes) lanes |= (uint32_t)((uint32_t)indices[lane] == index) << lane;
  split(step->warp, strand, lanes, strand->pc);
  branch(step, strand, index < (uint32_t)targets->count ? targets->items[index] : strand->pc + 1);
  return GIVE_WAY;
}

static Next wait_as(Strand *strand, StrandState state) {
  strand->state = state;
  return CHOOSE_AGAIN;
}

static Next leave(const WarpStep *step, Strand *strand) {
  if (step->instruction->opcode == DO_RET && strand->context->caller) {
    *strand = calls_return(step);
    return CHOOSE_AGAIN;
  }
  if (step->instruction->opcode == DO_EXIT) step->warp->returned |= strand->lanes;
  step->warp->gone |= strand->lanes;
  step->worker->tally.changes++;
  strand->lanes = 0;
  return CHOOSE_AGAIN;
}

static Next call(const WarpStep *step, Strand *strand) {
  Strand inner = calls_enter(step);
  if (!inner.lanes) return GIVE_WAY;
  split(step->warp, strand, inner.lanes, strand->pc);
  *strand = inner;
  return CHOOSE_AGAIN;
}

// An instruction that may send the strand's lanes elsewhere, or make them wait.
static Next steer(const WarpStep *step, Strand *strand) {
  const Run *run = step->worker->run;
  SourceLine line = step_line(step);
  switch (step->instruction->opcode) {
    case DO_BRA: return branch(step, strand, step->instruction->target);
    case DO_BRX: return branch_by_table(step, strand);
    case DO_CALL: return call(step, strand);
    case DO_RET:
    case DO_EXIT: return leave(step, strand);
    case DO_GRID_SYNC:
      if (run->launch->is_cooperative) return wait_as(strand, STRAND_AT_BARRIER);
      builtin_run(step);
      return GIVE_WAY;
    case DO_BAR:
      if (line.source || !line.line || line.line != run->machine->options.dropped_line ||
          step->instruction->result_count)
        return wait_as(strand, STRAND_AT_BARRIER);
      strand->pc++;
      return GO_ON;
    default: return wait_as(strand, STRAND_AT_EXCHANGE);
  }
}

static bool steers(Opcode opcode) {
  return (opcode >= DO_SHFL && opcode <= DO_CALL && opcode != DO_ACTIVEMASK) || opcode == DO_RET ||
         opcode == DO_EXIT;
}

static Next act(const WarpStep *step) {
  const Run *run = step->worker->run;
  switch (step->instruction->opcode) {
    case DO_LD:
    case DO_ST:
      access_run(step);
      // Another thread may then come between this one's load and its store.
      if (run->machine->options.schedule == SCHEDULE_RANDOM &&
          random_below(&step->worker->random, 2))
        return GIVE_WAY;
      break;
    // Warps take turns at atomics, or each would wait for all of its neighbour's.
    case DO_ATOM: access_run(step); return GIVE_WAY;
    case DO_SPECIAL:
    case DO_LOCAL_ADDRESS:
    case DO_ACTIVEMASK: compute_special(step); break;
    case DO_FENCE:
      if (step->block->is_checked) order_fence(step, step->lanes);
      break;
    case DO_SLEEP:
    case DO_NOTHING: break;
    default: builtin_run(step);
  }
  return run->stopped ? GIVE_WAY : GO_ON;
}

static Next run_strand(Worker *worker, Block *block, Warp *warp, Strand *strand, int limit) {
  WarpStep step = step_at(worker, block, warp, strand);
  const Instruction *instructions = strand->context->code->instructions.items;
  Next next = GO_ON;
  bool hurries = !block->is_recorded && !block->watch;
  while (next == GO_ON) {
    if (hurries) hurry_run(&step, strand, limit);
    if (strand->pc >= limit) return CHOOSE_AGAIN;
    const Instruction *instruction = step.instruction = &instructions[strand->pc];
    step.lanes = strand->lanes;
    if (block->watch) watch_instruction(&step);
    if (instruction->has_guard && !(step.lanes = guarded_lanes(&step))) {
      strand->pc++;
    } else if (instruction->opcode <= DO_LAST_ARITHMETIC) {
      compute(&step);
      strand->pc++;
    } else if (!steers(instruction->opcode)) {
      next = act(&step);
      strand->pc++;
    } else {
      bool parts = step.lanes != strand->lanes;
      split(warp, strand, step.lanes, strand->pc + 1);
      next = steer(&step, strand);
      if (parts && next == GO_ON) next = CHOOSE_AGAIN;
    }
  }
  return next;
}

static void unpark(Warp *warp) {
  for (int i = 0; i < warp->strand_count; i++)
    if (warp->strands[i].state == STRAND_PARKED) warp->strands[i].state = STRAND_READY;
}

bool warp_run(Worker *worker, Block *block, Warp *warp, bool *is_spinning) {
  Schedule schedule = worker->run->machine->options.schedule;
  *is_spinning = false;
  if (!lanes_in(warp, STRAND_READY)) unpark(warp);
  for (;;) {
    merge_strands(warp);
    if (exchange_run(worker, block, warp, false)) continue;
    int limit = INT32_MAX;
    Strand *strand = schedule ? choose_lane(worker, warp, schedule) : choose_strand(warp, &limit);
    if (strand) {
      if (run_strand(worker, block, warp, strand, limit) == GIVE_WAY) return true;
    } else if (lanes_in(warp, STRAND_PARKED)) {
      return *is_spinning = true;
    } else if (!exchange_run(worker, block, warp, true)) {
      return false;
    }
  }
}
