#include "program/smallest.h"

#include "base/text.h"
#include "program/constants.h"

enum { LONGEST_READ = 16, SECONDS_A_TRY = 10, AS_WRITTEN = 0 };

// A case to try: the threads along a block's side, and how many blocks the shortest length fills.
typedef struct {
  int block, blocks;
} Rung;

// From the shortest. Some faults need a whole warp, and some need the block that the author chose.
static const Rung RUNGS[] = {
    {2, 1}, {2, 2},  {4, 1},  {2, 3},  {4, 2},  {8, 1},          {4, 3},          {8, 2},
    {4, 5}, {32, 1}, {32, 2}, {64, 1}, {64, 2}, {AS_WRITTEN, 1}, {AS_WRITTEN, 2}, {AS_WRITTEN, 3}};

// A constant is known by its value: it is a block's side, or else the size of an array or a grid.
typedef struct {
  ConstantArray blocks, lengths;
  int64_t widest_block;  // As launched, whether or not a constant gives it.
} Sizes;

static bool has_value(ConstantArray constants, int64_t value) {
  for (int i = 0; i < constants.count; i++)
    if (constants.items[i].value == value) return true;
  return false;
}

static bool is_launched_with(const ProgramRecord *record, int64_t value, bool as_grid) {
  for (int i = 0; i < record->launches.count; i++) {
    const LaunchReport *launch = &record->launches.items[i];
    Dim3 size = as_grid ? launch->grid : launch->block;
    if (!launch->is_library && (size.x == value || size.y == value)) return true;
  }
  return false;
}

// Of a list, or of one side of a table whose other side is a constant too.
static bool is_length(const Trace *trace, ConstantArray constants, int64_t value) {
  for (int i = 0; i < trace->buffers.count; i++) {
    const Buffer *buffer = &trace->buffers.items[i];
    int64_t length = buffer->whole_length ? buffer->whole_length : buffer->length;
    if (buffer->space == SPACE_GLOBAL && length % value == 0 &&
        (length == value || has_value(constants, length / value)))
      return true;
  }
  return is_launched_with(trace->program, value, true);
}

static Sizes sizes_of(Arena *arena, const Trace *trace) {
  const ProgramRecord *record = trace->program;
  ConstantArray constants = constants_read(arena, trace->sources.items[0].text);
  Sizes sizes = {.widest_block = 1};
  for (int i = 0; i < record->launches.count; i++)
    if (!record->launches.items[i].is_library &&
        record->launches.items[i].block.x > sizes.widest_block)
      sizes.widest_block = record->launches.items[i].block.x;
  for (int i = 0; i < constants.count; i++) {
    Constant constant = constants.items[i];
    if (constant.value <= RUNGS[0].block) continue;
    if (is_launched_with(record, constant.value, false))
      ARRAY_PUSH(arena, sizes.blocks, constant);
    else if (is_length(trace, constants, constant.value))
      ARRAY_PUSH(arena, sizes.lengths, constant);
  }
  return sizes;
}

// Lengths keep their order, and each ends at a block's edge only if it did before. So a smaller
// case has the same awkward shape.
static int64_t shrunk_length(const Sizes *sizes, Rung rung, int64_t value, bool only_longest) {
  int shorter = 0;
  for (int i = 0; i < sizes->lengths.count; i++) {
    int64_t other = sizes->lengths.items[i].value;
    if (only_longest && other > value) return value;
    shorter += !only_longest && other < value &&
               !has_value((ConstantArray){.items = sizes->lengths.items, .count = i}, other);
  }
  int64_t block = rung.block ? rung.block : sizes->widest_block;
  return block * (rung.blocks + shorter) + (value % sizes->widest_block != 0);
}

// Those of `constants` that have a size's value, with the smaller one.
static ConstantArray shrunk(Arena *arena, ConstantArray constants, const Sizes *sizes, Rung rung,
                            bool only_longest) {
  ConstantArray changed = {0};
  for (int i = 0; i < constants.count; i++) {
    Constant constant = constants.items[i];
    if (has_value(sizes->blocks, constant.value) && rung.block)
      constant.value = rung.block;
    else if (has_value(sizes->lengths, constant.value))
      constant.value = shrunk_length(sizes, rung, constant.value, only_longest);
    if (constant.value < constants.items[i].value) ARRAY_PUSH(arena, changed, constant);
  }
  return changed;
}

