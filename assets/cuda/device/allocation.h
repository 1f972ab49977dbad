// new and delete in a kernel. clang brings its own, but zig leaves that header out.
#pragma once

#ifndef __CLANG_CUDA_WRAPPERS_NEW
UPSWEEP_DEVICE void *operator new(size_t size) {
  return ::malloc(size ? size : 1);
}
UPSWEEP_DEVICE void *operator new[](size_t size) {
  return ::malloc(size ? size : 1);
}
UPSWEEP_DEVICE void *operator new(size_t, void *place) noexcept {
  return place;
}
UPSWEEP_DEVICE void *operator new[](size_t, void *place) noexcept {
  return place;
}
UPSWEEP_DEVICE void operator delete(void *memory) noexcept {
  ::free(memory);
}
UPSWEEP_DEVICE void operator delete[](void *memory) noexcept {
  ::free(memory);
}
UPSWEEP_DEVICE void operator delete(void *memory, size_t) noexcept {
  ::free(memory);
}
UPSWEEP_DEVICE void operator delete[](void *memory, size_t) noexcept {
  ::free(memory);
}
#endif
