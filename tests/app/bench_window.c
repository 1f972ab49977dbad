// How long the window takes from an input to finished pixels at 1920x1080, and whether its memory
// grows over reruns. It needs no display, and so leaves out sending the pixels to one. Times are of
// the window's thread on a processor, so other programs do not disturb them.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "app/shell.h"
#include "base/integers.h"
#include "base/text.h"

enum { MOST_SAMPLES = 1024, FRAMES_A_STEP = 12, RERUNS = 1000 };
static const WindowSize SIZE = {1920, 1080, 1};

typedef struct {
  double milliseconds[MOST_SAMPLES];
  int count;
} Samples;

static double now;

static double thread_milliseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static void time_frame(Shell *shell, Input input, Samples *samples) {
  double start = thread_milliseconds();
  now += 0.06;
  shell_input(shell, &input, now);
  shell_paint(shell, SIZE, now);
  if (samples->count < MOST_SAMPLES)
    samples->milliseconds[samples->count++] = thread_milliseconds() - start;
}

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_samples(const char *what, Samples *samples) {
  qsort(samples->milliseconds, (size_t)samples->count, sizeof(double), by_value);
  printf("  %s %5.1f (worst %5.1f)", what, samples->milliseconds[samples->count / 2],
         samples->milliseconds[samples->count - 1]);
}

static Shell *open_shell(const char *left, const char *right, int n) {
  AppStart start = {
      .screen = right ? "compare" : "explore",
      .runs = {{.algorithm = left, .n = n, .backend = BACKEND_CPU}, {.algorithm = right}},
      .run_count = right ? 2 : 1};
  Error error;
  Shell *shell = shell_new(&start, &error);
  if (!shell || !shell_check_start(shell, 60, &error)) {
    fprintf(stderr, "%s\n", error.message);
    exit(1);
  }
  return shell;
}

static void time_frames(const char *left, const char *right, int n) {
  Shell *shell = open_shell(left, right, n);
  Samples first = {0}, keys = {0}, motion = {0}, zoom = {0};
  time_frame(shell, (Input){0}, &first);
  for (int step = 0; step < 12; step++) {
    const Stage *stage = shell_show_screen(shell, right ? "compare" : "explore");
    if (stage->playback.frame == stage->playback.count - 1) break;
    time_frame(shell, (Input){.kind = INPUT_KEY, .text = "Right"}, &keys);
    for (int frame = 0; frame < FRAMES_A_STEP; frame++) time_frame(shell, (Input){0}, &motion);
  }
  for (int notch = 0; notch < 8; notch++)
    time_frame(shell, (Input){.kind = INPUT_TEXT, .text = "+"}, &zoom);
  printf("%-20s %-8s n = %4d  first %5.1f", left, right ? right : "", n, first.milliseconds[0]);
  print_samples("key", &keys);
  print_samples("motion", &motion);
  print_samples("zoom", &zoom);
  printf("\n");
  shell_free(shell);
}

static double resident_mebibytes(void) {
  char line[128] = "", *second = line;
  FILE *status = fopen("/proc/self/statm", "r");
  if (status && fgets(line, sizeof line, status)) (void)strtol(line, &second, 10);
  if (status) fclose(status);
  return (double)strtol(second, NULL, 10) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

static void watch_memory(void) {
  Shell *shell = open_shell("blelloch", NULL, 1024);
  const Stage *stage = shell_show_screen(shell, "explore");
  for (int run = 1; run <= RERUNS; run++) {
    shell_input(shell, &(Input){.kind = INPUT_KEY, .text = "R"}, now);
    if (stage->running) job_wait(stage->running, 60);
    shell_paint(shell, SIZE, now);
    if (run == 10 || run % 250 == 0)
      printf("after %4d reruns: %.1f MiB\n", run, resident_mebibytes());
  }
  shell_free(shell);
}

int main(int argument_count, char **arguments) {
  const char *mode = argument_count > 1 ? arguments[1] : "";
  if (text_equal(mode, "memory")) watch_memory();
  for (int i = 0; text_equal(mode, "all") && i < catalog_count(); i++)
    if (!(catalog_at(i)->takes & TAKES_TABLE))
      time_frames(catalog_at(i)->name, NULL, int_min(catalog_at(i)->max_n, 1024));
  if (*mode) return 0;
  printf("Median milliseconds a frame. Other modes: all, memory.\n");
  static const int SIZES[] = {16, 64, 1024};
  for (int i = 0; i < COUNT_OF(SIZES); i++) {
    time_frames("blelloch", NULL, SIZES[i]);
    time_frames("hillis-steele", NULL, SIZES[i]);
    time_frames("hillis-steele", "blelloch", SIZES[i]);
  }
  return 0;
}
