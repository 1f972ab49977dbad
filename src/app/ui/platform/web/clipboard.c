// A page sees the clipboard only as the user pastes. It hands that over, and then presses Ctrl+V.
#include "app/ui/platform/clipboard.h"

#include <emscripten/em_macros.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform/web/page.h"
#include "base/utf8.h"

static char *pasted;

EMSCRIPTEN_KEEPALIVE void web_paste(const char *text);
void web_paste(const char *text) {
  free(pasted);
  pasted = strdup(text);
}

void clipboard_set(const char *text) {
  page_copy(text);
}

const char *clipboard_text(Arena *arena) {
  return utf8_repaired(arena, pasted ? pasted : "");
}
