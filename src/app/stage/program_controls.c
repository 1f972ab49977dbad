#include "app/stage/program_controls.h"

#include <string.h>

#include "app/stage/option_lists.h"
#include "app/ui/buttons.h"
#include "app/ui/text_field.h"
#include "base/shell.h"
#include "base/text.h"

enum { ARGUMENTS_WIDTH = 240, NARROWEST_HINT = 230 };

// At spaces that are outside quotes, as a shell would, but with nothing expanded.
static NameArray split_words(Arena *arena, const char *text) {
  NameArray words = {0};
  while (*(text += strspn(text, " "))) {
    Text word = {.arena = arena};
    for (char quote = 0; *text && (quote || *text != ' '); text++) {
      if (quote ? *text == quote : *text == '"' || *text == '\'')
        quote = quote ? '\0' : *text;
      else
        text_append_bytes(&word, *text == '\\' && !quote && text[1] ? ++text : text, 1);
    }
    ARRAY_PUSH(arena, words, text_string(&word));
  }
  return words;
}

static const char *joined(Arena *arena, NameArray words) {
  Text text = {.arena = arena};
  for (int i = 0; i < words.count; i++)
    text_printf(&text, "%s%s", i ? " " : "", shell_quote(arena, words.items[i]));
  return text_string(&text);
}

// Half a word could be any size or any file's name, so nothing runs before Enter.
static void build_arguments(Ui *ui, Flow *flow, Stage *stage) {
  static const Action EDIT = {"Edit the program's arguments", "I", "Run"};
  if (!ui_has_focus(ui, "arguments"))
    text_edit_set(&stage->arguments, joined(ui->arena, stage->request.programs[0].arguments));
  Rect area = ui_labelled_place(ui, flow, "arguments", ARGUMENTS_WIDTH);
  TextField field = {"arguments", "For main(); Enter runs it", &EDIT, NULL, false};
  if (!ui_text_field(ui, area, field, &stage->arguments).entered) return;
  for (int side = 0; side < stage->request.side_count; side++) {
    ProgramOptions program = stage->request.programs[side];
    program.arguments = split_words(ui->arena, text_edit_text(&stage->arguments));
    stage_set_program(stage, side, &program);
  }
}

static void build_check_all(Ui *ui, Flow *flow, Stage *stage) {
  static const Action CHECK_ALL = {"Check every block for races", "Shift+K", "Run"};
  bool checks_all = stage->request.programs[0].checks_all;
  Button box = {.label = "Check every block",
                .tip = "Seeks races in every block, however long it takes",
                .action = &CHECK_ALL,
                .look = LOOK_CHECK,
                .on = checks_all};
  if (!ui_button(ui, flow_next(flow, ui_button_width(box), GROUP_GAP), box)) return;
  for (int side = 0; side < stage->request.side_count; side++) {
    ProgramOptions program = stage->request.programs[side];
    program.checks_all = !checks_all;
    stage_set_program(stage, side, &program);
  }
}

void program_controls_build(Ui *ui, Flow *flow, Stage *stage) {
  static const Action AGAIN = {"Run the program again", "R", "Run"};
  build_arguments(ui, flow, stage);
  build_check_all(ui, flow, stage);
  option_lists_build_one(ui, flow, stage, "drop-barrier");
  if (stage->request.options.drop_barrier || stage->request.options.schedule)
    option_lists_build_one(ui, flow, stage, "schedule");
  if (stage->request.side_count > 1 || stage->request.options.processors)
    option_lists_build_one(ui, flow, stage, "processors");
  if (stage->figure.overlay || stage->request.options.toy.warp)
    option_lists_build_one(ui, flow, stage, "warp");
  if (stage->figure.overlay == OVERLAY_BANKS || stage->request.options.toy.banks)
    option_lists_build_one(ui, flow, stage, "banks");
  Button again = {.label = "Run again", .action = &AGAIN};
  if (ui_button(ui, flow_next(flow, ui_button_width(again), GROUP_GAP), again))
    stage_rerun(stage, STAGE_PROGRAM);
  float room = flow->area.width - flow->used_width - GROUP_GAP - 1;
  if (room > NARROWEST_HINT)
    ui_text(ui, flow_next(flow, room, GROUP_GAP), "Each save compiles and runs it again.",
            ui_muted(ui));
}
