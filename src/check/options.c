#include <stdlib.h>

#include "base/text.h"
#include "check/check.h"

enum { MOST_BLOCKS = 4096 };

const char *const CHECK_KIND_NAMES[CHECK_KIND_COUNT] = {NULL, "reduce", "scan-inclusive",
                                                        "scan-exclusive", "none"};

static const RunOptionInfo OPTIONS[] = {
    {"as", "KIND", "What it computes: reduce, scan-inclusive, scan-exclusive or none"},
    {"kernel", "NAME", "Which kernel, if the file has several"},
    {"launcher", "NAME", "Run this host function, which takes device pointers and a length"},
    {"args", "LIST", "What each parameter gets, such as in,out,n"},
    {"grid", "G", "Blocks in the grid"},
};

int check_option_count(void) {
  return COUNT_OF(OPTIONS);
}

const RunOptionInfo *check_option_at(int index) {
  return &OPTIONS[index];
}

static bool read_kind(Arena *arena, CheckOptions *options, const char *value, Error *error) {
  int kind = text_find_name(value, CHECK_KIND_NAMES, CHECK_KIND_COUNT);
  if (kind >= 0) options->kind = (CheckKind)kind;
  return kind >= 0 ||
         error_set(error, ERROR_INPUT, "--as takes %s, not \"%s\"",
                   text_alternatives(arena, CHECK_KIND_NAMES, CHECK_KIND_COUNT), value);
}

static bool read_grid(CheckOptions *options, const char *value, Error *error) {
  char *end;
  long blocks = strtol(value, &end, 10);
  if (*end || blocks < 1 || blocks > MOST_BLOCKS)
    return error_set(error, ERROR_INPUT, "--grid takes a whole number from 1 to %d, not \"%s\"",
                     MOST_BLOCKS, value);
  options->grid = (int)blocks;
  return true;
}

bool check_options_set(Arena *arena, CheckOptions *options, const char *name, const char *value,
                       Error *error) {
  if (!value) value = "";
  if (text_equal(name, "as")) return read_kind(arena, options, value, error);
  if (text_equal(name, "grid")) return read_grid(options, value, error);
  const char **field = text_equal(name, "kernel")     ? &options->kernel
                       : text_equal(name, "launcher") ? &options->launcher
                       : text_equal(name, "args")     ? &options->args
                                                      : NULL;
  if (!field) return run_options_set(arena, &options->run, name, value, error);
  *field = arena_strdup(arena, value);
  return true;
}

CheckOptions check_options_copy(Arena *arena, const CheckOptions *options) {
  CheckOptions copy = *options;
  const char **strings[] = {&copy.path,     &copy.text, &copy.kernel,
                            &copy.launcher, &copy.args, &copy.program};
  for (int i = 0; i < COUNT_OF(strings); i++)
    if (*strings[i]) *strings[i] = arena_strdup(arena, *strings[i]);
  copy.run = run_options_copy(arena, &options->run);
  return copy;
}
