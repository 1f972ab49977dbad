// test_random_walk [ACTIONS [SEED]]: works the window at random, and must neither crash, hang nor,
// under the sanitizers, leak. UPSWEEP_WALK_LOG=1 prints each action.
//
// It picks among the widgets and shortcuts that the last frame offered, so it needs no change for a
// new screen. Workers finish when they finish: a seed repeats a walk closely, not exactly.
#include <SDL.h>
#include <string.h>
#include <unistd.h>

#include "app/ui/layout.h"
#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "check/check.h"
#include "driver/backend.h"
#include "exercise/runner.h"
#include "export/format.h"

enum { USUAL_ACTIONS = 1500, ACTIONS_PER_WINDOW = 2500, SECONDS_TO_A_HANG = 300 };

static struct {
  long actions;
  Random random;
  Driver *driver;
  Arena *arena;  // For one action.
  ARRAY(const char *) files;
  bool logs;
  long frames, exports, screen_visits[MAX_SCREENS];
} walk;

static int below(int limit) {
  return random_below(&walk.random, limit);
}

#define ONE_OF(choices) ((choices)[below(COUNT_OF(choices))])

static const Ui *ui(void) {
  return shell_ui(driver_shell());
}

static bool has_widget(const char *name) {
  for (int i = 0; i < ui()->pass.widgets.count; i++)
    if (text_equal(ui()->pass.widgets.items[i].name, name)) return true;
  return false;
}

static const char *logged(const char *what) {
  if (walk.logs) fprintf(stderr, "  %s\n", what);
  return what;
}

// A path edited at random could lead anywhere, so only export_figure writes in that field.
static bool may_write(void) {
  return !ui_has_focus(ui(), "path") && !ui_has_focus(ui(), "file to open");
}

static void paint(void) {
  driver_shows(walk.driver, "");
  walk.frames++;
}

static void press(const char *chord) {
  if (text_equal(chord, "Ctrl+Q")) return;
  driver_keys(walk.driver, logged(may_write() ? chord : "Tab"));
}

static const char *some_text(void) {
  static const char *const TEXTS[] = {"3 1 7 0",
                                      "1",
                                      "0",
                                      "-1",
                                      "2",
                                      "5",
                                      "17",
                                      "33",
                                      "64",
                                      "100",
                                      "1 0 1 1",
                                      "1,5;2,5",
                                      "1 2 / 2 3 / 3",
                                      "1e38 1e38 -0.0",
                                      "2147483647",
                                      "1e99",
                                      "4294967296",
                                      "nan",
                                      "[",
                                      " ",
                                      "",
                                      "scan",
                                      "runs",
                                      "<b>&\"%s\\",
                                      "−1 é 前缀",
                                      "\xFF\xC3",
                                      "a\r\n1\r\n2",
                                      "640x480"};
  return logged(ONE_OF(TEXTS));
}

static Point in_pixels(Rect bounds) {
  float scale = shell_canvas(driver_shell())->scale;
  return (Point){(bounds.x + bounds.width * (float)below(1000) / 1000) * scale,
                 (bounds.y + bounds.height * (float)below(1000) / 1000) * scale};
}

// Mostly on a widget of the topmost layer; sometimes anywhere, or just outside the window.
static Point some_point(void) {
  const Widget *chosen = NULL;
  for (int tries = 0; tries < 3 && ui()->pass.widgets.count; tries++) {
    const Widget *widget = &ui()->pass.widgets.items[below(ui()->pass.widgets.count)];
    if (!chosen || widget->depth > chosen->depth) chosen = widget;
  }
  if (!chosen || below(5) == 0) return in_pixels(rect_inset(ui()->bounds, -20, -20));
  logged(chosen->name);
  return in_pixels(chosen->bounds);
}

static void use_shortcut(void) {
  if (!ui()->pass.actions.count) return;
  const char *keys = ui()->pass.actions.items[below(ui()->pass.actions.count)]->keys;
  if (!keys || !*keys) return;
  char *rest = arena_strdup(walk.arena, keys), *chord = strsep(&rest, " ");
  while (rest && below(2)) chord = strsep(&rest, " ");
  press(chord);
}

static void press_key(void) {
  static const char *const KEYS[] = {
      "Left",   "Right",  "Up",     "Down",   "Home",      "End",       "PageUp",     "PageDown",
      "Tab",    "Return", "Escape", "Escape", "Backspace", "Delete",    "Shift+Tab",  "Shift+Left",
      "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+Z", "Ctrl+Y",    "Ctrl+Left", "Shift+Home", "Space"};
  press(ONE_OF(KEYS));
}

