// A lesson's page: its text and question on the left, and its figure in the rest.
#include "app/lessons/lessons_screen.h"
#include "app/stage/layouts.h"
#include "app/stage/side_panel.h"
#include "app/stage/view_controls.h"
#include "app/ui/buttons.h"
#include "app/ui/links.h"
#include "app/ui/overlays.h"
#include "app/waiting.h"
#include "base/integers.h"
#include "figure/paragraph.h"

enum { FOOT_HEIGHT = 56, SCROLL_STEP = 60, CELL_WIDTH = 44, LABELS_WIDTH = 100, SMALL_MATRIX = 20 };
static const char HELD_BACK[] =
    "The next step gives the answer away. Answer first, or choose Show me.";

static const Action NEXT_PAGE = {"Next page", "PageDown Ctrl+Right", "Lessons"};
static const Action PREVIOUS_PAGE = {"Previous page", "PageUp Ctrl+Left", "Lessons"};
static const Action GO_ON = {"Go on", "Return", "Lessons"};
static const Action RETURN = {"Reset the page's figure", "Backspace", "Lessons"};
static const Action SIDE_PANEL = {"Show or hide the code and counters", "U", "Lessons"};

static bool has_side_panel(const Ui *ui, const LessonsScreen *screen, float stage_width) {
  const Stage *stage = &screen->page_state.stage;
  if (stage->hidden == (PART_CODE | PART_COUNTERS) || !stage->runs || stage->runs->comparison)
    return false;
  if (screen->panel != PANEL_IF_IT_FITS) return screen->panel == PANEL_SHOWN;
  if (screen->page_state.place == PAGE_ASKED) return true;  // Its counters have the answer.
  const Analysis *run = stage->runs->analyses[0];
  bool is_small_matrix =
      run->is_2d && stage->figure.view == VIEW_ROWS && run->trace->run.n <= SMALL_MATRIX;
  int cells = is_small_matrix ? 8 : int_clamp(run->trace->run.n, 8, 16);
  return stage_width - side_panel_width(ui->bounds.width) >=
         LABELS_WIDTH + CELL_WIDTH * (float)cells;
}

static bool cites_a_count(const Page *page) {
  bool cites = false;
  for (int i = 0; i < page->values.count; i++) {
    const PageValue *value = &page->values.items[i];
    cites |= !value->text && !value->is_side_run && quantity_label(&value->quantity);
  }
  return cites;
}

// In a low window the figure needs the room, unless the page is about its counts.
static bool has_counter_row(const LessonsScreen *screen, float stage_height) {
  enum { ROOMY_HEIGHT = 660 };
  const Page *page = screen->page_state.page;
  const Quantity *asked = &page->question.asked.quantity;
  return screen->panel != PANEL_HIDDEN && (stage_height >= ROOMY_HEIGHT || cites_a_count(page) ||
                                           (asked->name && quantity_label(asked)));
}

static void build_stage(Ui *ui, Rect area, LessonsScreen *screen) {
  static const Action HELD = {"Next step", "Right End", NULL};
  PageState *state = &screen->page_state;
  Stage *stage = &state->stage;
  bool paired = (stage->runs ? stage->runs->side_count : stage->request.side_count) > 1;
  if (stage->playback.withheld && playback_at_end(&stage->playback) && ui_action(ui, &HELD))
    ui_notify(ui, HELD_BACK);
  // Beside its code, one run has no room for the buttons.
  if (!paired) view_controls_read_keys(ui, stage);
  stage_build(ui, area, stage,
              (stage->request.recording ? 0 : STAGE_OPTIONS) | (paired ? STAGE_HEADING : 0) |
                  (has_side_panel(ui, screen, area.width) ? STAGE_SIDE_PANEL
                   : has_counter_row(screen, area.height) ? STAGE_COUNTER_ROW
                                                          : 0));
  Spot picked = stage->panes[0].picked;
  stage->panes[0].picked = (Spot){0};
  if (picked.found && page_state_is_asking(state) && state->view->quiz.form == ANSWER_CELLS)
    page_state_pick(state, picked);
}

