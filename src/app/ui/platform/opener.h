// Handing a file or a folder to the program that the user's system has for it.
#pragma once

#include "base/error.h"

// `path` is absolute.
bool opener_open(const char *path, Error *error);
// A web or mail address.
bool opener_open_address(const char *address, Error *error);
