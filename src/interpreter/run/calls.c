#include "interpreter/run/calls.h"

#include <stdlib.h>
#include <string.h>

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/checks/unset.h"
#include "interpreter/faults.h"
#include "interpreter/record/recorder.h"
#include "interpreter/run/local.h"
#include "interpreter/words.h"

enum { MOST_DEPTH = 1024, CALL_TRAITS = DECIDES | POLLS | GUESSES | ONLY_DECIDES };

static int place_locals(Worker *worker, const Code *code, int frame_base) {
  for (int i = 0; code->locals.count && i < worker->locals.count;) {
    const PlacedLocal *placed = &worker->locals.items[i];
    if (placed->code == code && placed->frame_base == frame_base) return i;
    i += placed->code->locals.count;
  }
  for (int i = 0; i < code->locals.count; i++)
    ARRAY_PUSH(worker->arena, worker->locals,
               (PlacedLocal){code, &code->locals.items[i], frame_base});
  return worker->locals.count - code->locals.count;
}

Context *calls_kernel_context(Worker *worker) {
  Context *context = ARENA_NEW(worker->arena, Context);
  context->code = worker->run->linked->function->code;
  context->first_local = place_locals(worker, context->code, 0);
  return context;
}

static Context *context_for(const WarpStep *step, const Code *code) {
  Worker *worker = step->worker;
  Context *caller = step->context, *context = caller->callees;
  int pc = (int)(step->instruction - caller->code->instructions.items);
  for (; context; context = context->next)
    if (context->call_pc == pc && context->code == code) return context;
  context = worker->spare_contexts ? worker->spare_contexts : ARENA_NEW(worker->arena, Context);
  worker->spare_contexts = context->next;
  int traits =
      caller->code->is_own ? step->instruction->traits : caller->traits | step->instruction->traits;
  *context = (Context){.code = code,
                       .caller = caller,
                       .next = caller->callees,
                       .call_pc = pc,
                       .depth = caller->depth + 1,
                       .register_base = caller->register_base + caller->code->registers.count,
                       .frame_base = (caller->frame_base + caller->code->frame_size + 15) & ~15,
                       .line = step_line(step),
                       .traits = traits & (code->is_own ? POLLS | DECIDES : CALL_TRAITS),
                       .is_recursive = caller->is_recursive};
  for (const Context *outer = caller; outer && !context->is_recursive; outer = outer->caller)
    context->is_recursive = outer->code == code;
  context->first_local = place_locals(worker, code, context->frame_base);
  return caller->callees = context;
}

// Recursion has too many paths to keep.
static void leave_context(Worker *worker, Context *context, uint32_t lanes) {
  context->users -= count_lanes(lanes);
  if (context->users || !context->is_recursive) return;
  Context **link = &context->caller->callees;
  while (*link != context) link = &(*link)->next;
  *link = context->next;
  context->next = worker->spare_contexts;
  worker->spare_contexts = context;
}

static void reserve_registers(Warp *warp, int count) {
  if (count <= warp->register_count) return;
  count += warp->register_count / 2;
  char *memory = zeroed((size_t)count + 1, sizeof(Register));
  Register *registers = (Register *)(memory + (-(uintptr_t)memory & (_Alignof(Register) - 1)));
  if (warp->registers)
    memcpy(registers, warp->registers, (size_t)warp->register_count * sizeof(Register));
  free(warp->register_memory);
  warp->register_memory = memory;
  warp->registers = registers;
  warp->register_count = count;
}

void calls_begin(WarpStep *step) {
  const Context *context = step->context;
  const Code *code = context->code;
  Warp *warp = step->warp;
  reserve_registers(warp, context->register_base + code->registers.count + 1);
  local_reserve(warp, context->frame_base + code->frame_size);
  step->registers = warp->registers + context->register_base;
  FOR_LANES (lane, code->frame_size ? step->lanes : 0)
    local_fill(warp, lane, context->frame_base, code->frame_size, NULL);
  for (int i = 0; i < code->unset_registers.count; i++) {
    int number = code->unset_registers.items[i];
    Garbage garbage = {
        .kind = GARBAGE_LOCAL, .name = code->registers.items[number].name, .type = &UNKNOWN_TYPE};
    // One with no name is padding, or an empty struct.
    Held held = {.garbage = garbage.name ? unset_make(step, first_lane(step->lanes), garbage) : 0};
    FOR_LANES (lane, step->lanes) register_put(&step->registers[number], lane, held);
  }
}

