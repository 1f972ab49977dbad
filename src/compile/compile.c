#include "compile/compile.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/clock.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/platform/process.h"
#include "base/platform/thread.h"
#include "compile/cache.h"
#include "compile/commands.h"
#include "compile/diagnostics.h"
#include "compile/platform/toolchain.h"
#include "compile/ptx_text.h"

enum { MOST_SECONDS = 300, MOST_OUTPUT = 16 << 20, MOST_PTX_BYTES = 256 << 20, FEWEST_JOBS = 4 };

// Change it when what is made of the tools' output changes, so that older entries are not used.
#define CACHE_EDITION "1"

typedef struct {
  Arena *arena;  // For all that does not outlast the build.
  const CompileOptions *options;
  const Progress *progress;
  Compiler compiler;
  Sources sources;
  BuildPlan plan;
  const char *folder;
  Compiled built;
  bool needs_other_files;  // Some device code uses what another file defines.
} Build;

static bool check_definitions(const CompileOptions *options, Error *error) {
  for (int i = 0; i < options->definitions.count; i++) {
    const char *definition = options->definitions.items[i], *end = definition;
    while (isalnum((unsigned char)*end) || *end == '_') end++;
    if (end == definition || isdigit((unsigned char)*definition) || !strchr("=(", *end) ||
        strchr(end, '\n'))
      return error_set(error, ERROR_INPUT, "-D takes NAME or NAME=VALUE, not \"%s\"", definition);
  }
  return true;
}

static void add_command_to_key(ToolCommand command, CacheKey *key) {
  for (int i = 0; i < command.arguments.count; i++) cache_key_add(key, command.arguments.items[i]);
}

static CacheKey make_key(const Build *build) {
  static const char *const settings[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
                                         "NVCC_CCBIN",         "CPATH",
                                         "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH"};
  const Compiler *compiler = &build->compiler;
  PathStamp stamp = path_stamp(compiler->path), linker = path_stamp(compiler->linker);
  CacheKey key = {0};
  cache_key_add(&key,
                arena_printf(build->arena, UPSWEEP_VERSION " " CACHE_EDITION " %d.%d %lld %lld",
                             compiler->major, compiler->minor, (long long)stamp.seconds,
                             (long long)linker.seconds));
  for (int i = 0; i < COUNT_OF(settings); i++)
    cache_key_add(&key, environment_variable(settings[i]));
  // What such a file includes is not known, so it is compiled every time.
  if (build->sources.has_computed_include)
    cache_key_add(&key, arena_printf(build->arena, "%ld %a", process_own_id(), clock_seconds()));
  for (int i = 0; i < build->sources.files.count; i++) {
    cache_key_add(&key, build->sources.files.items[i].file.path);
    cache_key_add(&key, build->sources.files.items[i].file.text);
  }
  for (int i = 0; i < build->plan.files.count; i++) {
    cache_key_add(&key, build->plan.files.items[i].path);
    cache_key_add(&key, build->plan.files.items[i].text);
  }
  for (int i = 0; i < build->plan.compiling.count; i++)
    add_command_to_key(build->plan.compiling.items[i], &key);
  add_command_to_key(build->plan.linking, &key);
  return key;
}

static const char *inside(const Build *build, const char *name) {
  return arena_printf(build->arena, "%s/%s", build->folder, name);
}

static bool write_files(const Build *build, Error *error) {
  for (int i = 0; i < build->plan.files.count; i++) {
    SourceFile file = build->plan.files.items[i];
    const char *path = inside(build, file.path);
    if (!file_make_folders(file_folder(build->arena, path), error)) return false;
    FILE *stream = stream_replace(path);
    bool is_written = stream && fputs(file.text, stream) >= 0;
    if (!stream || fclose(stream) != 0 || !is_written)
      return error_set(error, ERROR_MACHINE, "cannot write %s for the compiler", path);
  }
  return true;
}

static Process *start(const Build *build, ToolCommand command, Error *error) {
  const char **arguments = ARENA_ARRAY(build->arena, const char *, command.arguments.count + 1);
  for (int i = 0; i < command.arguments.count; i++) arguments[i] = command.arguments.items[i];
  return process_start(build->arena,
                       (ProcessOptions){.arguments = arguments,
                                        .folder = build->folder,
                                        .seconds = MOST_SECONDS,
                                        .most_bytes = MOST_OUTPUT,
                                        .progress = build->progress},
                       error);
}

static bool finish(Build *build, Process *process, bool is_linker, Error *error) {
  Arena *arena = build->arena;
  ProcessResult result;
  if (!process_finish(process, &result, error)) return false;
  if (result.timed_out)
    return error_set(error, ERROR_INPUT, "the compiler was stopped after %d seconds", MOST_SECONDS);
  const char *output = text_string(&result.errors);
  if (is_linker)
    diagnostics_read_linker(arena, &build->sources, output, &build->built);
  else
    diagnostics_read_compiler(arena, &build->sources, build->compiler.kind, output, &build->built);
  build->needs_other_files |= strstr(output, "is treated as a static definition") != NULL;
  return result.exit_status == 0 || diagnostics_fail(arena, output, &build->built, error);
}

static bool run_compilers(Build *build, Error *error) {
  const ToolCommand *commands = build->plan.compiling.items;
  int count = build->plan.compiling.count, started = 0;
  int jobs = thread_processors() > FEWEST_JOBS ? thread_processors() : FEWEST_JOBS;
  Process **processes = ARENA_ARRAY(build->arena, Process *, count);
  bool succeeded = true;
  for (int i = 0; i < count; i++) {
    for (; succeeded && started < count && started < i + jobs; started++)
      succeeded = (processes[started] = start(build, commands[started], error));
    if (!processes[i]) continue;
    if (!build->built.compiler)
      build->built.compiler = compiler_name(build->arena, &build->compiler);
    if (succeeded && !commands[i].may_fail) {
      succeeded = finish(build, processes[i], false, error);
      continue;
    }
    if (!succeeded) process_stop(processes[i]);
    process_finish(processes[i], &(ProcessResult){0}, &(Error){0});
  }
  return succeeded && (!progress_cancelled(build->progress) || error_cancelled(error));
}

