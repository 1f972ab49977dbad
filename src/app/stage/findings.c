#include "app/stage/findings.h"

#include "figure/fault_sites.h"

void findings_show(Stage *stage, int side, int number) {
  const Analysis *analysis = analysis_with_focus(stage->runs->analyses[side], number);
  int step = fault_sites_step(analysis, &analysis->findings.items[number - 1]);
  int frame = step < 0 ? stage->playback.frame : 0;
  while (frame + 1 < stage->playback.count && runs_step(stage->runs, frame, side) < step) frame++;
  playback_jump(&stage->playback, frame);
  stage->figure.finding = number;
  stage->finding_side = side;
  stage->finding_frame = stage->playback.frame + 1;
}

int findings_in_focus(Stage *stage, int side) {
  if (stage->finding_frame && stage->finding_frame != stage->playback.frame + 1)
    stage->figure.finding = stage->finding_frame = stage->finding_side = 0;
  return side == stage->finding_side ? stage->figure.finding : 0;
}

// Each side's findings follow those of the side before.
void findings_read_keys(Ui *ui, Stage *stage) {
  static const Action NEXT = {"Next finding", "F", "Figure"};
  static const Action PREVIOUS = {"Previous finding", "Shift+F", "Figure"};
  const RunSet *runs = stage->runs;
  if (!runs) return;
  int before[MAX_SIDES + 1] = {0};
  for (int side = 0; side < runs->side_count; side++)
    before[side + 1] = before[side] + runs->analyses[side]->findings.count;
  int count = before[runs->side_count];
  int move = count ? ui_action(ui, &NEXT) - ui_action(ui, &PREVIOUS) : 0;
  if (!move) return;
  int current = findings_in_focus(stage, stage->finding_side);
  int index = current ? current - 1 + before[stage->finding_side] + move : move > 0 ? 0 : -1;
  index = (index + count) % count;
  int side = 0;
  while (index >= before[side + 1]) side++;
  findings_show(stage, side, 1 + index - before[side]);
}
