// What an algorithm's launch plan is written against: the host's side of a CUDA program.
#pragma once

#include "base/random.h"
#include "catalog/catalog.h"
#include "device/recording.h"

struct Plan {
  Arena *arena;
  const Algorithm *algorithm;
  const Algorithm *larger;  // The one that it names, or NULL.
  RunOptions options;
  Trace *trace;
  Recording *recording;  // NULL until the launches begin.

  Numbers input, with;  // `with` is empty if it was not given, until `prepare` fills it.
  int n;
  ValueType type;
  bool generated;   // The input came from -n.
  bool is_example;  // Or it is the algorithm's own.
  Random random;    // For anything else that is generated.
  ScanKind scan;    // Never SCAN_NATIVE for a scan.
  const char *notice;

  Numbers output;  // Set by the launch plan.
};

// Buffers in global memory.
int plan_upload(Plan *plan, const char *name, BufferRole role, const Numbers *numbers);
int plan_input(Plan *plan, const char *name);
int plan_with(Plan *plan, const char *name);
int plan_scratch(Plan *plan, const char *name, int length);
int plan_output(Plan *plan, int length);
int plan_filled(Plan *plan, const char *name, BufferRole role, int length, Value value);
// Copies the first `count` cells back as the run's result.
void plan_finish(Plan *plan, int buffer, int count);
// One cell, copied back to steer the next launch.
int plan_read_int(Plan *plan, int buffer, int index);

// Threads a block: --block, or else as many as `count` needs.
int plan_block(const Plan *plan, int count);
// The same where blocks are the lesson: by default even a small input gets several.
int plan_tile(const Plan *plan);

#define LAUNCH_GRID(plan, kernel, grid, block, ...)                                    \
  recording_launch((plan)->recording, kernel, grid, block, (const int[]){__VA_ARGS__}, \
                   (int)(sizeof((const int[]){__VA_ARGS__}) / sizeof(int)))

#define LAUNCH(plan, kernel, blocks, threads, ...)              \
  LAUNCH_GRID(plan, kernel, ((Dim3){(uint32_t)(blocks), 1, 1}), \
              ((Dim3){(uint32_t)(threads), 1, 1}), __VA_ARGS__)

// With a thread for each of `count` elements.
#define LAUNCH_EACH(plan, kernel, count, ...)                                              \
  LAUNCH(plan, kernel, ((count)-1) / plan_block(plan, count) + 1, plan_block(plan, count), \
         __VA_ARGS__)

// Adds to the notice that the run's result carries.
void plan_notice(Plan *plan, const char *notice);
// Row starts for a table whose rows are all alike.
int *plan_row_starts(Arena *arena, int rows, int columns);
