#include "app/stage/program_panel.h"

#include <string.h>

#include "analysis/describe.h"
#include "analysis/verdict.h"
#include "app/stage/counter_strip.h"
#include "app/stage/side_panel.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "figure/paragraph.h"
#include "paint/fonts.h"

enum { TAB_OUTPUT, TAB_DETAILS };
enum {
  STRIP_HEIGHT = 28,
  TABS_HEIGHT = 36,
  LEAST_CODE = 200,
  METER_COLUMNS = 3,
  ROOMY_HEIGHT = 600
};
// The end of a long output is kept. `upsweep run` prints it all.
enum { MOST_SHOWN_BYTES = 1 << 14, FEWEST_LINES = 3 };
static const float PRINTED_SIZE = 12.5F;

bool program_panel_applies(const Stage *stage) {
  if (stage_error_at(stage, STAGE_PROGRAM)) return true;
  return stage->runs && trace_is_whole_program(stage->runs->analyses[0]->trace);
}

void program_panel_build_failure(Ui *ui, Rect *area, const Stage *stage, bool explains) {
  const Error *error = stage_error_at(stage, STAGE_PROGRAM);
  if (!error) return;
  if (!stage->runs) {
    paragraph_draw_fitted(
        ui->scene, rect_inset(*area, 3 * PAGE_MARGIN, 0),
        explains ? error->message : "The figure appears here once the program runs.",
        ui_aligned(ui_body(ui), ALIGN_CENTER));
    return;
  }
  layout_top(area, 6);
  Rect strip =
      rect_inset(layout_top(area, explains ? 2 * STRIP_HEIGHT : STRIP_HEIGHT), PAGE_MARGIN, 0);
  ui_box(ui, strip, ui_role(ui, COLOR_HIGHLIGHT)->tint, NO_COLOR);
  paragraph_draw_fitted(ui->scene, rect_inset(strip, 8, 2),
                        arena_printf(ui->arena, "This figure is of the last run that worked.%s%s",
                                     explains ? "\n" : "", explains ? error->message : ""),
                        text_style(FONT_MEDIUM, TEXT_SMALL, ui->theme->text, ALIGN_CENTER));
}

const Analysis *program_panel_refused(Arena *arena, const Stage *stage) {
  const Trace *trace = stage->failed ? ((const RunSet *)job_data(stage->failed))->refused : NULL;
  return trace ? analysis_of(arena, trace) : NULL;
}

VerdictCard program_panel_refusal(Arena *arena, const Stage *stage) {
  const Analysis *analysis = program_panel_refused(arena, stage);
  const Finding *first = analysis && analysis->findings.count ? analysis->findings.items : NULL;
  const char *headline = "The program cannot be run.";
  if (first && first->line)
    headline = arena_printf(arena, "Error on %s",
                            describe_line(arena, analysis->trace, first->fault->lines[0]));
  Text detail = {.arena = arena};
  text_append(&detail, first ? first->message : stage->error.message);
  if (first && analysis->findings.count > 1)
    text_printf(&detail, "\nAfter it, the compiler gives %s.",
                text_count(arena, analysis->findings.count - 1, "more error"));
  return (VerdictCard){COLOR_FAULT, headline, detail.bytes};
}

static void build_refusal(Ui *ui, Rect area, Stage *stage) {
  const Analysis *analysis = program_panel_refused(ui->arena, stage);
  VerdictCard verdict = program_panel_refusal(ui->arena, stage);
  verdict_card_build(ui, &area, verdict.role, verdict.headline, verdict.detail, LEAST_CODE);
  if (!analysis) return;
  CodePanel panel = {.analysis = analysis, .area = area, .finding = 1};
  side_panel_scroll_code(ui, ui_touch(ui, "code", area, TOUCH_TAB), &panel, &stage->code_scroll);
  if (ui->painting) code_panel_draw(ui_figure(ui), ui->theme, &panel);
}

// The control is called "Check every block" here.
static const char *coverage_words(Arena *arena, const ProgramRecord *program,
                                  ProgramVerdict verdict) {
  if (program->blocks_checked == program->blocks) return verdict.coverage;
  return arena_printf(arena,
                      "Races were checked in %s of %s blocks, and bounds in all that ran. “Check "
                      "every block” does the rest.",
                      text_grouped(arena, program->blocks_checked),
                      text_grouped(arena, program->blocks));
}

