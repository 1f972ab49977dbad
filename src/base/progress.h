// Shared between a long job and whoever waits for it, on another thread or in a signal handler.
// Every function that takes one accepts NULL.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  atomic_bool cancelled;
  atomic_int thousandths;
} Progress;

static inline bool progress_cancelled(const Progress *progress) {
  return progress && atomic_load((atomic_bool *)&progress->cancelled);
}

static inline void progress_cancel(Progress *progress) {
  if (progress) atomic_store(&progress->cancelled, true);
}

static inline void progress_report(Progress *progress, double fraction) {
  if (progress) atomic_store(&progress->thousandths, (int)(fraction * 1000));
}

static inline double progress_fraction(const Progress *progress) {
  return progress ? atomic_load((atomic_int *)&progress->thousandths) / 1000.0 : 0;
}
