// Runs forms on a real GPU, through its driver.
#pragma once

#include "forms.h"

const char *gpu_open(
    void);  // Its name, or NULL if there is none of compute capability 8.0 or more.
// These two fail the test on any error.
void gpu_load(const char *ptx);
void gpu_run(int form, const uint64_t *operands, uint64_t *results);
