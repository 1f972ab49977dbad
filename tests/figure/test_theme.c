#include "base/file.h"
#include "figure/theme.h"
#include "support/testing.h"

static void assert_readable(const Theme *theme, Color text, Color ground) {
  assert_true(text.visible && ground.visible);
  if (color_contrast(text, ground) < 4.5F)
    fail_msg("%s: #%02x%02x%02x on #%02x%02x%02x", theme->name, text.red, text.green, text.blue,
             ground.red, ground.green, ground.blue);
}

static void assert_all_text_readable_on(const Theme *theme, Color ground) {
  Color texts[] = {theme->text,         theme->text_muted,  theme->code_keyword,
                   theme->code_builtin, theme->code_number, theme->code_comment};
  for (int i = 0; i < COUNT_OF(texts); i++) assert_readable(theme, texts[i], ground);
}

static void text_contrasts_with_every_ground(void **state) {
  (void)state;
  for (int i = 0; i < THEME_COUNT; i++) {
    Error error = {0};
    const Theme *theme = theme_find(THEME_NAMES[i], &error);
    assert_readable(theme, theme->on_primary, theme->primary);
    for (int role = 0; role < COLOR_ROLE_COUNT; role++) {
      const Shades *shades = &theme->roles[role];
      assert_readable(theme, shades->on_strong, shades->strong);
      Color grounds[] = {theme->background, theme->panel, theme->surface, shades->tint,
                         shades->wash};
      for (int g = 0; g < COUNT_OF(grounds); g++) {
        assert_readable(theme, shades->text, grounds[g]);
        assert_all_text_readable_on(theme, grounds[g]);
      }
    }
    assert_all_text_readable_on(theme, theme->hover);
  }
}

static void a_file_changes_its_base(void **state) {
  (void)state;
  Error error = {0};
  const Theme *theme = theme_parse(
      test_arena(), "mine",
      "\xEF\xBB\xBF# Mine\r\nbase = dark\r\nwork = #FF8000\r\nphase add back = fault", &error);
  assert_true(theme->dark);
  assert_int_equal(theme_phase(theme, "unheard of")->strong.green, 0x80);
  assert_int_equal(theme_phase_role(theme, "add back"), COLOR_FAULT);
  assert_int_equal(theme_phase_role(theme, "up-sweep"), COLOR_UP_SWEEP);
}

static void a_mistake_names_its_line(void **state) {
  (void)state;
  Error error = {0};
  assert_null(theme_parse(test_arena(), "mine", "\ntext = blue\n", &error));
  assert_contains(error.message, "mine, line 2: \"blue\" is not a colour");
  assert_null(theme_find("sepia", &error));
  assert_contains(error.message, "light, dark or print");
}

static void comments_quotes_and_pasted_spaces_change_nothing(void **state) {
  (void)state;
  Error error = {0};
  const char *path = arena_printf(test_arena(), "%s/MINE.THEME", test_folder());
  const char text[] = "base =\u00A0dark  # for the hall\nwork = \"#FF8000\" # orange\n";
  assert_true(file_write(path, text, sizeof text - 1, &error));
  const Theme *theme = theme_load(test_arena(), path, &error);
  assert_non_null(theme);
  assert_true(theme->dark);
  assert_int_equal(theme->roles[COLOR_WORK].strong.green, 0x80);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(text_contrasts_with_every_ground),
      cmocka_unit_test(a_file_changes_its_base),
      cmocka_unit_test(a_mistake_names_its_line),
      cmocka_unit_test(comments_quotes_and_pasted_spaces_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
