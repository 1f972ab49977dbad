#include "runtime/gpu/comparison.h"

#include <math.h>
#include <string.h>

#include "base/platform/clock.h"
#include "runtime/call.h"
#include "runtime/gpu/driver.h"
#include "runtime/gpu/mirror.h"

enum { MOST_SECONDS = 30, MOST_BYTES = 1 << 30 };

// The GPU checks the PTX that the interpreter ran, and times the optimized one.
typedef struct {
  void *checked, *timed;
  bool is_loaded;
} Module;

static Module *modules;
static Mirror mirror;
static bool is_given_up;
static double spent_seconds;
static int launches, launches_run;

bool runtime_find_gpu(Error *error) {
  return driver_device_name() ||
         error_set(error, ERROR_MACHINE, "there is no GPU to use: %s", driver_failure());
}

double comparison_seconds(void) {
  return spent_seconds;
}

void comparison_reset(void) {
  spent_seconds = launches = launches_run = 0;
}

static void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
static void note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  machine_add_note(runtime.machine, arena_vprintf(runtime.scratch, format, arguments));
  va_end(arguments);
}

static int64_t live_bytes(void) {
  int64_t total = 0;
  for (int i = 0; i < machine_region_count(runtime.machine); i++) {
    const Region *region = machine_region(runtime.machine, i);
    if (region->bytes) total += region->size;
  }
  return total;
}

void comparison_prepare(void) {
  mirror = (Mirror){0};
  launches++;
  if (!runtime.options.uses_gpu || is_given_up) return;
  double start = clock_seconds();
  if (launches > MACHINE_MOST_REPORTS)
    note("Launches after the first 1,000 ran only on the CPU.");
  else if (spent_seconds > MOST_SECONDS)
    note("Comparing with the GPU was given %d seconds. Later launches ran only on the CPU.",
         MOST_SECONDS);
  else if (live_bytes() > MOST_BYTES)
    note("Launches that were made with over 1 GiB allocated ran only on the CPU.");
  else
    mirror = mirror_begin(runtime.scratch);
  spent_seconds += clock_seconds() - start;
}

// The interpreter has printed already, so printf becomes a function that does nothing.
static const char *without_printing(const char *ptx) {
  static const char name[] = "vprintf", keyword[] = ".extern";
  char *copy = arena_strdup(runtime.scratch, ptx);
  for (char *declaration = copy; (declaration = strstr(declaration, keyword)); declaration++) {
    char *end = strchr(declaration, ';'), *named = strstr(declaration, name);
    if (!end || !named || named > end) continue;
    memset(declaration, ' ', strlen(keyword));
    for (char *use = copy; (use = strstr(use, name));) *use = 'q';
    return arena_printf(runtime.scratch, "%.*s{ ret; }%s", (int)(end - copy), copy, end + 1);
  }
  return ptx;
}

static const Module *load(int index) {
  const Compiled *compiled = runtime.options.compiled;
  if (!modules) modules = ARENA_ARRAY(runtime.lasting, Module, compiled->ptx.count);
  Module *module = &modules[index];
  if (module->is_loaded) return module;
  module->is_loaded = true;
  module->checked = driver_load(without_printing(compiled->ptx.items[index]));
  if (module->checked && index < compiled->optimized_ptx.count) {
    module->timed = driver_load(without_printing(compiled->optimized_ptx.items[index]));
    driver_recover();
  }
  if (module->checked && !module->timed)
    note("The GPU's times are those of code that is not optimized.");
  return module;
}

// The type of the number at this byte of an element; VALUE_NONE for a pointer or padding.
static ValueType number_at(const Type *type, int64_t offset, int64_t *start) {
  *start = 0;
  if (!type || type->size <= 0) return VALUE_NONE;
  int64_t within = offset % type->size, inner = 0;
  ValueType number = type->kind == TYPE_NUMBER ? type->number : VALUE_NONE;
  if (type->kind == TYPE_ARRAY) number = number_at(type->element, within, &inner);
  for (int i = 0; i < type->fields.count; i++) {
    const TypeField *field = &type->fields.items[i];
    if (within < field->offset || within >= field->offset + field->type->size) continue;
    number = number_at(field->type, within - field->offset, &inner);
    inner += field->offset;
  }
  *start = offset - within + inner;
  return number;
}

static Value value_at(const unsigned char *bytes, ValueType type) {
  uint64_t bits = 0;
  memcpy(&bits, bytes, (size_t)value_type_size(type));
  return value_of_bits(type, bits);
}

static bool agree(Value a, Value b, bool is_exact) {
  double x = value_number(a), y = value_number(b),
         tolerance = value_type_size(a.type) == 2 ? 1e-2 : 1e-4;
  return value_equal(a, b) || (!is_exact && value_type_is_float(a.type) &&
                               fabs(x - y) <= tolerance * fmax(1, fmax(fabs(x), fabs(y))));
}

typedef struct {
  int64_t count;
  const char *first;  // "out[3] is 4 on the CPU and 5 on the GPU"
} Differences;

