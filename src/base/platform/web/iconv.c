// The C library's iconv has 125 KB of tables that the browser has too. This one converts a whole
// text at once, to UTF-8, and has room enough: that is all that upsweep asks.
#include <errno.h>
#include <iconv.h>

#include "base/platform/web/page.h"

iconv_t iconv_open(const char *to, const char *from) {
  (void)to;
  return (iconv_t)from;
}

size_t iconv(iconv_t encoding, char **from, size_t *unread, char **to, size_t *room) {
  int size = page_decode(encoding, *from, (int)*unread, *to, (int)*room);
  if (size < 0) {
    errno = EILSEQ;
    return (size_t)-1;
  }
  *from += *unread;
  *unread = 0;
  *to += size;
  *room -= (size_t)size;
  return 0;
}

int iconv_close(iconv_t encoding) {
  (void)encoding;
  return 0;
}
