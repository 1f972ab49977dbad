#include "interpreter/record/recorder.h"

#include "base/text.h"
#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/levels.h"

enum { MOST_BARRIERS = 1 << 14 };

static Activity *activity_of(const WarpStep *step) {
  return &step_machine(step)->timeline.items[step->worker->run->activity];
}

static void stop_recording(const WarpStep *step) {
  step->block->is_recorded = false;
  activity_of(step)->is_cut = true;
}

uint32_t record_event(const WarpStep *step, uint32_t lane, RawEvent raw) {
  const Run *run = step->worker->run;
  Machine *machine = run->machine;
  levels_settle(step->worker, step->warp);
  uint32_t level = step->warp->levels[lane];
  if (machine->events.count >= run->event_limit || level >= MOST_LEVELS) stop_recording(step);
  if (!step->block->is_recorded) return 0;
  Event *event = &raw.event;
  SourceLine line = step_line(step);
  event->thread = (uint32_t)(step->block->drawn * run->threads + step->warp->first_thread) + lane;
  event->interval = step->block->interval;
  event->level = event->flags & EVENT_DERIVED ? 0 : level - event->level;
  event->line = (uint32_t)line.line & EVENT_LAST_LINE;
  event->source = (uint32_t)line.source & (EVENT_MOST_SOURCES - 1);
  // A library's function may pass on a register that an earlier block left.
  if (event->a >= (uint32_t)machine->events.count) event->a = 0;
  if (event->b >= (uint32_t)machine->events.count) event->b = 0;
  ARRAY_PUSH(machine->arena, machine->events, raw);
  return (uint32_t)machine->events.count - 1;
}

static Event valued(EventKind kind, PtxType type, uint64_t bits) {
  ValueType number = ptx_value_type(type);
  if (type == PTX_PRED) bits &= 1;
  return (Event){.kind = kind, .type = number, .bits = value_of_bits(number, bits).bits};
}

// Whether the value is only one of several fields that were loaded together.
static bool is_part_of_load(const Machine *machine, Held held, PtxType type) {
  if (held.event >= (uint32_t)machine->events.count || type == PTX_PRED) return false;
  const RawEvent *load = &machine->events.items[held.event];
  int size = load->size < PTX_TYPE_BYTES[type] ? load->size : PTX_TYPE_BYTES[type];
  return load->event.kind == EVENT_LOAD && load->event.type && size > 1 &&
         (load->event.bits ^ held.bits) << (64 - 8 * size) != 0;
}

uint32_t record_origin(const WarpStep *step, uint32_t lane, Held held, PtxType type) {
  if (held.event && is_part_of_load(step_machine(step), held, type)) {
    RawEvent part = {.event = valued((EventKind)RAW_FIELD, type, held.bits)};
    part.event.a = held.event;
    return record_event(step, lane, part);
  }
  if (held.event) return held.event;
  Event constant =
      held.garbage ? (Event){.kind = EVENT_CONSTANT} : valued(EVENT_CONSTANT, type, held.bits);
  return record_event(step, lane, (RawEvent){.event = constant});
}

void record_use(const WarpStep *step, const Register *row, EventKind kind) {
  FOR_LANES (lane, row->data & step->lanes)
    if (row->events[lane])
      record_event(step, lane, (RawEvent){.event = {.kind = kind, .a = row->events[lane]}});
}

uint32_t record_access(const WarpStep *step, uint32_t lane, EventKind kind, const Area *area,
                       int64_t offset, Held held, int flags) {
  const Instruction *instruction = step->instruction;
  // A table that the compiler made, such as a local array's first values, is no array of the
  // user's.
  if (kind == EVENT_LOAD && !flags && area->region.kind == REGION_VARIABLE &&
      !area_is_shared(area) && !area->region.allocated.line)
    return record_origin(step, lane, (Held){.bits = held.bits}, instruction->type);
  RawEvent raw = {valued(kind, instruction->type, held.bits), offset,
                  PTX_TYPE_BYTES[instruction->type], NULL};
  if (area_is_shared(area)) activity_of(step)->shared[~area->place].first_type = area->first_type;
  if (held.garbage) raw.event.type = VALUE_NONE;
  raw.event.a = kind == EVENT_STORE ? held.event : 0;
  raw.event.buffer = area->place;
  raw.event.flags = (uint8_t)flags;
  return record_event(step, lane, raw);
}

