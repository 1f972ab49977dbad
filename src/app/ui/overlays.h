// What floats over the page: tips, complaints about an entry and notices.
#pragma once

#include "app/ui/draw.h"

// Shown once the pointer or the keyboard has rested on the widget. Either of `text` and `action`
// may be NULL; the action gives the keys, and the text if there is none.
void ui_tip(Ui *ui, Touch touch, const char *text, const Action *action);
// Shown at once, beside `anchor`. `detail` may be NULL.
void ui_callout(Ui *ui, Rect anchor, const char *text, const char *detail);
// What is wrong with an entry, hung from its control. It moves nothing else.
void ui_complaint(Ui *ui, Rect control, const char *message);

// A message at the foot of the window for a few seconds. It replaces the last one.
void ui_notify(Ui *ui, const char *message);
void ui_notify_fault(Ui *ui, const char *message);
void ui_withdraw_notice(Ui *ui, const char *message);  // If that is the one on show.
void ui_show_notice(Ui *ui);

// A bar for work that is `fraction` done; it sweeps before the first report and after the last.
void ui_progress_bar(Ui *ui, Rect area, double fraction);
