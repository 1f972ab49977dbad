// Findings on a diagram. Each that the steps have reached has a ring and its number; the one in
// focus also has its words, and a line between its two accesses.
#pragma once

#include "figure/diagram/drawing.h"

void faults_draw(const Drawing *drawing);