static bool read_ptx(Build *build, Error *error) {
  Arena *arena = build->arena;
  Compiled *built = &build->built;
  built->ptx.count = built->optimized_ptx.count = 0;
  FileContents ptx;
  for (int i = 0; i < build->plan.ptx.count; i++) {
    if (!file_read(arena, inside(build, build->plan.ptx.items[i]), MOST_PTX_BYTES, &ptx, error))
      return error_prefix(error, "the compiler's device code");
    ARRAY_PUSH(arena, built->ptx, ptx_text_without_folders(arena, ptx.bytes));
    Diagnostic host_call;
    if (build->compiler.kind == COMPILER_CLANG &&
        ptx_text_find_host_call(arena, ptx.bytes, &host_call)) {
      ARRAY_PUSH(arena, built->diagnostics, host_call);
      return diagnostics_fail(arena, "", built, error);
    }
    build->needs_other_files |= ptx_text_has_outside_calls(arena, ptx.bytes);
  }
  for (int i = 0; i < build->plan.optimized_ptx.count; i++) {
    const char *path = inside(build, build->plan.optimized_ptx.items[i]);
    if (file_read(arena, path, MOST_PTX_BYTES, &ptx, &(Error){0}) &&
        !ptx_text_has_outside_calls(arena, ptx.bytes))
      ARRAY_PUSH(arena, built->optimized_ptx, ptx.bytes);
  }
  if (built->optimized_ptx.count < built->ptx.count) built->optimized_ptx.count = 0;
  return true;
}

static bool link_library(Build *build, Error *error) {
  Arena *arena = build->arena;
  ToolCommand command = build->plan.linking;
  for (int i = 0; i < build->plan.module_ids.count; i++) {
    FileContents id;
    if (!file_read(arena, inside(build, build->plan.module_ids.items[i]), MOST_OUTPUT, &id, error))
      return false;
    ARRAY_PUSH(arena, command.arguments,
               arena_printf(arena, "-Wl,--defsym=__cudaRegisterLinkedBinary%s=upsweep_link_%d",
                            id.bytes, i));
  }
  build->built.library = inside(build, TOOLCHAIN.library_name);
  Process *linker = start(build, command, error);
  return linker && finish(build, linker, true, error);
}

static bool compile_plan(Build *build, Error *error) {
  return write_files(build, error) && run_compilers(build, error) && read_ptx(build, error);
}

static bool build_in_folder(Build *build, Error *error) {
  if (!compile_plan(build, error)) return false;
  // Not at first, since two files may then no longer have device variables of the same name.
  if (build->needs_other_files && build->compiler.kind == COMPILER_NVCC &&
      build->plan.ptx.count > 1) {
    build->plan =
        commands_plan(build->arena, build->options, &build->compiler, &build->sources, true);
    if (!compile_plan(build, error)) return false;
  }
  return build->options->device_only || link_library(build, error);
}

static void copy_refusal(Arena *arena, const Compiled *built, Compiled *compiled) {
  *compiled = (Compiled){.compiler = arena_strdup(arena, built->compiler)};
  for (int i = 0; i < built->sources.count; i++) {
    const CompiledSource *source = &built->sources.items[i];
    SourceFile file = {arena_strdup(arena, source->file.path),
                       arena_strdup(arena, source->file.text)};
    ARRAY_PUSH(arena, compiled->sources,
               (CompiledSource){file, arena_strdup(arena, source->compiled_path)});
  }
  for (int i = 0; i < built->diagnostics.count; i++) {
    Diagnostic diagnostic = built->diagnostics.items[i];
    diagnostic.message = arena_strdup(arena, diagnostic.message);
    ARRAY_PUSH(arena, compiled->diagnostics, diagnostic);
  }
}

static bool find_or_build(Arena *arena, Build *build, Compiled *compiled, Error *error) {
  const CompileOptions *options = build->options;
  if (!check_definitions(options, error) ||
      !sources_gather(build->arena, options, &build->sources, error))
    return false;
  for (int i = 0; i < build->sources.files.count; i++) {
    const GatheredSource *source = &build->sources.files.items[i];
    ARRAY_PUSH(build->arena, build->built.sources,
               (CompiledSource){source->file, source->copy_name});
  }
  if (!options->device_only && !TOOLCHAIN.link_flags)
    return error_set(
        error, ERROR_MACHINE,
        "on this system upsweep cannot run a program's host code; exercises and the catalog work");
  if (!compiler_find(build->arena, options->compiler, &build->compiler, error)) return false;
  build->plan = commands_plan(build->arena, options, &build->compiler, &build->sources, false);
  CacheKey key = make_key(build);
  if (cache_find(arena, key, compiled)) return true;
  build->folder = folder_make_temporary(build->arena, "upsweep-compile", error);
  return build->folder && build_in_folder(build, error) &&
         cache_keep(arena, key, &build->built, compiled, error);
}

bool compile_files(Arena *arena, const CompileOptions *options, const Progress *progress,
                   Compiled *compiled, Error *error) {
  Build build = {.arena = arena_new(), .options = options, .progress = progress};
  bool succeeded = find_or_build(arena, &build, compiled, error);
  if (!succeeded) copy_refusal(arena, &build.built, compiled);
  if (build.folder) folder_remove(build.folder);
  arena_free(build.arena);
  return succeeded;
}
