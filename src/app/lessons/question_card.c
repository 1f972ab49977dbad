// A page's question: its prompt, the means to answer it, and then the verdict.
#include "analysis/describe.h"
#include "app/lessons/lessons_screen.h"
#include "app/ui/buttons.h"
#include "app/ui/links.h"
#include "app/ui/overlays.h"
#include "app/ui/text_field.h"
#include "base/text.h"
#include "figure/paragraph.h"
#include "lesson/another.h"

static const Action ANSWER = {"Answer the question", "A Return", "Lessons"};
static const Action CHECK = {"Check the answer", "Ctrl+Return", "Lessons"};
static const Action REVEAL = {"Show the answer", "Shift+A", "Lessons"};
static const Action ANOTHER = {"Ask again, on new numbers if it can", "A", "Lessons"};

// Things set one under another.
typedef struct {
  Ui *ui;
  LessonsScreen *screen;
  PageState *state;
  Rect rest;
  float size;
} CardColumn;

static Rect take(CardColumn *column, float height) {
  Rect row = {column->rest.x, column->rest.y, column->rest.width, height};
  column->rest.y += roundf(height + 0.55F * column->size);
  return row;
}

static void add_words(CardColumn *column, const char *text, Font font, float scale, Color color) {
  if (!text) return;
  TextStyle style = text_style(font, roundf(scale * column->size), color, ALIGN_LEFT);
  take(column, paragraph_draw(column->ui->scene, column->rest, text, style));
}

static void add_prose(CardColumn *column, const Prose *prose) {
  const Theme *theme = column->ui->theme;
  ProseStyle style = {column->state->values, column->size, theme->text};
  int first_shape = column->ui->scene->shapes.count;
  if (prose->count) take(column, prose_draw(column->ui->scene, theme, column->rest, prose, style));
  terms_mark(column->ui, &column->screen->terms, first_shape);
  ui_links(column->ui, first_shape);
}

// The end of the card is brought into sight whenever there is something to do or read there.
static void scroll_to_end(CardColumn *column) {
  column->screen->scroll = INFINITY;
}

static void check(CardColumn *column) {
  lessons_check(column->screen, column->ui->now);
  if (column->state->verdict || column->state->view->quiz.form == ANSWER_CHOICE)
    ui_focus(column->ui, NULL);
  scroll_to_end(column);
}

static bool build_check_button(Ui *ui, Rect *row) {
  return ui_button_right(ui, row,
                         (Button){.label = "Check", .action = &CHECK, .look = LOOK_PRIMARY});
}

static void build_field(CardColumn *column) {
  static const Action BEGIN = {"Or just type the answer", TYPING_NUMBERS, NULL};
  Ui *ui = column->ui;
  PageState *state = column->state;
  Rect row = take(column, CONTROL_HEIGHT);
  bool pressed = build_check_button(ui, &row), had_focus = ui_has_focus(ui, "answer");
  if (ui_action(ui, &BEGIN)) {
    text_edit_set(&state->typed, ui->input.text);
    ui_field_resume(ui, "answer", &state->typed);
    state->complaint.kind = ERROR_NONE;
  }
  TextField field = {"answer", "Your answer", &ANSWER,
                     .error = state->complaint.kind ? &state->complaint : NULL};
  TextFieldResult result = ui_text_field(ui, row, field, &state->typed);
  if (!had_focus && ui_has_focus(ui, "answer")) scroll_to_end(column);
  if (result.changed) state->complaint.kind = ERROR_NONE;
  if (!pressed && !result.entered) return;
  check(column);
  if (!state->verdict) ui_focus(ui, "answer");
  // The second try is typed over the first.
  if (state->missed && !state->complaint.kind) text_edit_select_all(&state->typed);
}

static void build_picking(CardColumn *column) {
  Ui *ui = column->ui;
  int count = column->state->answer.picked.count;
  if (!column->state->missed)
    add_words(
        column,
        "Click them in the figure. Or press A, then the arrows and Enter, and Ctrl Enter to check.",
        FONT_REGULAR, 0.88F, ui->theme->text_muted);
  Rect row = take(column, CONTROL_HEIGHT);
  if (ui_action(ui, &ANSWER)) {
    ui_focus(ui, "figure");
    scroll_to_end(column);
  }
  if (build_check_button(ui, &row)) check(column);
  ui_text(ui, row,
          arena_printf(ui->arena, "%s picked",
                       text_capitalized(ui->arena, text_count(ui->arena, count, "cell"))),
          ui_body(ui));
}

static const Action *choice_action(Ui *ui, int index) {
  Action action = {"Choose an answer by its number", arena_printf(ui->arena, "%d", index + 1),
                   index ? NULL : "Lessons"};
  return arena_copy(ui->arena, &action, sizeof action);
}

