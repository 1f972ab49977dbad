#include "analysis/threads/block_view.h"

#include "base/integers.h"

// Of one thread's line, and of its way to a barrier.
enum { MOST_ACCESSES = 256 };

static void place_warp(BlockView *view, const ThreadCursor *cursor, int warp) {
  const BlockHistory *history = view->history;
  const ThreadStop *stops = history->log->stops.items;
  const int *own = history->stops.members + history->stops.starts[warp];
  int count = history->stops.starts[warp + 1] - history->stops.starts[warp],
      done = cursor->done[warp];
  bool is_due = cursor_is_due(history, cursor, warp);
  for (int lane = 0, thread = warp * WARP_LANES; lane < WARP_LANES && thread < history->threads;
       lane++, thread++) {
    int next = done, last = done - 1;
    while (next < count && !(stops[own[next]].lanes >> lane & 1)) next++;
    while (last >= 0 && !(stops[own[last]].lanes >> lane & 1)) last--;
    ThreadPosition *position = &view->threads[thread];
    *position = (ThreadPosition){THREAD_UNKNOWN, last < 0 ? -1 : own[last]};
    if (next == count && last >= 0 && stops[own[last]].ending >> lane & 1)
      position->status = THREAD_GONE;
    if (last >= 0 && stops[own[last]].is_barrier &&
        (next == count || cursor_is_before_barrier(history, cursor, own[next])))
      position->status = THREAD_AT_BARRIER;
    else if (next < count)
      *position =
          (ThreadPosition){next == done && is_due ? THREAD_ACTIVE : THREAD_WAITING, own[next]};
  }
}

static bool share_function(const ThreadVariable *variable, const char *function, int depth) {
  return variable->depth == depth && text_equal(variable->function, function);
}

// Each variable's values in all threads; NULL for one that no thread has had.
static ThreadValue **find_values(Arena *scratch, const BlockView *view) {
  const BlockHistory *history = view->history;
  const ThreadLog *log = history->log;
  ThreadValue **values = ARENA_ARRAY(scratch, ThreadValue *, log->variables.count + 1);
  int last_stops[MOST_WARPS] = {0};
  for (int thread = 0; thread < history->threads; thread++)
    last_stops[thread / WARP_LANES] =
        int_max(last_stops[thread / WARP_LANES], view->threads[thread].stop);
  for (int stop = 0; stop < log->stops.count; stop++) {
    int warp = log->stops.items[stop].warp;
    for (int i = history->first_changes[stop];
         stop <= last_stops[warp] && i < history->first_changes[stop + 1]; i++) {
      const ThreadChange *change = &log->changes.items[i];
      if (!values[change->variable])
        values[change->variable] = ARENA_ARRAY(scratch, ThreadValue, history->threads);
      for (uint32_t lanes = change->lanes; lanes; lanes &= lanes - 1) {
        int thread = warp * WARP_LANES + __builtin_ctz(lanes), shown = view->threads[thread].stop;
        if (stop <= shown)
          values[change->variable][thread] =
              (ThreadValue){change->bits, change->variable, change->state, stop == shown};
      }
    }
  }
  return values;
}

static void add_to_row(Arena *arena, BlockView *view, int number, const ThreadValue *values) {
  const BlockHistory *history = view->history;
  const ThreadVariable *variable = &history->log->variables.items[number];
  ValueRange range = history->variable_ranges[number];
  int at = view->rows.count - 1;
  while (at >= 0 &&
         !(text_equal(view->rows.items[at].name, variable->name) &&
           share_function(variable, view->rows.items[at].function, view->rows.items[at].depth)))
    at--;
  if (at < 0)
    ARRAY_PUSH(arena, view->rows,
               (VariableRow){variable->name, variable->function, variable->depth, range, false,
                             ARENA_ARRAY(arena, ThreadValue, history->threads)});
  VariableRow *row = at < 0 ? &ARRAY_LAST(view->rows) : &view->rows.items[at];
  if (at >= 0) row->range = (ValueRange){int_max(row->range.columns, range.columns), false};
  for (int thread = 0; values && thread < history->threads; thread++) {
    if (!values[thread].state) continue;
    row->values[thread] = values[thread];
    row->is_present = true;
  }
}

