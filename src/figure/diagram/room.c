#include "figure/diagram/room.h"

#include <math.h>

#include "figure/fault_sites.h"

// In sizes of a label.
static const float BAR_WIDTH = 3.4F, NARROW_BAR_WIDTH = 1.6F, LEAST_DIAGRAM = 22,
                   ROOMY_DIAGRAM = 34;
// In sizes of a label, or of the overlay's text.
static const float READING_GAP = 0.5F, PICTURE_HEIGHT = 2.8F, LOW_BANKS_HEIGHT = 3.9F,
                   BANKS_HEIGHT = 5.4F, PANEL_OVERHANG = 0.3F, TAG_ROOM = 1.1F, SENTENCE_WIDTH = 62,
                   KEY_WIDTH = 32;

float room_for_bar(const Diagram *diagram) {
  float size = diagram->label_size;
  return size * (diagram->area.width > 46 * size ? BAR_WIDTH : NARROW_BAR_WIDTH);
}

float room_for_readings(const Diagram *diagram) {
  return diagram->options.overlay
             ? (READING_WIDTH + READING_GAP) * diagram->label_size + room_for_bar(diagram)
             : 0;
}

float room_panel_text_size(const Diagram *diagram) {
  float fitting = fminf(diagram->area.height / 36, diagram->area.width / 42);
  return legible_label(&diagram->options,
                       fmaxf(fminf(diagram->label_size, 14), fminf(fitting, 18)));
}

// With its line of labels. A low diagram goes without.
float room_for_picture(const Diagram *diagram) {
  float size = room_panel_text_size(diagram), lines = diagram->area.height / size;
  if (lines < LEAST_DIAGRAM) return 0;
  if (diagram->options.overlay != OVERLAY_BANKS) return PICTURE_HEIGHT * size;
  return size * (lines < ROOMY_DIAGRAM ? LOW_BANKS_HEIGHT : BANKS_HEIGHT);
}

// Where words may not shrink, they take another line.
float room_sentence_lines(const Diagram *diagram) {
  return diagram->area.width < SENTENCE_WIDTH * diagram->options.least_label ? 2 : 1;
}

float room_key_lines(const Diagram *diagram) {
  return diagram->area.width < KEY_WIDTH * diagram->options.least_label ? 2 : 1;
}

float room_for_panel(const Diagram *diagram) {
  return room_for_picture(diagram) +
         ((room_sentence_lines(diagram) + room_key_lines(diagram)) * WORDS_LINE + PICTURE_GAP -
          PANEL_OVERHANG) *
             room_panel_text_size(diagram);
}

float room_for_ghost(const Diagram *diagram, bool past_end) {
  const Analysis *analysis = diagram->analysis;
  for (int i = 0; i < analysis->findings.count; i++) {
    const Finding *finding = &analysis->findings.items[i];
    if (finding->kind == FINDING_OUT_OF_BOUNDS && finding->event &&
        (analysis->trace->events.items[finding->event].index >= 0) == past_end)
      return (GHOST_WIDTH + GHOST_GAP) * diagram->label_size;
  }
  return 0;
}

float room_for_tag(const Diagram *diagram) {
  const Analysis *analysis = diagram->analysis;
  for (int i = 0; i < analysis->findings.count; i++) {
    const Finding *finding = &analysis->findings.items[i];
    bool is_last = fault_sites_step(analysis, finding) == analysis->steps.count - 1 ||
                   diagram->graph->view == VIEW_STEP;
    if (is_last && finding->kind != FINDING_WRONG_RESULT) return TAG_ROOM * diagram->label_size;
  }
  return 0;
}
