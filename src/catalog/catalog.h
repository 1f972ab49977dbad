// The table of algorithms, and running one.
#pragma once

#include "base/progress.h"
#include "device/sketch.h"
#include "options/option.h"

typedef struct Plan Plan;

typedef struct Algorithm {
  const char *name, *title;
  const char *family;        // "reduce", "fusion", "scan", "move", "tiles" or "runs".
  const char *summary;       // One line.
  const char *aliases;       // Other names, separated by spaces, or NULL.
  const char *result;        // "reduction", "scan", "gather", ...
  const char *with_meaning;  // What --with holds: "indices", "flags", ...; NULL if not taken.
  OptionSet takes;
  ScanKind native_scan;
  bool reorders_operands;   // It needs a commutative operator.
  bool schedule_dependent;  // Its trace may differ from run to run on a GPU.
  bool lends_example;       // In a comparison, the other side's would not show what it gains.
  int max_n;                // With events.
  int max_counted_n;        // With --counts-only; 0 when it is max_n.
  const char *larger;       // The algorithm for sizes past those, or NULL.
  const char *example, *example_with;
  // The textbook's cost as text, in n, P and log (base 2), or NULL: "n log n − n + 1".
  const char *work_formula, *span_formula;
  const char *folded_phases;  // Those drawn as one row at first, between commas; or NULL.

  // Checks and completes the inputs. May be NULL.
  bool (*prepare)(Plan *plan, Error *error);
  void (*launch)(Plan *plan);
  Numbers (*reference)(const Plan *plan);
} Algorithm;

int catalog_count(void);
const Algorithm *catalog_at(int index);
// Ignores case and takes aliases. On a miss the error suggests a name.
const Algorithm *catalog_find(const char *name, Error *error);
// The largest n that `algorithm` takes; `backend` may be BACKEND_AUTO.
int catalog_limit(const Algorithm *algorithm, bool counts_only, Backend backend);

typedef struct {
  Trace *trace;
  const char *notice;  // How an ambiguous input was read, or NULL.
} RunResult;

// Reads the input, runs the kernels and the serial reference. Safe on any thread. An operator, a
// kind of scan or a launch size that the algorithm does not take is ignored with a notice; any
// other option that it does not take is refused.
bool catalog_run(Arena *arena, const RunOptions *options, Progress *progress, RunResult *result,
                 Error *error);
// Fails as catalog_run would before its first launch, and runs nothing.
bool catalog_accepts(Arena *arena, const RunOptions *options, Error *error);
// Fits one set of options to several algorithms, so that all get the same input. Refuses an option
// that none takes.
bool catalog_match(Arena *arena, const RunOptions *shared, const Algorithm *const *algorithms,
                   int count, RunOptions *sides, Error *error);
// The launches and buffers that `options->n` integers would take, past any limit and without
// running anything. For an algorithm with no second array, whose launches do not depend on the
// data.
// With `rows`, the input is a table, and --with is a square as wide as it.
Sketch catalog_sketch(Arena *arena, const Algorithm *algorithm, const RunOptions *options,
                      int rows);