static void copy_register(Register *to, const Register *from, uint32_t lanes, bool with_events) {
  quick_blend(to->values, from->values, lanes);
  to->data = with_lanes(to->data, lanes, from->data);
  to->unset = with_lanes(to->unset, lanes, from->unset);
  FOR_LANES (lane, with_events ? lanes & from->data : 0) to->events[lane] = from->events[lane];
  FOR_LANES (lane, lanes & from->unset) to->garbage[lane] = from->garbage[lane];
}

static void pass(const WarpStep *to, const SlotArray *into, const WarpStep *from,
                 const SlotArray *given) {
  for (int i = 0; i < into->count && i < given->count; i++) {
    Slot target = into->items[i], source = given->items[i];
    int place = to->context->frame_base + target.at, origin = from->context->frame_base + source.at;
    int size = target.size < source.size ? target.size : source.size, word = size < 8 ? size : 8;
    if (!target.in_frame && !source.in_frame) {
      copy_register(&to->registers[target.at], &from->registers[source.at], to->lanes,
                    to->block->is_recorded);
      continue;
    }
    FOR_LANES (lane, to->lanes) {
      if (target.in_frame && source.in_frame)
        local_copy(to->warp, lane, place, origin, size);
      else if (target.in_frame)
        local_write(to->warp, lane, place, word, register_get(&from->registers[source.at], lane));
      else
        register_put(&to->registers[target.at], lane, local_read(from, lane, origin, word));
    }
  }
}

static Strand crash(const WarpStep *step, StopCause cause, const char *why) {
  Run *run = step->worker->run;
  Actor actor = step_actor(step, first_lane(step->lanes));
  run_stop(run, cause);
  run->is_unsafe = true;
  Found *found = report_open(step, FINDING_CRASH, false, actor);
  if (found)
    report_close(step, found, "%s makes a call on %s %s.", words_opening(run, actor),
                 words_line(run->machine, actor.line), why);
  return (Strand){0};
}

static const PtxFunction *function_pointed_to(const WarpStep *step, uint32_t *lanes) {
  const Linker *linker = &step_machine(step)->linker;
  const uint64_t *pointers = step_operand(step, 0)->values;
  uint64_t address = pointers[first_lane(step->lanes)];
  FOR_LANES (lane, step->lanes)
    if (pointers[lane] != address) *lanes &= ~(1U << lane);
  int number = address_number(address);
  return number < linker->pointed_to.count && address == address_make(TAG_FUNCTION, number)
             ? linker->pointed_to.items[number]
             : NULL;
}

Strand calls_enter(const WarpStep *step) {
  const Call *call = step->instruction->call;
  uint32_t lanes = step->lanes;
  const PtxFunction *callee = call->callee ? call->callee : function_pointed_to(step, &lanes);
  if (!callee || !callee->code || !callee->code->constant_registers)
    return crash(step, STOPPED_BAD_ADDRESS,
                 "through a pointer that is not to a device function. The host cannot take the "
                 "address of one");
  Strand strand = {context_for(step, callee->code), 0, lanes, STRAND_READY};
  if (strand.context->depth > MOST_DEPTH || step->worker->locals.count > MOST_NUMBERS ||
      strand.context->frame_base + callee->code->frame_size > MOST_LOCAL_BYTES)
    return crash(step, STOPPED_BAD_ADDRESS,
                 "that ends in a stack overflow. Look for a recursion that never ends");
  strand.context->users += count_lanes(lanes);
  WarpStep inner = step_at(step->worker, step->block, step->warp, &strand), outer = *step;
  calls_begin(&inner);
  outer.registers = step->warp->registers + step->context->register_base;
  pass(&inner, &callee->code->parameters, &outer, &call->arguments);
  return strand;
}

Strand calls_return(const WarpStep *step) {
  Context *context = step->context;
  Strand strand = {context->caller, context->call_pc, step->lanes, STRAND_READY};
  WarpStep outer = step_at(step->worker, step->block, step->warp, &strand);
  const SlotArray *results = &outer.instruction->call->results;
  pass(&outer, results, step, &context->code->results);
  if (step->block->is_recorded && results->count && !results->items[0].in_frame)
    record_assignment(&outer, results->items[0].at);
  leave_context(step->worker, context, step->lanes);
  strand.pc++;
  return strand;
}

bool calls_is_behind(const Strand *a, const Strand *b) {
  // Twice the instruction's number, plus one for being inside its call.
  const Context *first = a->context, *second = b->context;
  int first_at = 2 * a->pc, second_at = 2 * b->pc;
  while (first != second) {
    if (first->depth >= second->depth) {
      first_at = 2 * first->call_pc + 1;
      first = first->caller;
    } else {
      second_at = 2 * second->call_pc + 1;
      second = second->caller;
    }
  }
  return first_at < second_at;
}
