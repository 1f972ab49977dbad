// Finds the runs of steps that a figure can draw as one row: the parts that a plan names, phases,
// and launches. They nest; one that would straddle another is left out.
#include <stdlib.h>
#include <string.h>

#include "analysis/stages.h"
#include "base/text.h"

typedef enum { LEVEL_PART, LEVEL_PHASE, LEVEL_LAUNCH, LEVEL_COUNT } FoldLevel;

typedef struct {
  AnalysisBuild *build;
  const Step *steps;
  int *owners[LEVEL_COUNT];  // For each step and one more: its fold of that level, from 1.
} Finder;

static const Launch *launch_of(const Finder *finder, int step) {
  return &finder->build->trace->launches.items[finder->steps[step].launch];
}

static const char *name_of(const Finder *finder, FoldLevel level, int step) {
  if (level == LEVEL_PHASE) return finder->steps[step].phase;
  return level == LEVEL_PART ? launch_of(finder, step)->part : launch_of(finder, step)->kernel;
}

static bool continues(const Finder *finder, FoldLevel level, int step) {
  if (level == LEVEL_LAUNCH) return finder->steps[step].launch == finder->steps[step - 1].launch;
  const char *name = name_of(finder, level, step), *before = name_of(finder, level, step - 1);
  return name && before && text_equal(name, before);
}

static bool straddles(const int *owners, int first, int last) {
  return owners[first] != owners[last] && ((owners[first] && owners[first - 1] == owners[first]) ||
                                           (owners[last] && owners[last + 1] == owners[last]));
}

static bool is_queue(const Analysis *analysis, int first, int last) {
  const Step *end = &analysis->steps.items[last];
  for (int w = analysis->steps.items[first].first_write; w < end->first_write + end->write_count;
       w++)
    if (!analysis->writes.items[w].atomic) return false;
  return true;
}

// Whether `name` is one of those between the commas of `list`, which may be NULL.
static bool is_listed(const char *list, const char *name) {
  for (size_t length; list && *list; list += length + (list[length] == ',')) {
    length = strcspn(list, ",");
    if (length == strlen(name) && strncmp(list, name, length) == 0) return true;
  }
  return false;
}

static void add_fold(Finder *finder, FoldLevel level, int first, int last) {
  Analysis *analysis = finder->build->analysis;
  const char *name = name_of(finder, level, first), *folded = analysis->trace->run.folded_phases;
  bool starts_closed = level == LEVEL_PHASE
                           ? is_listed(folded, name)
                           : finder->owners[LEVEL_PART][first] || level == LEVEL_PART;
  for (int earlier = 0; earlier < (int)level; earlier++) {
    const int *owners = finder->owners[earlier];
    if (straddles(owners, first, last)) return;
    const Fold *same = owners[first] ? &analysis->folds.items[owners[first] - 1] : NULL;
    if (same && same->first == first && same->last == last) return;
  }
  if (first == 1 && last == analysis->steps.count - 1 && !starts_closed) return;
  // A catalog's launch is known by what it does, such as "scan", better than by its kernel.
  if (level == LEVEL_LAUNCH &&
      text_equal(finder->steps[last].phase, finder->steps[last - 1].phase) && last - first > 1 &&
      text_equal(finder->steps[last].phase, finder->steps[first + 1].phase))
    name = finder->steps[last].phase;
  ARRAY_PUSH(finder->build->arena, analysis->folds,
             (Fold){first, last, name, starts_closed, level == LEVEL_PHASE,
                    is_queue(analysis, first, last)});
  for (int step = first; step <= last; step++) finder->owners[level][step] = analysis->folds.count;
}

static int compare_folds(const void *left, const void *right) {
  const Fold *a = left, *b = right;
  return a->first != b->first ? a->first - b->first : b->last - a->last;
}

void stage_folds(AnalysisBuild *build) {
  Analysis *analysis = build->analysis;
  Finder finder = {.build = build, .steps = analysis->steps.items};
  int count = analysis->steps.count;
  for (FoldLevel level = 0; level < LEVEL_COUNT; level++) {
    finder.owners[level] = ARENA_ARRAY(build->scratch, int, count + 1);
    for (int first = 1, last = 1; first < count; first = ++last) {
      while (last + 1 < count && continues(&finder, level, last + 1)) last++;
      if (last > first) add_fold(&finder, level, first, last);
    }
  }
  if (analysis->folds.count)
    qsort(analysis->folds.items, (size_t)analysis->folds.count, sizeof(Fold), compare_folds);
}
