#include "interpreter/record/layout.h"

#include <stdlib.h>

#include "interpreter/record/timeline.h"

// An array this short is drawn whole, unless it is shared and most of it is never used.
enum { MOST_DRAWN_WHOLE = 1024, ALWAYS_DRAWN_WHOLE = 32 };

static bool find_leaves(Arena *arena, Layout *layout, const Type *element) {
  for (int64_t at = 0; at < element->size;) {
    TypeLeaf leaf = type_leaf_at(arena, element, at);
    if (leaf.number && layout->leaf_count == MOST_FIELDS) return false;
    if (leaf.number) layout->leaves[layout->leaf_count++] = leaf;
    at += leaf.number ? value_type_size(leaf.number) : 1;
  }
  return layout->leaf_count > 0;
}

Layout *layout_new(Arena *arena, const Area *area) {
  Layout *layout = ARENA_NEW(arena, Layout);
  const Type *element = type_innermost(area_element(area));
  // A struct with too many fields is drawn as the numbers that it is used as.
  if (!find_leaves(arena, layout, element)) {
    layout->leaf_count = 0;
    find_leaves(arena, layout, element = number_type(area->first_type));
  }
  layout->area = area;
  layout->stride = element->size;
  layout->whole = area->region.size / element->size;
  if (layout->whole == 0) layout->whole = 1;
  return layout;
}

int64_t layout_element_at(const Layout *layout, int64_t offset) {
  return (offset < 0 ? offset - layout->stride + 1 : offset) / layout->stride;
}

void layout_keep(Arena *arena, Layout *layout, int64_t offset, int size) {
  int64_t first = layout_element_at(layout, offset),
          last = layout_element_at(layout, offset + size - 1);
  for (int64_t element = first; element <= last; element++) {
    int64_t kept = element < 0 ? 0 : element < layout->whole ? element : layout->whole - 1;
    // A tile's cells are used over and over, and sorting all those uses would be slow.
    int64_t *recent = &layout->recent[kept % COUNT_OF(layout->recent)];
    if (*recent != kept + 1) ARRAY_PUSH(arena, layout->kept, kept);
    *recent = kept + 1;
  }
}

static int compare_indices(const void *a, const void *b) {
  int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
  return (first > second) - (first < second);
}

static void sort_kept(Layout *layout) {
  int64_t *kept = layout->kept.items;
  int count = 0;
  if (!kept) return;
  qsort(kept, (size_t)layout->kept.count, sizeof *kept, compare_indices);
  for (int i = 0; i < layout->kept.count; i++)
    if (!count || kept[i] != kept[count - 1]) kept[count++] = kept[i];
  layout->kept.count = count;
}

static Buffer buffer_for(Arena *arena, const Layout *layout, TypeLeaf leaf) {
  const Area *area = layout->area;
  const char *name = arena_strdup(arena, area->region.name);
  Buffer buffer = {.name = arena_printf(arena, "%s%s", name, leaf.path),
                   .role = area->role,
                   .length = layout->length,
                   .type = leaf.number,
                   .stride = (int)layout->stride,
                   .offset = (int)leaf.offset};
  if (*leaf.path) {
    buffer.array = name;
    buffer.field = arena_strdup(arena, leaf.path + (*leaf.path == '.'));
  }
  const Type *type = area_element(area);
  for (int i = 0; i < 2 && type->kind == TYPE_ARRAY && type_innermost(type)->size == layout->stride;
       i++, type = type->element)
    buffer.shape[i] = (int)(i ? type->size / layout->stride : type->count);
  if (!layout->keeps_all) {
    buffer.indices =
        arena_copy(arena, layout->kept.items, sizeof(int64_t) * (size_t)layout->period);
    buffer.whole_length = layout->whole;
  }
  return buffer;
}

void layout_finish(Arena *arena, Layout *layout, Trace *trace, int launch, int blocks) {
  const Area *area = layout->area;
  sort_kept(layout);
  bool is_short = layout->whole <= MOST_DRAWN_WHOLE && area->region.size <= SMALL_ARRAY_BYTES;
  layout->keeps_all = layout->kept.count == layout->whole || area->is_described ||
                      (is_short && (launch < 0 || layout->whole <= ALWAYS_DRAWN_WHOLE ||
                                    2 * (int64_t)layout->kept.count > layout->whole));
  layout->period = layout->keeps_all ? (int)layout->whole : layout->kept.count;
  layout->length = layout->period * blocks;
  layout->buffer = trace->buffers.count;
  layout->cells = ARENA_ARRAY(arena, CellState, layout->length * layout->leaf_count);
  for (int i = 0; i < layout->leaf_count; i++) {
    Buffer buffer = buffer_for(arena, layout, layout->leaves[i]);
    buffer.space = launch < 0 ? SPACE_GLOBAL : SPACE_SHARED;
    buffer.launch = launch;
    buffer.block_length = launch < 0 ? 0 : layout->period;
    ARRAY_PUSH(arena, trace->buffers, buffer);
  }
}

static int position_of(const Layout *layout, int64_t element) {
  if (layout->keeps_all) return element >= 0 && element < layout->whole ? (int)element : -1;
  const int64_t *found = bsearch(&element, layout->kept.items, (size_t)layout->period,
                                 sizeof element, compare_indices);
  return found ? (int)(found - layout->kept.items) : -1;
}

int layout_find(Layout *layout, int block, int64_t offset, int size, DrawnCell *cells) {
  int count = 0;
  for (int64_t element = offset / layout->stride; element * layout->stride < offset + size;
       element++) {
    int position = position_of(layout, element);
    for (int i = 0; position >= 0 && i < layout->leaf_count && count < MOST_FIELDS; i++) {
      int64_t start = element * layout->stride + layout->leaves[i].offset;
      if (start < offset + size && start + value_type_size(layout->leaves[i].number) > offset)
        cells[count++] = (DrawnCell){layout, i, block * layout->period + position};
    }
  }
  return count;
}

int64_t drawn_offset(DrawnCell cell) {
  const Layout *layout = cell.layout;
  int position = cell.index % layout->period;
  return (layout->keeps_all ? position : layout->kept.items[position]) * layout->stride +
         layout->leaves[cell.leaf].offset;
}

Value drawn_spliced(DrawnCell cell, Value old, int64_t offset, int size, uint64_t bits) {
  int64_t shift = 8 * (offset - drawn_offset(cell));
  uint64_t mask = UINT64_MAX >> (64 - 8 * size);
  bits &= mask;
  return value_of_bits(drawn_type(cell), shift >= 0
                                             ? (old.bits & ~(mask << shift)) | bits << shift
                                             : (old.bits & ~(mask >> -shift)) | bits >> -shift);
}
