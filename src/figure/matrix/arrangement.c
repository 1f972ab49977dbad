#include "figure/matrix/arrangement.h"

#include <string.h>

#include "base/text.h"
#include "figure/cell_text.h"
#include "figure/legibility.h"

// In sizes of a label.
static const float PANEL_GAP = 1.5F, LINE_GAP = 0.9F, ARROW_GAP = 2.3F, NOTE_WIDTH = 10,
                   SHORT_NOTE_WIDTH = 9.5F, FRAME_WIDTH = 13, FOOT_LINE = 2.1F, EDGE = 0.3F;
static const float SMALLEST_LABEL = 10.5F, LARGEST_LABEL = 20, SMALLEST_TEXT = 8, LARGEST_TEXT = 40;
// In heights of a cell.
static const float TEXT_SHARE = 0.52F, SMALL_TEXT_SHARE = 0.7F, TEXT_PADDING = 0.2F,
                   WIDEST_CELL = 1.9F;
static const float SMALL_TEXT = 12, CORNERED_CELL = 29, LARGEST_ZOOMED_CELL = 90, GOOD_TEXT = 11;
// Tiles grow by steps, while the other cells keep this share of their size.
static const float TILE_SCALE_STEP = 1.15F, LEAST_KEPT = 0.5F;
// What an arrangement is worth, for the size of its cells.
static const float PRODUCT_WORTH = 1.35F, TIERS_WORTH = 1.1F, ALIGNED_WORTH = 1.15F,
                   LINE_WORTH = 0.95F;
enum { MOST_MEASURED = 4096, LONGEST_NUMBER = 6, TILE_SCALES = 16, MOST_NARROW_COLUMNS = 10 };

// On a slide words cannot shrink, so they get more room; and a corner's number is a label.
static const float SLIDE_WORDS_GROWTH = 1.2F, SLIDE_CORNERED_CELL = 2.7F, LONG_NOTE_WIDTH = 15,
                   BANK_ROOM = 1.1F;

static float words_em(const MatrixLayout *layout) {
  return layout->label_size * (layout->least_label > 0 ? SLIDE_WORDS_GROWTH : 1);
}

static float cells_along(const MatrixPanel *panel, int detail, int64_t whole) {
  return (float)(detail + matrix_margin(panel, whole - detail));
}

// Sizes a box, with its top left at (0, 0).
static void size_box(MatrixLayout *layout, int index, float pitch) {
  const MatrixPanel *panel = &layout->model->panels[index];
  PanelBox *box = &layout->boxes[index];
  float label = layout->label_size;
  box->cell_height = pitch * (panel->is_tile ? layout->tile_scale : 1);
  box->cell_width = box->cell_height * box->aspect;
  box->grid =
      (Rect){box->index_width, 0,
             box->cell_width * cells_along(panel, panel->detail_columns, panel->shape.columns),
             box->cell_height * cells_along(panel, panel->detail_rows, panel->shape.rows)};
  bool is_one_line = panel->is_tile && layout->is_in_tiers;
  float words =
      label * (MATRIX_TITLE_LINE + (box->has_note && !is_one_line ? MATRIX_NOTE_LINE : 0));
  float width = fmaxf(fmaxf(box->grid.width, box->title_width),
                      box->has_note ? NOTE_WIDTH * words_em(layout) : 0);
  // A result names a thread and its block.
  if (panel->is_result && layout->least_label > 0 && panel->shape.columns > MOST_NARROW_COLUMNS)
    width = fmaxf(width, LONG_NOTE_WIDTH * label);
  if (is_one_line)
    width =
        fmaxf(width, box->title_width + SHORT_NOTE_WIDTH * words_em(layout) + layout->least_label);
  float stray = fmaxf(box->cell_height, 0.6F * label) + 0.2F * label;
  box->grid.y =
      (panel->is_tile ? 0 : words + MATRIX_INDEX_LINE * label) + (panel->strays_above ? stray : 0);
  float bottom = rect_bottom(box->grid) + (panel->strays_below ? stray : 0);
  if (panel->is_tile) box->grid.x = (width - box->grid.width) / 2;
  box->words = (Rect){box->index_width, panel->is_tile ? bottom + EDGE * label : 0, width, words};
  box->box = (Rect){0, 0, box->index_width + width, fmaxf(bottom, rect_bottom(box->words))};
}

