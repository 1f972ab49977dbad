// Chooses every size. The width decides how large a number can be and the height whether all
// strips fit; when they do not, the strips scroll rather than let numbers get too small to read.
#include "figure/diagram/layout.h"

#include <math.h>

#include "base/integers.h"
#include "figure/diagram/cell_text.h"

// Text sizes.
static const float SMALLEST_TEXT = 7.5F, COMFORTABLE_TEXT = 11, LARGEST_TEXT = 64;
// As shares of a cell's height.
static const float TEXT_SHARE = 0.62F, PLAIN_GAP = 0.42F, LEAST_GAP = 0.8F, ROOMY_GAP = 1.3F,
                   MOST_GAP = 2.6F;
static const float GROUP_GAP = 0.16F, NARROW_GROUP_GAP = 0.5F;  // In pitches.
static const float WIDEST_PITCH = 132, ROOMY_PITCH = 56;
static const float FLATTEST_PITCH = 4;  // In heights of a cell.
static const float LOWEST_COLOR_CELL = 9, HIGHEST_COLOR_CELL = 20;
enum { MOST_MEASURED_WRITES = 1500, MOST_MEASURED_LABELS = 200, MOST_WIDE_COLUMNS = 24 };
enum { FEWEST_CRAWLING_STEPS = 24, MOST_CRAWLING_WRITES = 4, MOST_CENTERED_STRIPS = 4 };

static int first_strip(const Diagram *diagram) {
  return diagram->sheet->first_strip[0];
}

float layout_content_width(const Diagram *diagram) {
  return diagram->pitch * diagram->column_starts[diagram->sheet->columns];
}

float layout_text_room(float cell_width) {
  return cell_width - fmaxf(2, 0.14F * cell_width);
}

float layout_break_height(const Diagram *diagram) {
  return 1.5F * diagram->label_size;
}

// Columns stand a little apart where the first strips' groups meet.
static void space_columns(Arena *arena, Diagram *diagram) {
  const Sheet *sheet = diagram->sheet;
  float *starts = diagram->column_starts = ARENA_ARRAY(arena, float, sheet->columns + 1);
  for (int g = 1; g < sheet->groups.count; g++)
    if (sheet->groups.items[g].first_strip == sheet->groups.items[0].first_strip)
      starts[(int)sheet->groups.items[g].first_column] =
          sheet->columns > MOST_WIDE_COLUMNS ? NARROW_GROUP_GAP : GROUP_GAP;
  for (int c = 1; c <= sheet->columns; c++) starts[c] += starts[c - 1] + 1;
  diagram->has_top_groups = sheet->view == VIEW_ROWS && sheet->groups.count &&
                            sheet->groups.items[0].first_strip == first_strip(diagram);
}

// The widest text in any cell, at size 1. In a large run a sample and the extremes stand for all.
static float widest_cell_text(const Diagram *diagram) {
  const Analysis *analysis = diagram->analysis;
  Arena *scratch = arena_new();
  float widest = diagram->measure("0", FONT_BOLD, 1);
  int stride = analysis->writes.count / MOST_MEASURED_WRITES + 1, largest = 0;
  double largest_size = 0;
  for (int w = 0; w < analysis->writes.count; w++) {
    const Write *write = &analysis->writes.items[w];
    double size = fabs(value_number(write->value));
    if (cell_text_is_infinite(write) || !isfinite(size) || size <= largest_size) continue;
    largest_size = size;
    largest = w;
  }
  for (int w = largest % stride; w < analysis->writes.count; w += stride) {
    const char *text = cell_text(scratch, analysis, w, diagram->labels, 0);
    widest = fmaxf(widest, diagram->measure(text, FONT_BOLD, 1));
  }
  arena_free(scratch);
  return widest;
}

