// What clang includes before a .cu file, in place of NVIDIA's headers.
#pragma once

#define __CUDA_RUNTIME_H__
#define CUDA_VERSION 13000

#include "cuda_runtime_api.h"

#ifdef __cplusplus
#include "runtime_overloads.h"
#endif

#ifdef __CUDA__
// These come before the system's headers, whose using-declarations then put them in std.
#include "device/c_library.h"
#include "device/maths.h"

// Programs rely on these, since nvcc includes them.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <new>
#include <utility>

#include "device/allocation.h"
#include "device/atomics.h"
#include "device/float_intrinsics.h"
#include "device/integer_intrinsics.h"
#include "device/threads.h"
#include "device/warps.h"
#endif
