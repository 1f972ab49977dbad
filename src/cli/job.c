#include "cli/job.h"

#include <stdio.h>

#include "base/platform/clock.h"
#include "base/platform/console.h"
#include "base/platform/thread.h"

static struct {
  Progress progress;
  const char *label;
  atomic_int signal;
  atomic_long signalled_at;
  Thread meter;
  atomic_bool ended;
} job;

// A later Ctrl-C ends the program at once, but a double press leaves time to remove temporary
// files.
static void on_stop_signal(int number) {
  enum { PATIENCE_SECONDS = 2 };
  long now = (long)clock_seconds();
  if (!atomic_exchange(&job.signal, number)) atomic_store(&job.signalled_at, now);
  progress_cancel(&job.progress);
  long first = atomic_load(&job.signalled_at);
  if (first && now - first >= PATIENCE_SECONDS) console_end_by(number);
}

static void draw_meter(void) {
  static const char bar[] = "####################";
  int width = (int)sizeof bar - 1;
  double fraction = progress_fraction(&job.progress);
  fprintf(stderr, "\r%s [%-*.*s] %3.0f%%  Ctrl-C cancels\033[K", job.label, width,
          (int)(fraction * width), bar, fraction * 100);
}

// A job that is over in a moment shows nothing.
static void *show_meter(void *unused) {
  enum { TICKS_A_SECOND = 100, QUIET_TICKS = 30, TICKS_A_FRAME = 10 };
  int ticks = 0;
  for (; !atomic_load(&job.ended); ticks++) {
    if (ticks >= QUIET_TICKS && ticks % TICKS_A_FRAME == 0) draw_meter();
    clock_sleep(1.0 / TICKS_A_SECOND);
  }
  if (ticks > QUIET_TICKS) fputs("\r\033[K", stderr);
  return unused;
}

Progress *job_begin(const char *label) {
  job.label = label;
  atomic_store(&job.ended, false);
  progress_report(&job.progress, 0);
  console_catch_stops(on_stop_signal);
  if (console_is_terminal(stderr)) thread_start(&job.meter, show_meter, NULL);
  return &job.progress;
}

void job_end(void) {
  atomic_store(&job.ended, true);
  thread_join(&job.meter);
  console_release_stops();
}

void job_exit_if_interrupted(void) {
  int number = atomic_load(&job.signal);
  if (number) console_end_by(number);
}
