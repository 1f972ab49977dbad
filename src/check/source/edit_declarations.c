// Retypes declarations. Shared arrays and __device__ variables become references to memory that the
// recorder knows, and one at file scope is declared again in each function that uses it.
#include "check/source/edits.h"

typedef struct {
  Program *program;
  Text *variables;
  int device_variables;
} Editor;

static const char *element_type(const Program *program, const Specifiers *type) {
  if (type->type_end)
    return arena_printf(program->arena, "::own::Data<%s>",
                        edit_spelling(program, type->type_first, type->type_end));
  return program->tokens[type->end - 1].text;
}

static const char *array_type(const Program *program, const Variable *variable) {
  return arena_printf(program->arena, "%s%s", element_type(program, &variable->type),
                      edit_spelling(program, variable->at + 1, variable->initializer));
}

static const char *stand_in(Editor *editor, const Variable *variable) {
  const Program *program = editor->program;
  Arena *arena = program->arena;
  const char *name = variable->name, *type = array_type(program, variable);
  if (variable->type.is_shared && variable->type.is_extern)
    return arena_printf(arena, "auto *const %s = ::own::dynamic_shared<%s>(%d, \"%s\");", name,
                        element_type(program, &variable->type), program->tokens[variable->at].line,
                        name);
  if (variable->type.is_shared)
    return arena_printf(arena, "auto &%s = ::own::shared<%s, %d>(\"%s\");", name, type,
                        variable->at, name);

  const char *plain = edit_spelling(program, variable->type.type_first, variable->type.type_end);
  text_printf(editor->variables,
              "{ static const %s start%s %s; ::own::upload(\"%s\", (const %s *)&start, sizeof "
              "start / sizeof(%s)); }\n",
              plain, edit_spelling(program, variable->at + 1, variable->initializer),
              variable->initializer < variable->end
                  ? edit_spelling(program, variable->initializer, variable->end)
                  : "{}",
              name, plain, plain);
  return arena_printf(arena, "auto &%s = ::own::device_variable<%s>(%d);", name, type,
                      editor->device_variables++);
}

static bool uses(const Program *program, const Function *function, const Variable *variable) {
  for (int at = function->body; at && at < program->tokens[function->body].partner; at++)
    if (program_variable_at(program, at) == variable) return true;
  return false;
}

static void replace_with_stand_in(Editor *editor, const Variable *variable) {
  Program *program = editor->program;
  const char *declaration = stand_in(editor, variable);
  for (int at = variable->type.first; at < variable->type.end; at++)
    program->tokens[at].instead = "";
  for (int at = variable->first; at <= variable->end; at++) program->tokens[at].instead = "";
  if (variable->function >= 0) program->tokens[variable->at].instead = declaration;
  for (int i = 0; variable->function < 0 && i < program->functions.count; i++) {
    const Function *function = &program->functions.items[i];
    if (function->is_device && uses(program, function, variable))
      edit_after(program, function->body, " %s", declaration);
  }
}

// A kernel is given plain numbers, so one that it mixes with data is copied on entry.
static bool is_copied_on_entry(const Program *program, const Variable *variable) {
  if (variable->position < 0 || variable->is_pointer) return false;
  const Function *function = &program->functions.items[variable->function];
  return function->is_kernel && variable->position < function->parameter_count;
}

static bool shares_specifiers(const Variable *variable, const Variable *other) {
  return variable->type.first == other->type.first;
}

// `int t = threadIdx.x, v = in[t];` becomes two statements.
static void retype(Program *program, Variable *variable) {
  const Specifiers *type = &variable->type;
  if (variable->first == type->end) {
    if (variable->is_data) edit_retype(program, type);
  } else if (!variable->in_header && type->type_end) {
    program->tokens[variable->first - 1].instead = arena_printf(
        program->arena, "; %s %s", edit_spelling(program, type->first, type->type_first),
        variable->is_data ? element_type(program, type)
                          : edit_spelling(program, type->type_first, type->end));
    if (variable->is_data)
      edit_before(program, variable->first, "%s ",
                  edit_spelling(program, type->type_end, type->end));
  }
}

