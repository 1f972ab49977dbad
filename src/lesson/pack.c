#include "lesson/pack.h"

#include <string.h>
#include <zip.h>

#include "base/text.h"
#include "base/utf8.h"

// The earliest date that a zip can hold, 1 January 1980.
enum { DOS_TIME = 12 << 11, DOS_DATE = 1 << 5 | 1 };

struct Pack {
  zip_t *zip;
  const char *path;
};

// So that unzipping it by hand writes nothing outside the folder.
static const char *entry_name(Arena *arena, const char *name) {
  char *safe = utf8_repaired(arena, name);
  while (text_starts_with(safe, "./")) safe += 2;
  for (char *at = safe; *at; at++)
    if (*at == '\\' || *at == ':' || (at == safe && *at == '/') || text_starts_with(at, "../"))
      *at = '_';
  return safe;
}

static bool refuse_damaged(const char *path, Error *error) {
  return error_set(error, ERROR_INPUT, "%s is damaged or cut short; copy or pack it again", path);
}

Pack *pack_open(Arena *arena, FileContents file, const char *path, Error *error) {
  zip_source_t *source = zip_source_buffer_create(file.bytes, file.size, 0, NULL);
  Pack pack = {source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL, path};
  if (pack.zip) return arena_copy(arena, &pack, sizeof pack);
  zip_source_free(source);
  refuse_damaged(path, error);
  return NULL;
}

void pack_close(Pack *pack) {
  zip_discard(pack->zip);
}

bool pack_read(Pack *pack, Arena *arena, const char *name, size_t limit, FileContents *contents,
               Error *error) {
  zip_stat_t entry;
  if (zip_stat(pack->zip, entry_name(arena, name), 0, &entry) != 0)
    return error_set(error, ERROR_INPUT, "%s does not hold %s", pack->path, name);
  if (entry.size > limit)
    return error_set(error, ERROR_INPUT, "%s in %s is larger than the limit of %s bytes", name,
                     pack->path, text_grouped(arena, (int64_t)limit));
  // It grows as it is read, since the size is only a claim. The checksum is tested at the end.
  Text bytes = {.arena = arena};
  zip_file_t *file = zip_fopen_index(pack->zip, entry.index, 0);
  zip_int64_t size = -1;
  char piece[16 * 1024];
  while (file && (size_t)bytes.length <= entry.size &&
         (size = zip_fread(file, piece, sizeof piece)) > 0)
    text_append_bytes(&bytes, piece, (size_t)size);
  if (file) zip_fclose(file);
  *contents = (FileContents){text_string(&bytes), (size_t)bytes.length};
  return (size == 0 && contents->size == entry.size) || refuse_damaged(pack->path, error);
}

// "./a.png" and "a.png" are one entry.
static bool add_entry(Arena *arena, zip_t *zip, PackEntries entries, int index, Error *error) {
  FileContents contents = entries.items[index].contents;
  const char *name = entry_name(arena, entries.items[index].name);
  for (const PackEntry *earlier = entries.items; earlier < entries.items + index; earlier++) {
    if (!text_equal(entry_name(arena, earlier->name), name)) continue;
    return (earlier->contents.size == contents.size &&
            memcmp(earlier->contents.bytes, contents.bytes, contents.size) == 0) ||
           error_set(error, ERROR_INPUT, "%s and %s would have one name in a pack; rename one",
                     earlier->name, entries.items[index].name);
  }
  zip_source_t *source = zip_source_buffer(zip, contents.bytes, contents.size, 0);
  zip_int64_t added = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_UTF_8) : -1;
  if (added < 0) zip_source_free(source);
  return (added >= 0 && zip_file_set_dostime(zip, added, DOS_TIME, DOS_DATE, 0) == 0) ||
         error_set(error, ERROR_MACHINE, "cannot pack %s: %s", name, zip_strerror(zip));
}

static bool take_bytes(Arena *arena, zip_source_t *archive, FileContents *file) {
  zip_stat_t whole;
  if (zip_source_stat(archive, &whole) != 0 || zip_source_open(archive) != 0) return false;
  char *bytes = arena_alloc(arena, whole.size + 1);
  *file = (FileContents){bytes, whole.size};
  bool taken = zip_source_read(archive, bytes, whole.size) == (zip_int64_t)whole.size;
  zip_source_close(archive);
  return taken;
}

bool pack_encode(Arena *arena, PackEntries entries, FileContents *file, Error *error) {
  zip_source_t *archive = zip_source_buffer_create(NULL, 0, 0, NULL);
  zip_t *zip = archive ? zip_open_from_source(archive, ZIP_TRUNCATE, NULL) : NULL;
  if (zip) zip_source_keep(archive);
  bool added = true;
  for (int i = 0; zip && added && i < entries.count; i++)
    added = add_entry(arena, zip, entries, i, error);
  bool closed = zip && added && zip_close(zip) == 0,
       taken = closed && take_bytes(arena, archive, file);
  if (!closed) zip_discard(zip);
  zip_source_free(archive);
  return taken ||
         (added && error_set(error, ERROR_MACHINE, "there is not enough memory for the pack"));
}