static void compare(const Region *region, bool is_exact, Differences *differences) {
  const unsigned char *ours = mirror_translated(&mirror, region, region->bytes);
  unsigned char *theirs = arena_alloc(runtime.scratch, (size_t)region->size);
  if (!driver_download(theirs, mirror.addresses[region->number], (size_t)region->size)) return;
  for (int64_t at = 0, start; at < region->size; at++) {
    if (ours[at] == theirs[at] || !machine_is_set(region, at, 1)) continue;
    ValueType type = number_at(region->element, at, &start);
    if (type == VALUE_NONE || start + value_type_size(type) > region->size) {
      type = VALUE_U8;
      start = at;
    }
    Value a = value_at(ours + start, type), b = value_at(theirs + start, type);
    at = start + value_type_size(type) - 1;
    if (agree(a, b, is_exact) || differences->count++) continue;
    differences->first = arena_printf(runtime.scratch, "%s is %s on the CPU and %s on the GPU",
                                      machine_cell_text(runtime.machine, region, start),
                                      value_text(a).text, value_text(b).text);
  }
}

static void report_differences(const MachineLaunch *launch, const LaunchOutcome *outcome) {
  Differences differences = {0};
  for (int i = 0; i < outcome->footprints.count; i++)
    if (outcome->footprints.items[i].touches & (TOUCH_WRITE | TOUCH_ATOMIC))
      compare(outcome->footprints.items[i].region, outcome->is_exact, &differences);
  outcome->report->gpu_differences = differences.count;
  if (!differences.count) return;
  const char *told = arena_printf(
      runtime.scratch, "After the launch of %s on %s, the GPU and the CPU differ in %s: %s.",
      machine_launch_name(launch), line_text(launch->line),
      text_count(runtime.scratch, differences.count, "cell"), differences.first);
  static const Kernel *last_noted;
  if (outcome->is_exact)
    call_report(
        FINDING_WRONG_RESULT, true,
        "%s upsweep knows no reason for that: the kernel may rely on something undefined, or "
        "the emulation may be wrong. The program went on with the CPU's values.",
        told);
  else if (last_noted != launch->kernel)
    note(
        "%s That can happen, since its result depends on the order of its threads or on the "
        "machine.",
        told);
  last_noted = launch->kernel;
}

// clang leaves calls of maths functions, whose library comes only with NVIDIA's Toolkit.
static bool needs_library(const char *ptx) {
  for (const char *at = ptx; (at = strstr(at, ".extern .func"));) {
    at += strlen(".extern .func");
    at += strspn(at, " \t\n");
    if (*at == '(') at += strcspn(at, ")") + 1;
    at += strspn(at, " \t\n");
    const char *name = arena_strndup(runtime.scratch, at, strcspn(at, " \t\n(;"));
    if (!text_is_among(name, "vprintf malloc free __assertfail")) return true;
  }
  return false;
}

// NULL if it can run there.
static const char *obstacle(const MachineLaunch *launch, const LaunchOutcome *outcome) {
  const char *ptx = runtime.options.compiled->ptx.items[launch->kernel->module];
  if (outcome->stopped || outcome->is_unsafe)
    return "it has a fault that could hang or crash a GPU";
  if (machine_region_count(runtime.machine) > mirror.count ||
      (launch->kernel->depends_on_machine && strstr(ptx, " malloc")))
    return "it uses the device's own malloc";
  if (mirror_holds_functions(&mirror, launch, outcome))
    return "it passes the address of a function in memory";
  if (needs_library(ptx)) return "its file calls maths functions that only nvcc can give a GPU";
  return NULL;
}

static void run_twice(const MachineLaunch *launch, const LaunchOutcome *outcome) {
  const Module *module = load(launch->kernel->module);
  if (!module->checked) return;
  double seconds = 0;
  MachineLaunch placed = mirror_place(&mirror, module->checked, launch, outcome);
  if (!driver_launch(module->checked, &placed, &runtime.watch->progress, &seconds)) return;
  report_differences(launch, outcome);
  if (module->timed) {
    placed = mirror_place(&mirror, module->timed, launch, outcome);
    if (!driver_launch(module->timed, &placed, &runtime.watch->progress, &seconds)) return;
  }
  launches_run++;
  outcome->report->ran_on_gpu = true;
  outcome->report->gpu_seconds = seconds;
}

void comparison_run(const MachineLaunch *launch, const LaunchOutcome *outcome) {
  if (!mirror.arena || outcome->stopped >= STOPPED_REFUSED) return;
  const char *reason = obstacle(launch, outcome), *name = machine_launch_name(launch);
  if (reason) {
    note("The launch of %s on %s ran only on the CPU, because %s.", name, line_text(launch->line),
         reason);
    return;
  }
  double start = clock_seconds();
  if (driver_open()) run_twice(launch, outcome);
  driver_free(mirror.allocation);
  spent_seconds += clock_seconds() - start;
  const char *failure = driver_failure();
  if (!failure) return;
  is_given_up = !driver_recover();
  note("The GPU failed at the launch of %s on %s (%s), so %s ran only on the CPU.", name,
       line_text(launch->line), failure, is_given_up ? "that and all later launches" : "that");
}

const char *comparison_finish(void) {
  if (!launches_run) return NULL;
  note(
      "The GPU starts each launch from the emulation's memory. What is printed and drawn comes "
      "from the emulation.");
  return driver_device_name();
}
