#include "trace/run_records.h"

#include <math.h>

#include "trace/thread_record.h"

// An array whose length another field gives repeats it, or has 0 when it is absent.
static bool is_present(Codec *codec, const void *array, int64_t length) {
  int count = codec_count(codec, array ? (int)length : 0);
  if (count && count != length) codec->damaged = true;
  return count && !codec->damaged;
}

static Value *code_values(Codec *codec, const Value *values, int count) {
  if (!is_present(codec, values, count)) return NULL;
  Value *items = codec->reading ? ARENA_ARRAY(codec->arena, Value, count) : (Value *)values;
  for (int i = 0; i < count; i++) {
    int64_t type = codec_number(codec, items[i].type);
    uint64_t bits = (uint64_t)codec_number(codec, type ? (int64_t)items[i].bits : 0);
    if (type < 0 || type >= VALUE_TYPE_COUNT) codec->damaged = true;
    if (codec->reading && !codec->damaged) items[i] = value_of_bits((ValueType)type, bits);
  }
  return items;
}

static int *code_row_starts(Codec *codec, const int *starts, int rows) {
  if (!is_present(codec, rows ? starts : NULL, (int64_t)rows + 1)) return NULL;
  int *positions = codec->reading ? ARENA_ARRAY(codec->arena, int, rows + 1) : (int *)starts;
  for (int i = 0; i <= rows; i++) CODEC_NUMBER(codec, positions[i]);
  return positions;
}

static const int64_t *code_indices(Codec *codec, const int64_t *indices, int count) {
  if (!is_present(codec, indices, count)) return NULL;
  int64_t *items = codec->reading ? ARENA_ARRAY(codec->arena, int64_t, count) : (int64_t *)indices;
  for (int i = 0; i < count; i++) CODEC_NUMBER(codec, items[i]);
  return items;
}

static void code_line(Codec *codec, SourceLine *line) {
  CODEC_NUMBER(codec, line->source);
  CODEC_NUMBER(codec, line->line);
}

static void code_size(Codec *codec, Dim3 *size) {
  CODEC_NUMBER(codec, size->x);
  CODEC_NUMBER(codec, size->y);
  CODEC_NUMBER(codec, size->z);
}

static void code_numbers(Codec *codec, void *record) {
  Numbers *numbers = record;
  CODEC_NUMBER(codec, numbers->count);
  CODEC_NUMBER(codec, numbers->rows);
  Value *values = code_values(codec, numbers->values, numbers->count);
  int *row_starts = code_row_starts(codec, numbers->row_starts, numbers->rows);
  if (!codec->reading) return;
  numbers->values = values;
  numbers->row_starts = row_starts;
}

static void code_description(Codec *codec, void *record) {
  RunDescription *run = record;
  CODEC_STRING(codec, run->algorithm);
  CODEC_STRING(codec, run->title);
  CODEC_STRING(codec, run->result);
  CODEC_STRING(codec, run->flags);
  CODEC_STRING(codec, run->work_formula);
  CODEC_STRING(codec, run->span_formula);
  CODEC_NUMBER(codec, run->op);
  CODEC_NUMBER(codec, run->uses_op);
  CODEC_NUMBER(codec, run->reorders_operands);
  CODEC_NUMBER(codec, run->type);
  CODEC_NUMBER(codec, run->n);
  CODEC_NUMBER(codec, run->processors);
  CODEC_NUMBER(codec, run->dropped_line);
  CODEC_NUMBER(codec, run->schedule);
  CODEC_NUMBER(codec, run->schedule_seed);
  CODEC_NUMBER(codec, run->plain_runs);
  CODEC_NUMBER(codec, run->plain_wrong);
  CODEC_STRING(codec, run->setting);
  CODEC_NUMBER(codec, run->toy.warp);
  CODEC_NUMBER(codec, run->toy.banks);
  CODEC_STRING(codec, run->folded_phases);
}

static void code_source(Codec *codec, void *record) {
  SourceFile *source = record;
  CODEC_STRING(codec, source->path);
  CODEC_STRING(codec, source->text);
}

static void code_buffer(Codec *codec, void *record) {
  Buffer *buffer = record;
  CODEC_STRING(codec, buffer->name);
  CODEC_NUMBER(codec, buffer->space);
  CODEC_NUMBER(codec, buffer->role);
  CODEC_NUMBER(codec, buffer->length);
  CODEC_NUMBER(codec, buffer->block_length);
  CODEC_NUMBER(codec, buffer->launch);
  CODEC_NUMBER(codec, buffer->rows);
  const Value *initial = code_values(codec, buffer->initial, buffer->length);
  const int *row_starts = code_row_starts(codec, buffer->row_starts, buffer->rows);
  CODEC_STRING(codec, buffer->array);
  CODEC_STRING(codec, buffer->field);
  CODEC_NUMBER(codec, buffer->type);
  CODEC_NUMBER(codec, buffer->stride);
  CODEC_NUMBER(codec, buffer->offset);
  CODEC_NUMBER(codec, buffer->shape[0]);
  CODEC_NUMBER(codec, buffer->shape[1]);
  CODEC_NUMBER(codec, buffer->whole_length);
  const int64_t *indices = code_indices(codec, buffer->indices, buffer_period(buffer));
  CODEC_NUMBER(codec, buffer->key_bits);
  if (!codec->reading) return;
  buffer->indices = indices;
  buffer->initial = initial;
  buffer->row_starts = row_starts;
}

