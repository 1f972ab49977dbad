// A panel's cells, and the outlines of its regions.
#include "base/integers.h"
#include "figure/cell_text.h"
#include "figure/matrix/painting.h"
#include "figure/signs.h"

static const float OUTLINED_CELL = 15, GAPLESS_CELL = 4, SMALLEST_SHRUNK = 0.72F;
// In heights of a cell.
static const float CELL_GAP = 0.045F, PILL_INSET = 0.1F, TEXT_PADDING = 0.12F, CORNER_TEXT = 0.27F,
                   CORNER_INSET = 0.09F, CORNERED_TEXT = 0.44F, CORNERED_DROP = 0.11F;

typedef struct {
  Color fill, ink, outline;
  Font font;
  MemorySpace space;
  const char *word;  // In place of its value.
} SlotLook;

static const Write *write_of(const MatrixPainting *painting, int write) {
  return &painting->view->analysis->writes.items[write];
}

static bool is_new(const MatrixPainting *painting, int write) {
  return write >= 0 && painting->view->step > 0 &&
         write_of(painting, write)->step == painting->view->step;
}

static const Shades *step_shades(const MatrixPainting *painting, const PanelView *panel, int step) {
  const Shades *phase =
      theme_phase(painting->theme, painting->view->analysis->steps.items[step].phase);
  if (panel->panel->is_tile) return &painting->theme->roles[COLOR_BLOCK];
  // Blue is the chosen thread's.
  return panel->panel->is_result ? &painting->theme->roles[COLOR_WORK] : phase;
}

static void fill_with(SlotLook *look, const Theme *theme, const Shades *shades, bool is_strong) {
  look->fill = is_strong ? shades->strong : shades->tint;
  look->ink = is_strong ? shades->on_strong : theme->text;
  look->outline = is_strong ? shades->strong : color_mix(shades->tint, shades->line, 0.5F);
  look->font = is_strong ? FONT_BOLD : FONT_MEDIUM;
}

static void fill_with_heat(SlotLook *look, const Theme *theme, const MatrixPanel *panel,
                           int reads) {
  float share = (float)reads / (float)int_max(panel->most_uses, reads);
  look->fill = sign_reads_color(theme, share);
  look->outline = sign_reads_color(theme, fminf(1, share + 0.25F));
  if (color_contrast(look->ink, look->fill) < color_contrast(theme->background, look->fill))
    look->ink = theme->background;
}

// The mark of this kind that is on a slot now, or NULL.
static const Mark *mark_on(const MatrixPainting *painting, const MatrixSlot *slot, MarkKind kind) {
  const FigureOptions *options = painting->view->options;
  const Write *write = slot->write < 0 ? NULL : write_of(painting, slot->write);
  for (int i = 0; i < options->mark_count; i++) {
    const Mark *mark = &options->marks[i];
    if (mark->kind != kind) continue;
    if (mark->cell.index < 0 && write && write->cell.buffer == mark->cell.buffer &&
        write->step == mark->step)
      return mark;
    // Until the cell is written again. A question about a later step leaves the present value.
    bool is_here = cells_equal(mark->cell, slot->cell) ||
                   cells_equal(mark->cell, matrix_partner(painting->view->model, slot->cell));
    if (is_here &&
        (!write ||
         slot->write == analysis_write_at(painting->view->analysis, mark->cell, mark->step) ||
         (write->step >= mark->step && !cells_equal(write->cell, mark->cell))))
      return mark;
  }
  return NULL;
}

static bool is_in_answer(const MatrixPainting *painting, Cell cell) {
  const MatrixView *view = painting->view;
  const Trace *trace = view->analysis->trace;
  if (view->shown_step + 1 < view->analysis->steps.count || view->options->blank_computed)
    return false;
  for (int i = 0; i < trace->marked.count; i++)
    if (cells_equal(trace->marked.items[i], cell)) return true;
  return false;
}

static float value_share(const PanelBox *box, Value value) {
  double share = (value_number(value) - box->least) / (box->greatest - box->least);
  return isfinite(share) ? float_clamp((float)share, 0, 1) : 0;
}

