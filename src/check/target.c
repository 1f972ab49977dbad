#include "check/target.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "catalog/inputs.h"
#include "compile/encoding.h"
#include "trace/source.h"

enum { MOST_SOURCE_BYTES = 256 << 10 };

void notes_add(Arena *arena, Notes *notes, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ARRAY_PUSH(arena, *notes, arena_vprintf(arena, format, arguments));
  va_end(arguments);
}

bool target_refuse(const CheckTarget *target, Error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error_set(error, ERROR_INPUT, "%s", arena_vprintf(target->arena, format, arguments));
  va_end(arguments);
  return error_at_line(error, target->line.source ? 0 : target->line.line, 0);
}

const char *name_plain(Arena *arena, const char *name) {
  if (text_starts_with(name, "dev_")) name += strlen("dev_");
  if (*name && name[1] == '_') name += 2;
  char *plain = arena_strdup(arena, name), *end = plain;
  for (; *name; name++)
    if (*name != '_') *end++ = (char)tolower((unsigned char)*name);
  *end = '\0';
  return plain;
}

const char *name_bare(Arena *arena, const char *name) {
  name = arena_strndup(arena, name, strcspn(name, "<"));
  return strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
}

bool name_contains(const char *name, const char *parts) {
  for (size_t length; *parts; parts += length + (parts[length] == ' ')) {
    length = strcspn(parts, " ");
    for (const char *at = name; *at; at++)
      if (strncmp(at, parts, length) == 0) return true;
  }
  return false;
}

static bool read_numbers(CheckTarget *target, CheckOptions *options, Error *error) {
  const Algorithm limits = {.name = "check", .max_n = MAX_TRACED_N, .example = ""};
  Plan plan = {.arena = target->arena,
               .algorithm = &limits,
               .options = options->run,
               .trace = &(Trace){.backend = BACKEND_CPU}};
  if (!plan.options.type) plan.options.type = options->run.input.text ? VALUE_NONE : VALUE_I32;
  if (!options->run.input.text && !options->run.n)
    return !options->run.with.text ||
           error_set(error, ERROR_INPUT, "--with needs an input or -n beside it");
  if (!inputs_read(&plan, error)) return false;
  target->input = plan.input;
  target->with = plan.with;
  if (plan.notice) notes_add(target->arena, &target->notes, "In the input, %s.", plan.notice);
  if (plan.type == VALUE_F32) options->run.type = VALUE_F32;
  return !options->max_n || plan.n <= options->max_n ||
         error_set(error, ERROR_INPUT, "the input has %d numbers, but --max-n is %d", plan.n,
                   options->max_n);
}

bool target_read(CheckTarget *target, CheckOptions *options, Error *error) {
  FileContents contents = {options->text, options->text ? strlen(options->text) : 0};
  if (!options->text &&
      !file_read(target->arena, options->path, MOST_SOURCE_BYTES, &contents, error))
    return false;
  const char *text = source_decode(target->arena, contents);
  if (!text) return error_set(error, ERROR_INPUT, "%s is not text", options->path);
  target->outline = outline_read(target->arena, text);
  return source_find_dropped(&(SourceFile){options->path, target->outline.text},
                             options->run.drop_barrier, &target->dropped_line, error) &&
         read_numbers(target, options, error);
}

static bool is_launcher(const OutlineFunction *function) {
  return function->launches && !function->is_device && !text_equal(function->name, "main");
}

static NameArray names_of(const Outline *outline, bool of_kernels) {
  NameArray names = {0};
  for (int i = 0; i < outline->functions.count; i++) {
    const OutlineFunction *function = &outline->functions.items[i];
    bool is_listed = names.count && text_equal(ARRAY_LAST(names), function->name);
    if (!is_listed && (of_kernels ? function->is_kernel : is_launcher(function)))
      ARRAY_PUSH(outline->arena, names, function->name);
  }
  return names;
}

CheckFunctions check_functions(Arena *arena, const char *text) {
  Outline outline = outline_read(arena, text);
  CheckFunctions functions = {0};
  const NameArray found[] = {names_of(&outline, true), names_of(&outline, false)};
  for (int kind = 0; kind < COUNT_OF(found); kind++)
    for (int i = 0; i < found[kind].count; i++)
      ARRAY_PUSH(arena, functions, (CheckFunction){found[kind].items[i], kind == 0});
  return functions;
}

bool target_choose(CheckTarget *target, const CheckOptions *options, Error *error) {
  Arena *arena = target->arena;
  NameArray kernels = names_of(&target->outline, true), hosts = names_of(&target->outline, false);
  const char *launchers = text_alternatives(arena, hosts.items, hosts.count);
  target->callee = options->launcher                       ? options->launcher
                   : options->kernel                       ? options->kernel
                   : kernels.count == 1                    ? kernels.items[0]
                   : kernels.count > 1 && hosts.count == 1 ? hosts.items[0]
                                                           : NULL;
  const OutlineFunction *function =
      target->callee ? outline_find(&target->outline, target->callee) : NULL;
  if (options->launcher && (!function || function->is_device || text_equal(function->name, "main")))
    return error_set(error, ERROR_INPUT, "there is no host function \"%s\"%s%s", options->launcher,
                     hosts.count ? "; try " : "", hosts.count ? launchers : "");
  target->is_kernel = options->kernel || !function || function->is_kernel;
  if (function && function->is_kernel == target->is_kernel) {
    const char *arguments = strchr(target->callee, '<');
    target->function = function;
    target->callee =
        arena_printf(arena, "%s%s", function->qualified_name, arguments ? arguments : "");
    target->line.line = function->line;
  }
  return target->callee || kernels.count < 2 ||
         error_set(error, ERROR_INPUT, "there are several kernels; choose with --kernel %s%s%s",
                   text_alternatives(arena, kernels.items, kernels.count),
                   hosts.count ? ", or with --launcher " : "", hosts.count ? launchers : "");
}
