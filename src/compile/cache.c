#include "compile/cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/clock.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/platform/process.h"
#include "base/platform/thread.h"
#include "base/random.h"
#include "base/text.h"
#include "compile/host_lines.h"
#include "compile/platform/toolchain.h"

enum { MOST_ENTRIES = 1000, MOST_BYTES = 256 << 20, MOST_FILE_BYTES = 1 << 30 };
// An entry that was used so recently may be about to be opened by a child process.
enum { SAFE_SECONDS = 60 };

// The record is strings that end in zero bytes. The mark is written again at each use.
#define RECORD "record"
#define MARK "used"

static void add_word(CacheKey *key, uint64_t word) {
  key->halves[0] = random_next(&(Random){key->halves[0] ^ word});
  key->halves[1] = random_next(&(Random){key->halves[1] + key->halves[0] + word});
}

static void add_bytes(CacheKey *key, const char *bytes, size_t size) {
  add_word(key, size);
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
    add_word(key, word);
  }
}

void cache_key_add(CacheKey *key, const char *text) {
  add_bytes(key, text, text ? strlen(text) : 0);
}

static const char *key_text(Arena *arena, CacheKey key) {
  return arena_printf(arena, "%016" PRIx64 "%016" PRIx64, key.halves[0], key.halves[1]);
}

static const char *checksum(Arena *arena, FileContents record, FileContents library) {
  CacheKey sum = {0};
  add_bytes(&sum, record.bytes, record.size);
  add_bytes(&sum, library.bytes, library.size);
  return key_text(arena, sum);
}

static const char *inside(Arena *arena, const char *folder, const char *name) {
  return arena_printf(arena, "%s/%s", folder, name);
}

// Where the user's folder cannot be written, entries last as long as this program.
static struct {
  char path[4096];
  long owner;
} spare;

static void remove_spare_root(void) {
  if (spare.owner == process_own_id()) folder_remove(spare.path);
}

static void make_spare_root(void) {
  Arena *arena = arena_new();
  const char *path = folder_make_temporary(arena, "upsweep-compiled", &(Error){0});
  if (path) {
    snprintf(spare.path, sizeof spare.path, "%s", path);
    spare.owner = process_own_id();
    atexit(remove_spare_root);
  }
  arena_free(arena);
}

static void put_string(Text *record, const char *string) {
  text_append_bytes(record, string, strlen(string) + 1);
}

static void put_number(Text *record, int number) {
  put_string(record, arena_printf(record->arena, "%d", number));
}

static void put_strings(Text *record, NameArray strings) {
  put_number(record, strings.count);
  for (int i = 0; i < strings.count; i++) put_string(record, strings.items[i]);
}

static Text make_record(Arena *arena, const Compiled *compiled) {
  Text record = {.arena = arena};
  put_string(&record, compiled->compiler);
  put_number(&record, compiled->sources.count);
  for (int i = 0; i < compiled->sources.count; i++) {
    const CompiledSource *source = &compiled->sources.items[i];
    put_string(&record, source->file.path);
    put_string(&record, source->file.text);
    put_string(&record, source->compiled_path);
  }
  put_number(&record, compiled->diagnostics.count);
  for (int i = 0; i < compiled->diagnostics.count; i++) {
    const Diagnostic *diagnostic = &compiled->diagnostics.items[i];
    put_number(&record, (int)diagnostic->kind);
    put_number(&record, diagnostic->line.source);
    put_number(&record, diagnostic->line.line);
    put_string(&record, diagnostic->message);
  }
  put_strings(&record, compiled->ptx);
  put_strings(&record, compiled->optimized_ptx);
  return record;
}

static const char *take_string(FileContents *record) {
  const char *string = record->bytes;
  size_t size = strlen(string);
  size += size < record->size;
  *record = (FileContents){string + size, record->size - size};
  return string;
}

static int take_number(FileContents *record) {
  return (int)strtol(take_string(record), NULL, 10);
}

static void take_strings(Arena *arena, FileContents *record, NameArray *strings) {
  for (int left = take_number(record); left > 0; left--)
    ARRAY_PUSH(arena, *strings, take_string(record));
}

static void read_record(Arena *arena, FileContents record, Compiled *compiled) {
  compiled->compiler = take_string(&record);
  for (int left = take_number(&record); left > 0; left--) {
    CompiledSource source;
    source.file.path = take_string(&record);
    source.file.text = take_string(&record);
    source.compiled_path = take_string(&record);
    ARRAY_PUSH(arena, compiled->sources, source);
  }
  for (int left = take_number(&record); left > 0; left--) {
    Diagnostic diagnostic;
    diagnostic.kind = (DiagnosticKind)take_number(&record);
    diagnostic.line.source = take_number(&record);
    diagnostic.line.line = take_number(&record);
    diagnostic.message = take_string(&record);
    ARRAY_PUSH(arena, compiled->diagnostics, diagnostic);
  }
  take_strings(arena, &record, &compiled->ptx);
  take_strings(arena, &record, &compiled->optimized_ptx);
}

