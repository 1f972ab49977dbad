// The statements of a body: scopes, declarations, labels and lines.
#include <string.h>

#include "base/text.h"
#include "ptx/operands.h"
#include "ptx/places.h"

enum { MOST_NESTED_REGISTERS = 256, MOST_SCOPE_DEPTH = 64 };

static void bind_register(Decoder *decoder, const char *text) {
  Name name = name_of(text);
  name.scope = decoder->scope;
  // A register gets its number when it is first used, since many never are.
  decoder_bind(decoder, name, (PtxBinding){.kind = BOUND_REGISTER, .at = -1});
}

static bool read_registers(Decoder *decoder, Error *error) {
  PtxLexer *lexer = &decoder->lexer;
  do {
    PtxVariable declared = {0};
    if (!ptx_read_declaration(decoder->scratch, lexer, &declared, error)) return false;
    if (!ptx_accept(lexer, "<")) {
      bind_register(decoder, declared.symbol);
      continue;
    }
    // The function's own numbered registers start with %, and need no binding until they are used.
    int64_t count = ptx_take_integer(lexer);
    if (decoder->scope > 0 || declared.symbol[0] != '%')
      for (int i = 0; i < count && i < MOST_NESTED_REGISTERS; i++)
        bind_register(decoder, arena_printf(decoder->scratch, "%s%d", declared.symbol, i));
    else
      decoder_bind(decoder, (Name){declared.symbol, (int)strlen(declared.symbol), -1},
                   (PtxBinding){.kind = BOUND_REGISTER});
    if (!ptx_expect(lexer, ">", error)) return false;
  } while (ptx_accept(lexer, ","));
  return ptx_expect(lexer, ";", error);
}

// A frame that is too large is refused when the function is called.
static Slot bind_in_thread(Decoder *decoder, const PtxVariable *variable) {
  Code *code = decoder->code;
  Name name = name_of(variable->symbol);
  name.scope = decoder->scope;
  int size = (int)(variable->size > MOST_LOCAL_BYTES ? MOST_LOCAL_BYTES + 1 : variable->size);
  if (variable->space != IN_LOCAL && !variable->is_array) {
    int number = code_add_register(decoder->arena, code);
    decoder_bind(decoder, name, (PtxBinding){.kind = BOUND_REGISTER, .at = number, .size = size});
    return (Slot){false, number, size};
  }
  int offset = (code->frame_size + 15) & ~15;
  if (offset <= MOST_LOCAL_BYTES) code->frame_size = offset + size;
  decoder_bind(decoder, name,
               (PtxBinding){.kind = BOUND_LOCAL, .at = code->locals.count, .size = size});
  ARRAY_PUSH(decoder->arena, code->locals, (Local){NULL, &UNKNOWN_TYPE, offset, size});
  return (Slot){true, offset, size};
}

static bool read_variable(Decoder *decoder, Error *error) {
  PtxVariable variable = {.module = decoder->module};
  if (!ptx_read_declaration(decoder->arena, &decoder->lexer, &variable, error)) return false;
  if (variable.space == IN_SHARED) {
    Name name = name_of(variable.symbol);
    name.scope = decoder->scope;
    decoder_bind(decoder, name,
                 (PtxBinding){.kind = BOUND_VARIABLE,
                              .variable = arena_copy(decoder->arena, &variable, sizeof variable)});
  } else {
    bind_in_thread(decoder, &variable);
  }
  return ptx_expect(&decoder->lexer, ";", error);
}

// Code from a header that was inlined keeps the line of the user's that it was called from.
static void read_line(Decoder *decoder) {
  PtxLexer *lexer = &decoder->lexer;
  SourceLine found = {0};
  do {
    if (ptx_accept(lexer, "function_name")) {
      ptx_take(lexer);
      ptx_take_integer(lexer);
      continue;
    }
    ptx_accept(lexer, "inlined_at");
    int file = (int)ptx_take_integer(lexer), line = (int)ptx_take_integer(lexer);
    int column = (int)ptx_take_integer(lexer);
    if (found.line) continue;
    found = ptx_source_line(decoder->module, file, line);
    decoder->column = found.line ? column : 0;
    decoder->is_placed = line && column;
  } while (ptx_accept(lexer, ","));
  if (found.line) decoder->line = found;
}

static void read_label(Decoder *decoder, PtxToken label) {
  PtxLexer *lexer = &decoder->lexer;
  PtxBinding binding = {.kind = BOUND_LABEL, .at = decoder->code->instructions.count};
  if (ptx_accept(lexer, ".branchtargets")) {
    binding = (PtxBinding){.kind = BOUND_TABLE, .targets = ARENA_NEW(decoder->arena, IntArray)};
    do {
      Jump jump = {decoder_name(decoder, ptx_take(lexer)), binding.targets->count, binding.targets};
      ARRAY_PUSH(decoder->scratch, decoder->jumps, jump);
      ARRAY_PUSH(decoder->arena, *binding.targets, 0);
    } while (ptx_accept(lexer, ","));
  }
  PtxBinding *bound = decoder_bind(decoder, decoder_name(decoder, label), binding);
  if (decoder->code->is_own)
    names_put(decoder->scratch, &decoder->labels, (Name){label.text, label.length, 0}, bound);
}

