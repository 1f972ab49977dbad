#include "compile/commands.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/resource.h"
#include "base/text.h"
#include "compile/platform/toolchain.h"

// Host code is not optimized, so that each call has its own line and its own frame.
#define HOST_FLAGS "-O0 -fPIC -gdwarf-4 -g1 -fno-omit-frame-pointer -ffp-contract=off -pipe"

#define NVCC_FLAGS                                                            \
  "-std=c++17 -arch=compute_80 -code=compute_80 -allow-unsupported-compiler " \
  "-Wno-deprecated-gpu-targets"
// -G keeps every access. Unfused arithmetic gives the same bits on the interpreter and on a GPU.
#define NVCC_DEBUG_FLAGS "-G -fmad=false"

// What nvcc only warns of must not stop clang.
#define CLANG_CPP_FLAGS                                                                      \
  "-std=gnu++17 -fno-strict-return -Wno-c++11-narrowing -Wno-register -Wno-non-pod-varargs " \
  "-Wno-reserved-user-defined-literal"
#define CLANG_CUDA_FLAGS                                                      \
  "-x cuda --cuda-gpu-arch=sm_80 --cuda-path=. -nocudainc -nocudalib "        \
  "-Xclang -target-sdk-version=11.0 -include cuda_runtime.h -Wuninitialized " \
  "-Werror=unicode-whitespace " CLANG_CPP_FLAGS
// With errno, the std:: functions stay calls of the C functions, which the interpreter knows.
#define CLANG_DEVICE_FLAGS \
  "--cuda-device-only -S -Xclang -target-feature -Xclang +ptx70 -Xclang -fmath-errno"

typedef struct {
  Arena *arena;
  const CompileOptions *options;
  const Compiler *compiler;
  const Sources *sources;
  bool is_relocatable;
  BuildPlan plan;
  NameArray objects;
} Planning;

static void add_file(Planning *planning, const char *path, const char *text) {
  ARRAY_PUSH(planning->arena, planning->plan.files, (SourceFile){path, text});
}

// The words are ours, so none holds a space.
static ToolCommand make_command(Arena *arena, const char *program, bool is_linking, char *words) {
  ToolCommand command = {.arguments = toolchain_command(arena, program, is_linking)};
  char *rest = NULL;
  for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
    ARRAY_PUSH(arena, command.arguments, word);
  return command;
}

__attribute__((format(printf, 3, 4))) static void add_command(Planning *planning,
                                                              const char *program,
                                                              const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *words = arena_vprintf(planning->arena, format, arguments);
  va_end(arguments);
  ARRAY_PUSH(planning->arena, planning->plan.compiling,
             make_command(planning->arena, program, false, words));
}

static void add_flag(Text *flags, const char *flag, const char *value) {
  text_append(flags, flag);
  for (; *value; value++)
    text_printf(flags, isalnum((unsigned char)*value) ? "%c" : "\\%c", *value);
  text_append(flags, "\n");
}

// All that the user wrote goes in a response file, past nvcc and its shell.
static const char *user_flags(const Planning *planning) {
  Arena *arena = planning->arena;
  const Sources *sources = planning->sources;
  Text flags = {.arena = arena};
  for (int i = 0; i < planning->options->definitions.count; i++)
    add_flag(&flags, "-D", planning->options->definitions.items[i]);
  for (int i = 0; i < sources->include_folders.count; i++)
    add_flag(&flags, "-I", sources->include_folders.items[i]);
  for (int i = 0; i < sources->files.count; i++) {
    const GatheredSource *source = &sources->files.items[i];
    char *shown = arena_strdup(arena, source->file.path);  // For __FILE__.
    for (char *at = shown; (at = strpbrk(at, "=\n"));) *at = '_';
    add_flag(&flags, arena_printf(arena, "-fmacro-prefix-map=%s=", source->copy_name), shown);
    add_flag(&flags, arena_printf(arena, "-fmacro-prefix-map=./%s=", source->copy_name), shown);
    if (sources->has_computed_include && *source->identity)
      add_flag(&flags, "-iquote", file_folder(arena, source->identity));
  }
  text_append(&flags, "-Igiven\n");
  if (planning->compiler->kind == COMPILER_CLANG)
    text_append(&flags, "-isystem cuda -fno-caret-diagnostics -fno-crash-diagnostics\n");
  else  // Cooperative groups stay calls, so that the interpreter can tell a grid's sync().
    add_flag(&flags, "-D", "_CG_QUALIFIER=inline __device__");
  return text_string(&flags);
}

