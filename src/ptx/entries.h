// DWARF's tree of entries, read from the numbers that a PTX file spells out.
#pragma once

#include <stdbool.h>

#include "ptx/dwarf.h"

// Reading past the end gives zeros.
typedef struct {
  const unsigned char *at, *end;
} Bytes;

uint64_t bytes_take(Bytes *bytes, int count);
uint64_t bytes_take_leb(Bytes *bytes);
Bytes bytes_split(Bytes *bytes, uint64_t count);

// An entry with the few attributes that we use. References are offsets in the section.
typedef struct {
  uint32_t offset, tag;
  int depth;  // Its children follow it, one deeper.
  const char *name, *symbol;
  uint32_t type, origin;
  int file, line, encoding;
  int64_t size, count;
  Bytes location;  // An expression, or a list of them.
  bool has_location_list, is_declaration;
  const Type *made;  // For the reader of types.
} Entry;

typedef struct {
  ARRAY(Entry) all;
  ARRAY(Name) symbols;
} Entries;

void entries_read(Arena *arena, DebugSections sections, Entries *entries);
Entry *entries_at(const Entries *entries, uint32_t offset);  // NULL if none starts there.
// The symbol that an eight-byte address stands for. Its text is NULL if there is none.
Name entries_symbol(const Entries *entries, uint64_t address);
