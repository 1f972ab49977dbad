// The controls of a cost plot. Each changes the options, and the query follows on the next pass.
#pragma once

#include "app/ui/layout.h"
#include "app/ui/ui.h"
#include "cost/query.h"

// Ready-made sets, the chosen algorithms with their values at the marked place, and adding one.
void cost_controls_algorithms(Ui *ui, Rect *area, const CostQuery *query, CostOptions *options);
// The kind of plot, the metric, the overlay and the scale.
void cost_controls_plot(Ui *ui, Flow *flow, const CostQuery *query, CostOptions *options);
// Sliders for n and P, and the shape of tables, cut from the top of `*area`.
void cost_controls_place(Ui *ui, Rect *area, const CostQuery *query, CostOptions *options);
// The same keys with no controls on show, for presenting.
void cost_controls_read_keys(Ui *ui, const CostQuery *query, CostOptions *options);
// The plot itself, with its read-out. Pressing on it moves the marked place.
void cost_controls_figure(Ui *ui, Rect area, float text_size, const CostQuery *query,
                          CostOptions *options);
