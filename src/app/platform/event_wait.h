// Sleeping until SDL has an event for the one window.
#pragma once

#include <SDL.h>

void event_wait_open(SDL_Window *window);
void event_wait_close(void);
void event_wait(int milliseconds);  // -1 for no limit.
void event_wait_interrupt(void);    // After pushing an event, on any thread.
