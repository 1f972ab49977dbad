// Comparing a run on the GPU with the same run on the CPU.
#pragma once

#include "running/cases.h"

// The traces must be identical or, where the GPU's schedule may differ, the results.
void backends_agree(const Case *run);
// False, after saying why, when there is no GPU to test.
bool backends_have_gpu(void);
