// The pages that the host may not touch until it has waited for the device.
#pragma once

#include <stdint.h>

#include "base/platform/pages.h"

typedef struct {
  uint64_t start, end;
} AddressSpan;

void closed_pages_add(AddressSpan span, PagesAccess access);
void closed_pages_open(void);  // All of them.
