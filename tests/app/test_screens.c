// Explore and Compare, in this process and with no display.
#include <SDL.h>
#include <math.h>
#include <string.h>

#include "app/platform/events.h"
#include "app/stage/option_lists.h"
#include "app/ui/layout.h"
#include "base/file.h"
#include "base/text.h"
#include "driver/driver.h"
#include "trace/saved_run.h"

static const char *file_with(const char *name, const char *bytes, size_t size) {
  const char *path = arena_printf(test_arena(), "%s/%s", test_folder(), name);
  assert_true(file_write(path, bytes, size, &(Error){0}));
  return path;
}

static void controls_follow_the_algorithm(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("blelloch", "5 6 7 8", 0));
  driver_widget(driver, "scan");
  driver_expect_no_widget(driver, "with");
  driver_keys(driver, "A");
  driver_type(driver, "gather");
  driver_keys(driver, "Return");
  driver_widget(driver, "with");
  driver_expect_no_widget(driver, "op");
  driver_expect(driver, "5 6 7 8");

  driver_keys(driver, "W");
  driver_type(driver, "0 1 9");
  driver_expect(driver, "9 at position 2");
  driver_keys(driver, "Escape Escape");
  driver_expect_no(driver, "position 2");

  driver = driver_start_inside(start_showing("blelloch", "9 -4", 0));
  driver_keys(driver, "A");
  driver_type(driver, "histogram");
  driver_keys(driver, "Return");
  driver_expect(driver, "Histogram needs other numbers: -4");
}

static void the_list_finds_an_algorithm_by_any_of_its_names(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("blelloch", NULL, 0));
  driver_keys(driver, "A");
  driver_type(driver, "kogge");
  driver_keys(driver, "Return");
  driver_text_in(driver, "algorithm", "Hillis-Steele");
  driver_keys(driver, "A");
  driver_type(driver, "map");
  driver_keys(driver, "Return");
  driver_text_in(driver, "algorithm", catalog_find("map", &(Error){0})->title);
}

static void any_length_can_be_typed_and_a_limit_is_explained(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("scan-serial", NULL, 0));
  driver_keys(driver, "N");
  driver_type(driver, "21");
  driver_keys(driver, "Return");
  driver_text_in(driver, "counter:work", "of 20");
  driver_keys(driver, "N");
  driver_type(driver, "99999");
  driver_keys(driver, "Return");
  driver_expect(driver, "takes at most");
  driver_text_in(driver, "counter:work", "of 20");
}

static void a_table_is_generated_by_its_shape(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_comparing("runs-table", "runs-chunked"));
  driver_expect(driver, "peak bytes");
  driver_expect_no_widget(driver, "n");
  driver_widget(driver, "order");
  driver_keys(driver, "Shift+R");
  driver_type(driver, "5");
  driver_keys(driver, "Return");
  driver_expect(driver, "5 × 4");
  driver_keys(driver, "Shift+M");
  driver_type(driver, "50");
  driver_keys(driver, "Return");
  driver_expect(driver, "needs budget");
}

static void the_keyboard_reaches_controls_and_cells(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("blelloch", "3 1 7 0 4 1 6 3", 1));
  driver_keys(driver, "I Tab");
  driver_expect_focus(driver, "New random numbers");
  driver_keys(driver, "Shift+Tab");
  driver_expect_focus(driver, "input");
  driver_keys(driver, "Escape C");
  driver_expect(driver, "3 + 1 = 4");
  driver_keys(driver, "Right Right");
  driver_expect(driver, "7 + 0 = 7");
  driver_expect(driver, "step 1 of 7");
  driver_keys(driver, "Return Tab");
  driver_expect_focus(driver, "Previous step");
  driver_expect(driver, "7 + 0 = 7");
}

static void the_field_takes_other_scripts_and_a_missing_font_is_named(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("blelloch", "1 2", 0));
  driver_click(driver, "input");
  driver_keys(driver, "Ctrl+A");
  driver_send(driver, (Input){.kind = INPUT_TEXT, .text = "אבג"});
  // Its start is on the right.
  Rect word = driver_text_in(driver, "input", "אבג");
  driver_click_at(driver, (Point){word.x + 2 * word.width / 3, rect_center(word).y});
  driver_keys(driver, "Backspace");
  driver_text_in(driver, "input", "בג");
  driver_send(driver, (Input){.kind = INPUT_TEXT, .text = "\u0378"});
  driver_expect(driver, "(U+0378)");
}

