#include "app/stage/playback.h"

#include <math.h>

#include "base/integers.h"
#include "figure/pace.h"

static double at_speed(const Playback *playback, double seconds) {
  return ldexp(seconds, -playback->speed);
}

bool playback_at_end(const Playback *playback) {
  return playback->frame >= playback->count - 1 - playback->withheld;
}

void playback_jump(Playback *playback, int frame) {
  playback->frame = int_clamp(frame, 0, playback->count - 1 - playback->withheld);
  playback->playing = playback->moving = false;
}

static void enter_next(Playback *playback, double now) {
  playback->moving = !playback_at_end(playback);
  playback->frame += playback->moving;
  while (!playback_at_end(playback) && playback->passing && playback->passing[playback->frame])
    playback->frame++;
  playback->entered_at = now;
}

void playback_forward(Playback *playback, double now) {
  playback->playing = false;
  enter_next(playback, now);
}

void playback_back(Playback *playback) {
  int frame = playback->frame - 1;
  while (frame > 0 && playback->passing && playback->passing[frame]) frame--;
  playback_jump(playback, frame);
}

void playback_toggle(Playback *playback, double now) {
  playback->playing = !playback->playing;
  if (!playback->playing || playback->moving) return;
  if (!playback_at_end(playback)) {
    enter_next(playback, now);
    return;
  }
  playback->frame = 0;
  playback->entered_at = now - at_speed(playback, TRAVEL_SECONDS);
}

double playback_advance(Playback *playback, double now) {
  if (playback_fraction(playback, now) >= 1) playback->moving = false;
  if (playback->moving) return 0;
  if (playback_at_end(playback)) playback->playing = false;
  if (!playback->playing) return INFINITY;
  double wait = playback->entered_at + at_speed(playback, TRAVEL_SECONDS + REST_SECONDS) - now;
  if (wait <= 0) enter_next(playback, now);
  return fmax(wait, 0);
}

float playback_fraction(const Playback *playback, double now) {
  if (!playback->moving) return 1;
  return (float)fmin(1, (now - playback->entered_at) / at_speed(playback, TRAVEL_SECONDS));
}
