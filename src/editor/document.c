#include "editor/document.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "compile/encoding.h"
#include "editor/work_folder.h"

static const char MARK[] = "\xEF\xBB\xBF";
// UTF-16 with two characters at each line's end.
enum { LARGEST_FILE = 4 * TEXT_EDIT_MAX_BYTES + 2 };

typedef struct {
  FileContents contents;
  const char *text;
  PathStamp stamp;
} FileVersion;

static FileContents contents_of(const char *text) {
  return (FileContents){text, strlen(text)};
}

static bool read_version(Arena *arena, const char *path, FileVersion *version, Error *error) {
  // Taken first, so that a save during the reading is seen at the next look.
  *version = (FileVersion){.stamp = path_stamp(path)};
  if (!file_read_plain(arena, path, LARGEST_FILE, &version->contents, error)) return false;
  version->text = source_decode(arena, version->contents);
  if (!version->text)
    error_set(error, ERROR_INPUT, "%s is not a text file", path);
  else if (strlen(version->text) > TEXT_EDIT_MAX_BYTES)
    error_set(error, ERROR_INPUT, "%s is longer than the editor's limit of 1 MiB", path);
  else
    return true;
  return false;
}

static void remember_file(Document *document, const char *text) {
  Arena *earlier = document->file_arena;
  document->file_arena = arena_new();
  document->file_text = arena_strdup(document->file_arena, text);
  document->trouble.kind = ERROR_NONE;
  arena_free(earlier);
}

static void take_version(Document *document, const FileVersion *version) {
  remember_file(document, version->text);
  document->stamp = version->stamp;
  document->has_mark = text_starts_with(version->contents.bytes, MARK);
  document->has_returns = strstr(version->contents.bytes, "\r\n");
  document->was_typed_here = document->is_earlier_work = false;
  text_edit_become(&document->edit, version->text);
  document->drafted_version = document->edit.version;
}

static FileContents encode(Arena *arena, const Document *document, const char *text) {
  Text bytes = {.arena = arena};
  text_append(&bytes, document->has_mark ? MARK : "");
  while (*text) {
    size_t length = strcspn(text, "\n");
    text_append_bytes(&bytes, text, length);
    if (text[length]) text_append(&bytes, document->has_returns ? "\r\n" : "\n");
    text += length + (text[length] != '\0');
  }
  return (FileContents){text_string(&bytes), (size_t)bytes.length};
}

static bool keep(Document *document, FileContents contents, DocumentNews news, Error *error) {
  const char *kept = work_keep_earlier(document->arena, document->path, contents, error);
  if (!kept) return false;
  document->kept = kept;
  document->news = news;
  return true;
}

bool document_is_saved(const Document *document) {
  return text_equal(text_edit_text(&document->edit), document->file_text);
}

bool document_note_edits(Document *document) {
  if (document->drafted_version == document->edit.version) return false;
  document->drafted_version = document->edit.version;
  DraftContents contents = {document->path, document->file_text, text_edit_text(&document->edit)};
  // With nowhere for a draft, the file itself must take each key.
  if (!draft_write(&document->draft, contents)) document_save(document);
  return true;
}

// Keeps what the file holds, unless that is just what this document last read or wrote.
static bool make_way(Arena *arena, Document *document) {
  Error *error = &document->trouble;
  if (path_kind(document->path) == PATH_ABSENT) return true;
  FileVersion there;
  if (!read_version(arena, document->path, &there, error)) return false;
  // Renaming would replace even a file that is read-only.
  FILE *stream = stream_update(document->path);
  if (!stream)
    return error_set(error, ERROR_MACHINE, "cannot write %s: %s", document->path, strerror(errno));
  fclose(stream);
  if (!text_equal(there.text, document->file_text) &&
      !text_equal(there.text, text_edit_text(&document->edit)))
    return keep(document, there.contents, NEWS_OVERWROTE, error);
  FileContents ours = encode(arena, document, there.text);
  return (ours.size == there.contents.size &&
          memcmp(ours.bytes, there.contents.bytes, ours.size) == 0) ||
         keep(document, there.contents, NEWS_CONVERTED, error);
}

