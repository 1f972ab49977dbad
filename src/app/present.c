#include "app/present.h"

#include <string.h>

#include "app/hash.h"
#include "app/stage/controls.h"
#include "app/stage/layouts.h"
#include "app/stage/transport.h"
#include "app/stage/view_controls.h"
#include "app/text_size.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "paint/fonts.h"

static const float ENTRY_SHARE = 0.11F;  // Of the height.
static const double POINTER_SECONDS = 2;

void present_begin(Presentation *presentation, Ui *ui, int frame) {
  presentation->active = true;
  presentation->blank = presentation->typing = presentation->view_chosen = false;
  presentation->playback = (Playback){.frame = frame};
  ui_focus(ui, NULL);
}

void present_destroy(Presentation *presentation) {
  arena_free(presentation->arena);
}

static const Slide *current_slide(Presentation *presentation, const Ui *ui, const Stage *stage) {
  SlideOptions options = {.width = ui->bounds.width,
                          .height = ui->bounds.height,
                          .theme = ui->theme,
                          .parts = PART_TITLE | PART_CAPTION,
                          .figure = stage->figure,
                          .title = stage->title,
                          .text_scale = powf(1.12F, (float)presentation->text_steps),
                          .hall = !presentation->view_chosen};
  uint64_t key = hash_floats(HASH_START, options.width, options.height);
  const uint64_t words[] = {(uintptr_t)ui->theme,   (uintptr_t)options.figure.marks,
                            stage->run_number,      options.figure.view,
                            options.figure.labels,  options.figure.critical_path,
                            options.figure.overlay, (uint64_t)options.figure.finding,
                            options.hall,           (uint64_t)presentation->text_steps};
  for (int i = 0; i < COUNT_OF(words); i++) key = hash_word(key, words[i]);
  if (presentation->slide && key == presentation->slide_key) return presentation->slide;
  arena_free(presentation->arena);
  presentation->arena = arena_new();
  presentation->slide_key = key;
  presentation->slide = slide_new(presentation->arena, fonts_measure, stage->runs->analyses[0],
                                  stage->runs->analyses[1], &options);
  return presentation->slide;
}

// Typing a digit starts a new input; I edits the one that is there.
static void begin_entry(Presentation *presentation, Ui *ui, Stage *stage) {
  static const Action NEW_NUMBERS = {"New numbers: just type them", "1 2 3 4 5 6 7 8 9 0 -",
                                     "Presenting"};
  static const Action EDIT = {"Edit the numbers", "I", "Presenting"};
  bool replacing = ui_action(ui, &NEW_NUMBERS);
  if (!replacing && !ui_action(ui, &EDIT)) return;
  if (stage->request.saved_path || stage->request.side_count == 0) {
    ui_notify(ui, "This run's numbers cannot be changed");
    return;
  }
  presentation->typing = true;
  presentation->blank = false;
  ui_focus(ui, "input");
  stage->input.had_focus = true;  // Or it would select what has just been typed.
  if (!replacing) return;
  text_edit_set(&stage->input, ui->input.text);
  stage_show(stage, &stage->request, 0);
  if (strcmp(ui->input.text, "-") != 0) stage_set(stage, "input", ui->input.text);
}

static void build_entry(Presentation *presentation, Ui *ui, Stage *stage) {
  // Large enough to hide the caption, whose ends would stick out.
  Rect rest = rect_inset(ui->bounds, 8, 8);
  Rect card = layout_bottom(&rest, roundf(ENTRY_SHARE * ui->bounds.height));
  Depth earlier = ui_card(ui, DEPTH_FLOATING, card, ui->theme->panel, ui->theme->border_strong);
  ui_touch(ui, "entry", card, 0);
  Rect row = layout_center(card, 0.7F * card.width, CONTROL_HEIGHT);
  ui_text(ui, layout_left(&row, 48), "input", ui_body(ui));
  layout_right(&row, ui_key_cap(ui, row, "Enter") + 12);
  bool entered = controls_build_field(ui, row, stage, "input");
  ui_set_depth(ui, earlier);
  if (ui->inert || ui_has_focus(ui, "input")) return;
  if (entered && stage_has_failed(stage)) {
    ui_focus(ui, "input");
    return;
  }
  if (stage_has_failed(stage)) stage_revert(stage);
  presentation->typing = false;
}

static const Scene *build_stage(Presentation *presentation, Ui *ui, Stage *stage) {
  text_size_read_keys(ui, &presentation->text_steps);
  presentation->view_chosen |= view_controls_read_look(ui, &stage->figure);
  begin_entry(presentation, ui, stage);
  if (presentation->typing)
    build_entry(presentation, ui, stage);
  else if (stage_has_failed(stage) && stage->runs) {
    ui_notify_fault(ui, stage->error.message);
    stage_revert(stage);
  }
  stage_build_progress(ui, ui->bounds, stage);
  if (!ui->painting || !stage->runs) return NULL;
  return slide_scene(ui->arena, current_slide(presentation, ui, stage), stage->playback.frame,
                     playback_fraction(&stage->playback, ui->now));
}

static const Scene *build_subject(Presentation *presentation, Ui *ui, const Subject *subject) {
  ExportOptions options = {.width = (int)ui->bounds.width,
                           .height = (int)ui->bounds.height,
                           .theme = ui->theme->dark ? "dark" : "light"};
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
  if (ui_action(ui, &BLANK)) presentation->blank = !presentation->blank;
  // From a blank screen, a step key only brings the figure back.
  Playback before = *playback;
  InputKind offered = ui->input.kind;
  transport_read_keys(ui, playback);
  if (ui_action(ui, &ONWARD) || touch.clicked) playback_forward(playback, ui->now);
  if (ui_action(ui, &BACKWARD)) playback_jump(playback, playback->frame - 1);
  if (presentation->blank && (touch.clicked || ui->input.kind != offered)) {
    *playback = before;
    presentation->blank = false;
  }
  if (presentation->blank) playback->playing = false;
}

static void hide_resting_pointer(Presentation *presentation, Ui *ui) {
  if (ui->input.kind == INPUT_MOVE) presentation->pointer_until = ui->now + POINTER_SECONDS;
  if (ui->now < presentation->pointer_until)
    ui_wake_in(ui, presentation->pointer_until - ui->now);
  else if (!ui->inert)
    ui->pointer = POINTER_HIDDEN;
}

void present_build(Presentation *presentation, Ui *ui, Stage *stage, const Subject *subject) {
  static const Action LEAVE = {"Stop presenting", "Escape", "Presenting"};
  hide_resting_pointer(presentation, ui);
  Playback *playback = stage ? &stage->playback : &presentation->playback;
  read_clicker(presentation, ui, playback);
  const Scene *scene = stage     ? build_stage(presentation, ui, stage)
                       : subject ? build_subject(presentation, ui, subject)
                                 : NULL;
  if (ui_action(ui, &LEAVE) || (!stage && !subject)) presentation->active = false;
  if (presentation->blank) ui_fill(ui, ui->bounds, (Color){.visible = true});
  if (presentation->blank || !scene) return;
  ui_show_scene(ui, scene, ui->bounds);
  float done = (float)playback->frame / (float)int_max(1, playback->count - 1);
  ui_fill(ui, (Rect){0, ui->bounds.height - 4, ui->bounds.width * done, 4},
          ui_role(ui, COLOR_ACCENT)->line);
}
