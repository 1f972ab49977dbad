#include "base/platform/host.h"

bool host_is_browser(void) {
  return false;
}

bool host_choose_file(void) {
  return false;
}
