// DWARF's tree of entries, read from the numbers that a PTX file spells out.
#pragma once

#include <stdbool.h>

#include "base/bytes.h"
#include "ptx/dwarf.h"

// An entry with the few attributes that we use. References are offsets in the section.
typedef struct {
  uint32_t offset, tag;
  int depth;  // Its children follow it, one deeper.
  const char *name, *symbol;
  uint32_t type, origin;
  int file, line, encoding, call_file, call_line;
  uint64_t low, high;  // The addresses at the ends of its code, or 0.
  uint64_t value;
  int64_t size, count;
  Bytes location;  // An expression, or a list of them.
  bool has_location_list, is_declaration, is_bit_field, is_constant;
  const Type *made;  // For the reader of types.
} DebugEntry;

typedef struct {
  ARRAY(DebugEntry) all;
  ARRAY(Name) symbols;
} DebugEntries;

void entries_read(Arena *arena, DebugSections sections, DebugEntries *entries);
DebugEntry *entries_at(const DebugEntries *entries, uint32_t offset);  // NULL if none starts there.
// The symbol that an eight-byte address stands for. Its text is NULL if there is none.
Name entries_symbol(const DebugEntries *entries, uint64_t address);
