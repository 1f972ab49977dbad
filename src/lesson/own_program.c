// The figures that show a saved run: `recorded`, and `program`, which can also make its own.
#include "lesson/own_program.h"

#include <string.h>
#include <zlib.h>

#include "analysis/verdict.h"
#include "base/resource.h"
#include "base/text.h"
#include "compile/sources.h"
#include "program/program.h"

typedef struct {
  ProgramOptions options;  // It has no paths in a pack, which holds only the run.
  const char *folder, *run_name, *run_path;
  OwnProgramState state;
} OwnProgram;

static bool changes_the_run(const char *flag) {
  return option_of(OF_RUN, flag) || option_of(OF_PROGRAM, flag);
}

static bool read_recorded(Arena *arena, Exhibit *exhibit, Error *error) {
  const Words *words = &exhibit->words;
  if (words->operands.count != 2)
    return error_set(error, ERROR_INPUT, "write this figure as: recorded FILE" SAVED_RUN_ENDING);
  for (int i = 0; i < words->settings.count; i++) {
    const Setting *given = &words->settings.items[i];
    if (!changes_the_run(given->name)) continue;
    error_of_option(error, given->name, "a recorded run cannot be changed, so it takes no %s",
                    option_flag(arena, given->name));
    return words_blame(error, given->line);
  }
  return words_refuse_strays(arena, words, IN_PAGE_RECORDED, "a recorded run", error) &&
         exhibit_read_look(arena, exhibit, error);
}

static void hold(Arena *arena, Exhibit *exhibit, const char *name, FileContents contents) {
  exhibit->recording = arena_copy(arena, &(SavedBytes){name, contents}, sizeof(SavedBytes));
}

// A name with no dot or slash is that of a run that comes with the program.
static bool attach_recorded(Exhibit *exhibit, Attachments *attachments, Error *error) {
  Arena *arena = attachments->arena;
  const char *name = exhibit->words.operands.items[1];
  if (strpbrk(name, "./")) {
    const Attachment *file = attachments_file(attachments, name, error);
    if (file) hold(arena, exhibit, name, file->contents);
    return file != NULL;
  }
  const Resource *run = resource_find(arena_printf(arena, "assets/runs/%s" SAVED_RUN_ENDING, name));
  if (run) hold(arena, exhibit, run->path, (FileContents){run->bytes, run->size});
  return run ||
         error_set(
             error, ERROR_INPUT,
             "no recorded run \"%s\" comes with upsweep; a file's name ends in " SAVED_RUN_ENDING,
             name);
}

static bool load_saved(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                       ExhibitResult *result, Error *error) {
  (void)backend, (void)progress;
  if (own_program_state(exhibit) == PROGRAM_NOT_RUN)
    return error_of_option(
        error, "compile",
        "%s has no saved run yet, and nothing is compiled unasked; if you trust it, "
        "add --compile",
        own_program_name(exhibit));
  const SavedBytes *file = exhibit->recording;
  SavedRuns saved;
  if (!saved_runs_decode(arena, file->contents, file->name, &saved, error)) return false;
  for (int i = 0; i < saved.count; i++) {
    result->runs[result->run_count++] = analysis_of(arena, saved.traces[i]);
    if (!result->runs[i]->steps.count)
      return error_set(error, ERROR_INPUT, "%s has no steps to draw", file->name);
  }
  return true;
}

const ExhibitKind EXHIBIT_RECORDED = {
    .name = "recorded", .read = read_recorded, .attach = attach_recorded, .load = load_saved};

// "scan.cu.upsweep", or "scan.cu-1a2b3c4d.upsweep" if other files or flags go into the run.
static const char *name_run(Arena *arena, const Words *words) {
  Text rest = {.arena = arena};
  for (int i = 2; i < words->operands.count; i++)
    text_printf(&rest, "%s\n", words->operands.items[i]);
  for (int i = 0; i < words->settings.count; i++) {
    const Setting *given = &words->settings.items[i];
    if (changes_the_run(given->name)) text_printf(&rest, "%s=%s\n", given->name, given->value);
  }
  const char *source = words->operands.items[1];
  if (!rest.length) return arena_printf(arena, "%s" SAVED_RUN_ENDING, source);
  return arena_printf(arena, "%s-%08lx" SAVED_RUN_ENDING, source,
                      crc32(0, (const Bytef *)rest.bytes, (uInt)rest.length));
}