bool compiled_open(Arena *arena, const char *folder, Compiled *compiled, Error *error) {
  *compiled = (Compiled){.folder = arena_strdup(arena, folder)};
  FileContents record, library = {"", 0};
  const char *library_path = inside(arena, folder, TOOLCHAIN.library_name);
  if (path_kind(library_path) == PATH_FILE) compiled->library = library_path;
  bool is_whole =
      file_read_plain(arena, inside(arena, folder, RECORD), MOST_FILE_BYTES, &record, error) &&
      (!compiled->library || file_read(arena, library_path, MOST_FILE_BYTES, &library, error));
  const char *sum = is_whole ? take_string(&record) : NULL;
  if (!sum || !text_equal(sum, checksum(arena, record, library)))
    return error_set(error, ERROR_MACHINE, "the compiled program in %s is gone or damaged", folder);
  read_record(arena, record, compiled);
  host_lines_read(arena, library, compiled);
  return true;
}

// Unlike file_write, it does not wait for the disk: the checksum finds what a crash has left.
static bool write_quickly(const char *path, FileContents contents) {
  FILE *stream = stream_replace(path);
  if (!stream) return false;
  bool is_written = fwrite(contents.bytes, 1, contents.size, stream) == contents.size;
  return fclose(stream) == 0 && is_written;
}

static bool mark_used(Arena *arena, const char *folder) {
  return write_quickly(inside(arena, folder, MARK), (FileContents){"\n", 1});
}

bool cache_find(Arena *arena, CacheKey key, Compiled *compiled) {
  const char *root = storage_path(arena, STORAGE_CACHE, "compiled");
  if (!root) return false;
  const char *folder = inside(arena, root, key_text(arena, key));
  if (path_kind(folder) != PATH_FOLDER) return false;
  mark_used(arena, folder);
  if (compiled_open(arena, folder, compiled, &(Error){0})) return true;
  folder_remove(folder);
  return false;
}

typedef struct {
  const char *folder;
  int64_t used, bytes;
} CacheEntry;

static int latest_first(const void *first, const void *second) {
  const CacheEntry *a = first, *b = second;
  return (a->used < b->used) - (a->used > b->used);
}

static void trim(Arena *arena, const char *root) {
  NameArray names = folder_list(arena, root);
  CacheEntry *entries = ARENA_ARRAY(arena, CacheEntry, names.count);
  for (int i = 0; i < names.count; i++) {
    const char *folder = inside(arena, root, names.items[i]);
    PathStamp mark = path_stamp(inside(arena, folder, MARK));
    entries[i] = (CacheEntry){folder, mark.size ? mark.seconds : path_stamp(folder).seconds,
                              path_stamp(inside(arena, folder, RECORD)).size +
                                  path_stamp(inside(arena, folder, TOOLCHAIN.library_name)).size};
  }
  qsort(entries, (size_t)names.count, sizeof *entries, latest_first);
  int64_t bytes = 0, now = clock_milliseconds_since_1970() / 1000;
  for (int i = 0; i < names.count; i++) {
    bytes += entries[i].bytes;
    if ((i >= MOST_ENTRIES || bytes > MOST_BYTES) && now - entries[i].used > SAFE_SECONDS)
      folder_remove(entries[i].folder);
  }
}

// Returns the entry's folder, or NULL.
static const char *store(Arena *arena, const char *root, CacheKey key, FileContents record,
                         FileContents library) {
  static atomic_int drafts;
  if (!root || !*root) return NULL;
  const char *folder = inside(arena, root, key_text(arena, key));
  const char *draft =
      arena_printf(arena, "%s.%ld-%d", folder, process_own_id(), atomic_fetch_add(&drafts, 1));
  if (!file_make_folders(draft, &(Error){0})) return NULL;
  if (!write_quickly(inside(arena, draft, RECORD), record) ||
      (library.size && !write_quickly(inside(arena, draft, TOOLCHAIN.library_name), library)) ||
      !mark_used(arena, draft) || !path_rename(draft, folder))
    folder_remove(draft);  // Another program may have been first, and that is as good.
  trim(arena, root);
  return path_kind(folder) == PATH_FOLDER ? folder : NULL;
}

bool cache_keep(Arena *arena, CacheKey key, const Compiled *built, Compiled *compiled,
                Error *error) {
  static Once once = ONCE_INITIALIZER;
  FileContents library = {"", 0};
  if (built->library && !file_read(arena, built->library, MOST_FILE_BYTES, &library, error))
    return false;
  Text body = make_record(arena, built), whole = {.arena = arena};
  put_string(&whole, checksum(arena, (FileContents){body.bytes, (size_t)body.length}, library));
  text_append_bytes(&whole, body.bytes, (size_t)body.length);
  FileContents record = {whole.bytes, (size_t)whole.length};

  const char *folder =
      store(arena, storage_path(arena, STORAGE_CACHE, "compiled"), key, record, library);
  if (!folder) {
    thread_once(&once, make_spare_root);
    folder = store(arena, spare.path, key, record, library);
  }
  if (!folder)
    return error_set(error, ERROR_MACHINE,
                     "the compiled program cannot be kept in the cache or among temporary files");
  return compiled_open(arena, folder, compiled, error);
}