static float widest_label(const Diagram *diagram) {
  float widest =
      diagram->measure(diagram->sheet->view == VIEW_STEP ? "clear root" : "output", FONT_BOLD, 1);
  int count = diagram->sheet->strips.count;
  for (int s = first_strip(diagram); s < count; s++) {
    const StripLayout *strip = &diagram->strips[s];
    if (s > MOST_MEASURED_LABELS && s < count - MOST_MEASURED_LABELS && s % 16) continue;
    widest = fmaxf(widest, diagram->measure(strip->label, FONT_BOLD, 1));
    widest = fmaxf(widest, diagram->measure(strip->names, FONT_MONO, 0.86F));
  }
  return widest;
}

static bool has_brackets(const Diagram *diagram) {
  for (int s = first_strip(diagram); s < diagram->sheet->strips.count; s++)
    if (diagram->strips[s].bracketed) return true;
  return false;
}

static bool has_several_threads(const Trace *trace) {
  for (int i = 0; i < trace->launches.count; i++)
    if (trace->launches.items[i].blocks * trace->launches.items[i].threads > 1) return true;
  return false;
}

// Everything around the cells follows from the size of the labels.
static void lay_out_margins(Diagram *diagram, float label_em) {
  Rect area = diagram->area;
  float size = diagram->label_size, brackets = has_brackets(diagram) ? 2.3F * size : 0;
  diagram->label_width = fminf(label_em * size, 0.22F * area.width);
  diagram->left = area.x;
  diagram->label_right = area.x + brackets + 0.6F * size + diagram->label_width;
  diagram->header_height = size * (diagram->has_top_groups ? 4.1F : 1.6F);
  diagram->footer_height = 1.5F * size;
  bool has_room = area.height > 19 * size;
  diagram->threads_height =
      has_room && has_several_threads(diagram->analysis->trace) ? 2.8F * size : 0;
  float x = diagram->label_right + 0.7F * size;
  float height = area.height - diagram->header_height - diagram->threads_height - 0.7F * size;
  diagram->grid = (Rect){x, area.y + diagram->header_height,
                         fmaxf(rect_right(area) - 0.5F * size - x, 1), fmaxf(height, 1)};
}

static void find_footers(Diagram *diagram) {
  const Sheet *sheet = diagram->sheet;

  for (int g = 0; g < sheet->groups.count; g++) {
    const Group *group = &sheet->groups.items[g];
    if (!diagram->has_top_groups || group->first_strip != first_strip(diagram))
      diagram->strips[group->last_strip].has_footer = true;
  }
}

// What a run of strips needs: heights of a cell, gaps with wires in them, and fixed room.
typedef struct {
  float cells, gaps, fixed;
} Stack;

// A strip's share of a gap with wires. A table's rows keep close, to read as one table.
static float gap_weight(const Diagram *diagram, int index) {
  const Strip *strip = &diagram->sheet->strips.items[index], *above = strip - 1;
  bool continues_table = strip->table_row > 0 && above->step == strip->step &&
                         above->layers[0].buffer == strip->layers[0].buffer;
  if (strip->wire_count)
    return continues_table ? 0.45F : strip->is_straight ? 0.6F : strip->is_addressed ? 1.8F : 1;
  if (continues_table) return 0;
  return strip->step != above->step || strip->table_row >= 0 || above->table_row >= 0 ? 0.5F : 0;
}

static Stack stack_of(const Diagram *diagram, int first, int end) {
  Stack stack = {0};
  for (int s = first; s < end; s++) {
    stack.cells += s == first ? 1 : 1 + PLAIN_GAP;
    stack.gaps += s == first ? 0 : gap_weight(diagram, s);
    stack.fixed += diagram->strips[s].has_footer ? diagram->footer_height : 0;
  }
  return stack;
}

static float cell_height_for(Stack stack, float height, float gap) {
  return (height - stack.fixed) / fmaxf(stack.cells + stack.gaps * (gap - PLAIN_GAP), 1);
}

