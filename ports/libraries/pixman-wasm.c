// In place of pixman-x86.c: Emscripten turns SSE2 into WebAssembly's own vector instructions.
#include "pixman-private.h"

pixman_implementation_t *_pixman_x86_get_implementations(pixman_implementation_t *fallback) {
  return _pixman_implementation_create_sse2(fallback);
}
