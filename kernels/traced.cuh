// What a kernel is written against. It is plain CUDA,
// except that its data has the type T, which records
// what is done to it.
//
//   T, Index             data, and data used as indices
//   op(a, b), identity() the operator that --op chose
//   atomic_op(&cell, v)  cell = op(cell, v), atomically
//   bank_count()         32, or what --banks chose
//   take_ticket(counter) 0, 1, 2... in order of arrival
//   publish(&flag, k)    set a flag, after all the
//                        thread has written
//   wait_for(&flag)      wait for one, and return it
//
// Annotations only label the figure:
//
//   name_shared(s, n)    show n cells of a shared array
//   name_tile(s, h, w)   or h rows of w cells
//   name_register(x)     show a local variable
//   name_phase("up-sweep", stride)
//   name_phase("split", "bit", 3)
#pragma once

#ifdef UPSWEEP_PLAIN
#include "plain/plain.cuh"
#else
#include "recorder/atomics.cuh"
#include "recorder/barriers.cuh"
#include "recorder/names.cuh"
#include "recorder/operators.cuh"
#include "recorder/warps.cuh"

// Last, because it takes over names that the recorder
// itself uses.
#include "recorder/kernel_scope.cuh"
#endif
