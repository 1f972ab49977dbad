#include "app/kernel/samples.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/resource.h"
#include "base/text.h"

static const char FOLDER[] = "assets/samples/", ENDING[] = ".cu", COMMAND[] = "// upsweep check ";

SampleArray samples_list(Arena *arena) {
  SampleArray samples = {0};
  for (const Resource *resource = RESOURCES; resource->path; resource++) {
    const char *path = resource->path, *name = file_base_name(path);
    if (!text_starts_with(path, FOLDER) || !text_ends_with(path, ENDING) || strstr(name, "-mended"))
      continue;
    const char *summary = resource->bytes + strspn(resource->bytes, "/ ");
    ARRAY_PUSH(arena, samples,
               (Sample){arena_strndup(arena, name, strlen(name) - strlen(ENDING)),
                        arena_strndup(arena, summary, strcspn(summary, "\n"))});
  }
  return samples;
}

const char *samples_copy(Arena *arena, const char *name, bool *was_there, Error *error) {
  const char *file = arena_printf(arena, "%s%s", name, ENDING),
             *path = storage_path(arena, STORAGE_DATA, file);
  const Resource *sample = resource_find(arena_printf(arena, "%s%s", FOLDER, file));
  if (!sample || !path) {
    error_set(error, ERROR_MACHINE,
              sample ? "there is no home folder to copy %s to" : "there is no sample %s", file);
    return NULL;
  }
  *was_there = path_kind(path) != PATH_ABSENT;
  return *was_there || file_write(path, sample->bytes, sample->size, error) ? path : NULL;
}

void samples_read_flags(Arena *arena, const char *text, CheckOptions *options) {
  static const char *const FLAGS[] = {"--as", "--kernel", "--launcher", "--args", "--grid",
                                      "--op", "--block",  "--items",    "--bins", "--max-n"};
  const char *line = strstr(text, COMMAND);
  if (!line) return;
  char *rest = arena_strndup(arena, line, strcspn(line, "\r\n"));
  const char *previous = "";
  for (const char *word; (word = strtok_r(rest, " ", &rest)); previous = word)
    if (text_is_among(word, "--powers-of-two --host-arrays --rows-along-x"))
      check_options_set(arena, options, word + 2, NULL, &(Error){0});
    else if (text_find_name(previous, FLAGS, COUNT_OF(FLAGS)) >= 0)
      check_options_set(arena, options, previous + 2, word, &(Error){0});
}