static void the_field_copies_pastes_and_undoes(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("reduce-serial", "10 20", 99));
  driver_keys(driver, "I End Ctrl+Shift+Left Ctrl+C End Space Ctrl+V");
  driver_expect(driver, "10 20 20");
  driver_text_in(driver, "figure", "50");
  driver_keys(driver, "Ctrl+Z Ctrl+Z");
  driver_expect_no(driver, "10 20 20");
  driver_keys(driver, "Ctrl+Y Ctrl+Y Return");
  driver_text_in(driver, "figure", "50");

  SDL_SetClipboardText("height\r\n11\r\n22\r\n");
  driver_keys(driver, "Ctrl+V");
  driver_text_in(driver, "figure", "33");
  driver_text_in(driver, "input", "11 22");
}

static void views_labels_and_the_critical_path_change_the_picture(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("reduce-interleaved", "1 2 3 4", 99));
  Rect figure = driver_widget(driver, "figure");
  Picture rows = driver_picture(driver, figure);
  for (const char *const *keys = (const char *const[]){"V", "V", "V K", NULL}; *keys; keys++) {
    driver_keys(driver, *keys);
    assert_true(pictures_differ(driver_picture(driver, figure), rows));
  }
  // Only changed tiles are repainted, so this also shows that none is left stale.
  driver_keys(driver, "K");
  assert_false(pictures_differ(driver_picture(driver, figure), rows));
  driver_keys(driver, "S");
  driver_text_in(driver, "figure", "0..3");
  driver_keys(driver, "S");
  driver_text_in(driver, "figure", "abcd");
}

static void the_window_opens_zoomed_and_on_a_finding(void **state) {
  (void)state;
  AppStart start = start_showing("hillis-steele", NULL, 0);
  start.runs[0] = (RunOptions){"hillis-steele", .n = 32, .drop_barrier = 2, .backend = BACKEND_CPU};
  start.window.figure = (FigureOptions){.zoom = 2, .finding = 2};
  Driver *driver = driver_start_inside(start);
  driver_expect(driver, "step 3 of");
  Rect figure = driver_widget(driver, "figure");
  Picture zoomed = driver_picture(driver, figure);
  driver_keys(driver, "0");
  assert_true(pictures_differ(driver_picture(driver, figure), zoomed));
}

static void zoom_brings_numbers_back_and_pans(void **state) {
  (void)state;
  AppStart start = start_showing("blelloch", NULL, 2);
  start.runs[0].n = 256;
  Driver *driver = driver_start_inside(start);
  Rect figure = driver_widget(driver, "figure");
  Picture fitted = driver_picture(driver, figure);
  Point center = rect_center(figure);
  driver_move(driver, center);
  driver_wheel(driver, 4);
  assert_true(pictures_differ(driver_picture(driver, figure), fitted));
  driver_type(driver, "++++++");
  driver_text_in(driver, "figure", "17");
  Picture zoomed = driver_picture(driver, figure);
  driver_drag(driver, center, (Point){center.x - 200, center.y});
  driver_move(driver, (Point){1, 1});
  Picture dragged = driver_picture(driver, figure);
  assert_true(pictures_differ(dragged, zoomed));
  driver_keys(driver, "Shift+Right");
  assert_true(pictures_differ(driver_picture(driver, figure), dragged));
  driver_keys(driver, "0");
  assert_false(pictures_differ(driver_picture(driver, figure), fitted));
}

static void a_wrong_answer_is_explained(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("reduce-interleaved", "8 4 2 1", 99));
  driver_expect_no(driver, "associative");
  driver_click(driver, "op");
  driver_click(driver, "op:sub");
  driver_expect_no_widget(driver, "op:sub");
  driver_expect(driver, "associative");
}

static void compare_takes_a_processor_count(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_comparing("hillis-steele", "blelloch"));
  driver_click(driver, "processors");
  driver_click(driver, "processors:1");
  driver_keys(driver, "End");
  driver_expect(driver, "time 17 of 17");
  driver_keys(driver, "Shift+A");
  driver_type(driver, "sklansky");
  driver_keys(driver, "Return");
  driver_text_in(driver, "second counter:work", "of 12");
}

