#include "app/editor/editor_pane.h"

#include <string.h>

#include "app/paths.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "app/ui/platform/opener.h"
#include "base/file.h"
#include "base/text.h"
#include "figure/paragraph.h"

static const double PAUSE_SECONDS = 0.8, LOOK_EVERY = 0.15;
enum { BANNER_MARGIN = 12, SMALL_BUTTON = 28, STATE_WIDTH = 72 };

bool editor_pane_open(EditorPane *pane, const char *path, Error *error) {
  // The file may be this one, whose last keys must be in it.
  editor_pane_save(pane);
  Document document;
  if (!document_open(&document, path, error)) return false;
  editor_pane_close(pane);
  pane->document = document;
  pane->run_version = document.edit.version;
  return true;
}

void editor_pane_close(EditorPane *pane) {
  document_close(&pane->document);
  code_view_destroy(&pane->view);
  *pane = (EditorPane){.view = pane->view};
}

void editor_pane_save(EditorPane *pane) {
  if (pane->pause_ends > 0) document_save(&pane->document);
}

const char *editor_pane_text(const EditorPane *pane) {
  return text_edit_text(&pane->document.edit);
}

bool editor_pane_update(EditorPane *pane, Ui *ui) {
  Document *document = &pane->document;
  if (!document->path) return false;
  if (pane->wants_run || (pane->pause_ends > 0 && ui->now >= pane->pause_ends)) {
    pane->pause_ends = 0;
    document_save(document);
  }
  if (ui->now >= pane->next_look) {
    pane->next_look = ui->now + LOOK_EVERY;
    document_look(document);
  }
  ui_wake_in(ui, pane->next_look - ui->now);
  if (pane->pause_ends > 0) {
    ui_wake_in(ui, pane->pause_ends - ui->now);
    return false;
  }
  bool runs = pane->wants_run || pane->run_version != document->edit.version;
  pane->wants_run = false;
  pane->run_version = document->edit.version;
  return runs;
}

void editor_pane_begin_typing(EditorPane *pane) {
  const char *text = editor_pane_text(pane), *place = text_search(text, "// Your code here");
  if (place)
    text_edit_move(&pane->document.edit, (int)(place + strcspn(place, "\n") - text), false);
  pane->view.wants_focus = pane->view.reveals_caret = true;
}

void editor_pane_reset(EditorPane *pane, Ui *ui, const char *text) {
  Error error;
  if (!document_reset(&pane->document, text, &error))
    ui_notify_fault(
        ui,
        arena_printf(ui->arena, "Nothing was changed, because your version could not be kept: %s",
                     error.message));
  editor_pane_begin_typing(pane);
}

static void open_outside(Ui *ui, const char *path) {
  Error error;
  if (!opener_open(path, &error)) ui_notify_fault(ui, error.message);
}

static const char *news_words(Arena *arena, const Document *document) {
  static const char *const WORDS[] = {
      [NEWS_RECOVERED] = "The window closed before your last typing was saved. It is back.",
      [NEWS_RECOVERED_COPY] =
          "The window closed before your last typing was saved, and the file "
          "has changed since. That typing is in",
      [NEWS_RELOADED] =
          "The file was changed elsewhere. Ctrl Z brings back what you typed here, "
          "which is also in",
      [NEWS_OVERWROTE] = "The file was changed elsewhere while you typed. That version is in",
      [NEWS_CONVERTED] = "The file is now UTF-8 with one kind of line end. As it was, it is in",
      [NEWS_RESET] = "Ctrl Z brings back your version, which is also in"};
  if (document->news == NEWS_RECOVERED) return WORDS[document->news];
  return arena_printf(arena, "%s %s", WORDS[document->news],
                      paths_abbreviate(arena, document->kept));
}

// From the foot of `area`, so that the lines stay where they are. Returns whether its button was
// pressed.
static bool build_banner(Ui *ui, Rect *area, ColorRole role, const char *words, Button button) {
  TextStyle style = text_style(FONT_REGULAR, TEXT_SMALL, ui->theme->text, ALIGN_LEFT);
  float width = area->width - 2 * BANNER_MARGIN - ui_button_width(button) - CONTROL_GAP;
  float height = fmaxf(CONTROL_HEIGHT, ui_paragraph_size(ui, words, style, width).y) + 10;
  Rect banner = layout_bottom(area, fminf(height, area->height / 2));
  ui_fill(ui, banner, ui_role(ui, role)->tint);
  banner = rect_inset(banner, BANNER_MARGIN, 4);
  bool pressed = ui_button_right(ui, &banner, button);
  paragraph_draw_fitted(ui->scene, banner, words, style);
  return pressed;
}

