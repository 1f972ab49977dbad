#include "app/frame_report.h"

#include <stdio.h>
#include <string.h>

#include "app/ui/layout.h"
#include "base/platform/filesystem.h"
#include "base/text.h"

static void add_line(Text *report, const char *kind, Rect rect, float scale, const char *rest) {
  text_printf(report, "%s %.0f %.0f %.0f %.0f %s\n", kind, rect.x * scale, rect.y * scale,
              rect.width * scale, rect.height * scale, rest);
}

static void add_texts(Text *report, const Layer *layer, float scale) {
  Rect clip = layer->clip;
  for (int i = 0; i < layer->scene->shapes.count; i++) {
    const Shape *shape = &layer->scene->shapes.items[i];
    Rect placed = canvas_place(layer, shape->bounds);
    if (shape->kind == SHAPE_CLIP) clip = rect_intersection(placed, layer->clip);
    if (shape->kind == SHAPE_UNCLIP) clip = layer->clip;
    if (shape->kind != SHAPE_TEXT || !rect_overlaps(placed, clip)) continue;
    // A piece of a line has the spaces that part it from the others.
    char *words = arena_strdup(report->arena, shape->text + strspn(shape->text, " "));
    for (size_t length = strlen(words); length && words[length - 1] == ' ';) words[--length] = '\0';
    if (*words) add_line(report, "text", placed, scale, words);
  }
}

const char *frame_report(Arena *arena, const Shell *shell, long number, double seconds) {
  const Ui *ui = shell_ui(shell);
  float scale = shell_canvas(shell)->scale;
  bool busy = job_running_count() > 0 || ui->wake_at <= ui->now;
  Text report = {.arena = arena};
  add_line(&report, "frame", ui->bounds, scale,
           arena_printf(arena, "%ld %.1f %s", number, seconds * 1000, busy ? "busy" : "settled"));
  for (int i = 0; i < ui->pass.widgets.count; i++) {
    const Widget *widget = &ui->pass.widgets.items[i];
    add_line(&report, widget->id == ui->focus ? "focus" : "widget", widget->bounds, scale,
             widget->name);
  }
  for (int i = 0; i < ui->pass.layers.count; i++)
    add_texts(&report, &ui->pass.layers.items[i], scale);
  return text_string(&report);
}

// Renamed into place so that a reader never sees half of one, but not synced: it is a passing
// thing.
void frame_report_write(const char *path, const Shell *shell, long number, double seconds) {
  Arena *arena = arena_new();
  const char *temporary_path = arena_printf(arena, "%s.new", path);
  FILE *stream = stream_replace(temporary_path);
  if (stream) {
    fputs(frame_report(arena, shell, number, seconds), stream);
    if (fclose(stream) == 0) path_rename(temporary_path, path);
  }
  arena_free(arena);
}
