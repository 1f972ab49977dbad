// The controls above a diagram: its algorithm, and how it is drawn.
#include "app/stage/controls.h"
#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "app/ui/overlays.h"
#include "base/text.h"

enum { LABELS_WIDTH = 88, OVERLAY_WIDTH = 118, ZOOM_WIDTH = 3 * (CONTROL_HEIGHT + 2) - 2 };

const char *const VIEW_TITLES[VIEW_COUNT] = {"Rows", "Tree", "This step"};
const Action NEXT_VIEW = {"Rows, tree or this step", "V", "Figure"};
const Action NEXT_LABELS = {"Values, ranges or letters", "S", "Figure"};
const Action NEXT_OVERLAY = {"Bank conflicts, sectors or divergence", "G", "Figure"};
const Action CRITICAL_PATH = {"Light the critical path", "K", "Figure"};

static Segments views(bool compact) {
  static const char *const SHORT_TITLES[VIEW_COUNT] = {"Rows", "Tree", "Step"};
  return (Segments){"view", compact ? SHORT_TITLES : VIEW_TITLES, VIEW_COUNT, &NEXT_VIEW};
}

static const char *family_title(const char *family) {
  static const char *const TITLES[][2] = {{"reduce", "Reduction"},
                                          {"fusion", "Map and reduce, fused"},
                                          {"scan", "Scan"},
                                          {"move", "Moving data"},
                                          {"runs", "The longest shared run"}};
  for (int i = 0; i < COUNT_OF(TITLES); i++)
    if (text_equal(family, TITLES[i][0])) return TITLES[i][1];
  return family;
}

void controls_build_picker(Ui *ui, Rect area, Stage *stage, int side, const char *subtitle) {
  static const Action PICK[MAX_SIDES] = {{"Algorithm", "A", "Run"},
                                         {"Algorithm on the right", "Shift+A", "Run"}};
  Choice *choices = ARENA_ARRAY(ui->arena, Choice, catalog_count());
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    choices[i] = (Choice){algorithm->name, algorithm->title, algorithm->summary,
                          family_title(algorithm->family)};
  }
  Dropdown picker = {.name = stage_picker_name(side),
                     .choices = choices,
                     .count = catalog_count(),
                     .action = &PICK[side],
                     .heading = true};
  // It is also the figure's title, so it names what is on show, not what was last asked for.
  if (stage->runs) {
    const RunDescription *run = &stage->runs->analyses[side]->trace->run;
    picker.value = run->algorithm;
    picker.face = run->title;
  } else {
    picker.value = stage->request.saved_path ? "Saved run" : stage->request.algorithms[side]->name;
  }
  picker.at_fault = stage_error_at(stage, picker.name);
  area.x -= 10;  // Its text, not its outline, lines up with the page.
  area.width += 10;
  Rect control = layout_left(&area, ui_dropdown_width(ui, &picker));
  const char *chosen = ui_dropdown(ui, control, &picker);
  for (int i = 0; chosen && i < catalog_count(); i++)
    if (text_equal(chosen, catalog_at(i)->name)) stage_set_algorithm(stage, side, catalog_at(i));
  if (picker.at_fault) ui_complaint(ui, control, stage->error.message);
  area = (Rect){area.x + 4, area.y + 2, area.width - 12, area.height};
  if (ui_text_width(subtitle, ui_muted(ui)) <= area.width)
    ui_text(ui, area, subtitle, ui_muted(ui));
}

static Button path_button(bool compact) {
  return (Button){.name = "critical path",
                  .label = compact ? NULL : "Critical path",
                  .icon = ICON_PATH,
                  .action = &CRITICAL_PATH};
}

float controls_view_width(Ui *ui, bool compact) {
  return ui_segments_width(ui, views(compact)) + LABELS_WIDTH +
         (compact ? CONTROL_HEIGHT : OVERLAY_WIDTH) + ui_button_width(path_button(compact)) +
         ZOOM_WIDTH + 4 * CONTROL_GAP;
}