static void read_instruction(Decoder *decoder, Instruction guarded, PtxToken word) {
  Instruction instruction = guarded;
  PtxLexer operands = decoder->lexer;
  decoder->lacked = NULL;
  if (!ptx_read_mnemonic(word.text, word.length, &instruction) ||
      !decoder_read_operands(decoder, &instruction, word.text)) {
    instruction = guarded;
    instruction.opcode = DO_REFUSE;
    instruction.name = decoder->lacked ? decoder->lacked
                                       : arena_printf(decoder->arena, "the instruction %.*s",
                                                      word.length, word.text);
    decoder->lexer = operands;
  }
  ptx_skip_past(&decoder->lexer, ";");
  decoder_emit(decoder, instruction);
}

static bool read_labelled_or_guarded(Decoder *decoder, Error *error) {
  PtxLexer *lexer = &decoder->lexer;
  Instruction instruction = {.has_guard = ptx_accept(lexer, "@")};
  if (instruction.has_guard) {
    instruction.guard_is_negated = ptx_accept(lexer, "!");
    instruction.guard = decoder_register(decoder, lexer->token);
    if (instruction.guard < 0) return ptx_unreadable(lexer, error);
    ptx_take(lexer);
  }
  if (lexer->token.kind != PTX_TOKEN_WORD) return ptx_unreadable(lexer, error);
  PtxToken word = ptx_take(lexer);
  if (ptx_accept(lexer, ":"))
    read_label(decoder, word);
  else
    read_instruction(decoder, instruction, word);
  return true;
}

static bool read_statement(Decoder *decoder, Error *error) {
  PtxLexer *lexer = &decoder->lexer;
  PtxToken token = lexer->token;
  if (ptx_accept(lexer, ";")) return true;
  if (token.kind != PTX_TOKEN_DIRECTIVE) return read_labelled_or_guarded(decoder, error);
  if (ptx_token_is(token, ".reg")) return read_registers(decoder, error);
  if (ptx_token_is(token, ".param") || ptx_token_is(token, ".local") ||
      ptx_token_is(token, ".shared"))
    return read_variable(decoder, error);
  if (ptx_accept(lexer, ".loc"))
    read_line(decoder);
  else
    ptx_skip_past(lexer, ";");  // A pragma or a prototype.
  return true;
}

static bool read_statements(Decoder *decoder, Error *error) {
  PtxLexer *lexer = &decoder->lexer;
  ARRAY_PUSH(decoder->scratch, decoder->outer_scopes, 0);
  ptx_take(lexer);
  for (int depth = 1; depth > 0;) {
    if (depth < MOST_SCOPE_DEPTH && ptx_accept(lexer, "{")) {
      ARRAY_PUSH(decoder->scratch, decoder->outer_scopes, decoder->scope);
      decoder->scope = decoder->outer_scopes.count - 1;
      depth++;
    } else if (ptx_accept(lexer, "}")) {
      decoder->scope = decoder->outer_scopes.items[decoder->scope];
      depth--;
    } else if (!read_statement(decoder, error)) {
      return false;
    }
  }
  decoder_emit(decoder, (Instruction){.opcode = DO_RET});
  return true;
}

static bool resolve_jumps(Decoder *decoder, Error *error) {
  for (int i = 0; i < decoder->jumps.count; i++) {
    const Jump *jump = &decoder->jumps.items[i];
    const PtxBinding *label = decoder_find(decoder, jump->label);
    if (!label || label->kind != BOUND_LABEL)
      return error_set(error, ERROR_MACHINE, "the compiler's PTX lacks the label %.*s",
                       jump->label.length, jump->label.text);
    if (jump->targets)
      jump->targets->items[jump->instruction] = label->at;
    else
      decoder->code->instructions.items[jump->instruction].target = label->at;
  }
  return true;
}

// Both compilers keep a function's variables in one array, and point to it with %SP and %SPL.
static void split_depot(Decoder *decoder, const PtxFunction *function) {
  Code *code = decoder->code;
  int pointers[2] = {decoder_register_named(decoder, "%SP"),
                     decoder_register_named(decoder, "%SPL")};
  for (int i = 0; i + 1 < code->instructions.count; i++) {
    const Instruction *address = &code->instructions.items[i];
    if (address->opcode != DO_LOCAL_ADDRESS) continue;
    if (address[1].opcode == DO_MOV && address[1].results[0] == pointers[1])
      code_split_frame(decoder->arena, code, function, address->target, pointers);
    return;
  }
}

Code *code_decode(Arena *arena, PtxFunction *function, Error *error) {
  Code *code = ARENA_NEW(arena, Code);
  Decoder decoder = {.arena = arena,
                     .scratch = arena_new(),
                     .lexer = ptx_lexer_at(function->body),
                     .module = function->module,
                     .code = code,
                     .line = ptx_source_line(function->module, function->file, function->line)};
  code->is_own = decoder.line.line > 0;
  for (int i = 0; i < function->parameters.count; i++)
    ARRAY_PUSH(arena, code->parameters, bind_in_thread(&decoder, &function->parameters.items[i]));
  for (int i = 0; i < function->results.count; i++)
    ARRAY_PUSH(arena, code->results, bind_in_thread(&decoder, &function->results.items[i]));
  bool is_read = read_statements(&decoder, error) && resolve_jumps(&decoder, error);
  if (is_read) {
    if (code->is_own) places_find(&decoder, function);
    split_depot(&decoder, function);
    code_tidy(arena, code);
  }
  arena_free(decoder.scratch);
  return is_read ? code : NULL;
}
