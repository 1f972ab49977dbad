#include "base/platform/environment.h"

#include <stdlib.h>

#include "base/platform/thread.h"
#include "base/platform/windows/system.h"

static const char *home;

const char *environment_variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

char **environment_all(void) {
  return _environ;
}

static void find_home(void) {
  const char *profile = environment_variable("USERPROFILE");
  if (profile) home = system_path(arena_new(), profile);
}

const char *environment_home(void) {
  static Once once = ONCE_INITIALIZER;
  thread_once(&once, find_home);
  return home;
}

const char *environment_display(Arena *arena) {
  (void)arena;
  return "Windows";
}

// Progress and the user's work follow them to another machine; the cache does not.
const char *storage_path(Arena *arena, Storage storage, const char *name) {
  const char *folder = environment_variable(storage == STORAGE_CACHE ? "LOCALAPPDATA" : "APPDATA");
  return folder ? arena_printf(arena, "%s/upsweep/%s", system_path(arena, folder), name) : NULL;
}
