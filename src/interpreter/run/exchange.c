#include "interpreter/run/exchange.h"

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/checks/order.h"
#include "interpreter/checks/unset.h"
#include "interpreter/faults.h"
#include "interpreter/levels.h"
#include "interpreter/record/recorder.h"
#include "interpreter/words.h"

// The lanes may have come by different instructions of one kind.
typedef struct {
  uint32_t mask, lanes;
  WarpStep steps[WARP_LANES];  // By strand.
  Held offered[WARP_LANES];
} Exchange;

static uint32_t mask_of(const WarpStep *step, uint32_t lane) {
  const Instruction *instruction = step->instruction;
  if (instruction->opcode == DO_VOTE && instruction->operand_count == 1) return step->lanes;
  return (uint32_t)step_operand(step, instruction->operand_count - 1)->values[lane];
}

static uint32_t lanes_with_mask(const WarpStep *step, uint32_t mask) {
  uint32_t lanes = 0;
  FOR_LANES (lane, step->lanes) lanes |= (uint32_t)(mask_of(step, lane) == mask) << lane;
  return lanes;
}

static void find_arrivals(Exchange *exchange, const WarpStep *first, uint32_t mask) {
  Warp *warp = first->warp;
  exchange->mask = mask;
  exchange->lanes = 0;
  for (int i = 0; i < warp->strand_count; i++) {
    WarpStep *step = &exchange->steps[i];
    *step = step_at(first->worker, first->block, warp, &warp->strands[i]);
    bool is_alike = warp->strands[i].state == STRAND_AT_EXCHANGE &&
                    step->instruction->opcode == first->instruction->opcode &&
                    step->instruction->mode == first->instruction->mode;
    step->lanes = is_alike ? lanes_with_mask(step, mask) : 0;
    exchange->lanes |= step->lanes;
  }
}

static const char *noun(const Instruction *instruction) {
  switch (instruction->opcode) {
    case DO_SHFL: return "shuffle";
    case DO_SYNCWARP: return "__syncwarp()";
    case DO_VOTE: return "vote";
    default: return "warp function";
  }
}

static void report_mask(const WarpStep *step, const Exchange *exchange, uint32_t missing) {
  Run *run = step->worker->run;
  Actor actor = step_actor(step, first_lane(missing ? step->lanes : step->lanes & ~exchange->mask));
  run->is_unsafe = true;
  Found *found = report_open(step, FINDING_INACTIVE_LANE, false, actor);
  if (!found) return;
  const char *fault =
      missing ? arena_printf(run->machine->arena,
                             "names lane %u, but that lane does not make the same call with the "
                             "same mask. A GPU may wait for it for ever",
                             first_lane(missing))
              : arena_printf(run->machine->arena,
                             "leaves out its own lane, %d. Every lane that makes the call must be "
                             "in the mask",
                             actor.thread % WARP_LANES);
  report_close(step, found, "%s calls the %s on %s with the mask 0x%08x, which %s.",
               words_opening(run, actor), noun(step->instruction),
               words_line(run->machine, actor.line), exchange->mask, fault);
}

// -1 if it would be outside the lane's segment.
static int source_lane(const WarpStep *step, int lane) {
  int amount = (int)(step_operand(step, 1)->values[lane] & 31);
  int control = (int)step_operand(step, 2)->values[lane], segment = control >> 8 & 31;
  int limit = (lane & segment) | (control & 31 & ~segment);
  PtxMode mode = step->instruction->mode;
  if (mode == MODE_UP) return lane - amount >= limit ? lane - amount : -1;
  int source = mode == MODE_DOWN   ? lane + amount
               : mode == MODE_BFLY ? lane ^ amount
                                   : (lane & segment) | (amount & ~segment);
  return source <= limit ? source : -1;
}

static Held shuffle(const WarpStep *step, const Exchange *exchange, uint32_t lane,
                    bool *is_within) {
  int source = source_lane(step, (int)lane);
  *is_within = source >= 0;
  if (source < 0) source = (int)lane;
  bool takes_part = exchange->lanes >> source & 1;
  Held held = {.is_data = exchange->offered[lane].is_data};
  if (takes_part)
    held = exchange->offered[source];
  else
    held.garbage = unset_make(step, lane, (Garbage){.kind = GARBAGE_LANE, .offset = source});
  if (!step->block->is_recorded) return held;
  Event met = {.kind = EVENT_WARP, .bits = exchange->mask, .index = source};
  met.flags = takes_part ? 0 : EVENT_INACTIVE_LANE;
  record_event(step, lane, (RawEvent){.event = met});
  if (held.event)
    held.event =
        record_event(step, lane, (RawEvent){.event = {.kind = RAW_FETCH, .a = held.event}});
  return held;
}

static uint64_t vote(const Exchange *exchange, PtxMode mode) {
  uint32_t votes = 0;
  FOR_LANES (lane, exchange->lanes) votes |= (uint32_t)(exchange->offered[lane].bits & 1) << lane;
  if (mode == MODE_BALLOT) return votes;
  return (mode != MODE_ANY && votes == exchange->lanes) || (mode == MODE_ANY && votes) ||
         (mode == MODE_UNI && !votes);
}

static uint32_t matching(const WarpStep *step, const Exchange *exchange, uint32_t lane) {
  PtxType type = step->instruction->type;
  uint32_t equal = 0;
  FOR_LANES (other, exchange->lanes)
    if (!ptx_extended(type, exchange->offered[other].bits ^ exchange->offered[lane].bits))
      equal |= 1U << other;
  return step->instruction->mode == MODE_ANY || equal == exchange->lanes ? equal : 0;
}

