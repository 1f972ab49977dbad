#include "app/lessons/carrying.h"

#include <string.h>

#include "app/paths.h"
#include "app/ui/overlays.h"
#include "base/ending.h"
#include "base/file.h"
#include "base/platform/host.h"
#include "base/text.h"

// A browser calls a second download "upsweep-progress (1).json".
bool carrying_names_file(const char *path) {
  return has_ending(path, ".json") && strstr(file_base_name(path), "progress");
}

void carrying_save(Ui *ui, Study *study) {
  const char *path =
      arena_printf(ui->arena, "%supsweep-progress.json", paths_usual_folder(ui->arena));
  Error error = {0};
  if (!study_copy_to(study, path, &error)) {
    ui_notify_fault(ui, error.message);
    return;
  }
  ui_notify(ui, arena_printf(ui->arena, "%s %s. Drop it on upsweep anywhere else to go on there.",
                             host_is_browser() ? "Downloaded" : "Wrote", path));
}

void carrying_take(Ui *ui, Study *study, const char *path) {
  Error error = {0};
  if (study_take_from(study, path, &error))
    ui_notify(ui, arena_printf(ui->arena, "Added the progress in %s to what was here.",
                               file_base_name(path)));
  else
    ui_notify_fault(ui, error.message);
}
