// The room that an overlay and findings take around the cells, which fitting leaves and drawing
// fills.
#pragma once

#include "figure/diagram/layout.h"

// In sizes of a label, or of the overlay's text.
static const float READING_WIDTH = 4.6F, WORDS_LINE = 1.5F, PICTURE_GAP = 1.3F;
static const float GHOST_WIDTH = 2.4F, GHOST_GAP = 0.5F;  // A cell that is out of bounds.

// An overlay's readings stand right of the cells, each with a bar.
float room_for_readings(const Diagram *diagram);
float room_for_bar(const Diagram *diagram);
// Its panel is under them in place of the threads: a picture, then words.
float room_for_panel(const Diagram *diagram);
float room_for_picture(const Diagram *diagram);
float room_sentence_lines(const Diagram *diagram);
float room_key_lines(const Diagram *diagram);
float room_panel_text_size(const Diagram *diagram);

// Beside the cells, for an access that is out of bounds.
float room_for_ghost(const Diagram *diagram, bool past_end);
// Under the last strip, for the words of a finding that is there.
float room_for_tag(const Diagram *diagram);
