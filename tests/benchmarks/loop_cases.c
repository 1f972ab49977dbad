// Starting and idling, with the window's own loop, as seen through its frame reports.
#include <SDL.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/desktop.h"
#include "app/platform/platform.h"
#include "base/file.h"
#include "base/platform/clock.h"
#include "base/platform/process.h"
#include "benchmarks/window.h"
#include "support/testing.h"

enum { LOOK_MICROSECONDS = 1000, PATIENCE_SECONDS = 10, IDLE_SECONDS = 2 };

// Each figure has this widget once it has a run to show.
static const char *const FIGURE_SHOWN = " figure\n";

static const char *ask_for_reports(Arena *arena) {
  const char *folder = test_folder(), *path = arena_printf(arena, "%s/frame", folder);
  setenv("UPSWEEP_FRAME_REPORT", path, 1);
  setenv("XDG_STATE_HOME", folder, 1);
  return path;
}

// Texts follow the widgets, and could end in the same word.
static bool has_before_texts(const char *report, const char *part) {
  const char *found = strstr(report, part), *texts = strstr(report, "\ntext ");
  return found && (!texts || found < texts);
}

// The first report that has `part`, or NULL.
static const char *wait_for_report(Arena *arena, const char *path, const char *part) {
  for (double end = clock_seconds() + PATIENCE_SECONDS; clock_seconds() < end;) {
    FileContents report;
    if (file_read(arena, path, 64 << 20, &report, &(Error){0}) &&
        has_before_texts(report.bytes, part))
      return report.bytes;
    usleep(LOOK_MICROSECONDS);
  }
  return NULL;
}

static bool start_program(Arena *arena, const void *command, Error *error) {
  const char *const *words = command, *path = ask_for_reports(arena);
  const char *const arguments[] = {UPSWEEP_PROGRAM, words[0], words[1],    "--backend",
                                   "cpu",           "--size", "1920x1080", NULL};
  Process *process = process_start(arena, (ProcessOptions){.arguments = arguments}, error);
  if (!process) return false;
  bool shown = wait_for_report(arena, path, FIGURE_SHOWN) != NULL;
  ProcessResult result;
  process_stop(process);
  return process_finish(process, &result, error) &&
         (shown || error_set(error, ERROR_MACHINE, "no figure was shown; is there a display?"));
}

const BenchmarkCase START_CASES[] = {
    {"start to first figure, show blelloch", start_program,
     (const char *const[]){"show", "blelloch"}, .target = 300},
    {"start to first figure, lesson blelloch", start_program,
     (const char *const[]){"lesson", "blelloch"}, .target = 300},
    {0},
};

typedef struct {
  Arena *arena;
  const char *path;
  bool watched;
  double redraws, percent_of_core;
} Watch;

// Its first line is "frame X Y WIDTH HEIGHT NUMBER ...".
static double frame_number(const char *report) {
  char *rest = strchr(report, ' ');
  double number = 0;
  for (int i = 0; i < 5; i++) number = strtod(rest, &rest);
  return number;
}

static void *watch_idling(void *data) {
  Watch *watch = data;
  if (!wait_for_report(watch->arena, watch->path, FIGURE_SHOWN)) return NULL;
  sleep(1);  // For the display's events about a new window.
  const char *before = wait_for_report(watch->arena, watch->path, "");
  Moment start = moment_now();
  sleep(IDLE_SECONDS);
  Moment end = moment_now();
  watch->redraws =
      frame_number(wait_for_report(watch->arena, watch->path, "")) - frame_number(before);
  watch->percent_of_core = 100 * (end.cpu - start.cpu) / (end.clock - start.clock);
  watch->watched = true;
  SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
  platform_wake();
  return NULL;
}

static bool idle(Samples *samples, const void *counts_redraws, Error *error) {
  Watch watch = {.arena = samples->arena, .path = ask_for_reports(samples->arena)};
  AppStart start = window_start("blelloch", NULL, 1024);
  pthread_t watcher;
  if (pthread_create(&watcher, NULL, watch_idling, &watch) != 0)
    return error_set(error, ERROR_MACHINE, "cannot start a thread");
  bool ran = desktop_run(&start, error);
  pthread_join(watcher, NULL);
  ARRAY_PUSH(samples->arena, samples->values,
             counts_redraws ? watch.redraws : watch.percent_of_core);
  return ran && (watch.watched || error_set(error, ERROR_MACHINE, "the window closed early"));
}

const BenchmarkCase IDLE_CASES[] = {
    {"idle for 2 s, redraws", .argument = "redraws", 0, idle, ""},
    {"idle for 2 s, share of a core", .target = 1, idle, "%"},
    {0},
};
