// The size of cells. The width decides how large a number can be and the height whether all
// strips fit; when they do not, the strips scroll rather than let numbers get too small to read.
#include <math.h>

#include "figure/diagram/fitting.h"

// Text sizes.
static const float SMALLEST_TEXT = 7.5F, COMFORTABLE_TEXT = 11, LARGEST_TEXT = 64;
// As shares of a cell's height.
static const float TEXT_SHARE = 0.62F, PLAIN_GAP = 0.42F, LEAST_GAP = 0.8F, ROOMY_GAP = 1.3F,
                   MOST_GAP = 2.6F, LEAST_EXCERPT_GAP = 1.15F;
static const float SLIDE_TEXT_SHARE = 0.7F, SPARE_CELL_WIDTH = 0.93F;
static const float WIDEST_PITCH = 132, ROOMY_PITCH = 56, ROOMY_PLAIN_GAP = 84;
static const float FLATTEST_PITCH = 3.4F;  // In heights of a cell.
static const float LOWEST_COLOR_CELL = 9, HIGHEST_COLOR_CELL = 20;
static const float LABELLED_COLOR_CELL = 0.72F;  // In sizes of a label.
// Shares of a gap with wires, by what crosses it.
static const float TABLE_GAP = 0.45F, STRAIGHT_GAP = 0.6F, ADDRESSED_GAP = 1.8F, EMPTY_GAP = 0.5F;
// A cell's width in pitches, and its text's size and its height in widths.
static const float CELL_WIDTH = 0.87F, CELL_WIDTH_WITH_GUTTERS = 0.8F, AIRY_TEXT = 0.48F,
                   MOST_TEXT = 0.75F, TALLEST_CELL = 0.5F;
// In heights of a cell: the room beside its text, and the width of a tree's node.
static const float SIDE_PADDING = 0.7F, NODE_WIDTH = 1.1F;
// In sizes of the text.
static const float HIGHEST_CELL = 2.1F, CRAWLING_PITCH = 1.4F, LEAST_CRAWLING_TEXT_WIDTH = 1.8F;
// Factors: text that scrolls is larger, and so are a page's cells and gaps.
static const float SCROLLING_GROWTH = 1.4F, PAGE_GROWTH = 1.4F, PAGE_GAP_GROWTH = 1.5F,
                   TOO_SMALL = 0.88F, WORTH_SCROLLING = 1.3F, SPARE_PITCH = 1.3F,
                   COLOR_CELL_SHARE = 0.8F;

enum { MOST_COLUMNS_FOR_FEW = 64 };

// What a run of strips needs: heights of a cell, gaps with wires in them, and fixed room.
typedef struct {
  float cells, gaps, fixed;
} Stack;

// The words of a program's fault need room under its array.
static bool has_fault_in(const Analysis *analysis, int buffer) {
  for (int i = 0; i < analysis->findings.count; i++)
    if (analysis->findings.items[i].fault && analysis->findings.items[i].cell.buffer == buffer)
      return true;
  return false;
}

// A strip's share of a gap with wires. A table's rows keep close, to read as one table.
static float gap_weight(const Diagram *diagram, int index) {
  const Strip *strip = &diagram->graph->strips.items[index], *above = strip - 1;
  bool continues_table = strip->table_row > 0 && above->step == strip->step &&
                         above->layers[0].buffer == strip->layers[0].buffer;
  // A page's result stays at one height, whatever its wires.
  bool is_result = diagram->graph->view == VIEW_STEP && above->kind == STRIP_REPEATED &&
                   strip->kind == STRIP_WRITTEN;
  if (is_result && !strip->is_addressed) return 1;
  if (strip->fold && strip->wire_count && !strip->is_only_bus && !strip->is_straight)
    return ADDRESSED_GAP;
  if (strip->wire_count)
    return continues_table       ? TABLE_GAP
           : strip->is_straight  ? STRAIGHT_GAP
           : strip->is_addressed ? ADDRESSED_GAP
                                 : 1;
  if (continues_table) return 0;
  if (has_fault_in(diagram->analysis, above->layers[0].buffer)) return EMPTY_GAP;
  return strip->step != above->step || strip->table_row >= 0 || above->table_row >= 0 ? EMPTY_GAP
                                                                                      : 0;
}

// An excerpt is there to be read, so it scrolls before its arrows are squeezed.
static float least_gap(const Diagram *diagram) {
  return diagram->excerpt && diagram->graph->view != VIEW_STEP ? LEAST_EXCERPT_GAP : LEAST_GAP;
}