// By when it was written, or how often it was read.
static SlotLook plain_look(const MatrixPainting *painting, const PanelView *panel,
                           const MatrixSlot *slot) {
  const Theme *theme = painting->theme;
  const MatrixLayout *layout = painting->view->layout;
  SlotLook look = {theme->surface, theme->text_muted,           theme->border,
                   FONT_REGULAR,   panel->panel->buffer->space, NULL};
  if (slot->write < 0) return look;
  const Write *write = write_of(painting, slot->write);
  look.space = matrix_buffer(painting->view->model, write->cell.buffer)->space;
  // In a table that is being filled in, and at a tile's edge, a zero is only the absence of a
  // value.
  bool is_blank = write->value.type && value_number(write->value) == 0 &&
                  (panel->panel->is_tile
                       ? write->kind == WRITE_CONSTANT
                       : panel->panel->buffer->rows && panel->panel->buffer->role == ROLE_SCRATCH);
  if (is_blank) return look;
  look.ink = theme->text, look.outline = theme->border_strong, look.font = FONT_MEDIUM;
  bool shows_costs = matrix_shows_costs(layout);
  bool is_fresh = is_new(painting, slot->write);
  bool is_strong = is_fresh && (!panel->panel->is_result || !slot->regions[REGION_OWNER] ||
                                matrix_view_is_own_block(painting->view, write->event));
  if (layout->overlay == OVERLAY_DIVERGENCE && write->event)
    fill_with(&look, theme,
              overlay_shades(theme, overlay_grade(OVERLAY_DIVERGENCE,
                                                  painting->view->analysis->trace, write->memory)),
              is_strong);
  else if (write->collided && !write->atomic)
    fill_with(&look, theme, &theme->roles[COLOR_FAULT], is_strong);
  else if (shows_costs && panel->box.text_size == 0)
    look.fill =
        color_mix(theme->hover, theme->border_strong, value_share(&panel->box, write->value));
  else if (shows_costs)
    look.fill = write->step > 0 ? theme->hover : look.fill;
  else if (panel->panel->has_heat && slot->reads && !is_fresh)
    fill_with_heat(&look, theme, panel->panel, slot->reads);
  else if (write->step > 0)
    fill_with(&look, theme, step_shades(painting, panel, write->step),
              is_strong && look.space != SPACE_REGISTER);
  return look;
}

static SlotLook look_of(const MatrixPainting *painting, const PanelView *panel,
                        const MatrixSlot *slot) {
  const Theme *theme = painting->theme;
  const MatrixView *view = painting->view;
  SlotLook look = plain_look(painting, panel, slot);
  bool shows_costs = matrix_shows_costs(view->layout);
  if (slot->is_requested || slot->regions[REGION_SECTOR])
    fill_with(&look, theme, overlay_shades(theme, matrix_request_grade(view, panel)),
              slot->is_requested);
  else if (slot->is_operand && !shows_costs && !is_new(painting, slot->write))
    fill_with(&look, theme, &theme->roles[COLOR_ACCENT], true);
  else if (slot->is_leaving && !shows_costs)
    fill_with(&look, theme, &theme->roles[COLOR_BLOCK], true);
  else if (slot->regions[REGION_THREAD] && !shows_costs &&
           (!slot->reads || panel->panel->is_tile) && !is_new(painting, slot->write))
    look.fill = theme->roles[COLOR_ACCENT].tint;
  bool is_critical = view->options->critical_path && slot->write >= 0 &&
                     view->analysis->critical_path[slot->write];
  if (is_critical || is_in_answer(painting, slot->cell) || mark_on(painting, slot, MARK_LIT))
    fill_with(&look, theme, &theme->roles[COLOR_HIGHLIGHT], true);
  if (mark_on(painting, slot, MARK_ASKED)) {
    fill_with(&look, theme, &theme->roles[COLOR_HIGHLIGHT], false);
    look.word = "?", look.font = FONT_BOLD;
  } else if (mark_on(painting, slot, MARK_HIDDEN) ||
             (view->options->blank_computed && slot->write >= 0 &&
              write_of(painting, slot->write)->step > 0)) {
    look = (SlotLook){theme->surface, theme->text, theme->text_muted, FONT_MEDIUM, look.space, ""};
  }
  return look;
}

static void draw_box(const MatrixPainting *painting, Rect rect, SlotLook look) {
  const Theme *theme = painting->theme;
  bool is_outlined = rect.height >= OUTLINED_CELL;
  float gap = rect.height < GAPLESS_CELL ? 0 : float_clamp(CELL_GAP * rect.height, 0.4F, 2.2F);
  if (!is_outlined && color_equal(look.fill, theme->surface))
    look.fill = color_equal(look.outline, theme->border) ? theme->hover : theme->border;
  float flattening = look.space == SPACE_REGISTER ? PILL_INSET * rect.height : 0;
  sign_draw_cell(painting->scene, look.space, rect_inset(rect, gap, gap + flattening), look.fill,
                 is_outlined ? stroke_solid(look.outline, 1) : NO_STROKE);
}

