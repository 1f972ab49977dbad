#include "ptx/types.h"

#include <inttypes.h>

#include "base/text.h"

// Damaged debug information could make a type hold itself.
enum { MOST_NESTING = 48 };

const Type UNKNOWN_TYPE = {.name = ""};

static const TypeField *field_at(const Type *type, int64_t offset) {
  // The last, since an empty base class shares its place with the first member.
  for (int i = type->fields.count - 1; i >= 0; i--) {
    const TypeField *field = &type->fields.items[i];
    if (offset >= field->offset && offset < field->offset + field->type->size) return field;
  }
  return NULL;
}

TypeLeaf type_leaf_at(Arena *arena, const Type *type, int64_t offset) {
  Text path = {.arena = arena};
  int64_t start = 0;
  for (int nesting = 0; nesting < MOST_NESTING; nesting++) {
    const TypeField *field = field_at(type, offset - start);
    if (field) {
      if (arena && *field->name) text_printf(&path, ".%s", field->name);
      start += field->offset;
      type = field->type;
    } else if (type->kind == TYPE_ARRAY && type->element->size > 0) {
      type = type->element;
      int64_t index = (offset - start) / type->size;
      if (arena) text_printf(&path, "[%" PRId64 "]", index);
      start += index * type->size;
    } else {
      break;
    }
  }
  return (TypeLeaf){text_string(&path), start,
                    type->kind == TYPE_POINTER ? VALUE_U64 : type->number};
}

const Type *type_innermost(const Type *type) {
  for (int i = 0; i < MOST_NESTING && type->kind == TYPE_ARRAY; i++) type = type->element;
  return type;
}
