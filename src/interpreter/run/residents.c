#include "interpreter/run/residents.h"

#include "base/platform/clock.h"
#include "base/text.h"
#include "interpreter/checks/order.h"
#include "interpreter/faults.h"
#include "interpreter/levels.h"
#include "interpreter/run/block.h"
#include "interpreter/run/drawing.h"
#include "interpreter/run/memory.h"
#include "interpreter/watch/watch.h"
#include "interpreter/words.h"

static const double BLOCK_SECONDS = 30;

enum {
  // What an H100 holds at once.
  MOST_RESIDENT_BLOCKS = 132 * 32,
  MOST_RESIDENT_WARPS = 132 * 64,
  // A loop that reads no flag is unlikely to be waiting for a block, so only a few are tried.
  MOST_RESIDENT_UNASKED = 8,
  IDLE_TURNS = 4,
  SPINNING_TURNS = 256,
  TURNS_A_HASH = 8,
  EQUAL_HASHES = 3,
};

typedef struct {
  Worker *worker;
  BlockSource *take;
  void *source;
  ARRAY(Block *) blocks;  // Those under way, then those that are spare.
  int count;
  bool has_ended_one;
  // Since a block last started or ended.
  double since;
  int64_t turns, idle_turns, spinning_turns;
  uint64_t hash;
  int equal_hashes;
} Residents;

static void note_progress(Residents *residents) {
  residents->turns = residents->idle_turns = residents->spinning_turns = 0;
  residents->equal_hashes = 0;
}

static bool start_block(Residents *residents) {
  Worker *worker = residents->worker;
  BlockOrder order;
  if (!residents->take(residents->source, residents->count > 0, &order)) return false;
  if (residents->count == residents->blocks.count)
    ARRAY_PUSH(worker->arena, residents->blocks, block_new(worker));
  Block *block = residents->blocks.items[residents->count++];
  block_start(worker, block, order.number);
  block->is_checked = order.is_checked;
  block->is_recorded = false;
  if (order.may_be_drawn) drawing_begin_block(worker->run, block, residents->has_ended_one);
  watch_begin_block(worker, block);
  worker->tally.checked += order.is_checked;
  worker->keeps_undo = order.is_checked && !block->is_recorded && residents->count == 1 &&
                       !worker->new_faults && !worker->run->claims &&
                       !worker->run->linked->uses_heap;
  worker->undo.count = 0;
  note_progress(residents);
  return true;
}

// The launch's first fault is in a block that was not recorded, so that block runs again.
static void replay(Worker *worker, Block *block) {
  Run *run = worker->run;
  int stopped = run->stopped;
  if (!worker->keeps_undo || !worker->new_faults || stopped >= STOPPED_TIMEOUT ||
      !drawing_begin_again(run, block))
    return;
  WorkerCounts tally = worker->tally;
  memory_undo(worker);
  worker->tally = (WorkerCounts){0};
  worker->keeps_undo = block->is_checked = false;
  worker->is_replaying = true;
  run->stopped = STOPPED_NOT;
  block_start(worker, block, block->number);
  watch_begin_block(worker, block);
  // Under a random schedule it may not run as it did.
  double deadline = clock_seconds() + BLOCK_SECONDS;
  while (!run->stopped && block_run(worker, block) != BLOCK_ENDED && clock_seconds() < deadline)
    block->waits_for_grid = false;
  for (int i = 0; i < run->warps; i++) levels_settle(worker, &block->warps[i]);
  run->stopped = stopped;
  worker->is_replaying = false;
  worker->tally = tally;
}

static void end_block(Residents *residents, int at) {
  Block **blocks = residents->blocks.items, *block = blocks[at];
  for (int i = 0; i < residents->worker->run->warps; i++)
    levels_settle(residents->worker, &block->warps[i]);
  watch_end_block(block);
  replay(residents->worker, block);
  watch_end_block(block);
  memmove(blocks + at, blocks + at + 1, (size_t)(--residents->count - at) * sizeof(Block *));
  blocks[residents->count] = block;
  residents->has_ended_one = true;
  note_progress(residents);
}

typedef struct {
  int first, end;
  SourceLine test;  // Of the first branch that could leave it.
} LoopRange;

// The innermost. It is empty if the instruction is in none.
static LoopRange loop_around(const Code *code, int pc) {
  const Instruction *instructions = code->instructions.items;
  LoopRange loop = {0};
  for (int i = pc; i < code->instructions.count && !loop.end; i++)
    if (instructions[i].opcode == DO_BRA && instructions[i].target <= pc)
      loop = (LoopRange){.first = instructions[i].target, .end = i + 1};
  for (int i = loop.first; i < loop.end && !loop.test.line; i++)
    if (instructions[i].opcode == DO_BRA &&
        (instructions[i].target >= loop.end || (instructions[i].has_guard && i == loop.end - 1)))
      loop.test = instructions[i].line;
  return loop;
}

static void time_out(Residents *residents, const char *why) {
  Run *run = residents->worker->run;
  int at = 0;
  while (at + 1 < residents->count && residents->blocks.items[at]->waits_for_grid) at++;
  WarpStep step = block_busiest(residents->worker, residents->blocks.items[at]);
  run_stop(run, STOPPED_TIMEOUT);
  run->is_unsafe = true;
  if (!step.lanes) return;
  const Code *code = step.context->code;
  LoopRange loop = loop_around(code, (int)(step.instruction - code->instructions.items));
  Actor actor = step_actor(&step, first_lane(step.lanes));
  if (loop.test.line) actor.line = loop.test;
  Found *found = report_open(&step, FINDING_TIMEOUT, false, actor);
  if (!found) return;
  for (int pc = loop.first; pc < loop.end; pc++)
    found_add_line(found, code->instructions.items[pc].line);
  bool may_wait_for_host = run->linked->runs_in_order && run->machine->areas.mapped.count;
  report_close(&step, found, "%s %s on %s: %s.%s", words_opening(run, actor),
               loop.test.line ? "was stopped in the loop" : "was stopped",
               words_line(run->machine, actor.line), why,
               may_wait_for_host ? " upsweep runs each launch to its end before the host goes on, "
                                   "so a kernel cannot wait for the host."
                                 : "");
}

