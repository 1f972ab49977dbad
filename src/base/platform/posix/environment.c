#include "base/platform/environment.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/array.h"

const char *environment_variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

char **environment_all(void) {
#ifdef __APPLE__
  extern char **environ;
#endif
  return environ;
}

const char *environment_home(void) {
  return environment_variable("HOME");
}

const char *environment_display(Arena *arena) {
  static const char *const VARIABLES[] = {"WAYLAND_DISPLAY", "DISPLAY"};
  for (int i = 0; i < COUNT_OF(VARIABLES); i++) {
    const char *value = environment_variable(VARIABLES[i]);
    if (value) return arena_printf(arena, "%s=%s", VARIABLES[i], value);
  }
#ifdef __APPLE__
  return "Cocoa";
#else
  return NULL;
#endif
}

// As the XDG Base Directory Specification has it.
const char *storage_path(Arena *arena, Storage storage, const char *name) {
  static const struct {
    const char *variable, *in_home;
  } FOLDERS[] = {[STORAGE_STATE] = {"XDG_STATE_HOME", ".local/state"},
                 [STORAGE_DATA] = {"XDG_DATA_HOME", ".local/share"},
                 [STORAGE_CACHE] = {"XDG_CACHE_HOME", ".cache"}};
  const char *folder = environment_variable(FOLDERS[storage].variable), *home = environment_home();
  if (folder && *folder == '/') return arena_printf(arena, "%s/upsweep/%s", folder, name);
  // Compilers are started in other folders, so the cache cannot be relative to this one.
  if (!home || (storage == STORAGE_CACHE && *home != '/')) return NULL;
#ifdef __APPLE__
  const char *in_home = storage == STORAGE_CACHE ? "Library/Caches" : "Library/Application Support";
#else
  const char *in_home = FOLDERS[storage].in_home;
#endif
  return arena_printf(arena, "%s/%s/upsweep/%s", home, in_home, name);
}
