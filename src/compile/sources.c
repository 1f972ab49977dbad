#include "compile/sources.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "compile/encoding.h"

enum { MOST_FILES = 1000, MOST_FILE_BYTES = 16 << 20, MOST_BYTES = 64 << 20 };

typedef struct {
  Arena *arena;
  const CompileOptions *options;
  Sources *sources;
  NameArray folders;  // Sources.include_folders, as the user wrote them.
  size_t bytes;
  Error *error;
} Gathering;

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

// Past the comment or literal that begins at `at`; `at` itself if none does.
static const char *past_inert(const char *text, const char *at) {
  if (at[0] == '/' && at[1] == '*') {
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
  }
  if (at[0] == 'R' && at[1] == '"') {
    char closer[24];
    snprintf(closer, sizeof closer, ")%.*s\"", (int)strcspn(at + 2, "(\n"), at + 2);
    const char *end = strstr(at + 2, closer);
    return end ? end + strlen(closer) : at;
  }
  bool is_comment = at[0] == '/' && at[1] == '/';
  bool is_quote = *at == '"' || (*at == '\'' && (at == text || !isxdigit((unsigned char)at[-1])));
  if (!is_comment && !is_quote) return at;
  const char *end = at + 1;
  while (*end && *end != '\n' && (is_comment || *end != *at)) end += 1 + (*end == '\\' && end[1]);
  return end + (*end == *at);
}

// A copy with blanks for comments and quotes for literals. Everything else keeps its offset.
static const char *code_alone(Arena *arena, const char *text) {
  char *code = arena_strdup(arena, text);
  for (const char *at = text; *at;) {
    const char *end = past_inert(text, at);
    char filler = *at == '/' ? ' ' : '"';
    if (end == at) at++;
    for (; at < end; at++)
      if (*at != '\n') code[at - text] = filler;
  }
  return code;
}

static Language language_of(const char *path) {
  const char *dot = strrchr(file_base_name(path), '.');
  if (!dot) return LANGUAGE_CUDA;
  if (text_equal(dot, ".c")) return LANGUAGE_C;
  if (text_is_among(dot, ".cpp .cc .cxx .c++ .C")) return LANGUAGE_CPP;
  return text_is_among(dot, ".h .hh .hpp .cuh") ? LANGUAGE_HEADER : LANGUAGE_CUDA;
}

static int find_source(const Gathering *gathering, const char *path) {
  const char *identity = path_absolute(gathering->arena, path);
  for (int i = 0; identity && i < gathering->sources->files.count; i++)
    if (text_equal(gathering->sources->files.items[i].identity, identity)) return i;
  return -1;
}

// Reads the file unless `given` is its text.
static bool add_source(Gathering *gathering, const char *path, const char *given,
                       Language language) {
  static const char *const endings[] = {"h", "cu", "cpp", "c"};
  Arena *arena = gathering->arena;
  FileContents contents = {given, given ? strlen(given) : 0};
  if (!given && !file_read_plain(arena, path, MOST_FILE_BYTES, &contents, gathering->error))
    return false;
  int number = gathering->sources->files.count;
  gathering->bytes += contents.size;
  if (number == MOST_FILES || gathering->bytes > MOST_BYTES)
    return error_set(gathering->error, ERROR_INPUT,
                     "with %s, the program has more than %d files or %d MiB of its own", path,
                     MOST_FILES, MOST_BYTES >> 20);
  const char *text = source_decode(arena, contents), *identity = path_absolute(arena, path);
  if (!text) return error_set(gathering->error, ERROR_INPUT, "%s is not text", path);
  ARRAY_PUSH(arena, gathering->sources->files,
             (GatheredSource){
                 .file = {utf8_repaired(arena, path), text},
                 .identity = identity ? identity : "",
                 .folder = file_folder(arena, path),
                 .language = language,
                 .copy_name = arena_printf(arena, COPY_PREFIX "%d.%s", number, endings[language])});
  return true;
}

