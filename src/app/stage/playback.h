// Where a figure is in its steps, and whether it is moving. Time comes from the caller.
#pragma once

#include <stdbool.h>

enum { PLAYBACK_SLOWEST = -2, PLAYBACK_FASTEST = 4 };

// A zeroed one rests on frame 0 at the normal speed.
typedef struct {
  int frame, count;
  int withheld;         // So many frames at the end cannot be reached yet.
  const bool *passing;  // For each frame, whether stepping passes over it. May be NULL.
  int speed;            // As a power of two.
  bool playing;
  bool moving;  // Values are travelling into `frame`.
  double entered_at;
} Playback;

bool playback_at_end(const Playback *playback);
void playback_jump(Playback *playback, int frame);
void playback_forward(Playback *playback, double now);
void playback_back(Playback *playback);
void playback_toggle(Playback *playback, double now);
// Lets time pass. Returns the seconds until something next changes: 0 while values move, and
// INFINITY at rest.
double playback_advance(Playback *playback, double now);
// How far the values have gone: 1 at rest.
float playback_fraction(const Playback *playback, double now);
