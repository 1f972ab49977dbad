// The kinds of value that options take: how each is read into its field, and written back out.
#pragma once

#include "options/option.h"

// One option of one record.
typedef struct {
  Arena *arena;
  const Option *option;
  void *record, *value;
  int *second;
  Error *error;
} OptionField;

struct OptionType {
  bool (*read)(OptionField field, const char *text);
  const char *(*write)(OptionField field);  // As option_text.
  void (*keep)(OptionField field);          // NULL unless the field holds a pointer.
};

extern const OptionType OPTION_SETTING;  // A switch that sets a bool or an enum to `low`.
extern const OptionType OPTION_CHOICE;   // An enum, by its `names`.
extern const OptionType OPTION_COUNT;    // An int or an int64_t; 0 when not given.
extern const OptionType OPTION_FACTOR;   // A float or a double; 0 and 1 are alike.
extern const OptionType OPTION_TEXT;     // A string; NULL when empty.
extern const OptionType OPTION_NAME;     // A string that must not be empty.
extern const OptionType OPTION_LIST;     // A NameArray, whose first `low` items are operands.
extern const OptionType OPTION_BYTES;    // An int: "64K".
extern const OptionType OPTION_POWER;    // An int that is a power of two.
extern const OptionType OPTION_PIXELS;   // Two ints: "1280x720".
extern const OptionType OPTION_SIDES;    // One int or two: "256", "16x16".

// Each of these serves one option, or a few of one record. Data that is typed, read from a file or
// generated replaces data of the other two kinds.
extern const OptionType OPTION_TYPED, OPTION_FILE, OPTION_GENERATED, OPTION_SEED, OPTION_KEEP;
extern const OptionType OPTION_PROCESSORS, OPTION_SCHEDULE, OPTION_STEPS, OPTION_PARTS;
extern const OptionType OPTION_SERIES, OPTION_WIDTHS, OPTION_PLACE, OPTION_STEP_LIST;
extern const OptionType OPTION_LINE, OPTION_BLOCK_INDEX, OPTION_CAPTIONS;

// Takes a power of two as "2^20" too.
bool option_parse_integer(const char *text, double low, double high, int64_t *number);
// Leaves `*number` as it is when it fails.
bool option_read_integer(const char *name, const char *text, int low, int high, int *number,
                         Error *error);
// "title,key", "all" or "none".
bool slide_parts_parse(const char *list, unsigned *parts, Error *error);
