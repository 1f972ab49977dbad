#include "cli/bench_plot.h"

static Flag flag_at(int index) {
  const RunOptionInfo *info = bench_view_option_at(index);
  return (Flag){info->name, info->value, info->help};
}

const FlagGroup BENCH_PLOT_FLAGS = {"A plot of timings", bench_view_option_count, flag_at};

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