static Stack stack_of(const Diagram *diagram, int first, int end) {
  Stack stack = {0};
  for (int s = first; s < end; s++) {
    stack.cells += s == first ? 1 : 1 + PLAIN_GAP;
    stack.gaps += s == first ? 0 : gap_weight(diagram, s);
    stack.fixed += diagram->index_line;
    stack.fixed += diagram->strips[s].has_footer ? diagram->footer_height : 0;
  }
  return stack;
}

static float cell_height_for(Stack stack, float height, float gap) {
  return (height - stack.fixed) / fmaxf(stack.cells + stack.gaps * (gap - PLAIN_GAP), 1);
}

// The height of a cell at which every strip, or every page's strips, fit with gaps of `gap`.
static float fitting_cell_height(const Diagram *diagram, float height, float gap) {
  const Graph *graph = diagram->graph;
  if (graph->view != VIEW_STEP)
    return cell_height_for(stack_of(diagram, graph->first_strip[0], graph->strips.count), height,
                           gap);
  float least = height;
  for (int step = 0; step < diagram->analysis->steps.count; step++) {
    Stack page = stack_of(diagram, graph->first_strip[step], graph->first_strip[step + 1]);
    least = fminf(least, cell_height_for(page, height, gap));
  }
  return fmaxf(least, 1);
}

static float least_text_size(const Diagram *diagram) {
  return fmaxf(fmaxf(diagram->options.minimum_text, COMFORTABLE_TEXT),
               fmaxf(diagram->excerpt_text, legible_number(&diagram->options)));
}

static float text_share(const Diagram *diagram) {
  return diagram->options.least_label > 0 ? SLIDE_TEXT_SHARE : TEXT_SHARE;
}

static float cell_share(const Diagram *diagram) {
  if (diagram->graph->uses_gutters) return CELL_WIDTH_WITH_GUTTERS;
  return diagram->options.is_spare ? SPARE_CELL_WIDTH : CELL_WIDTH;
}

// Long numbers are shortened before short ones are given up, and single digits get some air.
static float text_size_for_width(const Diagram *diagram) {
  float room = layout_text_room(diagram, diagram->cell_width), widest = diagram->widest_text;
  float least = least_text_size(diagram), size = room / widest;
  if (widest > diagram->measure("−000000", FONT_BOLD, 1)) {
    size = fmaxf(size, fminf(room / diagram->measure("≈−0.0e0", FONT_BOLD, 1), least));
    size = fmaxf(size, fminf(room / diagram->measure("≈0e0", FONT_BOLD, 1), COMFORTABLE_TEXT));
  }
  float airy = fmaxf(AIRY_TEXT * diagram->cell_width, least);
  float largest = diagram->options.maximum_text > 0 ? diagram->options.maximum_text * diagram->zoom
                                                    : LARGEST_TEXT;
  return fminf(fminf(size, largest), fminf(airy, MOST_TEXT * diagram->cell_width));
}

// Once there is scrolling anyway, numbers can be a little larger than the least.
static float scrolling_text_size(const Diagram *diagram) {
  float least = least_text_size(diagram);
  return fmaxf(least, fminf(SCROLLING_GROWTH * least, fminf(18, diagram->area.height / 19)));
}

// Arrows give up some room before the numbers get small, and then the strips scroll: sooner if
// the cells are wide enough to gain much by it.
static float text_size_for_height(const Diagram *diagram, float roomy, float tight) {
  float least = least_text_size(diagram);
  float size = fmaxf(roomy * TEXT_SHARE, fminf(tight * text_share(diagram), fmaxf(least, 15)));
  bool is_small =
      size < fmaxf(diagram->options.minimum_text, TOO_SMALL * least) ||
      size < legible_number(&diagram->options) ||
      (size < COMFORTABLE_TEXT && text_size_for_width(diagram) > WORTH_SCROLLING * size);
  return is_small && diagram->graph->view != VIEW_STEP ? scrolling_text_size(diagram) : size;
}

static void set_pitch(Diagram *diagram, float pitch) {
  diagram->pitch = pitch;
  diagram->cell_width = pitch * cell_share(diagram);
}

// Wide, flat cells would make the arrows shallow, and a tree's nodes are as round as they can be.
static void trim_width(Diagram *diagram) {
  float needed = diagram->widest_text * diagram->text_size + SIDE_PADDING * diagram->cell_height;
  if (diagram->zoom == 1 && diagram->shared_pitch == 0)
    set_pitch(diagram, fminf(diagram->pitch,
                             fmaxf(FLATTEST_PITCH * diagram->cell_height, SPARE_PITCH * needed)));
  if (diagram->graph->view == VIEW_TREE)
    diagram->cell_width =
        fminf(diagram->cell_width, fmaxf(needed, NODE_WIDTH * diagram->cell_height));
}