VerdictCard program_panel_verdict(Arena *arena, const Analysis *analysis) {
  static const ColorRole ROLES[] = {[OUTCOME_CLEAN] = COLOR_RIGHT,
                                    [OUTCOME_UNSURE] = COLOR_HIGHLIGHT,
                                    [OUTCOME_FAULTY] = COLOR_FAULT};
  ProgramVerdict verdict = verdict_of(arena, analysis->trace);
  const char *detail = coverage_words(arena, analysis->trace->program, verdict);
  if (!analysis->findings.count && analysis->warnings.count)
    detail = analysis->warnings.items[0].message;
  // The note under the figure tells the faults, and the source needs the room.
  if (analysis->findings.count) detail = "";
  return (VerdictCard){ROLES[verdict.outcome], verdict.headline, detail};
}

static void build_counters(Ui *ui, Rect *area, const Stage *stage) {
  const Analysis *analysis = stage->runs->analyses[0];
  if (stage->figure.overlay) {
    *area = side_panel_build_counters(ui, *area, stage);
  } else if (area->height < ROOMY_HEIGHT + LEAST_CODE / 2.0F) {
    Meters meters = meters_of(ui->arena, analysis, stage->playback.frame, NULL);
    meters.count = int_min(meters.count, 4);
    counter_strip_build(ui, area, &meters);
  } else {
    Meters meters = meters_of(ui->arena, analysis, stage->playback.frame, NULL);
    meters.count = int_min(meters.count, METER_COLUMNS);
    Rect row = rect_inset(layout_top(area, meters_height(&meters, METER_COLUMNS)), PAGE_MARGIN, 0);
    side_panel_build_meters(ui, row, "counter", &meters, METER_COLUMNS);
  }
  layout_top(area, 14);
}

static void append_printed(Text *text, const char *printed) {
  size_t length = strlen(printed);
  if (length > MOST_SHOWN_BYTES) {
    const char *kept = printed + length - MOST_SHOWN_BYTES, *line_end = strchr(kept, '\n');
    kept = line_end && line_end[1] ? line_end + 1 : kept;
    text_printf(text, "… %s bytes are left out\n", text_grouped(text->arena, kept - printed));
    printed = kept;
  }
  text_append(text, utf8_repaired(text->arena, printed));
  if (length && !text_ends_with(printed, "\n")) text_append(text, "\n");
}

// Keeps spaces, with tabs every eight columns. A full line is broken after its last space or comma,
// if it has one, so that a number stays whole.
static TextLines printed_lines(Arena *arena, const ProgramRecord *program, int columns) {
  Text text = {.arena = arena};
  append_printed(&text, program->output);
  append_printed(&text, program->errors);
  TextLines lines = {0};
  for (const char *at = text_string(&text); *at;) {
    Text line = {.arena = arena};
    const char *rest = NULL;
    int kept = 0;
    for (int column = 0; *at && *at != '\n' && column < columns;) {
      const char *start = at;
      uint32_t character = utf8_next(&at);
      int width = character == '\t'   ? 8 - column % 8
                  : character == '\r' ? 0
                                      : utf8_columns(start, 1);
      if (character < ' ')
        text_printf(&line, "%*s", width, "");
      else
        text_append_bytes(&line, start, (size_t)(at - start));
      column += width;
      if (!strchr(" \t,;", *start)) continue;
      rest = at;
      kept = line.length;
    }
    bool splits_word = rest && *at && !strchr(" \t\r\n", *at);
    ARRAY_PUSH(
        arena, lines,
        arena_strndup(arena, text_string(&line), (size_t)(splits_word ? kept : line.length)));
    at = splits_word ? rest : at + (*at == '\n');
  }
  return lines;
}

static TextLines detail_lines(Arena *arena, const Analysis *analysis, TextStyle style,
                              float width) {
  const ProgramRecord *program = analysis->trace->program;
  ProgramVerdict verdict = verdict_of(arena, analysis->trace);
  Text text = {.arena = arena};
  for (int i = 0; i < analysis->warnings.count; i++)
    text_printf(&text, "Warning: %s\n", analysis->warnings.items[i].message);
  const char *sentences[] = {coverage_words(arena, program, verdict), verdict.device};
  for (int i = 0; i < COUNT_OF(sentences); i++)
    if (*sentences[i]) text_printf(&text, "%s\n", sentences[i]);
  for (int i = 0; i < program->notes.count; i++)
    text_printf(&text, "%s\n", program->notes.items[i]);
  if (program->compiler) text_printf(&text, "It was compiled by %s.", program->compiler);
  return paragraph_wrap(arena, fonts_measure, text_string(&text), style.font, style.size, width);
}

