#include "interpreter/watch/plan.h"

#include <stdlib.h>

#include "interpreter/faults.h"
#include "interpreter/watch/bools.h"
#include "trace/source.h"

// Of one variable. The rest of a long array is left out.
enum { MOST_LEAVES = 64 };
enum { MOST_CARRYING_MOVES = 6 };

typedef struct {
  Arena *arena, *scratch;
  const Compiled *compiled;
  const Code *code;
  CodePlan *plan;
  bool *is_target, *is_loop_head;
} Planning;

static bool is_within(OrdinalRange range, int ordinal) {
  return ordinal >= range.first && ordinal < range.end;
}

static void find_inlined(const Planning *planning) {
  const Code *code = planning->code;
  CodePlan *plan = planning->plan;
  for (int call = 1; call <= code->inlined.count; call++) {
    bool is_first = true;
    for (int pc = 0; pc < code->instructions.count; pc++) {
      InstructionPlan *step = &plan->instructions[pc];
      const Instruction *instruction = &code->instructions.items[pc];
      if (!is_within(code->inlined.items[call - 1].body, instruction->ordinal)) continue;
      if (!plan->depths[call]) plan->depths[call] = plan->depths[step->inlined] + 1;
      if (is_first && !instruction->is_unplaced && !step->entered) step->entered = call;
      is_first &= instruction->is_unplaced;
      step->inlined = call;
    }
  }
}

static void add_holder(const Planning *planning, int number) {
  CodePlan *plan = planning->plan;
  ARRAY_PUSH(planning->arena, plan->leaves_in[number], plan->leaves.count);
}

// Bytes of the frame may have been moved to a register, together with their neighbours.
static void find_holders(const Planning *planning, Leaf *leaf) {
  const VariablePlace *place = leaf->place;
  const Code *code = planning->code;
  leaf->shift = 8 * leaf->offset;
  for (int i = 0; i < place->registers.count; i++) add_holder(planning, place->registers.items[i]);
  leaf->is_in_frame = place->frame_offset >= 0;
  for (int i = 0; leaf->is_in_frame && i < code->registers.count; i++) {
    const RegisterInfo *info = &code->registers.items[i];
    int inside = place->frame_offset + leaf->offset - info->frame_offset;
    if (inside < 0 || inside + value_type_size(leaf->type) > info->frame_bytes) continue;
    add_holder(planning, i);
    leaf->is_in_frame = false;
    leaf->shift = 8 * inside;
  }
}

static bool is_pointer_at(const Type *type, int64_t offset) {
  type = type_innermost(type);
  if (type->size > 0) offset %= type->size;
  for (int i = type->fields.count - 1; i >= 0; i--) {
    const TypeField *field = &type->fields.items[i];
    if (offset >= field->offset && offset < field->offset + field->type->size &&
        field->type->size < type->size)
      return is_pointer_at(field->type, offset - field->offset);
    if (field->type->kind == TYPE_POINTER && field->offset == offset) return true;
  }
  return type->kind == TYPE_POINTER;
}

// The fields of a cooperative group say nothing to its user.
static bool is_group(const Type *type) {
  return text_starts_with(type->name, "thread_block") ||
         text_is_among(type->name, "thread_group grid_group coalesced_group");
}

static void add_leaves(const Planning *planning, const VariablePlace *place) {
  const DebugVariable *debug = place->debug;
  if (is_group(debug->type)) return;
  int size = place->frame_offset >= 0 ? (int)debug->type->size
             : debug->type->size > 8  ? 0
                                      : (int)debug->type->size;
  for (int offset = 0, count = 0; offset < size && count < MOST_LEAVES; offset++) {
    TypeLeaf found = type_leaf_at(NULL, debug->type, offset);
    if (!found.number || found.offset != offset || offset + value_type_size(found.number) > size)
      continue;
    Leaf leaf = {.name = arena_printf(planning->arena, "%s%s", debug->name,
                                      type_leaf_at(planning->scratch, debug->type, offset).path),
                 .place = place,
                 .life = place->scope,
                 .type = found.number,
                 .is_pointer = is_pointer_at(debug->type, offset),
                 .offset = offset};
    find_holders(planning, &leaf);
    ARRAY_PUSH(planning->arena, planning->plan->leaves, leaf);
    count++;
  }
}

static int by_declaration(const void *first, const void *second) {
  const VariablePlace *a = *(const VariablePlace *const *)first,
                      *b = *(const VariablePlace *const *)second;
  if (a->inlined != b->inlined) return a->inlined - b->inlined;
  if (a->debug->is_argument != b->debug->is_argument) return a->debug->is_argument ? -1 : 1;
  return a->debug->line != b->debug->line ? a->debug->line - b->debug->line : (int)(a - b);
}

