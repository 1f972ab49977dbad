#include "app/screen.h"

extern const Screen EXPLORE_SCREEN, COMPARE_SCREEN, COST_SCREEN, BENCHMARKS_SCREEN;

const Screen *const SCREENS[] = {&EXPLORE_SCREEN, &COMPARE_SCREEN, &COST_SCREEN, &BENCHMARKS_SCREEN,
                                 NULL};
