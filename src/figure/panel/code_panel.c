// The source is wrapped into rows of the panel's width. The view moves only when a step's lines
// would be out of sight, found by replaying the steps, so the panel needs no state of its own.
#include "figure/panel/code_panel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "figure/fault_sites.h"
#include "figure/panel/code_row.h"
#include "figure/paragraph.h"
#include "trace/source.h"

static const float WINDOW_LARGEST = 14, WINDOW_SMALLEST = 11.5F, WINDOW_SPACING = 1.44F;
static const float SMALLEST_SHARE = 0.8F, LINE_SPACING = 1.55F, HEADING = 2.1F;
static const float KEPT_SPACING = 1.36F, KEPT_HEADING = 1.6F;
static const float SMALL_SHARE = 0.88F, SHORT_SHARE = 0.55F;
enum { NUMBER_COLUMNS = 5, KERNEL_COLUMNS = 56, CONTEXT_ROWS = 2, FEWEST_COLUMNS = 12 };

typedef struct {
  SourceLines lines;
  CodeRows rows;
  int *first_rows;  // For each line, and one more.
  float size, column_width, row_height, top;
  int number_columns, resting_row, first_row, visible_rows;
} Listing;

static const Step *step_of(const CodePanel *panel) {
  int count = panel->analysis->steps.count;
  return count ? &panel->analysis->steps.items[int_clamp(panel->step, 0, count - 1)] : NULL;
}

static int source_of_finding(const Analysis *analysis, const Finding *finding) {
  if (finding->fault) return finding->line ? finding->fault->lines[0].source : 0;
  int step = fault_sites_step(analysis, finding);
  return step >= 0 && analysis->steps.items ? analysis->steps.items[step].source : -1;
}

// At its own step, or once chosen, a finding's lines matter more than the step's. NULL otherwise.
static const Finding *leading_finding(const CodePanel *panel) {
  int index = fault_sites_focus(panel->analysis, panel->finding, panel->step) - 1;
  if (index < 0) return NULL;
  const Finding *finding = &panel->analysis->findings.items[index];
  int step = fault_sites_step(panel->analysis, finding);
  if (panel->finding) return step <= panel->step ? finding : NULL;
  return step == panel->step || (step < 0 && panel->step == 0) ? finding : NULL;
}

int code_panel_source(const CodePanel *panel) {
  const Finding *finding = leading_finding(panel);
  if (finding && finding->fault && finding->line) return finding->fault->lines[0].source;
  return step_of(panel) ? step_of(panel)->source : 0;
}

// Whether a finding takes part of a line of the file on show.
static bool names_line(const CodePanel *panel, const Finding *finding, int line) {
  int shown = code_panel_source(panel);
  for (int i = 0; finding->fault && i < FAULT_MOST_LINES; i++)
    if (finding->fault->lines[i].line == line && finding->fault->lines[i].source == shown)
      return true;
  int source = source_of_finding(panel->analysis, finding);
  return (source < 0 || source == shown) && (finding->line == line || finding->other_line == line);
}

static const char *text_of(const CodePanel *panel) {
  const Trace *trace = panel->analysis->trace;
  return trace->sources.count ? trace->sources.items[code_panel_source(panel)].text : "";
}

// The widest line that could fit at all: a longer one wraps whatever the size.
static int widest_line(SourceLines lines, int most) {
  int widest = 1;
  for (int i = 0; i < lines.count; i++) {
    int columns = utf8_columns(lines.items[i].text, lines.items[i].length);
    if (columns <= most) widest = int_max(widest, columns);
  }
  return widest;
}

static int follow_lines(const Listing *listing, IntArray lines, int first_row) {
  int first = -1, end = -1;
  for (int i = 0; i < lines.count; i++) {
    int line = lines.items[i];
    if (line < 1 || line > listing->lines.count ||
        listing->first_rows[line] == listing->first_rows[line - 1])
      continue;
    if (first < 0) first = listing->first_rows[line - 1];
    if (end < 0 || listing->first_rows[line] - first <= listing->visible_rows)
      end = listing->first_rows[line];
  }
  if (first < 0 || !listing->rows.items ||
      (first_row >= 0 && first >= first_row &&
       end + CONTEXT_ROWS <= first_row + listing->visible_rows))
    return first_row;
  int top = first - int_max(0, (listing->visible_rows - (end - first)) / 3);
  while (top > 0 && top < first && listing->rows.items[top].start > 0) top++;
  return top;
}

