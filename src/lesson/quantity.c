#include "lesson/quantity.h"

#include <ctype.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "input/numbers.h"
#include "options/words.h"

// clang-format off
typedef enum {
  WORK, SPAN, BARRIERS, LAUNCHES, STEPS_ON_P, PEAK_BYTES, LENGTH, INPUT_ROWS, INPUT_COLS,
  PROCESSORS, BLOCKS, THREADS,
  GLOBAL_READS, GLOBAL_WRITES, LAST_STEP, BUSY_THREADS,
  WARPS, DIVERGENT_WARPS, BANK_WAYS, GLOBAL_REQUESTS, SECTORS, FINDINGS,
  CORRECT, RACE, INPUT, WITH, OUTPUT, EXPECTED, INPUT_MIN, INPUT_MAX, OPERATOR, PRINTED,
  FACT_COUNT
} Fact;

static const char *const NAMES[FACT_COUNT] = {
    "work", "span", "barriers", "launches", "steps-on-p", "peak-bytes", "n", "input-rows",
    "input-cols", "processors", "blocks", "threads",
    "global-reads", "global-writes", "steps", "busy-threads",
    "warps", "divergent-warps", "bank-ways", "global-requests", "sectors", "findings",
    "correct", "race", "input", "with", "output", "expected", "input-min", "input-max", "op",
    "printed"};

static const char *const LABELS[CORRECT] = {
    "work", "span", "barriers", "launches", "steps on P", "peak bytes", "n", "rows", "columns",
    "P", "blocks", "threads", "global reads", "global writes", "steps", "threads at work",
    "warps at work", "divergent warps", "bank ways", "global requests", "sectors", "findings"};
// clang-format on

enum { MOST_LISTED = 32, MOST_PRINTED = 1000 };

// -1 for an array. "with[2]" is a cell of the array of that name, and so is "output[2]".
static int fact_of(const Quantity *quantity) {
  int fact = text_find_name(quantity->name, NAMES, FACT_COUNT);
  return quantity->index >= 0 && (fact < INPUT || fact > EXPECTED) ? -1 : fact;
}

bool quantity_parse(Arena *arena, const char *text, Quantity *quantity, Error *error) {
  size_t length = strcspn(text, "[@");
  *quantity = (Quantity){.name = arena_strndup(arena, text, length), .index = -1};
  const char *rest = text + length, *close = strchr(rest, ']');
  if (*rest == '[' && close) {
    quantity->index = words_count(arena_strndup(arena, rest + 1, (size_t)(close - rest - 1)));
    if (quantity->index >= 0) rest = close + 1;
  }
  if (*rest == '@' && rest[1]) quantity->step = arena_strdup(arena, rest + 1);
  if (length > 0 && (!*rest || quantity->step)) return true;
  return error_set(error, ERROR_INPUT,
                   "\"%s\" is not a value; write a name, a cell or a step as in work, s[3] or s@2",
                   text);
}

bool quantity_is_counted(const Quantity *quantity) {
  int fact = fact_of(quantity);
  return fact >= 0 && fact <= THREADS && !quantity->step;
}

const char *quantity_label(const Quantity *quantity) {
  int fact = fact_of(quantity);
  return fact >= 0 && fact < CORRECT ? LABELS[fact] : NULL;
}

// A hyphen stands for a space, so that a phase is one word.
static bool names_phase(const char *name, const char *phase) {
  for (; *name && *phase; name++, phase++)
    if (*name != *phase && !(*name == '-' && *phase == ' ')) return false;
  return *name == *phase;
}

int quantity_find_step(const Analysis *analysis, const char *step, Error *error) {
  int last = analysis->steps.count - 1;
  int found = !step || text_equal(step, "last") ? last : words_count(step);
  for (int i = last; step && found < 0 && i >= 0; i--)
    if (names_phase(step, analysis->steps.items[i].phase)) found = i;
  if (found >= 0 && found <= last) return found;
  const char *algorithm = analysis->trace->run.algorithm;
  if (last < 0)
    error_set(error, ERROR_INPUT, "%s is only counted here, so it has no steps or cells",
              algorithm);
  else
    error_set(error, ERROR_INPUT,
              "%s has no step \"%s\"; give a number from 0 to %d, a phase's name or last",
              algorithm, step, last);
  return -1;
}

