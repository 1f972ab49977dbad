#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Arena *arena;
static char *root_folder;

Arena *test_arena(void) {
  if (!arena) arena = arena_new();
  return arena;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

static void remove_root_folder(void) {
  nftw(root_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_folder(void) {
  if (!root_folder) {
    const char *temporary = getenv("TMPDIR");
    root_folder = arena_printf(test_arena(), "%s/upsweep-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(root_folder));
    atexit(remove_root_folder);
  }
  char *folder = arena_printf(test_arena(), "%s/XXXXXX", root_folder);
  assert_non_null(mkdtemp(folder));
  return folder;
}

void assert_contains(const char *text, const char *part) {
  if (!text || !strstr(text, part)) fail_msg("\"%s\" lacks \"%s\"", text ? text : "(null)", part);
}
