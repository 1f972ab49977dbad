#include "options/option.h"

#include <assert.h>
#include <string.h>

#include "base/shell.h"
#include "options/values.h"

#define EACH_OPTION(option) \
  for (const Option *(option) = option_at(0); (option) <= option_at(option_count() - 1); (option)++)

// The records that are members of others.
static const struct {
  OptionRecord whole, part;
  size_t offset;
} MEMBERS[] = {{OF_CHECK, OF_RUN, offsetof(CheckOptions, run)},
               {OF_CHECK, OF_PROGRAM, offsetof(CheckOptions, build)},
               {OF_COST, OF_RUN, offsetof(CostOptions, run)},
               {OF_EXPORT, OF_FIGURE, offsetof(ExportOptions, figure)},
               {OF_WINDOW, OF_FIGURE, offsetof(WindowOptions, figure)}};

const Option *option_find(OptionPlaces places, const char *name) {
  EACH_OPTION(option) {
    if (option->places & places && text_equal(option->name, name)) return option;
  }
  return NULL;
}

static const Option *own_option(OptionRecord record, const char *name) {
  EACH_OPTION(option) {
    if (option->record == record && text_equal(option->name, name)) return option;
  }
  return NULL;
}

const Option *option_of(OptionRecord record, const char *name) {
  const Option *option = own_option(record, name);
  for (int i = 0; i < COUNT_OF(MEMBERS) && !option; i++)
    if (MEMBERS[i].whole == record) option = own_option(MEMBERS[i].part, name);
  return option;
}

const Option *option_with_control(const char *name) {
  EACH_OPTION(option) {
    if (option->control.rank && text_equal(option->name, name)) return option;
  }
  return NULL;
}

const char *option_suggest(OptionPlaces places, const char *name) {
  const char *names[MOST_OPTIONS];
  int count = 0;
  EACH_OPTION(option) {
    if (option->places & places) names[count++] = option->name;
  }
  return strlen(name) > 1 ? text_suggest(name, names, count) : NULL;
}

bool option_repeats(const Option *option) {
  return option->type == &OPTION_LIST || option->type == &OPTION_CAPTIONS ||
         (!option->type && option->value && text_ends_with(option->value, "..."));
}

Options options_holding(Options options, const Option *option) {
  if (options.record == option->record) return options;
  for (int i = 0; i < COUNT_OF(MEMBERS); i++)
    if (MEMBERS[i].whole == options.record && MEMBERS[i].part == option->record)
      return (Options){option->record, (char *)options.fields + MEMBERS[i].offset};
  return (Options){0};
}

static OptionField field_of(Arena *arena, Options options, const Option *option, Error *error) {
  char *record = options_holding(options, option).fields;
  assert(record && option->type);
  return (OptionField){
      arena, option, record, record + option->offset, (void *)(record + option->second), error};
}

bool option_set(Arena *arena, Options options, const Option *option, const char *value,
                Error *error) {
  return option->type->read(field_of(arena, options, option, error), value ? value : "");
}

bool options_set(Arena *arena, Options options, const char *name, const char *value, Error *error) {
  const Option *option = option_of(options.record, name);
  return option ? option_set(arena, options, option, value, error)
                : error_of_option(error, name, "there is no option %s", option_flag(arena, name));
}

void option_clear(Options options, const Option *option) {
  OptionField field = field_of(NULL, options, option, NULL);
  memset(field.value, 0, option->size);
  if (option->second) *field.second = 0;
}

const char *option_text(Arena *arena, Options options, const Option *option) {
  return option->type->write(field_of(arena, options, option, NULL));
}

static void append_flag(Text *command, const Option *option, const char *value) {
  Arena *arena = command->arena;
  text_printf(command, "%s%s", command->length ? " " : "", option_flag(arena, option->name));
  // Standing alone, such a value would pass for the next flag.
  bool is_attached = text_starts_with(value, "--") && option->name[1];
  if (option->value) text_printf(command, "%c%s", " ="[is_attached], shell_quote(arena, value));
}

void options_append_flags(Text *command, Options options) {
  EACH_OPTION(option) {
    if (option->record != options.record || !(option->places & IN_COMMANDS)) continue;
    if (option_repeats(option)) {
      const NameArray *list = field_of(NULL, options, option, NULL).value;
      for (int i = (int)option->low; i < list->count; i++)
        append_flag(command, option, list->items[i]);
      continue;
    }
    const char *value = option_text(command->arena, options, option);
    if (value) append_flag(command, option, value);
  }
}

const char *options_flags(Arena *arena, Options options) {
  Text flags = {.arena = arena};
  options_append_flags(&flags, options);
  return text_string(&flags);
}

// The strings that operands and callers give, which have no row.
static void keep_unlisted(Arena *arena, OptionRecord record, void *fields) {
  RunOptions *run = fields;
  ProgramOptions *program = fields;
  CheckOptions *check = fields;
  const char **strings[3] = {0};
  if (record == OF_RUN) strings[0] = &run->algorithm;
  if (record == OF_PROGRAM) strings[0] = &program->text, strings[1] = &program->upsweep;
  if (record == OF_CHECK)
    strings[0] = &check->path, strings[1] = &check->text, strings[2] = &check->program;
  for (int i = 0; i < COUNT_OF(strings) && strings[i]; i++)
    *strings[i] = arena_strdup(arena, *strings[i]);
  // Marks last for one frame.
  if (record == OF_FIGURE) ((FigureOptions *)fields)->mark_count = 0;
}

void options_keep(Arena *arena, Options options) {
  EACH_OPTION(option) {
    if (option->type && option->type->keep && options_holding(options, option).record)
      option->type->keep(field_of(arena, options, option, NULL));
  }
  keep_unlisted(arena, options.record, options.fields);
  for (int i = 0; i < COUNT_OF(MEMBERS); i++)
    if (MEMBERS[i].whole == options.record)
      keep_unlisted(arena, MEMBERS[i].part, (char *)options.fields + MEMBERS[i].offset);
}

static bool is_outside(const Option *option, OptionSet takes) {
  return option->needs && !(option->needs & takes);
}

void run_options_restrict(RunOptions *options, OptionSet takes) {
  EACH_OPTION(option) {
    if (is_outside(option, takes)) option_clear(OPTIONS(options), option);
  }
}

void run_options_fill_gaps(RunOptions *options, const RunOptions *other) {
  static const RunOptions UNSET;
  EACH_OPTION(option) {
    if (!option->needs) continue;
    OptionField to = field_of(NULL, OPTIONS(options), option, NULL);
    OptionField from = field_of(NULL, OPTIONS(other), option, NULL);
    if (memcmp(to.value, (const char *)&UNSET + option->offset, option->size) != 0) continue;
    memcpy(to.value, from.value, option->size);
    if (option->second) *to.second = *from.second;
  }
}

const char *run_options_outside(Arena *arena, const RunOptions *options, OptionSet takes) {
  EACH_OPTION(option) {
    if (is_outside(option, takes) && option_text(arena, OPTIONS(options), option))
      return option->name;
  }
  return NULL;
}

bool run_options_generate(const RunOptions *options) {
  return !options->input.text && (options->n || options->rows || options->cols || options->range);
}