static void type_text(void) {
  if (below(2)) press("Ctrl+A");
  for (const char *text = some_text(); *text && may_write(); text++)
    if (*text >= ' ') driver_type(walk.driver, (char[]){*text, '\0'});
  if (below(2)) press("Return");
}

static void paste(void) {
  SDL_SetClipboardText(some_text());
  press("Ctrl+V");
}

static void click(void) {
  Point at = some_point();
  driver_click_at(walk.driver, at);
  if (below(8) || has_widget("file to open")) return;
  driver_send(walk.driver, (Input){.kind = INPUT_PRESS, .at = at, .clicks = 2});
  driver_send(walk.driver, (Input){.kind = INPUT_RELEASE, .at = at});
}

static void drag(void) {
  Point from = some_point();
  driver_drag(walk.driver, from, some_point());
}

// The halves of a drag, so that other actions come between them.
static void use_pointer(void) {
  static const InputKind KINDS[] = {INPUT_MOVE,  INPUT_MOVE,    INPUT_MOVE,
                                    INPUT_PRESS, INPUT_RELEASE, INPUT_LEAVE};
  Input input = {.kind = ONE_OF(KINDS), .clicks = 1};
  input.at = some_point();
  driver_send(walk.driver, input);
}

static void turn_wheel(void) {
  driver_move(walk.driver, some_point());
  Input input = {.kind = INPUT_WHEEL, .ctrl = below(2)};
  input.wheel.x = (float)(below(3) - 1);
  input.wheel.y = (float)(below(21) - 10);
  driver_send(walk.driver, input);
}

// A tiling window manager may ignore the least size.
static void resize(void) {
  static const int SIZES[][2] = {{1024, 640},  {1024, 640},  {1025, 641}, {1280, 720}, {1366, 768},
                                 {1920, 1080}, {1024, 1200}, {2200, 640}, {500, 300},  {1, 1}};
  const int *size = ONE_OF(SIZES);
  logged(arena_printf(walk.arena, "%dx%d", size[0], size[1]));
  driver_request_size(walk.driver, size[0], size[1]);
}

static void drop(void) {
  if (below(4))
    driver_drop(walk.driver, logged(walk.files.items[below(walk.files.count)]));
  else if (may_write())
    driver_send(walk.driver, (Input){.kind = INPUT_DROP_TEXT, .text = some_text()});
}

static void wait_for_workers(int most_pauses) {
  for (int i = 0; i < most_pauses && job_running_count() > 0; i++) driver_pause();
  paint();
}

static void rerun(void) {
  press("R");
  wait_for_workers(10);
}

static void change_screen(void) {
  int count = 0;
  while (SCREENS[count]) count++;
  int screen = below(count ? count : 1);
  driver_keys(walk.driver, "Escape Escape Escape");
  press(arena_printf(walk.arena, "Ctrl+%d", screen + 1));
  walk.screen_visits[screen]++;
  wait_for_workers(10);
}

// Some are left running, for later actions to stop or to disturb.
static void export_figure(void) {
  if (!has_widget("path")) driver_keys(walk.driver, "Escape Escape Ctrl+E");
  paint();
  if (has_widget("path") && may_write()) press("O");
  if (may_write()) return;
  driver_keys(walk.driver, "Ctrl+A");
  int count = export_format_count();
  const char *ending = below(count + 1) ? export_format_at(below(count))->ending : "upsweep";
  driver_type(walk.driver, logged(arena_printf(walk.arena, "out/figure.%s", ending)));
  driver_keys(walk.driver, "Return");
  wait_for_workers(below(3) ? 200 : 1);
  walk.exports += driver_shows(walk.driver, "Wrote ");
}

static struct {
  const char *name;
  void (*act)(void);
  int thousandths;
  long count;
} kinds[] = {
    {"shortcuts", use_shortcut, 270, 0},
    {"keys", press_key, 210, 0},
    {"clicks", click, 220, 0},
    {"pointer moves", use_pointer, 70, 0},
    {"drags", drag, 40, 0},
    {"wheel turns", turn_wheel, 50, 0},
    {"typings", type_text, 50, 0},
    {"pastes", paste, 20, 0},
    {"drops", drop, 20, 0},
    {"reruns", rerun, 17, 0},
    {"screens", change_screen, 20, 0},
    {"resizes", resize, 10, 0},
    {"exports", export_figure, 3, 0},
};

// The Open dialog must not wander off to other people's files: it would run a kernel found there.
static void stay_in_own_folder(void) {
  if (!has_widget("file to open")) return;
  driver_keys(walk.driver, "Escape Ctrl+O Ctrl+A");
  if (ui_has_focus(ui(), "file to open")) driver_type(walk.driver, "./");
  if (!below(6)) driver_keys(walk.driver, "Escape");
}

