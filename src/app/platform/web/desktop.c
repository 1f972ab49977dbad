// In place of app/desktop.c: the page has the loop, and calls these. Each address that it opens
// gets a new shell.
#include "app/desktop.h"

#include <emscripten/em_macros.h>

#include "app/app.h"
#include "app/platform/web/description.h"
#include "app/platform/web/desktop.h"
#include "app/platform/web/downloads.h"
#include "base/platform/clock.h"
#include "base/platform/web/turns.h"

// Short enough that the page still answers within a frame.
static const double WORK_SECONDS = 0.012;
// Long enough for an ordinary frame.
static const double CALL_SECONDS = 0.016;

static App app;
static Error failure;
static bool has_failed;
static int openings;

bool desktop_run(const AppStart *start, Error *error) {
  shell_free(app.shell);
  app = (App){.shell = shell_new(start, error), .platform = platform_open(NULL, 0, 0, 0, error)};
  job_set_notify(platform_wake);
  openings += app.shell != NULL;
  return app.shell;
}

int desktop_openings(void) {
  return openings;
}

static void *tick(void *unused) {
  has_failed = app_tick(&app, &failure) == APP_FAILED;
  downloads_send();
  return unused;
}

EMSCRIPTEN_KEEPALIVE void web_begin_tick(void);
void web_begin_tick(void) {
  turns_begin_call(tick, NULL);
}

// With what was begun. Until it returns true, the page may only queue inputs and sizes.
EMSCRIPTEN_KEEPALIVE bool web_go_on(void);
bool web_go_on(void) {
  return turns_go_on_with_call(CALL_SECONDS);
}

// The seconds until the next tick is due, or -1 if what was opened cannot be shown.
EMSCRIPTEN_KEEPALIVE double web_due(void);
double web_due(void) {
  return has_failed ? -1 : app.is_held ? 0 : fmax(0, app.due - clock_seconds());
}

EMSCRIPTEN_KEEPALIVE const char *web_failure(void);
const char *web_failure(void) {
  return failure.message;
}

// Returns whether there was any to do.
EMSCRIPTEN_KEEPALIVE bool web_work(void);
bool web_work(void) {
  return turns_take(WORK_SECONDS);
}

EMSCRIPTEN_KEEPALIVE void web_show_screen(const char *name);
void web_show_screen(const char *name) {
  shell_show_screen(app.shell, name);
}

// JSON, which lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char *web_describe(bool with_texts);
const char *web_describe(bool with_texts) {
  static Arena *arena;
  arena_free(arena);
  arena = arena_new();
  return description_of(arena, app.shell, with_texts);
}
