// A closed fold is drawn as the buffers that it leaves for later steps, with wires from what it was
// given. While one of its own steps is shown, that step's writes stand in their place.
#pragma once

#include "figure/diagram/layout.h"
#include "figure/diagram/routing.h"

void fold_strips_add(Builder *builder, const Fold *fold);
// Once the graph is whole, so that no wire starts at a value that is only passing.
void fold_strips_house_passing(Graph *graph);
// `diagram` itself, or a copy that has the passing strips of `step`.
const Diagram *fold_strips_at_step(Arena *arena, const Diagram *diagram, int step);
