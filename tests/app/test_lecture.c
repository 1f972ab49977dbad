// What a lecturer uses: the Export dialog and presenting. In this process, with no display.
#include <SDL.h>
#include <dirent.h>
#include <string.h>

#include "app/stage/layouts.h"
#include "base/file.h"
#include "base/platform/process.h"
#include "driver/driver.h"

static const char *inside(const char *folder, const char *name) {
  return arena_printf(test_arena(), "%s/%s", folder, name);
}

static FileContents contents_of(const char *path) {
  FileContents contents;
  Error error;
  if (!file_read(test_arena(), path, 1 << 24, &contents, &error)) fail_msg("%s", error.message);
  return contents;
}

static int count_files(const char *folder) {
  int count = 0;
  DIR *listing = opendir(folder);
  for (struct dirent *entry; listing && (entry = readdir(listing));)
    count += entry->d_type != DT_DIR;
  if (listing) closedir(listing);
  return count;
}

static void type_path(Driver *driver, const char *path) {
  driver_keys(driver, "O");
  driver_type(driver, path);
}

static const char *copy_command(Driver *driver) {
  driver_click(driver, "Copy");
  char *clipboard = SDL_GetClipboardText();
  const char *command = arena_strdup(test_arena(), clipboard);
  SDL_free(clipboard);
  return command;
}

static void expect_the_same_from(const char *command, const char *path) {
  FileContents from_dialog = contents_of(path);
  assert_int_equal(remove(path), 0);
  // A shell reads it here, as that is what it is copied for.
  const char *script = arena_printf(test_arena(), "\"$0\"%s", command + strlen("upsweep"));
  ProcessResult result;
  const char *const arguments[] = {"sh", "-c", script, UPSWEEP_PROGRAM, NULL};
  assert_true(
      process_run(test_arena(), (ProcessOptions){.arguments = arguments}, &result, &(Error){0}));
  assert_int_equal(result.exit_status, 0);
  assert_int_equal(contents_of(path).size, from_dialog.size);
  assert_memory_equal(contents_of(path).bytes, from_dialog.bytes, from_dialog.size);
}

static void the_command_shown_writes_the_same_file(void **state) {
  (void)state;
  const char *path = inside(test_folder(), "my talk.pdf");
  Driver *driver = driver_start_inside(start_showing("blelloch", "3 1 7 0", 2));
  driver_keys(driver, "V E");
  driver_click(driver, "export theme:Print");
  driver_click(driver, "code");
  driver_keys(driver, "N");
  driver_type(driver, "1-3");
  driver_keys(driver, "Return");
  driver_click(driver, "overlay");
  driver_click(driver, "overlay:banks");
  type_path(driver, path);
  const char *command = copy_command(driver);
  assert_contains(command, "--view tree --overlay banks --theme print --steps 1-3 --parts");
  driver_click(driver, "write");
  driver_expect(driver, "Wrote");
  expect_the_same_from(command, path);
}

static void the_run_is_saved_and_opens_again(void **state) {
  (void)state;
  const char *path = inside(test_folder(), "week 3.upsweep");
  Driver *driver = driver_start_inside(start_showing("hillis-steele", "70 80", 0));
  driver_keys(driver, "Ctrl+S");
  driver_expect(driver, "hillis-steele.upsweep");
  type_path(driver, inside(test_folder(), "week 3.run"));
  driver_expect(driver, "end a saved run's name in .upsweep");
  driver_keys(driver, "Escape");
  type_path(driver, arena_strndup(test_arena(), path, strlen(path) - strlen(".upsweep")));
  const char *command = copy_command(driver);
  driver_click(driver, "write");
  driver_expect(driver, "Wrote");
  expect_the_same_from(command, path);
  driver_keys(driver, "E");
  driver_expect(driver, "hillis-steele.pdf");

  driver = driver_start_inside(start_comparing("hillis-steele", "blelloch"));
  driver_keys(driver, "Ctrl+S");
  driver_expect(driver, "hillis-steele-vs-blelloch.upsweep");
  driver_keys(driver, "Escape E");
  driver_widget(driver, "format:GIF");
  driver_widget(driver, "format:Run");
  driver_keys(driver, "Escape");
  driver_drop(driver, path);
  driver_expect(driver, "Saved run week 3.upsweep");
  driver_expect(driver, "step 0 of 1");
  driver_keys(driver, "End");
  driver_text_in(driver, "figure", "150");
}