// In the fullest form that fits.
static void draw_number(const MatrixPainting *painting, const PanelBox *box, Rect rect, int write,
                        SlotLook look) {
  Scene *scene = painting->scene;
  if (box->text_size == 0 || !matrix_is_in_sight(painting, rect)) return;
  bool is_cornered = box->has_corners && box->beside == 0;
  rect.width -= box->beside * rect.height;
  float size = is_cornered ? fminf(box->text_size, CORNERED_TEXT * rect.height) : box->text_size;
  float least = painting->view->layout->least_text;
  size = fmaxf(size, least);
  float room = rect.width - TEXT_PADDING * rect.height, fitting = 0;
  const char *text = look.word;
  for (int form = 0;
       !look.word && form <= CELL_TEXT_FORMS && fitting < fmaxf(least, SMALLEST_SHRUNK * size);
       form++) {
    text = cell_text(scene->arena, painting->view->analysis, write, painting->view->layout->labels,
                     form);
    fitting = room / scene->measure(text, look.font, 1);
  }
  if (!look.word) size = fmaxf(least, fminf(size, fitting));
  Point center = rect_center(rect);
  if (is_cornered) center.y += (least > 0 ? 2 : 1) * CORNERED_DROP * rect.height;
  if (*text)
    scene_text(scene, (Point){center.x, text_baseline(center.y, size)}, text,
               text_style(look.font, size, look.ink, ALIGN_CENTER));
}

// A shared cell's bank, or how often a global one was read.
static void draw_corner(const MatrixPainting *painting, const PanelView *panel,
                        const MatrixSlot *slot, Rect rect, Color ink) {
  bool is_shared = panel->panel->buffer->space == SPACE_SHARED;
  if (!panel->box.has_corners || (!is_shared && !slot->reads) ||
      !matrix_is_in_sight(painting, rect))
    return;
  Arena *arena = painting->scene->arena;
  float size = fmaxf(CORNER_TEXT * rect.height, painting->view->layout->least_label),
        inset = CORNER_INSET * rect.height;
  scene_text(painting->scene,
             (Point){rect_right(rect) - 1.5F * inset, rect.y + inset + 0.8F * size},
             is_shared ? arena_printf(arena, "%d", matrix_bank_of(painting->view, slot->cell))
                       : arena_printf(arena, "×%d", slot->reads),
             text_style(panel->box.beside > 0 ? FONT_ITALIC : FONT_MEDIUM, size, ink, ALIGN_RIGHT));
}

static void draw_cell(const MatrixPainting *painting, const PanelView *panel,
                      const MatrixSlot *slot, Rect rect) {
  SlotLook look = look_of(painting, panel, slot);

  draw_box(painting, rect, look);
  if (slot->write >= 0 || look.word) draw_number(painting, &panel->box, rect, slot->write, look);
  draw_corner(painting, panel, slot, rect, look.ink);
  if (mark_on(painting, slot, MARK_RIGHT) || mark_on(painting, slot, MARK_WRONG))
    sign_draw_verdict(painting->scene, painting->theme,
                      (Point){rect_right(rect) - 0.12F * rect.height, rect.y + 0.12F * rect.height},
                      fminf(0.22F * rect.height, 8), mark_on(painting, slot, MARK_RIGHT));
}

static Color slice_color(const MatrixPainting *painting, const PanelView *panel,
                         const MatrixSlot *slot) {
  if (slot->cell.buffer < 0) return NO_COLOR;
  Color fill = look_of(painting, panel, slot).fill;
  return color_equal(fill, painting->theme->surface) ? NO_COLOR : fill;
}

// Slices of one colour that lie side by side are drawn as one.
static void draw_row(const MatrixPainting *painting, const PanelView *panel, int row,
                     bool only_new) {
  int columns = matrix_axis_slots(&panel->columns);
  bool is_detail_row = matrix_axis_is_detail(&panel->rows, row);
  for (int column = 0; column < columns; column++) {
    const MatrixSlot *slot = matrix_slot(panel, row, column);
    Rect rect = matrix_slot_rect(panel, row, column);
    if (only_new && !is_new(painting, slot->write)) continue;
    if (is_detail_row && matrix_axis_is_detail(&panel->columns, column)) {
      if (slot->cell.buffer >= 0 && rect_overlaps(rect, painting->view->layout->field))
        draw_cell(painting, panel, slot, rect);
      continue;
    }
    Color color = slice_color(painting, panel, slot);
    while (color.visible && column + 1 < columns &&
           !(is_detail_row && matrix_axis_is_detail(&panel->columns, column + 1)) &&
           color_equal(color, slice_color(painting, panel, matrix_slot(panel, row, column + 1))))
      column++;
    rect.width = matrix_axis_edge(&panel->columns, column + 1) - rect.x;
    // They overlap a little, so that no seam shows.
    if (row + 1 < matrix_axis_slots(&panel->rows)) rect.height += 0.4F;
    if (color.visible) scene_rect(painting->scene, rect, 0, color, NO_STROKE);
  }
}

