// What the rewritten source calls so that it can be watched: for lines, indices, loops, early
// returns and shared arrays.
#pragma once

#include "../names.cuh"
#include "data.cuh"
#include "host.h"

namespace own {

RECORDER_INLINE void at(int source_line) {
  traced::thread_notes().line = uint32_t(source_line);
}

// Gives the caller its line back when a helper returns.
struct CallerLine {
  int kept = line();
  RECORDER_INLINE ~CallerLine() {
    at(kept);
  }
};

// The first reason to stop is kept. Every loop then ends, and so does the launch.
RECORDER_CALL void stop(StopKind kind, int source_line) {
  Stop &first = traced::recorder().tally->stop;
  if (traced::swap_if(&first.kind, 0U, uint32_t(kind)) == 0)
    first = {uint32_t(kind), uint32_t(source_line), traced::grid_thread()};
}

// An index that would jump the guard zone is sent to its far end, where locate() looks it up.
RECORDER_CALL ptrdiff_t within_guard(const Word *cells, ptrdiff_t index) {
  traced::Place base = traced::locate(cells);
  if (!base.recorded) return index;
  traced::Place target = traced::locate(cells + index);
  if (target.recorded && target.buffer == base.buffer) return index;
  traced::thread_notes().far_index = int32_t(base.index + index);
  return -GUARD_CELLS - base.index;
}

template <class Element, class Index>
RECORDER_INLINE ptrdiff_t index_at(int source_line, const Element *cells, const Index &given) {
  at(source_line);
  ptrdiff_t index = ptrdiff_t(given);
  if (sizeof(Element) != sizeof(Word) || ::std::is_pointer<Element>::value) return index;
  bool is_near = index > -GUARD_CELLS / 2 && index < GUARD_CELLS / 2;
  return is_near ? index : within_guard((const Word *)cells, index);
}

// A plain number that a variable starts with, recorded on the line where it is written.
template <class X>
RECORDER_INLINE auto start_with(int source_line, X value) {
  if constexpr (IS_DATA<X>) {
    return value;
  } else {
    Word word = word_of(Plain<X>(value));
    return Data<Plain<X>>(traced::with_note(word, traced::origin_of(word, source_line)));
  }
}

// Counts the laps of one entry into one loop.
struct Laps {
  uint32_t count = 0, first_interval = traced::thread_clock().interval;

  RECORDER_CALL bool go(int source_line) {
    enum { SHOWN_LAPS = 4, WITHOUT_BARRIERS = 16 };
    const Recorder &r = traced::recorder();
    at(source_line);
    count++;
    if (uint32_t(source_line) == r.own.cut_line) return count <= SHOWN_LAPS;
    // It may be waiting for another thread.
    if (count == 64 || count == 256 || count == 1024) traced::let_others_run();
    bool has_barriers = traced::thread_clock().interval - first_interval >= count / 2;
    if (count > r.own.most_laps * (has_barriers ? 1 : WITHOUT_BARRIERS))
      stop(STOP_ENDLESS_LOOP, source_line);
    return !*(const volatile uint32_t *)&r.tally->stop.kind;
  }
};

RECORDER_INLINE void leave() {
  traced::add_to(&traced::block_state().returned, 1U);
}

// A declaration may be reached many times, or by some threads only, so there is no barrier here:
// the first thread to come wipes the array, and the others wait for it.
RECORDER_CALL void share(Word *cells, int length, const char *name) {
  int label = traced::label_of(name);
  ThreadNotes &notes = traced::thread_notes();
  for (uint32_t i = 0; i < notes.named_count; i++)
    if (notes.named[i].cells == cells) return;
  BlockState &block = traced::block_state();
  if (!(traced::set_bits(&block.wiping, 1U << label) >> label & 1)) {
    traced::recorder().tally->labels[label].length = length;
    for (int i = 0; i < length; i++) cells[i] = {0, 0};
    traced::fence();
    traced::set_bits(&block.wiped, 1U << label);
  }
  while (!(traced::set_bits(&block.wiped, 0) >> label & 1)) continue;
  traced::fence();
  traced::hold_name(cells, length, label, false);
}

#ifdef __CUDACC__
#define OWN_SHARED_CELLS(name, length) __shared__ Word name[length]
#define OWN_DYNAMIC_CELLS(name) extern __shared__ Word name[]
#else
#define OWN_SHARED_CELLS(name, length)                 \
  static Word with_guards[(length) + 2 * GUARD_CELLS]; \
  Word *name = with_guards + GUARD_CELLS
#define OWN_DYNAMIC_CELLS(name) OWN_SHARED_CELLS(name, OWN_MOST_SHARED_BYTES / 4)
#endif

// `declaration` only keeps arrays of one type apart.
template <class Array, int declaration>
RECORDER_INLINE Array &shared(const char *name) {
  constexpr int length = sizeof(Array) / sizeof(Word);
  OWN_SHARED_CELLS(cells, length);
  share(cells, length, name);
  return *(Array *)cells;
}

RECORDER_INLINE Word *dynamic_cells() {
  OWN_DYNAMIC_CELLS(cells);
  return cells;
}

template <class Element>
RECORDER_INLINE Element *dynamic_shared(int source_line, const char *name) {
  constexpr uint32_t cell_bytes = ::std::is_same<Element, Data<double>>::value ||
                                          ::std::is_same<Element, Data<long long>>::value
                                      ? 8
                                      : 4;
  int length = int(traced::recorder().own.shared_bytes / cell_bytes);
  if (length == 0) stop(STOP_NO_SHARED_MEMORY, source_line);
  share(dynamic_cells(), length ? length : 1, name);
  return (Element *)dynamic_cells();
}

// The file's __device__ variables are the buffers that follow the arguments.
template <class Variable>
RECORDER_INLINE Variable &device_variable(int position) {
  const Recorder &r = traced::recorder();
  return *(Variable *)r.globals[r.own.first_variable + position].cells;
}

// Shows a variable in the figure while it is in scope.
struct Register : traced::Name {
  template <class N>
  RECORDER_INLINE Register(const Data<N> &variable, const char *name, int source_line)
      : Name(const_cast<Word *>(&variable.word), name, source_line) {}
};

}  // namespace own
