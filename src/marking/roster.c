#include "marking/roster.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "base/utf8.h"
#include "compile/encoding.h"
#include "exercise/judge.h"
#include "program/outline.h"

enum { MOST_SUBMISSIONS = 10000, MOST_ENTRIES = 2000, MOST_SOURCES = 50, DEEPEST = 8 };

#define OTHER_CODE_ENDINGS "c cc cpp cxx cuh h txt"
#define ARCHIVE_ENDINGS "zip tar gz tgz rar 7z"

typedef struct {
  const char *file, *text;
  bool has_kernel;
} Candidate;

typedef struct {
  Arena *arena;
  const Exercise *exercise;
  Submission *submission;
  int entries;
  ARRAY(Candidate) candidates;
  const char *complaint;  // About the last file that was passed over.
} FileSearch;

static const char *joined(Arena *arena, const char *folder, const char *name) {
  return arena_printf(arena, "%s%s%s", folder, !*folder || text_ends_with(folder, "/") ? "" : "/",
                      name);
}

// An archive from another system may leave names in its own encoding.
static const char *readable(Arena *arena, const char *name) {
  const char *decoded = source_decode(arena, (FileContents){name, strlen(name)});
  char *repaired = utf8_repaired(arena, decoded ? decoded : name);
  for (char *at = repaired; (at = strpbrk(at, "\t\r\n"));) *at = ' ';
  return repaired;
}

static bool has_ending(Arena *arena, const char *name, const char *endings) {
  char *dot = arena_strdup(arena, strrchr(name, '.'));
  for (char *at = dot; at && *at; at++) *at = (char)tolower((unsigned char)*at);
  return dot && text_is_among(dot + 1, endings);
}

static bool is_clutter(const char *name) {
  return *name == '.' || text_is_among(name, "__MACOSX Thumbs.db desktop.ini");
}

// A link could lead to the reference, or to another student's work. Its folder must be absolute.
static bool is_link(Arena *arena, const char *path) {
  const char *real = path_absolute(arena, path);
  return !real || !text_equal(real, path);
}

