// A run's beginning and end, and its memory on the device.
#include "device/recording.h"

#include "base/integers.h"
#include "device/device.h"
#include "device/recording_state.h"

enum { COPY_CELLS = 1 << 16 };  // At a time, so that a large buffer is never on the host twice.

bool recording_failed(const Recording *recording) {
  return recording->error.kind != ERROR_NONE;
}

DeviceAllocation recording_allocate(Recording *recording, size_t size) {
  if (recording_failed(recording)) return (DeviceAllocation){0};
  return (DeviceAllocation){recording->backend->allocate(size, &recording->error), size};
}

// For a log, which is read only as far as it was written.
static DeviceAllocation allocate_log(Recording *recording, size_t size) {
  if (recording_failed(recording) || !recording->backend->allocate_unset)
    return recording_allocate(recording, size);
  return (DeviceAllocation){recording->backend->allocate_unset(size, &recording->error), size};
}

void recording_free(Recording *recording, DeviceAllocation *allocation) {
  if (allocation->memory) recording->backend->release(allocation->memory, allocation->size);
  *allocation = (DeviceAllocation){0};
}

void *recording_download(Recording *recording, const void *memory, size_t size) {
  void *host = arena_alloc(recording->scratch, size);
  if (size && !recording_failed(recording))
    recording->backend->download(host, memory, size, &recording->error);
  return host;
}

void recording_clear(Recording *recording, void *memory, size_t size) {
  if (size && !recording_failed(recording))
    recording->backend->clear(memory, size, &recording->error);
}

Recording *recording_begin(Arena *arena, Trace *trace, int drop_barrier, Progress *progress) {
  Recording *recording = ARENA_NEW(arena, Recording);
  bool on_gpu = trace->backend == BACKEND_CUDA;
  *recording = (Recording){.arena = arena,
                           .scratch = arena_new(),
                           .trace = trace,
                           .backend = on_gpu ? cuda_backend() : cpu_backend(),
                           .progress = progress,
                           .op = trace->run.op,
                           .type = trace->run.type,
                           .drop_barrier = drop_barrier,
                           .collector = collector_begin(arena, trace)};
  trace->device = device_name(trace->backend);
  recording->state = recording->backend->open(&recording->error);
  recording->tally = recording_allocate(recording, sizeof(Tally));
  if (!trace->counts_only) {
    recording->events = allocate_log(recording, (LAUNCH_EVENTS + 1) * sizeof(EventRecord));
    recording->barriers = allocate_log(recording, LAUNCH_BARRIERS * sizeof(BarrierRecord));
    recording->snapshots = allocate_log(recording, LAUNCH_SNAPSHOT_WORDS * sizeof(Word));
  }
  return recording;
}

// Having failed from the start is what keeps every other call away from the device.
Recording *recording_begin_sketch(Arena *arena, Trace *trace, Sketch *sketch) {
  Recording *recording = ARENA_NEW(arena, Recording);
  *recording = (Recording){.arena = arena, .trace = trace, .sketch = sketch};
  error_cancelled(&recording->error);
  return recording;
}

Recording *recording_begin_interpreted(Arena *arena, Trace *trace, int drop_barrier,
                                       Interpretation *interpretation) {
  Recording *recording = ARENA_NEW(arena, Recording);
  *recording = (Recording){.arena = arena,
                           .scratch = arena_new(),
                           .trace = trace,
                           .op = trace->run.op,
                           .type = trace->run.type,
                           .drop_barrier = drop_barrier,
                           .interpreted = interpreted_begin(arena, trace, interpretation)};
  return recording;
}

void recording_keep_sketch(Recording *recording, Sketch *sketch) {
  recording->sketch = sketch;
}

