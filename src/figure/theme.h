// Colours by what they mean, for figures and for the window. The themes are text files in
// assets/themes; docs/figures.md has the format.
#pragma once

#include "base/error.h"
#include "figure/scene.h"

typedef enum {
  COLOR_WORK,  // Any phase that the theme does not name.
  COLOR_INPUT,
  COLOR_UP_SWEEP,
  COLOR_DOWN_SWEEP,
  COLOR_MOVE,
  COLOR_PLAIN,  // Steps that only set things up, such as clearing a cell.
  COLOR_PADDING,
  COLOR_BLOCK,
  COLOR_FAULT,
  COLOR_RIGHT,      // A right answer; a live GPU.
  COLOR_HIGHLIGHT,  // What is selected or asked about; a warning.
  COLOR_ACCENT,     // The window's links, focus and current tab.
  COLOR_CHEAP,      // In an overlay, with `fault` for the worst.
  COLOR_COSTLY,
  COLOR_READS,  // A matrix's cells that were read most often.
  COLOR_ROLE_COUNT
} ColorRole;

// One role's colour at each strength. The theme's `text` reads on `tint` and on `wash`.
typedef struct {
  Color strong;     // Fills and lines of the current step.
  Color on_strong;  // Text on `strong`.
  Color text;       // Text in this colour, on the background, a panel, `tint` or `wash`.
  Color line;       // Lines of past steps.
  Color tint;       // Fills of past steps.
  Color wash;       // The faintest band behind something.
} Shades;

typedef struct {
  char phase[32];
  ColorRole role;
} PhaseRole;

enum { THEME_COUNT = 3, MAX_PHASE_ROLES = 64 };

typedef struct {
  const char *name;
  bool dark;
  Color background;
  Color panel;          // Bars and side panels.
  Color surface;        // Cells, cards, fields and plain buttons.
  Color hover;          // A surface under the pointer.
  Color border;         // Hairlines between things.
  Color border_strong;  // Outlines of fields and cells.
  Color text, text_muted;
  Color primary, on_primary;  // The main button and its text.
  Color code_keyword, code_builtin, code_number, code_comment;
  Shades roles[COLOR_ROLE_COUNT];
  PhaseRole phases[MAX_PHASE_ROLES];
  int phase_count;
} Theme;

extern const char *const THEME_NAMES[THEME_COUNT];  // "light", "dark", "print"

// A built-in theme, which lives as long as the program. NULL is "light". Safe on any thread.
const Theme *theme_find(const char *name, Error *error);
// A built-in theme's name, or the path of a .theme file.
const Theme *theme_load(Arena *arena, const char *name_or_path, Error *error);
// Reads a theme file's text. What it leaves out comes from "light", or from its `base`.
const Theme *theme_parse(Arena *arena, const char *name, const char *text, Error *error);

ColorRole theme_phase_role(const Theme *theme, const char *phase);
const Shades *theme_phase(const Theme *theme, const char *phase);
// Colours that tell the lines of a plot apart. Any index from 0: these come round again.
enum {
  SERIES_UP_SWEEP,
  SERIES_DOWN_SWEEP,
  SERIES_WORK,
  SERIES_MOVE,
  SERIES_HIGHLIGHT,
  SERIES_PLAIN,
  SERIES_BLOCK,
  SERIES_FAULT,
  SERIES_COUNT
};
const Shades *theme_series(const Theme *theme, int index);

// `share` of the way from one colour to the other.
Color color_mix(Color from, Color to, float share);
// The ratio that the web accessibility guidelines define: 1 to 21.
float color_contrast(Color a, Color b);
bool color_equal(Color a, Color b);
