// Edits what a function does; kernels/recorder/own has what the edits call.
#include "check/source/edits.h"

typedef struct {
  Program *program;
  Token *tokens;
  const Function *function;
} Editor;

// Of the operand that starts at `position`, with its prefixes, subscripts and calls.
static int operand_end(const Token *tokens, int position) {
  while (token_is_one_of(&tokens[position], "* & - + ! ~")) position++;
  if (tokens[position].kind == TOKEN_SYMBOL && !token_is(&tokens[position], "(")) return position;
  position = tokens_skip(tokens, position);
  while (token_is_one_of(&tokens[position], "[ (")) position = tokens_skip(tokens, position);
  return position;
}

static bool is_cast_of_data(const Editor *editor, const Specifiers *type) {
  const Token *tokens = editor->tokens;
  int close = type->end, opener = type->first - 1;
  while (token_is_one_of(&tokens[close], "* const __restrict__")) close++;
  bool is_cast =
      (token_is(&tokens[opener], "(") && token_is(&tokens[close], ")") &&
       (tokens[opener - 1].kind == TOKEN_SYMBOL || token_is(&tokens[opener - 1], "return"))) ||
      (token_is(&tokens[close], ">") && text_ends_with(tokens[opener - 1].text, "_cast"));
  int operand = close + is_cast;
  return (is_cast || token_is(&tokens[close], "(")) &&
         program_has_data(editor->program, operand, operand_end(tokens, operand));
}

// Returns the last position that it has dealt with.
static int edit_type(const Editor *editor, int position) {
  Specifiers type;
  if (!program_read_specifiers(editor->program, position, &type)) return position;
  bool is_pointer = token_is(&editor->tokens[type.end], "*");
  if (editor->function->is_device ? is_pointer || is_cast_of_data(editor, &type)
                                  : is_pointer && is_cast_of_data(editor, &type))
    edit_retype(editor->program, &type);
  return type.end - 1;
}

// A cell is twice the size of the number that it holds.
static int edit_sizeof(const Editor *editor, int position) {
  int end = token_is(&editor->tokens[position + 1], "(")
                ? tokens_skip(editor->tokens, position + 1)
                : operand_end(editor->tokens, position + 1);
  if (program_has_data(editor->program, position + 1, end)) {
    edit_before(editor->program, position, "(");
    edit_after(editor->program, end - 1, " / 2)");
  }
  return end - 1;
}

static void watch_loop(const Editor *editor, int keyword) {
  Program *program = editor->program;
  const Token *tokens = editor->tokens;
  int start = keyword, before = keyword + 1, after = tokens[before].partner;
  if (!token_is(&tokens[before], "(")) return;
  if (token_is(&tokens[keyword], "for")) {
    before = tokens_find(tokens, before + 1, ";");
    if (!token_is(&tokens[before], ";")) return;
    after = tokens_find(tokens, before + 1, ";");
  } else if (token_is(&tokens[keyword - 1], "}") &&
             token_is(&tokens[tokens[keyword - 1].partner - 1], "do")) {
    start = tokens[keyword - 1].partner - 1;
  } else if (token_is(&tokens[after + 1], ";") && token_is(&tokens[keyword - 1], ";")) {
    // It ends a do without braces if one comes first, and else it has an empty body.
    int first = keyword - 2;
    while (!token_is_one_of(&tokens[first], "; { } do")) first--;
    if (token_is(&tokens[first], "do")) start = first;
  }
  edit_before(program, start, "if (::own::%s own_laps_%d; false) {} else ",
              editor->function->is_device ? "Laps" : "HostLaps", keyword);
  edit_after(program, before, " own_laps_%d.go(%d) && (%s", keyword, tokens[keyword].line,
             after == before + 1 ? "true" : "");
  edit_before(program, after, ")");
}

static bool is_captured(const Token *tokens, int position) {
  int close = tokens_find(tokens, position, ";");
  return token_is(&tokens[close], "]") &&
         token_is_one_of(&tokens[tokens[close].partner - 1], "= ( ,");
}

static void note_line(const Editor *editor, int position) {
  Program *program = editor->program;
  const Token *token = &editor->tokens[position];
  const Variable *variable = program_variable_at(program, position);
  if (!variable->is_data || position == variable->at || is_captured(editor->tokens, position))
    return;
  if (token_is(token + 1, "[")) {
    edit_after(program, position + 1, "::own::index_at(%d, %s, ", token->line, token->text);
    edit_before(program, token[1].partner, ")");
  } else {
    edit_before(program, position, "(::own::at(%d), ", token->line);
    edit_after(program, position, ")");
  }
}

static void edit_device_token(const Editor *editor, int position) {
  const Token *token = &editor->tokens[position];
  if (token->variable) note_line(editor, position);
  if (editor->function->is_kernel && token_is(token, "return") && token_is(token + 1, ";"))
    edit_after(editor->program, position, " ::own::leave()");
}

