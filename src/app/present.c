#include "app/present.h"

#include "app/stage/controls.h"
#include "app/stage/findings.h"
#include "app/stage/layouts.h"
#include "app/stage/picker.h"
#include "app/stage/side_panel.h"
#include "app/stage/threads/thread_screen.h"
#include "app/stage/transport.h"
#include "app/stage/view_controls.h"
#include "app/text_size.h"
#include "app/ui/overlays.h"
#include "app/ui/text_field.h"
#include "base/hash.h"
#include "base/integers.h"
#include "base/text.h"
#include "paint/fonts.h"

// For one run and for several. A comparison is about its counters, so it starts with them.
static const unsigned DETAILS[2][3] = {{0, PART_COUNTERS | PART_KEY, PART_ALL},
                                       {PART_COUNTERS, PART_COUNTERS | PART_KEY, 0}};
// A lesson that sets P is about the steps on P, which only a counter shows.
static const unsigned DETAILS_ON_P[COUNT_OF(*DETAILS)] = {PART_COUNTERS, PART_ALL, 0};
static const double POINTER_SECONDS = 2;

void present_begin(Presentation *presentation, Ui *ui, const Stage *stage, int frame) {
  presentation->up_close = false;
  for (int side = 0; stage && side < MAX_SIDES; side++) {
    const FigureOptions *figure = &stage->panes[side].figure;
    presentation->up_close |= figure->selected.found || figure->zoom > 1;
  }
  presentation->active = true;
  presentation->blank = presentation->view_chosen = false;
  presentation->playback = (Playback){.frame = frame};
  ui_focus(ui, NULL);
  ui->notice = (UiNotice){0};
}

void present_destroy(Presentation *presentation) {
  arena_free(presentation->arena);
}

static float text_scale_of(const Presentation *presentation) {
  return powf(1.12F, (float)presentation->text_steps);
}

static const Slide *current_slide(Presentation *presentation, const Ui *ui, Rect page,
                                  const Stage *stage) {
  const RunSet *runs = stage->runs;
  bool on_p = stage->is_in_lesson && !runs->comparison && runs->request.options.processors;
  const unsigned *sets = on_p ? DETAILS_ON_P : DETAILS[runs->side_count > 1];
  unsigned details = sets[presentation->detail] & ~stage->hidden;
  // Under a question, this view has the step to come, and the caption would be of the one before.
  bool asks = stage->figure.view == VIEW_STEP && stage->playback.withheld &&
              playback_at_end(&stage->playback);
  SlideOptions options = {.width = page.width,
                          .height = page.height,
                          .theme = ui->theme,
                          .parts = PART_TITLE | (asks ? 0 : PART_CAPTION) | details,
                          .figure = stage->figure,
                          .text_scale = text_scale_of(presentation),
                          .hall = true,
                          .keeps_parts = true,
                          .keeps_view = presentation->view_chosen || stage->is_in_lesson};
  uint64_t key = hash_floats(HASH_START, options.width, options.height);
  const uint64_t words[] = {options.parts,
                            (uintptr_t)ui->theme,
                            (uintptr_t)options.figure.marks,
                            stage->run_number,
                            options.figure.view,
                            options.figure.drawn_as,
                            options.figure.labels,
                            options.figure.critical_path,
                            options.figure.overlay,
                            (uint64_t)options.figure.finding,
                            options.keeps_view,
                            (uint64_t)presentation->text_steps};
  for (int i = 0; i < COUNT_OF(words); i++) key = hash_word(key, words[i]);
  key = hash_text(hash_text(key, options.figure.folded), options.figure.unfolded);
  if (presentation->slide && key == presentation->slide_key) return presentation->slide;
  arena_free(presentation->arena);
  presentation->arena = arena_new();
  presentation->slide_key = key;
  presentation->slide =
      slide_of_runs(presentation->arena, fonts_measure, runs->analyses, runs->side_count, &options);
  // Small numbers are better than none, where nobody can be told how to get them back.
  options.small_text = slide_text_size(presentation->slide) == 0;
  const Slide *small = options.small_text
                           ? slide_of_runs(presentation->arena, fonts_measure, runs->analyses,
                                           runs->side_count, &options)
                           : NULL;
  if (small && slide_text_size(small) > 0) presentation->slide = small;
  return presentation->slide;
}

static void read_new_numbers(Ui *ui, Stage *stage, bool can_change) {
  static const Action NEW_NUMBERS = {"New numbers: just type them", TYPING_NUMBERS, "Presenting"};
  if (!ui_action(ui, &NEW_NUMBERS)) return;
  if (!can_change) {
    ui_notify(ui, "This run's numbers cannot be changed");
    return;
  }
  ui_field_resume(ui, "input", &stage->input);
  text_edit_set(&stage->input, ui->input.text);
  stage_show(stage, &stage->request, 0);
  if (!text_equal(ui->input.text, "-")) stage_set(stage, "input", ui->input.text);
  stage->typed_in = &stage->input;
}

