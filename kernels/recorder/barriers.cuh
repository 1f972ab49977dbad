// __syncthreads(): the block's threads agree on a level, and copy its shared arrays to a snapshot.
//
// It takes two real barriers, so that no thread writes while others still copy. The work is shared
// out by order of arrival, so it does not rely on threads that have returned.
#pragma once

#include "events.cuh"

namespace RECORDER_NAMESPACE {

// Returns the record's position counted from 1, or 0 when there is no room.
RECORDER_CALL uint32_t open_barrier_record(int line) {
  const Recorder &r = recorder();
  const ThreadNotes &notes = thread_notes();
  BarrierRecord record = {};
  record.block = grid_block();
  record.ordinal = thread_clock().interval;
  record.line = line;
  uint32_t words = 0;
  for (uint32_t i = 0; i < notes.named_count; i++) {
    if (notes.named[i].is_register) continue;
    record.arrays[record.array_count++] = notes.named[i].buffer;
    words += notes.named[i].length;
  }
  record.first_word = add_to(&r.tally->snapshot_words, words);
  uint32_t slot = add_to(&r.tally->barriers, 1U);
  if (slot >= r.barrier_capacity || record.first_word + words > r.snapshot_capacity) return 0;
  r.barriers[slot] = record;
  return slot + 1;
}

RECORDER_CALL void fill_barrier_record(BarrierRecord &record, uint32_t rank, uint32_t arrived,
                                       int line) {
  if (rank == 0) {
    record.arrived = arrived;
    record.ticket = *(volatile uint32_t *)&block_state().ticket;
  }
  if (uint32_t(line) != record.line) raise_to(&record.other_line, line);

  const ThreadNotes &notes = thread_notes();
  Word *snapshot = recorder().snapshots + record.first_word;
  uint32_t array = 0;
  for (uint32_t i = 0; i < notes.named_count && array < record.array_count; i++) {
    const CellRange &region = notes.named[i];
    if (region.buffer != record.arrays[array]) continue;
    for (int32_t cell = rank; cell < region.length; cell += arrived)
      snapshot[cell] = region.cells[cell];
    snapshot += region.length;
    array++;
  }
}

RECORDER_CALL void barrier(int line) {
  const Recorder &r = recorder();
  if (uint32_t(line) == r.dropped_line) return;
  ThreadClock &clock = thread_clock();
  BlockState &block = block_state();
  uint32_t parity = clock.interval % 2;

  uint32_t rank = add_to(&block.arrived[parity], 1U);
  raise_to(&block.level, clock.level);
  if (rank == 0) {
    raise_to(&r.tally->most_barriers, clock.interval + 1);
    if (r.with_events) block.record = open_barrier_record(line);
  }
  sync_block();

  const volatile BlockState &agreed = block;
  clock.level = agreed.level;
  clock.interval++;
  if (rank == 0) block.arrived[1 - parity] = 0;
  if (agreed.record)
    fill_barrier_record(r.barriers[agreed.record - 1], rank, agreed.arrived[parity], line);
  sync_block();
}

}  // namespace RECORDER_NAMESPACE
