#include "options/values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/integers.h"
#include "base/utf8.h"
#include "input/numbers.h"
#include "options/steps.h"

const char *const SLIDE_PART_NAMES[SLIDE_PART_COUNT] = {"title", "code", "counters", "caption",
                                                        "key"};

const char *option_flag(Arena *arena, const char *name) {
  return arena_printf(arena, "%s%s", strlen(name) == 1 ? "-" : "--", name);
}

// The row's own words take the place of `wanted`.
static bool refuse(OptionField field, const char *text, const char *wanted) {
  const Option *option = field.option;
  return error_of_option(field.error, option->name, "%s takes %s, not \"%s\"",
                         option_flag(field.arena, option->name),
                         option->wanted ? option->wanted : wanted, text);
}

bool option_parse_integer(const char *text, double low, double high, int64_t *number) {
  bool is_power = text_starts_with(text, "2^");
  const char *digits = is_power ? text + 2 : text;
  char *end;
  errno = 0;
  *number = strtoll(digits, &end, 10);
  if (errno || end == digits || *end) return false;
  if (is_power && (*number < 0 || *number > 62)) return false;
  if (is_power) *number = (int64_t)1 << *number;
  return (double)*number >= low && (double)*number <= high;
}

// Moves past the digits at `*text`. -1 if there are none, or too many.
static int take_number(const char **text) {
  size_t digits = strspn(*text, "0123456789");
  if (digits == 0 || digits > 9) return -1;
  int number = (int)strtol(*text, NULL, 10);
  *text += digits;
  return number;
}

static bool store(OptionField field, int64_t number) {
  if (field.option->size == sizeof(int64_t))
    *(int64_t *)field.value = number;
  else if (field.option->size == sizeof(bool))
    *(bool *)field.value = number;
  else
    *(int *)field.value = (int)number;
  return true;
}

static int64_t stored(OptionField field) {
  if (field.option->size == sizeof(int64_t)) return *(int64_t *)field.value;
  return field.option->size == sizeof(bool) ? *(bool *)field.value : *(int *)field.value;
}

static bool read_setting(OptionField field, const char *text) {
  (void)text;
  return store(field, (int64_t)field.option->low);
}

static const char *write_setting(OptionField field) {
  return stored(field) == (int64_t)field.option->low ? "" : NULL;
}

static bool read_choice(OptionField field, const char *text) {
  int count = (int)field.option->high + 1, found = text_find_name(text, field.option->names, count);
  return found >= 0
             ? store(field, found)
             : refuse(field, text, text_alternatives(field.arena, field.option->names, count));
}

static const char *write_choice(OptionField field) {
  return stored(field) ? field.option->names[stored(field)] : NULL;
}

static bool read_count(OptionField field, const char *text) {
  double low = field.option->low, high = field.option->high;
  int64_t number;
  if (option_parse_integer(text, low, high, &number)) return store(field, number);
  bool hides_limit =
      high == INT_MAX && !option_parse_integer(text, high, (double)INT64_MAX, &number);
  Arena *arena = field.arena;
  return refuse(field, text,
                hides_limit ? arena_printf(arena, "a whole number from %g up", low)
                            : arena_printf(arena, "a whole number from %g to %s", low,
                                           text_grouped(arena, (int64_t)high)));
}

static const char *write_count(OptionField field) {
  return stored(field) ? arena_printf(field.arena, "%" PRId64, stored(field)) : NULL;
}

bool option_read_integer(const char *name, const char *text, int low, int high, int *number,
                         Error *error) {
  Option option = {.name = name, .size = sizeof *number, .low = low, .high = high};
  int read = 0;
  OptionField field = {arena_new(), &option, .value = &read, .error = error};
  bool is_read = read_count(field, text);
  if (is_read) *number = read;
  arena_free(field.arena);
  return is_read;
}

static bool read_factor(OptionField field, const char *text) {
  double low = field.option->low, high = field.option->high;
  char *end;
  double factor = strtod(text, &end);
  if (*end || !(factor >= low && factor <= high))
    return refuse(field, text, arena_printf(field.arena, "a number from %g to %g", low, high));
  if (field.option->size == sizeof(float))
    *(float *)field.value = (float)factor;
  else
    *(double *)field.value = factor;
  return true;
}

