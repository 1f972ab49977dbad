#include "cli/programs.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/running.h"

bool programs_named(const Invocation *invocation) {
  for (int i = 0; i < invocation->words.operands.count; i++)
    if (program_is_source(invocation->words.operands.items[i])) return true;
  return false;
}

static bool refuse_data_flags(const Invocation *invocation, Error *error) {
  for (int i = 0; i < invocation->words.settings.count; i++) {
    const char *name = invocation->words.settings.items[i].name;
    if (option_of(OF_RUN, name) && !option_find(IN_PROGRAM, name))
      return error_of_option(
          error, name,
          "%s is for an algorithm; a program makes its own data. Give it arguments "
          "after --, or try its kernel on other data with \"upsweep check\"",
          option_flag(invocation->arena, name));
  }
  return true;
}

static bool read_program(const Invocation *invocation, int operand, ProgramOptions *program,
                         Error *error) {
  Arena *arena = invocation->arena;
  int end = invocation->command->joins_sources ? invocation->words.operands.count : operand + 1;
  for (int i = operand; i < end; i++)
    ARRAY_PUSH(arena, program->paths, invocation->words.operands.items[i]);
  FigureOptions look = {0};
  if (!words_apply(arena, &invocation->words, OPTIONS(program), error) ||
      !words_apply(arena, &invocation->words, OPTIONS(&look), error))
    return false;
  program->watch.choice = look.threads;
  for (int i = 0; i < program->paths.count; i++) {
    const char *path = program->paths.items[i];
    if (path_kind(path) == PATH_ABSENT)
      return error_set(error, ERROR_INPUT, "there is no file \"%s\"%s", path,
                       i > 0 ? "; a program's own arguments go after --" : "");
    if (!file_require_plain(path, error)) return false;
  }
  return true;
}

bool programs_request(Invocation *invocation, RunRequest *request, Error *error) {
  *request = (RunRequest){
      .side_count = invocation->command->joins_sources ? 1 : invocation->words.operands.count};
  const char *algorithm = NULL;
  for (int side = 0; side < request->side_count; side++) {
    const char *operand = invocation->words.operands.items[side];
    // The window goes back to this one when the program is closed.
    request->algorithms[side] =
        catalog_find(program_is_source(operand) ? "blelloch" : operand, error);
    if (!request->algorithms[side]) return false;
    if (!program_is_source(operand))
      algorithm = operand;
    else if (!read_program(invocation, side, &request->programs[side], error))
      return false;
  }
  return (algorithm || refuse_data_flags(invocation, error)) &&
         running_options(invocation, algorithm, &request->options, error);
}