// Taking __device__ lambdas nearly doubles nvcc's time, so it is asked for only where it may count.
static const char *nvcc_choices(const Planning *planning) {
  bool takes_lambdas =
      planning->sources->may_mark_lambda || planning->sources->has_computed_include;
  return arena_printf(planning->arena, "%s %s", planning->is_relocatable ? "-rdc=true" : "",
                      takes_lambdas ? "--extended-lambda" : "");
}

static void add_nvcc_module(Planning *planning, const char *stem, int module) {
  Arena *arena = planning->arena;
  const char *nvcc = planning->compiler->path, *choices = nvcc_choices(planning);
  // Here and in the shim, each module gets its own name for the call that registers it.
  add_file(
      planning, arena_printf(arena, "%s.flags", stem),
      arena_printf(arena, HOST_FLAGS " -D__cudaRegisterFatBinary=upsweep_register_%d\n", module));
  if (planning->options->device_only)
    add_command(planning, nvcc, NVCC_FLAGS " " NVCC_DEBUG_FLAGS " %s -Xcompiler @flags -ptx %s.cu",
                choices, stem);
  else
    add_command(planning, nvcc,
                NVCC_FLAGS " " NVCC_DEBUG_FLAGS " %s -Xcompiler @flags,@%s.flags --keep -c %s.cu",
                choices, stem, stem);
  if (planning->is_relocatable)
    ARRAY_PUSH(arena, planning->plan.module_ids, arena_printf(arena, "%s.module_id", stem));
}

static void add_clang_module(Planning *planning, const char *stem, int module) {
  Arena *arena = planning->arena;
  const char *clang = planning->compiler->path;
  add_command(planning, clang,
              CLANG_CUDA_FLAGS
              " " CLANG_DEVICE_FLAGS
              " -O0 -g -fstandalone-debug -ffp-contract=off @flags %s.cu -o %s.ptx",
              stem, stem);
  if (planning->options->device_only) return;
  // In place of its device code a module carries its number, so neither half waits for the other.
  add_file(planning, arena_printf(arena, "%s.number", stem), arena_printf(arena, "%d\n", module));
  add_command(planning, clang,
              CLANG_CUDA_FLAGS
              " --cuda-host-only " HOST_FLAGS
              " -Xclang -fcuda-include-gpubinary -Xclang %s.number @flags -c %s.cu",
              stem, stem);
}

static void add_optimized(Planning *planning, const char *stem) {
  const char *ptx = arena_printf(planning->arena, "%s.optimized.ptx", stem);
  const char *flags = planning->compiler->kind == COMPILER_CLANG
                          ? CLANG_CUDA_FLAGS " " CLANG_DEVICE_FLAGS " -O3 -w"
                          : arena_printf(planning->arena, NVCC_FLAGS " -w -ptx %s -Xcompiler",
                                         nvcc_choices(planning));
  add_command(planning, planning->compiler->path, "%s @flags %s.cu -o %s", flags, stem, ptx);
  ARRAY_LAST(planning->plan.compiling).may_fail = true;
  ARRAY_PUSH(planning->arena, planning->plan.optimized_ptx, ptx);
}

static void add_source(Planning *planning, const GatheredSource *source) {
  Arena *arena = planning->arena;
  const char *name = source->copy_name, *stem = arena_strndup(arena, name, strcspn(name, "."));
  const char *program = planning->compiler->path;
  bool is_nvcc = planning->compiler->kind == COMPILER_NVCC;
  add_file(planning, name, source->copy_text);
  if (source->language == LANGUAGE_HEADER) return;
  ARRAY_PUSH(arena, planning->objects, stem);
  if (source->language == LANGUAGE_CUDA) {
    (is_nvcc ? add_nvcc_module : add_clang_module)(planning, stem, planning->plan.ptx.count);
    ARRAY_PUSH(arena, planning->plan.ptx, arena_printf(arena, "%s.ptx", stem));
    if (planning->options->for_gpu) add_optimized(planning, stem);
  } else if (planning->options->device_only) {
    return;
  } else if (is_nvcc) {
    add_command(planning, program, "-Xcompiler @flags,@host.flags %s -c %s",
                source->language == LANGUAGE_C ? "" : "-std=c++17", name);
  } else {
    add_command(planning, program, HOST_FLAGS " %s @flags -c %s",
                source->language == LANGUAGE_C ? "-x c" : CLANG_CPP_FLAGS, name);
  }
}

