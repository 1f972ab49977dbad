// Finds the kernel or launcher to check.
#include <string.h>

#include "base/text.h"
#include "check/binding.h"

typedef struct {
  ARRAY(const char *) names;
  const Function *last;
} Candidates;

static bool launches(const Program *program, const Function *function) {
  for (int at = function->body; at < program->tokens[function->body].partner; at++)
    if (token_is(&program->tokens[at], "<<<")) return true;
  return false;
}

static bool is_kernel(const Program *program, const Function *function) {
  (void)program;
  return function->is_kernel;
}

static bool is_host_function(const Program *program, const Function *function) {
  (void)program;
  return !function->is_device && !text_equal(function->name, "main");
}

static bool is_launcher(const Program *program, const Function *function) {
  return is_host_function(program, function) && launches(program, function);
}

// `name` may be NULL, or carry template arguments.
static Candidates find(const Program *program, bool (*fits)(const Program *, const Function *),
                       const char *name) {
  Candidates found = {0};
  if (name) name = arena_strndup(program->arena, name, strcspn(name, "<"));
  for (int i = 0; i < program->functions.count; i++) {
    const Function *function = &program->functions.items[i];
    if (!function->body || function->is_member || !fits(program, function)) continue;
    if (name && !text_equal(name, function->name) && !text_equal(name, function->qualified_name))
      continue;
    ARRAY_PUSH(program->arena, found.names, function->name);
    found.last = function;
  }
  return found;
}

static const char *listed(const Program *program, Candidates candidates) {
  return text_alternatives(program->arena, candidates.names.items, candidates.names.count);
}

static const Function *named(const Program *program, const CheckOptions *options, Error *error) {
  const char *name = options->launcher ? options->launcher : options->kernel;
  const Function *function =
      find(program, options->launcher ? is_host_function : is_kernel, name).last;
  if (function) return function;
  Candidates others = find(program, options->launcher ? is_launcher : is_kernel, NULL);
  error_set(error, ERROR_INPUT, "there is no %s \"%s\"%s",
            options->launcher ? "host function" : "kernel", name,
            others.last ? arena_printf(program->arena, "; try %s", listed(program, others)) : "");
  return NULL;
}

const Function *binding_choose(const Program *program, const CheckOptions *options, Error *error) {
  if (options->launcher || options->kernel) return named(program, options, error);
  Candidates kernels = find(program, is_kernel, NULL), launchers = find(program, is_launcher, NULL);
  if (kernels.names.count == 1) return kernels.last;
  if (kernels.last && launchers.names.count == 1) return launchers.last;
  if (!kernels.last)
    error_set(error, ERROR_INPUT, "there is no __global__ function to check");
  else
    error_set(error, ERROR_INPUT, "there are several kernels; choose with --kernel %s%s",
              listed(program, kernels),
              launchers.last ? arena_printf(program->arena, ", or with --launcher %s",
                                            listed(program, launchers))
                             : "");
  return NULL;
}

CheckFunctions binding_functions(Arena *arena, const Program *program) {
  CheckFunctions functions = {0};
  const Candidates found[] = {find(program, is_kernel, NULL), find(program, is_launcher, NULL)};
  for (int kind = 0; kind < COUNT_OF(found); kind++)
    for (int i = 0; i < found[kind].names.count; i++)
      ARRAY_PUSH(arena, functions,
                 (CheckFunction){arena_strdup(arena, found[kind].names.items[i]), kind == 0});
  return functions;
}
