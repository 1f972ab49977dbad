#include "app/badge.h"

#include <string.h>

#include "analysis/verdict.h"
#include "app/ui/overlays.h"

static const char ON_CPU[] = "The same CUDA source runs on the CPU, one fiber for each thread";
static const char INTERPRETED[] = "What is drawn comes from running the compiled code on the CPU";
static const char ON_GPU[] = "The kernels ran on this GPU, and their buffers were copied back";
static const char RECORDED[] = "This comes from a file. Nothing is running here";

Badge badge_of_trace(Arena *arena, const Trace *trace, const GpuInfo *gpu) {
  const char *label = trace_device_label(arena, trace);
  if (trace->recorded) return (Badge){label, RECORDED, false};
  if (trace_is_whole_program(trace) && trace->program->launch_count) {
    const char *sentence = verdict_of(arena, trace).device;
    return (Badge){label, arena_strndup(arena, sentence, strlen(sentence) - 1), false};
  }
  if (trace->program) return (Badge){label, INTERPRETED, false};
  if (trace->backend == BACKEND_CUDA) return (Badge){label, ON_GPU, true};
  if (!gpu || gpu->available) return (Badge){label, ON_CPU, false};
  return (Badge){label, arena_printf(arena, "%s: %s", ON_CPU, gpu->absence), false};
}

Badge badge_of_costs(const CostQuery *query) {
  const CostSample *witness = cost_query_witness(query);
  if (!witness) return (Badge){0};
  bool on_gpu = witness->backend == BACKEND_CUDA;
  return (Badge){witness->device_label, on_gpu ? ON_GPU : ON_CPU, on_gpu};
}

Badge badge_of_timings(bool recorded) {
  return recorded ? (Badge){"Recorded timings", RECORDED, false}
                  : (Badge){"Timed on this GPU", NULL, true};
}

// Only a live GPU gets the solid green dot.
void badge_build(Ui *ui, Rect room, Badge badge) {
  if (!badge.label) return;
  // Its first word says what kind of run it is, and the tip has the rest.
  const char *label = badge.label;
  if (ui_text_width(label, ui_muted(ui)) + 22 > room.width)
    label = arena_strndup(ui->arena, label, strcspn(label, " "));
  Rect area = layout_right(&room, ui_text_width(label, ui_muted(ui)) + 30);
  area = layout_center(area, area.width, CONTROL_HEIGHT);
  Touch touch = ui_touch(ui, "device", area, TOUCH_TAB);
  ui_tip(
      ui, touch,
      badge.meaning ? arena_printf(ui->arena, "%s\n%s.", badge.label, badge.meaning) : badge.label,
      NULL);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  Color color = badge.live_gpu ? ui_role(ui, COLOR_RIGHT)->strong : ui->theme->text_muted;
  scene_ellipse(ui->scene, layout_center(layout_left(&area, 22), 7, 7),
                badge.live_gpu ? color : NO_COLOR, stroke_solid(color, 1.5F));
  ui_text(ui, area, label, ui_muted(ui));
}