static void act(long number) {
  int kind = 0;
  for (int roll = below(1000); (roll -= kinds[kind].thousandths) >= 0;) kind++;
  if (walk.logs) fprintf(stderr, "%ld %s\n", number, kinds[kind].name);
  alarm(SECONDS_TO_A_HANG);
  kinds[kind].act();
  stay_in_own_folder();
  kinds[kind].count++;
  // The real loop, too, hands over every waiting input before it paints.
  if (below(3) == 0) paint();
  arena_clear(walk.arena);
}

static void add_file(const char *name, const char *bytes, size_t size) {
  Error error;
  if (!file_write(name, bytes, size, &error)) fail_msg("%s", error.message);
  ARRAY_PUSH(test_arena(), walk.files, name);
}

// Copies one file under its own name, and its first half under another.
static void add_whole_and_cut(const char *path, FileContents file) {
  add_file(file_base_name(path), file.bytes, file.size);
  add_file(arena_printf(test_arena(), "cut-%s", file_base_name(path)), file.bytes, file.size / 2);
}

static void make_files_to_drop(void) {
  static const char *const PATHS[] = {
      "tests/trace/fixtures/blelloch-v1.upsweep", "tests/fuzz/fixtures/numbers/seed-list",
      "tests/fuzz/fixtures/numbers/seed-sheet",   "tests/fuzz/fixtures/numbers/seed-utf16",
      "tests/fuzz/fixtures/lesson/seed-crlf.md",  "assets/samples/halving-tree.cu"};
  for (int i = 0; i < COUNT_OF(PATHS); i++) {
    FileContents file;
    Error error;
    const char *path = arena_printf(test_arena(), "%s/%s", UPSWEEP_SOURCE_DIR, PATHS[i]);
    if (!file_read(test_arena(), path, 1 << 20, &file, &error)) fail_msg("%s", error.message);
    add_whole_and_cut(path, file);
  }
  add_file("empty.csv", "", 0);
  ARRAY_PUSH(test_arena(), walk.files, "missing.md");
  ARRAY_PUSH(test_arena(), walk.files, ".");
}

// Closing the last one with its jobs in flight is part of the test.
static void open_window(void) {
  static const float SCALES[] = {1, 1, 1, 1.25F};
  AppStart start = {.runs[0].backend = BACKEND_CPU, .window.scale = ONE_OF(SCALES)};
  walk.driver = driver_start_inside(start);
}

static void print_tally(void) {
  for (int i = 0; i < COUNT_OF(kinds); i++) printf("%ld %s, ", kinds[i].count, kinds[i].name);
  printf("%ld frames, %ld exports seen to finish\n", walk.frames, walk.exports);
}

static void the_window_survives(void **state) {
  (void)state;
  assert_int_equal(chdir(test_folder()), 0);
  make_files_to_drop();
  for (long number = 0; number < walk.actions; number++) {
    if (number % ACTIONS_PER_WINDOW == 0) {
      if (number) print_message("%ld actions\n", number);
      open_window();
    }
    act(number);
  }
  print_tally();
  for (int i = 0; SCREENS[i] && walk.actions >= USUAL_ACTIONS; i++)
    assert_true(walk.screen_visits[i] > 0);

  // After all that, it still answers.
  driver_keys(walk.driver, "Escape Escape Escape");
  driver_resize(walk.driver, 1600, 1000);
  driver_settle(walk.driver);
  driver_keys(walk.driver, "Escape Escape Escape");
  driver_drop(walk.driver, "blelloch-v1.upsweep");
  driver_expect(walk.driver, "Recorded in CPU");
  driver_quit(walk.driver);
}

int main(int count, char **arguments) {
  if (count > 1 && text_equal(arguments[1], CHECK_WORKER_WORD))
    return check_worker_main(arguments + 2);
  if (count > 1 && text_equal(arguments[1], RUNNER_WORD)) return runner_main(arguments + 2);
  if (count > 1 && text_equal(arguments[1], PROGRAM_CHILD_WORD))
    return program_child_main(arguments + 2);
  walk.actions = count > 1 ? strtol(arguments[1], NULL, 10) : USUAL_ACTIONS;
  walk.random.state = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
  walk.logs = getenv("UPSWEEP_WALK_LOG");
  walk.arena = arena_new();
  if (walk.actions < 1) {
    fputs("usage: test_random_walk [ACTIONS [SEED]]\n", stderr);
    return ERROR_INPUT;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_window_survives)};
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
