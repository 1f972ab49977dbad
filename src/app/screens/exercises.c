// Exercises: the list, and one of them in the editor. The parts are in app/exercises.
#include "app/exercises/exercises_screen.h"
#include "app/ui/overlays.h"
#include "base/shell.h"

static bool open_screen(void *state, const AppStart *start, Error *error) {
  ExercisesScreen *screen = state;
  screen->arena = arena_new();
  screen->program = start->check.program;
  return exercises_read_list(screen, error) &&
         (!start->exercise || exercises_open_named(screen, start->exercise, error));
}

static void close_screen(void *state) {
  ExercisesScreen *screen = state;
  exercises_show_list(screen);
  arena_free(screen->arena);
}

static void update(Ui *ui, void *state, bool presenting) {
  (void)presenting;
  exercises_update(state, ui);
}

static ScreenWishes build(Ui *ui, void *state, Rect area) {
  ExercisesScreen *screen = state;
  if (screen->open) return exercise_page_build(ui, area, screen);
  exercise_list_build(ui, area, screen);
  return (ScreenWishes){0};
}

static Stage *stage_of(void *state) {
  ExercisesScreen *screen = state;
  bool can_judge = screen->answers && !screen->awaits_answers && !job_error(screen->answers);
  return can_judge ? &screen->bench.stage : NULL;
}

static const char *command(void *state, Arena *arena) {
  const ExerciseEntry *open = ((ExercisesScreen *)state)->open;
  if (!open) return NULL;
  const Exercise *exercise = open->exercise;
  return arena_printf(arena, "upsweep exercise %s",
                      shell_quote(arena, exercise->is_built_in ? exercise->name : exercise->path));
}

static void open_file(void *state, Ui *ui, const char *path) {
  Error error;
  if (!exercises_open_named(state, path, &error)) ui_notify_fault(ui, error.message);
}

// Only a lesson asks for one.
static void open_item(void *state, Ui *ui, const char *item) {
  ExercisesScreen *screen = state;
  Error error;
  screen->came_from_lesson = exercises_open_named(screen, item, &error);
  if (screen->came_from_lesson) return;
  exercises_show_list(screen);
  ui_notify_fault(ui, error.message);
}

static void hide(void *state) {
  editor_pane_save(&((ExercisesScreen *)state)->bench.editor);
}

const Screen EXERCISES_SCREEN = {.name = "exercises",
                                 .title = "Exercises",
                                 .state_size = sizeof(ExercisesScreen),
                                 .open = open_screen,
                                 .close = close_screen,
                                 .build = build,
                                 .update = update,
                                 .stage = stage_of,
                                 .takes_no_numbers = true,
                                 .command = command,
                                 .wants_file = exercises_is_file,
                                 .open_file = open_file,
                                 .open_item = open_item,
                                 .hide = hide};
