#include "app/text_size.h"

#include "base/integers.h"

enum { SMALLEST = -3, LARGEST = 6 };

void text_size_read_keys(Ui *ui, int *steps) {
  static const Action LARGER = {"Larger text", "Ctrl++ Ctrl+=", "Window"};
  static const Action SMALLER = {"Smaller text", "Ctrl+-", "Window"};
  static const Action USUAL = {"Usual text size", "Ctrl+0", "Window"};
  int wanted = *steps + ui_action(ui, &LARGER) - ui_action(ui, &SMALLER);
  *steps = ui_action(ui, &USUAL) ? 0 : int_clamp(wanted, SMALLEST, LARGEST);
}
