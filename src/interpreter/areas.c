#include "interpreter/areas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// How far from mapped memory an address is still taken to have strayed from it.
enum { MAPPED_MARGIN = 1 << 16 };

void *zeroed(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (memory) return memory;
  fputs("upsweep: out of memory\n", stderr);
  _Exit(ERROR_MACHINE);
}

Area *areas_add(Areas *areas, RegionKind kind, int64_t size, void *mapped) {
  if (areas->all.count == MOST_NUMBERS || size < 0 || size >> 38) return NULL;
  Area *area = ARENA_NEW(areas->arena, Area);
  int number = areas->all.count;
  area->region = (Region){
      .kind = kind, .number = number, .address = address_make(TAG_GLOBAL, number), .size = size};
  area->place = number;
  if (mapped) {
    areas_map(areas, area, mapped);
  } else {
    area->region.bytes = calloc((size_t)size + 1, 1);
    area->states = calloc((size_t)size + 1, 1);
    if (!area->region.bytes || !area->states) {
      area_release(area);
      return NULL;
    }
  }
  ARRAY_PUSH(areas->arena, areas->all, area);
  return area;
}

void areas_map(Areas *areas, Area *area, void *bytes) {
  area->region.kind = REGION_MAPPED;
  area->region.bytes = bytes;
  area->region.address = (uint64_t)(uintptr_t)bytes;
  ARRAY_PUSH(areas->arena, areas->mapped, area);
}

void area_free_checks(Area *area) {
  free(area->shadow);
  free(atomic_exchange(&area->sync, NULL));
  area->shadow = NULL;
  free(area->pending.items);
  area->pending = (PendingReads){0};
}

void area_release(Area *area) {
  if (area->region.kind != REGION_MAPPED) free(area->region.bytes);
  free(area->states);
  area->region.bytes = area->states = NULL;
  area_free_checks(area);
}

Area *areas_find(const Areas *areas, uint64_t address) {
  if (address_tag(address) == TAG_GLOBAL)
    return address_number(address) < areas->all.count ? areas->all.items[address_number(address)]
                                                      : NULL;
  Area *nearest = NULL;
  uint64_t least = MAPPED_MARGIN;
  for (int i = areas->mapped.count - 1; i >= 0; i--) {
    Area *area = areas->mapped.items[i];
    uint64_t first = area->region.address, end = first + (uint64_t)area->region.size;
    uint64_t distance = address < first ? first - address : address >= end ? address - end + 1 : 0;
    if (distance == 0 && area->region.bytes) return area;
    if (distance >= least) continue;
    nearest = area;
    least = distance;
  }
  return nearest;
}

void area_mark_set(Area *area, int64_t offset, int64_t size) {
  if (!area->states) return;
  if (size < area->region.size) {
    memset(area->states + offset, BYTE_DATA, (size_t)size);
    return;
  }
  free(area->states);
  area->states = NULL;
}

SyncCell *area_sync_cell(Area *area, int64_t offset) {
  SyncCell *cells = atomic_load(&area->sync);
  if (!cells) {
    SyncCell *made = zeroed((size_t)area->region.size / 4 + 1, sizeof *made);
    if (atomic_compare_exchange_strong(&area->sync, &cells, made)) return &made[offset / 4];
    free(made);
  }
  return &cells[offset / 4];
}

const Type *number_type(ValueType type) {
#define NUMBER(which, bytes) \
  [which] = {.kind = TYPE_NUMBER, .name = "", .size = (bytes), .number = (which) }
  static const Type TYPES[VALUE_TYPE_COUNT] = {
      NUMBER(VALUE_I32, 4), NUMBER(VALUE_F32, 4), NUMBER(VALUE_I8, 1),   NUMBER(VALUE_U8, 1),
      NUMBER(VALUE_I16, 2), NUMBER(VALUE_U16, 2), NUMBER(VALUE_U32, 4),  NUMBER(VALUE_I64, 8),
      NUMBER(VALUE_U64, 8), NUMBER(VALUE_F16, 2), NUMBER(VALUE_BF16, 2), NUMBER(VALUE_F64, 8)};
  return &TYPES[type ? type : VALUE_U8];
}

void area_set_type(Area *area, const Type *type) {
  area->is_single = type->kind != TYPE_ARRAY && type->kind != TYPE_UNKNOWN;
  area->region.element = type->kind == TYPE_ARRAY ? type->element : type;
}

// An array of bytes that is used for wider numbers is an array of those.
const Type *area_element(const Area *area) {
  const Type *element = area->region.element, *used = number_type(area->first_type);
  int64_t size = element && element->size > 0 ? type_innermost(element)->size : 0;
  return size > 1 || size == used->size ? element : used;
}
