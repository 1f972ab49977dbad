// Whatever is not a register or a constant is first put in a register
// by an instruction of its own, and parameters that are numbers are registers.
#include "ptx/operands.h"

static Operand constant_operand(Decoder *decoder, Constant constant) {
  Name key = {(const char *)&constant, sizeof constant, 0};
  Operand *operand = names_find(&decoder->numbers, key);
  if (operand) return *operand;
  operand = ARENA_NEW(decoder->scratch, Operand);
  *operand = ~decoder->code->constants.count;
  ARRAY_PUSH(decoder->arena, decoder->code->constants, constant);
  key.text = arena_copy(decoder->scratch, &constant, sizeof constant);
  names_put(decoder->scratch, &decoder->numbers, key, operand);
  return *operand;
}

static Operand computed(Decoder *decoder, Opcode opcode, int target, int64_t offset) {
  int result = code_add_register(decoder->arena, decoder->code);
  decoder_emit(decoder, (Instruction){.opcode = opcode,
                                      .type = PTX_U64,
                                      .result_count = 1,
                                      .results = {result},
                                      .target = target,
                                      .offset = offset});
  return result;
}

static bool read_symbol(Decoder *decoder, Operand *operand) {
  PtxToken token = ptx_take(&decoder->lexer);
  const PtxBinding *binding = decoder_find(decoder, decoder_name(decoder, token));
  Name name = {token.text, token.length, 0};
  Constant constant = {
      (uint64_t)ptx_take_integer(&decoder->lexer),
      binding ? binding->variable : names_find(&decoder->module->variable_names, name),
      names_find(&decoder->module->function_names, name), false};
  int special = ptx_special_named(token.text, token.length);
  if (binding && binding->kind == BOUND_LOCAL) {
    *operand = computed(decoder, DO_LOCAL_ADDRESS, binding->at, (int64_t)constant.bits);
  } else if (constant.variable || constant.function) {
    *operand = constant_operand(decoder, constant);
  } else if (special >= 0) {
    *operand = computed(decoder, DO_SPECIAL, special, 0);
  } else if (ptx_token_is(token, "WARP_SZ")) {
    *operand = constant_operand(decoder, (Constant){.bits = 32});
  } else {
    decoder->lacked = arena_printf(decoder->arena, "the register %.*s", token.length, token.text);
    return false;
  }
  return true;
}

static bool read_value(Decoder *decoder, Instruction *instruction) {
  PtxLexer *lexer = &decoder->lexer;
  if (instruction->operand_count == MOST_OPERANDS) return false;
  if (ptx_accept(lexer, "!")) instruction->negated |= 1 << instruction->operand_count;
  Operand *operand = &instruction->operands[instruction->operand_count++];
  bool is_converted = instruction->opcode == DO_CVT || instruction->opcode == DO_SET;
  Constant constant = {0};
  if (ptx_read_number(lexer, is_converted ? instruction->second_type : instruction->type,
                      &constant.bits)) {
    if (instruction->type == PTX_PRED && instruction->opcode <= DO_LAST_ARITHMETIC)
      constant.bits = constant.bits != 0;
    *operand = constant_operand(decoder, constant);
    return true;
  }
  *operand = decoder_register(decoder, lexer->token);
  if (*operand < 0) return lexer->token.kind == PTX_TOKEN_WORD && read_symbol(decoder, operand);
  ptx_take(lexer);
  return true;
}

static bool read_result(Decoder *decoder, Instruction *instruction) {
  PtxToken token = ptx_take(&decoder->lexer);
  int number = ptx_token_is(token, "_") ? code_add_register(decoder->arena, decoder->code)
                                        : decoder_register(decoder, token);
  if (number < 0 || instruction->result_count == MOST_RESULTS) return false;
  instruction->results[instruction->result_count++] = number;
  return true;
}

// One, or several in braces.
static bool read_group(Decoder *decoder, Instruction *instruction,
                       bool (*read)(Decoder *, Instruction *)) {
  if (!ptx_accept(&decoder->lexer, "{")) return read(decoder, instruction);
  do
    if (!read(decoder, instruction)) return false;
  while (ptx_accept(&decoder->lexer, ","));
  return ptx_accept(&decoder->lexer, "}");
}

