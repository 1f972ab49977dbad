#include "lesson/course.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/resource.h"
#include "base/text.h"
#include "base/utf8.h"

enum { LARGEST_LESSON_BYTES = 1 << 20 };

// Of lessons/NUMBER-NAME.md. NULL for any other file.
static const char *name_of(Arena *arena, const Resource *file, int *number) {
  const char *base = file_base_name(file->path);
  if (!text_starts_with(file->path, "lessons/") || !isdigit((unsigned char)*base)) return NULL;
  char *dash;
  *number = (int)strtol(base, &dash, 10);
  return arena_strndup(arena, dash + 1, strlen(dash + 1) - strlen(".md"));
}

static Lesson *read_built_in(Arena *arena, const Resource *file, Error *error) {
  Lesson *lesson = lesson_parse_with(arena, file->path, (FileContents){file->bytes, file->size},
                                     (Attachments){0}, error);
  if (!lesson) return NULL;
  lesson->built_in = true;
  lesson->name = name_of(arena, file, &lesson->number);
  return lesson;
}

bool course_read(Arena *arena, Course *course, Error *error) {
  *course = (Course){0};
  for (const Resource *file = RESOURCES; file->path; file++) {
    if (!name_of(arena, file, &(int){0})) continue;
    Lesson *lesson = read_built_in(arena, file, error);
    if (!lesson) return false;
    ARRAY_PUSH(arena, *course, lesson);
  }
  return true;
}

int course_index(const Course *course, const Lesson *lesson) {
  return lesson->built_in ? lesson->number - course->items[0]->number : -1;
}

bool course_names_file(const char *name) {
  const char *ending = strrchr(name, '.');
  return strpbrk(name, PATH_SEPARATORS) ||
         (ending && (strcasecmp(ending, ".md") == 0 || strcasecmp(ending, PACK_ENDING) == 0));
}

PageExercise course_exercise(Arena *arena, const char *written) {
  if (course_names_file(written)) {
    const char *file = file_base_name(written), *ending = strrchr(file, '.');
    const char *stem = ending ? arena_strndup(arena, file, (size_t)(ending - file)) : file;
    return (PageExercise){stem, file};
  }
  const Resource *file = resource_find(arena_printf(arena, "assets/exercises/%s.md", written));
  const char *title = file ? file->bytes + strlen("# ") : written;
  return (PageExercise){written, arena_strndup(arena, title, strcspn(title, "\r\n"))};
}

const char *course_exercise_item(Arena *arena, const Lesson *lesson, const char *written,
                                 Error *error) {
  if (!course_names_file(written)) return written;
  const Attachment *packed =
      lesson->attachments.folder ? NULL : attachments_find(&lesson->attachments, written);
  if (!packed)
    return arena_printf(arena, "%s%s",
                        path_is_absolute(written) ? "" : file_folder(arena, lesson->path), written);
  FileContents text = packed->contents;
  const char *path = storage_path(arena, STORAGE_CACHE,
                                  arena_printf(arena, "exercises/%016" PRIx64 "/%s",
                                               hash_text(0, text.bytes), file_base_name(written)));
  if (!path) {
    error_set(error, ERROR_MACHINE, "there is no home folder to unpack %s into", written);
    return NULL;
  }
  return path_kind(path) == PATH_FILE || file_write(path, text.bytes, text.size, error) ? path
                                                                                        : NULL;
}

Lesson *course_unpack(Arena *arena, const char *path, FileContents file, Error *error) {
  Pack *pack = pack_open(arena, file, path, error);
  if (!pack) return NULL;
  FileContents source;
  Lesson *lesson = pack_read(pack, arena, PACK_TEXT_NAME, LARGEST_LESSON_BYTES, &source, error)
                       ? lesson_parse_with(arena, path, source, (Attachments){.pack = pack}, error)
                       : NULL;
  pack_close(pack);
  if (lesson) lesson->attachments.pack = NULL;
  return lesson;
}

static bool names_pack(const char *path) {
  const char *ending = strrchr(path, '.');
  return ending && strcasecmp(ending, PACK_ENDING) == 0;
}

bool course_pack(Arena *arena, const Lesson *lesson, const char *path, Error *error) {
  if (!names_pack(path))
    return error_of_option(error, "pack",
                           "--pack takes a name that ends in " PACK_ENDING ", not \"%s\"", path);
  PackEntries entries = {0};
  ARRAY_PUSH(arena, entries, (PackEntry){PACK_TEXT_NAME, lesson->source});
  for (int i = 0; i < lesson->attachments.files.count; i++) {
    const Attachment *file = lesson->attachments.files.items[i];
    ARRAY_PUSH(arena, entries, (PackEntry){file->name, file->contents});
  }
  FileContents packed;
  return pack_encode(arena, entries, &packed, error) &&
         file_write(path, packed.bytes, packed.size, error);
}

static const Lesson *open_file(Arena *arena, const char *path, Error *error) {
  FileContents contents;
  bool is_pack = names_pack(path);
  if (!file_read_plain(arena, path, is_pack ? PACK_MOST_BYTES : LARGEST_LESSON_BYTES, &contents,
                       error))
    return NULL;
  Lesson *lesson = is_pack ? course_unpack(arena, path, contents, error)
                           : lesson_parse(arena, path, contents.bytes, contents.size, error);
  const char *full_path = path_absolute(arena, path);
  // The progress file holds this name, and holds only UTF-8.
  if (lesson && full_path) lesson->name = utf8_repaired(arena, full_path);
  return lesson;
}

const Lesson *course_open(Arena *arena, const char *name, Error *error) {
  if (course_names_file(name)) return open_file(arena, name, error);
  NameArray names = {0};
  for (const Resource *file = RESOURCES; file->path; file++) {
    int number;
    const char *own = name_of(arena, file, &number);
    if (!own) continue;
    if (strcasecmp(name, own) == 0 || words_count(name) == number)
      return read_built_in(arena, file, error);
    ARRAY_PUSH(arena, names, own);
  }
  const char *meant = text_suggest(name, names.items, names.count);
  error_set(error, ERROR_INPUT, "there is no lesson \"%s\"; %s", name,
            meant ? arena_printf(arena, "did you mean %s?", meant)
                  : "`upsweep list` names them all, and a file's name ends in .md");
  return NULL;
}
