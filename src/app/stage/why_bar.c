#include "app/stage/why_bar.h"

#include <limits.h>

#include "app/stage/findings.h"
#include "app/ui/buttons.h"

enum { BAR_GAP = 5 };

// Pressed again, it goes back to the wrong cell.
static void build_question(Ui *ui, Rect *row, Stage *stage) {
  static const Action WHY = {"Go to the first step that went wrong", "Shift+Y", "Figure"};
  const FindingArray *findings = &stage->runs->analyses[0]->findings;
  bool is_asked = findings_in_focus(stage, 0) > findings->count;
  Button button = {.name = "why",
                   .label = "Why is this cell wrong?",
                   .action = &WHY,
                   .on = is_asked,
                   .look = is_asked ? LOOK_PLAIN : LOOK_PRIMARY};
  if (!ui_button_left(ui, row, button)) return;
  int wrong = 0;
  while (findings->items[wrong].kind != FINDING_WRONG_RESULT) wrong++;
  findings_show(stage, 0, 1 + (is_asked ? wrong : findings->count));
}

static void build_offer(Ui *ui, Rect *row, Stage *stage) {
  SmallerCase smaller = stage->runs->smaller;
  const char *blocks = !smaller.block
                           ? ""
                           : arena_printf(ui->arena, ", %s of %d",
                                          smaller.is_tile ? "tiles" : "blocks", smaller.block);
  Button button = {.name = "smallest",
                   .label = arena_printf(ui->arena, "Try n = %d%s", smaller.n, blocks),
                   .tip = "The smallest case that still fails, which is easier to read"};
  if (!ui_button_left(ui, row, button)) return;
  RunRequest request = stage->request;
  request.options = smaller_options(&request.options, smaller);
  // A check finds its smallest failing input by itself.
  if (stage->start) request.options.n = 0;
  stage_show(stage, &request, INT_MAX);
}

// The search leaves a note of how it went, unless the program has no fault.
static bool was_sought(const RunSet *runs) {
  const ProgramRecord *program = runs->analyses[0]->trace->program;
  return request_is_program(&runs->request, 0) && runs->request.programs[0].seeks_smallest &&
         runs->analyses[0]->findings.count && program && program->notes.count;
}

// Pressed again, it goes back to the program as it is written.
static void build_search(Ui *ui, Rect *row, Stage *stage) {
  ProgramOptions program = stage->runs->request.programs[0];
  const Trace *trace = stage->runs->analyses[0]->trace;
  Button button = {
      .name = "smallest", .label = "Smallest failing case", .on = program.seeks_smallest};
  if (!program.seeks_smallest) {
    button.tip =
        arena_printf(ui->arena, "Lower %s for as long as the fault stays. Your file is not changed",
                     stage->runs->size_names);
  } else {
    Button told = button;
    told.label = trace->run.setting ? arena_printf(ui->arena, "Smallest: %s", trace->run.setting)
                                    : "No smaller case found";
    if (ui_button_width(told) <= row->width) button = told;
    button.tip = ARRAY_LAST(trace->program->notes);
  }
  if (!ui_button_left(ui, row, button)) return;
  program.seeks_smallest = !program.seeks_smallest;
  stage_set_program(stage, 0, &program);
  stage->wanted_frame = INT_MAX;
}

void why_bar_build(Ui *ui, Rect *area, Stage *stage) {
  const RunSet *runs = stage->runs;
  bool has_cause = runs->analyses[0]->explained;
  bool has_search = runs->size_names || was_sought(runs);
  if (!has_cause && !runs->smaller.n && !has_search) return;
  Rect row = layout_bottom(area, CONTROL_HEIGHT);
  layout_bottom(area, BAR_GAP);
  if (has_cause) build_question(ui, &row, stage);
  if (runs->smaller.n) build_offer(ui, &row, stage);
  if (has_search) build_search(ui, &row, stage);
}
