// Which call of CUB or Thrust the user's code is in, so that all it does goes by that name.
#pragma once

// Such as "thrust::sort" or "cub::DeviceScan::InclusiveSum"; NULL if it is in none.
const char *library_call_name(void);