// Of lines too far apart to be seen together, the one that computes matters most.
static int follow_step(const Listing *listing, const Analysis *analysis, const Step *step,
                       int first_row) {
  first_row = follow_lines(listing, step->lines, first_row);
  const Write *write = analysis->writes.items + step->first_write, *end = write + step->write_count;
  while (write < end && write->kind != WRITE_COMPUTED) write++;
  int line = write < end ? write->line : 0;
  if (line < 1 || line > listing->lines.count ||
      listing->first_rows[line] <= first_row + listing->visible_rows)
    return first_row;
  return follow_lines(listing, (IntArray){.items = &line, .count = 1}, first_row);
}

// A step's own findings are lit, and the one that the figure draws in full. A wrong result is only
// the effect of that one, and its line is innocent.
static bool is_lit(const CodePanel *panel, int index) {
  const Analysis *analysis = panel->analysis;
  const Finding *finding = &analysis->findings.items[index];
  int step = fault_sites_step(analysis, finding);
  if (step > panel->step) return false;
  return index + 1 == fault_sites_focus(analysis, panel->finding, panel->step) ||
         (step == panel->step && finding->kind != FINDING_WRONG_RESULT);
}

static int follow_finding(const Listing *listing, const CodePanel *panel, int first_row) {
  const Finding *finding = leading_finding(panel);
  if (!finding || !names_line(panel, finding, finding->line)) return first_row;
  int other = finding->other_line ? finding->other_line : finding->line;
  // Of two that cannot be seen together, the first is the chief one.
  if (abs(other - finding->line) + CONTEXT_ROWS >= listing->visible_rows) other = finding->line;
  int lines[] = {int_min(finding->line, other), int_max(finding->line, other)};
  return follow_lines(listing, (IntArray){.items = lines, .count = 2}, first_row);
}

static int clamp_row(const Listing *listing, int row) {
  return int_clamp(row, 0, int_max(0, listing->rows.count - listing->visible_rows));
}

// In the window the size depends on the panel alone, so it is the same for every file and step.
static float window_size(const CodePanel *panel, float em) {
  float fitting = panel->area.width / (em * (KERNEL_COLUMNS + NUMBER_COLUMNS + 0.4F));
  return float_clamp(floorf(4 * fitting) / 4, WINDOW_SMALLEST, WINDOW_LARGEST);
}

static float slide_size(const CodePanel *panel, SourceLines lines, float em) {
  float largest = panel->text_size;
  int most = (int)(panel->area.width / (em * SMALLEST_SHARE * largest)) - NUMBER_COLUMNS - 1;
  float fitting =
      panel->area.width / (em * ((float)(widest_line(lines, most) + NUMBER_COLUMNS) + 1.1F));
  // Wrapping costs nothing where the whole file is in sight even so.
  float rows_in_sight = panel->area.height / (LINE_SPACING * largest);
  bool is_short = (float)lines.count < SHORT_SHARE * rows_in_sight;
  float size = fmaxf(SMALLEST_SHARE * largest, fminf(largest, fitting));
  return is_short && size < SMALL_SHARE * largest ? largest : size;
}

static int number_columns_of(const CodePanel *panel, SourceLines lines) {
  return (panel->keeps_size || panel->text_size <= 0) && lines.count < 100 ? NUMBER_COLUMNS - 1
                                                                           : NUMBER_COLUMNS;
}

// A statement that only names something for the figure, to its semicolon.
static bool *hidden_lines(Arena *arena, const CodePanel *panel, SourceLines lines) {
  bool *hidden = ARENA_ARRAY(arena, bool, lines.count + 1), goes_on = false;
  for (int i = 0; panel->hides_annotations && i < lines.count; i++) {
    const char *text = lines.items[i].text + strspn(lines.items[i].text, " ");
    const char *end = strchr(text, ';'), *rest = end ? end + 1 + strspn(end + 1, " ") : "";
    hidden[i] = (goes_on || (lines.items[i].annotation && text_starts_with(text, "name_"))) &&
                (!*rest || text_starts_with(rest, "//"));
    goes_on = hidden[i] && !end;
  }
  for (int i = 0; panel->hides_blank_lines && i < lines.count; i++)
    hidden[i] |= !lines.items[i].text[strspn(lines.items[i].text, " ")];
  return hidden;
}