Spot quantity_spot_of_write(const Analysis *analysis, int write) {
  const Write *written = &analysis->writes.items[write];
  return (Spot){.found = true, .cell = written->cell, .step = written->step, .write = write};
}

// A plain list is one row.
static int longest_row(const Numbers *numbers) {
  int longest = numbers->rows ? 0 : numbers->count;
  for (int row = 0; row < numbers->rows; row++)
    longest = int_max(longest, numbers->row_starts[row + 1] - numbers->row_starts[row]);
  return longest;
}

// A program's first launch may be a copy.
static const Launch *first_kernel(const Trace *trace) {
  for (int i = 0; i < trace->launches.count; i++)
    if (trace->launches.items[i].kind == LAUNCH_KERNEL) return &trace->launches.items[i];
  return NULL;
}

// `step` is NULL for the whole run.
static int64_t count_of(Fact fact, const Analysis *analysis, const Step *step) {
  const Counters *counters = step ? &step->so_far : &analysis->counters;
  const MemoryCounters *memory = step ? &step->memory : &analysis->memory;
  const Trace *trace = analysis->trace;
  const Launch *launch =
      step && trace->launches.count && trace->launches.items[step->launch].kind == LAUNCH_KERNEL
          ? &trace->launches.items[step->launch]
          : first_kernel(trace);
  // clang-format off
  switch (fact) {
    case WORK: return step ? step->work : counters->work;
    case SPAN: return counters->span;
    case BARRIERS: return counters->barriers;
    case LAUNCHES: return counters->launches;
    case STEPS_ON_P: return counters->steps_on_p;
    case PEAK_BYTES: return analysis->counters.peak_bytes;
    case LENGTH: return trace->run.n;
    case INPUT_ROWS: return int_max(1, trace->input.rows);
    case INPUT_COLS: return longest_row(&trace->input);
    case PROCESSORS: return trace->run.processors;
    case BLOCKS: return !launch ? 0 : trace->program ? dim3_count(launch->grid) : launch->blocks;
    case THREADS: return launch ? launch->threads : 0;
    case GLOBAL_READS: return counters->global_reads;
    case GLOBAL_WRITES: return counters->global_writes;
    case WARPS: return memory->warps;
    case DIVERGENT_WARPS: return memory->divergent_warps;
    case BANK_WAYS: return memory->bank_ways;
    case GLOBAL_REQUESTS: return memory->global_requests;
    case SECTORS: return memory->sectors;
    case FINDINGS: return analysis->findings.count;
    case LAST_STEP: return analysis->steps.count - 1;
    default: return step ? step->active_threads.count : 0;
  }
  // clang-format on
}

static bool has_race(const Analysis *analysis) {
  for (int i = 0; i < analysis->findings.count; i++)
    if (analysis->findings.items[i].kind == FINDING_RACE) return true;
  return false;
}

static const char *list_values(Arena *arena, const QuantityValue *reading) {
  Text text = {.arena = arena};
  for (int i = 0; i < reading->values.count && i < MOST_LISTED; i++) {
    Value value = reading->values.items[i];
    text_printf(&text, "%s%s", i ? " " : "", value.type ? value_text(value).text : "·");
  }
  if (reading->values.count > MOST_LISTED) text_append(&text, " …");
  return text_string(&text);
}

static void add_cell(Arena *arena, const Analysis *analysis, Cell cell, int step,
                     QuantityValue *reading) {
  int write = analysis_write_at(analysis, cell, step);
  ARRAY_PUSH(arena, reading->values, analysis_value_at(analysis, cell, step));
  if (write >= 0) ARRAY_PUSH(arena, reading->spots, quantity_spot_of_write(analysis, write));
}

static void add_output_spot(Arena *arena, const Analysis *analysis, int index,
                            QuantityValue *reading) {
  const Trace *trace = analysis->trace;
  for (int buffer = 0; analysis->steps.count && buffer < trace->buffers.count; buffer++) {
    if (trace->buffers.items[buffer].role != ROLE_OUTPUT) continue;
    if (index >= trace->buffers.items[buffer].length) continue;
    int write = analysis_write_at(analysis, (Cell){buffer, index}, analysis->steps.count - 1);
    if (write >= 0) ARRAY_PUSH(arena, reading->spots, quantity_spot_of_write(analysis, write));
  }
}

static bool refuse_index(const Quantity *quantity, int length, Error *error) {
  return error_set(error, ERROR_INPUT, "%s has %d cell%s, so there is no %s[%d]", quantity->name,
                   length, text_plural(length), quantity->name, quantity->index);
}

