#include "app/stage/transport.h"

#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "base/integers.h"

enum { SPEED_WIDTH = 104, SPEED_LABEL_WIDTH = 28, SHORTEST_TIMELINE = 90 };

static const Action FORWARD = {"Next step", "Right PageDown", "Steps"};
static const Action BACK = {"Previous step", "Left PageUp", "Steps"};
static const Action PLAY = {"Play or pause", "Space", "Steps"};
static const Action FIRST = {"First step", "Home", "Steps"};
static const Action LAST = {"Last step", "End", "Steps"};
static const Action SLOWER = {"Slower", "[", "Steps"};
static const Action FASTER = {"Faster", "]", "Steps"};

static void read_jumps(Ui *ui, Playback *playback) {
  if (ui_action(ui, &FIRST)) playback_jump(playback, 0);
  if (ui_action(ui, &LAST)) playback_jump(playback, playback->count - 1);
}

static void read_speed_keys(Ui *ui, Playback *playback) {
  if (ui_action(ui, &SLOWER)) playback->speed = int_max(playback->speed - 1, PLAYBACK_SLOWEST);
  if (ui_action(ui, &FASTER)) playback->speed = int_min(playback->speed + 1, PLAYBACK_FASTEST);
}

void transport_read_keys(Ui *ui, Playback *playback) {
  if (ui_action(ui, &BACK)) playback_back(playback);
  if (ui_action(ui, &PLAY)) playback_toggle(playback, ui->now);
  if (ui_action(ui, &FORWARD)) playback_forward(playback, ui->now);
  read_jumps(ui, playback);
  read_speed_keys(ui, playback);
}

static void build_buttons(Ui *ui, Rect *row, Playback *playback) {
  Button back = {.icon = ICON_BACK, .action = &BACK, .look = LOOK_QUIET};
  back.disabled = playback->frame == 0;
  if (ui_button_left(ui, row, back)) playback_back(playback);
  Button play = {
      .icon = playback->playing ? ICON_PAUSE : ICON_PLAY, .action = &PLAY, .look = LOOK_ROUND};
  if (ui_button(ui, layout_center(layout_left(row, 42), 36, 36), play))
    playback_toggle(playback, ui->now);
  layout_left(row, 2);
  Button forward = {.icon = ICON_FORWARD, .action = &FORWARD, .look = LOOK_QUIET};
  forward.disabled = playback_at_end(playback) && !playback->moving;
  if (ui_button_left(ui, row, forward)) playback_forward(playback, ui->now);
}

static Color frame_color(const Ui *ui, const RunSet *runs, int frame, int current) {
  const Shades *shades = theme_phase(ui->theme, runs_phase(runs, frame));
  return frame <= current ? shades->strong
                          : color_mix(shades->strong, ui->theme->background, 0.72F);
}

static Rect frames_rect(Rect track, int count, int first, int end, float height) {
  float pitch = track.width / (float)count, gap = 3;
  float left = roundf(track.x + pitch * (float)first), right = roundf(track.x + pitch * (float)end);
  float width = right - left - (pitch > 3 * gap ? gap : 0);
  return (Rect){left, rect_center(track).y - height / 2, width, height};
}

// Frames too narrow to tell apart are drawn as one bar for each colour.
static void draw_timeline(Ui *ui, Rect track, const RunSet *runs, int current, int pointed) {
  int count = runs_frame_count(runs);
  bool separate = track.width / (float)count > 9;
  for (int first = 0, end = 1; first < count; first = end++) {
    Color color = frame_color(ui, runs, first, current);
    while (!separate && end < count && color_equal(color, frame_color(ui, runs, end, current)))
      end++;
    float height = !separate ? 6 : first == current ? 12 : first == pointed ? 10 : 6;
    scene_rect(ui->scene, frames_rect(track, count, first, end, height), separate ? 3 : 0, color,
               NO_STROKE);
  }
  if (separate) return;
  Rect marker = layout_center(frames_rect(track, count, current, current + 1, 16), 6, 16);
  scene_rect(ui->scene, marker, 3, frame_color(ui, runs, current, current), NO_STROKE);
}

static void build_timeline(Ui *ui, Rect area, Playback *playback, const RunSet *runs) {
  static const Action SCRUB = {"Drag through the steps", "Home End", NULL};
  Touch touch = ui_touch(ui, "timeline", area, TOUCH_TAB | TOUCH_HAND);
  Rect track = rect_inset(area, 4, 0);
  float share = fmaxf(0, fminf(1, (ui->mouse.x - track.x) / track.width));
  int pointed = int_min((int)(share * (float)playback->count), playback->count - 1);
  if (touch.held) playback_jump(playback, pointed);
  draw_timeline(ui, track, runs, playback->frame, touch.hovered ? pointed : -1);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  const char *tip = NULL;
  if (touch.hovered) {
    touch.bounds = frames_rect(track, playback->count, pointed, pointed + 1, area.height);
    tip = arena_printf(ui->arena, "%s · %s", runs_position(ui->arena, runs, pointed),
                       runs_phase(runs, pointed));
  }
  ui_tip(ui, touch, tip, &SCRUB);
}

static void build_speed(Ui *ui, Rect area, Playback *playback) {
  static const char *const LABELS[] = {"¼×", "½×", "1×", "2×", "4×", "8×", "16×"};
  Rect label = layout_right(&area, SPEED_LABEL_WIDTH);
  int stop = playback->speed - PLAYBACK_SLOWEST;
  if (area.width > 0) {
    ui_slider(ui, layout_center(area, area.width - 4, 24), "Speed", COUNT_OF(LABELS) - 1, &stop,
              &SLOWER, &FASTER);
    playback->speed = stop + PLAYBACK_SLOWEST;
  } else {
    read_speed_keys(ui, playback);
  }
  ui_text(ui, label, LABELS[playback->speed - PLAYBACK_SLOWEST], ui_muted(ui));
}

void transport_build(Ui *ui, Rect area, Playback *playback, const RunSet *runs) {
  build_buttons(ui, &area, playback);
  read_jumps(ui, playback);
  const char *widest = runs_position(ui->arena, runs, playback->count - 1);
  float position_width = ui_text_width(widest, ui_muted(ui)) + 24;
  // Where there is no room for both, the timeline is worth more, and the speed keeps its keys.
  bool has_slider = area.width - position_width - SPEED_WIDTH >= SHORTEST_TIMELINE;
  Rect speed = layout_right(&area, has_slider ? SPEED_WIDTH : SPEED_LABEL_WIDTH);
  Rect position = layout_right(&area, position_width);
  build_timeline(ui, layout_center(area, area.width - 12, 28), playback, runs);
  ui_text(ui, position, runs_position(ui->arena, runs, playback->frame),
          ui_aligned(ui_muted(ui), ALIGN_CENTER));
  build_speed(ui, speed, playback);
}