bool recording_end(Recording *recording, Error *error) {
  for (int i = 0; i < recording->buffers.count; i++)
    recording_free(recording, &recording->buffers.items[i]);
  DeviceAllocation *own[] = {&recording->levels, &recording->tally, &recording->events,
                             &recording->barriers, &recording->snapshots};
  for (int i = 0; i < COUNT_OF(own); i++) recording_free(recording, own[i]);
  if (recording->state) recording->backend->close(recording->state);
  if (recording->interpreted) interpreted_end(recording->interpreted);
  arena_free(recording->scratch);
  if (recording_failed(recording)) *error = recording->error;
  return !recording_failed(recording);
}

void recording_expect_launches(Recording *recording, int count) {
  recording->expected_launches = count;
}

void recording_set_part(Recording *recording, const char *part, int key_bit) {
  recording->part = part;
  recording->key_bit = key_bit;
}

void recording_set_operator(Recording *recording, Op op, ValueType type) {
  recording->op = op;
  recording->type = type;
}

Word *recording_cells_of(const Recording *recording, int buffer) {
  return (Word *)recording->buffers.items[buffer].memory + GUARD_CELLS;
}

static void upload_values(Recording *recording, Word *cells, const Value *values, int count) {
  Word *words = ARENA_ARRAY(recording->scratch, Word, int_min(count, COPY_CELLS));
  for (int first = 0; first < count && !recording_failed(recording); first += COPY_CELLS) {
    int part = int_min(count - first, COPY_CELLS);
    for (int i = 0; i < part; i++) words[i] = word_of_value(values[first + i]);
    recording->backend->upload(cells + first, words, (size_t)part * sizeof(Word),
                               &recording->error);
  }
}

int recording_buffer(Recording *recording, Buffer buffer) {
  Trace *trace = recording->trace;
  buffer.space = SPACE_GLOBAL;
  buffer.launch = -1;
  int id = trace->buffers.count;
  ARRAY_PUSH(recording->arena, trace->buffers, buffer);
  if (recording->interpreted) return id;
  while (recording->buffers.count < id)
    ARRAY_PUSH(recording->arena, recording->buffers, (DeviceAllocation){0});
  size_t size = ((size_t)buffer.length + 2 * (size_t)GUARD_CELLS) * sizeof(Word);
  ARRAY_PUSH(recording->arena, recording->buffers, recording_allocate(recording, size));
  if (recording_failed(recording)) return id;

  if (buffer.initial)
    upload_values(recording, recording_cells_of(recording, id), buffer.initial, buffer.length);
  recording->live_cells += buffer.length;
  if (recording->live_cells * PLAIN_CELL_BYTES > trace->peak_bytes)
    trace->peak_bytes = recording->live_cells * PLAIN_CELL_BYTES;
  return id;
}

void recording_needs_zeros(Recording *recording, int buffer) {
  if (recording->interpreted) interpreted_zero(recording->interpreted, buffer);
  if (recording->sketch) ARRAY_PUSH(recording->arena, recording->sketch->zeroed_buffers, buffer);
}

void recording_release(Recording *recording, int buffer) {
  if (buffer == NO_BUFFER) return;
  if (recording->interpreted) interpreted_release(recording->interpreted, buffer);
  if (recording->interpreted || !recording->buffers.items[buffer].memory) return;
  recording->live_cells -= recording->trace->buffers.items[buffer].length;
  recording_free(recording, &recording->buffers.items[buffer]);
}

Numbers recording_read(Recording *recording, int buffer, int first, int count) {
  if (recording->interpreted) return interpreted_read(recording->interpreted, buffer, first, count);
  if (recording->sketch && recording_failed(recording)) count = 1;
  Value *values = ARENA_ARRAY(recording->arena, Value, count);
  for (int done = 0; done < count && !recording_failed(recording); done += COPY_CELLS) {
    int part = int_min(count - done, COPY_CELLS);
    const Word *words =
        recording_download(recording, recording_cells_of(recording, buffer) + first + done,
                           (size_t)part * sizeof(Word));
    for (int i = 0; i < part; i++) values[done + i] = value_of_word(words[i]);
    arena_clear(recording->scratch);
  }
  return (Numbers){.values = values, .count = count};
}
