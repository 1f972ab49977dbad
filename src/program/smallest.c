#include "program/smallest.h"

#include "base/text.h"
#include "program/sizes.h"

enum { SECONDS_A_TRY = 10 };

// From the shortest. Some faults need a whole warp, and some need the block that the author chose.
// clang-format off
static const Rung RUNGS[] = {
    {2, 1}, {2, 2}, {4, 1}, {2, 3}, {2, 4}, {4, 2}, {8, 1}, {4, 3}, {8, 2}, {4, 8},
    {32, 1}, {32, 2}, {64, 1}, {64, 2}, {64, 4},
    {AS_WRITTEN, 1}, {AS_WRITTEN, 2}, {AS_WRITTEN, 4}};
// clang-format on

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

static bool has_fault(const Trace *trace, FindingKind kind, int line) {
  for (int i = 0; i < trace->program->faults.count; i++) {
    const Fault *fault = &trace->program->faults.items[i];
    for (int j = 0; j < FAULT_MOST_LINES && !fault->is_warning && fault->kind == kind; j++)
      if (!line || fault->lines[j].line == line) return true;
  }
  return false;
}

typedef enum { TRY_FAILS_ALIKE, TRY_PASSES, TRY_BREAKS } TryOutcome;

static int64_t most_bytes(const Trace *trace, HostEventKind kind) {
  int64_t most = 0;
  for (int i = 0; i < trace->program->host_events.count; i++) {
    const HostEvent *event = &trace->program->host_events.items[i];
    if (event->kind == kind && event->bytes > most) most = event->bytes;
  }
  return most;
}

static bool has_new_fault(const Trace *small, const Trace *large) {
  for (int i = 0; i < small->program->faults.count; i++) {
    const Fault *fault = &small->program->faults.items[i];
    if (!fault->is_warning && !has_fault(large, fault->kind, 0)) return true;
  }
  return false;
}

// Smaller blocks over the same long array are only more to read.
static bool is_smaller(const Trace *small, const Trace *large) {
  return most_bytes(small, HOST_ALLOCATE) < most_bytes(large, HOST_ALLOCATE) ||
         small->program->blocks <= large->program->blocks;
}

// A reference that has not shrunk alike would differ from any program.
static bool keeps_in_step(const PairedRun *small, const PairedRun *large, HostEventKind kind) {
  return most_bytes(large->trace, kind) != most_bytes(large->reference, kind) ||
         most_bytes(small->trace, kind) == most_bytes(small->reference, kind);
}

// A small size may break what was right, and that must not pass for the fault that is sought.
static TryOutcome outcome_of(const PairedRun *small, const PairedRun *large) {
  if (has_new_fault(small->trace, large->trace) || !is_smaller(small->trace, large->trace))
    return TRY_BREAKS;
  if (small->reference &&
      (program_first_fault(small->reference->program) ||
       small->reference->program->status != large->reference->program->status ||
       !keeps_in_step(small, large, HOST_ALLOCATE) || !keeps_in_step(small, large, HOST_COPY_OUT)))
    return TRY_BREAKS;
  // A wrong result moves to its cause's line once the run is small enough to follow.
  const Fault *sought = program_first_fault(large->trace->program);
  int line = sought->kind == FINDING_WRONG_RESULT ? 0 : sought->lines[0].line;
  return has_fault(small->trace, sought->kind, line) ? TRY_FAILS_ALIKE : TRY_PASSES;
}

typedef struct {
  Arena *arena;
  ProgramOptions options;
  Progress *progress;
  PairedRun large;
  Sizes sizes;
  NameArray tried;  // Each as "N = 8 and BLOCK = 4".
} Search;

static const char *shrunk_text(Arena *arena, const Trace *trace, const Sizes *sizes, Rung rung,
                               bool only_longest) {
  const char *text = trace->sources.items[0].text;
  return constants_write(
      arena, text, sizes_shrunk(arena, constants_read(arena, text), sizes, rung, only_longest));
}

