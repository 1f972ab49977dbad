// Chooses a slide's plan. Text has its least size whatever the plan, so a figure with too little
// room turns pages or loses its numbers. Each plan is laid out, and the one that loses least is
// kept.
#include <math.h>

#include "base/integers.h"
#include "figure/slide/slide_layout.h"

static const float HALL_TEXT = 40;  // 48 in 1080.
// Where one step gives less, the input and the shape of the whole run are worth more.
static const float ONE_STEP_GAIN = 1.25F, FEW_FRAMES_SHARE = 0.65F;
static const float LEAN = 0.2F;
static const float LEAST_SMALL_TEXT = 12, LEAST_MATCHED_TEXT = 20;
// What a slide is worth after each loss. Turning pages costs less the more rows are in sight.
static const float WORTH_OF_CODE[] = {
    [CODE_NONE] = 0.66F, [CODE_BESIDE] = 1, [CODE_NARROW] = 0.93F, [CODE_UNDER] = 0.86F};
static const float WORTH_SPARE = 0.93F, WORTH_WITHOUT_KEY = 0.93F, WORTH_WITHOUT_COUNTERS = 0.7F,
                   WORTH_UNEVEN = 0.96F, WORTH_ONE_STEP = 0.56F, WORTH_PAGED = 0.36F,
                   WORTH_OF_ROWS = 0.45F, WORTH_IN_COLOR = 0.1F;
// Larger numbers are worth a little more, up to a point.
static const float AMPLE_GROWTH = 1.45F, SIZE_POWER = 0.25F, AREA_POWER = 0.7F;
enum { FEW_FRAMES = 3, MOST_PLANS = 24, MANY_WRITES = 4000 };
// Of a run that continues on further slides: its columns, and those of one slide.
enum { MOST_CONTINUED_COLUMNS = 128, WIDEST_PIECE = 32, NARROWEST_PIECE = 8 };

float slide_unit(const SlideOptions *options) {
  return options->unit > 0 ? options->unit
                           : fminf(options->width, options->height) / SLIDE_SHORTER_SIDE;
}

float slide_text_size(const Slide *slide) {
  float size = INFINITY;
  for (int i = 0; i < slide->side_count; i++)
    size = fminf(size, figure_text_size(slide->sides[i].figure));
  return size * slide->scale;
}

static bool is_tall(const Slide *slide) {
  return slide->options.unit == 0 && slide->page.height >= slide->page.width;
}

static bool wants_code(const Slide *slide) {
  return (slide->options.parts & PART_CODE) && !slide->comparison && !is_tall(slide);
}

unsigned slide_losses(const Slide *slide) {
  unsigned losses = 0;
  for (int i = 0; i < slide->side_count; i++) {
    Point limit = figure_pan_limit(slide->sides[i].figure);
    if (limit.y > 0) losses |= SLIDE_TURNS_PAGES;
    if (limit.x > 0) losses |= slide->columns ? SLIDE_CONTINUES : SLIDE_SHOWS_SOME_COLUMNS;
  }
  if (slide_text_size(slide) == 0) losses |= SLIDE_LACKS_NUMBERS;
  if (slide->plan.shows_one_step) losses |= SLIDE_SHOWS_ONE_STEP;
  if (slide->plan.lacks_counters) losses |= SLIDE_LACKS_COUNTERS;
  if (wants_code(slide) && slide->plan.code == CODE_NONE) losses |= SLIDE_LACKS_CODE;
  if ((slide->options.parts & PART_KEY) && slide->key.width == 0) losses |= SLIDE_LACKS_KEY;
  return losses;
}

bool slide_scrolls(const Slide *slide) {
  return slide_losses(slide) & (SLIDE_TURNS_PAGES | SLIDE_SHOWS_SOME_COLUMNS | SLIDE_CONTINUES);
}

// Text that is smaller than it should be is chosen for its size alone.
static float worth_of_size(const Slide *slide, float size) {
  float wanted = fmaxf(slide->options.figure.minimum_text, SLIDE_LEAST_NUMBER);
  return size < wanted ? size / wanted : powf(fminf(size / wanted, AMPLE_GROWTH), SIZE_POWER);
}

