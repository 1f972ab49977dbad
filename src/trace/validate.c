// Every index is in range, every reference points backwards, and no count can ask for unbounded
// time or memory. Each part is checked after the parts that it refers to.
#include "trace/validate.h"

#include "trace/thread_record.h"

#include <limits.h>

// For a run with events; those only counted allocate nothing by cell or thread.
enum { MOST_CELLS = 1 << 24, MOST_THREADS = 1 << 22 };
static const int64_t MOST_INDEX = (int64_t)1 << 48;

static bool is_below(int64_t index, int64_t limit) {
  return index >= 0 && index < limit;
}

static bool is_within(int64_t first, int64_t count, int64_t limit) {
  return first >= 0 && count >= 0 && first + count <= limit;
}

static bool values_are_present(const Value *values, int count) {
  return values || count == 0;
}

static bool rows_are_valid(const int *starts, int rows, int length) {
  if (rows == 0) return true;
  if (rows < 0 || !starts || starts[0] != 0 || starts[rows] != length) return false;
  for (int row = 0; row < rows; row++)
    if (starts[row] > starts[row + 1]) return false;
  return true;
}

static bool numbers_are_valid(const Numbers *numbers) {
  return values_are_present(numbers->values, numbers->count) &&
         rows_are_valid(numbers->row_starts, numbers->rows, numbers->count);
}

static bool description_is_valid(const Trace *trace) {
  const RunDescription *run = &trace->run;
  return run->algorithm && run->title && run->result && run->flags && trace->device &&
         is_below(run->op, OP_CHOICE_COUNT) && is_below(run->type, VALUE_TYPE_COUNT) &&
         is_below(run->n, 1 << 30) && is_below(run->processors, INT64_MAX / 2) &&
         is_below(run->toy.warp, WARP_LANES + 1) && is_below(run->toy.banks, SHARED_BANKS + 1) &&
         run->dropped_line >= 0 && is_below(run->schedule, COUNT_OF(SCHEDULE_NAMES)) &&
         is_below(trace->backend, COUNT_OF(BACKEND_NAMES)) && trace->peak_bytes >= 0 &&
         (trace->wrapped_line == 0 || is_below(trace->wrapped_launch, trace->launches.count));
}

static bool sizes_are_valid(const Trace *trace) {
  if (trace->counts_only)
    return trace->events.count <= 1 && trace->barriers.count == 0 && trace->snapshots.count == 0;
  int64_t cells = 0, threads = 0, next_event = 1;
  for (int i = 0; i < trace->buffers.count; i++) cells += trace->buffers.items[i].length;
  for (int i = 0; i < trace->launches.count; i++) {
    const Launch *launch = &trace->launches.items[i];
    threads += (int64_t)launch->blocks * launch->threads;
    if (launch->first_event != next_event) return false;
    next_event += launch->event_count;
  }
  return cells <= MOST_CELLS && threads <= MOST_THREADS && next_event == trace->events.count &&
         trace->launches.count > 0;
}

static bool line_is_valid(const Trace *trace, SourceLine line) {
  return line.line == 0 || (line.line > 0 && is_below(line.source, trace->sources.count));
}

// All zeros is no size. A size that CUDA refuses can be reported, but not drawn.
static bool size_is_valid(Dim3 size) {
  return size.x ? size.x <= INT32_MAX && is_below(size.y - 1LL, UINT16_MAX) &&
                      is_below(size.z - 1LL, UINT16_MAX)
                : !size.y && !size.z;
}

static bool shape_is_valid(const Trace *trace, const Launch *launch) {
  for (int i = 0; launch->block_numbers && i < launch->blocks; i++)
    if (launch->block_numbers[i] < 0) return false;
  return is_below(launch->kind, trace->program ? LAUNCH_KIND_COUNT : 1) &&
         line_is_valid(trace, launch->host_line) && size_is_valid(launch->grid) &&
         size_is_valid(launch->block);
}

