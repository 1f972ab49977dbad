// A place in a block's history, and the ways to move it. Back costs the same as forwards.
#pragma once

#include "analysis/threads/block_history.h"

enum { MOST_WARPS = MAX_BLOCK_THREADS / WARP_LANES };

// A zeroed one is at the start, and moves the whole block.
typedef struct {
  int done[MOST_WARPS];  // How many of its stops each warp has run.
  // Then only `warp` moves, and the others only as far as a barrier or a cell that they share with
  // it makes them.
  bool by_warp;
  int warp;
} ThreadCursor;

typedef enum { GO_BACK = -1, GO_FORWARD = 1 } Heading;
typedef enum { STRIDE_INTO, STRIDE_OVER, STRIDE_OUT } Stride;
typedef enum { GOAL_LINE, GOAL_BARRIER, GOAL_WRITE } GoalKind;

typedef struct {
  GoalKind kind;
  SourceLine line;
  int cell;
} Goal;

// The stop that the warp will run next, or -1.
int cursor_next_stop(const BlockHistory *history, const ThreadCursor *cursor, int warp);
// Whether a step forwards would run that stop.
bool cursor_is_due(const BlockHistory *history, const ThreadCursor *cursor, int warp);
// The first stop that is due or, for a warp that has to wait, its next. -1 at the end.
int cursor_stop(const BlockHistory *history, const ThreadCursor *cursor);
// From 0 to moment_count.
int cursor_moment(const BlockHistory *history, const ThreadCursor *cursor);
// Whether the block has yet to pass the barrier before this stop.
bool cursor_is_before_barrier(const BlockHistory *history, const ThreadCursor *cursor, int stop);

// These return false, and leave the cursor, if there is nowhere to go.
bool cursor_step(const BlockHistory *history, ThreadCursor *cursor, Stride stride, Heading heading);
bool cursor_run(const BlockHistory *history, ThreadCursor *cursor, Goal goal, Heading heading);
void cursor_go_to_moment(const BlockHistory *history, ThreadCursor *cursor, int moment);
// Just before the stop. Its warp is the one that moves from then on, if only one does.
void cursor_go_to_stop(const BlockHistory *history, ThreadCursor *cursor, int stop);

// For each thread, the stop at which it begins `line` for the `pass`-th time, or -1.
int *cursor_find_pass(Arena *arena, const BlockHistory *history, SourceLine line, int pass);
// Of such a list, the stop that comes first, or -1.
int cursor_earliest(const BlockHistory *history, const int *stops);
// How many times the thread has begun the line of this stop of its own, that one included.
int cursor_count_passes(const BlockHistory *history, int stop, int thread);
// The most that any thread runs the line.
int cursor_most_passes(const BlockHistory *history, SourceLine line);
