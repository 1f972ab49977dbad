#include "figure/diagram/fitting.h"

#include <math.h>

#include "analysis/describe.h"
#include "base/integers.h"
#include "figure/cell_text.h"
#include "figure/diagram/drawing.h"
#include "figure/diagram/room.h"

static const float GROUP_GAP = 0.16F, NARROW_GROUP_GAP = 0.5F, SKIP_GAP = 0.5F;  // In pitches.
static const float LEAST_SHARED_PITCH =
    0.55F;  // Of its own: a diagram gives up no more to line up.
static const float LOW_AREA = 340;
// In sizes of a label.
static const float HEADER = 1.6F, HEADER_WITH_GROUPS = 4.1F, FOOTER = 1.5F, THREADS_HEIGHT = 2.8F,
                   LABEL_GAP = 0.7F, SPARE_LABEL_GAP = 0.4F;
// The most that these take of the width or the height.
static const float LABELS_SHARE = 0.22F, WIDE_LABELS_SHARE = 0.42F, SKIPS_SHARE = 0.25F,
                   PINNED_SHARE = 0.35F;
// Of the spare height, the part above a short figure.
static const float SPARE_ABOVE = 0.3F;
// A label's size, as a share of a number's.
static const float LABEL_TO_TEXT = 0.66F, LEAST_LABEL_TO_TEXT = 0.46F, LEAST_LINE_SCALE = 0.62F,
                   MOST_LINE_SCALE = 1.7F;
// An excerpt's numbers have at least this size, or more in a wide area, and its indices a share of
// it.
static const float EXCERPT_TEXT = 14, EXCERPT_TEXTS_ACROSS = 62, EXCERPT_INDEX = 0.66F;
// The cells' share of the width, and how small the whole's numbers may be beside an excerpt's.
static const float CELLS_SHARE = 0.72F, LEAST_WHOLE_TEXT = 0.6F;
// In sizes of the numbers.
static const float LONGEST_NUMBER = 4, NUMBER_AIR = 0.9F;
enum { FEWEST_EXCERPT_COLUMNS = 8, MOST_EXCERPT_COLUMNS = 16, MOST_WHOLE_COLUMNS = 32 };
enum { MOST_MEASURED_WRITES = 1500, MOST_MEASURED_LABELS = 200 };
enum { FEWEST_CRAWLING_STEPS = 24, MOST_CRAWLING_WRITES = 4, MOST_CENTERED_STRIPS = 4 };

static int first_strip(const Diagram *diagram) {
  return diagram->graph->first_strip[0];
}

// Columns stand a little apart where the first strips' groups meet, and where cells are left out.
static void space_columns(Arena *arena, Diagram *diagram) {
  const Graph *graph = diagram->graph;
  float *starts = diagram->column_starts = ARENA_ARRAY(arena, float, graph->columns + 1);
  for (int g = 1; g < graph->groups.count; g++)
    if (graph->groups.items[g].first_strip == graph->groups.items[0].first_strip)
      starts[(int)graph->groups.items[g].first_column] =
          graph->columns > MOST_WIDE_COLUMNS && !diagram->options.columns_in_sight
              ? NARROW_GROUP_GAP
              : GROUP_GAP;
  float skip = fminf((float)graph->columns / 60,
                     SKIPS_SHARE * (float)graph->columns / (float)int_max(graph->skips.count, 1));
  for (int i = 0; i < graph->skips.count; i++)
    starts[graph->skips.items[i]] = fmaxf(skip, SKIP_GAP);
  for (int c = 1; c <= graph->columns; c++) starts[c] += starts[c - 1] + 1;
  diagram->has_top_groups = graph->view == VIEW_ROWS && graph->groups.count &&
                            !graph->whole_columns &&
                            graph->groups.items[0].first_strip == first_strip(diagram);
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
    if (describe_is_infinite(write) || !isfinite(size) || size <= largest_size) continue;
    largest_size = size;
    largest = w;
  }
  for (int w = largest % stride; w < analysis->writes.count; w += stride) {
    const char *text = cell_text(scratch, analysis, w, diagram->options.labels, 0);
    widest = fmaxf(widest, diagram->measure(text, FONT_BOLD, 1));
  }
  arena_free(scratch);
  return widest;
}

static float widest_label(const Diagram *diagram) {
  float widest =
      diagram->measure(diagram->graph->view == VIEW_STEP ? "clear root" : "output", FONT_BOLD, 1);
  int count = diagram->graph->strips.count;
  for (int s = first_strip(diagram); s < count; s++) {
    const StripLayout *strip = &diagram->strips[s];
    if (s > MOST_MEASURED_LABELS && s < count - MOST_MEASURED_LABELS && s % 16) continue;
    widest = fmaxf(
        widest, diagram->measure(strip->label, FONT_BOLD, 1) + (strip->fold ? FOLD_MARK_ROOM : 0));
    widest = fmaxf(widest, diagram->measure(strip->names, FONT_MONO,
                                            diagram->options.least_label > 0 ? 1 : NAME_TEXT));
  }
  return widest;
}

