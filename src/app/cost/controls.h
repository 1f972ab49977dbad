// The controls of a cost plot. Each changes the options, and the study follows on the next pass.
#pragma once

#include "app/ui/layout.h"
#include "app/ui/ui.h"
#include "cost/study.h"

// Ready-made sets, the chosen algorithms with their values at the marked place, and adding one.
void cost_controls_algorithms(Ui *ui, Rect *area, const CostStudy *study, CostOptions *options);
// The kind of plot, the metric, the overlay and the scale.
void cost_controls_plot(Ui *ui, Flow *flow, const CostStudy *study, CostOptions *options);
// Sliders for n and P, and the shape of tables, cut from the top of `*area`.
void cost_controls_place(Ui *ui, Rect *area, const CostStudy *study, CostOptions *options);
// The same keys with no controls on show, for presenting.
void cost_controls_read_keys(Ui *ui, const CostStudy *study, CostOptions *options);
// The plot itself, with its read-out. Pressing on it moves the marked place.
void cost_controls_figure(Ui *ui, Rect area, float text_size, const CostStudy *study,
                          CostOptions *options);