// A few numbers in a large block would be a sliver, if all its cells were in sight.
static bool is_mostly_padding(const Graph *graph) {
  const Trace *trace = graph->analysis->trace;
  return graph->columns > MOST_COLUMNS_FOR_FEW && trace->input.count <= MOST_WIDE_COLUMNS &&
         trace->output.count <= MOST_WIDE_COLUMNS && !trace->input.rows;
}

float sizing_fit_cells(Diagram *diagram) {
  bool is_page = diagram->graph->view == VIEW_STEP;
  float fitted =
      fminf(diagram->grid.width / layout_pitches_in_sight(diagram),
            fmaxf(WIDEST_PITCH * (is_page ? PAGE_GROWTH : 1), 30 * diagram->widest_text));
  if (diagram->crawls || is_mostly_padding(diagram->graph))
    fitted = fmaxf(fitted, CRAWLING_PITCH * scrolling_text_size(diagram) *
                               fminf(fmaxf(diagram->widest_text, LEAST_CRAWLING_TEXT_WIDTH), 6));
  if (diagram->excerpt && diagram->graph != diagram->excerpt) fitted = diagram->excerpt_pitch;
  if (diagram->shared_pitch > 0) fitted = diagram->shared_pitch;
  set_pitch(diagram, fitted * diagram->zoom);
  float stretch = is_page ? 1 : fmaxf(1, diagram->pitch / fmaxf(fitted, ROOMY_PITCH));
  float height = diagram->grid.height * stretch;
  float roomy = fitting_cell_height(diagram, height, ROOMY_GAP);
  float tight = fitting_cell_height(diagram, height, least_gap(diagram));
  float text = fminf(text_size_for_width(diagram), text_size_for_height(diagram, roomy, tight));
  diagram->text_size = text >= fmaxf(SMALLEST_TEXT, legible_number(&diagram->options)) ? text : 0;
  if (diagram->text_size > 0) {
    diagram->cell_height =
        fmaxf(text / text_share(diagram),
              fminf(fminf(TALLEST_CELL * diagram->cell_width, HIGHEST_CELL * text), roomy));
    diagram->cell_height += diagram->index_line;
    trim_width(diagram);
  } else {
    // With its gap, a strip has room for its label.
    float lowest = fmaxf(LOWEST_COLOR_CELL, LABELLED_COLOR_CELL * diagram->options.least_label);
    if (is_page) lowest = fminf(tight, lowest);
    diagram->cell_height =
        fmaxf(lowest, fminf(COLOR_CELL_SHARE * roomy, HIGHEST_COLOR_CELL * (is_page ? 2 : 1)));
  }
  return height;
}

float sizing_least_width(const void *layout) {
  const Diagram *diagram = layout;
  float size = legible_number(&diagram->options), nominal = 4 * size;
  float cell = size * fmaxf(diagram->widest_text * nominal / layout_text_room(diagram, nominal),
                            1 / MOST_TEXT);
  return diagram->grid.x - diagram->left + diagram->right_margin +
         RIGHT_PADDING * diagram->label_size + SLACK +
         cell / cell_share(diagram) * diagram->column_starts[diagram->graph->columns];
}

float sizing_stack_strips(Diagram *diagram, int first, int end, float height) {
  Stack stack = stack_of(diagram, first, end);
  float cell = diagram->cell_height - (diagram->text_size > 0 ? diagram->index_line : 0);
  float plain = PLAIN_GAP * cell;
  float spare = (height - stack.fixed - stack.cells * cell) / fmaxf(stack.gaps, 1);
  float most =
      fmaxf(MOST_GAP * cell * (diagram->graph->view == VIEW_STEP ? PAGE_GAP_GROWTH : 1),
            diagram->graph->columns > MOST_WIDE_COLUMNS ? 2 * ROOMY_PLAIN_GAP : ROOMY_PLAIN_GAP);
  float gap = spare + plain < least_gap(diagram) * cell - 0.01F ? ROOMY_GAP * cell
                                                                : fminf(spare + plain, most);
  float y = 0;
  for (int s = first; s < end; s++) {
    StripLayout *strip = &diagram->strips[s];
    strip->gap = s == first ? 0 : plain + gap_weight(diagram, s) * (gap - plain);
    strip->top = y + strip->gap;
    y = strip->top + diagram->cell_height +
        (diagram->strips[s].has_footer ? diagram->footer_height : 0);
  }
  return y;
}