static Held reduce(const WarpStep *step, const Exchange *exchange, uint32_t lane) {
  static const struct {
    Opcode opcode;
    const char *name;
  } FORMS[MODE_COUNT] = {
      [MODE_ADD] = {DO_ADD, "__reduce_add_sync"}, [MODE_MIN] = {DO_MIN, "__reduce_min_sync"},
      [MODE_MAX] = {DO_MAX, "__reduce_max_sync"}, [MODE_AND] = {DO_AND, "__reduce_and_sync"},
      [MODE_OR] = {DO_OR, "__reduce_or_sync"},    [MODE_XOR] = {DO_XOR, "__reduce_xor_sync"}};
  PtxMode mode = step->instruction->mode;
  Instruction plain = {.opcode = FORMS[mode].opcode, .type = step->instruction->type};
  Held all = exchange->offered[first_lane(exchange->lanes)];
  Instruction call = {.opcode = DO_REDUX, .type = plain.type, .name = FORMS[mode].name};
  // It is one unit of work, but its record leads back to every lane's value.
  uint32_t latest = 0;
  FOR_LANES (other, exchange->lanes & (exchange->lanes - 1)) {
    if (latest && step->block->is_recorded)
      all.event = record_operation(step, lane, &call, all.event ? all.event : latest, latest,
                                   all.bits, EVENT_DERIVED);
    latest = exchange->offered[other].event;
    Calculation calculation = {.in = {all.bits, exchange->offered[other].bits}};
    calculate(&plain, &calculation);
    all.bits = calculation.out[0];
    all.is_data |= exchange->offered[other].is_data;
    if (!all.garbage) all.garbage = exchange->offered[other].garbage;
  }
  if (all.is_data) levels_add_work(step->worker, step->warp, 1U << lane, 1);
  if (all.is_data && step->block->is_recorded)
    all.event =
        record_operation(step, lane, &call, all.event ? all.event : latest, latest, all.bits, 0);
  return all;
}

static void give_results(const WarpStep *step, const Exchange *exchange) {
  const Instruction *instruction = step->instruction;
  Opcode opcode = instruction->opcode;
  uint64_t votes = opcode == DO_VOTE ? vote(exchange, instruction->mode) : 0;
  if (step->block->is_recorded && (opcode == DO_VOTE || opcode == DO_MATCH))
    record_use(step, step_operand(step, 0), EVENT_TEST);
  FOR_LANES (lane, step->lanes) {
    Held held = {.bits = votes, .garbage = exchange->offered[lane].garbage};
    bool second = false;
    if (opcode == DO_SHFL)
      held = shuffle(step, exchange, lane, &second);
    else if (step->block->is_recorded)
      record_event(
          step, lane,
          (RawEvent){.event = {.kind = EVENT_WARP, .bits = exchange->mask, .index = (int)lane}});
    if (opcode == DO_MATCH) second = (held.bits = matching(step, exchange, lane)) != 0;
    if (opcode == DO_REDUX) held = reduce(step, exchange, lane);
    if (instruction->result_count) register_put(step_result(step, 0), lane, held);
    if (instruction->result_count > 1) register_set(step_result(step, 1), lane, second);
  }
  if (step->block->is_recorded && instruction->result_count)
    record_assignment(step, instruction->results[0]);
}

static void carry_out(Exchange *exchange, const WarpStep *first, uint32_t missing) {
  Warp *warp = first->warp;
  int count = warp->strand_count;
  for (int i = 0; i < count; i++) {
    const WarpStep *step = &exchange->steps[i];
    if (step->lanes && (missing || step->lanes & ~exchange->mask))
      report_mask(step, exchange, missing);
    FOR_LANES (lane, step->lanes) {
      exchange->offered[lane] = register_get(step_operand(step, 0), lane);
      exchange->offered[lane].bits ^= step->instruction->negated & 1;
    }
  }
  levels_raise(warp, exchange->lanes, levels_highest(first->worker, warp, exchange->lanes));
  first->block->has_cooperated = true;
  if (first->block->is_checked)
    order_exchange(first, exchange->lanes, first->instruction->opcode == DO_SYNCWARP);
  for (int i = 0; i < count; i++) {
    const WarpStep *step = &exchange->steps[i];
    Strand *strand = &warp->strands[i];
    if (!step->lanes) continue;
    give_results(step, exchange);
    Strand onward = {strand->context, strand->pc + 1, step->lanes, STRAND_READY};
    strand->lanes &= ~step->lanes;
    *(strand->lanes ? &warp->strands[warp->strand_count++] : strand) = onward;
  }
}

bool exchange_run(Worker *worker, Block *block, Warp *warp, bool is_stuck) {
  Exchange exchange;
  for (int i = 0; i < warp->strand_count; i++) {
    if (warp->strands[i].state != STRAND_AT_EXCHANGE) continue;
    WarpStep step = step_at(worker, block, warp, &warp->strands[i]);
    for (uint32_t rest = step.lanes; rest; rest &= ~exchange.lanes) {
      find_arrivals(&exchange, &step, mask_of(&step, first_lane(rest)));
      uint32_t missing = exchange.mask & ~warp->gone & ~exchange.lanes;
      if (missing && !is_stuck) continue;
      carry_out(&exchange, &step, missing);
      return true;
    }
  }
  return false;
}
