// Functions of a shared library that is loaded while the program runs. It stays loaded.
#pragma once

#include "base/error.h"

typedef void (*LibraryFunction)(void);

// NULL on failure. Cast the result to the function's real type.
LibraryFunction library_function(const char *library, const char *name, Error *error);
