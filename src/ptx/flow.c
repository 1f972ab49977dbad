// Where each value goes. That tells the textbook's work from the arithmetic of addresses and
// loops, and a wait for a flag from a read of data.
#include <string.h>

#include "ptx/module.h"

enum { MOST_LIVENESS_WORDS = 1 << 22 };

typedef struct {
  Code *code;
  int *loop_ends;  // For each instruction, the last of the innermost loop around it, or 0.
  bool changed;
} ValueFlow;

static void find_loops(ValueFlow *flow) {
  const Instruction *instructions = flow->code->instructions.items;
  for (int end = flow->code->instructions.count - 1, last_head = -1; end >= 0; end--) {
    int head = instructions[end].target;
    // A second branch to the same head is a `continue`.
    if (instructions[end].opcode != DO_BRA || head > end || head == last_head) continue;
    last_head = head;
    for (int i = head; i <= end; i++) flow->loop_ends[i] = end;
  }
}

static bool ends_loop(const ValueFlow *flow, int at) {
  const Instruction *branch = &flow->code->instructions.items[at];
  int end = flow->loop_ends[at];
  if (!end || branch->opcode != DO_BRA) return false;
  bool leaves_next = at < end && branch[1].opcode == DO_BRA && !branch[1].has_guard &&
                     (branch[1].target > end || branch[1].target <= at);
  return branch->target <= at || branch->target > end || leaves_next;
}

static void use(ValueFlow *flow, Operand operand, int uses) {
  if (operand < 0) return;
  uint8_t *known = &flow->code->registers.items[operand].uses;
  flow->changed |= (uses & ~*known) != 0;
  *known |= uses;
}

static int uses_of_results(const Code *code, const Instruction *instruction) {
  int uses = 0;
  for (int r = 0; r < instruction->result_count; r++)
    uses |= code->registers.items[instruction->results[r]].uses;
  return uses;
}

static const Code *callee_of(const Instruction *instruction) {
  return instruction->opcode == DO_CALL && instruction->call->callee
             ? instruction->call->callee->code
             : NULL;
}

static void follow_call(ValueFlow *flow, const Instruction *instruction) {
  const Call *call = instruction->call;
  const Code *callee = callee_of(instruction);
  int returned = 0;
  if (call->results.count && !call->results.items[0].in_frame)
    returned = flow->code->registers.items[call->results.items[0].at].uses;
  for (int i = 0; i < call->arguments.count; i++) {
    if (call->arguments.items[i].in_frame) continue;
    int uses = USED_AS_VALUE;
    if (callee && i < callee->parameters.count && !callee->parameters.items[i].in_frame)
      uses = callee->registers.items[callee->parameters.items[i].at].uses;
    use(flow, call->arguments.items[i].at, uses & USED_AS_VALUE ? uses | returned : uses);
  }
}

// What a compare feeds decides for its operands: the test of a loop makes them counters.
static void follow(ValueFlow *flow, int at) {
  const Instruction *instruction = &flow->code->instructions.items[at];
  int uses = uses_of_results(flow->code, instruction), first = uses, rest = uses;
  if (instruction->has_guard)
    use(flow, instruction->guard, ends_loop(flow, at) ? USED_TO_LOOP : USED_TO_BRANCH);
  switch (instruction->opcode) {
    case DO_LD:
    case DO_ST:
    case DO_ATOM:
      first = USED_AS_ADDRESS;
      rest = USED_AS_VALUE;
      break;
    case DO_SHFL: rest = USED_AS_ADDRESS; break;
    case DO_BRX: first = USED_TO_BRANCH; break;
    case DO_PRINTF: first = rest = USED_AS_ADDRESS; break;
    case DO_CALL: follow_call(flow, instruction); break;
    default: break;
  }
  for (int o = 0; o < instruction->operand_count; o++)
    use(flow, instruction->operands[o], o ? rest : first);
}

static bool tests_for_zero(const Code *code, const Instruction *instruction) {
  uint64_t bits;
  return instruction->opcode == DO_SETP && !ptx_is_float(instruction->type) &&
         (instruction->mode == MODE_EQ || instruction->mode == MODE_NE) &&
         code_number(code, instruction->operands[1], &bits) && bits == 0;
}

// clang reads a bool by keeping its lowest bit and comparing that with 1; nvcc keeps its byte.
static bool reads_bool(const Code *code, const Instruction *instruction) {
  uint64_t bits;
  return instruction->type == PTX_B16 &&
         (instruction->opcode == DO_AND || instruction->opcode == DO_SETP) &&
         code_number(code, instruction->operands[1], &bits) &&
         (bits == 1 || (bits == 255 && instruction->opcode == DO_AND));
}

// nvcc widens an unsigned char from its 16-bit register, and then keeps the lowest byte.
static bool widens_byte(const Code *code, const Instruction *instruction) {
  uint64_t bits;
  if (instruction - code->instructions.items < 2 || instruction->opcode != DO_AND ||
      !code_number(code, instruction->operands[1], &bits) || bits != 255)
    return false;
  const Instruction *widening = instruction - 1, *load = instruction - 2;
  return widening->opcode == DO_CVT && widening->second_type == PTX_U16 &&
         widening->results[0] == instruction->operands[0] &&
         !(load->opcode == DO_LD && PTX_TYPE_BYTES[load->type] == 2);
}

static bool is_work(const Code *code, const Instruction *instruction, int uses) {
  if (instruction->opcode < DO_ADD || instruction->opcode > DO_LAST_ARITHMETIC ||
      instruction->type == PTX_PRED || instruction->traits & PACKS ||
      (tests_for_zero(code, instruction) && !(uses & USED_AS_VALUE)) ||
      reads_bool(code, instruction) || widens_byte(code, instruction))
    return false;
  return ptx_is_float(instruction->type) || uses & (USED_AS_VALUE | USED_TO_BRANCH);
}

