// Cuts what a warp does into stops. One begins where lanes come to a new line. After a branch or a
// call, the rest of the line is another, but only if something in it can be seen.
#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/faults.h"
#include "interpreter/watch/cells.h"
#include "interpreter/watch/values.h"
#include "interpreter/watch/watch.h"

static WarpWatch *warp_of(const WarpStep *step) {
  return &step->block->watch->warps[watch_warp_number(step)];
}

static int pc_of(const WarpStep *step) {
  return (int)(step->instruction - step->context->code->instructions.items);
}

static bool places_equal(LanePlace a, LanePlace b) {
  return a.context == b.context && a.inlined == b.inlined && lines_equal(a.line, b.line);
}

static LanePlace place_at(const WarpStep *step, const Context *context, int pc) {
  return (LanePlace){context, context->code->instructions.items[pc].line,
                     values_activation(step, context)->plan->instructions[pc].inlined};
}

static int site_of(const WarpStep *step, LanePlace place, int pc) {
  BlockWatch *block = step->block->watch;
  int call_pc = place.context->call_pc;
  const Context *outer = values_own_context(place.context->caller, &call_pc);
  int caller = outer ? site_of(step, place_at(step, outer, call_pc), call_pc) : -1;
  const Code *code = place.context->code;
  const uint64_t parts[] = {(uintptr_t)code, (uint64_t)pc, (uint64_t)place.line.line,
                            (uint64_t)place.inlined};
  Name key = watch_key(parts, sizeof parts, caller);
  int known = watch_find(&block->sites, key);
  if (known) return known - 1;
  const Activation *activation = values_activation(step, place.context);
  watch_keep(block->scratch, &block->sites, key, block->log->sites.count);
  ARRAY_PUSH(block->watch->arena, block->log->sites,
             (ThreadSite){place.inlined ? code->inlined.items[place.inlined - 1].name : code->name,
                          place.line, caller, pc,
                          activation->depth + activation->plan->depths[place.inlined]});
  return block->log->sites.count - 1;
}

// Of the lanes that begin a line, those for which it is the chosen pass.
static uint32_t count_passes(const WarpStep *step, SourceLine line, uint32_t beginning) {
  const BlockWatch *block = step->block->watch;
  WarpWatch *warp = warp_of(step);
  uint32_t chosen = 0;
  FOR_LANES (lane, lines_equal(line, block->only_line) ? beginning : 0)
    if (warp->passes[lane] < INT32_MAX && ++warp->passes[lane] == block->only_pass)
      chosen |= 1U << lane;
  return chosen;
}

static void add_stop(const WarpStep *step, LanePlace place, int pc, uint32_t lanes,
                     uint32_t beginning) {
  BlockWatch *block = step->block->watch;
  WarpWatch *warp = warp_of(step);
  ThreadLog *log = block->log;
  FOR_LANES (lane, lanes) warp->places[lane] = place;
  warp->open = 0;
  values_forget(step, place, pc, beginning);
  if (block->only_line.line) lanes = beginning = count_passes(step, place.line, beginning);
  log->is_cut |= log->stops.count + log->changes.count + log->accesses.count >= block->most_entries;
  if (!lanes || log->is_cut) return;
  ThreadStop stop = {.site = site_of(step, place, pc),
                     .warp = watch_warp_number(step),
                     .lanes = lanes,
                     .beginning = beginning,
                     .interval = (int)step->block->interval,
                     .change_count = values_sample(step, place, pc, lanes)};
  ARRAY_PUSH(block->watch->arena, log->stops, stop);
  warp->open = log->stops.count;
  FOR_LANES (lane, lanes) warp->last_stops[lane] = log->stops.count;
}

// The stop that the instruction belongs to, made if need be. NULL if it is not kept.
static ThreadStop *stop_under_way(const WarpStep *step, uint32_t lanes) {
  const BlockWatch *block = step->block->watch;
  const WarpWatch *warp = warp_of(step);
  int pc = pc_of(step);
  const Context *context = values_own_context(step->context, &pc);
  if (!(lanes &= ~warp->ended) || !context || block->only_line.line || block->log->is_cut)
    return NULL;
  LanePlace known = warp->places[first_lane(lanes)];
  LanePlace place =
      context->code->instructions.items[pc].is_unplaced ? known : place_at(step, context, pc);
  // A function's opening only puts its parameters in their places.
  if (place.context != context || !place.line.line) return NULL;
  if (!warp->open || block->log->stops.items[warp->open - 1].lanes != lanes ||
      !places_equal(place, known))
    add_stop(step, place, pc, lanes, 0);
  return warp->open ? &block->log->stops.items[warp->open - 1] : NULL;
}

