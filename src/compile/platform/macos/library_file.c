// No library of host code is made here, so there is none to read.
#include "compile/platform/toolchain.h"

Bytes toolchain_section(Bytes library, const char *name) {
  (void)name;
  return bytes_split(&library, 0);
}

const char *toolchain_function_at(Bytes library, uint64_t offset) {
  (void)library, (void)offset;
  return "";
}

uint64_t toolchain_base_address(Bytes library) {
  (void)library;
  return 0;
}
