#include "app/ui/platform/opener.h"

bool opener_open(const char *path, Error *error) {
  return error_set(error, ERROR_MACHINE, "a browser cannot open %s in another program", path);
}
