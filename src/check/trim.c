#include "check/trim.h"

#include "base/integers.h"

// For each buffer, in one block.
static int *cells_used(Arena *arena, const Trace *trace) {
  int *used = ARENA_ARRAY(arena, int, trace->buffers.count);
  for (int i = 0; i < trace->buffers.count; i++) {
    const Buffer *buffer = &trace->buffers.items[i];
    bool is_trimmed =
        buffer->space != SPACE_REGISTER &&
        (buffer->role == ROLE_SCRATCH || (buffer->role == ROLE_OUTPUT && buffer->initial));
    int whole = buffer->block_length ? buffer->block_length : buffer->length;
    used[i] = is_trimmed ? int_min(1, whole) : whole;
  }
  for (int id = 1; id < trace->events.count; id++) {
    const Event *event = &trace->events.items[id];
    if (!event_is_access(event) || event->index < 0) continue;
    const Buffer *buffer = &trace->buffers.items[event->buffer];
    int whole = buffer->block_length ? buffer->block_length : buffer->length;
    used[event->buffer] = event->flags & EVENT_OUT_OF_BOUNDS
                              ? whole
                              : int_max(used[event->buffer], event->index % whole + 1);
  }
  return used;
}

void trim_buffers(Arena *arena, Trace *trace) {
  const int *used = cells_used(arena, trace);
  for (int id = 1; id < trace->events.count; id++) {
    Event *event = &trace->events.items[id];
    if (!event_is_access(event) || (event->flags & EVENT_OUT_OF_BOUNDS)) continue;
    int whole = trace->buffers.items[event->buffer].block_length;
    if (whole) event->index = event->index / whole * used[event->buffer] + event->index % whole;
  }
  for (int i = 0; i < trace->snapshots.count; i++)
    trace->snapshots.items[i].count = used[trace->snapshots.items[i].buffer];
  for (int i = 0; i < trace->buffers.count; i++) {
    Buffer *buffer = &trace->buffers.items[i];
    buffer->length =
        buffer->block_length ? buffer->length / buffer->block_length * used[i] : used[i];
    if (buffer->block_length) buffer->block_length = used[i];
  }
}