static float worth_of_side(const Slide *slide, const SlideSide *side) {
  Rect area = side->figure_area;
  Point limit = figure_pan_limit(side->figure);
  float size = figure_text_size(side->figure);
  float worth = size > 0 ? worth_of_size(slide, size)
                         : WORTH_IN_COLOR * powf(fmaxf(area.width * area.height, 1) /
                                                     (SLIDE_SHORTER_SIDE * SLIDE_SHORTER_SIDE),
                                                 AREA_POWER);
  float cell = figure_cell_size(side->figure);
  if (size == 0 && cell > 0)
    worth = WORTH_IN_COLOR * powf(fminf(cell / SLIDE_LEAST_NUMBER, 1), AREA_POWER);
  if (limit.y > 0) worth *= WORTH_PAGED + WORTH_OF_ROWS * area.height / (area.height + limit.y);
  if (limit.x > 0) worth *= WORTH_PAGED + WORTH_OF_ROWS * area.width / (area.width + limit.x);
  return worth;
}

// Of its parts alone.
static float worth_of_plan(const Slide *slide, SlidePlan plan) {
  float code = wants_code(slide) ? WORTH_OF_CODE[plan.code] : 1;
  // A finding is about its lines.
  if (plan.code == CODE_NONE && slide->runs[0]->findings.count) code *= code;
  return code * (plan.is_spare ? WORTH_SPARE : 1) *
         (plan.lacks_counters ? WORTH_WITHOUT_COUNTERS : 1) *
         (plan.shows_one_step ? WORTH_ONE_STEP : 1) *
         (plan.columns < slide->side_count || plan.lean != 0 ? WORTH_UNEVEN : 1);
}

float slide_worth(const Slide *slide) {
  float least = INFINITY;
  for (int i = 0; i < slide->side_count; i++)
    least = fminf(least, worth_of_side(slide, &slide->sides[i]));
  return least * worth_of_plan(slide, slide->plan) *
         (slide_losses(slide) & SLIDE_LACKS_KEY ? WORTH_WITHOUT_KEY : 1);
}

typedef struct {
  SlidePlan items[MOST_PLANS];
  int count;
} Plans;

// The places of the code, or the grids of a comparison, in the order that they are liked.
static Plans basic_plans(const Slide *slide) {
  Plans plans = {0};
  int count = slide->side_count;
  bool may_drop = !slide->options.small_text && !slide->options.keeps_parts;
  for (CodePlace code = CODE_BESIDE; wants_code(slide) && code <= CODE_UNDER; code++)
    plans.items[plans.count++] = (SlidePlan){.code = code, .columns = 1};
  if (count > 1 && !is_tall(slide)) plans.items[plans.count++] = (SlidePlan){.columns = count};
  bool are_matrices = count == 2 && !is_tall(slide) &&
                      figure_is_matrix(slide->runs[0], &slide->options.figure) &&
                      figure_is_matrix(slide->runs[1], &slide->options.figure);
  // A matrix cannot say how much room it needs, and one with tiles needs more.
  for (int way = -1; way <= 1 && are_matrices; way += 2)
    for (int columns = 2; columns > 0; columns--)
      plans.items[plans.count++] = (SlidePlan){.columns = columns, .lean = (float)way * LEAN};
  if (count > 2) plans.items[plans.count++] = (SlidePlan){.columns = 2};
  if (!wants_code(slide) || may_drop) plans.items[plans.count++] = (SlidePlan){.columns = 1};
  return plans;
}

static Plans plans_of(const Slide *slide, bool may_change_view) {
  Plans shapes = basic_plans(slide), plans = shapes;
  if (slide->options.small_text) return plans;
  for (int i = 0; i < shapes.count; i++) {
    SlidePlan plan = shapes.items[i];
    plan.is_spare = true;
    plans.items[plans.count++] = plan;
    if (plan.code != CODE_NONE) continue;
    plan.shows_one_step = true;
    if (may_change_view) plans.items[plans.count++] = plan;
    plan.shows_one_step = false;
    plan.lacks_counters = true;
    if ((slide->options.parts & PART_COUNTERS) && !slide->options.keeps_parts && !slide->comparison)
      plans.items[plans.count++] = plan;
  }
  return plans;
}