static int most_resident(const Run *run) {
  int room = MOST_RESIDENT_WARPS / run->warps;
  return room < MOST_RESIDENT_BLOCKS ? room : MOST_RESIDENT_BLOCKS;
}

// Doubles the blocks under way. False if it could start none.
static bool start_more(Residents *residents, int most) {
  int before = residents->count, room = most_resident(residents->worker->run);
  while (residents->count < 2 * before && residents->count < most && residents->count < room &&
         start_block(residents))
    continue;
  return residents->count > before;
}

static void pass_grid_barrier(Residents *residents) {
  Worker *worker = residents->worker;
  Run *run = worker->run;
  if (residents->count < run->blocks) {
    time_out(residents, "it waits for the whole grid, but some blocks have ended without waiting");
    return;
  }
  uint32_t level = 0;
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < residents->count * run->warps; i++) {
      Block *block = residents->blocks.items[i / run->warps];
      Warp *warp = &block->warps[i % run->warps];
      levels_raise(warp, ALL_LANES, level);
      level = levels_highest(worker, warp, ALL_LANES);
      block->waits_for_grid = false;
    }
  order_raise_floor(run->machine->order);
}

static bool repeats(Residents *residents) {
  uint64_t hash = 0;
  for (int i = 0; i < residents->count; i++)
    hash += block_hash(residents->worker, residents->blocks.items[i]);
  residents->equal_hashes = hash == residents->hash ? residents->equal_hashes + 1 : 0;
  residents->hash = hash;
  return residents->equal_hashes >= EQUAL_HASHES;
}

static bool has_too_many_laps(const Residents *residents) {
  const Run *run = residents->worker->run;
  int64_t most = run->machine->options.most_laps;
  for (int i = 0; most && i < residents->count * run->warps; i++)
    if (residents->blocks.items[i / run->warps]->warps[i % run->warps].laps > most) return true;
  return false;
}

static const char *why_it_waits(const Residents *residents) {
  const Worker *worker = residents->worker;
  const char *why = "it waits for a value that no running thread will write";
  if (residents->count < most_resident(worker->run) || residents->count == worker->run->blocks)
    return why;
  return arena_printf(worker->arena,
                      "%s. Only %d such blocks fit on an H100 at once, and the others cannot start "
                      "until one of those ends",
                      why, residents->count);
}

static void watch(Residents *residents, bool all_spin) {
  Worker *worker = residents->worker;
  const MachineOptions *options = &worker->run->machine->options;
  double seconds = options->block_seconds > 0 ? options->block_seconds : BLOCK_SECONDS;
  if (residents->turns++ == 0) residents->since = clock_seconds();
  if (residents->turns % TURNS_A_HASH == 0 && repeats(residents)) {
    if (!start_more(residents, all_spin ? MOST_RESIDENT_BLOCKS : MOST_RESIDENT_UNASKED))
      time_out(residents, all_spin ? why_it_waits(residents)
                                   : "it has come back to the same state, and so never leaves");
  } else if (has_too_many_laps(residents)) {
    time_out(residents, "the loop had gone round far more often than the input has numbers");
  } else if (residents->turns % TURNS_A_HASH == 0 && clock_seconds() - residents->since > seconds) {
    time_out(residents, arena_printf(worker->arena,
                                     "its block had run for %.0f seconds. Look for a loop that "
                                     "never ends",
                                     seconds));
  }
}

static void take_turn(Residents *residents) {
  Worker *worker = residents->worker;
  int64_t changes = worker->tally.changes;
  int counts[BLOCK_ENDED + 1] = {0};
  for (int i = 0; i < residents->count && !worker->run->stopped; i++) {
    BlockState state = block_run(worker, residents->blocks.items[i]);
    counts[state]++;
    if (state == BLOCK_ENDED) end_block(residents, i--);
  }
  if (counts[BLOCK_ENDED] || worker->run->stopped) return;
  if (counts[BLOCK_WAITS_FOR_GRID] == residents->count) {
    if (start_more(residents, MOST_RESIDENT_BLOCKS)) return;
    pass_grid_barrier(residents);
  }
  bool all_spin = counts[BLOCK_SPINS] && !counts[BLOCK_BUSY];
  residents->idle_turns =
      all_spin && changes == worker->tally.changes ? residents->idle_turns + 1 : 0;
  residents->spinning_turns = all_spin ? residents->spinning_turns + 1 : 0;
  if ((residents->idle_turns >= IDLE_TURNS || residents->spinning_turns >= SPINNING_TURNS) &&
      start_more(residents, MOST_RESIDENT_BLOCKS))
    return;
  if (!worker->run->stopped) watch(residents, all_spin);
}

void residents_run(Worker *worker, BlockSource *take, void *source) {
  Run *run = worker->run;
  Residents residents = {.worker = worker, .take = take, .source = source};
  while (!run->stopped && (residents.count || start_block(&residents))) {
    take_turn(&residents);
    if (progress_cancelled(run->machine->options.progress)) run_stop(run, STOPPED_CANCELLED);
  }
  while (residents.count) end_block(&residents, 0);
  for (int i = 0; i < residents.blocks.count; i++) block_free(worker, residents.blocks.items[i]);
  worker->keeps_undo = false;
}
