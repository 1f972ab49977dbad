// The threads of the current step's launch, warp by warp: filled if at work, hollow if idle. Too
// many for dots become bars, shaded by the share that is at work.
#include <math.h>

#include "analysis/describe.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/diagram/drawing.h"
#include "figure/overlay.h"

static const float NARROWEST_DOT = 6, NARROWEST_WARP = 5, NARROWEST_BAR = 2;
// In sizes of a label, or of a warp's name.
static const float ROW_TOP = 1.55F, ROW_HEIGHT = 0.78F, WIDEST_PITCH = 1.2F, WARP_TEXT = 0.8F,
                   NAME_ROOM = 1.1F, NAME_BASELINE = 1.1F;
// Shares of a thread's pitch, of a warp's room, and of the room for a finding's words.
static const float DOT_SIZE = 0.74F, WARP_GAP = 0.14F, TAG_CLEARANCE = 0.6F;
// How much of its colour a bar has at the least, and how much more at the most.
static const float BAR_BASE = 0.4F, BAR_RANGE = 0.6F;

typedef struct {
  const Drawing *drawing;
  const Launch *launch;
  const Shades *shades;
  const int *active_before;  // For each thread and one more.
  Rect area;
  float pitch;
} Threads;

static void draw_dots(const Threads *threads, float x, int first, int count) {
  const Theme *theme = threads->drawing->theme;
  float size = fminf(DOT_SIZE * threads->pitch, threads->area.height);
  for (int i = 0; i < count; i++) {
    bool active = threads->active_before[first + i + 1] > threads->active_before[first + i];
    Rect dot = {x + ((float)i + 0.5F) * threads->pitch - size / 2,
                rect_center(threads->area).y - size / 2, size, size};
    scene_ellipse(threads->drawing->scene, dot, active ? threads->shades->strong : theme->surface,
                  stroke_solid(active ? threads->shades->strong : theme->border_strong, 1));
  }
}

static void draw_bars(const Threads *threads, float x, int first, int count) {
  Scene *scene = threads->drawing->scene;
  Color idle = threads->drawing->theme->border;
  Rect bar = {x, threads->area.y, (float)count * threads->pitch, threads->area.height};
  scene_rect(scene, bar, 0, idle, NO_STROKE);
  int stride = int_power_of_two_up((int)ceilf(NARROWEST_BAR / threads->pitch));
  for (int i = 0, end; i < count; i = end) {
    end = int_min(i + stride, count);
    int active = threads->active_before[first + end] - threads->active_before[first + i];
    float share = (float)active / (float)(end - i);
    while (share == 1 && end < count &&
           threads->active_before[first + end + 1] > threads->active_before[first + end])
      end++;
    if (!active) continue;
    bar.x = x + (float)i * threads->pitch;
    bar.width = (float)(end - i) * threads->pitch;
    scene_rect(scene, bar, 0,
               color_mix(idle, threads->shades->strong, BAR_BASE + BAR_RANGE * share), NO_STROKE);
  }
}

static const char *warp_name(const Threads *threads, int thread) {
  Arena *arena = threads->drawing->scene->arena;
  const Launch *launch = threads->launch;
  const char *block = describe_block_number(arena, launch, thread / launch->threads);
  int lanes = trace_warp_lanes(threads->drawing->analysis->trace);
  int warp = thread % launch->threads / lanes;
  if (!launch_has_several_blocks(launch)) return arena_printf(arena, "warp %d", warp);
  if (launch->threads <= lanes) return arena_printf(arena, "block %s", block);
  return arena_printf(arena, "block %s, warp %d", block, warp);
}

// The last warp has the longest name: if that would not fit, none is named.
static void name_warp(const Threads *threads, float x, int first, int count) {
  Scene *scene = threads->drawing->scene;
  const char *longest = warp_name(threads, threads->launch->blocks * threads->launch->threads - 1);
  float size = layout_small_text(threads->drawing->diagram, WARP_TEXT),
        width = (float)count * threads->pitch;
  if (scene->measure(longest, FONT_MEDIUM, NAME_ROOM * size) > width) return;
  scene_text(scene, (Point){x + width / 2, rect_bottom(threads->area) + NAME_BASELINE * size},
             warp_name(threads, first),
             text_style(FONT_MEDIUM, size, threads->drawing->theme->text_muted, ALIGN_CENTER));
}

