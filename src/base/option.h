// What every set of named options shares, so that all of them take values and refuse them in the
// same words. Each set belongs to the layer whose settings it holds.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
  const char *name;   // Without dashes: "op", "n", "with-file".
  const char *value;  // How help shows its value; NULL for a switch.
  const char *help;
} OptionInfo;

// "-" or "--".
const char *option_dashes(const char *name);
// "--op takes WANTED, not "VALUE"". Returns false.
bool option_refuse(const char *name, const char *value, const char *wanted, Error *error);

// Takes a power of two as "2^20" too.
bool option_parse_integer(const char *text, int64_t low, int64_t high, int64_t *number);
// These leave the result as it is when they fail. `choices` may have gaps that are NULL.
bool option_read_integer(const char *name, const char *value, int low, int high, int *number,
                         Error *error);
bool option_read_choice(const char *name, const char *value, const char *const *choices, int count,
                        unsigned *choice, Error *error);