static void a_comparison_takes_more_sides_and_is_saved_and_opened(void **state) {
  (void)state;
  const char *path = inside(test_folder(), "scans.upsweep");
  Driver *driver = driver_start_inside(start_comparing("hillis-steele", "blelloch"));
  driver_expect(driver, "step 0 of 7");
  driver_click(driver, "add side");
  driver_expect(driver, "Hillis-Steele, Blelloch and Serial scan start");
  driver_click(driver, "add side");
  driver_expect(driver, "Serial scan and Brent-Kung start");
  driver_expect_no_widget(driver, "add side");
  driver_expect_tidy(driver);
  driver_click(driver, "remove second algorithm");
  driver_expect(driver, "Hillis-Steele, Serial scan and Brent-Kung start");
  driver_keys(driver, "Ctrl+S");
  type_path(driver, path);
  driver_keys(driver, "Return");
  driver_expect(driver, "Wrote");

  driver = driver_start_inside(start_showing("map", NULL, 0));
  driver_expect(driver, "step 0 of 1");
  driver_drop(driver, path);
  driver_expect(driver, "Saved run scans.upsweep");
  driver_expect(driver, "Hillis-Steele, Serial scan and Brent-Kung start");
  driver_click(driver, "Close saved run");
  driver_widget(driver, "remove third algorithm");
}

static void the_dialog_skips_folds_hides_annotations_and_takes_captions(void **state) {
  (void)state;
  const char *path = inside(test_folder(), "pack.pdf");
  Driver *driver = driver_start_inside(start_showing("pack", NULL, 1));
  driver_expect(driver, "step 1 of 10");
  driver_keys(driver, "E");
  driver_click(driver, "skip folded steps");
  driver_click(driver, "annotations");
  driver_click(driver, "export caption");
  driver_type(driver, "Flags first");
  driver_keys(driver, "Return");
  type_path(driver, path);
  const char *command = copy_command(driver);
  assert_contains(command, "--caption \"1=Flags first\" --hide-annotations --skip-folded");
  driver_click(driver, "write");
  driver_expect(driver, "Wrote");
  expect_the_same_from(command, path);
}

static void a_theme_of_ones_own_is_kept_and_exported(void **state) {
  (void)state;
  static const char THEME[] = "base = dark\nbackground = #102030\n";
  AppStart start = start_showing("blelloch", NULL, 0);
  start.window.theme = inside(test_folder(), "hall.theme");
  assert_true(file_write(start.window.theme, THEME, strlen(THEME), &(Error){0}));
  Driver *driver = driver_start_inside(start);
  driver_keys(driver, "T T");
  driver_expect_pixel(driver, (Point){4, 300}, (Color){0x10, 0x20, 0x30, true});
  driver_keys(driver, "E");
  assert_contains(copy_command(driver), "hall.theme");
}

static void the_folder_is_remembered_after_a_restart(void **state) {
  (void)state;
  const char *folder = inside(test_folder(), "week-3");
  Driver *driver = driver_start_inside(start_showing("blelloch", "1 2", 0));
  driver_keys(driver, "E");
  type_path(driver, inside(folder, "scan.svg"));
  driver_keys(driver, "Return");
  driver_expect(driver, "Wrote");
  driver_keys(driver, "E");
  type_path(driver, inside(folder, "scan.svg"));
  driver_expect(driver, "scan-00.svg is already there");
  driver = driver_start_inside(start_comparing("hillis-steele", "blelloch"));
  driver_keys(driver, "E");
  driver_click(driver, "format:HTML");
  driver_expect(driver, "week-3/hillis-steele-vs-blelloch.html");
}

