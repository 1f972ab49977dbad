// One table says, for each flag, how its value is read into RunOptions and written back out.
// A flag that holds a count needs only a row that names its field and its range.
#include "catalog/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/shell.h"
#include "base/text.h"
#include "input/numbers.h"

typedef struct Row Row;

// One flag being read or written.
typedef struct {
  Arena *arena;
  RunOptions *options;
  const Row *row;
  Error *error;
} Flag;

typedef struct {
  bool (*read)(Flag flag, const char *value);
  // NULL when the flag was not given; "" for a switch that was.
  const char *(*write)(Flag flag);
} FlagType;

struct Row {
  OptionInfo info;
  const FlagType *type;
  size_t offset, size;         // Of its field in RunOptions.
  OptionSet needs;             // 0 when every algorithm takes it.
  int low, high;               // A count's range, a choice's range in `choices`, a switch's value.
  const char *const *choices;  // Indexed by the field's value.
};

static void *field_of(Flag flag) {
  return (char *)flag.options + flag.row->offset;
}

static bool refuse(Flag flag, const char *value, const char *wanted) {
  return option_refuse(flag.row->info.name, value, wanted, flag.error);
}

static bool read_count(Flag flag, const char *value) {
  const Row *row = flag.row;
  return option_read_integer(row->info.name, value, row->low, row->high, field_of(flag),
                             flag.error);
}

static const char *write_count(Flag flag) {
  int number = *(int *)field_of(flag);
  return number ? arena_printf(flag.arena, "%d", number) : NULL;
}

static bool read_length(Flag flag, const char *value) {
  if (!read_count(flag, value)) return false;
  flag.options->input = (NumbersSource){0};
  return true;
}

static const char *write_length(Flag flag) {
  return flag.options->input.text ? NULL : write_count(flag);
}

static bool read_bytes(Flag flag, const char *value) {
  static const char units[] = "KMG";
  size_t length = strlen(value);
  const char *unit = length ? strchr(units, toupper((unsigned char)value[length - 1])) : NULL;
  int shift = unit ? 10 * (int)(unit - units + 1) : 0;
  int64_t number;
  if (!option_parse_integer(arena_strndup(flag.arena, value, length - (unit != NULL)), 1,
                            flag.row->high >> shift, &number))
    return refuse(flag, value, "a number of bytes up to 1G, such as 4096, 64K or 16M");
  *(int *)field_of(flag) = (int)(number << shift);
  return true;
}

static bool read_choice(Flag flag, const char *value) {
  const Row *row = flag.row;
  return option_read_choice(row->info.name, value, row->choices, row->high + 1, field_of(flag),
                            flag.error);
}

static const char *write_choice(Flag flag) {
  int choice = *(int *)field_of(flag);
  return choice ? flag.row->choices[choice] : NULL;
}

static bool read_setting(Flag flag, const char *value) {
  (void)value;
  *(int *)field_of(flag) = flag.row->low;
  return true;
}

static const char *write_setting(Flag flag) {
  return *(int *)field_of(flag) == flag.row->low ? "" : NULL;
}

static bool read_switch(Flag flag, const char *value) {
  (void)value;
  *(bool *)field_of(flag) = true;
  return true;
}

static const char *write_switch(Flag flag) {
  return *(bool *)field_of(flag) ? "" : NULL;
}

static void set_source(Flag flag, NumbersSource source) {
  NumbersSource *field = field_of(flag);
  *field = source;
  RunOptions *options = flag.options;
  if (field == &options->input) options->n = options->rows = options->cols = options->range = 0;
}

static bool read_typed(Flag flag, const char *value) {
  set_source(flag, (NumbersSource){arena_strdup(flag.arena, value), strlen(value), NULL});
  return true;
}

static bool has_named_file(const NumbersSource *source) {
  return source->text && source->path && !text_equal(source->path, "-");
}

