// What a stage offers for export, and the commands that repeat it.
#include <string.h>

#include "app/stage/stage.h"
#include "app/stage/view_controls.h"
#include "base/platform/filesystem.h"
#include "base/shell.h"
#include "base/text.h"

static bool make_deck(Arena *arena, const void *data, const ExportOptions *options, Deck *deck,
                      Error *error) {
  const RunSet *runs = data;
  return deck_of_runs(arena, runs->analyses, runs->side_count, options, deck, error);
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
  options_append_flags(&words, OPTIONS(&options));
  if (request_program_count(request))
    options_append_flags(&words, OPTIONS(&request->programs[request_first_program(request)]));
  return text_string(&words);
}

bool stage_subject(const Stage *stage, Arena *arena, Subject *subject) {
  const RunSet *runs = stage->runs;
  if (!runs) return false;
  const char *name = name_of(arena, runs->analyses[0]->trace);
  for (int side = 1; side < runs->side_count; side++)
    name = arena_printf(arena, "%s-vs-%s", name, name_of(arena, runs->analyses[side]->trace));
  // Not the stage's own account of it, which may hide an answer.
  const RunSet *as_run = job_data(stage->shown);
  *subject = (Subject){.name = name,
                       .arguments = subject_arguments(arena, &runs->request),
                       .make_deck = make_deck,
                       .data = runs,
                       .frame = stage->playback.frame,
                       .figure = &stage->figure,
                       .views = view_controls_choice(stage),
                       .saved.count = runs->side_count};
  for (int side = 0; side < runs->side_count; side++)
    subject->saved.traces[side] = as_run->analyses[side]->trace;
  return true;
}

bool stage_has_command(const Stage *stage) {
  return stage->runs && !stage->runs->request.saved_path && stage->runs->request.side_count > 0;
}

const char *stage_command(const Stage *stage, Arena *arena) {
  const RunRequest *request = &stage->runs->request;
  WindowOptions window = {.step = stage->playback.frame, .figure = stage->figure};
  window.figure.finding = 0;
  Text command = {.arena = arena};
  text_printf(&command, "upsweep %s %s", request->side_count > 1 ? "compare" : "show",
              subject_arguments(arena, request));
  options_append_flags(&command, OPTIONS(&window.figure));
  options_append_flags(&command, OPTIONS(&window));
  return text_string(&command);
}
