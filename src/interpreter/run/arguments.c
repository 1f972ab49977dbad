#include "interpreter/run/arguments.h"

#include <string.h>

#include "base/text.h"

enum { MOST_NESTING = 8, MOST_ARRAY_ITEMS = 16 };

static bool is_taken(const Machine *machine, const Area *area, const char *name) {
  for (int i = machine->areas.all.count - 1; i >= 0; i--) {
    const Area *other = machine->areas.all.items[i];
    if (other != area && text_equal(other->region.name, name)) return true;
  }
  return false;
}

// An array keeps the name that its first kernel has for it, or else the host's.
static void name_area(Machine *machine, Area *area, const char *name) {
  if (area->is_named) return;
  if (!is_taken(machine, area, name)) area->region.name = arena_strdup(machine->arena, name);
  area->is_named = true;
}

static void bind_pointer(Run *run, const char *name, const Type *element, uint64_t address) {
  Machine *machine = run->machine;
  ARRAY_PUSH(machine->launch_arena, run->given, (Given){name, address, true});
  Area *area = areas_find(&machine->areas, address);
  if (!area || area->region.kind == REGION_VARIABLE) return;
  const Type *known = area->region.element;
  if (element->size > 0 && (!known || known->size <= 1)) area->region.element = element;
  if (run->is_library || !*name) return;
  name_area(machine, area, name);
  if (!area->alias && address == area->region.address) area->alias = name;
}

static void bind(Run *run, const char *name, const Type *type, const unsigned char *bytes,
                 int64_t size, int nesting) {
  Arena *arena = run->machine->launch_arena;
  if (nesting > MOST_NESTING || type->size > size) return;
  for (int i = 0; i < type->fields.count; i++) {
    const TypeField *field = &type->fields.items[i];
    if (field->offset < 0 || field->offset >= size) continue;
    bind(run, *field->name ? arena_printf(arena, "%s.%s", name, field->name) : name, field->type,
         bytes + field->offset, size - field->offset, nesting + 1);
  }
  for (int i = 0; type->kind == TYPE_ARRAY && i < type->count && i < MOST_ARRAY_ITEMS; i++) {
    int64_t offset = i * type->element->size;
    bind(run, arena_printf(arena, "%s[%d]", name, i), type->element, bytes + offset, size - offset,
         nesting + 1);
  }
  uint64_t bits = 0;
  if (type->size > 8 || type->size <= 0) return;
  memcpy(&bits, bytes, (size_t)type->size);
  if (type->kind == TYPE_POINTER) bind_pointer(run, name, type->element, bits);
  if (type->kind == TYPE_NUMBER) ARRAY_PUSH(arena, run->given, (Given){name, bits, false});
}

static void describe_shared(Run *run) {
  int count = run->linked->shared.count;
  Arena *arena = run->machine->launch_arena;
  run->shared = ARENA_ARRAY(arena, Area, count + 1);
  for (int i = 0; i < count; i++) {
    const SharedVariable *variable = &run->linked->shared.items[i];
    bool is_dynamic = variable->size < 0;
    Area *area = &run->shared[i];
    area->place = ~i;
    area->region = (Region){.kind = REGION_VARIABLE,
                            .address = address_make(TAG_SHARED, variable->number),
                            .size = is_dynamic ? run->launch->shared_bytes : variable->size,
                            .allocated = is_dynamic ? run->launch->line : variable->line,
                            .name = variable->name};
    area_set_type(area, variable->type);
  }
}

void arguments_bind(Run *run) {
  const Kernel *kernel = run->launch->kernel;
  for (int i = 0; i < kernel->parameter_count; i++) {
    const KernelParameter *parameter = &kernel->parameters[i];
    bind(run, parameter->name, parameter->type, run->launch->arguments[i], parameter->size, 0);
  }
  describe_shared(run);
}

void arguments_unbind(Run *run) {
  for (int i = 0; i < run->given.count; i++) {
    const Given *given = &run->given.items[i];
    Area *area = given->is_pointer ? areas_find(&run->machine->areas, given->bits) : NULL;
    if (area) area->alias = NULL;
  }
}
