#include <link.h>
#include <string.h>

#include "base/platform/library.h"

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
