// Shared between a long job and whoever waits for it, on another thread or in a signal handler.
// Every function that takes one accepts NULL.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  atomic_bool cancelled;
  atomic_int thousandths;
  double before_part, after_part;  // Only the job touches these: see progress_begin_part.
} Progress;

static inline bool progress_cancelled(const Progress *progress) {
  return progress && atomic_load((atomic_bool *)&progress->cancelled);
}

static inline void progress_cancel(Progress *progress) {
  if (progress) atomic_store(&progress->cancelled, true);
}

static inline void progress_report(Progress *progress, double fraction) {
  if (!progress) return;
  double part = 1 - progress->before_part - progress->after_part;
  atomic_store(&progress->thousandths, (int)((progress->before_part + fraction * part) * 1000));
}

// For a job made of smaller ones: reports from now on cover only this stretch of the whole.
static inline void progress_begin_part(Progress *progress, double from, double to) {
  if (!progress) return;
  progress->before_part = from;
  progress->after_part = 1 - to;
  progress_report(progress, 0);
}

static inline double progress_fraction(const Progress *progress) {
  return progress ? atomic_load((atomic_int *)&progress->thousandths) / 1000.0 : 0;
}
