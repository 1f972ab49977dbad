#include "ptx/dwarf.h"

#include <string.h>

#include "base/text.h"
#include "ptx/entries.h"

// From the DWARF standard.
enum {
  TAG_ARRAY = 0x01,
  TAG_CLASS = 0x02,
  TAG_ENUMERATION = 0x04,
  TAG_PARAMETER = 0x05,
  TAG_BLOCK = 0x0b,
  TAG_MEMBER = 0x0d,
  TAG_POINTER = 0x0f,
  TAG_REFERENCE = 0x10,
  TAG_STRUCT = 0x13,
  TAG_TYPEDEF = 0x16,
  TAG_UNION = 0x17,
  TAG_INHERITANCE = 0x1c,
  TAG_INLINED = 0x1d,
  TAG_SUBRANGE = 0x21,
  TAG_BASE = 0x24,
  TAG_CONST = 0x26,
  TAG_SUBPROGRAM = 0x2e,
  TAG_VARIABLE = 0x34,
  TAG_VOLATILE = 0x35,
  TAG_RESTRICT = 0x37,
  TAG_RVALUE_REFERENCE = 0x42,
};
enum { ENCODING_FLOAT = 4, ENCODING_SIGNED = 5, ENCODING_SIGNED_CHAR = 6 };
enum { OPERATION_ADDR = 0x03, OPERATION_PLUS_UCONST = 0x23, OPERATION_REGX = 0x90 };

enum { MOST_NESTING = 48 };

typedef struct {
  Arena *arena;
  DebugEntries entries;
} TypeReader;

static const Type *type_at(TypeReader *reader, uint32_t offset, int nesting);

// The entry after `child` among those below `parent`, at any depth; NULL after the last.
static DebugEntry *next_below(const TypeReader *reader, const DebugEntry *parent,
                              DebugEntry *child) {
  const DebugEntry *end = reader->entries.all.items + reader->entries.all.count;
  return ++child < end && child->depth > parent->depth ? child : NULL;
}

static bool is_qualifier(const DebugEntry *entry) {
  return entry->tag == TAG_TYPEDEF || entry->tag == TAG_CONST || entry->tag == TAG_VOLATILE ||
         entry->tag == TAG_RESTRICT;
}

static bool is_const(const TypeReader *reader, uint32_t offset) {
  const DebugEntry *entry = entries_at(&reader->entries, offset);
  for (int i = 0; entry && is_qualifier(entry) && i < MOST_NESTING; i++) {
    if (entry->tag == TAG_CONST) return true;
    entry = entries_at(&reader->entries, entry->type);
  }
  return false;
}

static void make_number(Type *type, int encoding) {
  static const ValueType SIGNED[9] = {[1] = VALUE_I8, VALUE_I16, [4] = VALUE_I32, [8] = VALUE_I64};
  static const ValueType UNSIGNED[9] = {
      [1] = VALUE_U8, VALUE_U16, [4] = VALUE_U32, [8] = VALUE_U64};
  static const ValueType FLOATS[9] = {[2] = VALUE_F16, [4] = VALUE_F32, [8] = VALUE_F64};
  if (type->size > 8) return;
  bool is_signed = encoding == ENCODING_SIGNED || encoding == ENCODING_SIGNED_CHAR;
  type->number = (encoding == ENCODING_FLOAT ? FLOATS : is_signed ? SIGNED : UNSIGNED)[type->size];
  if (type->number) type->kind = TYPE_NUMBER;
}

static void make_array(TypeReader *reader, DebugEntry *entry, Type *type, int nesting) {
  int64_t counts[8] = {0};
  int rank = 0;
  for (DebugEntry *child = entry;
       rank < COUNT_OF(counts) && (child = next_below(reader, entry, child));)
    if (child->tag == TAG_SUBRANGE) counts[rank++] = child->count;
  const Type *element = type_at(reader, entry->type, nesting + 1);
  for (int i = rank ? rank - 1 : 0; i >= 0 && element != type; i--) {
    Type *array = i ? ARENA_NEW(reader->arena, Type) : type;
    *array = (Type){.kind = TYPE_ARRAY, .name = "", .element = element, .count = counts[i]};
    if (__builtin_mul_overflow(element->size, counts[i], &array->size) || array->size >> 40)
      array->size = array->count = 0;
    element = array;
  }
}