static bool read_numbers(Arena *arena, const Quantity *quantity, Fact fact,
                         const Analysis *analysis, QuantityValue *reading, Error *error) {
  const Trace *trace = analysis->trace;
  const Numbers *const all[] = {&trace->input, &trace->with, &trace->output, &trace->expected};
  const Numbers *numbers = all[fact - INPUT];
  if (quantity->index >= numbers->count) return refuse_index(quantity, numbers->count, error);
  for (int i = 0; i < numbers->count; i++) {
    if (quantity->index >= 0 && i != quantity->index) continue;
    ARRAY_PUSH(arena, reading->values, numbers->values[i]);
    if (fact == OUTPUT) add_output_spot(arena, analysis, i, reading);
  }
  bool is_table = numbers->rows && quantity->index < 0 && numbers->count <= MOST_LISTED;
  reading->text = is_table ? numbers_text(arena, numbers) : list_values(arena, reading);
  return true;
}

// `sign` is 1 for the highest and -1 for the lowest.
static void read_extreme(Arena *arena, const Numbers *numbers, int sign, QuantityValue *reading) {
  Value extreme = {0};
  for (int i = 0; i < numbers->count; i++)
    if (i == 0 || sign * value_number(numbers->values[i]) > sign * value_number(extreme))
      extreme = numbers->values[i];
  ARRAY_PUSH(arena, reading->values, extreme);
  reading->text = list_values(arena, reading);
}

// Launches may reuse a name: the array meant is the one written most lately.
static const Row *find_row(Arena *arena, const Analysis *analysis, const char *name, int step,
                           Error *error) {
  ARRAY(const char *) names = {0};
  for (int i = analysis->rows.count - 1; i >= 0; i--) {
    const Row *row = &analysis->rows.items[i];
    const char *array = analysis->trace->buffers.items[row->buffer].name;
    if (row->step > step) continue;
    if (text_equal(array, name)) return row;
    if (text_find_name(array, names.items, names.count) < 0) ARRAY_PUSH(arena, names, array);
  }
  const char *meant = text_suggest(name, NAMES, FACT_COUNT);
  error_set(error, ERROR_INPUT, "%s has no value or array \"%s\" by step %d; %s",
            analysis->trace->run.algorithm, name, step,
            meant ? arena_printf(arena, "did you mean %s?", meant)
                  : arena_printf(arena, "an array may be %s",
                                 text_alternatives(arena, names.items, names.count)));
  return NULL;
}

// Of a large program's array, only the cells that its drawn blocks touch were kept.
static bool read_kept_cell(Arena *arena, const Quantity *quantity, const Analysis *analysis,
                           Cell first, int step, QuantityValue *reading, Error *error) {
  const Buffer *buffer = &analysis->trace->buffers.items[first.buffer];
  for (Cell cell = first; cell.index < buffer_period(buffer); cell.index++) {
    if (buffer->indices[cell.index] != quantity->index) continue;
    add_cell(arena, analysis, cell, step, reading);
    reading->text = list_values(arena, reading);
    return true;
  }
  return error_set(
      error, ERROR_INPUT,
      "only a part of %s is drawn; name a cell that the figure shows, such as %s[%lld]",
      quantity->name, quantity->name, (long long)buffer_true_index(buffer, 0));
}

static bool read_array(Arena *arena, const Quantity *quantity, const Analysis *analysis, int step,
                       QuantityValue *reading, Error *error) {
  const Row *row = find_row(arena, analysis, quantity->name, step, error);
  if (!row) return false;
  if (analysis->trace->buffers.items[row->buffer].indices)
    return read_kept_cell(arena, quantity, analysis, (Cell){row->buffer, 0}, step, reading, error);
  int length = analysis->trace->buffers.items[row->buffer].length;
  if (quantity->index >= length) return refuse_index(quantity, length, error);
  bool only_written = quantity->step && quantity->index < 0;
  if (only_written && row->step != step)
    return error_set(error, ERROR_INPUT, "step %d writes nothing to %s", step, quantity->name);
  for (int index = 0; index < length; index++) {
    Cell cell = {row->buffer, index};
    int write = analysis_write_at(analysis, cell, step);
    if (quantity->index >= 0 && index != quantity->index) continue;
    if (only_written && (write < 0 || analysis->writes.items[write].step != step)) continue;
    add_cell(arena, analysis, cell, step, reading);
  }
  reading->text = list_values(arena, reading);
  return true;
}

