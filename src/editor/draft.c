// A draft is its three texts, each ended by a zero byte. What follows them is from a longer one.
#include "editor/draft.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/clock.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/platform/process.h"
#include "base/text.h"
#include "editor/text_edit.h"

static const char FOLDER[] = "drafts-1/", ENDING[] = ".draft";
enum { LARGEST_DRAFT = 3 * TEXT_EDIT_MAX_BYTES };

void draft_abandon(Draft *draft) {
  if (draft->stream) fclose(draft->stream);
  if (draft->lock) fclose(draft->lock);
  arena_free(draft->arena);
  *draft = (Draft){0};
}

void draft_remove(Draft *draft) {
  if (draft->stream) fclose(draft->stream);
  if (draft->lock) {
    path_remove(draft->path);
    fclose(draft->lock);
    path_remove(draft->lock_path);
  }
  arena_free(draft->arena);
  *draft = (Draft){0};
}

static bool lock(Draft *draft, const char *folder, const char *name) {
  draft->arena = arena_new();
  draft->path = arena_printf(draft->arena, "%s%s", folder, name);
  draft->lock_path = arena_printf(draft->arena, "%s.lock", draft->path);
  draft->lock = stream_lock(draft->lock_path, 0);
  if (!draft->lock) draft_abandon(draft);
  return draft->lock;
}

static void begin(Arena *arena, Draft *draft) {
  static unsigned begun;
  const char *folder = storage_path(arena, STORAGE_STATE, FOLDER);
  const char *name =
      arena_printf(arena, "%lld-%ld-%u%s", (long long)clock_milliseconds_since_1970(),
                   process_own_id(), begun++, ENDING);
  if (folder && file_make_folders(folder, &(Error){0}) && lock(draft, folder, name))
    draft->stream = stream_create(draft->path);
  // A buffer would cut one write into several.
  if (draft->stream) setvbuf(draft->stream, NULL, _IONBF, 0);
}

bool draft_write(Draft *draft, DraftContents contents) {
  Text bytes = {.arena = arena_new()};
  if (!draft->lock) begin(bytes.arena, draft);
  const char *const texts[] = {contents.file, contents.base, contents.text};
  for (int i = 0; i < COUNT_OF(texts); i++)
    text_append_bytes(&bytes, texts[i], strlen(texts[i]) + 1);
  bool written = draft->stream && fseek(draft->stream, 0, SEEK_SET) == 0 &&
                 fwrite(bytes.bytes, (size_t)bytes.length, 1, draft->stream) == 1;
  arena_free(bytes.arena);
  return written;
}

bool draft_read(const char *bytes, size_t size, DraftContents *contents) {
  const char **const texts[] = {&contents->file, &contents->base, &contents->text};
  const char *at = bytes;
  for (int i = 0; i < COUNT_OF(texts); i++) {
    const char *end = memchr(at, '\0', (size_t)(bytes + size - at));
    if (!end) return false;
    *texts[i] = at;
    at = end + 1;
  }
  return true;
}

bool draft_claim(Arena *arena, Draft *draft, const char *file, DraftContents *contents) {
  const char *folder = storage_path(arena, STORAGE_STATE, FOLDER);
  NameArray names = folder ? folder_list(arena, folder) : (NameArray){0};
  for (int i = 0; i < names.count; i++) {
    if (!text_ends_with(names.items[i], ENDING) || !lock(draft, folder, names.items[i])) continue;
    FileContents left;
    if (file_read_plain(arena, draft->path, LARGEST_DRAFT, &left, &(Error){0}) &&
        draft_read(left.bytes, left.size, contents) && text_equal(contents->file, file))
      return true;
    draft_abandon(draft);
  }
  return false;
}
