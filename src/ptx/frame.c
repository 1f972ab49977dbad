// Local variables. Each one whose address is taken gets its own, so that an overrun shows. The
// rest go into registers, where clang does not put them, so that their uses can be followed.
#include <stdlib.h>

#include "base/text.h"
#include "ptx/module.h"

typedef struct {
  bool is_pinned;  // This byte must stay in memory.
  uint8_t size;    // Of the accesses that start here.
  int number;      // One more than the register that replaces them.
} FrameByte;

typedef struct {
  Arena *arena;
  Code *code;
  Local depot;
  const int *pointers;
  int first_variable;  // In the code's locals.
  FrameByte *bytes;
} FrameSplit;

static bool is_pointer(const FrameSplit *frame, Operand operand) {
  return operand >= 0 && (operand == frame->pointers[0] || operand == frame->pointers[1]);
}

static void add_variables(FrameSplit *frame, const PtxFunction *function) {
  const DebugFunction *debug =
      names_find(&function->module->debug.functions, name_of(function->symbol));
  for (int i = 0; debug && i < debug->variables.count; i++) {
    const DebugVariable *variable = debug->variables.items[i];
    if (!variable->symbol || !text_starts_with(variable->symbol, "__local_depot") ||
        variable->type->size <= 0 || variable->offset + variable->type->size > frame->depot.size)
      continue;
    Local local = {variable->name, variable->type, frame->depot.offset + (int)variable->offset,
                   (int)variable->type->size};
    ARRAY_PUSH(frame->arena, frame->code->locals, local);
  }
}

// The largest variable that holds this byte of the depot, or -1.
static int variable_at(const FrameSplit *frame, int offset) {
  const Local *locals = frame->code->locals.items;
  int found = -1;
  offset += frame->depot.offset;
  for (int i = frame->first_variable; i < frame->code->locals.count; i++)
    if (offset >= locals[i].offset && offset < locals[i].offset + locals[i].size &&
        (found < 0 || locals[i].size > locals[found].size))
      found = i;
  return found;
}

static void pin(FrameSplit *frame, int offset, int size) {
  for (int i = offset; i < offset + size && i < frame->depot.size; i++)
    frame->bytes[i].is_pinned = true;
}

// What has no name may reach as far as the next variable.
static void take_address(FrameSplit *frame, Instruction *instruction, int depot, int offset) {
  int variable = variable_at(frame, offset), start = offset, end = offset;
  if (variable >= 0) {
    start = frame->code->locals.items[variable].offset - frame->depot.offset;
    end = start + frame->code->locals.items[variable].size;
  }
  while (variable < 0 && end < frame->depot.size && variable_at(frame, end) < 0) end++;
  pin(frame, start, end - start);
  instruction->opcode = DO_LOCAL_ADDRESS;
  instruction->operand_count = 0;
  instruction->target = variable < 0 ? depot : variable;
  instruction->offset = variable < 0 ? offset : offset - start;
}

static int access_size(const Instruction *access) {
  int count = access->opcode == DO_LD ? access->result_count : access->operand_count - 1;
  return count * PTX_TYPE_BYTES[access->type];
}

static bool is_direct_access(const FrameSplit *frame, const Instruction *instruction) {
  return (instruction->opcode == DO_LD || instruction->opcode == DO_ST) &&
         is_pointer(frame, instruction->operands[0]) && instruction->offset >= 0 &&
         instruction->offset <= frame->depot.size - access_size(instruction);
}

static void note_access(FrameSplit *frame, const Instruction *access) {
  int offset = (int)access->offset, size = access_size(access);
  FrameByte *first = &frame->bytes[offset];
  if (size != PTX_TYPE_BYTES[access->type] || (first->size && first->size != size))
    pin(frame, offset, size > first->size ? size : first->size);
  if (size > first->size) first->size = (uint8_t)size;
}

static void survey(FrameSplit *frame, int depot) {
  for (int i = 0; i < frame->code->instructions.count; i++) {
    Instruction *instruction = &frame->code->instructions.items[i];
    bool is_direct = is_direct_access(frame, instruction);
    uint64_t offset;
    if (is_direct) note_access(frame, instruction);
    if (instruction->opcode == DO_ADD && is_pointer(frame, instruction->operands[0]) &&
        code_number(frame->code, instruction->operands[1], &offset) &&
        offset < (uint64_t)frame->depot.size)
      take_address(frame, instruction, depot, (int)offset);
    if (instruction->result_count && is_pointer(frame, instruction->results[0])) continue;
    for (int o = is_direct; o < instruction->operand_count; o++)
      if (is_pointer(frame, instruction->operands[o])) pin(frame, 0, frame->depot.size);
  }
  // Accesses that overlap must see each other's bytes.
  for (int offset = 0; offset < frame->depot.size; offset++)
    for (int inner = offset + 1; inner < offset + frame->bytes[offset].size; inner++) {
      if (!frame->bytes[inner].size) continue;
      pin(frame, offset, frame->bytes[offset].size);
      pin(frame, inner, frame->bytes[inner].size);
    }
}

static int register_for(FrameSplit *frame, int offset) {
  FrameByte *first = &frame->bytes[offset];
  for (int i = 0; i < first->size; i++)
    if (first[i].is_pinned) return -1;
  if (first->number) return first->number - 1;
  int number = code_add_register(frame->arena, frame->code), variable = variable_at(frame, offset);
  first->number = number + 1;
  if (variable >= 0 && frame->code->is_own) {
    const Local *local = &frame->code->locals.items[variable];
    TypeLeaf leaf =
        type_leaf_at(frame->arena, local->type, frame->depot.offset + offset - local->offset);
    if (leaf.number)
      frame->code->registers.items[number] =
          (RegisterInfo){.name = arena_printf(frame->arena, "%s%s", local->name, leaf.path),
                         .type = *leaf.path ? &UNKNOWN_TYPE : local->type};
  }
  frame->code->registers.items[number].frame_offset = frame->depot.offset + offset;
  frame->code->registers.items[number].frame_bytes = first->size;
  return number;
}

static void redirect(FrameSplit *frame, Instruction *access) {
  int number = register_for(frame, (int)access->offset);
  if (number < 0) {
    access->space = IN_FRAME;
    access->offset += frame->depot.offset;
    return;
  }
  access->operands[0] = access->opcode == DO_LD ? number : access->operands[1];
  if (access->opcode == DO_ST) access->results[0] = number;
  access->opcode = DO_MOV;
  access->result_count = access->operand_count = 1;
}

void code_split_frame(Arena *arena, Code *code, const PtxFunction *function, int depot,
                      const int pointers[2]) {
  FrameSplit frame = {arena, code, code->locals.items[depot], pointers, code->locals.count, NULL};
  Arena *scratch = arena_new();
  frame.bytes = ARENA_ARRAY(scratch, FrameByte, frame.depot.size + 1);
  add_variables(&frame, function);
  code_split_copies(arena, code, depot, frame.first_variable, pointers);
  survey(&frame, depot);
  for (int i = 0; i < code->instructions.count; i++)
    if (is_direct_access(&frame, &code->instructions.items[i]))
      redirect(&frame, &code->instructions.items[i]);
  arena_free(scratch);
}
