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
  ValueType number;  // For TYPE_NUMBER, which includes bool, enums and half.
  const char *name;  // "float", "Point"; may be "".
  int64_t size;
  const Type *element;      // Of a pointer, a reference or an array. Never NULL for those.
  bool points_to_const;     // For TYPE_POINTER.
  int64_t count;            // Of an array; 0 if it has no size.
  ARRAY(TypeField) fields;  // Of a struct. A union has only its first.
};

extern const Type UNKNOWN_TYPE;

// One number or pointer inside a type.
typedef struct {
  const char *path;  // ".centre.x" or ".bins[2]"; "" if the type is itself a number.
  int64_t offset;
  ValueType number;  // VALUE_NONE for padding, and for a type that is not known.
} TypeLeaf;

// The one that holds the byte at `offset`. Without an arena, it has no path.
TypeLeaf type_leaf_at(Arena *arena, const Type *type, int64_t offset);
// What an array of any number of dimensions is made of; for another type, itself.
const Type *type_innermost(const Type *type);
