#include "compile/compiler.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/host.h"
#include "base/platform/process.h"
#include "compile/platform/toolchain.h"

enum { OLDEST_NVCC = 11, VERSION_SECONDS = 20 };

const char *const COMPILER_NAMES[COMPILER_COUNT] = {"auto", "nvcc", "clang"};

static void ask_version(Arena *arena, Compiler *compiler) {
  NameArray arguments = toolchain_command(arena, compiler->path, false);
  ARRAY_PUSH(arena, arguments, "--version");
  ARRAY_PUSH(arena, arguments, NULL);
  const char *word = compiler->kind == COMPILER_NVCC ? "release " : "version ";
  ProcessResult result;
  Error ignored;
  if (!process_run(arena,
                   (ProcessOptions){.arguments = arguments.items, .seconds = VERSION_SECONDS},
                   &result, &ignored))
    return;
  char *at = strstr(text_string(&result.output), word);
  if (!at) return;
  compiler->major = (int)strtol(at + strlen(word), &at, 10);
  if (*at == '.') compiler->minor = (int)strtol(at + 1, NULL, 10);
}

static int latest_first(const void *a, const void *b) {
  return text_compare_numbered(*(const char *const *)b, *(const char *const *)a);
}

// The paths of what is in `folder` and begins with `prefix`, the latest version first.
static NameArray list_versions(Arena *arena, const char *folder, const char *prefix) {
  NameArray names = folder_list(arena, folder), paths = {0};
  for (int i = 0; i < names.count; i++)
    if (text_starts_with(names.items[i], prefix))
      ARRAY_PUSH(arena, paths, arena_printf(arena, "%s/%s", folder, names.items[i]));
  if (paths.count) qsort((void *)paths.items, paths.count, sizeof *paths.items, latest_first);
  return paths;
}

// pip puts nvidia-cuda-nvcc in site-packages/nvidia/cu13, and nothing on PATH.
static void add_python_toolkits(Arena *arena, const char *prefix, NameArray *toolkits) {
  if (!prefix) return;
  NameArray pythons = list_versions(arena, arena_printf(arena, "%s/lib", prefix), "python3");
  for (int i = 0; i < 2 * pythons.count; i++) {
    const char *folder =
        arena_printf(arena, "%s/%s-packages/nvidia", pythons.items[i / 2], i % 2 ? "dist" : "site");
    NameArray found = list_versions(arena, folder, "cu");
    for (int j = 0; j < found.count; j++) ARRAY_PUSH(arena, *toolkits, found.items[j]);
  }
}

static NameArray list_toolkits(Arena *arena) {
  NameArray toolkits = {0}, versions = list_versions(arena, "/usr/local", "cuda-");
  add_python_toolkits(arena, environment_variable("VIRTUAL_ENV"), &toolkits);
  add_python_toolkits(arena, environment_variable("CONDA_PREFIX"), &toolkits);
  const char *usual[] = {environment_variable("CUDA_HOME"), environment_variable("CUDA_PATH"),
                         "/usr/local/cuda", "/opt/cuda"};
  for (int i = 0; i < COUNT_OF(usual); i++)
    if (usual[i]) ARRAY_PUSH(arena, toolkits, usual[i]);
  for (int i = 0; i < versions.count; i++) ARRAY_PUSH(arena, toolkits, versions.items[i]);

  const char *home = environment_home(), *python = process_find(arena, "python3");
  if (python)
    add_python_toolkits(arena, arena_printf(arena, "%s..", file_folder(arena, python)), &toolkits);
  if (home) add_python_toolkits(arena, arena_printf(arena, "%s/.local", home), &toolkits);
  add_python_toolkits(arena, "/usr/local", &toolkits);
  return toolkits;
}

// Compilers are run from another folder. Links stay, since a compiler may go by its own name.
static const char *find_program(Arena *arena, const char *name) {
  const char *path = process_find(arena, name);
  if (!path || path_is_absolute(path)) return path;
  return arena_printf(arena, "%s/%s", path_absolute(arena, "."), path);
}

static bool try_nvcc(Arena *arena, const char *name, Compiler *compiler) {
  *compiler = (Compiler){.kind = COMPILER_NVCC,
                         .path = find_program(arena, name),
                         .linker = find_program(arena, "g++")};
  if (!compiler->path || !compiler->linker) return false;
  ask_version(arena, compiler);
  return compiler->major >= OLDEST_NVCC;
}

static bool find_nvcc(Arena *arena, Compiler *compiler) {
  if (try_nvcc(arena, "nvcc", compiler)) return true;
  NameArray toolkits = list_toolkits(arena);
  for (int i = 0; i < toolkits.count; i++)
    if (try_nvcc(arena, arena_printf(arena, "%s/bin/nvcc", toolkits.items[i]), compiler))
      return true;
  return false;
}

bool compiler_find(Arena *arena, CompilerKind wanted, Compiler *compiler, Error *error) {
  if (host_is_browser())
    return error_set(error, ERROR_MACHINE,
                     "a browser has no CUDA compiler, so a .cu file needs the desktop app");
  const char *chosen = environment_variable("UPSWEEP_COMPILER");
  if (wanted == COMPILER_AUTO && chosen) {
    int position = text_find_name(chosen, COMPILER_NAMES, COMPILER_COUNT);
    if (position < 0)
      return error_set(error, ERROR_INPUT, "UPSWEEP_COMPILER must be %s",
                       text_alternatives(arena, COMPILER_NAMES, COMPILER_COUNT));
    wanted = (CompilerKind)position;
  }
  if (wanted != COMPILER_CLANG && TOOLCHAIN.has_nvcc && find_nvcc(arena, compiler)) return true;
  if (wanted == COMPILER_NVCC)
    return error_set(
        error, ERROR_MACHINE, "%s",
        TOOLCHAIN.has_nvcc
            ? "nvcc 11 or later, with g++, was not found; install the CUDA Toolkit, or use clang"
            : "nvcc is used only on Linux; use clang");
  const char *clang = toolchain_find_clang(arena);
  if (clang) clang = find_program(arena, clang);
  *compiler = (Compiler){.kind = COMPILER_CLANG, .path = clang, .linker = clang};
  if (clang && TOOLCHAIN.only_clang) ask_version(arena, compiler);
  if (clang && compiler->major != TOOLCHAIN.only_clang)
    return error_set(error, ERROR_MACHINE, "%s has clang %d, and upsweep needs %d; %s", clang,
                     compiler->major, TOOLCHAIN.only_clang, TOOLCHAIN.how_to_get_clang);
  return clang || error_set(error, ERROR_MACHINE, "%s; %s",
                            wanted == COMPILER_AUTO && TOOLCHAIN.has_nvcc
                                ? "running a .cu file needs clang or nvcc, and neither was found"
                                : "clang was not found",
                            TOOLCHAIN.how_to_get_clang);
}

const char *compiler_name(Arena *arena, Compiler *compiler) {
  if (!compiler->major) ask_version(arena, compiler);
  return compiler->kind == COMPILER_NVCC
             ? arena_printf(arena, "nvcc %d.%d", compiler->major, compiler->minor)
             : arena_printf(arena, "clang %d", compiler->major);
}