static void add_variables(const Planning *planning) {
  VariablePlaces all = bools_recover(planning->arena, planning->plan, planning->compiled);
  int count = all.count;
  const VariablePlace **places = ARENA_ARRAY(planning->scratch, const VariablePlace *, count + 1);
  for (int i = 0; i < count; i++) places[i] = &all.items[i];
  qsort(places, (size_t)count, sizeof(const VariablePlace *), by_declaration);
  for (int i = 0; i < count; i++) add_leaves(planning, places[i]);
}

static bool holds(const CodePlan *plan, Operand operand, int leaf) {
  for (int i = 0; operand >= 0 && i < plan->leaves_in[operand].count; i++)
    if (plan->leaves_in[operand].items[i] == leaf) return true;
  return false;
}

// A scope begins at its brace. A variable begins once it is written, or a later line is reached.
static void find_birth(const Planning *planning, int number) {
  const CodePlan *plan = planning->plan;
  Leaf *leaf = &plan->leaves.items[number];
  if (leaf->place->debug->is_argument) return;
  for (int pc = 0; pc < plan->code->instructions.count; pc++) {
    const Instruction *instruction = &plan->code->instructions.items[pc];
    if (instruction->ordinal < leaf->life.first) continue;
    int inlined = plan->instructions[pc].inlined, entered = plan->instructions[pc].entered;
    int line = inlined == leaf->place->inlined ? instruction->line.line
               : entered                       ? plan->code->inlined.items[entered - 1].call.line
                                               : 0;
    bool is_later = !instruction->is_unplaced && line > leaf->place->debug->line, writes = false;
    for (int i = 0; i < instruction->result_count; i++)
      writes |= holds(plan, instruction->results[i], number);
    if (!is_later && !writes) continue;
    leaf->life.first = instruction->ordinal + !is_later;
    return;
  }
}

// Whether the register has the leaf's value: it holds the leaf, or is nameless and only ever given
// that. nvcc takes a variable round a loop in those, even one that is declared inside the loop.
// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
static bool carries(const CodePlan *plan, Operand operand, int leaf, int depth) {
  if (holds(plan, operand, leaf)) return true;
  if (operand < 0 || plan->leaves_in[operand].count || depth == MOST_CARRYING_MOVES) return false;
  bool is_written = false;
  for (int pc = 0; pc < plan->code->instructions.count; pc++) {
    const Instruction *writer = &plan->code->instructions.items[pc];
    for (int r = 0; r < writer->result_count; r++) {
      if (writer->results[r] != operand) continue;
      if (writer->opcode != DO_MOV || !carries(plan, writer->operands[0], leaf, depth + 1))
        return false;
      is_written = true;
    }
  }
  return is_written;
}

static bool only_carries(const CodePlan *plan, const Instruction *move) {
  if (move->opcode != DO_MOV || move->result_count != 1) return false;
  const IntArray *leaves = &plan->leaves_in[move->results[0]];
  for (int i = 0; i < leaves->count; i++)
    if (plan->leaves.items[leaves->items[i]].place->debug->is_argument ||
        !carries(plan, move->operands[0], leaves->items[i], 0))
      return false;
  return leaves->count > 0;
}

// A compiler also moves a variable from one register to another, and that is no assignment.
static bool assigns(const CodePlan *plan, const Instruction *instruction) {
  for (int r = 0; r < instruction->result_count; r++) {
    const IntArray *leaves = &plan->leaves_in[instruction->results[r]];
    for (int i = 0; i < leaves->count; i++) {
      bool is_passed = instruction->is_unplaced &&
                       plan->leaves.items[leaves->items[i]].place->debug->is_argument;
      if (!is_passed && (instruction->opcode != DO_MOV ||
                         !holds(plan, instruction->operands[0], leaves->items[i])))
        return true;
    }
  }
  return false;
}

static bool has_effect(const CodePlan *plan, const Instruction *instruction) {
  const PtxFunction *callee = instruction->opcode == DO_CALL ? instruction->call->callee : NULL;
  switch (instruction->opcode) {
    case DO_LD: return instruction->space != IN_FRAME || assigns(plan, instruction);
    case DO_ST:
    case DO_ATOM:
    case DO_PRINTF: return true;
    case DO_CALL: return !callee || (callee->code && callee->code->is_own);
    default: return assigns(plan, instruction);
  }
}

static const char *text_of(const Planning *planning, SourceLine line) {
  return source_line_text(planning->scratch,
                          planning->compiled->sources.items[line.source].file.text, line.line);
}

