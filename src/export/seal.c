#include "export/seal.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

#include "base/array.h"
#include "base/platform/filesystem.h"
#include "base/text.h"

enum { MOST_BYTES = 1 << 30, CHUNK_LENGTH_BYTES = 4, PNG_END_BYTES = 12 };

typedef struct {
  const char *ending;
  const char *form;  // With room for the checksum.
  const char *last;  // The seal goes before the last of these; NULL for the end.
} SealKind;

static const SealKind KINDS[] = {
    {"png", "tEXtSoftware%cupsweep %08lx", NULL},
    {"svg", "<!--%cupsweep %08lx -->\n", NULL},
    {"pdf", "%%%cupsweep %08lx\n", "startxref"},
    {"tex", "%%%cupsweep %08lx: once edited, this file is not replaced.\n", NULL}};

static void append_number(Text *text, uLong number) {
  for (int shift = 24; shift >= 0; shift -= 8)
    text_append_bytes(text, &(char){(char)(number >> shift)}, 1);
}

static uLong checksum(uLong start, const char *bytes, size_t size) {
  return crc32_z(start, (const Bytef *)bytes, size);
}

static Text seal_of(Arena *arena, const SealKind *kind, uLong sum) {
  char words[80];
  bool is_png = kind == KINDS;
  size_t length = (size_t)snprintf(words, sizeof words, kind->form, is_png ? '\0' : ' ', sum);
  Text seal = {.arena = arena};
  if (is_png) append_number(&seal, length - CHUNK_LENGTH_BYTES);
  text_append_bytes(&seal, words, length);
  if (is_png) append_number(&seal, checksum(0, words, length));
  return seal;
}

// How many bytes follow the seal.
static size_t tail_of(const SealKind *kind, FileContents file) {
  if (kind == KINDS) return file.size < PNG_END_BYTES ? 0 : PNG_END_BYTES;
  size_t length = kind->last ? strlen(kind->last) : 0;
  for (size_t tail = length; length && tail <= file.size; tail++)
    if (memcmp(file.bytes + file.size - tail, kind->last, length) == 0) return tail;
  return 0;
}

static bool is_sealed(Arena *arena, const SealKind *kind, FileContents file) {
  size_t tail = tail_of(kind, file), length = (size_t)seal_of(arena, kind, 0).length;
  if (file.size < tail + length) return false;
  size_t head = file.size - tail - length;
  uLong sum = checksum(checksum(0, file.bytes, head), file.bytes + head + length, tail);
  return memcmp(file.bytes + head, seal_of(arena, kind, sum).bytes, length) == 0;
}

static bool may_replace(Arena *arena, const SealKind *kind, const char *path, FileContents fresh,
                        Error *error) {
  FileContents old;
  if (path_kind(path) != PATH_FILE) return true;
  if (file_peek(arena, path, MOST_BYTES, &old, &(Error){0}) &&
      (is_sealed(arena, kind, old) ||
       (old.size == fresh.size && memcmp(old.bytes, fresh.bytes, old.size) == 0)))
    return true;
  return error_set(error, ERROR_INPUT,
                   "this export would replace %s, which upsweep did not write or which has been "
                   "changed since; nothing was written. Choose another name, or remove that file",
                   path);
}

static bool insert_seal(Arena *arena, const SealKind *kind, const PendingFile *file,
                        FileContents fresh, Error *error) {
  size_t tail = tail_of(kind, fresh), head = fresh.size - tail;
  Text seal = seal_of(arena, kind, checksum(0, fresh.bytes, fresh.size));
  FILE *stream = stream_update(file->temporary_path);
  bool written = stream && fseek(stream, (long)head, SEEK_SET) == 0 &&
                 fwrite(seal.bytes, (size_t)seal.length, 1, stream) &&
                 fwrite(fresh.bytes + head, 1, tail, stream) == tail;
  if (stream && fclose(stream) != 0) written = false;
  return written ||
         error_set(error, ERROR_MACHINE, "cannot write %s: %s", file->path, strerror(errno));
}

bool seal_file(const PendingFile *file, Error *error) {
  const SealKind *kind = KINDS;
  while (kind < KINDS + COUNT_OF(KINDS) - 1 &&
         text_find_name(strrchr(file->path, '.') + 1, &kind->ending, 1) != 0)
    kind++;
  Arena *arena = arena_new();
  FileContents fresh;
  bool sealed = file_peek(arena, file->temporary_path, MOST_BYTES, &fresh, error) &&
                may_replace(arena, kind, file->path, fresh, error) &&
                insert_seal(arena, kind, file, fresh, error);
  arena_free(arena);
  return sealed;
}
