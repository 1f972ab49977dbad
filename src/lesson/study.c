#include "lesson/study.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/clock.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/text.h"
#include "base/utf8.h"

enum { FORMAT = 1, LARGEST_FILE_BYTES = 16 << 20 };
// Brief, since the window is waiting too.
static const double LOCK_PATIENCE_SECONDS = 0.3;

static const char *const KIND_NAMES[STUDY_KIND_COUNT] = {"place", "seen", "right", "card",
                                                         "finished"};

// A page or a card of the course that has been reworded keeps its first name in the file.
static const struct {
  const char *lesson, *now, *stored;
} REWORDED[] = {
    {"longest-run", "Many short rows", "A tall table"},
    {"longest-run", "A few long rows", "A wide table"},
    {"longest-run", "When is the table a poor choice?", "When is the grid a poor choice?"},
};

static const char *stored_name(const Lesson *lesson, const char *item) {
  for (int i = 0; i < COUNT_OF(REWORDED); i++)
    if (text_equal(item, REWORDED[i].now) && text_equal(lesson->name, REWORDED[i].lesson))
      return REWORDED[i].stored;
  return item;
}

static StudyRecord *find(const Study *study, const char *lesson, StudyKind kind, const char *item) {
  for (int i = 0; i < study->records.count; i++) {
    StudyRecord *record = &study->records.items[i];
    if (record->kind == kind && text_equal(record->item, item) &&
        text_equal(record->lesson, lesson))
      return record;
  }
  return NULL;
}

static void merge(Study *study, StudyRecord record) {
  StudyRecord *known = find(study, record.lesson, record.kind, record.item);
  if (!known) {
    record.lesson = arena_strdup(study->arena, record.lesson);
    record.item = arena_strdup(study->arena, record.item);
    ARRAY_PUSH(study->arena, study->records, record);
  } else if (record.time > known->time) {
    known->value = record.value;
    known->time = record.time;
  }
}

static bool unpack_record(json_t *json, StudyRecord *record) {
  const char *kind_name;
  json_int_t time;
  if (json_unpack(json, "{ss ss ss si sI}", "lesson", &record->lesson, "kind", &kind_name, "item",
                  &record->item, "value", &record->value, "time", &time) != 0)
    return false;
  int kind = text_find_name(kind_name, KIND_NAMES, STUDY_KIND_COUNT);
  record->kind = (StudyKind)kind;
  record->time = time;
  return kind >= 0 && record->value >= 0 && record->value < INT32_MAX && time < INT64_MAX / 2;
}

// Takes every sound record, and returns whether all were.
static bool merge_all(Study *study, const json_t *records) {
  bool sound = json_is_array(records);
  for (size_t i = 0; i < json_array_size(records); i++) {
    StudyRecord record;
    if (unpack_record(json_array_get(records, i), &record))
      merge(study, record);
    else
      sound = false;
  }
  return sound;
}

static bool set_aside(Study *study, Arena *scratch, const char *path, Error *error) {
  const char *aside = arena_printf(scratch, "%s.damaged", path);
  for (int number = 2; path_kind(aside) != PATH_ABSENT; number++)
    aside = arena_printf(scratch, "%s.damaged-%d", path, number);
  if (!path_rename(path, aside))
    return error_set(error, ERROR_MACHINE, "%s is damaged and cannot be set aside: %s", path,
                     strerror(errno));
  study->notice =
      arena_printf(study->arena, "The progress file was damaged. It is kept as %s", aside);
  return true;
}

// Returns whether the file may be replaced. Without the lock, a damaged one is left where it is.
static bool read_file(Study *study, Arena *scratch, const char *path, bool locked, Error *error) {
  FileContents contents;
  if (path_kind(path) == PATH_ABSENT) return true;
  if (!file_read(scratch, path, LARGEST_FILE_BYTES, &contents, error)) return false;
  json_t *root = json_loadb(contents.bytes, contents.size, 0, NULL);
  json_int_t format = json_integer_value(json_object_get(root, "format"));
  bool sound = format == FORMAT && merge_all(study, json_object_get(root, "records"));
  json_decref(root);
  if (format > FORMAT)
    return error_set(error, ERROR_INPUT, "%s is from a newer upsweep, and is left as it is", path);
  if (!sound && !locked) return error_set(error, ERROR_INPUT, "%s is damaged", path);
  return sound || set_aside(study, scratch, path, error);
}

static bool write_file(const Study *study, Arena *scratch, const char *path, Error *error) {
  json_t *records = json_array();
  for (int i = 0; i < study->records.count; i++) {
    const StudyRecord *record = &study->records.items[i];
    json_array_append_new(
        records, json_pack("{ss ss ss si sI}", "lesson", utf8_repaired(scratch, record->lesson),
                           "kind", KIND_NAMES[record->kind], "item", record->item, "value",
                           record->value, "time", (json_int_t)record->time));
  }
  json_t *root = json_pack("{si so}", "format", FORMAT, "records", records);
  char *text = json_dumps(root, JSON_INDENT(1));
  json_decref(root);
  bool written = text ? file_write(path, text, strlen(text), error)
                      : error_set(error, ERROR_MACHINE, "there is not enough memory");
  free(text);
  return written;
}

