#include "base/platform/library.h"

#include <dlfcn.h>
#include <string.h>

#include "base/address.h"

LibraryFunction library_function(const char *library, const char *name, Error *error) {
  void *handle = dlopen(library, RTLD_NOW);
  void *symbol = handle ? dlsym(handle, name) : NULL;
  if (!symbol) error_set(error, ERROR_MACHINE, "%s", dlerror());
  LibraryFunction function;
  memcpy(&function, &symbol, sizeof function);
  return function;
}

bool library_load(const char *library, Error *error) {
  return dlopen(library, RTLD_NOW) || error_set(error, ERROR_MACHINE, "%s", dlerror());
}

const char *library_function_name(uint64_t address) {
  Dl_info found;
  return dladdr(pointer_at(address), &found) && found.dli_sname ? found.dli_sname : "";
}