static Op op_of(const Instruction *instruction) {
  static const uint8_t COMPARISONS[] = {OP_EQUAL,      OP_NOT_EQUAL, OP_LESS,
                                        OP_LESS_EQUAL, OP_GREATER,   OP_GREATER_EQUAL};
  int mode = instruction->mode;
  switch (instruction->opcode) {
    case DO_ADD: return OP_ADD;
    case DO_SUB: return OP_SUB;
    case DO_MUL: return mode == MODE_HI ? OP_CALL : OP_MUL;
    case DO_DIV: return OP_DIV;
    case DO_REM: return OP_MOD;
    case DO_MIN: return OP_MIN;
    case DO_MAX: return OP_MAX;
    case DO_AND: return OP_AND;
    case DO_OR: return OP_OR;
    case DO_XOR: return OP_XOR;
    case DO_SHL: return OP_SHIFT_LEFT;
    case DO_SHR: return OP_SHIFT_RIGHT;
    case DO_SET:
    case DO_SETP:
      return mode >= MODE_EQ && mode <= MODE_GEU ? COMPARISONS[(mode - MODE_EQ) % 6] : OP_CALL;
    default: return OP_CALL;
  }
}

static const char *name_of_call(const Instruction *instruction) {
  switch (instruction->opcode) {
    case DO_NEG: return "-";
    case DO_NOT: return "~";
    case DO_MUL: return "mulhi";
    case DO_POPC: return "__popc";
    case DO_CLZ: return "__clz";
    default: return instruction->name ? instruction->name : ptx_mnemonic(instruction->opcode);
  }
}

static RawEvent operation(const Instruction *instruction, uint32_t a, uint32_t b, uint64_t result) {
  PtxType type = instruction->opcode == DO_SETP ? PTX_PRED : instruction->type;
  if (instruction->mode == MODE_WIDE) type++;
  RawEvent raw = {.event = valued(EVENT_OP, type, result)};
  raw.event.op = (uint8_t)op_of(instruction);
  raw.event.a = a;
  raw.event.b = b;
  if (raw.event.op == OP_CALL) raw.name = name_of_call(instruction);
  return raw;
}

uint32_t record_operation(const WarpStep *step, uint32_t lane, const Instruction *instruction,
                          uint32_t a, uint32_t b, uint64_t result, int flags) {
  RawEvent raw = operation(instruction, a, b, result);
  raw.event.flags = (uint8_t)flags;
  return record_event(step, lane, raw);
}

static uint32_t operand_origin(const WarpStep *step, uint32_t lane, int position) {
  const Instruction *instruction = step->instruction;
  bool is_last = position == instruction->operand_count - 1;
  PtxType type = instruction->second_type && (is_last || instruction->opcode == DO_SET)
                     ? instruction->second_type
                     : instruction->type;
  if (position == 1 && (instruction->opcode == DO_SHL || instruction->opcode == DO_SHR))
    type = PTX_S32;
  return record_origin(step, lane, register_get(step_operand(step, position), lane), type);
}

// The textbook counts a product and a sum.
static uint32_t record_product_and_sum(const WarpStep *step, uint32_t lane, uint64_t result) {
  Instruction part = *step->instruction;
  part.opcode = DO_MUL;
  Calculation product = {
      .in = {step_operand(step, 0)->values[lane], step_operand(step, 1)->values[lane]}};
  calculate(&part, &product);
  uint32_t a = operand_origin(step, lane, 0), b = operand_origin(step, lane, 1);
  RawEvent raw = operation(&part, a, b, product.out[0]);
  raw.event.level = 1;
  uint32_t made = record_event(step, lane, raw);
  part.opcode = DO_ADD;
  return record_operation(step, lane, &part, made, operand_origin(step, lane, 2), result, 0);
}

