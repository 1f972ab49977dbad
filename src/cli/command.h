// A command describes itself as data, from which its arguments are checked and its help is made.
// To add one, write commands/NAME.c, declare it here and give it a row in command.c.
#pragma once

#include "options/words.h"

typedef struct Command Command;

// One use of a command.
typedef struct {
  Arena *arena;
  const Command *command;
  Words words;  // Each flag is there once, but for those that add to a list.
  bool wants_help;
  NumbersSource input, with;  // Kept so that an error in one can be shown in place.
  int status;                 // The exit status if the command succeeds.
} Invocation;

struct Command {
  const char *name;
  const char *operands;  // As help shows them: "ALGO [ALGO]".
  int least_operands, most_operands;
  bool joins_sources;   // After a program, any number of its other files may follow.
  const char *summary;  // One line.
  const char *example;  // Arguments that follow the name, or NULL.
  OptionPlaces places;  // It takes the options that have any of these.
  bool (*run)(Invocation *invocation, Error *error);
};

extern const Command COMMAND_HOME;  // What runs when no command is named.
extern const Command COMMAND_LESSON, COMMAND_SHOW, COMMAND_COMPARE, COMMAND_COST, COMMAND_OPEN;
extern const Command COMMAND_LIST, COMMAND_RUN, COMMAND_CHECK, COMMAND_EXPORT, COMMAND_DOCTOR;
extern const Command COMMAND_INSPECT;
extern const Command COMMAND_EXERCISE, COMMAND_MARK;
extern const Command COMMAND_BENCH;

int command_count(void);
const Command *command_at(int index);
// On a miss the error suggests what may have been meant.
const Command *command_find(Arena *arena, const char *name, Error *error);
// "upsweep run".
const char *command_words(Arena *arena, const Command *command);