// Where a compiler would find the header among the user's folders, or NULL.
static const char *find_header(const Gathering *gathering, int includer, char *name,
                               bool is_quoted) {
  for (char *at = name; (at = strchr(at, '\\'));) *at = '/';  // As written on Windows.
  if (path_is_absolute(name)) return is_quoted && path_kind(name) == PATH_FILE ? name : NULL;
  for (int i = is_quoted ? -1 : 0; i < gathering->folders.count; i++) {
    const char *folder =
        i < 0 ? gathering->sources->files.items[includer].folder : gathering->folders.items[i];
    const char *slash = !*folder || text_ends_with(folder, "/") ? "" : "/";
    const char *path = arena_printf(gathering->arena, "%s%s%s", folder, slash, name);
    if (path_kind(path) == PATH_FILE) return path;
  }
  return NULL;
}

// Copies from `*rest` to the end of the header's name at `at`, if the header is the user's.
static bool copy_include(Gathering *gathering, int includer, const char *at, const char **rest,
                         Text *copy) {
  if (*at != '"' && *at != '<') {
    gathering->sources->has_computed_include = true;
    return true;
  }
  size_t length = strcspn(at + 1, *at == '"' ? "\"\n" : ">\n");
  if (at[length + 1] == '\n' || !at[length + 1]) return true;
  const char *path =
      find_header(gathering, includer, arena_strndup(gathering->arena, at + 1, length), *at == '"');
  if (!path) return true;
  int header = find_source(gathering, path);
  if (header < 0) {
    header = gathering->sources->files.count;
    if (!add_source(gathering, path, NULL, LANGUAGE_HEADER)) return false;
  }
  text_append_bytes(copy, *rest, (size_t)(at - *rest));
  text_printf(copy, "\"%s\"", gathering->sources->files.items[header].copy_name);
  *rest = at + length + 2;
  return true;
}

static const char *past_blanks(const char *at) {
  return at + strspn(at, " \t");
}

// Past three of `bracket` with only blanks between them, or NULL.
static const char *past_chevrons(const char *at, char bracket) {
  for (int i = 0; i < 3; i++) {
    if (i) at = past_blanks(at);
    if (*at++ != bracket) return NULL;
  }
  return at;
}

// Visual Studio lays out a launch as k << <1, 2 >> > (), which nvcc takes and clang does not.
static const char *with_chevrons_joined(Arena *arena, const char *text, const char *code) {
  char *joined = arena_strdup(arena, text);
  bool is_in_launch = false;
  for (const char *at = code; *at; at++) {
    const char *end = past_chevrons(at, is_in_launch ? '>' : '<');
    if (*at == ';') is_in_launch = false;
    if (!end || (is_in_launch && end[strspn(end, " \t\n\\")] != '(')) continue;
    const char *before = at;
    while (before > code && before[-1] == ' ') before--;
    if (before - code >= 8 && text_starts_with(before - 8, "operator")) continue;
    memset(joined + (at - code), ' ', (size_t)(end - at));
    memset(joined + (end - 3 - code), *at, 3);
    is_in_launch = !is_in_launch;
  }
  return joined;
}

// The mark may be a macro. Little else puts a name straight after a bracket.
static bool may_mark_lambda(const char *code) {
  for (const char *at = code; (at = strchr(at, ']')); at++) {
    const char *before = at;
    while (before > code && strchr("[ ", before[-1])) before--;
    bool deletes = before - code >= 6 && text_starts_with(before - 6, "delete");
    if (!deletes && is_name_character(at[1 + strspn(at + 1, " \t\n\\")])) return true;
  }
  return false;
}

