#include "interpreter/run/block.h"

#include <stdlib.h>
#include <string.h>

#include "interpreter/levels.h"
#include "interpreter/run/barrier.h"
#include "interpreter/run/calls.h"
#include "interpreter/run/local.h"
#include "interpreter/run/warp.h"

enum { ROUNDS_A_TURN = 64 };

Block *block_new(Worker *worker) {
  const Run *run = worker->run;
  Block *block = ARENA_NEW(worker->arena, Block);
  block->warps = zeroed((size_t)run->warps, sizeof *block->warps);
  for (int thread = 0; thread < run->threads; thread++) {
    Warp *warp = &block->warps[thread / WARP_LANES];
    int lane = thread % WARP_LANES;
    Dim3 index = dim3_at(run->launch->block, thread);
    warp->first_thread = thread - lane;
    warp->thread_index[0][lane] = index.x;
    warp->thread_index[1][lane] = index.y;
    warp->thread_index[2][lane] = index.z;
  }
  int count = run->linked->shared.count;
  block->shared = arena_copy(worker->arena, run->shared, sizeof(Area) * (size_t)(count + 1));
  for (Area *area = block->shared; area < block->shared + count; area++) {
    size_t size = (size_t)area->region.size;
    area->region.bytes = zeroed(size, 1);
    if (run->is_library || run->linked->shared.items[~area->place].is_reserved) continue;
    area->states = zeroed(size, 1);
    area->origins = zeroed(size, sizeof *area->origins);
  }
  return block;
}

void block_free(Worker *worker, Block *block) {
  for (int i = 0; i < worker->run->linked->shared.count; i++) {
    area_release(&block->shared[i]);
    free(block->shared[i].origins);
  }
  for (int i = 0; i < worker->run->warps; i++) {
    free(block->warps[i].register_memory);
    local_free(&block->warps[i]);
  }
  free(block->warps);
}

static void give_arguments(const WarpStep *step) {
  const SlotArray *parameters = &step->context->code->parameters;
  for (int i = 0; i < parameters->count; i++) {
    Slot slot = parameters->items[i];
    const void *argument = step->worker->run->launch->arguments[i];
    if (slot.in_frame) {
      FOR_LANES (lane, step->lanes) local_fill(step->warp, lane, slot.at, slot.size, argument);
      continue;
    }
    uint64_t bits = 0;
    memcpy(&bits, argument, slot.size < 8 ? (size_t)slot.size : 8);
    Register *row = &step->registers[slot.at];
    for (int lane = 0; lane < WARP_LANES; lane++) row->values[lane] = bits;
    row->data = row->unset = 0;
  }
}

static void start_warp(Worker *worker, Block *block, Warp *warp) {
  int present = worker->run->threads - warp->first_thread;
  warp->gone = present < WARP_LANES ? ALL_LANES << present : 0;
  warp->returned = warp->work = 0;
  warp->laps = 0;
  warp->polled = warp->last_polled = 0;
  warp->strand_count = 1;
  warp->strands[0] = (Strand){worker->kernel, 0, ~warp->gone, STRAND_READY};
  for (int lane = 0; lane < WARP_LANES; lane++) warp->levels[lane] = worker->run->base_level;
  WarpStep step = step_at(worker, block, warp, warp->strands);
  calls_begin(&step);
  give_arguments(&step);
}

void block_start(Worker *worker, Block *block, int64_t number) {
  const Run *run = worker->run;
  block->number = number;
  block->index = dim3_at(run->launch->grid, number);
  block->interval = 0;
  block->barrier_line = block->bad_accesses = block->order_number = block->garbage.count = 0;
  block->waits_for_grid = block->has_cooperated = false;
  for (int i = 0; i < run->linked->shared.count; i++) {
    Area *area = &block->shared[i];
    size_t size = (size_t)area->region.size;
    memset(area->region.bytes, 0, size);
    if (area->states) memset(area->states, BYTE_UNSET, size);
    area->is_all_set = false;
    area->looked_at = 0;
    if (area->sync) memset(area->sync, 0, (size / 4 + 1) * sizeof(SyncCell));
  }
  for (int i = 0; i < run->warps; i++) start_warp(worker, block, &block->warps[i]);
}

// Gives each warp a turn. BLOCK_ENDED here means only that none can go on.
static BlockState run_round(Worker *worker, Block *block) {
  const Run *run = worker->run;
  Schedule schedule = run->machine->options.schedule;
  int first = schedule == SCHEDULE_RANDOM ? random_below(&worker->random, run->warps) : 0;
  BlockState state = BLOCK_ENDED;
  for (int i = 0; i < run->warps && !run->stopped; i++) {
    int at = schedule == SCHEDULE_REVERSE ? run->warps - 1 - i : (first + i) % run->warps;
    bool is_spinning;
    if (!warp_run(worker, block, &block->warps[at], &is_spinning)) continue;
    state = is_spinning && state != BLOCK_BUSY ? BLOCK_SPINS : BLOCK_BUSY;
  }
  return run->stopped ? BLOCK_BUSY : state;
}

BlockState block_run(Worker *worker, Block *block) {
  int64_t laps = block->warps[0].laps, most = worker->run->machine->options.most_laps;
  for (int round = 0; round < ROUNDS_A_TURN && !worker->run->stopped; round++) {
    if (block->waits_for_grid) return BLOCK_WAITS_FOR_GRID;
    BlockState state = run_round(worker, block);
    if (state == BLOCK_SPINS) return state;
    if (state == BLOCK_ENDED && !barrier_pass(worker, block)) return BLOCK_ENDED;
    if (block->warps[0].laps - laps > 1000 || (most && block->warps[0].laps > most)) break;
  }
  return BLOCK_BUSY;
}

static uint64_t mixed(uint64_t hash, uint64_t value) {
  return (hash ^ value ^ hash >> 29) * 0x9E3779B97F4A7C15U;
}

uint64_t block_hash(const Worker *worker, const Block *block) {
  uint64_t hash = (uint64_t)block->number;
  for (const Warp *warp = block->warps; warp < block->warps + worker->run->warps; warp++) {
    for (const Strand *strand = warp->strands; strand < warp->strands + warp->strand_count;
         strand++)
      hash = mixed(hash, (uint64_t)strand->pc << 32 | strand->lanes);
    for (int i = 0; warp->strand_count && i < warp->register_count; i++) {
      uint64_t sum = 0;
      for (uint64_t lane = 0; lane < WARP_LANES; lane++)
        sum += warp->registers[i].values[lane] * (2 * lane + 1);
      hash = mixed(hash, sum);
    }
  }
  return hash;
}

WarpStep block_busiest(Worker *worker, Block *block) {
  WarpStep step = {0};
  for (Warp *warp = block->warps; warp < block->warps + worker->run->warps; warp++)
    for (const Strand *strand = warp->strands; strand < warp->strands + warp->strand_count;
         strand++) {
      if (!strand->lanes) continue;
      step = step_at(worker, block, warp, strand);
      if (strand->state <= STRAND_PARKED) return step;
    }
  return step;
}