static void build_banners(Ui *ui, Rect *area, EditorPane *pane) {
  Document *document = &pane->document;
  Button dismiss = {.name = "dismiss", .icon = ICON_CLOSE, .look = LOOK_QUIET};
  if (document->trouble.kind) {
    const char *words =
        arena_printf(ui->arena, "Not saved: %s. The text stays here.", document->trouble.message);
    pane->wants_run |= build_banner(ui, area, COLOR_FAULT, words, (Button){.label = "Save"});
  } else if (document->news &&
             build_banner(ui, area, COLOR_HIGHLIGHT, news_words(ui->arena, document), dismiss)) {
    document->news = NEWS_NONE;
  }
}

void editor_pane_build(Ui *ui, Rect area, EditorPane *pane, CodeMarks marks) {
  static const Action RUN = {"Save and run now", "Ctrl+Return", "Editor"};
  pane->wants_run |=
      ui_action(ui, &RUN) || (ui_has_focus(ui, CODE_VIEW_NAME) && ui_key(ui, "Ctrl+S"));
  build_banners(ui, &area, pane);
  code_view_build(ui, area, &pane->view, &pane->document.edit, marks);
  if (document_note_edits(&pane->document)) pane->pause_ends = ui->now + PAUSE_SECONDS;
}

static bool build_small_button(Ui *ui, Rect *row, Button button) {
  Rect area = layout_right(row, ui_button_width(button) - (button.label ? 8 : 0));
  layout_right(row, 4);
  return ui_button(ui, layout_center(area, area.width, SMALL_BUTTON), button);
}

// Its first folders give way, since its last tell most.
static const char *fitting_path(Ui *ui, const char *path, TextStyle style, float width) {
  const char *shown = path = paths_abbreviate(ui->arena, path);
  while (ui_text_width(shown, style) > width && *path && (path = strchr(path + 1, '/')))
    shown = arena_printf(ui->arena, "…%s", path);
  return shown;
}

void editor_pane_build_foot(Ui *ui, Rect row, EditorPane *pane) {
  static const Action COPY = {"Copy the file's path", "Ctrl+Shift+C", "Editor"};
  Document *document = &pane->document;
  ui_fill(ui, row, ui->theme->panel);
  ui_fill(ui, layout_top(&row, 1), ui->theme->border);
  row = rect_inset(row, BANNER_MARGIN, 0);
  Button outside = {.label = "Open in my editor",
                    .tip =
                        "Opens the file in the program that your system has for it. What you "
                        "save there is run here"};
  Button folder = {.name = "show folder",
                   .icon = ICON_FOLDER,
                   .tip = "Show the file's folder",
                   .look = LOOK_QUIET};
  if (build_small_button(ui, &row, outside)) {
    editor_pane_save(pane);
    open_outside(ui, document->path);
  }
  if (build_small_button(ui, &row, folder))
    open_outside(ui, file_folder(ui->arena, document->path));
  const char *state = document->trouble.kind ? "Not saved"
                      : pane->pause_ends > 0 ? "Edited"
                                             : "Saved";
  ui_text(ui, layout_right(&row, STATE_WIDTH), state, ui_aligned(ui_muted(ui), ALIGN_CENTER));

  TextStyle style = text_style(FONT_MONO, 12, ui->theme->text_muted, ALIGN_LEFT);
  Touch touch = ui_touch(ui, "file's path", rect_inset(row, 0, 6), TOUCH_TAB | TOUCH_HAND);
  if (touch.hovered) style.color = ui->theme->text;
  ui_text(ui, row, fitting_path(ui, document->path, style, row.width), style);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  ui_tip(ui, touch, arena_printf(ui->arena, "Copy %s", document->path), &COPY);
  if (!ui_action(ui, &COPY) && !ui_activated(ui, touch)) return;
  clipboard_set(document->path);
  ui_notify(ui, arena_printf(ui->arena, "Copied %s", document->path));
}

void editor_pane_download(Ui *ui, const char *file_name, const char *text) {
  Error error;
  if (file_write(file_name, text, strlen(text), &error))
    ui_notify(ui,
              arena_printf(
                  ui->arena,
                  "Downloaded %s. A browser has no CUDA compiler, so check it in the desktop app.",
                  file_name));
  else
    ui_notify_fault(ui, error.message);
}