// Standard input cannot be read again, so what came from it is written out as if typed.
static const char *write_typed(Flag flag) {
  enum { LONGEST_REPEATED = 64 << 10 };
  const NumbersSource *source = field_of(flag);
  if (!source->text || has_named_file(source)) return NULL;
  if (source->path && (source->size > LONGEST_REPEATED || memchr(source->text, 0, source->size)))
    return NULL;
  size_t length = source->size;
  while (length && isspace((unsigned char)source->text[length - 1])) length--;
  return arena_strndup(flag.arena, source->text, length);
}

static bool read_file(Flag flag, const char *path) {
  FileContents contents;
  if (!file_read(flag.arena, path, NUMBERS_MAX_BYTES, &contents, flag.error)) return false;
  set_source(flag, (NumbersSource){contents.bytes, contents.size, arena_strdup(flag.arena, path)});
  return true;
}

static const char *write_file(Flag flag) {
  const NumbersSource *source = field_of(flag);
  return source->text && !write_typed(flag) ? source->path : NULL;
}

static bool read_column(Flag flag, const char *value) {
  if (!*value) return refuse(flag, value, "a column's name or number");
  flag.options->column = arena_strdup(flag.arena, value);
  return true;
}

static const char *write_column(Flag flag) {
  return flag.options->column;
}

static bool read_seed(Flag flag, const char *value) {
  char *end;
  errno = 0;
  uint64_t seed = strtoull(value, &end, 10);
  if (!isdigit((unsigned char)*value) || *end || errno)
    return refuse(flag, value, "a whole number from 0 to 2^64 − 1");
  flag.options->seed = seed;
  flag.options->has_seed = true;
  return true;
}

static const char *write_seed(Flag flag) {
  return flag.options->has_seed ? arena_printf(flag.arena, "%" PRIu64, flag.options->seed) : NULL;
}

static const char *const KEEP_NAMES[] = {
    [KEEP_ODD] = "odd", [KEEP_EVEN] = "even", [KEEP_NONZERO] = "nonzero"};

static bool read_keep(Flag flag, const char *value) {
  static const char above[] = "above:";
  int kind = text_find_name(value, KEEP_NAMES, COUNT_OF(KEEP_NAMES));
  int64_t threshold = 0;
  if (strncasecmp(value, above, strlen(above)) == 0 &&
      option_parse_integer(value + strlen(above), INT_MIN, INT_MAX, &threshold))
    kind = KEEP_ABOVE;
  if (kind < 0) return refuse(flag, value, "odd, even, nonzero or above:V with a whole number V");
  flag.options->keep = (KeepKind)kind;
  flag.options->keep_above = (int)threshold;
  return true;
}

static const char *write_keep(Flag flag) {
  if (flag.options->keep != KEEP_ABOVE) return KEEP_NAMES[flag.options->keep];
  return arena_printf(flag.arena, "above:%d", flag.options->keep_above);
}

static bool read_processors(Flag flag, const char *value) {
  int64_t processors = 0;
  if (strcasecmp(value, "unlimited") != 0 &&
      !option_parse_integer(value, 1, (int64_t)1 << 40, &processors))
    return refuse(flag, value, "a whole number from 1 to 2^40, or unlimited");
  flag.options->processors = processors;
  return true;
}

static const char *write_processors(Flag flag) {
  int64_t processors = flag.options->processors;
  return processors ? arena_printf(flag.arena, "%" PRId64, processors) : NULL;
}

static const FlagType COUNT = {read_count, write_count};        // An int; 0 when not given.
static const FlagType CHOICE = {read_choice, write_choice};     // An enum, by name.
static const FlagType SETTING = {read_setting, write_setting};  // An enum, set to `low`.
static const FlagType SWITCH = {read_switch, write_switch};     // A bool.
static const FlagType LENGTH = {read_length, write_length};
static const FlagType BYTES = {read_bytes, write_count};
static const FlagType TYPED = {read_typed, write_typed};
static const FlagType FROM_FILE = {read_file, write_file};
static const FlagType COLUMN = {read_column, write_column};
static const FlagType SEED = {read_seed, write_seed};
static const FlagType KEEP = {read_keep, write_keep};
static const FlagType PROCESSORS = {read_processors, write_processors};

