// The host code's library as ELF.
#include <elf.h>
#include <string.h>

#include "compile/platform/toolchain.h"

static const char *string_at(Bytes bytes, uint64_t offset) {
  Bytes text = bytes_part(bytes, offset, (uint64_t)(bytes.end - bytes.at));
  const char *string = bytes_take_string(&text);
  return string ? string : "";
}

Bytes toolchain_section(Bytes library, const char *name) {
  Elf64_Ehdr header = {0};
  Elf64_Shdr names = {0}, section = {0};
  bytes_copy(library, 0, &header, sizeof header);
  bytes_copy(library, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names);
  for (size_t i = 0; i < header.e_shnum; i++) {
    bytes_copy(library, header.e_shoff + i * sizeof section, &section, sizeof section);
    if (strcmp(string_at(library, names.sh_offset + section.sh_name), name) == 0)
      return bytes_part(library, section.sh_offset, section.sh_size);
  }
  return bytes_split(&library, 0);
}

const char *toolchain_function_at(Bytes library, uint64_t offset) {
  Bytes symbols = toolchain_section(library, ".symtab");
  for (Elf64_Sym symbol; symbols.end - symbols.at >= (ptrdiff_t)sizeof symbol;
       symbols.at += sizeof symbol) {
    memcpy(&symbol, symbols.at, sizeof symbol);
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && offset - symbol.st_value < symbol.st_size)
      return string_at(toolchain_section(library, ".strtab"), symbol.st_name);
  }
  return "";
}

uint64_t toolchain_base_address(Bytes library) {
  (void)library;
  return 0;
}
