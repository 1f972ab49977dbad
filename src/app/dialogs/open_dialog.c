#include "app/dialogs/open_dialog.h"

#include <stdlib.h>
#include <string.h>

#include "app/paths.h"
#include "app/ui/buttons.h"
#include "app/ui/dialog.h"
#include "app/ui/overlays.h"
#include "app/ui/text_field.h"
#include "base/ending.h"
#include "base/file.h"
#include "base/integers.h"
#include "base/platform/filesystem.h"
#include "base/text.h"
#include "trace/saved_run.h"

enum { ROW_HEIGHT = 28 };
static const char FIELD[] = "file to open";

// NULL for a file that the list leaves out.
static const char *kind_of(const char *name) {
  static const char *const KINDS[][2] = {
      {"/", ""},           {SAVED_RUN_ENDING, "saved run"},
      {".md", "lesson"},   {".cu", "CUDA: it is compiled and run"},
      {".csv", "numbers"}, {".tsv", "numbers"},
      {".txt", "numbers"}, {"progress.json", "progress"}};
  for (int i = 0; i < COUNT_OF(KINDS); i++)
    if (has_ending(name, KINDS[i][0])) return KINDS[i][1];
  return NULL;
}

static int folders_first(const void *first, const void *second) {
  const char *a = *(const char *const *)first, *b = *(const char *const *)second;
  int by_kind = text_ends_with(b, "/") - text_ends_with(a, "/");
  return by_kind ? by_kind : strcmp(a, b);
}

static void list_names(OpenDialog *dialog, const char *path) {
  if (dialog->listed_path && text_equal(dialog->listed_path, path)) return;
  arena_free(dialog->arena);
  Arena *arena = arena_new();
  *dialog = (OpenDialog){true, dialog->path, -1, .arena = arena,
                         .listed_path = arena_strdup(arena, path)};
  const char *folder = file_folder(arena, path), *begun = file_base_name(path);
  NameArray all = folder_list(arena, *folder ? folder : ".");
  for (int i = 0; i < all.count; i++) {
    const char *name = all.items[i];
    if (!text_starts_with(name, begun) || (*name == '.' && !*begun)) continue;
    if (path_kind(arena_printf(arena, "%s%s", folder, name)) == PATH_FOLDER)
      name = arena_printf(arena, "%s/", name);
    if (kind_of(name)) ARRAY_PUSH(arena, dialog->names, name);
  }
  if (dialog->names.items)
    qsort(dialog->names.items, (size_t)dialog->names.count, sizeof(char *), folders_first);
}

static void go_to(OpenDialog *dialog, Ui *ui, const char *path) {
  text_edit_set(&dialog->path, path);
  text_edit_move(&dialog->path, TEXT_EDIT_MAX_BYTES, false);
  ui_field_resume(ui, FIELD, &dialog->path);
  ui_wake_in(ui, 0);
}

void open_dialog_open(OpenDialog *dialog, Ui *ui) {
  const char *last = text_edit_text(&dialog->path);
  dialog->open = true;
  dialog->listed_path = NULL;
  go_to(dialog, ui, *last ? file_folder(ui->arena, last) : paths_usual_folder(ui->arena));
}

void open_dialog_destroy(OpenDialog *dialog) {
  text_edit_destroy(&dialog->path);
  arena_free(dialog->arena);
}