static const char *const ORDER_NAMES[] = {"row-major", "column-major"};

#define FIELD(name) .offset = offsetof(RunOptions, name), .size = sizeof((RunOptions){0}.name)

// clang-format off
static const Row ROWS[] = {
    {{"input", "NUMBERS", "The data, such as \"3 1 7 0\"; \"/\" ends a table's row"},
     &TYPED, FIELD(input)},
    {{"file", "FILE", "The data from a text or CSV file; - is standard input"},
     &FROM_FILE, FIELD(input)},
    {{"n", "N", "Generate N digits from 0 to 9; 2^20 is accepted"},
     &LENGTH, FIELD(n), .low = 1, .high = INT_MAX},
    {{"rows", "N", "Generate a table of N sorted rows"},
     &LENGTH, FIELD(rows), .needs = TAKES_SHAPE, .low = 1, .high = NUMBERS_MAX_COUNT},
    {{"cols", "M", "Generate M numbers in each row"},
     &LENGTH, FIELD(cols), .needs = TAKES_SHAPE, .low = 1, .high = NUMBERS_MAX_COUNT},
    {{"range", "R", "Generate values from 0 to R − 1 (default twice a row's length)"},
     &LENGTH, FIELD(range), .needs = TAKES_SHAPE, .low = 1, .high = INT_MAX},
    {{"seed", "S", "The seed of the generated digits (default 1)"},
     &SEED, FIELD(seed)},
    {{"with", "NUMBERS", "The second array: indices, flags or the other operand"},
     &TYPED, FIELD(with), .needs = TAKES_WITH},
    {{"with-file", "FILE", "The second array from a file"},
     &FROM_FILE, FIELD(with), .needs = TAKES_WITH},
    {{"column", "NAME|K", "Which column of the data, by heading or counted from 1"},
     &COLUMN, FIELD(column)},
    {{"op", "OP", "The operator: add (default), mul, max, min, last or sub"},
     &CHOICE, FIELD(op), .needs = TAKES_OP, .high = OP_CHOICE_COUNT - 1, .choices = OP_NAMES},
    {{"type", "i32|f32", "The type of the data (i32 unless it has fractions)"},
     &CHOICE, FIELD(type), .high = VALUE_F32, .choices = VALUE_TYPE_NAMES},
    {{"inclusive", NULL, "A scan whose output i includes input i"},
     &SETTING, FIELD(scan), .needs = TAKES_SCAN_KIND, .low = SCAN_INCLUSIVE},
    {{"exclusive", NULL, "A scan whose output i stops before input i"},
     &SETTING, FIELD(scan), .needs = TAKES_SCAN_KIND, .low = SCAN_EXCLUSIVE},
    {{"block", "B", "Threads a block"},
     &COUNT, FIELD(block), .needs = TAKES_BLOCK, .low = 1, .high = MAX_BLOCK_THREADS},
    {{"threads", "P", "Threads in all"},
     &COUNT, FIELD(threads), .needs = TAKES_THREADS, .low = 1, .high = NUMBERS_MAX_COUNT},
    {{"items", "K", "Items a thread"},
     &COUNT, FIELD(items), .needs = TAKES_ITEMS, .low = 1, .high = NUMBERS_MAX_COUNT},
    {{"bins", "B", "Bins of a histogram"},
     &COUNT, FIELD(bins), .needs = TAKES_BINS, .low = 1, .high = NUMBERS_MAX_COUNT},
    {{"keep", "TEST", "What pack keeps: odd, even, nonzero or above:V"},
     &KEEP, FIELD(keep), .needs = TAKES_KEEP},
    {{"budget", "BYTES", "Device memory that runs-chunked may use, such as 64K"},
     &BYTES, FIELD(budget), .needs = TAKES_BUDGET, .high = 1 << 30},
    {{"order", "ORDER", "How runs-table lays out its table: row-major (default) or column-major"},
     &CHOICE, FIELD(order), .needs = TAKES_ORDER, .high = ORDER_COLUMN_MAJOR, .choices = ORDER_NAMES},
    {{"processors", "P", "Processors for the counter \"steps on P\" (default unlimited)"},
     &PROCESSORS, FIELD(processors)},
    {{"drop-barrier", "K", "Skip the K-th __syncthreads() of the kernel's source"},
     &COUNT, FIELD(drop_barrier), .low = 1, .high = UINT16_MAX},
    {{"schedule", "ORDER", "The CPU's order of threads: forward, reverse or random"},
     &CHOICE, FIELD(schedule), .high = SCHEDULE_RANDOM, .choices = SCHEDULE_NAMES},
    {{"schedule-seed", "S", "Which random schedule (default 1)"},
     &COUNT, FIELD(schedule_seed), .low = 1, .high = INT_MAX},
    {{"backend", "auto|cuda|cpu", "Where kernels run; auto takes the GPU if there is one"},
     &CHOICE, FIELD(backend), .high = BACKEND_CPU, .choices = BACKEND_NAMES},
    {{"counts-only", NULL, "Measure the counters without recording steps, for large n"},
     &SWITCH, FIELD(counts_only)},
};
// clang-format on

