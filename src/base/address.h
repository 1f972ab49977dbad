// Pointers as numbers, for code that is handed addresses which it may not be able to follow.
#pragma once

#include <stdint.h>

static inline uint64_t address_of(const void *pointer) {
  return (uintptr_t)pointer;
}

static inline void *pointer_at(uint64_t address) {
  return (void *)(uintptr_t)address;  // NOLINT(performance-no-int-to-ptr)
}
