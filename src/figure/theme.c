// A theme file gives one colour for each role. The other shades are mixed from it here, and
// moved as far as needed for text to keep its contrast, so a new theme is readable by default.
#include "figure/theme.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/analysis.h"
#include "base/ending.h"
#include "base/file.h"
#include "base/platform/thread.h"
#include "base/resource.h"
#include "base/text.h"
#include "base/utf8.h"

enum { LARGEST_THEME_FILE = 1 << 16, LONGEST_LINE = 200 };
static const float READABLE_CONTRAST = 4.5F;

const char *const THEME_NAMES[THEME_COUNT] = {"light", "dark", "print"};

static const char *const ROLE_NAMES[COLOR_ROLE_COUNT] = {
    "work",  "input", "up-sweep",  "down-sweep", "move",  "plain",  "padding", "block",
    "fault", "right", "highlight", "accent",     "cheap", "costly", "reads"};

static const struct {
  const char *name;
  size_t offset;
} PLAIN_COLORS[] = {
    {"background", offsetof(Theme, background)},
    {"panel", offsetof(Theme, panel)},
    {"surface", offsetof(Theme, surface)},
    {"hover", offsetof(Theme, hover)},
    {"border", offsetof(Theme, border)},
    {"border-strong", offsetof(Theme, border_strong)},
    {"text", offsetof(Theme, text)},
    {"text-muted", offsetof(Theme, text_muted)},
    {"primary", offsetof(Theme, primary)},
    {"on-primary", offsetof(Theme, on_primary)},
    {"code-keyword", offsetof(Theme, code_keyword)},
    {"code-builtin", offsetof(Theme, code_builtin)},
    {"code-number", offsetof(Theme, code_number)},
    {"code-comment", offsetof(Theme, code_comment)},
};

static unsigned char mix_channel(int from, int to, float share) {
  return (unsigned char)((float)from + (float)(to - from) * share +
                         0.5F);  // NOLINT: never negative.
}

Color color_mix(Color from, Color to, float share) {
  return (Color){mix_channel(from.red, to.red, share), mix_channel(from.green, to.green, share),
                 mix_channel(from.blue, to.blue, share), true};
}

static float linear_light(int channel) {
  float level = (float)channel / 255;
  return level <= 0.04045F ? level / 12.92F : powf((level + 0.055F) / 1.055F, 2.4F);
}

static float luminance(Color color) {
  return 0.2126F * linear_light(color.red) + 0.7152F * linear_light(color.green) +
         0.0722F * linear_light(color.blue);
}

float color_contrast(Color a, Color b) {
  float x = luminance(a) + 0.05F, y = luminance(b) + 0.05F;
  return x > y ? x / y : y / x;
}

bool color_equal(Color a, Color b) {
  return a.visible == b.visible && a.red == b.red && a.green == b.green && a.blue == b.blue;
}

static void mix_shades(const Theme *theme, Shades *shades) {
  Color strong = shades->strong, paper = theme->background, ink = theme->text;
  shades->on_strong = color_contrast(paper, strong) >= color_contrast(ink, strong) ? paper : ink;
  shades->line = color_mix(paper, strong, 0.64F);
  shades->tint = color_mix(paper, strong, theme->dark ? 0.22F : 0.16F);
  shades->wash = color_mix(paper, strong, theme->dark ? 0.09F : 0.06F);
  for (int twentieths = 0; twentieths <= 20; twentieths++) {
    shades->text = color_mix(strong, ink, (float)twentieths / 20);
    if (color_contrast(shades->text, shades->tint) >= READABLE_CONTRAST) break;
  }
}

static Color *find_color(Theme *theme, const char *name) {
  for (int i = 0; i < COUNT_OF(PLAIN_COLORS); i++)
    if (text_equal(name, PLAIN_COLORS[i].name))
      return (Color *)((char *)theme + PLAIN_COLORS[i].offset);
  int role = text_find_name(name, ROLE_NAMES, COLOR_ROLE_COUNT);
  return role < 0 ? NULL : &theme->roles[role].strong;
}

static bool set_color(Theme *theme, const char *name, const char *value, Error *error) {
  Color *color = find_color(theme, name);
  if (!color) return error_set(error, ERROR_INPUT, "a theme has no colour called \"%s\"", name);
  if (value[0] != '#' || strlen(value) != 7 || strspn(value + 1, "0123456789abcdefABCDEF") != 6)
    return error_set(error, ERROR_INPUT, "\"%s\" is not a colour like #0072b2", value);
  unsigned long bits = strtoul(value + 1, NULL, 16);
  *color = (Color){bits >> 16 & 255, bits >> 8 & 255, bits & 255, true};
  return true;
}

static bool set_phase(Theme *theme, const char *phase, const char *role_name, Error *error) {
  int role = text_find_name(role_name, ROLE_NAMES, COLOR_ROLE_COUNT);
  if (role < 0) return error_set(error, ERROR_INPUT, "\"%s\" is not a colour role", role_name);
  if (theme->phase_count == MAX_PHASE_ROLES)
    return error_set(error, ERROR_INPUT, "a theme names at most %d phases", MAX_PHASE_ROLES);
  PhaseRole *entry = &theme->phases[theme->phase_count++];
  snprintf(entry->phase, sizeof entry->phase, "%s", phase);
  entry->role = (ColorRole)role;
  return true;
}

