// Small inputs go first. Large ones cost far more, and are tried only if those all pass.
#include "check/survey.h"

#include <math.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "catalog/schedules.h"

enum { LARGEST_SMALL = 64, SHOWN_N = 8, LARGEST_UNDRAWN = 70000 };

static bool is_among(int n, const int *sizes) {
  while (*sizes && *sizes != n) sizes++;
  return *sizes;
}

// The longest side that the launch has threads for, along one axis.
static int longest_side(const KernelReading *reading, int block, int grid, int items) {
  const Kernel *kernel = reading->target->kernel;
  if (!reading->target->is_kernel) return MAX_TRACED_N;
  if (!block)
    return (kernel->most_threads ? kernel->most_threads : MAX_BLOCK_THREADS) * int_min(items, 4);
  if (grid && !kernel->uses_grid_size) return (int)fmin((double)block * items * grid, MAX_TRACED_N);
  return grid || kernel->uses_block_index ? MAX_TRACED_N : int_min(block * items, MAX_TRACED_N);
}

static bool fits(const KernelReading *reading, Extent extent) {
  const CheckOptions *options = &reading->options;
  int items = int_max(options->run.items, 1), count = extent.rows * extent.cols;
  for (ArgumentRole size = ARGUMENT_N; size <= ARGUMENT_INNER; size++) {
    if (size != ARGUMENT_COLS && size != ARGUMENT_ROWS && !binding_has(&reading->binding, size))
      continue;
    int length = extent_size(extent, size);
    if ((options->max_n && length > options->max_n) ||
        (options->powers_of_two && !int_is_power_of_two(length)))
      return false;
  }
  if (options->powers_of_two && count < items) return false;
  int across = reading_is_flat(reading) ? count : options->rows_along_x ? extent.rows : extent.cols;
  if (across > longest_side(reading, options->run.block, options->grid, items) ||
      count / across > longest_side(reading, options->block_y, options->grid_y, 1) ||
      (!reading_is_flat(reading) && !options->run.block && count > MAX_BLOCK_THREADS))
    return false;
  if (reading->binding.is_told_size || !reading->target->is_kernel) return true;
  // A kernel that is not told its size cannot guard against a part of a tile.
  int tile = reading_tile(reading), unit = (tile ? tile : items) * int_max(options->grid, 1);
  return across % unit == 0 && count / across % int_max(options->block_y, 1) == 0 &&
         !(tile && options->grid && across > unit);
}

// The only extent to try, if the input was given or --args fixes its length. Otherwise zeroed.
static Extent only_extent(const KernelReading *reading) {
  const Binding *binding = &reading->binding;
  int count = reading->target->input.count;
  int at_one = binding_length(binding, binding->input, (Extent){1, 1, 1, 1});
  if (!count && at_one == binding_length(binding, binding->input, (Extent){2, 2, 2, 2}))
    count = at_one;
  // The most nearly square.
  for (int rows = binding->is_table ? (int)sqrt(count) : 1; rows > 0; rows--)
    for (int cols = count / rows; cols > 0; cols--) {
      Extent extent = reading_extent(reading, rows, cols, cols);
      if (binding_length(binding, binding->input, extent) == count) return extent;
    }
  return (Extent){0};
}

bool survey_check_input(const KernelReading *reading, Error *error) {
  const CheckTarget *target = reading->target;
  if (!target->input.count || reading->binding.input < 0) return true;
  ValueType type = reading->binding.arguments[reading->binding.input].type;
  for (int i = 0; i < target->input.count && !value_type_is_float(type); i++) {
    double number = value_number(target->input.values[i]);
    if (value_number(value_of_number(type, number)) != number)
      return error_set(error, ERROR_INPUT, "%s takes %s, which cannot hold the input %s",
                       target->name,
                       target->kernel->parameters[reading->binding.input].type->element->name,
                       value_text(target->input.values[i]).text);
  }
  return only_extent(reading).n ||
         error_set(error, ERROR_INPUT, "%s do not fill the input of %s",
                   text_count(target->arena, target->input.count, "number"),
                   reading_call(target->arena, reading));
}

