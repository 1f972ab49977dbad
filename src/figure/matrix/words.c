// What is written around the cells.
#include <inttypes.h>

#include "analysis/describe.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/matrix/painting.h"
#include "figure/paragraph.h"

static const float NAME_TEXT = 1.1F, SIZE_TEXT = 0.9F, NOTE_TEXT = 0.95F, SMALLEST_NOTE = 0.7F;

typedef struct {
  const char *text;
  Color color;
  Font font;
} PanelNote;

// Shrinks, and then shortens, to fit the line.
static void put_line(const MatrixPainting *painting, Rect line, PanelNote note, Align align) {
  Scene *scene = painting->scene;
  const MatrixLayout *layout = painting->view->layout;
  if (!*note.text) return;
  float size =
      float_clamp(0.99F * line.width / scene->measure(note.text, note.font, 1),
                  matrix_small_text(layout, SMALLEST_NOTE), matrix_small_text(layout, NOTE_TEXT));
  const char *text =
      paragraph_shorten(scene->arena, scene->measure, note.text, note.font, size, line.width);
  float width = scene->measure(text, note.font, size);
  if (align == ALIGN_CENTER) line.x += (line.width - width) / 2;
  line.width = width;
  if (matrix_is_in_sight(painting, line))
    scene_text(scene, (Point){line.x, text_baseline(rect_center(line).y, size)}, text,
               text_style(note.font, size, note.color, ALIGN_LEFT));
}

static const char *times(Arena *arena, int count) {
  return count == 1   ? "once"
         : count == 2 ? "twice"
                      : arena_printf(arena, "%s times", text_grouped(arena, count));
}

static const char *reads_words(Arena *arena, const MatrixView *view, const PanelView *panel) {
  const ProgramRecord *program = view->analysis->trace->program;
  bool is_even = panel->fewest_reads == panel->most_reads;
  const char *most = times(arena, panel->most_reads);
  const char *up_to = is_even || panel->most_reads == 1 ? "" : "up to ";
  if (panel->panel->is_tile)
    return panel->most_reads
               ? arena_printf(arena, "%s used %s%s", is_even ? "each" : "cells", up_to, most)
               : "";
  if (!panel->most_reads) return "not read yet";
  if (program && !program->is_drawn_whole) {
    if (!panel->panel->is_read_unevenly) up_to = "";
    return arena_printf(arena, "read %s%s by what is drawn", up_to, most);
  }
  if (is_even) return arena_printf(arena, "each cell read %s", most);
  if (panel->fewest_reads == 0 && !panel->panel->is_read_unevenly)
    return arena_printf(arena, "some cells read %s", most);
  return arena_printf(arena, "cells read %s%s", up_to, most);
}

static const char *request_words(Arena *arena, const MatrixView *view, const PanelView *panel) {
  int cost = matrix_request_cost(view, panel);
  const char *verb =
      matrix_event(view->model, panel->request)->kind == EVENT_LOAD ? "read" : "write";
  if (panel->panel->buffer->space == SPACE_GLOBAL)
    return arena_printf(arena, "a warp's %s: %d sector%s", verb, cost, text_plural(cost));
  return cost > 1 ? arena_printf(arena, "%s: %d-way conflict", verb, cost)
                  : arena_printf(arena, "%s: no conflict", verb);
}

static PanelNote note_of(const MatrixPainting *painting, const PanelView *panel) {
  const MatrixView *view = painting->view;
  const Theme *theme = painting->theme;
  Arena *arena = painting->scene->arena;
  PanelNote none = {"", theme->text, FONT_MEDIUM};
  if (view->options->blank_computed) return none;
  if (panel->request)
    return (PanelNote){request_words(arena, view, panel),
                       overlay_shades(theme, matrix_request_grade(view, panel))->text, FONT_BOLD};
  if (view->layout->shows_sectors && view->layout->shows_banks) return none;
  if (panel->panel->is_tile)
    return (PanelNote){reads_words(arena, view, panel), theme->text, FONT_MEDIUM};
  if (panel->panel->is_result && painting->lit && !panel->most_reads)
    return (PanelNote){describe_thread(arena, &view->analysis->trace->launches.items[view->launch],
                                       (int)matrix_event(view->model, painting->lit)->thread),
                       theme->roles[COLOR_ACCENT].text, FONT_MEDIUM};
  if (!panel->panel->has_heat) return none;
  if (!panel->most_reads)
    return (PanelNote){reads_words(arena, view, panel), theme->text_muted, FONT_MEDIUM};
  return (PanelNote){reads_words(arena, view, panel), theme->roles[COLOR_READS].text, FONT_BOLD};
}

