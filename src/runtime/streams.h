// Streams, events and the host functions that are queued in them.
#pragma once

#include "runtime/order.h"

void streams_reset(void);
void streams_destroy_all(void);  // And all events.
// Fails for a stream that was never created or is destroyed, and inside a queued host function.
cudaError_t streams_find(cudaStream_t stream, StreamQueue **queue);
