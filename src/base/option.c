#include "base/option.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <limits.h>
#include "base/text.h"

const char *option_dashes(const char *name) {
  return strlen(name) == 1 ? "-" : "--";
}

bool option_refuse(const char *name, const char *value, const char *wanted, Error *error) {
  return error_of_option(error, name, "%s%s takes %s, not \"%s\"", option_dashes(name), name,
                         wanted, value);
}

bool option_parse_integer(const char *text, int64_t low, int64_t high, int64_t *number) {
  bool is_power = text_starts_with(text, "2^");
  const char *digits = is_power ? text + 2 : text;
  char *end;
  errno = 0;
  *number = strtoll(digits, &end, 10);
  if (errno || end == digits || *end) return false;
  if (is_power && (*number < 0 || *number > 62)) return false;
  if (is_power) *number = (int64_t)1 << *number;
  return *number >= low && *number <= high;
}

bool option_read_integer(const char *name, const char *value, int low, int high, int *number,
                         Error *error) {
  int64_t parsed;
  if (option_parse_integer(value, low, high, &parsed)) {
    *number = (int)parsed;
    return true;
  }
  Arena *arena = arena_new();
  option_refuse(
      name, value,
      high == INT_MAX && !option_parse_integer(value, high, INT64_MAX, &parsed)
          ? arena_printf(arena, "a whole number from %d up", low)
          : arena_printf(arena, "a whole number from %d to %s", low, text_grouped(arena, high)),
      error);
  arena_free(arena);
  return false;
}

bool option_read_choice(const char *name, const char *value, const char *const *choices, int count,
                        unsigned *choice, Error *error) {
  int found = text_find_name(value, choices, count);
  if (found >= 0) {
    *choice = (unsigned)found;
    return true;
  }
  Arena *arena = arena_new();
  option_refuse(name, value, text_alternatives(arena, choices, count), error);
  arena_free(arena);
  return false;
}
