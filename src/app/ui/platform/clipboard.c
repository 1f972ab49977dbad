#include "app/ui/platform/clipboard.h"

#include <SDL.h>

#include "base/utf8.h"

void clipboard_set(const char *text) {
  SDL_SetClipboardText(text);
}

const char *clipboard_text(Arena *arena) {
  char *clipboard = SDL_GetClipboardText();
  const char *text = utf8_repaired(arena, clipboard ? clipboard : "");
  SDL_free(clipboard);
  return text;
}
