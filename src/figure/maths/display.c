// A formula on a line of its own. Each part is drawn with its baseline's start at the origin, and
// then moved. Whatever is no taller than a line stays one text.
#include "figure/maths/atom.h"

// In sizes of the text. The axis is the height of a minus sign and of a fraction's bar.
static const float AXIS = 0.32F, ABOVE = 0.78F, BELOW = 0.22F, GAP = 0.16F, RULE = 0.06F;
static const float SPACE = 0.28F, BRACKET_WIDTH = 0.42F, ROOT_WIDTH = 0.62F, LARGE_SCALE = 1.7F;

// What has been drawn from `first_shape` on.
typedef struct {
  int first_shape;
  float width, above, below;
} AtomBox;

static AtomBox empty_box(const Scene *scene) {
  return (AtomBox){.first_shape = scene->shapes.count};
}

// `part` was the last to be drawn.
static void put(Scene *scene, AtomBox *box, AtomBox part, Point at) {
  scene_transform(scene, part.first_shape, 1, at);
  box->width = fmaxf(box->width, at.x + part.width);
  box->above = fmaxf(box->above, part.above - at.y);
  box->below = fmaxf(box->below, part.below + at.y);
}

// Centres `part`, which was the last to be drawn, and `box` on one another.
static void stack(Scene *scene, AtomBox *box, AtomBox part, float baseline) {
  float shift = fmaxf(0, part.width - box->width) / 2;
  scene_transform(scene, box->first_shape, 1, (Point){shift, 0});
  box->width += 2 * shift;
  scene_transform(scene, part.first_shape, 1, (Point){-shift, 0});
  put(scene, box, part, (Point){(box->width - part.width) / 2, baseline});
}

static AtomBox draw_line(Scene *scene, const Atom *first, const Atom *end, TextStyle style) {
  Passage passage = passage_new(scene->arena, scene->measure);
  passage.direction = LEFT_TO_RIGHT;
  atom_add_list(&passage, first, end, style);
  AtomBox box = empty_box(scene);
  for (PassageLine line = {0}; passage_next_line(&passage, &line, INFINITY);)
    passage_draw_line(scene, &passage, line, box.width, 0, style.rise * style.size);
  for (int i = box.first_shape; i < scene->shapes.count; i++) {
    Rect bounds = scene->shapes.items[i].bounds;
    box.width = fmaxf(box.width, rect_right(bounds));
    box.above = fmaxf(box.above, -bounds.y);
    box.below = fmaxf(box.below, rect_bottom(bounds));
  }
  return box;
}

static bool has_limits(const Atom *atom) {
  return atom->kind == ATOM_LARGE ||
         (atom->kind == ATOM_FUNCTION && atom->index && text_is_among(atom->text, "max min lim"));
}

static bool is_tall(const Atom *atom) {
  bool holds_tall = false;
  for (const Atom *inner = atom->inner; inner; inner = inner->next) holds_tall |= is_tall(inner);
  return holds_tall || atom->kind == ATOM_FRACTION || atom->kind == ATOM_ROOT || has_limits(atom);
}

static AtomBox draw_list(Scene *scene, const Atom *list, TextStyle style);

static Stroke rule_of(TextStyle style) {
  return stroke_solid(style.color, RULE * style.size);
}

static AtomBox draw_fraction(Scene *scene, const Atom *atom, TextStyle style) {
  float axis = -AXIS * style.size, gap = GAP * style.size;
  AtomBox box = empty_box(scene), part = draw_list(scene, atom->inner, style);
  stack(scene, &box, part, axis - gap - part.below);
  part = draw_list(scene, atom->divisor, style);
  stack(scene, &box, part, axis + gap + part.above);
  scene_transform(scene, box.first_shape, 1, (Point){1.5F * gap, 0});
  box.width += 3 * gap;
  scene_line(scene, (Point){gap / 2, axis}, (Point){box.width - gap / 2, axis}, rule_of(style));
  return box;
}

static AtomBox draw_root(Scene *scene, const Atom *atom, TextStyle style) {
  float sign = ROOT_WIDTH * style.size, gap = GAP * style.size;
  AtomBox box = empty_box(scene), inner = draw_list(scene, atom->inner, style);
  put(scene, &box, inner, (Point){sign + gap / 2, 0});
  box.above += gap;
  box.width += gap;
  float hook = box.below - 0.5F * style.size, top = gap / 2 - box.above;
  scene_polyline(scene,
                 (Point[]){{0.05F * sign, hook + gap / 2},
                           {0.25F * sign, hook},
                           {0.55F * sign, box.below},
                           {sign, top},
                           {box.width, top}},
                 5, rule_of(style));
  return box;
}

