#include "cli/programs.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/running.h"

static const OptionInfo OWN_FLAGS[] = {
    {"link", "FILE", "Another source file of the program; may be repeated"},
    {"argument", "WORD", "An argument for its main(); may be repeated. So is each word after --"},
};

static int flag_count(void) {
  return program_option_count() + COUNT_OF(OWN_FLAGS);
}

static const OptionInfo *flag_at(int index) {
  int first_own = program_option_count();
  return index < first_own ? program_option_at(index) : &OWN_FLAGS[index - first_own];
}

const FlagGroup PROGRAM_FLAGS = {"For a program", flag_count, flag_at};

bool programs_named(const Invocation *invocation) {
  for (int i = 0; i < invocation->operands.count; i++)
    if (program_is_source(invocation->operands.items[i])) return true;
  return false;
}

bool programs_refuse_strays(const Invocation *invocation, Error *error) {
  for (int i = 0; i < invocation->flags.count && !programs_named(invocation); i++) {
    const char *name = invocation->flags.items[i].name;
    if (program_option_find(name) || text_is_among(name, "link argument"))
      return error_set(error, ERROR_INPUT, "%s%s is for a program: give a .cu file",
                       option_dashes(name), name);
  }
  return true;
}

static bool refuse_data_flags(const Invocation *invocation, Error *error) {
  for (int i = 0; i < invocation->flags.count; i++) {
    const char *name = invocation->flags.items[i].name;
    if (run_option_find(name) &&
        !text_is_among(name, "backend drop-barrier schedule schedule-seed processors counts-only"))
      return error_set(error, ERROR_INPUT,
                       "%s%s is for an algorithm; a program makes its own data. Give it arguments "
                       "after --, or try its kernel on other data with \"upsweep check\"",
                       option_dashes(name), name);
  }
  return true;
}

static bool read_program(const Invocation *invocation, int operand, ProgramOptions *program,
                         Error *error) {
  Arena *arena = invocation->arena;
  int end = invocation->command->joins_sources ? invocation->operands.count : operand + 1;
  for (int i = operand; i < end; i++)
    ARRAY_PUSH(arena, program->paths, invocation->operands.items[i]);
  for (int i = 0; i < invocation->flags.count; i++) {
    GivenFlag flag = invocation->flags.items[i];
    if (text_equal(flag.name, "link")) ARRAY_PUSH(arena, program->paths, flag.value);
    if (text_equal(flag.name, "argument")) ARRAY_PUSH(arena, program->arguments, flag.value);
    if (program_option_find(flag.name) &&
        !program_options_set(arena, program, flag.name, flag.value, error))
      return false;
  }
  for (int i = 0; i < invocation->program_arguments.count; i++)
    ARRAY_PUSH(arena, program->arguments, invocation->program_arguments.items[i]);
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
  *request = (RunRequest){.side_count =
                              invocation->command->joins_sources ? 1 : invocation->operands.count};
  const char *algorithm = NULL;
  for (int side = 0; side < request->side_count; side++) {
    const char *operand = invocation->operands.items[side];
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
