// A page's figure that draws itself, under fields for whichever sizes its block gives.
#include "app/lessons/classroom.h"
#include "app/ui/text_field.h"
#include "base/text.h"

enum { FIELD_WIDTH = 104 };

static const char *const SIZES[VISIT_MOST_SIZES] = {"n", "processors", "rows", "cols", "range"};

static void build_size(Ui *ui, Rect *row, Visit *visit, int index, bool first) {
  static const Action EDIT = {"Edit the sizes", "I", "Run"};
  const char *name = SIZES[index],
             *value = words_value(&visit_live(visit)->page->exhibit.words, name);
  TextEdit *edit = &visit->sizes[index];
  if (!ui_has_focus(ui, name) && !visit->loading) text_edit_set(edit, value);
  layout_left(row, ui_text(ui, *row, name, ui_muted(ui)) + 7);
  TextField field = {.name = name, .action = first ? &EDIT : NULL};
  if (ui_text_field(ui, layout_left(row, FIELD_WIDTH), field, edit).entered &&
      !text_equal(text_edit_text(edit), value))
    visit_resize(visit, name, text_edit_text(edit));
  layout_left(row, 16);
}

void plot_view_build(Ui *ui, Rect area, Visit *visit) {
  Rect row = rect_inset(layout_top(&area, CONTROL_HEIGHT + 20), PAGE_MARGIN, 10);
  ui_fill(ui, layout_top(&area, 1), ui->theme->border);
  int count = 0;
  for (int i = 0; i < VISIT_MOST_SIZES; i++)
    if (words_value(&visit_live(visit)->page->exhibit.words, SIZES[i]))
      build_size(ui, &row, visit, i, count++ == 0);
  if (count && row.width > 130) ui_text(ui, row, "Enter redraws it.", ui_muted(ui));
  if (!ui->painting) return;
  SlideOptions options = {
      .width = area.width, .height = area.height, .theme = ui->theme, .parts = PART_ALL};
  ui_show_scene(ui, visit_scene(ui->arena, visit, &options), area);
}
