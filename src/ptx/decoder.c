#include "ptx/decoder.h"

Name decoder_name(const Decoder *decoder, PtxToken token) {
  return (Name){token.text, token.length, decoder->scope};
}

PtxBinding *decoder_bind(Decoder *decoder, Name name, PtxBinding binding) {
  PtxBinding *kept = arena_copy(decoder->scratch, &binding, sizeof binding);
  names_put(decoder->scratch, &decoder->bindings, name, kept);
  return kept;
}

PtxBinding *decoder_find(const Decoder *decoder, Name name) {
  for (;; name.scope = decoder->outer_scopes.items[name.scope]) {
    PtxBinding *binding = names_find(&decoder->bindings, name);
    if (binding || name.scope == 0) return binding;
  }
}

void decoder_emit(Decoder *decoder, Instruction instruction) {
  instruction.line = decoder->line;
  instruction.column = (uint16_t)decoder->column;
  instruction.is_unplaced = !decoder->is_placed;
  instruction.ordinal = decoder->code->instructions.count;
  if (decoder->code->is_own) instruction.traits |= IS_OWN;
  ARRAY_PUSH(decoder->arena, decoder->code->instructions, instruction);
}

int decoder_register_named(const Decoder *decoder, const char *name) {
  const PtxBinding *binding = decoder_find(decoder, name_of(name));
  return binding && binding->kind == BOUND_REGISTER ? binding->at : -1;
}

int decoder_register(Decoder *decoder, PtxToken token) {
  if (token.kind != PTX_TOKEN_WORD) return -1;
  PtxBinding *binding = decoder_find(decoder, decoder_name(decoder, token));
  if (!binding) {
    Name family = {token.text, token.length, -1};
    while (family.length > 1 && family.text[family.length - 1] >= '0' &&
           family.text[family.length - 1] <= '9')
      family.length--;
    if (!names_find(&decoder->bindings, family)) return -1;
    binding = decoder_bind(decoder, (Name){token.text, token.length, 0},
                           (PtxBinding){.kind = BOUND_REGISTER, .at = -1});
  }
  if (binding->kind != BOUND_REGISTER) return -1;
  if (binding->at < 0) binding->at = code_add_register(decoder->arena, decoder->code);
  return binding->at;
}
