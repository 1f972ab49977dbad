#include "app/kernel/samples.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/resource.h"
#include "base/text.h"
#include "editor/work_folder.h"
#include "options/words.h"

static const char SAMPLES[] = "assets/samples/", TEMPLATES[] = "assets/templates/";
static const char ENDING[] = ".cu", COMMAND[] = "// upsweep check ";

static SampleArray list_folder(Arena *arena, const char *folder) {
  SampleArray samples = {0};
  for (const Resource *resource = RESOURCES; resource->path; resource++) {
    const char *path = resource->path, *name = file_base_name(path);
    if (!text_starts_with(path, folder) || !text_ends_with(path, ENDING) || strstr(name, "-mended"))
      continue;
    const char *summary = resource->bytes + strspn(resource->bytes, "/ ");
    ARRAY_PUSH(arena, samples,
               (Sample){arena_strndup(arena, name, strlen(name) - strlen(ENDING)),
                        arena_strndup(arena, summary, strcspn(summary, "\n")), resource->bytes});
  }
  return samples;
}

SampleArray samples_list(Arena *arena) {
  return list_folder(arena, SAMPLES);
}

SampleArray samples_list_templates(Arena *arena) {
  return list_folder(arena, TEMPLATES);
}

static const Resource *find(Arena *arena, const char *folder, const char *name, Error *error) {
  const Resource *found = resource_find(arena_printf(arena, "%s%s%s", folder, name, ENDING));
  if (!found) error_set(error, ERROR_INPUT, "there is no sample %s%s", name, ENDING);
  return found;
}

const char *samples_start_from_template(Arena *arena, const char *name, Error *error) {
  const Resource *start = find(arena, TEMPLATES, name, error);
  if (!start) return NULL;
  return work_create(arena, file_base_name(start->path), (FileContents){start->bytes, start->size},
                     error);
}

const char *samples_copy(Arena *arena, const char *name, bool *was_there, Error *error) {
  const Resource *sample = find(arena, SAMPLES, name, error);
  if (!sample) return NULL;
  const char *file = file_base_name(sample->path), *place = arena_printf(arena, "samples/%s", file);
  // Version 0.1 put the copies in the data folder.
  const char *path = storage_path(arena, STORAGE_DATA, file);
  if (!path || path_kind(path) != PATH_FILE) path = work_path(arena, place, error);
  *was_there = path && path_kind(path) == PATH_FILE;
  return *was_there ? path : work_provide(arena, place, sample->bytes, error);
}

bool samples_has_flags(const char *text) {
  return strstr(text, COMMAND);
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