// Bit-fields are left as padding, since setting one reads its neighbours, set or not.
static void make_struct(TypeReader *reader, DebugEntry *entry, Type *type, int nesting) {
  if (type->size == 2 && text_is_among(type->name, "__half __nv_bfloat16")) {
    type->kind = TYPE_NUMBER;
    type->number = text_equal(type->name, "__half") ? VALUE_F16 : VALUE_BF16;
    return;
  }
  type->kind = TYPE_STRUCT;
  for (DebugEntry *child = entry; (child = next_below(reader, entry, child));) {
    if (child->depth != entry->depth + 1 || child->is_declaration || child->is_bit_field ||
        (child->tag != TAG_MEMBER && child->tag != TAG_INHERITANCE))
      continue;
    Bytes place = child->location;
    uint64_t offset = bytes_take(&place, 1) == OPERATION_PLUS_UCONST ? bytes_take_leb(&place) : 0;
    if (offset >= (uint64_t)type->size || offset > INT32_MAX) continue;
    TypeField field = {child->name ? child->name : "", (int)offset,
                       type_at(reader, child->type, nesting + 1)};
    ARRAY_PUSH(reader->arena, type->fields, field);
    if (entry->tag == TAG_UNION) return;
  }
}

static const Type *type_at(TypeReader *reader, uint32_t offset, int nesting) {
  DebugEntry *entry = entries_at(&reader->entries, offset);
  if (!entry || nesting > MOST_NESTING) return &UNKNOWN_TYPE;
  if (entry->made) return entry->made;
  if (is_qualifier(entry)) return type_at(reader, entry->type, nesting + 1);
  Type *type = ARENA_NEW(reader->arena, Type);
  *type = (Type){.name = entry->name ? entry->name : "", .size = entry->size};
  entry->made = type;
  switch (entry->tag) {
    case TAG_BASE: make_number(type, entry->encoding); break;
    case TAG_ENUMERATION: make_number(type, ENCODING_SIGNED); break;
    case TAG_ARRAY: make_array(reader, entry, type, nesting); break;
    case TAG_STRUCT:
    case TAG_CLASS:
    case TAG_UNION: make_struct(reader, entry, type, nesting); break;
    case TAG_POINTER:
    case TAG_REFERENCE:
    case TAG_RVALUE_REFERENCE:
      type->kind = TYPE_POINTER;
      type->size = 8;
      type->points_to_const = is_const(reader, entry->type);
      type->element = type_at(reader, entry->type, nesting + 1);
      break;
    default: break;
  }
  return type;
}

// A register's "number" is the letters of its name.
static const char *register_name(Arena *arena, uint64_t number) {
  char name[9] = {0};
  int at = 8;
  for (; number; number >>= 8) name[--at] = (char)number;
  return arena_strdup(arena, name + at);
}

static void read_place(TypeReader *reader, Bytes expression, DebugVariable *variable) {
  uint64_t operation = bytes_take(&expression, 1);
  if (operation == OPERATION_REGX) {
    const char *name = register_name(reader->arena, bytes_take_leb(&expression));
    if (expression.at == expression.end) ARRAY_PUSH(reader->arena, variable->registers, name);
  } else if (operation == OPERATION_ADDR) {
    Name symbol = entries_symbol(&reader->entries, bytes_take(&expression, 8));
    if (!symbol.text) return;
    variable->symbol = arena_strndup(reader->arena, symbol.text, (size_t)symbol.length);
    if (bytes_take(&expression, 1) == OPERATION_PLUS_UCONST)
      variable->offset = (int64_t)(bytes_take_leb(&expression) & UINT32_MAX);
  }
}

