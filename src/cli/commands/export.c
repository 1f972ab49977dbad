#include "export/export.h"

#include "analysis/verdict.h"
#include "app/stage/runs.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/bench_plot.h"
#include "cli/costing.h"
#include "cli/foreground.h"
#include "cli/programs.h"
#include "cli/running.h"
#include "cli/terminal.h"
#include "export/lesson_deck.h"
#include "export/plot_deck.h"
#include "figure/plot/bench_figure.h"
#include "figure/plot/cost_figure.h"
#include "lesson/course.h"
#include "trace/saved_run.h"

static const FlagGroup EXPORT_FLAGS = {"What to write", export_option_count, export_option_at};

static bool read_options(const Invocation *invocation, ExportOptions *options, Error *error) {
  for (int i = 0; i < invocation->flags.count; i++) {
    GivenFlag flag = invocation->flags.items[i];
    if (export_option_find(flag.name) &&
        !export_options_set(invocation->arena, options, flag.name, flag.value, error))
      return false;
  }
  ExportFormat format;
  return export_options_check(options, &format, error);
}

// For a source that says by itself what is run.
static bool refuse_run_choices(const Invocation *invocation, const char *source, bool runs_kernels,
                               Error *error) {
  if (invocation->operands.count)
    return error_set(error, ERROR_INPUT, "give an algorithm or --%s, not both", source);
  for (int i = 0; i < run_option_count(); i++) {
    const char *name = run_option_at(i)->name;
    if (runs_kernels && text_equal(name, "backend")) continue;
    if (!arguments_exclude(invocation, source, name, error)) return false;
  }
  return true;
}

static bool deck_of_saved_run(Invocation *invocation, const ExportOptions *options, Deck *deck,
                              Error *error) {
  Arena *arena = invocation->arena;
  Trace *trace;
  return refuse_run_choices(invocation, "from", false, error) &&
         saved_run_read(arena, arguments_flag(invocation, "from"), &trace, error) &&
         deck_of_run(arena, analysis_of(arena, trace), options, deck, error);
}

static bool deck_of_named_lesson(Invocation *invocation, const ExportOptions *options, Deck *deck,
                                 Error *error) {
  Arena *arena = invocation->arena;
  RunOptions run;
  if (!arguments_exclude(invocation, "lesson", "from", error) ||
      !refuse_run_choices(invocation, "lesson", true, error) ||
      !running_options(invocation, NULL, &run, error))
    return false;
  const Lesson *lesson = course_open(arena, arguments_flag(invocation, "lesson"), error);
  if (!lesson) return false;
  running_tell_backend(run.backend);
  const LivePage *pages =
      view_run_lesson(arena, lesson, run.backend, foreground_begin("running"), error);
  foreground_end();
  return pages && deck_of_lesson(arena, lesson, pages, options, deck, error);
}

static bool deck_of_operands(Invocation *invocation, const ExportOptions *options, Deck *deck,
                             Error *error) {
  Arena *arena = invocation->arena;
  RunOptions runs[2];
  const Analysis *left, *right;
  if (!running_refuse_counts_only(invocation, error) ||
      !running_options_of_operands(invocation, runs, error) ||
      !running_analyse(arena, &runs[0], &left, error))
    return false;
  if (invocation->operands.count == 1) return deck_of_run(arena, left, options, deck, error);
  return running_analyse(arena, &runs[1], &right, error) &&
         deck_of_comparison(arena, left, right, options, deck, error);
}

static bool deck_of_programs(Invocation *invocation, const ExportOptions *options, Deck *deck,
                             Error *error) {
  RunRequest request;
  RunSet runs;
  if (!running_refuse_counts_only(invocation, error) ||
      !programs_request(invocation, &request, error))
    return false;
  // Only one can have the input, and a second would wait for its own.
  request.programs[!request_is_program(&request, 0)].reads_input =
      request_program_count(&request) == 1;
  bool made = runs_make(invocation->arena, &request, foreground_begin("running"), &runs, error);
  foreground_end();
  if (!made) return false;
  if (runs.notice) terminal_message("%s", runs.notice);
  for (int side = 0; side < runs.side_count; side++) {
    const Trace *trace = runs.analyses[side]->trace;
    if (trace->program)
      terminal_message("%s: %s", trace->run.title, verdict_of(invocation->arena, trace).headline);
  }
  return deck_of_comparison(invocation->arena, runs.analyses[0], runs.analyses[1], options, deck,
                            error);
}

