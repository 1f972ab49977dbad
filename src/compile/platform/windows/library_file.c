// The host code's library as a DLL.
#include <stdlib.h>
#include <string.h>

#include "base/platform/windows/system.h"
#include "compile/platform/toolchain.h"

// Returns where its sections are listed.
static uint64_t read_headers(Bytes library, IMAGE_NT_HEADERS *headers) {
  IMAGE_DOS_HEADER first = {0};
  *headers = (IMAGE_NT_HEADERS){0};
  bytes_copy(library, 0, &first, sizeof first);
  bytes_copy(library, (uint64_t)first.e_lfanew, headers, sizeof *headers);
  return (uint64_t)first.e_lfanew + offsetof(IMAGE_NT_HEADERS, OptionalHeader) +
         headers->FileHeader.SizeOfOptionalHeader;
}

// A long name is written "/4", which is its place among the strings that follow the symbols.
Bytes toolchain_section(Bytes library, const char *name) {
  IMAGE_NT_HEADERS headers;
  uint64_t list = read_headers(library, &headers);
  const IMAGE_FILE_HEADER *file = &headers.FileHeader;
  uint64_t strings =
      file->PointerToSymbolTable + (uint64_t)file->NumberOfSymbols * IMAGE_SIZEOF_SYMBOL;
  for (size_t i = 0; i < file->NumberOfSections; i++) {
    IMAGE_SECTION_HEADER section = {0};
    char written[32] = "";
    bytes_copy(library, list + i * sizeof section, &section, sizeof section);
    memcpy(written, section.Name, sizeof section.Name);
    if (*written == '/')
      bytes_copy(library, strings + strtoul(written + 1, NULL, 10), written, sizeof written - 1);
    if (strcmp(written, name) == 0)
      return bytes_part(library, section.PointerToRawData, section.Misc.VirtualSize);
  }
  return bytes_split(&library, 0);
}

// These are wanted only for Thrust and CUB, which need nvcc.
const char *toolchain_function_at(Bytes library, uint64_t offset) {
  (void)library, (void)offset;
  return "";
}

uint64_t toolchain_base_address(Bytes library) {
  IMAGE_NT_HEADERS headers;
  read_headers(library, &headers);
  return headers.OptionalHeader.ImageBase;
}