static bool make_copy(Gathering *gathering, int number) {
  const CompileOptions *options = gathering->options;
  GatheredSource source = gathering->sources->files.items[number];
  const char *code = code_alone(gathering->arena, source.file.text);
  const char *text = with_chevrons_joined(gathering->arena, source.file.text, code), *rest = text;
  gathering->sources->may_mark_lambda |= may_mark_lambda(code);
  Text copy = {.arena = gathering->arena};
  if (number == 0 && options->prelude)
    text_printf(&copy, "#line 1 \"" ADDED_LINES_NAME "\"\n%s\n#line 1 \"%s\"\n", options->prelude,
                source.copy_name);
  for (const char *line = code; line; line = strchr(line, '\n'), line += line != NULL) {
    const char *hash = past_blanks(line);
    if (*hash != '#') continue;
    const char *word = text + (past_blanks(hash + 1) - code);
    if (text_starts_with(word, "include") && !is_name_character(word[strlen("include")])) {
      if (!copy_include(gathering, number, past_blanks(word + strlen("include")), &rest, &copy))
        return false;
    } else if (text_starts_with(word, "line ") || isdigit((unsigned char)*word)) {
      // Lines must stay those of the text that is shown.
      text_append_bytes(&copy, rest, (size_t)(word - rest));
      rest = word + strcspn(word, "\n");
    }
  }
  text_append(&copy, rest);
  if (number == 0 && options->epilogue)
    text_printf(&copy, "\n\n#line 1 \"" ADDED_LINES_NAME "\"\n%s\n", options->epilogue);
  gathering->sources->files.items[number].copy_text = text_string(&copy);
  return true;
}

static bool holds(Arena *arena, const char *folder, const char *name) {
  return path_kind(arena_printf(arena, "%s/%s", folder, name)) == PATH_FILE;
}

static bool add_folder(Gathering *gathering, const char *folder) {
  Arena *arena = gathering->arena;
  if (path_kind(folder) != PATH_FOLDER)
    return error_set(gathering->error, ERROR_INPUT, "-I %s: there is no such folder", folder);
  // Each compiler has its own way to these, and what is in them is not the user's code.
  if (holds(arena, folder, "cuda_runtime_api.h") || holds(arena, folder, "stdio.h") ||
      holds(arena, folder, "thrust/version.h"))
    return true;
  ARRAY_PUSH(arena, gathering->folders, folder);
  ARRAY_PUSH(arena, gathering->sources->include_folders, path_absolute(arena, folder));
  return true;
}

bool sources_gather(Arena *arena, const CompileOptions *options, Sources *sources, Error *error) {
  *sources = (Sources){0};
  Gathering gathering = {.arena = arena, .options = options, .sources = sources, .error = error};
  NameArray paths = options->paths;
  if (!paths.count) return error_set(error, ERROR_INPUT, "there is no file to compile");
  for (int i = 0; i < options->include_folders.count; i++)
    if (!add_folder(&gathering, options->include_folders.items[i])) return false;

  bool has_cuda = false;
  for (int i = 0; i < paths.count; i++) has_cuda |= language_of(paths.items[i]) == LANGUAGE_CUDA;
  for (int i = 0; i < paths.count; i++) {
    if (find_source(&gathering, paths.items[i]) >= 0)
      return error_set(error, ERROR_INPUT, "%s is given twice", paths.items[i]);
    if (!add_source(&gathering, paths.items[i], i ? NULL : options->text,
                    i || has_cuda ? language_of(paths.items[i]) : LANGUAGE_CUDA))
      return false;
  }
  for (int i = 0; i < sources->files.count; i++)
    if (!make_copy(&gathering, i)) return false;
  return true;
}

int sources_find_copy(const char *text, const char **end) {
  const char *name = strstr(text, COPY_PREFIX);
  if (!name) return -1;
  char *dot;
  long number = strtol(name + strlen(COPY_PREFIX), &dot, 10);
  if (*dot != '.' || number < 0 || number >= MOST_FILES) return -1;
  // Compilers name what they make after the copy: "upsweep-source-0.cudafe1.cpp".
  size_t length = strspn(dot, ".abcdefghijklmnopqrstuvwxyz");
  char ending[8];
  snprintf(ending, sizeof ending, "%.*s", (int)length, dot);
  *end = dot + length;
  return text_is_among(ending, ".h .cu .cpp .c") ? (int)number : sources_find_copy(*end, end);
}

SourceLine sources_find_word(Arena *arena, const Sources *sources, const char *word) {
  for (int i = 0; *word && i < sources->files.count; i++) {
    const char *code = code_alone(arena, sources->files.items[i].file.text);
    for (const char *at = code; (at = strstr(at, word)); at++) {
      if ((at > code && is_name_character(at[-1])) || is_name_character(at[strlen(word)])) continue;
      int line = 1;
      while (code < at) line += *code++ == '\n';
      return (SourceLine){i, line};
    }
  }
  return (SourceLine){0};
}
