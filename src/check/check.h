// Checking a user's own kernel: it is compiled, run on awkward inputs in a child process, and
// compared with the serial answer. Checking a file runs its code, so do it only when asked.
#pragma once

#include "analysis/analysis.h"
#include "base/progress.h"
#include "catalog/smaller.h"
#include "options/option.h"
#include "program/program.h"

typedef struct {
  const char *title;  // "yours", "Blelloch", ...
  int64_t work, span;
} CheckCost;

typedef struct {
  // The run to draw: on the smallest failing input or, if there is none, on a small one. Its
  // findings are those of the whole check, so none means that the kernel passed. One that only
  // another input showed says so, and has no step or cell.
  const Analysis *analysis;
  CheckKind kind;         // Never CHECK_GUESS.
  bool lacks_kind;        // It is CHECK_NONE only because none was given and none could be guessed.
  bool has_no_reference;  // And none would fit: it takes a table or two inputs.
  bool is_program;        // The run is of the file's own main(), and no other input was tried.
  bool failed_to_compile;  // The only field that is set when check_file fails.
  const char *call;        // "scan<<<1, n>>>(in, out, n)"
  int failing_n;  // Of the smallest input that fails, which may be too large to draw; 0 for none.
  const char *failing_shape;  // Of that input, if it is a table: "rows = 2, cols = 3".
  SmallerCase
      smaller;  // Where the one that fails is too large to read, and smaller blocks fail too.
  int inputs, smallest_n, largest_n;  // What was tried.
  ARRAY(const char *) notes;          // Whole sentences: what was assumed, and what to try.
  // The kernel's work and span, then the catalog's kernels', all measured at `costs_n`.
  ARRAY(CheckCost) costs;
  int costs_n;
} CheckReport;

// Safe on any thread, and soon over once `progress` is cancelled. A fault in the kernel is a
// finding. A file that does not compile or cannot be called is an input error, whose `line` is the
// file's; a missing compiler is a machine error.
bool check_file(Arena *arena, const CheckOptions *options, Progress *progress, CheckReport *report,
                Error *error);
// "No faults in 38 inputs of 1 to 1,024 numbers." or "Fails on 3 numbers: 5 7 9."
const char *check_verdict(Arena *arena, const CheckReport *report);

typedef struct {
  const char *name;
  bool is_kernel;  // Or else a host function that launches one.
} CheckFunction;

typedef ARRAY(CheckFunction) CheckFunctions;

// What --kernel and --launcher could name in a file's text, kernels first. Nothing is compiled.
CheckFunctions check_functions(Arena *arena, const char *text);

// The program's main() hands over to this when its first argument is CHECK_WORKER_WORD.
#define CHECK_WORKER_WORD "--check-worker"
int check_worker_main(char *const *arguments);
