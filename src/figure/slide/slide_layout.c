// Parts are cut from the edges of the page and the diagrams get the rest. A comparison is laid out
// both side by side and stacked, and the way that gives larger numbers is kept.
#include "figure/slide/slide_layout.h"

#include <math.h>

#include "base/integers.h"
#include "figure/overlay.h"
#include "figure/panel/key.h"
#include "figure/panel/note.h"
#include "figure/paragraph.h"

static const float HALL_TEXT = 40;  // 48 in 1080.
// Where one step gives less, the input and the shape of the whole run are worth more.
static const float LEAST_HALL_TEXT = 14, ONE_STEP_GAIN = 1.25F;
static const float HALL_NOTE_SIZE = 19, HALL_PART_SCALE = 1.4F;
static const float LEAST_TEXT = 12, STACKING_GAIN = 1.2F, METER_WIDTH = 150;
static const float SMALL_TEXT = 15.5F, PAGING_GAIN = 1.25F;
enum { MOST_MEASURED_CAPTIONS = 300, MOST_CAPTION_LINES = 3, MOST_SIDE_METERS = 4, FEW_FRAMES = 3 };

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

static float caption_height(const Slide *slide, float width) {
  Arena *scratch = arena_new();
  float size = SLIDE_CAPTION_SIZE * slide->part_scale, height = 0;
  int count = slide_frame_count(slide), stride = count / MOST_MEASURED_CAPTIONS + 1;
  for (int frame = count - 1; frame >= 0; frame -= stride)
    height = fmaxf(height, paragraph_height(slide->measure, slide_caption(scratch, slide, frame),
                                            FONT_MEDIUM, size, width));
  arena_free(scratch);
  return fminf(height, MOST_CAPTION_LINES * paragraph_line_height(size));
}

// Chooses how many meters fit in `rows` rows of this width, and returns their height.
static float fit_meters(Arena *arena, const Slide *slide, SlideSide *side, float width, int rows) {
  Meters meters =
      meters_among(arena, slide->comparison ? slide->comparison->sides : &side->analysis,
                   slide->side_count, (int)(side - slide->sides), 0);
  overlay_add_meters(arena, slide->options.figure.overlay, side->analysis, 0, &meters);
  int room = int_max(1, (int)((width / slide->part_scale + 24) / METER_WIDTH));
  side->meter_columns = int_min(room, rows > 1 ? 2 : meters.count);
  side->meter_count = meters.count = int_min(meters.count, side->meter_columns * rows);
  return meters_height(&meters, side->meter_columns) * slide->part_scale;
}

static float note_room(const Slide *slide, const SlideSide *side, Rect rest) {
  if (slide->options.figure.blank_computed) return 0;
  return note_height(slide->measure, side->analysis, rest.width,
                     slide->note_size * slide->part_scale, 0.24F * rest.height);
}

// The key and the note go under the figure. Two figures side by side give them the same room.
static void place_figure(const Slide *slide, SlideSide *side, Rect rest) {
  float scale = slide->part_scale, note = note_room(slide, side, rest), room = note, key = 0;
  for (int i = 0; i < slide->side_count; i++) {
    key = fmaxf(key,
                scale * key_height(slide->measure, slide->sides[i].analysis, rest.width / scale));
    if (slide->divider.height > 0) room = fmaxf(room, note_room(slide, &slide->sides[i], rest));
  }
  Rect under = room > 0 ? cut_bottom(&rest, room, 10) : (Rect){0};
  if (note > 0) side->note = (Rect){under.x, under.y, under.width, note};
  if (has_part(slide, PART_KEY)) side->key = cut_bottom(&rest, fminf(key, 0.2F * rest.height), 4);
  side->figure_area = rest;
}

static void arrange_one(Arena *arena, Slide *slide, Rect rest) {
  SlideSide *side = &slide->sides[0];
  float scale = slide->part_scale;
  bool has_meters = has_part(slide, PART_COUNTERS);
  if (has_part(slide, PART_CODE) && slide->page.width > slide->page.height) {
    slide->code = cut_right(&rest, 0.34F * rest.width, 44);
    slide->divider = (Rect){slide->code.x - 20, rest.y, 0, rest.height};
    if (has_meters)
      side->meters =
          cut_top(&slide->code, fit_meters(arena, slide, side, slide->code.width, 2), 30);
    slide->code.x -= 19;
    slide->code.width += 19;
  } else if (has_meters) {
    float width = fminf(rest.width, 880 * scale);
    side->meters = cut_bottom(&rest, fit_meters(arena, slide, side, width, 1), 14);
    side->meters = rect_inset(side->meters, (rest.width - width) / 2, 0);
  }
  place_figure(slide, side, rest);
}