// A definition may leave its name and type to a declaration elsewhere.
static DebugEntry completed(const TypeReader *reader, const DebugEntry *entry) {
  DebugEntry whole = *entry;
  for (int i = 0; i < 3 && (entry = entries_at(&reader->entries, entry->origin)); i++) {
    if (!whole.name) whole.name = entry->name;
    if (!whole.symbol) whole.symbol = entry->symbol;
    if (!whole.type) whole.type = entry->type;
    if (!whole.file) whole.file = entry->file;
    if (!whole.line) whole.line = entry->line;
  }
  if (!whole.name) whole.name = "";
  return whole;
}

static DebugVariable *read_variable(TypeReader *reader, const DebugEntry *entry, Debug *debug) {
  DebugEntry whole = completed(reader, entry);
  DebugVariable *variable = ARENA_NEW(reader->arena, DebugVariable);
  *variable = (DebugVariable){.name = whole.name,
                              .type = type_at(reader, whole.type, 0),
                              .file = whole.file,
                              .line = whole.line,
                              .is_constant = whole.is_constant,
                              .value = whole.value};
  Bytes list = whole.location;
  if (!whole.has_location_list) read_place(reader, list, variable);
  while (whole.has_location_list && bytes_take(&list, 8) + bytes_take(&list, 8) != 0)
    read_place(reader, bytes_split(&list, bytes_take(&list, 2)), variable);
  if (variable->symbol)
    names_put(reader->arena, &debug->variables, name_of(variable->symbol), variable);
  return variable;
}

// A function, a block or an inlined call that an entry is inside. A lambda's function is within
// another's.
typedef struct {
  DebugFunction *function;
  int depth, inlined;
  bool is_function;
  DebugRange range;
} OpenScope;

static OpenScope open_function(TypeReader *reader, const DebugEntry *entry, Debug *debug) {
  DebugEntry whole = completed(reader, entry);
  DebugFunction *function = ARENA_NEW(reader->arena, DebugFunction);
  function->name = whole.name;
  if (!entry->is_declaration)
    names_put(reader->arena, &debug->functions, name_of(whole.symbol ? whole.symbol : whole.name),
              function);
  return (OpenScope){.function = function, .depth = entry->depth, .is_function = true};
}

static OpenScope open_inner(TypeReader *reader, const DebugEntry *entry, OpenScope scope) {
  scope.depth = entry->depth;
  scope.is_function = false;
  DebugRange range = {entries_symbol(&reader->entries, entry->low),
                      entries_symbol(&reader->entries, entry->high)};
  if (range.first.text && range.end.text) scope.range = range;
  if (entry->tag != TAG_INLINED) return scope;
  DebugEntry whole = completed(reader, entry);
  ARRAY_PUSH(reader->arena, scope.function->inlined,
             (DebugInlined){whole.name, whole.file, whole.line, entry->call_file, entry->call_line,
                            scope.range});
  scope.inlined = scope.function->inlined.count;
  return scope;
}

void debug_read(Arena *arena, DebugSections sections, Debug *debug) {
  TypeReader reader = {.arena = arena};
  entries_read(arena, sections, &reader.entries);
  ARRAY(OpenScope) open = {0};
  for (int i = 0; i < reader.entries.all.count; i++) {
    const DebugEntry *entry = &reader.entries.all.items[i];
    while (open.count && ARRAY_LAST(open).depth >= entry->depth) open.count--;
    OpenScope outer = open.count ? ARRAY_LAST(open) : (OpenScope){0};
    if (entry->tag == TAG_SUBPROGRAM) {
      ARRAY_PUSH(arena, open, open_function(&reader, entry, debug));
    } else if (outer.function && (entry->tag == TAG_BLOCK || entry->tag == TAG_INLINED)) {
      ARRAY_PUSH(arena, open, open_inner(&reader, entry, outer));
    } else if (entry->tag == TAG_VARIABLE || entry->tag == TAG_PARAMETER) {
      DebugVariable *variable = read_variable(&reader, entry, debug);
      if (!outer.function) continue;
      variable->is_argument = entry->tag == TAG_PARAMETER;
      variable->is_parameter =
          variable->is_argument && outer.is_function && entry->depth == outer.depth + 1;
      variable->scope = outer.range;
      variable->inlined = outer.inlined;
      ARRAY_PUSH(arena, outer.function->variables, variable);
    }
  }
}
