#include "base/platform/library.h"

#include <dlfcn.h>
#include <string.h>

LibraryFunction library_function(const char *library, const char *name, Error *error) {
  void *handle = dlopen(library, RTLD_NOW);
  void *symbol = handle ? dlsym(handle, name) : NULL;
  if (!symbol) error_set(error, ERROR_MACHINE, "%s", dlerror());
  LibraryFunction function;
  memcpy(&function, &symbol, sizeof function);
  return function;
}
