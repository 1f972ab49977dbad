#include "interpreter/rows.h"

enum { MOST_MOVES = 4 };

// The one instruction that writes each register, or else NULL.
typedef const Instruction **Writers;

static const Instruction *writer_of(Writers writers, Operand operand, Opcode opcode) {
  const Instruction *writer = operand < 0 ? NULL : writers[operand];
  return writer && writer->opcode == opcode ? writer : NULL;
}

// The bytes in a row of the shared table that this is the address of, or 0.
static int64_t row_bytes(const Code *code, Writers writers, Operand operand) {
  for (int i = 0; i < MOST_MOVES && operand >= 0; i++) {
    if (!writers[operand] || writers[operand]->opcode > DO_TO_GENERIC) return 0;
    operand = writers[operand]->operands[0];
  }
  const PtxVariable *variable = operand < 0 ? code->constants.items[~operand].variable : NULL;
  const DebugVariable *debug =
      variable && variable->space == IN_SHARED
          ? names_find(&variable->module->debug.variables, name_of(variable->symbol))
          : NULL;
  const Type *row = debug && debug->type->kind == TYPE_ARRAY ? debug->type->element : NULL;
  return row && row->kind == TYPE_ARRAY ? row->size : 0;
}

static bool points_to_row(const Code *code, Writers writers, Operand operand) {
  const Instruction *sum = writer_of(writers, operand, DO_ADD);
  if (!sum || code->registers.items[operand].name) return false;
  const Instruction *product = writer_of(writers, sum->operands[1], DO_MUL);
  const Instruction *shift = writer_of(writers, sum->operands[1], DO_SHL);
  uint64_t factor;
  if (!(product || shift) || !code_number(code, (product ? product : shift)->operands[1], &factor))
    return false;
  if (shift) factor = UINT64_C(1) << (factor & 63);
  return factor && factor == (uint64_t)row_bytes(code, writers, sum->operands[0]);
}

void rows_find(Code *code) {
  Arena *scratch = arena_new();
  Writers writers = ARENA_ARRAY(scratch, const Instruction *, code->registers.count + 1);
  int *writes = ARENA_ARRAY(scratch, int, code->registers.count + 1);
  Instruction *first = code->instructions.items, *end = first + code->instructions.count;
  for (const Instruction *instruction = first; instruction < end; instruction++)
    for (int i = 0; i < instruction->result_count; i++)
      writers[instruction->results[i]] = writes[instruction->results[i]]++ ? NULL : instruction;
  for (Instruction *access = first; access < end; access++) {
    if ((access->opcode != DO_LD && access->opcode != DO_ST) || access->space != IN_GENERIC)
      continue;
    Operand address = access->operands[0];
    const Instruction *sum = writer_of(writers, address, DO_ADD);
    if (points_to_row(code, writers, address))
      access->target = address + 1;
    else if (sum && !code->registers.items[address].name &&
             points_to_row(code, writers, sum->operands[0]))
      access->target = sum->operands[0] + 1;
  }
  arena_free(scratch);
}