// clang joins two fields of a struct with a shift by 32 and an `or`, and parts them with a shift.
static void find_packing(Code *code, int at) {
  Instruction *shift = &code->instructions.items[at];
  uint64_t bits;
  if (shift->opcode != DO_SHL || shift->type != PTX_B64 ||
      !code_number(code, shift->operands[1], &bits) || bits != 32)
    return;
  for (int i = at + 1; i < at + 4 && i < code->instructions.count; i++) {
    Instruction *join = &code->instructions.items[i];
    if (join->opcode != DO_OR || join->operands[0] != shift->results[0]) continue;
    shift->traits |= PACKS;
    join->traits |= PACKS;
  }
}

static void mark_traits(ValueFlow *flow) {
  Code *code = flow->code;
  for (int i = 0; i < code->instructions.count; i++) find_packing(code, i);
  int last_swap = -1;
  for (int i = code->instructions.count - 1; i >= 0; i--) {
    Instruction *instruction = &code->instructions.items[i];
    const Code *callee = callee_of(instruction);
    int uses = uses_of_results(code, instruction);
    if (callee && instruction->call->results.count && !instruction->call->results.items[0].in_frame)
      uses = code->registers.items[instruction->call->results.items[0].at].uses;
    if (last_swap < 0 && ((instruction->opcode == DO_ATOM && instruction->mode == MODE_CAS) ||
                          (callee && callee->swaps)))
      last_swap = flow->loop_ends[i] > i ? flow->loop_ends[i] : i;
    if (is_work(code, instruction, uses)) instruction->traits |= IS_WORK;
    if (uses & (USED_TO_BRANCH | USED_TO_LOOP)) instruction->traits |= DECIDES;
    if (uses == USED_TO_BRANCH) instruction->traits |= ONLY_DECIDES;
    if (uses & USED_TO_LOOP && flow->loop_ends[i]) instruction->traits |= POLLS;
  }
  code->swaps = last_swap >= 0;
  for (int i = 0; i < last_swap; i++) code->instructions.items[i].traits |= GUESSES;
}

static void set_bit(uint64_t *bits, int number, bool value) {
  if (number < 0) return;
  uint64_t bit = UINT64_C(1) << number % 64;
  bits[number / 64] = value ? bits[number / 64] | bit : bits[number / 64] & ~bit;
}

static void set_slots(uint64_t *bits, const SlotArray *slots, bool value) {
  for (int i = 0; i < slots->count; i++)
    if (!slots->items[i].in_frame) set_bit(bits, slots->items[i].at, value);
}

static void add_all(uint64_t *to, const uint64_t *from, int words) {
  for (int w = 0; w < words; w++) to[w] |= from[w];
}

// The registers that may be read from this instruction on before they are written.
static void find_live(const Code *code, int at, const uint64_t *sets, int words, uint64_t *live) {
  const Instruction *instruction = &code->instructions.items[at];
  Opcode opcode = instruction->opcode;
  memset(live, 0, sizeof *live * (size_t)words);
  if (instruction->has_guard || (opcode != DO_BRA && opcode != DO_BRX && opcode != DO_RET))
    add_all(live, sets + (size_t)(at + 1) * words, words);
  if (opcode == DO_BRA) add_all(live, sets + (size_t)instruction->target * words, words);
  for (int t = 0; opcode == DO_BRX && t < instruction->targets->count; t++)
    add_all(live, sets + (size_t)instruction->targets->items[t] * words, words);
  if (opcode == DO_RET) set_slots(live, &code->results, true);
  for (int r = 0; !instruction->has_guard && r < instruction->result_count; r++)
    set_bit(live, instruction->results[r], false);
  for (int o = 0; o < instruction->operand_count; o++)
    set_bit(live, instruction->operands[o], true);
  if (instruction->has_guard) set_bit(live, instruction->guard, true);
  if (opcode != DO_CALL) return;
  set_slots(live, &instruction->call->results, false);
  set_slots(live, &instruction->call->arguments, true);
}

static void find_unset_registers(Arena *arena, Arena *scratch, Code *code) {
  int words = code->registers.count / 64 + 1, count = code->instructions.count;
  if ((int64_t)words * count > MOST_LIVENESS_WORDS) return;
  uint64_t *sets = ARENA_ARRAY(scratch, uint64_t, words * (count + 1));
  uint64_t *live = ARENA_ARRAY(scratch, uint64_t, words);
  for (bool changed = true; changed;) {
    changed = false;
    for (int i = count - 1; i >= 0; i--) {
      find_live(code, i, sets, words, live);
      changed |= memcmp(live, sets + (size_t)i * words, sizeof *live * (size_t)words) != 0;
      memcpy(sets + (size_t)i * words, live, sizeof *live * (size_t)words);
    }
  }
  set_slots(sets, &code->parameters, false);
  for (int number = 0; number < code->registers.count; number++)
    if (sets[number / 64] >> number % 64 & 1) ARRAY_PUSH(arena, code->unset_registers, number);
}

void code_analyse(Arena *arena, Code *code) {
  Arena *scratch = arena_new();
  ValueFlow flow = {code, ARENA_ARRAY(scratch, int, code->instructions.count), true};
  find_loops(&flow);
  for (int i = 0; i < code->results.count; i++)
    if (!code->results.items[i].in_frame) use(&flow, code->results.items[i].at, USED_AS_VALUE);
  while (flow.changed) {
    flow.changed = false;
    for (int i = code->instructions.count - 1; i >= 0; i--) follow(&flow, i);
  }
  mark_traits(&flow);
  if (code->is_own) find_unset_registers(arena, scratch, code);
  arena_free(scratch);
}