// "N and BLOCK", or "N = 8 and BLOCK = 4".
static const char *listed(Arena *arena, ConstantArray constants, bool with_values) {
  const char **words = ARENA_ARRAY(arena, const char *, constants.count);
  for (int i = 0; i < constants.count; i++) {
    const Constant *constant = &constants.items[i];
    words[i] = with_values ? arena_printf(arena, "%s = %s", constant->name,
                                          text_grouped(arena, constant->value))
                           : constant->name;
  }
  return text_series(arena, words, constants.count);
}

static const Fault *first_fault(const Trace *trace) {
  for (int i = 0; i < trace->program->faults.count; i++)
    if (!trace->program->faults.items[i].is_warning) return &trace->program->faults.items[i];
  return NULL;
}

static bool has_fault(const Trace *trace, FindingKind kind, int line) {
  for (int i = 0; i < trace->program->faults.count; i++) {
    const Fault *fault = &trace->program->faults.items[i];
    for (int j = 0; j < FAULT_MOST_LINES && !fault->is_warning && fault->kind == kind; j++)
      if (!line || fault->lines[j].line == line) return true;
  }
  return false;
}

typedef enum { TRY_FAILS_ALIKE, TRY_PASSES, TRY_BREAKS } TryOutcome;

// A small size may break what was right, and that must not pass for the fault that is sought.
static TryOutcome outcome_of(const PairedRun *small, const PairedRun *large) {
  if (small->reference && (first_fault(small->reference) ||
                           small->reference->program->status != large->reference->program->status))
    return TRY_BREAKS;
  const ProgramRecord *record = small->trace->program;
  for (int i = 0; i < record->faults.count; i++) {
    const Fault *fault = &record->faults.items[i];
    if (!fault->is_warning && !has_fault(large->trace, fault->kind, 0)) return TRY_BREAKS;
  }
  // A wrong result moves to its cause's line once the run is small enough to follow.
  const Fault *sought = first_fault(large->trace);
  int line = sought->kind == FINDING_WRONG_RESULT ? 0 : sought->lines[0].line;
  return has_fault(small->trace, sought->kind, line) ? TRY_FAILS_ALIKE : TRY_PASSES;
}

typedef struct {
  Arena *arena;
  ProgramOptions options;
  Progress *progress;
  PairedRun large;
  Sizes sizes;
  ConstantArray constants, reference_constants;
  NameArray tried;  // Texts.
} Search;

static TryOutcome run_small(Search *search, Arena *arena, const char *text,
                            const char *reference_text, Trace **trace) {
  PairedRun small = {.reference_text = reference_text, .input = search->large.input};
  search->options.text = text;
  bool has_run = paired_run(arena, &search->options, search->progress, &small, &(Error){0});
  *trace = small.trace;
  return has_run ? outcome_of(&small, &search->large) : TRY_BREAKS;
}

// Only the run that is kept is made in the lasting arena. It is compiled by then.
static TryOutcome try_rung(Search *search, Rung rung, bool only_longest, Trace **trace) {
  Arena *arena = search->arena;
  ConstantArray changed = shrunk(arena, search->constants, &search->sizes, rung, only_longest);
  const char *text = constants_write(arena, search->large.trace->sources.items[0].text, changed);
  if (!changed.count || text_find_name(text, search->tried.items, search->tried.count) >= 0)
    return TRY_PASSES;
  ARRAY_PUSH(arena, search->tried, text);
  const Trace *reference = search->large.reference;
  const char *reference_text = reference
                                   ? constants_write(arena, reference->sources.items[0].text,
                                                     shrunk(arena, search->reference_constants,
                                                            &search->sizes, rung, only_longest))
                                   : NULL;
  Arena *scratch = arena_new();
  TryOutcome outcome = run_small(search, scratch, text, reference_text, trace);
  arena_free(scratch);
  if (outcome == TRY_FAILS_ALIKE) outcome = run_small(search, arena, text, reference_text, trace);
  if (outcome == TRY_FAILS_ALIKE) (*trace)->run.setting = listed(arena, changed, true);
  return outcome;
}

