// Every reading gets a few easy inputs. Only those that pass them get the awkward ones.
#include "check/readings.h"

#include "base/integers.h"
#include "base/text.h"
#include "catalog/catalog.h"

enum { USUAL_BLOCK = 256, USUAL_SIDE = 16, MOST_SURVEYS = 6 };

#define EXTREMES "max min largest smallest"

typedef struct {
  KernelReading reading;
  bool is_likely;  // Or else it goes against the options, and can only be a hint.
  TrialArray easy;
  int score;  // One if its easy answers are right, and two if they show no other fault.
} Candidate;

enum { SCORE_RIGHT = 1, SCORE_SOUND = 2, SCORE_PASSES = 3 };

typedef struct {
  const CheckTarget *target;
  const CheckOptions *given;
  OwnLaunch own;
  uint32_t written;
  ARRAY(CheckOptions) shapes;
  ARRAY(Candidate *) candidates;  // The likeliest first.
} Search;

static bool name_has(const CheckTarget *target, const char *parts) {
  return name_contains(name_plain(target->arena, target->name), parts);
}

static CheckKind named_kind(const CheckTarget *target) {
  if (target->uses_y || name_has(target, "row col mat dot squar abs norm segment hist"))
    return CHECK_NONE;
  if (name_has(target, "excl prescan blelloch")) return CHECK_SCAN_EXCLUSIVE;
  if (name_has(target, "scan prefix steele kogge cumsum cumulative")) return CHECK_SCAN_INCLUSIVE;
  return name_has(target, "reduc sum " EXTREMES) ? CHECK_REDUCE : CHECK_NONE;
}

static Op named_op(const CheckTarget *target) {
  return name_has(target, "max largest")    ? OP_MAX
         : name_has(target, "min smallest") ? OP_MIN
         : name_has(target, "prod mul")     ? OP_MUL
                                            : OP_ADD;
}

static void add_shape(Search *search, CheckOptions shape, int block, int block_y, int items) {
  shape.run.block = block;
  shape.block_y = block_y;
  shape.run.items = items > 1 ? items : 0;
  if (block * int_max(block_y, 1) > MAX_BLOCK_THREADS) return;
  for (int i = 0; i < search->shapes.count; i++) {
    const CheckOptions *other = &search->shapes.items[i];
    if (other->run.block == block && other->run.items == shape.run.items &&
        other->host_arrays == shape.host_arrays && other->rows_along_x == shape.rows_along_x &&
        other->powers_of_two == shape.powers_of_two)
      return;
  }
  ARRAY_PUSH(search->target->arena, search->shapes, shape);
}

// The likeliest first; 0 is one block that grows with the input.
static IntArray likely_blocks(const Search *search, bool is_flat) {
  const CheckTarget *target = search->target;
  Arena *arena = target->arena;
  IntArray blocks = {0};
  int known = search->given->run.block ? search->given->run.block : target->template_block;
  bool has_blocks = target->kernel->uses_block_index;
  if (!known && !search->own.is_one_block) known = search->own.threads;
  ARRAY_PUSH(arena, blocks,
             known                                            ? known
             : !is_flat && has_blocks && !search->given->grid ? USUAL_SIDE
                                                              : 0);
  if (known || search->given->grid) return blocks;
  if (search->own.threads) ARRAY_PUSH(arena, blocks, search->own.threads);
  for (int block = MAX_BLOCK_THREADS; block > 2; block /= 2)
    if (outline_mentions(&target->outline, NULL, arena_printf(arena, "%d", block)))
      ARRAY_PUSH(arena, blocks, block);
  if (has_blocks) ARRAY_PUSH(arena, blocks, USUAL_BLOCK);
  return blocks;
}

static void list_shapes(Search *search, CheckOptions base) {
  const CheckTarget *target = search->target;
  if (!target->is_kernel) {
    add_shape(search, base, 0, 0, 0);
    base.host_arrays = true;
    add_shape(search, base, 0, 0, 0);
    return;
  }
  bool is_flat = reading_is_flat(&(KernelReading){.target = target, .options = base});
  IntArray blocks = likely_blocks(search, is_flat);
  const int items[] = {base.run.items ? base.run.items : search->own.items, 1, 2, 4};
  for (int k = 0; k < (base.run.items || base.grid || !is_flat ? 1 : COUNT_OF(items)); k++)
    for (int i = 0; i < blocks.count; i++) {
      int block = blocks.items[i];
      int block_y = is_flat || base.block_y                   ? base.block_y
                    : i || block * block <= MAX_BLOCK_THREADS ? block
                                                              : 1;
      add_shape(search, base, block, block_y, items[k]);
      CheckOptions turned = base;
      turned.rows_along_x = true;
      if (!is_flat) add_shape(search, turned, block, block_y, items[k]);
    }
  // A program that launches one block on a power of two may mean the kernel for no other length.
  base.powers_of_two = true;
  if (search->own.is_one_block && !search->given->kind && int_is_power_of_two(search->own.threads))
    add_shape(search, base, 0, 0, search->own.items);
}

