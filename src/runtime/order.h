// What is ordered before what. Every operation runs as soon as it is issued, which is one of the
// orders that CUDA allows. Vector clocks say which others it allows, and so which operations race.
#pragma once

#include "runtime/call.h"

// Streams beyond this many share a place in the clocks, which can only hide a race.
enum { ORDER_SLOTS = 128 };
enum { ORDER_MOST_USES = 512, TOUCH_CHANGE = TOUCH_WRITE | TOUCH_ATOMIC };

// For each slot, the last of its operations that is known to be over.
typedef struct {
  uint32_t ticks[ORDER_SLOTS];
} Clock;

typedef struct {
  int slot;
  bool is_blocking;  // It takes turns with the default stream.
  Clock clock;
} StreamQueue;

// What an operation that the host has not waited for did to one array.
typedef struct {
  Footprint footprint;
  int64_t width, pitch;  // Of a copy's rows; a pitch of 0 means all of the footprint.
  const char *name;      // Of the call or the kernel.
  bool is_kernel;
  bool is_told;  // The host has been caught using it too early.
  SourceLine line;
  int64_t region_size;  // For releasing the marks once the machine has forgotten the region.
  int slot;
  uint32_t tick;
} Use;

void order_reset(void);
StreamQueue *order_default_queue(void);
StreamQueue order_new_queue(bool is_blocking);
bool order_has_streams(void);

// Starts the queue's next operation, which follows `after` too unless that is NULL.
void order_begin(StreamQueue *queue, const Clock *after);
// That operation uses these bytes. A race is reported. It takes over the footprint's marks,
// without which a kernel's use is too vague to be kept.
void order_use(const StreamQueue *queue, Use use);
void order_forget(const Region *region);

// The host waits. Each returns the error of a kernel that has failed.
cudaError_t order_wait(const Clock *clock);
cudaError_t order_wait_for_all(void);
bool order_host_has_waited(const StreamQueue *queue);  // For all that it has been given.

int order_use_count(void);
Use *order_use_at(int index);
int use_touches(const Use *use, int64_t offset);  // TOUCH_ flags.
const char *use_text(const Use *use);             // "the launch of scan on line 12"
void use_mention(const Use *use, int touches);
