#include "analysis/threads/cursor.h"

#include "base/integers.h"

// The warp's stop that has `before` others before it, or -1.
static int stop_of(const BlockHistory *history, int warp, int before) {
  int at = history->stops.starts[warp] + before;
  return before >= 0 && at < history->stops.starts[warp + 1] ? history->stops.members[at] : -1;
}

int cursor_next_stop(const BlockHistory *history, const ThreadCursor *cursor, int warp) {
  return stop_of(history, warp, cursor->done[warp]);
}

static int last_stop(const BlockHistory *history, const ThreadCursor *cursor, int warp) {
  return stop_of(history, warp, cursor->done[warp] - 1);
}

static int block_moment(const BlockHistory *history, const ThreadCursor *cursor) {
  int moment = history->moment_count;
  for (int warp = 0; warp < history->warps; warp++) {
    int stop = cursor_next_stop(history, cursor, warp);
    if (stop >= 0) moment = int_min(moment, history->moments[stop]);
  }
  return moment;
}

int cursor_moment(const BlockHistory *history, const ThreadCursor *cursor) {
  if (!cursor->by_warp) return block_moment(history, cursor);
  int stop = cursor_next_stop(history, cursor, cursor->warp);
  return stop < 0 ? history->moment_count : history->moments[stop];
}

// The earliest that has not been run; the count of stops if all have.
static int first_undone(const BlockHistory *history, const ThreadCursor *cursor) {
  int first = history->log->stops.count;
  for (int warp = 0; warp < history->warps; warp++) {
    int stop = cursor_next_stop(history, cursor, warp);
    if (stop >= 0) first = int_min(first, stop);
  }
  return first;
}

bool cursor_is_before_barrier(const BlockHistory *history, const ThreadCursor *cursor, int stop) {
  const ThreadStop *stops = history->log->stops.items;
  return stops[stop].interval > stops[int_min(stop, first_undone(history, cursor))].interval;
}

bool cursor_is_due(const BlockHistory *history, const ThreadCursor *cursor, int warp) {
  int stop = cursor_next_stop(history, cursor, warp);
  if (stop < 0) return false;
  if (!cursor->by_warp) return history->moments[stop] == block_moment(history, cursor);
  return warp == cursor->warp && history->awaited[stop] < first_undone(history, cursor);
}

int cursor_stop(const BlockHistory *history, const ThreadCursor *cursor) {
  if (cursor->by_warp) return cursor_next_stop(history, cursor, cursor->warp);
  for (int warp = 0, moment = block_moment(history, cursor); warp < history->warps; warp++) {
    int stop = cursor_next_stop(history, cursor, warp);
    if (stop >= 0 && history->moments[stop] == moment) return stop;
  }
  return -1;
}

static bool move_block(const BlockHistory *history, ThreadCursor *cursor, Heading heading) {
  int moment = heading == GO_FORWARD ? block_moment(history, cursor) : -1;
  for (int warp = 0; heading == GO_BACK && warp < history->warps; warp++)
    if (cursor->done[warp])
      moment = int_max(moment, history->moments[last_stop(history, cursor, warp)]);
  for (int warp = 0; warp < history->warps; warp++) {
    int stop = (heading == GO_FORWARD ? cursor_next_stop : last_stop)(history, cursor, warp);
    if (stop >= 0 && history->moments[stop] == moment) cursor->done[warp] += heading;
  }
  return moment >= 0 && moment < history->moment_count;
}

// Where the warp has to wait, the step is the others catching up.
static bool move_warp_forward(const BlockHistory *history, ThreadCursor *cursor) {
  int stop = cursor_next_stop(history, cursor, cursor->warp);
  if (stop < 0) return false;
  if (cursor_is_due(history, cursor, cursor->warp)) return ++cursor->done[cursor->warp];
  for (int warp = 0; warp < history->warps; warp++)
    for (int other;
         (other = cursor_next_stop(history, cursor, warp)) >= 0 && other <= history->awaited[stop];)
      cursor->done[warp]++;
  return true;
}

static bool move_warp_back(const BlockHistory *history, ThreadCursor *cursor) {
  int stop = last_stop(history, cursor, cursor->warp);
  if (stop < 0) return false;
  cursor->done[cursor->warp]--;
  for (int warp = 0; warp < history->warps; warp++)
    while (cursor->done[warp] && history->awaited[last_stop(history, cursor, warp)] >= stop)
      cursor->done[warp]--;
  return true;
}

static bool move(const BlockHistory *history, ThreadCursor *cursor, Heading heading) {
  if (!cursor->by_warp) return move_block(history, cursor, heading);
  return (heading == GO_FORWARD ? move_warp_forward : move_warp_back)(history, cursor);
}

static int depth_at(const BlockHistory *history, const ThreadCursor *cursor) {
  int stop = cursor_stop(history, cursor);
  return stop < 0 ? 0 : thread_log_site(history->log, stop)->depth;
}