static void move_box(PanelBox *box, float x, float y) {
  Rect *rects[] = {&box->box, &box->grid, &box->words};
  for (int i = 0; i < COUNT_OF(rects); i++) {
    rects[i]->x += x;
    rects[i]->y += y;
  }
}

static bool is_tile(const MatrixLayout *layout, int position) {
  return position >= 0 && position < layout->model->panel_count &&
         layout->model->panels[layout->order[position]].is_tile;
}

static void frame_tiles(MatrixLayout *layout) {
  float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
  float label = layout->label_size, padding = MATRIX_FRAME_PADDING * label;
  for (int i = 0; i < layout->model->panel_count; i++) {
    if (!layout->model->panels[i].is_tile) continue;
    Rect box = layout->boxes[i].box;
    left = fminf(left, box.x), right = fmaxf(right, rect_right(box));
    top = fminf(top, box.y), bottom = fmaxf(bottom, rect_bottom(box));
  }
  layout->frame = (Rect){0};
  if (left > right) return;
  layout->frame = (Rect){left - padding, top - padding, right - left + 2 * padding,
                         bottom - top + 1.4F * padding + MATRIX_NOTE_LINE * label};
  layout->frame = rect_inset(layout->frame,
                             fminf(0, layout->frame.width - FRAME_WIDTH * words_em(layout)) / 2, 0);
}

// Puts the panels from `first` up to `end` side by side, with the tops of their grids level.
static Point place_line(MatrixLayout *layout, int first, int end, float pitch) {
  float label = layout->label_size, padding = MATRIX_FRAME_PADDING * label;
  float level = 0, tiles_width = -PANEL_GAP * label;
  for (int i = first; i < end; i++) {
    size_box(layout, layout->order[i], pitch);
    const PanelBox *box = &layout->boxes[layout->order[i]];
    level = fmaxf(level, box->grid.y + (is_tile(layout, i) ? padding : 0));
    if (is_tile(layout, i)) tiles_width += box->box.width + PANEL_GAP * label;
  }
  float side = fmaxf(padding, (FRAME_WIDTH * words_em(layout) - tiles_width) / 2);
  Point size = {0, 0};
  for (int i = first; i < end; i++) {
    PanelBox *box = &layout->boxes[layout->order[i]];
    bool tile = is_tile(layout, i);
    if (i > first) size.x += label * (tile != is_tile(layout, i - 1) ? ARROW_GAP : PANEL_GAP);
    if (tile && (i == first || !is_tile(layout, i - 1))) size.x += side;
    move_box(box, size.x, level - box->grid.y);
    size.x += box->box.width + (tile && (i + 1 == end || !is_tile(layout, i + 1)) ? side : 0);
    size.y = fmaxf(size.y,
                   rect_bottom(box->box) + (tile ? 0.4F * padding + MATRIX_NOTE_LINE * label : 0));
  }
  return size;
}

// Lines are centred on x = 0, or end there. Returns the size of them all.
static Point place_lines(MatrixLayout *layout, float pitch) {
  int count = layout->model->panel_count;
  Point whole = {0, 0};
  for (int first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && !(layout->breaks >> end & 1);) end++;
    Point line = place_line(layout, first, end, pitch);
    if (first) whole.y += layout->label_size * (is_tile(layout, first) ? ARROW_GAP : LINE_GAP);
    for (int i = first; i < end; i++)
      move_box(&layout->boxes[layout->order[i]], -line.x / (layout->is_flush_right ? 1.0F : 2),
               whole.y);
    whole = (Point){fmaxf(whole.x, line.x), whole.y + line.y};
  }
  return whole;
}

static float largest_pitch(MatrixLayout *layout) {
  Rect room = rect_inset(layout->field, EDGE * layout->label_size, EDGE * layout->label_size);
  float low = 0, high = layout->largest_text / TEXT_SHARE / layout->tile_scale;
  for (int i = 0; i < 12; i++) {
    float pitch = i ? (low + high) / 2 : high;
    Point size = place_lines(layout, pitch);
    *(size.x <= room.width && size.y <= room.height ? &low : &high) = pitch;
    if (low == high) break;
  }
  return low;
}