static ConstantArray both_kinds(Arena *arena, const Sizes *sizes) {
  ConstantArray all = {0};
  for (int i = 0; i < sizes->lengths.count; i++) ARRAY_PUSH(arena, all, sizes->lengths.items[i]);
  for (int i = 0; i < sizes->blocks.count; i++) ARRAY_PUSH(arena, all, sizes->blocks.items[i]);
  return all;
}

const char *smallest_names(Arena *arena, const Trace *trace) {
  if (!first_fault(trace) || !trace->program->launches.count) return NULL;
  Sizes sizes = sizes_of(arena, trace);
  ConstantArray all = both_kinds(arena, &sizes);
  for (int i = 0; i < all.count; i++)
    if (all.items[i].value > LONGEST_READ) return listed(arena, all, false);
  return NULL;
}

// Why no search can be made, or NULL. A reference that kept its length would always differ.
static const char *obstacle_of(const Search *search) {
  if (!search->sizes.blocks.count && !search->sizes.lengths.count)
    return "the file has no constant, such as #define N 1024, that gives an array's length or a "
           "block's size";
  ConstantArray lengths =
      search->sizes.lengths.count ? search->sizes.lengths : search->sizes.blocks;
  for (int i = 0; search->large.reference && i < lengths.count; i++)
    if (!has_value(search->reference_constants, lengths.items[i].value))
      return arena_printf(search->arena, "the reference has no constant with the value of %s",
                          lengths.items[i].name);
  return NULL;
}

static Trace *climb(Search *search) {
  for (int i = 0; i < COUNT_OF(RUNGS) && !progress_cancelled(search->progress); i++) {
    progress_begin_part(search->progress, (double)i / COUNT_OF(RUNGS),
                        (double)(i + 1) / COUNT_OF(RUNGS));
    Trace *trace = NULL;
    TryOutcome outcome = try_rung(search, RUNGS[i], false, &trace);
    // A shorter length may be one that must stay, such as a histogram's bins.
    if (outcome == TRY_BREAKS) outcome = try_rung(search, RUNGS[i], true, &trace);
    if (outcome == TRY_FAILS_ALIKE) return trace;
  }
  return NULL;
}

bool smallest_seek(Arena *arena, const ProgramOptions *options, Progress *progress, PairedRun *pair,
                   Error *error) {
  if (!first_fault(pair->trace)) return true;
  Search search = {.arena = arena,
                   .options = *options,
                   .progress = progress,
                   .large = *pair,
                   .sizes = sizes_of(arena, pair->trace),
                   .constants = constants_read(arena, pair->trace->sources.items[0].text)};
  if (pair->reference)
    search.reference_constants = constants_read(arena, pair->reference->sources.items[0].text);
  else
    search.options.reference = NULL;
  search.options.backend = BACKEND_CPU;
  search.options.time_limit = SECONDS_A_TRY;
  search.options.echoes = false;
  const char *obstacle = obstacle_of(&search), *note;
  Trace *small = obstacle ? NULL : climb(&search);
  if (progress_cancelled(progress)) return error_cancelled(error);
  const char *as_written = listed(arena, both_kinds(arena, &search.sizes), true);
  if (obstacle) {
    note = arena_printf(arena, "No smaller case was sought: %s.", obstacle);
  } else if (small) {
    note = arena_printf(arena,
                        "This is the smallest case tried that has the same kind of fault, with %s. "
                        "Your file still has %s.",
                        small->run.setting, as_written);
    small->run.flags = pair->trace->run.flags;
    pair->trace = small;
  } else {
    note = arena_printf(arena, "Of %s, none has the same fault as %s.",
                        text_count(arena, search.tried.count, "smaller case"), as_written);
  }
  ARRAY_PUSH(arena, pair->trace->program->notes, note);
  return true;
}
