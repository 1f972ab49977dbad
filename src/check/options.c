#include <stdlib.h>

#include "base/text.h"
#include "check/check.h"

enum { MOST_BLOCKS = 4096 };

const char *const CHECK_KIND_NAMES[CHECK_KIND_COUNT] = {NULL, "reduce", "scan-inclusive",
                                                        "scan-exclusive", "none"};

static const OptionInfo OPTIONS[] = {
    {"as", "KIND", "What it computes: reduce, scan-inclusive, scan-exclusive or none"},
    {"kernel", "NAME", "Which kernel, if the file has several"},
    {"launcher", "NAME", "Run this host function, which takes device pointers and a length"},
    {"args", "LIST", "What each parameter gets, such as in,out,n"},
    {"grid", "G", "Blocks in the grid"},
    {"powers-of-two", NULL, "Try only lengths that are powers of two"},
};

int check_option_count(void) {
  return COUNT_OF(OPTIONS);
}

const OptionInfo *check_option_at(int index) {
  return &OPTIONS[index];
}

bool check_options_set(Arena *arena, CheckOptions *options, const char *name, const char *value,
                       Error *error) {
  if (!value) value = "";
  if (text_equal(name, "as"))
    return option_read_choice(name, value, CHECK_KIND_NAMES, CHECK_KIND_COUNT, &options->kind,
                              error);
  if (text_equal(name, "grid"))
    return option_read_integer(name, value, 1, MOST_BLOCKS, &options->grid, error);
  if (text_equal(name, "powers-of-two")) return options->powers_of_two = true;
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
  for (int i = 0; i < COUNT_OF(strings); i++) *strings[i] = arena_strdup(arena, *strings[i]);
  copy.run = run_options_copy(arena, &options->run);
  return copy;
}
