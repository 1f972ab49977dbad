// libFuzzer's entry points, for the reader that UPSWEEP_READER names. See tests/fuzz/run.
#include <stdlib.h>

#include "base/text.h"
#include "fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const Reader *chosen_reader(void) {
  const char *name = getenv("UPSWEEP_READER");
  for (const Reader *reader = READERS; name && reader->name; reader++)
    if (text_equal(reader->name, name)) return reader;
  fputs("set UPSWEEP_READER to the name of a folder in tests/fuzz/fixtures\n", stderr);
  _Exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Arena *arena = arena_new();
  FileContents file = {arena_strndup(arena, (const char *)bytes, size), size};
  chosen_reader()->read(arena, file);
  arena_free(arena);
  return 0;
}
