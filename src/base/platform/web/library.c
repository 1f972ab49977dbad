// A page loads no library, and so finds no GPU's driver.
#include "base/platform/library.h"

#include <stddef.h>

bool library_load(const char *library, Error *error) {
  return error_set(error, ERROR_MACHINE, "a browser cannot load %s", library);
}

LibraryFunction library_function(const char *library, const char *name, Error *error) {
  (void)name;
  library_load(library, error);
  return NULL;
}
