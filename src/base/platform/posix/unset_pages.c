#include "base/platform/pages.h"

void *pages_reserve_unset(size_t size) {
  return pages_reserve(size);
}