static const char *write_factor(OptionField field) {
  double factor =
      field.option->size == sizeof(float) ? (double)*(float *)field.value : *(double *)field.value;
  return factor != 0 && factor != 1 ? arena_printf(field.arena, "%g", factor) : NULL;
}

static bool read_text(OptionField field, const char *text) {
  *(const char **)field.value = *text ? arena_strdup(field.arena, text) : NULL;
  return true;
}

static const char *write_text(OptionField field) {
  return *(const char **)field.value;
}

static void keep_text(OptionField field) {
  *(const char **)field.value = arena_strdup(field.arena, write_text(field));
}

static bool read_name(OptionField field, const char *text) {
  return *text ? read_text(field, text) : refuse(field, text, field.option->value);
}

static bool read_list(OptionField field, const char *text) {
  if (!*text && field.option->wanted) return refuse(field, text, NULL);
  ARRAY_PUSH(field.arena, *(NameArray *)field.value, arena_strdup(field.arena, text));
  return true;
}

static const char *write_list(OptionField field) {
  const NameArray *list = field.value;
  return list->count > field.option->low ? ARRAY_LAST(*list) : NULL;
}

static void keep_list(OptionField field) {
  NameArray *list = field.value, copy = {0};
  for (int i = 0; i < list->count; i++)
    ARRAY_PUSH(field.arena, copy, arena_strdup(field.arena, list->items[i]));
  *list = copy;
}

static bool read_bytes(OptionField field, const char *text) {
  static const char UNITS[] = "KMG";
  size_t length = strlen(text);
  const char *unit = length ? strchr(UNITS, toupper((unsigned char)text[length - 1])) : NULL;
  int shift = unit ? 10 * (int)(unit - UNITS + 1) : 0;
  int64_t number;
  return option_parse_integer(arena_strndup(field.arena, text, length - (unit != NULL)), 1,
                              field.option->high / (1 << shift), &number)
             ? store(field, number << shift)
             : refuse(field, text, "a number of bytes");
}

static bool read_power(OptionField field, const char *text) {
  int64_t number;
  return option_parse_integer(text, 1, INT_MAX, &number) && int_is_power_of_two((int)number)
             ? store(field, number)
             : refuse(field, text, "a power of two");
}

static bool read_pixels(OptionField field, const char *text) {
  int low = (int)field.option->low, high = (int)field.option->high;
  const char *rest = text;
  int width = take_number(&rest), height = -1;
  if (tolower((unsigned char)*rest) == 'x') {
    rest++;
    height = take_number(&rest);
  }
  if (*rest || int_min(width, height) < low || int_max(width, height) > high)
    return refuse(field, text,
                  arena_printf(field.arena, "a width and height from %d to %d, such as 1920x1080",
                               low, high));
  *field.second = height;
  return store(field, width);
}

static bool read_sides(OptionField field, const char *text) {
  double most = field.option->high;
  size_t length = strcspn(text, "x,");
  int64_t first, second = 0;
  if (!option_parse_integer(arena_strndup(field.arena, text, length), 1, most, &first) ||
      (text[length] && !option_parse_integer(text + length + 1, 1, most / (double)first, &second)))
    return refuse(
        field, text,
        arena_printf(field.arena,
                     "a whole number from 1 to %g, or two sides such as 4x8 with no more", most));
  *field.second = (int)second;
  return store(field, first);
}

static const char *write_sides(OptionField field) {
  const char *first = write_count(field);
  return first && *field.second ? arena_printf(field.arena, "%sx%d", first, *field.second) : first;
}

static bool store_source(OptionField field, NumbersSource source) {
  RunOptions *run = field.record;
  *(NumbersSource *)field.value = source;
  if (field.value == &run->input) run->n = run->rows = run->cols = run->range = 0;
  return true;
}

static bool read_typed(OptionField field, const char *text) {
  return store_source(field, (NumbersSource){arena_strdup(field.arena, text), strlen(text), NULL});
}

