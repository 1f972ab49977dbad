// What the screen shows before it has a file: how to give it one, and the samples.
#include "app/kernel/kernel_screen.h"
#include "app/kernel/samples.h"
#include "app/paths.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "app/ui/text_field.h"
#include "base/file.h"
#include "base/integers.h"
#include "base/platform/host.h"
#include "figure/paragraph.h"

enum { PAGE_WIDTH = 960, PAGE_HEIGHT = 590, SAMPLE_COLUMNS = 3, SAMPLE_HEIGHT = 62 };

static void build_path(Ui *ui, Rect row, KernelScreen *screen) {
  static const Action TYPE_PATH = {"Type a file's path", "I", "Your kernel"};
  const char *path = text_edit_text(&screen->path);
  Button open = {.label = "Check", .look = LOOK_PRIMARY, .disabled = !*path};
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
  if (file_require_plain(path, &screen->path_error)) kernel_screen_open_path(screen, ui, path);
}

static void build_drop_zone(Ui *ui, Rect area, KernelScreen *screen) {
  const Theme *theme = ui->theme;
  scene_rect(ui->scene, rect_inset(area, 1, 1), 12, theme->panel,
             (Stroke){theme->border_strong, 1.5F, LINE_DASHED});
  area = rect_inset(area, 40, 18);
  ui_text(ui, layout_top(&area, 34), "Drop a .cu file here",
          text_style(FONT_BOLD, TEXT_HEADING, theme->text, ALIGN_CENTER));
  paragraph_draw_fitted(ui->scene, layout_top(&area, 48),
                        "Write a reduction or a scan as you would for any course. upsweep tries it "
                        "on awkward inputs,\n"
                        "draws its races and wrong cells, and checks it again each time that you "
                        "save. It needs no GPU.",
                        ui_aligned(ui_body(ui), ALIGN_CENTER));
  build_path(ui, layout_center(layout_top(&area, 48), 640, CONTROL_HEIGHT), screen);
  ui_text(ui, area,
          "Checking a file compiles it and runs its code on this machine. Open only files that you "
          "trust.",
          text_style(FONT_MEDIUM, TEXT_SMALL, ui_role(ui, COLOR_HIGHLIGHT)->text, ALIGN_CENTER));
}

static void build_browser_notice(Ui *ui, Rect area) {
  ui_box(ui, area, ui->theme->panel, ui->theme->border);
  area = layout_center(area, area.width, 96);
  ui_text(ui, layout_top(&area, 40), "Your own kernels need the desktop app",
          text_style(FONT_BOLD, TEXT_HEADING, ui->theme->text, ALIGN_CENTER));
  paragraph_draw_fitted(ui->scene, area,
                        "A browser has no CUDA compiler. The desktop app tries your reduction or "
                        "scan on awkward inputs,\n"
                        "and draws its races and wrong cells. A run that was saved there can be "
                        "dropped here.",
                        ui_aligned(ui_body(ui), ALIGN_CENTER));
}

static bool build_sample(Ui *ui, Rect area, Sample sample) {
  Touch touch =
      ui_touch(ui, arena_printf(ui->arena, "sample:%s", sample.name), area, TOUCH_TAB | TOUCH_HAND);
  ui_box(ui, area, touch.hovered ? ui->theme->hover : ui->theme->surface, ui->theme->border);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  area = rect_inset(area, 12, 3);
  ui_text(ui, layout_top(&area, 22), arena_printf(ui->arena, "%s.cu", sample.name),
          text_style(FONT_MONO, TEXT_SMALL, ui->theme->text, ALIGN_LEFT));
  paragraph_draw_fitted(ui->scene, area, sample.summary, ui_muted(ui));
  return ui_activated(ui, touch);
}

void welcome_build(Ui *ui, Rect area, KernelScreen *screen) {
  area = layout_center(area, fminf(PAGE_WIDTH, area.width - 2 * PAGE_MARGIN),
                       fminf(PAGE_HEIGHT, area.height - 20));
  Rect top = layout_top(&area, 192);
  if (host_is_browser())
    build_browser_notice(ui, top);
  else
    build_drop_zone(ui, top, screen);
  layout_top(&area, 4);
  ui_text(ui, layout_top(&area, 36),
          host_is_browser()
              ? "Download a sample to mend there. Each has a fault."
              : "Or mend a sample. Each has a fault, and you get your own copy to edit.",
          text_style(FONT_MEDIUM, TEXT_BODY, ui->theme->text, ALIGN_LEFT));
  SampleArray samples = samples_list(ui->arena);
  int rows = int_max(1, int_divide_up(samples.count, SAMPLE_COLUMNS));
  float across = floorf((area.width + CONTROL_GAP) / SAMPLE_COLUMNS);
  float down =
      fminf(SAMPLE_HEIGHT + CONTROL_GAP, floorf((area.height + CONTROL_GAP) / (float)rows));
  for (int i = 0; i < samples.count; i++) {
    int row = i / SAMPLE_COLUMNS;
    Rect card = {area.x + across * (float)(i % SAMPLE_COLUMNS), area.y + down * (float)row,
                 across - CONTROL_GAP, down - CONTROL_GAP};
    if (build_sample(ui, card, samples.items[i]))
      kernel_screen_open_sample(screen, ui, samples.items[i].name);
  }
}
