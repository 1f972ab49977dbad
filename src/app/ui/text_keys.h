// The keys that a field and the code editor share: typing, erasing, moving along the text,
// selecting, the clipboard and undo.
#pragma once

#include "app/ui/ui.h"
#include "editor/text_edit.h"

// Returns false if the text would be too long.
typedef bool (*TextInsert)(TextEdit *edit, const char *text);

// For the widget that has the focus.
void text_keys_read(Ui *ui, TextEdit *edit, TextInsert type, TextInsert paste);
// Tells the user if a change did not fit.
void text_keys_report(Ui *ui, bool fitted);
