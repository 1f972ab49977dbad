#include "interpreter/machine.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "interpreter/checks/order.h"
#include "interpreter/faults.h"
#include "interpreter/record/assemble.h"
#include "interpreter/record/timeline.h"
#include "interpreter/run/launch.h"
#include "interpreter/transfer.h"
#include "interpreter/watch/watch.h"
#include "interpreter/words.h"

enum { MOST_STATIC_SHARED = 48 << 10, MOST_CONSTANT_BYTES = 64 << 10 };

static SourceLine line_of_variable(const PtxVariable *variable) {
  const DebugVariable *debug = linker_describe(variable);
  return debug ? ptx_source_line(variable->module, debug->file, debug->line) : (SourceLine){0};
}

static void add_variable(Machine *machine, const PtxVariable *variable) {
  Area *area = areas_add(&machine->areas, REGION_VARIABLE, variable->size, NULL);
  if (!area) area = areas_add(&machine->areas, REGION_VARIABLE, 0, NULL);
  Region *region = &area->region;
  const DebugVariable *debug = linker_describe(variable);
  area_mark_set(area, 0, region->size);
  area_set_type(area, debug ? debug->type : &UNKNOWN_TYPE);
  region->name = debug && *debug->name ? debug->name : "constant data";
  region->allocated = line_of_variable(variable);
  region->symbol = variable->symbol;
  while (machine->linker.modules.items[region->module] != variable->module) region->module++;
  area->is_named = region->allocated.line > 0;
  if (variable->initial.count && variable->initial.count <= region->size)
    memcpy(region->bytes, variable->initial.items, (size_t)variable->initial.count);
}

static void add_variables(Machine *machine) {
  Linker *linker = &machine->linker;
  for (int i = 0; i < linker->variables.count; i++)
    add_variable(machine, linker->variables.items[i]);
  for (int i = 0, activity = -1; i < linker->variables.count; i++) {
    const PtxVariable *variable = linker->variables.items[i];
    const Area *area = machine->areas.all.items[i];
    for (int r = 0; r < variable->relocations.count; r++) {
      Relocation relocation = variable->relocations.items[r];
      uint64_t address =
          linker_address(linker, &machine->areas, variable->module, relocation.symbol) +
          (uint64_t)relocation.addend;
      if (relocation.offset + 8 <= area->region.size)
        memcpy(area->region.bytes + relocation.offset, &address, sizeof address);
    }
    if (!area->is_named) continue;
    if (activity < 0)
      activity = timeline_add(machine, LAUNCH_HOST_WRITE, "the host", (SourceLine){0});
    timeline_keep(machine, activity, area, 0, area->region.size);
  }
}

static void release_areas(Machine *machine) {
  for (int i = 0; i < machine->areas.all.count; i++) area_release(machine->areas.all.items[i]);
}

void machine_reset(Machine *machine, MachineOptions options) {
  watch_free(machine);
  release_areas(machine);
  Arena *arena = machine->arena;
  arena_clear(arena);
  *machine = (Machine){.linker = machine->linker,
                       .options = options,
                       .arena = arena,
                       .launch_arena = machine->launch_arena,
                       .areas.arena = arena,
                       .order = order_new(arena),
                       .mutex = MUTEX_INITIALIZER,
                       .record.is_drawn_whole = true};
  ARRAY_PUSH(arena, machine->events, (RawEvent){0});
  for (int i = 0; i < machine->linker.kernels.count; i++)
    machine->linker.kernels.items[i].launches = 0;
  add_variables(machine);
}

static bool check_shared(Linker *linker, SourceLine *at, Error *error) {
  for (int k = 0; k < linker->kernels.count; k++) {
    if (!linker->kernels.items[k].kernel.line.line) continue;
    const LinkedKernel *linked = linker_kernel(linker, k);
    if (linked->kernel.shared_bytes <= MOST_STATIC_SHARED) continue;
    const SharedVariable *largest = linked->shared.items;
    for (int i = 1; i < linked->shared.count; i++)
      if (linked->shared.items[i].size > largest->size) largest = &linked->shared.items[i];
    *at = largest->line;
    return error_set(error, ERROR_INPUT,
                     "%s declares %s bytes of __shared__ memory, and CUDA allows 49,152 (48 KB)",
                     linked->kernel.name, text_grouped(linker->arena, linked->kernel.shared_bytes));
  }
  return true;
}

static bool check_constants(const Linker *linker, SourceLine *at, Error *error) {
  int64_t total = 0;
  for (int i = 0; i < linker->variables.count; i++) {
    const PtxVariable *variable = linker->variables.items[i];
    if (i && variable->module != linker->variables.items[i - 1]->module) total = 0;
    if (variable->space != IN_CONST || (total += variable->size) <= MOST_CONSTANT_BYTES) continue;
    *at = line_of_variable(variable);
    return error_set(error, ERROR_INPUT,
                     "this makes %s bytes of __constant__ memory, and CUDA allows 65,536 (64 KB)",
                     text_grouped(linker->arena, total));
  }
  return true;
}

Machine *machine_new(const Compiled *compiled, MachineOptions options, SourceLine *at,
                     Error *error) {
  Machine *machine = zeroed(1, sizeof *machine);
  machine->arena = arena_new();
  machine->launch_arena = arena_new();
  if (!linker_open(&machine->linker, compiled, error) ||
      !check_shared(&machine->linker, at, error) || !check_constants(&machine->linker, at, error)) {
    machine_free(machine);
    return NULL;
  }
  machine_reset(machine, options);
  return machine;
}