static bool deck_of_costs(const Invocation *invocation, const ExportOptions *options, Deck *deck,
                          Error *error) {
  if (!arguments_exclude(invocation, "cost", "from", error) ||
      !arguments_exclude(invocation, "cost", "lesson", error) ||
      !arguments_exclude(invocation, "cost", "worksheet", error))
    return false;
  for (int i = 0; i < figure_option_count(); i++)
    if (!arguments_exclude(invocation, "cost", figure_option_at(i)->name, error)) return false;
  CostOptions plot;
  CostQuery query;
  return costing_options(invocation, &plot, error) && costing_measure(&plot, &query, error) &&
         deck_of_plot(invocation->arena, cost_figure_page(invocation->arena, &query), options, deck,
                      error);
}

static bool applies_to_timings(const char *name) {
  if (figure_option_find(name) || text_equal(name, "worksheet")) return false;
  return export_option_find(name) || bench_view_option_find(name) || text_equal(name, "bench") ||
         text_equal(name, "from");
}

static bool deck_of_timings(const Invocation *invocation, const ExportOptions *options, Deck *deck,
                            Error *error) {
  if (invocation->operands.count)
    return error_set(error, ERROR_INPUT, "with --bench, name what to plot as --series A,B");
  for (int i = 0; i < invocation->flags.count; i++)
    if (!applies_to_timings(invocation->flags.items[i].name))
      return arguments_exclude(invocation, "bench", invocation->flags.items[i].name, error);
  Arena *arena = invocation->arena;
  BenchResults *results = ARENA_NEW(arena, BenchResults);
  BenchFigure figure = {.results = results};
  return bench_plot_view(invocation, arguments_flag(invocation, "bench"), &figure.view, error) &&
         bench_load(arena, arguments_flag(invocation, "from"), results, error) &&
         bench_view_check(&figure.view, results, error) &&
         deck_of_plot(arena, bench_figure_page(arena, &figure), options, deck, error);
}

static bool make_deck(Invocation *invocation, const ExportOptions *options, Deck *deck,
                      Error *error) {
  if (arguments_flag(invocation, "bench")) return deck_of_timings(invocation, options, deck, error);
  if (arguments_flag(invocation, "series"))
    return error_set(error, ERROR_INPUT, "--series is for a plot of timings; add --bench FAMILY");
  if (!costing_refuse_strays(invocation, error)) return false;
  if (arguments_flag(invocation, "cost")) return deck_of_costs(invocation, options, deck, error);
  if (invocation->operands.count > 2)
    return error_set(error, ERROR_INPUT,
                     "\"upsweep export\" did not expect \"%s\": it draws one run or two, and "
                     "more only with --cost",
                     invocation->operands.items[2]);
  if (arguments_flag(invocation, "lesson"))
    return deck_of_named_lesson(invocation, options, deck, error);
  if (arguments_flag(invocation, "from"))
    return deck_of_saved_run(invocation, options, deck, error);
  if (programs_named(invocation)) return deck_of_programs(invocation, options, deck, error);
  if (invocation->operands.count) return deck_of_operands(invocation, options, deck, error);
  return error_set(
      error, ERROR_INPUT,
      "\"upsweep export\" needs an algorithm, a program, --lesson NAME or --from FILE");
}

static bool export(Invocation *invocation, Error *error) {
  ExportOptions options = {0};
  Deck deck;
  if (!read_options(invocation, &options, error) || !make_deck(invocation, &options, &deck, error))
    return false;

  ExportResult result;
  Progress *progress = foreground_begin("exporting");
  bool exported = export_deck(invocation->arena, &deck, &options, progress, &result, error);
  foreground_end();
  if (!exported) return false;
  terminal_message("wrote %s", result.summary);
  if (result.notice) terminal_message("%s", result.notice);
  return true;
}

static const OptionInfo FLAGS[] = {
    {"lesson", "NAME|FILE.md", "Export a whole lesson: its pages, questions, answers and cards"},
    {"from", "FILE", "Export a saved run, in place of running an algorithm"},
    {"cost", NULL, "Export a plot of what the algorithms cost, as \"upsweep cost\" shows it"},
    {"bench", "FAMILY",
     "Export the recorded timings of reduce, scan or pack, or with --from, those that \"upsweep "
     "bench --json\" wrote"},
    {0},
};

const Command COMMAND_EXPORT = {
    .name = "export",
    .operands = "[ALGO|FILE.cu [ALGO|FILE.cu]]",
    .most_operands = COST_MOST_ALGORITHMS,
    .summary = "Write a run or a comparison as slides, pictures, video or a web page",
    .example = "blelloch -o blelloch.pdf",
    .flags = FLAGS,
    .groups = {&EXPORT_FLAGS, &RUNNING_FLAGS, &PROGRAM_FLAGS, &COSTING_OWN_FLAGS,
               &BENCH_PLOT_FLAGS},
    .run = export,
};