static bool has_brackets(const Diagram *diagram) {
  for (int s = first_strip(diagram); s < diagram->graph->strips.count; s++)
    if (diagram->strips[s].bracketed) return true;
  return false;
}

static bool has_several_threads(const Trace *trace) {
  for (int i = 0; i < trace->launches.count; i++)
    if (trace->launches.items[i].blocks * trace->launches.items[i].threads > 1) return true;
  return false;
}

// Everything around the cells follows from the size of the labels.
static void lay_out_margins(Diagram *diagram, float label_em, bool with_threads) {
  Rect area = diagram->area;
  float size = diagram->label_size,
        brackets = has_brackets(diagram) ? layout_bracket_room(diagram) : 0;
  // Two columns can spare the room for a phase's name beside its stride.
  float most_share = diagram->graph->columns <= 2 || diagram->options.least_label > 0
                         ? WIDE_LABELS_SHARE
                         : LABELS_SHARE;
  diagram->label_width = fminf(label_em * size, most_share * area.width);
  diagram->left = area.x;
  diagram->label_right = area.x + brackets + layout_label_padding(diagram) + diagram->label_width;
  diagram->header_height = size * (diagram->has_top_groups ? HEADER_WITH_GROUPS : HEADER);
  diagram->footer_height = FOOTER * size;
  // Under some of the columns, all of the threads would seem to belong to them.
  bool has_room = with_threads && !diagram->options.is_spare &&
                  !diagram->options.columns_in_sight && area.height > 19 * size;
  diagram->threads_height =
      has_room && has_several_threads(diagram->analysis->trace) ? THREADS_HEIGHT * size : 0;
  if (diagram->options.overlay) diagram->threads_height = room_for_panel(diagram);
  diagram->right_margin = room_for_readings(diagram) + room_for_ghost(diagram, true);
  float x = diagram->label_right +
            (diagram->options.is_spare ? SPARE_LABEL_GAP : LABEL_GAP) * size +
            room_for_ghost(diagram, false);
  diagram->tag_room = room_for_tag(diagram);
  float height = area.height - diagram->header_height - diagram->tag_room -
                 diagram->threads_height - BOTTOM_MARGIN * size;
  diagram->grid =
      (Rect){x, area.y + diagram->header_height,
             fmaxf(rect_right(area) - RIGHT_PADDING * size - diagram->right_margin - x, 1),
             fmaxf(height, 1)};
}

static void find_footers(Diagram *diagram) {
  const Graph *graph = diagram->graph;
  for (int g = 0; g < graph->groups.count; g++) {
    const CellGroup *group = &graph->groups.items[g];
    if (!layout_is_top_group(diagram, group)) diagram->strips[group->last_strip].has_footer = true;
  }
}

// A long run that touches a cell or two at a time is better followed closely than seen whole.
static bool crawls(const Analysis *analysis) {
  int busy = 0;
  for (int s = 1; s < analysis->steps.count; s++)
    busy += analysis->steps.items[s].write_count > MOST_CRAWLING_WRITES;
  return analysis->steps.count >= FEWEST_CRAWLING_STEPS && 10 * busy < analysis->steps.count;
}

// The input stays in sight if steps far down still read it, or the answer points into it.
static void prepare_scrolling(Diagram *diagram) {
  const Graph *graph = diagram->graph;
  diagram->pinned_end = diagram->last_top = first_strip(diagram);
  if (graph->view == VIEW_STEP || diagram->content_height <= diagram->grid.height + SLACK) return;
  int after_input = graph->first_strip[1],
      far = graph->first_strip[int_min(4, diagram->analysis->steps.count)];
  while (after_input > first_strip(diagram) &&
         !graph_shows_role(graph, &graph->strips.items[after_input - 1], ROLE_INPUT) &&
         !graph_shows_role(graph, &graph->strips.items[after_input - 1], ROLE_WITH))
    after_input--;
  bool is_read_late = diagram->analysis->trace->marked.count > 0;
  for (int s = far; s < graph->strips.count; s++)
    for (int i = 0; i < graph->strips.items[s].wire_count; i++)
      is_read_late |=
          graph->wires.items[graph->strips.items[s].first_wire + i].from.strip < after_input;
  if (is_read_late && diagram->strips[after_input].top < PINNED_SHARE * diagram->grid.height)
    diagram->pinned_end = after_input;
  diagram->last_top = graph->strips.count - 1;
  while (diagram->last_top > diagram->pinned_end &&
         layout_end_of_sight(diagram, diagram->last_top - 1) == graph->strips.count)
    diagram->last_top--;
}