static void faults_are_told_in_the_dialog(void **state) {
  (void)state;
  const char *obstacle = inside(test_folder(), "file");
  assert_true(file_write(obstacle, "", 0, &(Error){0}));
  Driver *driver = driver_start_inside(start_showing("blelloch", "1 2", 0));
  driver_keys(driver, "E");
  type_path(driver, "notes.doc");
  driver_expect(driver, "cannot tell the format");
  driver_keys(driver, "Escape");
  type_path(driver, inside(obstacle, "scan.pdf"));
  driver_keys(driver, "Return");
  driver_expect(driver, "Not a directory");
  driver_expect_focus(driver, "path");
  driver_keys(driver, "Escape Escape");
  driver_expect_no_widget(driver, "path");
}

static void a_cancelled_export_leaves_nothing(void **state) {
  (void)state;
  const char *folder = test_folder();
  AppStart start = start_showing("scan-serial", NULL, 0);
  start.runs[0].n = 500;
  Driver *driver = driver_start_inside(start);
  driver_keys(driver, "E");
  type_path(driver, inside(folder, "long.png"));
  driver_keys(driver, "Return");
  driver_click(driver, "Stop");
  driver_widget(driver, "write");
  assert_int_equal(count_files(folder), 0);
}

static void a_clicker_steps_and_blanks(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("blelloch", "3 1 7 0 4 1 6 3", 0));
  driver_keys(driver, "F5 PageDown PageDown PageDown PageDown PageUp F5");
  driver_expect_no_widget(driver, "Export");
  driver_text_in(driver, "slide", "25");
  driver_keys(driver, "B");
  driver_expect_pixel(driver, (Point){640, 360}, (Color){.visible = true});
  driver_keys(driver, "PageDown");
  driver_text_in(driver, "slide", "25");
  driver_keys(driver, "Escape Escape");
  driver_expect(driver, "step 3 of 7");
}

static void numbers_from_the_room_are_typed_while_presenting(void **state) {
  (void)state;
  AppStart start = start_showing("reduce-interleaved", NULL, 2);
  start.window.present = true;
  Driver *driver = driver_start_inside(start);
  driver_type(driver, "12 30 x");
  driver_expect(driver, "\"x\"");
  driver_keys(driver, "Return Backspace");
  driver_type(driver, "1.5 100");
  driver_keys(driver, "Return");
  driver_expect_no(driver, "operator");
  driver_settle(driver);
  driver_keys(driver, "End");
  driver_text_in(driver, "slide", "143.5");
  float usual = driver_text_in(driver, "slide", "CPU emulation").width;
  driver_keys(driver, "Ctrl+= Ctrl+=");
  assert_true(driver_text_in(driver, "slide", "CPU emulation").width > usual);
}

static void questions_from_the_room_are_answered_while_presenting(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("reduce-interleaved", "1 2 3 4", 99));
  driver_resize(driver, 1920, 1080);
  driver_keys(driver, "F5");
  driver_expect_no(driver, "operator");
  driver_expect_no(driver, "span");
  driver_keys(driver, "U O");
  driver_expect(driver, "span");
  assert_true(driver_widget(driver, "op").height > 50);
  driver_click(driver, "op:mul");
  driver_text_in(driver, "slide", "24");
  driver_expect_no(driver, "operator");
  SDL_SetClipboardText("5\n7\n");
  driver_keys(driver, "Ctrl+V");
  driver_text_in(driver, "slide", "35");

  driver_keys(driver, "N");
  driver_type(driver, "99999");
  driver_keys(driver, "Return");
  driver_widget(driver, "notice");
  driver_text_in(driver, "slide", "35");

  driver_type(driver, "9");
  driver_text_in(driver, "slide", "9");
  driver_keys(driver, "Escape");
  driver_text_in(driver, "slide", "35");

  // A step puts the controls away, and so does Escape before it ends the presentation.
  driver_type(driver, "6 7");
  driver_expect(driver, "6 7");
  driver_settle(driver);
  driver_keys(driver, "PageDown");
  driver_expect_no(driver, "operator");
  driver_text_in(driver, "slide", "42");
  driver_keys(driver, "Tab Escape");
  driver_expect_no(driver, "operator");
  driver_keys(driver, "D");
  driver_settle(driver);
  driver_keys(driver, "Escape");
  driver_text_in(driver, "drop-barrier", "line 16");
}

