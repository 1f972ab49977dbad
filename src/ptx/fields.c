// clang copies a struct in words as wide as it can, so one register would hold several fields, and
// could say where only one of them came from. Here such a copy is made to move a field at a time.
// It moves the same bytes even if they are not really fields.
#include "ptx/code.h"

enum { MOST_JOINED = 8 };

typedef struct {
  Instruction *maker;  // The last that writes it.
  int writes, reads, stores;
  int offset;      // In the depot, if it is an address there; or -1.
  int field_size;  // If it is a copy of several; or 0.
  int parts[MOST_RESULTS];
} Carrier;

typedef struct {
  uint8_t size;  // Of the field that this byte is in, or 0.
  bool is_declared;
} FieldByte;

typedef struct {
  Code *code;
  Local depot;
  int pointer;  // The register with its generic address.
  Carrier *registers;
  FieldByte *bytes;
} FieldSplit;

static const PtxType BITS_OF_SIZE[] = {[1] = PTX_B8, PTX_B16, [4] = PTX_B32, [8] = PTX_B64};

static bool has_number(const Code *code, const Instruction *instruction, uint64_t *bits) {
  return instruction->operand_count == 2 && instruction->operands[0] >= 0 &&
         !instruction->has_guard && code_number(code, instruction->operands[1], bits);
}

static bool is_plain(const Instruction *access, Opcode opcode) {
  return access->opcode == opcode && access->type >= PTX_B8 && access->type <= PTX_U64 &&
         !access->with && !access->has_guard && access->result_count + access->operand_count == 2;
}

// Where an access is in the depot, or -1.
static int offset_of(const FieldSplit *split, const Instruction *access) {
  int base = access->operands[0] < 0 ? -1 : split->registers[access->operands[0]].offset;
  int last = split->depot.size - base - PTX_TYPE_BYTES[access->type];
  return base >= 0 && access->offset >= 0 && access->offset <= last ? base + (int)access->offset
                                                                    : -1;
}

// What the source does not declare has the smallest fields that it is used as. True if that is
// news.
static bool note_fields(FieldSplit *split, const Instruction *access, int size) {
  int offset = offset_of(split, access);
  bool is_news = false;
  for (int i = 0; offset >= 0 && i < PTX_TYPE_BYTES[access->type]; i++) {
    FieldByte *byte = &split->bytes[offset + i];
    if (byte->is_declared || (byte->size && byte->size <= size)) continue;
    byte->size = (uint8_t)size;
    is_news = true;
  }
  return is_news;
}

// The largest of those that the access covers; its own size if it is not in the depot.
static int field_size_at(const FieldSplit *split, const Instruction *access) {
  int offset = offset_of(split, access), largest = 0;
  for (int i = 0; offset >= 0 && i < PTX_TYPE_BYTES[access->type]; i++)
    if (split->bytes[offset + i].size > largest) largest = split->bytes[offset + i].size;
  return largest ? largest : PTX_TYPE_BYTES[access->type];
}

static void declare_fields(FieldSplit *split, const Local *local) {
  for (int at = 0; at < local->size; at++)
    split->bytes[local->offset - split->depot.offset + at] =
        (FieldByte){(uint8_t)value_type_size(type_leaf_at(NULL, local->type, at).number), true};
}

static void keep_whole(FieldSplit *split, const SlotArray *slots) {
  for (int i = 0; i < slots->count; i++)
    if (!slots->items[i].in_frame) split->registers[slots->items[i].at].writes += 2;
}

static void survey(FieldSplit *split, Instruction *instruction) {
  Carrier *registers = split->registers;
  for (int o = 0; o < instruction->operand_count; o++)
    if (instruction->operands[o] >= 0) registers[instruction->operands[o]].reads++;
  for (int r = 0; r < instruction->result_count; r++) {
    registers[instruction->results[r]].maker = instruction;
    registers[instruction->results[r]].writes++;
  }
  uint64_t bits;
  if ((instruction->opcode == DO_ADD || instruction->opcode == DO_OR) &&
      has_number(split->code, instruction, &bits) && bits < (uint64_t)split->depot.size) {
    int base = registers[instruction->operands[0]].offset;
    if (base >= 0 && base < split->depot.size)
      registers[instruction->results[0]].offset = base + (int)bits;
  }
  if (is_plain(instruction, DO_ST) && instruction->operands[1] >= 0)
    registers[instruction->operands[1]].stores++;
  if (instruction->opcode == DO_LD || instruction->opcode == DO_ST)
    note_fields(split, instruction, PTX_TYPE_BYTES[instruction->type]);
  if (instruction->opcode != DO_CALL) return;
  keep_whole(split, &instruction->call->arguments);
  keep_whole(split, &instruction->call->results);
}

// A word that is joined from narrow loads by shifts and ors, only to be stored.
typedef struct {
  Instruction *store;
  Instruction *steps[2 * MOST_JOINED], replacements[2 * MOST_JOINED];
  int step_count, filled;  // The second has a bit for each byte.
} Joining;

