#include "compile/platform/toolchain.h"

#include "base/platform/process.h"

enum { OLDEST_CLANG = 14, NEWEST_CLANG = 30 };

const Toolchain TOOLCHAIN = {
    .how_to_get_clang = "install clang, as with sudo apt install clang",
    .has_nvcc = true,
    .library_name = "host.so",
    .link_flags =
        "-shared -o host.so -Wl,-z,defs,-z,now,-Bsymbolic,--compress-debug-sections=none"
        ",--wrap=fwrite,--wrap=write,--wrap=_ZNSo5writeEPKcl -pthread -Wl,--as-needed",
    .forwarding = "forward.h"};

const char *toolchain_find_clang(Arena *arena) {
  const char *path = process_find(arena, "clang++");
  for (int version = NEWEST_CLANG; !path && version >= OLDEST_CLANG; version--)
    path = process_find(arena, arena_printf(arena, "clang++-%d", version));
  return path;
}

NameArray toolchain_command(Arena *arena, const char *program, bool is_linking) {
  (void)is_linking;
  const char *start[] = {"env", "LC_ALL=C", "TMPDIR=.", program};
  NameArray words = {0};
  for (int i = 0; i < COUNT_OF(start); i++) ARRAY_PUSH(arena, words, start[i]);
  return words;
}
