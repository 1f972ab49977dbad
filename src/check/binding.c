// Parameters are bound by their types, by whether they are written, and by their names.
#include "check/binding.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"

enum { USUAL_TEMPLATE_BLOCK = 64 };

static const char *const ROLE_NAMES[ARGUMENT_NUMBER] = {"in",      "out", "inout", "with",
                                                        "scratch", "n",   "block", "grid"};

typedef struct {
  const Program *program;
  const CheckOptions *options;
  Binding *binding;
  Variable parameters[MAX_KERNEL_ARGUMENTS];
  Error *error;
} Binder;

// In lower case, without underscores or a prefix such as d_ or g_.
static Token plain_name(Arena *arena, const char *name) {
  if (text_starts_with(name, "dev_")) name += strlen("dev_");
  if (*name && name[1] == '_') name += 2;
  char *plain = arena_strdup(arena, name), *end = plain;
  for (; *name; name++)
    if (*name != '_') *end++ = (char)tolower((unsigned char)*name);
  *end = '\0';
  return (Token){.text = plain};
}

static bool contains_one_of(const Token *name, const char *parts) {
  for (size_t length; *parts; parts += length + (parts[length] == ' ')) {
    length = strcspn(parts, " ");
    if (memmem(name->text, strlen(name->text), parts, length)) return true;
  }
  return false;
}

static bool sounds_like_output(const Token *name) {
  return contains_one_of(name, "out odata dst dest res") || token_is_one_of(name, "y sum total");
}

// Higher for a likelier input, and lower for a likelier output.
static int input_score(const Binder *binder, int position) {
  const Variable *parameter = &binder->parameters[position];
  Token name = plain_name(binder->program->arena, parameter->name);
  int score = parameter->type.is_const ? 40 : parameter->is_written ? 0 : 30;
  if (contains_one_of(&name, "input idata src source val") ||
      token_is_one_of(&name, "in din x a data arr array"))
    score += 10;
  if (sounds_like_output(&name)) score -= 10;
  if (contains_one_of(&name, "idx index indices key bin flag") && score >= 30) score -= 5;
  return score;
}

static bool is_side_result(const Binder *binder, int position) {
  Token name = plain_name(binder->program->arena, binder->parameters[position].name);
  return contains_one_of(&name, "sum aux partial total block temp tmp scratch") ||
         token_is(&name, "s");
}

static void bind_pointers(Binder *binder, CheckKind kind) {
  Binding *binding = binder->binding;
  int input = -1, output = -1;
  for (int i = 0; i < binding->argument_count; i++) {
    if (!binder->parameters[i].is_pointer) continue;
    binding->arguments[i].role =
        binder->parameters[i].is_written ? ARGUMENT_SCRATCH : ARGUMENT_WITH;
    if (input < 0 || input_score(binder, i) > input_score(binder, input)) input = i;
  }
  if (input < 0) return;
  bool may_be_in_place = binder->parameters[input].is_written && kind != CHECK_REDUCE;
  for (int i = 0; i < binding->argument_count; i++) {
    const Variable *parameter = &binder->parameters[i];
    if (i == input || !parameter->is_pointer || parameter->type.is_const) continue;
    if (may_be_in_place && is_side_result(binder, i)) continue;
    if (output < 0 || input_score(binder, i) < input_score(binder, output)) output = i;
  }
  binding->arguments[input].role = output < 0 ? ARGUMENT_INOUT : ARGUMENT_IN;
  if (output < 0) return;
  binding->arguments[output].role = ARGUMENT_OUT;
  Token name = plain_name(binder->program->arena, binder->parameters[input].name);
  if (sounds_like_output(&name) && !binder->parameters[input].is_written &&
      !binder->parameters[input].type.is_const)
    binding->doubtful_input = binder->parameters[input].name;
}

static bool bind_numbers(Binder *binder) {
  Binding *binding = binder->binding;
  int unknown = -1, unknown_count = 0;
  for (int i = 0; i < binding->argument_count; i++) {
    if (binder->parameters[i].is_pointer) continue;
    Token name = plain_name(binder->program->arena, binding->arguments[i].name);
    ArgumentRole *role = &binding->arguments[i].role;
    bool is_kernel = binding->function->is_kernel;
    if (is_kernel &&
        token_is_one_of(&name, "blocksize threads numthreads nthreads threadsperblock"))
      *role = ARGUMENT_BLOCK;
    else if (is_kernel && token_is_one_of(&name, "gridsize blocks numblocks nblocks"))
      *role = ARGUMENT_GRID;
    else if (!binding_has(binding, ARGUMENT_N) &&
             (token_is_one_of(&name, "n num count size total") ||
              contains_one_of(&name, "len elem items inputsize arraysize datasize")))
      *role = ARGUMENT_N;
    else if (unknown_count++ == 0)
      unknown = i;
  }
  if (unknown_count == 1 && !binding_has(binding, ARGUMENT_N) &&
      binder->parameters[unknown].type.number != NUMBER_FLOAT) {
    binding->arguments[unknown].role = ARGUMENT_N;
    return true;
  }
  return unknown_count == 0 ||
         tokens_refuse(binder->error, binding->line,
                       "what should %s get for %s? Put a number in place of each ? in --args %s",
                       binding->function->name, binding->arguments[unknown].name,
                       binding_spelling(binder->program->arena, binding));
}

