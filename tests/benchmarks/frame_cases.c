// From an input to pixels on the display, and the memory that the window holds.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/stage/threads/inspector.h"
#include "base/integers.h"
#include "benchmarks/window.h"

enum { MOST_STEPS = 10, ZOOM_NOTCHES = 8, WARM_RERUNS = 10, RERUNS = 1000 };

typedef enum { KEYS, ANIMATION, ZOOM, WHOLE_STEPS } Timed;

typedef struct {
  Timed timed;
  int n;
} Exercise;

static void step_through(TimedWindow *window, int steps, Samples *keys, Samples *animation) {
  const Playback *playback = &window->stage->playback;
  for (int i = 0; i < steps && playback->frame < playback->count - 1; i++) {
    window_frame(window, key_input("Right"), keys);
    while (animation && playback->moving) window_frame(window, (Input){0}, animation);
  }
  for (int i = 0; i < steps && playback->frame > 0; i++)
    window_frame(window, key_input("Left"), keys);
}

// On the last step, where there is most to draw.
static void zoom(TimedWindow *window, Samples *samples) {
  window_frame(window, key_input("End"), NULL);
  for (int i = 0; i < 2 * ZOOM_NOTCHES; i++)
    window_frame(window, (Input){.kind = INPUT_TEXT, .text = i < ZOOM_NOTCHES ? "+" : "-"},
                 samples);
}

static bool exercise_one(Samples *samples, Timed timed, AppStart start, Error *error) {
  TimedWindow window;
  if (!window_show(samples->arena, start, &window, error)) return false;
  samples->subject = start.run_count == 2 ? "Compare" : start.runs[0].algorithm;
  if (timed == KEYS) step_through(&window, MOST_STEPS, samples, NULL);
  if (timed == ANIMATION) step_through(&window, MOST_STEPS, NULL, samples);
  if (timed == ZOOM) zoom(&window, samples);
  if (timed == WHOLE_STEPS) step_through(&window, 2, samples, samples);
  window_close(&window);
  return true;
}

static bool both_scans(Samples *samples, const void *argument, Error *error) {
  static const char *const SHOWN[][2] = {
      {"blelloch", NULL}, {"hillis-steele", NULL}, {"hillis-steele", "blelloch"}};
  const Exercise *exercise = argument;
  for (int i = 0; i < COUNT_OF(SHOWN); i++)
    if (!exercise_one(samples, exercise->timed, window_start(SHOWN[i][0], SHOWN[i][1], exercise->n),
                      error))
      return false;
  return true;
}

static bool presented(Samples *samples, const void *argument, Error *error) {
  const Exercise *exercise = argument;
  AppStart start = window_start("hillis-steele", "blelloch", exercise->n);
  start.window.present = true;
  return exercise_one(samples, exercise->timed, start, error);
}

// Filling the screen changes the window's size, for which the slide is laid out afresh.
static bool presented_keys(Samples *samples, const void *argument, Error *error) {
  const Exercise *exercise = argument;
  AppStart start = window_start("hillis-steele", "blelloch", exercise->n);
  start.window.present = true;
  TimedWindow window;
  if (!window_show(samples->arena, start, &window, error)) return false;
  window_frame(&window, (Input){0}, NULL);
  step_through(&window, MOST_STEPS, samples, NULL);
  window_close(&window);
  return true;
}

// Every value is compared with every other, so it has the most arrows.
static bool rank_sort(Samples *samples, const void *argument, Error *error) {
  const Exercise *exercise = argument;
  return exercise_one(samples, exercise->timed, window_start("rank-sort", NULL, exercise->n),
                      error);
}

static bool every_algorithm(Samples *samples, const void *argument, Error *error) {
  const Exercise *exercise = argument;
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    AppStart start = window_start(algorithm->name, NULL, int_min(algorithm->max_n, exercise->n));
    if (!(algorithm->takes & TAKES_TABLE) && !exercise_one(samples, exercise->timed, start, error))
      return false;
  }
  return true;
}

