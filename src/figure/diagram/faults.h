// Findings on a diagram. Each that the steps have reached has a ring and its number; the one in
// focus also has its words, and a line between its two accesses.
#pragma once

#include "figure/diagram/drawing.h"

// Gives where its words are, which are empty where it has none.
void faults_draw(const Drawing *drawing, Rect tags[2]);
