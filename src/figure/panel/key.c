// Which signs a figure uses is read from the analysis, so that the key's height is known first and
// is the same in every view.
#include "figure/panel/key.h"

#include "base/text.h"
#include "figure/overlay.h"

static const char *const SIGN_NAMES[SIGN_COUNT] = {"operand",
                                                   "copy",
                                                   "address",
                                                   "global",
                                                   "shared",
                                                   "register",
                                                   "host",
                                                   "padding",
                                                   "collision",
                                                   "barrier",
                                                   "launch",
                                                   "the answer",
                                                   "many to many",
                                                   "folded steps",
                                                   "the bit in use",
                                                   "own index",
                                                   "cells not drawn",
                                                   "idle thread",
                                                   "∞ identity",
                                                   "? made from an unset value",
                                                   "small to large",
                                                   "lit",
                                                   "one thread's cells",
                                                   "its block's",
                                                   "few to many reads",
                                                   "one warp's request"};

static const float TEXT_SIZE = KEY_TEXT_SIZE, LINE_HEIGHT = 21, SAMPLE_WIDTH = 22, SAMPLE_GAP = 6,
                   ENTRY_GAP = 17;

typedef struct {
  Sign sign;
  const char *name;
  int line;
  float x;
} KeyItem;

typedef struct {
  KeyItem entries[SIGN_COUNT];
  float line_widths[SIGN_COUNT];
  int count, line_count;
} KeyLayout;

// A sign that is a character begins its own name.
static float sample_room(Sign sign) {
  return sign == SIGN_INFINITY || sign == SIGN_GARBAGE ? 0 : SAMPLE_WIDTH + SAMPLE_GAP;
}

static KeyLayout flow(MeasureText measure, unsigned signs, const char *const *names, float width) {
  KeyLayout key = {.line_count = 1};
  float x = 0;
  for (int sign = 0; sign < SIGN_COUNT; sign++) {
    if (!(signs & 1U << sign)) continue;
    float length = sample_room((Sign)sign) + measure(names[sign], FONT_MEDIUM, TEXT_SIZE);
    if (x > 0 && x + length > width) {
      key.line_count++;
      x = 0;
    }
    key.entries[key.count++] = (KeyItem){(Sign)sign, names[sign], key.line_count - 1, x};
    key.line_widths[key.line_count - 1] = x + length;
    x += length + ENTRY_GAP;
  }
  return key;
}

float key_shared_height(MeasureText measure, const Analysis *const *runs, int count, float width) {
  unsigned signs = 0;
  for (int i = 0; i < count; i++) signs |= signs_of_analysis(runs[i]);
  // A key shrinks a little rather than take a line for its last sign.
  return LINE_HEIGHT * (float)flow(measure, signs, SIGN_NAMES, width / 0.85F).line_count;
}

static void draw_arrow(Scene *scene, Rect box, Stroke stroke) {
  Point tip = {rect_right(box), rect_center(box).y};
  scene_line(scene, (Point){box.x, tip.y}, (Point){tip.x - 6, tip.y}, stroke);
  sign_draw_arrowhead(scene, tip, (Point){1, 0}, 6, stroke.color);
}

static Rect stripe(Rect box, int index, int count) {
  return (Rect){box.x + (float)index * box.width / (float)count, box.y, box.width / (float)count,
                box.height};
}