// Trials are laid out in an arena of their own, since a large run's take much memory.
static Slide best_of(Arena *arena, const Slide *slide, bool may_change_view) {
  Plans plans = plans_of(slide, may_change_view);
  for (int i = 0; i < slide->side_count; i++)
    if (slide->runs[i]->writes.count > MANY_WRITES && !slide->runs[i]->trace->program)
      plans = basic_plans(slide);
  SlidePlan best = plans.items[0];
  float most = 0, most_for_size = powf(AMPLE_GROWTH, SIZE_POWER);
  Arena *scratch = arena_new();
  for (int i = 0; i < plans.count && plans.count > 1; i++) {
    if (worth_of_plan(slide, plans.items[i]) * most_for_size <= most) continue;
    Slide trial = slide_arranged(scratch, *slide, plans.items[i]);
    float worth = slide_worth(&trial);
    if (worth > most) most = worth, best = plans.items[i];
    arena_clear(scratch);
  }
  arena_free(scratch);
  return slide_arranged(arena, *slide, best);
}

// The widest pieces that bring the numbers back, or `whole` if none do. Halving keeps the parts of
// a tree together.
static Slide in_pieces(Arena *arena, Slide slide, const Slide *whole, bool may_change_view) {
  for (int i = 0; i < slide.side_count; i++) {
    int columns = figure_columns(whole->sides[i].figure);
    if (columns == 0 || columns > MOST_CONTINUED_COLUMNS) return *whole;
    slide.columns = int_max(slide.columns, columns);
  }
  for (int most = WIDEST_PIECE; most >= NARROWEST_PIECE; most /= 2) {
    int pieces = int_divide_up(slide.columns, most);
    if (pieces == 1 || pieces > SLIDE_MOST_PIECES) continue;
    slide.options.figure.columns_in_sight = int_divide_up(slide.columns, pieces);
    // The last piece has the longest words in the footer.
    slide.first_column = slide.columns - slide.options.figure.columns_in_sight;
    Slide trial = best_of(arena, &slide, may_change_view);
    if (slide_text_size(&trial) > 0) return trial;
  }
  return *whole;
}

// The size of the numbers, discounted where strips have to scroll to give it.
static float merit(const Slide *slide) {
  return slide_text_size(slide) / slide->scale *
         (slide_losses(slide) & SLIDE_TURNS_PAGES ? 0.6F : 1);
}

// A hall gets one step at a time where that gives much larger numbers. A few steps are told best
// with their input, even a little smaller.
static Slide for_a_hall(Arena *arena, Slide slide, const Slide *usual) {
  if (merit(usual) >= (slide_frame_count(usual) <= FEW_FRAMES ? FEW_FRAMES_SHARE : 1) * HALL_TEXT)
    return *usual;
  slide.options.figure.minimum_text = HALL_TEXT;
  slide.options.figure.view = VIEW_STEP;
  Slide large = best_of(arena, &slide, false);
  return merit(&large) > ONE_STEP_GAIN * merit(usual) ? large : *usual;
}

// Numbers of one size make the sides easier to compare, unless one side's are tiny.
static void match_sides(Arena *arena, Slide *slide) {
  FigureOptions figure = slide->options.figure;
  figure.maximum_text = fmaxf(slide_text_size(slide) / slide->scale,
                              fmaxf(LEAST_MATCHED_TEXT, legible_number(&figure)));
  for (int i = 0; i < slide->side_count && figure.zoom <= 1; i++) {
    SlideSide *side = &slide->sides[i];
    if (figure_text_size(side->figure) > figure.maximum_text)
      side->figure =
          figure_of_run(arena, slide->runs[i], slide->measure, side->figure_area, &figure);
  }
  if (slide->side_count != 2 || slide->plan.columns > 1) return;
  // Lining up must not cost the numbers.
  Slide aligned = *slide;
  for (int i = 0; i < 2; i++)
    aligned.sides[i].figure =
        figure_of_run(arena, slide->runs[i], slide->measure, slide->sides[i].figure_area, &figure);
  figure_align(aligned.sides[0].figure, aligned.sides[1].figure);
  if (slide_losses(&aligned) == slide_losses(slide)) *slide = aligned;
}