bool cursor_step(const BlockHistory *history, ThreadCursor *cursor, Stride stride,
                 Heading heading) {
  int depth = depth_at(history, cursor) - (stride == STRIDE_OUT);
  if (depth < 0 || !move(history, cursor, heading)) return false;
  // What is left of a line after its call goes by with the call.
  for (bool has_called = false; stride != STRIDE_INTO;) {
    int stop = cursor_stop(history, cursor);
    bool is_inside = depth_at(history, cursor) > depth;
    bool is_rest = stride == STRIDE_OVER && stop >= 0 && !history->log->stops.items[stop].beginning;
    if (is_rest && !has_called && heading == GO_BACK) {
      ThreadCursor before = *cursor;
      has_called = move(history, &before, GO_BACK) && depth_at(history, &before) > depth;
    }
    has_called |= is_inside;
    if ((!is_inside && !(is_rest && has_called)) || !move(history, cursor, heading)) break;
  }
  return true;
}

static bool is_on_line(const ThreadLog *log, int stop, SourceLine line) {
  SourceLine own = thread_log_site(log, stop)->line;
  return own.line == line.line && own.source == line.source;
}

static bool meets(const BlockHistory *history, int stop, Goal goal) {
  const ThreadLog *log = history->log;
  if (goal.kind == GOAL_BARRIER) return log->stops.items[stop].is_barrier;
  if (goal.kind == GOAL_LINE)
    return log->stops.items[stop].beginning && is_on_line(log, stop, goal.line);
  for (int i = history->accesses.starts[stop]; i < history->accesses.starts[stop + 1]; i++) {
    const ThreadAccess *access = &log->accesses.items[history->accesses.members[i]];
    if (access->cell == goal.cell && access->use & CELL_WRITTEN) return true;
  }
  return false;
}

// A warp that is due to meet it, or -1.
static int warp_at_goal(const BlockHistory *history, const ThreadCursor *cursor, Goal goal) {
  for (int warp = 0; warp < history->warps; warp++) {
    int stop = cursor_next_stop(history, cursor, warp);
    if (stop >= 0 && meets(history, stop, goal) && cursor_is_due(history, cursor, warp))
      return warp;
  }
  return -1;
}

bool cursor_run(const BlockHistory *history, ThreadCursor *cursor, Goal goal, Heading heading) {
  ThreadCursor running = *cursor;
  // Any warp may write the cell.
  running.by_warp &= goal.kind != GOAL_WRITE;
  for (int warp; move(history, &running, heading);) {
    if ((warp = warp_at_goal(history, &running, goal)) < 0) continue;
    if (cursor->by_warp && !running.by_warp)
      cursor_go_to_stop(history, cursor, cursor_next_stop(history, &running, warp));
    else
      *cursor = running;
    return true;
  }
  return false;
}

void cursor_go_to_moment(const BlockHistory *history, ThreadCursor *cursor, int moment) {
  for (int warp = 0; warp < history->warps; warp++) {
    cursor->done[warp] = 0;
    for (int stop;
         (stop = cursor_next_stop(history, cursor, warp)) >= 0 && history->moments[stop] < moment;)
      cursor->done[warp]++;
  }
}

void cursor_go_to_stop(const BlockHistory *history, ThreadCursor *cursor, int stop) {
  cursor_go_to_moment(history, cursor, history->moments[stop]);
  cursor->warp = history->log->stops.items[stop].warp;
  if (cursor->by_warp && !cursor_is_due(history, cursor, cursor->warp))
    move_warp_forward(history, cursor);
}

int *cursor_find_pass(Arena *arena, const BlockHistory *history, SourceLine line, int pass) {
  int *stops = ARENA_ARRAY(arena, int, history->threads), passes[MAX_BLOCK_THREADS] = {0};
  for (int thread = 0; thread < history->threads; thread++) stops[thread] = -1;
  for (int i = 0; i < history->log->stops.count; i++) {
    const ThreadStop *stop = &history->log->stops.items[i];
    for (int lane = 0; lane < WARP_LANES && is_on_line(history->log, i, line); lane++)
      if (stop->beginning >> lane & 1 && ++passes[stop->warp * WARP_LANES + lane] == pass)
        stops[stop->warp * WARP_LANES + lane] = i;
  }
  return stops;
}

int cursor_earliest(const BlockHistory *history, const int *stops) {
  int earliest = -1;
  for (int thread = 0; thread < history->threads; thread++)
    if (stops[thread] >= 0 &&
        (earliest < 0 || history->moments[stops[thread]] < history->moments[earliest]))
      earliest = stops[thread];
  return earliest;
}

int cursor_count_passes(const BlockHistory *history, int stop, int thread) {
  SourceLine line = thread_log_site(history->log, stop)->line;
  int passes = 0;
  for (int i = 0, own; (own = stop_of(history, thread / WARP_LANES, i)) >= 0 && own <= stop; i++)
    passes += history->log->stops.items[own].beginning >> thread % WARP_LANES & 1 &&
              is_on_line(history->log, own, line);
  return passes;
}

int cursor_most_passes(const BlockHistory *history, SourceLine line) {
  int passes[MAX_BLOCK_THREADS] = {0}, most = 0;
  for (int i = 0; i < history->log->stops.count; i++) {
    const ThreadStop *stop = &history->log->stops.items[i];
    for (int lane = 0; lane < WARP_LANES && is_on_line(history->log, i, line); lane++)
      if (stop->beginning >> lane & 1)
        most = int_max(most, ++passes[stop->warp * WARP_LANES + lane]);
  }
  return most;
}
