// Code compiled for debugging is about a third copies and jumps that change nothing.
#include "ptx/module.h"

typedef struct {
  int reads, writes;
} Tally;

static void count_slots(const SlotArray *slots, Tally *tallies) {
  for (int i = 0; i < slots->count; i++) {
    if (slots->items[i].in_frame) continue;
    tallies[slots->items[i].at].reads += 2;
    tallies[slots->items[i].at].writes += 2;
  }
}

static void survey(const Code *code, Tally *tallies, bool *is_target) {
  count_slots(&code->parameters, tallies);
  count_slots(&code->results, tallies);
  for (int i = 0; i < code->instructions.count; i++) {
    const Instruction *instruction = &code->instructions.items[i];
    if (instruction->has_guard) tallies[instruction->guard].reads++;
    for (int r = 0; r < instruction->result_count; r++) tallies[instruction->results[r]].writes++;
    for (int o = 0; o < instruction->operand_count; o++)
      if (instruction->operands[o] >= 0) tallies[instruction->operands[o]].reads++;
    if (instruction->opcode == DO_BRA && instruction->target != i + 1)
      is_target[instruction->target] = true;
    for (int t = 0; instruction->opcode == DO_BRX && t < instruction->targets->count; t++)
      is_target[instruction->targets->items[t]] = true;
    if (instruction->opcode != DO_CALL) continue;
    count_slots(&instruction->call->arguments, tallies);
    count_slots(&instruction->call->results, tallies);
  }
}

// Whether `first` makes a value that one instruction reads and the source has no name for.
static bool is_passing(const Code *code, const Tally *tallies, const Instruction *first) {
  if (first->has_guard || first->result_count != 1) return false;
  int result = first->results[0];
  return tallies[result].reads == 1 && tallies[result].writes == 1 &&
         !code->registers.items[result].name;
}

static void join(Instruction *first, Instruction *second) {
  int passed = first->results[0];
  if (first->opcode == DO_NOT && first->type == PTX_PRED && first->operands[0] >= 0 &&
      second->has_guard && second->guard == passed) {
    second->guard = first->operands[0];
    second->guard_is_negated ^= true;
    first->opcode = DO_NOTHING;
  } else if (first->opcode == DO_SPECIAL && second->opcode == DO_MOV && !second->has_guard &&
             second->operands[0] == passed) {
    first->results[0] = second->results[0];
    second->opcode = DO_NOTHING;
  }
}

// Gives the reader of a passing copy its source, if nothing comes between that could change it.
static void forward_copy(Code *code, const bool *is_target, int at) {
  Instruction *copy = &code->instructions.items[at];
  for (int i = at + 1; i < at + 12 && i < code->instructions.count && !is_target[i]; i++) {
    Instruction *later = &code->instructions.items[i];
    if (later->opcode == DO_NOTHING) continue;
    if (later->opcode > DO_ST) return;
    for (int o = 0; o < later->operand_count; o++) {
      if (later->operands[o] != copy->results[0]) continue;
      // The copy may also be widening its value.
      PtxType read = later->opcode == DO_CVT ? later->second_type : later->type;
      if (PTX_TYPE_BYTES[copy->type] < 8 &&
          (PTX_TYPE_BYTES[read] != PTX_TYPE_BYTES[copy->type] || later->mode == MODE_WIDE ||
           later->opcode == DO_SET || later->opcode == DO_SLCT || (later->opcode >= DO_LD && !o)))
        return;
      later->operands[o] = copy->operands[0];
      copy->opcode = DO_NOTHING;
      return;
    }
    for (int r = 0; r < later->result_count; r++)
      if (later->results[r] == copy->operands[0]) return;
  }
}

static void close_gaps(Arena *arena, Arena *scratch, Code *code) {
  Instruction *instructions = code->instructions.items;
  int *places = ARENA_ARRAY(scratch, int, code->instructions.count), kept = 0;
  for (int i = 0; i < code->instructions.count; i++) {
    places[i] = kept;
    if (instructions[i].opcode != DO_NOTHING) instructions[kept++] = instructions[i];
  }
  code->instructions.count = kept;
  for (Instruction *branch = instructions; branch < instructions + kept; branch++) {
    if (branch->opcode == DO_BRA) branch->target = places[branch->target];
    if (branch->opcode != DO_BRX) continue;
    IntArray *moved = ARENA_NEW(arena, IntArray);
    for (int t = 0; t < branch->targets->count; t++)
      ARRAY_PUSH(arena, *moved, places[branch->targets->items[t]]);
    branch->targets = moved;
  }
}

typedef void Rewrite(Arena *arena, Code *code, const Tally *tallies, const bool *is_target, int at);