// The height of a cell at which every strip, or every page's strips, fit with gaps of `gap`.
static float fitting_cell_height(const Diagram *diagram, float height, float gap) {
  const Sheet *sheet = diagram->sheet;
  if (sheet->view != VIEW_STEP)
    return cell_height_for(stack_of(diagram, first_strip(diagram), sheet->strips.count), height,
                           gap);
  float least = height;
  for (int step = 0; step < diagram->analysis->steps.count; step++) {
    Stack page = stack_of(diagram, sheet->first_strip[step], sheet->first_strip[step + 1]);
    least = fminf(least, cell_height_for(page, height, gap));
  }
  return fmaxf(least, 1);
}

// Long numbers are shortened before short ones are given up, and single digits get some air.
static float text_size_for_width(const Diagram *diagram) {
  float room = layout_text_room(diagram->cell_width), widest = diagram->widest_text;
  float shortened = fminf(widest, diagram->measure("≈−0e00", FONT_BOLD, 1));
  float size = fmaxf(room / widest, fminf(room / shortened, COMFORTABLE_TEXT));
  float airy = fmaxf(0.48F * diagram->cell_width, fmaxf(diagram->minimum_text, COMFORTABLE_TEXT));
  float largest = diagram->maximum_text > 0 ? diagram->maximum_text * diagram->zoom : LARGEST_TEXT;
  return fminf(fminf(size, largest), fminf(airy, 0.75F * diagram->cell_width));
}

// Once there is scrolling anyway, numbers can be a little larger than the least.
static float scrolling_text_size(const Diagram *diagram) {
  float least = fmaxf(diagram->minimum_text, COMFORTABLE_TEXT);
  return fmaxf(least, fminf(1.4F * least, 18));
}

// Arrows give up some room before the numbers get small, and then the strips scroll.
static float text_size_for_height(const Diagram *diagram, float roomy, float tight) {
  float least = fmaxf(diagram->minimum_text, COMFORTABLE_TEXT);
  float size = fmaxf(roomy * TEXT_SHARE, fminf(tight * TEXT_SHARE, fmaxf(least, 15)));
  bool scrolls = diagram->sheet->view != VIEW_STEP && size < least;
  return scrolls ? scrolling_text_size(diagram) : size;
}

static void set_pitch(Diagram *diagram, float pitch) {
  diagram->pitch = pitch;
  diagram->cell_width = pitch * (diagram->sheet->uses_gutters ? 0.8F : 0.87F);
}

// Wide, flat cells would make the arrows shallow, and a tree's nodes are as round as they can be.
static void trim_width(Diagram *diagram) {
  float needed = diagram->widest_text * diagram->text_size + 0.7F * diagram->cell_height;
  if (diagram->zoom == 1)
    set_pitch(diagram,
              fminf(diagram->pitch, fmaxf(FLATTEST_PITCH * diagram->cell_height, 1.3F * needed)));
  if (diagram->sheet->view == VIEW_TREE)
    diagram->cell_width = fminf(diagram->cell_width, fmaxf(needed, 1.1F * diagram->cell_height));
}

// A long run that touches a cell or two at a time is better followed closely than seen whole.
static bool crawls(const Analysis *analysis) {
  int busy = 0;
  for (int s = 1; s < analysis->steps.count; s++)
    busy += analysis->steps.items[s].write_count > MOST_CRAWLING_WRITES;
  return analysis->steps.count >= FEWEST_CRAWLING_STEPS && 10 * busy < analysis->steps.count;
}

