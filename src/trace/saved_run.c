// The header around the records of a saved run, and the file around both.
#include "trace/saved_run.h"

#include <string.h>
#include <zlib.h>

#include "base/platform/filesystem.h"
#include "trace/run_records.h"
#include "trace/validate.h"

static const char MAGIC[] = {'U', 'P', 'S', 'W', 'E', 'E', 'P', 0x1A};

// A comparison's body is the files of its runs, one after another.
enum { RUN_VERSION = 2, COMPARISON_VERSION = 3, LARGEST_FILE = 256 << 20 };
// Three little-endian 32-bit words follow the magic.
enum { VERSION_AT = 8, SIZE_AT = 12, CHECKSUM_AT = 16, HEADER_SIZE = 20 };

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

static void seal(char *bytes, size_t size, uint32_t version) {
  if (size < HEADER_SIZE) return;
  memcpy(bytes, MAGIC, sizeof MAGIC);
  put_word(bytes + VERSION_AT, version);
  put_word(bytes + SIZE_AT, (uint32_t)(size - HEADER_SIZE));
  put_word(bytes + CHECKSUM_AT, checksum_of(bytes + HEADER_SIZE, size - HEADER_SIZE));
}

static bool is_comparison(const char *bytes, size_t size) {
  return size >= HEADER_SIZE && word_at(bytes + VERSION_AT) == COMPARISON_VERSION;
}

// Of the first run in `size` bytes of a comparison's body.
static size_t first_run_size(const char *bytes, size_t size) {
  bool is_followed = size >= HEADER_SIZE && word_at(bytes + SIZE_AT) < size - HEADER_SIZE;
  return is_followed ? HEADER_SIZE + (size_t)word_at(bytes + SIZE_AT) : size;
}

void saved_run_seal(char *bytes, size_t size) {
  bool has_runs = is_comparison(bytes, size);
  for (size_t at = HEADER_SIZE; has_runs && at < size; at += first_run_size(bytes + at, size - at))
    seal(bytes + at, first_run_size(bytes + at, size - at), RUN_VERSION);
  seal(bytes, size, has_runs ? COMPARISON_VERSION : RUN_VERSION);
}

FileContents saved_run_encode(Arena *arena, const Trace *trace) {
  Codec codec = {.arena = arena, .written = {.arena = arena}};
  text_append_bytes(&codec.written, (const char[HEADER_SIZE]){0}, HEADER_SIZE);
  run_records_code(&codec, (Trace *)trace);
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
  if (version > COMPARISON_VERSION)
    return error_set(error, ERROR_INPUT,
                     "%s was saved by a newer upsweep, in format %u; this one (%s) reads format "
                     "%d and older. Update upsweep to open it",
                     name, version, UPSWEEP_VERSION, COMPARISON_VERSION);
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

// In version 1 all the lines of a launch were of its one source.
static void give_events_their_sources(Trace *trace) {
  for (int i = 0; i < trace->launches.count && !trace->counts_only; i++) {
    const Launch *launch = &trace->launches.items[i];
    for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++)
      trace->events.items[id].source = (uint32_t)launch->source;
  }
}

bool saved_run_decode(Arena *arena, FileContents contents, const char *name, Trace **trace,
                      Error *error) {
  if (!check_header(arena, contents, name, error)) return false;
  if (is_comparison(contents.bytes, contents.size))
    return error_set(error, ERROR_INPUT, "%s holds a comparison, where one run is wanted", name);
  const unsigned char *bytes = (const unsigned char *)contents.bytes;
  Codec codec = {
      .arena = arena, .reading = true, .next = bytes + HEADER_SIZE, .end = bytes + contents.size};
  Trace *decoded = ARENA_NEW(arena, Trace);
  run_records_code(&codec, decoded);
  const char *fault = codec.damaged ? "its records do not fit it" : trace_fault(arena, decoded);
  if (fault) return refuse_damaged(name, fault, error);
  if (word_at(contents.bytes + VERSION_AT) == 1) give_events_their_sources(decoded);
  decoded->recorded = true;
  *trace = decoded;
  return true;
}

FileContents saved_runs_encode(Arena *arena, const SavedRuns *runs) {
  if (runs->count == 1) return saved_run_encode(arena, runs->traces[0]);
  Text file = {.arena = arena};
  text_append_bytes(&file, (const char[HEADER_SIZE]){0}, HEADER_SIZE);
  for (int i = 0; i < runs->count && file.length <= LARGEST_FILE; i++) {
    FileContents run = saved_run_encode(arena, runs->traces[i]);
    text_append_bytes(&file, run.bytes, run.size);
  }
  seal(file.bytes, (size_t)file.length, COMPARISON_VERSION);
  return (FileContents){file.bytes, (size_t)file.length};
}

bool saved_runs_decode(Arena *arena, FileContents contents, const char *name, SavedRuns *runs,
                       Error *error) {
  bool has_runs = is_comparison(contents.bytes, contents.size);
  if (has_runs && !check_header(arena, contents, name, error)) return false;
  *runs = (SavedRuns){0};
  size_t at = has_runs ? HEADER_SIZE : 0;
  do {
    FileContents run = {contents.bytes + at, contents.size - at};
    if (runs->count == MAX_SIDES) return refuse_damaged(name, "it holds too many runs", error);
    if (has_runs) run.size = first_run_size(run.bytes, run.size);
    Trace *trace = NULL;
    const char *part = has_runs ? arena_printf(arena, "run %d of %s", runs->count + 1, name) : name;
    if (!saved_run_decode(arena, run, part, &trace, error)) return false;
    runs->traces[runs->count++] = trace;
    at += run.size;
  } while (at < contents.size);
  return true;
}

bool saved_run_write(const Trace *trace, const char *path, Error *error) {
  return saved_runs_write(&(SavedRuns){{trace}, 1}, path, error);
}

bool saved_runs_write(const SavedRuns *runs, const char *path, Error *error) {
  Arena *scratch = arena_new();
  FileContents contents = saved_runs_encode(scratch, runs);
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

bool saved_runs_read(Arena *arena, const char *path, SavedRuns *runs, Error *error) {
  Arena *scratch = arena_new();
  FileContents contents;
  const char *name = text_equal(path, "-") ? "standard input" : path;
  bool opened = file_read(scratch, path, LARGEST_FILE, &contents, error) &&
                saved_runs_decode(arena, contents, name, runs, error);
  arena_free(scratch);
  return opened;
}

// Whether the file begins with the magic. What it lacks of `start` stays as it was.
static bool read_start(const char *path, char start[SIZE_AT]) {
  // Reading from a pipe would take bytes from its next reader.
  FILE *stream = path_kind(path) == PATH_FILE ? stream_open(path) : NULL;
  if (!stream) return false;
  bool matches =
      fread(start, 1, SIZE_AT, stream) >= sizeof MAGIC && memcmp(start, MAGIC, sizeof MAGIC) == 0;
  fclose(stream);
  return matches;
}

bool saved_run_is_at(const char *path) {
  return read_start(path, (char[SIZE_AT]){0});
}

bool saved_comparison_is_at(const char *path) {
  char start[SIZE_AT] = {0};
  return read_start(path, start) && word_at(start + VERSION_AT) == COMPARISON_VERSION;
}
