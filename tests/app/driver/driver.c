#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "app/ui/layout.h"
#include "base/file.h"
#include "base/platform/clock.h"
#include "base/text.h"
#include "driver/backend.h"
#include "paint/fonts.h"

static const double PATIENCE_SECONDS = 60;

typedef struct {
  const char *kind, *words;
  Rect rect;
} Line;

struct Driver {
  const DriverBackend *backend;
  Arena *arena;  // For the last frame.
  ARRAY(Line) lines;
  const char *all_text;
  double deadline;
};

static Driver current;

const char *driver_state_folder(void) {
  static const char *folder;
  if (!folder) folder = test_folder();
  return folder;
}

int driver_teardown(void **state) {
  (void)state;
  if (current.backend) current.backend->close();
  arena_free(current.arena);
  current = (Driver){0};
  return 0;
}

int driver_finish(void **state) {
  driver_teardown(state);
  fonts_release();
  return 0;
}

// SDL opens a file by running xdg-open, and no test may start the user's own programs.
static void stand_in_for_the_desktop(void) {
  static const char SCRIPT[] = "#!/bin/sh\necho \"$1\" > \"$0.log\"\n";
  const char *path = arena_printf(test_arena(), "%s/bin/xdg-open", driver_state_folder());
  if (path_kind(path) == PATH_FILE) return;
  assert_true(file_write(path, SCRIPT, strlen(SCRIPT), &(Error){0}));
  assert_int_equal(chmod(path, 0700), 0);
  setenv("PATH",
         arena_printf(test_arena(), "%s:%s", file_folder(test_arena(), path), getenv("PATH")), 1);
}

void driver_prepare(void) {
  stand_in_for_the_desktop();
  driver_teardown(NULL);
  setenv("XDG_STATE_HOME", driver_state_folder(), 1);
  setenv("UPSWEEP_WORK", arena_printf(test_arena(), "%s/work", driver_state_folder()), 1);
  setenv("XDG_DATA_HOME", driver_state_folder(), 1);
}

Driver *driver_with(const DriverBackend *backend) {
  current = (Driver){.backend = backend, .arena = arena_new(), .all_text = ""};
  return &current;
}

