#include <string.h>

#include "base/text.h"
#include "check/check.h"

enum { MOST_BLOCKS = 4096, LARGEST_BOUND = 1 << 30 };

const char *const CHECK_KIND_NAMES[CHECK_KIND_COUNT] = {NULL, "reduce", "scan-inclusive",
                                                        "scan-exclusive", "none"};

static const OptionInfo OPTIONS[] = {
    {"as", "KIND", "What it computes: reduce, scan-inclusive, scan-exclusive or none"},
    {"kernel", "NAME", "Which kernel, if the file has several"},
    {"launcher", "NAME", "Run this host function, which takes device pointers and a length"},
    {"args", "LIST", "What each parameter gets, such as in,out,n or in,out,rows,cols"},
    {"host-arrays", NULL, "Give the launcher the host's arrays, and not the device's"},
    {"block", "B", "Threads a block, such as 256 or 16x16"},
    {"grid", "G", "Blocks in the grid, such as 4 or 2x2"},
    {"rows-along-x", NULL, "In two dimensions, let x count rows and y columns"},
    {"max-n", "N", "Try no input of more than N numbers"},
    {"powers-of-two", NULL, "Try only lengths that are powers of two"},
};

static const char *const BUILD_OPTIONS[] = {"I", "D", "compiler"};

int check_option_count(void) {
  return COUNT_OF(OPTIONS) + COUNT_OF(BUILD_OPTIONS);
}

const OptionInfo *check_option_at(int index) {
  return index < COUNT_OF(OPTIONS) ? &OPTIONS[index]
                                   : program_option_find(BUILD_OPTIONS[index - COUNT_OF(OPTIONS)]);
}

const OptionInfo *check_option_find(const char *name) {
  for (int i = 0; i < check_option_count(); i++)
    if (text_equal(check_option_at(i)->name, name)) return check_option_at(i);
  return NULL;
}

// "256" or "16x16". `*y` is 0 for the first.
static bool read_sides(Arena *arena, const char *name, const char *value, int most, int *x, int *y,
                       Error *error) {
  size_t length = strcspn(value, "x,");
  int64_t first, second = 1;
  if (!option_parse_integer(arena_strndup(arena, value, length), 1, most, &first) ||
      (value[length] && !option_parse_integer(value + length + 1, 1, most / first, &second)))
    return option_refuse(
        name, value,
        arena_printf(arena, "a whole number from 1 to %d, or two sides such as 4x8 with no more",
                     most),
        error);
  *x = (int)first;
  *y = value[length] ? (int)second : 0;
  return true;
}

bool check_options_set(Arena *arena, CheckOptions *options, const char *name, const char *value,
                       Error *error) {
  if (!value) value = "";
  if (text_equal(name, "as"))
    return option_read_choice(name, value, CHECK_KIND_NAMES, CHECK_KIND_COUNT, &options->kind,
                              error);
  if (text_equal(name, "grid"))
    return read_sides(arena, name, value, MOST_BLOCKS, &options->grid, &options->grid_y, error);
  if (text_equal(name, "block"))
    return read_sides(arena, name, value, MAX_BLOCK_THREADS, &options->run.block, &options->block_y,
                      error);
  if (text_equal(name, "max-n"))
    return option_read_integer(name, value, 1, LARGEST_BOUND, &options->max_n, error);
  if (check_option_find(name) && program_option_find(name))
    return program_options_set(arena, &options->build, name, value, error);
  if (text_equal(name, "host-arrays")) return options->host_arrays = true;
  if (text_equal(name, "rows-along-x")) return options->rows_along_x = true;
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
  copy.build = program_options_copy(arena, &options->build);
  return copy;
}