static void add_candidate(Search *search, const CheckOptions *options, bool is_likely) {
  Candidate *candidate = ARENA_NEW(search->target->arena, Candidate);
  *candidate = (Candidate){.reading = {.target = search->target, .options = *options},
                           .is_likely = is_likely};
  if (binding_make(search->target, options, search->written, &candidate->reading.binding,
                   &(Error){0}))
    ARRAY_PUSH(search->target->arena, search->candidates, candidate);
}

// The first kind and operator are those of `shape`.
static void list_candidates(Search *search, CheckOptions shape, bool with_hints) {
  const CheckTarget *target = search->target;
  const CheckOptions first = shape;
  bool kind_is_open = !search->given->kind && !name_has(target, "excl incl reduc");
  bool op_is_open = !search->given->kind && !search->given->run.op && !first.run.op &&
                    !name_has(target, "sum add");
  add_candidate(search, &shape, true);
  for (shape.kind = CHECK_REDUCE; shape.kind < CHECK_NONE && first.kind != CHECK_NONE; shape.kind++)
    for (shape.run.op = OP_ADD; shape.run.op <= OP_MIN; shape.run.op++) {
      bool same_kind = shape.kind == first.kind, same_op = shape.run.op == first.run.op;
      bool is_likely = (same_kind || kind_is_open) && (same_op || op_is_open);
      if ((same_kind && same_op) || (shape.kind == CHECK_REDUCE && !same_kind)) continue;
      if (is_likely || (with_hints && same_kind != same_op))
        add_candidate(search, &shape, is_likely);
    }
}

// With no answer to compare, a launch of too few threads would pass by doing too little.
static bool reads_whole_input(const Trial *trial) {
  const Trace *trace = trial->job.trace;
  if (!trace->program->is_drawn_whole) return false;
  bool *is_read = ARENA_ARRAY(trial->reading->target->arena, bool, trial->n);
  int count = 0;
  for (int id = 1; id < trace->events.count; id++) {
    const Event *event = &trace->events.items[id];
    if (!event_is_access(event) || trace->buffers.items[event->buffer].role != ROLE_INPUT ||
        event->index < 0 || event->index >= trial->n)
      continue;
    count += !is_read[event->index];
    is_read[event->index] = true;
  }
  return count == trial->n;
}

static bool score_candidates(Search *search, Error *error) {
  TrialArray all = {0};
  for (int i = 0; i < search->candidates.count; i++) {
    Candidate *candidate = search->candidates.items[i];
    const CheckOptions *options = &candidate->reading.options;
    candidate->easy = survey_easy_trials(&candidate->reading);
    bool adds_items = options->run.items != search->shapes.items[0].run.items;
    for (int k = 0; k < candidate->easy.count; k++) {
      if (options->kind == CHECK_NONE && adds_items)
        candidate->easy.items[k]->job.call.most_events = 0;
      ARRAY_PUSH(search->target->arena, all, candidate->easy.items[k]);
    }
  }
  if (!trial_run_all(&all, false, false, error)) return false;
  for (int i = 0; i < search->candidates.count; i++) {
    Candidate *candidate = search->candidates.items[i];
    candidate->score = candidate->easy.count ? SCORE_PASSES : 0;
    for (int k = 0; k < candidate->easy.count; k++) {
      const Trial *trial = candidate->easy.items[k];
      if (!trial->is_right) candidate->score &= ~SCORE_RIGHT;
      if (trial->fault && trial->fault->kind != FINDING_WRONG_RESULT)
        candidate->score &= ~SCORE_SOUND;
      if (trial->job.call.most_events == 0 && !reads_whole_input(trial)) candidate->score = 0;
    }
  }
  return true;
}

