// A class's marks as files. The path's ending is the format: .csv, .html, or .json for Gradescope.
#pragma once

#include "base/text.h"
#include "marking/marking.h"

typedef struct {
  const char *ending;
  bool draws;
  void (*write)(Text *text, const Marks *marks);
} ReportFormat;

const ReportFormat *report_format_of(const char *path, Error *error);  // NULL for no such ending.