// Tries `rewrite` at each instruction but the last, and takes out those that then do nothing.
static void rewrite_all(Arena *arena, Code *code, Rewrite *rewrite) {
  Arena *scratch = arena_new();
  Tally *tallies = ARENA_ARRAY(scratch, Tally, code->registers.count + 1);
  bool *is_target = ARENA_ARRAY(scratch, bool, code->instructions.count);
  survey(code, tallies, is_target);
  for (int i = 0; i + 1 < code->instructions.count; i++)
    rewrite(arena, code, tallies, is_target, i);
  close_gaps(arena, scratch, code);
  arena_free(scratch);
}

// Such as an inlined `return x;`. Without it, stepping would pass over the line.
static bool is_whole_line(const Instruction *instruction, int at) {
  return at > 0 && !instruction->is_unplaced &&
         instruction[-1].line.line != instruction->line.line &&
         instruction[1].line.line != instruction->line.line;
}

static void tidy(Arena *arena, Code *code, const Tally *tallies, const bool *is_target, int at) {
  (void)arena;
  Instruction *instruction = &code->instructions.items[at];
  if (instruction->opcode == DO_BRA && !instruction->has_guard && instruction->target == at + 1)
    instruction->opcode = DO_NOTHING;
  if (!is_passing(code, tallies, instruction) || is_target[at + 1] ||
      is_whole_line(instruction, at))
    return;
  if (instruction->opcode == DO_MOV)
    forward_copy(code, is_target, at);
  else
    join(instruction, instruction + 1);
}

void code_tidy(Arena *arena, Code *code) {
  rewrite_all(arena, code, tidy);
}

static bool feeds(const Code *code, const Tally *tallies, const Instruction *first, int position) {
  return is_passing(code, tallies, first) && !first[1].has_guard && !first[1].with &&
         first[1].operands[position] == first->results[0] && PTX_TYPE_BYTES[first[1].type] == 8 &&
         !ptx_is_float(first[1].type) && !((first->traits | first[1].traits) & (IS_WORK | PACKS));
}

static void fuse_index(Arena *arena, Code *code, const Tally *tallies, const bool *is_target,
                       int at) {
  if (at + 2 >= code->instructions.count || is_target[at + 1] || is_target[at + 2]) return;
  Instruction *widen = &code->instructions.items[at], *scale = widen + 1, *add = widen + 2;
  bool multiplies = scale->opcode == DO_MUL && scale->mode == MODE_LO;
  uint64_t factor;
  if (widen->opcode != DO_CVT || (widen->second_type != PTX_S32 && widen->second_type != PTX_U32) ||
      ptx_is_float(widen->type) || widen->with || (scale->opcode != DO_SHL && !multiplies) ||
      add->opcode != DO_ADD || !feeds(code, tallies, widen, 0) || !feeds(code, tallies, scale, 1) ||
      !code_number(code, scale->operands[1], &factor) || factor > (multiplies ? INT32_MAX : 30))
    return;
  ARRAY_PUSH(arena, code->constants, (Constant){.bits = multiplies ? factor : 1U << factor});
  add->opcode = DO_MAD;
  add->mode = MODE_WIDE;
  add->type = widen->second_type;
  add->operand_count = 3;
  add->operands[2] = add->operands[0];
  add->operands[1] = ~(code->constants.count - 1);
  add->operands[0] = widen->operands[0];
  widen->opcode = scale->opcode = DO_NOTHING;
}

void code_fuse_indices(Arena *arena, Code *code) {
  rewrite_all(arena, code, fuse_index);
}

static void fold_address(Arena *arena, Code *code, const Tally *tallies, const bool *is_target,
                         int at) {
  (void)is_target;
  Instruction *conversion = &code->instructions.items[at];
  bool is_cvta = conversion->opcode == DO_TO_GENERIC && conversion->space == IN_SHARED;
  bool widens = conversion->opcode == DO_CVT && conversion->type == PTX_U64 &&
                conversion->second_type == PTX_U32;
  if (!(is_cvta || widens) || conversion->has_guard || conversion->operands[0] >= 0) return;
  Constant address = code->constants.items[~conversion->operands[0]];
  int result = conversion->results[0];
  if (!address.variable || address.variable->space != IN_SHARED || address.is_generic ||
      tallies[result].writes != 1 || code->registers.items[result].name ||
      code->registers.items[result].frame_bytes)
    return;

  address.is_generic = is_cvta;
  ARRAY_PUSH(arena, code->constants, address);
  for (int i = 0; i < code->instructions.count; i++) {
    Instruction *reader = &code->instructions.items[i];
    for (int o = 0; o < reader->operand_count; o++)
      if (reader->operands[o] == result) reader->operands[o] = ~(code->constants.count - 1);
  }
  conversion->opcode = DO_NOTHING;
}

void code_fold_shared_addresses(Arena *arena, Code *code) {
  rewrite_all(arena, code, fold_address);
}
