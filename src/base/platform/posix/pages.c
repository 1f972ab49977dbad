#include "base/platform/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#ifndef MAP_STACK
#define MAP_STACK 0
#endif

// MAP_STACK keeps out huge pages, which would make one touched byte cost 2 MiB.
void *pages_reserve(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

void *pages_reserve_apart(size_t size, size_t gap) {
  void *memory = mmap(NULL, size + gap, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  return memory != MAP_FAILED && pages_protect(memory, size, PAGES_OPEN) ? memory : NULL;
}

void *pages_share(FILE *file, size_t size) {
  if (ftruncate(fileno(file), (off_t)size) != 0) return NULL;
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
  return memory == MAP_FAILED ? NULL : memory;
}

void pages_release(void *memory, size_t size) {
  munmap(memory, size);
}

size_t pages_size(void) {
  return (size_t)sysconf(_SC_PAGESIZE);
}

bool pages_protect(void *memory, size_t size, PagesAccess access) {
  static const int rights[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
  return mprotect(memory, size, rights[access]) == 0;
}

void pages_retire(void *memory, size_t size) {
  madvise(memory, size, MADV_DONTNEED);
  pages_protect(memory, size, PAGES_CLOSED);
}
