#include "base/platform/library.h"

#include <string.h>

#include "base/address.h"
#include "base/platform/windows/system.h"

static HMODULE module_of(const char *library, bool loads) {
  Arena *arena = arena_new();
  char *path = arena_strdup(arena, library);
  for (char *at = path; (at = strchr(at, '/'));) *at = '\\';
  // A bare name is never sought in the working folder.
  HMODULE module =
      loads ? LoadLibraryExA(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) : GetModuleHandleA(path);
  DWORD cause = GetLastError();
  arena_free(arena);
  SetLastError(cause);
  return module;
}

bool library_load(const char *library, Error *error) {
  return module_of(library, true) ||
         error_set(error, ERROR_MACHINE, "cannot load %s: Windows error %lu", library,
                   GetLastError());
}

LibraryFunction library_function(const char *library, const char *name, Error *error) {
  if (!library_load(library, error)) return NULL;
  LibraryFunction function = (LibraryFunction)GetProcAddress(module_of(library, false), name);
  if (!function) error_set(error, ERROR_MACHINE, "%s has no %s", library, name);
  return function;
}

LibrarySpan library_span(const char *library) {
  const char *start = (const char *)module_of(library, false);
  if (!start) return (LibrarySpan){0};
  const IMAGE_NT_HEADERS *headers =
      (const void *)(start + ((const IMAGE_DOS_HEADER *)start)->e_lfanew);
  return (LibrarySpan){address_of(start), address_of(start) + headers->OptionalHeader.SizeOfImage};
}

// Of the exports, the one that begins the function which holds the address.
const char *library_function_name(uint64_t address) {
  DWORD64 base = 0;
  const RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(address, &base, NULL);
  if (!function) return "";
  const char *start = pointer_at(base);
  const IMAGE_NT_HEADERS *headers =
      (const void *)(start + ((const IMAGE_DOS_HEADER *)start)->e_lfanew);
  DWORD table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress;
  const IMAGE_EXPORT_DIRECTORY *exports = (const void *)(start + table);
  for (DWORD i = 0; table && i < exports->NumberOfNames; i++) {
    WORD ordinal = ((const WORD *)(start + exports->AddressOfNameOrdinals))[i];
    if (((const DWORD *)(start + exports->AddressOfFunctions))[ordinal] == function->BeginAddress)
      return start + ((const DWORD *)(start + exports->AddressOfNames))[i];
  }
  return "";
}
