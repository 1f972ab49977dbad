// Cuts a file into items, finds its functions, and works out which of them are needed.
#include "base/text.h"
#include "check/source/program.h"

static const char ATTRIBUTES[] = "__launch_bounds__ __attribute__ __align__ alignas decltype";

typedef struct {
  Program *program;
  const char *prefix;  // "outer::inner::"
  bool in_class;
} Scope;

// The ( of the parameters if the item is a function, or 0.
static int find_parameters(const Token *tokens, int first) {
  if (token_is_one_of(&tokens[first], "typedef using static_assert")) return 0;
  for (int at = first;; at = tokens_skip(tokens, at)) {
    at = tokens_find(tokens, at, "( ; { = operator");
    if (token_is(&tokens[at], "operator"))
      return tokens_find(tokens, tokens_skip(tokens, at + 1), "( ;");
    if (!token_is(&tokens[at], "(")) return 0;
    if (!token_is_one_of(&tokens[at - 1], ATTRIBUTES)) return at;
  }
}

static int find_name(const Token *tokens, int first, int parameters) {
  int name = parameters - 1;
  for (int at = first; at < parameters; at++) {
    if (token_is(&tokens[at], "operator")) return at;
    if (tokens_skip_angles(tokens, at + 1) == parameters) name = at;
    if (name == at) break;
  }
  return name;
}

// Returns the item's end.
static int add_function(Scope scope, int template_open, int first, int parameters) {
  Program *program = scope.program;
  const Token *tokens = program->tokens;
  int name = find_name(tokens, first, parameters), last = tokens_find(tokens, parameters, "; {");
  Function function = {
      .name = tokens[name].text,
      .qualified_name = arena_printf(program->arena, "%s%s", scope.prefix, tokens[name].text),
      .item = program->items.count,
      .template_open = template_open,
      .first = first,
      .name_at = name,
      .parameters = parameters,
      .body = token_is(&tokens[last], "{") ? last : 0,
      .is_member = scope.in_class};
  for (int at = first; at < name; at++) {
    function.is_kernel |= token_is(&tokens[at], "__global__");
    function.is_device |= token_is_one_of(&tokens[at], "__global__ __device__");
    function.is_host |= token_is(&tokens[at], "__host__");
    function.is_constexpr |= token_is(&tokens[at], "constexpr");
  }
  function.is_host |= !function.is_device;
  for (int at = parameters; at < tokens[parameters].partner - 1; function.parameter_count++)
    at = tokens_find(tokens, at + 1, ",");
  ARRAY_PUSH(program->arena, program->functions, function);
  return tokens_skip(tokens, last);
}

static void read_scope(Scope scope, int first, int end);

static int read_item(Scope scope, int first) {
  const Token *tokens = scope.program->tokens;
  int template_open = token_is(&tokens[first], "template") ? first + 1 : 0;
  int start = template_open ? tokens_skip_angles(tokens, template_open) : first;
  int parameters = find_parameters(tokens, start);
  if (parameters && token_is(&tokens[parameters], "("))
    return add_function(scope, template_open, start, parameters);
  int members = tokens_find(tokens, start, "{ ;");
  if (token_is_one_of(&tokens[start], "struct class") && token_is(&tokens[members], "{"))
    read_scope((Scope){scope.program, scope.prefix, true}, members + 1, tokens[members].partner);
  return tokens_find(tokens, start, ";") + 1;
}

static int read_namespace(Scope scope, int first, int open) {
  Program *program = scope.program;
  Token *tokens = program->tokens;
  bool is_namespace = token_is(&tokens[first], "namespace");
  for (int at = first; at <= open; at++) tokens[at].kept = is_namespace;
  tokens[tokens[open].partner].kept = is_namespace;
  if (is_namespace && open == first + 2)
    scope.prefix = arena_printf(program->arena, "%s%s::", scope.prefix, tokens[first + 1].text);
  read_scope(scope, open + 1, tokens[open].partner);
  return tokens[open].partner + 1;
}

static void read_scope(Scope scope, int first, int end) {
  Program *program = scope.program;
  const Token *tokens = program->tokens;
  for (int at = first; at < end;) {
    bool is_extern_c = token_is(&tokens[at], "extern") && tokens[at + 1].kind == TOKEN_LITERAL;
    int open = is_extern_c ? at + 2 : tokens_find(tokens, at, "{ ;");
    if ((is_extern_c || token_is(&tokens[at], "namespace")) && token_is(&tokens[open], "{")) {
      at = read_namespace(scope, at, open);
    } else if (is_extern_c || token_is_one_of(&tokens[at], "public private protected")) {
      at += 2;
    } else {
      Item item = {at, read_item(scope, at)};
      if (item.end > end) item.end = end;
      if (!scope.in_class) ARRAY_PUSH(program->arena, program->items, item);
      at = item.end;
    }
  }
}

void program_outline(Program *program) {
  read_scope((Scope){program, "", false}, 1, program->token_count - 1);
}

static bool is_needed(const Program *program, const char *name) {
  for (int at = 1; at < program->token_count; at++)
    if (program->tokens[at].kept && token_is(&program->tokens[at], name)) return true;
  return false;
}

// Whether the item declares a name that something kept uses.
static bool declares_needed(const Program *program, int index) {
  const Token *tokens = program->tokens;
  for (int i = 0; i < program->functions.count; i++) {
    const Function *function = &program->functions.items[i];
    if (function->item == index && !function->is_member)
      return !text_equal(function->name, "main") && is_needed(program, function->name);
  }
  Item item = program->items.items[index];
  // The names of std are in scope without it.
  if (token_is(&tokens[item.first], "using") &&
      (token_is(&tokens[item.first + 1], "std") || token_is(&tokens[item.end - 2], "std")))
    return false;
  int at = item.first;
  if (token_is(&tokens[at], "template")) at = tokens_skip_angles(tokens, at + 1);
  bool is_enum = token_is(&tokens[at + token_is(&tokens[at], "typedef")], "enum");
  for (; at < item.end; at = is_enum ? at + 1 : tokens_skip(tokens, at)) {
    if (token_is(&tokens[at], "=")) at = tokens_find(tokens, at, ", ;");
    bool is_declared = token_is_one_of(&tokens[at + 1], "= ; , [ { : }") ||
                       token_is_one_of(&tokens[at - 1], "struct class");
    if (tokens[at].kind == TOKEN_WORD && is_declared && is_needed(program, tokens[at].text))
      return true;
  }
  return false;
}

static void keep_item(Program *program, int index) {
  Item item = program->items.items[index];
  for (int at = item.first; at < item.end; at++) program->tokens[at].kept = true;
}

void program_keep(Program *program, const Function *function) {
  keep_item(program, function->item);
  for (bool grew = true; grew;) {
    grew = false;
    for (int i = program->items.count - 1; i >= 0; i--) {
      if (program->tokens[program->items.items[i].first].kept || !declares_needed(program, i))
        continue;
      keep_item(program, i);
      grew = true;
    }
  }
}

bool program_mentions(const Program *program, const char *words) {
  for (int at = 1; at < program->token_count; at++)
    if (program->tokens[at].kept && token_is_one_of(&program->tokens[at], words)) return true;
  return false;
}

int program_call_at(const Program *program, int position) {
  const Token *tokens = program->tokens;
  if (tokens[position].kind != TOKEN_WORD || tokens[position].variable) return 0;
  int open = tokens_skip_angles(tokens, position + 1);
  if (token_is(&tokens[open], "<<<")) open = tokens_skip(tokens, open);
  return token_is(&tokens[open], "(") ? open : 0;
}
