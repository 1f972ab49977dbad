#include "app/screens/stage_screen.h"

#include <string.h>

#include "app/stage/layouts.h"
#include "app/ui/overlays.h"
#include "base/file.h"
#include "trace/source.h"

bool stage_screen_open(Stage *stage, const AppStart *start, const RunOptions *examples, int count,
                       Error *error) {
  RunRequest request;
  bool is_given = start->run_count > 0 && (start->run_count > 1) == (count > 1);
  if (!request_from_options(is_given ? start->runs : examples, is_given ? start->run_count : count,
                            &request, error))
    return false;
  if (start->request) request = *start->request;
  request.options.backend = start->runs[0].backend;
  request.upsweep = start->check.program;
  request.saved_path = start->saved_run;
  stage->figure = start->window.figure;
  stage_show(stage, &request, start->window.step);
  return true;
}

void stage_screen_close(void *state) {
  stage_destroy(state);
}

ScreenWishes stage_screen_build(Ui *ui, void *state, Rect area) {
  stage_build(ui, area, state, STAGE_EVERYTHING);
  return (ScreenWishes){0};
}

Stage *stage_screen_stage(void *state) {
  return state;
}

bool stage_screen_is_program(const char *path) {
  enum { LARGEST_SOURCE = 16 << 20 };
  Arena *arena = arena_new();
  FileContents contents;
  bool is_program = program_is_source(path) &&
                    file_read_plain(arena, path, LARGEST_SOURCE, &contents, &(Error){0}) &&
                    source_has_main(contents.bytes) && !strstr(contents.bytes, "// upsweep check ");
  arena_free(arena);
  return is_program;
}

void stage_screen_open_file(void *state, Ui *ui, const char *path) {
  (void)ui;
  stage_open_file(state, path);
}
