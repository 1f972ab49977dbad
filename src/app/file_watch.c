#include "app/file_watch.h"
#include <string.h>

static const double LOOK_EVERY = 0.15;

void file_watch_start(FileWatch *watch, const char *path) {
  watch->seen = path_stamp(path);
}

bool file_watch_changed(FileWatch *watch, Ui *ui, const char *path) {
  PathStamp before = watch->seen;
  if (ui->now >= watch->next_look) {
    watch->next_look = ui->now + LOOK_EVERY;
    file_watch_start(watch, path);
  }
  ui_wake_in(ui, watch->next_look - ui->now);
  return memcmp(&watch->seen, &before, sizeof before) != 0;
}