static void plan(const KernelReading *reading, Extent extent, TrialInput pattern,
                 TrialArray *trials) {
  ARRAY_PUSH(reading->target->arena, *trials, trial_new(reading, extent, pattern));
}

TrialArray survey_easy_trials(const KernelReading *reading) {
  const CheckOptions *options = &reading->options;
  TrialArray trials = {0};
  if (only_extent(reading).n) {
    plan(reading, only_extent(reading), PATTERN_POSITIVE, &trials);
    return trials;
  }
  int tile = reading_tile(reading) * int_max(options->grid, 1);
  bool is_scan = options->kind != CHECK_NONE && options->kind != CHECK_REDUCE;
  int side =
      reading->binding.is_table && reading_is_flat(reading) && tile ? (int)ceil(sqrt(tile)) : tile;
  if (!reading_is_flat(reading)) side = int_max(side, options->block_y);
  const int sides[] = {side ? side : SHOWN_N, !side ? 4 * SHOWN_N : is_scan ? side : 2 * side};
  for (int i = 0; i < COUNT_OF(sides); i++) {
    Extent extent =
        reading_extent(reading, reading->binding.is_table ? sides[i] : 1, sides[i], sides[i]);
    if (fits(reading, extent))
      plan(reading, extent, i ? PATTERN_POSITIVE : PATTERN_EXTREME_LAST, &trials);
  }
  return trials;
}

static bool is_awkward(const KernelReading *reading, int n) {
  static const int always[] = {1,  2,  3,  4,  5,   7,   8,   13,  16,  17,   31, 32,
                               33, 48, 64, 65, 100, 128, 256, 257, 513, 1024, 0};
  int tile = reading_tile(reading), grid = int_max(reading->options.grid, 1);
  int unit = (tile ? tile : int_max(reading->options.run.items, 1)) * grid;
  if (!reading->target->is_kernel && (n == 1025 || n == 2051)) return true;
  return is_among(n, always) || n == reading->options.max_n || n == unit ||
         is_among(n, (const int[]){tile, tile + 1, 2 * tile, 3 * tile, 0});
}

typedef ARRAY(Extent) ExtentArray;

// By size.
static ExtentArray awkward_extents(const KernelReading *reading) {
  static const int TABLES[][3] = {
      {1, 1, 1},    {2, 2, 2},    {2, 3, 4},    {3, 2, 1},    {4, 4, 4},    {3, 7, 5},   {8, 8, 8},
      {16, 16, 16}, {17, 15, 19}, {15, 33, 17}, {35, 18, 33}, {32, 32, 32}, {64, 64, 64}};
  ExtentArray extents = {0};
  bool is_table = reading->binding.is_table;
  for (int i = 0; i < (is_table ? COUNT_OF(TABLES) : MAX_TRACED_N); i++) {
    if (!is_table && !is_awkward(reading, i + 1)) continue;
    // Where nothing tells rows from columns, only a square is safe.
    const int *sides = is_table ? TABLES[i] : (const int[]){1, i + 1, 1};
    if (is_table && !reading->binding.is_told_size && sides[0] != sides[1]) continue;
    Extent extent = reading_extent(reading, sides[0], sides[1], sides[2]);
    bool is_larger =
        !extents.count || extent.rows != extent.cols || extent.n > ARRAY_LAST(extents).n;
    if (is_larger && fits(reading, extent)) ARRAY_PUSH(reading->target->arena, extents, extent);
  }
  return extents;
}