static bool is_number(const char *text) {
  char *end;
  strtod(text, &end);
  return !*end && isdigit((unsigned char)text[*text == '-']);
}

static bool bind_as_told(Binder *binder) {
  Binding *binding = binder->binding;
  Arena *arena = binder->program->arena;
  int count = 0;
  char *rest = NULL;
  for (char *word = strtok_r(arena_strdup(arena, binder->options->args), ", ", &rest); word;
       word = strtok_r(NULL, ", ", &rest), count++) {
    int role =
        is_number(word) ? ARGUMENT_NUMBER : text_find_name(word, ROLE_NAMES, COUNT_OF(ROLE_NAMES));
    if (role < 0)
      return error_set(binder->error, ERROR_INPUT, "--args takes numbers and %s, not \"%s\"",
                       text_alternatives(arena, ROLE_NAMES, COUNT_OF(ROLE_NAMES)), word);
    if (count >= binding->argument_count) continue;
    bool is_pointer = binder->parameters[count].is_pointer;
    if (is_pointer != (role < ARGUMENT_N))
      return tokens_refuse(binder->error, binding->line,
                           "%s is %s pointer, so --args cannot give it %s",
                           binding->arguments[count].name, is_pointer ? "a" : "no", word);
    if (role <= ARGUMENT_INOUT &&
        (binding_has(binding, (ArgumentRole)role) || binding_has(binding, ARGUMENT_INOUT)))
      return error_set(binder->error, ERROR_INPUT, "--args needs one in and one out, or one inout");
    binding->arguments[count].role = (ArgumentRole)role;
    binding->arguments[count].number = word;
  }
  return count == binding->argument_count ||
         tokens_refuse(binder->error, binding->line, "%s has %d parameter%s, but --args names %d",
                       binding->function->name, binding->argument_count,
                       text_plural(binding->argument_count), count);
}

static const char *template_argument(Binder *binder, int first, int name_at) {
  const Token *tokens = binder->program->tokens;
  const RunOptions *run = &binder->options->run;
  Arena *arena = binder->program->arena;
  Token name = plain_name(arena, tokens[name_at].text);
  if (token_is_one_of(&tokens[first], "typename class"))
    return contains_one_of(&name, "op func") ? NULL : run->type == VALUE_F32 ? "float" : "int";
  if (token_is(&tokens[first], "bool")) return "false";
  if (contains_one_of(&name, "item elem")) return arena_printf(arena, "%d", int_max(run->items, 1));
  if (binder->binding->template_block) return NULL;
  binder->binding->template_block = run->block ? run->block : USUAL_TEMPLATE_BLOCK;
  return arena_printf(arena, "%d", binder->binding->template_block);
}

static bool bind_template(Binder *binder) {
  Binding *binding = binder->binding;
  const Function *function = binding->function;
  const Token *tokens = binder->program->tokens;
  const char *named =
      binder->options->launcher ? binder->options->launcher : binder->options->kernel;
  const char *given = named ? strchr(named, '<') : NULL;
  Text callee = {.arena = binder->program->arena};
  text_printf(&callee, "%s%s", function->qualified_name, given ? given : "");
  for (int at = function->template_open; !given && at && at < function->first - 1;) {
    int first = at + 1;
    at = int_min(tokens_find(tokens, first, ", ="), function->first - 1);
    if (token_is(&tokens[at], "=")) break;
    const char *argument = template_argument(binder, first, at - 1);
    if (!argument)
      return tokens_refuse(
          binder->error, tokens[first].line,
          "what should the template's %s be? Give its arguments, as in --%s '%s<...>'",
          tokens[at - 1].text, function->is_kernel ? "kernel" : "launcher", function->name);
    text_printf(&callee, "%s%s", first - 1 == function->template_open ? "<" : ", ", argument);
  }
  if (!given && strchr(text_string(&callee), '<')) text_append(&callee, ">");
  binding->callee = text_string(&callee);
  return true;
}

// What a template's type has been given.
static NumberKind template_type(const Binding *binding) {
  const char *arguments = strchr(binding->callee, '<');
  Token text = {.text = arguments ? arguments : ""};
  if (contains_one_of(&text, "float double")) return NUMBER_FLOAT;
  return contains_one_of(&text, "unsigned uint") ? NUMBER_UNSIGNED : NUMBER_INT;
}

