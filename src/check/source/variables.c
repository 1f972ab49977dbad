// Finds the declarations of numbers, and of arrays of and pointers to them.
#include "base/text.h"
#include "check/source/program.h"

static const char QUALIFIERS[] =
    "const volatile static extern register constexpr inline __shared__ __device__ __host__ "
    "__global__ __constant__ __forceinline__ __inline__ __noinline__";
static const char POINTER_QUALIFIERS[] = "const volatile __restrict__ __restrict";
static const char UNSIGNED_TYPES[] = "unsigned uint uint8_t uint16_t uint32_t uint64_t size_t";
static const char SIGNED_TYPES[] =
    "int signed short long char bool int8_t int16_t int32_t int64_t ptrdiff_t";

static const Alias *find_alias(const Program *program, const Token *token) {
  for (int i = program->aliases.count - 1; i >= 0; i--)
    if (token_is(token, program->aliases.items[i].name)) return &program->aliases.items[i];
  return NULL;
}

bool program_is_alias(const Program *program, const char *name) {
  return find_alias(program, &(Token){.text = name});
}

static bool read_type_word(const Program *program, int position, Specifiers *type) {
  const Token *token = &program->tokens[position];
  const Alias *alias = type->type_end ? NULL : find_alias(program, token);
  if (alias) {
    type->number = alias->type.number;
    type->is_wide = alias->type.is_wide;
  } else if (token_is_one_of(token, "float double")) {
    type->number = NUMBER_FLOAT;
  } else if (token_is_one_of(token, UNSIGNED_TYPES)) {
    type->number = NUMBER_UNSIGNED;
  } else if (token_is_one_of(token, SIGNED_TYPES)) {
    if (!type->number) type->number = NUMBER_INT;
  } else {
    return token_is(token, "std") && token_is(token + 1, "::") &&
           read_type_word(program, position + 2, type);
  }
  type->is_wide |= token_is_one_of(token, "double long int64_t uint64_t size_t");
  type->type_end = position + 1;
  return true;
}

bool program_read_specifiers(const Program *program, int position, Specifiers *type) {
  const Token *tokens = program->tokens;
  *type = (Specifiers){.first = position};
  for (; tokens[position].kind == TOKEN_WORD; position++) {
    const Token *token = &tokens[position];
    bool has_type = type->type_end || type->is_auto || type->is_vector;
    if (token_is_one_of(token, QUALIFIERS)) {
      type->is_const |= token_is_one_of(token, "const constexpr __constant__");
      type->is_shared |= token_is(token, "__shared__");
      type->is_extern |= token_is(token, "extern");
      type->is_device |= token_is(token, "__device__");
    } else if (token_is_one_of(token, "__align__ alignas __attribute__")) {
      position = tokens_skip(tokens, position + 1) - 1;
    } else if (!has_type && token_is_one_of(token, "auto int2 int4 uint2 uint4 float2 float4")) {
      *(token_is(token, "auto") ? &type->is_auto : &type->is_vector) = true;
      type->number = *token->text == 'f'   ? NUMBER_FLOAT
                     : *token->text == 'u' ? NUMBER_UNSIGNED
                                           : NUMBER_INT;
    } else if (read_type_word(program, position, type)) {
      if (!type->type_first) type->type_first = position;
      position = type->type_end - 1;
    } else {
      break;
    }
  }
  type->end = position;
  return type->type_end || type->is_auto || type->is_vector;
}

static void find_aliases(Program *program) {
  const Token *tokens = program->tokens;
  for (int at = 1; at < program->token_count - 2; at++) {
    if (!tokens[at].kept) continue;
    Alias alias = {0};
    bool is_parameter = token_is_one_of(&tokens[at], "typename class") &&
                        token_is_one_of(&tokens[at - 1], "< ,") &&
                        token_is_one_of(&tokens[at + 2], ", > =");
    bool is_using = token_is(&tokens[at], "using") && token_is(&tokens[at + 2], "=") &&
                    program_read_specifiers(program, at + 3, &alias.type) &&
                    token_is(&tokens[alias.type.end], ";");
    if (is_parameter || is_using)
      alias.name = tokens[at + 1].text;
    else if (token_is(&tokens[at], "typedef") &&
             program_read_specifiers(program, at + 1, &alias.type) &&
             tokens[alias.type.end].kind == TOKEN_WORD)
      alias.name = tokens[alias.type.end].text;
    if (alias.name && !alias.type.is_vector) ARRAY_PUSH(program->arena, program->aliases, alias);
  }
}

// A comma between template arguments does not end an expression.
static int expression_end(const Token *tokens, int position) {
  for (;; position++) {
    position = tokens_find(tokens, position, ", ; <");
    if (!token_is(&tokens[position], "<")) return position;
    int after = tokens_skip_angles(tokens, position);
    if (after > position && token_is_one_of(&tokens[after], "( ::")) position = after - 1;
  }
}