static const Row *find_row(const char *name) {
  for (int i = 0; i < COUNT_OF(ROWS); i++)
    if (text_equal(ROWS[i].info.name, name)) return &ROWS[i];
  return NULL;
}

int run_option_count(void) {
  return COUNT_OF(ROWS);
}

const OptionInfo *run_option_at(int index) {
  return &ROWS[index].info;
}

const OptionInfo *run_option_find(const char *name) {
  const Row *row = find_row(name);
  return row ? &row->info : NULL;
}

bool run_options_set(Arena *arena, RunOptions *options, const char *name, const char *value,
                     Error *error) {
  const Row *row = find_row(name);
  if (row) return row->type->read((Flag){arena, options, row, error}, value ? value : "");

  const char *names[COUNT_OF(ROWS)];
  for (int i = 0; i < COUNT_OF(ROWS); i++) names[i] = ROWS[i].info.name;
  const char *closest = text_suggest(name, names, COUNT_OF(ROWS));
  return error_set(error, ERROR_INPUT, "there is no option \"%s\"%s", name,
                   closest ? arena_printf(arena, "; did you mean \"%s\"?", closest) : "");
}

static NumbersSource copy_source(Arena *arena, NumbersSource source) {
  if (!source.text) return source;
  char *text = arena_alloc(arena, source.size + 1);
  memcpy(text, source.text, source.size);
  return (NumbersSource){text, source.size, arena_strdup(arena, source.path)};
}

RunOptions run_options_copy(Arena *arena, const RunOptions *options) {
  RunOptions copy = *options;
  copy.algorithm = arena_strdup(arena, options->algorithm);
  copy.column = arena_strdup(arena, options->column);
  copy.input = copy_source(arena, options->input);
  copy.with = copy_source(arena, options->with);
  return copy;
}

const char *run_options_flags(Arena *arena, const RunOptions *options) {
  RunOptions fields = *options;
  Text flags = {.arena = arena};
  for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
    const char *value = row->type->write((Flag){arena, &fields, row, NULL});
    if (!value) continue;
    const char *name = row->info.name;
    text_printf(&flags, "%s%s%s", flags.length ? " " : "", option_dashes(name), name);
    if (row->info.value) text_printf(&flags, " %s", shell_quote(arena, value));
  }
  return text_string(&flags);
}

void run_options_restrict(RunOptions *options, OptionSet takes) {
  for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++)
    if (row->needs && !(row->needs & takes)) memset((char *)options + row->offset, 0, row->size);
}

bool run_options_generate(const RunOptions *options) {
  return !options->input.text && (options->n || options->rows || options->cols || options->range);
}

const char *run_options_outside(Arena *arena, const RunOptions *options, OptionSet takes) {
  RunOptions fields = *options;
  for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++)
    if (row->needs && !(row->needs & takes) && row->type->write((Flag){arena, &fields, row, NULL}))
      return row->info.name;
  return NULL;
}
