// An open exercise: the task over the editor, and beside them the verdict over the figure.
#include "app/exercises/exercises_screen.h"
#include "app/exercises/passed.h"
#include "app/paths.h"
#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "app/ui/platform/clipboard.h"
#include "base/platform/host.h"
#include "base/shell.h"
#include "base/text.h"
#include "figure/paragraph.h"

static const float TASK_SHARE = 0.42F;
enum { HEAD_HEIGHT = 48, TOOLS_HEIGHT = 40, TOOL_HEIGHT = 28, TITLE_SIZE = 18, ROOMY_WIDTH = 560 };

typedef enum { GO_NOWHERE, GO_TO_LIST, GO_TO_LESSON, GO_TO_NEXT } Departure;

static Departure build_head(Ui *ui, Rect row, const ExercisesScreen *screen) {
  static const Action LIST = {"All the exercises", "Ctrl+L", "Exercise"};
  static const Action LESSON = {"Back to the lesson", "Ctrl+B", "Exercise"};
  const ExerciseEntry *entry = screen->open;
  ui_fill(ui, row, ui->theme->panel);
  row = rect_inset(row, CONTROL_GAP, 0);
  Departure departure = GO_NOWHERE;
  if (ui_button_left(ui, &row, (Button){.icon = ICON_LIST, .action = &LIST, .look = LOOK_QUIET}))
    departure = GO_TO_LIST;
  layout_right(&row, 4);
  Button back = {
      .name = "back to lesson",
      .action = &LESSON,
      .label = !screen->came_from_lesson && entry->lesson
                   ? arena_printf(ui->arena, "Lesson %d", entry->lesson->number)
               : row.width < ROOMY_WIDTH ? "Lesson"
                                         : "Back to the lesson",
      .tip = screen->came_from_lesson || !entry->lesson ? NULL : entry->lesson->title,
      .look = screen->came_from_lesson && screen->is_passing ? LOOK_PRIMARY : LOOK_PLAIN};
  if ((screen->came_from_lesson || entry->lesson) && ui_button_right(ui, &row, back))
    departure = GO_TO_LESSON;
  const Shades *right = ui_role(ui, COLOR_RIGHT);
  TextStyle label = text_style(FONT_BOLD, 12, right->text, ALIGN_CENTER);
  if (passed_has(exercises_key(ui->arena, entry->exercise))) {
    float width = ui_text_width("Passed", label) + 18;
    Rect pill = layout_center(layout_right(&row, width + CONTROL_GAP), width, 22);
    scene_rect(ui->scene, pill, 11, right->tint, NO_STROKE);
    ui_text(ui, pill, "Passed", label);
  }
  paragraph_draw_fitted(ui->scene, rect_inset(row, 2, 4), entry->exercise->title,
                        text_style(FONT_BOLD, TITLE_SIZE, ui->theme->text, ALIGN_LEFT));
  return departure;
}

static bool build_tool(Ui *ui, Rect *row, Rect (*cut)(Rect *, float), Button button) {
  Rect area = cut(row, ui_button_width(button) - 8);
  cut(row, 4);
  return ui_button(ui, layout_center(area, area.width, TOOL_HEIGHT), button);
}

static void build_hint_button(Ui *ui, Rect *row, ExercisesScreen *screen) {
  static const Action HINT = {"Show a hint", "Ctrl+H", "Exercise"};
  ExerciseEntry *entry = screen->open;
  int count = entry->exercise->hints.count, shown = entry->hints_shown;
  Button hint = {.name = "hint",
                 .action = &HINT,
                 .disabled = shown == count,
                 .label = shown == count
                              ? "No more hints"
                              : arena_printf(ui->arena, "Hint %d of %d", shown + 1, count)};
  if (!count || !build_tool(ui, row, layout_left, hint)) return;
  entry->hints_shown++;
  screen->hides_task = false;
  screen->task_scroll = INFINITY;
}

// Returns whether the next exercise is wanted.
static bool build_tools(Ui *ui, Rect row, ExercisesScreen *screen) {
  static const Action TASK = {"Hide or show the task", "Ctrl+T", "Exercise"};
  static const Action NEXT = {"The next exercise to do", "Ctrl+N", "Exercise"};
  ui_fill(ui, row, ui->theme->panel);
  ui_fill(ui, layout_bottom(&row, 1), ui->theme->border);
  row = rect_inset(row, PAGE_MARGIN - 8, 0);
  layout_left(&row, 8);
  build_hint_button(ui, &row, screen);
  if (host_is_browser()) return false;
  Button task = {.name = "task",
                 .label = screen->hides_task ? "Show task" : "Hide task",
                 .action = &TASK,
                 .look = LOOK_QUIET};
  if (build_tool(ui, &row, layout_left, task)) screen->hides_task = !screen->hides_task;
  const char *starter = screen->open->exercise->starter.text;
  Button reset = {.label = "Start again",
                  .look = LOOK_QUIET,
                  .tip = "Puts the starter back. Your version is kept",
                  .disabled = text_equal(editor_pane_text(&screen->bench.editor), starter)};
  if (build_tool(ui, &row, layout_left, reset))
    editor_pane_reset(&screen->bench.editor, ui, starter);
  Button next = {.name = "next exercise",
                 .label = row.width < 130 ? "Next" : "Next exercise",
                 .action = &NEXT,
                 .look = screen->came_from_lesson ? LOOK_PLAIN : LOOK_PRIMARY};
  return screen->is_passing && screen->open != &screen->own &&
         build_tool(ui, &row, layout_right, next);
}