// A figure that is smaller than its area is centred across. A short one also moves down, unless
// it has to stay level with another.
static void center(Diagram *diagram) {
  float spare_width =
      fmaxf(0, diagram->grid.width - diagram->pitch * layout_pitches_in_sight(diagram));
  diagram->left += spare_width / 2;
  diagram->label_right += spare_width / 2;
  diagram->grid.x += spare_width / 2;
  diagram->grid.width -= spare_width;
  float spare_height = fmaxf(0, diagram->grid.height - diagram->content_height);
  bool is_short =
      diagram->graph->view == VIEW_STEP || diagram->graph->strips.count <= MOST_CENTERED_STRIPS;
  if (is_short && !diagram->options.has_rival) diagram->grid.y += SPARE_ABOVE * spare_height;
  diagram->grid.height -= spare_height;
}

// In a narrow area labels give way to the cells, though never so far as to be lost beside them.
static float label_size_for_text(const Diagram *diagram) {
  // Labels that grew would take the room that made the numbers legible.
  if (diagram->options.least_label > 0 && diagram->text_size < 2 * diagram->options.least_label)
    return 0;
  if (diagram->text_size == 0) return fmaxf(12, fminf(diagram->area.width / 90, 21));
  float most = fmaxf(diagram->area.width / 48, LEAST_LABEL_TO_TEXT * diagram->text_size);
  return fmaxf(12, fminf(fminf(LABEL_TO_TEXT * diagram->text_size, most), 21));
}

// Returns whether every strip is in sight.
static bool fit(Diagram *diagram, bool with_threads) {
  const Graph *graph = diagram->graph;
  float label_em = widest_label(diagram), height = 0;
  diagram->label_size = legible_label(&diagram->options, 13);
  diagram->content_height = 0;
  for (int pass = 0; pass < 2; pass++) {
    if (pass) diagram->label_size = legible_label(&diagram->options, label_size_for_text(diagram));
    lay_out_margins(diagram, label_em, with_threads);
    height = sizing_fit_cells(diagram);
  }
  diagram->line_scale =
      fminf(fmaxf(fminf(diagram->cell_height / 32, diagram->pitch / 44), LEAST_LINE_SCALE),
            MOST_LINE_SCALE);
  for (int step = 0; graph->view == VIEW_STEP && step < diagram->analysis->steps.count; step++) {
    float used = sizing_stack_strips(diagram, graph->first_strip[step],
                                     graph->first_strip[step + 1], height);
    diagram->content_height = fmaxf(diagram->content_height, fminf(used, height));
  }
  if (graph->view != VIEW_STEP)
    diagram->content_height =
        sizing_stack_strips(diagram, first_strip(diagram), graph->strips.count, height);
  return diagram->content_height <= diagram->grid.height + SLACK;
}

// The threads give up their room if that saves scrolling, or if few strips are in sight.
static void lay_out(Diagram *diagram) {
  if (!fit(diagram, true) && !fit(diagram, false) && diagram->area.height > LOW_AREA &&
      diagram->options.least_label == 0)
    fit(diagram, true);
  center(diagram);
  prepare_scrolling(diagram);
}

static void take_graph(Diagram *diagram, const Graph *graph) {
  Arena *arena = diagram->arena;
  diagram->graph = graph;
  diagram->critical_path = graph_light(arena, graph, diagram->analysis->critical_path);
  diagram->strips = ARENA_ARRAY(arena, StripLayout, graph->strips.count + 1);
  labels_name_strips(arena, diagram);
  labels_mark_folds(diagram, &diagram->options);
  space_columns(arena, diagram);
  find_footers(diagram);
  diagram->index_line = 0;
  for (int s = 0; diagram->excerpt && s < graph->strips.count; s++)
    if (layout_header_misleads(diagram, s))
      diagram->index_line = legible_label(&diagram->options, EXCERPT_INDEX * diagram->excerpt_text);
}

// How many columns have room for numbers of about this size.
static int columns_for(const Diagram *diagram, float text_size) {
  float pitch = text_size * (fminf(diagram->widest_text, LONGEST_NUMBER) + NUMBER_AIR);
  return (int)(CELLS_SHARE * diagram->area.width / pitch);
}

// A serial loop over a long array works mostly in the gaps, and is better followed along it.
static bool misses_many_steps(const Graph *excerpt) {
  const Analysis *analysis = excerpt->analysis;
  int missed = 0;
  for (int s = 1; s < analysis->steps.count; s++) {
    const Step *step = &analysis->steps.items[s];
    int hidden = 0;
    while (hidden < step->write_count &&
           graph_hides(excerpt, excerpt->homes[step->first_write + hidden].column))
      hidden++;
    missed += hidden > 0 && hidden == step->write_count;
  }
  return 4 * missed > analysis->steps.count;
}