// Whether a thread is in the variable's function, or has come from it.
static bool is_in_sight(const BlockView *view, int number, const ThreadValue *values) {
  const ThreadLog *log = view->history->log;
  const ThreadVariable *variable = &log->variables.items[number];
  for (int thread = 0, checked = -1; variable->depth && thread < view->history->threads; thread++) {
    int stop = view->threads[thread].stop;
    if (values && values[thread].state) return true;
    if (stop < 0 || stop == checked) continue;
    const ThreadSite *site = thread_log_site(log, checked = stop);
    if (share_function(variable, site->function, site->depth)) return true;
  }
  return !variable->depth;
}

static void find_rows(Arena *arena, BlockView *view) {
  const ThreadLog *log = view->history->log;
  Arena *scratch = arena_new();
  ThreadValue **values = find_values(scratch, view);
  int deepest = 0;
  for (int thread = 0; thread < view->history->threads; thread++)
    if (view->threads[thread].stop >= 0)
      deepest = int_max(deepest, thread_log_site(log, view->threads[thread].stop)->depth);
  for (int depth = deepest; depth >= 0; depth--)
    for (int i = 0; i < log->variables.count; i++)
      if (log->variables.items[i].depth == depth && is_in_sight(view, i, values[i]))
        add_to_row(arena, view, i, values[i]);
  arena_free(scratch);
}

static void find_cells(Arena *arena, BlockView *view, const ThreadCursor *cursor) {
  const BlockHistory *history = view->history;
  const ThreadLog *log = history->log;
  view->cells = ARENA_ARRAY(arena, Value, log->cells.count + 1);
  for (int i = 0; i < log->cells.count; i++) view->cells[i] = log->cells.items[i].first;
  int next_stops[MOST_WARPS];
  for (int warp = 0; warp < history->warps; warp++)
    next_stops[warp] = cursor_next_stop(history, cursor, warp);
  for (const ThreadAccess *access = log->accesses.items;
       access < log->accesses.items + log->accesses.count; access++) {
    int next = next_stops[log->stops.items[access->stop].warp];
    if (next < 0 || access->stop < next)
      view->cells[access->cell] =
          access->is_set ? value_of_bits(log->cells.items[access->cell].type, access->bits)
                         : (Value){0};
  }
}

// From the thread's stop to the end of its line, calls included, or else to its next barrier.
static AccessList accesses_of(Arena *arena, const BlockView *view, int thread, bool to_barrier) {
  const BlockHistory *history = view->history;
  const ThreadLog *log = history->log;
  int first = view->threads[thread].stop, warp = thread / WARP_LANES, lane = thread % WARP_LANES;
  const int *own = history->stops.members + history->stops.starts[warp],
            *end = history->stops.members + history->stops.starts[warp + 1];
  AccessList list = {0};
  while (*own < first) own++;
  for (; own < end && list.count < MOST_ACCESSES; own++) {
    const ThreadStop *stop = &log->stops.items[*own];
    if (!(stop->lanes >> lane & 1)) continue;
    int climb = thread_log_site(log, first)->depth - thread_log_site(log, *own)->depth;
    bool has_left = climb > 0 || (!climb && *own > first && stop->beginning >> lane & 1);
    if (to_barrier ? stop->interval > log->stops.items[first].interval : has_left) break;
    for (int i = history->accesses.starts[*own]; i < history->accesses.starts[*own + 1]; i++) {
      const ThreadAccess *access = &log->accesses.items[history->accesses.members[i]];
      if (access->lane == lane) ARRAY_PUSH(arena, list, access);
    }
  }
  return list;
}

AccessList block_view_later_accesses(Arena *arena, const BlockView *view, int thread) {
  return view->threads[thread].status <= THREAD_WAITING ? accesses_of(arena, view, thread, true)
                                                        : (AccessList){0};
}

