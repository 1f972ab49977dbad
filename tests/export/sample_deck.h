// A small deck with every kind of shape, so that the formats are tested apart from the figures.
#pragma once

#include "export/deck.h"

enum { SAMPLE_FRAMES = 3, SAMPLE_WIDTH = 640, SAMPLE_HEIGHT = 360 };

// A title that is markup in one format or another.
#define AWKWARD_TITLE "<b>R&D \"100%\" $x_1^2$ \\{#~} @@ink@@ </script> Скан"

// Frame i has the cell "10<i>", the notes "Caption <i>: <title>" and the description "Values:
// 10<i>".
Deck sample_deck(const char *title);