// One of the author's own, which may be a sentence. Once the question is closed it has its
// feedback. Returns whether it was chosen.
static bool build_own_choice(CardColumn *column, int index) {
  Ui *ui = column->ui;
  const PageState *state = column->state;
  const QuizChoice *choice = &state->view->quiz.choices.items[index];
  bool is_missed = state->missed && state->missed->choice == index;
  bool is_open = !state->verdict && !is_missed, is_right = state->verdict && choice->right;
  bool was_picked =
      is_missed || (state->verdict && !state->revealed && state->answer.choice == index);
  const Shades *shades =
      is_right || was_picked ? ui_role(ui, is_right ? COLOR_RIGHT : COLOR_FAULT) : NULL;
  float padding = roundf(0.45F * column->size);
  int box = ui->scene->shapes.count;
  scene_rect(ui->scene, rect_inset(column->rest, 0.5F, -1), CORNER_RADIUS,
             shades ? shades->wash : ui->theme->surface,
             stroke_solid(shades ? shades->strong : ui->theme->border_strong, 1));
  CardColumn inner = *column;
  inner.rest = rect_inset(column->rest, padding, padding);
  Rect label = layout_left(&inner.rest, roundf(1.5F * column->size));
  Point middle = {label.x + 0.5F * column->size, label.y + 0.74F * column->size};
  if (shades)
    ui_icon(ui, is_right ? ICON_CHECK : ICON_CLOSE, middle, shades->text);
  else
    scene_text(ui->scene, (Point){middle.x, text_baseline(middle.y, column->size)},
               arena_printf(ui->arena, "%d", index + 1),
               text_style(FONT_BOLD, column->size, ui->theme->text_muted, ALIGN_CENTER));
  ProseStyle style = {state->values, column->size, ui->theme->text};
  inner.rest.y +=
      fmaxf(column->size, prose_draw(ui->scene, ui->theme, inner.rest, choice->prose, style));
  style = (ProseStyle){state->values, roundf(0.92F * column->size), ui->theme->text_muted};
  if (state->verdict)
    inner.rest.y += prose_draw(ui->scene, ui->theme, inner.rest, choice->feedback, style);
  Rect area = take(column, roundf(inner.rest.y + padding - column->rest.y));
  ui->scene->shapes.items[box].bounds = rect_inset(area, 0.5F, 0.5F);
  if (!is_open) {
    ui_links(ui, box);
    return false;
  }
  Touch touch = ui_touch(ui, arena_printf(ui->arena, "choice:%s", choice->text), area,
                         TOUCH_TAB | TOUCH_HAND);
  if (touch.hovered) ui->scene->shapes.items[box].fill = ui->theme->hover;
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  return ui_activated(ui, touch) || ui_action(ui, choice_action(ui, index));
}

static void build_choices(CardColumn *column) {
  Ui *ui = column->ui;
  const Quiz *quiz = &column->state->view->quiz;
  Flow flow = {.area = column->rest};
  int chosen = -1;
  for (int i = 0; i < quiz->choices.count; i++) {
    const char *text = quiz->choices.items[i].text;
    if (quiz->choices.items[i].prose) {
      if (build_own_choice(column, i)) chosen = i;
      continue;
    }
    Button button = {.name = arena_printf(ui->arena, "choice:%s", text),
                     .label = arena_printf(ui->arena, "%d   %s", i + 1, text),
                     .action = choice_action(ui, i),
                     .disabled = column->state->missed && column->state->missed->choice == i};
    if (ui_button(ui,
                  flow_next(&flow, fminf(ui_button_width(button), flow.area.width), CONTROL_GAP),
                  button))
      chosen = i;
  }
  if (!quiz->choices.items->prose) take(column, flow_height(&flow));
  if (ui_action(ui, &ANSWER)) {
    int first = column->state->missed && column->state->missed->choice == 0;
    ui_focus(ui, arena_printf(ui->arena, "choice:%s", quiz->choices.items[first].text));
    scroll_to_end(column);
  }
  if (chosen < 0) return;
  column->state->answer.choice = chosen;
  check(column);
}

// The bar goes beside the words once their height is known.
static void build_hint(CardColumn *column) {
  Ui *ui = column->ui;
  const HintGiven *hint = &column->state->hint;
  const Shades *shades = ui_role(ui, COLOR_HIGHLIGHT);
  CardColumn inner = *column;
  layout_left(&inner.rest, roundf(0.8F * column->size));
  add_words(&inner, "Not yet. Try once more.", FONT_BOLD, 1, shades->text);
  inner.rest.y -= roundf(0.35F * column->size);
  add_words(&inner, hint->mistake, FONT_REGULAR, 1, ui->theme->text);
  add_prose(&inner, &hint->advice);
  Rect bar = take(column, inner.rest.y - column->rest.y - roundf(0.55F * column->size));
  bar.width = 3;
  scene_rect(ui->scene, bar, 1.5F, shades->strong, NO_STROKE);
}

