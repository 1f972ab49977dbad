// Each cell's writes in order, so that any step's contents can be looked up without storing them.
#include "analysis/stages.h"

static int cell_number(const Analysis *analysis, Cell cell) {
  return analysis->buffer_first_cell[cell.buffer] + cell.index;
}

void stage_history(AnalysisBuild *build) {
  Analysis *analysis = build->analysis;
  const Trace *trace = build->trace;
  int cells = 0;
  analysis->buffer_first_cell = ARENA_ARRAY(build->arena, int, trace->buffers.count);
  for (int i = 0; i < trace->buffers.count; i++) {
    analysis->buffer_first_cell[i] = cells;
    cells += trace->buffers.items[i].length;
  }

  int *written = ARENA_ARRAY(build->scratch, int, analysis->writes.count);
  for (int i = 0; i < analysis->writes.count; i++)
    written[i] = cell_number(analysis, analysis->writes.items[i].cell);
  analysis->history = grouping_of(build->arena, written, 0, analysis->writes.count, cells);
}

int analysis_write_at(const Analysis *analysis, Cell cell, int step) {
  const Trace *trace = analysis->trace;
  if (!analysis->history.starts || cell.buffer < 0 || cell.buffer >= trace->buffers.count ||
      cell.index < 0 || cell.index >= trace->buffers.items[cell.buffer].length)
    return -1;
  const int *starts = &analysis->history.starts[cell_number(analysis, cell)];
  int low = starts[0], high = starts[1];
  while (low < high) {
    int middle = (low + high) / 2;
    if (analysis->writes.items[analysis->history.members[middle]].step <= step)
      low = middle + 1;
    else
      high = middle;
  }
  return low > starts[0] ? analysis->history.members[low - 1] : -1;
}

Value analysis_value_at(const Analysis *analysis, Cell cell, int step) {
  int write = analysis_write_at(analysis, cell, step);
  return write < 0 ? (Value){0} : analysis->writes.items[write].value;
}

bool analysis_has_garbage(const Analysis *analysis) {
  for (int i = 0; i < analysis->writes.count; i++)
    if (analysis->writes.items[i].value.type == VALUE_NONE) return true;
  return false;
}
