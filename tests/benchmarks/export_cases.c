// All that `upsweep export blelloch -n 16` does, at 1080p: the run, its analysis and ten frames.
#include "benchmarks/benchmark.h"
#include "catalog/catalog.h"
#include "export/export.h"
#include "figure/pace.h"
#include "support/testing.h"

enum { STEPS_AFTER_INPUT = 9 };
#define PLAYING_SECONDS (REST_SECONDS + STEPS_AFTER_INPUT * (TRAVEL_SECONDS + REST_SECONDS))

static bool export_blelloch(Arena *arena, const void *ending, Error *error) {
  RunOptions run_options = {.algorithm = "blelloch", .n = 16, .backend = BACKEND_CPU};
  ExportOptions options = {
      .path = arena_printf(arena, "%s/scan.%s", test_folder(), (const char *)ending)};
  RunResult run;
  Deck deck;
  ExportResult result;
  return catalog_run(arena, &run_options, NULL, &run, error) &&
         deck_of_run(arena, analysis_of(arena, run.trace), &options, &deck, error) &&
         export_deck(arena, &deck, &options, NULL, &result, error);
}

const BenchmarkCase EXPORT_CASES[] = {
    {"export blelloch -n 16 to PNG", export_blelloch, "png", .target = 800},
    {"export blelloch -n 16 to PDF", export_blelloch, "pdf", .target = 200},
    {"export blelloch -n 16 to SVG", export_blelloch, "svg", .target = NO_TARGET},
    {"export blelloch -n 16 to PPTX", export_blelloch, "pptx", .target = NO_TARGET},
    {"export blelloch -n 16 to HTML", export_blelloch, "html", .target = NO_TARGET},
    {"export blelloch -n 16 to MP4", export_blelloch, "mp4", .target = 1000 * PLAYING_SECONDS},
    {"export blelloch -n 16 to GIF", export_blelloch, "gif", .target = NO_TARGET},
    {0},
};
