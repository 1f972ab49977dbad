// Choosing among cards in a grid with the arrow keys.
#pragma once

#include "app/ui/ui.h"
#include "base/integers.h"

enum { CARD_GRID_MOVES = 4 };  // Right, left, down and up.

// Returns whether one of the keys was pressed.
static inline bool card_grid_move(Ui *ui, const Action moves[CARD_GRID_MOVES], int columns,
                                  int count, int *chosen) {
  const int offsets[CARD_GRID_MOVES] = {1, -1, columns, -columns};
  for (int i = 0; i < CARD_GRID_MOVES; i++) {
    if (!ui_action(ui, &moves[i])) continue;
    *chosen = int_clamp(*chosen + offsets[i], 0, count - 1);
    ui_focus(ui, NULL);
    return true;
  }
  return false;
}