// At the box's right, as tall as `inner`.
static void add_bracket(Scene *scene, AtomBox *box, AtomBox inner, const char *sign,
                        TextStyle style) {
  if (!*sign) return;
  float width = BRACKET_WIDTH * style.size, top = -inner.above, bottom = inner.below;
  bool opens = text_is_among(sign, "( [ { ⌈ ⌊ ⟨");
  float back = box->width + (opens ? 0.3F : 0.7F) * width,
        tip = back + (opens ? 0.6F : -0.6F) * width;
  float middle = (top + bottom) / 2, third = (bottom - top) / 3, bulge = back + (back - tip) / 3;
  Point corners[] = {{tip, top}, {back, top}, {back, bottom}, {tip, bottom}};
  Stroke rule = rule_of(style);
  if (text_is_among(sign, "( )")) {
    scene_curve(scene,
                (Point[]){corners[0], {bulge, top + third}, {bulge, bottom - third}, corners[3]}, 4,
                rule);
  } else if (text_is_among(sign, "{ }")) {
    scene_curve(scene,
                (Point[]){corners[0],
                          corners[1],
                          {tip, middle},
                          {bulge, middle},
                          {tip, middle},
                          corners[2],
                          corners[3]},
                7, rule);
  } else if (text_is_among(sign, "⟨ ⟩")) {
    scene_polyline(scene, (Point[]){corners[0], {back, middle}, corners[3]}, 3, rule);
  } else {
    bool has_top = text_is_among(sign, "[ ] ⌈ ⌉"), has_foot = text_is_among(sign, "[ ] ⌊ ⌋");
    scene_polyline(scene, corners + !has_top, 2 + has_top + has_foot, rule);
  }
  box->width += width;
}

static AtomBox draw_brackets(Scene *scene, const Atom *atom, TextStyle style) {
  AtomBox box = empty_box(scene), inner = draw_list(scene, atom->inner, style);
  put(scene, &box, inner, (Point){*atom->text ? BRACKET_WIDTH * style.size : 0, 0});
  add_bracket(scene, &(AtomBox){0}, inner, atom->text, style);
  add_bracket(scene, &box, inner, atom->closing, style);
  return box;
}

static AtomBox draw_operator(Scene *scene, const Atom *atom, TextStyle style) {
  AtomBox box = empty_box(scene);
  float axis = AXIS * style.size;
  if (atom->kind == ATOM_LARGE) style.size *= LARGE_SCALE;
  float baseline = AXIS * style.size - axis;
  style.font = FONT_REGULAR;
  box.width = scene_text(scene, (Point){0, baseline}, atom->text, style);
  box.above = ABOVE * style.size - baseline;
  box.below = BELOW * style.size + baseline;
  return box;
}

static AtomBox draw_tall(Scene *scene, const Atom *atom, TextStyle style) {
  AtomBox box = atom->kind == ATOM_FRACTION ? draw_fraction(scene, atom, style)
                : atom->kind == ATOM_ROOT   ? draw_root(scene, atom, style)
                : has_limits(atom)          ? draw_operator(scene, atom, style)
                                            : draw_brackets(scene, atom, style);
  AtomBox base = box;
  for (int is_power = 0; is_power < 2; is_power++) {
    const Atom *script = is_power ? atom->power : atom->index;
    if (!script) continue;
    AtomBox part = draw_line(scene, script, NULL, atom_script_style(style, is_power));
    if (has_limits(atom))
      stack(scene, &box, part, is_power ? -base.above - part.below : base.below + part.above);
    else
      put(scene, &box, part,
          (Point){base.width, is_power ? part.above / 2 - base.above : base.below});
  }
  return box;
}

static AtomBox draw_list(Scene *scene, const Atom *list, TextStyle style) {
  AtomBox box = empty_box(scene);
  float x = 0;
  for (const Atom *previous = NULL, *atom = list; atom; previous = atom, atom = atom->next) {
    const Atom *first = atom;
    // A line that started with a plus would take it for a sign.
    bool is_alone = is_tall(atom) || atom->kind == ATOM_OPERATOR;
    for (; !is_alone && atom->next && !is_tall(atom->next); atom = atom->next) previous = atom;
    AtomBox part = is_tall(first) ? draw_tall(scene, first, style)
                                  : draw_line(scene, first, atom->next, style);
    put(scene, &box, part, (Point){x, 0});
    x = box.width + (atom_has_space_after(previous, atom, false) ? SPACE * style.size : 0);
  }
  return box;
}

float maths_draw(Scene *scene, const Maths *formula, Rect area, TextStyle style) {
  style.align = ALIGN_LEFT;
  AtomBox box = draw_list(scene, formula, style);
  if (box.width > area.width) {
    scene->shapes.count = box.first_shape;
    return 0;
  }
  float margin = GAP * style.size;
  scene_transform(scene, box.first_shape, 1,
                  (Point){area.x + (area.width - box.width) / 2, area.y + margin + box.above});
  return box.above + box.below + 2 * margin;
}