static void build_figure(Ui *ui, Rect area, LessonsScreen *screen) {
  PageState *state = &screen->page_state;
  if (page_state_stage(state))
    build_stage(ui, area, screen);
  else if (state->own && state->page->exhibit.kind != &EXHIBIT_NONE)
    plot_view_build(ui, area, state);
  else if (state->fault.kind)
    paragraph_draw_fitted(
        ui->scene, rect_inset(area, 0.15F * area.width, 40),
        text_equal(state->fault.option, "compile")
            ? "This figure appears once its program has been run."
            : state->fault.message,
        text_style(FONT_MEDIUM, 16, ui_role(ui, COLOR_FAULT)->text, ALIGN_CENTER));
  if (state->loading) waiting_card(ui, area, state->loading, "Running…", NULL);
  if (screen->deck && !job_done(screen->deck))
    waiting_card(ui, area, screen->deck, "Running every page…", NULL);
}

// Returns the height used.
static float build_sample_offer(Ui *ui, Rect area, LessonsScreen *screen) {
  static const Action CHECK_SAMPLE = {"Check your copy of the sample", "Shift+K", "Lessons"};
  const char *sample = screen->page_state.page->exhibit.sample;
  Button button = {.name = "check sample",
                   .label = arena_printf(ui->arena, "Check my copy of %s.cu", sample),
                   .action = &CHECK_SAMPLE};
  if (ui_button(ui, layout_top(&area, CONTROL_HEIGHT), button)) screen->wanted_sample = sample;
  layout_top(&area, 6);
  return CONTROL_HEIGHT + 20 +
         paragraph_draw(ui->scene, area, "This compiles the file and runs it on this machine.",
                        ui_muted(ui));
}

// Returns the height used.
static float build_notes(Ui *ui, Rect area, LessonsScreen *screen) {
  static const Action NOTES = {"Show or hide the speaker's notes", "Shift+N", "Lessons"};
  const PageState *state = &screen->page_state;
  Button button = {.label = "Speaker's notes", .action = &NOTES, .on = screen->notes_shown};
  if (ui_button(ui, (Rect){area.x, area.y, ui_button_width(button), CONTROL_HEIGHT}, button)) {
    screen->notes_shown = !screen->notes_shown;
    if (screen->notes_shown) screen->scroll = INFINITY;
  }
  float height = CONTROL_HEIGHT + 8;
  area.y += height;
  ProseStyle style = {state->values, lessons_text_size(screen, ui), ui->theme->text_muted};
  if (!screen->notes_shown) return height;
  int first_shape = ui->scene->shapes.count;
  height += prose_draw(ui->scene, ui->theme, area, &state->page->notes, style) + 8;
  ui_links(ui, first_shape);
  return height;
}

static void build_text(Ui *ui, Rect view, LessonsScreen *screen) {
  static const Action DOWN = {"Scroll the text", "Down", "Lessons"},
                      UP = {"Scroll the text up", "Up", NULL};
  const PageState *state = &screen->page_state;
  float size = lessons_text_size(screen, ui);
  screen->scroll += SCROLL_STEP * (float)(ui_action(ui, &DOWN) - ui_action(ui, &UP));
  // A wish to see the end waits for a pass that knows where the end is.
  bool to_end = isinf(screen->scroll);
  float top = view.y - (to_end ? 0 : fmaxf(0, screen->scroll));
  Rect rest = {view.x + PAGE_MARGIN, top, view.width - 2 * PAGE_MARGIN, view.height};
  const Page *page = state->place == PAGE_PRACTICE ? page_state_live(state)->page : state->page;
  ui_clip(ui, view);
  TextStyle title = text_style(FONT_BOLD, roundf(1.4F * size), ui->theme->text, ALIGN_LEFT);
  rest.y += roundf(paragraph_draw(ui->scene, rest, page->title, title) + 0.6F * size);
  int first_shape = ui->scene->shapes.count;
  rest.y += prose_draw(ui->scene, ui->theme, rest, &page->text,
                       (ProseStyle){state->values, size, ui->theme->text});
  screen->terms = (Terms){.glossary = &screen->glossary};
  terms_mark(ui, &screen->terms, first_shape);
  ui_links(ui, first_shape);
  rest.y = roundf(rest.y + 0.9F * size);
  if (state->page->exhibit.sample) rest.y += roundf(build_sample_offer(ui, rest, screen));
  if (state->page->question.kind && state->own) rest.y += question_card_build(ui, rest, screen) + 8;
  if (state->page->exercise) rest.y += exercise_card_build(ui, rest, screen) + 8;
  if (state->page->notes.count) rest.y += build_notes(ui, rest, screen);
  ui_unclip(ui);
  terms_explain(ui, &screen->terms);
  if (to_end || !isinf(screen->scroll))
    ui_scroll(ui, "text scroll", view, rest.y - top, &screen->scroll);
  if (to_end) ui_wake_in(ui, 0);
}

