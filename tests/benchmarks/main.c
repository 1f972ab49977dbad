// Runs each case in a process of its own, and prints a row of a Markdown table for it. CPU time
// includes threads and child programs, and says more than the clock does on a busy machine.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/platform/clock.h"
#include "base/text.h"
#include "benchmarks/benchmark.h"

static const BenchmarkCase *const LISTS[] = {
    START_CASES,   FRAME_CASES,    RUN_CASES,      IDLE_CASES,   MEMORY_CASES,
    VERDICT_CASES, CHECKING_CASES, EMULATOR_CASES, EXPORT_CASES, MARKING_CASES};

Moment moment_now(void) {
  struct timespec own;
  struct rusage children;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  double seconds = (double)(own.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec);
  double microseconds = (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec);
  return (Moment){clock_seconds(), seconds + microseconds * 1e-6 + (double)own.tv_nsec * 1e-9};
}

void samples_add_since(Samples *samples, Moment start) {
  Moment end = moment_now();
  double cpu = 1e3 * (end.cpu - start.cpu);
  ARRAY_PUSH(samples->arena, samples->values, 1e3 * (end.clock - start.clock));
  ARRAY_PUSH(samples->arena, samples->cpu_milliseconds, cpu);
  if (cpu <= samples->worst_cpu) return;
  samples->worst_cpu = cpu;
  samples->worst_subject = samples->subject;
}

static int compare_values(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

// Leaves them in order.
static double median(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, compare_values);
  return values[count / 2];
}

static bool repeat(const BenchmarkCase *benchmark, Samples *samples, Error *error) {
  Arena *arena = arena_new();
  bool ran = true;
  for (int i = 0; i < REPEATS && ran; i++, arena_clear(arena)) {
    Moment start = moment_now();
    ran = benchmark->run(arena, benchmark->argument, error);
    samples_add_since(samples, start);
  }
  arena_free(arena);
  return ran;
}

// Returns whether the median met the target.
static bool print_row(const BenchmarkCase *benchmark, Samples *samples) {
  const char *unit = benchmark->unit ? benchmark->unit : " ms";
  double typical = median(samples->values.items, samples->values.count);
  double worst = ARRAY_LAST(samples->values), target = benchmark->target;
  printf("| %s | %.1f%s | ", benchmark->name, typical, unit);
  if (samples->cpu_milliseconds.count)
    printf("%.1f | %.1f, %.1f", worst,
           median(samples->cpu_milliseconds.items, samples->cpu_milliseconds.count),
           samples->worst_cpu);
  else
    printf("|");
  if (samples->worst_subject) printf(" (%s)", samples->worst_subject);
  if (target < 0)
    printf(" | |\n");
  else
    printf(" | %g%s: %s |\n", target, unit,
           worst <= target     ? "met"
           : typical <= target ? "met by the median"
                               : "MISSED");
  return target < 0 || typical <= target;
}

static bool measure(const BenchmarkCase *benchmark) {
  Samples samples = {.arena = arena_new()};
  Error error = {0};
  bool ran = benchmark->sample ? benchmark->sample(&samples, benchmark->argument, &error)
                               : repeat(benchmark, &samples, &error);
  if (!ran) printf("| %s | %s | | | |\n", benchmark->name, error.message);
  bool met = ran && print_row(benchmark, &samples);
  arena_free(samples.arena);
  return met;
}

// So that no case inherits another's caches or memory.
static bool measure_apart(const BenchmarkCase *benchmark) {
  int status = -1;
  pid_t child = fork();
  if (child == 0) exit(measure(benchmark) ? EXIT_SUCCESS : EXIT_FAILURE);
  if (child > 0) waitpid(child, &status, 0);
  if (!WIFEXITED(status)) printf("| %s | did not finish | | | |\n", benchmark->name);
  return status == 0;
}

int main(int count, char **arguments) {
  const char *wanted = count > 1 ? arguments[1] : "";
  setvbuf(stdout, NULL, _IOLBF, 0);
  printf("| what | median | worst | CPU: median, worst | target |\n");
  printf("| --- | --- | --- | --- | --- |\n");
  bool all_met = true;
  for (int i = 0; i < COUNT_OF(LISTS); i++)
    for (const BenchmarkCase *benchmark = LISTS[i]; benchmark->name; benchmark++)
      if (text_equal(wanted, "app")
              ? LISTS[i] != EMULATOR_CASES && LISTS[i] != EXPORT_CASES && LISTS[i] != MARKING_CASES
              : strstr(benchmark->name, wanted) != NULL)
        all_met &= measure_apart(benchmark);
  return all_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