static void try_arrangement(MatrixLayout trial, float worth, MatrixLayout *best, float *most) {
  trial.pitch = largest_pitch(&trial);
  if (trial.pitch * worth <= *most) return;
  *most = trial.pitch * worth;
  *best = trial;
}

// Whether the first line ends with a table, and the second with a list as long as its rows.
static bool columns_line_up(const MatrixLayout *layout) {
  BufferShape ends[2];
  int found = 0, count = layout->model->panel_count;
  for (int i = 0; i < count && found < 2; i++)
    if (i + 1 == count || layout->breaks >> (i + 1) & 1)
      ends[found++] = layout->model->panels[layout->order[i]].shape;
  return found == 2 && ends[0].rows > 1 && ends[1].rows == 1 && ends[0].columns == ends[1].columns;
}

// Tiles stay side by side. Where the rest come first, tiles have the last line to themselves.
static void try_breaks(MatrixLayout trial, bool in_tiers, MatrixLayout *best, float *most) {
  int count = trial.model->panel_count;
  trial.is_in_tiers = in_tiers;
  for (trial.breaks = 0; trial.breaks < 1U << count; trial.breaks += 2) {
    float worth = in_tiers ? TIERS_WORTH / LINE_WORTH : 1;
    bool is_good = true;
    for (int i = 1; i < count; i++) {
      bool breaks = trial.breaks >> i & 1;
      if (breaks) worth *= LINE_WORTH;
      if (is_tile(&trial, i) || is_tile(&trial, i - 1))
        is_good &= breaks == (in_tiers && !is_tile(&trial, i - 1));
    }
    trial.is_flush_right = columns_line_up(&trial);
    if (is_good)
      try_arrangement(trial, worth * (trial.is_flush_right ? ALIGNED_WORTH : 1), best, most);
  }
}

// As the textbook has it: the first factor's rows and the second's columns lead to the result.
static void try_product(MatrixLayout trial, MatrixLayout *best, float *most) {
  const MatrixPanel *panels = trial.model->panels;
  if (trial.model->panel_count != 3 || trial.has_rival || panels[1].is_tile ||
      panels[1].is_result || !panels[2].is_result ||
      panels[0].shape.columns != panels[1].shape.rows ||
      panels[0].shape.rows != panels[2].shape.rows ||
      panels[1].shape.columns != panels[2].shape.columns)
    return;
  memcpy(trial.order, (int[]){1, 0, 2}, 3 * sizeof(int));
  trial.breaks = 1 << 1;
  trial.is_flush_right = true;
  try_arrangement(trial, PRODUCT_WORTH, best, most);
}

// Panels before `split` that are not tiles, then the tiles, then the rest.
static void order_around_tiles(MatrixLayout *layout, int split) {
  int count = 0;
  for (int part = 0; part < 3; part++)
    for (int i = 0; i < layout->model->panel_count; i++)
      if ((layout->model->panels[i].is_tile ? 1 : i < split ? 0 : 2) == part)
        layout->order[count++] = i;
}

static MatrixLayout best_arrangement(MatrixLayout trial) {
  int count = trial.model->panel_count, first_tile = 0;
  while (first_tile < count && !trial.model->panels[first_tile].is_tile) first_tile++;
  order_around_tiles(&trial, first_tile);
  MatrixLayout best = trial;
  float most = 0;
  try_product(trial, &best, &most);
  try_breaks(trial, false, &best, &most);
  order_around_tiles(&trial, count);
  if (first_tile < count) try_breaks(trial, true, &best, &most);
  return best;
}

static float text_size_in(const MatrixLayout *layout, const PanelBox *box, float cell_height) {
  float tallest = fmaxf(TEXT_SHARE * cell_height, fminf(fmaxf(SMALL_TEXT, layout->least_text),
                                                        SMALL_TEXT_SHARE * cell_height));
  float size =
      fminf(tallest, cell_height * (box->aspect - box->beside - TEXT_PADDING) / box->widest);
  return size >= fmaxf(SMALLEST_TEXT, layout->least_text) ? size : 0;
}