// Standard input cannot be read again, so what came from it is written out as if typed.
static const char *write_typed(OptionField field) {
  enum { LONGEST_REPEATED = 64 << 10 };
  const NumbersSource *source = field.value;
  if (!source->text || (source->path && !text_equal(source->path, "-"))) return NULL;
  if (source->path && (source->size > LONGEST_REPEATED || memchr(source->text, 0, source->size)))
    return NULL;
  size_t length = source->size;
  while (length && isspace((unsigned char)source->text[length - 1])) length--;
  return arena_strndup(field.arena, source->text, length);
}

static void keep_source(OptionField field) {
  NumbersSource *source = field.value;
  if (!source->text) return;
  char *text = arena_alloc(field.arena, source->size + 1);
  memcpy(text, source->text, source->size);
  *source = (NumbersSource){text, source->size, arena_strdup(field.arena, source->path)};
}

static bool read_file(OptionField field, const char *path) {
  FileContents file;
  return file_read(field.arena, path, NUMBERS_MAX_BYTES, &file, field.error) &&
         store_source(field,
                      (NumbersSource){file.bytes, file.size, arena_strdup(field.arena, path)});
}

static const char *write_file(OptionField field) {
  const NumbersSource *source = field.value;
  return source->text && !write_typed(field) ? source->path : NULL;
}

static bool read_generated(OptionField field, const char *text) {
  if (!read_count(field, text)) return false;
  ((RunOptions *)field.record)->input = (NumbersSource){0};
  return true;
}

static const char *write_generated(OptionField field) {
  return ((RunOptions *)field.record)->input.text ? NULL : write_count(field);
}

static bool read_seed(OptionField field, const char *text) {
  RunOptions *run = field.record;
  char *end;
  errno = 0;
  uint64_t seed = strtoull(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end || errno)
    return refuse(field, text, "a whole number from 0 to 2^64 − 1");
  run->seed = seed;
  return run->has_seed = true;
}

static const char *write_seed(OptionField field) {
  const RunOptions *run = field.record;
  return run->has_seed ? arena_printf(field.arena, "%" PRIu64, run->seed) : NULL;
}

static bool read_keep(OptionField field, const char *text) {
  static const char *const ABOVE = "above:";
  const char *start = arena_strndup(field.arena, text, strcspn(text, ":") + !!strchr(text, ':'));
  int64_t threshold = 0;
  bool is_above = text_find_name(start, &ABOVE, 1) == 0 &&
                  option_parse_integer(text + strlen(ABOVE), INT_MIN, INT_MAX, &threshold);
  if (!(is_above ? store(field, KEEP_ABOVE) : read_choice(field, text))) return false;
  *field.second = (int)threshold;
  return true;
}

static const char *write_keep(OptionField field) {
  if (stored(field) != KEEP_ABOVE) return write_choice(field);
  return arena_printf(field.arena, "above:%d", *field.second);
}

static bool read_processors(OptionField field, const char *text) {
  return text_find_name(text, &field.option->offers[0].value, 1) == 0 ? store(field, 0)
                                                                      : read_count(field, text);
}

// The window has one list for --schedule and its seed: "reverse" or "random 3".
static bool read_schedule(OptionField field, const char *text) {
  static const char RANDOM[] = "random ";
  int seed = 0;
  bool has_seed = text_starts_with(text, RANDOM);
  if (has_seed ? !option_read_integer("schedule-seed", text + strlen(RANDOM), 1, INT_MAX, &seed,
                                      field.error)
               : !read_choice(field, text))
    return false;
  *field.second = seed;
  return !has_seed || store(field, SCHEDULE_DEFAULT);
}

static const char *write_schedule(OptionField field) {
  if (stored(field) != SCHEDULE_RANDOM && !*field.second) return write_choice(field);
  return arena_printf(field.arena, "random %d", int_max(*field.second, 1));
}

static bool read_steps(OptionField field, const char *text) {
  return steps_are_valid(text)
             ? read_text(field, text)
             : refuse(field, text, "steps or ranges in rising order, such as 3, 2-5, 4- or 0,3,7");
}

