#include "cli/job.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/clock.h"

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static struct {
  Progress progress;
  const char *label;
  atomic_int signal;
  atomic_long signalled_at;
  struct sigaction earlier[COUNT_OF(STOP_SIGNALS)];
  bool has_meter;
  pthread_t meter;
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
  if (!first || now - first < PATIENCE_SECONDS) return;
  signal(number, SIG_DFL);
  raise(number);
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
  enum { TICK_NANOSECONDS = 10 * 1000 * 1000, QUIET_TICKS = 30, TICKS_A_FRAME = 10 };
  int ticks = 0;
  for (; !atomic_load(&job.ended); ticks++) {
    if (ticks >= QUIET_TICKS && ticks % TICKS_A_FRAME == 0) draw_meter();
    nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS}, NULL);
  }
  if (ticks > QUIET_TICKS) fputs("\r\033[K", stderr);
  return unused;
}

Progress *job_begin(const char *label) {
  job.label = label;
  atomic_store(&job.ended, false);
  progress_report(&job.progress, 0);
  // A signal that was ignored, as by nohup, stays so.
  struct sigaction action = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
  for (int i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
    sigaction(STOP_SIGNALS[i], NULL, &job.earlier[i]);
    if (job.earlier[i].sa_handler != SIG_IGN) sigaction(STOP_SIGNALS[i], &action, NULL);
  }
  job.has_meter = isatty(STDERR_FILENO) && pthread_create(&job.meter, NULL, show_meter, NULL) == 0;
  return &job.progress;
}

void job_end(void) {
  atomic_store(&job.ended, true);
  if (job.has_meter) pthread_join(job.meter, NULL);
  for (int i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
    sigaction(STOP_SIGNALS[i], &job.earlier[i], NULL);
}

void job_exit_if_interrupted(void) {
  int number = atomic_load(&job.signal);
  if (number) raise(number);
}