static void build_away_note(Ui *ui, Rect area, PageState *state) {
  static const char *const NOTES[] = {
      [PAGE_FOLLOWED] = "The figure has new numbers, and the text follows them.",
      [PAGE_AWAY] = "You changed the figure. The text describes the original one.",
      [PAGE_PRACTICE] = "The same question, about a new figure.",
      [PAGE_ASKED] = "The figure now shows the run that was asked about."};
  const Shades *shades = ui_role(ui, COLOR_HIGHLIGHT);
  ui_fill(ui, area, shades->wash);
  Rect row = rect_inset(area, PAGE_MARGIN, 2);
  if (ui_button_right(ui, &row, (Button){.label = "Reset", .action = &RETURN}))
    page_state_return(state);
  paragraph_draw_fitted(ui->scene, row, NOTES[state->place],
                        text_style(FONT_MEDIUM, TEXT_SMALL, ui->theme->text, ALIGN_LEFT));
}

// A dash for each page. They are for the pointer: the keyboard has the two buttons' keys.
static int build_page_dashes(Ui *ui, Rect area, const LessonsScreen *screen) {
  const Lesson *lesson = screen->lesson;
  float pitch = fminf(18, floorf(area.width / (float)lesson->pages.count));
  Rect rest = layout_center(area, pitch * (float)lesson->pages.count, 24);
  int wanted = screen->page;
  for (int i = 0; i < lesson->pages.count && pitch >= 5; i++) {
    const Page *page = &lesson->pages.items[i];
    Touch touch = ui_touch(ui, arena_printf(ui->arena, "page:%d", i + 1), layout_left(&rest, pitch),
                           TOUCH_HAND);
    ui_tip(ui, touch, page->title, NULL);
    bool done = lessons_page_is_done(screen, lesson, page);
    Color color =
        done || i == screen->page ? ui_role(ui, COLOR_ACCENT)->strong : ui->theme->border_strong;
    float height = i == screen->page ? 12 : touch.hovered ? 8 : 4;
    scene_rect(ui->scene, layout_center(touch.bounds, pitch - 3, height), 2, color, NO_STROKE);
    if (touch.clicked) wanted = i;
  }
  return wanted;
}

// Returns the page that is wanted.
static int build_foot(Ui *ui, Rect row, const LessonsScreen *screen) {
  const PageState *state = &screen->page_state;
  int page = screen->page;
  bool asking = page_state_is_asking(state), last = page + 1 == screen->lesson->pages.count;
  bool has_task = asking || (state->page->exercise && !lessons_has_passed(state->page->exercise));
  // A question that is still on its way must not be passed over.
  bool settled = !state->loading && (!state->stage.running || state->verdict);
  Button back = {.label = "Back", .action = &PREVIOUS_PAGE, .disabled = page == 0};
  Button next = {.name = "Next",
                 .label = !last                         ? "Next"
                          : screen->lesson->cards.count ? "Review"
                                                        : "Finish",
                 .action = &NEXT_PAGE,
                 .look = has_task ? LOOK_PLAIN : LOOK_PRIMARY};
  int turn = -ui_button_left(ui, &row, back);
  turn += ui_button_right(ui, &row, next) ||
          (!asking && (settled || !state->page->question.kind) && ui_action(ui, &GO_ON));
  return build_page_dashes(ui, row, screen) + turn;
}

