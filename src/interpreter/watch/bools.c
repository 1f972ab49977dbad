#include "interpreter/watch/bools.h"

#include <ctype.h>

#include "interpreter/faults.h"
#include "trace/source.h"

// `selp.u16 x, 1, 0, p`
static bool makes_bool(const Code *code, const Instruction *instruction) {
  uint64_t when_true = 0, when_false = 0;
  return instruction->opcode == DO_SELP && instruction->type == PTX_U16 &&
         code_number(code, instruction->operands[0], &when_true) &&
         code_number(code, instruction->operands[1], &when_false) && when_true == 1 &&
         when_false == 0;
}

static bool take_word(const char **text, const char *word) {
  size_t length = strlen(word);
  if (!text_starts_with(*text, word) || !isspace((unsigned char)(*text)[length])) return false;
  *text += length + strspn(*text + length, " \t");
  return true;
}

// Of a statement that begins "bool NAME =", "NAME =" or "NAME |="; else NULL.
static const char *assigned_name(Arena *arena, const char *text, bool *is_declared) {
  take_word(&text, "const");
  *is_declared = take_word(&text, "bool");
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  const char *sign = text + length + strspn(text + length, " \t|&^");
  return length && sign[0] == '=' && sign[1] != '=' ? arena_strndup(arena, text, length) : NULL;
}

// The last line of the braces that this one is in.
static int end_of_scope(const char *text, int line) {
  int number = 1, depth = 0;
  for (bool is_comment = false; *text && depth >= 0; text++) {
    is_comment = *text != '\n' && (is_comment || text_starts_with(text, "//"));
    if (number >= line && !is_comment) depth += (*text == '{') - (*text == '}');
    number += *text == '\n';
  }
  return number;
}

static VariablePlace declare(Arena *arena, const CodePlan *plan, int pc, const char *name,
                             const char *text) {
  const Instruction *first = &plan->code->instructions.items[pc];
  DebugVariable debug = {.name = name, .type = number_type(VALUE_U8), .line = first->line.line};
  VariablePlace place = {.debug = arena_copy(arena, &debug, sizeof debug),
                         .scope = {first->ordinal, first->ordinal + 1},
                         .inlined = plan->instructions[pc].inlined,
                         .frame_offset = -1,
                         .parameter = -1};
  for (int last = end_of_scope(text, debug.line); pc < plan->code->instructions.count; pc++) {
    const Instruction *later = &plan->code->instructions.items[pc];
    if (plan->instructions[pc].inlined == place.inlined && later->line.line >= debug.line &&
        later->line.line <= last)
      place.scope.end = later->ordinal + 1;
  }
  return place;
}

static bool is_bool_at(const VariablePlace *place, const Instruction *instruction) {
  return place->debug->type->size == 1 && place->frame_offset < 0 &&
         instruction->ordinal >= place->scope.first && instruction->ordinal < place->scope.end;
}

static bool has_register(const VariablePlace *place, int number) {
  for (int i = 0; i < place->registers.count; i++)
    if (place->registers.items[i] == number) return true;
  return false;
}

// Where ways join, as at the end of a loop, it is copied to a register that the variable does have.
static bool is_copied_to(const Code *code, const Instruction *maker, const VariablePlace *place) {
  for (const Instruction *copy = maker; copy < code->instructions.items + code->instructions.count;
       copy++)
    if (copy->opcode == DO_MOV && copy->operands[0] == maker->results[0] &&
        has_register(place, copy->results[0]) && !code->registers.items[maker->results[0]].name &&
        copy->line.line != place->debug->line)
      return true;
  return false;
}

static bool is_alone_on_line(const Code *code, const Instruction *maker) {
  const Instruction *first = code->instructions.items, *end = first + code->instructions.count;
  int count = 0;
  while (maker > first && lines_equal(maker[-1].line, maker->line)) maker--;
  for (const Instruction *other = maker; other < end && lines_equal(other->line, maker->line);
       other++)
    count += makes_bool(code, other);
  return count == 1;
}

VariablePlaces bools_recover(Arena *arena, const CodePlan *plan, const Compiled *compiled) {
  const Code *code = plan->code;
  VariablePlaces places = {0};
  for (int i = 0; i < code->variables.count; i++) {
    ARRAY_PUSH(arena, places, code->variables.items[i]);
    IntArray *registers = &ARRAY_LAST(places).registers;
    *registers = (IntArray){0};
    for (int r = 0; r < code->variables.items[i].registers.count; r++)
      ARRAY_PUSH(arena, *registers, code->variables.items[i].registers.items[r]);
  }
  for (int pc = 0; pc < code->instructions.count; pc++) {
    const Instruction *maker = &code->instructions.items[pc];
    if (!makes_bool(code, maker) || !maker->line.line) continue;
    const char *text = compiled->sources.items[maker->line.source].file.text;
    bool is_declared = false;
    const char *name =
        is_alone_on_line(code, maker)
            ? assigned_name(arena, source_line_text(arena, text, maker->line.line), &is_declared)
            : NULL;
    VariablePlace *owner = NULL;
    for (VariablePlace *place = places.items; place && place < places.items + places.count;
         place++) {
      bool is_named = name && text_equal(place->debug->name, name) &&
                      (!is_declared || place->debug->line == maker->line.line);
      is_declared &= !is_named;
      if (is_bool_at(place, maker) && (is_named || (!name && is_copied_to(code, maker, place))))
        owner = place;
    }
    if (name && is_declared) {
      ARRAY_PUSH(arena, places, declare(arena, plan, pc, name, text));
      owner = &ARRAY_LAST(places);
    }
    if (owner && !has_register(owner, maker->results[0]))
      ARRAY_PUSH(arena, owner->registers, maker->results[0]);
  }
  return places;
}
