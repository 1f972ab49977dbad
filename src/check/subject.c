#include "check/subject.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "catalog/inputs.h"
#include "trace/source.h"

// Events hold their lines in 16 bits.
enum { MOST_SOURCE_BYTES = 256 << 10, MOST_TOKENS = 100000, MOST_LINES = UINT16_MAX };

static bool read_source(Arena *arena, const CheckOptions *options, Subject *subject, Error *error) {
  FileContents contents = {options->text, options->text ? strlen(options->text) : 0};
  if (!options->text && !file_read(arena, options->path, MOST_SOURCE_BYTES, &contents, error))
    return false;
  if (strlen(contents.bytes) != contents.size)
    return error_set(error, ERROR_INPUT, "%s is not UTF-8 text", options->path);
  Text text = {.arena = arena};
  for (const char *at = utf8_repaired(arena, utf8_past_mark(contents.bytes)); *at; at++)
    if (!text_starts_with(at, "\r\n")) text_append_bytes(&text, at, 1);
  subject->source = (SourceFile){utf8_repaired(arena, options->path), text_string(&text)};

  return source_find_dropped(&subject->source, options->run.drop_barrier, &subject->dropped_line,
                             error);
}

static bool read_numbers(Arena *arena, CheckOptions *options, Subject *subject, Error *error) {
  const Algorithm limits = {.name = "check", .max_n = MAX_TRACED_N, .example = ""};
  Plan plan = {.arena = arena,
               .algorithm = &limits,
               .options = options->run,
               .trace = &(Trace){.backend = BACKEND_CPU}};
  if (!plan.options.type) plan.options.type = options->run.input.text ? VALUE_NONE : VALUE_I32;
  if (!options->run.input.text && !options->run.n)
    return !options->run.with.text ||
           error_set(error, ERROR_INPUT, "--with needs an input or -n beside it");
  if (!inputs_read(&plan, error)) return false;
  subject->input = plan.input;
  subject->with = plan.with;
  subject->notice = plan.notice;
  if (plan.type == VALUE_F32) options->run.type = VALUE_F32;
  return true;
}

static bool numbers_fit(const Subject *subject, Error *error) {
  NumberKind type = subject->binding.type;
  for (int i = 0; i < subject->input.count && type != NUMBER_FLOAT; i++) {
    double number = value_number(subject->input.values[i]);
    if (!(number >= (type == NUMBER_UNSIGNED ? 0 : INT32_MIN) && number <= INT32_MAX) ||
        number != (int32_t)number)
      return error_set(error, ERROR_INPUT, "%s takes %s, which cannot hold the input %s",
                       subject->binding.function->name,
                       type == NUMBER_UNSIGNED ? "unsigned" : "int",
                       value_text(subject->input.values[i]).text);
  }
  return true;
}

static CheckKind guess_kind(const char *name) {
  if (strcasestr(name, "excl") || strcasestr(name, "prescan") || strcasestr(name, "blelloch"))
    return CHECK_SCAN_EXCLUSIVE;
  if (strcasestr(name, "scan") || strcasestr(name, "prefix") || strcasestr(name, "steele") ||
      strcasestr(name, "kogge"))
    return CHECK_SCAN_INCLUSIVE;
  return strcasestr(name, "reduc") || strcasestr(name, "sum") ? CHECK_REDUCE : CHECK_NONE;
}

bool subject_retype(Arena *arena, const char *expanded, CheckOptions *options, Subject *subject,
                    Error *error) {
  const char *variables;
  TokenArray tokens;
  if (!tokens_read(arena, expanded, &tokens, error)) return false;
  if (tokens.count > MOST_TOKENS || ARRAY_LAST(tokens).line > MOST_LINES)
    return error_set(error, ERROR_INPUT,
                     "the file is too long; copy the kernel into one of its own");
  Program *program = ARENA_NEW(arena, Program);
  *program = (Program){.arena = arena, .tokens = tokens.items, .token_count = tokens.count};
  subject->program = program;
  program_outline(program);
  const Function *function = binding_choose(program, options, error);
  if (!function) return false;
  if (!options->kind) options->kind = guess_kind(function->name);

  program_keep(program, function);
  if (!program_check_support(program, error)) return false;
  program_find_variables(program);
  program_follow_data(program, function);
  if (function->is_kernel && !options->run.block && !options->grid) {
    subject->launched = program_block_size(program, function, MAX_BLOCK_THREADS);
    options->run.block = subject->launched.threads;
  }
  if (!binding_make(program, function, options, &subject->binding, error) ||
      !program_rewrite(program, &subject->rewritten, &variables, error))
    return false;
  subject->entry = arena_printf(arena, "%s\n#line %d\n%s", variables, subject->binding.line,
                                binding_call(arena, &subject->binding));
  return true;
}

static bool settle_shape(CheckOptions *options, Subject *subject, Error *error) {
  const Binding *binding = &subject->binding;
  if (binding->function->is_kernel) {
    if (binding->template_block) options->run.block = binding->template_block;
    return true;
  }
  return !(options->run.block || options->run.items || options->grid) ||
         error_set(error, ERROR_INPUT,
                   "--block, --grid and --items do not apply to %s, which makes its own launches",
                   binding->function->name);
}

bool subject_read(Toolchain *toolchain, CheckOptions *options, Subject *subject, Error *error) {
  if (!read_source(toolchain->arena, options, subject, error) ||
      !read_numbers(toolchain->arena, options, subject, error))
    return false;
  const char *expanded;
  if (!toolchain_preprocess(toolchain, options->path, subject->source.text, &options->run,
                            &expanded, error) ||
      !subject_retype(toolchain->arena, expanded, options, subject, error))
    return error->kind == ERROR_INPUT && error_prefix(error, "%s", options->path);
  return settle_shape(options, subject, error) && numbers_fit(subject, error);
}

bool subject_compile(Toolchain *toolchain, Backend backend, Subject *subject, Error *error) {
  subject->backend = backend;
  if (toolchain_compile(toolchain, backend, subject->rewritten, subject->entry, &subject->library,
                        error))
    return true;
  return error->kind == ERROR_INPUT && error_prefix(error, "%s", subject->source.path);
}

CheckFunctions check_functions(Arena *arena, const CheckOptions *options, Progress *progress) {
  Toolchain toolchain = {.arena = arena_new(), .progress = progress};
  Subject subject = {0};
  Error error = {0};
  CheckFunctions functions = {0};
  const char *expanded;
  // The outline comes first, so it is there even if no function can be chosen or retyped.
  if (toolchain_open(&toolchain, &error) &&
      read_source(toolchain.arena, options, &subject, &error) &&
      toolchain_preprocess(&toolchain, options->path, subject.source.text, &options->run, &expanded,
                           &error))
    subject_retype(toolchain.arena, expanded, &(CheckOptions){.path = options->path}, &subject,
                   &error);
  if (subject.program) functions = binding_functions(arena, subject.program);
  toolchain_close(&toolchain);
  arena_free(toolchain.arena);
  return functions;
}