static TryOutcome run_small(const Search *search, Arena *arena, Rung rung, bool only_longest,
                            bool with_reference, Trace **trace) {
  const Sizes *sizes = &search->sizes;
  ProgramOptions options = search->options;
  options.text = shrunk_text(arena, search->large.trace, sizes, rung, only_longest);
  ConstantArray given =
      sizes_shrunk(arena, sizes_in_arguments(arena, options.arguments), sizes, rung, only_longest);
  options.arguments.items = arena_copy(arena, options.arguments.items,
                                       sizeof(const char *) * (size_t)options.arguments.count);
  for (int i = 0; i < given.count; i++)
    options.arguments.items[given.items[i].start] =
        arena_printf(arena, "%lld", (long long)given.items[i].value);
  PairedRun small = {.input = search->large.input};
  if (with_reference && search->large.reference)
    small.reference_text = shrunk_text(arena, search->large.reference, sizes, rung, only_longest);
  else
    options.reference = NULL;
  bool has_run = paired_run(arena, &options, search->progress, &small, &(Error){0});
  *trace = small.trace;
  return has_run ? outcome_of(&small, &search->large) : TRY_BREAKS;
}

// Compiling takes most of the time, and is done once. So the program first runs alone, which may
// spare compiling the reference, and only a case that is kept runs in the lasting arena.
static TryOutcome try_rung(Search *search, Rung rung, bool only_longest, Trace **trace) {
  Arena *arena = search->arena;
  const char *setting = listed(
      arena, sizes_shrunk(arena, search->sizes.all, &search->sizes, rung, only_longest), true);
  if (!*setting || text_find_name(setting, search->tried.items, search->tried.count) >= 0)
    return TRY_PASSES;
  ARRAY_PUSH(arena, search->tried, setting);
  Arena *scratch = arena_new();
  TryOutcome outcome = run_small(search, scratch, rung, only_longest, false, trace);
  if (outcome != TRY_BREAKS && search->large.reference)
    outcome = run_small(search, scratch, rung, only_longest, true, trace);
  arena_free(scratch);
  if (outcome == TRY_FAILS_ALIKE)
    outcome = run_small(search, arena, rung, only_longest, true, trace);
  if (outcome == TRY_FAILS_ALIKE) (*trace)->run.setting = setting;
  return outcome;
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

// Why no search can be made, or NULL.
static const char *obstacle_of(const Search *search) {
  const Sizes *sizes = &search->sizes;
  if (!sizes->all.count)
    return "the file has no constant, such as #define N 1024, that gives an array's length or a "
           "block's size";
  if (!search->large.reference || !sizes->longest ||
      constants_have(constants_read(search->arena, search->large.reference->sources.items[0].text),
                     sizes->longest) ||
      constants_have(sizes_in_arguments(search->arena, search->options.arguments), sizes->longest))
    return NULL;
  return arena_printf(search->arena, "the reference has no constant for the length %s",
                      text_grouped(search->arena, sizes->longest));
}

const char *smallest_names(Arena *arena, const Trace *trace, NameArray arguments) {
  if (!program_first_fault(trace->program) || !trace->program->launches.count) return NULL;
  ConstantArray all = sizes_of(arena, trace, arguments).all;
  for (int i = 0; i < all.count; i++)
    if (all.items[i].value > LONGEST_READABLE) return listed(arena, all, false);
  return NULL;
}

bool smallest_seek(Arena *arena, const ProgramOptions *options, Progress *progress, PairedRun *pair,
                   Error *error) {
  if (!program_first_fault(pair->trace->program)) return true;
  Search search = {.arena = arena,
                   .options = *options,
                   .progress = progress,
                   .large = *pair,
                   .sizes = sizes_of(arena, pair->trace, options->arguments)};
  search.options.backend = BACKEND_CPU;
  search.options.time_limit = SECONDS_A_TRY;
  search.options.echoes = false;
  const char *obstacle = obstacle_of(&search), *note;
  Trace *small = obstacle ? NULL : climb(&search);
  if (progress_cancelled(progress)) return error_cancelled(error);
  if (obstacle || !search.tried.count) {
    note = arena_printf(arena, "No smaller case was sought: %s.",
                        obstacle ? obstacle : "it is small already");
  } else if (small) {
    note = arena_printf(arena,
                        "This is the smallest case tried that has the same kind of fault, with %s. "
                        "Your file is unchanged, and runs with %s.",
                        small->run.setting, listed(arena, search.sizes.all, true));
    small->run.flags = pair->trace->run.flags;
    pair->trace = small;
  } else {
    note = arena_printf(
        arena,
        "No smaller case that was tried has the same fault and no other. That is %s, up to "
        "%s. Other sizes may still have it.",
        text_count(arena, search.tried.count, "case"), ARRAY_LAST(search.tried));
  }
  ARRAY_PUSH(arena, pair->trace->program->notes, note);
  return true;
}
