// A page's memory cannot be mapped, shared or protected.
#include "base/platform/pages.h"

#include <errno.h>
#include <stdlib.h>

void *pages_reserve(size_t size) {
  return calloc(1, size);
}

void *pages_reserve_unset(size_t size) {
  return malloc(size);
}

void *pages_share(FILE *file, size_t size) {
  (void)file, (void)size;
  errno = ENOSYS;
  return NULL;
}

void pages_release(void *memory, size_t size) {
  (void)size;
  free(memory);
}