static void dropped_files_become_the_input_or_are_refused(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("reduce-serial", NULL, 0));
  driver_drop(driver, file_with("good.csv", "41,42,43\n", 9));
  driver_text_in(driver, "input", "41 42 43");
  driver_drop(driver, file_with("bad.csv", "1\n2\nthree\n", 10));
  driver_expect(driver, "line 3");
  driver_drop(driver, test_folder());
  driver_expect(driver, "not a file");
  driver_text_in(driver, "input", "41 42 43");
}

static void paste_and_drop_read_what_files_do(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("reduce-serial", NULL, 0));
  driver_drop(driver, file_with("utf16.txt", "\xFF\xFE\x33\0\r\0\n\0\x12\x22\x31\0", 12));
  driver_text_in(driver, "input", "3 -1");
  SDL_SetClipboardText("1,000");
  driver_keys(driver, "Ctrl+V");
  driver_expect(driver, "write 1000");

  static const char *const LINES[] = {"height", "11", "22", "33"};
  for (int i = 0; i < COUNT_OF(LINES); i++)
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPTEXT, .file = SDL_strdup(LINES[i])}});
  for (SDL_Event event; SDL_PollEvent(&event);)
    driver_send(driver, events_translate(test_arena(), &event, 1));
  driver_text_in(driver, "input", "11 22 33");
}

static void saved_runs_open_and_are_labelled(void **state) {
  (void)state;
  RunResult result;
  RunOptions options = start_showing("hillis-steele", "70 80", 0).runs[0];
  assert_true(catalog_run(test_arena(), &options, NULL, &result, &(Error){0}));
  FileContents saved = saved_run_encode(test_arena(), result.trace);

  Driver *driver = driver_start_inside(start_comparing("scan-serial", "blelloch"));
  driver_drop(driver, file_with("talk.upsweep", saved.bytes, saved.size));
  driver_expect(driver, "Recorded in CPU");
  driver_keys(driver, "End");
  driver_text_in(driver, "figure", "150");
  driver_drop(driver, file_with("cut.upsweep", saved.bytes, saved.size / 2));
  driver_widget(driver, "notice");
  driver_expect(driver, "Saved run talk.upsweep");
  driver_click(driver, "Close saved run");
  driver_expect_no(driver, "Recorded in CPU");
}

static void the_open_dialog_lists_what_can_be_shown(void **state) {
  (void)state;
  const char *folder = test_folder();
  for (const char *const *name = (const char *const[]){"week/marks.csv", "week/photo.png", NULL};
       *name; name++)
    assert_true(
        file_write(arena_printf(test_arena(), "%s/%s", folder, *name), "41,42\n", 6, &(Error){0}));
  Driver *driver = driver_start_inside(start_showing("reduce-serial", NULL, 0));
  driver_keys(driver, "Ctrl+O Ctrl+A");
  driver_type(driver, arena_printf(test_arena(), "%s/we", folder));
  driver_keys(driver, "Return");
  driver_widget(driver, "file:marks.csv");
  driver_expect_no_widget(driver, "file:photo.png");
  driver_click(driver, "Up");
  driver_click(driver, "file:week/");
  driver_type(driver, "x");
  driver_keys(driver, "Return");
  driver_widget(driver, "notice");
  driver_keys(driver, "Backspace Down Return");
  driver_text_in(driver, "input", "41 42");
  driver_keys(driver, "Ctrl+Shift+C");
  driver_expect(driver, "Copied");
  driver_keys(driver, "Ctrl+O");
  driver_widget(driver, "file:marks.csv");
  assert_false(driver_shows(driver, "Copied"));
  driver_keys(driver, "Escape");
  driver_expect_no_widget(driver, "open");
}

