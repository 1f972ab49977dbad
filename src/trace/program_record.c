#include "trace/program_record.h"

#include <stddef.h>

static bool is_before(SourceLine a, SourceLine b) {
  return a.source != b.source ? a.source < b.source : a.line < b.line;
}

int fault_sorted_lines(const Fault *fault, SourceLine sorted[FAULT_MOST_LINES]) {
  for (int count = 0;; count++) {
    const SourceLine *next = NULL;
    for (const SourceLine *line = fault->lines; line < fault->lines + FAULT_MOST_LINES; line++)
      if (line->line && (!count || is_before(sorted[count - 1], *line)) &&
          (!next || is_before(*line, *next)))
        next = line;
    if (!next) return count;
    sorted[count] = *next;
  }
}

const Fault *program_first_fault(const ProgramRecord *record) {
  for (int i = 0; i < record->faults.count; i++)
    if (!record->faults.items[i].is_warning) return &record->faults.items[i];
  return NULL;
}