static void note_first_value(Program *program, const Variable *variable) {
  const Token *initializer = &program->tokens[variable->initializer];
  if (variable->position >= 0 || variable->is_reference || !token_is(initializer, "=") ||
      token_is(initializer + 1, "{") ||
      program_has_data(program, variable->initializer, variable->end))
    return;
  edit_after(program, variable->initializer, " ::own::start_with(%d, ", initializer->line);
  edit_before(program, variable->end, ")");
}

static void name_register(Program *program, const Variable *variable) {
  const Token *tokens = program->tokens;
  int place = variable->position >= 0 ? program->functions.items[variable->function].body
                                      : tokens_find(tokens, variable->end, ";");
  if (!place || (variable->in_header && variable->position < 0) ||
      is_copied_on_entry(program, variable))
    return;
  edit_after(program, place, " ::own::Register own_name_%d(%s, \"%s\", %d);", variable->at,
             variable->name, variable->name, tokens[variable->at].line);
}

static void edit_variable(Program *program, Variable *variable) {
  const Function *function =
      variable->function < 0 ? NULL : &program->functions.items[variable->function];
  if (!variable->is_data || !is_copied_on_entry(program, variable)) {
    retype(program, variable);
  } else if (function && function->body) {
    edit_before(program, variable->at, "own_given_");
    edit_after(program, function->body, " %s %s = own_given_%s;",
               element_type(program, &variable->type), variable->name, variable->name);
  }
  bool is_number = !variable->is_pointer && !variable->is_array && !variable->type.is_vector;
  if (!variable->is_data || !is_number || !function || !function->is_device) return;
  note_first_value(program, variable);
  if (variable->is_shuffled) name_register(program, variable);
}

// The names in a for statement's declaration cannot be given different types.
static void join_headers(Program *program) {
  Variable *variables = program->variables.items;
  for (int i = 0; i < program->variables.count; i++)
    for (int other = 0;
         variables[i].in_header && variables[i].is_data && other < program->variables.count;
         other++)
      variables[other].is_data |= shares_specifiers(&variables[i], &variables[other]);
}

static void edit_result(Program *program, const Function *function) {
  Specifiers result;
  if (function->returns_data && program_read_specifiers(program, function->first, &result))
    edit_retype(program, &result);
  // Data lives only on the device.
  int end = program->tokens[function->body ? function->body : function->parameters].partner;
  for (int at = function->first; function->is_device && at < function->name_at; at++)
    if (token_is_one_of(&program->tokens[at], "__host__ constexpr") &&
        program_has_data(program, function->first, end))
      program->tokens[at].instead = "";
}

static bool refuse_other_shared(const Program *program, Error *error) {
  for (const Token *token = program->tokens; token < program->tokens + program->token_count;
       token++)
    if (token->kept && token_is(token, "__shared__") && !token->instead)
      return tokens_refuse(
          error, token->line,
          "shared memory of this type is not supported: use arrays of int, unsigned or float");
  return true;
}

bool edit_declarations(Program *program, Text *variables, Error *error) {
  Editor editor = {program, variables, 0};
  join_headers(program);
  for (int i = 0; i < program->variables.count; i++) {
    Variable *variable = &program->variables.items[i];
    bool is_memory = variable->type.is_shared || (variable->type.is_device && variable->is_data);
    if (variable->type.is_shared && variable->initializer < variable->end)
      return tokens_refuse(error, program->tokens[variable->at].line,
                           "a __shared__ variable cannot have an initializer: let one thread set "
                           "%s, and then call __syncthreads()",
                           variable->name);
    if (is_memory && !variable->is_pointer)
      replace_with_stand_in(&editor, variable);
    else
      edit_variable(program, variable);
  }
  for (int i = 0; i < program->functions.count; i++)
    edit_result(program, &program->functions.items[i]);
  return refuse_other_shared(program, error);
}
