// Reads little-endian numbers from a stretch of bytes. Past its end it gives zeros.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const unsigned char *at, *end;
} Bytes;

// Copies as much of that part as there is.
void bytes_copy(Bytes whole, uint64_t offset, void *to, size_t size);
uint64_t bytes_take(Bytes *bytes, int count);  // At most 8.
// DWARF's LEB128, which has seven bits in each byte.
uint64_t bytes_take_leb(Bytes *bytes);
uint64_t bytes_take_signed_leb(Bytes *bytes);
const char *bytes_take_string(Bytes *bytes);  // NULL if it has no end.
// Takes as many of the next `count` as there are.
Bytes bytes_split(Bytes *bytes, uint64_t count);
Bytes bytes_part(Bytes whole, uint64_t offset, uint64_t count);