static char *trimmed(char *text) {
  text += strspn(text, " \t");
  for (size_t end = strlen(text); end && strchr(" \t\r", text[end - 1]); end--) text[end - 1] = 0;
  return text;
}

// Without a comment after it, or quotes around it. A colour begins with # too.
static char *bare_value(char *text) {
  text = trimmed(text);
  char *comment = strstr(text, " #");
  if (!comment) comment = strstr(text, "\t#");
  if (comment) *comment = '\0';
  size_t length = strlen(trimmed(text));
  if (length < 2 || !strchr("\"'", *text) || text[length - 1] != *text) return text;
  text[length - 1] = '\0';
  return text + 1;
}

static bool read_line(Theme *theme, char *line, Error *error) {
  char *equals = strchr(line, '=');
  if (!equals) return error_set(error, ERROR_INPUT, "expected a line like \"text = #1b2330\"");
  *equals = '\0';
  char *name = trimmed(line), *value = bare_value(equals + 1);
  if (text_starts_with(name, "phase ")) return set_phase(theme, trimmed(name + 6), value, error);
  if (!text_equal(name, "base")) return set_color(theme, name, value, error);
  const Theme *base = theme_find(value, error);
  if (base) *theme = *base;
  return base != NULL;
}

static bool read_theme(Theme *theme, const char *name, const char *text, Error *error) {
  text = utf8_past_mark(text);
  for (int number = 1; *text; number++) {
    size_t length = strcspn(text, "\n");
    char buffer[LONGEST_LINE];
    snprintf(buffer, sizeof buffer, "%.*s", (int)length, text);
    text += length + (text[length] != '\0');
    for (char *at; (at = strstr(buffer, "\u00A0"));) memset(at, ' ', strlen("\u00A0"));
    char *line = trimmed(buffer);
    if (!*line || *line == '#' || read_line(theme, line, error)) continue;
    error->line = number;
    return error_prefix(error, "%s, line %d", name, number);
  }
  theme->name = name;
  theme->dark = luminance(theme->background) < luminance(theme->text);
  for (int role = 0; role < COLOR_ROLE_COUNT; role++) mix_shades(theme, &theme->roles[role]);
  return true;
}

static Theme built_in[THEME_COUNT];

static void read_built_in_themes(void) {
  for (int i = 0; i < THEME_COUNT; i++) {
    char path[64];
    snprintf(path, sizeof path, "assets/themes/%s.theme", THEME_NAMES[i]);
    built_in[i] = built_in[0];
    Error error = {0};
    if (read_theme(&built_in[i], THEME_NAMES[i], resource_find(path)->bytes, &error)) continue;
    fprintf(stderr, "upsweep: %s\n", error.message);
    abort();
  }
}

const Theme *theme_find(const char *name, Error *error) {
  static Once once = ONCE_INITIALIZER;
  thread_once(&once, read_built_in_themes);
  int index = name ? text_find_name(name, THEME_NAMES, THEME_COUNT) : 0;
  if (index >= 0) return &built_in[index];
  error_set(error, ERROR_INPUT, "there is no theme \"%s\": use light, dark or print", name);
  return NULL;
}

const Theme *theme_parse(Arena *arena, const char *name, const char *text, Error *error) {
  Theme *theme = arena_copy(arena, theme_find(NULL, error), sizeof(Theme));
  return read_theme(theme, arena_strdup(arena, name), text, error) ? theme : NULL;
}

const Theme *theme_load(Arena *arena, const char *name_or_path, Error *error) {
  if (!name_or_path || !has_ending(name_or_path, ".theme")) return theme_find(name_or_path, error);
  FileContents contents;
  if (!file_read(arena, name_or_path, LARGEST_THEME_FILE, &contents, error)) return NULL;
  return theme_parse(arena, name_or_path, contents.bytes, error);
}

ColorRole theme_phase_role(const Theme *theme, const char *phase) {
  if (text_equal(phase, PHASE_HOST) || text_equal(phase, PHASE_UNDRAWN)) return COLOR_PLAIN;
  for (int i = theme->phase_count - 1; i >= 0; i--)
    if (text_starts_with(phase, theme->phases[i].phase)) return theme->phases[i].role;
  return COLOR_WORK;
}

const Shades *theme_phase(const Theme *theme, const char *phase) {
  return &theme->roles[theme_phase_role(theme, phase)];
}

const Shades *theme_series(const Theme *theme, int index) {
  static const ColorRole order[SERIES_COUNT] = {COLOR_UP_SWEEP, COLOR_DOWN_SWEEP, COLOR_WORK,
                                                COLOR_MOVE,     COLOR_HIGHLIGHT,  COLOR_PLAIN,
                                                COLOR_BLOCK,    COLOR_FAULT};
  return &theme->roles[order[index % COUNT_OF(order)]];
}
