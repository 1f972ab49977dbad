#include "app/stage/view_controls.h"

#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "app/ui/overlays.h"
#include "base/text.h"
#include "figure/folding.h"

enum {
  LABELS_WIDTH = 88,
  OVERLAY_WIDTH = 118,
  WIDTHS_WIDTH = 116,
  ZOOM_WIDTH = 3 * (CONTROL_HEIGHT + 2) - 2
};

static const Action NEXT_VIEW = {"Matrix, rows, tree or this step", "V", "Figure"};
static const Action NEXT_LABELS = {"Values, ranges or letters", "S", "Figure"};
static const Action NEXT_OVERLAY = {"Bank conflicts, sectors or divergence", "G", "Figure"};
static const Action WIDTH = {"The columns of flat arrays: 21, or a=21,b=19", NULL, NULL};
static const Action FOLD = {"Open or fold the steps around this one", "Z", "Figure"};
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

static bool offers_matrix(const Stage *stage) {
  for (int side = 0; stage->runs && side < stage->runs->side_count; side++) {
    const Analysis *analysis = stage->runs->analyses[side];
    if (analysis->is_2d || figure_is_matrix(analysis, &stage->figure)) return true;
    for (int i = 0; analysis->shapes && i < analysis->trace->buffers.count; i++)
      if (analysis->shapes[i].is_inferred && trace_is_whole_program(analysis->trace)) return true;
  }
  return false;
}

static bool shows_matrix(const Stage *stage) {
  for (int side = 0; stage->runs && side < stage->runs->side_count; side++)
    if (figure_is_matrix(stage->runs->analyses[side], &stage->figure)) return true;
  return false;
}

ViewChoice view_controls_choice(const Stage *stage) {
  return (ViewChoice){offers_matrix(stage), shows_matrix(stage)};
}

static Segments views_of(ViewChoice choice, bool compact) {
  static const char *const TITLES[] = {"Matrix", "Rows", "Tree", "This step"};
  static const char *const SHORT_TITLES[] = {"Matrix", "Rows", "Tree", "Step"};
  bool has_short_titles = compact || choice.offers_matrix;
  return (Segments){"view", (has_short_titles ? SHORT_TITLES : TITLES) + !choice.offers_matrix,
                    VIEW_COUNT + choice.offers_matrix, &NEXT_VIEW};
}

static int view_place(ViewChoice choice, const FigureOptions *figure) {
  return choice.is_matrix ? 0 : (int)figure->view + choice.offers_matrix;
}

static void choose_view(ViewChoice *choice, FigureOptions *figure, int place) {
  choice->is_matrix = choice->offers_matrix && place == 0;
  figure->view = choice->is_matrix ? VIEW_ROWS : (FigureView)(place - choice->offers_matrix);
  if (choice->offers_matrix)
    figure->drawn_as = choice->is_matrix ? DRAWN_AS_MATRIX : DRAWN_AS_DIAGRAM;
}

bool view_controls_build_views(Ui *ui, Rect area, ViewChoice *choice, FigureOptions *figure,
                               bool compact) {
  int place = view_place(*choice, figure);
  if (!ui_segments(ui, area, views_of(*choice, compact), &place)) return false;
  choose_view(choice, figure, place);
  return true;
}

// A program's matrices have it in place of the critical path.
static bool has_width_list(const Stage *stage) {
  return shows_matrix(stage) && stage->runs->analyses[0]->trace->program;
}

static void build_width_list(Ui *ui, Rect area, FigureOptions *figure) {
  const Option *option = option_of(OF_FIGURE, "matrix-width");
  Dropdown widths = ui_option_list(option, *figure->widths ? figure->widths : NULL, &WIDTH);
  widths.face = arena_printf(ui->arena, "width %s", *figure->widths ? figure->widths : "auto");
  widths.open_ended = true;
  const char *chosen = ui_dropdown(ui, area, &widths);
  Error error;
  if (chosen && text_equal(chosen, option->offers[0].value))
    option_clear(OPTIONS(figure), option);
  else if (chosen && !option_set(ui->arena, OPTIONS(figure), option, chosen, &error))
    ui_notify_fault(ui, error.message);
}

static Button path_button(bool compact) {
  return (Button){.name = "critical path",
                  .label = compact ? NULL : "Critical path",
                  .icon = ICON_PATH,
                  .action = &CRITICAL_PATH};
}

float view_controls_width(Ui *ui, const Stage *stage, bool compact) {
  return ui_segments_width(ui, views_of(view_controls_choice(stage), compact)) + LABELS_WIDTH +
         (compact ? CONTROL_HEIGHT : OVERLAY_WIDTH) +
         (has_width_list(stage) ? WIDTHS_WIDTH : ui_button_width(path_button(compact))) +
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

static void read_fold(Ui *ui, Stage *stage) {
  if (!ui_action(ui, &FOLD) || !stage->runs) return;
  for (int side = 0; side < stage->runs->side_count; side++) {
    const Fold *fold = folding_nearest(stage->runs->analyses[side], &stage->figure,
                                       runs_step(stage->runs, stage->playback.frame, side));
    if (!fold) continue;
    stage_toggle_fold(stage, side, fold);
    return;
  }
}

bool view_controls_read_look(Ui *ui, Stage *stage) {
  read_fold(ui, stage);
  FigureOptions *figure = &stage->figure;
  ViewChoice choice = view_controls_choice(stage);
  bool next_view = ui_action(ui, &NEXT_VIEW);
  if (next_view)
    choose_view(&choice, figure, (view_place(choice, figure) + 1) % views_of(choice, false).count);
  figure->labels = (figure->labels + ui_action(ui, &NEXT_LABELS)) % LABELS_COUNT;
  figure->overlay = (figure->overlay + ui_action(ui, &NEXT_OVERLAY)) % OVERLAY_COUNT;
  figure->critical_path ^= ui_action(ui, &CRITICAL_PATH);
  return next_view;
}

void view_controls_read_keys(Ui *ui, Stage *stage) {
  if (view_controls_read_look(ui, stage)) zoom(stage, 0);
  for (int i = 0; i < COUNT_OF(ZOOMS); i++)
    if (ui_action(ui, &ZOOMS[i].action)) zoom(stage, ZOOMS[i].factor);
  read_pan(ui, stage);
}

void view_controls_build(Ui *ui, Rect area, Stage *stage, bool compact) {
  FigureOptions *figure = &stage->figure;
  read_fold(ui, stage);
  ViewChoice choice = view_controls_choice(stage);
  bool has_widths = has_width_list(stage);
  Rect views = layout_left(&area, ui_segments_width(ui, views_of(choice, compact)));
  if (view_controls_build_views(ui, views, &choice, figure, compact)) zoom(stage, 0);
  layout_left(&area, CONTROL_GAP);
  view_controls_build_labels(ui, layout_left(&area, LABELS_WIDTH), figure);
  layout_left(&area, CONTROL_GAP);
  view_controls_build_overlay(ui, layout_left(&area, compact ? CONTROL_HEIGHT : OVERLAY_WIDTH),
                              figure);
  layout_left(&area, CONTROL_GAP);
  Button path = path_button(compact);
  path.on = figure->critical_path;
  if (has_widths)
    build_width_list(ui, layout_left(&area, WIDTHS_WIDTH), figure);
  else if (ui_button_left(ui, &area, path))
    figure->critical_path = !figure->critical_path;
  build_zoom(ui, area, stage);
}