void machine_free(Machine *machine) {
  watch_free(machine);
  release_areas(machine);
  linker_close(&machine->linker);
  arena_free(machine->arena);
  arena_free(machine->launch_arena);
  free(machine);
}

int machine_kernel_count(const Machine *machine) {
  return machine->linker.kernels.count;
}

const Kernel *machine_kernel(Machine *machine, int index) {
  return &linker_kernel(&machine->linker, index)->kernel;
}

const Kernel *machine_find_kernel(Machine *machine, int module, const char *symbol) {
  int found = -1;
  for (int i = 0; i < machine->linker.kernels.count; i++) {
    const Kernel *kernel = &machine->linker.kernels.items[i].kernel;
    if (text_equal(kernel->symbol, symbol) && (found < 0 || kernel->module == module)) found = i;
  }
  return found < 0 ? NULL : machine_kernel(machine, found);
}

Region *machine_find_variable(Machine *machine, int module, const char *symbol) {
  Region *found = NULL;
  for (int i = 0; i < machine->linker.variables.count; i++) {
    Region *region = machine_region(machine, i);
    if (text_equal(region->symbol, symbol) && (!found || region->module == module)) found = region;
  }
  return found;
}

static Area *area_of(const Machine *machine, const Region *region) {
  return machine->areas.all.items[region->number];
}

void machine_map_variable(Machine *machine, Region *variable, void *bytes) {
  memmove(bytes, variable->bytes, (size_t)variable->size);
  area_release(area_of(machine, variable));
  areas_map(&machine->areas, area_of(machine, variable), bytes);
}

Region *machine_allocate(Machine *machine, int64_t size, void *mapped, const char *name,
                         SourceLine line) {
  Area *area = areas_add(&machine->areas, mapped ? REGION_MAPPED : REGION_DEVICE, size, mapped);
  if (!area) return NULL;
  int ordinal = area->region.number - machine->linker.variables.count + 1;
  area->region.name = name && *name ? arena_strdup(machine->arena, name)
                                    : arena_printf(machine->arena, "array %d", ordinal);
  area->region.allocated = line;
  machine->live_bytes += size;
  if (machine->live_bytes > machine->peak_bytes) machine->peak_bytes = machine->live_bytes;
  timeline_host_event(machine, area, (HostEvent){HOST_ALLOCATE, line, NULL, size, -1});
  return &area->region;
}

void machine_release(Machine *machine, Region *region, SourceLine line) {
  Area *area = area_of(machine, region);
  region->freed = line;
  machine->live_bytes -= region->size;
  area_release(area);
  timeline_host_event(machine, area, (HostEvent){HOST_FREE, line, NULL, region->size, -1});
}

int machine_region_count(const Machine *machine) {
  return machine->areas.all.count;
}

Region *machine_region(Machine *machine, int number) {
  return &machine->areas.all.items[number]->region;
}

Region *machine_region_at(Machine *machine, uint64_t address, int64_t *offset) {
  Area *area = areas_find(&machine->areas, address);
  if (!area) return NULL;
  *offset = (int64_t)(address - area->region.address);
  // Beside mapped memory there may be the host's own.
  bool is_beside =
      area->region.kind == REGION_MAPPED && (uint64_t)*offset >= (uint64_t)area->region.size;
  return is_beside ? NULL : &area->region;
}

bool machine_is_function(const Machine *machine, uint64_t address) {
  return address_number(address) < machine->linker.pointed_to.count &&
         address == address_make(TAG_FUNCTION, address_number(address));
}

void machine_describe(Machine *machine, Region *region, ValueType type, BufferRole role) {
  Area *area = area_of(machine, region);
  region->element = number_type(type);
  area->role = role;
  area->is_named = area->is_described = true;
}

void machine_transfer(Machine *machine, const Transfer *transfer) {
  transfer_run(machine, transfer);
}

const LaunchOutcome *machine_launch(Machine *machine, const MachineLaunch *launch) {
  // A kernel is the first member of its linked form.
  int index = (int)((const LinkedKernel *)launch->kernel - machine->linker.kernels.items);
  launch_run(machine, linker_kernel(&machine->linker, index), launch);
  return &machine->outcome;
}

bool machine_is_set(const Region *region, int64_t offset, int64_t size) {
  const Area *area = (const Area *)region;
  return !area->states || !memchr(area->states + offset, BYTE_UNSET, (size_t)size);
}

void machine_add_fault(Machine *machine, FindingKind kind, bool is_warning, const char *message,
                       const SourceLine *lines, int line_count) {
  Found *found = faults_add(machine, kind, is_warning, line_count ? lines[0] : (SourceLine){0});
  if (!found) return;
  found->fault.message = arena_strdup(machine->arena, message);
  for (int i = 1; i < line_count; i++) found_add_line(found, lines[i]);
}

void machine_add_note(Machine *machine, const char *note) {
  faults_note(machine, note);
}

void machine_add_print(Machine *machine, int64_t bytes) {
  if (bytes > 0)
    timeline_host_event(machine, NULL,
                        (HostEvent){.kind = HOST_PRINT, .bytes = bytes, .launch = -1});
}

const char *machine_line_text(Machine *machine, SourceLine line) {
  return words_line(machine, line);
}

const char *machine_cell_text(Machine *machine, const Region *region, int64_t offset) {
  return words_cell(machine, area_of(machine, region), offset);
}

Trace *machine_trace(Machine *machine, Arena *arena) {
  Trace *trace = assemble_trace(machine, arena);
  trace->threads = watch_record(machine, arena);
  return trace;
}