static void build_labels(Ui *ui, Rect area, FigureOptions *figure) {
  static const Choice CHOICES[LABELS_COUNT] = {
      {.value = "values", .detail = "the numbers"},
      {.value = "ranges", .detail = "the inputs that each covers: 0..3"},
      {.value = "letters", .detail = "the inputs in operand order: abcd"}};
  Dropdown labels = {.name = "show",
                     .choices = CHOICES,
                     .count = LABELS_COUNT,
                     .value = LABEL_NAMES[figure->labels],
                     .action = &NEXT_LABELS};
  // Its key goes on to the next choice, where a list's key usually opens it.
  if (ui_action(ui, &NEXT_LABELS)) figure->labels = (figure->labels + 1) % LABELS_COUNT;
  const char *chosen = ui_dropdown(ui, area, &labels);
  if (chosen) figure->labels = (CellLabels)text_find_name(chosen, LABEL_NAMES, LABELS_COUNT);
}

static void build_overlay(Ui *ui, Rect area, FigureOptions *figure) {
  static const Choice CHOICES[OVERLAY_COUNT] = {
      {.value = "none", .label = "no overlay"},
      {.value = "banks", .detail = "conflicts in shared memory"},
      {.value = "sectors", .detail = "32-byte sectors a request to global memory"},
      {.value = "divergence", .detail = "warps in which some lanes wait"}};
  Dropdown overlays = {.name = "overlay",
                       .choices = CHOICES,
                       .count = OVERLAY_COUNT,
                       .value = OVERLAY_NAMES[figure->overlay],
                       .action = &NEXT_OVERLAY};
  // Where there is no room for the list, a button goes through its choices.
  bool has_list = area.width >= OVERLAY_WIDTH;
  Button next = {
      .name = "overlay", .icon = ICON_BARS, .action = &NEXT_OVERLAY, .on = figure->overlay};
  if (has_list ? ui_action(ui, &NEXT_OVERLAY) : ui_button(ui, area, next))
    figure->overlay = (figure->overlay + 1) % OVERLAY_COUNT;
  const char *chosen = has_list ? ui_dropdown(ui, area, &overlays) : NULL;
  if (chosen) figure->overlay = (Overlay)text_find_name(chosen, OVERLAY_NAMES, OVERLAY_COUNT);
}

static void build_zoom(Ui *ui, Rect area, Stage *stage) {
  static const struct {
    Action action;
    Icon icon;
    float factor;
  } ZOOMS[] = {{{"Zoom out", "- Ctrl+-", "Figure"}, ICON_MINUS, 1 / 1.5F},
               {{"Zoom in (also by the wheel)", "+ = Ctrl++ Ctrl+=", "Figure"}, ICON_PLUS, 1.5F},
               {{"Fit the figure", "0 Ctrl+0", "Figure"}, ICON_FIT, 0}};
  static const Action PAN = {"Pan with any arrow key", "Shift+Left Shift+Right Shift+Up Shift+Down",
                             "Figure"};
  bool zoomed = stage->panes[0].figure.zoom > 1 || stage->panes[1].figure.zoom > 1;
  for (int i = 0; i < COUNT_OF(ZOOMS); i++) {
    Button button = {.icon = ZOOMS[i].icon, .action = &ZOOMS[i].action, .look = LOOK_QUIET};
    button.disabled = !zoomed && ZOOMS[i].factor < 1;
    if (!ui_button_left(ui, &area, button)) continue;
    for (int side = 0; side < MAX_SIDES; side++) pane_zoom(&stage->panes[side], ZOOMS[i].factor);
  }
  if (ui_action(ui, &PAN))
    for (int side = 0; side < MAX_SIDES; side++) pane_pan(&stage->panes[side], ui->input.text);
}

void controls_build_view(Ui *ui, Rect area, Stage *stage, bool compact) {
  FigureOptions *figure = &stage->figure;
  int view = (int)figure->view;
  if (ui_segments(ui, layout_left(&area, ui_segments_width(ui, views(compact))), views(compact),
                  &view))
    for (int side = 0; side < MAX_SIDES; side++) pane_zoom(&stage->panes[side], 0);
  figure->view = (FigureView)view;
  layout_left(&area, CONTROL_GAP);
  build_labels(ui, layout_left(&area, LABELS_WIDTH), figure);
  layout_left(&area, CONTROL_GAP);
  build_overlay(ui, layout_left(&area, compact ? CONTROL_HEIGHT : OVERLAY_WIDTH), figure);
  layout_left(&area, CONTROL_GAP);
  Button path = path_button(compact);
  path.on = figure->critical_path;
  if (ui_button_left(ui, &area, path)) figure->critical_path = !figure->critical_path;
  build_zoom(ui, area, stage);
}
