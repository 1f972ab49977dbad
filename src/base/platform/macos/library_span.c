#include <mach-o/dyld.h>
#include <mach-o/getsect.h>
#include <string.h>

#include "base/address.h"
#include "base/platform/library.h"

LibrarySpan library_span(const char *library) {
  for (uint32_t i = 0; i < _dyld_image_count(); i++) {
    if (strcmp(_dyld_get_image_name(i), library) != 0) continue;
    unsigned long size = 0;
    const void *code = getsegmentdata((const void *)_dyld_get_image_header(i), "__TEXT", &size);
    return (LibrarySpan){address_of(code), address_of(code) + size};
  }
  return (LibrarySpan){0};
}
