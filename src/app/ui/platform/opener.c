#include "app/ui/platform/opener.h"

#include <SDL.h>
#include <ctype.h>

#include "base/text.h"

bool opener_open(const char *path, Error *error) {
  Text url = {.arena = arena_new()};
  text_append(&url, *path == '/' ? "file://" : "file:///");
  for (const unsigned char *at = (const unsigned char *)path; *at; at++)
    text_printf(&url, (*at < 0x80 && isalnum(*at)) || strchr("/:._-~", *at) ? "%c" : "%%%02X", *at);
  bool opened = SDL_OpenURL(text_string(&url)) == 0;
  arena_free(url.arena);
  return opened || error_set(error, ERROR_MACHINE, "Cannot open %s: %s", path, SDL_GetError());
}

bool opener_open_address(const char *address, Error *error) {
  return SDL_OpenURL(address) == 0 ||
         error_set(error, ERROR_MACHINE, "Cannot open %s: %s", address, SDL_GetError());
}
