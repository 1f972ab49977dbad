// The source's types, from the debug information. Typedefs, const and volatile are looked through.
#pragma once

#include "base/array.h"
#include "trace/value.h"

typedef enum { TYPE_UNKNOWN, TYPE_NUMBER, TYPE_POINTER, TYPE_ARRAY, TYPE_STRUCT } TypeKind;

typedef struct Type Type;

typedef struct {
  const char *name;  // "" for a base class or an unnamed member.
  int offset;
  const Type *type;
} TypeField;

struct Type {
  TypeKind kind;
  const char *name;  // "float", "Point"; may be "".
  int64_t size;
  ValueType number;         // For TYPE_NUMBER, which includes bool, enums and half.
  const Type *element;      // Of a pointer, a reference or an array. Never NULL for those.
  bool points_to_const;     // For TYPE_POINTER.
  int64_t count;            // Of an array; 0 if it has no size.
  ARRAY(TypeField) fields;  // Of a struct. A union has only its first.
};
