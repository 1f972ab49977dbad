#include "trace/replay.h"

#include <string.h>

typedef struct {
  const Trace *trace;
  Arena *arena;
  Value **cells;  // Of each buffer.
  const Launch *launch;
  int *next_barrier;       // For each block: its first unchecked one in the launch, or -1.
  int *following_barrier;  // For each barrier: its block's next, or -1.
  Error *error;
} Replay;

static bool snapshots_match(const Replay *replay, int first, int count, int barrier_line) {
  for (int i = first; i < first + count; i++) {
    const Snapshot *snapshot = &replay->trace->snapshots.items[i];
    const Buffer *buffer = &replay->trace->buffers.items[snapshot->buffer];
    const Value *replayed = replay->cells[snapshot->buffer] + snapshot->first;
    for (int cell = 0; cell < snapshot->count && buffer->role != ROLE_HIDDEN; cell++) {
      if (value_equal(replayed[cell], snapshot->values[cell])) continue;
      const char *when =
          barrier_line ? arena_printf(replay->arena, "at the barrier on line %d", barrier_line)
                       : "at its end";
      return error_set(replay->error, ERROR_MACHINE,
                       "the record of %s disagrees with the device: %s, %s[%d] held %s, not %s",
                       replay->launch->kernel, when, buffer->name, cell,
                       value_text(snapshot->values[cell]).text, value_text(replayed[cell]).text);
    }
  }
  return true;
}

static bool barriers_match(Replay *replay, int block, int before_ordinal) {
  const Barrier *barriers = replay->trace->barriers.items;
  for (int *next = &replay->next_barrier[block];
       *next >= 0 && barriers[*next].ordinal < before_ordinal;
       *next = replay->following_barrier[*next]) {
    const Barrier *barrier = &barriers[*next];
    if (!snapshots_match(replay, barrier->first_snapshot, barrier->snapshot_count, barrier->line))
      return false;
  }
  return true;
}

static bool launch_matches(Replay *replay, const Launch *launch) {
  const Trace *trace = replay->trace;
  replay->launch = launch;
  replay->next_barrier = ARENA_ARRAY(replay->arena, int, launch->blocks);
  for (int block = 0; block < launch->blocks; block++) replay->next_barrier[block] = -1;
  for (int i = launch->first_barrier + launch->barrier_count - 1; i >= launch->first_barrier; i--) {
    replay->following_barrier[i] = replay->next_barrier[trace->barriers.items[i].block];
    replay->next_barrier[trace->barriers.items[i].block] = i;
  }

  for (int i = launch->first_event; i < launch->first_event + launch->event_count; i++) {
    const Event *event = &trace->events.items[i];
    if (!event_writes_cell(event)) continue;
    if (!barriers_match(replay, (int)event->thread / launch->threads, (int)event->interval))
      return false;
    replay->cells[event->buffer][event->index] = value_of_event(event);
  }
  for (int block = 0; block < launch->blocks; block++)
    if (!barriers_match(replay, block, INT32_MAX)) return false;
  return snapshots_match(replay, launch->first_snapshot, launch->snapshot_count, 0);
}

bool replay_matches(const Trace *trace, Error *error) {
  if (trace->counts_only) return true;
  Arena *arena = arena_new();
  Replay replay = {.trace = trace,
                   .arena = arena,
                   .cells = ARENA_ARRAY(arena, Value *, trace->buffers.count),
                   .following_barrier = ARENA_ARRAY(arena, int, trace->barriers.count),
                   .error = error};
  for (int i = 0; i < trace->buffers.count; i++) {
    const Buffer *buffer = &trace->buffers.items[i];
    replay.cells[i] = ARENA_ARRAY(arena, Value, buffer->length);
    if (buffer->initial)
      memcpy(replay.cells[i], buffer->initial, (size_t)buffer->length * sizeof(Value));
  }
  bool matches = true;
  for (int i = 0; i < trace->launches.count && matches; i++)
    matches = launch_matches(&replay, &trace->launches.items[i]);
  arena_free(arena);
  return matches;
}
