#include "runtime/closed_pages.h"

#include <assert.h>

#include "base/address.h"
#include "runtime/order.h"

static AddressSpan closed[ORDER_MOST_USES];
static int count;

void closed_pages_add(AddressSpan span, PagesAccess access) {
  assert(count < COUNT_OF(closed));
  if (pages_protect(pointer_at(span.start), span.end - span.start, access)) closed[count++] = span;
}

void closed_pages_open(void) {
  for (int i = 0; i < count; i++)
    pages_protect(pointer_at(closed[i].start), closed[i].end - closed[i].start, PAGES_OPEN);
  count = 0;
}