static void come_to(const WarpStep *step, LanePlace place, uint32_t lanes) {
  const WarpWatch *warp = warp_of(step);
  uint32_t beginning = 0;
  FOR_LANES (lane, lanes) beginning |= (uint32_t)!places_equal(warp->places[lane], place) << lane;
  if (beginning) add_stop(step, place, pc_of(step), lanes, beginning);
}

// An inlined call may have no instruction of its own line before it.
static void come_to_call(const WarpStep *step, const CodePlan *plan, int entered, uint32_t lanes) {
  LanePlace place = {step->context, plan->code->inlined.items[entered - 1].call, entered};
  const LanePlace *known = &warp_of(step)->places[first_lane(lanes)];
  if (!place.line.line || (known->context == place.context && known->inlined == entered)) return;
  while (place.inlined && plan->depths[place.inlined] >= plan->depths[entered]) place.inlined--;
  come_to(step, place, lanes);
}

static uint32_t guarded(const WarpStep *step) {
  const Instruction *instruction = step->instruction;
  if (!instruction->has_guard) return step->lanes;
  uint32_t lanes = quick_mask(step->registers[instruction->guard].values);
  return step->lanes & (instruction->guard_is_negated ? ~lanes : lanes);
}

static void return_to_caller(const WarpStep *step, uint32_t lanes) {
  WarpWatch *warp = warp_of(step);
  int pc = step->context->call_pc;
  const Context *caller = values_own_context(step->context->caller, &pc);
  LanePlace place = caller ? place_at(step, caller, pc) : (LanePlace){0};
  FOR_LANES (lane, lanes) warp->places[lane] = place;
  warp->open = 0;
}

// Barriers, and the ends of threads. A library's function may have either.
static void note_waits_and_ends(const WarpStep *step, uint32_t taken) {
  const Instruction *instruction = step->instruction;
  Opcode opcode = instruction->opcode;
  SourceLine line = step_line(step);
  bool is_dropped = !line.source && line.line == step_machine(step)->options.dropped_line;
  bool waits = (opcode == DO_BAR && !is_dropped) || opcode == DO_GRID_SYNC;
  bool ends = opcode == DO_EXIT ||
              (!step->context->caller && (opcode == DO_RET || instruction->traits & RETURNS));
  if (!taken || (!waits && !ends)) return;
  ThreadStop *stop = stop_under_way(step, step->lanes);
  WarpWatch *warp = warp_of(step);
  if (stop) stop->is_barrier |= waits;
  if (stop && ends) stop->ending |= taken;
  if (ends) warp->ended |= taken;
  warp->open = 0;
}

static void follow_own(const WarpStep *step, uint32_t lanes, uint32_t taken) {
  const Instruction *instruction = step->instruction;
  WarpWatch *warp = warp_of(step);
  Activation *activation = values_activation(step, step->context);
  const InstructionPlan *plan = &activation->plan->instructions[pc_of(step)];
  // The parameters must be known before the first stop.
  if (!pc_of(step)) values_follow(step, activation, 0);
  if (plan->entered) come_to_call(step, activation->plan, plan->entered, lanes);
  if (plan->begins_line)
    come_to(step, (LanePlace){step->context, instruction->line, plan->inlined}, lanes);
  if (plan->has_effect && taken) stop_under_way(step, lanes);
  values_follow(step, activation, taken);
  note_waits_and_ends(step, taken);
  if (instruction->has_guard || instruction->opcode == DO_BRX) warp->open = 0;
  FOR_LANES (lane, plan->repeats_line ? taken : 0) warp->places[lane].line.line = 0;
  if (instruction->opcode == DO_RET && step->context->caller) return_to_caller(step, taken);
}

void watch_instruction(const WarpStep *step) {
  uint32_t lanes = step->lanes & ~warp_of(step)->ended;
  if (!lanes || step->block->watch->log->is_cut) return;
  if (step->context->code->is_own)
    follow_own(step, lanes, guarded(step) & lanes);
  else
    note_waits_and_ends(step, guarded(step) & lanes);
}

void watch_access(const WarpStep *step, const LaneAccess *access, int size) {
  const ThreadStop *stop = cells_are_shown(access->area) ? stop_under_way(step, step->lanes) : NULL;
  FOR_LANES (lane, stop ? access->lanes & stop->lanes : 0)
    cells_access(step, lane, access->area, access->offsets[lane], size);
}

void watch_access_done(const WarpStep *step) {
  cells_read_values(step->block->watch);
}

void watch_stray(const WarpStep *step, uint32_t lane, const Area *area, int64_t offset) {
  const ThreadStop *stop = cells_are_shown(area) ? stop_under_way(step, step->lanes) : NULL;
  if (stop && stop->lanes >> lane & 1) cells_access(step, lane, area, offset, 1);
  cells_read_values(step->block->watch);
}
