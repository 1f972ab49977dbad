// From Markdown's blocks to an exercise: "#" is its title, the task follows, and each "##" with one
// of the names below is a part.
#include "exercise/exercise.h"

#include "base/file.h"
#include "base/resource.h"
#include "base/text.h"
#include "compile/encoding.h"
#include "lesson/prose_reader.h"

#define BUILT_IN_FOLDER "assets/exercises/"

typedef enum {
  SECTION_STARTER,
  SECTION_LAUNCH,
  SECTION_CASES,
  SECTION_REFERENCE,
  SECTION_LIMITS,  // From here on they may be left out.
  SECTION_HINTS,
  SECTION_TASK,
} SectionKind;

static const char *const SECTION_NAMES[SECTION_TASK] = {"Starter",   "Launch", "Cases",
                                                        "Reference", "Limits", "Hints"};

typedef struct {
  Arena *arena;
  const char *text;
  Exercise *exercise;
  SectionKind section;
  int heading_lines[SECTION_TASK];
  ExerciseCode code[SECTION_HINTS];
  Error *error;
} ExerciseReader;

static void add_prose(const ExerciseReader *reader, const MarkdownBlock *block, Prose *prose) {
  prose_read(&(ProseReader){.arena = reader->arena}, block, prose);
}

// Each item of the list is a hint, and so is each paragraph outside one.
static void add_to_hints(const ExerciseReader *reader, const MarkdownBlock *block) {
  Exercise *exercise = reader->exercise;
  MarkdownBlock inner = *block;
  bool begins_hint =
      block->level == 0 ? block->kind == MARKDOWN_PARAGRAPH : block->level == 1 && block->marker;
  if (begins_hint || !exercise->hints.count) {
    ARRAY_PUSH(reader->arena, exercise->hints, (Prose){0});
    inner.marker = NULL;
  }
  inner.level -= inner.level > 0;
  add_prose(reader, &inner, &ARRAY_LAST(exercise->hints));
}

static bool begin_section(ExerciseReader *reader, const MarkdownBlock *block) {
  const char *name = markdown_plain(reader->arena, block);
  int found = text_find_name(name, SECTION_NAMES, SECTION_TASK);
  if (found < 0)
    return refuse_line(reader->error, block->line,
                       "\"%.60s\" is not %s; a heading inside the task begins with ###", name,
                       text_alternatives(reader->arena, SECTION_NAMES, SECTION_TASK));
  if (reader->heading_lines[found])
    return refuse_line(reader->error, block->line, "there is a \"## %s\" on line %d already",
                       SECTION_NAMES[found], reader->heading_lines[found]);
  reader->section = (SectionKind)found;
  reader->heading_lines[found] = block->line;
  return true;
}

// Markdown does not know the line of a block that has no language and begins with a blank line.
static int first_line_of(const ExerciseReader *reader, const MarkdownBlock *block) {
  if (!text_starts_with(markdown_plain(reader->arena, block), "\n")) return block->line;
  int line = 1;
  for (const char *at = reader->text; at; at = strchr(at, '\n'), at += at != NULL, line++) {
    const char *start = at + strspn(at, " ");
    if (line > reader->heading_lines[reader->section] &&
        (text_starts_with(start, "```") || text_starts_with(start, "~~~")))
      return line + 1;
  }
  return block->line;
}

static bool read_block(ExerciseReader *reader, const MarkdownBlock *block) {
  Arena *arena = reader->arena;
  if (block->kind == MARKDOWN_HEADING && block->level <= 2) return begin_section(reader, block);
  if (reader->section == SECTION_TASK) {
    add_prose(reader, block, &reader->exercise->task);
  } else if (reader->section == SECTION_HINTS) {
    add_to_hints(reader, block);
  } else if (block->kind == MARKDOWN_CODE) {
    if (reader->code[reader->section].text)
      return refuse_line(reader->error, block->line, "\"## %s\" takes one block of code",
                         SECTION_NAMES[reader->section]);
    reader->code[reader->section] =
        (ExerciseCode){markdown_plain(arena, block), first_line_of(reader, block)};
  }
  return true;
}

static bool read_code(ExerciseReader *reader) {
  Exercise *exercise = reader->exercise;
  Scanner scanners[SECTION_HINTS];
  for (int i = 0; i < SECTION_HINTS; i++) {
    ExerciseCode code = reader->code[i];
    if (!code.text && reader->heading_lines[i])
      return refuse_line(reader->error, reader->heading_lines[i],
                         "\"## %s\" needs a block of code, between two lines of ```",
                         SECTION_NAMES[i]);
    if (!code.text && i < SECTION_LIMITS)
      return error_set(reader->error, ERROR_INPUT, "an exercise needs a part called \"## %s\"",
                       SECTION_NAMES[i]);
    scanners[i] = scanner_new(reader->arena, code.text ? code.text : "", code.line, reader->error);
  }
  exercise->starter = reader->code[SECTION_STARTER];
  exercise->reference = reader->code[SECTION_REFERENCE];
  return setup_read_launch(&scanners[SECTION_LAUNCH], &exercise->setup) &&
         setup_read_cases(&scanners[SECTION_CASES], &exercise->setup) &&
         limits_read(&scanners[SECTION_LIMITS], &exercise->limits);
}

