// Parts are cut from the edges of the page, and the figures get the rest. The counters and the key
// take a row of their own only where the title's or the footer's has no room for them.
#include "figure/slide/slide_layout.h"

#include <math.h>

#include "base/integers.h"
#include "figure/panel/key.h"
#include "figure/panel/note.h"
#include "figure/paragraph.h"
#include "options/steps.h"

static const float TOP_MARGIN = 22, BOTTOM_MARGIN = 14, LINE = 1.4F, PART_GAP = 10,
                   CAPTION_GAP = 16, STACK_GAP = 12;
// Of the width: the most that code takes, and what it takes when its lines may wrap. Of the height.
static const float CODE_SHARE = 0.56F, NARROW_CODE_SHARE = 0.43F, NOTE_SHARE = 0.3F;
static const float CODE_UNDER_LINES = 8.5F;  // In sizes of its text: its name and five lines.
enum { MOST_MEASURED_CAPTIONS = 300, MOST_CAPTION_LINES = 3 };

static Rect cut_top(Rect *rest, float height, float gap) {
  Rect cut = {rest->x, rest->y, rest->width, height};
  rest->y += height + gap;
  rest->height -= height + gap;
  return cut;
}

static Rect cut_bottom(Rect *rest, float height, float gap) {
  rest->height -= height + gap;
  return (Rect){rest->x, rect_bottom(*rest) + gap, rest->width, height};
}

static Rect cut_right(Rect *rest, float width, float gap) {
  rest->width -= width + gap;
  return (Rect){rect_right(*rest) + gap, rest->y, width, rest->height};
}

static bool has_part(const Slide *slide, SlideParts part) {
  return (slide->options.parts & part) != 0;
}

static bool has_meters(const Slide *slide) {
  return has_part(slide, PART_COUNTERS) && !slide->plan.lacks_counters;
}

// A rare long caption may shrink a little, to save a line on every frame.
static float caption_height(const Slide *slide, float width) {
  Arena *scratch = arena_new();
  float size = SLIDE_CAPTION_SIZE * slide->title_scale, height = paragraph_line_height(size);
  int count = slide_frame_count(slide), stride = count / MOST_MEASURED_CAPTIONS + 1;
  float least = fminf(size, fmaxf(slide->code_size, 0.9F * size));
  for (int frame = 0; frame < count; frame++) {
    if ((count - 1 - frame) % stride && !steps_caption(slide->options.figure.captions, frame))
      continue;
    const char *caption = paragraph_with_minus_signs(scratch, slide_caption(scratch, slide, frame));
    height = fmaxf(height, paragraph_height(slide->measure, caption, FONT_MEDIUM, least, width));
  }
  arena_free(scratch);
  return fminf(height, MOST_CAPTION_LINES * paragraph_line_height(size));
}

CodePanel slide_code_panel(const Slide *slide, int frame) {
  return (CodePanel){.analysis = slide->runs[0],
                     .area = slide->code,
                     .step = frame,
                     .finding = slide->options.figure.finding,
                     .text_size = slide->code_size,
                     .keeps_size = true,
                     .hides_annotations = slide->options.figure.hides_annotations};
}

// Whether the most telling counters fit after a heading of this width.
static bool fit_meters_after(Slide *slide, float heading, float width) {
  SlideMeters own_row = slide->meters;
  slide_meters_fit(&own_row, slide->measure, width, 1);
  float room = width - heading - SLIDE_GUTTER - 2;
  slide_meters_fit(&slide->meters, slide->measure, room, 1);
  int wanted = slide->plan.is_spare && !slide->runs[0]->trace->run.processors ? 2 : 3;
  if (slide->meters.size.x <= room + 1 && slide->meters.count >= int_min(own_row.count, wanted))
    return true;
  slide->meters = own_row;
  return false;
}

static Rect meters_after(const Slide *slide, Rect *heading) {
  Rect meters = cut_right(heading, slide->meters.size.x, SLIDE_GUTTER);
  meters.height = slide->meters.size.y;
  return meters;
}

static Rect meters_under(const Slide *slide, Rect *rest) {
  Rect row = cut_bottom(rest, slide->meters.size.y, PART_GAP / 2);
  return rect_inset(row, (row.width - slide->meters.size.x) / 2, 0);
}

