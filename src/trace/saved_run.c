// The records of a saved run, then the header around them. Files outlive this code: add a field
// only at the end of its record, where zero means what its absence meant. Any other change,
// including a new enum value that an older reader would refuse, needs a new VERSION.
#include "trace/saved_run.h"

#include <string.h>
#include <zlib.h>

#include "base/platform/filesystem.h"
#include "base/resource.h"
#include "trace/codec.h"
#include "trace/validate.h"

static const char MAGIC[8] = "UPSWEEP\x1A";

enum { VERSION = 1, LARGEST_FILE = 256 << 20 };
// Three little-endian 32-bit words follow the magic.
enum { VERSION_AT = 8, SIZE_AT = 12, CHECKSUM_AT = 16, HEADER_SIZE = 20 };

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
    CODEC_NUMBER(codec, items[i].type);
    CODEC_NUMBER(codec, items[i].i);
  }
  return items;
}

static int *code_row_starts(Codec *codec, const int *starts, int rows) {
  if (!is_present(codec, rows ? starts : NULL, (int64_t)rows + 1)) return NULL;
  int *positions = codec->reading ? ARENA_ARRAY(codec->arena, int, rows + 1) : (int *)starts;
  for (int i = 0; i <= rows; i++) CODEC_NUMBER(codec, positions[i]);
  return positions;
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
  if (!codec->reading) return;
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

static void code_trace(Codec *codec, Trace *trace) {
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
}

static void put_word(char *bytes, uint32_t word) {
  for (int i = 0; i < 4; i++) bytes[i] = (char)(word >> 8 * i);
}

static uint32_t word_at(const char *bytes) {
  uint32_t word = 0;
  for (int i = 0; i < 4; i++) word |= (uint32_t)(unsigned char)bytes[i] << 8 * i;
  return word;
}

static uint32_t checksum_of(const char *body, size_t size) {
  return (uint32_t)crc32_z(0, (const Bytef *)body, size);
}

void saved_run_seal(char *bytes, size_t size) {
  if (size < HEADER_SIZE) return;
  memcpy(bytes, MAGIC, sizeof MAGIC);
  put_word(bytes + VERSION_AT, VERSION);
  put_word(bytes + SIZE_AT, (uint32_t)(size - HEADER_SIZE));
  put_word(bytes + CHECKSUM_AT, checksum_of(bytes + HEADER_SIZE, size - HEADER_SIZE));
}

FileContents saved_run_encode(Arena *arena, const Trace *trace) {
  Codec codec = {.arena = arena, .written = {.arena = arena}};
  text_append_bytes(&codec.written, (const char[HEADER_SIZE]){0}, HEADER_SIZE);
  code_trace(&codec, (Trace *)trace);
  saved_run_seal(codec.written.bytes, (size_t)codec.written.length);
  return (FileContents){codec.written.bytes, (size_t)codec.written.length};
}

static bool refuse_damaged(const char *name, const char *fault, Error *error) {
  return error_set(error, ERROR_INPUT, "%s is damaged: %s. Copy it or save the run again", name,
                   fault);
}

static bool check_header(Arena *arena, FileContents contents, const char *name, Error *error) {
  const char *bytes = contents.bytes;
  size_t size = contents.size;
  if (!size) return error_set(error, ERROR_INPUT, "%s is empty", name);
  if (memcmp(bytes, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) != 0)
    return error_set(error, ERROR_INPUT, "%s is not a saved run: `upsweep run --save` makes one",
                     name);
  if (size < HEADER_SIZE)
    return error_set(error, ERROR_INPUT, "%s is cut short: it ends inside its header", name);

  uint32_t version = word_at(bytes + VERSION_AT);
  if (version > VERSION)
    return error_set(error, ERROR_INPUT,
                     "%s was saved by a newer upsweep, in format %u; this one (%s) reads format "
                     "%d. Update upsweep to open it",
                     name, version, UPSWEEP_VERSION, VERSION);
  int64_t whole = (int64_t)word_at(bytes + SIZE_AT) + HEADER_SIZE;
  if ((int64_t)size < whole)
    return error_set(error, ERROR_INPUT, "%s is cut short: it has %s of its %s bytes", name,
                     text_grouped(arena, (int64_t)size), text_grouped(arena, whole));
  if (version == 0 || (int64_t)size > whole)
    return refuse_damaged(name, "its header does not match its contents", error);
  if (word_at(bytes + CHECKSUM_AT) != checksum_of(bytes + HEADER_SIZE, size - HEADER_SIZE))
    return refuse_damaged(name, "its checksum does not match", error);
  return true;
}

bool saved_run_decode(Arena *arena, FileContents contents, const char *name, Trace **trace,
                      Error *error) {
  if (!check_header(arena, contents, name, error)) return false;
  const unsigned char *bytes = (const unsigned char *)contents.bytes;
  Codec codec = {
      .arena = arena, .reading = true, .next = bytes + HEADER_SIZE, .end = bytes + contents.size};
  Trace *decoded = ARENA_NEW(arena, Trace);
  code_trace(&codec, decoded);
  const char *fault = codec.damaged ? "its records do not fit it" : trace_fault(arena, decoded);
  if (fault) return refuse_damaged(name, fault, error);
  decoded->recorded = true;
  *trace = decoded;
  return true;
}

bool saved_run_write(const Trace *trace, const char *path, Error *error) {
  Arena *scratch = arena_new();
  FileContents contents = saved_run_encode(scratch, trace);
  bool written = contents.size <= LARGEST_FILE
                     ? file_write(path, contents.bytes, contents.size, error)
                     : error_set(error, ERROR_INPUT, "cannot save %s: the run is over %d MiB", path,
                                 LARGEST_FILE >> 20);
  arena_free(scratch);
  return written;
}

bool saved_run_read(Arena *arena, const char *path, Trace **trace, Error *error) {
  Arena *scratch = arena_new();
  FileContents contents;
  const char *name = text_equal(path, "-") ? "standard input" : path;
  bool opened = file_read(scratch, path, LARGEST_FILE, &contents, error) &&
                saved_run_decode(arena, contents, name, trace, error);
  arena_free(scratch);
  return opened;
}

bool saved_run_is_at(const char *path) {
  // Reading from a pipe would take bytes from its next reader.
  FILE *stream = path_kind(path) == PATH_FILE ? stream_open(path) : NULL;
  if (!stream) return false;
  char start[sizeof MAGIC];
  bool matches = fread(start, sizeof start, 1, stream) && memcmp(start, MAGIC, sizeof MAGIC) == 0;
  fclose(stream);
  return matches;
}

bool saved_run_built_in(Arena *arena, const char *name, Trace **trace, Error *error) {
  const Resource *run = resource_find(arena_printf(arena, "assets/runs/%s" SAVED_RUN_ENDING, name));
  if (!run) return error_set(error, ERROR_INPUT, "no recorded run \"%s\" comes with upsweep", name);
  return saved_run_decode(arena, (FileContents){run->bytes, run->size}, run->path, trace, error);
}
