#include "exercise/call.h"

#include "base/text.h"
#include "check/target.h"

enum { MOST_SHARED_BYTES = 48 << 10 };

// As C converts them, a number fits any number. An array fits unless it would be misread: a
// pointer to vectors, or to integers of the other sign, is a choice that a solution may make.
static bool fits(const CasePlan *plan, const CaseArgument *argument, const Type *type) {
  if (argument->array < 0) return type->kind == TYPE_NUMBER;
  if (type->kind != TYPE_POINTER) return false;
  ValueType given = plan->arrays[argument->array].type, wanted = type->element->number;
  return type->element->kind != TYPE_NUMBER ||
         (value_type_size(given) == value_type_size(wanted) &&
          value_type_is_float(given) == value_type_is_float(wanted));
}

static const char *argument_words(Arena *arena, const CasePlan *plan,
                                  const CaseArgument *argument) {
  if (argument->array < 0) return "a number";
  const CaseArray *array = &plan->arrays[argument->array];
  return arena_printf(arena, "%s, an array of %s", array->name, setup_type_name(array->type));
}

static bool check_parameters(Arena *arena, const Kernel *kernel, const CasePlan *plan,
                             const CaseLaunch *launch, Error *error) {
  int line = kernel->line.source ? 0 : kernel->line.line;
  if (kernel->parameter_count != launch->argument_count)
    return refuse_line(error, line, "%s has %s, but the exercise gives it %s, as the starter shows",
                       launch->kernel, text_count(arena, kernel->parameter_count, "parameter"),
                       text_count(arena, launch->argument_count, "argument"));
  for (int i = 0; i < launch->argument_count; i++)
    if (!fits(plan, &launch->arguments[i], kernel->parameters[i].type))
      return refuse_line(error, line,
                         "Parameter %d of %s has the wrong type: the exercise gives it %s", i + 1,
                         launch->kernel, argument_words(arena, plan, &launch->arguments[i]));
  return true;
}

const Kernel *call_find_kernel(Arena *arena, Machine *machine, const CasePlan *plan,
                               const CaseLaunch *launch, Error *error) {
  const Kernel *found = NULL;
  NameArray others = {0};
  *error = (Error){0};
  for (int i = 0; i < machine_kernel_count(machine); i++) {
    const Kernel *kernel = machine_kernel(machine, i);
    const char *name = name_bare(arena, kernel->name);
    if (!kernel->line.line) continue;
    if (!text_equal(name, launch->kernel)) {
      ARRAY_PUSH(arena, others, name);
    } else if (check_parameters(arena, kernel, plan, launch, error)) {
      if (found) {
        refuse_line(error, kernel->line.line, "Two kernels are called %s; keep one of them", name);
        return NULL;
      }
      found = kernel;
    }
  }
  if (found) *error = (Error){0};
  if (!found && !error->kind)
    error_set(error, ERROR_INPUT, "There is no __global__ function called %s%s%s", launch->kernel,
              others.count ? ", only " : ", or it is a template",
              text_series(arena, others.items, others.count));
  return found;
}

static const char *why_refused(Arena *arena, const Kernel *kernel, const CaseLaunch *launch) {
  int threads = (int)dim3_count(launch->block);
  if (kernel->most_threads && threads > kernel->most_threads)
    return arena_printf(arena,
                        "%s is launched with %d threads, and its __launch_bounds__ allow %d.",
                        launch->kernel, threads, kernel->most_threads);
  if (kernel->shared_bytes + launch->shared_bytes > MOST_SHARED_BYTES)
    return arena_printf(arena,
                        "With the launch's own %d bytes, %s has over 48 KB of shared memory.",
                        launch->shared_bytes, launch->kernel);
  return NULL;
}

bool call_lends_shared(const Kernel *kernel, const CaseLaunch *launch) {
  return kernel->uses_dynamic_shared && !launch->shared_bytes;
}

const LaunchOutcome *call_launch(Arena *arena, Machine *machine, const Kernel *kernel,
                                 const CaseLaunch *launch, Region *const *regions) {
  const char *refusal = why_refused(arena, kernel, launch);
  if (refusal) {
    machine_add_fault(machine, FINDING_API_ERROR, false, refusal, &kernel->line, 1);
    return NULL;
  }
  // A parameter may be as wide as a 128-bit integer.
  uint64_t words[MOST_ARGUMENTS][2] = {0};
  void *pointers[MOST_ARGUMENTS];
  for (int i = 0; i < launch->argument_count; i++) {
    const CaseArgument *argument = &launch->arguments[i];
    words[i][0] =
        argument->array >= 0
            ? regions[argument->array]->address
            : value_of_number(kernel->parameters[i].type->number, argument->number.value).bits;
    pointers[i] = words[i];
  }
  return machine_launch(
      machine, &(MachineLaunch){.kernel = kernel,
                                .grid = launch->grid,
                                .block = launch->block,
                                .shared_bytes = call_lends_shared(kernel, launch)
                                                    ? MOST_SHARED_BYTES - kernel->shared_bytes
                                                    : launch->shared_bytes,
                                .arguments = pointers,
                                .line = kernel->line});
}
