#include "base/platform/pages.h"

#include <sys/mman.h>

// MAP_STACK keeps out huge pages, which would make one touched byte cost 2 MiB.
void *pages_reserve(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

void pages_release(void *memory, size_t size) {
  munmap(memory, size);
}
