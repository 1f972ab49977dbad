// A block at one place in its history: where each thread is, its variables, and memory.
#pragma once

#include "analysis/threads/cursor.h"

typedef enum {
  THREAD_ACTIVE,      // It is about to run its line.
  THREAD_WAITING,     // For its turn: it took the other way at a branch, or its warp is elsewhere.
  THREAD_AT_BARRIER,  // It has arrived, and others have not.
  THREAD_GONE,        // It has ended.
  THREAD_UNKNOWN,     // The log has no more of it.
  THREAD_STATUS_COUNT
} ThreadStatus;

typedef struct {
  ThreadStatus status;
  int stop;  // The one whose line and variables it shows, or -1.
} ThreadPosition;

typedef struct {
  uint64_t bits;
  uint16_t variable;
  uint8_t state;  // VariableState
  bool is_new;    // Its last line changed it.
} ThreadValue;

// The variables of one function that share a name. Where they nest, a thread shows the inner one.
typedef struct {
  const char *name, *function;
  int depth;
  ValueRange range;
  bool is_present;      // In any thread.
  ThreadValue *values;  // Of each thread.
} VariableRow;

typedef ARRAY(const ThreadAccess *) AccessList;

typedef struct {
  const BlockHistory *history;
  int stop;  // That of the first active thread, or else where the cursor waits. -1 at the end.
  int pass;  // Of that stop's line.
  ThreadPosition *threads;
  int counts[THREAD_STATUS_COUNT];
  ARRAY(VariableRow) rows;  // Of the functions that threads are in, the innermost first.
  Value *cells;
  AccessList *accesses;  // What each active thread reads and writes in the rest of its line.
} BlockView;

const BlockView *block_view_at(Arena *arena, const BlockHistory *history,
                               const ThreadCursor *cursor);
// Each thread that gets there is active, just before its `pass`-th run of the line, even if they do
// not all get there at once. NULL if none does.
const BlockView *block_view_at_pass(Arena *arena, const BlockHistory *history, SourceLine line,
                                    int pass);
// What a thread reads and writes from where it is to its next barrier.
AccessList block_view_later_accesses(Arena *arena, const BlockView *view, int thread);

// Whether a row is `name`, or a field or an element of it.
bool variable_row_is(const VariableRow *row, const char *name);
// The rows of these names, which are between commas, in their order; all of them for "".
IntArray block_view_choose_rows(Arena *arena, const BlockView *view, const char *names);
// Fails at a name that no variable of the log has.
bool block_view_check_names(Arena *arena, const BlockHistory *history, const char *names,
                            Error *error);
// VALUE_NONE for a pointer, and for one that is not set.
Value thread_value_number(const ThreadLog *log, ThreadValue value);
const char *thread_value_pointer(const ThreadLog *log, ThreadValue value);  // Or NULL.
