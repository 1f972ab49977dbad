// The marks as one web page that needs nothing else: a table, and then each failure, drawn.
#pragma once

#include "base/text.h"
#include "marking/marking.h"

void report_page_write(Text *page, const Marks *marks);
