// Tells data from indices. On the device every array and pointer is data, and so is any variable,
// parameter or result that data flows into. On the host only pointers to device memory are.
#include "base/text.h"
#include "check/source/program.h"

static const char ASSIGNMENTS[] = "= += -= *= /= %= &= |= ^= <<= >>=";
static const char SHUFFLES[] = "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync";

typedef struct {
  Program *program;
  bool changed;
} Flow;

static bool is_on_device(const Program *program, const Variable *variable) {
  if (variable->function < 0) return variable->type.is_shared || variable->type.is_device;
  return program->functions.items[variable->function].is_device;
}

static void set(Flow *flow, bool *flag, bool value) {
  flow->changed |= value && !*flag;
  *flag |= value;
}

static void make_data(Flow *flow, Variable *variable) {
  if (variable &&
      (is_on_device(flow->program, variable) || variable->is_pointer || variable->type.is_auto))
    set(flow, &variable->is_data, true);
}

static bool returns_data(const Program *program, const Token *name) {
  for (int i = 0; i < program->functions.count; i++)
    if (program->functions.items[i].returns_data &&
        token_is(name, program->functions.items[i].name))
      return true;
  return false;
}

bool program_has_data(const Program *program, int first, int end) {
  const Token *tokens = program->tokens;
  for (int at = first; at < end; at++) {
    if (tokens[at].kind != TOKEN_WORD) continue;
    const Variable *variable = program_variable_at(program, at);
    if (variable ? variable->is_data : returns_data(program, &tokens[at])) return true;
    // These give plain numbers, whatever they are given.
    if (token_is_one_of(&tokens[at], "sizeof __ballot_sync __any_sync __all_sync"))
      at = tokens_skip(tokens, at + 1) - 1;
  }
  return false;
}

static Variable *first_variable(const Program *program, int first, int end) {
  for (int at = first; at < end; at++)
    if (program->tokens[at].variable) return program_variable_at(program, at);
  return NULL;
}

static void pass_argument(Flow *flow, const Function *callee, int position, int first, int end) {
  Variable *parameter = program_parameter(flow->program, callee, position);
  Variable *argument = first_variable(flow->program, first, end);
  if (!parameter) return;
  if (program_has_data(flow->program, first, end)) make_data(flow, parameter);
  if (!argument || !(parameter->is_pointer || parameter->is_reference)) return;
  if (parameter->is_data) make_data(flow, argument);
  set(flow, &argument->is_written, parameter->is_written);
}

static void pass_to_builtin(Flow *flow, const Token *name, int position, Variable *argument) {
  if (position == 0 && token_is_one_of(name, "cudaMalloc cudaMallocManaged"))
    make_data(flow, argument);
  if (position == 0 && argument &&
      (text_starts_with(name->text, "atomic") || text_starts_with(name->text, "cudaMem")))
    set(flow, &argument->is_written, true);
  if (position == 1 && argument && token_is_one_of(name, SHUFFLES)) {
    make_data(flow, argument);
    set(flow, &argument->is_shuffled, true);
  }
}

static void follow_call(Flow *flow, const Token *name, int open) {
  Program *program = flow->program;
  const Token *tokens = program->tokens;
  bool swaps_data = token_is(name, "swap") && program_has_data(program, open, tokens[open].partner);
  for (int at = open, position = 0; at < tokens[open].partner; position++) {
    int first = at + 1;
    at = tokens_find(tokens, first, ",");
    Variable *argument = first_variable(program, first, at);
    if (swaps_data) make_data(flow, argument);
    pass_to_builtin(flow, name, position, argument);
    for (int i = 0; i < program->functions.count; i++)
      if (token_is(name, program->functions.items[i].name))
        pass_argument(flow, &program->functions.items[i], position, first, at);
  }
}

static void follow_variable(Flow *flow, int position) {
  const Program *program = flow->program;
  const Token *tokens = program->tokens;
  Variable *variable = program_variable_at(program, position);
  int after = position + 1;
  while (token_is(&tokens[after], "[")) after = tokens_skip(tokens, after);
  bool is_declared = position == variable->at;
  if (!is_declared && !token_is_one_of(&tokens[after], ASSIGNMENTS)) return;
  int end = is_declared ? variable->end : tokens_find(tokens, after, ", ;");
  if (program_has_data(program, after, end)) make_data(flow, variable);

  bool is_through = !is_declared && (after > position + 1 || token_is(&tokens[position - 1], "*"));
  set(flow, &variable->is_written, is_through);
  // What is done through a copy of a pointer is done to the original.
  Variable *original = first_variable(program, after, end);
  if (is_through || !original || !(variable->is_pointer || variable->is_reference)) return;
  if (variable->is_data) make_data(flow, original);
  set(flow, &original->is_written, variable->is_written);
}

static void follow_function(Flow *flow, Function *function) {
  Program *program = flow->program;
  const Token *tokens = program->tokens;
  bool returns_pointer = token_is(&tokens[function->name_at - 1], "*");
  for (int at = function->body; at < tokens[function->body].partner; at++) {
    int open = program_call_at(program, at);
    if (tokens[at].variable) follow_variable(flow, at);
    if (token_is(&tokens[at], "return") && (function->is_device || returns_pointer))
      set(flow, &function->returns_data,
          program_has_data(program, at, tokens_find(tokens, at, ";")));
    else if (open)
      follow_call(flow, &tokens[at], open);
  }
}

// A prototype must be retyped as its definition is.
static void match_namesakes(Flow *flow, Function *function) {
  Program *program = flow->program;
  for (int i = 0; i < program->functions.count; i++) {
    const Function *other = &program->functions.items[i];
    if (other == function || function->body || !text_equal(other->name, function->name)) continue;
    set(flow, &function->returns_data, other->returns_data);
    for (int position = 0; position < function->parameter_count; position++) {
      const Variable *counterpart = program_parameter(program, other, position);
      if (counterpart && counterpart->is_data)
        make_data(flow, program_parameter(program, function, position));
    }
  }
}

static bool starts_as_data(const Program *program, const Variable *variable) {
  if (!is_on_device(program, variable)) return false;
  if (variable->function < 0) return !variable->type.is_const;
  const Function *function = &program->functions.items[variable->function];
  // No call names an operator or a lambda, so their parameters cannot be followed.
  bool is_called_unseen = variable->position >= function->parameter_count ||
                          (variable->position >= 0 && text_equal(function->name, "operator"));
  return variable->is_pointer || variable->type.is_shared || variable->type.is_vector ||
         is_called_unseen || (variable->is_array && !variable->type.is_const);
}

void program_follow_data(Program *program, const Function *checked) {
  Flow flow = {program, true};
  for (int i = 0; i < checked->parameter_count; i++) {
    Variable *parameter = program_parameter(program, checked, i);
    if (parameter && parameter->is_pointer) parameter->is_data = true;
  }
  for (int i = 0; i < program->variables.count; i++)
    program->variables.items[i].is_data |= starts_as_data(program, &program->variables.items[i]);
  while (flow.changed) {
    flow.changed = false;
    for (int i = 0; i < program->functions.count; i++) {
      Function *function = &program->functions.items[i];
      if (!program->tokens[function->first].kept) continue;
      if (function->body) follow_function(&flow, function);
      match_namesakes(&flow, function);
    }
  }
}