bool document_save(Document *document) {
  if (!document_is_saved(document) || path_kind(document->path) == PATH_ABSENT) {
    Arena *arena = arena_new();
    const char *text = text_edit_text(&document->edit);
    FileContents contents = encode(arena, document, text);
    bool written = make_way(arena, document) &&
                   file_write(document->path, contents.bytes, contents.size, &document->trouble);
    arena_free(arena);
    if (!written) return false;
    remember_file(document, text);
    document->was_typed_here = true;
  }
  // The next look reads the file, in case another program was just behind.
  document->stamp = (PathStamp){.size = -1};
  draft_remove(&document->draft);
  return true;
}

// Of the text that another program has just replaced or deleted.
static bool keep_replaced(Document *document, bool tells) {
  if (!document->was_typed_here && !document->is_earlier_work) return true;
  return keep(document, contents_of(document->file_text),
              tells && document->was_typed_here ? NEWS_RELOADED : NEWS_NONE, &document->trouble);
}

bool document_look(Document *document) {
  PathStamp stamp = path_stamp(document->path);
  // The next save deals with a change that comes while there is typing to save.
  if (memcmp(&stamp, &document->stamp, sizeof stamp) == 0 || !document_is_saved(document))
    return false;
  Arena *arena = arena_new();
  FileVersion there;
  unsigned version = document->edit.version;
  bool is_read = read_version(arena, document->path, &there, &document->trouble);
  document->stamp = there.stamp;
  if (is_read && text_equal(there.text, document->file_text))
    document->trouble.kind = ERROR_NONE;
  else if (keep_replaced(document, is_read) && is_read)
    take_version(document, &there);
  arena_free(arena);
  return document->edit.version != version;
}

static bool is_in_work_folder(Arena *arena, const char *path) {
  const char *folder = work_path(arena, "", &(Error){0});
  folder = folder ? path_absolute(arena, folder) : NULL;
  return folder && text_starts_with(path, arena_printf(arena, "%s/", folder));
}

static void recover_drafts(Arena *arena, Document *document) {
  Draft left = {0};
  DraftContents contents;
  while (draft_claim(arena, &left, document->path, &contents)) {
    // A crash in the middle of a write could have cut a character in two.
    const char *text = source_decode(arena, contents_of(contents.text));
    bool is_safe = !text || text_equal(text, document->file_text);
    if (!is_safe && text_equal(contents.base, document->file_text) && document_is_saved(document)) {
      text_edit_become(&document->edit, text);
      document->drafted_version = document->edit.version;
      document->news = NEWS_RECOVERED;
      is_safe = document_save(document) ||
                draft_write(&document->draft, (DraftContents){document->path, contents.base, text});
    } else if (!is_safe) {
      is_safe = keep(document, contents_of(text), NEWS_RECOVERED_COPY, &document->trouble);
    }
    if (!is_safe) {
      draft_abandon(&left);
      return;
    }
    draft_remove(&left);
  }
}

bool document_open(Document *document, const char *path, Error *error) {
  Arena *arena = arena_new();
  FileVersion version;
  bool is_read = read_version(arena, path, &version, error);
  if (is_read) {
    const char *absolute = path_absolute(arena, path);
    *document = (Document){.arena = arena_new()};
    document->path = arena_strdup(document->arena, absolute ? absolute : path);
    take_version(document, &version);
    document->is_earlier_work = is_in_work_folder(arena, document->path);
    recover_drafts(arena, document);
  }
  arena_free(arena);
  return is_read;
}

void document_close(Document *document) {
  if (!document->path) return;
  document_note_edits(document);
  if (document_is_saved(document) || document_save(document)) draft_remove(&document->draft);
  draft_abandon(&document->draft);
  text_edit_destroy(&document->edit);
  arena_free(document->file_arena);
  arena_free(document->arena);
  *document = (Document){0};
}

bool document_reset(Document *document, const char *text, Error *error) {
  const char *present = text_edit_text(&document->edit);
  if (text_equal(present, text)) return true;
  if (!keep(document, contents_of(present), NEWS_RESET, error)) return false;
  text_edit_become(&document->edit, text);
  document_note_edits(document);
  document_save(document);
  return true;
}
