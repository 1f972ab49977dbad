#include "programs/programs.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "compile/compiler.h"

static const char *source_folder(void) {
  const char *given = getenv("UPSWEEP_SOURCE_DIR");
  return given ? given : UPSWEEP_SOURCE_DIR;
}

void programs_begin(char **arguments) {
  if (arguments[1] && text_equal(arguments[1], PROGRAM_CHILD_WORD))
    exit(program_child_main(arguments + 2));
  // All builds of one checkout share it, so that the sanitized one compiles nothing again.
  setenv("XDG_CACHE_HOME", arena_printf(test_arena(), "%s/.cache", source_folder()), true);
}

bool programs_have(CompilerKind compiler) {
  return compiler_find(test_arena(), compiler, &(Compiler){0}, &(Error){0});
}

const char *programs_path(Arena *arena, const char *name) {
  return arena_printf(arena, "%s/tests/programs/fixtures/%s", source_folder(), name);
}

ProgramOptions programs_options(Arena *arena, const char *name, const char *argument) {
  ProgramOptions options = {.backend = BACKEND_CPU};
  ARRAY_PUSH(arena, options.paths, programs_path(arena, name));
  if (argument) ARRAY_PUSH(arena, options.arguments, argument);
  return options;
}

const ProgramRecord *programs_run(const ProgramOptions *options) {
  Trace *trace;
  Error error;
  if (!program_run(test_arena(), options, NULL, &trace, &error)) fail_msg("%s", error.message);
  return trace->program;
}

const char *programs_text(Arena *arena, const char *name) {
  FileContents contents;
  Error error;
  bool is_read = file_read(arena, programs_path(arena, name), 1 << 20, &contents, &error);
  return is_read ? contents.bytes : arena_strdup(arena, "");
}

static const char *next_line(const char *text) {
  text += strcspn(text, "\n");
  return text + (*text != '\0');
}

static bool starts_marked_line(const char *text) {
  static const char mark[] = "// here";
  size_t length = strcspn(text, "\n");
  return length >= strlen(mark) && text_starts_with(text + length - strlen(mark), mark);
}

bool programs_is_marked(const char *text, int line) {
  for (int number = 1; number < line; number++) text = next_line(text);
  return line > 0 && starts_marked_line(text);
}

static const char *what_was_said(Arena *arena, const ProgramRecord *record) {
  Text said = {.arena = arena};
  for (int i = 0; i < record->faults.count; i++) {
    const Fault *fault = &record->faults.items[i];
    text_printf(&said, "[%s%s, line %d: %s] ", fault->is_warning ? "warning " : "",
                FINDING_NAMES[fault->kind], fault->lines[0].line, fault->message);
  }
  text_printf(&said, "status %d, stdout \"%.200s\", stderr \"%.400s\"", record->status,
              record->output, record->errors);
  return text_string(&said);
}

static bool is_clean(const ProgramRecord *record, bool allows_warnings) {
  for (int i = 0; i < record->faults.count; i++)
    if (!record->faults.items[i].is_warning || !allows_warnings) return false;
  return record->status == 0;
}

static bool has_expected_fault(const ProgramRecord *record, const char *kinds, const char *text) {
  for (int i = 0; i < record->faults.count; i++) {
    const Fault *fault = &record->faults.items[i];
    if (!text_is_among(FINDING_NAMES[fault->kind], kinds)) continue;
    if (fault->kind == FINDING_WRONG_RESULT || fault->kind == FINDING_COMPILE_ERROR) return true;
    for (int j = 0; j < FAULT_MOST_LINES; j++)
      if (programs_is_marked(text, fault->lines[j].line)) return true;
  }
  return false;
}

static bool agrees_with_the_gpu(const Trace *trace) {
  const ProgramRecord *record = trace->program;
  for (int i = 0; i < record->faults.count; i++)
    if (record->faults.items[i].kind == FINDING_WRONG_RESULT) return false;
  for (int i = 0; i < record->launches.count; i++)
    if (!record->launches.items[i].ran_on_gpu || record->launches.items[i].gpu_seconds <= 0)
      return false;
  return !record->launches.count || trace->backend == BACKEND_CUDA;
}

static const char *gpu_shortfall(Arena *arena, const ProgramOptions *options, const Trace *trace) {
  if (options->backend != BACKEND_CUDA || agrees_with_the_gpu(trace)) return NULL;
  Text said = {.arena = arena};
  for (int i = 0; i < trace->program->notes.count; i++)
    text_printf(&said, "%s ", trace->program->notes.items[i]);
  return arena_printf(arena, "%s%s", text_string(&said), what_was_said(arena, trace->program));
}

