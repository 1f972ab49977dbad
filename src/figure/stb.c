#include <stdlib.h>

// Its JPEG code reads tables that a damaged file never fills in, and a PNG may unpack to any size.
// This is room for the largest picture that is allowed, at 16 bits a colour.
#define MOST_BYTES (600U << 20)
#define STBI_MALLOC(size) ((size) > MOST_BYTES ? NULL : calloc(1, size))
#define STBI_REALLOC(memory, size) ((size) > MOST_BYTES ? NULL : realloc(memory, size))
#define STBI_FREE(memory) free(memory)

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif

#include "figure/stb.h"