static FILE *take_lock(const char *folder, Arena *scratch, Error *error) {
  FILE *lock = stream_lock(arena_printf(scratch, "%sprogress.lock", folder), LOCK_PATIENCE_SECONDS);
  if (lock) return lock;
  if (errno == EWOULDBLOCK)
    error_set(error, ERROR_MACHINE, "another window is holding the file");
  else
    error_set(error, ERROR_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
  return NULL;
}

static bool exchange(Study *study, Arena *scratch, bool saving, Error *error) {
  const char *path = study->path;
  if (!path) return !saving || error_set(error, ERROR_MACHINE, "HOME is not set");
  const char *folder = file_folder(scratch, path);
  if (saving && !file_make_folders(folder, error)) return false;
  FILE *lock = take_lock(folder, scratch, error);
  if (saving && !lock) return false;
  bool done = read_file(study, scratch, path, lock != NULL, error) &&
              (!saving || write_file(study, scratch, path, error));
  if (lock) fclose(lock);
  return done;
}

static void synchronize(Study *study, bool saving) {
  Arena *scratch = arena_new();
  Error error = {0};
  if (!exchange(study, scratch, saving, &error) && !study->warned) {
    study->notice = arena_printf(study->arena, "Progress is not being saved: %s", error.message);
    study->warned = true;
  }
  arena_free(scratch);
}

void study_refresh(Study *study) {
  synchronize(study, false);
}

void study_save(Study *study) {
  synchronize(study, true);
}

bool study_take(Study *study, const char *name, const char *text, size_t size, Error *error) {
  static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
  size_t mark = text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  json_error_t fault;
  json_t *root = json_loadb(text + mark, size - mark, 0, &fault);
  if (!root)
    return error_set(error, ERROR_INPUT, "%s is damaged at line %d, or is not upsweep's progress",
                     name, fault.line);
  json_int_t format = json_integer_value(json_object_get(root, "format"));
  Study carried = {.arena = arena_new()};
  bool sound = format == FORMAT && merge_all(&carried, json_object_get(root, "records"));
  for (int i = 0; sound && i < carried.records.count; i++) merge(study, carried.records.items[i]);
  arena_free(carried.arena);
  json_decref(root);
  return sound || error_set(error, ERROR_INPUT, "%s is %s", name,
                            format > FORMAT ? "from a newer upsweep" : "not upsweep's progress");
}

bool study_take_from(Study *study, const char *path, Error *error) {
  Arena *scratch = arena_new();
  FileContents contents;
  bool taken = file_read_plain(scratch, path, STUDY_MOST_CARRIED_BYTES, &contents, error) &&
               study_take(study, path, contents.bytes, contents.size, error);
  arena_free(scratch);
  if (taken) study_save(study);
  return taken;
}

bool study_copy_to(Study *study, const char *path, Error *error) {
  study_refresh(study);
  if (path_kind(path) != PATH_ABSENT && !study_take_from(study, path, error)) return false;
  Arena *scratch = arena_new();
  bool written = write_file(study, scratch, path, error);
  arena_free(scratch);
  return written;
}

Study *study_open(Arena *arena) {
  Study *study = ARENA_NEW(arena, Study);
  *study = (Study){.arena = arena, .path = storage_path(arena, STORAGE_STATE, "progress.json")};
  study_refresh(study);
  return study;
}

int study_get(const Study *study, const Lesson *lesson, StudyKind kind, const char *item) {
  const StudyRecord *record = find(study, lesson->name, kind, stored_name(lesson, item));
  return record ? record->value : 0;
}

// Of a kind, in one lesson; NULL if there is none.
static const StudyRecord *latest(const Study *study, const Lesson *lesson, StudyKind kind) {
  const StudyRecord *found = NULL;
  for (int i = 0; i < study->records.count; i++) {
    const StudyRecord *record = &study->records.items[i];
    if (record->kind == kind && text_equal(record->lesson, lesson->name) &&
        (!found || record->time >= found->time))
      found = record;
  }
  return found;
}

void study_set(Study *study, const Lesson *lesson, StudyKind kind, const char *item, int value) {
  int64_t time = clock_milliseconds_since_1970();
  // It must win over what is known, even if the clock has been set back.
  const StudyRecord *known = latest(study, lesson, kind);
  if (known && known->time >= time) time = known->time + 1;
  merge(study, (StudyRecord){lesson->name, stored_name(lesson, item), kind, value, time});
}

// Opening a page has always dated its "seen" record, so the latest of those names it.
int study_place(const Study *study, const Lesson *lesson) {
  int place = study_get(study, lesson, STUDY_PLACE, "");
  const StudyRecord *seen = latest(study, lesson, STUDY_SEEN);
  for (int i = 0; place > 0 && seen && i < lesson->pages.count; i++)
    if (text_equal(stored_name(lesson, lesson->pages.items[i].title), seen->item)) return i;
  return place < lesson->pages.count ? place : lesson->pages.count - 1;
}

int study_count_pages(const Study *study, const Lesson *lesson, StudyKind kind) {
  int count = 0;
  for (int i = 0; i < lesson->pages.count; i++)
    count += study_get(study, lesson, kind, lesson->pages.items[i].title) > 0;
  return count;
}

int64_t study_last_visit(const Study *study, const Lesson *lesson) {
  const StudyRecord *record = find(study, lesson->name, STUDY_PLACE, "");
  return record ? record->time : 0;
}