// The flags that `options` has beyond `base`, each after a space.
static const char *flags_beyond(Arena *arena, const CheckOptions *options,
                                const CheckOptions *base) {
  Text flags = {.arena = arena};
  if (options->kind != base->kind) text_printf(&flags, " --as %s", CHECK_KIND_NAMES[options->kind]);
  if (options->run.op != base->run.op) text_printf(&flags, " --op %s", OP_NAMES[options->run.op]);
  if (options->run.block != base->run.block && options->run.block)
    text_printf(&flags, options->block_y ? " --block %dx%d" : " --block %d", options->run.block,
                options->block_y);
  if (options->run.items != base->run.items)
    text_printf(&flags, " --items %d", int_max(options->run.items, 1));
  if (options->rows_along_x != base->rows_along_x) text_append(&flags, " --rows-along-x");
  if (options->host_arrays != base->host_arrays) text_append(&flags, " --host-arrays");
  if (options->powers_of_two != base->powers_of_two) text_append(&flags, " --powers-of-two");
  return text_string(&flags);
}

// One block of a fixed size would try a kernel that knows neither n nor blockIdx on one length
// alone.
static bool is_worth_trying(const Candidate *candidate, const Candidate *first, OwnLaunch own) {
  const KernelReading *reading = &candidate->reading;
  bool has_one_length = reading->options.run.block && !reading->binding.is_told_size &&
                        !reading->target->kernel->uses_block_index;
  // Without blockIdx, further blocks would only do the first one's work again.
  if (reading->target->is_kernel && !reading->target->kernel->uses_block_index &&
      candidate->easy.count && ARRAY_LAST(candidate->easy)->blocks > 1 && !reading->options.grid)
    return false;
  return candidate->is_likely && !(has_one_length && first->score == SCORE_PASSES &&
                                   reading->options.run.block != own.threads);
}

// Passing counts only on numbers like those that failed: fractions, say, may be the cause.
static bool passes_powers_of_two(const Survey *survey) {
  int passed = 0;
  for (int i = 0; i < survey->trials.count; i++) {
    const Trial *trial = survey->trials.items[i];
    if (!int_is_power_of_two(trial->n) || trial->n < survey->reading->options.run.items) continue;
    if (trial->fault) return false;
    passed += trial->pattern == survey->failed->pattern;
  }
  return passed > 2;
}

static void add_hints(const Search *search, Survey *survey) {
  const KernelReading *reading = survey->reading;
  const CheckTarget *target = search->target;
  Arena *arena = target->arena;
  if (trial_find(survey->failed, FINDING_UNINITIALIZED_READ) && target->kernel->uses_barriers &&
      !target->kernel->shared_bytes && !target->kernel->uses_dynamic_shared &&
      target->kernel->local_bytes)
    notes_add(arena, &survey->notes,
              "Its array is not declared __shared__, so each thread has its own and sees nothing "
              "that the others write.");
  if (reading->options.kind == CHECK_REDUCE && target->is_kernel && survey->failed->blocks > 1 &&
      trial_find(survey->failed, FINDING_WRONG_RESULT))
    notes_add(arena, &survey->notes,
              "The result combines what each of the %d blocks left in %s, as a host would.",
              survey->failed->blocks,
              binding_has(&reading->binding, ARGUMENT_INOUT) ? "the first cell of its tile"
                                                             : "its own cell of the output");
  if (!reading->options.powers_of_two && !reading->binding.is_table &&
      passes_powers_of_two(survey)) {
    notes_add(arena, &survey->notes,
              "It passes on every power of two%s that was tried. If it is meant only for those, "
              "check it with --powers-of-two.",
              reading->options.run.items
                  ? arena_printf(arena, " from %d on", reading->options.run.items)
                  : "");
    return;
  }
  for (int i = 0;
       i < search->candidates.count && survey->failed->fault->kind == FINDING_WRONG_RESULT; i++) {
    const Candidate *hint = search->candidates.items[i];
    if (hint->is_likely || hint->score != SCORE_PASSES || ARRAY_LAST(hint->easy)->n < 2) continue;
    notes_add(arena, &survey->notes,
              "With%s it passes on %d numbers. If that is how it is meant to run, check it so.",
              flags_beyond(arena, &hint->reading.options, &reading->options),
              ARRAY_LAST(hint->easy)->n);
    return;
  }
}