// Under cells there is no gap between warps, so a line joins the lanes of each.
static void join_lanes(const Threads *threads, float x, int count) {
  float y = rect_center(threads->area).y;
  scene_line(threads->drawing->scene, (Point){x + threads->pitch / 2, y},
             (Point){x + ((float)count - 0.5F) * threads->pitch, y},
             stroke_solid(threads->drawing->theme->border_strong, 1.5F));
}

static bool has_thread_a_column(const Threads *threads) {
  const Diagram *diagram = threads->drawing->diagram;
  return threads->launch->blocks * threads->launch->threads == diagram->graph->columns &&
         !diagram->graph->whole_columns && diagram->pitch >= NARROWEST_DOT &&
         layout_pan_limit(diagram).x == 0;
}

// For the warp that begins with `thread`, in the current step.
static const Shades *warp_shades(const Drawing *drawing, int thread) {
  const Step *step = &drawing->analysis->steps.items[drawing->view.step];
  const IntArray *divergent = &step->memory_examples.divergent_warps;
  Grade grade = GRADE_GOOD;
  for (int i = 0; i < divergent->count && divergent->items[i] <= thread; i++)
    if (divergent->items[i] == thread) grade = GRADE_BAD;
  return overlay_shades(drawing->theme, grade);
}

static void draw_warps(Threads *threads) {
  const Launch *launch = threads->launch;
  int total = launch->blocks * launch->threads;
  int lanes = trace_warp_lanes(threads->drawing->analysis->trace);
  int warps = launch->blocks * int_divide_up(launch->threads, lanes);
  float room = threads->area.width / (float)warps, size = threads->drawing->diagram->label_size;
  float gap = room < NARROWEST_WARP ? 0 : fminf(WARP_GAP * room, size);
  threads->pitch =
      fminf((threads->area.width - gap * (float)(warps - 1)) / (float)total, WIDEST_PITCH * size);
  bool under_cells = has_thread_a_column(threads);
  if (under_cells) threads->pitch = threads->drawing->diagram->pitch;
  if (gap == 0) {
    draw_bars(threads, threads->area.x, 0, total);
    return;
  }
  float x = threads->area.x;
  for (int first = 0, count; first < total; first += count) {
    count = int_min(lanes, launch->threads - first % launch->threads);
    if (under_cells) x = viewport_x(&threads->drawing->view, (float)first) - threads->pitch / 2;
    if (threads->drawing->diagram->options.overlay)
      threads->shades = warp_shades(threads->drawing, first);
    if (under_cells && lanes < WARP_LANES) join_lanes(threads, x, count);
    (threads->pitch >= NARROWEST_DOT ? draw_dots : draw_bars)(threads, x, first, count);
    if (warps > 1) name_warp(threads, x, first, count);
    x += (float)count * threads->pitch + gap;
  }
}

void threads_draw(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  const Step *step = &drawing->analysis->steps.items[drawing->view.step];
  if (diagram->threads_height == 0 || step->launch < 0 || drawing->options->blank_computed) return;
  // A page that a question has turned to is not the step whose threads these are.
  if (drawing->graph->view == VIEW_STEP &&
      drawing->view.first != drawing->graph->first_strip[drawing->view.step])
    return;
  const Launch *launch = &drawing->analysis->trace->launches.items[step->launch];
  int total = launch->blocks * launch->threads;
  if (launch->kind != LAUNCH_KERNEL) return;
  int *before = ARENA_ARRAY(drawing->scene->arena, int, total + 1);
  for (int i = 0; i < step->active_threads.count; i++)
    if (step->active_threads.items[i] < total) before[step->active_threads.items[i] + 1] = 1;
  for (int t = 0; t < total; t++) before[t + 1] += before[t];
  float size = diagram->label_size, inset = (diagram->pitch - diagram->cell_width) / 2;
  Rect area = {diagram->grid.x + fminf(inset, size),
               rect_bottom(diagram->grid) + TAG_CLEARANCE * diagram->tag_room + ROW_TOP * size,
               diagram->grid.width - 2 * fminf(inset, size), ROW_HEIGHT * size};
  scene_text(drawing->scene,
             (Point){diagram->label_right, text_baseline(rect_center(area).y, size)}, "threads",
             text_style(FONT_MEDIUM, size, drawing->theme->text_muted, ALIGN_RIGHT));
  draw_warps(
      &(Threads){drawing, launch, drawing_shades(drawing, drawing->view.step), before, area, 0});
}