static bool find_parameters(Binder *binder) {
  Binding *binding = binder->binding;
  const Function *function = binding->function;
  if (function->parameter_count > MAX_KERNEL_ARGUMENTS)
    return tokens_refuse(binder->error, binding->line, "more than %d parameters are not supported",
                         MAX_KERNEL_ARGUMENTS);
  binding->argument_count = function->parameter_count;
  for (int i = 0; i < binding->argument_count; i++) {
    const Variable *parameter = program_parameter(binder->program, function, i);
    if (!parameter && program_mentions(binder->program, "T") &&
        !program_is_alias(binder->program, "T"))
      return tokens_refuse(
          binder->error, binding->line,
          "the type T is not defined; a kernel copied from a lesson needs #include \"traced.cuh\"");
    if (!parameter || parameter->type.is_vector || parameter->is_reference)
      return tokens_refuse(binder->error, binding->line,
                           "parameter %d of %s is not supported: only numbers and pointers to int, "
                           "unsigned or float can be given",
                           i + 1, function->name);
    binder->parameters[i] = *parameter;
    NumberKind type = parameter->type.number ? parameter->type.number : template_type(binding);
    binding->arguments[i] = (Argument){ARGUMENT_NUMBER, parameter->name, "?", type};
  }
  return true;
}

static void bind_returned_result(Binder *binder) {
  Binding *binding = binder->binding;
  Specifiers result;
  binding->returns_result =
      binder->options->kind == CHECK_REDUCE && !binding_has(binding, ARGUMENT_OUT) &&
      binding->argument_count < MAX_KERNEL_ARGUMENTS &&
      program_read_specifiers(binder->program, binding->function->first, &result);
  if (!binding->returns_result) return;
  for (int i = 0; i < binding->argument_count; i++)
    if (binding->arguments[i].role == ARGUMENT_INOUT) binding->arguments[i].role = ARGUMENT_IN;
  binding->arguments[binding->argument_count++] = (Argument){
      ARGUMENT_OUT, "result", NULL, result.number ? result.number : template_type(binding)};
}

bool binding_make(const Program *program, const Function *function, const CheckOptions *options,
                  Binding *binding, Error *error) {
  *binding = (Binding){.function = function, .line = program->tokens[function->name_at].line};
  Binder binder = {.program = program, .options = options, .binding = binding, .error = error};
  if (!bind_template(&binder) || !find_parameters(&binder)) return false;
  if (!options->args) bind_pointers(&binder, options->kind);
  if (!(options->args ? bind_as_told(&binder) : bind_numbers(&binder))) return false;
  bind_returned_result(&binder);

  for (int i = 0; i < binding->argument_count; i++) {
    Argument *argument = &binding->arguments[i];
    if (argument->role == ARGUMENT_IN && !binding_has(binding, ARGUMENT_OUT))
      argument->role = ARGUMENT_INOUT;
    if (argument->role != ARGUMENT_IN && argument->role != ARGUMENT_INOUT) continue;
    binding->type = argument->type;
    binding->is_wide = binder.parameters[i].type.is_wide;
  }
  if (binding->type) return true;
  binding->type = NUMBER_INT;
  return options->kind == CHECK_NONE ||
         tokens_refuse(error, binding->line,
                       "%s is given no input, so it can be checked only with --as none",
                       function->name);
}

bool binding_has(const Binding *binding, ArgumentRole role) {
  for (int i = 0; i < binding->argument_count; i++)
    if (binding->arguments[i].role == role) return true;
  return false;
}

const char *binding_spelling(Arena *arena, const Binding *binding) {
  Text text = {.arena = arena};
  for (int i = 0; i < binding->function->parameter_count; i++) {
    const Argument *argument = &binding->arguments[i];
    text_printf(&text, "%s%s", i ? "," : "",
                argument->role == ARGUMENT_NUMBER ? argument->number : ROLE_NAMES[argument->role]);
  }
  return text_string(&text);
}

const char *binding_call(Arena *arena, const Binding *binding) {
  static const char *const fields[] = {
      [ARGUMENT_N] = "n", [ARGUMENT_BLOCK] = "threads", [ARGUMENT_GRID] = "blocks"};
  Text arguments = {.arena = arena};
  int buffer = 0;
  for (int i = 0; i < binding->function->parameter_count; i++) {
    const Argument *argument = &binding->arguments[i];
    if (i) text_append(&arguments, ", ");
    if (argument->role < ARGUMENT_N)
      text_printf(&arguments, "::own::AnyPointer{::own::host->buffers[%d]}", buffer++);
    else if (argument->role == ARGUMENT_NUMBER)
      text_append(&arguments, argument->number);
    else
      text_printf(&arguments, "::own::host->%s", fields[argument->role]);
  }
  if (binding->returns_result)
    return arena_printf(arena, "::own::keep_result(::own::host->buffers[%d], %s(%s), %d);", buffer,
                        binding->callee, text_string(&arguments), binding->line);
  if (!binding->function->is_kernel)
    return arena_printf(arena, "%s(%s);", binding->callee, text_string(&arguments));
  return arena_printf(
      arena,
      "::own::launch(\"%s\", %d, ::own::Shape(::own::host->blocks, ::own::host->threads, "
      "::own::host->shared_bytes), [&](::own::Shape own_shape) { %s OWN_SHAPE(%s); });",
      binding->function->name, binding->line, binding->callee, text_string(&arguments));
}