static bool read_exercise(ExerciseReader *reader, FileContents contents) {
  const char *text = reader->text = source_decode(reader->arena, contents);
  if (!text) return error_set(reader->error, ERROR_INPUT, "this is not text");
  MarkdownBlocks blocks;
  if (!markdown_read(reader->arena, text, strlen(text), &blocks, reader->error))
    return error_at_line(reader->error, reader->error->line, 0);
  if (!blocks.count || blocks.items->kind != MARKDOWN_HEADING || blocks.items->level != 1)
    return refuse_line(reader->error, 1, "an exercise begins with its title, after \"# \"");
  reader->exercise->title = markdown_plain(reader->arena, blocks.items);
  for (int i = 1; i < blocks.count; i++)
    if (!read_block(reader, &blocks.items[i])) return false;
  return read_code(reader);
}

Exercise *exercise_parse(Arena *arena, const char *path, const char *text, size_t size,
                         Error *error) {
  Exercise *exercise = ARENA_NEW(arena, Exercise);
  const char *base = file_base_name(path), *dot = strrchr(base, '.');
  exercise->path = arena_strdup(arena, path);
  exercise->name =
      arena_strndup(arena, base, dot && dot > base ? (size_t)(dot - base) : strlen(base));
  ExerciseReader reader = {
      .arena = arena, .exercise = exercise, .section = SECTION_TASK, .error = error};
  if (read_exercise(&reader, (FileContents){text, size})) return exercise;
  error_in_file(error, path);
  return NULL;
}

NameArray exercise_names(Arena *arena) {
  NameArray names = {0};
  char *order = arena_strdup(arena, resource_find(BUILT_IN_FOLDER "order.txt")->bytes),
       *rest = NULL;
  for (char *name = strtok_r(order, "\r\n", &rest); name; name = strtok_r(NULL, "\r\n", &rest))
    ARRAY_PUSH(arena, names, name);
  return names;
}

Exercise *exercise_open(Arena *arena, const char *name_or_path, Error *error) {
  const Resource *resource =
      resource_find(arena_printf(arena, BUILT_IN_FOLDER "%s.md", name_or_path));
  if (resource) {
    Exercise *exercise =
        exercise_parse(arena, resource->path, resource->bytes, resource->size, error);
    if (exercise) exercise->is_built_in = true;
    return exercise;
  }
  if (!strpbrk(name_or_path, "./\\") && path_kind(name_or_path) != PATH_FILE) {
    NameArray names = exercise_names(arena);
    const char *meant = text_suggest(name_or_path, names.items, names.count);
    error_set(
        error, ERROR_INPUT, "there is no exercise \"%s\"; %s", name_or_path,
        meant ? arena_printf(arena, "did you mean %s?", meant) : "\"upsweep list\" names them");
    return NULL;
  }
  FileContents contents;
  if (!file_read_plain(arena, name_or_path, EXERCISE_MOST_BYTES, &contents, error)) return NULL;
  return exercise_parse(arena, name_or_path, contents.bytes, contents.size, error);
}

static void add_term(Arena *arena, Prose *prose, const char *words, const char *code) {
  ProseBlock block = {.marker = "•", .depth = 1};
  ARRAY_PUSH(arena, block.spans, (ProseSpan){.text = words, .font = FONT_REGULAR});
  ARRAY_PUSH(arena, block.spans, (ProseSpan){.text = code, .font = FONT_MONO});
  ARRAY_PUSH(arena, *prose, block);
}

Prose exercise_terms(Arena *arena, const Exercise *exercise) {
  const Setup *setup = &exercise->setup;
  Prose prose = {0};
  for (int i = 0; i < setup->sizes.count; i++)
    add_term(
        arena, &prose, "With ",
        arena_printf(arena, "%s = %s", setup->sizes.items[i].name, setup->sizes.items[i].text));
  for (int i = 0; i < setup->launches.count; i++)
    add_term(arena, &prose, i ? "Then " : "Launched as ", setup->launches.items[i].text);
  for (int i = 0; i < exercise->limits.count; i++) {
    const Limit *limit = &exercise->limits.items[i];
    add_term(
        arena, &prose,
        arena_printf(arena, "%s: at most ", text_capitalized(arena, MEASURES[limit->measure].name)),
        limit->formula);
  }
  return prose;
}
