#include "interpreter/prepare.h"

#include "base/text.h"
#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/operators.h"
#include "interpreter/rows.h"

static const struct {
  const char *symbol;
  Opcode opcode;
  int operands;
} BUILTINS[] = {
    {"vprintf", DO_PRINTF, 2},
    {"__assertfail", DO_ASSERT, 4},
    {"malloc", DO_MALLOC, 1},
    {"free", DO_FREE, 1},
    {"__upsweep_grid_sync", DO_GRID_SYNC, 0},
    // nvcc's grid_group::sync(), which would else be a spin on a counter.
    {"_ZNK18cooperative_groups4__v110grid_group4syncEv", DO_GRID_SYNC, 0},
};

static bool take_registers(const Call *call, Instruction *instruction) {
  if (call->arguments.count < instruction->operand_count || call->results.count > 1) return false;
  for (int i = 0; i < instruction->operand_count; i++) {
    if (call->arguments.items[i].in_frame) return false;
    instruction->operands[i] = call->arguments.items[i].at;
  }
  instruction->result_count = (uint8_t)call->results.count;
  if (call->results.count) instruction->results[0] = call->results.items[0].at;
  return !call->results.count || !call->results.items[0].in_frame;
}

bool prepare_builtin(Arena *arena, Instruction *call, const PtxFunction *callee) {
  if (callee->body && ptx_source_line(callee->module, callee->file, callee->line).line)
    return false;
  Instruction builtin = *call;
  bool is_known = maths_find(callee->symbol, &builtin) >= 0 && call->call->results.count;
  for (int i = 0; i < COUNT_OF(BUILTINS) && !is_known; i++) {
    is_known = text_equal(callee->symbol, BUILTINS[i].symbol);
    builtin.opcode = BUILTINS[i].opcode;
    builtin.operand_count = (uint8_t)BUILTINS[i].operands;
  }
  if (is_known && take_registers(call->call, &builtin)) {
    *call = builtin;
    return true;
  }
  if (callee->body) return false;
  call->opcode = DO_REFUSE;
  call->name = arena_printf(arena, "the device function %s", callee->symbol);
  return true;
}

static bool line_has(const Compiled *compiled, SourceLine line, const char *word) {
  if (line.line <= 0) return false;
  const char *text = compiled->sources.items[line.source].file.text;
  for (int number = 1; text && number < line.line; number++)
    if ((text = strchr(text, '\n'))) text++;
  const char *found = text ? strstr(text, word) : NULL;
  const char *comment = found ? strstr(text, "//") : NULL;
  return found && found < text + strcspn(text, "\n") && !(comment && comment < found);
}

static bool leads_to_return(const Code *code, int at) {
  for (int steps = 0; steps < 64; steps++) {
    const Instruction *next = &code->instructions.items[at];
    if (next->has_guard) return false;
    if (next->opcode == DO_RET) return true;
    bool only_passes_result = next->opcode == DO_MOV || next->space == IN_FRAME;
    if (next->opcode != DO_BRA && !only_passes_result) return false;
    at = next->opcode == DO_BRA ? next->target : at + 1;
  }
  return false;
}

// Code has no trace of the difference between `return` and reaching the end, so the line is read.
// A return inside a macro shows as a lone jump to the end that the test before it skips.
static bool is_return(const Code *code, int at, const Compiled *compiled) {
  const Instruction *branch = &code->instructions.items[at];
  if (branch->has_guard || !leads_to_return(code, at)) return false;
  if (line_has(compiled, branch->line, "return")) return true;
  if (at == 0 || branch[-1].opcode != DO_BRA || !branch[-1].has_guard ||
      branch[-1].target != at + 1)
    return false;
  static const char *const KEYWORDS[] = {"if", "for", "while", "break", "}", "&&", "||"};
  for (int i = 0; i < COUNT_OF(KEYWORDS); i++)
    if (line_has(compiled, branch->line, KEYWORDS[i])) return false;
  return true;
}

void prepare_code(Arena *arena, PtxFunction *function, const Compiled *compiled) {
  Code *code = function->code;
  code_analyse(arena, code);
  operators_restore(arena, code, compiled);
  if (code->is_own) rows_find(code);
  code_fuse_indices(arena, code);
  code_fold_shared_addresses(arena, code);
  // A return from any other function leaves no barrier behind.
  bool can_skip_barrier = function->is_kernel;
  for (int i = 0; i < code->instructions.count; i++)
    can_skip_barrier |= code->instructions.items[i].opcode == DO_BAR;
  for (int i = 0; i < code->instructions.count; i++) {
    Instruction *instruction = &code->instructions.items[i];
    bool converts = instruction->opcode == DO_TO_GENERIC || instruction->opcode == DO_FROM_GENERIC;
    if (converts && instruction->space != IN_SHARED) instruction->opcode = DO_MOV;
    if (instruction->opcode == DO_BRA && can_skip_barrier && is_return(code, i, compiled))
      instruction->traits |= RETURNS;
    uint64_t factor = 0;
    if (instruction->operand_count > 1) code_number(code, instruction->operands[1], &factor);
    bool is_by_power = factor && factor < INT32_MAX && !(factor & (factor - 1));
    instruction->quick = (uint8_t)quick_find(instruction, is_by_power);
    // A quick loop always takes three.
    for (int o = instruction->operand_count; instruction->quick && o < 3; o++)
      instruction->operands[o] = instruction->operands[0];
  }
}
