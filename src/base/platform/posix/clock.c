#include "base/platform/clock.h"

#include <time.h>

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int64_t clock_milliseconds_since_1970(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void clock_sleep(double seconds) {
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

const char *clock_date(Arena *arena) {
  char date[sizeof "2026-01-31"] = "";
  time_t now = time(NULL);
  strftime(date, sizeof date, "%Y-%m-%d", gmtime_r(&now, &(struct tm){0}));
  return arena_strdup(arena, date);
}
