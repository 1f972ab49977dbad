#include "app/benchmarks/series_list.h"

#include "app/ui/buttons.h"
#include "figure/plot/bench_words.h"

enum { ROW_HEIGHT = 30, MARKER_WIDTH = 20 };

static const char *widget_name(Ui *ui, const BenchSeries *series) {
  return arena_printf(ui->arena, "series:%s", series->name);
}

static const char *tip_of(Arena *arena, const BenchSeries *series) {
  return arena_printf(arena, "%s %s\n%s", series->name, series->flags,
                      bench_series_summary(series));
}

static void build_row(Ui *ui, Rect row, BenchFigure *figure, const BenchSeries *series,
                      bool shown) {
  Button check = {.name = widget_name(ui, series),
                  .label = bench_series_title(series),
                  .tip = tip_of(ui->arena, series),
                  .look = LOOK_CHECK,
                  .on = shown};
  if (ui_button(ui, row, check)) bench_view_toggle(&figure->view, figure->results, series);
  Point marker = rect_center(layout_right(&row, MARKER_WIDTH));
  if (shown)
    plot_marker(ui->scene, ui->theme, bench_figure_style(ui->arena, figure, series), marker, 9);
  const BenchPoint *point = bench_find_point(series, bench_view_n(&figure->view, figure->results));
  layout_right(&row, 2);
  ui_text(ui, row, point ? bench_words_time(ui->arena, point) : "not timed",
          ui_aligned(ui_muted(ui), ALIGN_RIGHT));
}

static void move_focus(Ui *ui, BenchSeriesList offered) {
  static const Action NEXT = {"Next series; Space shows or hides it", "Down", "Benchmarks"};
  static const Action PREVIOUS = {"Previous series", "Up", "Benchmarks"};
  int way = ui_action(ui, &NEXT) - ui_action(ui, &PREVIOUS);
  if (!way) return;
  int focused = way > 0 ? -1 : 0;
  for (int i = 0; i < offered.count; i++)
    if (ui_has_focus(ui, widget_name(ui, offered.items[i]))) focused = i;
  ui_focus(ui, widget_name(ui, offered.items[(focused + way + offered.count) % offered.count]));
  ui->focus_ringed = true;
}

static void build_heading(Ui *ui, Rect row, BenchView *view) {
  static const Action RESET = {"Show the usual series", "U", "Benchmarks"};
  Button reset = {
      .label = "Reset", .action = &RESET, .look = LOOK_QUIET, .disabled = !*view->series.text};
  if (ui_button(ui, layout_right(&row, ui_button_width(reset)), reset))
    view->series = (BenchNames){0};
  ui_text(ui, row, "series, and time at this n", ui_muted(ui));
}

void series_list_build(Ui *ui, Rect *panel, BenchFigure *figure) {
  BenchSeriesList offered = bench_view_offered(ui->arena, &figure->view, figure->results);
  BenchSeriesList shown = bench_view_shown(ui->arena, &figure->view, figure->results);
  build_heading(ui, layout_top(panel, ROW_HEIGHT), &figure->view);
  float height = floorf(fminf(ROW_HEIGHT, panel->height / (float)offered.count));
  for (int i = 0; i < offered.count; i++)
    build_row(ui, rect_inset(layout_top(panel, height), -4, 0), figure, offered.items[i],
              bench_list_has(shown, offered.items[i]));
  move_focus(ui, offered);
}
