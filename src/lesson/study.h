// A student's progress, kept in progress.json in the user's state folder.
//
// It is a set of dated records. Saving takes a lock, merges in what the file holds and writes the
// result, so two windows lose nothing of each other's. Trouble with the file only stops the saving.
#pragma once

#include "lesson/lesson.h"

typedef enum {
  STUDY_PLACE,     // The page last open, from 0, as they were then numbered. See study_place.
  STUDY_SEEN,      // A page, by its title: a StudySeen.
  STUDY_RIGHT,     // That page's question was answered rightly.
  STUDY_CARD,      // A card, by its front: how many times in a row it was known.
  STUDY_FINISHED,  // The lesson's end was reached.
  STUDY_KIND_COUNT
} StudyKind;

typedef enum { SEEN_NEVER, SEEN_PAGE, SEEN_ANSWER } StudySeen;

typedef struct {
  const char *lesson, *item;
  StudyKind kind;
  int value;
  int64_t time;  // Milliseconds since 1970. The later record wins.
} StudyRecord;

typedef struct {
  Arena *arena;
  const char *path;  // NULL if there is no home.
  ARRAY(StudyRecord) records;
  const char *notice;  // For the user; whoever shows it clears it.
  bool warned;         // Of not saving, which is said once.
} Study;

Study *study_open(Arena *arena);
// Takes in what other windows have saved.
void study_refresh(Study *study);
void study_save(Study *study);

enum { STUDY_MOST_CARRIED_BYTES = 1 << 20 };

// Merges in the text of a progress file: all of it or, on failure, none. `name` is for messages.
bool study_take(Study *study, const char *name, const char *text, size_t size, Error *error);
// The same for a file, after which it saves.
bool study_take_from(Study *study, const char *path, Error *error);
// Writes a copy. A copy that is there is taken in first, and any other file is left alone.
bool study_copy_to(Study *study, const char *path, Error *error);

// `item` is "" for the lesson as a whole. What was never set is 0.
int study_get(const Study *study, const Lesson *lesson, StudyKind kind, const char *item);
void study_set(Study *study, const Lesson *lesson, StudyKind kind, const char *item, int value);
// How many of a lesson's pages have a record of `kind`.
int study_count_pages(const Study *study, const Lesson *lesson, StudyKind kind);
// The page that was last open, wherever it has since moved to; 0 once the lesson is finished.
int study_place(const Study *study, const Lesson *lesson);
// When the lesson was last open; 0 for never.
int64_t study_last_visit(const Study *study, const Lesson *lesson);
