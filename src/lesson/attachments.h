// The pictures, saved runs and exercises that a lesson names. They are read with it, so that it is
// whole in memory: from its folder, from the pack that it came in, or from the program's resources.
#pragma once

#include "base/platform/filesystem.h"
#include "figure/picture.h"
#include "lesson/pack.h"

// Of all of one lesson's together. The pixels are those that are kept.
enum {
  ATTACHMENTS_MOST = 500,
  ATTACHMENTS_MOST_BYTES = 256 << 20,
  ATTACHMENTS_MOST_PIXELS = 200 * 1000 * 1000
};

typedef struct {
  const char *name;  // As the lesson has it.
  FileContents contents;
  const PictureFile *picture;  // Once it has been decoded.
} Attachment;

typedef struct {
  Arena *arena;
  const char *folder;  // Ends in a slash, or is "". NULL for a pack and for a built-in lesson.
  Pack *pack;          // Open while the lesson is read; else NULL.
  ARRAY(Attachment *) files;
  NameArray paths;  // Of the files that were looked for in the folder, found or not.
  int64_t bytes, pixels;
} Attachments;

// Where `name` is, or would be; NULL if the lesson has no folder. It is noted in `paths`.
const char *attachments_locate(Attachments *attachments, const char *name);
// One that has been read, or NULL.
Attachment *attachments_find(const Attachments *attachments, const char *name);
// These return NULL on failure.
const Attachment *attachments_file(Attachments *attachments, const char *name, Error *error);
const PictureFile *attachments_picture(Attachments *attachments, const char *name, Error *error);
