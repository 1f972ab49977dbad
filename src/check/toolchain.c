#include "check/toolchain.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/filesystem.h"
#include "base/platform/process.h"
#include "base/resource.h"
#include "check/diagnostics.h"
#include "device/device.h"
#include "recorder/own/host.h"

enum {
  MOST_SECONDS = 120,
  MOST_OUTPUT = 4 << 20,
  MOST_HEADER_BYTES = 1 << 20,
  DEEPEST_INCLUDE = 4
};

const char *toolchain_find_compiler(Arena *arena, Backend backend) {
  // NVIDIA's installer does not put nvcc on PATH.
  static const char *const for_gpu[] = {"nvcc", "/usr/local/cuda/bin/nvcc", NULL};
  static const char *const for_cpu[] = {"c++", "g++", "clang++", NULL};
  const char *path = NULL;
  for (const char *const *name = backend == BACKEND_CUDA ? for_gpu : for_cpu; *name && !path;
       name++)
    path = process_find(arena, *name);
  return path;
}

bool toolchain_open(Toolchain *toolchain, Error *error) {
  toolchain->compiler = toolchain_find_compiler(toolchain->arena, BACKEND_CPU);
  if (!toolchain->compiler)
    return error_set(error, ERROR_MACHINE, "checking a kernel needs a C++ compiler; install g++");
  toolchain->folder = folder_make_temporary(toolchain->arena, "upsweep-check", error);
  return toolchain->folder;
}

void toolchain_close(Toolchain *toolchain) {
  if (toolchain->folder) folder_remove(toolchain->folder);
}

static const char *inside(const Toolchain *toolchain, const char *name) {
  return arena_printf(toolchain->arena, "%s/%s", toolchain->folder, name);
}

static bool put(const Toolchain *toolchain, const char *name, const char *text, Error *error) {
  return file_write(inside(toolchain, name), text, strlen(text), error);
}

static bool run(const Toolchain *toolchain, const char *const *arguments, ProcessResult *result,
                Error *error) {
  ProcessOptions options = {arguments, NULL, MOST_SECONDS, MOST_OUTPUT, toolchain->progress};
  if (!process_run(toolchain->arena, options, result, error)) return false;
  if (result->timed_out || result->overflowed)
    return error_set(error, ERROR_INPUT, "the file is too much for the compiler");
  return result->exit_status == 0 ||
         diagnostics_explain(toolchain->arena, text_string(&result->errors), error);
}

// Makes an empty header for each #include that is not found in `home`.
static void stub_headers(const Toolchain *toolchain, const char *home, const char *text,
                         int depth) {
  Arena *arena = toolchain->arena;
  for (const char *at = text; (at = strstr(at, "include"));) {
    at += strlen("include");
    at += strspn(at, " \t");
    if (*at != '<' && *at != '"') continue;
    const char *name = arena_strndup(arena, at + 1, strcspn(at + 1, ">\"\n"));
    const char *path = arena_printf(arena, "%s/%s", home, name);
    FileContents header;
    Error ignored;
    if (*at == '"' && depth < DEEPEST_INCLUDE &&
        file_read(arena, path, MOST_HEADER_BYTES, &header, &ignored)) {
      stub_headers(toolchain, file_folder(arena, path), header.bytes, depth + 1);
      continue;
    }
    // The stubs lie one folder down, so that "../common.h" can have one too.
    const char *rest = text_starts_with(name, "../") ? name + strlen("../") : name;
    if (!strstr(rest, ".."))
      put(toolchain, arena_printf(arena, "stubs/below/%s", name), "", &ignored);
  }
}

static const char *catalog_names(Arena *arena, const RunOptions *run) {
  static const char *const operations[OP_CHOICE_COUNT] = {"a + b",     "a * b",     "max(a, b)",
                                                          "min(a, b)", "b ? b : a", "a - b"};
  static const char *const identities[OP_CHOICE_COUNT] = {
      "0", "1", "numeric_limits<T>::lowest()", "numeric_limits<T>::max()", "0", "0"};
  return arena_printf(arena, "#define OWN_TYPE %s\n#define OWN_OP %s\n#define OWN_IDENTITY %s\n%s",
                      run->type == VALUE_F32 ? "float" : "int", operations[run->op],
                      identities[run->op],
                      resource_find("kernels/recorder/own/catalog_names.cuh")->bytes);
}

