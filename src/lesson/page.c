#include "lesson/page.h"

#include "base/text.h"
#include "figure/comparison.h"

// The run that a question asks about is drawn with the answer, unless it is too large to draw.
static const Analysis *run_side(Arena *arena, const Page *page, int index, Backend backend,
                                Progress *progress, Error *error) {
  RunOptions options = exhibit_on_backend(page->side_runs.items[index].options, backend);
  const Analysis *run = NULL;
  if (options.counts_only && page->question.asked.is_side_run && page->question.asked.run == index)
    run = exhibit_run(arena, page_asked_options(page, backend), progress, &(Error){0});
  return run ? run : exhibit_run(arena, options, progress, error);
}

static bool run_sides(Arena *arena, const Page *page, Backend backend, Progress *progress,
                      PageRuns *runs, Error *error) {
  runs->side_runs = ARENA_ARRAY(arena, const Analysis *, page->side_runs.count);
  for (int i = 0; i < page->side_runs.count; i++) {
    runs->side_runs[i] = run_side(arena, page, i, backend, progress, error);
    if (!runs->side_runs[i]) return words_blame(error, page->side_runs.items[i].line);
  }
  return true;
}

bool page_run(Arena *arena, const Page *page, Backend backend, Progress *progress, PageRuns *runs,
              Error *error) {
  return exhibit_load(arena, &page->exhibit, backend, progress, &runs->exhibit, error) &&
         run_sides(arena, page, backend, progress, runs, error);
}

// NULL on failure.
static const Analysis *run_of(const PageRuns *runs, const PageValue *value, Error *error) {
  if (value->is_side_run) return runs->side_runs[value->run];
  for (int i = 0; value->saved_algorithm && i < runs->exhibit.run_count; i++) {
    const Analysis *run = runs->exhibit.runs[i];
    if (text_equal(file_base_name(run->trace->run.algorithm), value->saved_algorithm)) return run;
  }
  if (value->saved_algorithm) {
    error_set(error, ERROR_INPUT,
              "%s is not in this page's figure; give an algorithm flags, such as -n 8, for a run "
              "of its own",
              value->saved_algorithm);
    return NULL;
  }
  if (value->run < runs->exhibit.run_count) return runs->exhibit.runs[value->run];
  error_set(error, ERROR_INPUT, "this figure has no one run; write {%s of ALGORITHM -n N}",
            value->quantity.name);
  return NULL;
}

bool page_read(Arena *arena, const PageRuns *runs, const PageValue *value, QuantityValue *reading,
               Error *error) {
  *reading = (QuantityValue){.kind = READING_WORDS, .text = value->text};
  if (value->text) return true;
  const Analysis *analysis = run_of(runs, value, error);
  return (analysis && quantity_read(arena, &value->quantity, analysis, reading, error)) ||
         words_blame(error, value->line);
}

RunOptions page_asked_options(const Page *page, Backend backend) {
  RunOptions options = page->side_runs.items[page->question.asked.run].options;
  options.counts_only = false;
  return exhibit_on_backend(options, backend);
}

int page_last_frame(Arena *arena, const PageRuns *runs) {
  const Analysis *const *sides = runs->exhibit.runs;
  if (runs->exhibit.run_count == 1) return sides[0]->steps.count - 1;
  return comparison_new(arena, sides, runs->exhibit.run_count)->frames.count - 1;
}

int page_first_frame(Arena *arena, const Page *page, const PageRuns *runs, Error *error) {
  const char *step = page->exhibit.step ? page->exhibit.step : "0";
  int last = page_last_frame(arena, runs);
  int frame = text_equal(step, "last") ? last : words_count(step);
  if (runs->exhibit.run_count == 1) {
    frame = quantity_find_step(runs->exhibit.runs[0], step, error);
  } else if (frame < 0 || frame > last) {
    error_set(error, ERROR_INPUT, "these runs have no step \"%s\"; give 0 to %d, or last", step,
              last);
    frame = -1;
  }
  if (frame < 0) words_blame(error, page->exhibit.words.line);
  return frame;
}
