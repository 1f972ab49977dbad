#include "lesson/address.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"

static bool is_escape(const char *at) {
  return at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
}

const char *address_of_link(Arena *arena, const char *target) {
  static const char *const SCHEMES[] = {"http://", "https://", "mailto:"};
  bool is_allowed = false;
  for (int i = 0; i < COUNT_OF(SCHEMES); i++)
    is_allowed |= text_search(target, SCHEMES[i]) == target;
  if (!is_allowed) return NULL;
  Text address = {.arena = arena};
  for (const char *at = target; *at; at++) {
    unsigned char byte = (unsigned char)*at;
    bool is_plain = (byte < 0x80 && isalnum(byte)) || strchr("-._~:/?#@!&()*+,;=", byte);
    text_printf(&address, is_plain || is_escape(at) ? "%c" : "%%%02X", byte);
  }
  return text_string(&address);
}

const char *address_decoded(Arena *arena, const char *target) {
  Text name = {.arena = arena};
  for (const char *at = target; *at; at++) {
    char byte = is_escape(at) ? (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : '\0';
    text_append_bytes(&name, byte ? &byte : at, 1);
    if (byte) at += 2;
  }
  return text_string(&name);
}