static bool run_every_page(Arena *arena, void *data, Progress *progress, Error *error) {
  LessonRun *run = data;
  run->pages = view_run_lesson(arena, run->lesson, run->backend, progress, error);
  return run->pages != NULL;
}

static void start_deck(LessonsScreen *screen) {
  Arena *arena = arena_new();
  LessonRun *run = ARENA_NEW(arena, LessonRun);
  *run = (LessonRun){.lesson = screen->lesson, .backend = screen->backend};
  job_free(screen->deck);
  screen->deck = job_start(arena, run_every_page, run);
  screen->deck_offered = false;
}

// Returns whether the list is wanted.
static bool build_head(Ui *ui, Rect row, LessonsScreen *screen, float stage_width) {
  static const Action SLIDES = {"Export the whole lesson as slides", "Shift+E", "Lessons"};
  const Lesson *lesson = screen->lesson;
  const Stage *stage = &screen->page_state.stage;
  const char *place =
      arena_printf(ui->arena, "%s%s · page %d of %d", lesson->built_in ? "Lesson " : "Your lesson",
                   lesson->built_in ? arena_printf(ui->arena, "%d", lesson->number) : "",
                   screen->page + 1, lesson->pages.count);
  bool leave = ui_button_left(
      ui, &row, (Button){.icon = ICON_LIST, .action = &SHOW_LESSONS, .look = LOOK_QUIET});
  if (ui_action(ui, &SHOW_GLOSSARY)) glossary_view_open(screen);
  Rect buttons = layout_right(&row, 2 * 60);
  Touch touch = ui_touch(ui, "lesson's place", row, 0);
  ui_tip(ui, touch, lesson->title, NULL);
  ui_text(ui, row, place, ui_muted(ui));
  bool shown = has_side_panel(ui, screen, stage_width);
  bool offered =
      stage->runs && !stage->runs->comparison && stage->hidden != (PART_CODE | PART_COUNTERS);
  if (ui_button(ui, layout_center(layout_right(&buttons, 60), 58, 28),
                (Button){.label = "Slides", .action = &SLIDES, .look = LOOK_QUIET}))
    start_deck(screen);
  if (offered &&
      ui_button(ui, layout_center(buttons, 56, 28),
                (Button){.label = "Code", .action = &SIDE_PANEL, .look = LOOK_QUIET, .on = shown}))
    screen->panel = shown ? PANEL_HIDDEN : PANEL_SHOWN;
  return leave;
}

void reader_build(Ui *ui, Rect area, LessonsScreen *screen) {
  PageState *state = &screen->page_state;
  float width = fmaxf(330, fminf(23 * lessons_text_size(screen, ui),
                                 0.32F * area.width * powf(1.06F, (float)screen->text_steps)));
  if (state->page->exhibit.kind == &EXHIBIT_NONE) width *= 2;
  Rect panel = layout_left(&area, roundf(fminf(width, area.width - 200)));
  ui_fill(ui, panel, ui->theme->panel);
  ui_fill(ui, layout_right(&panel, 1), ui->theme->border);
  bool leave = build_head(ui, rect_inset(layout_top(&panel, 48), 8, 0), screen, area.width);
  Rect foot = rect_inset(layout_bottom(&panel, FOOT_HEIGHT), PAGE_MARGIN, 0);
  Rect note = layout_bottom(&panel, state->place == PAGE_HOME ? 0 : 48);
  build_text(ui, panel, screen);
  if (note.height > 0) build_away_note(ui, note, state);
  int page = build_foot(ui, foot, screen);
  build_figure(ui, area, screen);
  if (leave || !page_state_is_asking(state)) ui_withdraw_notice(ui, HELD_BACK);
  if (leave)
    lessons_show_list(screen);
  else if (page != screen->page)
    lessons_turn_to(screen, page);
}
