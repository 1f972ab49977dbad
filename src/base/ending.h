// A file's kind is told by the end of its name, which Windows may give in capitals.
#pragma once

#include <stdbool.h>
#include <string.h>
#include <strings.h>

static inline bool has_ending(const char *path, const char *ending) {
  size_t length = strlen(path), ending_length = strlen(ending);
  return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}