static bool read_caption(OptionField field, const char *text) {
  if (steps_of_caption(text) < 0)
    return refuse(field, text, "a step and its words, such as \"3=The root has the total.\"");
  text = utf8_repaired(field.arena, text);
  const char *words = strchr(text, '=') + 1;
  if (utf8_columns(words, (int)strlen(words)) > STEPS_LONGEST_CAPTION)
    return error_of_option(
        field.error, field.option->name,
        "the --caption of step %d is over %d characters, which no slide has room for",
        steps_of_caption(text), STEPS_LONGEST_CAPTION);
  // Copies of a figure's options share their list.
  keep_list(field);
  return read_list(field, text);
}

bool slide_parts_parse(const char *list, unsigned *parts, Error *error) {
  unsigned chosen = text_equal(list, "all") ? PART_ALL : 0;
  if (chosen || text_equal(list, "none")) list = "";
  while (*(list += strspn(list, ", "))) {
    char name[32];
    int length = (int)strcspn(list, ", ");
    snprintf(name, sizeof name, "%.*s", length, list);
    int part = text_find_name(name, SLIDE_PART_NAMES, SLIDE_PART_COUNT);
    if (part < 0)
      return error_of_option(error, "parts",
                             "a slide has no part \"%s\": list some of title, code, counters, "
                             "caption and key, or give all or none",
                             name);
    chosen |= 1U << part;
    list += length;
  }
  *parts = chosen;
  return true;
}

static bool read_parts(OptionField field, const char *text) {
  ExportOptions *options = field.record;
  return slide_parts_parse(text, &options->parts, field.error) && store(field, true);
}

static const char *write_parts(OptionField field) {
  unsigned parts = ((ExportOptions *)field.record)->parts;
  if (!stored(field)) return NULL;
  Text text = {.arena = field.arena};
  for (int part = 0; part < SLIDE_PART_COUNT; part++)
    if (parts & 1U << part)
      text_printf(&text, "%s%s", text.length ? "," : "", SLIDE_PART_NAMES[part]);
  return parts == PART_ALL ? "all" : parts ? text_string(&text) : "none";
}

static bool read_series(OptionField field, const char *text) {
  if (!text[strspn(text, ", ")] || strlen(text) >= field.option->size)
    return refuse(field, text, "a few names, between commas");
  snprintf(field.value, field.option->size, "%s", text);
  for (char *space; (space = strchr(field.value, ' '));) *space = ',';
  return true;
}

static const char *write_series(OptionField field) {
  return *(char *)field.value ? field.value : NULL;
}

static bool read_widths(OptionField field, const char *text) {
  bool is_good = strlen(text) < field.option->size;
  for (const char *rest = text; is_good; rest++) {
    size_t name = strcspn(rest, "=,");
    if (name > 0 && rest[name] == '=') rest += name + 1;
    is_good = take_number(&rest) > 0 && (*rest == ',' || !*rest);
    if (!*rest) break;
  }
  if (!is_good) return refuse(field, text, "a number of columns, or a few such as a=21,b=19");
  snprintf(field.value, field.option->size, "%s", text);
  return true;
}

static bool read_step_list(OptionField field, const char *text) {
  const char *rest = text_starts_with(text, "all,") ? text + strlen("all,") : text;
  bool is_word = text_is_among(text, "all auto"), is_good = strlen(text) < field.option->size;
  for (; is_good && !is_word; rest++) {
    int first = take_number(&rest), last = first;
    if (*rest == '-') {
      rest++;
      last = take_number(&rest);
    }
    is_good = first >= 0 && last >= first && (*rest == ',' || !*rest);
    if (!*rest) break;
  }
  if (!is_good) return refuse(field, text, "all, or a few steps or ranges such as 2-9,12");
  snprintf(field.value, field.option->size, "%s", text);
  return true;
}

static bool read_place(OptionField field, const char *text) {
  const char *rest = text;
  int row = take_number(&rest), column = -1;
  if (*rest == ',') {
    rest++;
    column = take_number(&rest);
  }
  if (*rest || row < 0 || column < 0)
    return refuse(field, text, "a row and a column from 0, such as 2,5");
  memcpy(field.value, (int[]){row + 1, column + 1}, field.option->size);
  return true;
}

