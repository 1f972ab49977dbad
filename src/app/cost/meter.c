#include "app/cost/meter.h"

#include "app/ui/overlays.h"
#include "app/waiting.h"
#include "base/hash.h"
#include "base/text.h"
#include "cost/measure.h"

static const double REDRAW_SECONDS = 0.12;  // For a plot that fills in while it is presented.

typedef struct {
  CostCache *cache;
  CostOptions options;
} CostOrder;

static bool measure(Arena *arena, void *data, Progress *progress, Error *error) {
  (void)arena;
  const CostOrder *order = data;
  return cost_measure(order->cache, &order->options, progress, error);
}

// Of the runs and not the options, so that a slider which needs no new run disturbs none.
static uint64_t key_of(CostRuns runs) {
  uint64_t key = HASH_START;
  for (const CostRun *run = runs.items; run < runs.items + runs.count; run++) {
    const uint64_t words[] = {(uintptr_t)run->algorithm, run->settings, (uint64_t)run->n,
                              (uint64_t)run->threads, (uint64_t)run->rows};
    for (int i = 0; i < COUNT_OF(words); i++) key = hash_word(key, words[i]);
  }
  return key;
}

static void collect(CostMeter *meter, Ui *ui) {
  const Error *error = job_error(meter->job);
  if (error && error->kind != ERROR_CANCELLED && meter->job_key == meter->wanted_key) {
    meter->halted = true;
    ui_notify_fault(ui, error->message);
  }
  job_free(meter->job);
  meter->job = NULL;
}

static void start(CostMeter *meter, const CostOptions *options) {
  Arena *arena = arena_new();
  CostOrder *order = ARENA_NEW(arena, CostOrder);
  *order = (CostOrder){meter->cache, *options};
  meter->job = job_start(arena, measure, order);
  meter->job_key = meter->wanted_key;
}

void cost_meter_update(CostMeter *meter, Ui *ui, const CostOptions *options) {
  if (!meter->cache) meter->cache = cost_cache_new();
  meter->query = cost_query(meter->cache, options);
  uint64_t key = key_of(cost_query_runs(ui->arena, &meter->query));
  if (key != meter->wanted_key) meter->halted = false;
  meter->wanted_key = key;
  if (meter->job && job_done(meter->job)) collect(meter, ui);
  if (meter->job && (meter->halted || meter->job_key != key)) job_cancel(meter->job);
  meter->missing = cost_query_missing(&meter->query);
  if (!meter->job && meter->missing && !meter->halted) start(meter, options);
  if (meter->job) ui_wake_in(ui, REDRAW_SECONDS);
}

void cost_meter_destroy(CostMeter *meter) {
  job_free(meter->job);
  cost_cache_free(meter->cache);
}

void cost_meter_build(CostMeter *meter, Ui *ui, Rect row) {
  static const Action CANCEL = {"Stop measuring", "Escape", "Cost"};
  static const Action RESUME = {"Go on measuring", "R", "Cost"};
  if (!meter->missing) return;
  Button button = {.name = "measuring",
                   .label = meter->halted ? "Resume" : "Cancel",
                   .action = meter->halted ? &RESUME : &CANCEL};
  const char *words =
      arena_printf(ui->arena, "%s: %d run%s to go", meter->halted ? "Stopped" : "Measuring",
                   meter->missing, text_plural(meter->missing));
  if (waiting_row(ui, row, meter->job, words, button)) meter->halted = !meter->halted;
}
