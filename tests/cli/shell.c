#include "cli/shell.h"

#include <string.h>

#include "base/shell.h"
#include "support/testing.h"

ProcessResult test_shell(const char *folder, const char *script) {
  Arena *arena = test_arena();
  const char *home = shell_quote(arena, test_folder());
  const char *programs =
      arena_strndup(arena, UPSWEEP_PROGRAM, strlen(UPSWEEP_PROGRAM) - strlen("/upsweep"));
  const char *whole =
      arena_printf(arena,
                   "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER\n"
                   "export PATH=%s:\"$PATH\" XDG_STATE_HOME=%s XDG_CONFIG_HOME=%s\n%s",
                   shell_quote(arena, programs), home, home, script);
  ProcessOptions options = {.arguments = (const char *[]){"sh", "-c", whole, NULL},
                            .folder = folder ? folder : test_folder(),
                            .seconds = 600};
  ProcessResult result;
  Error error;
  if (!process_run(arena, options, &result, &error)) fail_msg("%s", error.message);
  return result;
}

ProcessResult test_shell_expecting(int status, const char *folder, const char *script) {
  ProcessResult result = test_shell(folder, script);
  if (result.exit_status != status)
    fail_msg("%s\nended with status %d and signal %d, not status %d:\n%s", script,
             result.exit_status, result.signal, status, text_string(&result.errors));
  return result;
}

void test_shell_fails(int status, const char *script, const char *message) {
  ProcessResult result = test_shell_expecting(status, NULL, script);
  assert_contains(text_string(&result.errors), message);
  assert_string_equal(text_string(&result.output), "");
}
