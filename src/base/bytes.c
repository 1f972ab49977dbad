#include "base/bytes.h"

#include <string.h>

uint64_t bytes_take(Bytes *bytes, int count) {
  uint64_t number = 0;
  for (int i = 0; i < count && bytes->at < bytes->end; i++)
    number |= (uint64_t)*bytes->at++ << 8 * i;
  return number;
}

uint64_t bytes_take_leb(Bytes *bytes) {
  uint64_t number = 0;
  for (uint64_t shift = 0;; shift += 7) {
    uint64_t byte = bytes_take(bytes, 1);
    if (shift < 64) number |= (byte & 127) << shift;
    if (byte < 128) return number;
  }
}

uint64_t bytes_take_signed_leb(Bytes *bytes) {
  const unsigned char *start = bytes->at;
  uint64_t number = bytes_take_leb(bytes), bits = 7 * (uint64_t)(bytes->at - start);
  return bits && bits < 64 && number >> (bits - 1) ? number | UINT64_MAX << bits : number;
}

const char *bytes_take_string(Bytes *bytes) {
  const unsigned char *zero = memchr(bytes->at, 0, (size_t)(bytes->end - bytes->at));
  return zero ? (const char *)bytes_split(bytes, (uint64_t)(zero - bytes->at) + 1).at : NULL;
}

Bytes bytes_split(Bytes *bytes, uint64_t count) {
  Bytes first = *bytes;
  if (count < (uint64_t)(bytes->end - bytes->at)) first.end = first.at + count;
  bytes->at = first.end;
  return first;
}

Bytes bytes_part(Bytes whole, uint64_t offset, uint64_t count) {
  bytes_split(&whole, offset);
  return bytes_split(&whole, count);
}

void bytes_copy(Bytes whole, uint64_t offset, void *to, size_t size) {
  Bytes part = bytes_part(whole, offset, size);
  memcpy(to, part.at, (size_t)(part.end - part.at));
}