static void draw_sample(Scene *scene, const Theme *theme, Sign sign, Rect box) {
  Stroke outline = stroke_solid(theme->text_muted, 1);
  Point left = {box.x, rect_center(box).y}, right = {rect_right(box), left.y};
  const Shades *fault = &theme->roles[COLOR_FAULT];
  if (sign <= SIGN_ADDRESS)
    draw_arrow(scene, box, (Stroke){theme->text_muted, 1.5F, sign_arrow_style((ArrowKind)sign)});
  else if (sign <= SIGN_REGISTER)
    scene_rect(scene, box, 1.3F * sign_cell_radius((MemorySpace)(sign - SIGN_GLOBAL), box),
               theme->surface, outline);
  if (sign == SIGN_HOST) sign_draw_cell(scene, SPACE_HOST, box, theme->surface, outline);
  for (int i = 0; sign == SIGN_SKIP && i < 3; i++)
    scene_ellipse(scene, (Rect){right.x - 14 + 5 * (float)i, left.y - 1.4F, 2.8F, 2.8F},
                  theme->text_muted, NO_STROKE);
  if (sign == SIGN_PADDING) {
    scene_rect(scene, box, 1, theme->surface, outline);
    sign_draw_hatch(scene, rect_inset(box, 1, 1), stroke_solid(theme->border_strong, 1));
  }
  if (sign == SIGN_INDEX) {
    scene_rect(scene, box, 1, theme->surface, outline);
    scene_rect(scene, (Rect){box.x + 2.5F, box.y + 2.5F, 4, 4}, 1, theme->text_muted, NO_STROKE);
  }
  if (sign == SIGN_FOLD)
    sign_draw_arrowhead(scene, right, (Point){1, 0}, 7, theme->roles[COLOR_ACCENT].strong);
  if (sign == SIGN_BIT)
    scene_rect(scene, (Rect){right.x - 9, box.y, 9, box.height}, 2,
               theme->roles[COLOR_HIGHLIGHT].tint,
               stroke_solid(theme->roles[COLOR_HIGHLIGHT].strong, 1));
  if (sign == SIGN_COLLISION) scene_rect(scene, box, 1, fault->strong, NO_STROKE);
  if (sign == SIGN_BARRIER)
    scene_line(scene, left, right, stroke_solid(theme->roles[COLOR_BLOCK].line, 1));
  if (sign == SIGN_LAUNCH) scene_line(scene, left, right, stroke_solid(theme->border_strong, 2.6F));
  if (sign == SIGN_MARKED)
    scene_rect(scene, box, 2, theme->surface,
               stroke_solid(theme->roles[COLOR_HIGHLIGHT].strong, 2));
  if (sign == SIGN_BUS) scene_line(scene, left, right, stroke_solid(theme->text_muted, 3));
  for (int i = 1; sign == SIGN_BUS && i < 4; i++) {
    float x = box.x + (float)i * box.width / 4;
    scene_line(scene, (Point){x, box.y}, (Point){x, rect_bottom(box)}, outline);
  }
  if (sign == SIGN_IDLE)
    scene_ellipse(scene, (Rect){right.x - 10, left.y - 5, 10, 10}, theme->surface, outline);
  if (sign == SIGN_LIT)
    draw_arrow(scene, box, stroke_solid(theme->roles[COLOR_HIGHLIGHT].strong, 2.6F));
  if (sign == SIGN_THREAD || sign == SIGN_BLOCK)
    scene_rect(scene, box, 1, theme->surface,
               stroke_solid(theme->roles[sign == SIGN_BLOCK ? COLOR_BLOCK : COLOR_ACCENT].strong,
                            sign == SIGN_BLOCK ? 3 : 2));
  for (int i = 0; sign == SIGN_READS && i < 4; i++)
    scene_rect(scene, stripe(box, i, 4), 0, sign_reads_color(theme, (float)(i + 1) / 4), NO_STROKE);
  for (int i = 0; sign == SIGN_REQUEST && i < 3; i++)
    scene_rect(scene, stripe(box, i, 3), 0, overlay_shades(theme, (Grade)(GRADE_GOOD + i))->strong,
               NO_STROKE);
  for (int i = 0; sign == SIGN_HEAT && i < 4; i++)
    scene_rect(scene, stripe(box, i, 4), 0,
               color_mix(theme->background, theme->text_muted, 0.16F + 0.26F * (float)i),
               NO_STROKE);
}

