// Runs a program's PTX on the GPU. The first failure stops all that follows.
#pragma once

#include "interpreter/machine.h"

// Each of these returns false, or NULL, if the driver fails or has failed before.
bool driver_open(void);
const char *driver_device_name(void);
// The name of the first failure, such as "CUDA_ERROR_LAUNCH_TIMEOUT"; NULL if there has been none.
const char *driver_failure(void);
// Goes on after a failure that has not spoiled the GPU. False if it has.
bool driver_recover(void);

void *driver_load(const char *ptx);
uint64_t driver_variable(void *module, const char *symbol);  // 0 if it has none; not a failure.
uint64_t driver_allocate(size_t size);
void driver_free(uint64_t address);
bool driver_upload(uint64_t to, const void *from, size_t size);
bool driver_download(void *to, uint64_t from, size_t size);
// Waits for the kernel, and gives its time. One that does not end soon is a failure.
bool driver_launch(void *module, const MachineLaunch *launch, const Progress *progress,
                   double *seconds);
