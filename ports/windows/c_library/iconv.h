// As much of iconv as upsweep uses: a whole text at once, to UTF-8.
#pragma once

#include <stddef.h>

typedef const struct Encoding *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t encoding, char **from, size_t *unread, char **to, size_t *room);
int iconv_close(iconv_t encoding);