static void arrange_side(Arena *arena, Slide *slide, SlideSide *side, Rect rest, bool stacked) {
  float scale = slide->part_scale, heading = 1.4F * SLIDE_HEADING_SIZE * scale;
  bool has_column = stacked && slide->page.width > slide->page.height;
  side->heading = cut_top(&rest, heading, 4);
  if (has_part(slide, PART_COUNTERS) && has_column) {
    side->meters = cut_right(&rest, 130 * scale, 24);
    int rows = int_clamp((int)((rest.height / scale + 24) / 88), 1, MOST_SIDE_METERS);
    fit_meters(arena, slide, side, side->meters.width, rows);
  } else if (has_part(slide, PART_COUNTERS)) {
    side->meters = cut_bottom(&rest, fit_meters(arena, slide, side, rest.width, 1), 12);
  }
  place_figure(slide, side, rest);
}

static void arrange_two(Arena *arena, Slide *slide, Rect rest, bool stacked) {
  float gap = stacked ? 24 : 48;
  float count = (float)slide->side_count,
        share = ((stacked ? rest.height : rest.width) + gap) / count - gap;
  for (int i = 0; i < slide->side_count; i++) {
    Rect own = stacked ? (Rect){rest.x, rest.y + (float)i * (share + gap), rest.width, share}
                       : (Rect){rest.x + (float)i * (share + gap), rest.y, share, rest.height};
    if (i == 1)
      slide->divider = stacked ? (Rect){own.x, own.y - gap / 2, own.width, 0}
                               : (Rect){own.x - gap / 2, own.y, 0, own.height};
    arrange_side(arena, slide, &slide->sides[i], own, stacked);
  }
}

static Slide arranged(Arena *arena, Slide slide, FigureView view, bool stacked) {
  float scale = slide.part_scale;
  Rect rest = rect_inset(slide.page, SLIDE_MARGIN, 0.6F * SLIDE_MARGIN);
  rest.height += 0.25F * SLIDE_MARGIN;
  slide.options.figure.view = view;
  slide.footer = cut_bottom(&rest, 1.4F * SLIDE_FOOTER_SIZE * scale, 6);
  if (has_part(&slide, PART_TITLE) && (!slide.comparison || slide.options.title))
    slide.title = cut_top(&rest, 1.4F * SLIDE_TITLE_SIZE * scale, 12);
  if (has_part(&slide, PART_CAPTION))
    slide.caption = cut_bottom(&rest, caption_height(&slide, rest.width), 16);
  if (slide.comparison)
    arrange_two(arena, &slide, rest, stacked);
  else
    arrange_one(arena, &slide, rest);
  for (SlideSide *side = slide.sides; side < slide.sides + slide.side_count; side++)
    side->figure = figure_of_run(arena, side->analysis, slide.measure, side->figure_area,
                                 &slide.options.figure);
  return slide;
}

bool slide_scrolls(const Slide *slide) {
  for (int i = 0; i < slide->side_count; i++) {
    Point limit = figure_pan_limit(slide->sides[i].figure);
    if (limit.x > 0 || limit.y > 0) return true;
  }
  return false;
}

// The size of the numbers, discounted where strips have to scroll to give it.
static float merit(const Slide *slide) {
  float size = slide_text_size(slide) / slide->scale;
  for (int i = 0; i < slide->side_count; i++)
    if (figure_pan_limit(slide->sides[i].figure).y > 0) size *= 0.6F;
  return size;
}

static Slide best_arrangement(Arena *arena, const Slide *slide, FigureView view) {
  bool is_tall = slide->page.height > slide->page.width;
  Slide usual = arranged(arena, *slide, view, is_tall);
  if (!slide->comparison || is_tall) return usual;
  Slide stacked = arranged(arena, *slide, view, true);
  return merit(&stacked) > STACKING_GAIN * merit(&usual) ? stacked : usual;
}

// A run of many rows turns its pages, if that makes small numbers much larger. Paper is read from
// close by, and holds a whole run.
static Slide paged_if_small(Arena *arena, Slide slide, const Slide *whole) {
  float size = slide_text_size(whole) / slide.scale;
  bool is_paper = slide.page.height > slide.page.width || slide.options.figure.blank_computed;
  if (size == 0 || size >= SMALL_TEXT || is_paper || slide.comparison) return *whole;
  slide.options.figure.minimum_text = PAGING_GAIN * SMALL_TEXT;
  Slide paged = arranged(arena, slide, slide.options.figure.view, false);
  return slide_text_size(&paged) > PAGING_GAIN * slide_text_size(whole) ? paged : *whole;
}

