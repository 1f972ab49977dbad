#include "lesson/attachments.h"

#include <string.h>

#include "base/ending.h"
#include "base/resource.h"
#include "base/text.h"
#include "trace/saved_run.h"

const char *attachments_locate(Attachments *attachments, const char *name) {
  if (!attachments->folder) return NULL;
  bool is_absolute = *name == '/' || (*name && name[1] == ':');
  // "-" alone would be standard input.
  const char *folder = is_absolute                                      ? ""
                       : text_equal(name, "-") && !*attachments->folder ? "./"
                                                                        : attachments->folder;
  const char *path = arena_printf(attachments->arena, "%s%s", folder, name);
  if (attachments->paths.count < ATTACHMENTS_MOST)
    ARRAY_PUSH(attachments->arena, attachments->paths, path);
  return path;
}

static bool fetch(Attachments *attachments, const char *name, size_t limit, FileContents *contents,
                  Error *error) {
  Arena *arena = attachments->arena;
  if (!*name) return error_set(error, ERROR_INPUT, "it names no file");
  if (strstr(name, "://") || text_starts_with(name, "data:"))
    return error_set(error, ERROR_INPUT,
                     "%.100s is not a file, and nothing is downloaded; save it beside the lesson",
                     name);
  if (attachments->pack) return pack_read(attachments->pack, arena, name, limit, contents, error);
  const char *path = attachments_locate(attachments, name);
  // Compiling replaces a program's run, after that has been read.
  if (path && has_ending(path, SAVED_RUN_ENDING))
    return file_require_plain(path, error) && file_peek(arena, path, limit, contents, error);
  if (path) return file_read_plain(arena, path, limit, contents, error);
  const Resource *resource = resource_find(name);
  if (resource) *contents = (FileContents){resource->bytes, resource->size};
  return resource || error_set(error, ERROR_INPUT, "no file %s comes with upsweep", name);
}

Attachment *attachments_find(const Attachments *attachments, const char *name) {
  for (int i = 0; i < attachments->files.count; i++)
    if (text_equal(attachments->files.items[i]->name, name)) return attachments->files.items[i];
  return NULL;
}

static Attachment *find_or_fetch(Attachments *attachments, const char *name, size_t limit,
                                 Error *error) {
  Attachment *known = attachments_find(attachments, name);
  if (known) return known;
  Attachment file = {.name = name};
  bool is_full =
      attachments->files.count >= ATTACHMENTS_MOST || attachments->bytes > ATTACHMENTS_MOST_BYTES;
  if (!is_full && !fetch(attachments, name, limit, &file.contents, error)) return NULL;
  attachments->bytes += (int64_t)file.contents.size;
  if (is_full || attachments->bytes > ATTACHMENTS_MOST_BYTES) {
    error_set(error, ERROR_INPUT, "with %s, the lesson is over its limit of %d files or %d MiB",
              name, ATTACHMENTS_MOST, ATTACHMENTS_MOST_BYTES >> 20);
    return NULL;
  }
  ARRAY_PUSH(attachments->arena, attachments->files,
             arena_copy(attachments->arena, &file, sizeof file));
  return ARRAY_LAST(attachments->files);
}

const Attachment *attachments_file(Attachments *attachments, const char *name, Error *error) {
  return find_or_fetch(attachments, name, ATTACHMENTS_MOST_BYTES, error);
}

const PictureFile *attachments_picture(Attachments *attachments, const char *name, Error *error) {
  int known = attachments->files.count;
  Attachment *file = find_or_fetch(attachments, name, PICTURE_MOST_BYTES, error);
  if (!file || file->picture) return file ? file->picture : NULL;
  if (attachments->pixels > ATTACHMENTS_MOST_PIXELS)
    error_set(error, ERROR_INPUT,
              "the pictures before %s are over a lesson's limit of %d million pixels", name,
              ATTACHMENTS_MOST_PIXELS / 1000000);
  else
    file->picture = picture_read(attachments->arena, file->contents, name, error);
  // What is no picture must not end up in a pack.
  if (!file->picture) {
    attachments->files.count = known;
    return NULL;
  }
  const Bitmap *bitmap = file->picture->sizes.items;
  attachments->pixels += (int64_t)bitmap->width * bitmap->height;
  return file->picture;
}
