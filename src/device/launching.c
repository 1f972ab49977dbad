// One launch of a recording: its arguments and recorder, and collecting what it left.
#include <string.h>

#include "base/integers.h"
#include "base/resource.h"
#include "base/text.h"
#include "device/recording_state.h"
#include "trace/source.h"

static int source_of(Recording *recording, const KernelEntry *kernel) {
  Trace *trace = recording->trace;
  for (int i = 0; i < trace->sources.count; i++)
    if (text_equal(trace->sources.items[i].path, kernel->path)) return i;
  SourceFile source = {kernel->path, resource_find(kernel->path)->bytes};
  if (trace->sources.count == 0 && recording->drop_barrier)
    source_find_dropped(&source, recording->drop_barrier, &trace->run.dropped_line,
                        &recording->error);
  ARRAY_PUSH(recording->arena, trace->sources, source);
  return trace->sources.count - 1;
}

// No kernel chains more than a few operations for each cell that it is given.
static void make_room_for_levels(Recording *recording) {
  size_t size = ((size_t)recording->live_cells * 4 + (1U << 20)) * sizeof(uint32_t);
  if (size <= recording->levels.size) return;
  recording_free(recording, &recording->levels);
  recording->levels = recording_allocate(recording, size);
}

static Recorder recorder_for(const Recording *recording, const Launch *launch) {
  const Trace *trace = recording->trace;
  return (Recorder){.with_events = !trace->counts_only,
                    .op = recording->op,
                    .type = recording->type,
                    .banks = (uint32_t)trace_banks(trace),
                    .dropped_line = launch->source == 0 ? (uint32_t)trace->run.dropped_line : 0,
                    .base_level = (uint32_t)trace->work_at_level.count,
                    .first_id = (uint32_t)trace->events.count,
                    .level_capacity = (uint32_t)(recording->levels.size / sizeof(uint32_t)),
                    .event_capacity = LAUNCH_EVENTS,
                    .barrier_capacity = LAUNCH_BARRIERS,
                    .snapshot_capacity = LAUNCH_SNAPSHOT_WORDS,
                    .work_at_level = (uint32_t *)recording->levels.memory,
                    .tally = (Tally *)recording->tally.memory,
                    .events = (EventRecord *)recording->events.memory,
                    .barriers = (BarrierRecord *)recording->barriers.memory,
                    .snapshots = (Word *)recording->snapshots.memory};
}

static LaunchRequest request_for(const Recording *recording, const KernelEntry *kernel,
                                 const Launch *launch, void **values) {
  const RunDescription *run = &recording->trace->run;
  int done = recording->trace->launches.count;
  double expected = int_max(recording->expected_launches, done + 1);
  return (LaunchRequest){.kernel = kernel,
                         .blocks = launch->blocks,
                         .threads = launch->threads,
                         .grid = launch->grid,
                         .block = launch->block,
                         .arguments = values,
                         .recorder = recorder_for(recording, launch),
                         .schedule = run->schedule,
                         .schedule_seed = (uint64_t)run->schedule_seed << 32 | (uint64_t)done,
                         .progress = recording->progress,
                         .progress_from = done / expected,
                         .progress_to = (done + 1) / expected};
}

static void add_region(const Recording *recording, Recorder *recorder, int buffer) {
  recorder->globals[recorder->global_count++] =
      (CellRange){recording_cells_of(recording, buffer),
                  recording->trace->buffers.items[buffer].length, (int16_t)buffer, 0};
}

static Tally run_kernel(Recording *recording, LaunchRequest *request) {
  recording_clear(recording, recording->tally.memory, sizeof(Tally));
  if (!recording_failed(recording))
    recording->backend->launch(recording->state, request, &recording->error);
  return *(Tally *)recording_download(recording, recording->tally.memory, sizeof(Tally));
}

// Levels have no gaps, so the first empty one is the end.
static void collect_levels(Recording *recording) {
  uint32_t *levels = (uint32_t *)recording->levels.memory;
  size_t capacity = recording->levels.size / sizeof *levels, used = 0;
  for (size_t wanted = 256; used < capacity; wanted *= 4) {
    size_t part = wanted < capacity - used ? wanted : capacity - used, filled = 0;
    const uint32_t *work = recording_download(recording, levels + used, part * sizeof *levels);
    for (; filled < part && work[filled]; filled++)
      ARRAY_PUSH(recording->arena, recording->trace->work_at_level, work[filled]);
    used += filled;
    if (filled < part) break;
  }
  recording_clear(recording, levels, used * sizeof *levels);
}