static void code_launch(Codec *codec, void *record) {
  Launch *launch = record;
  CODEC_STRING(codec, launch->kernel);
  CODEC_NUMBER(codec, launch->source);
  CODEC_NUMBER(codec, launch->blocks);
  CODEC_NUMBER(codec, launch->threads);
  CODEC_NUMBER(codec, launch->most_barriers);
  CODEC_NUMBER(codec, launch->first_event);
  CODEC_NUMBER(codec, launch->event_count);
  CODEC_NUMBER(codec, launch->first_barrier);
  CODEC_NUMBER(codec, launch->barrier_count);
  CODEC_NUMBER(codec, launch->first_snapshot);
  CODEC_NUMBER(codec, launch->snapshot_count);
  CODEC_NUMBER(codec, launch->kind);
  code_line(codec, &launch->host_line);
  code_size(codec, &launch->grid);
  code_size(codec, &launch->block);
  const int64_t *numbers = code_indices(codec, launch->block_numbers, launch->blocks);
  CODEC_STRING(codec, launch->part);
  CODEC_NUMBER(codec, launch->key_bit);
  if (codec->reading) launch->block_numbers = numbers;
}

static void code_event(Codec *codec, void *record) {
  Event *event = record;
  CODEC_NUMBER(codec, event->kind);
  CODEC_NUMBER(codec, event->op);
  CODEC_NUMBER(codec, event->type);
  CODEC_NUMBER(codec, event->flags);
  CODEC_NUMBER(codec, event->a);
  CODEC_NUMBER(codec, event->b);
  CODEC_NUMBER(codec, event->bits);
  CODEC_NUMBER(codec, event->buffer);
  CODEC_NUMBER(codec, event->index);
  CODEC_NUMBER(codec, event->thread);
  CODEC_NUMBER(codec, event->sequence);
  CODEC_NUMBER(codec, event->interval);
  CODEC_NUMBER(codec, event->level);
  CODEC_NUMBER(codec, event->line);
  CODEC_NUMBER(codec, event->source);
}

static void code_barrier(Codec *codec, void *record) {
  Barrier *barrier = record;
  CODEC_NUMBER(codec, barrier->block);
  CODEC_NUMBER(codec, barrier->ordinal);
  CODEC_NUMBER(codec, barrier->line);
  CODEC_NUMBER(codec, barrier->arrived);
  CODEC_NUMBER(codec, barrier->other_line);
  CODEC_NUMBER(codec, barrier->first_snapshot);
  CODEC_NUMBER(codec, barrier->snapshot_count);
  CODEC_NUMBER(codec, barrier->returned);
}

static void code_snapshot(Codec *codec, void *record) {
  Snapshot *snapshot = record;
  CODEC_NUMBER(codec, snapshot->buffer);
  CODEC_NUMBER(codec, snapshot->first);
  CODEC_NUMBER(codec, snapshot->count);
  const Value *values = code_values(codec, snapshot->values, snapshot->count);
  if (codec->reading) snapshot->values = values;
}

static void code_cell(Codec *codec, void *record) {
  Cell *cell = record;
  CODEC_NUMBER(codec, cell->buffer);
  CODEC_NUMBER(codec, cell->index);
}

static void code_meaning(Codec *codec, void *record) {
  PhaseMeaning *meaning = record;
  CODEC_NUMBER(codec, meaning->source);
  CODEC_STRING(codec, meaning->phase);
  CODEC_STRING(codec, meaning->meaning);
}

static void code_cause(Codec *codec, Cause *cause) {
  CODEC_NUMBER(codec, cause->kind);
  if (!cause->kind) return;
  CODEC_STRING(codec, cause->message);
  CODEC_NUMBER(codec, cause->event);
  code_cell(codec, &cause->cell);
  for (int i = 0; i < CAUSE_MOST_LINES; i++) code_line(codec, &cause->lines[i]);
}

static void code_fault(Codec *codec, void *record) {
  Fault *fault = record;
  CODEC_NUMBER(codec, fault->kind);
  CODEC_NUMBER(codec, fault->is_warning);
  CODEC_STRING(codec, fault->message);
  CODEC_NUMBER(codec, fault->launch);
  CODEC_NUMBER(codec, fault->event);
  CODEC_NUMBER(codec, fault->other_event);
  code_cell(codec, &fault->cell);
  int count = codec_count(codec, FAULT_MOST_LINES);
  for (int i = 0; i < count; i++)
    code_line(codec, i < FAULT_MOST_LINES ? &fault->lines[i] : &(SourceLine){0});
  code_cause(codec, &fault->cause);
}

