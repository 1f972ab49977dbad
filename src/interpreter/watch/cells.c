#include "interpreter/watch/cells.h"

#include <inttypes.h>

#include "interpreter/words.h"

// An array of up to this many cells is shown whole.
enum { MOST_WHOLE_CELLS = 64 };

bool cells_are_shown(const Area *area) {
  return area_is_shared(area) ? area->states != NULL
                              : area->region.kind != REGION_VARIABLE || area->region.allocated.line;
}

// The number that holds the byte at `offset`, with what follows the array's name as its path.
static TypeLeaf leaf_at(Arena *arena, const Area *area, int64_t offset) {
  const Type *element = area_element(area);
  int64_t size = element->size > 0 ? element->size : 1, inside = (offset % size + size) % size;
  TypeLeaf leaf = type_leaf_at(arena, element, inside);
  leaf.offset += offset - inside;
  if (arena && !(area->is_single && offset == inside))
    leaf.path = arena_printf(arena, "[%" PRId64 "]%s", (offset - inside) / size, leaf.path);
  return leaf;
}

static Value value_in(const Area *area, const ThreadCell *cell) {
  uint64_t bits = 0;
  int size = value_type_size(cell->type);
  if (cell->is_outside || !area->region.bytes || !area_is_set(area, cell->offset, size))
    return (Value){0};
  memcpy(&bits, area->region.bytes + cell->offset, (size_t)size);
  return value_of_bits(cell->type, bits);
}

static int cell_at(BlockWatch *block, int array, TypeLeaf leaf) {
  Name key = watch_key(&leaf.offset, sizeof leaf.offset, array);
  int known = watch_find(&block->cells, key);
  if (known) return known - 1;
  const Area *area = block->areas.items[array];
  Arena *arena = block->watch->arena;
  ThreadCell cell = {.array = array,
                     .offset = leaf.offset,
                     .index = arena_strdup(arena, leaf_at(block->scratch, area, leaf.offset).path),
                     .type = leaf.number,
                     .is_outside = leaf.offset < 0 ||
                                   leaf.offset + value_type_size(leaf.number) > area->region.size};
  cell.first = value_in(area, &cell);
  watch_keep(block->scratch, &block->cells, key, block->log->cells.count);
  ARRAY_PUSH(arena, block->log->cells, cell);
  return block->log->cells.count - 1;
}

static int array_of(BlockWatch *block, const Area *area) {
  for (int i = 0; i < block->areas.count; i++)
    if (block->areas.items[i] == area) return i;
  Arena *arena = block->watch->arena;
  int array = block->areas.count;
  ARRAY_PUSH(block->scratch, block->areas, area);
  ARRAY_PUSH(arena, *block->places, area->place);
  ARRAY_PUSH(arena, block->log->arrays,
             (ThreadArray){arena_strdup(arena, words_name(area)),
                           area_is_shared(area) ? SPACE_SHARED : SPACE_GLOBAL});
  int64_t size = area->region.size;
  if (size > (int64_t)MOST_WHOLE_CELLS * value_type_size(leaf_at(NULL, area, 0).number))
    return array;
  for (int64_t offset = 0; offset < size; offset++) {
    TypeLeaf leaf = leaf_at(NULL, area, offset);
    if (leaf.number && leaf.offset == offset) cell_at(block, array, leaf);
  }
  return array;
}

void cells_access(const WarpStep *step, uint32_t lane, const Area *area, int64_t offset, int size) {
  BlockWatch *block = step->block->watch;
  Opcode opcode = step->instruction->opcode;
  ThreadAccess access = {
      .stop = block->warps[watch_warp_number(step)].open - 1,
      .lane = (uint8_t)lane,
      .use = (opcode != DO_ST ? CELL_READ : 0) | (opcode != DO_LD ? CELL_WRITTEN : 0)};
  int array = array_of(block, area);
  for (int64_t at = offset; at < offset + size;) {
    TypeLeaf leaf = leaf_at(NULL, area, at);
    at = leaf.number ? leaf.offset + value_type_size(leaf.number) : at + 1;
    if (!leaf.number) continue;
    access.cell = cell_at(block, array, leaf);
    ARRAY_PUSH(block->watch->arena, block->log->accesses, access);
  }
}

void cells_read_values(BlockWatch *block) {
  const ThreadLog *log = block->log;
  for (; block->first_unread < log->accesses.count; block->first_unread++) {
    ThreadAccess *access = &log->accesses.items[block->first_unread];
    const ThreadCell *cell = &log->cells.items[access->cell];
    Value value = value_in(block->areas.items[cell->array], cell);
    access->bits = value.bits;
    access->is_set = value.type != VALUE_NONE;
  }
}

static const Area *area_at(const WarpStep *step, uint64_t address) {
  const Run *run = step->worker->run;
  for (int i = 0; address_tag(address) == TAG_SHARED && i < run->linked->shared.count; i++)
    if (run->linked->shared.items[i].number == address_number(address))
      return &step->block->shared[i];
  return areas_find(&run->machine->areas, address);
}

static const char *pointer_text(Arena *arena, const WarpStep *step, uint64_t address) {
  if (!address) return "null";
  const Area *area = area_at(step, address);
  if (area) {
    const char *path = leaf_at(arena, area, (int64_t)(address - area->region.address)).path;
    // A pointer to a struct is also one to its first field, which is less often meant.
    const Type *element = type_innermost(area_element(area));
    bool is_whole =
        element->size > 0 && (address - area->region.address) % (uint64_t)element->size == 0;
    return arena_printf(arena, "&%s%.*s", words_name(area), (int)strcspn(path, is_whole ? "." : ""),
                        path);
  }
  int number = address_number(address);
  const Worker *worker = step->worker;
  if (address_tag(address) == TAG_FUNCTION) return "a function";
  if (address_tag(address) != TAG_LOCAL || number >= worker->locals.count)
    return address_tag(address) == TAG_HOST ? "a host address" : "a stray address";
  const Local *local = worker->locals.items[number].local;
  if (!local->name) return "a temporary";
  int64_t offset = address_offset(address);
  bool is_whole = !offset && local->type->kind != TYPE_ARRAY;
  return arena_printf(arena, "&%s%s", local->name,
                      is_whole ? "" : type_leaf_at(arena, local->type, offset).path);
}

int cells_pointer(const WarpStep *step, uint64_t address) {
  BlockWatch *block = step->block->watch;
  Name key = watch_key(&address, sizeof address, 0);
  int known = watch_find(&block->pointers, key);
  if (known) return known - 1;
  Arena *arena = block->watch->arena;
  watch_keep(block->scratch, &block->pointers, key, block->log->pointers.count);
  ARRAY_PUSH(arena, block->log->pointers,
             arena_strdup(arena, pointer_text(block->scratch, step, address)));
  return block->log->pointers.count - 1;
}
