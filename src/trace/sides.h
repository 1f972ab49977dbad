// How many runs a comparison can have.
#pragma once

enum { MAX_SIDES = 4 };
