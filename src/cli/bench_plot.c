#include "cli/bench_plot.h"

const FlagGroup BENCH_PLOT_FLAGS = {"A plot of timings", bench_view_option_count,
                                    bench_view_option_at};

bool bench_plot_view(const Invocation *invocation, const char *family, BenchView *view,
                     Error *error) {
  *view = (BenchView){0};
  for (int i = 0; i < invocation->flags.count; i++) {
    GivenFlag flag = invocation->flags.items[i];
    if (bench_view_option_find(flag.name) && !bench_view_set(view, flag.name, flag.value, error))
      return false;
  }
  return !family || bench_view_set(view, "family", family, error);
}
