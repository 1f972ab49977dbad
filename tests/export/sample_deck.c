#include "export/sample_deck.h"

#include "paint/fonts.h"

static const Color PAPER = {255, 255, 255, true}, INK = {27, 34, 48, true},
                   BLUE = {0, 114, 178, true}, ORANGE = {213, 94, 0, true};

static void draw_cells(Scene *scene, int index) {
  for (int i = 0; i <= index; i++) {
    Rect cell = {80 + 160 * i, 80, 120, 60};
    scene_rect(scene, cell, 10, BLUE, stroke_solid(INK, 2));
    Point center = rect_center(cell);
    scene_text(scene, (Point){center.x, text_baseline(center.y, 28)},
               arena_printf(scene->arena, "10%d", i),
               text_style(FONT_BOLD, 28, PAPER, ALIGN_CENTER));
  }
}

static void draw_lines(Scene *scene) {
  scene_curve(scene, (Point[]){{140, 140}, {140, 190}, {300, 150}, {300, 200}}, 4,
              (Stroke){ORANGE, 3, LINE_DASHED});
  scene_polygon(scene, (Point[]){{288, 200}, {312, 200}, {300, 222}}, 3, ORANGE, NO_STROKE);
  scene_line(scene, (Point){80, 240}, (Point){560, 240}, (Stroke){INK, 3, LINE_DOTTED});
  scene_line(scene, (Point){60, 80}, (Point){60, 240}, stroke_solid(BLUE, 4));
  scene_clip(scene, (Rect){400, 160, 160, 60});
  scene_rect(scene, (Rect){410, 170, 60, 40}, 0, ORANGE, NO_STROKE);
  scene_rect(scene, (Rect){570, 170, 60, 40}, 0, ORANGE, NO_STROKE);
  scene_unclip(scene);
}

static void draw_texts(Scene *scene, const char *title) {
  scene_text(scene, (Point){20, 40}, title, text_style(FONT_BOLD, 18, INK, ALIGN_LEFT));
  scene_text(scene, (Point){48, 160}, "up-sweep",
             (TextStyle){FONT_MEDIUM, 18, BLUE, ALIGN_CENTER, .upward = true});
  scene_text(scene, (Point){620, 345}, "CPU emulation",
             text_style(FONT_ITALIC, 14, INK, ALIGN_RIGHT));
  float width =
      scene_text(scene, (Point){80, 280}, "if ", text_style(FONT_MONO, 18, BLUE, ALIGN_LEFT));
  scene_text(scene, (Point){80 + width, 280}, "(r < n)",
             text_style(FONT_MONO, 18, INK, ALIGN_LEFT));
  ARRAY_LAST(scene->shapes).join = JOIN_SAME_LINE;
}

static Frame draw_frame(const Deck *deck, Arena *arena, int index, float fraction) {
  Scene *scene = scene_new(arena, fonts_measure, SAMPLE_WIDTH, SAMPLE_HEIGHT, PAPER);
  scene->title = arena_printf(arena, "%s, step %d", deck->title, index);
  scene->description = arena_printf(arena, "Values: 10%d", index);
  draw_cells(scene, index);
  draw_lines(scene);
  draw_texts(scene, deck->title);
  scene_ellipse(scene, (Rect){80 + 300 * fraction, 300, 70, 44}, INK, NO_STROKE);
  return (Frame){scene, arena_printf(arena, "Caption %d: %s", index, deck->title)};
}

Deck sample_deck(const char *title) {
  return (Deck){.title = title, .count = SAMPLE_FRAMES, .frame = draw_frame};
}
