// A page's figure that draws itself, under fields for whichever sizes its block gives.
#include "app/lessons/lessons_screen.h"
#include "app/ui/text_field.h"
#include "base/text.h"

enum { FIELD_WIDTH = 104 };

static const char *const SIZES[PAGE_MOST_SIZES] = {"n", "processors", "rows", "cols", "range"};

// NULL if the figure has no such size.
static const char *size_of(const PageState *state, int index) {
  return words_value(&page_state_live(state)->page->exhibit.words, SIZES[index]);
}

// Enter in any of them takes them all.
static void build_sizes(Ui *ui, Rect row, PageState *state) {
  static const Action EDIT = {"Edit the sizes", "I", "Run"};
  const Action *action = &EDIT;
  bool editing = state->loading, entered = false, changed = false;
  const char *values[PAGE_MOST_SIZES] = {0};
  for (int i = 0; i < PAGE_MOST_SIZES; i++) editing |= ui_has_focus(ui, SIZES[i]);
  for (int i = 0; i < PAGE_MOST_SIZES; i++) {
    if (!size_of(state, i)) continue;
    TextEdit *edit = &state->sizes[i];
    // A press takes the focus from one field before it gives it to the next.
    if (!editing && ui->input.kind != INPUT_PRESS) text_edit_set(edit, size_of(state, i));
    layout_left(&row, ui_text(ui, row, SIZES[i], ui_muted(ui)) + 7);
    TextField field = {.name = SIZES[i], .action = action};
    entered |= ui_text_field(ui, layout_left(&row, FIELD_WIDTH), field, edit).entered;
    layout_left(&row, GROUP_GAP);
    values[i] = text_edit_text(edit);
    changed |= !text_equal(values[i], size_of(state, i));
    action = NULL;
  }
  if (!action && row.width > 130) ui_text(ui, row, "Enter redraws it.", ui_muted(ui));
  if (entered && changed) page_state_resize(state, SIZES, values);
}

void plot_view_build(Ui *ui, Rect area, PageState *state) {
  if (state->page->exhibit.kind != &EXHIBIT_PICTURE) {
    Rect row = rect_inset(layout_top(&area, CONTROL_HEIGHT + 20), PAGE_MARGIN, 10);
    ui_fill(ui, layout_top(&area, 1), ui->theme->border);
    build_sizes(ui, row, state);
  }
  if (!ui->painting) return;
  SlideOptions options = {.width = area.width,
                          .height = area.height,
                          .theme = ui->theme,
                          .parts = PART_ALL,
                          .small_text = true};
  ui_show_scene(ui, page_state_scene(ui->arena, state, &options), area);
}
