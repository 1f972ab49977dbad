#include "app/benchmarks/timings.h"

#include "app/ui/overlays.h"
#include "app/waiting.h"
#include "bench/bench.h"
#include "figure/paragraph.h"

static const Action MEASURE = {"Measure on this GPU", "M", "Benchmarks"};
static const Action CANCEL = {"Stop measuring", "Escape", "Benchmarks"};
static const Action SWITCH = {"Recorded or measured results", "R", "Benchmarks"};

static bool search(Arena *arena, void *data, Progress *progress, Error *error) {
  (void)arena, (void)data, (void)progress;
  const char *absence = bench_absence();
  return !absence ||
         error_set(error, ERROR_MACHINE, "Measuring needs an NVIDIA GPU, and %s.", absence);
}

static bool measure(Arena *arena, void *results, Progress *progress, Error *error) {
  return bench_run(arena, (BenchRequest){0}, progress, results, error);
}

bool timings_open(Timings *timings, const char *path, Error *error) {
  *timings = (Timings){.arena = arena_new(), .path = path};
  if (!bench_load(timings->arena, path, &timings->recorded, error)) return false;
  timings->search = job_start(arena_new(), search, NULL);
  return true;
}

void timings_close(Timings *timings) {
  job_free(timings->search);
  job_free(timings->measuring);
  job_free(timings->measured);
  arena_free(timings->arena);
}

void timings_update(Timings *timings, Ui *ui) {
  Job *job = timings->measuring;
  if (!job || !job_done(job)) return;
  timings->measuring = NULL;
  const Error *error = job_error(job);
  if (error && error->kind != ERROR_CANCELLED) ui_notify_fault(ui, error->message);
  job_free(error ? job : timings->measured);
  if (error) return;
  timings->measured = job;
  timings->shows_measured = true;
}

const BenchResults *timings_shown(const Timings *timings) {
  return timings->shows_measured ? job_data(timings->measured) : &timings->recorded;
}

static void build_progress(Job *job, Ui *ui, Rect row) {
  bool stopping = job_was_cancelled(job);
  Button cancel = {.name = "measure", .label = "Cancel", .action = &CANCEL, .disabled = stopping};
  if (waiting_row(ui, row, job, stopping ? "Stopping" : "Measuring on this GPU", cancel))
    job_cancel(job);
}

static void build_measure(Timings *timings, Ui *ui, Rect row) {
  Button button = {.name = "measure",
                   .label = timings->measured ? "Measure again" : MEASURE.label,
                   .action = &MEASURE};
  if (!ui_button(ui, row, button)) return;
  Arena *arena = arena_new();
  timings->measuring = job_start(arena, measure, ARENA_NEW(arena, BenchResults));
}

static void build_choice(Timings *timings, Ui *ui, Rect row) {
  static const char *const LABELS[] = {"Recorded", "Measured here"};
  int chosen = timings->shows_measured;
  ui_segments(ui, row, (Segments){"results", LABELS, COUNT_OF(LABELS), &SWITCH}, &chosen);
  timings->shows_measured = chosen;
}

void timings_build(Timings *timings, Ui *ui, Rect *panel) {
  if (!job_done(timings->search)) return;
  const Error *absence = job_error(timings->search);
  if (absence) {
    float height = ui_paragraph_size(ui, absence->message, ui_muted(ui), panel->width).y;
    paragraph_draw(ui->scene, layout_bottom(panel, height), absence->message, ui_muted(ui));
    return;
  }
  Rect row = layout_bottom(panel, CONTROL_HEIGHT);
  if (timings->measured) {
    layout_bottom(panel, CONTROL_GAP);
    build_choice(timings, ui, layout_bottom(panel, CONTROL_HEIGHT));
  }
  if (timings->measuring)
    build_progress(timings->measuring, ui, row);
  else
    build_measure(timings, ui, row);
}
