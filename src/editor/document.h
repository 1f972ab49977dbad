// A source file that is being edited, and the rules by which no typing is lost.
//
// - Each change goes at once to a draft. Opening the file takes up a draft that a crash has left.
// - A version that would be in no file any more is first kept among the earlier ones in the work
//   folder: before a reset, when another program writes over typing, or when typing goes over
//   another program's change.
#pragma once

#include "base/error.h"
#include "base/platform/filesystem.h"
#include "editor/draft.h"
#include "editor/text_edit.h"

// What happened besides what the user did.
typedef enum {
  NEWS_NONE,
  NEWS_RECOVERED,       // Typing that a crash had left is back.
  NEWS_RECOVERED_COPY,  // The file had changed since, so that typing is in `kept`.
  NEWS_RELOADED,        // Another program replaced what was typed here, which is in `kept`.
  NEWS_OVERWROTE,       // Typing replaced another program's change, which is in `kept`.
  NEWS_CONVERTED,       // The file is now UTF-8 with one kind of line end. The old one is `kept`.
  NEWS_RESET,           // What was there before is in `kept`.
} DocumentNews;

// A zeroed one is closed.
typedef struct {
  Arena *arena;
  const char *path;  // Absolute, with links followed.
  TextEdit edit;
  Error trouble;      // Why the file cannot now be read or written; ERROR_NONE if it can.
  DocumentNews news;  // Whoever shows it clears it.
  const char *kept;

  // The file as it was last read or written.
  Arena *file_arena;
  const char *file_text;
  PathStamp stamp;
  bool has_mark, has_returns;
  bool was_typed_here;
  bool
      is_earlier_work;  // It is as it was found in the work folder, so it may have been typed here.

  Draft draft;
  unsigned drafted_version;
} Document;

// It takes any encoding that a compiled file may have, up to TEXT_EDIT_MAX_BYTES.
bool document_open(Document *document, const char *path, Error *error);
// Saves first. If that fails, the draft stays for the next time.
void document_close(Document *document);

// Call it after the text may have changed. Returns whether it has, since the last call.
bool document_note_edits(Document *document);
bool document_is_saved(const Document *document);
// Keeps the file's byte-order mark and line ends. On failure it sets `trouble`.
bool document_save(Document *document);
// Looks for another program's change. Returns whether the text has changed by it.
bool document_look(Document *document);
// Replaces the text and saves it, as one step of undo. On failure nothing is replaced.
bool document_reset(Document *document, const char *text, Error *error);