// Reads one declarator into `variable`, whose type is set. A parameter may have no name.
static bool read_declarator(const Token *tokens, int position, Variable *variable) {
  variable->first = position;
  for (; token_is_one_of(&tokens[position], "* &") ||
         token_is_one_of(&tokens[position], POINTER_QUALIFIERS);
       position++) {
    variable->is_pointer |= token_is(&tokens[position], "*");
    variable->is_reference |= token_is(&tokens[position], "&");
  }
  bool is_named = tokens[position].kind == TOKEN_WORD && !token_is(&tokens[position], "operator");
  if (!is_named && variable->position < 0) return false;
  variable->name = is_named ? tokens[position].text : "";
  variable->at = position;
  for (position += is_named; token_is(&tokens[position], "[");
       position = tokens_skip(tokens, position))
    *(variable->position < 0 ? &variable->is_array : &variable->is_pointer) = true;
  variable->initializer = position;
  variable->end = expression_end(tokens, position);
  return token_is_one_of(&tokens[position], "= ( { : , ; )");
}

static void read_declaration(Program *program, int position, Variable model) {
  const Token *tokens = program->tokens;
  if (!program_read_specifiers(program, position, &model.type)) return;
  for (int at = model.type.end;; at++) {
    Variable variable = model;
    if (!read_declarator(tokens, at, &variable)) return;
    ARRAY_PUSH(program->arena, program->variables, variable);
    at = variable.end;
    if (model.position >= 0 || !token_is(&tokens[at], ",")) return;
  }
}

static void read_parameters(Program *program, int open, Variable model) {
  model.in_header = true;
  for (int at = open; at < program->tokens[open].partner; model.position++) {
    read_declaration(program, at + 1, model);
    at = expression_end(program->tokens, at + 1);
  }
}

static int statement_end(const Token *tokens, int position) {
  if (token_is_one_of(&tokens[position], "for while if switch")) {
    int end = statement_end(tokens, tokens_skip(tokens, position + 1));
    bool has_else = token_is(&tokens[position], "if") && token_is(&tokens[end], "else");
    return has_else ? statement_end(tokens, end + 1) : end;
  }
  if (token_is(&tokens[position], "{")) return tokens_skip(tokens, position);
  int end = tokens_find(tokens, position, ";");
  return end + token_is(&tokens[end], ";");
}

// A lambda's parameters get positions past any real one.
static void read_block(Program *program, int function, int open) {
  const Token *tokens = program->tokens;
  for (int at = open + 1; at < tokens[open].partner; at++) {
    Variable model = {.function = function, .position = -1, .scope_end = tokens[open].partner};
    if (token_is_one_of(&tokens[at - 1], "; { } :")) read_declaration(program, at, model);
    if (token_is(&tokens[at], "{")) {
      read_block(program, function, at);
      at = tokens[at].partner;
    } else if (token_is(&tokens[at], "(") && token_is_one_of(&tokens[at - 1], "for if while")) {
      model.in_header = true;
      model.scope_end = statement_end(tokens, at - 1);
      read_declaration(program, at + 1, model);
    } else if (token_is(&tokens[at], "(") && token_is(&tokens[at - 1], "]")) {
      model.position = program->functions.items[function].parameter_count;
      model.scope_end = tokens_skip(tokens, tokens_find(tokens, at, "{ ;"));
      read_parameters(program, at, model);
    }
  }
}

static void read_file_scope(Program *program) {
  bool *is_function = ARENA_ARRAY(program->arena, bool, program->items.count + 1);
  for (int i = 0; i < program->functions.count; i++)
    is_function[program->functions.items[i].item] = true;
  for (int i = 0; i < program->items.count; i++)
    if (!is_function[i] && program->tokens[program->items.items[i].first].kept)
      read_declaration(
          program, program->items.items[i].first,
          (Variable){.function = -1, .position = -1, .scope_end = program->token_count});
}

// Inner variables are found later than outer ones, and so win.
static void resolve_names(Program *program) {
  Token *tokens = program->tokens;
  for (int i = 0; i < program->variables.count; i++) {
    const Variable *variable = &program->variables.items[i];
    for (int at = variable->at; *variable->name && at < variable->scope_end; at++)
      if (token_is(&tokens[at], variable->name) && !token_is_one_of(&tokens[at - 1], ". -> ::"))
        tokens[at].variable = i + 1;
  }
}

void program_find_variables(Program *program) {
  const Token *tokens = program->tokens;
  find_aliases(program);
  read_file_scope(program);
  for (int i = 0; i < program->functions.count; i++) {
    const Function *function = &program->functions.items[i];
    if (!tokens[function->first].kept) continue;
    int end = tokens[function->body ? function->body : function->parameters].partner;
    read_parameters(program, function->parameters, (Variable){.function = i, .scope_end = end});
    if (function->body) read_block(program, i, function->body);
  }
  resolve_names(program);
}

Variable *program_variable_at(const Program *program, int position) {
  int number = program->tokens[position].variable;
  return number ? &program->variables.items[number - 1] : NULL;
}

Variable *program_parameter(const Program *program, const Function *function, int position) {
  for (int i = 0; i < program->variables.count && position < function->parameter_count; i++) {
    Variable *variable = &program->variables.items[i];
    if (variable->function == function - program->functions.items && variable->position == position)
      return variable;
  }
  return NULL;
}
