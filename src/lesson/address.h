// The targets of Markdown's links and pictures.
#pragma once

#include "base/arena.h"

// A web or mail address, with all that is not plain ASCII written as %XX. NULL for anything else: a
// lesson is passed around, and a click in it must not start a program or open a file.
const char *address_of_link(Arena *arena, const char *target);
// "my%20plot.png" is "my plot.png".
const char *address_decoded(Arena *arena, const char *target);