// From the end, where there is most to replay.
static bool lines_back(Samples *samples, const void *argument, Error *error) {
  AppStart start = window_start("hillis-steele", NULL, ((const Exercise *)argument)->n);
  start.window.figure.threads.launch = 1;
  TimedWindow window;
  if (!window_show(samples->arena, start, &window, error)) return false;
  while (!window.stage->inspector || !window.stage->inspector->history)
    window_frame(&window, (Input){0}, NULL);
  window_frame(&window, key_input("End"), NULL);
  for (int i = 0; i < 2 * MOST_STEPS; i++) window_frame(&window, key_input("Left"), samples);
  window_close(&window);
  return true;
}

#define EXERCISE(timed, n) .argument = (&(const Exercise){timed, n})

const BenchmarkCase FRAME_CASES[] = {
    {"key press to frame, n = 16", EXERCISE(KEYS, 16), 16, both_scans},
    {"key press to frame, n = 64", EXERCISE(KEYS, 64), 16, both_scans},
    {"key press to frame, n = 1024", EXERCISE(KEYS, 1024), 33, both_scans},
    {"animation frame, n = 16", EXERCISE(ANIMATION, 16), 16, both_scans},
    {"animation frame, n = 64", EXERCISE(ANIMATION, 64), 16, both_scans},
    {"animation frame, n = 1024", EXERCISE(ANIMATION, 1024), 33, both_scans},
    {"zoom frame, n = 64", EXERCISE(ZOOM, 64), 33, both_scans},
    {"zoom frame, n = 1024", EXERCISE(ZOOM, 1024), 33, both_scans},
    {"key press to frame, rank-sort, n = 64", EXERCISE(KEYS, 64), 16, rank_sort},
    {"zoom frame, rank-sort, n = 64", EXERCISE(ZOOM, 64), 33, rank_sort},
    {"a line back in the threads, n = 64", EXERCISE(KEYS, 64), 16, lines_back},
    {"a line back in the threads, n = 1024", EXERCISE(KEYS, 1024), 33, lines_back},
    {"key press to frame, presenting, n = 64", EXERCISE(KEYS, 64), 16, presented_keys},
    {"frames while presenting, n = 64", EXERCISE(WHOLE_STEPS, 64), 16, presented},
    {"frames of every algorithm, n = 64", EXERCISE(WHOLE_STEPS, 64), 16, every_algorithm},
    {"frames of every algorithm, n = 1024", EXERCISE(WHOLE_STEPS, 1024), 33, every_algorithm},
    {0},
};

static bool peak_memory(Samples *samples, const void *argument, Error *error) {
  (void)argument;
  TimedWindow window;
  if (!window_show(samples->arena, window_start("hillis-steele", "blelloch", 1024), &window, error))
    return false;
  for (int i = 0; i < WARM_RERUNS; i++) window_frame(&window, key_input("R"), NULL);
  step_through(&window, MOST_STEPS, NULL, NULL);
  zoom(&window, NULL);
  window_close(&window);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  ARRAY_PUSH(samples->arena, samples->values, (double)usage.ru_maxrss / 1024);
  return true;
}

static double resident_mebibytes(void) {
  char line[128] = "", *second = line;
  FILE *status = fopen("/proc/self/statm", "r");
  if (status && fgets(line, sizeof line, status)) (void)strtol(line, &second, 10);
  if (status) fclose(status);
  return (double)strtol(second, NULL, 10) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

// The allocator's holdings waver by a few MiB from run to run, so this is a mean.
static double rerun(TimedWindow *window, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) {
    window_frame(window, key_input("R"), NULL);
    sum += resident_mebibytes();
  }
  return sum / count;
}

static bool memory_growth(Samples *samples, const void *argument, Error *error) {
  (void)argument;
  TimedWindow window;
  if (!window_show(samples->arena, window_start("blelloch", NULL, 1024), &window, error))
    return false;
  unsigned first_run = window.stage->run_number;
  double before = rerun(&window, RERUNS / 5);
  rerun(&window, 3 * RERUNS / 5);
  double after = rerun(&window, RERUNS / 5);
  ARRAY_PUSH(samples->arena, samples->values, after - before);
  unsigned reruns = window.stage->run_number - first_run;
  window_close(&window);
  return reruns == RERUNS || error_set(error, ERROR_MACHINE, "only %u reruns were shown", reruns);
}

const BenchmarkCase MEMORY_CASES[] = {
    {"memory at its peak, Compare at n = 1024", .target = 150, peak_memory, " MiB"},
    {"memory gained in 1,000 reruns, n = 1024", .target = 2, memory_growth, " MiB"},
    {0},
};
