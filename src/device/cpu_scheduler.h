// Runs a grid on the CPU: one block at a time, and in a block one thread at a time.
#pragma once

#include "device/backend.h"

typedef struct CpuScheduler CpuScheduler;

CpuScheduler *cpu_scheduler_new(void);  // NULL when there is no memory.
void cpu_scheduler_free(CpuScheduler *scheduler);
bool cpu_scheduler_run(CpuScheduler *scheduler, const LaunchRequest *request, Error *error);
