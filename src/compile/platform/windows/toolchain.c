// zig is a clang, a linker and the C and C++ libraries in one download, with no need of MSVC.
// "zig c++" does not take CUDA, so files go to "zig clang", with the flags that zig would give it,
// and then to "zig lld-link", with libraries that were built with upsweep.
#include "compile/platform/toolchain.h"

#include <string.h>

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/platform/process.h"
#include "base/resource.h"

enum { PYTHON_SECONDS = 20 };

const Toolchain TOOLCHAIN = {
    .how_to_get_clang = "get zig's with: py -m pip install \"ziglang==0.17.*\"",
    .library_name = "host.dll",
    .only_clang = __clang_major__,
    .link_flags =
        "-lldmingw -nologo -dll -out:host.dll -machine:x64 -debug:dwarf "
        "-alternatename:__image_base__=__ImageBase",
    .forwarding = "forward_windows.h"};

static const char *const HEADER_FOLDERS[] = {"libcxx/include", "libcxxabi/include", "include",
                                             "libc/include/any-windows-any", "libunwind/include"};
static const char *const COMPILING[] = {
    "clang", "--no-default-config", "--rsp-quoting=posix", "-target", "x86_64-unknown-windows-gnu",
    "-nostdinc", "-includeshim/names_windows.h", "-Wno-pragma-pack", "-D__MSVCRT_VERSION__=0xE00",
    "-D_WIN32_WINNT=0x0a00", "-D__CRT__NO_INLINE", "-D_LIBCPP_ABI_VERSION=1",
    "-D_LIBCPP_ABI_NAMESPACE=__1", "-D_LIBCPP_HAS_THREADS=1", "-D_LIBCPP_HAS_MONOTONIC_CLOCK",
    "-D_LIBCPP_HAS_TERMINAL", "-D_LIBCPP_HAS_MUSL_LIBC=0",
    "-D_LIBCXXABI_DISABLE_VISIBILITY_ANNOTATIONS", "-D_LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS",
    "-D_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS=0", "-D_LIBCPP_HAS_FILESYSTEM=1",
    "-D_LIBCPP_HAS_RANDOM_DEVICE", "-D_LIBCPP_HAS_LOCALIZATION", "-D_LIBCPP_HAS_UNICODE",
    "-D_LIBCPP_HAS_WIDE_CHARACTERS", "-D_LIBCPP_PSTL_BACKEND_SERIAL",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE",
    "-D_LIBCPP_ASSERTION_SEMANTIC_DEFAULT=_LIBCPP_ASSERTION_SEMANTIC_IGNORE",
    // Programs that were written on Linux expect M_PI.
    "-D_USE_MATH_DEFINES"};

extern const Resource LINKER_FILES[];  // From ports/windows/linker_files.cmake.

// pip puts it nowhere on PATH, and only Python knows where.
static const char *ask_python(Arena *arena, const char *python) {
  const char *arguments[] = {
      python, "-X", "utf8", "-c", "import ziglang; print(ziglang.__path__[0], end='')", NULL};
  ProcessResult result;
  bool knows = process_run(arena, (ProcessOptions){arguments, .seconds = PYTHON_SECONDS}, &result,
                           &(Error){0}) &&
               result.exit_status == 0;
  return knows ? process_find(arena, arena_printf(arena, "%s/zig", text_string(&result.output)))
               : NULL;
}

const char *toolchain_find_clang(Arena *arena) {
  const char *zig = process_find(arena, "zig");
  if (!zig) zig = ask_python(arena, "py");
  if (!zig) zig = ask_python(arena, "python");
  // Its headers lie beside the program itself, and not beside a link to it.
  return zig ? path_absolute(arena, zig) : NULL;
}

// If a file cannot be written, the linker says that it is missing.
static void add_linker_files(Arena *arena, NameArray *words) {
  for (const Resource *file = LINKER_FILES; file->path; file++) {
    const char *path = storage_path(
        arena, STORAGE_CACHE, arena_printf(arena, "linker-%d/%s", __clang_major__, file->path));
    if (path && path_stamp(path).size != (int64_t)file->size)
      file_write(path, file->bytes, file->size, &(Error){0});
    ARRAY_PUSH(arena, *words, path ? path : file->path);
  }
}

NameArray toolchain_command(Arena *arena, const char *program, bool is_linking) {
  NameArray words = {0};
  ARRAY_PUSH(arena, words, program);
  if (is_linking) {
    ARRAY_PUSH(arena, words, "lld-link");
    add_linker_files(arena, &words);
    return words;
  }
  for (int i = 0; i < COUNT_OF(COMPILING); i++) ARRAY_PUSH(arena, words, COMPILING[i]);
  for (int i = 0; i < COUNT_OF(HEADER_FOLDERS); i++)
    ARRAY_PUSH(
        arena, words,
        arena_printf(arena, "-idirafter%slib/%s", file_folder(arena, program), HEADER_FOLDERS[i]));
  return words;
}
