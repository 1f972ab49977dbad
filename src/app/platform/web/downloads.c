#include "app/platform/web/downloads.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "base/file.h"
#include "base/platform/filesystem.h"
#include "base/platform/web/page.h"
#include "base/text.h"

static void send(Arena *arena, const char *path, const char *name) {
  FileContents contents;
  if (!file_read(arena, path, INT32_MAX / 2, &contents, &(Error){0})) abort();
  page_download(name, contents.bytes, (int)contents.size);
  path_remove(path);
}

// What the names begin with: "scan" for scan-01.png and scan-02.png.
static const char *common_stem(Arena *arena, NameArray names) {
  const char *first = names.items[0];
  size_t length = strlen(first);
  for (int i = 1; i < names.count; i++)
    while (strncmp(first, names.items[i], length) != 0) length--;
  while (length && strchr("-.0123456789", first[length - 1])) length--;
  return length ? arena_strndup(arena, first, length) : "upsweep";
}

static void send_together(Arena *arena, NameArray names) {
  static const char PATH[] = "/tmp/download.zip";
  zip_t *archive = zip_open(PATH, ZIP_CREATE | ZIP_TRUNCATE, NULL);
  for (int i = 0; i < names.count; i++) {
    zip_source_t *source = zip_source_file(archive, names.items[i], 0, ZIP_LENGTH_TO_END);
    zip_int64_t index = zip_file_add(archive, names.items[i], source, ZIP_FL_ENC_UTF_8);
    zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0);
  }
  if (zip_close(archive) != 0) abort();
  send(arena, PATH, arena_printf(arena, "%s.zip", common_stem(arena, names)));
  for (int i = 0; i < names.count; i++) path_remove(names.items[i]);
}

void downloads_send(void) {
  Arena *arena = arena_new();
  NameArray names = folder_list(arena, ".");
  // An export keeps all its files under temporary names until the last is written.
  for (int i = 0; i < names.count; i++)
    if (text_ends_with(names.items[i], ".tmp")) names.count = 0;
  if (names.count == 1) send(arena, names.items[0], names.items[0]);
  if (names.count > 1) send_together(arena, names);
  arena_free(arena);
}
