#include "app/screen.h"

extern const Screen LESSONS_SCREEN, EXERCISES_SCREEN, EXPLORE_SCREEN, COMPARE_SCREEN, COST_SCREEN, BENCHMARKS_SCREEN,
    KERNEL_SCREEN;

const Screen *const SCREENS[] = {&LESSONS_SCREEN, &EXERCISES_SCREEN,
                                 &EXPLORE_SCREEN,
                                 &COMPARE_SCREEN,
                                 &COST_SCREEN,
                                 &BENCHMARKS_SCREEN,
                                 &KERNEL_SCREEN,
                                 NULL};