static void a_cell_is_traced_in_the_hall(void **state) {
  (void)state;
  Driver *driver = driver_start_inside(start_showing("blelloch", "3 1 7 0 4 1 6 3", 3));
  driver_resize(driver, 1920, 1080);
  driver_keys(driver, "F5 Z");
  Point root = rect_center(driver_text_in(driver, "figure", "25"));
  Picture plain = driver_picture(driver, driver_widget(driver, "figure"));
  driver_click_at(driver, root);
  driver_expect(driver, "11 + 14 = 25");
  driver_move(driver, (Point){1, 1});
  assert_true(pictures_differ(driver_picture(driver, driver_widget(driver, "figure")), plain));
  driver_keys(driver, "Escape");
  driver_expect_no_widget(driver, "figure");
  driver_expect(driver, "step 3 of 7");
  driver_keys(driver, "Escape F5");
  driver_expect_no_widget(driver, "Export");
  driver_widget(driver, "figure");
}

static bool wait_for_cancel(Arena *arena, void *data, Progress *progress, RunSet *runs,
                            Error *error) {
  (void)arena, (void)data, (void)runs;
  while (!progress_cancelled(progress)) SDL_Delay(1);
  return error_cancelled(error);
}

static Job *start_endless(void *owner, const RunRequest *request) {
  (void)owner;
  return runs_start_with(arena_new(), request, wait_for_cancel, NULL);
}

static void cancelling_a_run_keeps_the_last_figure(void **state) {
  (void)state;
  WindowSize size = {1280, 720, 1};
  Shell *shell = shell_with_figure(start_showing("blelloch", NULL, 3), size);
  Stage *stage = shell_show_screen(shell, "explore");
  const RunSet *shown = stage->runs;
  stage->start = start_endless;
  stage_rerun(stage, "n");
  shell_paint(shell, size, 0);
  while (!job_was_cancelled(stage->running)) {
    shell_input(shell, &(Input){.kind = INPUT_KEY, .text = "Escape"}, 0);
    if (!stage->running || job_wait(stage->running, 0.02)) break;
  }
  while (stage->running) shell_paint(shell, size, 0);
  assert_ptr_equal(stage->runs, shown);
  assert_int_equal(stage->playback.frame, 3);
  assert_int_equal(stage->error.kind, ERROR_NONE);
  shell_free(shell);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_command_shown_writes_the_same_file),
      cmocka_unit_test(the_run_is_saved_and_opens_again),
      cmocka_unit_test(a_comparison_takes_more_sides_and_is_saved_and_opened),
      cmocka_unit_test(the_dialog_skips_folds_hides_annotations_and_takes_captions),
      cmocka_unit_test(a_theme_of_ones_own_is_kept_and_exported),
      cmocka_unit_test(the_folder_is_remembered_after_a_restart),
      cmocka_unit_test(faults_are_told_in_the_dialog),
      cmocka_unit_test(a_cancelled_export_leaves_nothing),
      cmocka_unit_test(a_clicker_steps_and_blanks),
      cmocka_unit_test(numbers_from_the_room_are_typed_while_presenting),
      cmocka_unit_test(questions_from_the_room_are_answered_while_presenting),
      cmocka_unit_test(a_cell_is_traced_in_the_hall),
      cmocka_unit_test(cancelling_a_run_keeps_the_last_figure),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
