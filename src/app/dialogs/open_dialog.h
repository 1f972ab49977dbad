// The Open dialog, for whoever cannot drop a file: a path, over what its folder holds that the
// window can show. The list narrows as a name is typed.
#pragma once

#include "app/ui/ui.h"
#include "editor/text_edit.h"

// A zeroed one is closed.
typedef struct {
  bool open;
  TextEdit path;
  int highlighted;  // -1 for none.
  float scroll;

  // A cache: the names that fit `listed_path`. Those of folders end in a slash.
  Arena *arena;
  const char *listed_path;
  ARRAY(const char *) names;
} OpenDialog;

void open_dialog_open(OpenDialog *dialog, Ui *ui);
void open_dialog_destroy(OpenDialog *dialog);
// The path of the file just chosen, which closes the dialog, or NULL.
const char *open_dialog_build(OpenDialog *dialog, Ui *ui);
