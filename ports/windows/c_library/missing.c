#include "missing.h"

#include <math.h>
#include <string.h>

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size) {
  for (size_t at = 0; at + part_size <= size; at++)
    if (memcmp((const char *)bytes + at, part, part_size) == 0) return (char *)bytes + at;
  return NULL;
}

void *memrchr(const void *bytes, int byte, size_t size) {
  while (size--)
    if (((const char *)bytes)[size] == (char)byte) return (char *)bytes + size;
  return NULL;
}

double lgamma_r(double x, int *sign) {
  *sign = x < 0 && fmod(floor(x), 2) != 0 ? -1 : 1;
  return lgamma(x);
}

char *stpcpy(char *to, const char *from) {
  size_t length = strlen(from);
  return (char *)memcpy(to, from, length + 1) + length;
}

char *strcasestr(const char *text, const char *part) {
  for (size_t length = strlen(part); _strnicmp(text, part, length) != 0; text++)
    if (!*text) return NULL;
  return (char *)text;
}