static Listing listing_of(Arena *arena, const CodePanel *panel, MeasureText measure) {
  Listing listing = {.lines = syntax_read(arena, text_of(panel))};
  bool in_window = panel->text_size <= 0;
  float largest = in_window ? WINDOW_LARGEST : panel->text_size, em = measure("0", FONT_MONO, 1);
  listing.size = in_window           ? window_size(panel, em)
                 : panel->keeps_size ? largest
                                     : slide_size(panel, listing.lines, em);
  listing.column_width = em * listing.size;
  listing.row_height = in_window ? roundf(WINDOW_SPACING * listing.size)
                                 : (panel->keeps_size ? KEPT_SPACING : LINE_SPACING) * listing.size;
  listing.top = panel->area.y + (panel->keeps_size ? KEPT_HEADING : HEADING) * largest;
  listing.visible_rows =
      int_max(0, (int)((rect_bottom(panel->area) - listing.top + 0.01F) / listing.row_height));
  listing.number_columns = number_columns_of(panel, listing.lines);
  float spare = in_window || panel->keeps_size ? 0.3F : 1;
  int columns = int_max(FEWEST_COLUMNS, (int)(panel->area.width / listing.column_width - spare) -
                                            listing.number_columns);
  listing.first_rows = ARENA_ARRAY(arena, int, listing.lines.count + 1);
  const bool *hidden = hidden_lines(arena, panel, listing.lines);
  for (int i = 0; i < listing.lines.count; i++) {
    if (!hidden[i]) code_wrap_line(arena, &listing.lines, i, columns, &listing.rows);
    listing.first_rows[i + 1] = listing.rows.count;
  }
  int row = -1, source = code_panel_source(panel);
  for (const Step *step = panel->analysis->steps.items; step && step <= step_of(panel); step++)
    if (step->source == source && step->lines.count)
      row = clamp_row(&listing, follow_step(&listing, panel->analysis, step, row));
  row = follow_finding(&listing, panel, row);
  listing.resting_row = clamp_row(&listing, row);
  listing.first_row = clamp_row(&listing, listing.resting_row + panel->scroll);
  return listing;
}

// The colour of a line that the step ran or that a finding names, or NULL.
static const Shades *light_of(const Theme *theme, const CodePanel *panel, int line) {
  const Step *step = step_of(panel);
  for (int i = 0; i < panel->analysis->findings.count; i++) {
    const Finding *finding = &panel->analysis->findings.items[i];
    if (is_lit(panel, i) && names_line(panel, finding, line)) return &theme->roles[COLOR_FAULT];
  }
  for (int i = 0; step && step->source == code_panel_source(panel) && i < step->lines.count; i++)
    if (step->lines.items[i] == line) return theme_phase(theme, step->phase);
  return NULL;
}

static void draw_row(Scene *scene, const Theme *theme, const CodePanel *panel,
                     const Listing *listing, CodeRow row, Rect box) {
  const SyntaxLine *line = &listing->lines.items[row.line];
  const Shades *light = light_of(theme, panel, row.line + 1);
  if (light) {
    scene_rect(scene, rect_inset(box, 0, -0.25F), 0, light->tint, NO_STROKE);
    scene_rect(scene, (Rect){box.x, box.y - 0.25F, 3, box.height + 0.5F}, 0, light->strong,
               NO_STROKE);
  }
  if (panel->hovered_line == row.line + 1)
    scene_rect(scene, rect_inset(box, 0.5F, 0.5F), 3, NO_COLOR,
               stroke_solid(theme->border_strong, 1));
  float middle = rect_center(box).y, baseline = text_baseline(middle, listing->size);
  if (row.start == 0)
    scene_text(
        scene,
        (Point){box.x + ((float)listing->number_columns - 1.3F) * listing->column_width, baseline},
        arena_printf(scene->arena, "%d", row.line + 1),
        text_style(FONT_MONO, 0.86F * listing->size, theme->text_muted, ALIGN_RIGHT));
  float x = box.x + (float)(listing->number_columns + row.indent) * listing->column_width;
  bool dropped =
      code_panel_source(panel) == 0 && panel->analysis->trace->run.dropped_line == row.line + 1;
  code_row_draw(scene, theme, line, row, (Point){x, baseline}, listing->size,
                line->annotation || dropped);
  if (dropped)
    scene_line(
        scene,
        (Point){x + (float)strspn(line->text + row.start, " ") * listing->column_width, middle},
        (Point){x + (float)(row.end - row.start) * listing->column_width, middle},
        stroke_solid(theme->roles[COLOR_FAULT].strong, 1.5F));
}

