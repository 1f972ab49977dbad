// What the screen shows before it has a file: templates, the ways to open one, and the samples.
#include <stdlib.h>

#include "app/kernel/kernel_screen.h"
#include "app/kernel/samples.h"
#include "app/paths.h"
#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "app/ui/overlays.h"
#include "app/ui/text_field.h"
#include "base/ending.h"
#include "base/file.h"
#include "base/integers.h"
#include "base/platform/host.h"
#include "base/text.h"
#include "editor/work_folder.h"
#include "figure/paragraph.h"

enum { PAGE_WIDTH = 1200, PAGE_HEIGHT = 660, COLUMNS = 4, CARD_HEIGHT = 72, HEADING_HEIGHT = 34 };

static int compare_choices(const void *a, const void *b) {
  return text_compare_numbered(((const Choice *)a)->value, ((const Choice *)b)->value);
}

static void build_own_files(Ui *ui, Rect *row, KernelScreen *screen) {
  static const Action PICK = {"The files in your work folder", "A", "Your code"};
  const char *folder = work_path(ui->arena, "", &(Error){0});
  NameArray names = folder ? folder_list(ui->arena, folder) : (NameArray){0};
  ARRAY(Choice) files = {0};
  for (int i = 0; i < names.count; i++)
    if (has_ending(names.items[i], ".cu"))
      ARRAY_PUSH(ui->arena, files, (Choice){.value = names.items[i]});
  if (!files.count) return;
  qsort(files.items, (size_t)files.count, sizeof *files.items, compare_choices);
  Dropdown list = {.name = "your files",
                   .choices = files.items,
                   .count = files.count,
                   .value = "",
                   .face = "Your files",
                   .action = &PICK};
  const char *chosen = ui_dropdown(ui, layout_left(row, ui_dropdown_width(ui, &list)), &list);
  layout_left(row, CONTROL_GAP);
  if (chosen) kernel_screen_open_path(screen, ui, arena_printf(ui->arena, "%s%s", folder, chosen));
}

static void build_path(Ui *ui, Rect row, KernelScreen *screen) {
  static const Action TYPE_PATH = {"Type a file's path", "I", "Your code"};
  const char *path = text_edit_text(&screen->path);
  Button open = {.label = "Open", .look = LOOK_PRIMARY, .disabled = !*path};
  build_own_files(ui, &row, screen);
  screen->wants_to_browse = ui_button_left(ui, &row, (Button){.label = "Browse"});
  Rect button = layout_right(&row, ui_button_width(open));
  layout_right(&row, CONTROL_GAP);
  TextField field = {"kernel's path", "or type its path", &TYPE_PATH,
                     screen->path_error.kind ? &screen->path_error : NULL, true};
  TextFieldResult result = ui_text_field(ui, row, field, &screen->path);
  if (result.changed) screen->path_error.kind = ERROR_NONE;
  if (field.error) ui_complaint(ui, row, screen->path_error.message);
  path = paths_expand(ui->arena, text_edit_text(&screen->path));
  if (!(ui_button(ui, button, open) || result.entered) || !*path) return;
  if (!file_require_plain(path, &screen->path_error) || !kernel_screen_open_path(screen, ui, path))
    ui_field_resume(ui, field.name, &screen->path);
}

static void build_drop_zone(Ui *ui, Rect area, KernelScreen *screen) {
  const Theme *theme = ui->theme;
  scene_rect(ui->scene, rect_inset(area, 1, 1), 12, theme->panel,
             (Stroke){theme->border_strong, 1.5F, LINE_DASHED});
  area = rect_inset(area, 40, 8);
  ui_text(ui, layout_top(&area, 28), "Drop a .cu file here",
          text_style(FONT_BOLD, 16, theme->text, ALIGN_CENTER));
  ui_text(ui, layout_bottom(&area, 22),
          "Opening a file compiles it and runs its code on this machine. Open only files that you "
          "trust.",
          text_style(FONT_MEDIUM, TEXT_SMALL, ui_role(ui, COLOR_HIGHLIGHT)->text, ALIGN_CENTER));
  build_path(ui, layout_center(area, 720, CONTROL_HEIGHT), screen);
}

