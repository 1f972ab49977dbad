// The measures that several of the diagram's files must agree on. Each file names its own.
#pragma once

// Text, in sizes of a label.
static const float NAME_TEXT = 0.86F, INDEX_TEXT = 0.88F;
// In sizes of a label: left of the strips' labels, and under the cells for a scroll bar.
static const float LABEL_PADDING = 0.6F, BOTTOM_MARGIN = 0.7F;
static const float RIGHT_PADDING = 0.5F;
// In sizes of a label: left of the name of a fold, and for the phases' brackets.
static const float FOLD_MARK_ROOM = 0.9F, BRACKET_ROOM = 2.3F;
// The least difference in length that shows.
static const float SLACK = 0.5F;
// How far a round corner cuts into a cell, as a share of its radius.
static const float CORNER_CUT = 0.3F;
