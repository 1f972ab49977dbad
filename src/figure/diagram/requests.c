// One warp's request, drawn large: the cells that it wants stacked on their banks, or the sectors
// that it moves with the wanted cells filled. With no request, only the frame is drawn.
#include <math.h>

#include "base/integers.h"
#include "figure/diagram/costs.h"
#include "figure/diagram/room.h"

static const float LABEL_LINE = 1.3F, NAME_WIDTH = 4.4F;  // In sizes of a label.
static const float SMALLEST_NUMBER = 8;
// In sizes of the text.
static const float NAME_GAP = 0.6F, NUMBER_TEXT = 0.8F, LABELLED_BANK = 1.6F, HIGHEST_CELL = 1.25F,
                   WIDEST_BANK = 4;
// Shares of a box or a pitch.
static const float MOST_NUMBER_HEIGHT = 0.84F, BANK_INSET = 0.05F, BANK_WIDTH = 0.9F,
                   STACK_GAP = 0.25F, SECTOR_GAP = 0.16F, NUMBER_PADDING = 1.5F;

// Each wanted cell once, ascending. Returns how many.
static int wanted_cells(const WarpRequest *request, int cells[WARP_LANES]) {
  int count = 0;
  for (int last = -1; request && count < WARP_LANES; last = cells[count++]) {
    int next = -1;
    for (int lane = 0; lane < WARP_LANES; lane++)
      if (request->indices[lane] > last && (next < 0 || request->indices[lane] < next))
        next = request->indices[lane];
    if (next < 0) break;
    cells[count] = next;
  }
  return count;
}

static void put_name(const Drawing *drawing, Rect row, const char *name) {
  float size = legible_label(&drawing->diagram->options,
                             INDEX_TEXT * room_panel_text_size(drawing->diagram));
  scene_text(drawing->scene,
             (Point){row.x - NAME_GAP * size, text_baseline(rect_center(row).y, size)}, name,
             text_style(FONT_MEDIUM, size, drawing->theme->text_muted, ALIGN_RIGHT));
}

static void put_centered(const Drawing *drawing, Rect box, const char *text, TextStyle style) {
  if (style.size < legible_label(&drawing->diagram->options, SMALLEST_NUMBER)) return;
  Point center = rect_center(box);
  scene_text(drawing->scene, (Point){center.x, text_baseline(center.y, style.size)}, text, style);
}

static TextStyle fitted_style(const Drawing *drawing, Rect box, const char *widest, Color color) {
  float size = fminf(legible_label(&drawing->diagram->options,
                                   NUMBER_TEXT * room_panel_text_size(drawing->diagram)),
                     MOST_NUMBER_HEIGHT * box.height);
  size =
      fminf(size, (box.width - NUMBER_PADDING) / drawing->scene->measure(widest, FONT_MEDIUM, 1));
  return text_style(FONT_MEDIUM, size, color, ALIGN_CENTER);
}

// Leaves room for names on the left, and cuts the line of labels from the bottom.
static Rect cut_labels(const Drawing *drawing, Rect *area) {
  float size = room_panel_text_size(drawing->diagram);
  area->x += NAME_WIDTH * size;
  area->width = fmaxf(area->width - (NAME_WIDTH + RIGHT_PADDING) * size, 1);
  area->height -= LABEL_LINE * size;
  return (Rect){area->x, rect_bottom(*area), area->width, LABEL_LINE * size};
}

static Rect bank_column(Rect row, int banks, int bank) {
  float pitch = row.width / (float)banks;
  return (Rect){row.x + ((float)bank + BANK_INSET) * pitch, row.y, BANK_WIDTH * pitch, row.height};
}

static void draw_bank_frames(const Drawing *drawing, Rect area, Rect labels, int banks) {
  put_name(drawing, area, "cells");
  put_name(drawing, labels, "bank");
  int stride =
      labels.width / (float)banks < LABELLED_BANK * room_panel_text_size(drawing->diagram) ? 4 : 1;
  TextStyle style = fitted_style(drawing, labels, "31", drawing->theme->text_muted);
  for (int bank = 0; bank < banks; bank++) {
    scene_rect(drawing->scene, bank_column(area, banks, bank), 2, drawing->theme->panel, NO_STROKE);
    if (bank % stride == 0)
      put_centered(drawing, bank_column(labels, banks, bank),
                   arena_printf(drawing->scene->arena, "%d", bank), style);
  }
}

