// The list that chooses which series are plotted, with the value of each at the marked size.
#pragma once

#include "app/ui/ui.h"
#include "figure/plot/bench_figure.h"

// Cut from the top of `*panel`, with closer rows where it is short. Changes `figure->view.series`.
void series_list_build(Ui *ui, Rect *panel, BenchFigure *figure);