// k<<<shape>>>(arguments) becomes launch("k", line, Shape(shape), [&] { k(arguments); }).
static void edit_launch(const Editor *editor, int name, int arguments) {
  Program *program = editor->program;
  Token *tokens = editor->tokens;
  int open = tokens[arguments - 1].partner, first = name;
  while (token_is(&tokens[first - 1], "::")) first -= 2;
  const char *kernel = edit_spelling(program, first, open);
  for (int at = first; at < open; at++) tokens[at].instead = "";
  tokens[open].instead = arena_printf(program->arena, "::own::launch(\"%s\", %d, ::own::Shape(",
                                      tokens[name].text, tokens[name].line);
  tokens[arguments - 1].instead =
      arena_printf(program->arena, "), [&](::own::Shape own_shape) { %s OWN_SHAPE", kernel);
  edit_after(program, tokens[arguments].partner, "; })");
}

static void edit_runtime_call(const Editor *editor, int name, int open) {
  Program *program = editor->program;
  Token *tokens = editor->tokens;
  int close = tokens[open].partner;
  edit_before(program, name, "(::own::host_line = %d, ::own::", tokens[name].line);
  edit_after(program, close, ")");
  if (token_is(&tokens[name], "cudaMallocManaged")) tokens[name].instead = "cudaMalloc";
  if (token_is(&tokens[name], "cudaMemcpyAsync")) tokens[name].instead = "cudaMemcpy";
  if (token_is(&tokens[name], "cudaMemsetAsync")) tokens[name].instead = "cudaMemset";
  // The pointers' own types say what is copied where.
  for (int at = open + 1; at < close; at++) {
    if (!token_is(&tokens[at], "void")) continue;
    int first = at - 1 - token_is(&tokens[at - 1], "const"), last = tokens_find(tokens, at, ">");
    for (int i = first - token_is(&tokens[first], "<"); i <= last; i++) tokens[i].instead = "";
  }
  if (!text_starts_with(tokens[name].text, "cudaMalloc")) return;
  int pointer = open;
  while (pointer < close && !tokens[pointer].variable) pointer++;
  edit_after(program, open, "\"%s\", ", pointer < close ? tokens[pointer].text : "scratch");
}

static bool edit_host_token(const Editor *editor, int position, Error *error) {
  const Token *token = &editor->tokens[position];
  const Variable *variable = program_variable_at(editor->program, position);
  int open = program_call_at(editor->program, position);
  if (open && token_is(&editor->tokens[open - 1], ">>>")) edit_launch(editor, position, open);
  if (open && !token_is(token - 1, "::") &&
      token_is_one_of(token,
                      "cudaMalloc cudaMallocManaged cudaMemcpy cudaMemcpyAsync cudaMemset "
                      "cudaMemsetAsync exit"))
    edit_runtime_call(editor, position, open);

  if (!variable || !variable->is_data || variable->is_array || position == variable->at)
    return true;
  bool points_to_pointers = token_is(&editor->tokens[variable->first + 1], "*");
  bool is_read = token_is(token + 1, "[")
                     ? !token_is(token - 1, "&")
                     : token_is(token - 1, "*") && token_is_one_of(token - 2, "; { } = return");
  if (!is_read || points_to_pointers) return true;
  return tokens_refuse(error, token->line,
                       "%s is device memory, which the host can reach only with cudaMemcpy",
                       token->text);
}

bool edit_statements(Program *program, const Function *function, Error *error) {
  Editor editor = {program, program->tokens, function};
  const Token *tokens = program->tokens;
  if (!function->body) return true;
  int end = tokens[function->body].partner;
  bool has_data = program_has_data(program, function->first, end);
  // A function for both sides, or for compile time, cannot call what watches it.
  bool is_watched =
      has_data || (!function->is_constexpr && function->is_device != function->is_host);
  if (function->is_device && !function->is_kernel && has_data)
    edit_after(program, function->body, " ::own::CallerLine own_caller;");

  for (int at = function->first; at < end; at++) {
    if (tokens[at].kind != TOKEN_WORD || tokens[at].instead) continue;
    if (token_is(&tokens[at], "sizeof"))
      at = edit_sizeof(&editor, at);
    else if (token_is(&tokens[at], "decltype"))
      at = tokens_skip(tokens, at + 1) - 1;
    else if (token_is_one_of(&tokens[at], "for while") && is_watched)
      watch_loop(&editor, at);
    else if (function->is_device)
      edit_device_token(&editor, at);
    else if (!edit_host_token(&editor, at, error))
      return false;
    if (!tokens[at].variable) at = edit_type(&editor, at);
  }
  return true;
}
