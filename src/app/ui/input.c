#include "app/ui/input.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

typedef struct {
  bool ctrl, shift, alt;
  char key[16];
} Chord;

static bool skip_prefix(const char **text, const char *prefix) {
  if (!text_starts_with(*text, prefix)) return false;
  *text += strlen(prefix);
  return true;
}

static bool next_chord(const char **chords, Chord *chord) {
  if (!*chords || !**chords) return false;
  *chord = (Chord){0};
  chord->ctrl = skip_prefix(chords, "Ctrl+");
  chord->alt = skip_prefix(chords, "Alt+");
  chord->shift = skip_prefix(chords, "Shift+");
  size_t length = strcspn(*chords, " ");
  if (length < sizeof chord->key) memcpy(chord->key, *chords, length);
  *chords += length;
  skip_prefix(chords, " ");
  return true;
}

static bool chord_matches(const Chord *chord, const Input *input) {
  if (!text_equal(chord->key, input->text)) return false;
  bool symbol = !chord->key[1] && !isalpha((unsigned char)chord->key[0]);
  if (symbol && !chord->ctrl && !chord->alt) return input->kind == INPUT_TEXT;
  return input->kind == INPUT_KEY && input->ctrl == chord->ctrl && input->alt == chord->alt &&
         (symbol || input->shift == chord->shift);
}

bool input_matches(const Input *input, const char *chords) {
  if (input->kind != INPUT_KEY && input->kind != INPUT_TEXT) return false;
  for (Chord chord; next_chord(&chords, &chord);)
    if (chord_matches(&chord, input)) return true;
  return false;
}

static const char *key_label(const char *key) {
  static const char *const LABELS[][2] = {
      {"Left", "←"},       {"Right", "→"},    {"Up", "↑"},        {"Down", "↓"},       {"-", "−"},
      {"Return", "Enter"}, {"Escape", "Esc"}, {"PageUp", "PgUp"}, {"PageDown", "PgDn"}};
  for (int i = 0; i < COUNT_OF(LABELS); i++)
    if (text_equal(key, LABELS[i][0])) return LABELS[i][1];
  return key;
}

const char *input_chord_label(Arena *arena, const char *chords, int position) {
  Chord chord = {0};
  for (int i = 0; i <= position; i++)
    if (!next_chord(&chords, &chord)) return NULL;
  return arena_printf(arena, "%s%s%s%s", chord.ctrl ? "Ctrl " : "", chord.alt ? "Alt " : "",
                      chord.shift ? "Shift " : "", key_label(chord.key));
}
