#include "cli/foreground.h"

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
  Mutex lock;  // Of the rest.
  bool is_shown, is_shared;
} job = {.lock = MUTEX_INITIALIZER};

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

// The cursor is put back, so that the meter can follow a line that a user's program has begun.
static void draw_meter(double fraction) {
  static const char bar[] = "####################";
  int width = (int)sizeof bar - 1;
  fprintf(stderr, "\0337\033[?7l%s%s [%-*.*s] %3.0f%%  Ctrl-C cancels\033[K\033[?7h\0338",
          job.is_shared ? " " : "", job.label, width, (int)(fraction * width), bar, fraction * 100);
  job.is_shown = true;
}

static void erase_meter(void) {
  if (job.is_shown) fputs("\033[K", stderr);
  job.is_shown = false;
}

// A job that is over in a moment shows nothing. Nor does a program that has printed and makes no
// progress, since it may be waiting for an answer.
static void *show_meter(void *unused) {
  enum { TICKS_A_SECOND = 100, QUIET_TICKS = 30, TICKS_A_FRAME = 10 };
  double last = 0;
  for (int ticks = 0, still = 0; !atomic_load(&job.ended); ticks++) {
    double fraction = progress_fraction(&job.progress);
    still = fraction == last ? still + 1 : 0;
    last = fraction;
    mutex_lock(&job.lock);
    if (job.is_shared && (still > TICKS_A_SECOND || fraction <= 0 || fraction >= 1))
      erase_meter();
    else if (ticks >= QUIET_TICKS && ticks % TICKS_A_FRAME == 0)
      draw_meter(fraction);
    mutex_unlock(&job.lock);
    clock_sleep(1.0 / TICKS_A_SECOND);
  }
  return unused;
}

void foreground_make_way(void) {
  mutex_lock(&job.lock);
  erase_meter();
  job.is_shared = true;
  mutex_unlock(&job.lock);
}

Progress *foreground_begin(const char *label) {
  job.label = label;
  job.is_shared = false;
  atomic_store(&job.ended, false);
  progress_report(&job.progress, 0);
  console_catch_stops(on_stop_signal);
  if (console_is_terminal(stderr)) thread_start(&job.meter, show_meter, NULL);
  return &job.progress;
}

void foreground_end(void) {
  atomic_store(&job.ended, true);
  thread_join(&job.meter);
  erase_meter();
  console_release_stops();
}

void foreground_exit_if_interrupted(void) {
  int number = atomic_load(&job.signal);
  if (number) console_end_by(number);
}