static bool read_printed(Arena *arena, const Trace *trace, QuantityValue *reading, Error *error) {
  if (!trace->program)
    return error_set(error, ERROR_INPUT, "only a program prints, and %s is none", trace->run.title);
  char *text = utf8_repaired(arena, trace->program->output);
  int length = (int)strlen(text);
  while (length && isspace((unsigned char)text[length - 1])) length--;
  bool is_cut = length > MOST_PRINTED;
  text[is_cut ? utf8_start(text, MOST_PRINTED) : length] = '\0';
  *reading = (QuantityValue){.kind = READING_WORDS,
                             .text = is_cut  ? arena_printf(arena, "%s …", text)
                                     : *text ? text
                                             : "nothing"};
  return true;
}

// Nothing knows what a program is for, so it has none of these.
static bool is_of_a_task(int fact) {
  return (fact >= LENGTH && fact <= INPUT_COLS) || fact == CORRECT ||
         (fact >= INPUT && fact <= OPERATOR);
}

// These are counted from the steps, and would leave out the blocks that are not drawn.
static bool is_of_drawn_blocks(int fact, bool of_one_step) {
  return (fact >= BUSY_THREADS && fact <= SECTORS) ||
         (of_one_step &&
          (fact == WORK || fact == STEPS_ON_P || fact == GLOBAL_READS || fact == GLOBAL_WRITES));
}

// A program's own array may be called "input" or "output".
static bool read_from_program(Arena *arena, const Quantity *quantity, const Analysis *analysis,
                              QuantityValue *reading, Error *error) {
  int step = quantity_find_step(analysis, quantity->step, error);
  if (step < 0) return false;
  if (find_row(arena, analysis, quantity->name, step, error))
    return read_array(arena, quantity, analysis, step, reading, error);
  return error_set(
      error, ERROR_INPUT,
      "%s is a whole program, so it has no {%s}; name one of its arrays, a counter or {printed}",
      analysis->trace->run.title, quantity->name);
}

bool quantity_read(Arena *arena, const Quantity *quantity, const Analysis *analysis,
                   QuantityValue *reading, Error *error) {
  int fact = fact_of(quantity), step = -1;
  *reading = (QuantityValue){.kind = READING_VALUES};
  const Trace *trace = analysis->trace;
  if (fact == PRINTED) return read_printed(arena, trace, reading, error);
  if (trace_is_whole_program(trace) && is_of_a_task(fact))
    return read_from_program(arena, quantity, analysis, reading, error);
  if (trace->program && !trace->program->is_drawn_whole && is_of_drawn_blocks(fact, quantity->step))
    return error_set(
        error, ERROR_INPUT,
        "only some blocks of %s are drawn, so its %s cannot be told here; run it on less data",
        trace->run.title, LABELS[fact]);
  if (fact < 0 || quantity->step || (fact > THREADS && fact < INPUT && fact != CORRECT)) {
    step = quantity_find_step(analysis, quantity->step, error);
    if (step < 0) return false;
  }
  if (fact < 0) return read_array(arena, quantity, analysis, step, reading, error);
  if (fact == OPERATOR) {
    *reading = (QuantityValue){.kind = READING_WORDS, .text = OP_NAMES[analysis->trace->run.op]};
  } else if (fact == INPUT_MIN || fact == INPUT_MAX) {
    read_extreme(arena, &analysis->trace->input, fact == INPUT_MAX ? 1 : -1, reading);
  } else if (fact >= INPUT) {
    return read_numbers(arena, quantity, (Fact)fact, analysis, reading, error);
  } else if (fact >= CORRECT) {
    bool truth = fact == CORRECT ? analysis->correct : has_race(analysis);
    *reading = (QuantityValue){.kind = READING_TRUTH, .text = truth ? "yes" : "no", .count = truth};
  } else {
    bool of_one_step = quantity->step || fact == BUSY_THREADS;
    int64_t count =
        count_of((Fact)fact, analysis, of_one_step ? &analysis->steps.items[step] : NULL);
    const char *text = fact == PROCESSORS && !count ? "unlimited" : text_grouped(arena, count);
    *reading = (QuantityValue){.kind = READING_COUNT, .text = text, .count = count};
  }
  return true;
}
