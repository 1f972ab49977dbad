#include "app/stage/request.h"

#include "base/text.h"

bool request_from_options(const RunOptions *runs, int count, RunRequest *request, Error *error) {
  *request = (RunRequest){.side_count = count, .options = runs[0]};
  for (int side = 0; side < count; side++) {
    request->algorithms[side] = catalog_find(runs[side].algorithm, error);
    if (!request->algorithms[side]) return false;
    run_options_fill_gaps(&request->options, &runs[side]);
  }
  if (!request->options.counts_only) return true;
  return error_set(error, ERROR_INPUT,
                   "--counts-only records no steps, so there is nothing to show");
}

RunRequest request_copy(Arena *arena, const RunRequest *request) {
  RunRequest copy = *request;
  options_keep(arena, OPTIONS(&copy.options));
  for (int side = 0; side < MAX_SIDES; side++) options_keep(arena, OPTIONS(&copy.programs[side]));
  if (request->saved_path) copy.saved_path = arena_strdup(arena, request->saved_path);
  if (request->recording) {
    FileContents file = request->recording->contents;
    SavedBytes kept = {arena_strdup(arena, request->recording->name),
                       {arena_strndup(arena, file.bytes, file.size), file.size}};
    copy.recording = arena_copy(arena, &kept, sizeof kept);
  }
  if (request->numbers_path) copy.numbers_path = arena_strdup(arena, request->numbers_path);
  return copy;
}

bool request_is_program(const RunRequest *request, int side) {
  return !request->saved_path && side < request->side_count && request->programs[side].paths.count;
}

int request_program_count(const RunRequest *request) {
  int count = 0;
  for (int side = 0; side < request->side_count; side++) count += request_is_program(request, side);
  return count;
}

int request_first_program(const RunRequest *request) {
  for (int side = 0; side < request->side_count; side++)
    if (request_is_program(request, side)) return side;
  return 0;
}

ProgramOptions request_program(const RunRequest *request, int side) {
  ProgramOptions program = request->programs[side];
  const RunOptions *options = &request->options;
  program.upsweep = request->upsweep;
  program.backend = options->backend;
  program.drop_barrier = options->drop_barrier;
  program.schedule =
      options->schedule_seed && !options->schedule ? SCHEDULE_RANDOM : options->schedule;
  program.schedule_seed = options->schedule_seed;
  program.processors = options->processors;
  program.toy = options->toy;
  return program;
}

// What belongs to the code that was on a side, and not to what takes its place.
static void forget_side(RunRequest *request, int side) {
  request->programs[side] = (ProgramOptions){0};
  request->options.drop_barrier = request->options.schedule_seed = 0;
  request->options.schedule = SCHEDULE_DEFAULT;
  request->saved_path = NULL;
}

void request_set_program(Arena *arena, RunRequest *request, int side, const char *path) {
  forget_side(request, side);
  ARRAY_PUSH(arena, request->programs[side].paths, path);
  request->options = (RunOptions){.backend = request->options.backend,
                                  .op = request->options.op,
                                  .processors = request->options.processors,
                                  .toy = request->options.toy};
  request->numbers_path = NULL;
}

OptionSet request_takes(const RunRequest *request) {
  unsigned takes = 0;
  for (int side = 0; side < request->side_count; side++)
    if (request->algorithms[side] && !request_is_program(request, side))
      takes |= request->algorithms[side]->takes;
  return (OptionSet)takes;
}

RunOptions request_options(const RunRequest *request) {
  RunOptions options = request->options;
  options.algorithm = request->algorithms[0] ? request->algorithms[0]->name : NULL;
  run_options_restrict(&options, request_takes(request));
  return options;
}

bool request_has_shape(const RunRequest *request) {
  for (int side = 0; side < request->side_count; side++)
    if (request_is_program(request, side) || !(request->algorithms[side]->takes & TAKES_SHAPE))
      return false;
  return true;
}

bool request_set(Arena *arena, RunRequest *request, const char *name, const char *value,
                 Error *error) {
  RunOptions *options = &request->options;
  const Option *list = option_with_control(name);
  if (list && list->offers && text_equal(value, "auto") && !text_is_among(name, "n rows cols")) {
    option_clear(OPTIONS(options), list);
    return true;
  }
  if (!option_set(arena, OPTIONS(options), list ? list : option_of(OF_RUN, name), value, error))
    return false;
  request->saved_path = NULL;
  // These belong to the data that has just been replaced.
  if (text_equal(name, "n") || text_equal(name, "file")) options->with = (NumbersSource){0};
  if (text_equal(name, "file") || text_equal(name, "input") || run_options_generate(options)) {
    options->column = NULL;
    options->reading = (ReadingChoices){0};
    request->numbers_path = NULL;
  }
  if (options->input.text) options->has_seed = false;
  // Flags and a test are two ways to say what is kept.
  if (text_equal(name, "keep")) options->with = (NumbersSource){0};
  if (text_equal(name, "with")) options->keep = KEEP_DEFAULT;
  return true;
}

static bool same_second_input(const Algorithm *a, const Algorithm *b) {
  return a->with_meaning && b->with_meaning && text_equal(a->with_meaning, b->with_meaning);
}

static bool has_algorithm(const RunRequest *request, const Algorithm *algorithm) {
  for (int side = 0; side < request->side_count; side++)
    if (request->algorithms[side] == algorithm) return true;
  return false;
}

// One of its family that takes the same kind of input and is not yet on a side, or else itself.
static const Algorithm *partner_of(const RunRequest *request, const Algorithm *algorithm) {
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *other = catalog_at(i);
    if (!has_algorithm(request, other) && text_equal(other->family, algorithm->family) &&
        !((other->takes ^ algorithm->takes) & TAKES_TABLE))
      return other;
  }
  return algorithm;
}

void request_set_algorithm(RunRequest *request, int side, const Algorithm *algorithm) {
  const Algorithm *earlier = request->algorithms[side];
  RunOptions *options = &request->options;
  if (!same_second_input(earlier, algorithm)) options->with = (NumbersSource){0};
  if ((earlier->takes ^ algorithm->takes) & (TAKES_TABLE | TAKES_SHAPE)) {
    options->input = (NumbersSource){0};
    options->n = options->rows = options->cols = options->range = 0;
    options->has_seed = false;
    options->column = NULL;
    options->reading = (ReadingChoices){0};
  }
  if (algorithm->takes & TAKES_SHAPE) options->type = VALUE_NONE;
  forget_side(request, side);
  request->algorithms[side] = algorithm;
  for (int other = 0; other < request->side_count; other++)
    if ((request->algorithms[other]->takes ^ algorithm->takes) & TAKES_TABLE)
      request->algorithms[other] = partner_of(request, algorithm);
}

void request_add_side(RunRequest *request) {
  int side = request->side_count;
  request->algorithms[side] = partner_of(request, request->algorithms[side - 1]);
  request->programs[side] = (ProgramOptions){0};
  request->side_count++;
}

void request_remove_side(RunRequest *request, int side) {
  for (request->side_count--; side < request->side_count; side++) {
    request->algorithms[side] = request->algorithms[side + 1];
    request->programs[side] = request->programs[side + 1];
  }
}
