// What recording.c, which keeps a run's memory, shares with launching.c, which runs its kernels.
#pragma once

#include "device/backend.h"
#include "device/collect.h"
#include "device/interpreted.h"
#include "device/recording.h"

enum {
  LAUNCH_EVENTS = 1 << 21,
  RUN_EVENTS = 6 << 20,
  LAUNCH_BARRIERS = 1 << 17,
  LAUNCH_SNAPSHOT_WORDS = 1 << 21,
};

typedef struct {
  char *memory;
  size_t size;
} DeviceAllocation;

struct Recording {
  Arena *arena;
  Arena *scratch;  // Cleared after each launch.
  Trace *trace;
  const DeviceBackend *backend;
  void *state;
  Progress *progress;
  Error error;
  Op op;
  ValueType type;
  int drop_barrier, expected_launches;
  ARRAY(DeviceAllocation) buffers;  // By the trace's numbering; only global ones have memory.
  int64_t live_cells;
  DeviceAllocation levels, tally, events, barriers, snapshots;
  Collector collector;
  Sketch *sketch;
  Interpreted *interpreted;  // With one, there is no back end.
  const char *part;          // As in a Launch.
  int key_bit;
};

// Like the rest, these do nothing once the recording has failed.
DeviceAllocation recording_allocate(Recording *recording, size_t size);
void recording_free(Recording *recording, DeviceAllocation *allocation);
void recording_clear(Recording *recording, void *memory, size_t size);
// Into the scratch arena.
void *recording_download(Recording *recording, const void *memory, size_t size);
// A global buffer's first cell on the device, past its guard zone.
Word *recording_cells_of(const Recording *recording, int buffer);