void code_panel_draw(Scene *scene, const Theme *theme, const CodePanel *panel) {
  const Trace *trace = panel->analysis->trace;
  Listing listing = listing_of(scene->arena, panel, scene->measure);
  if (!listing.rows.count || !listing.visible_rows) return;
  Rect area = panel->area;
  float size = 0.93F * (panel->keeps_size ? listing.size : (listing.top - area.y) / HEADING);
  float inset = ((float)listing.number_columns - 3.2F) * listing.column_width;
  const char *path = trace->sources.items[code_panel_source(panel)].path;
  // Where a user keeps a file is long, and nothing to put on a slide.
  if (*path == '/' || trace->program) path = file_base_name(path);
  if (trace->run.dropped_line && code_panel_source(panel) == 0)
    path = arena_printf(scene->arena, "%s, without line %d", file_base_name(path),
                        trace->run.dropped_line);
  scene_text(
      scene, (Point){area.x + inset, area.y + size},
      paragraph_shorten(scene->arena, scene->measure, path, FONT_MEDIUM, size, area.width - inset),
      text_style(FONT_MEDIUM, size, theme->text_muted, ALIGN_LEFT));
  for (int i = 0; i < listing.visible_rows && listing.first_row + i < listing.rows.count; i++)
    draw_row(scene, theme, panel, &listing, listing.rows.items[listing.first_row + i],
             (Rect){area.x, listing.top + (float)i * listing.row_height, area.width,
                    listing.row_height});
}

float code_panel_width(const CodePanel *panel, MeasureText measure) {
  Arena *scratch = arena_new();
  const Analysis *analysis = panel->analysis;
  bool *is_seen = ARENA_ARRAY(scratch, bool, analysis->trace->sources.count + 1);
  int widest = FEWEST_COLUMNS;
  for (CodePanel at = {.analysis = analysis}; at.step < analysis->steps.count; at.step++) {
    if (is_seen[code_panel_source(&at)]) continue;
    is_seen[code_panel_source(&at)] = true;
    SourceLines lines = syntax_read(scratch, text_of(&at));
    widest = int_max(widest, widest_line(lines, KERNEL_COLUMNS) + number_columns_of(panel, lines));
  }
  arena_free(scratch);
  return ((float)widest + 0.5F) * measure("0", FONT_MONO, panel->text_size);
}

float code_panel_height(const CodePanel *panel, MeasureText measure) {
  Arena *scratch = arena_new();
  Listing listing = listing_of(scratch, panel, measure);
  arena_free(scratch);
  return listing.top - panel->area.y + (float)listing.rows.count * listing.row_height;
}

int code_panel_line_at(const CodePanel *panel, MeasureText measure, Point point) {
  if (!rect_contains(panel->area, point)) return 0;
  Arena *scratch = arena_new();
  Listing listing = listing_of(scratch, panel, measure);
  int shown = (int)floorf((point.y - listing.top) / listing.row_height),
      row = listing.first_row + shown;
  bool on_row = shown >= 0 && shown < listing.visible_rows && row < listing.rows.count;
  int line = on_row ? listing.rows.items[row].line + 1 : 0;
  arena_free(scratch);
  return line;
}

int code_panel_scroll(const CodePanel *panel, MeasureText measure, int lines) {
  Arena *scratch = arena_new();
  Listing listing = listing_of(scratch, panel, measure);
  int scroll = clamp_row(&listing, listing.first_row + lines) - listing.resting_row;
  arena_free(scratch);
  return scroll;
}

int code_panel_barrier_on(const CodePanel *panel, int line) {
  Arena *scratch = arena_new();
  IntArray lines = source_barrier_lines(scratch, text_of(panel));
  int barrier = lines.count;
  while (barrier > 0 && lines.items[barrier - 1] != line) barrier--;
  arena_free(scratch);
  return barrier;
}
