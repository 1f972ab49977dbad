// Formulas: how they read, where their parts stand, and what is refused.
#include <string.h>

#include "figure/maths/maths.h"
#include "support/testing.h"

static const TextStyle STYLE = {.size = 20};

static float measure(const char *text, Font font, float size) {
  (void)font;
  return 0.5F * size * (float)strlen(text);
}

static const Maths *parsed(const char *tex) {
  const char *problem;
  const Maths *formula = maths_parse(test_arena(), tex, &problem);
  if (!formula) fail_msg("%s: %s", tex, problem);
  return formula;
}

static Scene *new_scene(void) {
  return scene_new(test_arena(), measure, 1000, 1000, NO_COLOR);
}

static Rect place_of(const Scene *scene, const char *text) {
  for (int i = 0; i < scene->shapes.count; i++)
    if (scene->shapes.items[i].text && text_equal(scene->shapes.items[i].text, text))
      return scene->shapes.items[i].bounds;
  fail_msg("%s is not drawn", text);
  return (Rect){0};
}

static void on_one_line_a_formula_keeps_its_meaning(void **state) {
  (void)state;
  static const char *const CASES[][2] = {
      {"\\lceil n/P \\rceil+\\log_2 P", "⌈n/P⌉ + log₂ P"},
      {"O(n\\log n)", "O(n log n)"},
      {"\\sum_{i=0}^{n-1}x_i", "∑_(i=0)^(n−1) x_i"},
      {"x_{i-2^d}\\oplus -1", "x_(i−2^d) ⊕ −1"},
      {"2^10", "2¹0"},
      {"\\frac{n-1}{2P}", "(n − 1)/(2P)"},
      {"\\frac{2n}{16}+1", "2n/16 + 1"},
      {"\\frac12 x", "(1/2)x"},
      {"\\frac{n}{2}\\log n", "(n/2) log n"},
      {"a/\\frac{b}{c}", "a/(b/c)"},
      {"\\frac{a}{\\frac{b}{c}}", "a/(b/c)"},
      {"\\frac{a}{b}^2", "(a/b)²"},
      {"\\sqrt{n+1}", "√(n + 1)"},
      {"\\Theta(\\alpha\\beta) \\le 1,024", "Θ(αβ) ≤ 1,024"},
      {"i\\in[0,n)", "i ∈ [0, n)"},
      {"i \\bmod 2=\\text{odd one}", "i mod 2 = odd one"},
      {"\\left|x\\right| ≤ \\mathrm{max}", "|x| ≤ max"},
  };
  for (int i = 0; i < COUNT_OF(CASES); i++)
    assert_string_equal(maths_plain(test_arena(), parsed(CASES[i][0])), CASES[i][1]);
}

static void an_index_and_a_power_stand_one_over_the_other(void **state) {
  (void)state;
  Scene *scene = new_scene();
  Passage passage = passage_new(test_arena(), measure);
  maths_add(&passage, parsed("x_{ab}^2y"), STYLE, 1000);
  PassageLine line = {0};
  assert_true(passage_next_line(&passage, &line, 1000));
  passage_draw_line(scene, &passage, line, 0, 1000, 100);
  Rect base = place_of(scene, "x"), index = place_of(scene, "ab"), power = place_of(scene, "2");
  assert_float_equal(index.x, rect_right(base), 0.01);
  assert_float_equal(power.x, index.x, 0.01);
  assert_true(power.y < base.y && rect_bottom(index) > rect_bottom(base));
  assert_float_equal(place_of(scene, "y").x, rect_right(index), 0.01);
}

static void set_apart_it_stacks_fractions_and_limits(void **state) {
  (void)state;
  Scene *scene = new_scene();
  Rect area = {100, 50, 600, 0};
  const Maths *formula = parsed("\\sum_{k}^{S} \\lceil \\frac{W}{Pq} \\rceil");
  area.height = maths_draw(scene, formula, area, STYLE);
  static const char *const PAIRS[][2] = {{"S", "∑"}, {"∑", "k"}, {"W", "Pq"}};
  for (int i = 0; i < COUNT_OF(PAIRS); i++) {
    Rect upper = place_of(scene, PAIRS[i][0]), lower = place_of(scene, PAIRS[i][1]);
    assert_true(rect_bottom(upper) <= lower.y + 0.01F);
    assert_float_equal(rect_center(upper).x, rect_center(lower).x, 0.01);
  }
  Rect bracket = ARRAY_LAST(scene->shapes).bounds;
  assert_true(bracket.y <= place_of(scene, "W").y + 0.01F &&
              rect_bottom(bracket) + 0.01F >= rect_bottom(place_of(scene, "Pq")));
  for (int i = 0; i < scene->shapes.count; i++)
    assert_true(rect_contains(area, rect_center(scene->shapes.items[i].bounds)));

  scene = new_scene();
  assert_true(maths_draw(scene, formula, (Rect){0, 0, 40, 0}, STYLE) == 0 && !scene->shapes.count);
}

static void what_cannot_be_shown_is_named(void **state) {
  (void)state;
  static const char *const CASES[][2] = {
      {"\\begin{cases}", "with \\begin"},
      {"x^{2", "never closed"},
      {"x}", "closes nothing"},
      {"x^2^3", "a second ^"},
      {"\\frac{a}", "nothing after \\frac"},
      {"\\sqrt[3]{x}", "square root"},
      {"{{{{{{{{{{{{{{{{{{x}}}}}}}}}}}}}}}}}}", "nested"},
  };
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    const char *problem;
    assert_null(maths_parse(test_arena(), CASES[i][0], &problem));
    assert_contains(problem, CASES[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(on_one_line_a_formula_keeps_its_meaning),
      cmocka_unit_test(an_index_and_a_power_stand_one_over_the_other),
      cmocka_unit_test(set_apart_it_stacks_fractions_and_limits),
      cmocka_unit_test(what_cannot_be_shown_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