// NULL if the verdict is right.
static const char *verdict_shortfall(Arena *arena, const char *stem, CompilerKind compiler,
                                     Backend backend) {
  const char *name = arena_printf(arena, "verdicts/%s.cu", stem),
             *text = programs_text(arena, name);
  if (!text_starts_with(text, "// expect: ")) return "its first line gives no verdict";
  const char *start = text + strlen("// expect: "),
             *kinds = arena_strndup(arena, start, strcspn(start, "\n"));
  ProgramOptions options = programs_options(arena, name, NULL);
  options.compiler = compiler;
  options.backend = backend;
  if (text_equal(kinds, "wrong-result"))
    options.reference = programs_path(arena, arena_printf(arena, "verdicts/%s-fixed.cu", stem));
  Trace *trace;
  Error error;
  bool has_run = program_run(arena, &options, NULL, &trace, &error);
  if (!has_run && (!trace || !text_equal(kinds, "compile-error")))
    return arena_strdup(arena, error.message);
  const ProgramRecord *record = trace->program;
  if (!text_equal(kinds, "clean"))
    return has_expected_fault(record, kinds, text) ? NULL : what_was_said(arena, record);
  const char *printed = programs_text(arena, arena_printf(arena, "verdicts/%s.out", stem));
  if (!is_clean(record, true) || !text_equal(record->output, printed))
    return what_was_said(arena, record);
  return gpu_shortfall(arena, &options, trace);
}

const char *programs_judge_verdicts(Arena *arena, CompilerKind compiler, Backend backend) {
  Text wrong = {.arena = arena};
  NameArray names = folder_list(arena, programs_path(arena, "verdicts"));
  if (names.count == 0) return "There are no programs.\n";
  for (int i = 0; i < names.count; i++) {
    if (!program_is_source(names.items[i])) continue;
    Arena *scratch = arena_new();
    const char *stem =
        arena_strndup(scratch, names.items[i], strlen(names.items[i]) - strlen(".cu"));
    const char *shortfall = verdict_shortfall(scratch, stem, compiler, backend);
    if (shortfall)
      text_printf(&wrong, "%s under %s: %s\n", stem, COMPILER_NAMES[compiler], shortfall);
    arena_free(scratch);
  }
  return text_string(&wrong);
}

typedef struct {
  char name[64], kind[64], words[128];
  const char *text;  // From its CASE line on.
  int line;
} Case;

static bool is_as_described(Arena *arena, const Fault *fault, const Case *each) {
  const char *kind =
      arena_printf(arena, "%s%s", fault->is_warning ? "warning " : "", FINDING_NAMES[fault->kind]);
  if (!text_equal(kind, each->kind) || !strstr(fault->message, each->words)) return false;
  int line = each->line;
  for (const char *at = each->text; *at && *at != '}'; at = next_line(at), line++) {
    bool is_named = false;
    for (int i = 0; i < FAULT_MOST_LINES; i++)
      is_named |= fault->lines[i].source == 0 && fault->lines[i].line == line;
    if (starts_marked_line(at) && !is_named) return false;
  }
  return true;
}

static const char *case_shortfall(Arena *arena, const ProgramOptions *options, const Case *each) {
  Trace *trace;
  Error error;
  if (!program_run(arena, options, NULL, &trace, &error)) return arena_strdup(arena, error.message);
  const ProgramRecord *record = trace->program;
  if (text_equal(each->kind, "clean"))
    return is_clean(record, false) ? gpu_shortfall(arena, options, trace)
                                   : what_was_said(arena, record);
  return record->faults.count && is_as_described(arena, record->faults.items, each)
             ? NULL
             : what_was_said(arena, record);
}

const char *programs_judge_cases(Arena *arena, const char *name, CompilerKind compiler,
                                 Backend backend) {
  Text wrong = {.arena = arena};
  int line = 1, count = 0;
  for (const char *at = programs_text(arena, name); *at; at = next_line(at), line++) {
    Case each = {.text = at, .line = line};
    if (sscanf(at, "CASE(%63[a-z_], \"%63[^\"]\", \"%127[^\"]", each.name, each.kind, each.words) <
            2 ||
        text_equal(each.kind, "-"))
      continue;
    count++;
    ProgramOptions options = programs_options(arena, name, each.name);
    options.compiler = compiler;
    options.backend = backend;
    const char *shortfall = case_shortfall(arena, &options, &each);
    if (shortfall)
      text_printf(&wrong, "%s under %s: %s\n", each.name, COMPILER_NAMES[compiler], shortfall);
  }
  return count ? text_string(&wrong) : "There are no cases.\n";
}

void programs_assert_right(const char *wrong) {
  fputs(wrong, stderr);
  assert_false(*wrong);
}