static bool fits(Recording *recording, const Launch *launch, const Tally *tally) {
  if (tally->out_of_levels || tally->out_of_names)
    return error_set(&recording->error, ERROR_INPUT, "%s has too many %s to record", launch->kernel,
                     tally->out_of_levels ? "levels" : "named arrays, registers and phases");
  if (tally->events > LAUNCH_EVENTS || tally->barriers > LAUNCH_BARRIERS ||
      tally->snapshot_words > LAUNCH_SNAPSHOT_WORDS ||
      recording->trace->events.count + (int)tally->events > RUN_EVENTS ||
      (tally->events && recording->trace->buffers.count > INT16_MAX - MAX_LABELS))
    return error_set(
        &recording->error, ERROR_INPUT,
        "this run does too much to draw (in %s); try a smaller input, or --counts-only",
        launch->kernel);
  return true;
}

static void collect_events(Recording *recording, Launch *launch, const Tally *tally) {
  LaunchRecord record = {.tally = tally,
                         .events = recording_download(recording, recording->events.memory,
                                                      tally->events * sizeof(EventRecord)),
                         .barriers = recording_download(recording, recording->barriers.memory,
                                                        tally->barriers * sizeof(BarrierRecord)),
                         .snapshots = recording_download(recording, recording->snapshots.memory,
                                                         tally->snapshot_words * sizeof(Word))};
  if (!recording_failed(recording))
    collector_add_launch(&recording->collector, recording->scratch, launch, &record);
}

// `written` lists the buffers to copy back.
static void collect_launch(Recording *recording, Launch launch, const Tally *tally,
                           const int *written, int written_count) {
  Trace *trace = recording->trace;
  if (recording_failed(recording) || !fits(recording, &launch, tally)) return;
  launch.most_barriers = (int)tally->most_barriers;
  if (tally->wrapped_line && !trace->wrapped_line) {
    trace->wrapped_line = (int)tally->wrapped_line;
    trace->wrapped_launch = trace->launches.count;
  }
  collect_levels(recording);
  if (!trace->counts_only) {
    collect_events(recording, &launch, tally);
    launch.first_snapshot = trace->snapshots.count;
    launch.snapshot_count = written_count;
  }
  for (int i = 0; i < launch.snapshot_count; i++) {
    int length = trace->buffers.items[written[i]].length;
    Numbers cells = recording_read(recording, written[i], 0, length);
    ARRAY_PUSH(recording->arena, trace->snapshots, (Snapshot){written[i], 0, length, cells.values});
  }
  ARRAY_PUSH(recording->arena, trace->launches, launch);
  arena_clear(recording->scratch);
}

void recording_launch(Recording *recording, const char *kernel, Dim3 grid, Dim3 block,
                      const int *arguments, int argument_count) {
  if (recording->sketch) {
    int *copied = arena_copy(recording->arena, arguments, (size_t)argument_count * sizeof(int));
    ARRAY_PUSH(recording->arena, recording->sketch->launches,
               (SketchedLaunch){kernel, grid, block, copied});
  }
  if (recording_failed(recording)) return;
  int blocks = (int)dim3_count(grid), threads = (int)dim3_count(block);
  const KernelEntry *entry = CATALOG_KERNELS;
  while (entry->name && !text_equal(entry->name, kernel)) entry++;
  if (!entry->name || (int)strlen(entry->parameters) != argument_count || blocks < 1 ||
      threads < 1 || threads > MAX_BLOCK_THREADS) {
    error_set(&recording->error, ERROR_MACHINE, "cannot launch %s<<<%d, %d>>> with %d arguments",
              kernel, blocks, threads, argument_count);
    return;
  }

  Launch launch = {.kernel = entry->name,
                   .source = source_of(recording, entry),
                   .blocks = blocks,
                   .threads = threads,
                   .grid = grid,
                   .block = block,
                   .part = recording->part,
                   .key_bit = recording->key_bit};
  if (recording->interpreted) {
    interpreted_launch(recording->interpreted, &launch, arguments, recording->op, recording->type,
                       &recording->error);
    ARRAY_PUSH(recording->arena, recording->trace->launches, launch);
    return;
  }
  make_room_for_levels(recording);
  Word *pointers[MAX_KERNEL_ARGUMENTS];
  void *values[MAX_KERNEL_ARGUMENTS];
  int written[MAX_KERNEL_ARGUMENTS], written_count = 0;
  LaunchRequest request = request_for(recording, entry, &launch, values);
  for (int i = 0; i < argument_count; i++) {
    bool is_int = entry->parameters[i] == 'i';
    pointers[i] =
        is_int || arguments[i] == NO_BUFFER ? NULL : recording_cells_of(recording, arguments[i]);
    values[i] = is_int ? (void *)&arguments[i] : (void *)&pointers[i];
    if (pointers[i]) add_region(recording, &request.recorder, arguments[i]);
    if (pointers[i] && entry->parameters[i] == 'w') written[written_count++] = arguments[i];
  }
  Tally tally = run_kernel(recording, &request);
  collect_launch(recording, launch, &tally, written, written_count);
}
