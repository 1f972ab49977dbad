// The instructions of one operator share a line and a column. The source says which operator it is,
// and running them on some numbers says which constant it has.
#include "interpreter/operators.h"

#include "base/random.h"
#include "interpreter/arithmetic/arithmetic.h"

enum { MOST_STEPS = 10, PROBES = 48 };

// Instructions that make one value from one register.
typedef struct {
  const Code *code;
  Instruction *steps;
  int count, input;
} Expansion;

static bool is_step(const Instruction *instruction) {
  static const bool IS_STEP[OPCODE_COUNT] = {
      [DO_CVT] = true, [DO_ADD] = true, [DO_SUB] = true, [DO_MUL] = true, [DO_MAD] = true,
      [DO_NEG] = true, [DO_AND] = true, [DO_BFE] = true, [DO_SHL] = true, [DO_SHR] = true};
  return IS_STEP[instruction->opcode] && instruction->traits & IS_OWN && !instruction->has_guard &&
         !instruction->with && instruction->result_count == 1 && instruction->type > PTX_PRED &&
         !ptx_is_float(instruction->type) && !ptx_is_float(instruction->second_type);
}

static bool share_place(const Instruction *a, const Instruction *b) {
  return a->line.source == b->line.source && a->line.line == b->line.line && a->column == b->column;
}

static char character_at(const Compiled *compiled, const Instruction *instruction) {
  if (instruction->line.line <= 0 || !instruction->column) return 0;
  const char *text = compiled->sources.items[instruction->line.source].file.text;
  for (int number = 1; text && number < instruction->line.line; number++)
    if ((text = strchr(text, '\n'))) text++;
  if (!text || instruction->column > strcspn(text, "\n")) return 0;
  return text[instruction->column - 1];
}

// The last of the first `count` steps that writes the register, or -1.
static int writer_of(const Expansion *expansion, int count, Operand operand) {
  while (--count >= 0 && expansion->steps[count].results[0] != operand) continue;
  return count;
}

// False if it reads more than one register, or if what it makes on the way is used elsewhere.
static bool find_input(Expansion *expansion, const int *reads) {
  int inner_reads[MOST_STEPS] = {0};
  expansion->input = -1;
  for (int i = 0; i < expansion->count; i++)
    for (int o = 0; o < expansion->steps[i].operand_count; o++) {
      Operand operand = expansion->steps[i].operands[o];
      int writer = writer_of(expansion, i, operand);
      if (writer >= 0)
        inner_reads[writer]++;
      else if (operand >= 0 && (expansion->input < 0 || expansion->input == operand))
        expansion->input = operand;
      else if (!code_number(expansion->code, operand, &(uint64_t){0}))
        return false;
    }
  for (int i = 0; i + 1 < expansion->count; i++)
    if (inner_reads[i] != reads[expansion->steps[i].results[0]]) return false;
  return expansion->input >= 0;
}

static uint64_t evaluate(const Expansion *expansion, PtxType type, uint64_t input) {
  uint64_t values[MOST_STEPS] = {0};
  for (int i = 0; i < expansion->count; i++) {
    const Instruction *step = &expansion->steps[i];
    Calculation lane = {0};
    for (int o = 0; o < step->operand_count; o++) {
      int writer = writer_of(expansion, i, step->operands[o]);
      lane.in[o] = writer >= 0 ? values[writer] : input;
      code_number(expansion->code, step->operands[o], &lane.in[o]);
    }
    calculate(step, &lane);
    values[i] = lane.out[0];
  }
  return ptx_extended(type, values[expansion->count - 1]);
}

static uint64_t find_constant(const Expansion *expansion, const Instruction *guess) {
  PtxType type = guess->type;
  if (guess->opcode == DO_MUL) return evaluate(expansion, type, 1);
  if (guess->opcode == DO_SUB) return -evaluate(expansion, type, 0);
  // The divisor is the least number that has a quotient, or that is not its own remainder.
  uint64_t low = 0, high = UINT64_MAX >> (64 - 8 * PTX_TYPE_BYTES[type] + ptx_is_signed(type));
  while (high - low > 1) {
    uint64_t middle = low + (high - low) / 2;
    bool is_below = evaluate(expansion, type, middle) == (guess->opcode == DO_DIV ? 0 : middle);
    *(is_below ? &low : &high) = middle;
  }
  return guess->opcode == DO_DIV && evaluate(expansion, type, high) != 1 ? -high : high;
}

