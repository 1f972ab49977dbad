// A catalog algorithm's own launch plan, on the plain build of its kernels.
#pragma once

#include "bench/gpu/work.h"
#include "catalog/catalog.h"

typedef struct PlainRun PlainRun;

// It reads the work's input and writes its output. Close it even after a failure.
PlainRun *plain_run_new(Arena *arena, const Algorithm *algorithm, RunOptions options,
                        const Work *work);
bool plain_run_open(PlainRun *run, const Work *work, Error *error);
void plain_run_close(PlainRun *run);
// Queues every reset and launch, without waiting.
bool plain_run_launch(const PlainRun *run, Error *error);
bool plain_run_occupancy(const PlainRun *run, int *blocks, Error *error);
