// A list that drops from a button. It scrolls, has headed groups, and narrows as one types.
#pragma once

#include "app/ui/draw.h"

typedef struct {
  const char *value;
  const char *label;        // The value, when NULL.
  const char *detail;       // Quieter, after the label; may be NULL.
  const char *group;        // Neighbours with the same group share a heading; may be NULL.
  const char *other_names;  // Searched, and not shown; may be NULL.
} Choice;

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

// Fits the current value.
float ui_dropdown_width(const Ui *ui, const Dropdown *dropdown);
// The value just chosen, which lasts for this pass, or NULL.
const char *ui_dropdown(Ui *ui, Rect area, const Dropdown *dropdown);
