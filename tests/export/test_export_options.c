#include "export/exporting.h"

static const char *refusal_of(const char *name, const char *const *flags) {
  ExportOptions options = {.path = name};
  Error error = {0};
  bool accepted = true;
  for (; accepted && flags[0]; flags += 2)
    accepted = options_set(test_arena(), OPTIONS(&options), flags[0], flags[1], &error);
  assert_false(accepted && export_options_check(&options, &error));
  assert_int_equal(error.kind, ERROR_INPUT);
  return arena_strdup(test_arena(), error.message);
}

static void the_command_line_repeats_every_option(void **state) {
  (void)state;
  ExportOptions options =
      options_for("my talk", "scan.pdf",
                  WORDS("view", "tree", "size", "800X600", "aspect", "4:3", "theme", "dark",
                        "steps", "2-", "parts", "key,title", "title", "$5 & up", "beamer", ""));
  options_keep(test_arena(), OPTIONS(&options));
  assert_string_equal(export_command_line(test_arena(), "blelloch -n 16", &options),
                      "upsweep export blelloch -n 16 --view tree --size 800x600 --aspect 4:3 "
                      "--theme dark --steps 2- --parts title,key --title '$5 & up' --beamer "
                      "-o \"my talk/scan.pdf\"");
  assert_string_equal(
      export_command_line(test_arena(), "gather", &(ExportOptions){.path = "a.png"}),
      "upsweep export gather -o a.png");
}

static void the_aspect_chooses_the_size(void **state) {
  (void)state;
  int width, height;
  export_options_size(&(ExportOptions){0}, &width, &height);
  assert_true(width == 1920 && height == 1080);
  export_options_size(&(ExportOptions){.aspect = ASPECT_4_3}, &width, &height);
  assert_true(width == 1440 && height == 1080);
}

static void bad_values_are_refused(void **state) {
  (void)state;
  const char *sizes[] = {"",         "1920",     "1920x",    "0x0",
                         "9000x100", "-640x480", "640x480x", "99999999999x64"};
  for (int i = 0; i < COUNT_OF(sizes); i++)
    assert_contains(refusal_of("a.png", WORDS("size", sizes[i])), "--size takes");
  const char *steps[] = {"",    "-3", "5-2",  "1-2-3", "two", "1-99999999999",
                         "3,0", "0,", "2-,5", "1-3,3"};
  for (int i = 0; i < COUNT_OF(steps); i++)
    assert_contains(refusal_of("a.png", WORDS("steps", steps[i])), "--steps takes");
  assert_contains(refusal_of("a.gif", WORDS("speed", "nan")), "--speed takes");
}

static void options_must_suit_the_format(void **state) {
  (void)state;
  assert_contains(refusal_of(NULL, WORDS(NULL)), "-o");
  assert_contains(refusal_of("out.d/scan", WORDS(NULL)), "cannot tell the format of out.d/scan");
  assert_contains(refusal_of("out/.png", WORDS(NULL)), "needs a name");
  assert_contains(refusal_of("a.png", WORDS("beamer", "")), "--beamer needs a .pdf");
  assert_contains(refusal_of("a.pptx", WORDS("worksheet", "")), "--worksheet needs a .pdf");
  assert_contains(refusal_of("a.mp4", WORDS("transparent", "")), "--transparent needs");
  assert_contains(refusal_of("a.mp4", WORDS("size", "641x360")), "even");
  assert_contains(refusal_of("a.pdf", WORDS("size", "1920x1080", "aspect", "4:3")), "disagree");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_command_line_repeats_every_option),
      cmocka_unit_test(the_aspect_chooses_the_size),
      cmocka_unit_test(bad_values_are_refused),
      cmocka_unit_test(options_must_suit_the_format),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
