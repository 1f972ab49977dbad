#include "base/platform/host.h"

#include "base/platform/web/page.h"

bool host_is_browser(void) {
  return true;
}

bool host_choose_file(void) {
  page_choose_file();
  return true;
}