bool toolchain_preprocess(Toolchain *toolchain, const char *path, const char *text,
                          const RunOptions *options, const char **expanded, Error *error) {
  Arena *arena = toolchain->arena;
  const char *home = arena_printf(arena, "%s.", file_folder(arena, path));
  if (!file_make_folders(inside(toolchain, "stubs/below"), error) ||
      !put(toolchain, "given/" DIAGNOSTICS_FILE, text, error))
    return false;
  stub_headers(toolchain, home, text, 0);
  if (!put(toolchain, "stubs/below/traced.cuh", catalog_names(arena, options), error)) return false;
  const char *arguments[] = {"env",
                             "LC_ALL=C",
                             toolchain->compiler,
                             "-E",
                             "-w",
                             "-std=c++17",
                             "-nostdinc",
                             "-D__CUDACC__",
                             "-D__CUDA_ARCH__=800",
                             "-iquote",
                             home,
                             "-I",
                             inside(toolchain, "stubs/below"),
                             "-x",
                             "c++",
                             inside(toolchain, "given/" DIAGNOSTICS_FILE),
                             NULL};
  ProcessResult result;
  if (!run(toolchain, arguments, &result, error)) return false;
  *expanded = text_string(&result.output);
  return true;
}

static bool put_recorder(const Toolchain *toolchain, Error *error) {
  for (const Resource *resource = RESOURCES; resource->path; resource++)
    if ((text_starts_with(resource->path, "kernels/recorder/") ||
         text_starts_with(resource->path, "src/")) &&
        !put(toolchain, resource->path, resource->bytes, error))
      return false;
  return true;
}

static bool compile_for_gpu(const Toolchain *toolchain, const char *file, const char *library,
                            Error *error) {
  Arena *arena = toolchain->arena;
  const char *nvcc = toolchain_find_compiler(arena, BACKEND_CUDA);
  if (!nvcc) return error_set(error, ERROR_MACHINE, "nvcc, from the CUDA Toolkit, was not found");
  const char *architecture =
      arena_printf(arena, "-arch=sm_%d%d", device_gpu()->major, device_gpu()->minor);
  const char *arguments[] = {"env",
                             "LC_ALL=C",
                             arena_printf(arena, "TMPDIR=%s", toolchain->folder),
                             nvcc,
                             architecture,
                             "-std=c++17",
                             "-w",
                             "-shared",
                             "-Xcompiler=-fPIC,-fvisibility=hidden",
                             "-maxrregcount=64",
                             "-fmad=false",
                             "--expt-relaxed-constexpr",
                             "-I",
                             inside(toolchain, "src"),
                             "-o",
                             library,
                             file,
                             NULL};
  return run(toolchain, arguments, &(ProcessResult){0}, error);
}

// Unoptimized, since compiling takes longer than running.
static bool compile_for_cpu(const Toolchain *toolchain, const char *file, const char *library,
                            Error *error) {
  const char *arguments[] = {"env",
                             "LC_ALL=C",
                             arena_printf(toolchain->arena, "TMPDIR=%s", toolchain->folder),
                             toolchain->compiler,
                             "-std=c++17",
                             "-w",
                             "-pipe",
                             "-shared",
                             "-fPIC",
                             "-fvisibility=hidden",
                             "-ftls-model=initial-exec",
                             "-fno-exceptions",
                             "-fno-rtti",
                             "-ffp-contract=off",
                             "-fwrapv",
                             "-I",
                             inside(toolchain, "src"),
                             "-o",
                             library,
                             "-x",
                             "c++",
                             file,
                             NULL};
  return run(toolchain, arguments, &(ProcessResult){0}, error);
}

bool toolchain_compile(Toolchain *toolchain, Backend backend, const char *source, const char *entry,
                       const char **library, Error *error) {
  const char *whole =
      arena_printf(toolchain->arena,
                   "#include \"kernels/recorder/own/own.cuh\"\n"
                   "namespace own::file {\n"
                   "#line 1 \"" DIAGNOSTICS_FILE
                   "\"\n"
                   "%s\n"
                   "static void own_entry() { %s }\n"
                   "}\n"
                   "extern \"C\" __attribute__((visibility(\"default\"))) void " OWN_ENTRY_NAME
                   "(const OwnHost *host) {\n"
                   "  own::host = host;\n"
                   "  own::file::own_entry();\n"
                   "}\n",
                   source, entry);
  *library = inside(toolchain, arena_printf(toolchain->arena, "%s.so", BACKEND_NAMES[backend]));
  return put_recorder(toolchain, error) && put(toolchain, "whole.cu", whole, error) &&
         (backend == BACKEND_CUDA ? compile_for_gpu : compile_for_cpu)(
             toolchain, inside(toolchain, "whole.cu"), *library, error);
}
