// Memory straight from the system. It is zeroed, and costs nothing until it is touched.
#pragma once

#include <stddef.h>

void *pages_reserve(size_t size);  // NULL on failure, with the cause in errno.
void pages_release(void *memory, size_t size);
