#include "device/repeat.h"

#include "base/platform/clock.h"
#include "base/platform/thread.h"
#include "device/cuda_driver.h"
#include "device/plain_launch.h"
#include "device/recording.h"

enum { MOST_RUNS = 1000, UNWRITTEN_BYTE = 0xA5 };
static const double MOST_SECONDS = 0.25;

typedef struct {
  const Trace *trace;
  const Sketch *sketch;
  void **memory;  // Of each buffer, after a null pointer for NO_BUFFER.
  int **initial;  // On the host; NULL for a buffer that starts unwritten.
  int *output;
  int output_buffer;
} Repeater;

// The dropped line is one variable for the whole program.
static Mutex repeat_lock = MUTEX_INITIALIZER;

static size_t size_of(const Repeater *repeater, int buffer) {
  return (size_t)repeater->trace->buffers.items[buffer].length * sizeof(int);
}

static bool allocate(Repeater *repeater, Arena *arena, Error *error) {
  for (int i = 0; i < repeater->trace->buffers.count; i++) {
    const Buffer *buffer = &repeater->trace->buffers.items[i];
    if (buffer->space != SPACE_GLOBAL) continue;
    if (buffer->role == ROLE_OUTPUT) repeater->output_buffer = i;
    if (buffer->initial) repeater->initial[i] = arena_alloc(arena, size_of(repeater, i));
    for (int cell = 0; buffer->initial && cell < buffer->length; cell++)
      repeater->initial[i][cell] = buffer->initial[cell].i;
    if (!CUDA_CALL(error, cuMemAlloc_v2, &repeater->memory[i], size_of(repeater, i))) return false;
  }
  for (int i = 0; i < repeater->sketch->zeroed_buffers.count; i++) {
    int buffer = repeater->sketch->zeroed_buffers.items[i];
    repeater->initial[buffer] = arena_alloc(arena, size_of(repeater, buffer));
  }
  return true;
}

// So that no run can pass on what the last one left.
static bool reset(const Repeater *repeater, int buffer, Error *error) {
  void *memory = repeater->memory[buffer];
  if (!memory) return true;
  if (!repeater->initial[buffer])
    return cuda_fill(memory, UNWRITTEN_BYTE, size_of(repeater, buffer), error);
  return CUDA_CALL(error, cuMemcpyHtoD_v2, memory, repeater->initial[buffer],
                   size_of(repeater, buffer));
}

static bool launch(const Repeater *repeater, int index, Error *error) {
  PlainLaunch bound;
  int line = repeater->trace->launches.items[index].source ? 0 : repeater->trace->run.dropped_line;
  return plain_launch_bind(GPU_DROPPABLE, &repeater->sketch->launches.items[index],
                           repeater->memory, &bound, error) &&
         gpu_set_variable(GPU_DROPPABLE, "dropped_line", &line, sizeof line, error) &&
         plain_launch_start(&bound, error);
}

static bool run_once(const Repeater *repeater, bool *wrong, Error *error) {
  const Numbers *expected = &repeater->trace->expected;
  for (int i = 0; i < repeater->trace->buffers.count; i++)
    if (!reset(repeater, i, error)) return false;
  for (int i = 0; i < repeater->sketch->launches.count; i++)
    if (!launch(repeater, i, error)) return false;
  if (!CUDA_CALL(error, cuMemcpyDtoH_v2, repeater->output,
                 repeater->memory[repeater->output_buffer], (size_t)expected->count * sizeof(int)))
    return false;
  for (int i = 0; i < expected->count; i++) *wrong |= repeater->output[i] != expected->values[i].i;
  return true;
}

bool repeat_plain(Trace *trace, const Sketch *sketch, const Progress *progress, Error *error) {
  Arena *arena = arena_new();
  Repeater repeater = {.trace = trace,
                       .sketch = sketch,
                       .memory = ARENA_ARRAY(arena, void *, trace->buffers.count + 1) - NO_BUFFER,
                       .initial = ARENA_ARRAY(arena, int *, trace->buffers.count),
                       .output = ARENA_ARRAY(arena, int, trace->expected.count)};
  mutex_lock(&repeat_lock);
  bool ran = allocate(&repeater, arena, error);
  for (double end = clock_seconds() + MOST_SECONDS;
       ran && trace->run.plain_runs < MOST_RUNS &&
       (!trace->run.plain_runs || clock_seconds() < end);) {
    bool wrong = false;
    ran =
        progress_cancelled(progress) ? error_cancelled(error) : run_once(&repeater, &wrong, error);
    trace->run.plain_runs++;
    trace->run.plain_wrong += wrong;
  }
  mutex_unlock(&repeat_lock);
  for (int i = 0; i < trace->buffers.count; i++) cuda_free(repeater.memory[i]);
  arena_free(arena);
  return ran;
}
