// The controls for how a diagram is drawn: the view, what cells show, the overlay, the critical
// path and zoom.
#pragma once

#include "app/stage/stage.h"
#include "app/subject.h"
#include "app/ui/buttons.h"

// All of them in a row. `compact` leaves words out.
float view_controls_width(Ui *ui, const Stage *stage, bool compact);
void view_controls_build(Ui *ui, Rect area, Stage *stage, bool compact);
// Their keys alone.
void view_controls_read_keys(Ui *ui, Stage *stage);
// The same without zoom and pan, for a slide. Returns whether the view was changed.
bool view_controls_read_look(Ui *ui, Stage *stage);

// One by one, for a form.
ViewChoice view_controls_choice(const Stage *stage);
// Returns whether the view was changed.
bool view_controls_build_views(Ui *ui, Rect area, ViewChoice *choice, FigureOptions *figure,
                               bool compact);
void view_controls_build_labels(Ui *ui, Rect area, FigureOptions *figure);
void view_controls_build_overlay(Ui *ui, Rect area, FigureOptions *figure);
