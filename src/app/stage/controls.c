#include "app/stage/controls.h"

#include <string.h>

#include "app/stage/option_lists.h"
#include "app/stage/program_controls.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "app/ui/text_field.h"
#include "base/file.h"
#include "base/text.h"

enum { BAR_MARGIN = 10, FIELD_NARROWEST = 150, FIELD_WIDEST = 460 };

Flow controls_begin_bar(Rect area) {
  layout_top(&area, BAR_MARGIN);
  return (Flow){.area = rect_inset(area, PAGE_MARGIN, 0)};
}

void controls_end_bar(Ui *ui, Rect *area, const Flow *flow) {
  layout_top(area, flow_height(flow) + 2 * BAR_MARGIN);
  ui_fill(ui, layout_top(area, 1), ui->theme->border);
}

// Enter leaves a field only if its numbers are taken, which the worker may still have to say.
static void return_if_refused(Ui *ui, Stage *stage, const char *name, TextEdit *edit) {
  if (stage->entered != edit || stage->stale || stage->running) return;
  stage->entered = NULL;
  if (!stage_error_at(stage, name) || ui->focus) return;
  ui_field_resume(ui, name, edit);
  ui_wake_in(ui, 0);
}

void controls_build_field(Ui *ui, Rect area, Stage *stage, const char *name) {
  static const Action EDIT_INPUT = {"Edit the input", "I", "Run"};
  static const Action EDIT_WITH = {"Edit the second input", "W", "Run"};
  bool is_input = text_equal(name, "input");
  TextEdit *edit = is_input ? &stage->input : &stage->with;
  TextField field = {name, area.width < FIELD_NARROWEST ? "Numbers" : "Type or paste numbers",
                     is_input ? &EDIT_INPUT : &EDIT_WITH, stage_error_at(stage, name), false};
  TextFieldResult result = ui_text_field(ui, area, field, edit);
  const char *text = text_edit_text(edit);
  // An empty field is on its way to something else, and is no mistake.
  if (result.changed && text[strspn(text, " ")]) {
    stage_set(stage, name, text);
    stage->typed_in = edit;
  } else if (result.changed && field.error) {
    stage_revert(stage);
  }
  if (stage->typed_in == edit && !ui_has_focus(ui, name)) stage->typed_in = NULL;
  if (result.entered) stage->entered = edit;
  return_if_refused(ui, stage, name, edit);
  if (field.error) ui_complaint(ui, area, field.error->message);
}

static void build_input(Ui *ui, Flow *flow, Stage *stage, float width) {
  static const Action PASTE = {"Paste as the input", "Ctrl+V", "Run"};
  static const Action RANDOM = {"New random numbers", "R", "Run"};
  Rect area = ui_labelled_place(ui, flow, "input", width + CONTROL_HEIGHT + 2);
  controls_build_field(ui, layout_left(&area, width), stage, "input");
  Button die = {.icon = ICON_DIE, .action = &RANDOM, .look = LOOK_QUIET, .disabled = !stage->runs};
  if (ui_button_right(ui, &area, die)) stage_draw_new_numbers(stage);
  bool dropped = !ui->inert && ui->input.kind == INPUT_DROP_TEXT;
  const char *text = dropped                 ? ui->input.text
                     : ui_action(ui, &PASTE) ? clipboard_text(ui->arena)
                                             : "";
  if (!*text) return;
  text_edit_set(&stage->input, text);
  stage_set(stage, "input", text);
}

static const char *with_label(const Stage *stage) {
  const RunRequest *request = &stage->request;
  if (stage->is_in_lesson && request->options.keep) return NULL;
  for (int side = 0; side < request->side_count; side++)
    if (!request_is_program(request, side) && request->algorithms[side]->with_meaning)
      return request->algorithms[side]->with_meaning;
  return NULL;
}

// A saved run cannot be changed, so it has no options.
static void build_saved_run(Ui *ui, Flow *flow, Stage *stage) {
  Button leave = {.label = "Close saved run", .tip = "Go back to running kernels here"};
  Rect row = flow_next(flow, flow->area.width, 0);
  const char *words =
      arena_printf(ui->arena, "Saved run %s", file_base_name(stage->request.saved_path));
  Rect button = layout_right(&row, ui_button_width(leave));
  layout_left(&row, ui_text(ui, row, words, ui_body(ui)) + GROUP_GAP);
  layout_right(&row, GROUP_GAP);
  if (stage->runs && stage->runs->request.saved_path)
    ui_text(ui, row, stage->runs->analyses[0]->trace->run.flags, ui_muted(ui));
  if (ui_button(ui, button, leave)) stage_set_algorithm(stage, 0, stage->request.algorithms[0]);
}

// The fields share what the lists leave of one row. In coarse steps, so that they seldom move.
static float field_width(Ui *ui, const Stage *stage, float room) {
  const char *with = with_label(stage);
  room -= ui_label_width(ui, "input") + CONTROL_HEIGHT + 2;
  if (with) room -= GROUP_GAP + ui_label_width(ui, with);
  room -= option_lists_width(ui, stage);
  float width = floorf(room / (with ? 2 : 1) / 30) * 30;
  return width < FIELD_NARROWEST ? 240 : fminf(width, FIELD_WIDEST);
}

void controls_build_options(Ui *ui, Flow *flow, Stage *stage) {
  static const Action UNDO = {"Back to the run before", "Ctrl+Z", "Run"};
  if (ui_action(ui, &UNDO) && !stage_undo(stage)) ui_notify(ui, "There is no earlier run");
  if (stage->request.saved_path) {
    build_saved_run(ui, flow, stage);
    return;
  }
  if (request_program_count(&stage->request) == stage->request.side_count) {
    program_controls_build(ui, flow, stage);
    return;
  }
  float width = field_width(ui, stage, flow->area.width);
  const char *with = with_label(stage);
  build_input(ui, flow, stage, width);
  if (with) controls_build_field(ui, ui_labelled_place(ui, flow, with, width), stage, "with");
  option_lists_build(ui, flow, stage);
}