static const char *write_place(OptionField field) {
  const int *place = field.value;
  return place[0] ? arena_printf(field.arena, "%d,%d", place[0] - 1, place[1] - 1) : NULL;
}

static bool read_line(OptionField field, const char *text) {
  ThreadChoice *choice = field.value;
  const char *colon = strrchr(text, ':'), *rest = colon ? colon + 1 : text;
  int line = take_number(&rest), length = colon ? (int)(colon - text) : 0;
  if (line < 1 || *rest || length >= (int)sizeof choice->file)
    return refuse(field, text, "a line's number, such as 20 or util.h:20");
  choice->line = line;
  snprintf(choice->file, sizeof choice->file, "%.*s", length, text);
  return true;
}

static const char *write_line(OptionField field) {
  const ThreadChoice *choice = field.value;
  if (!choice->line) return NULL;
  return arena_printf(field.arena, "%s%s%d", choice->file, *choice->file ? ":" : "", choice->line);
}

static bool read_block_index(OptionField field, const char *text) {
  int index[3] = {0}, count = 0;
  const char *rest = text;
  while ((index[count] = take_number(&rest)) >= 0 && *rest == ',' && count < 2) rest++, count++;
  if (*rest || index[count] < 0)
    return refuse(field, text, "a block's number from 0, or its index such as 2,1");
  memcpy(field.value, index, sizeof index);
  return true;
}

static const char *write_block_index(OptionField field) {
  const int *index = field.value;
  if (index[2]) return arena_printf(field.arena, "%d,%d,%d", index[0], index[1], index[2]);
  if (index[1]) return arena_printf(field.arena, "%d,%d", index[0], index[1]);
  return index[0] ? arena_printf(field.arena, "%d", index[0]) : NULL;
}

const OptionType OPTION_LINE = {read_line, write_line, NULL};
const OptionType OPTION_BLOCK_INDEX = {read_block_index, write_block_index, NULL};
const OptionType OPTION_WIDTHS = {read_widths, write_series, NULL};
const OptionType OPTION_STEP_LIST = {read_step_list, write_series, NULL};
const OptionType OPTION_PLACE = {read_place, write_place, NULL};
const OptionType OPTION_SETTING = {read_setting, write_setting, NULL};
const OptionType OPTION_CHOICE = {read_choice, write_choice, NULL};
const OptionType OPTION_COUNT = {read_count, write_count, NULL};
const OptionType OPTION_FACTOR = {read_factor, write_factor, NULL};
const OptionType OPTION_TEXT = {read_text, write_text, keep_text};
const OptionType OPTION_NAME = {read_name, write_text, keep_text};
const OptionType OPTION_LIST = {read_list, write_list, keep_list};
const OptionType OPTION_BYTES = {read_bytes, write_count, NULL};
const OptionType OPTION_POWER = {read_power, write_count, NULL};
const OptionType OPTION_PIXELS = {read_pixels, write_sides, NULL};
const OptionType OPTION_SIDES = {read_sides, write_sides, NULL};
const OptionType OPTION_TYPED = {read_typed, write_typed, keep_source};
const OptionType OPTION_FILE = {read_file, write_file, NULL};  // OPTION_TYPED keeps its field.
const OptionType OPTION_GENERATED = {read_generated, write_generated, NULL};
const OptionType OPTION_SEED = {read_seed, write_seed, NULL};
const OptionType OPTION_KEEP = {read_keep, write_keep, NULL};
const OptionType OPTION_PROCESSORS = {read_processors, write_count, NULL};
const OptionType OPTION_SCHEDULE = {read_schedule, write_schedule, NULL};
const OptionType OPTION_STEPS = {read_steps, write_text, keep_text};
const OptionType OPTION_CAPTIONS = {read_caption, write_list, keep_list};
const OptionType OPTION_PARTS = {read_parts, write_parts, NULL};
const OptionType OPTION_SERIES = {read_series, write_series, NULL};