// A reader counts along the path and expects the span, which also counts waiting. The cells give
// the count only where each is one operation.
static const char *critical_path_name(Arena *arena, const Analysis *analysis) {
  const bool *on_path = analysis->critical_path;
  int64_t computed = 0, length = 0;
  for (int w = 0; w < analysis->writes.count; w++) {
    computed += analysis->writes.items[w].kind == WRITE_COMPUTED;
    length += analysis->writes.items[w].kind == WRITE_COMPUTED && on_path[w];
  }
  const Counters *counters = &analysis->counters;
  if (computed != counters->work || length >= counters->span) return "critical path";
  return arena_printf(arena, "critical path: %s operation%s; %s the span %s",
                      text_grouped(arena, length), text_plural(length),
                      counters->barriers ? "barriers make" : "waiting makes",
                      text_grouped(arena, counters->span));
}

// The signs of `count` figures together, and their names.
static unsigned name_signs(Arena *arena, const Figure *const *figures, const FigureOptions *all,
                           int count, const char *names[SIGN_COUNT]) {
  Signs signs = figure_signs(figures[0], all);
  const FigureOptions *options = all;
  for (int i = 1; i < count; i++) {
    Signs own = figure_signs(figures[i], &all[i]);
    signs.used |= own.used;
    signs.is_bundled |= own.is_bundled;
    if (all[i].selected.found) options = &all[i];
  }
  for (int sign = 0; sign < SIGN_COUNT; sign++) names[sign] = SIGN_NAMES[sign];
  names[SIGN_LIT] = options->selected.found ? "where it came from" : "critical path";
  if (count == 1 && options->critical_path && !options->selected.found)
    names[SIGN_LIT] = critical_path_name(arena, signs.analysis);
  names[SIGN_INFINITY] = signs.analysis->trace->run.op == OP_MAX ? "−∞ identity" : "∞ identity";
  if (!signs.analysis->correct && signs.analysis->trace->expected.count)
    names[SIGN_COLLISION] = "collided or wrong";
  if (signs.is_bundled) names[SIGN_OPERAND] = "a bundle of arrows";
  return signs.used;
}

float key_full_height(MeasureText measure, const Figure *const *figures,
                      const FigureOptions *options, int count, float width) {
  Arena *scratch = arena_new();
  const char *names[SIGN_COUNT];
  KeyLayout key = flow(measure, name_signs(scratch, figures, options, count, names), names, width);
  arena_free(scratch);
  return LINE_HEIGHT * (float)key.line_count;
}

void key_draw_shared(Scene *scene, const Theme *theme, Rect area, const Figure *const *figures,
                     const FigureOptions *options, int count) {
  const char *names[SIGN_COUNT];
  unsigned used = name_signs(scene->arena, figures, options, count, names);
  float scale = 1;
  KeyLayout key = flow(scene->measure, used, names, area.width);
  while (key.line_count > 1 && (float)key.line_count * LINE_HEIGHT * scale > area.height + 0.5F &&
         scale > 0.5F) {
    scale *= 0.96F;
    key = flow(scene->measure, used, names, area.width / scale);
  }
  int first_shape = scene->shapes.count;
  for (const KeyItem *entry = key.entries; entry < key.entries + key.count; entry++) {
    float x = entry->x - key.line_widths[entry->line] / 2;
    float middle = ((float)entry->line + 0.5F - (float)key.line_count / 2) * LINE_HEIGHT;
    draw_sample(scene, theme, entry->sign, (Rect){x, middle - 6.5F, SAMPLE_WIDTH, 13});
    x += sample_room(entry->sign);
    scene_text(scene, (Point){x, text_baseline(middle, TEXT_SIZE)}, entry->name,
               text_style(FONT_MEDIUM, TEXT_SIZE, theme->text_muted, ALIGN_LEFT));
  }
  scene_transform(scene, first_shape, scale, rect_center(area));
}