static void build_asking(CardColumn *column) {
  Ui *ui = column->ui;
  PageState *state = column->state;
  const Quiz *quiz = &state->view->quiz;
  bool is_hint = quiz->form == ANSWER_NUMBERS;
  add_words(column, quiz->clue, FONT_REGULAR, is_hint ? 0.88F : 1,
            is_hint ? ui->theme->text_muted : ui->theme->text);
  if (state->missed) build_hint(column);
  if (quiz->form == ANSWER_NUMBERS) build_field(column);
  if (quiz->form == ANSWER_CELLS) build_picking(column);
  if (quiz->form == ANSWER_CHOICE) build_choices(column);
  if (state->complaint.kind)
    add_words(column, text_capitalized(ui->arena, state->complaint.message), FONT_MEDIUM, 0.88F,
              ui_role(ui, COLOR_FAULT)->text);
}

static const char *describe_attempt(Ui *ui, const PageState *state) {
  const Quiz *quiz = &state->view->quiz;
  if (state->revealed) return NULL;
  if (state->verdict->right) return state->missed ? "Right, on the second try." : "Right.";
  if (quiz->form == ANSWER_CELLS || state->page->question.choices.count) return "Not quite.";
  const char *given = quiz->form == ANSWER_CHOICE ? quiz->choices.items[state->answer.choice].text
                                                  : state->answer.typed;
  return arena_printf(ui->arena, "Not quite: you said %.60s.", given);
}

static void build_verdict(CardColumn *column) {
  Ui *ui = column->ui;
  const PageState *state = column->state;
  const char *attempt = describe_attempt(ui, state);
  add_words(column, attempt, FONT_BOLD, 1,
            ui_role(ui, state->verdict->right ? COLOR_RIGHT : COLOR_FAULT)->text);
  int own_choices = state->page->question.choices.count;
  for (int i = 0; i < own_choices; i++) build_own_choice(column, i);
  if (attempt && !own_choices) column->rest.y -= roundf(0.35F * column->size);
  if (!own_choices) add_words(column, state->verdict->message, FONT_MEDIUM, 1, ui->theme->text);
  Prose explanation = page_state_explanation(state);
  add_prose(column, &explanation);
}

static void build_heading(CardColumn *column) {
  Ui *ui = column->ui;
  PageState *state = column->state;
  Rect row = take(column, 22);
  Rect rest = row;
  TextStyle style = text_style(FONT_BOLD, roundf(0.9F * column->size),
                               ui_role(ui, COLOR_DOWN_SWEEP)->text, ALIGN_LEFT);
  layout_left(&rest, ui_text(ui, row, state->view ? state->view->quiz.label : "Question", style));
  if ((!state->verdict || state->recalled) &&
      study_get(column->screen->study, state->lesson, STUDY_RIGHT, state->page->title)) {
    Rect tick = layout_left(&rest, 26);
    ui_icon(ui, ICON_CHECK, rect_center(tick), ui_role(ui, COLOR_RIGHT)->strong);
    ui_tip(ui, ui_touch(ui, "answered before", tick, 0), "You have got this one right before",
           NULL);
  }
  bool varies = another_exists(state->page);
  if (!state->view || (state->verdict && !varies && !state->recalled)) return;
  Button button = state->verdict
                      ? (Button){.label = varies ? "Another one" : "Ask again", .action = &ANOTHER}
                      : (Button){.label = "Show me", .action = &REVEAL, .look = LOOK_QUIET};
  if (!state->verdict) row.width += 10;
  Rect place = layout_right(&row, ui_button_width(button));
  if (!ui_button(ui, layout_center(place, place.width, 28), button)) return;
  ui_focus(ui, NULL);
  scroll_to_end(column);
  if (state->verdict)
    page_state_ask_another(state);
  else
    lessons_reveal(column->screen, ui->now);
}

float question_card_build(Ui *ui, Rect area, LessonsScreen *screen) {
  PageState *state = &screen->page_state;
  float size = lessons_text_size(screen, ui), padding = roundf(0.95F * size);
  // The box goes behind its contents, and gets its height once they have been set.
  Scene *scene = ui->scene;
  int box = scene->shapes.count;
  scene_rect(scene, rect_inset(area, 0.5F, 0.5F), 10, ui->theme->surface,
             stroke_solid(ui->theme->border_strong, 1));
  CardColumn column = {ui, screen, state, rect_inset(area, padding, padding), size};
  build_heading(&column);
  if (state->view) add_prose(&column, &state->page->question.prompt);
  if (state->view && state->verdict)
    build_verdict(&column);
  else if (state->view)
    build_asking(&column);
  else if (state->place == PAGE_AWAY)
    add_words(&column, "Reset the figure to answer it.", FONT_REGULAR, 1, ui->theme->text_muted);
  float height = roundf(column.rest.y - area.y + padding - 0.55F * size);
  scene->shapes.items[box].bounds.height = height;
  return height;
}
