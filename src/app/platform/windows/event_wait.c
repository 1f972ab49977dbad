// Where SDL's own wait serves.
#include "app/platform/event_wait.h"

void event_wait_open(SDL_Window *window) {
  (void)window;
}

void event_wait_close(void) {}

void event_wait(int milliseconds) {
  SDL_WaitEventTimeout(NULL, milliseconds);
}

void event_wait_interrupt(void) {}
