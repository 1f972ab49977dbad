#include "app/stage/view_controls.h"

#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "base/text.h"

enum { LABELS_WIDTH = 88, OVERLAY_WIDTH = 118, ZOOM_WIDTH = 3 * (CONTROL_HEIGHT + 2) - 2 };

static const Action NEXT_VIEW = {"Rows, tree or this step", "V", "Figure"};
static const Action NEXT_LABELS = {"Values, ranges or letters", "S", "Figure"};
static const Action NEXT_OVERLAY = {"Bank conflicts, sectors or divergence", "G", "Figure"};
static const Action CRITICAL_PATH = {"Light the critical path", "K", "Figure"};
static const Action PAN = {"Pan with any arrow key", "Shift+Left Shift+Right Shift+Up Shift+Down",
                           "Figure"};
static const struct {
  Action action;
  Icon icon;
  float factor;
} ZOOMS[] = {{{"Zoom out", "- Ctrl+-", "Figure"}, ICON_MINUS, 1 / 1.5F},
             {{"Zoom in (also by the wheel)", "+ = Ctrl++ Ctrl+=", "Figure"}, ICON_PLUS, 1.5F},
             {{"Fit the figure", "0 Ctrl+0", "Figure"}, ICON_FIT, 0}};

Segments view_controls_views(bool compact) {
  static const char *const TITLES[VIEW_COUNT] = {"Rows", "Tree", "This step"};
  static const char *const SHORT_TITLES[VIEW_COUNT] = {"Rows", "Tree", "Step"};
  return (Segments){"view", compact ? SHORT_TITLES : TITLES, VIEW_COUNT, &NEXT_VIEW};
}

static Button path_button(bool compact) {
  return (Button){.name = "critical path",
                  .label = compact ? NULL : "Critical path",
                  .icon = ICON_PATH,
                  .action = &CRITICAL_PATH};
}

float view_controls_width(Ui *ui, bool compact) {
  return ui_segments_width(ui, view_controls_views(compact)) + LABELS_WIDTH +
         (compact ? CONTROL_HEIGHT : OVERLAY_WIDTH) + ui_button_width(path_button(compact)) +
         ZOOM_WIDTH + 4 * CONTROL_GAP;
}

void view_controls_build_labels(Ui *ui, Rect area, FigureOptions *figure) {
  Dropdown labels =
      ui_option_list(option_of(OF_FIGURE, "show"), LABEL_NAMES[figure->labels], &NEXT_LABELS);
  // Its key goes on to the next choice, where a list's key usually opens it.
  if (ui_action(ui, &NEXT_LABELS)) figure->labels = (figure->labels + 1) % LABELS_COUNT;
  const char *chosen = ui_dropdown(ui, area, &labels);
  if (chosen) figure->labels = (CellLabels)text_find_name(chosen, LABEL_NAMES, LABELS_COUNT);
}

void view_controls_build_overlay(Ui *ui, Rect area, FigureOptions *figure) {
  Dropdown overlays = ui_option_list(option_of(OF_FIGURE, "overlay"),
                                     OVERLAY_NAMES[figure->overlay], &NEXT_OVERLAY);
  // Where there is no room for the list, a button goes through its choices.
  bool has_list = area.width >= OVERLAY_WIDTH;
  Button next = {
      .name = "overlay", .icon = ICON_BARS, .action = &NEXT_OVERLAY, .on = figure->overlay};
  if (has_list ? ui_action(ui, &NEXT_OVERLAY) : ui_button(ui, area, next))
    figure->overlay = (figure->overlay + 1) % OVERLAY_COUNT;
  const char *chosen = has_list ? ui_dropdown(ui, area, &overlays) : NULL;
  if (chosen) figure->overlay = (Overlay)text_find_name(chosen, OVERLAY_NAMES, OVERLAY_COUNT);
}

static void zoom(Stage *stage, float factor) {
  stage->figure.zoom = 0;
  for (int side = 0; side < MAX_SIDES; side++) pane_zoom(&stage->panes[side], factor);
}

static void read_pan(Ui *ui, Stage *stage) {
  if (ui_action(ui, &PAN))
    for (int side = 0; side < MAX_SIDES; side++) pane_pan(&stage->panes[side], ui->input.text);
}

static void build_zoom(Ui *ui, Rect area, Stage *stage) {
  bool zoomed = stage->panes[0].figure.zoom > 1 || stage->panes[1].figure.zoom > 1;
  for (int i = 0; i < COUNT_OF(ZOOMS); i++) {
    Button button = {.icon = ZOOMS[i].icon, .action = &ZOOMS[i].action, .look = LOOK_QUIET};
    button.disabled = !zoomed && ZOOMS[i].factor < 1;
    if (ui_button_left(ui, &area, button)) zoom(stage, ZOOMS[i].factor);
  }
  read_pan(ui, stage);
}

bool view_controls_read_look(Ui *ui, FigureOptions *figure) {
  bool next_view = ui_action(ui, &NEXT_VIEW);
  figure->view = (figure->view + next_view) % VIEW_COUNT;
  figure->labels = (figure->labels + ui_action(ui, &NEXT_LABELS)) % LABELS_COUNT;
  figure->overlay = (figure->overlay + ui_action(ui, &NEXT_OVERLAY)) % OVERLAY_COUNT;
  figure->critical_path ^= ui_action(ui, &CRITICAL_PATH);
  return next_view;
}

void view_controls_read_keys(Ui *ui, Stage *stage) {
  if (view_controls_read_look(ui, &stage->figure)) zoom(stage, 0);
  for (int i = 0; i < COUNT_OF(ZOOMS); i++)
    if (ui_action(ui, &ZOOMS[i].action)) zoom(stage, ZOOMS[i].factor);
  read_pan(ui, stage);
}

void view_controls_build(Ui *ui, Rect area, Stage *stage, bool compact) {
  FigureOptions *figure = &stage->figure;
  int view = (int)figure->view;
  Segments views = view_controls_views(compact);
  if (ui_segments(ui, layout_left(&area, ui_segments_width(ui, views)), views, &view))
    zoom(stage, 0);
  figure->view = (FigureView)view;
  layout_left(&area, CONTROL_GAP);
  view_controls_build_labels(ui, layout_left(&area, LABELS_WIDTH), figure);
  layout_left(&area, CONTROL_GAP);
  view_controls_build_overlay(ui, layout_left(&area, compact ? CONTROL_HEIGHT : OVERLAY_WIDTH),
                              figure);
  layout_left(&area, CONTROL_GAP);
  Button path = path_button(compact);
  path.on = figure->critical_path;
  if (ui_button_left(ui, &area, path)) figure->critical_path = !figure->critical_path;
  build_zoom(ui, area, stage);
}