// assets/shim says what becomes of these lines.
static const char *shim_list(const Planning *planning) {
  const Compiler *compiler = planning->compiler;
  const char *adapted =
      compiler->kind == COMPILER_CLANG ? "__cudaRegisterFatBinary __cudaRegisterVar"
      : compiler->major < 13 ? "cudaGetDeviceProperties cudaMemPrefetchAsync cudaMemAdvise"
                             : "";
  NameArray calls = planning->options->runtime_calls;
  Text list = {.arena = planning->arena};
  for (int i = 0; i < calls.count; i++)
    text_printf(&list, "FORWARD(%s%s, %d)\n",
                text_is_among(calls.items[i], adapted) ? "upsweep_" : "", calls.items[i], i);
  if (compiler->kind == COMPILER_NVCC)
    for (int i = 0; i < planning->plan.ptx.count; i++) text_printf(&list, "MODULE(%d)\n", i);
  return text_string(&list);
}

static void add_library(Planning *planning) {
  Arena *arena = planning->arena;
  const Compiler *compiler = planning->compiler;
  bool is_nvcc = compiler->kind == COMPILER_NVCC;
  add_file(planning, "host.flags", HOST_FLAGS "\n");
  add_file(planning, "shim/list.h", shim_list(planning));
  add_file(planning, "shim.c",
           arena_printf(arena,
                        "#include \"shim/%s\"\n#include \"shim/files.h\"\n#include \"shim/%s.h\"\n",
                        TOOLCHAIN.forwarding, COMPILER_NAMES[compiler->kind]));
  add_command(planning, compiler->linker,
              "-x c -w -DUPSWEEP_SHIM -fPIC -fno-plt -fno-builtin -pipe -c shim.c");
  ARRAY_PUSH(arena, planning->objects, "shim");
  if (is_nvcc && compiler->major < 13) {
    add_command(planning, compiler->path,
                "-std=c++17 -w -Xcompiler @host.flags -c shim/older_toolkit.cpp");
    ARRAY_PUSH(arena, planning->objects, "older_toolkit");
  }

  Text words = {.arena = arena};
  for (int i = 0; i < planning->objects.count; i++)
    text_printf(&words, " %s.o", planning->objects.items[i]);
  text_printf(&words, " %s %s", TOOLCHAIN.link_flags, is_nvcc ? "-lgomp" : "");
  planning->plan.linking = make_command(arena, compiler->linker, true, words.bytes);
}

static void add_our_files(Planning *planning) {
  // NVIDIA's names for parts of what cuda_runtime.h has.
  static const char *const aliases[] = {
      "builtin_types",           "common_functions",         "cuda",
      "cuda_device_runtime_api", "cuda_profiler_api",        "device_atomic_functions",
      "device_functions",        "device_launch_parameters", "device_types",
      "driver_functions",        "math_functions",           "sm_20_atomic_functions",
      "sm_30_intrinsics",        "sm_60_atomic_functions",   "vector_functions"};
  bool is_clang = planning->compiler->kind == COMPILER_CLANG;
  for (const Resource *resource = RESOURCES; resource->path; resource++)
    if (text_starts_with(resource->path, "assets/shim/") ||
        text_starts_with(resource->path,
                         is_clang ? "assets/cuda/" : "assets/cuda/device_properties.h"))
      add_file(planning, resource->path + strlen("assets/"), resource->bytes);
  for (int i = 0; is_clang && i < COUNT_OF(aliases); i++)
    add_file(planning, arena_printf(planning->arena, "cuda/%s.h", aliases[i]),
             "#include \"cuda_runtime.h\"\n");
}

BuildPlan commands_plan(Arena *arena, const CompileOptions *options, const Compiler *compiler,
                        const Sources *sources, bool is_relocatable) {
  Planning planning = {.arena = arena,
                       .options = options,
                       .compiler = compiler,
                       .sources = sources,
                       .is_relocatable = is_relocatable};
  add_our_files(&planning);
  for (int i = 0; i < options->headers.count; i++)
    add_file(&planning, arena_printf(arena, "given/%s", options->headers.items[i].path),
             options->headers.items[i].text);
  add_file(&planning, "flags", user_flags(&planning));
  for (int i = 0; i < sources->files.count; i++) add_source(&planning, &sources->files.items[i]);
  if (!options->device_only) add_library(&planning);
  return planning.plan;
}