static bool launch_is_valid(const Trace *trace, const Launch *launch) {
  return shape_is_valid(trace, launch) && launch->kernel &&
         is_below(launch->source, trace->sources.count) && launch->blocks > 0 &&
         launch->threads > 0 && launch->threads <= MAX_BLOCK_THREADS &&
         (int64_t)launch->blocks * launch->threads <= INT_MAX && launch->most_barriers >= 0 &&
         (trace->counts_only ||
          (is_within(launch->first_event, launch->event_count, trace->events.count) &&
           is_within(launch->first_barrier, launch->barrier_count, trace->barriers.count) &&
           is_within(launch->first_snapshot, launch->snapshot_count, trace->snapshots.count) &&
           launch->most_barriers <= launch->barrier_count));
}

static bool indices_are_valid(const Buffer *buffer) {
  for (int i = 0; buffer->indices && i < buffer_period(buffer); i++)
    if (!is_below(buffer->indices[i], MOST_INDEX) ||
        (i > 0 && buffer->indices[i] <= buffer->indices[i - 1]))
      return false;
  return is_below(buffer->whole_length, MOST_INDEX);
}

static bool layout_is_valid(const Buffer *buffer) {
  return is_below(buffer->type, VALUE_TYPE_COUNT) && buffer->stride >= 0 && buffer->offset >= 0 &&
         buffer->shape[0] >= 0 && buffer->shape[1] >= 0 && !buffer->array == !buffer->field &&
         indices_are_valid(buffer);
}

static bool lasts_whole_run(const Buffer *buffer) {
  return buffer->space == SPACE_GLOBAL || buffer->space == SPACE_HOST;
}

static bool buffer_is_valid(const Trace *trace, const Buffer *buffer) {
  if (!buffer->name || !is_below(buffer->space, SPACE_HOST + 1) || !layout_is_valid(buffer) ||
      !is_below(buffer->role, ROLE_HIDDEN + 1) || buffer->length < 0 ||
      !is_below(buffer->key_bits, 33) ||
      !rows_are_valid(buffer->row_starts, buffer->rows, buffer->length))
    return false;
  if (lasts_whole_run(buffer)) return buffer->launch == -1 && buffer->block_length == 0;
  if (!is_below(buffer->launch, trace->launches.count) || buffer->block_length <= 0) return false;
  return buffer->length ==
         (int64_t)buffer->block_length * trace->launches.items[buffer->launch].blocks;
}

static bool cell_is_valid(const Trace *trace, Cell cell) {
  return is_below(cell.buffer, trace->buffers.count) &&
         is_below(cell.index, trace->buffers.items[cell.buffer].length);
}

static bool snapshot_is_valid(const Trace *trace, const Snapshot *snapshot) {
  return is_below(snapshot->buffer, trace->buffers.count) &&
         is_within(snapshot->first, snapshot->count,
                   trace->buffers.items[snapshot->buffer].length) &&
         values_are_present(snapshot->values, snapshot->count);
}

static bool barrier_is_valid(const Trace *trace, const Launch *launch, const Barrier *barrier) {
  return is_below(barrier->block, launch->blocks) &&
         is_below(barrier->ordinal, launch->most_barriers + 1) && barrier->line >= 0 &&
         barrier->other_line >= 0 && is_below(barrier->returned, launch->threads + 1) &&
         is_below(barrier->arrived, launch->threads + 1) &&
         is_within(barrier->first_snapshot, barrier->snapshot_count, trace->snapshots.count);
}

// `earlier` is the store that an access saw or replaced.
static bool access_is_valid(const Trace *trace, int launch, const Event *event, uint32_t earlier) {
  if (!is_below(event->buffer, trace->buffers.count)) return false;
  const Buffer *buffer = &trace->buffers.items[event->buffer];
  if (!lasts_whole_run(buffer) && buffer->launch != launch) return false;
  if (event->flags & EVENT_OUT_OF_BOUNDS) return earlier == 0;
  const Event *store = &trace->events.items[earlier];
  return is_below(event->index, buffer->length) &&
         (!earlier || (store->kind == EVENT_STORE && store->buffer == event->buffer &&
                       store->index == event->index));
}