// Of the tiles, or of the rest: 0 if one of them has no numbers, and infinite if there are none.
static float smallest_text(const MatrixLayout *layout, bool in_tiles) {
  float size = INFINITY, cell_height = layout->pitch * (in_tiles ? layout->tile_scale : 1);
  for (int i = 0; i < layout->model->panel_count; i++)
    if (layout->model->panels[i].is_tile == in_tiles)
      size = fminf(size, text_size_in(layout, &layout->boxes[i], cell_height));
  return size;
}

// Cells in global memory are all of one shape, so that rows and columns line up.
static void widen_cells(MatrixLayout *layout, bool of_tiles) {
  float widest = 0;
  for (int i = 0; i < layout->model->panel_count; i++)
    if (layout->model->panels[i].is_tile == of_tiles)
      widest = fmaxf(widest, layout->boxes[i].widest);
  for (int i = 0; i < layout->model->panel_count; i++)
    if (layout->model->panels[i].is_tile == of_tiles)
      layout->boxes[i].aspect =
          layout->boxes[i].beside +
          float_clamp((layout->least_text > 0 ? SMALL_TEXT_SHARE : 0.85F * TEXT_SHARE) * widest +
                          TEXT_PADDING,
                      1, layout->least_text > 0 ? 2 * WIDEST_CELL : WIDEST_CELL);
}

// Numbers everywhere if they fit; or else in the tiles, which are enlarged for it; or else colour.
static MatrixLayout choose(MatrixLayout square) {
  MatrixLayout trial = square;
  widen_cells(&trial, true);
  MatrixLayout wide = trial;
  widen_cells(&wide, false);
  wide = best_arrangement(wide);
  if (smallest_text(&wide, false) > 0 && smallest_text(&wide, true) > 0) return wide;
  MatrixLayout best = best_arrangement(square);
  float least = LEAST_KEPT * best.pitch;
  for (int i = 0; i < TILE_SCALES; i++, trial.tile_scale *= TILE_SCALE_STEP) {
    MatrixLayout enlarged = best_arrangement(trial);
    if (enlarged.pitch < least) break;
    if (smallest_text(&enlarged, true) > 0) best = enlarged;
    if (smallest_text(&enlarged, true) >= GOOD_TEXT) break;
  }
  return best;
}

static void measure_numbers(MatrixLayout *layout) {
  const MatrixModel *model = layout->model;
  const Analysis *analysis = model->analysis;
  Arena *scratch = arena_new();
  size_t longest[MATRIX_MOST_PANELS] = {0};
  for (int w = analysis->writes.count - 1; w >= 0;
       w -= analysis->writes.count / MOST_MEASURED | 1) {
    Cell cell = analysis->writes.items[w].cell;
    if (model->panel_of[cell.buffer] < 0) cell = matrix_partner(model, cell);
    int index = cell.buffer < 0 ? -1 : model->panel_of[cell.buffer];
    if (index < 0) continue;
    PanelBox *box = &layout->boxes[index];
    box->least = fmin(box->least, value_number(analysis->writes.items[w].value));
    box->greatest = fmax(box->greatest, value_number(analysis->writes.items[w].value));
    const char *text = cell_text(scratch, analysis, w, layout->labels, 0);
    if (strlen(text) > LONGEST_NUMBER + 2 && layout->labels == LABELS_VALUES) text = "≈0.000";
    if (strlen(text) <= longest[index]) continue;
    longest[index] = strlen(text);
    box->widest = fmaxf(box->widest, 1.04F * layout->measure(text, FONT_BOLD, 1));
  }
  arena_free(scratch);
}

