// A hash table from names to things. A zeroed one is empty.
#pragma once

#include "base/arena.h"

// The text is not copied. The same text in another scope is another name.
typedef struct {
  const char *text;
  int length, scope;
} Name;

typedef struct {
  struct NameSlot *slots;
  int count, capacity;
} NameTable;

Name name_of(const char *text);
void *names_find(const NameTable *table, Name name);  // NULL if it is not there.
void names_put(Arena *arena, NameTable *table, Name name, void *thing);