static void draw_browser_notice(Ui *ui, Rect area) {
  ui_box(ui, area, ui->theme->panel, ui->theme->border);
  area = layout_center(area, area.width, 76);
  ui_text(ui, layout_top(&area, 30), "Your own kernels need the desktop app",
          text_style(FONT_BOLD, 16, ui->theme->text, ALIGN_CENTER));
  paragraph_draw_fitted(ui->scene, area,
                        "A browser has no CUDA compiler, so the files on this page are downloaded, "
                        "to be edited and run there.\n"
                        "A run that was saved there can be dropped here.",
                        ui_aligned(ui_body(ui), ALIGN_CENTER));
}

static bool build_card(Ui *ui, Rect area, const char *kind, Sample sample) {
  bool is_template = text_equal(kind, "template");
  const Shades *accent = ui_role(ui, COLOR_ACCENT);
  Touch touch = ui_touch(ui, arena_printf(ui->arena, "%s:%s", kind, sample.name), area,
                         TOUCH_TAB | TOUCH_HAND);
  if (is_template)
    ui_box(ui, area, touch.hovered ? accent->tint : accent->wash, accent->line);
  else
    ui_box(ui, area, touch.hovered ? ui->theme->hover : ui->theme->surface, ui->theme->border);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  area = rect_inset(area, 12, 4);
  Rect name = layout_top(&area, 23);
  if (is_template) ui_icon(ui, ICON_PLUS, rect_center(layout_right(&name, 12)), accent->text);
  ui_text(ui, name, arena_printf(ui->arena, "%s.cu", sample.name),
          text_style(FONT_MONO, TEXT_SMALL, ui->theme->text, ALIGN_LEFT));
  area.height =
      fminf(area.height, ui_paragraph_size(ui, sample.summary, ui_muted(ui), area.width).y + 1);
  paragraph_draw_fitted(ui->scene, area, sample.summary, ui_muted(ui));
  return ui_activated(ui, touch);
}

// Returns the name of the one that was chosen, or NULL.
static const char *build_cards(Ui *ui, Rect area, const char *kind, SampleArray samples) {
  int rows = int_max(1, int_divide_up(samples.count, COLUMNS));
  float across = floorf((area.width + CONTROL_GAP) / COLUMNS);
  float down = fminf(CARD_HEIGHT + CONTROL_GAP, floorf((area.height + CONTROL_GAP) / (float)rows));
  const char *chosen = NULL;
  for (int i = 0; i < samples.count; i++) {
    int row = i / COLUMNS;
    Rect card = {area.x + across * (float)(i % COLUMNS), area.y + down * (float)row,
                 across - CONTROL_GAP, down - CONTROL_GAP};
    if (build_card(ui, card, kind, samples.items[i])) chosen = samples.items[i].name;
  }
  return chosen;
}

static void draw_heading(Ui *ui, Rect *area, const char *title, const char *words) {
  Rect row = layout_top(area, HEADING_HEIGHT);
  layout_left(&row,
              ui_text(ui, row, title, text_style(FONT_BOLD, 16, ui->theme->text, ALIGN_LEFT)) + 12);
  ui_text(ui, row, words, ui_muted(ui));
}

void welcome_build(Ui *ui, Rect area, KernelScreen *screen) {
  area = layout_center(area, fminf(PAGE_WIDTH, area.width - 2 * PAGE_MARGIN),
                       fminf(PAGE_HEIGHT, area.height - 20));
  float gap = area.height < PAGE_HEIGHT ? 10 : 24;
  draw_heading(
      ui, &area, "Start a new file",
      "It is run and drawn as you type, with its races and stray accesses. It needs no GPU.");
  const char *start = build_cards(ui, layout_top(&area, CARD_HEIGHT), "template",
                                  samples_list_templates(ui->arena));
  layout_top(&area, gap);
  Rect middle = layout_top(&area, 96 + gap);
  if (host_is_browser())
    draw_browser_notice(ui, middle);
  else
    build_drop_zone(ui, middle, screen);
  layout_top(&area, gap - CONTROL_GAP);
  draw_heading(ui, &area, "Or mend a sample",
               "Each has a fault, and you get your own copy to edit.");
  const char *sample = build_cards(ui, area, "sample", samples_list(ui->arena));
  if (start) kernel_screen_open_template(screen, ui, start);
  if (sample) kernel_screen_open_sample(screen, ui, sample);
}
