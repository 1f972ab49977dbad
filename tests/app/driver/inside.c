// The interface in this process. SDL's dummy driver gives it a clipboard.
#include <SDL.h>
#include <ctype.h>

#include "app/frame_report.h"
#include "base/text.h"
#include "driver/backend.h"

static const double LOOK_SECONDS = 0.1;  // What passes on its clock at each look.

static struct {
  Shell *shell;
  WindowSize size;
  double now;
  long frames;
} inside;

static void hand_over(Input input) {
  input.at = (Point){input.at.x / inside.size.scale, input.at.y / inside.size.scale};
  shell_input(inside.shell, &input, inside.now);
  // As app_tick holds back the next input.
  while (job_take_expectation()) {
    job_wait_for_expected();
    shell_paint(inside.shell, inside.size, inside.now);
  }
}

// As on a keyboard, a key that types is followed by its text.
static void type_character(char character) {
  char key[] = {(char)toupper(character), '\0'}, text[] = {character, '\0'};
  hand_over((Input){
      .kind = INPUT_KEY, .text = character == ' ' ? "Space" : key, .shift = isupper(character)});
  hand_over((Input){.kind = INPUT_TEXT, .text = text});
}

static void send_input(const Input *input) {
  if (input->kind == INPUT_TEXT)
    for (const char *character = input->text; *character; character++) type_character(*character);
  else if (input->kind == INPUT_KEY && !input->ctrl && text_equal(input->text, "Space"))
    type_character(' ');
  else if (input->kind == INPUT_KEY && !input->ctrl && !input->text[1])
    type_character(input->shift ? *input->text : (char)tolower(*input->text));
  else
    hand_over(*input);
}

static void resize(int width, int height) {
  inside.size.width = width;
  inside.size.height = height;
}

static const char *report(Arena *arena) {
  // Waiting for a worker takes no time on this clock, so that notices do not run out meanwhile.
  bool was_idle = job_running_count() == 0;
  if (was_idle) inside.now += LOOK_SECONDS;
  shell_paint(inside.shell, inside.size, inside.now);
  const char *text = frame_report(arena, inside.shell, ++inside.frames, 0);
  // A job that ended meanwhile is not in this frame, which must not pass for a settled one.
  return was_idle || job_running_count() > 0 ? text : report(arena);
}

static Color pixel(int x, int y) {
  cairo_surface_t *surface = shell_canvas(inside.shell)->surface;
  const unsigned char *row =
      cairo_image_surface_get_data(surface) + y * cairo_image_surface_get_stride(surface);
  uint32_t word = ((const uint32_t *)row)[x];
  return (Color){word >> 16 & 255, word >> 8 & 255, word & 255, true};
}

static bool wait_for_exit(void) {
  return shell_quitting(inside.shell);
}

static void close_inside(void) {
  shell_free(inside.shell);
  SDL_Quit();
}

Driver *driver_start_inside(AppStart start) {
  static const DriverBackend BACKEND = {send_input, resize,        report,
                                        pixel,      wait_for_exit, close_inside};
  driver_prepare();
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
  float scale = start.window.scale > 0 ? start.window.scale : 1;
  Error error = {0};
  inside.shell = shell_new(&start, &error);
  if (!inside.shell) fail_msg("%s", error.message);
  inside.size =
      (WindowSize){(int)((float)(start.window.width ? start.window.width : 1280) * scale),
                   (int)((float)(start.window.height ? start.window.height : 720) * scale), scale};
  Driver *driver = driver_with(&BACKEND);
  driver_settle(driver);
  return driver;
}

const Shell *driver_shell(void) {
  return inside.shell;
}

AppStart start_showing(const char *algorithm, const char *input, int step) {
  RunOptions run = {.algorithm = algorithm, .backend = BACKEND_CPU};
  if (input) run.input = (NumbersSource){input, strlen(input), NULL};
  return (AppStart){.screen = "explore", .runs = {run}, .run_count = 1, .window.step = step};
}

AppStart start_comparing(const char *left, const char *right) {
  AppStart start = start_showing(left, NULL, 0);
  start.screen = "compare";
  start.runs[start.run_count++] = start_showing(right, NULL, 0).runs[0];
  return start;
}

Driver *driver_start_on_program(AppStart start, const char *path) {
  start.check.program = UPSWEEP_PROGRAM;
  Driver *driver = driver_start_inside(start);
  driver_settle(driver);
  driver_drop(driver, path);
  return driver;
}

Shell *shell_with_figure(AppStart start, WindowSize size) {
  driver_prepare();
  Error error = {0};
  Shell *shell = shell_new(&start, &error);
  if (!shell || !shell_check_start(shell, 60, &error)) fail_msg("%s", error.message);
  shell_paint(shell, size, 0);
  return shell;
}
