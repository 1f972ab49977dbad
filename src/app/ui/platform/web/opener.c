#include "app/ui/platform/opener.h"

#include "base/platform/web/page.h"

bool opener_open(const char *path, Error *error) {
  return error_set(error, ERROR_MACHINE, "a browser cannot open %s in another program", path);
}

bool opener_open_address(const char *address, Error *error) {
  (void)error;
  page_visit(address);
  return true;
}
