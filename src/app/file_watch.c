#include "app/file_watch.h"

static const double LOOK_EVERY = 0.15;

void file_watch_start(FileWatch *watch, const char *path) {
  if (stat(path, &watch->seen) != 0) watch->seen = (struct stat){0};
}

bool file_watch_changed(FileWatch *watch, Ui *ui, const char *path) {
  struct stat before = watch->seen;
  if (ui->now >= watch->next_look) {
    watch->next_look = ui->now + LOOK_EVERY;
    file_watch_start(watch, path);
  }
  ui_wake_in(ui, watch->next_look - ui->now);
  const struct stat *now = &watch->seen;
  return now->st_ino != before.st_ino || now->st_size != before.st_size ||
         now->st_mtim.tv_sec != before.st_mtim.tv_sec ||
         now->st_mtim.tv_nsec != before.st_mtim.tv_nsec;
}