void matrix_draw_cells(const MatrixPainting *painting, const PanelView *panel, bool only_new) {
  const Theme *theme = painting->theme;
  bool is_partial = panel->rows.count < panel->rows.length ||
                    panel->columns.count < panel->columns.length || panel->panel->buffer->indices;
  if (is_partial && !only_new) {
    scene_rect(painting->scene, panel->box.grid, 0, theme->panel,
               stroke_solid(theme->border_strong, 1));
    Rect detail = matrix_slot_rect(panel, panel->rows.before, panel->columns.before);
    detail.width *= (float)panel->columns.count, detail.height *= (float)panel->rows.count;
    scene_rect(painting->scene, detail, 0, theme->background,
               stroke_solid(theme->border_strong, 1));
  }
  for (int row = 0; row < matrix_axis_slots(&panel->rows); row++)
    draw_row(painting, panel, row, only_new);
}

// `along` is the column for a level border, and the row for an upright one.
static int region_at(const PanelView *panel, RegionKind kind, bool is_level, int across,
                     int along) {
  int row = is_level ? across : along, column = is_level ? along : across;
  bool is_inside = row >= 0 && row < matrix_axis_slots(&panel->rows) && column >= 0 &&
                   column < matrix_axis_slots(&panel->columns);
  return is_inside ? matrix_slot(panel, row, column)->regions[kind] : 0;
}

static void draw_borders(const MatrixPainting *painting, const PanelView *panel, RegionKind kind,
                         bool is_level, Stroke stroke) {
  const MatrixAxis *across = is_level ? &panel->rows : &panel->columns;
  const MatrixAxis *along = is_level ? &panel->columns : &panel->rows;
  for (int line = 0; line <= matrix_axis_slots(across); line++)
    for (int at = 0; at < matrix_axis_slots(along); at++) {
      int first = at;
      while (region_at(panel, kind, is_level, line - 1, at) !=
             region_at(panel, kind, is_level, line, at))
        at++;
      if (at == first) continue;
      float place = matrix_axis_edge(across, line);
      float from = matrix_axis_edge(along, first), to = matrix_axis_edge(along, at);
      scene_line(painting->scene, is_level ? (Point){from, place} : (Point){place, from},
                 is_level ? (Point){to, place} : (Point){place, to}, stroke);
    }
}

void matrix_draw_regions(const MatrixPainting *painting, const PanelView *panel) {
  const Theme *theme = painting->theme;
  const MatrixLayout *layout = painting->view->layout;
  float scale = fminf(matrix_line_scale(painting), 0.45F + panel->box.cell_height / 40);
  bool shows_costs = matrix_shows_costs(layout);
  Grade grade = panel->request ? matrix_request_grade(painting->view, panel) : GRADE_NONE;
  const Stroke strokes[REGION_KINDS] = {
      [REGION_OWNER] = stroke_solid(theme->roles[COLOR_BLOCK].line, 1.6F * scale),
      [REGION_BLOCK] = stroke_solid(theme->roles[COLOR_BLOCK].strong, 3.6F * scale),
      [REGION_SECTOR] = stroke_solid(overlay_shades(theme, grade)->text, 1.6F * scale),
      [REGION_THREAD] = stroke_solid(shows_costs ? theme->text : theme->roles[COLOR_ACCENT].strong,
                                     2.6F * scale)};
  for (RegionKind kind = 0; kind < REGION_KINDS; kind++) {
    // A margin keeps an outline apart from dark cells, and from other outlines.
    Stroke margin = stroke_solid(theme->background, strokes[kind].width + 2 * scale);
    for (int pass = kind == REGION_THREAD || kind == REGION_BLOCK ? 0 : 2; pass < 4; pass++)
      draw_borders(painting, panel, kind, pass % 2, pass < 2 ? margin : strokes[kind]);
  }
}

void matrix_draw_flying(const MatrixPainting *painting, const PanelView *to, Rect rect, int write,
                        bool is_operand) {
  const MatrixView *view = painting->view;
  SlotLook look = {.space = to->panel->buffer->space};
  fill_with(
      &look, painting->theme,
      is_operand ? &painting->theme->roles[COLOR_ACCENT] : step_shades(painting, to, view->step),
      true);
  draw_box(painting, rect, look);
  MatrixSlot slot = {.cell = write_of(painting, write)->cell, .write = write};
  if (rect.height >= 0.8F * to->box.cell_height && !mark_on(painting, &slot, MARK_ASKED) &&
      !mark_on(painting, &slot, MARK_HIDDEN))
    draw_number(painting, &to->box, rect, write, look);
}

void matrix_draw_ring(const MatrixPainting *painting, Rect cell, Color color, float width) {
  width *= matrix_line_scale(painting);
  float reach = fmaxf(0, 4 - fminf(cell.width, cell.height) / 2) + width / 4;
  cell = rect_inset(cell, -reach, -reach);
  scene_rect(painting->scene, cell, 2, NO_COLOR,
             stroke_solid(painting->theme->background, width + 2));
  scene_rect(painting->scene, cell, 2, NO_COLOR, stroke_solid(color, width));
}
