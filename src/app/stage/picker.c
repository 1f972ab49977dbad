#include "app/stage/picker.h"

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
  const Algorithm *other = stage->request.algorithms[1 - side];
  stage_set_algorithm(stage, side, algorithm);
  if (other == stage->request.algorithms[1 - side] || request_is_program(&stage->request, 1 - side))
    return;
  bool table = algorithm->takes & TAKES_TABLE;
  ui_notify(
      ui, arena_printf(
              ui->arena, "%s takes a %s and %s a %s, so both sides have changed. Ctrl Z goes back.",
              algorithm->title, table ? "table" : "list", other->title, table ? "list" : "table"));
}

void picker_build(Ui *ui, Rect area, Stage *stage, int side, const char *subtitle) {
  static const Action PICK[MAX_SIDES] = {{"Algorithm", "A", "Run"},
                                         {"Algorithm on the right", "Shift+A", "Run"}};
  Choice *choices = ARENA_ARRAY(ui->arena, Choice, catalog_count());
  for (int i = 0; i < catalog_count(); i++) choices[i] = picker_choice(catalog_at(i));
  Dropdown picker = {
      .name = stage_picker_name(side),
      .choices = choices,
      .count = catalog_count(),
      .action = stage->is_in_lesson ? NULL : &PICK[side],  // A lesson has these keys.
      .heading = true};
  // It is also the figure's title, so it names what is on show, not what was last asked for.
  if (stage->runs) {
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
  if (chosen) pick(ui, stage, side, catalog_find(chosen, &(Error){0}));
  if (picker.at_fault) ui_complaint(ui, control, stage->error.message);
  area = (Rect){area.x + 4, area.y + 2, area.width - 12, area.height};
  if (ui_text_width(subtitle, ui_muted(ui)) <= area.width)
    ui_text(ui, area, subtitle, ui_muted(ui));
}