// `is_register` says that it names a parameter that is kept in operand 0.
static bool read_address(Decoder *decoder, Instruction *instruction, bool *is_register) {
  PtxLexer *lexer = &decoder->lexer;
  const PtxBinding *binding = decoder_find(decoder, decoder_name(decoder, lexer->token));
  *is_register = binding && binding->kind == BOUND_REGISTER && binding->size > 0;
  if (instruction->operand_count) return false;
  if (binding && binding->kind == BOUND_LOCAL) {
    ptx_take(lexer);
    instruction->space = IN_FRAME;
    instruction->offset = decoder->code->locals.items[binding->at].offset;
    instruction->operands[instruction->operand_count++] = constant_operand(decoder, (Constant){0});
  } else if (!read_value(decoder, instruction)) {
    return false;
  }
  Operand base = instruction->operands[0];
  const PtxVariable *variable = base < 0 ? decoder->code->constants.items[~base].variable : NULL;
  if (variable) instruction->space = variable->space;
  instruction->offset =
      (int64_t)((uint64_t)instruction->offset + (uint64_t)ptx_take_integer(lexer));
  return ptx_accept(lexer, "]");
}

static bool become_move(Instruction *instruction) {
  if (instruction->opcode == DO_ST) {
    instruction->results[instruction->result_count++] = instruction->operands[0];
    instruction->operands[0] = instruction->operands[1];
    instruction->operand_count--;
  } else if (instruction->opcode != DO_LD) {
    return false;
  }
  instruction->opcode = DO_MOV;
  return instruction->offset == 0;
}

static bool read_slots(Decoder *decoder, SlotArray *slots) {
  PtxLexer *lexer = &decoder->lexer;
  if (!ptx_accept(lexer, "(")) return true;
  while (!ptx_accept(lexer, ")")) {
    PtxToken token = ptx_take(lexer);
    const PtxBinding *binding = decoder_find(decoder, decoder_name(decoder, token));
    Slot slot = {false, decoder_register(decoder, token), binding ? binding->size : 8};
    if (binding && binding->kind == BOUND_LOCAL)
      slot = (Slot){true, decoder->code->locals.items[binding->at].offset, binding->size};
    if (slot.at < 0) return false;
    ARRAY_PUSH(decoder->arena, *slots, slot);
    ptx_accept(lexer, ",");
  }
  ptx_accept(lexer, ",");
  return true;
}

static bool read_call(Decoder *decoder, Instruction *instruction) {
  PtxLexer *lexer = &decoder->lexer;
  Call *call = ARENA_NEW(decoder->arena, Call);
  instruction->call = call;
  if (!read_slots(decoder, &call->results)) return false;
  call->callee = names_find(&decoder->module->function_names,
                            (Name){lexer->token.text, lexer->token.length, 0});
  if (call->callee)
    ptx_take(lexer);
  else if (!read_value(decoder, instruction))
    return false;
  ptx_accept(lexer, ",");
  return read_slots(decoder, &call->arguments);
}

static bool read_branch(Decoder *decoder, Instruction *instruction) {
  PtxLexer *lexer = &decoder->lexer;
  if (instruction->opcode == DO_BRA) {
    Jump jump = {decoder_name(decoder, ptx_take(lexer)), decoder->code->instructions.count, NULL};
    ARRAY_PUSH(decoder->scratch, decoder->jumps, jump);
    return true;
  }
  if (!read_value(decoder, instruction) || !ptx_accept(lexer, ",")) return false;
  const PtxBinding *table = decoder_find(decoder, decoder_name(decoder, ptx_take(lexer)));
  instruction->targets = table ? table->targets : NULL;
  return instruction->targets;
}

bool decoder_read_operands(Decoder *decoder, Instruction *instruction, const char *mnemonic) {
  PtxLexer *lexer = &decoder->lexer;
  if (instruction->opcode == DO_CALL) return read_call(decoder, instruction);
  if (instruction->opcode == DO_BRA || instruction->opcode == DO_BRX)
    return read_branch(decoder, instruction);
  if (ptx_has_result(instruction, mnemonic)) {
    if (!read_group(decoder, instruction, read_result)) return false;
    if (ptx_accept(lexer, "|") && !read_result(decoder, instruction)) return false;
    ptx_accept(lexer, ",");
  }
  bool names_register = false;
  while (!ptx_token_is(lexer->token, ";")) {
    if (!(ptx_accept(lexer, "[") ? read_address(decoder, instruction, &names_register)
                                 : read_group(decoder, instruction, read_value)))
      return false;
    ptx_accept(lexer, ",");
  }
  if (names_register && !become_move(instruction)) return false;
  if (instruction->opcode == DO_MOV && !names_register) {
    if (instruction->result_count > 1) instruction->opcode = DO_UNPACK;
    if (instruction->operand_count > 1) instruction->opcode = DO_PACK;
  }
  return ptx_is_well_formed(instruction);
}