// Each loaded part is to be stored by the step that reads it. The user's own operators each have
// their own column.
static bool trace_join(const FieldSplit *split, Joining *joining, Operand value, int reader,
                       int place) {
  const Carrier *carrier = value < 0 ? NULL : &split->registers[value];
  if (!carrier || carrier->writes != 1 || carrier->reads != 1) return false;
  Instruction *maker = carrier->maker;
  const Instruction *store = joining->store;
  if (maker->has_guard || maker >= store || maker->column != store->column ||
      maker->line.line != store->line.line)
    return false;
  if (is_plain(maker, DO_LD)) {
    int size = PTX_TYPE_BYTES[maker->type], bytes = ((1 << size) - 1) << place;
    if (reader < 0 || joining->replacements[reader].opcode == DO_ST || joining->filled & bytes)
      return false;
    joining->filled |= bytes;
    Instruction *part = &joining->replacements[reader];
    *part = *store;
    part->type = maker->type;
    part->operands[0] = split->pointer;
    part->operands[1] = value;
    part->offset = offset_of(split, store) + place;
    return true;
  }
  if (joining->step_count == COUNT_OF(joining->steps)) return false;
  int step = joining->step_count++;
  joining->steps[step] = maker;
  joining->replacements[step] = (Instruction){.opcode = DO_NOTHING};
  uint64_t bits;
  if (maker->opcode == DO_SHL && has_number(split->code, maker, &bits))
    return bits % 8 == 0 && bits / 8 + (uint64_t)place < MOST_JOINED &&
           trace_join(split, joining, maker->operands[0], step, place + (int)bits / 8);
  return maker->opcode == DO_OR && trace_join(split, joining, maker->operands[0], step, place) &&
         trace_join(split, joining, maker->operands[1], step, place);
}

static void undo_join(FieldSplit *split, Instruction *store) {
  Joining joining = {.store = store};
  int size = PTX_TYPE_BYTES[store->type], offset = offset_of(split, store);
  if (offset < 0 || split->pointer < 0 || store->space != IN_GENERIC ||
      (split->bytes[offset].is_declared && field_size_at(split, store) >= size) ||
      !trace_join(split, &joining, store->operands[1], -1, 0) || joining.filled != (1 << size) - 1)
    return;
  *store = (Instruction){.opcode = DO_NOTHING};
  for (int i = 0; i < joining.step_count; i++) {
    Instruction *step = joining.steps[i];
    *step = joining.replacements[i];
    if (step->opcode != DO_ST) continue;
    note_fields(split, step, PTX_TYPE_BYTES[step->type]);
    split->registers[step->operands[1]].stores = 1;
  }
}

// The value that the access moves, if it is loaded only to be stored again; or NULL.
static Carrier *copied_by(const FieldSplit *split, const Instruction *access) {
  Operand value = is_plain(access, DO_LD)   ? access->results[0]
                  : is_plain(access, DO_ST) ? access->operands[1]
                                            : -1;
  Carrier *carrier = value < 0 ? NULL : &split->registers[value];
  bool is_copy = carrier && carrier->writes == 1 && carrier->stores &&
                 carrier->reads == carrier->stores && is_plain(carrier->maker, DO_LD);
  return is_copy ? carrier : NULL;
}

// Both ends of a copy have the same fields.
static bool spread(FieldSplit *split, const Instruction *access) {
  Carrier *carrier = copied_by(split, access);
  if (!carrier) return false;
  int size = field_size_at(split, access), whole = PTX_TYPE_BYTES[access->type];
  if (size * MOST_RESULTS < whole) size = whole / MOST_RESULTS;
  bool is_news = size < (carrier->field_size ? carrier->field_size : whole);
  if (is_news) carrier->field_size = size;
  return (carrier->field_size && note_fields(split, access, carrier->field_size)) || is_news;
}

// A vector keeps the alignment that the whole needs.
static void make_vector(Arena *arena, FieldSplit *split, Instruction *access) {
  Operand value = access->opcode == DO_LD ? access->results[0] : access->operands[1];
  Carrier *carrier = value < 0 ? NULL : &split->registers[value];
  if (!carrier || !carrier->field_size) return;
  int count = PTX_TYPE_BYTES[access->type] / carrier->field_size;
  access->type = BITS_OF_SIZE[carrier->field_size];
  for (int i = 0; i < count; i++) {
    if (!carrier->parts[i]) carrier->parts[i] = code_add_register(arena, split->code);
    *(access->opcode == DO_LD ? &access->results[i] : &access->operands[1 + i]) = carrier->parts[i];
  }
  if (access->opcode == DO_LD)
    access->result_count = (uint8_t)count;
  else
    access->operand_count = (uint8_t)(1 + count);
}

void code_split_copies(Arena *arena, Code *code, int depot, int first_variable,
                       const int pointers[2]) {
  Arena *scratch = arena_new();
  FieldSplit split = {code, code->locals.items[depot], pointers[0],
                      ARENA_ARRAY(scratch, Carrier, code->registers.count), NULL};
  split.bytes = ARENA_ARRAY(scratch, FieldByte, split.depot.size + 1);
  for (int i = 0; i < code->registers.count; i++)
    split.registers[i].offset = i == pointers[0] || i == pointers[1] ? 0 : -1;
  for (int i = first_variable; i < code->locals.count; i++)
    declare_fields(&split, &code->locals.items[i]);
  keep_whole(&split, &code->parameters);
  keep_whole(&split, &code->results);
  Instruction *first = code->instructions.items, *end = first + code->instructions.count;
  for (Instruction *each = first; each < end; each++) survey(&split, each);
  for (Instruction *each = first; each < end; each++)
    if (is_plain(each, DO_ST)) undo_join(&split, each);
  // A value that is stored narrower or wider than it was loaded is converted, not copied.
  for (Instruction *each = first; each < end; each++) {
    Carrier *carrier = copied_by(&split, each);
    if (carrier && PTX_TYPE_BYTES[carrier->maker->type] != PTX_TYPE_BYTES[each->type])
      carrier->stores = 0;
  }
  for (bool is_news = true; is_news;) {
    is_news = false;
    for (Instruction *each = first; each < end; each++) is_news |= spread(&split, each);
  }
  for (Instruction *each = first; each < end; each++)
    if (is_plain(each, DO_LD) || is_plain(each, DO_ST)) make_vector(arena, &split, each);
  arena_free(scratch);
}