static bool try_others(Search *search, Survey *survey, bool *passes_easily, Error *error) {
  Arena *arena = search->target->arena;
  const Survey usual = *survey;
  for (int i = 0; i < search->shapes.count; i++)
    list_candidates(search, search->shapes.items[i], i == 0);
  // A "sum" that overruns a cell for each block may be one of pairs, or leave one for each thread.
  CheckOptions unjudged = search->shapes.items[0];
  if (!search->given->kind && unjudged.kind == CHECK_REDUCE && search->target->is_kernel &&
      trial_find(usual.failed, FINDING_OUT_OF_BOUNDS)) {
    unjudged.kind = CHECK_NONE;
    int at = search->candidates.count;
    add_candidate(search, &unjudged, true);
    if (search->candidates.count > at)
      search->candidates.items[at]->reading.has_output_a_thread = true;
  }
  if (!score_candidates(search, error)) return false;
  const Candidate *first = search->candidates.items[0], *best = first;
  for (int i = 1, surveys = 0;
       i < search->candidates.count && survey->failed && surveys < MOST_SURVEYS; i++) {
    const Candidate *candidate = search->candidates.items[i];
    // With a fault in both, only a right answer makes one reading likelier than another.
    bool is_closer = candidate->score > best->score &&
                     (candidate->score & SCORE_RIGHT || candidate->reading.options.host_arrays);
    if (!is_worth_trying(candidate, first, search->own) ||
        (candidate->score != SCORE_PASSES && !is_closer))
      continue;
    Survey other;
    surveys++;
    if (!survey_run(&candidate->reading, &other, error)) return false;
    if (!other.trials.count || (other.failed ? !is_closer : candidate->score != SCORE_PASSES))
      continue;
    best = candidate;
    *survey = other;
  }
  *passes_easily = best->score & SCORE_SOUND;
  CheckOptions as_launched = first->reading.options;
  if (best->reading.options.run.block == search->own.threads)
    as_launched.run.block = search->own.threads;
  const char *flags = flags_beyond(arena, &best->reading.options, &as_launched);
  if (*flags)
    notes_add(arena, &survey->notes, "It was checked with%s, %s. Without that it fails on %s.",
              flags, survey->failed ? "which comes closest" : "which passes",
              text_count(arena, usual.failed->n, "number"));
  if (survey->failed && !search->given->run.drop_barrier) add_hints(search, survey);
  return true;
}

static bool choose_first(Search *search, CheckKind kind, KernelReading *first, Error *error) {
  CheckOptions base = *search->given;
  if (!base.kind && !base.run.op && kind != CHECK_NONE) base.run.op = named_op(search->target);
  base.kind = kind;
  search->shapes.count = 0;
  list_shapes(search, base);
  first->options = search->shapes.items[0];
  return binding_make(search->target, &first->options, search->written, &first->binding, error);
}

// Softmax, argmax and pooling are named for the largest too. So such a name is believed only of a
// kernel that finds it on easy inputs.
static bool doubt_name(Search *search, KernelReading *first, Error *error) {
  if (first->options.kind != CHECK_REDUCE || name_has(search->target, "reduc sum")) return true;
  for (int i = 0; i < search->shapes.count; i++)
    add_candidate(search, &search->shapes.items[i], true);
  if (!score_candidates(search, error)) return false;
  bool is_borne_out = false;
  for (int i = 0; i < search->candidates.count; i++)
    is_borne_out |= search->candidates.items[i]->score & SCORE_RIGHT &&
                    ARRAY_LAST(search->candidates.items[i]->easy)->n > 2;
  search->candidates.count = 0;
  return is_borne_out || choose_first(search, CHECK_NONE, first, error);
}

bool readings_survey(const CheckTarget *target, const CheckOptions *given, OwnLaunch own,
                     Survey *survey, bool *passes_easily, Error *error) {
  Search search = {.target = target, .given = given, .own = own};
  KernelReading *first = ARENA_NEW(target->arena, KernelReading);
  *first = (KernelReading){.target = target};
  list_shapes(&search, *given);
  if (!binding_find_written(target, &search.shapes.items[0], &search.written, error) ||
      !choose_first(&search, given->kind ? given->kind : named_kind(target), first, error))
    return false;
  // With a second input or a table, a "sum" is of something else.
  bool is_other = binding_has(&first->binding, ARGUMENT_WITH) || first->binding.is_table;
  if (!given->kind && !(is_other ? choose_first(&search, CHECK_NONE, first, error)
                                 : doubt_name(&search, first, error)))
    return false;
  *passes_easily = true;
  if (!survey_check_input(first, error) || !survey_run(first, survey, error)) return false;
  if (!survey->trials.count)
    return error_set(error, ERROR_INPUT, "no input of up to %d numbers fits %s",
                     given->max_n ? int_min(given->max_n, MAX_TRACED_N) : MAX_TRACED_N,
                     reading_call(target->arena, first));
  return !survey->failed || trial_find(survey->failed, FINDING_TIMEOUT) ||
         try_others(&search, survey, passes_easily, error);
}