void requests_draw_banks(const Drawing *drawing, Rect area, const WarpRequest *request) {
  Arena *arena = drawing->scene->arena;
  Rect labels = cut_labels(drawing, &area);
  int banks = trace_banks(drawing->analysis->trace);
  float width =
      fminf(area.width, WIDEST_BANK * room_panel_text_size(drawing->diagram) * (float)banks);
  labels.x = area.x += (area.width - width) / 2;
  labels.width = area.width = width;
  draw_bank_frames(drawing, area, labels, banks);
  int cells[WARP_LANES], count = wanted_cells(request, cells), stacked[SHARED_BANKS] = {0};
  if (!count) return;
  const Shades *shades = overlay_shades(
      drawing->theme, overlay_grade(OVERLAY_BANKS, drawing->analysis->trace,
                                    (WriteMemory){.bank_ways = (uint8_t)request->cost}));
  float rise = fminf(area.height / (float)request->cost,
                     HIGHEST_CELL * room_panel_text_size(drawing->diagram));
  Rect sample = {0, 0, bank_column(area, banks, 0).width, rise - fminf(1, STACK_GAP * rise)};
  TextStyle style =
      fitted_style(drawing, sample, arena_printf(arena, "%d", cells[count - 1]), shades->on_strong);
  for (int i = 0; i < count; i++) {
    int bank = cells[i] % banks;
    Rect box = bank_column(area, banks, bank);
    box.y = rect_bottom(area) - (float)stacked[bank]++ * rise - sample.height;
    box.height = sample.height;
    scene_rect(drawing->scene, box, rise > 6 ? 2 : 0, shades->strong, NO_STROKE);
    put_centered(drawing, box, arena_printf(arena, "%d", cells[i]), style);
  }
}

static Rect sector_cell(Rect sector, int index) {
  float pitch = sector.width / MEMORY_SECTOR_CELLS, gap = pitch > 5 ? 1 : 0;
  return (Rect){sector.x + (float)(index % MEMORY_SECTOR_CELLS) * pitch, sector.y, pitch - gap,
                sector.height};
}

void requests_draw_sectors(const Drawing *drawing, Rect area, const WarpRequest *request) {
  Arena *arena = drawing->scene->arena;
  const Theme *theme = drawing->theme;
  Rect labels = cut_labels(drawing, &area);
  put_name(drawing, area, "sectors");
  int cells[WARP_LANES], count = wanted_cells(request, cells);
  if (!count) {
    scene_rect(drawing->scene, area, 2, theme->panel, NO_STROKE);
    return;
  }
  const Shades *shades =
      overlay_shades(theme, overlay_grade(OVERLAY_SECTORS, drawing->analysis->trace,
                                          (WriteMemory){.sectors = (uint8_t)request->cost}));
  float pitch = area.width / (float)int_max(request->cost, WARP_LANES / MEMORY_SECTOR_CELLS);
  Rect sector = {area.x - pitch, area.y, pitch - fminf(SECTOR_GAP * pitch, 10), area.height};
  labels.width = sector.width;
  const char *widest = arena_printf(arena, "%d–%d", cells[count - 1] | 7, cells[count - 1] | 7);
  TextStyle style = fitted_style(drawing, labels, widest, theme->text_muted);
  for (int i = 0, first = -1; i < count; i++) {
    if (first < 0 || cells[i] >= first + MEMORY_SECTOR_CELLS) {
      first = cells[i] - cells[i] % MEMORY_SECTOR_CELLS;
      labels.x = sector.x += pitch;
      for (int cell = 0; cell < MEMORY_SECTOR_CELLS; cell++)
        scene_rect(drawing->scene, sector_cell(sector, cell), 0, shades->tint, NO_STROKE);
      put_centered(drawing, labels,
                   arena_printf(arena, "%d–%d", first, first + MEMORY_SECTOR_CELLS - 1), style);
    }
    scene_rect(drawing->scene, sector_cell(sector, cells[i]), 0, shades->strong, NO_STROKE);
  }
}