static bool event_is_valid(const Trace *trace, int launch_index, uint32_t position) {
  const Launch *launch = &trace->launches.items[launch_index];
  const Event *event = &trace->events.items[position];
  if (event->kind >= EVENT_KIND_COUNT || event->op >= OP_COUNT || event->type >= VALUE_TYPE_COUNT ||
      event->a >= position || event->b >= position || event->source >= trace->sources.count ||
      !is_below(event->thread, (int64_t)launch->blocks * launch->threads) ||
      !is_below(event->interval, launch->most_barriers + 1) ||
      !is_below(event->level, trace->work_at_level.count + 1))
    return false;
  switch (event->kind) {
    case EVENT_LOAD: return access_is_valid(trace, launch_index, event, event->a);
    case EVENT_STORE: return access_is_valid(trace, launch_index, event, event->b);
    case EVENT_OP:
      return (event->level > 0 || !event_is_work(event)) &&
             (event->op != OP_CALL || is_below(event->buffer, trace->labels.count));
    case EVENT_PHASE:
      return is_below(event->buffer, trace->labels.count) &&
             (event->index == -1 || is_below(event->index, trace->labels.count));
    default: return true;
  }
}

static bool is_blank(const Event *event) {
  return !(event->a || event->b || event->kind || event->op || event->type || event->flags ||
           event->buffer || event->index || event->thread || event->interval || event->level);
}

static const char *invalid(Arena *arena, const char *part, int index) {
  return arena_printf(arena, "%s %d is invalid", part, index);
}

static const char *launch_contents_fault(Arena *arena, const Trace *trace, int index) {
  const Launch *launch = &trace->launches.items[index];
  for (int i = launch->first_barrier; i < launch->first_barrier + launch->barrier_count; i++)
    if (!barrier_is_valid(trace, launch, &trace->barriers.items[i]))
      return invalid(arena, "barrier", i);
  for (int i = launch->first_event; i < launch->first_event + launch->event_count; i++)
    if (!event_is_valid(trace, index, (uint32_t)i)) return invalid(arena, "event", i);
  return NULL;
}

static bool cause_is_valid(const Trace *trace, const Cause *cause) {
  for (int i = 0; i < CAUSE_MOST_LINES; i++)
    if (!line_is_valid(trace, cause->lines[i])) return false;
  return is_below(cause->kind, CAUSE_KIND_COUNT) && cause->message &&
         (!cause->event || is_below(cause->event, trace->events.count)) &&
         (cause->cell.buffer == -1 || trace->counts_only || cell_is_valid(trace, cause->cell));
}

static bool finding_is_valid(const Trace *trace, const Fault *fault) {
  if (fault->cause.kind && !cause_is_valid(trace, &fault->cause)) return false;
  for (int i = 0; i < FAULT_MOST_LINES; i++)
    if (!line_is_valid(trace, fault->lines[i])) return false;
  return is_below(fault->kind, FINDING_KIND_COUNT) && fault->message &&
         (trace->counts_only || is_below(fault->launch + 1LL, trace->launches.count + 1LL)) &&
         (!fault->event || is_below(fault->event, trace->events.count)) &&
         (!fault->other_event || is_below(fault->other_event, trace->events.count)) &&
         (fault->cell.buffer == -1 || trace->counts_only || cell_is_valid(trace, fault->cell));
}

static bool report_is_valid(const Trace *trace, const LaunchReport *report) {
  return report->kernel && line_is_valid(trace, report->line) && size_is_valid(report->grid) &&
         size_is_valid(report->block) && report->blocks_checked >= 0 &&
         is_below(report->gpu_differences, MOST_INDEX) && report->gpu_seconds >= 0 &&
         report->gpu_seconds < 1e9;
}

