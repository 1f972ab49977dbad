// From SDL's events to inputs.
#pragma once

#include <SDL.h>

#include "app/ui/input.h"

// `scale` is SDL's coordinates to a unit. Frees what the event owns.
Input events_translate(Arena *arena, const SDL_Event *event, float scale);