static TrialArray plan_trials(const Survey *survey, bool are_large) {
  const KernelReading *reading = survey->reading;
  const Binding *binding = &reading->binding;
  bool selects = reading->options.run.op == OP_MAX || reading->options.run.op == OP_MIN;
  bool has_negatives = reading->options.kind != CHECK_NONE &&
                       value_type_is_signed(binding->arguments[binding->input].type) &&
                       value_type_is_signed(binding->arguments[binding->result].type);
  ExtentArray extents = awkward_extents(reading);
  TrialArray trials = {0};
  for (int i = 0; i < extents.count; i++) {
    int n = extents.items[i].rows * extents.items[i].cols;
    if ((n > LARGEST_SMALL) != are_large) continue;
    bool is_early = survey->trials.count + trials.count < 2 * SHOWN_N || n == 33;
    if (is_early || !selects) plan(reading, extents.items[i], PATTERN_POSITIVE, &trials);
    if (is_early && has_negatives && (n % 2 || !binding->is_told_size || selects))
      plan(reading, extents.items[i], PATTERN_NEGATIVE, &trials);
    if (selects) plan(reading, extents.items[i], PATTERN_EXTREME_LAST, &trials);
  }
  return trials;
}

// One block has outgrown a shared array, and by more than a slip of one.
static const char *outgrown_array(Arena *arena, const Trace *trace) {
  for (int id = 1; id < trace->events.count; id++) {
    const Event *event = &trace->events.items[id];
    if (!event_is_access(event) || !(event->flags & EVENT_OUT_OF_BOUNDS)) continue;
    const Buffer *buffer = &trace->buffers.items[event->buffer];
    int length = buffer->whole_length ? (int)buffer->whole_length : buffer->length,
        n = trace->run.n;
    bool outgrown = length < n ? event->index >= length : event->index > length && length < 2 * n;
    if (buffer->space == SPACE_SHARED && outgrown && length >= 4 && event->index <= 2 * n)
      return arena_printf(arena, "%s has only %d cells", buffer->name, length);
  }
  return NULL;
}

// For the first trial that fails.
static bool find_limit(Trial *trial, Error *error) {
  if (trial->fault->kind == FINDING_API_ERROR && trial->n > MAX_BLOCK_THREADS &&
      trial->n <= MAX_TRACED_N && trial->blocks <= 1)
    trial->limit = "they need a larger block than CUDA allows";
  if (!trial_find(trial, FINDING_OUT_OF_BOUNDS) || trial->blocks > 1 ||
      trial->reading->options.run.block)
    return true;
  Trial *recorded = trial_recorded(trial);
  if (!trial_run(recorded, error)) return false;
  trial->limit = outgrown_array(trial->reading->target->arena, recorded->job.trace);
  return true;
}

// Sets `*goes_on` to false at a size that is beyond the file, or at a failure.
static bool add_trials(Survey *survey, TrialArray trials, bool *goes_on, Error *error) {
  Arena *arena = survey->reading->target->arena;
  if (!trial_run_all(&trials, false, true, error)) return false;
  for (int i = 0; i < trials.count; i++) {
    Trial *trial = trials.items[i];
    bool is_larger = survey->trials.count && ARRAY_LAST(survey->trials)->n < trial->n;
    if (trial->fault && !survey->failed && is_larger && !find_limit(trial, error)) return false;
    *goes_on &= !trial->fault;
    if (trial->limit && is_larger) {
      if (!survey->failed)
        notes_add(arena, &survey->notes, "Inputs of %s numbers or more were left out, because %s.",
                  text_grouped(arena, trial->n), trial->limit);
      break;
    }
    if (trial->fault && !survey->failed) survey->failed = trial;
    ARRAY_PUSH(arena, survey->trials, trial);
  }
  return true;
}

// With nothing wrong, a size that is easy to read and, if possible, has several blocks.
static Trial *choose_shown(const Survey *survey) {
  if (survey->failed && survey->failed->n <= MAX_TRACED_N) return survey->failed;
  Trial *shown = survey->trials.count ? survey->trials.items[0] : NULL;
  for (int i = 0; i < survey->trials.count; i++) {
    Trial *trial = survey->trials.items[i];
    bool is_better =
        trial->n <= SHOWN_N || (shown->blocks == 1 && trial->blocks > 1 && trial->n <= 2 * SHOWN_N);
    if (trial->n > shown->n && is_better) shown = trial;
  }
  return shown;
}