// Returns whether the highlighted name was clicked.
static bool build_names(OpenDialog *dialog, Ui *ui, Rect view) {
  static const Action NEXT = {"Next file", "Down", NULL}, PREVIOUS = {"Previous file", "Up", NULL};
  int count = dialog->names.count, move = ui_action(ui, &NEXT) - ui_action(ui, &PREVIOUS);
  ui_box(ui, view, ui->theme->surface, ui->theme->border);
  view = rect_inset(view, 6, 6);
  if (move) {
    dialog->highlighted = int_clamp(dialog->highlighted + move, -1, count - 1);
    float top = (float)(ROW_HEIGHT * dialog->highlighted);
    dialog->scroll = fmaxf(fminf(dialog->scroll, top), top + ROW_HEIGHT - view.height);
  }
  ui_scroll(ui, "files scroll", view, (float)(ROW_HEIGHT * count), &dialog->scroll);
  layout_right(&view, 14);
  if (!count)
    ui_text(ui, view, "Nothing here can be opened.", ui_aligned(ui_muted(ui), ALIGN_CENTER));
  bool clicked = false;
  ui_clip(ui, view);
  for (int i = 0; i < count; i++) {
    const char *name = dialog->names.items[i];
    Rect row = {view.x, view.y + (float)(ROW_HEIGHT * i) - dialog->scroll, view.width, ROW_HEIGHT};
    if (!rect_overlaps(row, view)) continue;
    Touch touch = ui_touch(ui, arena_printf(ui->arena, "file:%s", name), row, TOUCH_HAND);
    if (touch.clicked) dialog->highlighted = i;
    clicked |= touch.clicked;
    if (touch.hovered || i == dialog->highlighted) ui_box(ui, row, ui->theme->hover, NO_COLOR);
    row = rect_inset(row, 10, 0);
    layout_right(&row, ui_text(ui, row, kind_of(name), ui_aligned(ui_muted(ui), ALIGN_RIGHT)) + 12);
    ui_text(ui, row, name, ui_body(ui));
  }
  ui_unclip(ui);
  return clicked;
}

// A folder is entered. Returns the path of a file that can be read.
static const char *choose(OpenDialog *dialog, Ui *ui, const char *path) {
  Error error;
  if (file_require_plain(path, &error)) return path;
  if (path_kind(path) != PATH_FOLDER) {
    ui_notify_fault(ui, error.message);
    ui_field_resume(ui, FIELD, &dialog->path);
    return NULL;
  }
  const char *folder = path_absolute(ui->arena, path);
  go_to(dialog, ui, paths_with_slash(ui->arena, folder ? folder : path));
  return NULL;
}

const char *open_dialog_build(OpenDialog *dialog, Ui *ui) {
  static const Action UP = {"The folder above", "Alt+Up", NULL};
  static const Action OPEN = {"Open it", "Return", NULL};
  Rect area;
  // The field would take this key only to give up its focus.
  bool escaped = input_matches(&ui->input, "Escape");
  bool closed = ui_dialog(ui, "Open", 720, 520, &area) || escaped;
  Rect row = layout_top(&area, CONTROL_HEIGHT), foot = layout_bottom(&area, CONTROL_HEIGHT);
  bool up = ui_button_left(ui, &row, (Button){.label = "Up", .action = &UP});
  TextField field = {.name = FIELD, .keeps_end_in_sight = true};
  bool asked = ui_text_field(ui, row, field, &dialog->path).entered;
  const char *path = paths_expand(ui->arena, text_edit_text(&dialog->path));
  const char *folder = file_folder(ui->arena, path);
  list_names(dialog, path);
  asked |= build_names(dialog, ui, rect_inset(area, 0, 12));
  asked |= ui_button_right(
      ui, &foot, (Button){.name = "open", .label = "Open", .action = &OPEN, .look = LOOK_PRIMARY});
  closed |= ui_button_right(ui, &foot, (Button){.label = "Cancel"});
  ui_text(ui, foot, "Dropping a file on the window opens it too.", ui_muted(ui));

  // Half a name will do if it fits only one.
  int index = dialog->names.count == 1 && *file_base_name(path) ? 0 : dialog->highlighted;
  if (index >= 0) path = arena_printf(ui->arena, "%s%s", folder, dialog->names.items[index]);
  if (up) path = arena_printf(ui->arena, "%s..", folder);
  const char *chosen = asked || up ? choose(dialog, ui, path) : NULL;
  dialog->open = !closed && !chosen;
  return chosen;
}
