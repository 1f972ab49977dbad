// How this system's compilers are found and started, and what kind of library they make.
#pragma once

#include "base/bytes.h"
#include "base/platform/filesystem.h"

typedef struct {
  const char *how_to_get_clang;  // "install it, as with sudo apt install clang"
  bool has_nvcc;
  int only_clang;  // The one version whose headers suit the libraries that are linked; or 0.
  const char *library_name;
  const char *link_flags;  // NULL where host code cannot be run.
  const char *forwarding;  // The header of assets/shim that binds calls to the runtime.
} Toolchain;

extern const Toolchain TOOLCHAIN;

const char *toolchain_find_clang(Arena *arena);  // Its path, or NULL.
// The first words of a command that runs `program`, with its messages in English.
NameArray toolchain_command(Arena *arena, const char *program, bool is_linking);

// Of the library's file. Each is empty if there is none.
Bytes toolchain_section(Bytes library, const char *name);
const char *toolchain_function_at(Bytes library, uint64_t offset);  // Exported or not.
// What its debug information adds to each offset.
uint64_t toolchain_base_address(Bytes library);
