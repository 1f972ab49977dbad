// What the threads of a few blocks did, line by line, with their variables. It is plain data, so
// stepping through it, forwards or back, runs nothing.
#pragma once

#include "trace/codec.h"
#include "trace/finding_kind.h"
#include "trace/thread_choice.h"
#include "trace/trace.h"

enum { THREAD_MOST_VARIABLES = 4096, THREAD_MOST_LAUNCHES = 1000 };

// A place in the code, as one path of calls reached it.
typedef struct {
  const char *function;
  SourceLine line;
  int caller;  // The earlier site that made the call, or -1. An inlined call has none of its own.
  int order;   // Larger further on in the compiled function.
  int depth;   // The user's calls that are under way, inlined ones too.
} ThreadSite;

// One number or pointer: "d", "p.x" or "a[2]".
typedef struct {
  const char *name, *function;
  int depth;
  ValueType type;  // VALUE_NONE for a pointer, whose values are places in ThreadLog.pointers.
} ThreadVariable;

typedef enum { VARIABLE_ABSENT, VARIABLE_UNSET, VARIABLE_SET } VariableState;

// What a variable is, in some lanes, from the start of a stop on.
typedef struct {
  uint64_t bits;
  uint32_t lanes;
  uint16_t variable;
  uint8_t state;  // VariableState
} ThreadChange;

// Some lanes of one warp run a line, or go on with it after a branch or a call.
typedef struct {
  int site, warp;
  uint32_t lanes;
  uint32_t beginning;  // Those that begin the line here,
  uint32_t ending;     // and those that do nothing after it.
  int interval;        // The barriers that the block had passed.
  bool is_barrier;
  int change_count;  // They follow those of the stop before.
} ThreadStop;

typedef struct {
  const char *name;
  MemorySpace space;
} ThreadArray;

typedef struct {
  int array;
  int64_t offset;     // In bytes.
  const char *index;  // What follows the array's name: "[3]", "[1][2]", "[4].x" or "".
  ValueType type;
  Value first;  // As the block found it.
  bool is_outside;
} ThreadCell;

enum { CELL_READ = 1, CELL_WRITTEN = 2 };  // An atomic is both.

typedef struct {
  uint64_t bits;  // The cell's, afterwards.
  int stop, cell;
  uint8_t lane, use;
  bool is_set;
} ThreadAccess;

typedef struct {
  const char *kernel;
  int source;  // The file that it is in; -1 for a library's.
  Dim3 grid, block;
} ThreadLaunch;

// One block. Stops and accesses are in the order in which they happened.
typedef struct {
  int launch_number;  // From 1.
  ThreadLaunch launch;
  int64_t block;
  bool is_cut;  // There was no room for the rest.
  ARRAY(ThreadSite) sites;
  ARRAY(ThreadVariable) variables;
  ARRAY(const char *) pointers;  // "&in[4]", "null"
  ARRAY(ThreadStop) stops;
  ARRAY(ThreadChange) changes;
  ARRAY(ThreadArray) arrays;
  ARRAY(ThreadCell) cells;  // Those that were used, and all of a short array.
  ARRAY(ThreadAccess) accesses;
} ThreadLog;

// A thread at fault. A race has one for each of its two.
typedef struct {
  FindingKind kind;
  const char *message;
  int launch_number;
  int64_t block;
  int thread;
  int stop;  // In that block's log; -1 if it has none, or was cut before then.
} ThreadFinding;

// Its lines are of the sources of the trace that has it.
typedef struct ThreadRecord {
  int64_t launch_count;
  ARRAY(ThreadLaunch) launches;  // The first THREAD_MOST_LAUNCHES.
  ARRAY(ThreadLog) logs;
  ARRAY(ThreadFinding) findings;
} ThreadRecord;

static inline int thread_log_threads(const ThreadLog *log) {
  return (int)dim3_count(log->launch.block);
}

static inline const ThreadSite *thread_log_site(const ThreadLog *log, int stop) {
  return &log->sites.items[log->stops.items[stop].site];
}

// The chosen block's number in the grid, or -1 if there is no such block.
int64_t thread_choice_block(const ThreadChoice *choice, Dim3 grid);
// Whether the chosen line was given with the name of this file.
bool thread_choice_names(const ThreadChoice *choice, const char *path);
// NULL if that block was not watched.
const ThreadLog *thread_record_log(const ThreadRecord *record, int launch_number, int64_t block);

void thread_record_code(Codec *codec, void *record);
ThreadRecord *thread_record_copy(Arena *arena, const ThreadRecord *record);
// Whether every index in one that was read from a file is in range.
bool thread_record_is_valid(const ThreadRecord *record, int source_count);
