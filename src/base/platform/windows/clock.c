#include "base/platform/clock.h"

#include <math.h>
#include <time.h>

#include "base/platform/windows/system.h"

double clock_seconds(void) {
  LARGE_INTEGER now, each_second;
  QueryPerformanceCounter(&now);
  QueryPerformanceFrequency(&each_second);
  return (double)now.QuadPart / (double)each_second.QuadPart;
}

int64_t clock_milliseconds_since_1970(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void clock_sleep(double seconds) {
  Sleep((DWORD)lround(seconds * 1000));
}

const char *clock_date(Arena *arena) {
  SYSTEMTIME now;
  GetSystemTime(&now);
  return arena_printf(arena, "%04d-%02d-%02d", now.wYear, now.wMonth, now.wDay);
}
