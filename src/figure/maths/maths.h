// The part of TeX's maths that lessons need: indices, powers, fractions, sums, ceilings and Greek.
#pragma once

#include "figure/passage.h"

enum { MATHS_MOST_BYTES = 1000 };

typedef struct Atom Maths;

// NULL on failure, and `problem` then names what cannot be shown: "a formula with \foo".
const Maths *maths_parse(Arena *arena, const char *tex, const char **problem);
// For notes and for readers who cannot see it: "x_(i−1) ⊕ 2^d".
const char *maths_plain(Arena *arena, const Maths *formula);
// As text in a line, where a fraction has a slash. It stays whole if it is at most `unbroken` wide.
void maths_add(Passage *passage, const Maths *formula, TextStyle style, float unbroken);
// Centred at the top of `area`, with fractions and limits one over the other. Returns its height,
// or 0 if it is too wide, and then draws nothing.
float maths_draw(Scene *scene, const Maths *formula, Rect area, TextStyle style);