static bool controls_in_use(const Ui *ui) {
  return !ui->inert && (ui->focus || ui->popup.owner);
}

void present_dismiss_notice(Ui *ui) {
  if (ui->inert || !ui->offering_shortcut || ui->input.kind != INPUT_KEY) return;
  if (ui->now < ui->notice.until && !controls_in_use(ui) && input_matches(&ui->input, "Escape"))
    ui_consume(ui);
  ui->notice = (UiNotice){0};
}

// They are always there to take their keys, but are seen, and cut from `*area`, only while in use.
static void build_controls(Ui *ui, Rect *area, Stage *stage) {
  bool in_use = controls_in_use(ui);
  Rect rest = *area;
  // A stray digit must not cost the prepared example.
  if (in_use && stage->typed_in && input_matches(&ui->input, "Escape")) stage_undo(stage);
  if (!in_use) ui_clip(ui, (Rect){0});
  if (!in_use) stage->input.had_focus = true;  // So that typing adds to the numbers.
  Flow flow = controls_begin_bar(rest);
  Rect titles = layout_top(&flow.area, stage->is_in_lesson ? 0 : CONTROL_HEIGHT + CONTROL_GAP);
  float share = titles.width / (float)stage->request.side_count;
  for (int side = 0; titles.height > 0 && side < stage->request.side_count; side++)
    picker_build(ui, (Rect){titles.x + share * (float)side, titles.y, share, CONTROL_HEIGHT}, stage,
                 side, "");
  layout_top(&rest, titles.height);
  controls_build_options(ui, &flow, stage);
  controls_end_bar(ui, &rest, &flow);
  ui_unclip(ui);
  if (in_use) *area = rest;
}

// A refused change is given up, but a sheet of several columns first waits for one to be picked.
static void settle_failure(Presentation *presentation, Ui *ui, Stage *stage) {
  bool failed = stage_has_failed(stage);
  if (presentation->asks_column && !failed) {
    presentation->asks_column = false;
    if (ui_has_focus(ui, "column")) ui_focus(ui, NULL);
  }
  if (!failed || controls_in_use(ui)) return;
  if (stage_error_at(stage, "column") && !presentation->asks_column) {
    presentation->asks_column = true;
    ui_focus(ui, "column");
  } else {
    if (!presentation->asks_column) ui_notify_fault(ui, stage->error.message);
    stage_revert(stage);
  }
  ui_wake_in(ui, 0);
}

// Returns whether the figure is shown that way.
static bool build_up_close(Presentation *presentation, Ui *ui, Rect area, Stage *stage) {
  static const Action CLOSER = {"Up close: point, click and zoom", "Z + =", "Presenting"};
  static const Action BACK = {"Back to the slide", "Z Escape", "Presenting"};
  if (ui_action(ui, presentation->up_close ? &BACK : &CLOSER)) {
    presentation->up_close = !presentation->up_close;
    ui_focus(ui, NULL);
  }
  if (!presentation->up_close || presentation->blank) return false;
  if (!ui->inert) ui->pointer = POINTER_ARROW;
  view_controls_read_keys(ui, stage);
  stage_build(ui, area, stage, stage->request.side_count > 0 ? STAGE_HEADING : 0);
  return true;
}

static const Scene *build_stage(Presentation *presentation, Ui *ui, Rect *area, Stage *stage) {
  static const Action DETAIL = {"Counters, key and code", "U", "Presenting"};
  if (build_up_close(presentation, ui, *area, stage)) return NULL;
  Rect page = *area;
  text_size_read_keys(ui, &presentation->text_steps);
  presentation->view_chosen |= view_controls_read_look(ui, stage);
  presentation->detail = (presentation->detail + ui_action(ui, &DETAIL)) % COUNT_OF(*DETAILS);
  bool can_change = !stage->request.saved_path && stage->request.side_count > 0;
  read_new_numbers(ui, stage, can_change);
  if (can_change) build_controls(ui, area, stage);
  if (controls_in_use(ui)) presentation->blank = false;
  stage_build_progress(ui, *area, stage);
  if (!stage->runs) return NULL;
  settle_failure(presentation, ui, stage);
  side_panel_read_barrier_key(ui, stage);
  findings_read_keys(ui, stage);
  findings_in_focus(stage, 0);
  const Slide *slide = current_slide(presentation, ui, page, stage);
  // A hall may be given another view, which has no folds.
  stage->playback.passing = slide_passing_frames(stage->passing_arena, slide);
  if (!ui->painting) return NULL;
  return slide_scene(ui->arena, slide, stage->playback.frame,
                     playback_fraction(&stage->playback, ui->now));
}

