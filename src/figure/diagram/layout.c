#include "figure/diagram/layout.h"

#include <math.h>

// Shares of a cell.
static const float TEXT_PADDING = 0.14F, SPARE_TEXT_PADDING = 0.1F, STRIP_MARGIN = 0.3F;
// In sizes of a label.
static const float MOST_STRIP_MARGIN = 0.55F, FIRST_HEADER_LINE = 1.05F, HEADER_LINE = 1.2F,
                   BREAK_HEIGHT = 1.5F, SPARE_BRACKET_ROOM = 1.6F, SPARE_LABEL_PADDING = 0.3F;

float layout_content_width(const Diagram *diagram) {
  return diagram->pitch * diagram->column_starts[diagram->graph->columns];
}

float layout_pitches_in_sight(const Diagram *diagram) {
  const float *starts = diagram->column_starts;
  int columns = diagram->graph->columns, count = diagram->options.columns_in_sight;
  if (count == 0 || count >= columns) return starts[columns];
  float widest = starts[columns] - starts[columns - count];
  for (int first = 0; first + count < columns; first += count)
    widest = fmaxf(widest, starts[first + count - 1] + 1 - starts[first]);
  return widest;
}

float layout_text_room(const Diagram *diagram, float cell_width) {
  return cell_width -
         fmaxf(2, (diagram->options.is_spare ? SPARE_TEXT_PADDING : TEXT_PADDING) * cell_width);
}

float layout_bracket_room(const Diagram *diagram) {
  return diagram->label_size * (diagram->options.is_spare ? SPARE_BRACKET_ROOM : BRACKET_ROOM);
}

float layout_label_padding(const Diagram *diagram) {
  return diagram->label_size * (diagram->options.is_spare ? SPARE_LABEL_PADDING : LABEL_PADDING);
}

float layout_small_text(const Diagram *diagram, float share) {
  return legible_label(&diagram->options, share * diagram->label_size);
}

float layout_callout_text(const Diagram *diagram) {
  return fmaxf(diagram->label_size, legible_number(&diagram->options));
}

float layout_strip_margin(const Diagram *diagram) {
  return fminf(STRIP_MARGIN * diagram->cell_height, MOST_STRIP_MARGIN * diagram->label_size);
}

float layout_header_line(const Diagram *diagram, int line) {
  return diagram->grid.y - diagram->label_size * (FIRST_HEADER_LINE + HEADER_LINE * (float)line);
}

bool layout_is_top_group(const Diagram *diagram, const CellGroup *group) {
  return diagram->has_top_groups && group->first_strip == diagram->graph->first_strip[0];
}

bool layout_header_covers(const Diagram *diagram, int strip) {
  return diagram->has_top_groups && strip <= diagram->graph->groups.items[0].last_strip;
}

static bool misleads_at(const Diagram *diagram, int strip, const Buffer *buffer, int at) {
  const Placement *placement = diagram->graph->strips.items[strip].layers[0].placement;
  float column = placement->columns[at];
  if (buffer->shape[0]) return true;
  return !layout_header_covers(diagram, strip) &&
         (column != floorf(column) || buffer_true_index(buffer, placement->indices[at]) !=
                                          graph_column_index(diagram->graph, (int)column));
}

bool layout_header_misleads(const Diagram *diagram, int strip) {
  StripBuffer layer = diagram->graph->strips.items[strip].layers[0];
  const Buffer *buffer = &diagram->analysis->trace->buffers.items[layer.buffer];
  int last = layer.placement->count - 1;
  return !buffer->rows && buffer_period(buffer) > 1 && last >= 0 &&
         (misleads_at(diagram, strip, buffer, last) ||
          (buffer->indices && misleads_at(diagram, strip, buffer, 0)));
}

float layout_break_height(const Diagram *diagram) {
  return BREAK_HEIGHT * diagram->label_size;
}

int layout_end_of_sight(const Diagram *diagram, int first) {
  const StripLayout *strips = diagram->strips;
  int count = diagram->graph->strips.count, end = first + 1;
  if (diagram->content_height <= diagram->grid.height + SLACK) return count;
  float room = diagram->grid.height - strips[diagram->pinned_end].top - diagram->cell_height -
               layout_break_height(diagram) * (first > diagram->pinned_end ? 2 : 1);
  while (end < count && strips[end].top - strips[first].top <= room) end++;
  return end;
}

float layout_scroll_of(const Diagram *diagram, int first) {
  return diagram->strips[first].top - diagram->strips[diagram->pinned_end].top;
}

Point layout_pan_limit(const Diagram *diagram) {
  float beyond = layout_content_width(diagram) - diagram->grid.width;
  return (Point){beyond > SLACK ? beyond : 0, layout_scroll_of(diagram, diagram->last_top)};
}