void driver_pause(void) {
  nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

static void read_frame(Driver *driver) {
  arena_clear(driver->arena);
  memset(&driver->lines, 0, sizeof driver->lines);
  char *rest = arena_strdup(driver->arena, driver->backend->report(driver->arena));
  Text all = {.arena = driver->arena};
  for (char *row; (row = strsep(&rest, "\n")) && *row;) {
    Line line = {.kind = strsep(&row, " ")};
    if (!row) continue;
    float *const fields[] = {&line.rect.x, &line.rect.y, &line.rect.width, &line.rect.height};
    for (int i = 0; i < COUNT_OF(fields); i++) *fields[i] = strtof(row, &row);
    line.words = *row ? row + 1 : row;
    ARRAY_PUSH(driver->arena, driver->lines, line);
    if (text_equal(line.kind, "text")) text_printf(&all, "%s ", line.words);
  }
  driver->all_text = text_string(&all);
}

static void begin_waiting(Driver *driver) {
  driver->deadline = clock_seconds() + PATIENCE_SECONDS;
  read_frame(driver);
}

static void keep_waiting(Driver *driver, const char *for_what, const char *detail) {
  if (clock_seconds() > driver->deadline) {
    fprintf(stderr, "The window shows: %s\n", driver->all_text);
    fail_msg("waited in vain for %s \"%s\"", for_what, detail);
  }
  driver_pause();
  read_frame(driver);
}

#define WAIT_UNTIL(driver, condition, for_what, detail)                 \
  for (begin_waiting(driver); !((driver)->lines.count && (condition));) \
  keep_waiting(driver, for_what, detail)

static const Line *find_line(const Driver *driver, const char *kind, const char *words) {
  for (int i = 0; i < driver->lines.count; i++) {
    const Line *line = &driver->lines.items[i];
    if (text_equal(line->kind, kind) && text_equal(line->words, words)) return line;
  }
  return NULL;
}

static const Line *find_widget(const Driver *driver, const char *name) {
  const Line *line = find_line(driver, "widget", name);
  return line ? line : find_line(driver, "focus", name);
}

static bool is_settled(const Driver *driver) {
  return text_ends_with(driver->lines.items[0].words, "settled");
}

void driver_quit(Driver *driver) {
  driver_keys(driver, "Ctrl+Q");
  assert_true(driver->backend->wait_for_exit());
  driver_teardown(NULL);
}

static bool skip_prefix(char **chord, const char *prefix) {
  if (!text_starts_with(*chord, prefix)) return false;
  *chord += strlen(prefix);
  return true;
}

void driver_keys(Driver *driver, const char *chords) {
  char *rest = arena_strdup(test_arena(), chords);
  for (char *chord; (chord = strsep(&rest, " "));) {
    Input input = {.kind = INPUT_KEY};
    input.ctrl = skip_prefix(&chord, "Ctrl+");
    input.shift = skip_prefix(&chord, "Shift+");
    input.text = chord;
    driver->backend->send(&input);
  }
}

void driver_send(Driver *driver, Input input) {
  driver->backend->send(&input);
}

void driver_type(Driver *driver, const char *text) {
  driver->backend->send(&(Input){.kind = INPUT_TEXT, .text = text});
}

void driver_move(Driver *driver, Point to) {
  driver->backend->send(&(Input){.kind = INPUT_MOVE, .at = to});
}

void driver_drag(Driver *driver, Point from, Point to) {
  driver_move(driver, from);
  driver->backend->send(&(Input){.kind = INPUT_PRESS, .at = from, .clicks = 1});
  driver_move(driver, to);
  driver->backend->send(&(Input){.kind = INPUT_RELEASE, .at = to});
}

void driver_click_at(Driver *driver, Point at) {
  driver_drag(driver, at, at);
}

void driver_click(Driver *driver, const char *widget) {
  driver_click_at(driver, rect_center(driver_widget(driver, widget)));
}

void driver_wheel(Driver *driver, int notches) {
  driver->backend->send(&(Input){.kind = INPUT_WHEEL, .wheel.y = (float)notches});
}

void driver_drop(Driver *driver, const char *path) {
  driver->backend->send(&(Input){.kind = INPUT_DROP_FILE, .text = path});
}

void driver_request_size(Driver *driver, int width, int height) {
  driver->backend->resize(width, height);
}

void driver_resize(Driver *driver, int width, int height) {
  driver_request_size(driver, width, height);
  driver_expect_size(driver, width, height);
}

Rect driver_widget(Driver *driver, const char *name) {
  const Line *line = NULL;
  WAIT_UNTIL(driver, (line = find_widget(driver, name)), "the widget", name);
  return line->rect;
}

void driver_expect_no_widget(Driver *driver, const char *name) {
  WAIT_UNTIL(driver, !find_widget(driver, name), "the end of the widget", name);
}

void driver_expect_focus(Driver *driver, const char *name) {
  WAIT_UNTIL(driver, find_line(driver, "focus", name), "the focus on", name);
}

void driver_expect(Driver *driver, const char *part) {
  WAIT_UNTIL(driver, strstr(driver->all_text, part), "the text", part);
}

void driver_expect_no(Driver *driver, const char *part) {
  WAIT_UNTIL(driver, !strstr(driver->all_text, part), "the end of the text", part);
}

bool driver_shows(Driver *driver, const char *part) {
  read_frame(driver);
  return strstr(driver->all_text, part);
}

static const Line *find_text_in(const Driver *driver, const char *widget, const char *text) {
  const Line *around = find_widget(driver, widget);
  for (int i = driver->lines.count - 1; around && is_settled(driver) && i >= 0; i--) {
    const Line *line = &driver->lines.items[i];
    if (text_equal(line->kind, "text") && text_equal(line->words, text) &&
        rect_contains(around->rect, rect_center(line->rect)))
      return line;
  }
  return NULL;
}

Rect driver_text_in(Driver *driver, const char *widget, const char *text) {
  const Line *line = NULL;
  WAIT_UNTIL(driver, (line = find_text_in(driver, widget, text)), "a text that is just", text);
  return line->rect;
}

static bool has_size(const Driver *driver, int width, int height) {
  Rect frame = driver->lines.items[0].rect;
  return (int)frame.width == width && (int)frame.height == height;
}

void driver_expect_size(Driver *driver, int width, int height) {
  WAIT_UNTIL(driver, has_size(driver, width, height), "the window's", "size");
}

void driver_expect_pixel(Driver *driver, Point at, Color color) {
  WAIT_UNTIL(driver, color_equal(driver->backend->pixel((int)at.x, (int)at.y), color), "a pixel's",
             "colour");
}

void driver_settle(Driver *driver) {
  WAIT_UNTIL(driver, is_settled(driver), "the window to", "settle");
}

long driver_frame_number(const Driver *driver) {
  return strtol(driver->lines.items[0].words, NULL, 10);
}

// Many numbers do not fit their field, at any size.
static bool is_in_input_field(const Driver *driver, const Line *text) {
  for (const Line *line = driver->lines.items; line < text; line++)
    if (!text_equal(line->kind, "text") &&
        (text_equal(line->words, "input") || text_equal(line->words, "with")) &&
        rect_contains(line->rect, rect_center(text->rect)))
      return true;
  return false;
}

void driver_expect_tidy(Driver *driver) {
  driver_settle(driver);
  const Line *first = driver->lines.items, *end = first + driver->lines.count;
  for (const Line *line = first; line < end; line++) {
    if (!text_equal(line->kind, "text")) continue;
    Rect seen = rect_intersection(line->rect, first->rect);
    if (seen.width < line->rect.width || seen.height < line->rect.height)
      fail_msg("\"%s\" leaves the window", line->words);
    if (text_ends_with(line->words, "…") && !is_in_input_field(driver, line))
      fail_msg("\"%s\" is cut short", line->words);
    for (const Line *other = first; other < line; other++)
      if (text_equal(other->kind, "text") &&
          rect_overlaps(rect_inset(line->rect, 2, 2), other->rect))
        fail_msg("\"%s\" overlaps \"%s\"", line->words, other->words);
  }
}

Picture driver_picture(Driver *driver, Rect area) {
  driver_settle(driver);
  int width = (int)area.width, count = width * (int)area.height;
  Picture picture = {ARENA_ARRAY(test_arena(), Color, count), count};
  for (int i = 0; i < count; i++)
    picture.pixels[i] = driver->backend->pixel((int)area.x + i % width, (int)area.y + i / width);
  return picture;
}

bool pictures_differ(Picture a, Picture b) {
  enum { TOLERANCE = 48 };
  assert_int_equal(a.count, b.count);
  for (int i = 0; i < a.count; i++) {
    Color x = a.pixels[i], y = b.pixels[i];
    if (abs(x.red - y.red) + abs(x.green - y.green) + abs(x.blue - y.blue) > TOLERANCE) return true;
  }
  return false;
}