// Returns the height that the strips may fill.
static float size_cells(Diagram *diagram) {
  bool is_page = diagram->sheet->view == VIEW_STEP;
  float fitted = fminf(diagram->grid.width / diagram->column_starts[diagram->sheet->columns],
                       fmaxf(WIDEST_PITCH * (is_page ? 1.4F : 1), 30 * diagram->widest_text));
  if (diagram->crawls)
    fitted = fmaxf(
        fitted, 1.4F * scrolling_text_size(diagram) * fminf(fmaxf(diagram->widest_text, 1.8F), 6));
  set_pitch(diagram, fitted * diagram->zoom);
  float stretch = is_page ? 1 : fmaxf(1, diagram->pitch / fmaxf(fitted, ROOMY_PITCH));
  float height = diagram->grid.height * stretch;
  float roomy = fitting_cell_height(diagram, height, ROOMY_GAP);
  float tight = fitting_cell_height(diagram, height, LEAST_GAP);
  float text = fminf(text_size_for_width(diagram), text_size_for_height(diagram, roomy, tight));
  diagram->text_size = text >= SMALLEST_TEXT ? text : 0;
  if (diagram->text_size > 0) {
    diagram->cell_height =
        fmaxf(text / TEXT_SHARE, fminf(fminf(0.5F * diagram->cell_width, 2.1F * text), roomy));
    trim_width(diagram);
  } else {
    float lowest = is_page ? fminf(tight, LOWEST_COLOR_CELL) : LOWEST_COLOR_CELL;
    diagram->cell_height =
        fmaxf(lowest, fminf(0.8F * roomy, HIGHEST_COLOR_CELL * (is_page ? 2 : 1)));
  }
  return height;
}

// Returns the height used.
static float stack_strips(Diagram *diagram, int first, int end, float height) {
  Stack stack = stack_of(diagram, first, end);
  float cell = diagram->cell_height, plain = PLAIN_GAP * cell;
  float spare = (height - stack.fixed - stack.cells * cell) / fmaxf(stack.gaps, 1);
  float most = fmaxf(MOST_GAP * cell * (diagram->sheet->view == VIEW_STEP ? 1.5F : 1), 84);
  float gap =
      spare + plain < LEAST_GAP * cell - 0.01F ? ROOMY_GAP * cell : fminf(spare + plain, most);
  float y = 0;
  for (int s = first; s < end; s++) {
    StripLayout *strip = &diagram->strips[s];
    strip->gap = s == first ? 0 : plain + gap_weight(diagram, s) * (gap - plain);
    strip->top = y + strip->gap;
    y = strip->top + cell + (diagram->strips[s].has_footer ? diagram->footer_height : 0);
  }
  return y;
}

int layout_end_of_sight(const Diagram *diagram, int first) {
  const StripLayout *strips = diagram->strips;
  int count = diagram->sheet->strips.count, end = first + 1;
  if (diagram->content_height <= diagram->grid.height + 0.5F) return count;
  float room = diagram->grid.height - strips[diagram->pinned_end].top - diagram->cell_height -
               layout_break_height(diagram) * (first > diagram->pinned_end ? 2 : 1);
  while (end < count && strips[end].top - strips[first].top <= room) end++;
  return end;
}

// The input stays in sight if steps far down still read it.
static void prepare_scrolling(Diagram *diagram) {
  const Sheet *sheet = diagram->sheet;
  diagram->pinned_end = diagram->last_top = first_strip(diagram);
  if (sheet->view == VIEW_STEP || diagram->content_height <= diagram->grid.height + 0.5F) return;
  int after_input = sheet->first_strip[1],
      far = sheet->first_strip[int_min(4, diagram->analysis->steps.count)];
  bool is_read_late = false;
  for (int s = far; s < sheet->strips.count; s++)
    for (int i = 0; i < sheet->strips.items[s].wire_count; i++)
      is_read_late |=
          sheet->wires.items[sheet->strips.items[s].first_wire + i].from.strip < after_input;
  if (is_read_late && diagram->strips[after_input].top < 0.35F * diagram->grid.height)
    diagram->pinned_end = after_input;
  diagram->last_top = sheet->strips.count - 1;
  while (diagram->last_top > diagram->pinned_end &&
         layout_end_of_sight(diagram, diagram->last_top - 1) == sheet->strips.count)
    diagram->last_top--;
}