static void build_lines(Ui *ui, Rect area, Stage *stage, TextLines lines, TextStyle style) {
  float pitch = paragraph_line_height(style.size);
  int shown = (int)(area.height / pitch);
  area.height = (float)shown * pitch;
  ui_scroll(ui, "printed", area, (float)lines.count * pitch, &stage->program_scroll);
  int first = (int)lroundf(stage->program_scroll / pitch);
  area = rect_inset(area, PAGE_MARGIN, 0);
  for (int i = first; i < lines.count && i < first + shown; i++)
    ui_text(ui, layout_top(&area, pitch), lines.items[i], style);
}

// While a cell is pointed at, its description takes this place.
void program_panel_build_output(Ui *ui, Rect *area, Stage *stage) {
  static const char *const TABS[] = {"Output", "Details"};
  static const Action SWITCH = {"The program's output, or details", "O", "Run"};
  const Analysis *analysis = stage->runs->analyses[0];
  TextStyle style = text_style(FONT_MONO, PRINTED_SIZE, ui->theme->text, ALIGN_LEFT);
  float width = area->width - 2 * PAGE_MARGIN, pitch = paragraph_line_height(TEXT_SMALL);
  TextLines lines = printed_lines(ui->arena, analysis->trace->program,
                                  (int)(width / fonts_measure("0", FONT_MONO, PRINTED_SIZE)) - 1);
  if (stage->program_tab == TAB_DETAILS) {
    style = ui_muted(ui);
    lines = detail_lines(ui->arena, analysis, style, width - 2);
  } else if (!lines.count) {
    style = ui_muted(ui);
    ARRAY_PUSH(ui->arena, lines, "The program printed nothing.");
  }
  int most = int_max(FEWEST_LINES, (int)((0.38F * area->height - TABS_HEIGHT) / pitch));
  Rect foot = layout_bottom(
      area, TABS_HEIGHT + 12 + pitch * (float)int_clamp(lines.count, FEWEST_LINES, most));
  layout_bottom(area, 4);
  Spot spot = pane_spot_of_interest(&stage->panes[0]);
  if (spot.found && side_panel_has_inspector(ui, stage)) {
    side_panel_draw_inspector(ui, foot, analysis, spot);
    return;
  }
  ui_fill(ui, foot, ui->theme->panel);
  ui_fill(ui, layout_top(&foot, 1), ui->theme->border);
  Rect row = rect_inset(layout_top(&foot, TABS_HEIGHT + 4), PAGE_MARGIN, 6);
  Segments tabs = {"program", TABS, COUNT_OF(TABS), &SWITCH};
  if (ui_segments(ui, layout_left(&row, ui_segments_width(ui, tabs)), tabs, &stage->program_tab))
    stage->program_scroll = 0;
  ui_text(ui, row, arena_printf(ui->arena, "exit status %d", analysis->trace->program->status),
          ui_aligned(ui_muted(ui), ALIGN_RIGHT));
  build_lines(ui, foot, stage, lines, style);
}

void program_panel_build(Ui *ui, Rect area, Stage *stage) {
  ui_fill(ui, layout_left(&area, 1), ui->theme->border);
  if (stage_error_at(stage, STAGE_PROGRAM)) {
    build_refusal(ui, area, stage);
    return;
  }
  bool has_room =
      area.height > ROOMY_HEIGHT || stage->figure.overlay || (stage->hidden & PART_CODE);
  VerdictCard verdict = program_panel_verdict(ui->arena, stage->runs->analyses[0]);
  if (stage->hides_outcome)
    layout_top(&area, 12);
  else
    verdict_card_build(ui, &area, verdict.role, verdict.headline, verdict.detail, 2 * LEAST_CODE);
  if (has_room && !(stage->hidden & PART_COUNTERS)) build_counters(ui, &area, stage);
  if (!stage->hides_outcome) program_panel_build_output(ui, &area, stage);
  if (!(stage->hidden & PART_CODE)) side_panel_build_code(ui, area, stage);
}
