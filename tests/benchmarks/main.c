// Runs each case a few times and prints the medians. CPU time includes threads and child programs,
// and says more than the clock does on a busy machine.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/array.h"
#include "base/clock.h"
#include "benchmarks/benchmark.h"

static const BenchmarkCase *const LISTS[] = {EXPORT_CASES};

enum { REPEATS = 5 };

static double cpu_seconds_of(int whom) {
  struct rusage usage;
  getrusage(whom, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static double cpu_seconds(void) {
  return cpu_seconds_of(RUSAGE_SELF) + cpu_seconds_of(RUSAGE_CHILDREN);
}

static int compare_seconds(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static double median(double seconds[REPEATS]) {
  qsort(seconds, REPEATS, sizeof *seconds, compare_seconds);
  return seconds[REPEATS / 2];
}

// Returns whether it ran and met its target.
static bool measure(Arena *arena, const BenchmarkCase *benchmark) {
  double clock[REPEATS], cpu[REPEATS];
  for (int i = 0; i < REPEATS; i++, arena_clear(arena)) {
    Error error;
    double clock_before = clock_seconds(), cpu_before = cpu_seconds();
    if (!benchmark->run(arena, benchmark->argument, &error)) {
      printf("%-44s %s\n", benchmark->name, error.message);
      return false;
    }
    clock[i] = clock_seconds() - clock_before;
    cpu[i] = cpu_seconds() - cpu_before;
  }
  double target = benchmark->target_seconds, first = clock[0], typical = median(clock);
  printf("%-44s %9.1f %9.1f %9.1f", benchmark->name, first * 1e3, typical * 1e3, median(cpu) * 1e3);
  if (target > 0) printf(" %9.1f  %s", target * 1e3, typical <= target ? "met" : "MISSED");
  putchar('\n');
  return target == 0 || typical <= target;
}

int main(int count, char **arguments) {
  const char *wanted = count > 1 ? arguments[1] : "";
  setvbuf(stdout, NULL, _IOLBF, 0);
  printf("%-44s %9s %9s %9s %9s\n", "milliseconds", "first", "median", "CPU", "target");
  Arena *arena = arena_new();
  bool all_met = true;
  for (int i = 0; i < COUNT_OF(LISTS); i++)
    for (const BenchmarkCase *benchmark = LISTS[i]; benchmark->name; benchmark++)
      if (strstr(benchmark->name, wanted)) all_met &= measure(arena, benchmark);
  arena_free(arena);
  return all_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
