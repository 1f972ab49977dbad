// Numbers, strings and records as bytes. Each function writes or reads, as the codec is set, so a
// format is described once for both directions.
//
// A record starts with its size. A reader takes fields that a record lacks as zero, and skips those
// that it does not know, so fields can be added at a record's end without a new version.
#pragma once

#include "base/text.h"

typedef struct {
  Arena *arena;
  bool reading;
  Text written;
  const unsigned char *next, *end;  // What is left of the record being read.
  bool damaged;                     // After that, everything reads as zero.
} Codec;

// Each returns what it was given when writing, and what was read when reading.
int64_t codec_long_number(Codec *codec, int64_t number);

// Most numbers of a large run take one byte, so that case is inline.
static inline int64_t codec_number(Codec *codec, int64_t number) {
  Text *text = &codec->written;
  if (codec->reading && !codec->damaged && codec->next < codec->end && !(*codec->next & 0x81))
    return *codec->next++ >> 1;
  if (codec->reading || number < 0 || number > 63 || text->length + 1 >= text->capacity)
    return codec_long_number(codec, number);
  text->bytes[text->length++] = (char)(number << 1);
  return number;
}

// Of items that follow, each of at least a byte: no file can ask for much more memory than its
// size.
int codec_count(Codec *codec, int count);
const char *codec_string(Codec *codec, const char *string);  // May be NULL.
// The same, but control characters and bytes that are not UTF-8 are read as they were written.
const char *codec_raw_string(Codec *codec, const char *string);

typedef void (*CodecFields)(Codec *codec, void *record);
void codec_record(Codec *codec, void *record, CodecFields fields);

// What is being written may be shared with other threads, so these assign only when reading.
#define CODEC_NUMBER(codec, field)              \
  do {                                          \
    int64_t coded = codec_number(codec, field); \
    if ((codec)->reading) (field) = coded;      \
  } while (0)

#define CODEC_STRING(codec, field)                  \
  do {                                              \
    const char *coded = codec_string(codec, field); \
    if ((codec)->reading) (field) = coded;          \
  } while (0)

// The count of an ARRAY, with room for its items when reading.
#define CODEC_ARRAY_COUNT(codec, array)                                                 \
  do {                                                                                  \
    int coded = codec_count(codec, (array).count);                                      \
    if (!(codec)->reading) break;                                                       \
    (array).items = arena_alloc((codec)->arena, sizeof *(array).items * (size_t)coded); \
    (array).count = (array).capacity = coded;                                           \
  } while (0)

#define CODEC_RECORDS(codec, array, fields)                                                 \
  do {                                                                                      \
    CODEC_ARRAY_COUNT(codec, array);                                                        \
    for (int i = 0; i < (array).count; i++) codec_record(codec, &(array).items[i], fields); \
  } while (0)
