#include "ptx/names.h"

#include <stdint.h>
#include <string.h>

#include "base/array.h"

typedef struct NameSlot {
  Name name;
  uint32_t hash;
  void *thing;
} NameSlot;

Name name_of(const char *text) {
  return (Name){text, (int)strlen(text), 0};
}

// FNV-1a.
static uint32_t hash_of(Name name) {
  uint32_t hash = 2166136261U + (uint32_t)name.scope * 0x9E3779B9U;
  for (int i = 0; i < name.length; i++) hash = (hash ^ (unsigned char)name.text[i]) * 16777619U;
  return hash;
}

static NameSlot *slot_for(const NameTable *table, Name name, uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    NameSlot *slot = &table->slots[at & (uint32_t)(table->capacity - 1)];
    if (!slot->thing ||
        (slot->hash == hash && slot->name.scope == name.scope && slot->name.length == name.length &&
         memcmp(slot->name.text, name.text, (size_t)name.length) == 0))
      return slot;
  }
}

void *names_find(const NameTable *table, Name name) {
  return table->count ? slot_for(table, name, hash_of(name))->thing : NULL;
}

void names_put(Arena *arena, NameTable *table, Name name, void *thing) {
  if (2 * table->count >= table->capacity) {
    NameTable old = *table;
    table->capacity = old.capacity ? 4 * old.capacity : 64;
    table->slots = ARENA_ARRAY(arena, NameSlot, table->capacity);
    for (NameSlot *slot = old.slots; slot && slot < old.slots + old.capacity; slot++)
      if (slot->thing) *slot_for(table, slot->name, slot->hash) = *slot;
  }
  uint32_t hash = hash_of(name);
  NameSlot *slot = slot_for(table, name, hash);
  table->count += !slot->thing;
  *slot = (NameSlot){name, hash, thing};
}
