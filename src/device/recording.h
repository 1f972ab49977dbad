// One run on a device: makes buffers, launches kernels, and fills a trace with what comes back.
//
// After a failure every call does nothing, and recording_end reports it, so that a launch plan
// reads as a plain list of launches.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "device/sketch.h"
#include "recorder/record.h"
#include "trace/trace.h"

enum { NO_BUFFER = -1 };  // A null pointer, to the kernel.

typedef struct Recording Recording;
typedef struct Interpretation Interpretation;

// `trace` has its backend, counts_only and description set. `drop_barrier` counts the
// __syncthreads() of the first kernel's source from 1; 0 drops none.
Recording *recording_begin(Arena *arena, Trace *trace, int drop_barrier, Progress *progress);
// Runs nothing and needs no end: it lists the launches in `sketch`, and the buffers in `trace`.
// Whatever the plan reads back is 0.
Recording *recording_begin_sketch(Arena *arena, Trace *trace, Sketch *sketch);
// Runs the kernels' PTX on the interpreter. `trace` gets only the buffers and the launches' names;
// recording_end gives `interpretation` the machine's own trace.
Recording *recording_begin_interpreted(Arena *arena, Trace *trace, int drop_barrier,
                                       Interpretation *interpretation);
// Lists the launches of a real run too.
void recording_keep_sketch(Recording *recording, Sketch *sketch);
// Frees the device's memory.
bool recording_end(Recording *recording, Error *error);
bool recording_failed(const Recording *recording);
// For the progress bar alone.
void recording_expect_launches(Recording *recording, int count);

// What op() and identity() mean from now on. At first they follow the trace's description.
void recording_set_operator(Recording *recording, Op op, ValueType type);

// The launches from now on are one sub-algorithm, which figures draw as one row. NULL ends it.
void recording_set_part(Recording *recording, const char *part, int key_bit);

// A buffer in global memory, unwritten unless `initial` is set. It keeps the pointers in `buffer`.
int recording_buffer(Recording *recording, Buffer buffer);
// Says that a kernel relies on unwritten cells being 0, which only a traced build gives for free.
void recording_needs_zeros(Recording *recording, int buffer);
void recording_release(Recording *recording, int buffer);
Numbers recording_read(Recording *recording, int buffer, int first, int count);

// Each argument is a buffer or an int, as the kernel's parameter is. Neither size uses z.
void recording_launch(Recording *recording, const char *kernel, Dim3 grid, Dim3 block,
                      const int *arguments, int argument_count);
