// Findings on a diagram. Each that the steps have reached has a ring and its number; the one in
// focus also has its words, and a line between its two accesses.
#pragma once

#include "figure/diagram/drawing.h"

// The room beside the cells for drawing an access that is out of bounds.
float faults_margin_width(const Diagram *diagram, bool past_end);
// And under the last strip, for the words of a finding that is there.
float faults_tag_room(const Diagram *diagram);
void faults_draw(const Drawing *drawing);
