#include "interpreter/run/atomics.h"

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/checks/order.h"
#include "interpreter/checks/unset.h"
#include "interpreter/levels.h"
#include "interpreter/record/recorder.h"
#include "interpreter/run/memory.h"

// A flag orders blocks, which claims know nothing of.
static bool is_doubted(const WarpStep *step) {
  if (step->worker->run->claims) run_doubt(step->worker->run);
  return step->worker->run->claims;
}

void atomics_acquire(const WarpStep *step, uint32_t lane, SyncCell *cell) {
  if (is_doubted(step)) return;
  levels_settle(step->worker, step->warp);
  levels_raise(step->warp, 1U << lane, cell->level);
  if (step->block->is_checked) order_read_flag(step, lane, cell);
}

void atomics_release(const WarpStep *step, uint32_t lane, SyncCell *cell, bool is_update) {
  if (step->worker->is_replaying || is_doubted(step)) return;
  cell->level = levels_highest(step->worker, step->warp, 1U << lane);
  if (step->block->is_checked) order_write_flag(step, lane, cell, is_update);
}

// The same operation as a plain instruction, where there is one.
static Instruction plain_form(const Instruction *atomic, const Area *area) {
  static const struct {
    Opcode opcode;
    const char *name;
  } FORMS[MODE_COUNT] = {[MODE_ADD] = {DO_ADD, NULL},
                         [MODE_MIN] = {DO_MIN, NULL},
                         [MODE_MAX] = {DO_MAX, NULL},
                         [MODE_AND] = {DO_AND, NULL},
                         [MODE_OR] = {DO_OR, NULL},
                         [MODE_XOR] = {DO_XOR, NULL},
                         [MODE_INC] = {DO_ATOM, "atomicInc"},
                         [MODE_DEC] = {DO_ATOM, "atomicDec"},
                         [MODE_EXCH] = {DO_ATOM, "atomicExch"},
                         [MODE_CAS] = {DO_ATOM, "atomicCAS"}};
  bool flushes = atomic->type == PTX_F32 && !area_is_shared(area);
  return (Instruction){.opcode = FORMS[atomic->mode].opcode,
                       .type = atomic->type,
                       .with = flushes ? WITH_FTZ : 0,
                       .operand_count = 2,
                       .result_count = 1,
                       .name = FORMS[atomic->mode].name};
}

static uint64_t updated(const WarpStep *step, uint32_t lane, const Instruction *plain,
                        uint64_t old) {
  PtxType type = step->instruction->type;
  uint64_t operand = ptx_extended(type, step_operand(step, 1)->values[lane]);
  Calculation calculation = {.in = {old, operand}};
  switch (step->instruction->mode) {
    case MODE_INC: return old >= operand ? 0 : old + 1;
    case MODE_DEC: return old == 0 || old > operand ? operand : old - 1;
    case MODE_EXCH: return operand;
    case MODE_CAS: return old == operand ? step_operand(step, 2)->values[lane] : old;
    default: calculate(plain, &calculation); return calculation.out[0];
  }
}

// Other processors run other blocks, so each word of global memory has a lock.
static atomic_bool *lock_for(const Area *area, int64_t offset) {
  static struct { _Alignas(64) atomic_bool is_held; } locks[256];
  return &locks[(size_t)(area->place * 37L + offset / 8) % COUNT_OF(locks)].is_held;
}

static void check_set(const WarpStep *step, uint32_t lane, Area *area, int64_t offset, int size) {
  for (int i = 1; i < step->instruction->operand_count; i++) {
    uint32_t garbage = register_get(step_operand(step, i), lane).garbage;
    if (garbage) unset_report_store(step, lane, garbage | GARBAGE_COMPUTED, area, offset);
  }
  if (area_is_set(area, offset, size) || step->instruction->mode == MODE_EXCH) return;
  unset_report(step, lane, unset_read(step, lane, area, offset, size), "is updated by an atomic");
}

static void update(const WarpStep *step, const LaneAccess *access, uint32_t lane,
                   const Instruction *plain) {
  const Instruction *instruction = step->instruction;
  Area *area = access->area;
  int64_t offset = access->offsets[lane];
  SyncCell *cell = area_sync_cell(area, offset);
  Held old = {.is_data = true}, now = old;
  if (step->worker->keeps_undo) memory_keep_old(step->worker, area, offset, access->size);
  atomic_bool *lock = lock_for(area, offset);
  while (atomic_exchange_explicit(lock, true, memory_order_acquire)) continue;
  memcpy(&old.bits, area->region.bytes + offset, (size_t)access->size);
  Held seen = {.garbage = !area_is_set(area, offset, access->size)};
  old.bits = ptx_extended(instruction->type, old.bits);
  seen.bits = old.bits;
  now.bits = ptx_extended(instruction->type, updated(step, lane, plain, old.bits));
  memcpy(area->region.bytes + offset, &now.bits, (size_t)access->size);
  memory_mark(area, offset, access->size, 0);
  // Asking again and again whether a flag has changed is waiting, not work.
  bool only_looks = now.bits == old.bits && (instruction->traits | step->context->traits) & POLLS;
  atomics_acquire(step, lane, cell);
  if (step->block->is_recorded)
    old.event = record_access(step, lane, EVENT_LOAD, area, offset, seen, EVENT_ATOMIC);
  if (!only_looks) {
    levels_add_work(step->worker, step->warp, 1U << lane, 1);
    atomics_release(step, lane, cell, true);
  }
  atomic_store_explicit(lock, false, memory_order_release);

  step->worker->tally.changes += now.bits != old.bits;
  memory_note_poll(step, (uint64_t)offset, old.bits);
  if (step->block->is_recorded && !only_looks) {
    Held operand = register_get(step_operand(step, instruction->operand_count - 1), lane);
    now.event = record_operation(step, lane, plain, old.event,
                                 record_origin(step, lane, operand, instruction->type), now.bits,
                                 EVENT_ATOMIC);
    record_access(step, lane, EVENT_STORE, area, offset, now, EVENT_ATOMIC);
  }
  if (instruction->result_count) register_put(step_result(step, 0), lane, old);
}

void atomics_run(const WarpStep *step, const LaneAccess *access) {
  Instruction plain = plain_form(step->instruction, access->area);
  step->block->has_cooperated = true;
  FOR_LANES (lane, access->lanes) {
    check_set(step, lane, access->area, access->offsets[lane], access->size);
    // An update that releases moves time on, so each lane takes its own stamp.
    Visit visit = step->block->is_checked ? order_stamp(step, races_how(step, access->area)) : 0;
    update(step, access, lane, &plain);
    if (visit) races_atomic(step, access, lane, visit);
  }
}