static void draw_title(const MatrixPainting *painting, const PanelView *panel) {
  Scene *scene = painting->scene;
  const PanelBox *box = &panel->box;
  float label = painting->view->layout->label_size;
  float small = matrix_small_text(painting->view->layout, SIZE_TEXT);
  Rect line = {box->words.x, box->words.y, box->words.width, MATRIX_TITLE_LINE * label};
  float rest = *box->size ? scene->measure(box->size, FONT_MEDIUM, small) + 0.5F * label : 0;
  const char *name = paragraph_shorten(scene->arena, scene->measure, panel->panel->buffer->name,
                                       FONT_BOLD, NAME_TEXT * label, box->title_width - rest);
  float width = scene->measure(name, FONT_BOLD, NAME_TEXT * label) + rest;
  Point at = {line.x, text_baseline(rect_center(line).y, NAME_TEXT * label)};
  PanelNote note = note_of(painting, panel);
  if (panel->panel->is_tile && painting->view->layout->is_in_tiers) {
    float room = fminf(
        line.width - width - label,
        scene->measure(note.text, note.font, matrix_small_text(painting->view->layout, NOTE_TEXT)) +
            1);
    at.x += (line.width - width - (*note.text ? room + label : 0)) / 2;
    put_line(painting, (Rect){at.x + width + label, line.y + 0.05F * label, room, line.height},
             note, ALIGN_LEFT);
  } else if (box->has_note) {
    if (panel->panel->is_tile) at.x += (line.width - width) / 2;
    // On a slide it cannot shrink, and may reach into the gap after its panel.
    if (!panel->panel->is_tile) line.width += painting->view->layout->least_label;
    put_line(painting, (Rect){line.x, rect_bottom(line), line.width, MATRIX_NOTE_LINE * label},
             note, panel->panel->is_tile ? ALIGN_CENTER : ALIGN_LEFT);
  }
  if (!matrix_is_in_sight(painting, (Rect){at.x, line.y, width, line.height})) return;
  at.x += 0.5F * label +
          scene_text(scene, at, name,
                     text_style(FONT_BOLD, NAME_TEXT * label, painting->theme->text, ALIGN_LEFT));
  if (*box->size)
    scene_text(scene, at, box->size,
               text_style(FONT_MEDIUM, small, painting->theme->text_muted, ALIGN_LEFT));
}

// Returns where it ends along the axis. One that would begin before `after` is left out.
static float put_index(const MatrixPainting *painting, const PanelView *panel, bool of_row,
                       int64_t index, float middle, float after) {
  Scene *scene = painting->scene;
  float label = painting->view->layout->label_size,
        size = matrix_small_text(painting->view->layout, MATRIX_INDEX_TEXT);
  const char *text = arena_printf(scene->arena, "%" PRId64, index);
  float width = scene->measure(text, FONT_MEDIUM, size), half = (of_row ? 1.1F * size : width) / 2;
  if (!of_row) middle = fminf(middle, rect_right(panel->box.grid) - half);
  if (of_row) middle = fminf(middle, rect_bottom(panel->box.grid) - half);
  Point center = of_row ? (Point){panel->box.grid.x - 0.45F * label - width / 2, middle}
                        : (Point){middle, rect_bottom(panel->box.words) + 0.5F * label};
  if (middle - half < after ||
      !matrix_is_in_sight(
          painting, (Rect){center.x - width / 2, center.y - 0.55F * size, width, 1.1F * size}))
    return after;
  scene_text(scene, (Point){center.x - width / 2, text_baseline(center.y, size)}, text,
             text_style(FONT_MEDIUM, size, painting->theme->text_muted, ALIGN_LEFT));
  return middle + half + (of_row ? 0 : 0.3F * size);
}

static void draw_indices(const MatrixPainting *painting, const PanelView *panel, bool of_rows) {
  const MatrixAxis *axis = of_rows ? &panel->rows : &panel->columns;
  float size = matrix_small_text(painting->view->layout, MATRIX_INDEX_TEXT), after = -INFINITY;
  const char *longest =
      arena_printf(painting->scene->arena, "%" PRId64, axis->first + axis->count - 1);
  float room =
      of_rows ? 1.15F * size : painting->scene->measure(longest, FONT_MEDIUM, size) + 0.5F * size;
  int stride = 1;
  while ((float)stride * axis->pitch < room) stride *= 2;
  for (int i = 0; i < axis->count; i += stride)
    after = put_index(painting, panel, of_rows, axis->first + i,
                      matrix_axis_edge(axis, axis->before + i) + axis->pitch / 2, after);
  if (axis->after)
    put_index(painting, panel, of_rows, axis->length - 1,
              matrix_axis_edge(axis, matrix_axis_slots(axis)), after);
}

static void draw_frame(const MatrixPainting *painting) {
  const MatrixView *view = painting->view;
  const Launch *launch = &view->analysis->trace->launches.items[view->launch];
  const Shades *shades = &painting->theme->roles[COLOR_BLOCK];
  Arena *arena = painting->scene->arena;
  float label = view->layout->label_size, padding = MATRIX_FRAME_PADDING * label;
  scene_rect(painting->scene, view->frame, padding, shades->wash, stroke_solid(shades->line, 1));
  const char *text = launch_has_several_blocks(launch)
                         ? arena_printf(arena, "shared memory of block %s",
                                        describe_block_number(arena, launch, view->block))
                         : "shared memory";
  put_line(painting,
           (Rect){view->frame.x + padding / 2,
                  rect_bottom(view->frame) - 0.4F * padding - MATRIX_NOTE_LINE * label,
                  view->frame.width - padding, MATRIX_NOTE_LINE * label},
           (PanelNote){text, shades->text, FONT_BOLD}, ALIGN_CENTER);
}

void matrix_draw_words(const MatrixPainting *painting) {
  const MatrixView *view = painting->view;
  if (view->frame.width > 0) draw_frame(painting);
  for (const PanelView *panel = view->panels; panel < view->panels + view->model->panel_count;
       panel++) {
    draw_title(painting, panel);
    if (panel->panel->is_tile) continue;
    draw_indices(painting, panel, false);
    if (panel->rows.length > 1) draw_indices(painting, panel, true);
  }
}

void matrix_draw_foot(const MatrixPainting *painting) {
  const MatrixView *view = painting->view;
  const MatrixLayout *layout = view->layout;
  if (layout->overlay != OVERLAY_DIVERGENCE || view->options->blank_computed) return;
  Rect line = {layout->area.x, rect_bottom(layout->field), layout->area.width,
               layout->area.height - layout->field.height};
  paragraph_draw_down_to(
      painting->scene, line,
      overlay_sentence(painting->scene->arena, layout->overlay, view->analysis, view->step),
      text_style(FONT_MEDIUM, layout->label_size, painting->theme->text, ALIGN_CENTER),
      layout->least_label);
}