static bool agrees(const Expansion *expansion, const Instruction *guess, uint64_t constant) {
  uint64_t top = UINT64_C(1) << (8 * PTX_TYPE_BYTES[guess->type] - 1);
  const uint64_t edges[] = {0, 1, UINT64_MAX, top, top - 1, constant, constant - 1, -constant};
  Random random = {0};
  for (int i = 0; i < PROBES; i++) {
    uint64_t input = i < COUNT_OF(edges) ? edges[i] : random_next(&random);
    Calculation lane = {.in = {input, constant}};
    calculate(guess, &lane);
    if (ptx_extended(guess->type, lane.out[0]) != evaluate(expansion, guess->type, input))
      return false;
  }
  return true;
}

static bool restore(Arena *arena, Code *code, const Expansion *expansion, Opcode opcode,
                    bool is_signed) {
  Instruction *last = &expansion->steps[expansion->count - 1], guess = *last;
  int bytes = PTX_TYPE_BYTES[last->type];
  if (bytes < 4 || last->mode == MODE_WIDE) return false;
  guess.opcode = opcode;
  guess.type = (is_signed ? PTX_S32 : PTX_U32) + (bytes == 8);
  guess.second_type = PTX_UNTYPED;
  guess.mode = opcode == DO_MUL ? MODE_LO : MODE_NONE;
  guess.traits |= IS_WORK;
  guess.operand_count = 2;
  guess.operands[0] = expansion->input;
  guess.operands[1] = ~code->constants.count;
  uint64_t constant = find_constant(expansion, &guess);
  if (!agrees(expansion, &guess, constant)) return false;
  ARRAY_PUSH(arena, code->constants, (Constant){.bits = constant});
  for (int i = 0; i < expansion->count; i++)
    expansion->steps[i] = (Instruction){.opcode = DO_NOTHING};
  *last = guess;
  return true;
}

static bool is_as_wide_throughout(const Expansion *expansion) {
  int bytes = PTX_TYPE_BYTES[expansion->steps[expansion->count - 1].type];
  for (int i = 0; i < expansion->count; i++) {
    const Instruction *step = &expansion->steps[i];
    PtxType read = step->opcode == DO_CVT ? step->second_type : step->type;
    for (int o = 0; o < step->operand_count; o++)
      if (step->operands[o] == expansion->input && PTX_TYPE_BYTES[read] != bytes) return false;
  }
  return true;
}

static bool try_expansion(Arena *arena, Code *code, Expansion expansion, const int *reads,
                          const Compiled *compiled) {
  bool is_work = false;
  for (int i = 0; i < expansion.count; i++) is_work |= expansion.steps[i].traits & IS_WORK;
  if (!is_work || !find_input(&expansion, reads) || !is_as_wide_throughout(&expansion))
    return false;
  static const Opcode OPCODES[128] = {
      ['*'] = DO_MUL, ['/'] = DO_DIV, ['%'] = DO_REM, ['-'] = DO_SUB};
  char sign = character_at(compiled, expansion.steps);
  Opcode opcode = sign > 0 ? OPCODES[(int)sign] : DO_MOV;
  return opcode != DO_MOV && (expansion.count > 1 || expansion.steps->opcode != opcode) &&
         (restore(arena, code, &expansion, opcode, true) ||
          restore(arena, code, &expansion, opcode, false));
}

static const int *count_reads(Arena *scratch, const Code *code) {
  int *reads = ARENA_ARRAY(scratch, int, code->registers.count + 1);
  for (int i = 0; i < code->instructions.count; i++) {
    const Instruction *instruction = &code->instructions.items[i];
    for (int o = 0; o < instruction->operand_count; o++)
      if (instruction->operands[o] >= 0) reads[instruction->operands[o]]++;
  }
  return reads;
}

void operators_restore(Arena *arena, Code *code, const Compiled *compiled) {
  if (!code->is_own) return;
  Arena *scratch = arena_new();
  const int *reads = count_reads(scratch, code);
  bool has_changed = false;
  for (int at = 0; at < code->instructions.count;) {
    Expansion expansion = {code, &code->instructions.items[at], 0, -1};
    // The last instruction is a return, which is no step.
    while (expansion.count < MOST_STEPS && is_step(&expansion.steps[expansion.count]) &&
           share_place(expansion.steps, &expansion.steps[expansion.count]))
      expansion.count++;
    bool is_restored = expansion.count && try_expansion(arena, code, expansion, reads, compiled);
    has_changed |= is_restored;
    // A conversion at the start may belong to the operand.
    bool skips_all = is_restored || (expansion.count && expansion.steps->opcode != DO_CVT);
    at += skips_all ? expansion.count : 1;
  }
  arena_free(scratch);
  if (has_changed) code_tidy(arena, code);
}
