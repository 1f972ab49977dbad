#include "device/interpreted.h"

#include <math.h>

#include "base/resource.h"
#include "base/text.h"
#include "interpreter/machine.h"
#include "recorder/record.h"

extern const char CATALOG_PTX_int[], CATALOG_PTX_float[];

enum { INT_MODULE, FLOAT_MODULE };

typedef struct {
  Region *region;  // NULL until it is needed.
  ValueType type;  // VALUE_NONE until it is filled, or a kernel takes it.
  bool is_zeroed;
} DeviceBuffer;

struct Interpreted {
  Arena *arena;
  const Trace *planned;
  Interpretation *interpretation;
  Compiled compiled;
  Machine *machine;  // NULL until the first launch, whose file is source 0.
  ARRAY(DeviceBuffer) buffers;
};

Interpreted *interpreted_begin(Arena *arena, const Trace *planned, Interpretation *interpretation) {
  Interpreted *interpreted = ARENA_NEW(arena, Interpreted);
  *interpreted =
      (Interpreted){.arena = arena, .planned = planned, .interpretation = interpretation};
  return interpreted;
}

void interpreted_end(Interpreted *interpreted) {
  if (!interpreted->machine) return;
  interpreted->interpretation->trace = machine_trace(interpreted->machine, interpreted->arena);
  machine_free(interpreted->machine);
}

static void add_source(Interpreted *interpreted, const char *path) {
  Compiled *compiled = &interpreted->compiled;
  for (int i = 0; i < compiled->sources.count; i++)
    if (text_equal(compiled->sources.items[i].file.path, path)) return;
  ARRAY_PUSH(interpreted->arena, compiled->sources,
             (CompiledSource){{path, resource_find(path)->bytes}, path});
}

static bool open_machine(Interpreted *interpreted, Error *error) {
  const RunDescription *run = &interpreted->planned->run;
  Compiled *compiled = &interpreted->compiled;
  add_source(interpreted, interpreted->planned->sources.items[0].path);
  for (const KernelEntry *entry = CATALOG_KERNELS; entry->name; entry++)
    add_source(interpreted, entry->path);
  ARRAY_PUSH(interpreted->arena, compiled->ptx, CATALOG_PTX_int);
  if (run->type == VALUE_F32) ARRAY_PUSH(interpreted->arena, compiled->ptx, CATALOG_PTX_float);
  MachineOptions options = interpreted->interpretation->options;
  options.dropped_line = run->dropped_line;
  options.schedule = run->schedule;
  options.schedule_seed = run->schedule_seed;
  interpreted->machine = machine_new(compiled, options, &(SourceLine){0}, error);
  return interpreted->machine;
}

static DeviceBuffer *buffer_at(Interpreted *interpreted, int number) {
  while (interpreted->buffers.count < interpreted->planned->buffers.count) {
    const Buffer *planned = &interpreted->planned->buffers.items[interpreted->buffers.count];
    ValueType type = planned->initial && planned->length ? planned->initial[0].type : VALUE_NONE;
    ARRAY_PUSH(interpreted->arena, interpreted->buffers, (DeviceBuffer){.type = type});
  }
  return &interpreted->buffers.items[number];
}

void interpreted_zero(Interpreted *interpreted, int buffer) {
  buffer_at(interpreted, buffer)->is_zeroed = true;
}

void interpreted_release(Interpreted *interpreted, int buffer) {
  Region *region = buffer_at(interpreted, buffer)->region;
  if (region && region->bytes) machine_release(interpreted->machine, region, (SourceLine){0});
}

static void upload(Interpreted *interpreted, Region *region, const Buffer *planned) {
  Arena *scratch = arena_new();
  int32_t *cells = ARENA_ARRAY(scratch, int32_t, planned->length);
  for (int i = 0; i < planned->length; i++) cells[i] = planned->initial[i].i;
  machine_transfer(interpreted->machine, &(Transfer){.kind = LAUNCH_COPY_IN,
                                                     .call = "cudaMemcpy",
                                                     .to.region = region,
                                                     .from.host = cells,
                                                     .size = region->size});
  arena_free(scratch);
}

