// What `bench --show` and `export --bench` share: the flags of a plot of timings.
#pragma once

#include "bench/view.h"
#include "cli/command.h"

extern const FlagGroup BENCH_PLOT_FLAGS;

// `family` may be NULL, for the first.
bool bench_plot_view(const Invocation *invocation, const char *family, BenchView *view,
                     Error *error);
