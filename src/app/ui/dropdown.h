// A list that drops from a button. It scrolls, has headed groups, and narrows as one types.
#pragma once

#include "app/ui/draw.h"
#include "options/option.h"

typedef struct {
  const char *name;  // Each choice is a widget called "name:value".
  const Choice *choices;
  int count;
  const char *value;     // The current one, which need not be among the choices.
  const char *face;      // Shown in place of its label; may be NULL.
  const Action *action;  // Opens it.
  bool open_ended;       // What is typed may be chosen as it stands.
  bool heading;          // Looks like a title.
  bool at_fault;
} Dropdown;

// With what the option's row offers. A `value` of NULL is the first of those.
Dropdown ui_option_list(const Option *option, const char *value, const Action *action);
// Fits the current value.
float ui_dropdown_width(const Ui *ui, const Dropdown *dropdown);
// The value just chosen, which lasts for this pass, or NULL.
const char *ui_dropdown(Ui *ui, Rect area, const Dropdown *dropdown);