static float note_room(const Slide *slide, int side, Rect rest) {
  if (slide->options.figure.blank_computed) return 0;
  return note_height(slide->measure, slide->runs[side], rest.width,
                     SLIDE_NOTE_SHARE * slide->label_size,
                     fmaxf(NOTE_SHARE * rest.height, 3 * slide->label_size));
}

static void place_figure(Slide *slide, int index, Rect rest) {
  float note = note_room(slide, index, rest);
  if (note > 0) slide->sides[index].note = cut_bottom(&rest, note, PART_GAP);
  slide->sides[index].figure_area = rest;
}

static void place_code_beside(Slide *slide, Rect *rest) {
  CodePanel panel = slide_code_panel(slide, 0);
  float share = slide->plan.code == CODE_NARROW ? NARROW_CODE_SHARE : CODE_SHARE;
  float width = float_clamp(code_panel_width(&panel, slide->measure), 0.36F * rest->width,
                            share * rest->width);
  slide->code = cut_right(rest, width, SLIDE_GUTTER / 2);
  if (!has_meters(slide)) return;
  float inset = 0.8F * slide->label_size;
  slide_meters_fit(&slide->meters, slide->measure, width - inset, 2);
  slide->sides[0].meters = cut_top(&slide->code, slide->meters.size.y, 2 * PART_GAP);
  slide->sides[0].meters.x += inset;
}

static void arrange_one(Arena *arena, Slide *slide, Rect rest) {
  SlideSide *side = &slide->sides[0];
  CodePlace code = slide->plan.code;
  if (code == CODE_BESIDE || code == CODE_NARROW) place_code_beside(slide, &rest);
  if (code == CODE_UNDER)
    slide->code = cut_bottom(&rest, CODE_UNDER_LINES * slide->code_size, 2 * PART_GAP);
  if (has_meters(slide) && side->meters.width == 0) {
    float title = slide->title.width == 0
                      ? INFINITY
                      : slide_heading_width(slide->measure, slide_title(arena, slide),
                                            slide_subtitle(arena, slide),
                                            SLIDE_TITLE_SIZE * slide->title_scale);
    side->meters = fit_meters_after(slide, title, rest.width) ? meters_after(slide, &slide->title)
                                                              : meters_under(slide, &rest);
  }
  side->area = rest;
  place_figure(slide, 0, rest);
}

static float widest_heading(Arena *arena, const Slide *slide) {
  float widest = 0;
  for (int side = 0; side < slide->side_count; side++)
    widest = fmaxf(widest, slide_heading_width(slide->measure, slide->runs[side]->trace->run.title,
                                               slide_side_subtitle(arena, slide, side,
                                                                   slide_frame_count(slide) - 1),
                                               SLIDE_HEADING_SIZE * slide->title_scale));
  return widest;
}

// Side by side, each gets the width that it `needs`, and an equal share of the rest.
static void arrange_several(Arena *arena, Slide *slide, Rect rest, const float *needs) {
  int columns = slide->plan.columns, rows = int_divide_up(slide->side_count, columns);
  float height = (rest.height + STACK_GAP) / (float)rows - STACK_GAP;
  float spare = rest.width - (float)(columns - 1) * SLIDE_GUTTER, narrowest = INFINITY, x = rest.x;
  for (int column = 0; column < columns; column++) spare -= needs[column];
  for (int i = 0; i < slide->side_count; i++) {
    int row = i / columns;
    if (i % columns == 0) x = rest.x;
    float width = needs[i % columns] + spare / (float)columns;
    slide->sides[i].area = (Rect){x, rest.y + (float)row * (height + STACK_GAP), width, height};
    if (columns == 1) {
      float shift = slide->plan.lean * rest.height / 2;
      slide->sides[i].area.height += i ? shift : -shift;
      slide->sides[i].area.y -= i ? shift : 0;
    }
    x += width + SLIDE_GUTTER;
    narrowest = fminf(narrowest, width);
  }
  bool is_in_heading =
      has_meters(slide) && fit_meters_after(slide, widest_heading(arena, slide), narrowest);
  for (int i = 0; i < slide->side_count; i++) {
    SlideSide *side = &slide->sides[i];
    Rect own = side->area;
    side->heading =
        cut_top(&own, LINE * SLIDE_HEADING_SIZE * slide->title_scale, is_in_heading ? PART_GAP : 2);
    if (has_meters(slide))
      side->meters =
          is_in_heading ? meters_after(slide, &side->heading) : meters_under(slide, &own);
    place_figure(slide, i, own);
  }
}