static bool host_event_is_valid(const Trace *trace, const HostEvent *event) {
  return is_below(event->kind, HOST_EVENT_KIND_COUNT) && line_is_valid(trace, event->line) &&
         event->bytes >= 0 && is_below(event->launch + 1LL, trace->launches.count + 1LL);
}

static const char *program_fault(Arena *arena, const Trace *trace) {
  const ProgramRecord *program = trace->program;
  const int64_t counts[] = {program->work,         program->span,          program->barriers,
                            program->launch_count, program->global_reads,  program->global_writes,
                            program->blocks,       program->blocks_checked};
  for (int i = 0; i < COUNT_OF(counts); i++)
    if (!is_below(counts[i], INT64_MAX / 2)) return invalid(arena, "counter", i);
  if (!program->output || !program->errors) return "what the program printed is missing";
  for (int i = 0; i < program->launches.count; i++)
    if (!report_is_valid(trace, &program->launches.items[i])) return invalid(arena, "report", i);
  for (int i = 0; i < program->host_events.count; i++)
    if (!host_event_is_valid(trace, &program->host_events.items[i]))
      return invalid(arena, "host event", i);
  for (int i = 0; i < program->faults.count; i++)
    if (!finding_is_valid(trace, &program->faults.items[i])) return invalid(arena, "finding", i);
  for (int i = 0; i < program->notes.count; i++)
    if (!program->notes.items[i]) return invalid(arena, "note", i);
  return NULL;
}

const char *trace_fault(Arena *arena, const Trace *trace) {
  if (!description_is_valid(trace)) return "the description of the run is invalid";
  if (!numbers_are_valid(&trace->input) || !numbers_are_valid(&trace->with) ||
      !numbers_are_valid(&trace->output) || !numbers_are_valid(&trace->expected))
    return "the input or output is invalid";
  for (int i = 0; i < trace->sources.count; i++)
    if (!trace->sources.items[i].path || !trace->sources.items[i].text)
      return invalid(arena, "source", i);
  for (int i = 0; i < trace->labels.count; i++)
    if (!trace->labels.items[i]) return invalid(arena, "label", i);
  for (int i = 0; i < trace->launches.count; i++)
    if (!launch_is_valid(trace, &trace->launches.items[i])) return invalid(arena, "launch", i);
  for (int i = 0; i < trace->buffers.count; i++)
    if (!buffer_is_valid(trace, &trace->buffers.items[i])) return invalid(arena, "buffer", i);
  for (int i = 0; i < trace->marked.count; i++)
    if (!cell_is_valid(trace, trace->marked.items[i])) return invalid(arena, "marked cell", i);
  for (int i = 0; i < trace->meanings.count; i++)
    if (!trace->meanings.items[i].phase || !trace->meanings.items[i].meaning)
      return invalid(arena, "meaning", i);
  if (trace->interruption.kind && (!trace->interruption.message || trace->interruption.line < 0))
    return "the reason for its stopping is invalid";
  if (trace->threads && !thread_record_is_valid(trace->threads, trace->sources.count))
    return "the record of its threads is invalid";
  if (!sizes_are_valid(trace)) return "its sizes do not agree";
  const char *fault = trace->program ? program_fault(arena, trace) : NULL;
  if (fault || trace->counts_only) return fault;

  if (!is_blank(&trace->events.items[0])) return invalid(arena, "event", 0);
  for (int i = 0; i < trace->snapshots.count; i++)
    if (!snapshot_is_valid(trace, &trace->snapshots.items[i])) return invalid(arena, "snapshot", i);
  for (int i = 0; !fault && i < trace->launches.count; i++)
    fault = launch_contents_fault(arena, trace, i);
  return fault;
}
