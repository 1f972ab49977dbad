// What a stage offers for export, and the commands that repeat it.
#include <string.h>

#include "app/stage/stage.h"
#include "base/platform/filesystem.h"
#include "base/shell.h"
#include "base/text.h"

static bool make_deck(Arena *arena, const void *data, const ExportOptions *options, Deck *deck,
                      Error *error) {
  const RunSet *runs = data;
  if (runs->comparison)
    return deck_of_comparison(arena, runs->analyses[0], runs->analyses[1], options, deck, error);
  return deck_of_run(arena, runs->analyses[0], options, deck, error);
}

// More flags may follow, so the program's own arguments cannot come after a "--".
static void append_program_flags(Text *words, const ProgramOptions *program) {
  ProgramOptions bare = *program;
  bare.arguments.count = 0;
  const char *flags = program_options_flags(words->arena, &bare);
  if (*flags) text_printf(words, " %s", flags);
  for (int i = 1; i < program->paths.count; i++)
    text_printf(words, " --link %s", shell_quote(words->arena, program->paths.items[i]));
  for (int i = 0; i < program->arguments.count; i++)
    text_printf(words, " --argument=%s", shell_quote(words->arena, program->arguments.items[i]));
}

// A program goes by its file's name, without the ending.
static const char *name_of(Arena *arena, const Trace *trace) {
  const char *title = trace->run.title, *dot = strrchr(title, '.');
  if (!trace_is_whole_program(trace)) return trace->run.algorithm;
  return dot ? arena_strndup(arena, title, (size_t)(dot - title)) : title;
}

// NULL for a run that no command of these repeats.
static const char *subject_arguments(Arena *arena, const RunRequest *request) {
  if (request->saved_path) {
    const char *path = path_absolute(arena, request->saved_path);
    return arena_printf(arena, "--from %s", shell_quote(arena, path ? path : request->saved_path));
  }
  if (request->side_count == 0) return NULL;
  RunOptions options = request_options(request);
  Text words = {.arena = arena};
  for (int side = 0; side < request->side_count; side++)
    text_printf(&words, "%s%s", side ? " " : "",
                request_is_program(request, side)
                    ? shell_quote(arena, request->programs[side].paths.items[0])
                    : request->algorithms[side]->name);
  const char *flags = run_options_flags(arena, &options);
  if (*flags) text_printf(&words, " %s", flags);
  if (request_program_count(request))
    append_program_flags(&words, &request->programs[!request_is_program(request, 0)]);
  return text_string(&words);
}

bool stage_subject(const Stage *stage, Arena *arena, Subject *subject) {
  const RunSet *runs = stage->runs;
  if (!runs) return false;
  const char *name = name_of(arena, runs->analyses[0]->trace);
  if (runs->comparison)
    name = arena_printf(arena, "%s-vs-%s", name, name_of(arena, runs->analyses[1]->trace));
  // Not the stage's own account of it, which may hide an answer.
  const RunSet *as_run = job_data(stage->shown);
  *subject = (Subject){.name = name,
                       .arguments = subject_arguments(arena, &runs->request),
                       .make_deck = make_deck,
                       .data = runs,
                       .frame = stage->playback.frame,
                       .figure = &stage->figure,
                       .trace = runs->comparison ? NULL : as_run->analyses[0]->trace};
  return true;
}

bool stage_has_command(const Stage *stage) {
  return stage->runs && !stage->runs->request.saved_path && stage->runs->request.side_count > 0;
}

const char *stage_command(const Stage *stage, Arena *arena) {
  const RunRequest *request = &stage->runs->request;
  FigureOptions figure = stage->figure;
  figure.finding = 0;
  int step = stage->playback.frame;
  return arena_printf(arena, "upsweep %s %s%s%s", request->side_count > 1 ? "compare" : "show",
                      subject_arguments(arena, request), figure_options_flags(arena, &figure),
                      step ? arena_printf(arena, " --step %d", step) : "");
}