// Trees and overlays are about the pattern of a whole run, so they are never cut.
static void make_excerpt(Diagram *diagram) {
  const Graph *whole = diagram->whole;
  float size = fmaxf(fmaxf(diagram->options.minimum_text, EXCERPT_TEXT),
                     diagram->area.width / EXCERPT_TEXTS_ACROSS);
  int columns = int_clamp(columns_for(diagram, size), FEWEST_EXCERPT_COLUMNS, MOST_EXCERPT_COLUMNS);
  if (!trace_is_whole_program(diagram->analysis->trace) || whole->view == VIEW_TREE ||
      diagram->options.overlay || whole->columns <= MOST_EXCERPT_COLUMNS ||
      whole->columns <= int_min(columns_for(diagram, LEAST_WHOLE_TEXT * size), MOST_WHOLE_COLUMNS))
    return;
  for (int b = 0; b < diagram->analysis->trace->buffers.count; b++)
    if (diagram->analysis->trace->buffers.items[b].rows) return;
  const Graph *excerpt =
      graph_new_excerpt(diagram->arena, diagram->analysis, &diagram->options, columns);
  diagram->crawls = !diagram->analysis->findings.count && misses_many_steps(excerpt);
  if (diagram->crawls) return;
  diagram->excerpt = excerpt;
  diagram->excerpt_text = size;
  take_graph(diagram, diagram->excerpt);
  lay_out(diagram);
  diagram->excerpt_pitch = diagram->pitch;
}

void *fitting_lay_out(Arena *arena, const void *data, MeasureText measure, Rect area,
                      const FigureOptions *options) {
  const Analysis *analysis = data;
  Diagram *diagram = ARENA_NEW(arena, Diagram);
  *diagram = (Diagram){.arena = arena,
                       .analysis = analysis,
                       .whole = graph_new(arena, analysis, options),
                       .options = *options,
                       .measure = measure,
                       .area = area,
                       .crawls = crawls(analysis),
                       .zoom = 1};
  diagram->options.marks =
      options->mark_count
          ? arena_copy(arena, options->marks, (size_t)options->mark_count * sizeof(Mark))
          : NULL;
  diagram->widest_text = widest_cell_text(diagram);
  diagram->widest_text = fmaxf(diagram->widest_text, binary_widest_text(diagram));
  // A worksheet cannot be filled in from a part.
  if (!options->blank_computed) make_excerpt(diagram);
  fitting_set_zoom(diagram, fmaxf(options->zoom, 1));
  return diagram;
}

void fitting_set_zoom(Diagram *diagram, float zoom) {
  const Graph *graph = diagram->excerpt && zoom == 1 ? diagram->excerpt : diagram->whole;
  if (graph != diagram->graph) take_graph(diagram, graph);
  diagram->zoom = zoom;
  lay_out(diagram);
}

// Left of the cells, and right of them.
static Point widest_margins(Diagram *const pair[2]) {
  Point widest = {0, 0};
  for (int i = 0; i < 2; i++)
    widest = (Point){fmaxf(widest.x, pair[i]->grid.x - pair[i]->left),
                     fmaxf(widest.y, pair[i]->right_margin + RIGHT_PADDING * pair[i]->label_size)};
  return widest;
}

void fitting_align(void *upper_layout, void *lower_layout) {
  Diagram *upper = upper_layout, *lower = lower_layout;
  Diagram *const pair[] = {upper, lower};
  float pitches =
      fmaxf(layout_content_width(upper) / upper->pitch, layout_content_width(lower) / lower->pitch);
  Point margins = widest_margins(pair);
  float pitch = fminf(fminf(upper->pitch, lower->pitch),
                      (upper->area.width - margins.x - margins.y) / pitches);
  for (int i = 0; i < 2; i++)
    if (pair[i]->zoom > 1 || layout_pan_limit(pair[i]).x > 0 ||
        pitch < LEAST_SHARED_PITCH * pair[i]->pitch)
      return;
  for (int i = 0; i < 2; i++) {
    pair[i]->shared_pitch = pitch;
    lay_out(pair[i]);
  }
  margins = widest_margins(pair);
  float left = upper->area.x + (upper->area.width - margins.x - margins.y - pitch * pitches) / 2;
  for (int i = 0; i < 2; i++) {
    float shift = left + margins.x - pair[i]->grid.x;
    pair[i]->left = left;
    pair[i]->label_right += shift;
    pair[i]->grid.x += shift;
  }
}