static uint32_t record_work(const WarpStep *step, uint32_t lane, uint64_t result) {
  const Instruction *instruction = step->instruction;
  if (instruction->opcode == DO_MAD) return record_product_and_sum(step, lane, result);
  // Of more than two operands, those that are data matter.
  uint32_t origins[2] = {0};
  for (int i = 0, taken = 0; i < instruction->operand_count && taken < 2; i++)
    if (instruction->operand_count - i <= 2 - taken || step_operand(step, i)->data >> lane & 1)
      origins[taken++] = operand_origin(step, lane, i);
  return record_operation(step, lane, instruction, origins[0], origins[1], result, 0);
}

static uint32_t record_derived(const WarpStep *step, uint32_t lane, uint32_t from, uint64_t bits) {
  RawEvent raw = {.event = valued(EVENT_OP, step->instruction->type, bits)};
  if (step->instruction->opcode == DO_SELP) {
    raw.event.op = OP_CALL;
    raw.name = "choice";
  }
  raw.event.flags = EVENT_DERIVED;
  raw.event.a = from;
  return from ? record_event(step, lane, raw) : 0;
}

static uint32_t record_choice(const WarpStep *step, uint32_t lane, uint64_t result) {
  Held test = register_get(step_operand(step, 2), lane);
  bool takes_first = (test.bits ^ step->instruction->negated >> 2) & 1;
  Held chosen = register_get(step_operand(step, !takes_first), lane);
  if (!chosen.is_data) return record_derived(step, lane, test.event, result);
  if (test.event)
    record_event(step, lane, (RawEvent){.event = {.kind = EVENT_TEST, .a = test.event}});
  return chosen.event;
}

uint32_t record_result(const WarpStep *step, uint32_t lane, uint64_t result, bool is_work) {
  const Instruction *instruction = step->instruction;
  if (is_work) return record_work(step, lane, result);
  if (instruction->opcode == DO_SELP) return record_choice(step, lane, result);
  uint32_t first = 0;
  for (int i = 0; i < instruction->operand_count; i++) {
    uint32_t event = register_get(step_operand(step, i), lane).event;
    // Two tests joined into one, or two numbers that make one index.
    if (first && event && event != first && !(instruction->traits & PACKS))
      record_event(
          step, lane,
          (RawEvent){.event = {.kind = instruction->traits & DECIDES ? EVENT_TEST : EVENT_ADDRESS,
                               .a = event}});
    if (!first) first = event;
  }
  if (instruction->opcode != DO_CVT) return first;
  PtxType to = instruction->type, from = instruction->second_type;
  bool keeps_value =
      !ptx_is_float(to) && !ptx_is_float(from) &&
      ptx_extended(to, result) == ptx_extended(from, step_operand(step, 0)->values[lane]);
  return keeps_value ? first : record_derived(step, lane, first, result);
}

void record_assignment(const WarpStep *step, int number) {
  const RegisterInfo *info = &step->context->code->registers.items[number];
  Register *row = &step->registers[number];
  if (!info->name || info->type->kind == TYPE_POINTER) return;
  FOR_LANES (lane, row->data & step->lanes) {
    const Machine *machine = step_machine(step);
    uint32_t from = row->events[lane];
    if (!from || from >= (uint32_t)machine->events.count) continue;
    // A compiler moves one variable from register to register.
    const RawEvent *last = &machine->events.items[from];
    if (last->event.kind == RAW_ASSIGN && text_equal(last->name, info->name)) continue;
    row->events[lane] = record_event(
        step, lane, (RawEvent){.event = {.kind = RAW_ASSIGN, .a = from}, .name = info->name});
  }
}

void record_barrier(const WarpStep *step, Barrier barrier) {
  Activity *activity = activity_of(step);
  ARRAY_PUSH(step_machine(step)->arena, activity->barriers, barrier);
  if (activity->barriers.count >= MOST_BARRIERS) stop_recording(step);
}