// Numbers of one size make the two sides easier to compare, unless one side's are tiny.
static void match_sides(Arena *arena, Slide *slide) {
  FigureOptions figure = slide->options.figure;
  float sizes[] = {figure_text_size(slide->sides[0].figure),
                   figure_text_size(slide->sides[1].figure)};
  SlideSide *larger = &slide->sides[sizes[1] > sizes[0]];
  figure.maximum_text = fmaxf(fminf(sizes[0], sizes[1]), 1.7F * LEAST_TEXT);
  if (figure.zoom <= 1 && figure_text_size(larger->figure) > figure.maximum_text)
    larger->figure =
        figure_of_run(arena, larger->analysis, slide->measure, larger->figure_area, &figure);
  if (slide->divider.width > 0) figure_align(slide->sides[0].figure, slide->sides[1].figure);
}

static void follow_steps(Arena *arena, const Slide *slide, SlideSide *side) {
  FigureOptions figure = slide->options.figure;
  side->pans = ARENA_ARRAY(arena, Point, side->analysis->steps.count + 1);
  for (figure.step = 0; figure.step < side->analysis->steps.count; figure.step++)
    side->pans[figure.step] = figure.pan = figure_pan_to_step(side->figure, &figure);
}

// The view stays as it is at the usual size, so that only sizes change.
static Slide with_text_scaled(Arena *arena, Slide slide, const Slide *usual, float factor) {
  float size = factor * slide_text_size(usual) / slide.scale;
  slide.part_scale *= factor;
  slide.options.figure = usual->options.figure;
  if (size > 0) slide.options.figure.minimum_text = slide.options.figure.maximum_text = size;
  return arranged(arena, slide, usual->options.figure.view, usual->divider.width > 0);
}

Slide *slide_new(Arena *arena, MeasureText measure, const Analysis *first, const Analysis *second,
                 const SlideOptions *options) {
  return slide_of_runs(arena, measure, (const Analysis *[]){first, second}, second ? 2 : 1,
                       options);
}

Slide *slide_of_runs(Arena *arena, MeasureText measure, const Analysis *const *runs, int count,
                     const SlideOptions *options) {
  const Analysis *first = runs[0], *second = count > 1 ? runs[1] : NULL;
  float scale = fminf(options->width, options->height) / SLIDE_SHORTER_SIDE;
  bool has_hall_parts = options->hall && !second && options->parts & (PART_COUNTERS | PART_KEY);
  Slide slide = {.options = *options,
                 .measure = measure,
                 .comparison = second ? comparison_new(arena, runs, count) : NULL,
                 .scale = scale,
                 .part_scale = has_hall_parts ? HALL_PART_SCALE : SLIDE_PART_SCALE,
                 .note_size = options->hall ? HALL_NOTE_SIZE : SLIDE_NOTE_SIZE,
                 .page = {0, 0, options->width / scale, options->height / scale},
                 .side_count = count};
  for (int i = 0; i < count; i++) slide.sides[i].analysis = runs[i];
  slide.options.figure.has_rival = second != NULL;
  slide.options.figure.minimum_text = fmaxf(options->figure.minimum_text / scale, LEAST_TEXT);
  Slide best = best_arrangement(arena, &slide, options->figure.view);
  best = paged_if_small(arena, slide, &best);
  // A few steps are told best with their input, even a little smaller.
  float wanted = slide_frame_count(&best) <= FEW_FRAMES ? 0.65F * HALL_TEXT : HALL_TEXT;
  if (options->hall && !options->keeps_view && !figure_is_matrix(first, &options->figure) &&
      merit(&best) < wanted) {
    slide.options.figure.minimum_text = HALL_TEXT;
    Slide large = best_arrangement(arena, &slide, VIEW_STEP);
    if (merit(&large) > fmaxf(ONE_STEP_GAIN * merit(&best), LEAST_HALL_TEXT)) best = large;
  }
  if (options->text_scale > 0 && options->text_scale != 1)
    best = with_text_scaled(arena, slide, &best, options->text_scale);
  if (second) match_sides(arena, &best);
  for (int i = 0; i < best.side_count; i++) follow_steps(arena, &best, &best.sides[i]);
  return arena_copy(arena, &best, sizeof best);
}

float slide_text_size(const Slide *slide) {
  float size = figure_text_size(slide->sides[0].figure);
  if (slide->comparison) size = fminf(size, figure_text_size(slide->sides[1].figure));
  return size * slide->scale;
}
