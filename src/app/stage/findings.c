#include "app/stage/findings.h"

#include "figure/fault_sites.h"

void findings_show(Stage *stage, int side, int number) {
  const Analysis *analysis = stage->runs->analyses[side];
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

// The second side's findings follow the first's.
void findings_read_keys(Ui *ui, Stage *stage) {
  static const Action NEXT = {"Next finding", "F", "Figure"};
  static const Action PREVIOUS = {"Previous finding", "Shift+F", "Figure"};
  const RunSet *runs = stage->runs;
  if (!runs) return;
  int on_left = runs->analyses[0]->findings.count;
  int count = on_left + (runs->comparison ? runs->analyses[1]->findings.count : 0);
  int move = count ? ui_action(ui, &NEXT) - ui_action(ui, &PREVIOUS) : 0;
  if (!move) return;
  int current = findings_in_focus(stage, stage->finding_side);
  int index = current ? current - 1 + on_left * stage->finding_side + move : move > 0 ? 0 : -1;
  index = (index + count) % count;
  findings_show(stage, index >= on_left, 1 + (index < on_left ? index : index - on_left));
}
