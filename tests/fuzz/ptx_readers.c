#include "fuzz/ptx_readers.h"

#include "base/bytes.h"
#include "base/text.h"
#include "fuzz/readers.h"
#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/link.h"

static void check_type(Arena *arena, const Type *type) {
  require(type->name && type->size >= 0, "a type has a name and a size");
  if (type->kind == TYPE_POINTER) type = type->element;
  type_innermost(type);
  for (int64_t offset = 0; offset < type->size; offset += 1 + type->size / 4)
    require(type_leaf_at(arena, type, offset).offset <= offset, "a leaf starts before its bytes");
}

static void check_slots(const Code *code, SlotArray slots) {
  for (int i = 0; i < slots.count; i++)
    require(slots.items[i].at >= 0 &&
                (slots.items[i].in_frame || slots.items[i].at < code->registers.count),
            "a parameter has a place");
}

// The interpreter trusts all this.
static void check_instruction(const Code *code, const Instruction *instruction) {
  for (int i = 0; i < instruction->result_count; i++)
    require(instruction->results[i] >= 0 && instruction->results[i] < code->registers.count,
            "a result is a register");
  for (int i = 0; i < instruction->operand_count; i++)
    require(instruction->operands[i] < code->registers.count &&
                ~instruction->operands[i] < code->constants.count,
            "an operand is a register or a constant");
  if (instruction->opcode == DO_BRA)
    require(instruction->target >= 0 && instruction->target < code->instructions.count,
            "a branch stays in its function");
  if (instruction->opcode == DO_LOCAL_ADDRESS)
    require(instruction->target >= 0 && instruction->target < code->locals.count,
            "an address is of a local");
  if (instruction->opcode == DO_CALL) {
    check_slots(code, instruction->call->arguments);
    check_slots(code, instruction->call->results);
  }
  static const uint64_t SAMPLES[] = {0, 33, 0x80000000, INT64_MAX, UINT64_MAX};
  bool is_of_address = instruction->opcode >= DO_TO_GENERIC && instruction->opcode <= DO_ISSPACEP;
  for (int i = 0;
       instruction->opcode <= DO_LAST_ARITHMETIC && !is_of_address && i < COUNT_OF(SAMPLES); i++)
    calculate(instruction,
              &(Calculation){.in = {SAMPLES[i], SAMPLES[(i + 1) % COUNT_OF(SAMPLES)], SAMPLES[i]}});
}

static bool check_kernel(Arena *arena, const LinkedKernel *linked) {
  for (int i = 0; i < linked->kernel.parameter_count; i++)
    check_type(arena, linked->kernel.parameters[i].type);
  for (int i = 0; i < linked->shared.count; i++) check_type(arena, linked->shared.items[i].type);
  for (int f = 0; f < linked->functions.count; f++) {
    const Code *code = linked->functions.items[f]->code;
    require(ARRAY_LAST(code->instructions).opcode == DO_RET, "a function ends by returning");
    for (int i = 0; i < code->instructions.count; i++)
      check_instruction(code, &code->instructions.items[i]);
  }
  return !*linked->error.message;
}

bool read_ptx(Arena *arena, FileContents file) {
  Compiled compiled = {0};
  ARRAY_PUSH(arena, compiled.ptx, file.bytes);
  ARRAY_PUSH(arena, compiled.sources, (CompiledSource){{"a.cu", "/%*-\nreturn\n"}, ".cu"});
  Linker linker;
  Error error = {0};
  bool is_read = linker_open(&linker, &compiled, &error), is_linked = is_read;
  require(is_read || *error.message, "a refusal has words");
  for (int i = 0; is_read && i < linker.kernels.count; i++)
    is_linked &= check_kernel(arena, linker_kernel(&linker, i));
  linker_close(&linker);
  return is_linked;
}

static const char *spelled(Arena *arena, Bytes bytes) {
  Text text = {.arena = arena};
  while (bytes.at < bytes.end) text_printf(&text, ".b8 %d\n", (int)bytes_take(&bytes, 1));
  return arena_printf(arena, "%s.b64 __local_depot0, tile }", text_string(&text));
}

bool read_dwarf(Arena *arena, FileContents file) {
  Bytes bytes = {(const unsigned char *)file.bytes, (const unsigned char *)file.bytes + file.size};
  DebugSections sections;
  sections.abbreviations = spelled(arena, bytes_split(&bytes, bytes_take(&bytes, 2)));
  sections.locations = spelled(arena, bytes_split(&bytes, bytes_take(&bytes, 2)));
  sections.info = spelled(arena, bytes);
  Debug debug = {0};
  debug_read(arena, sections, &debug);
  const DebugFunction *function = names_find(&debug.functions, name_of("seed"));
  for (int i = 0; function && i < function->variables.count; i++)
    check_type(arena, function->variables.items[i]->type);
  return function && function->variables.count;
}
