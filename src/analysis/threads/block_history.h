// One watched block, made ready for stepping.
//
// The interpreter runs one warp to its barrier and then the next. People think of a block as going
// through its lines together, so the stops are put into moments: the warps that are at one place
// run it together, and those furthest behind go first. A stop never moves ahead of one that it
// depends on, so each thread is still seen to read what it really read.
#pragma once

#include "base/error.h"
#include "base/grouping.h"
#include "trace/thread_record.h"

// What the values of a variable or an array are like, over the whole log.
typedef struct {
  int columns;    // Of the widest, roughly.
  bool is_fixed;  // There is only one.
} ValueRange;

typedef struct {
  const Trace *trace;  // For its sources and its record.
  const ThreadLog *log;
  int threads, warps;
  Grouping stops;      // Of each warp.
  Grouping accesses;   // Of each stop.
  Grouping cells;      // Of each array, by address.
  int *first_changes;  // Of each stop.
  int *moments;        // Of each stop.
  int *awaited;        // For each stop: all those up to this one must come before it. Or -1.
  int moment_count;
  ValueRange *variable_ranges, *array_ranges;
  int *index_columns;  // For each array, of its longest index.
} BlockHistory;

const BlockHistory *block_history_of(Arena *arena, const Trace *trace, const ThreadLog *log);
// The chosen block's log. NULL if there is no such launch or block, or if it was not watched; only
// in that last case is the error's option empty.
const ThreadLog *block_history_find_log(Arena *arena, const Trace *trace,
                                        const ThreadChoice *choice, Error *error);
// The chosen line. Fails if it is not in the file, or has nothing on it to run.
bool block_history_find_line(Arena *arena, const Trace *trace, const ThreadLog *log,
                             const ThreadChoice *choice, SourceLine *line, Error *error);
// A cell's index without its outer brackets: "3", "1,2" or "4.x".
const char *block_history_short_index(Arena *arena, const ThreadCell *cell);
