#include "cli/arguments.h"

#include "options/values.h"

const char *arguments_flag(const Invocation *invocation, const char *name) {
  return words_value(&invocation->words, name);
}

bool arguments_integer(const Invocation *invocation, const char *name, int low, int high,
                       int *number, Error *error) {
  const char *value = arguments_flag(invocation, name);
  return !value || option_read_integer(name, value, low, high, number, error);
}

bool arguments_exclude(const Invocation *invocation, const char *first, const char *second,
                       Error *error) {
  if (!arguments_flag(invocation, first) || !arguments_flag(invocation, second)) return true;
  return error_of_option(error, second, "%s and %s contradict each other; give one of them",
                         option_flag(invocation->arena, first),
                         option_flag(invocation->arena, second));
}