static void lay_out_figures(Arena *arena, Slide *slide) {
  for (int i = 0; i < slide->side_count; i++)
    slide->sides[i].figure = figure_of_run(arena, slide->runs[i], slide->measure,
                                           slide->sides[i].figure_area, &slide->options.figure);
}

static void arrange_body(Arena *arena, Slide *slide, Rect rest) {
  float needs[MAX_SIDES] = {0}, total = 0;
  if (slide->plan.columns > 1) needs[slide->plan.lean > 0] = fabsf(slide->plan.lean) * rest.width;
  if (slide->comparison)
    arrange_several(arena, slide, rest, needs);
  else
    arrange_one(arena, slide, rest);
  lay_out_figures(arena, slide);
  if (!slide->comparison || slide->plan.columns < slide->side_count || slide->options.small_text)
    return;
  for (int i = 0; i < slide->side_count; i++) {
    needs[i] = figure_least_width(slide->sides[i].figure);
    total += needs[i] > 0 ? needs[i] : INFINITY;
  }
  if (total > rest.width) return;
  arrange_several(arena, slide, rest, needs);
  lay_out_figures(arena, slide);
}

static float key_room(const Slide *slide, float width) {
  const Figure *figures[MAX_SIDES];
  FigureOptions options[MAX_SIDES];
  for (int i = 0; i < slide->side_count; i++)
    figures[i] = slide->sides[i].figure, options[i] = slide->options.figure;
  float scale = slide->label_size / KEY_TEXT_SIZE;
  return scale *
         key_full_height(slide->measure, figures, options, slide->side_count, width / scale);
}

// Between the footer's words. False if the key needs more than that line.
static bool place_key_in_footer(Arena *arena, Slide *slide) {
  float size = slide->label_size;
  float left = slide->measure(slide_devices(arena, slide), FONT_MEDIUM, size) + 1.5F * size;
  float right = slide->measure(slide_position(arena, slide, slide_frame_count(slide) - 1),
                               FONT_MEDIUM, size) +
                1.5F * size;
  Rect line = {slide->footer.x + left, slide->footer.y, slide->footer.width - left - right,
               slide->footer.height};
  if (line.width < slide->footer.width / 3 || key_room(slide, line.width) > 2 * size) return false;
  slide->key = line;
  return true;
}

Slide slide_arranged(Arena *arena, Slide slide, SlidePlan plan) {
  slide.plan = plan;
  slide.options.figure.is_spare = plan.is_spare;
  if (plan.shows_one_step) slide.options.figure.view = VIEW_STEP;
  Rect rest = {SLIDE_MARGIN, TOP_MARGIN, slide.page.width - 2 * SLIDE_MARGIN,
               slide.page.height - TOP_MARGIN - BOTTOM_MARGIN};
  slide.footer = cut_bottom(&rest, LINE * slide.label_size, PART_GAP / 2);
  if (has_part(&slide, PART_TITLE) && (!slide.comparison || slide.options.title))
    slide.title = cut_top(&rest, LINE * SLIDE_TITLE_SIZE * slide.title_scale, PART_GAP);
  Slide with_key_row = slide;
  Rect body = rest;
  float caption = has_part(&slide, PART_CAPTION) ? caption_height(&slide, rest.width) : 0;
  if (caption > 0) slide.caption = cut_bottom(&body, caption, CAPTION_GAP);
  arrange_body(arena, &slide, body);
  if (!has_part(&slide, PART_KEY) || place_key_in_footer(arena, &slide) ||
      (plan.is_spare && !slide.options.keeps_parts))
    return slide;
  with_key_row.key = cut_bottom(&rest, key_room(&slide, rest.width), 0);
  if (caption > 0) with_key_row.caption = cut_bottom(&rest, caption, CAPTION_GAP);
  arrange_body(arena, &with_key_row, rest);
  return with_key_row;
}
