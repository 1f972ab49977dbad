// One thing that the user did, as plain data. The platform makes these from SDL's events; a test
// can make them by hand.
#pragma once

#include "figure/scene.h"

typedef enum {
  INPUT_NONE,
  INPUT_MOVE,
  INPUT_LEAVE,  // The pointer left the window.
  INPUT_PRESS,  // Of the main button.
  INPUT_RELEASE,
  INPUT_WHEEL,
  INPUT_KEY,   // `text` is its name as SDL gives it: "A", "Left", "PageDown", "Return", "F5".
  INPUT_TEXT,  // `text` was typed.
  INPUT_DROP_FILE,
  INPUT_DROP_TEXT,
} InputKind;

typedef struct {
  InputKind kind;
  Point at;     // For a move, press or release.
  Point wheel;  // In notches; up and right are positive.
  int clicks;   // 2 for the second press of a double click.
  const char *text;
  bool ctrl, shift, alt;
} Input;

#define TYPING_NUMBERS "1 2 3 4 5 6 7 8 9 0 -"  // The chords that can begin one.

// Whether `input` is one of `chords`, separated by spaces: "Right PageDown", "Ctrl+Shift+Z", "?".
// Digits and punctuation match what was typed, so that they work on every keyboard layout.
bool input_matches(const Input *input, const char *chords);
// The chord at `position` in `chords` as people write it ("→", "Esc"), or NULL past the last.
const char *input_chord_label(Arena *arena, const char *chords, int position);
