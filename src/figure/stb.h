// The parts of stb_image and stb_image_write that are used. stb.c compiles them.
#pragma once

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_WRITE_NO_STDIO

#include <stb_image.h>
#include <stb_image_write.h>