static void build_starter_download(Ui *ui, Rect area, const Exercise *exercise) {
  verdict_card_build(ui, &area, COLOR_HIGHLIGHT,
                     "A browser has no CUDA compiler, so your code cannot be run here.",
                     "Download the starter, and write and check it in the desktop app.", 0);
  area = rect_inset(area, PAGE_MARGIN - 8, 0);
  Rect row = layout_top(&area, CONTROL_HEIGHT);
  if (ui_button_left(ui, &row, (Button){.label = "Download the starter", .look = LOOK_PRIMARY}))
    editor_pane_download(ui, arena_printf(ui->arena, "%s.cu", exercise->name),
                         exercise->starter.text);
  layout_top(&area, GROUP_GAP);
  ProseSpan code = {.text = exercise->starter.text, .font = FONT_MONO};
  ProseBlock listing = {.spans = {&code, 1, 1}, .listing = true};
  prose_draw(ui->scene, ui->theme, area, &(Prose){&listing, 1, 1},
             (ProseStyle){.size = TEXT_BODY, .color = ui->theme->text});
}

static void build_starter_offer(Ui *ui, Rect area, ExercisesScreen *screen) {
  const Exercise *exercise = screen->open->exercise;
  EditorPane *editor = &screen->bench.editor;
  const char *words =
      arena_printf(ui->arena,
                   "You can still write it. The starter file is %s, and what you type is saved "
                   "there. On a machine with a compiler, this checks it:",
                   paths_abbreviate(ui->arena, editor->document.path));
  area = rect_inset(area, PAGE_MARGIN + 4, CONTROL_GAP);
  area.y += paragraph_draw(ui->scene, area, words,
                           text_style(FONT_REGULAR, TEXT_BODY, ui->theme->text, ALIGN_LEFT)) +
            CONTROL_GAP;
  const char *command =
      arena_printf(ui->arena, "upsweep exercise %s %s",
                   shell_quote(ui->arena, exercise->is_built_in ? exercise->name
                                                                : file_base_name(exercise->path)),
                   shell_quote(ui->arena, file_base_name(editor->document.path)));
  area.y += paragraph_draw(ui->scene, area, command,
                           text_style(FONT_MONO, TEXT_SMALL, ui->theme->text, ALIGN_LEFT)) +
            GROUP_GAP;
  Rect row = layout_top(&area, CONTROL_HEIGHT);
  editor->wants_run |= ui_button_left(ui, &row, (Button){.label = "Look for a compiler again"});
  if (!ui_button_left(ui, &row, (Button){.label = "Copy the code"})) return;
  clipboard_set(editor_pane_text(editor));
  ui_notify(ui, "Copied the code.");
}

static void build_result(Ui *ui, Rect area, ExercisesScreen *screen) {
  const Judgement *judgement = exercises_judgement(screen);
  workbench_build_verdict(ui, &area, &screen->bench);
  const char *title = !judgement ? ""
                                 : arena_printf(ui->arena,
                                                judgement->kind == JUDGED_PASSED
                                                    ? "One of the cases: %s"
                                                    : "The smallest case that fails: %s",
                                                judgement->case_label);
  if (screen->lacks_compiler)
    build_starter_offer(ui, area, screen);
  else
    workbench_build_figure(ui, area, &screen->bench, title);
}

static ScreenWishes depart(Ui *ui, ExercisesScreen *screen, Departure departure) {
  if (departure == GO_TO_LESSON)
    return (ScreenWishes){.screen = "lessons",
                          .item = screen->came_from_lesson ? NULL : screen->open->lesson->name};
  int next = departure == GO_TO_NEXT ? exercises_next_to_do(screen, screen->chosen + 1) : -1;
  Error error;
  if (next >= 0 && !exercises_open(screen, &screen->entries.items[next], &error))
    ui_notify_fault(ui, error.message);
  if (next < 0 && departure) exercises_show_list(screen);
  return (ScreenWishes){0};
}

ScreenWishes exercise_page_build(Ui *ui, Rect area, ExercisesScreen *screen) {
  Workbench *bench = &screen->bench;
  exercises_take_failure(screen);
  if (workbench_build_threads(ui, area, bench)) return (ScreenWishes){0};
  Rect side = workbench_split(ui, &area, bench);
  Departure departure = build_head(ui, layout_top(&side, HEAD_HEIGHT), screen);
  float tallest = host_is_browser() ? side.height - TOOLS_HEIGHT : TASK_SHARE * side.height;
  if (!screen->hides_task) exercise_task_build(ui, &side, tallest, screen);
  if (build_tools(ui, layout_top(&side, TOOLS_HEIGHT), screen)) departure = GO_TO_NEXT;
  if (host_is_browser()) {
    build_starter_download(ui, area, screen->open->exercise);
    return depart(ui, screen, departure);
  }
  Rect foot = layout_bottom(&side, EDITOR_FOOT_HEIGHT);
  workbench_build_editor(ui, side, bench);
  editor_pane_build_foot(ui, foot, &bench->editor);
  build_result(ui, area, screen);
  return depart(ui, screen, departure);
}
