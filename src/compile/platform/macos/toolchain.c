// Apple's clang cannot make PTX, so Homebrew's is sought. Only device code is compiled: nothing
// binds a Mach-O library's calls to the runtime.
#include "compile/platform/toolchain.h"

#include "base/platform/process.h"

const Toolchain TOOLCHAIN = {.how_to_get_clang = "get LLVM's with: brew install llvm",
                             .library_name = "host.dylib"};

const char *toolchain_find_clang(Arena *arena) {
  const char *path = process_find(arena, "/opt/homebrew/opt/llvm/bin/clang++");
  return path ? path : process_find(arena, "/usr/local/opt/llvm/bin/clang++");
}

NameArray toolchain_command(Arena *arena, const char *program, bool is_linking) {
  (void)is_linking;
  NameArray words = {0};
  ARRAY_PUSH(arena, words, program);
  return words;
}