// NULL when there is no memory. `type` is what the kernel takes it for.
static Region *region_of(Interpreted *interpreted, int number, ValueType type) {
  DeviceBuffer *buffer = buffer_at(interpreted, number);
  if (buffer->region) return buffer->region;
  const Buffer *planned = &interpreted->planned->buffers.items[number];
  Machine *machine = interpreted->machine;
  Region *region = machine_allocate(machine, (int64_t)planned->length * PLAIN_CELL_BYTES, NULL,
                                    planned->name, (SourceLine){0});
  if (!region) return NULL;
  if (!buffer->type) buffer->type = type;
  machine_describe(machine, region, buffer->type, planned->role);
  if (planned->initial)
    upload(interpreted, region, planned);
  else if (buffer->is_zeroed)
    machine_transfer(
        machine,
        &(Transfer){
            .kind = LAUNCH_FILL, .call = "cudaMemset", .to.region = region, .size = region->size});
  return buffer->region = region;
}

Numbers interpreted_read(Interpreted *interpreted, int buffer, int first, int count) {
  const DeviceBuffer *from = buffer_at(interpreted, buffer);
  const Region *region = from->region;
  Numbers numbers = numbers_new(interpreted->arena, count);
  for (int i = 0; region && i < count; i++) {
    int64_t offset = (int64_t)(first + i) * PLAIN_CELL_BYTES;
    if (!machine_is_set(region, offset, PLAIN_CELL_BYTES)) continue;
    memcpy(&numbers.values[i].i, region->bytes + offset, PLAIN_CELL_BYTES);
    numbers.values[i].type = from->type;
  }
  return numbers;
}

static const Kernel *find_kernel(Machine *machine, const char *name, int module) {
  for (int i = 0; i < machine_kernel_count(machine); i++) {
    const Kernel *kernel = machine_kernel(machine, i);
    if (kernel->module == module && text_equal(kernel->name, name)) return kernel;
  }
  return NULL;
}

// VALUE_NONE for an int, which is not a buffer.
static ValueType element_of(const KernelParameter *parameter) {
  return parameter->type->kind == TYPE_POINTER ? parameter->type->element->number : VALUE_NONE;
}

// A run on floats also scans flags and counts, so T is what the kernel's buffers of T hold.
static const Kernel *choose_kernel(Interpreted *interpreted, const char *name, const int *arguments,
                                   ValueType *type) {
  const Kernel *on_floats = find_kernel(interpreted->machine, name, FLOAT_MODULE);
  for (int i = 0; on_floats && i < on_floats->parameter_count; i++) {
    if (element_of(&on_floats->parameters[i]) != VALUE_F32 || arguments[i] < 0 ||
        !buffer_at(interpreted, arguments[i])->type)
      continue;
    *type = buffer_at(interpreted, arguments[i])->type;
    break;
  }
  return *type == VALUE_F32 ? on_floats : find_kernel(interpreted->machine, name, INT_MODULE);
}

static bool report_outcome(const LaunchOutcome *outcome, Error *error) {
  if (outcome->stopped == STOPPED_CANCELLED) return error_cancelled(error);
  if (outcome->stopped == STOPPED_REFUSED) *error = outcome->error;
  return outcome->stopped != STOPPED_REFUSED;
}

bool interpreted_launch(Interpreted *interpreted, const Launch *launch, const int *arguments, Op op,
                        ValueType type, Error *error) {
  if (error->kind || (!interpreted->machine && !open_machine(interpreted, error))) return false;
  const Kernel *kernel = choose_kernel(interpreted, launch->kernel, arguments, &type);
  if (!kernel)
    return error_set(error, ERROR_MACHINE, "this build has no PTX of %s", launch->kernel);
  uint64_t words[MAX_KERNEL_ARGUMENTS] = {0};
  void *pointers[MAX_KERNEL_ARGUMENTS];
  for (int i = 0; i < kernel->parameter_count; i++) {
    ValueType element = element_of(&kernel->parameters[i]);
    pointers[i] = element ? (void *)&words[i] : (void *)&arguments[i];
    if (!element || arguments[i] < 0) continue;
    const Region *region = region_of(interpreted, arguments[i], element);
    if (!region) return error_set(error, ERROR_MACHINE, "no memory for %s", launch->kernel);
    words[i] = region->address;
  }
  Value identity = value_of_number(type, op == OP_MAX   ? -INFINITY
                                         : op == OP_MIN ? INFINITY
                                                        : op == OP_MUL);
  MachineLaunch request = {
      .kernel = kernel,
      .grid = launch->grid,
      .block = launch->block,
      .arguments = pointers,
      .line = kernel->line,
      .environment = {op, (uint32_t)identity.bits, (uint32_t)trace_banks(interpreted->planned)}};
  return report_outcome(machine_launch(interpreted->machine, &request), error);
}
