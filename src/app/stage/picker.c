#include "app/stage/picker.h"

#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "base/file.h"
#include "base/text.h"

static const char *family_title(const char *family) {
  static const char *const TITLES[][2] = {{"reduce", "Reduction"},
                                          {"fusion", "Map and reduce, fused"},
                                          {"scan", "Scan"},
                                          {"move", "Moving data"},
                                          {"tiles", "Matrices and tiles"},
                                          {"runs", "The longest shared run"}};
  for (int i = 0; i < COUNT_OF(TITLES); i++)
    if (text_equal(family, TITLES[i][0])) return TITLES[i][1];
  return family;
}

Choice picker_choice(const Algorithm *algorithm) {
  return (Choice){algorithm->name, algorithm->title, algorithm->summary,
                  family_title(algorithm->family), algorithm->aliases};
}

static void pick(Ui *ui, Stage *stage, int side, const Algorithm *algorithm) {
  int next = side == 0 ? 1 : 0;
  const Algorithm *other = stage->request.algorithms[next];
  stage_set_algorithm(stage, side, algorithm);
  if (other == stage->request.algorithms[next] || request_is_program(&stage->request, next)) return;
  bool table = algorithm->takes & TAKES_TABLE;
  ui_notify(ui,
            arena_printf(ui->arena,
                         "%s takes a %s and %s a %s, so %s sides have changed. Ctrl Z goes back.",
                         algorithm->title, table ? "table" : "list", other->title,
                         table ? "list" : "table", stage->request.side_count > 2 ? "all" : "both"));
}

void picker_build(Ui *ui, Rect area, Stage *stage, int side, const char *subtitle) {
  static const Action PICK[MAX_SIDES] = {{"Algorithm", "A", "Run"},
                                         {"Second algorithm", "Shift+A", "Run"}};
  Choice *choices = ARENA_ARRAY(ui->arena, Choice, catalog_count());
  for (int i = 0; i < catalog_count(); i++) choices[i] = picker_choice(catalog_at(i));
  Dropdown picker = {.name = stage_picker_name(side),
                     .choices = choices,
                     .count = catalog_count(),
                     .action = stage->is_in_lesson || !PICK[side].keys
                                   ? NULL
                                   : &PICK[side],  // A lesson has these keys.
                     .heading = true};
  // It is also the figure's title, so it names what is on show, not what was last asked for.
  if (stage->runs && side < stage->runs->side_count) {
    const RunDescription *run = &stage->runs->analyses[side]->trace->run;
    picker.value = run->algorithm;
    picker.face = run->title;
  } else if (request_is_program(&stage->request, side)) {
    picker.value = file_base_name(stage->request.programs[side].paths.items[0]);
  } else {
    picker.value = stage->request.saved_path ? "Saved run" : stage->request.algorithms[side]->name;
  }
  picker.at_fault = stage_error_at(stage, picker.name);
  area.x -= 10;  // Its text, not its outline, lines up with the page.
  area.width += 10;
  Rect control = layout_left(&area, ui_dropdown_width(ui, &picker));
  const char *chosen = ui_dropdown(ui, control, &picker);
  if (chosen && side < stage->request.side_count)
    pick(ui, stage, side, catalog_find(chosen, &(Error){0}));
  if (picker.at_fault) ui_complaint(ui, control, stage->error.message);
  area = (Rect){area.x + 4, area.y + 2, area.width - 12, area.height};
  if (ui_text_width(subtitle, ui_muted(ui)) <= area.width)
    ui_text(ui, area, subtitle, ui_muted(ui));
}

void picker_build_sides(Ui *ui, Rect *row, Stage *stage, int side) {
  static const Action ADD = {"Compare one more algorithm", "Ctrl+Shift+A", "Run"};
  RunRequest request = stage->request;
  if (request.side_count < 2 || side >= request.side_count || request.saved_path ||
      stage->is_in_lesson)
    return;
  Button add = {.name = "add side", .icon = ICON_PLUS, .action = &ADD, .look = LOOK_QUIET};
  Button remove = {.name = arena_printf(ui->arena, "remove %s", stage_picker_name(side)),
                   .icon = ICON_CLOSE,
                   .tip = "Take this one out",
                   .look = LOOK_QUIET};
  if (side + 1 == request.side_count && request.side_count < MAX_SIDES &&
      ui_button_right(ui, row, add))
    request_add_side(&request);
  else if (request.side_count > 2 && ui_button_right(ui, row, remove))
    request_remove_side(&request, side);
  else
    return;
  stage_show(stage, &request, 0);
}