static void a_column_is_chosen_from_a_paste_or_a_file(void **state) {
  (void)state;
  static const char SHEET[] = "Name\tH\tW\nAda\t170\t61\nBo\t180\t75\n";
  Driver *driver = driver_start_inside(start_showing("reduce-serial", NULL, 0));
  SDL_SetClipboardText(SHEET);
  driver_keys(driver, "Ctrl+V");
  driver_expect(driver, "2 columns of numbers");
  driver_expect_no(driver, "--column");
  driver_click(driver, "column");
  driver_text_in(driver, "column:2", "\"H\"");
  driver_expect_no_widget(driver, "column:1");
  driver_expect_no_widget(driver, "column:4");
  driver_click(driver, "column:3");
  driver_text_in(driver, "input", "61 75");
  driver_click(driver, "column");
  driver_click(driver, "column:2");
  driver_text_in(driver, "input", "170 180");
  driver_drop(driver, file_with("class.tsv", SHEET, strlen(SHEET)));
  driver_expect(driver, "class.tsv");
  driver_keys(driver, "Shift+L");
  driver_type(driver, "H");
  driver_keys(driver, "Return");
  driver_text_in(driver, "input", "170 180");
  driver_keys(driver, "R");
  driver_expect_no_widget(driver, "column");

  driver_keys(driver, "F5 Ctrl+V");
  driver_expect(driver, "2 columns of numbers");
  driver_keys(driver, "Escape");
  driver_expect_no(driver, "2 columns of numbers");
  driver_keys(driver, "Ctrl+V");
  driver_expect_focus(driver, "column");
  driver_keys(driver, "Shift+L Down Return");
  driver_text_in(driver, "slide", "75");
  driver_keys(driver, "Right");
  driver_expect(driver, "136");
}

static void changes_are_undone_one_by_one(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_comparing("hillis-steele", "blelloch"));
  driver_keys(driver, "Right Right I");
  for (const char *const *part = (const char *const[]){"5", " 6", NULL}; *part; part++) {
    driver_type(driver, *part);
    driver_settle(driver);
  }
  driver_keys(driver, "Return Shift+A");
  driver_type(driver, "runs-table");
  driver_keys(driver, "Return");
  driver_expect(driver, "both sides have changed");
  driver_expect(driver, "peak bytes");
  driver_keys(driver, "Ctrl+Z");
  driver_text_in(driver, "input", "5 6");
  driver_keys(driver, "Ctrl+Z");
  driver_text_in(driver, "input", "3 1 7 0 4 1 6 3");
  driver_expect(driver, "step 2 of 7");
  driver_keys(driver, "Ctrl+Z");
  driver_expect(driver, "no earlier run");

  driver_keys(driver, "V Ctrl+Shift+C");
  char *command = SDL_GetClipboardText();
  assert_string_equal(command,
                      "upsweep compare hillis-steele blelloch --backend cpu --view tree --step 2");
  SDL_free(command);
}

static void a_notice_goes_with_the_run_that_it_was_about(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("reduce-serial", NULL, 0));
  SDL_SetClipboardText("1,000");
  driver_keys(driver, "Ctrl+V");
  driver_widget(driver, "notice");
  SDL_SetClipboardText("41 42");
  driver_keys(driver, "Ctrl+V");
  driver_text_in(driver, "input", "41 42");
  assert_false(driver_shows(driver, "write 1000"));
}

// Giving the option what "auto" is said to mean must change nothing that is counted.
static void auto_says_what_it_stands_for(void **state) {
  (void)state;
  static const struct {
    const char *name;
    OptionSet needs;
  } OPTIONS[] = {{"block", TAKES_BLOCK},
                 {"threads", TAKES_THREADS},
                 {"bins", TAKES_BINS},
                 {"keep", TAKES_KEEP}};
  for (int i = 0; i < catalog_count() * COUNT_OF(OPTIONS) * 2; i++) {
    const Algorithm *algorithm = catalog_at(i % catalog_count());
    int option = i / catalog_count() % COUNT_OF(OPTIONS);
    if (!(algorithm->takes & OPTIONS[option].needs)) continue;
    RunOptions options = start_showing(algorithm->name, NULL, 0).runs[0];
    options.n = i < catalog_count() * COUNT_OF(OPTIONS) ? 0 : 300;
    RunResult automatic, given;
    Error error = {0};
    if (!catalog_run(test_arena(), &options, NULL, &automatic, &error)) continue;
    const char *meant =
        option_lists_auto_value(test_arena(), automatic.trace, OPTIONS[option].name);
    if (!meant || text_equal(meant, "flags")) continue;
    if (!options_set(test_arena(), OPTIONS(&options), OPTIONS[option].name, meant, &error) ||
        !catalog_run(test_arena(), &options, NULL, &given, &error) ||
        given.trace->events.count != automatic.trace->events.count ||
        given.trace->launches.count != automatic.trace->launches.count)
      fail_msg("%s -n %d: %s is not %s. %s", algorithm->name, options.n, OPTIONS[option].name,
               meant, error.message);
  }
  driver_text_in(driver_start_inside(start_showing("reduce-cascade", NULL, 0)), "threads",
                 "auto: 4");
}