static void measure_words(Arena *arena, MatrixLayout *layout, int index) {
  const MatrixPanel *panel = &layout->model->panels[index];
  PanelBox *box = &layout->boxes[index];
  float label = layout->label_size;
  bool is_shared = panel->buffer->space == SPACE_SHARED;
  const char *rows = text_grouped(arena, panel->shape.rows);
  box->size = panel->shape.rows > 1 || panel->is_result
                  ? arena_printf(arena, "%s × %s", rows, text_grouped(arena, panel->shape.columns))
                  : "";
  if (is_shared && !panel->is_tile)
    box->size = arena_printf(arena, "%s%sshared", box->size, *box->size ? ", " : "");
  box->title_width =
      fminf(layout->measure(panel->buffer->name, FONT_BOLD, 1.1F * label), 8 * label) +
      layout->measure(box->size, FONT_MEDIUM, label) + 0.6F * label;
  box->index_width =
      panel->is_tile || panel->shape.rows == 1
          ? 0
          : layout->measure(rows, FONT_MEDIUM, matrix_small_text(layout, MATRIX_INDEX_TEXT)) +
                0.6F * label;
  box->has_note = panel->has_heat || panel->is_result || panel->is_tile ||
                  (is_shared ? layout->shows_banks : layout->shows_sectors);
  box->aspect = 1;
  if (layout->least_label > 0 && layout->shows_banks && panel->is_tile &&
      panel->shape.columns <= MOST_NARROW_COLUMNS)
    box->beside =
        BANK_ROOM *
        layout->measure(arena_printf(arena, "%d", trace_banks(layout->model->analysis->trace) - 1),
                        FONT_MEDIUM, 1);
  box->least = INFINITY, box->greatest = -INFINITY;
  box->widest = layout->measure("0", FONT_BOLD, 1);
}

void matrix_set_zoom(MatrixLayout *layout, float zoom) {
  layout->zoom = float_clamp(zoom, 1, fmaxf(2, LARGEST_ZOOMED_CELL / fmaxf(layout->pitch, 1)));
  float edge = EDGE * layout->label_size;
  Rect room = rect_inset(layout->field, edge, edge);
  Point size = place_lines(layout, fmaxf(layout->pitch, 1) * layout->zoom);
  layout->pan_limit = (Point){fmaxf(0, size.x - room.width), fmaxf(0, size.y - room.height)};
  float x =
      room.x + fmaxf(0, room.width - size.x) / 2 + size.x / (layout->is_flush_right ? 1.0F : 2);
  float y = room.y + (layout->has_rival ? 0 : fmaxf(0, room.height - size.y) / 2);
  for (int i = 0; i < layout->model->panel_count; i++) {
    const MatrixPanel *panel = &layout->model->panels[i];
    PanelBox *box = &layout->boxes[i];
    move_box(box, x, y);
    box->text_size = text_size_in(layout, box, box->cell_height);
    box->has_corners =
        box->text_size > 0 &&
        (box->beside > 0 ||
         box->cell_height >= fmaxf(CORNERED_CELL, SLIDE_CORNERED_CELL * layout->least_label)) &&
        (panel->buffer->space == SPACE_SHARED ? layout->shows_banks
                                              : panel->is_read_unevenly && !layout->shows_sectors);
  }
  frame_tiles(layout);
}

MatrixLayout *matrix_lay_out(Arena *arena, const Analysis *analysis, MeasureText measure, Rect area,
                             const FigureOptions *options) {
  const MatrixModel *model = matrix_model_new(arena, analysis, options);
  bool shows_costs = model->only_moves && !options->overlay;
  MatrixLayout layout = {
      .model = model,
      .measure = measure,
      .area = area,
      .field = area,
      .labels = options->labels,
      .overlay = options->overlay,
      .shows_sectors = shows_costs || options->overlay == OVERLAY_SECTORS,
      .shows_banks = shows_costs || options->overlay == OVERLAY_BANKS,
      .has_rival = options->has_rival,
      .label_size =
          float_clamp(fminf(area.width / 44, area.height / (options->has_rival ? 19.0F : 28)),
                      SMALLEST_LABEL, LARGEST_LABEL),
      .largest_text = options->maximum_text > 0 ? options->maximum_text : LARGEST_TEXT,
      .least_label = options->least_label,
      .least_text = legible_number(options),
      .tile_scale = 1};
  layout.label_size = legible_label(options, layout.label_size);
  if (options->overlay == OVERLAY_DIVERGENCE) layout.field.height -= FOOT_LINE * layout.label_size;
  for (int i = 0; i < model->panel_count; i++) measure_words(arena, &layout, i);
  measure_numbers(&layout);
  layout = choose(layout);
  matrix_set_zoom(&layout, options->zoom);
  return arena_copy(arena, &layout, sizeof layout);
}