static const Scene *build_subject(Presentation *presentation, Ui *ui, Rect page,
                                  const Subject *subject) {
  ExportOptions options = {
      .width = (int)page.width, .height = (int)page.height, .theme = ui->theme->name, .hall = true};
  Playback *playback = &presentation->playback;
  Deck deck;
  Error error;
  if (!subject->make_deck(ui->arena, subject->data, &options, &deck, &error)) {
    ui_notify_fault(ui, error.message);
    presentation->active = false;
    return NULL;
  }
  playback->count = deck.count;
  playback->frame = int_clamp(playback->frame, 0, deck.count - 1);
  ui_wake_in(ui, playback_advance(playback, ui->now));
  if (!ui->painting) return NULL;
  return deck.frame(&deck, ui->arena, playback->frame, playback_fraction(playback, ui->now)).scene;
}

static void read_clicker(Presentation *presentation, Ui *ui, Playback *playback) {
  static const Action BLANK = {"Blank the screen", "B .", "Presenting"};
  static const Action ONWARD = {"Next step", "Down Return", NULL};
  static const Action BACKWARD = {"Previous step", "Up Backspace", NULL};
  Touch touch = ui_touch(ui, "slide", ui->bounds, 0);
  if (ui_action(ui, &BLANK)) {
    presentation->blank = !presentation->blank;
    ui_focus(ui, NULL);
  }
  // From a blank screen, a step key only brings the figure back.
  Playback before = *playback;
  InputKind offered = ui->input.kind;
  transport_read_keys(ui, playback);
  if (ui_action(ui, &ONWARD) || touch.clicked) playback_forward(playback, ui->now);
  if (ui_action(ui, &BACKWARD)) playback_back(playback);
  bool stepped = touch.clicked || ui->input.kind != offered;
  if (stepped) ui_focus(ui, NULL);
  if (presentation->blank && stepped) {
    *playback = before;
    presentation->blank = false;
  }
  if (presentation->blank) playback->playing = false;
}

static void hide_resting_pointer(Presentation *presentation, Ui *ui) {
  if (ui->input.kind == INPUT_MOVE) presentation->pointer_until = ui->now + POINTER_SECONDS;
  if (ui->now < presentation->pointer_until)
    ui_wake_in(ui, presentation->pointer_until - ui->now);
  else if (!ui->inert && !controls_in_use(ui))
    ui->pointer = POINTER_HIDDEN;
}

static void build_threads(Presentation *presentation, Ui *ui, Rect area, Stage *stage) {
  text_size_read_keys(ui, &presentation->text_steps);
  const Scene *scene = thread_screen_present(
      ui, area, stage,
      (SlideOptions){.width = area.width,
                     .height = area.height,
                     .theme = ui->theme,
                     .parts = PART_ALL & ~(stage->is_in_lesson ? stage->hidden : 0),
                     .text_scale = text_scale_of(presentation)});
  if (scene) ui_show_scene(ui, scene, area);
}

void present_build(Presentation *presentation, Ui *ui, Rect area, Stage *stage,
                   const Subject *subject) {
  static const Action LEAVE = {"Stop presenting", "Escape", "Presenting"};
  hide_resting_pointer(presentation, ui);
  Playback *playback = stage ? &stage->playback : &presentation->playback;
  if (stage) thread_screen_read_key(ui, stage);
  bool shows_threads = stage && !presentation->up_close && thread_screen_is_open(stage);
  if (shows_threads && !presentation->blank) build_threads(presentation, ui, area, stage);
  // Up close, the threads take the clicker's keys themselves.
  if (!stage || !presentation->up_close || !thread_screen_is_open(stage))
    read_clicker(presentation, ui, playback);
  const Scene *scene = shows_threads ? NULL
                       : stage       ? build_stage(presentation, ui, &area, stage)
                       : subject     ? build_subject(presentation, ui, area, subject)
                                     : NULL;
  // With a control in use, Escape only puts the controls away.
  if ((!controls_in_use(ui) && ui_action(ui, &LEAVE)) || (!stage && !subject))
    presentation->active = false;
  if (!presentation->active) ui_wake_in(ui, 0);
  if (presentation->blank) ui_fill(ui, ui->bounds, (Color){.visible = true});
  if (presentation->blank || !scene) return;
  ui_show_scene(ui, scene, area);
  float done = (float)playback->frame / (float)int_max(1, playback->count - 1);
  ui_fill(ui, (Rect){0, ui->bounds.height - 4, ui->bounds.width * done, 4},
          ui_role(ui, COLOR_ACCENT)->line);
}
