#include "ptx/places.h"

static void name_register(Code *code, int number, const DebugVariable *variable) {
  if (!code->registers.items[number].name)
    code->registers.items[number] = (RegisterInfo){.name = variable->name, .type = variable->type};
}

static void add_register(Decoder *decoder, VariablePlace *place, int number) {
  if (number < 0) return;
  name_register(decoder->code, number, place->debug);
  ARRAY_PUSH(decoder->arena, place->registers, number);
}

// nvcc places a parameter that never changes in its .param, and not in the register that has it.
static void add_parameter(Decoder *decoder, VariablePlace *place, int number) {
  Code *code = decoder->code;
  place->parameter = number;
  name_register(code, number, place->debug);
  for (int i = 0; i < code->instructions.count; i++) {
    const Instruction *load = &code->instructions.items[i];
    if (load->opcode == DO_MOV && load->space == IN_PARAM && load->operands[0] == number)
      name_register(code, load->results[0], place->debug);
  }
}

static OrdinalRange range_of(const Decoder *decoder, DebugRange labels) {
  const PtxBinding *first = labels.first.text ? names_find(&decoder->labels, labels.first) : NULL;
  const PtxBinding *end = first ? names_find(&decoder->labels, labels.end) : NULL;
  return end ? (OrdinalRange){first->at, end->at}
             : (OrdinalRange){0, decoder->code->instructions.count};
}

static VariablePlace place_of(Decoder *decoder, const DebugVariable *variable) {
  VariablePlace place = {.debug = variable,
                         .scope = range_of(decoder, variable->scope),
                         .frame_offset = -1,
                         .parameter = -1};
  for (int i = 0; i < variable->registers.count; i++)
    add_register(decoder, &place, decoder_register_named(decoder, variable->registers.items[i]));
  const PtxBinding *symbol =
      variable->symbol ? decoder_find(decoder, name_of(variable->symbol)) : NULL;
  if (symbol && symbol->kind == BOUND_REGISTER && symbol->at >= 0)
    add_parameter(decoder, &place, symbol->at);
  const Local *local =
      symbol && symbol->kind == BOUND_LOCAL ? &decoder->code->locals.items[symbol->at] : NULL;
  if (local && variable->offset + variable->type->size <= local->size)
    place.frame_offset = local->offset + (int)variable->offset;
  return place;
}

// clang does not say where a struct that is a parameter is. A kernel copies it to the frame field
// by field, and any other function uses it where it came.
static int offset_of_struct(const Decoder *decoder, Slot slot) {
  const Code *code = decoder->code;
  const Instruction *first = code->instructions.items, *end = first + code->instructions.count;
  int pointer = decoder_register_named(decoder, "%SP"), field = -1;
  for (const Instruction *step = first; step < end && step->is_unplaced; step++) {
    if (step->opcode == DO_LD && step->space == IN_FRAME && step->offset == slot.at)
      field = step->results[0];
    if (step->opcode == DO_ST && field >= 0 && step->operands[1] == field &&
        step->operands[0] == pointer && first->opcode == DO_LOCAL_ADDRESS) {
      const Local *depot = &code->locals.items[first->target];
      return step->offset >= 0 && step->offset + slot.size <= depot->size
                 ? depot->offset + (int)step->offset
                 : -1;
    }
  }
  return slot.at;
}

static void place_struct(const Decoder *decoder, const DebugFunction *debug, VariablePlace *place) {
  int position = 0, count = 0;
  for (int i = 0; i < debug->variables.count; i++) {
    if (debug->variables.items[i] == place->debug) position = count;
    count += debug->variables.items[i]->is_parameter;
  }
  const SlotArray *slots = &decoder->code->parameters;
  if (count == slots->count && slots->items[position].in_frame &&
      slots->items[position].size == place->debug->type->size)
    place->frame_offset = offset_of_struct(decoder, slots->items[position]);
}

// nvcc may give a line that is only an inlined call of a library's, such as `block.sync();`, no
// .loc.
static void give_line_of_call(Decoder *decoder, const DebugInlined *call) {
  SourceLine line = ptx_source_line(decoder->module, call->call_file, call->call_line);
  OrdinalRange body = range_of(decoder, call->body);
  for (int i = body.first; line.line && call->body.first.text && i < body.end; i++) {
    Instruction *instruction = &decoder->code->instructions.items[i];
    if (!instruction->column && !instruction->is_unplaced) instruction->line = line;
  }
}

void places_find(Decoder *decoder, const PtxFunction *function) {
  Code *code = decoder->code;
  const DebugFunction *debug =
      names_find(&decoder->module->debug.functions, name_of(function->symbol));
  code->name = debug && *debug->name ? debug->name : function->symbol;
  if (!debug) return;
  // As VariablePlace.inlined numbers them, or -1 for a library's function.
  int *numbers = ARENA_ARRAY(decoder->scratch, int, debug->inlined.count + 1);
  for (int i = 0; i < debug->inlined.count; i++) {
    const DebugInlined *call = &debug->inlined.items[i];
    numbers[i + 1] = -1;
    if (!ptx_source_line(decoder->module, call->file, call->line).line) {
      give_line_of_call(decoder, call);
      continue;
    }
    ARRAY_PUSH(decoder->arena, code->inlined,
               (InlinedCall){call->name, range_of(decoder, call->body),
                             ptx_source_line(decoder->module, call->call_file, call->call_line)});
    numbers[i + 1] = code->inlined.count;
  }
  for (int i = 0; i < debug->variables.count; i++) {
    const DebugVariable *variable = debug->variables.items[i];
    if (!*variable->name) continue;
    VariablePlace place = place_of(decoder, variable);
    place.inlined = numbers[variable->inlined];
    if (variable->is_parameter && variable->type->kind == TYPE_STRUCT && place.frame_offset < 0)
      place_struct(decoder, debug, &place);
    bool is_kept = place.registers.count || place.parameter >= 0 || place.frame_offset >= 0 ||
                   variable->is_constant;
    if (is_kept && place.inlined >= 0) ARRAY_PUSH(decoder->arena, code->variables, place);
  }
}
