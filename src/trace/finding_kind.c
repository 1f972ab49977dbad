#include "trace/finding_kind.h"

const char *const FINDING_NAMES[FINDING_KIND_COUNT] = {"race",
                                                       "barrier-divergence",
                                                       "uninitialized-read",
                                                       "out-of-bounds",
                                                       "inactive-lane",
                                                       "scatter-collision",
                                                       "wrong-result",
                                                       "overflow",
                                                       "timeout",
                                                       "crash",
                                                       "misaligned",
                                                       "api-error",
                                                       "division-by-zero",
                                                       "compile-error"};
