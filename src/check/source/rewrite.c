// Makes the edits, and writes the tokens out again, each on its own line.
#include <stdarg.h>
#include <stdio.h>

#include "check/source/edits.h"

static const char *or_nothing(const char *text) {
  return text ? text : "";
}

void edit_before(Program *program, int position, const char *format, ...) {
  Token *token = &program->tokens[position];
  va_list arguments;
  va_start(arguments, format);
  token->before = arena_printf(program->arena, "%s%s", or_nothing(token->before),
                               arena_vprintf(program->arena, format, arguments));
  va_end(arguments);
}

void edit_after(Program *program, int position, const char *format, ...) {
  Token *token = &program->tokens[position];
  va_list arguments;
  va_start(arguments, format);
  token->after =
      arena_printf(program->arena, "%s%s", arena_vprintf(program->arena, format, arguments),
                   or_nothing(token->after));
  va_end(arguments);
}

const char *edit_spelling(const Program *program, int first, int end) {
  Text text = {.arena = program->arena};
  for (int at = first; at < end; at++)
    if (!token_is(&program->tokens[at], "volatile"))
      text_printf(&text, "%s%s", text.length ? " " : "", program->tokens[at].text);
  return text_string(&text);
}

void edit_retype(Program *program, const Specifiers *type) {
  Token *tokens = program->tokens;
  if (!type->type_end || tokens[type->type_first].instead) return;
  for (int at = type->type_first; at < type->type_end; at++) tokens[at].instead = "";
  tokens[type->type_first].instead = arena_printf(
      program->arena, "::own::Data<%s>", edit_spelling(program, type->type_first, type->type_end));
}

static const char *spell_out(const Program *program) {
  Text text = {.arena = program->arena};
  int line = 0;
  for (const Token *token = program->tokens; token < program->tokens + program->token_count;
       token++) {
    if (!token->kept) continue;
    if (token->line != line) text_printf(&text, "\n#line %d\n", line = token->line);
    // Every access is made as it is written, and pointers are free to overlap.
    bool is_dropped = token_is_one_of(token, "volatile register __restrict__ __restrict");
    text_printf(&text, "%s%s%s ", or_nothing(token->before),
                token->instead ? token->instead
                : is_dropped   ? ""
                               : token->text,
                or_nothing(token->after));
  }
  return text_string(&text);
}

bool program_rewrite(Program *program, const char **source, const char **variables, Error *error) {
  Text making = {.arena = program->arena};
  if (!edit_declarations(program, &making, error)) return false;
  for (int i = 0; i < program->functions.count; i++) {
    const Function *function = &program->functions.items[i];
    if (program->tokens[function->first].kept && !edit_statements(program, function, error))
      return false;
  }
  *source = spell_out(program);
  *variables = text_string(&making);
  return true;
}