// Compilers come back to a line: to finish a statement of several lines, after an inlined call, or
// for a constant that two lines share. Only the head of a loop truly begins it again.
static bool comes_back(const Planning *planning, int pc) {
  const Code *code = planning->code;
  const InstructionPlan *steps = planning->plan->instructions;
  const int *depths = planning->plan->depths;
  const Instruction *instructions = code->instructions.items;
  SourceLine line = instructions[pc].line;
  bool is_straight = true, is_adjacent = true;
  for (int at = pc - 1; at >= 0; at--) {
    if (planning->is_loop_head[at + 1] && is_adjacent && steps[at + 1].inlined == steps[pc].inlined)
      return false;
    bool is_inner = depths[steps[at].inlined] > depths[steps[pc].inlined];
    if (!is_inner && steps[at].inlined != steps[pc].inlined) return false;
    is_straight &= is_inner || (!planning->is_target[at + 1] && instructions[at].opcode != DO_BRA);
    if (instructions[at].is_unplaced) continue;
    const InlinedCall *call =
        steps[at].entered ? &code->inlined.items[steps[at].entered - 1] : NULL;
    if (is_inner ? call && lines_equal(call->call, line) : lines_equal(instructions[at].line, line))
      return is_adjacent ? is_inner || !steps[at].begins_line
                         : is_straight || !strchr(text_of(planning, line), ';');
    is_adjacent &= is_inner;
  }
  return false;
}

// Where ways join, nvcc's code has no place of its own, and seems to be that of the last of them.
static bool only_joins(const Planning *planning, int pc) {
  const Instruction *instruction = &planning->code->instructions.items[pc];
  return pc > 0 && planning->is_target[pc] && !planning->is_loop_head[pc] &&
         !instruction[-1].is_unplaced && lines_equal(instruction[-1].line, instruction->line) &&
         instruction[-1].column == instruction->column;
}

// A loop inside a macro, or inside a library's inlined code, is not the line's own.
static bool is_loop_on_one_line(const Planning *planning, int pc) {
  const Instruction *instructions = planning->code->instructions.items;
  const InstructionPlan *steps = planning->plan->instructions;
  for (int at = instructions[pc].target; at < pc; at++)
    if (!instructions[at].is_unplaced && steps[at].inlined == steps[pc].inlined &&
        !lines_equal(instructions[at].line, instructions[pc].line))
      return false;
  const char *text = text_of(planning, instructions[pc].line);
  return strstr(text, "for") || strstr(text, "while");
}

static void plan_instruction(const Planning *planning, int pc) {
  const Instruction *instruction = &planning->code->instructions.items[pc];
  InstructionPlan *step = &planning->plan->instructions[pc];
  bool jumps = instruction->opcode == DO_BRA;
  step->only_carries = only_carries(planning->plan, instruction);
  step->has_effect = !step->only_carries && has_effect(planning->plan, instruction);
  step->repeats_line = jumps && instruction->target <= pc && is_loop_on_one_line(planning, pc);
  step->begins_line =
      !instruction->is_unplaced && instruction->line.line && !only_joins(planning, pc) &&
      !comes_back(planning, pc) &&
      !(jumps && !instruction->has_guard && *text_of(planning, instruction->line) == '}');
}

const CodePlan *code_plan_of(MachineWatch *watch, const Code *code, const Compiled *compiled) {
  CodePlan *plan = names_find(&watch->plans, watch_key(&code, sizeof(const Code *), 0));
  if (plan) return plan;
  Arena *arena = watch->arena, *scratch = arena_new();
  int count = code->instructions.count;
  plan = ARENA_NEW(arena, CodePlan);
  *plan = (CodePlan){.code = code,
                     .instructions = ARENA_ARRAY(arena, InstructionPlan, count),
                     .depths = ARENA_ARRAY(arena, int, code->inlined.count + 1),
                     .leaves_in = ARENA_ARRAY(arena, IntArray, code->registers.count + 1)};
  names_put(arena, &watch->plans, watch_key(&plan->code, sizeof(const Code *), 0), plan);
  Planning planning = {arena,
                       scratch,
                       compiled,
                       code,
                       plan,
                       ARENA_ARRAY(scratch, bool, count),
                       ARENA_ARRAY(scratch, bool, count)};
  for (int pc = 0; pc < count; pc++) {
    const Instruction *branch = &code->instructions.items[pc];
    if (branch->opcode != DO_BRA) continue;
    planning.is_target[branch->target] = true;
    planning.is_loop_head[branch->target] |= branch->target <= pc;
  }
  find_inlined(&planning);
  add_variables(&planning);
  for (int i = 0; i < plan->leaves.count; i++) find_birth(&planning, i);
  for (int pc = 0; pc < count; pc++) plan_instruction(&planning, pc);
  arena_free(scratch);
  return plan;
}
