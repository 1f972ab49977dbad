// Compiles the file with what is needed around it to call the function.
#include <string.h>

#include "base/integers.h"
#include "base/resource.h"
#include "base/text.h"
#include "check/target.h"
#include "runtime/runtime.h"

enum { USUAL_TEMPLATE_BLOCK = 64, MOST_ATTEMPTS = 12 };

#define SIGNATURE_KERNEL "upsweep_signature"

// A kernel that was copied out of its program often leaves its #include lines behind.
static const char PRELUDE[] =
    "#include <assert.h>\n#include <float.h>\n#include <limits.h>\n#include <math.h>\n"
    "#include <stdint.h>\n#include <stdio.h>\n";
// What a course's missing header usually holds.
static const char ERROR_CHECKS[] =
    "template <class... A> void checkCudaErrors(A...) {}\n"
    "template <class... A> void CUDA_CHECK(A...) {}\n"
    "template <class... A> void CHECK(A...) {}\n"
    "template <class... A> void HANDLE_ERROR(A...) {}\n";

static const char *traced_header(Arena *arena, const RunOptions *run) {
  static const struct {
    const char *operation, *int_identity, *float_identity, *int_atomic;
  } OPS[OP_CHOICE_COUNT] = {{"a + b", "0", "0", "atomicAdd"},
                            {"a * b", "1", "1", NULL},
                            {"max(a, b)", "INT_MIN", "-INFINITY", "atomicMax"},
                            {"min(a, b)", "INT_MAX", "INFINITY", "atomicMin"},
                            {"b ? b : a", "0", "0", NULL},
                            {"a - b", "0", "0", "atomicSub"}};
  bool is_float = run->type == VALUE_F32;
  Text text = {.arena = arena};
  text_printf(&text,
              "#define UPSWEEP_TYPE %s\n#define UPSWEEP_OP %s\n#define UPSWEEP_IDENTITY %s\n",
              is_float ? "float" : "int", OPS[run->op].operation,
              is_float ? OPS[run->op].float_identity : OPS[run->op].int_identity);
  if (OPS[run->op].int_atomic && (!is_float || run->op == OP_ADD))
    text_printf(&text, "#define UPSWEEP_ATOMIC %s\n", OPS[run->op].int_atomic);
  text_append(&text, resource_find("kernels/check/traced.cuh")->bytes);
  return text_string(&text);
}

static const char *template_argument(CheckTarget *target, const RunOptions *run,
                                     const OutlineParameter *parameter) {
  const char *name = name_plain(target->arena, parameter->name);
  if (text_is_among(parameter->first_word, "typename class"))
    return name_contains(name, "op func") ? NULL : run->type == VALUE_F32 ? "float" : "int";
  if (text_equal(parameter->first_word, "bool")) return "false";
  if (name_contains(name, "item elem"))
    return arena_printf(target->arena, "%d", int_max(run->items, 1));
  if (target->template_block) return NULL;
  target->template_block = run->block ? run->block : USUAL_TEMPLATE_BLOCK;
  return arena_printf(target->arena, "%d", target->template_block);
}

static bool fill_template(CheckTarget *target, const RunOptions *run, Error *error) {
  const OutlineParameters *parameters = &target->function->template_parameters;
  if (!parameters->count || strchr(target->callee, '<')) return true;
  Text callee = {.arena = target->arena};
  text_printf(&callee, "%s<", target->callee);
  for (int i = 0; i < parameters->count && !parameters->items[i].has_default; i++) {
    const char *argument = template_argument(target, run, &parameters->items[i]);
    if (!argument)
      return target_refuse(
          target, error,
          "what should the template's %s be? Give its arguments, as in --%s '%s<...>'",
          parameters->items[i].name, target->is_kernel ? "kernel" : "launcher",
          target->function->name);
    text_printf(&callee, "%s%s", i ? ", " : "", argument);
  }
  text_append(&callee, ">");
  target->callee = text_string(&callee);
  return true;
}

static const char *launcher_epilogue(const CheckTarget *target) {
  Text text = {.arena = target->arena};
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a kernel can lack its outline.
  int count = target->function->parameters.count;
  text_printf(&text,
              "%s\ntypedef decltype(upsweep::types_of(&%s)) upsweep_types; "
              "extern \"C\" __global__ void " SIGNATURE_KERNEL "(",
              resource_find("kernels/check/launcher.cuh")->bytes, target->callee);
  for (int i = 1; i <= count; i++)
    text_printf(&text, "upsweep::At<%d, upsweep_types>::Plain p%d, ", i, i);
  text_printf(&text,
              "upsweep::At<0, upsweep_types>::Plain *result) {} "
              "extern \"C\" __attribute__((visibility(\"default\"))) void " TARGET_LAUNCHER_ENTRY
              "(void *const *upsweep_arguments) { %s(",
              target->callee);
  for (int i = 0; i < count; i++)
    text_printf(&text, "%s*(upsweep::At<%d, upsweep_types>::Pointer)upsweep_arguments[%d]",
                i ? ", " : "", i + 1, i);
  text_printf(&text, "), upsweep::Slot{upsweep_arguments[%d]}; }\n", count);
  return text_string(&text);
}