static int by_name(const void *first, const void *second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static NameArray sorted_list(Arena *arena, const char *folder) {
  NameArray names = folder_list(arena, folder);
  if (names.count) qsort((void *)names.items, (size_t)names.count, sizeof *names.items, by_name);
  return names;
}

static bool defines(const char *text, const char *kernel) {
  Arena *scratch = arena_new();
  Outline outline = outline_read(scratch, text);
  const OutlineFunction *function = outline_find(&outline, kernel);
  bool is_kernel = function && function->is_kernel;
  arena_free(scratch);
  return is_kernel;
}

static void consider(FileSearch *search, const char *path, const char *file) {
  Arena *arena = search->arena;
  const char *name = readable(arena, file);
  bool is_cuda = has_ending(arena, file, "cu");
  if (has_ending(arena, file, ARCHIVE_ENDINGS))
    search->complaint = arena_printf(arena, "%s is an archive: unpack it, and mark again.", name);
  if (!is_cuda && !has_ending(arena, file, OTHER_CODE_ENDINGS)) return;
  FileContents contents;
  const char *text = file_read_plain(arena, path, SOLUTION_MOST_BYTES, &contents, &(Error){0})
                         ? source_decode(arena, contents)
                         : NULL;
  if (!text) {
    if (is_cuda)
      search->complaint = arena_printf(arena, "%s cannot be read as text of up to 1 MiB.", name);
    return;
  }
  bool has_kernel = defines(text, search->exercise->setup.launches.items->kernel);
  if (is_cuda || has_kernel)
    ARRAY_PUSH(arena, search->candidates, (Candidate){file, text, has_kernel});
}

static bool is_too_large(const FileSearch *search) {
  return search->entries > MOST_ENTRIES || search->candidates.count > MOST_SOURCES;
}

static void search_folder(FileSearch *search, const char *inner, int depth) {
  Arena *arena = search->arena;
  const char *folder = joined(arena, search->submission->root, inner);
  NameArray names = sorted_list(arena, folder);
  search->entries += names.count;
  for (int i = 0; i < names.count && !is_too_large(search); i++) {
    const char *path = joined(arena, folder, names.items[i]);
    const char *file = joined(arena, inner, names.items[i]);
    if (is_clutter(names.items[i])) continue;
    if (is_link(arena, path))
      search->complaint =
          arena_printf(arena, "%s is a link, which is not followed.", readable(arena, file));
    else if (path_kind(path) != PATH_FOLDER)
      consider(search, path, file);
    else if (depth < DEEPEST)
      search_folder(search, file, depth + 1);
  }
}

// Higher for a file that is more surely the solution.
static int rank_of(const FileSearch *search, const Candidate *candidate) {
  const Exercise *exercise = search->exercise;
  if (!candidate->has_kernel) return 0;
  if (text_ends_with(candidate->text, exercise->starter.text)) return 1;
  const char *named = arena_printf(search->arena, "%s.cu", exercise->name);
  return text_equal(file_base_name(candidate->file), named) ? 3 : 2;
}

static void choose(const FileSearch *search) {
  Arena *arena = search->arena;
  Submission *submission = search->submission;
  const Candidate *best = NULL, *rival = NULL;
  for (int i = 0; i < search->candidates.count; i++) {
    const Candidate *candidate = &search->candidates.items[i];
    int gain = best ? rank_of(search, candidate) - rank_of(search, best) : 1;
    if (gain > 0) best = candidate, rival = NULL;
    if (gain == 0 && candidate->has_kernel && !text_equal(candidate->text, best->text))
      rival = candidate;
  }
  if (is_too_large(search))
    submission->problem = arena_printf(arena, "It has more than %d files, or more than %d of CUDA.",
                                       MOST_ENTRIES, MOST_SOURCES);
  else if (!best)
    submission->problem = search->complaint ? search->complaint : "It has no .cu file.";
  else if (rival)
    submission->problem =
        arena_printf(arena, "Both %s and %s could be the solution: remove one, and mark again.",
                     readable(arena, best->file), readable(arena, rival->file));
  else
    submission->file = best->file, submission->text = best->text;
}

// False if it is a file that is no submission.
static bool read_submission(Arena *arena, const Exercise *exercise, const char *root,
                            Submission *submission) {
  const char *name = file_base_name(root), *dot = strrchr(name, '.');
  bool is_folder = path_kind(root) == PATH_FOLDER;
  const char *stem = is_folder || !dot ? name : arena_strndup(arena, name, (size_t)(dot - name));
  *submission =
      (Submission){.student = readable(arena, stem), .root = root, .is_folder = is_folder};
  FileSearch search = {.arena = arena, .exercise = exercise, .submission = submission};
  if (is_link(arena, root))
    search.complaint = "It is a link, which is not followed.";
  else if (is_folder)
    search_folder(&search, "", 0);
  else
    consider(&search, root, name);
  choose(&search);
  return is_folder || search.candidates.count || search.complaint;
}

bool roster_read(Arena *arena, const Exercise *exercise, const char *folder, bool is_single,
                 Roster *roster, Error *error) {
  *roster = (Roster){0};
  const char *root = path_kind(folder) == PATH_FOLDER ? path_absolute(arena, folder) : NULL;
  if (!root)
    return error_set(error, ERROR_INPUT, "%s is not a folder%s", folder,
                     has_ending(arena, folder, ARCHIVE_ENDINGS) ? "; unpack it first" : "");
  Submission submission;
  if (is_single) {
    read_submission(arena, exercise, root, &submission);
    ARRAY_PUSH(arena, roster->submissions, submission);
    return true;
  }
  NameArray names = sorted_list(arena, root);
  if (names.count > MOST_SUBMISSIONS)
    return error_set(error, ERROR_INPUT, "%s has more than 10,000 files and folders", folder);
  for (int i = 0; i < names.count; i++) {
    if (is_clutter(names.items[i])) continue;
    if (read_submission(arena, exercise, joined(arena, root, names.items[i]), &submission))
      ARRAY_PUSH(arena, roster->submissions, submission);
    else
      ARRAY_PUSH(arena, roster->skipped, readable(arena, names.items[i]));
  }
  return roster->submissions.count ||
         error_set(error, ERROR_INPUT,
                   "%s has no submissions: a .cu file or a folder for each student", folder);
}