static void nothing_is_clipped_or_overlaps(void **state) {
  (void)state;
  const AppStart starts[] = {start_showing("blelloch", NULL, 6), start_showing("pack", NULL, 2),
                             start_comparing("hillis-steele", "blelloch")};
  static const int SIZES[][2] = {{1024, 640}, {1280, 720}, {1920, 1080}};
  for (int i = 0; i < COUNT_OF(starts); i++) {
    Driver *driver = driver_start_inside(starts[i]);
    for (int size = 0; size < COUNT_OF(SIZES); size++) {
      driver_resize(driver, SIZES[size][0], SIZES[size][1]);
      driver_expect_tidy(driver);
    }
  }
}

static void a_window_at_rest_asks_for_no_frames(void **state) {
  (void)state;
  WindowSize size = {1280, 720, 1};
  Shell *shell = shell_with_figure(start_showing("blelloch", NULL, 0), size);
  shell_input(shell, &(Input){.kind = INPUT_KEY, .text = "Right"}, 1);
  assert_true(shell_paint(shell, size, 1.1) <= 1.1);
  assert_true(isinf(shell_paint(shell, size, 5)));
  shell_paint(shell, size, 6);
  assert_int_equal(shell_canvas(shell)->changed_count, 0);
  shell_free(shell);

  AppStart start = start_showing("blelloch", "1 2 x", 0);
  Error error;
  shell = shell_new(&start, &error);
  assert_false(shell_check_start(shell, 90, &error));
  assert_int_equal(error.kind, ERROR_INPUT);
  shell_free(shell);
}

// Of two actions with the same keys, one could never be asked for.
static void no_algorithm_has_two_uses_for_a_key(void **state) {
  (void)state;
  for (int row = 0; row < catalog_count(); row++) {
    driver_settle(driver_start_inside(start_showing(catalog_at(row)->name, NULL, 0)));
    const Ui *ui = shell_ui(driver_shell());
    const Action *const *actions = ui->pass.actions.items;
    for (int i = 0; i < ui->pass.actions.count; i++)
      for (int j = 0; j < i && actions[i]->keys; j++)
        if (actions[j]->keys && text_equal(actions[i]->keys, actions[j]->keys))
          assert_string_equal(actions[i]->label, actions[j]->label);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(controls_follow_the_algorithm),
      cmocka_unit_test(the_list_finds_an_algorithm_by_any_of_its_names),
      cmocka_unit_test(any_length_can_be_typed_and_a_limit_is_explained),
      cmocka_unit_test(a_table_is_generated_by_its_shape),
      cmocka_unit_test(the_keyboard_reaches_controls_and_cells),
      cmocka_unit_test(the_field_takes_other_scripts_and_a_missing_font_is_named),
      cmocka_unit_test(the_field_copies_pastes_and_undoes),
      cmocka_unit_test(views_labels_and_the_critical_path_change_the_picture),
      cmocka_unit_test(the_window_opens_zoomed_and_on_a_finding),
      cmocka_unit_test(zoom_brings_numbers_back_and_pans),
      cmocka_unit_test(a_wrong_answer_is_explained),
      cmocka_unit_test(compare_takes_a_processor_count),
      cmocka_unit_test(dropped_files_become_the_input_or_are_refused),
      cmocka_unit_test(paste_and_drop_read_what_files_do),
      cmocka_unit_test(saved_runs_open_and_are_labelled),
      cmocka_unit_test(the_open_dialog_lists_what_can_be_shown),
      cmocka_unit_test(a_column_is_chosen_from_a_paste_or_a_file),
      cmocka_unit_test(changes_are_undone_one_by_one),
      cmocka_unit_test(a_notice_goes_with_the_run_that_it_was_about),
      cmocka_unit_test(auto_says_what_it_stands_for),
      cmocka_unit_test(nothing_is_clipped_or_overlaps),
      cmocka_unit_test(a_window_at_rest_asks_for_no_frames),
      cmocka_unit_test_teardown(no_algorithm_has_two_uses_for_a_key, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
