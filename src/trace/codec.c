// A number is zigzagged (0, -1, 1, -2, ... become 0, 1, 2, 3, ...), then written seven bits a byte,
// lowest first, with the top bit set on all but the last.
#include "trace/codec.h"

#include <string.h>

#include "base/utf8.h"

enum { LONGEST_NUMBER = 10 };

static int pack(int64_t number, char bytes[LONGEST_NUMBER]) {
  uint64_t bits = number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
  int size = 0;
  for (; bits >= 0x80; bits >>= 7) bytes[size++] = (char)(bits | 0x80);
  bytes[size++] = (char)bits;
  return size;
}

static int give_up(Codec *codec) {
  codec->damaged = true;
  return 0;
}

static int64_t read_number(Codec *codec) {
  if (codec->damaged || codec->next == codec->end) return 0;
  uint64_t bits = 0;
  for (int shift = 0; shift < 64 && codec->next < codec->end; shift += 7) {
    unsigned char byte = *codec->next++;
    bits |= (uint64_t)(byte & 0x7F) << shift;
    if (byte < 0x80) return (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
  }
  return give_up(codec);
}

int64_t codec_long_number(Codec *codec, int64_t number) {
  if (codec->reading) return read_number(codec);
  char bytes[LONGEST_NUMBER];
  text_append_bytes(&codec->written, bytes, (size_t)pack(number, bytes));
  return number;
}

int codec_count(Codec *codec, int count) {
  int64_t coded = codec_number(codec, count);
  if (codec->reading && (coded < 0 || coded > codec->end - codec->next)) return give_up(codec);
  return (int)coded;
}

// The count includes the string's zero byte, so that 0 can mean NULL.
static const char *code_bytes(Codec *codec, const char *string) {
  size_t size = (size_t)codec_count(codec, string ? (int)strlen(string) + 1 : 0);
  if (!codec->reading) {
    text_append_bytes(&codec->written, string, size);
    return string;
  }
  if (!size) return NULL;
  const char *start = (const char *)codec->next;
  codec->next += size;
  if (start[size - 1] == '\0') return start;
  give_up(codec);
  return NULL;
}

const char *codec_string(Codec *codec, const char *string) {
  const char *coded = code_bytes(codec, string);
  return codec->reading && coded ? utf8_repaired(codec->arena, coded) : coded;
}

const char *codec_raw_string(Codec *codec, const char *string) {
  const char *coded = code_bytes(codec, string);
  return codec->reading ? arena_strdup(codec->arena, coded) : coded;
}

static void read_record(Codec *codec, void *record, CodecFields fields) {
  int size = codec_count(codec, 0);
  const unsigned char *outer_end = codec->end;
  codec->end = codec->next + size;
  fields(codec, record);
  codec->next = codec->end;
  codec->end = outer_end;
}

static void write_record(Codec *codec, void *record, CodecFields fields) {
  int start = codec->written.length;
  fields(codec, record);
  int size = codec->written.length - start;
  char prefix[LONGEST_NUMBER];
  size_t prefix_size = (size_t)pack(size, prefix);
  text_append_bytes(&codec->written, prefix, prefix_size);
  char *bytes = codec->written.bytes + start;
  memmove(bytes + prefix_size, bytes, (size_t)size);
  memcpy(bytes, prefix, prefix_size);
}

void codec_record(Codec *codec, void *record, CodecFields fields) {
  (codec->reading ? read_record : write_record)(codec, record, fields);
}
