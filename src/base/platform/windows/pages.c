#include "base/platform/pages.h"

#include <io.h>

#include "base/platform/windows/system.h"

void *pages_reserve(size_t size) {
  void *memory = VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!memory) system_failed();
  return memory;
}

void *pages_reserve_apart(size_t size, size_t gap) {
  void *memory = VirtualAlloc(NULL, size + gap, MEM_RESERVE, PAGE_NOACCESS);
  if (memory && size) memory = VirtualAlloc(memory, size, MEM_COMMIT, PAGE_READWRITE);
  if (!memory) system_failed();
  return memory;
}

void *pages_share(FILE *file, size_t size) {
  HANDLE mapping = CreateFileMappingA((HANDLE)_get_osfhandle(_fileno(file)), NULL, PAGE_READWRITE,
                                      0, (DWORD)size, NULL);
  void *memory = mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : NULL;
  if (!memory) system_failed();
  if (mapping) CloseHandle(mapping);
  return memory;
}

void pages_release(void *memory, size_t size) {
  (void)size;
  if (!VirtualFree(memory, 0, MEM_RELEASE)) UnmapViewOfFile(memory);
}

size_t pages_size(void) {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwPageSize;
}

bool pages_protect(void *memory, size_t size, PagesAccess access) {
  static const DWORD rights[] = {PAGE_NOACCESS, PAGE_READONLY, PAGE_READWRITE};
  DWORD earlier;
  return VirtualProtect(memory, size, rights[access], &earlier);
}

void pages_retire(void *memory, size_t size) {
  if (size) VirtualFree(memory, size, MEM_DECOMMIT);
}