static void follow_steps(Arena *arena, Slide *slide, int index) {
  FigureOptions figure = slide->options.figure;
  SlideSide *side = &slide->sides[index];
  int count = slide->runs[index]->steps.count;
  side->pans = ARENA_ARRAY(arena, Point, count + 1);
  for (figure.step = 0; figure.step < count; figure.step++)
    side->pans[figure.step] = figure.pan = figure_pan_to_step(side->figure, &figure);
}

static void set_text_scale(Slide *slide, float factor) {
  bool is_small = slide->options.small_text;
  slide->title_scale = factor;
  slide->label_size = slide->meters.label_size =
      factor * SLIDE_LEAST_LABEL * (is_small ? SLIDE_SMALL_SHARE : 1);
  slide->code_size = slide->label_size * SLIDE_LEAST_NUMBER / SLIDE_LEAST_LABEL;
  slide->options.figure.least_label = is_small ? 0 : slide->label_size;
}

// The view stays as it is at the usual size, so that only sizes change.
static Slide with_text_scaled(Arena *arena, Slide slide, const Slide *usual, float factor) {
  float size = factor * slide_text_size(usual) / slide.scale;
  slide.options.figure = usual->options.figure;
  slide.columns = usual->columns;
  set_text_scale(&slide, factor);
  // Labels that outgrow the usual size may shrink again, sooner than the numbers be lost.
  slide.options.figure.least_label =
      fminf(slide.options.figure.least_label, usual->options.figure.least_label);
  if (size > 0) slide.options.figure.minimum_text = slide.options.figure.maximum_text = size;
  return slide_arranged(arena, slide, usual->plan);
}

Slide *slide_of_runs(Arena *arena, MeasureText measure, const Analysis *const *runs, int count,
                     const SlideOptions *options) {
  float scale = slide_unit(options);
  Slide slide = {.options = *options,
                 .measure = measure,
                 .side_count = count,
                 .comparison = count > 1 ? comparison_new(arena, runs, count) : NULL,
                 .scale = scale,
                 .page = {0, 0, options->width / scale, options->height / scale},
                 .meters = {.run_count = count, .overlay = options->figure.overlay}};
  for (int i = 0; i < count; i++) slide.runs[i] = slide.meters.runs[i] = runs[i];
  // Paper is read from close by.
  slide.options.small_text |= is_tall(&slide) || options->figure.blank_computed;
  set_text_scale(&slide, 1);
  slide.options.figure.has_rival = count > 1;
  slide.options.figure.minimum_text =
      fmaxf(options->figure.minimum_text / scale,
            fmaxf(LEAST_SMALL_TEXT, legible_number(&slide.options.figure)));
  bool may_change_view = !options->keeps_view && !figure_is_matrix(runs[0], &options->figure);
  Slide best = best_of(arena, &slide, may_change_view && options->figure.view == VIEW_ROWS);
  if (options->hall && may_change_view) best = for_a_hall(arena, slide, &best);
  if (options->continues && !slide.options.small_text && slide_text_size(&best) == 0)
    best = in_pieces(arena, slide, &best, may_change_view && options->figure.view == VIEW_ROWS);
  if (options->text_scale > 0 && options->text_scale != 1)
    best = with_text_scaled(arena, slide, &best, options->text_scale);
  if (count > 1) match_sides(arena, &best);
  for (int i = 0; i < count; i++) follow_steps(arena, &best, i);
  return arena_copy(arena, &best, sizeof best);
}

Slide *slide_new(Arena *arena, MeasureText measure, const Analysis *first, const Analysis *second,
                 const SlideOptions *options) {
  return slide_of_runs(arena, measure, (const Analysis *[]){first, second}, second ? 2 : 1,
                       options);
}
