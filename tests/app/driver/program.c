// The real program on a display of its own. There is no window manager, so the window is moved to
// the screen's corner, and pixels are read from the file that Xvfb keeps its screen in.
#include <arpa/inet.h>
#include <ctype.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/platform/process.h"
#include "base/text.h"
#include "driver/backend.h"

// Words of an XWD file's header, and the size of one of the colours that follow it.
enum { XWD_HEADER_SIZE = 0, XWD_BYTES_A_LINE = 12, XWD_COLOR_COUNT = 19, XWD_COLOR_SIZE = 12 };
enum { MOST_ARGUMENTS = 32 };

static struct {
  pid_t server, program;
  const char *report_path, *window;
  const unsigned char *screen;
  size_t screen_size;
} session;

bool driver_has_x(void) {
  return process_find(test_arena(), "Xvfb") && process_find(test_arena(), "xdotool");
}

static pid_t spawn(const char *const *arguments) {
  pid_t child = fork();
  assert_true(child >= 0);
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execvp(arguments[0], (char *const *)arguments);
  _exit(127);
}

static const char *run_xdotool(const char *const *arguments) {
  ProcessResult result;
  Error error;
  if (!process_run(test_arena(), (ProcessOptions){.arguments = arguments, .seconds = 90}, &result,
                   &error))
    fail_msg("%s", error.message);
  if (result.exit_status != 0)
    fail_msg("xdotool %s: %s", arguments[1], text_string(&result.errors));
  return text_string(&result.output);
}

#define XDOTOOL(...) run_xdotool((const char *const[]){"xdotool", __VA_ARGS__, NULL})

static const char *number(double value) {
  return arena_printf(test_arena(), "%d", (int)value);
}

static const char *x_key_name(const char *key) {
  static const char *const NAMES[][2] = {
      {"PageDown", "Next"}, {"PageUp", "Prior"}, {"Space", "space"}, {"Backspace", "BackSpace"},
      {"=", "equal"},       {"-", "minus"},      {".", "period"}};
  for (int i = 0; i < COUNT_OF(NAMES); i++)
    if (text_equal(key, NAMES[i][0])) return NAMES[i][1];
  return key[1] ? key : arena_printf(test_arena(), "%c", tolower(*key));
}

static void send_input(const Input *input) {
  switch (input->kind) {
    case INPUT_MOVE: XDOTOOL("mousemove", number(input->at.x), number(input->at.y)); break;
    case INPUT_PRESS: XDOTOOL("mousedown", "1"); break;
    case INPUT_RELEASE: XDOTOOL("mouseup", "1"); break;
    case INPUT_TEXT: XDOTOOL("type", "--", input->text); break;
    case INPUT_WHEEL:
      XDOTOOL("click", "--repeat", number(abs((int)input->wheel.y)),
              input->wheel.y > 0 ? "4" : "5");
      break;
    case INPUT_KEY:
      XDOTOOL("key", arena_printf(test_arena(), "%s%s%s", input->ctrl ? "ctrl+" : "",
                                  input->shift ? "shift+" : "", x_key_name(input->text)));
      break;
    default: fail_msg("xdotool cannot send this input");
  }
}

static void resize(int width, int height) {
  XDOTOOL("windowsize", session.window, number(width), number(height));
}

static const char *report(Arena *arena) {
  if (waitpid(session.program, NULL, WNOHANG) != 0) {
    session.program = 0;
    fail_msg("the program has ended");
  }
  FileContents contents;
  Error error;
  return file_read(arena, session.report_path, 64 << 20, &contents, &error) ? contents.bytes : "";
}

static size_t header_word(int index) {
  return ntohl(((const uint32_t *)session.screen)[index]);
}

static Color pixel(int x, int y) {
  const unsigned char *bytes = session.screen + header_word(XWD_HEADER_SIZE) +
                               header_word(XWD_COLOR_COUNT) * XWD_COLOR_SIZE +
                               header_word(XWD_BYTES_A_LINE) * (size_t)y + 4 * (size_t)x;
  return (Color){bytes[2], bytes[1], bytes[0], true};
}

static bool wait_for_exit(void) {
  int status = -1;
  waitpid(session.program, &status, 0);
  session.program = 0;
  if (WIFSIGNALED(status))
    print_error("the program ended by signal %d\n", WTERMSIG(status));
  else if (status != 0)
    print_error("the program ended with status %d\n", WEXITSTATUS(status));
  return status == 0;
}

static void stop(pid_t child, int signal) {
  if (child <= 0) return;
  kill(child, signal);
  waitpid(child, NULL, 0);
}

static void close_program(void) {
  stop(session.program, SIGKILL);
  stop(session.server, SIGTERM);
  if (session.screen) munmap((void *)session.screen, session.screen_size);
  memset(&session, 0, sizeof session);
}

static void map_screen(const char *folder) {
  int file = open(arena_printf(test_arena(), "%s/Xvfb_screen0", folder), O_RDONLY);
  struct stat status = {0};
  assert_true(file >= 0 && fstat(file, &status) == 0);
  session.screen_size = (size_t)status.st_size;
  session.screen = mmap(NULL, session.screen_size, PROT_READ, MAP_SHARED, file, 0);
  assert_true(session.screen != MAP_FAILED);
  if (file >= 0) close(file);
}

// Xvfb picks a free display, and writes its number when it is ready. It must not reset when its
// last client leaves: SDL connects once to probe, and its next connection could meet the reset.
static void start_server(const char *folder) {
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  session.server = spawn((const char *const[]){"Xvfb", "-displayfd", number(ends[1]), "-screen",
                                               "0", "1920x1080x24", "-fbdir", folder, "-nolisten",
                                               "tcp", "-noreset", NULL});
  close(ends[1]);
  char display[16] = ":";
  for (size_t length = 1; length < sizeof display - 1 && !strchr(display, '\n'); length++)
    assert_int_equal(read(ends[0], display + length, 1), 1);
  close(ends[0]);
  display[strcspn(display, "\n")] = '\0';
  setenv("DISPLAY", display, 1);
  setenv("SDL_VIDEODRIVER", "x11", 1);
  // Keeps it off the desktop's bus, where an input method could take its keys.
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
  map_screen(folder);
}

Driver *driver_start_program(const char *const *arguments) {
  static const DriverBackend BACKEND = {send_input, resize,        report,
                                        pixel,      wait_for_exit, close_program};
  driver_prepare();
  Driver *driver = driver_with(&BACKEND);
  const char *folder = test_folder(), *command[MOST_ARGUMENTS] = {UPSWEEP_PROGRAM};
  start_server(folder);
  session.report_path = arena_printf(test_arena(), "%s/frame", folder);
  setenv("UPSWEEP_FRAME_REPORT", session.report_path, 1);
  for (int i = 0; arguments[i] && i < MOST_ARGUMENTS - 2; i++) command[i + 1] = arguments[i];
  session.program = spawn(command);

  driver_settle(driver);
  const char *found = XDOTOOL("search", "--sync", "--onlyvisible", "--name", "upsweep");
  session.window = arena_strndup(test_arena(), found, strcspn(found, "\n"));
  XDOTOOL("windowmove", "--sync", session.window, "0", "0");
  XDOTOOL("mousemove", "1", "1");
  XDOTOOL("windowfocus", "--sync", session.window);
  return driver;
}