// With `stops`, those threads are there and active, and no other is.
static const BlockView *make_view(Arena *arena, const BlockHistory *history,
                                  const ThreadCursor *cursor, const int *stops) {
  BlockView *view = ARENA_NEW(arena, BlockView);
  *view = (BlockView){.history = history,
                      .stop = cursor_stop(history, cursor),
                      .threads = ARENA_ARRAY(arena, ThreadPosition, history->threads),
                      .accesses = ARENA_ARRAY(arena, AccessList, history->threads)};
  for (int warp = 0; warp < history->warps; warp++) place_warp(view, cursor, warp);
  for (int thread = 0; thread < history->threads; thread++) {
    ThreadPosition *position = &view->threads[thread];
    if (stops && position->status == THREAD_ACTIVE) position->status = THREAD_WAITING;
    if (stops && stops[thread] >= 0) *position = (ThreadPosition){THREAD_ACTIVE, stops[thread]};
    if (!view->counts[position->status]++ && position->status == THREAD_ACTIVE) {
      view->stop = position->stop;
      view->pass = cursor_count_passes(history, position->stop, thread);
    }
    if (position->status == THREAD_ACTIVE)
      view->accesses[thread] = accesses_of(arena, view, thread, false);
  }
  // A warp that has to wait is shown where it waits.
  for (int lane = WARP_LANES - 1; !view->pass && view->stop >= 0 && lane >= 0; lane--) {
    int thread = int_min(cursor->warp * WARP_LANES + lane, history->threads - 1);
    if (view->threads[thread].status == THREAD_AT_BARRIER) view->stop = view->threads[thread].stop;
  }
  find_rows(arena, view);
  find_cells(arena, view, cursor);
  return view;
}

const BlockView *block_view_at(Arena *arena, const BlockHistory *history,
                               const ThreadCursor *cursor) {
  return make_view(arena, history, cursor, NULL);
}

const BlockView *block_view_at_pass(Arena *arena, const BlockHistory *history, SourceLine line,
                                    int pass) {
  const int *stops = cursor_find_pass(arena, history, line, pass);
  int earliest = cursor_earliest(history, stops);
  if (earliest < 0) return NULL;
  ThreadCursor cursor = {0};
  cursor_go_to_stop(history, &cursor, earliest);
  return make_view(arena, history, &cursor, stops);
}

static bool is_part_of(const char *part, const char *name) {
  return text_starts_with(part, name) && strchr(".[", part[strlen(name)]);
}

bool variable_row_is(const VariableRow *row, const char *name) {
  return is_part_of(row->name, name);
}

// NULL after the last.
static const char *take_name(Arena *arena, const char **names) {
  *names += strspn(*names, ",");
  size_t length = strcspn(*names, ",");
  *names += length;
  return length ? arena_strndup(arena, *names - length, length) : NULL;
}

IntArray block_view_choose_rows(Arena *arena, const BlockView *view, const char *names) {
  IntArray rows = {0};
  for (int i = 0; !*names && i < view->rows.count; i++) ARRAY_PUSH(arena, rows, i);
  for (const char *name; (name = take_name(arena, &names));)
    for (int i = 0; i < view->rows.count; i++)
      if (variable_row_is(&view->rows.items[i], name)) ARRAY_PUSH(arena, rows, i);
  return rows;
}

bool block_view_check_names(Arena *arena, const BlockHistory *history, const char *names,
                            Error *error) {
  enum { MOST_LISTED = 16 };
  const ThreadLog *log = history->log;
  const char *known[MOST_LISTED];
  for (const char *name; (name = take_name(arena, &names));) {
    int count = 0, at = 0;
    for (; at < log->variables.count && !is_part_of(log->variables.items[at].name, name); at++) {
      const char *other = log->variables.items[at].name;
      if (count < MOST_LISTED && text_find_name(other, known, count) < 0) known[count++] = other;
    }
    if (at == log->variables.count)
      return error_of_option(error, "variables", "no variable \"%s\" is known in %s%s%s", name,
                             log->launch.kernel, count ? ", which has " : "",
                             text_series(arena, known, count));
  }
  return true;
}

Value thread_value_number(const ThreadLog *log, ThreadValue value) {
  ValueType type =
      value.state == VARIABLE_SET ? log->variables.items[value.variable].type : VALUE_NONE;
  return type ? value_of_bits(type, value.bits) : (Value){0};
}

const char *thread_value_pointer(const ThreadLog *log, ThreadValue value) {
  return value.state == VARIABLE_SET && !log->variables.items[value.variable].type
             ? log->pointers.items[value.bits]
             : NULL;
}