static void code_report(Codec *codec, void *record) {
  LaunchReport *report = record;
  CODEC_STRING(codec, report->kernel);
  code_line(codec, &report->line);
  code_size(codec, &report->grid);
  code_size(codec, &report->block);
  CODEC_NUMBER(codec, report->shared_bytes);
  CODEC_NUMBER(codec, report->blocks_checked);
  CODEC_NUMBER(codec, report->blocks_drawn);
  CODEC_NUMBER(codec, report->is_library);
  CODEC_NUMBER(codec, report->ran_on_gpu);
  int64_t nanoseconds = codec_number(codec, llround(report->gpu_seconds * 1e9));
  if (codec->reading) report->gpu_seconds = (double)nanoseconds / 1e9;
  CODEC_NUMBER(codec, report->gpu_differences);
}

static void code_host_event(Codec *codec, void *record) {
  HostEvent *event = record;
  CODEC_NUMBER(codec, event->kind);
  code_line(codec, &event->line);
  CODEC_STRING(codec, event->name);
  CODEC_NUMBER(codec, event->bytes);
  CODEC_NUMBER(codec, event->launch);
}

static void code_program(Codec *codec, void *record) {
  ProgramRecord *program = record;
  CODEC_STRING(codec, program->compiler);
  const char *output = codec_raw_string(codec, program->output);
  const char *errors = codec_raw_string(codec, program->errors);
  if (codec->reading) {
    program->output = output;
    program->errors = errors;
  }
  CODEC_NUMBER(codec, program->status);
  CODEC_NUMBER(codec, program->work);
  CODEC_NUMBER(codec, program->span);
  CODEC_NUMBER(codec, program->barriers);
  CODEC_NUMBER(codec, program->launch_count);
  CODEC_NUMBER(codec, program->global_reads);
  CODEC_NUMBER(codec, program->global_writes);
  CODEC_NUMBER(codec, program->blocks);
  CODEC_NUMBER(codec, program->blocks_checked);
  CODEC_NUMBER(codec, program->is_drawn_whole);
  CODEC_NUMBER(codec, program->has_stopped_launch);
  CODEC_RECORDS(codec, program->launches, code_report);
  CODEC_RECORDS(codec, program->host_events, code_host_event);
  CODEC_RECORDS(codec, program->faults, code_fault);
  CODEC_ARRAY_COUNT(codec, program->notes);
  for (int i = 0; i < program->notes.count; i++) CODEC_STRING(codec, program->notes.items[i]);
}

void run_records_code(Codec *codec, Trace *trace) {
  codec_record(codec, &trace->run, code_description);
  CODEC_NUMBER(codec, trace->backend);
  CODEC_STRING(codec, trace->device);
  CODEC_NUMBER(codec, trace->counts_only);
  codec_record(codec, &trace->input, code_numbers);
  codec_record(codec, &trace->with, code_numbers);
  codec_record(codec, &trace->output, code_numbers);
  codec_record(codec, &trace->expected, code_numbers);
  CODEC_RECORDS(codec, trace->sources, code_source);
  CODEC_ARRAY_COUNT(codec, trace->labels);
  for (int i = 0; i < trace->labels.count; i++) CODEC_STRING(codec, trace->labels.items[i]);
  CODEC_RECORDS(codec, trace->buffers, code_buffer);
  CODEC_RECORDS(codec, trace->launches, code_launch);
  CODEC_RECORDS(codec, trace->events, code_event);
  CODEC_RECORDS(codec, trace->barriers, code_barrier);
  CODEC_RECORDS(codec, trace->snapshots, code_snapshot);
  CODEC_ARRAY_COUNT(codec, trace->work_at_level);
  for (int i = 0; i < trace->work_at_level.count; i++)
    CODEC_NUMBER(codec, trace->work_at_level.items[i]);
  CODEC_NUMBER(codec, trace->wrapped_line);
  CODEC_NUMBER(codec, trace->wrapped_launch);
  CODEC_NUMBER(codec, trace->peak_bytes);
  CODEC_STRING(codec, trace->conclusion);
  CODEC_RECORDS(codec, trace->marked, code_cell);
  CODEC_RECORDS(codec, trace->meanings, code_meaning);
  CODEC_STRING(codec, trace->interruption.kind);
  CODEC_STRING(codec, trace->interruption.message);
  CODEC_NUMBER(codec, trace->interruption.line);
  if (!codec_number(codec, trace->program != NULL)) return;
  if (codec->reading) trace->program = ARENA_NEW(codec->arena, ProgramRecord);
  codec_record(codec, trace->program, code_program);
  if (!codec_number(codec, trace->threads != NULL)) return;
  if (codec->reading) trace->threads = ARENA_NEW(codec->arena, ThreadRecord);
  codec_record(codec, (ThreadRecord *)trace->threads, thread_record_code);
}