// A figure that is smaller than its area is centred across. Only a short one also moves down,
// so that the inputs of two figures side by side stay level.
static void center(Diagram *diagram) {
  float spare_width = fmaxf(0, diagram->grid.width - layout_content_width(diagram));
  diagram->left += spare_width / 2;
  diagram->label_right += spare_width / 2;
  diagram->grid.x += spare_width / 2;
  diagram->grid.width -= spare_width;
  float spare_height = fmaxf(0, diagram->grid.height - diagram->content_height);
  if (diagram->sheet->strips.count <= MOST_CENTERED_STRIPS) diagram->grid.y += 0.3F * spare_height;
  diagram->grid.height -= spare_height;
}

static void lay_out(Diagram *diagram) {
  const Sheet *sheet = diagram->sheet;

  float label_em = widest_label(diagram), height = 0;
  diagram->label_size = 13;
  for (int pass = 0; pass < 2; pass++) {
    if (pass) diagram->label_size = fminf(fmaxf(0.66F * diagram->text_size, 12), 21);
    if (pass) diagram->label_size = fminf(diagram->label_size, fmaxf(12, diagram->area.width / 48));
    lay_out_margins(diagram, label_em);
    height = size_cells(diagram);
  }
  diagram->line_scale =
      fminf(fmaxf(fminf(diagram->cell_height / 32, diagram->pitch / 44), 0.62F), 1.7F);
  for (int step = 0; sheet->view == VIEW_STEP && step < diagram->analysis->steps.count; step++) {
    float used =
        stack_strips(diagram, sheet->first_strip[step], sheet->first_strip[step + 1], height);
    diagram->content_height = fmaxf(diagram->content_height, fminf(used, height));
  }
  if (sheet->view != VIEW_STEP)
    diagram->content_height =
        stack_strips(diagram, first_strip(diagram), sheet->strips.count, height);
  center(diagram);
  prepare_scrolling(diagram);
}

Diagram *diagram_new(Arena *arena, const Analysis *analysis, MeasureText measure, Rect area,
                     const FigureOptions *options) {
  Diagram *diagram = ARENA_NEW(arena, Diagram);
  const Sheet *sheet = sheet_new(arena, analysis, options->view);
  *diagram = (Diagram){.analysis = analysis,
                       .sheet = sheet,
                       .measure = measure,
                       .area = area,
                       .labels = options->labels,
                       .crawls = crawls(analysis),
                       .zoom = fmaxf(options->zoom, 1),
                       .minimum_text = options->minimum_text,
                       .maximum_text = options->maximum_text,
                       .strips = ARENA_ARRAY(arena, StripLayout, sheet->strips.count + 1)};
  labels_name_strips(arena, diagram);
  space_columns(arena, diagram);
  find_footers(diagram);
  diagram->widest_text = widest_cell_text(diagram);
  lay_out(diagram);
  return diagram;
}

Diagram *layout_at_zoom(Arena *arena, const Diagram *diagram, float zoom) {
  Diagram *zoomed = arena_copy(arena, diagram, sizeof *diagram);
  size_t count = (size_t)diagram->sheet->strips.count + 1;
  zoomed->strips = arena_copy(arena, diagram->strips, count * sizeof *diagram->strips);
  zoomed->zoom = zoom;
  zoomed->content_height = 0;

  lay_out(zoomed);
  return zoomed;
}

bool diagram_is_current(const Diagram *diagram, const Analysis *analysis, Rect area,
                        const FigureOptions *options) {
  return diagram && diagram->analysis == analysis && diagram->area.x == area.x &&
         diagram->area.y == area.y && diagram->area.width == area.width &&
         diagram->area.height == area.height && diagram->sheet->view == options->view &&
         diagram->labels == options->labels && diagram->zoom == fmaxf(options->zoom, 1) &&
         diagram->minimum_text == options->minimum_text &&
         diagram->maximum_text == options->maximum_text;
}

float diagram_text_size(const Diagram *diagram) {
  return diagram->text_size;
}
