#include "app/stage/wording.h"

#include <string.h>

#include "base/text.h"
#include "catalog/catalog.h"

// Names without a hyphen, such as "map", are plain words too.
static const char *title_of(const char *name) {
  for (int i = 0; strchr(name, '-') && i < catalog_count(); i++)
    if (text_equal(name, catalog_at(i)->name)) return catalog_at(i)->title;
  return NULL;
}

// What stands for a word that is a flag or an algorithm, or NULL.
static const char *control_of(Arena *arena, const char *word, size_t length) {
  size_t dashes = strspn(word, "-");
  const char *name = arena_strndup(arena, word + dashes, length - dashes);
  if (dashes == 0) return title_of(name);
  const Option *option = option_find(IN_CHECK, name), *of_run = option_of(OF_RUN, name);
  return option && option->called ? option->called : of_run ? name : NULL;
}

const char *wording_without_flags(Arena *arena, const char *message) {
  static const char BETWEEN_WORDS[] = " ,.:;";
  Text worded = {.arena = arena};
  while (*message) {
    size_t length = strcspn(message, BETWEEN_WORDS), gap = strspn(message + length, BETWEEN_WORDS);
    const char *control = control_of(arena, message, length);
    text_append_bytes(&worded, control ? control : message, control ? strlen(control) : length);
    text_append_bytes(&worded, message + length, gap);
    message += length + gap;
  }
  return text_string(&worded);
}
