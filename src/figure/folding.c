#include "figure/folding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"

enum { MOST_LISTED = 6 };

typedef struct {
  int first, last;
} StepRange;

// The option has checked the list, in which any words come first.
static bool next_range(const char **list, StepRange *range) {
  char *end;
  *list += strcspn(*list, "0123456789");
  if (!**list) return false;
  range->first = range->last = (int)strtol(*list, &end, 10);
  if (*end == '-') range->last = (int)strtol(end + 1, &end, 10);
  *list = end;
  return true;
}

static bool holds(const Fold *fold, StepRange range) {
  return fold->first <= range.first && range.last <= fold->last;
}

static const Fold *smallest_holding(const Analysis *analysis, StepRange range) {
  for (int i = analysis->folds.count - 1; i >= 0; i--)
    if (holds(&analysis->folds.items[i], range)) return &analysis->folds.items[i];
  return NULL;
}

static bool is_closed_unless_listed(const FigureOptions *options, const Fold *fold) {
  return !strstr(options->unfolded, "all") &&
         (fold->starts_closed || strstr(options->folded, "all"));
}

static bool is_closed(const Analysis *analysis, const FigureOptions *options, const Fold *fold) {
  StepRange range;
  for (const char *list = options->folded; next_range(&list, &range);)
    if (holds(fold, range) && smallest_holding(analysis, range) == fold) return true;
  for (const char *list = options->unfolded; next_range(&list, &range);)
    if (holds(fold, range)) return false;
  return is_closed_unless_listed(options, fold);
}

bool folding_allows(const Analysis *analysis, const FigureOptions *options, const Fold *fold) {
  for (int i = 0; i < analysis->findings.count; i++) {
    int step = analysis->findings.items[i].step;
    if (holds(fold, (StepRange){step, step})) return false;
  }
  for (int i = 0; i < options->mark_count; i++)
    if (holds(fold, (StepRange){options->marks[i].step, options->marks[i].step + 1})) return false;
  return options->view == VIEW_ROWS && !options->overlay;
}

const Fold **folding_by_step(Arena *arena, const Analysis *analysis, const FigureOptions *options) {
  const Fold **folds = ARENA_ARRAY(arena, const Fold *, analysis->steps.count + 1);
  for (int i = 0; i < analysis->folds.count; i++) {
    const Fold *fold = &analysis->folds.items[i];
    if (folds[fold->first] || !is_closed(analysis, options, fold) ||
        !folding_allows(analysis, options, fold))
      continue;
    for (int step = fold->first; step <= fold->last; step++) folds[step] = fold;
  }
  return folds;
}

// A full list forgets its earliest entry.
static void add_to_list(char list[FOLD_LIST_SIZE], const Fold *fold) {
  char entry[32];
  size_t length = (size_t)snprintf(entry, sizeof entry, ",%d-%d", fold->first, fold->last);
  while (strlen(list) + length >= FOLD_LIST_SIZE) {
    char *first = list + strcspn(list, "0123456789"), *second = strchr(first, ',') + 1;
    memmove(first, second, strlen(second) + 1);
  }
  snprintf(list + strlen(list), FOLD_LIST_SIZE - strlen(list), "%s", entry + !*list);
}

void folding_forget_steps(FigureOptions *options) {
  options->folded[strstr(options->folded, "all") ? strlen("all") : 0] = '\0';
  options->unfolded[strstr(options->unfolded, "all") ? strlen("all") : 0] = '\0';
}

const Fold *folding_nearest(const Analysis *analysis, const FigureOptions *options, int step) {
  const Fold *nearest = NULL;
  for (int i = 0; i < analysis->folds.count; i++) {
    const Fold *fold = &analysis->folds.items[i];
    if (!holds(fold, (StepRange){step, step}) || !folding_allows(analysis, options, fold)) continue;
    if (is_closed(analysis, options, fold)) return fold;
    if (!nearest || !nearest->starts_closed || fold->starts_closed) nearest = fold;
  }
  return nearest;
}

// The folds inside it go back to how they started.
void folding_toggle(const Analysis *analysis, FigureOptions *options, const Fold *toggled) {
  const FigureOptions before = *options;
  folding_forget_steps(options);
  for (int i = 0, hidden_to = 0; i < analysis->folds.count; i++) {
    const Fold *fold = &analysis->folds.items[i];
    if (fold->last <= hidden_to) continue;
    bool closed = is_closed(analysis, &before, fold) != (fold == toggled);
    if (closed != is_closed_unless_listed(&before, fold))
      add_to_list(closed ? options->folded : options->unfolded, fold);
    if (closed || fold == toggled) hidden_to = fold->last;
  }
}

static bool check_list(const Analysis *const *runs, int count, const char *name, const char *list,
                       Error *error) {
  const Analysis *first = runs[0];
  StepRange range;
  while (next_range(&list, &range)) {
    bool is_held = false;
    for (int side = 0; side < count; side++) is_held |= smallest_holding(runs[side], range) != NULL;
    if (is_held) continue;
    Arena *scratch = arena_new();
    Text known = {.arena = scratch};
    for (int i = 0; i < int_min(first->folds.count, MOST_LISTED); i++) {
      const Fold *fold = &first->folds.items[i];
      text_printf(&known, "%s%d-%d (%s)", i ? ", " : "it has ", fold->first, fold->last,
                  fold->name);
    }
    error_of_option(error, name, "--%s asks for step %d, which is not inside a fold of %s; %s%s",
                    name, range.first, first->trace->run.title,
                    first->folds.count ? text_string(&known) : "it has none",
                    first->folds.count > MOST_LISTED ? " and more" : "");
    arena_free(scratch);
    return false;
  }
  return true;
}

bool folding_check(const Analysis *const *runs, int count, const FigureOptions *options,
                   Error *error) {
  return check_list(runs, count, "fold", options->folded, error) &&
         check_list(runs, count, "unfold", options->unfolded, error);
}

const char *folding_caption(Arena *arena, const Analysis *analysis, const Fold *fold) {
  const Step *last = &analysis->steps.items[fold->last];
  const Counters *before = &analysis->steps.items[fold->first - 1].so_far;
  if (fold->is_queue)
    return arena_printf(arena, "%s The longest queue took %s turns.", last->caption,
                        text_grouped(arena, last->so_far.span - before->span));
  // These end on the step that says what they are for.
  if (analysis->trace->launches.items[last->launch].key_bit ||
      (analysis->trace->conclusion && fold->last + 1 == analysis->steps.count))
    return last->caption;
  const char *caption =
      arena_printf(arena, "%s, steps %d to %d in one row: work %s, in a span of %s.", fold->name,
                   fold->first, fold->last, text_grouped(arena, last->so_far.work - before->work),
                   text_grouped(arena, last->so_far.span - before->span));
  return analysis->trace->program ? caption : text_capitalized(arena, caption);
}
