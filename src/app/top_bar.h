// The bar across the top: tabs, where the figure came from, and what can be done with it.
#pragma once

#include "app/screen.h"

enum { TOP_BAR_HEIGHT = 50 };

typedef struct {
  int screen;
  Badge badge;
  bool has_figure;
} TopBar;

// What the user asked for in this pass.
typedef struct {
  int screen;
  bool open, theme, help, present, export;
} TopBarWishes;

extern const Action SWITCH_THEME, SHOW_HELP;

TopBarWishes top_bar_build(Ui *ui, Rect area, const TopBar *bar);
