#include "base/platform/library.h"

#include <dlfcn.h>
#include <link.h>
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

typedef struct {
  const char *library;
  LibrarySpan span;
} SpanSearch;

static int measure(struct dl_phdr_info *loaded, size_t size, void *data) {
  (void)size;
  SpanSearch *search = data;
  if (strcmp(loaded->dlpi_name, search->library) != 0) return 0;
  search->span.start = loaded->dlpi_addr;
  for (int i = 0; i < loaded->dlpi_phnum; i++) {
    uint64_t end = loaded->dlpi_addr + loaded->dlpi_phdr[i].p_vaddr + loaded->dlpi_phdr[i].p_memsz;
    if (end > search->span.end) search->span.end = end;
  }
  return 1;
}

LibrarySpan library_span(const char *library) {
  SpanSearch search = {.library = library};
  dl_iterate_phdr(measure, &search);
  return search.span;
}

const char *library_function_name(uint64_t address) {
  Dl_info found;
  return dladdr(pointer_at(address), &found) && found.dli_sname ? found.dli_sname : "";
}
