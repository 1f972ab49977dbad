#include "interpreter/words.h"

#include <inttypes.h>

#include "base/text.h"

const char *words_line(Machine *machine, SourceLine line) {
  if (!line.line) return "a line outside your files";
  if (line.source == 0) return arena_printf(machine->arena, "line %d", line.line);
  return arena_printf(machine->arena, "line %d of %s", line.line,
                      machine->linker.compiled->sources.items[line.source].file.path);
}

const char *words_name(const Area *area) {
  return area->alias ? area->alias : area->region.name;
}

static const char *indexed(Machine *machine, const char *name, const Type *element,
                           int64_t offset) {
  int64_t size = element->size > 0 ? element->size : 1;
  int64_t inside = (offset % size + size) % size;
  // Just before a table's start, the inner index is more likely at fault than the outer.
  if (offset < 0 && offset > -size && element->kind == TYPE_ARRAY && element->element->size > 0) {
    int64_t cell = element->element->size;
    return arena_printf(machine->arena, "%s[0][%" PRId64 "]", name, (offset - cell + 1) / cell);
  }
  return arena_printf(machine->arena, "%s[%" PRId64 "]%s", name, (offset - inside) / size,
                      type_leaf_at(machine->arena, element, inside).path);
}

const char *words_part(Machine *machine, const char *name, const Type *type, int64_t offset) {
  if (type->kind == TYPE_ARRAY) return indexed(machine, name, type->element, offset);
  if (offset < 0 || (offset >= type->size && type->size > 0))
    return indexed(machine, name, type, offset);
  return arena_printf(machine->arena, "%s%s", name,
                      type_leaf_at(machine->arena, type, offset).path);
}

const char *words_cell(Machine *machine, const Area *area, int64_t offset) {
  const Type *element = area_element(area);
  return area->is_single ? words_part(machine, words_name(area), element, offset)
                         : indexed(machine, words_name(area), element, offset);
}

const char *words_amount(Machine *machine, const Area *area, int64_t bytes) {
  const Type *element = type_innermost(area_element(area));
  int64_t count = bytes / element->size;
  return arena_printf(machine->arena, "%s %s%s", text_grouped(machine->arena, count),
                      element->kind == TYPE_NUMBER ? "number" : "element", text_plural(count));
}

static const char *position(Arena *arena, Dim3 size, int64_t number) {
  Dim3 at = dim3_at(size, number);
  if (size.z > 1) return arena_printf(arena, "(%u, %u, %u)", at.x, at.y, at.z);
  return size.y > 1 ? arena_printf(arena, "(%u, %u)", at.x, at.y) : arena_printf(arena, "%u", at.x);
}

const char *words_block(const Run *run, int64_t block) {
  Arena *arena = run->machine->arena;
  return arena_printf(arena, "block %s", position(arena, run->launch->grid, block));
}

const char *words_thread(const Run *run, Actor actor) {
  Arena *arena = run->machine->arena;
  const char *thread = position(arena, run->launch->block, actor.thread);
  if (run->blocks == 1) return arena_printf(arena, "thread %s", thread);
  return arena_printf(arena, "thread %s of %s", thread, words_block(run, actor.block));
}

const char *words_opening(const Run *run, Actor actor) {
  return arena_printf(run->machine->arena, "In %s, %s", machine_launch_name(run->launch),
                      words_thread(run, actor));
}
