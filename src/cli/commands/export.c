#include "export/export.h"

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/costing.h"
#include "cli/foreground.h"
#include "cli/named_lesson.h"
#include "cli/operand_runs.h"
#include "cli/running.h"
#include "cli/terminal.h"
#include "export/lesson_deck.h"
#include "export/plot_deck.h"
#include "figure/plot/bench_figure.h"
#include "figure/plot/cost_figure.h"
#include "trace/saved_run.h"

static bool deck_of_saved_run(Invocation *invocation, const ExportOptions *options, Deck *deck,
                              Error *error) {
  Arena *arena = invocation->arena;
  SavedRuns saved;
  const Analysis *runs[MAX_SIDES];
  if (!saved_runs_read(arena, arguments_flag(invocation, "from"), &saved, error)) return false;
  for (int side = 0; side < saved.count; side++)
    runs[side] = analysis_of(arena, saved.traces[side]);
  return deck_of_runs(arena, runs, saved.count, options, deck, error);
}

static bool deck_of_named_lesson(Invocation *invocation, const ExportOptions *options, Deck *deck,
                                 Error *error) {
  Arena *arena = invocation->arena;
  RunOptions run;
  if (!running_options(invocation, NULL, &run, error)) return false;
  const Lesson *lesson =
      named_lesson_open(invocation, arguments_flag(invocation, "lesson"), run.backend, error);
  if (!lesson) return false;
  running_tell_backend(run.backend);
  const LivePage *pages =
      view_run_lesson(arena, lesson, run.backend, foreground_begin("running"), error);
  foreground_end();
  return pages && deck_of_lesson(arena, lesson, pages, options, deck, error);
}

static bool deck_of_costs(Invocation *invocation, const ExportOptions *options, Deck *deck,
                          Error *error) {
  CostOptions plot;
  CostQuery query;
  return cost_options_read(invocation->arena, &invocation->words, 0, &plot, error) &&
         costing_measure(&plot, &query, error) &&
         deck_of_plot(invocation->arena, cost_figure_page(invocation->arena, &query), options, deck,
                      error);
}

static bool deck_of_timings(Invocation *invocation, const ExportOptions *options, Deck *deck,
                            Error *error) {
  if (invocation->words.operands.count)
    return error_set(error, ERROR_INPUT, "with --bench, name what to plot as --series A,B");
  Arena *arena = invocation->arena;
  BenchResults *results = ARENA_NEW(arena, BenchResults);
  BenchFigure figure = {.results = results};
  return bench_view_read(arena, &invocation->words, arguments_flag(invocation, "bench"),
                         &figure.view, error) &&
         bench_load(arena, arguments_flag(invocation, "from"), results, error) &&
         bench_view_check(&figure.view, results, error) &&
         deck_of_plot(arena, bench_figure_page(arena, &figure), options, deck, error);
}

static bool deck_of_operands(Invocation *invocation, const ExportOptions *options, Deck *deck,
                             Error *error) {
  const Setting *stray = words_stray(&invocation->words, IN_EXPORT_RUN);
  if (stray)
    return error_of_option(error, stray->name,
                           option_find(IN_EXPORT_COST, stray->name)
                               ? "--%s is for a cost plot; add --cost"
                               : "--%s is for a plot of timings; add --bench FAMILY",
                           stray->name);
  if (invocation->words.operands.count > MAX_SIDES)
    return error_set(error, ERROR_INPUT,
                     "\"upsweep export\" did not expect \"%s\": it draws up to four runs, and "
                     "more only with --cost",
                     invocation->words.operands.items[MAX_SIDES]);
  if (!invocation->words.operands.count)
    return error_set(
        error, ERROR_INPUT,
        "\"upsweep export\" needs an algorithm, a program, --lesson NAME or --from FILE");
  const Analysis *runs[MAX_SIDES];
  int count = operand_runs_make(invocation, runs, error);
  return count && deck_of_runs(invocation->arena, runs, count, options, deck, error);
}

// What a flag exports in place of runs. The first that is given counts.
static const struct {
  const char *flag;
  OptionPlaces place;
  bool (*make)(Invocation *invocation, const ExportOptions *options, Deck *deck, Error *error);
} SOURCES[] = {{"bench", IN_EXPORT_BENCH, deck_of_timings},
               {"cost", IN_EXPORT_COST, deck_of_costs},
               {"lesson", IN_EXPORT_LESSON, deck_of_named_lesson},
               {"from", IN_EXPORT_SAVED, deck_of_saved_run}};

static bool make_deck(Invocation *invocation, const ExportOptions *options, Deck *deck,
                      Error *error) {
  for (int i = 0; i < COUNT_OF(SOURCES); i++) {
    if (!arguments_flag(invocation, SOURCES[i].flag)) continue;
    const Setting *stray = words_stray(&invocation->words, SOURCES[i].place);
    if (stray && SOURCES[i].place == IN_EXPORT_COST && option_of(OF_RUN, stray->name))
      return error_of_option(
          error, stray->name, "--%s does not apply to a cost plot%s", stray->name,
          text_equal(stray->name, "threads") ? "; --processors sets the threads" : "");
    if (stray) return arguments_exclude(invocation, SOURCES[i].flag, stray->name, error);
    if (invocation->words.operands.count && SOURCES[i].place & IN_EXPORT_FIGURE)
      return error_set(error, ERROR_INPUT, "give an algorithm or --%s, not both", SOURCES[i].flag);
    return SOURCES[i].make(invocation, options, deck, error);
  }
  return deck_of_operands(invocation, options, deck, error);
}

static bool export(Invocation *invocation, Error *error) {
  ExportOptions options = {0};
  Deck deck;
  if (!words_apply(invocation->arena, &invocation->words, OPTIONS(&options), error) ||
      (options.theme && !theme_load(invocation->arena, options.theme, error)) ||
      !export_options_check(&options, error) || !make_deck(invocation, &options, &deck, error))
    return false;

  ExportResult result;
  Progress *progress = foreground_begin("exporting");
  bool exported = export_deck(invocation->arena, &deck, &options, progress, &result, error);
  foreground_end();
  if (!exported) return false;
  terminal_message("wrote %s", result.summary);
  if (deck.notice) terminal_message("%s; --small-text fits more on each", deck.notice);
  if (result.notice) terminal_message("%s", result.notice);
  return true;
}

const Command COMMAND_EXPORT = {
    .name = "export",
    .operands = "[ALGO|FILE.cu ...]",
    .most_operands = COST_MOST_ALGORITHMS,
    .summary = "Write a run or a comparison as slides, pictures, video or a web page",
    .example = "blelloch -o blelloch.pdf",
    .places = IN_EXPORT,
    .run = export,
};