// A launcher's second pass can break only once the partial sums outnumber what one block takes.
static bool try_second_pass(Survey *survey, Error *error) {
  const KernelReading *reading = survey->reading;
  const Trial *largest = ARRAY_LAST(survey->trials);
  if (reading->target->is_kernel || reading->options.kind == CHECK_NONE ||
      reading->binding.is_table || reading->options.powers_of_two ||
      largest->job.trace->program->launch_count < 2 || largest->blocks < 2)
    return true;
  int tile = int_power_of_two_up(largest->n / largest->blocks), n = tile * (tile + 1) + 1;
  if (n <= largest->n || (reading->options.max_n && n > reading->options.max_n)) return true;
  if (n > LARGEST_UNDRAWN) {
    notes_add(reading->target->arena, &survey->notes,
              "No input had more partial sums than one block takes: that needs over %s numbers. "
              "To test it, make the blocks smaller.",
              text_grouped(reading->target->arena, tile * tile));
    return true;
  }
  TrialArray trials = {0};
  plan(reading, reading_extent(reading, 1, n, 1), PATTERN_EXTREME_LAST, &trials);
  return add_trials(survey, trials, &(bool){true}, error);
}

bool survey_run(const KernelReading *reading, Survey *survey, Error *error) {
  *survey = (Survey){.reading = reading};
  bool goes_on = !only_extent(reading).n;
  if (!add_trials(survey, goes_on ? plan_trials(survey, false) : survey_easy_trials(reading),
                  &goes_on, error) ||
      (goes_on && !add_trials(survey, plan_trials(survey, true), &goes_on, error)) ||
      (goes_on && survey->trials.count && !try_second_pass(survey, error)))
    return false;
  survey->shown = choose_shown(survey);
  return true;
}

// Replaces `*racy` with the same input on the first schedule that makes it wrong, if one does.
static bool try_schedules(Trial **racy, Error *error) {
  Arena *arena = (*racy)->reading->target->arena;
  TrialArray attempts = {0};
  for (int i = 0; i < SCHEDULES_SOUGHT; i++) {
    KernelReading *reading = arena_copy(arena, (*racy)->reading, sizeof *reading);
    schedules_set_attempt(&reading->options.run, i);
    plan(reading, (*racy)->extent, (*racy)->pattern, &attempts);
  }
  if (!trial_run_all(&attempts, false, true, error)) return false;
  for (int i = attempts.count - 1; i >= 0; i--)
    if (trial_find(attempts.items[i], FINDING_WRONG_RESULT) &&
        trial_find(attempts.items[i], FINDING_RACE))
      *racy = attempts.items[i];
  return true;
}

bool survey_seek_wrong_answer(Survey *survey, Error *error) {
  Arena *arena = survey->reading->target->arena;
  const CheckOptions *options = &survey->reading->options;
  Trial **racy = &survey->shown;
  if (!trial_find(*racy, FINDING_RACE) || !(*racy)->is_right || options->kind == CHECK_NONE ||
      schedules_given(&options->run))
    return true;
  if (!try_schedules(racy, error)) return false;
  if ((*racy)->is_right) {
    for (int i = 0; i < survey->trials.count; i++)
      if (!survey->trials.items[i]->is_right) return true;
    // On the smallest input, the threads that race may have only padding.
    racy = &ARRAY_LAST(survey->trials);
    if ((*racy)->n > survey->shown->n && !try_schedules(racy, error)) return false;
  }
  if ((*racy)->is_right)
    notes_add(arena, &survey->notes,
              "The answer was right on every input and schedule tried, but CUDA promises nothing "
              "for a kernel with a race.");
  else
    notes_add(arena, &survey->notes,
              "The usual schedule gives the right answer by luck; %s does not.",
              trace_schedule_label(arena, (*racy)->job.trace));
  return true;
}
