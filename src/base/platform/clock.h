// The time, and waiting for it.
#pragma once

#include <stdint.h>

#include "base/arena.h"

// Seconds on a clock that never goes back. Safe in a signal handler.
double clock_seconds(void);
int64_t clock_milliseconds_since_1970(void);
void clock_sleep(double seconds);
// "2026-01-31", in UTC.
const char *clock_date(Arena *arena);
