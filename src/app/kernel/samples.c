#include "app/kernel/samples.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/platform/host.h"
#include "base/resource.h"
#include "base/text.h"
#include "options/words.h"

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
             *path = host_is_browser() ? file : storage_path(arena, STORAGE_DATA, file);
  const Resource *sample = resource_find(arena_printf(arena, "%s%s", FOLDER, file));
  if (!sample || !path) {
    error_set(error, ERROR_MACHINE,
              sample ? "there is no home folder to copy %s to" : "there is no sample %s", file);
    return NULL;
  }
  *was_there = path_kind(path) != PATH_ABSENT;
  return *was_there || file_write(path, sample->bytes, sample->size, error) ? path : NULL;
}

bool samples_read_flags(Arena *arena, const char *text, CheckOptions *options, Error *error) {
  const char *line = strstr(text, COMMAND);
  Words words;
  if (!line) return true;
  if (!words_read(arena, arena_strndup(arena, line, strcspn(line, "\r\n")), 0, IN_CHECK, &words,
                  error))
    return false;
  words.places = IN_SAMPLE;
  if (!words_apply(arena, &words, OPTIONS(options), error)) return false;
  // Flags that say only how the command reports, or where it runs, are passed over.
  for (int i = 0; i < words.settings.count; i++) {
    const char *name = words.settings.items[i].name;
    const Option *option = option_find(IN_CHECK, name);
    if (!option_find(IN_SAMPLE, name) && !text_equal(name, "backend") &&
        !(option && (option->record == OF_NOTHING || option->record == OF_WINDOW)))
      return error_of_option(error, name, "%s cannot be given there", option_flag(arena, name));
  }
  return true;
}