static bool read_program(Arena *arena, Exhibit *exhibit, Error *error) {
  const Words *words = &exhibit->words;
  if (words->operands.count < 2 || words->before_dashes < words->operands.count)
    return error_set(
        error, ERROR_INPUT,
        "write this figure as: program FILE.cu, with --argument WORD for each argument");
  OwnProgram *program = exhibit->settings = ARENA_NEW(arena, OwnProgram);
  ProgramOptions *options = &program->options;
  RunOptions run = {0};
  if (!words_refuse_strays(arena, words, IN_PAGE_RECORDED | IN_PROGRAM, "a program on a page",
                           error) ||
      !words_apply(arena, words, OPTIONS(&run), error) ||
      !words_apply(arena, words, OPTIONS(options), error))
    return false;
  options->backend = run.backend;
  options->drop_barrier = run.drop_barrier;
  options->schedule = run.schedule_seed && !run.schedule ? SCHEDULE_RANDOM : run.schedule;
  options->schedule_seed = run.schedule_seed;
  options->processors = run.processors;
  options->toy = run.toy;
  program->run_name = name_run(arena, words);
  return exhibit_read_look(arena, exhibit, error);
}

// A run keeps the text of its sources and their headers. One that is damaged is to be made again.
static bool has_changed(const OwnProgram *program, FileContents run) {
  Arena *scratch = arena_new();
  Sources sources = {0};
  Trace *trace;
  bool changed = !saved_run_decode(scratch, run, "", &trace, &(Error){0});
  if (!sources_gather(scratch, &(CompileOptions){.paths = program->options.paths}, &sources,
                      &(Error){0}))
    sources.files.count = 0;
  for (int i = 0; !changed && i < sources.files.count; i++)
    changed = i >= trace->sources.count ||
              !text_equal(sources.files.items[i].file.text, trace->sources.items[i].text);
  arena_free(scratch);
  return changed;
}

static bool attach_program(Exhibit *exhibit, Attachments *attachments, Error *error) {
  Arena *arena = attachments->arena;
  OwnProgram *program = exhibit->settings;
  const NameArray *operands = &exhibit->words.operands;
  bool has_sources = attachments->folder;
  for (int i = 1; attachments->folder && i < operands->count; i++) {
    ARRAY_PUSH(arena, program->options.paths, attachments_locate(attachments, operands->items[i]));
    has_sources &= file_require_plain(ARRAY_LAST(program->options.paths), error);
  }
  program->folder = attachments->folder;
  program->run_path = attachments_locate(attachments, program->run_name);
  if (program->run_path && path_kind(program->run_path) == PATH_ABSENT) {
    program->state = PROGRAM_NOT_RUN;
    hold(arena, exhibit, program->run_name, (FileContents){"", 0});
    return has_sources;
  }
  *error = (Error){0};
  const Attachment *run = attachments_file(attachments, program->run_name, error);
  if (!run) return false;
  hold(arena, exhibit, program->run_name, run->contents);
  if (has_sources && has_changed(program, run->contents)) program->state = PROGRAM_CHANGED;
  return true;
}

const ExhibitKind EXHIBIT_PROGRAM = {
    .name = "program", .read = read_program, .attach = attach_program, .load = load_saved};

OwnProgramState own_program_state(const Exhibit *exhibit) {
  return exhibit->kind == &EXHIBIT_PROGRAM || exhibit->run_kind == &EXHIBIT_PROGRAM
             ? ((const OwnProgram *)exhibit->settings)->state
             : PROGRAM_SAVED;
}

const char *own_program_name(const Exhibit *exhibit) {
  return exhibit->words.operands.items[1];
}

// Slides show a source's path, and a pack is handed out, so the lesson's folder is left off.
static void forget_folder(Arena *arena, const OwnProgram *program, Trace *trace) {
  size_t length = strlen(program->folder);
  for (int i = 0; i < trace->sources.count; i++)
    if (text_starts_with(trace->sources.items[i].path, program->folder))
      trace->sources.items[i].path += length;
  ProgramOptions named = program->options;
  named.paths = (NameArray){0};
  for (int i = 0; i < program->options.paths.count; i++) {
    const char *path = program->options.paths.items[i];
    ARRAY_PUSH(arena, named.paths, path + (text_starts_with(path, program->folder) ? length : 0));
  }
  if (text_starts_with(trace->run.algorithm, program->folder)) trace->run.algorithm += length;
  trace->run.flags = options_flags(arena, OPTIONS(&named));
}

const char *own_program_run(Arena *arena, const Exhibit *exhibit, const ProgramOptions *how,
                            Progress *progress, Error *error) {
  const OwnProgram *program = exhibit->settings;
  const char *path = program->run_path;
  if (path_kind(path) != PATH_ABSENT && !saved_run_is_at(path)) {
    error_set(error, ERROR_INPUT, "%s is in the way of the run, and is not one; move it", path);
    return NULL;
  }
  ProgramOptions options = program->options;
  options.upsweep = how->upsweep;
  if (options.backend == BACKEND_AUTO && !options.schedule) options.backend = how->backend;
  Trace *trace;
  options.watch = (ThreadWatch){WATCH_DRAWN, exhibit->look.threads};
  if (!program_run(arena, &options, progress, &trace, error)) return NULL;
  forget_folder(arena, program, trace);
  if (!saved_run_write(trace, path, error)) return NULL;
  return arena_printf(arena, "saved %s: %s", path, verdict_of(arena, trace).headline);
}