// A file for a course may need headers that are not here. Its kernel seldom does.
static bool compile_what_is_needed(CheckTarget *target, CompileOptions *options, bool wants_whole,
                                   Error *error) {
  Arena *arena = target->arena;
  char *text = arena_strdup(arena, options->text);
  NameArray missing = {0};
  const char *complaint = NULL;
  options->text = text;
  for (int attempt = 1; !compile_files(arena, options, target->progress, &target->compiled, error);
       attempt++) {
    const Diagnostic *first = target->compiled.diagnostics.items;
    if (error->kind != ERROR_INPUT || !target->compiled.diagnostics.count) return false;
    if (!first->line.line && options->epilogue)
      return target_refuse(target, error, "%s cannot be called: %s", target->callee,
                           first->message);
    int line = first->line.source || attempt == MOST_ATTEMPTS ? 0 : first->line.line;
    const char *header = outline_blank_include(&target->outline, text, line);
    bool may_cut = target->function &&
                   (!wants_whole || missing.count || first->kind == DIAGNOSTIC_UNSUPPORTED);
    if (header) {
      ARRAY_PUSH(arena, missing, header);
      options->prelude = arena_printf(arena, "%s%s", PRELUDE, ERROR_CHECKS);
    } else if (may_cut && outline_blank_others(&target->outline, text, target->function, line)) {
      complaint = arena_printf(arena, "Line %d does not compile (%s)", line, first->message);
    } else {
      size_t length = strlen(error->message);
      if (missing.count)
        snprintf(error->message + length, sizeof error->message - length,
                 "; %s could not be included", text_series(arena, missing.items, missing.count));
      return false;
    }
  }
  if (missing.count)
    notes_add(arena, &target->notes, "It was compiled without %s, which could not be included.",
              text_series(arena, missing.items, missing.count));
  if (complaint)
    notes_add(arena, &target->notes, "%s, so only %s and what it uses was compiled.", complaint,
              target->function->name);
  return true;
}

// Returns how many kernels could be meant.
static int find_kernel(CheckTarget *target, const char *instance, NameArray *names) {
  const char *wanted = !target->is_kernel ? SIGNATURE_KERNEL
                       : target->callee   ? name_bare(target->arena, target->callee)
                                          : NULL;
  int count = 0;
  for (int i = 0; i < machine_kernel_count(target->machine); i++) {
    const Kernel *kernel = machine_kernel(target->machine, i);
    const char *name = name_bare(target->arena, kernel->name);
    if (kernel->line.line) ARRAY_PUSH(target->arena, *names, name);
    if (instance ? !text_equal(kernel->name, instance)
        : wanted ? !text_equal(name, wanted)
                 : !kernel->line.line)
      continue;
    target->kernel = kernel;
    count++;
  }
  return count;
}

static bool load(CheckTarget *target, CompileOptions *options, bool wants_whole, Error *error) {
  if (!compile_what_is_needed(target, options, wants_whole, error)) return false;
  if (target->machine) machine_free(target->machine);
  target->machine = machine_new(&target->compiled, (MachineOptions){0}, &(SourceLine){0}, error);
  return target->machine != NULL;
}

bool target_compile(CheckTarget *target, const CheckOptions *given, const char *instance,
                    bool wants_whole, Error *error) {
  Arena *arena = target->arena;
  if (instance) target->callee = instance;
  if (target->function && !fill_template(target, &given->run, error)) return false;
  bool instantiates =
      target->is_kernel && !instance && target->callee && strchr(target->callee, '<');
  CompileOptions options = {.text = target->outline.text,
                            .prelude = PRELUDE,
                            .include_folders = given->build.include_folders,
                            .definitions = given->build.definitions,
                            .compiler = given->build.compiler,
                            .runtime_calls = runtime_call_names(arena),
                            .device_only = target->is_kernel};
  ARRAY_PUSH(arena, options.paths, given->path);
  if (strstr(options.text, "traced.cuh"))
    ARRAY_PUSH(arena, options.headers,
               (SourceFile){"traced.cuh", traced_header(arena, &given->run)});
  if (!target->is_kernel) options.epilogue = launcher_epilogue(target);
  if (instantiates)
    options.epilogue =
        arena_printf(arena, "void *upsweep_instance() { return (void *)%s; }", target->callee);
  if (!load(target, &options, wants_whole, error)) return false;

  NameArray names = {0};
  int count = find_kernel(target, instance, &names);
  // The file's own launches have made other instances of the template.
  if (count > 1 && instantiates && target->function) {
    outline_blank_others(&target->outline, (char *)options.text, target->function, 0);
    if (!load(target, &options, wants_whole, error)) return false;
    count = find_kernel(target, instance, &(NameArray){0});
  }
  const char *listed = text_alternatives(arena, names.items, names.count);
  if (count != 1) {
    if (count > 1 && target->callee)
      target_refuse(target, error, "several kernels are called %s; keep one of them",
                    target->callee);
    else if (count > 1)
      error_set(error, ERROR_INPUT, "there are several kernels; choose with --kernel %s", listed);
    else if (given->kernel)
      error_set(error, ERROR_INPUT, "there is no kernel \"%s\"%s%s", given->kernel,
                names.count ? "; try " : "", names.count ? listed : "");
    else
      error_set(error, ERROR_INPUT, "there is no __global__ function to check");
    return false;
  }
  if (target->is_kernel) target->line = target->kernel->line;
  if (!target->callee) target->callee = target->kernel->name;
  target->uses_y = target->kernel->uses_y && (!target->function || strstr(options.text, ".y"));
  target->name = name_bare(arena, target->callee);
  return true;
}
