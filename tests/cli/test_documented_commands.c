// Runs the commands that README.md and docs/*.md show in ```sh blocks, a page at a time, in order,
// in a scratch folder that holds copies of the repository's assets, lessons and kernels, and of the
// templates as the window would copy them. A block that opens with "file=NAME" is saved there.
//
// Lines that begin with "upsweep", or only make input for it, are run. They must exit with 0, or
// with N if they end in a comment that says "exits N". Those that open the window must stay up, and
// those that need a GPU must exit with 3 when it is hidden from them.
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/shell.h"
#include "cli/shell.h"
#include "support/testing.h"

enum { STATUS_TIMED_OUT = 124 };

static int commands_run;

static bool begins_with_word(const char *command, const char *const *words) {
  for (; *words; words++)
    if (text_starts_with(command, *words) && strchr(" ", command[strlen(*words)])) return true;
  return false;
}

static bool opens_window(const char *command) {
  static const char *const openers[] = {"upsweep show", "upsweep compare", "upsweep open",
                                        "upsweep lesson", NULL};
  static const char *const showers[] = {"upsweep check", "upsweep bench", NULL};
  if (strstr(command, "--help") || strstr(command, "--version")) return false;
  if (!text_starts_with(command, "upsweep") || strstr(command, " --save ")) return false;
  if (text_starts_with(command, "upsweep lesson"))
    return !strstr(command, " --check") && !strstr(command, " --pack");
  if (text_starts_with(command, "upsweep exercise"))
    return !strstr(command, ".cu") && !strstr(command, " --check");
  const char *arguments = command + strlen("upsweep");
  bool names_no_command = strchr("#-", arguments[strspn(arguments, " ")]) != NULL;
  return names_no_command || begins_with_word(command, openers) ||
         (text_starts_with(command, "upsweep cost") && !strstr(command, " --json")) ||
         (begins_with_word(command, showers) && strstr(command, " --show"));
}

static int expected_status(const char *command) {
  const char *comment = strstr(command, " #"), *stated = comment ? strstr(comment, "exits ") : NULL;
  if (strstr(command, "--help")) return 0;
  bool is_live_bench = text_starts_with(command, "upsweep bench") &&
                       !strstr(command, "--recorded") && !opens_window(command);
  if (is_live_bench || strstr(command, "--backend cuda")) return 3;
  if (stated) return stated[strlen("exits ")] - '0';
  return opens_window(command) ? STATUS_TIMED_OUT : 0;
}

static void run_command(const char *folder, const char *command) {
  static const char *const runnable[] = {"upsweep", "echo", "printf", "seq", "cp", "mkdir", NULL};
  Arena *arena = test_arena();
  if (text_starts_with(command, "$ ")) command += 2;
  if (text_starts_with(command, "./run") && !text_starts_with(command, "./run test"))
    command = arena_printf(arena, "upsweep%s", command + strlen("./run"));
  if (text_starts_with(command, "build/upsweep")) command += strlen("build/");
  if (!begins_with_word(command, runnable)) return;
  // Many containers cannot run bubblewrap, and these submissions are the manual's own.
  if (text_starts_with(command, "upsweep mark"))
    command = arena_printf(arena, "%s --unconfined", command);

  int status = expected_status(command);
  const char *script =
      arena_printf(arena, "export CUDA_VISIBLE_DEVICES= SDL_VIDEODRIVER=dummy\n%s%s",
                   status == STATUS_TIMED_OUT ? "timeout -k 20 1 " : "", command);
  test_shell_expecting(status, folder, script);
  commands_run++;
}

// Saves the block that `fence` opens, and returns what follows it.
static char *save_block(const char *folder, const char *fence, char *rest) {
  Arena *arena = test_arena();
  const char *closing = arena_printf(arena, "\n%.*s\n", (int)strspn(fence, "`"), fence);
  char *end = strstr(rest, closing);
  assert_non_null(end);
  const char *path = arena_printf(arena, "%s/%s", folder, strchr(fence, '=') + 1);
  Error error;
  if (!file_write(path, rest, (size_t)(end + 1 - rest), &error)) fail_msg("%s", error.message);
  return end + strlen(closing);
}

static void run_page(const char *path) {
  Arena *arena = test_arena();
  FileContents page;
  Error error;
  if (!file_read(arena, path, 1 << 20, &page, &error)) fail_msg("%s", error.message);
  const char *folder = test_folder(), *source = shell_quote(arena, UPSWEEP_SOURCE_DIR);
  test_shell_expecting(0, folder,
                       arena_printf(arena, "cp -r %s/assets %s/lessons %s/kernels . || true",
                                    source, source, source));
  test_shell_expecting(0, folder, "cp assets/templates/*.cu .");

  bool in_block = false;
  Text command = {.arena = arena};
  char *rest = arena_strdup(arena, page.bytes);
  for (char *line; (line = strsep(&rest, "\n"));) {
    line += strspn(line, " ");
    if (text_starts_with(line, "```") && strstr(line, " file=")) {
      rest = save_block(folder, line, rest);
    } else if (text_starts_with(line, "```")) {
      in_block = text_equal(line, "```sh");
    } else if (in_block && text_ends_with(line, "\\")) {
      text_append_bytes(&command, line, strlen(line) - 1);
    } else if (in_block) {
      text_append(&command, line);
      run_command(folder, text_string(&command));
      command = (Text){.arena = arena};
    }
  }
}

static void every_documented_command_works(void **state) {
  run_page(*state);
}

int main(void) {
  glob_t pages;
  glob(UPSWEEP_SOURCE_DIR "/docs/*.md", 0, NULL, &pages);
  glob(UPSWEEP_SOURCE_DIR "/README.md", GLOB_APPEND, NULL, &pages);
  struct CMUnitTest *tests = ARENA_ARRAY(test_arena(), struct CMUnitTest, pages.gl_pathc);
  for (size_t i = 0; i < pages.gl_pathc; i++)
    tests[i] = (struct CMUnitTest){.name = file_base_name(pages.gl_pathv[i]),
                                   .test_func = every_documented_command_works,
                                   .initial_state = pages.gl_pathv[i]};
  int failures = _cmocka_run_group_tests("pages", tests, pages.gl_pathc, NULL, NULL);
  globfree(&pages);
  printf("%d commands were run\n", commands_run);
  return failures || !commands_run;
}
